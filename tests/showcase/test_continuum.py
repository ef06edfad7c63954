"""The game on a wheel with no segments."""

import math
from itertools import product

import pytest

from riddler import showcase


def test_continuous_game_matches_bradon_zhang():
    game = showcase.continuous(2)
    assert game.thresholds == pytest.approx((0.532089, 0), abs=5e-7)
    assert game.win_probabilities[0] == pytest.approx(0.453802, abs=5e-7)


def test_continuous_game_keeps_its_known_values():
    assert showcase.continuous(1) == ((0,), pytest.approx((1,)))
    game = showcase.continuous()
    assert game.thresholds[0] == pytest.approx(0.648655, abs=5e-7)
    assert game.win_probabilities[0] == pytest.approx(0.305227, abs=5e-7)


def test_unlimited_spins_match_arxiv_2504_08822():
    games = [showcase.continuous(players, spins=None) for players in (2, 3)]
    assert [round(game.thresholds[0], 4) for game in games] == [0.5706, 0.6879]
    assert [round(game.win_probabilities[0], 4) for game in games] == [0.4250, 0.2859]


def test_thresholds_solve_their_equations():
    for left, a in enumerate(showcase.continuous(200).thresholds[-2::-1], start=1):
        power = 2 * left + 1
        assert power * a ** (power - 1) + a**power == pytest.approx(1, abs=1e-11)
    a = showcase.continuous(2, None).thresholds[0]
    spin = 1 - a - math.e + (2 - a) * math.exp(a)  # the integral of the line below
    assert 1 - (1 - a) * math.exp(a) == pytest.approx(spin, abs=1e-13)


def test_one_spin_leaves_no_choice():
    assert showcase.continuous(4, 1) == ((0,) * 4, pytest.approx((0.25,) * 4))
    assert showcase.continuous(3, 1).move_values(0.5) == {"stay": 0.25}
    assert showcase.continuous(2).move_values(0.5, [1.2]) == {"stay": 1}


@pytest.mark.parametrize(
    ("players", "spins"), [(2, 2), (3, 2), (5, 2), (20, 2), (3, 3), (4, 4), (4, None)]
)
def test_fine_wheels_approach_the_continuous_game(players, spins):
    limit = showcase.continuous(players, spins)
    fine = showcase.solve(players, range(1, 10_001), spins=spins or 14, exact=False)
    assert fine.win_probabilities == pytest.approx(limit.win_probabilities, abs=2e-5)
    assert sum(limit.win_probabilities) == pytest.approx(1, abs=1e-12)
    found = [fine.stay_from([0] * seat) / 10_000 for seat in range(players)]
    assert found == pytest.approx(limit.thresholds, abs=2e-4)
    for total, previous in product([0.1, 0.6, 0.95], [[], [0.3], [0.8]]):
        cents = round(total * 10_000), [round(t * 10_000) for t in previous]
        near = pytest.approx(fine.move_values(*cents), abs=4e-4)
        assert limit.move_values(total, previous) == near
