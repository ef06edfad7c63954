"""The labels of a Series or a DataFrame mean what they say, or are refused."""

import copy
import pickle
from fractions import Fraction

import pandas as pd
import pytest

from riddler import Distribution, coinball, jeopardy, showcase

SEGMENTS = pd.Series([20, 20, 50, 50, 50, 90])
COUNTS = jeopardy.daily_double_counts()
TABLE = pd.Series(COUNTS).unstack()
FACES = jeopardy.MODERN[0].values


@pytest.mark.parametrize("wheel", [SEGMENTS, SEGMENTS[::-1], SEGMENTS.value_counts()])
def test_a_wheel(wheel):
    assert showcase.solve(wheel=wheel).rules.wheel == tuple(SEGMENTS)


@pytest.mark.parametrize("wheel", [pd.Series({20: 2, 50: 3}), SEGMENTS[SEGMENTS > 20]])
def test_a_wheel_that_can_be_read_two_ways(wheel):
    with pytest.raises(ValueError, match=r"to_dict\(\).*tolist\(\)"):
        showcase.solve(wheel=wheel)


def test_a_tally_is_never_taken_for_a_list():
    with pytest.raises(TypeError, match=r"values must be .* value_counts"):
        jeopardy.Round(SEGMENTS.value_counts())


def test_coinball():
    rules = coinball.solve(
        2,
        stakes=pd.Series({"pass": 2, "rush": 1}),
        accuracy=pd.Series({"theirs": 0.5, "yours": 0.75}),
    ).rules
    assert dict(zip(rules.moves, rules.stakes, strict=True)) == {"rush": 1, "pass": 2}
    assert rules.accuracy == (0.75, 0.5)
    with pytest.raises(ValueError, match="each label once, not 'rush' twice"):
        coinball.solve(stakes=pd.Series([1, 2], index=["rush", "rush"]))
    with pytest.raises((TypeError, ValueError), match="accuracy"):
        coinball.solve(accuracy=pd.Series({"me": 0.6, "them": 0.5}))


@pytest.mark.parametrize(
    "weights",
    [
        TABLE.set_axis(FACES)[::-1],
        TABLE.set_axis(FACES),
        TABLE.set_axis([f"${face:,}" for face in FACES])[::-1],
        TABLE.set_axis([f"row {row}" for row in TABLE.index]).iloc[[2, 0, 4, 1, 3]],
        TABLE.rename(columns=str).iloc[:, ::-1],
        TABLE.reset_index(drop=True).set_axis(list("fedcba"), axis=1),
        [row[::-1] for _, row in TABLE.iterrows()],
    ],
)
def test_weights(weights):
    order = jeopardy.MODERN[0].cells
    assert jeopardy.expected_round(order, weights) == Fraction(
        jeopardy.expected_round(order, COUNTS)
    )


@pytest.mark.parametrize(
    "rows", [range(4, -1, -1), range(500, 0, -100), [1, 1, 2, 3, 4]]
)
def test_weights_whose_rows_are_unclear(rows):
    with pytest.raises(ValueError, match="rows of weights must be labelled 1 to 5 or"):
        jeopardy.best_order(TABLE.set_axis(rows))


def test_face_values_by_row():
    assert jeopardy.Round(pd.Series({2: 400, 1: 200})).values == (200, 400)


def test_a_repeated_outcome_adds_up():
    assert Distribution(pd.Series([1, 2, 1], index=[7, 8, 7])) == {7: 0.5, 8: 0.5}


def test_a_copy_of_a_continuous_game_keeps_its_spins():
    game = showcase.continuous(2, spins=None)
    for twin in game._replace(), copy.copy(game), pickle.loads(pickle.dumps(game)):
        assert twin.spins is None
        assert twin.move_values(0.3) == game.move_values(0.3)


def test_sums_with_a_long_fraction_still_print():
    v = Distribution({0: 1, 1: 7**6000})[0]
    for long in (1 - v, v + 1, Fraction(1, 3) * v, -v, abs(v), v / 2, 1 / v, v**2):
        assert len(str(long)) > 5000
        assert repr(long).startswith("Fraction(")
    assert (v - v, v * 0.5) == (0, 0.0)
