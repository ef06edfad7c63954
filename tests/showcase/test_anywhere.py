"""What must also hold in the page, where numpy's own integers have 32 bits."""

from fractions import Fraction

import pytest

from riddler import showcase
from riddler.showcase import plain
from tests.core.trusting import ask_only_once  # noqa: F401
from tests.showcase.brute import Brute, arbitrary, small_game, small_rules

HUGE = {"wheel": [3 * 10**10, 5 * 10**10, 8 * 10**10], "limit": 10**11, "spins": 3}


def test_reference_values():
    game, ends = showcase.solve(), showcase.outcomes()
    shares = (118_331_250, 126_566_457, 139_102_293)
    assert game.win_probabilities == tuple(Fraction(n, 384_000_000) for n in shares)
    assert game.stay_from() == 70
    assert ends.chance(lambda t: t.count(max(t)) > 1) == Fraction(7593059, 64000000)
    reply = showcase.evaluate(["optimal", lambda turn: {"stay": 0.5, "spin": 0.5}])
    assert reply.win_probabilities[0] == Fraction(207257, 320000)
    assert showcase.bonus_changes()[1].bonus == Fraction(23, 160)
    assert "stay from 70¢" in game._repr_html_()
    assert "stay in 7, spin in 13" in repr(game.policy_map(1))


def test_a_crowd_passes_64_bits():
    game = showcase.solve(12)
    assert game.win_probabilities[-1].denominator > 2**63
    assert game.move_values(85) == {
        "stay": plain.stay(85, 0, 0, 11),
        "spin": plain.spin(85, 0, 0, 11),
    }
    again = showcase.evaluate([game.strategy] * 12)
    assert again.win_probabilities == game.win_probabilities
    rounded = showcase.solve(12, exact=False).win_probabilities
    assert rounded == pytest.approx(game.win_probabilities, abs=1e-13)


@pytest.mark.parametrize(
    "rules", [*map(small_rules, range(12)), {"players": 3, **HUGE, "bonus": 2**35}]
)
def test_solve_and_simulate(rules):
    chances = Brute(**rules).chances()
    assert showcase.solve(**rules).win_probabilities == chances
    assert chances[0] in showcase.simulate(**rules, games=20_000)


@pytest.mark.parametrize(
    ("seats", "rules"),
    [
        *map(small_game, range(12)),
        ([arbitrary(1), "optimal", arbitrary(3)], {**HUGE, "bonus": 0}),
    ],
)
def test_strategies(seats, rules):
    brute = Brute(len(seats), **rules, strategies=seats)
    game = showcase.evaluate(seats, **rules)
    assert game.win_probabilities == brute.chances()
    assert dict(showcase.outcomes(seats, **rules)) == brute.outcomes()
    leaders = showcase.outcomes(seats, **rules, only="leaders").map(max)
    assert set(leaders) == set(map(max, brute.outcomes()))
    assert brute.chances()[0] in showcase.simulate(
        len(seats), **rules, strategies=seats, games=1000
    )
    perfect = showcase.solve(len(seats), **rules).strategy
    alone = [seats[0], *[perfect] * (len(seats) - 1)]
    marked = showcase.mark(seats[0], len(seats), **rules, seat=1)
    assert marked.yours == Brute(len(seats), **rules, strategies=alone).worth(1)


def test_totals_beyond_32_bits():
    small = showcase.solve(wheel=[3, 5, 8], limit=10, spins=3)
    game = showcase.solve(**HUGE)
    assert game.stay_from() == small.stay_from() * 10**10
    assert repr(game.policy_map()) == repr(small.policy_map())


def test_the_continuous_wheel():
    two, endless = showcase.continuous(2), showcase.continuous(3, spins=None)
    assert two.thresholds[0] == pytest.approx(0.532089, abs=5e-7)
    assert two.win_probabilities[0] == pytest.approx(0.453802, abs=5e-7)
    assert endless.thresholds[:2] == pytest.approx((0.6879, 0.5706), abs=5e-5)
    assert endless.win_probabilities[0] == pytest.approx(0.2859, abs=5e-5)
