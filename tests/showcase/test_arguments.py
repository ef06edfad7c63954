"""What is plainly meant works. The rest is refused, by name."""

from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from riddler import showcase
from riddler.showcase import Turn, evaluate, simulate, solve
from riddler.showcase.grid import Grid
from riddler.showcase.limits import can_evaluate, can_list, can_solve
from riddler.showcase.rules import read_rules

GAME = solve()
WHEEL = range(5, 101, 5)
FUSSY = {"stay": Fraction(1, 7**300), "spin": 1 - Fraction(1, 7**300)}


def stay(turn):
    return "stay"


@pytest.mark.parametrize(
    "wheel",
    [list(WHEEL)[::-1], set(WHEEL), np.arange(5.0, 101, 5), pd.Series(WHEEL)],
)
def test_a_wheel_may_be_any_collection(wheel):
    game = solve(np.int8(3), wheel, np.int64(100), 2.0, np.float32(0), np.True_)
    assert game.win_probabilities == GAME.win_probabilities


def test_positions_may_be_written_in_any_plain_way():
    values = GAME.move_values(60, (65, 0))
    for previous in [[65, 120], np.array([0, 65]), pd.Series([65, 30]), iter([65, 65])]:
        assert GAME.move_values(np.int16(60), previous)["stay"] == values["stay"]
    assert GAME.move_values(60.0, [65, 120]) == values
    assert GAME.stay_from(80) == GAME.stay_from([80]) == 80
    assert solve(bonus=0.55).rules.bonus == Fraction(11, 20)
    assert evaluate([" Optimal"] * 3).win_probabilities == GAME.win_probabilities


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: solve(0), "players must be .* from 1 to 100,000, not 0"),
        (lambda: solve(10**5), "too large for solve: players=100000"),
        (lambda: solve(10**400), "players .* not about 10"),
        (lambda: solve(spins=10**5, exact=False), "too large.*spins=100000"),
        (lambda: solve(spins=None, limit=10**9), "spins=None and limit=1000000000"),
        (lambda: solve(wheel={5: -1}), "count of segment 5 .* not -1"),
        (lambda: solve(wheel={5: 0.5}), "count of segment 5 .* not 0.5"),
        (lambda: solve(wheel={5: 0}), "wheel .* counts add up"),
        (lambda: solve(wheel={5: 10**12}), "wheel .* counts add up"),
        (lambda: solve(wheel={"5": 1}), "segment of wheel .* not '5'"),
        (lambda: solve(2.5), "players .* not 2.5"),
        (lambda: solve(True), "players .* not True"),
        (lambda: solve(float("nan")), "players .* not nan"),
        (lambda: solve(wheel=[]), r"wheel must be one or more .* not \[\]"),
        (lambda: solve(wheel=20), "wheel .* not 20"),
        (lambda: solve(wheel=[0, 5]), "segment of wheel .* not 0"),
        (lambda: solve(wheel=[0.05, 1]), "wheel must be .* cents.* not 0.05"),
        (lambda: solve(wheel=range(1, 10**12)), "wheel .*at most 100,000"),
        (lambda: solve(limit=95), "wheel, with limit=95, .* 1 to 95, not 100"),
        (lambda: solve(limit=0), "limit must .* not 0"),
        (lambda: solve(spins=0), "spins .* 1 to 100,000, not 0"),
        (lambda: solve(bonus=-1), "bonus .* 0 to [0-9,]+, not -1"),
        (lambda: solve(exact="no"), "exact must be True or False, not 'no'"),
        (lambda: GAME.move_values(0.65), "total .* cents from 1 to 100, not 0.65"),
        (lambda: GAME.move_values(63), "total .* the wheel can make.* not 63"),
        (lambda: GAME.move_values(105, (), 2), "total .* not 105"),
        (lambda: GAME.move_values(5, (), 2), "total .* spins_used=2, not 5"),
        (lambda: GAME.move_values(50, (), 3), "spins_used .* 1 to 2, not 3"),
        (lambda: GAME.move_values(50, (), 0), "spins_used .* not 0"),
        (lambda: GAME.move_values(50, (0, 0), 2), "spins_used .* nobody to beat"),
        (lambda: GAME.move_values(50, (5, 5, 5)), r"previous .*at most 2"),
        (lambda: GAME.move_values(50, [-5]), "previous .* not -5"),
        (lambda: GAME.stay_from([0.65]), "previous .* cents.* not 0.65"),
        (lambda: GAME.stay_from([63]), "previous .* can make, not 63"),
        (lambda: GAME.stay_from("65"), "previous .* not '65'"),
        (lambda: solve(spins=1).stay_from([0]), "previous .* no bust.* not 0"),
        (lambda: solve(limit=300).stay_from([205]), "previous .* not 205"),
        (
            lambda: [GAME.strategy(Turn(65, 50, one, 1)) for one in (1, True)],
            "holders .* not True",
        ),
        (lambda: GAME.strategy(65), "turn must be a showcase.Turn, not 65"),
        (lambda: GAME.strategy(Turn(65, 0, 0, 3)), "left .* 0 to 2, not 3"),
        (lambda: GAME.strategy(Turn(65, 50, 1, 2)), "best .* not 50"),
        (lambda: GAME.strategy(Turn(65, 52, 1, 1)), "best .* not 52"),
        (lambda: GAME.strategy(Turn(65, 50, 2, 1)), "holders .* not 2"),
        (lambda: GAME.strategy(Turn(65, 50, 0, 1)), "holders .* not 0"),
        (lambda: GAME.strategy(Turn(65, 0, 1, 1)), "holders .* not 1"),
        (lambda: evaluate(stay), "strategies must be a list .* each seat"),
        (lambda: evaluate([]), r"strategies .* not \[\]"),
        (
            lambda: evaluate(["best"]),
            "strategies.0. .* 'optimal' or a function.* 'best'",
        ),
        (lambda: evaluate([70, stay]), "strategies.0. .* not 70"),
        (lambda: evaluate([lambda t: None, stay]), r"strategies.0.\(Turn\(.* not None"),
        (lambda: simulate(2, strategies=[lambda t: "go"] * 2), "'spin' .* not 'go'"),
        (lambda: evaluate([lambda t: {"stay": 0.5}] * 2), "add up to 1"),
        (
            lambda: evaluate([lambda t: FUSSY] * 3, wheel=[1, 2], spins=2000),
            "mixes with denominator",
        ),
        (lambda: showcase.outcomes(4), r"strategies .*'optimal'\] \* 3, not 4"),
        (
            lambda: showcase.outcomes(["optimal"] * 10),
            "players=10.*only='leaders'.*solve",
        ),
        (lambda: showcase.outcomes([stay] * 5), "players=5.*only='leaders'.*evaluate"),
        (lambda: showcase.outcomes(["optimal"] * 190, only=1), "players=190.*solve"),
        (lambda: showcase.outcomes(only=0), "only .* 1 to 3, not 0"),
        (lambda: showcase.outcomes(only="best"), "only must be 'leaders' or a seat"),
        (lambda: showcase.mark(70), "strategy must be 'optimal' or a function.* 70"),
        (lambda: showcase.mark(stay, seat=4), "seat .* 1 to 3, not 4"),
        (lambda: GAME.policy_map(4), "seat .* 1 to 3, not 4"),
        (lambda: GAME.policy_map(2, holders=2), "holders .* 1 to 1, not 2"),
        (lambda: solve(wheel=range(1, 999)).policy_map(), "different totals .* 998"),
        (lambda: solve(wheel=range(1, 999)).policy(), "policy: .*move_values"),
        (lambda: showcase.continuous(spins=0), "spins .* not 0"),
        (lambda: showcase.continuous().move_values(65), "total .* 0 to 1, not 65"),
        (lambda: simulate(strategies=[stay]), "strategies .* players=3, not 1"),
        (lambda: simulate(seat=0), "seat .* 1 to 3, not 0"),
        (lambda: simulate(seat=4), "seat .* not 4"),
        (lambda: simulate(games=0), "games.* not 0"),
        (lambda: simulate(games=10**9), "games, with players=3 .* to 100,000,000"),
        (lambda: simulate(strategies=[stay] * 3, games=10**7), "to 2,000,000"),
        (lambda: simulate(seed=-1), "seed .* not -1"),
        (lambda: simulate(seed=None), "seed .* not None"),
        (lambda: showcase.continuous(201), "players .* 1 to 200, not 201"),
        (lambda: showcase.bonus_changes(-1), "most .* not -1"),
        (lambda: solve(200, range(1, 501)), "players=200.* 500 .*exact=False"),
        (lambda: solve(bonus=Fraction(1, 1 << 10**7)), "bonus with.*exact=False"),
        (lambda: solve(wheel=[1, 10**9]), "1,000,000,000 totals.* coarser wheel"),
        (lambda: solve(200, range(1, 10**5), exact=False), "fewer players"),
        (lambda: evaluate([stay] * 3, wheel=range(1, 5000)), "strategies: .*simulate"),
    ],
)
def test_refusals(call, message):
    with pytest.raises((ValueError, TypeError), match=message):
        call()


@pytest.mark.parametrize("call", [evaluate, lambda seats: simulate(strategies=seats)])
def test_a_strategys_own_exception_arrives_unchanged(call):
    error = KeyError("mine")

    def broken(turn):
        raise error

    with pytest.raises(KeyError) as caught:
        call([broken, stay, stay])
    assert caught.value is error


def test_the_sizes_promised_in_the_docstrings_are_allowed():
    def grid(players, segments, exact=True):
        return Grid(read_rules(players, range(1, segments + 1), None, 2, 0), exact)

    assert can_solve(grid(200, 20))
    assert can_solve(grid(20, 5_000))
    assert can_solve(grid(20, 100_000, exact=False))
    assert can_evaluate(grid(100, 20))
    assert can_evaluate(grid(3, 1000))
    assert can_list(grid(4, 20))


def test_a_bonus_typed_as_a_division_gets_a_warning():
    with pytest.warns(UserWarning, match=r"Fraction\(2, 3\)"):
        solve(bonus=2 / 3)
