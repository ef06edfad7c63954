"""A table of moves serves wherever a function does."""

from collections import defaultdict
from itertools import product

import pytest

from riddler import showcase
from riddler.showcase import Turn
from tests.core.trusting import ask_only_once  # noqa: F401

WHEEL = [25, 50, 75, 100]


def rule(turn):
    return "stay" if turn.total >= max(75, turn.best) else "spin"


TURNS = list(product(WHEEL, [0, *WHEEL], range(3), range(3)))
TABLE = {turn: rule(Turn(*turn)) for turn in TURNS}


@pytest.mark.parametrize("table", [TABLE, {Turn(*t): m for t, m in TABLE.items()}])
def test_every_call_takes_a_table_for_a_function(table):
    def results(strategy):
        seats = [strategy, "optimal", strategy]
        return (
            showcase.mark(strategy, wheel=WHEEL),
            showcase.evaluate(seats, wheel=WHEEL).win_probabilities,
            showcase.outcomes(seats, wheel=WHEEL),
            showcase.simulate(wheel=WHEEL, strategies=seats, games=200),
            showcase.solve(wheel=WHEEL).policy_map(strategy=strategy)._repr_html_(),
        )

    assert results(table) == results(rule)


@pytest.mark.parametrize(
    "rules",
    [{}, {"wheel": WHEEL, "spins": 3, "bonus": 0.5}, {"wheel": [1, 2], "limit": 9}],
)
def test_the_policy_is_perfect(rules):
    game = showcase.solve(**rules)
    policy = game.policy()
    assert showcase.mark(policy, **rules).verdict == "perfect"
    played = showcase.evaluate([policy] * 3, **rules)
    assert played.win_probabilities == game.win_probabilities


def test_either_is_wrong_where_staying_is_better():
    policy = showcase.solve(wheel=WHEEL).policy()
    table = policy.assign(move=policy.move.replace("stay", "either"))
    assert showcase.mark(table, wheel=WHEEL).verdict == "right"


def test_a_gap_cannot_hide_a_weakness_from_the_best_reply():
    def weak(turn):  # against it, but not against perfect play, a rival stays on 5
        return "spin" if turn.best == 5 else perfect.strategy(turn)

    perfect = showcase.solve(2)
    rows = perfect.policy()[["total", "best", "holders", "left"]].values.tolist()
    table = {Turn(*row): weak(Turn(*row)) for row in rows}
    replied = showcase.evaluate(["optimal", table])
    assert replied.win_probabilities[1] < perfect.win_probabilities[1]
    del table[Turn(100, 5, 1, 0)]
    with pytest.raises(ValueError, match=r"no move for \(total=100, best=5,"):
        showcase.evaluate(["optimal", table])


def test_mark_needs_only_the_positions_that_perfect_rivals_lead_to():
    no_25 = {turn: move for turn, move in TABLE.items() if turn[1] != 25}
    assert showcase.mark(no_25, 2, WHEEL) == showcase.mark(rule, 2, WHEEL)
    missing = r"strategies\[1\] has no move for \(total=25, best=25, holders=1, left=0"
    with pytest.raises(ValueError, match=missing):
        showcase.evaluate([lambda turn: "stay", no_25], wheel=WHEEL)
    first = {turn: move for turn, move in TABLE.items() if turn[3] == 2}
    assert showcase.mark(first, wheel=WHEEL, seat=1).mistakes == 0
    with pytest.raises(ValueError, match=r"no move for .*left=1\).*in that order"):
        showcase.mark(first, wheel=WHEEL)
    picture = showcase.solve(wheel=WHEEL).policy_map(strategy=no_25)
    assert repr(picture).endswith("stay in 7, spin in 9, not in the table in 4")


def test_a_defaultdict():
    stays = {turn: move for turn, move in TABLE.items() if move == "stay"}
    table = defaultdict(lambda: "spin", stays)
    assert showcase.mark(table, wheel=WHEEL) == showcase.mark(rule, wheel=WHEEL)
    assert table == stays


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ({70: "stay"}, r"\(total, best, holders, left\).*not 70"),
        ({"stay": 0.5, "spin": 0.5}, r"\(total, best, holders, left\).*not 'stay'"),
        (
            {turn[::-1]: m for turn, m in TABLE.items()},
            r"that order.*not \(0, 0, 0, 25",
        ),
        (TABLE | {(50, 0, 0, 2): "stop"}, r"total=50, best=0, .*'spin' .*not 'stop'"),
    ],
)
def test_a_faulty_table_is_refused(table, message):
    with pytest.raises(ValueError, match=message):
        showcase.mark(table, wheel=WHEEL)
