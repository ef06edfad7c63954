"""Long games against the exact solver, and each part of their error bound."""

from fractions import Fraction

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from riddler import coinball
from riddler.coinball import limits, long_games
from riddler.coinball.strategies import everywhere
from tests.coinball import brute
from tests.coinball.helpers import rules_of
from tests.core.trusting import ask_only_once  # noqa: F401


@pytest.mark.parametrize("seed", range(1000, 1100))
def test_against_the_exact_solver(seed):
    rules = brute.for_solve(brute.random_rules(seed, longest=40))
    found = coinball.long_game(**rules)
    assert type(found) is float
    assert abs(found - coinball.evaluate("optimal", **rules)) < 1.01e-13


@pytest.mark.parametrize(
    "rules",
    [
        {"lead": 30, "draw": 0, "pattern": "ABBA"},
        {"lead": -240, "accuracy": (0.75, 0.25), "pattern": "AAB"},
        {"lead": 601},
        {"lead": -599, "accuracy": (1, 0)},
        {"opponent": {"rush": 0.25, "pass": 0.75}},
        {"opponent": brute.erratic(1, "abc", 3), "stakes": {"a": 1, "b": 2, "c": 3}},
    ],
)
def test_wider_rules_long_enough_to_be_trimmed(rules):
    tosses = 120 if callable(rules.get("opponent")) else 300
    exact = coinball.evaluate("optimal", tosses, **rules)
    assert abs(coinball.long_game(tosses, **rules) - exact) < 1.01e-13


@pytest.mark.parametrize(
    "rules",
    [
        (1000, "optimal", True, (1, 2), 0.5),
        (401, "pass", False, (1, 2), 0.5),
        (300, "rush", True, (1, 2), 0.55),
        (300, "rush", True, (1, 2), 0.9),  # break-even drifts out of reach
        (300, "optimal", True, (3, 1), 0.3),
        (120, brute.erratic(3), False, (2, 3), 0.52),
    ],
)
def test_games_long_enough_to_be_trimmed(rules):
    exact = coinball.solve(*rules).win_probability
    assert abs(coinball.long_game(*rules) - exact) < 1.01e-13


@pytest.mark.parametrize(
    ("opponent", "chance"),
    [("rush", 0.6122307036), ("pass", 0.5584716559), ("optimal", 0.4996794874)],
)
def test_a_hundred_thousand_tosses(opponent, chance):
    found = coinball.long_game(100_000, opponent)
    assert found == pytest.approx(chance, abs=5e-11)
    # An estimate from how fast the lead spreads when you are behind and ahead.
    ratio = {"rush": 2.5**0.5, "pass": 2 / 2.5**0.5, "optimal": 1}[opponent]
    assert abs(found - ratio / (1 + ratio)) < 0.0005


@pytest.mark.parametrize("accuracy", [0.5, 0.55])
def test_equal_stakes_give_exactly_even_chances(accuracy):
    found = coinball.long_game(20_000, stakes=(3, 3), accuracy=accuracy)
    assert abs(found - 0.5) < 1e-13


@pytest.mark.parametrize("allowed", [1e-2, 1e-4, 1e-6])
def test_trimming_keeps_to_any_budget(monkeypatch, allowed):
    monkeypatch.setattr(long_games, "TRIMMED", allowed)
    for rules in [(200, "pass"), (80, brute.erratic(2), True, (1, 3), 0.51)]:
        error = coinball.long_game(*rules) - coinball.solve(*rules).win_probability
        assert 0 < abs(error) <= allowed


@pytest.mark.parametrize("tosses", [1, 2, 3, 4])
def test_fair_calls_round_to_the_nearest_part(tosses):
    exact = [0] * 6 + [k**9 for k in range(80)] + [2**59] * 6
    row = np.array(exact, np.uint64)
    rules = rules_of(tosses, stakes=(1, 1))
    long_games._play_stretch(rules, "rush", range(1, tosses + 1), row[None], 0)
    for _ in range(tosses):
        means = [Fraction(a + b, 2) for a, b in zip(exact, exact[2:], strict=False)]
        exact = [0, *means, 2**59]
    assert max(abs(a - b) for a, b in zip(row.tolist(), exact, strict=True)) <= 0.5


def test_the_error_budget_adds_up():
    assert long_games.TRIMMED + limits.LONGEST * 2.5 * 2**-62 + 2**-60 + 2**-54 < 1e-12
    assert 2 * 2**-60 + 2**-63 < 4 * 2.5 * 2**-62


@pytest.mark.parametrize("moves", [2, 3, 5])
def test_a_blend_is_out_by_little_and_leaves_equal_worths_alone(moves):
    rng = np.random.default_rng(moves)
    worths = rng.integers(0, 2**63, (moves, 200), np.uint64, endpoint=True)
    worths[:, :3] = [0, 3**39, 2**63]
    mix = {str(n): Fraction(2 * n + 1, moves**2) for n in range(moves)}
    exact = np.array(list(mix.values())) @ worths.astype(object)
    turn = everywhere(rules_of(1, stakes=dict.fromkeys(mix, 1)), mix)
    blend = long_games._blend(list(worths), turn.shares[0], turn.parts)
    errors = abs(blend.astype(object) - exact)
    assert max(errors[:3]) == 0
    assert max(errors) < 3 * (moves - 1)  # here 2**-63 of the whole is one part


@given(st.lists(st.integers(0, 2**62), max_size=9), st.integers(0, 2**62))
@example([2**62 - 7**k - 1 for k in range(22)], 2**62 - 3**15)
@example([3**39, 5**26, 7**22, 11**17, 13**16], 2**62 - 1)
def test_long_multiplication_is_low_by_under_two(values, chance):
    values = [*values, 2**62, *(2**62 - 7**k for k in range(22))]
    row = np.array(values, np.uint64)
    ups, downs = np.empty_like(row), np.empty_like(row)
    long_games._share(row, chance, ups, downs)
    for value, up, down in zip(values, ups.tolist(), downs.tolist(), strict=True):
        assert 0 <= Fraction(value * chance, 2**62) - up < 2
        assert up + down == value


@pytest.mark.parametrize(
    ("opponent", "accuracy"),
    [("optimal", 0.5), ("rush", 0.5), ("pass", 0.55), ("optimal", 0.1), ("rush", 0.1)],
)
def test_the_window_grows_only_as_the_square_root(monkeypatch, opponent, accuracy):
    widths, play = [], long_games._play_stretch

    def watched(rules, opponent, lefts, row, low):
        widths.append(row.shape[1])
        assert row[0, -1] == (
            2**59 if accuracy == 0.5 else 2**62
        )  # as the proof assumes
        play(rules, opponent, lefts, row, low)

    monkeypatch.setattr(long_games, "_play_stretch", watched)
    coinball.long_game(10_000, opponent, accuracy=accuracy)
    assert max(widths) < 36 * 100
    assert len(widths) <= 100


@pytest.mark.parametrize("stakes", [(1, 2), (2, 6), (5, 3), (4, 4)])
def test_a_function_is_never_asked_about_an_impossible_lead(stakes):
    rival = coinball.solve(30, first=False, stakes=stakes, lead=3)

    def strict(left, lead):  # best_moves refuses an impossible lead
        return rival.best_moves(left, lead)[0]

    found = coinball.long_game(30, strict, stakes=stakes, lead=-3)
    assert found == pytest.approx(1 - rival.win_probability, abs=1e-13)
