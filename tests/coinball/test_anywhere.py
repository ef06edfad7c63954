"""Every solver against brute force, here and where integers have 32 bits."""

from fractions import Fraction

import pytest

from riddler import coinball
from tests.coinball import brute
from tests.core.trusting import ask_only_once  # noqa: F401

EVEN_MIX = {"rush": 0.5, "pass": 0.5}


def check_every_call(rules):
    plain = brute.Game(**rules)
    assert coinball.evaluate(**rules) == plain.chance()
    assert dict(coinball.outcomes(**rules)) == plain.spreads()[0]
    sample = coinball.simulate(**rules, games=300, seed=1)
    assert sample.low - 0.01 <= plain.chance() <= sample.high + 0.01
    best = brute.Game(**brute.for_solve(rules)).chance()
    assert coinball.solve(**brute.for_solve(rules)).win_probability == best
    assert abs(coinball.long_game(**brute.for_solve(rules)) - best) < 1.01e-13
    mark = coinball.mark(**rules)
    assert (mark.yours, mark.best) == (plain.chance(), best)


@pytest.mark.parametrize("seed", range(40))
def test_random_rules(seed):
    check_every_call(brute.random_rules(seed, longest=8))


@pytest.mark.parametrize(
    "rules",
    [
        {"tosses": 34, "opponent": "rush"},
        {"tosses": 66, "stakes": (1, 1), "lead": 3},
        {"tosses": 9, "strategy": brute.thumb, "accuracy": Fraction(2**30 + 1, 2**31)},
        {"tosses": 5, "stakes": (2**31, 2**32), "lead": 2**31 + 1},
        {"tosses": 5, "strategy": "pass", "opponent": "rush", "stakes": (2**62, 2**63)},
        {"tosses": 5, "opponent": brute.thumb, "lead": -(2**70)},
        {"tosses": 5, "opponent": brute.erratic(1, parts=2**33), "lead": 2**31},
        {"tosses": 4, "draw": Fraction(2**63, 2**64 + 1)},
    ],
)
def test_numbers_past_machine_integers(rules):
    check_every_call({"strategy": "optimal"} | rules)


@pytest.mark.parametrize(
    ("rules", "chance"),
    [
        # Published in "Optimal Coinball".
        ({"opponent": "rush"}, 0.601766458853),
        ({"opponent": "pass"}, 0.558341814467),
        ({"opponent": "optimal"}, 0.489818590457),
        # From a separate solver.
        ({"opponent": "rush", "first": False}, 0.606305747295),
        ({"opponent": "pass", "first": False}, 0.563690175983),
        ({"opponent": "optimal", "first": False}, 0.510181409543),
        ({"opponent": EVEN_MIX}, 0.566023588031),
        ({"accuracy": (0.55, 0.5)}, 0.679606785441),
        ({"stakes": {"rush": 1, "pass": 2, "bomb": 3}}, 0.486220070124),
        ({"pattern": "ABBA"}, 0.505162302688),
    ],
)
def test_a_hundred_tosses(rules, chance):
    assert coinball.solve(**rules).win_probability == pytest.approx(chance, abs=5e-13)
    assert coinball.long_game(100, **rules) == pytest.approx(chance, abs=6e-13)
    assert chance in coinball.simulate(**rules, games=4000)


@pytest.mark.parametrize(
    ("rules", "chance"),
    [
        ({}, "477/1024"),
        ({"opponent": lambda left, lead: EVEN_MIX}, "35515/65536"),
        ({"lead": 1}, "1115/2048"),
        ({"draw": 0}, "437/1024"),
        ({"pattern": "ABBA"}, "489/1024"),
    ],
)
def test_ten_tosses(rules, chance):
    game = coinball.solve(10, **rules)
    assert str(game.win_probability) == chance
    assert "<table" in game._repr_html_()
    assert "<svg" in game.policy_map()._repr_html_()


def test_a_memory_that_the_first_question_fills_is_refused():
    class Copycat:
        first = None

        def __call__(self, last):
            self.first = self.first or last
            return self.first

    with pytest.raises(ValueError, match="fresh copies"):
        coinball.evaluate(Copycat(), 6, first=False)


def test_solitaire_and_the_chance_of_a_draw():
    solitaire = coinball.solve(pattern="A", draw=0).win_probability
    assert solitaire == pytest.approx(0.6403174473, abs=5e-11)
    draw = coinball.outcomes("rush", opponent="pass")[0]
    assert draw == pytest.approx(0.050290986621, abs=5e-13)


@pytest.mark.parametrize("seed", range(15))
def test_accuracy_by_move_and_the_last_move(seed):
    rules = brute.wider_rules(seed, longest=7)
    plain, against = brute.Game(**rules), brute.for_solve(rules)
    assert coinball.evaluate(**rules) == plain.chance()
    assert coinball.outcomes(**rules) == plain.spreads()[0]
    assert abs(coinball.long_game(**against) - brute.Game(**against).chance()) < 1e-12
