"""What is plainly meant works; the rest is refused by name."""

import re
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from riddler import jeopardy as j
from riddler.jeopardy import MODERN, Play, Round, limits

CELLS = MODERN[0].cells
REAL = j.daily_double_counts()
GRID = np.reshape(list(REAL.values()), (5, 6))
PAIR = {(1, 1): 1, (1, 2): 2}
NAN = float("nan")


@pytest.mark.parametrize(
    "values",
    [[200, 400], range(200, 401, 200), np.array([200.0, 400.0]), pd.Series([200, 400])],
)
def test_values_in_any_sequence(values):
    board = Round(values, np.int64(2), 1.0, {np.int32(400)})
    assert board == Round((200, 400), 2, 1, [400])
    assert type(j.best_game(board).total) is int


@pytest.mark.parametrize(
    "weights",
    [
        pd.Series(REAL),
        pd.Series(REAL).unstack(),
        GRID,
        GRID.tolist(),
        {cell: count for cell, count in REAL.items() if count},
        {cell: count / 1000 for cell, count in REAL.items()},
        {cell: Fraction(count, 4516) for cell, count in REAL.items()},
    ],
)
def test_weights_in_any_form(weights):
    assert j.expected_round(np.array(CELLS), weights) == j.expected_round(CELLS, REAL)


def test_a_labelled_table_is_read_by_its_labels():
    table = pd.Series(REAL).unstack().iloc[::-1, ::-1]
    assert j.expected_round(CELLS, table) == j.expected_round(CELLS, REAL)


def test_one_round_needs_no_list():
    assert j.planned_game({(1, 1): 30}, rounds=MODERN[0]) == j.best_game(MODERN[0])
    assert j.ceilings({(1, 1): 1}, rounds=MODERN[0], final=False) == {35600: 1}


def test_the_smallest_and_largest_floats_are_weights():
    assert j.best_order({(1, 1): 5e-324, (2, 2): 1.0})[-1] == (2, 2)
    assert j.best_order({(1, 1): 1e308})[-1] == (1, 1)


def test_plays_take_numpy_numbers():
    play = Play(np.int64(1), 2.0, np.int8(3), np.int64(5), right=np.True_)
    assert repr(play) == "Play(round=1, row=2, column=3, wager=5)"


WRONG_VALUES = [
    (lambda: Round([]), "values must be a list of one or more … not []"),
    (lambda: Round([200, 0]), "each of values … dollars, 1 or more, not 0"),
    (lambda: Round([2.5]), "each of values … not 2.5"),
    (lambda: Round([NAN]), "each of values … not nan"),
    (lambda: Round(range(1, 10**12)), "values … (at most 100), not range"),
    (lambda: Round([1], 0), "categories … from 1 to 100,000, not 0"),
    (lambda: Round([1], 6, -1), "daily_doubles … 0 or more, not -1"),
    (lambda: Round([1], 2, 3), "daily_doubles must be at most 2 … not 3"),
    (lambda: Round([1], 2, 1, [2]), "daily_double_values … from (1,), not [2]"),
    (lambda: Round([1], 2, 1, []), "daily_double_values … not []"),
    (lambda: Round([1], 2, 1, [0.5]), "each of daily_double_values … not 0.5"),
    (lambda: Play(0, 1, 1), "round … 1 or more, not 0"),
    (lambda: Play(1, 0, 1), "row … 1 or more, not 0"),
    (lambda: Play(1, 1, 0), "column … 1 or more, not 0"),
    (lambda: Play(1, 1, 1, -5), "wager … 0 or more, not -5"),
    (lambda: j.replay([(1, 1)]), "each of plays must be a Play … not (1, 1)"),
    (lambda: j.replay([(1,) * 5]), "each of plays must be a Play … (at most 4)"),
    (lambda: j.daily_double_counts(3), "round … from 1 to 2, not 3"),
    (lambda: j.planned_game([PAIR]), "plans must be … per round, 2 in all, not [{"),
    (lambda: j.planned_game([PAIR, PAIR]), "plans[0] … Double, 1 in all, not {"),
    (lambda: j.planned_game([{(6, 1): 1}, PAIR]), "each row in plans[0] … 5, not 6"),
    (
        lambda: j.planned_game([{(1, 1): 31}, PAIR]),
        "turn in plans[0] … 1 to 30, not 31",
    ),
    (
        lambda: j.planned_game({(1, 1): 1, (2, 1): 2}, rounds=MODERN[1]),
        "plans[0] must be in different categories, not {",
    ),
    (
        lambda: j.planned_game({(1, 1): 1, (1, 2): 1}, rounds=MODERN[1]),
        "plans[0] must be on different turns, not {",
    ),
    (
        lambda: j.planned_game({(1, 1): 1}, rounds=Round([1, 2], 1, 1, [2])),
        "plans[0] … one of (2,), not {",
    ),
    (lambda: j.expected_round(CELLS[1:]), "order … all 30 … (1, 1) is missing"),
    (lambda: j.expected_round(CELLS[:1] * 30), "order … (1, 2) is missing"),
    (lambda: j.expected_round(CELLS * 2), "order … (at most 30)"),
    (lambda: j.expected_round([(0, 1)]), "each row in order … 1 to 5, not 0"),
    (lambda: j.expected_round([(1, 7)]), "each column in order … 1 to 6, not 7"),
    (lambda: j.expected_round([(1,)]), "each cell of order … pair, not (1,)"),
    (lambda: j.best_order({}), "weights must be positive in 1 or more … not {}"),
    (lambda: j.best_order({(1, 1): -1}), "weights[(1, 1)] … 0 or more, not -1"),
    (lambda: j.best_order({(1, 1): NAN}), "weights[(1, 1)] … not nan"),
    (lambda: j.best_order({(0, 0): 1}), "each row in weights … not 0"),
    (lambda: j.best_order(GRID.T), "weights … 5 rows of 6"),
    (lambda: j.best_order(GRID[1:]), "weights … 5 rows of 6 counts, not [["),
    (lambda: j.best_order(pd.concat([pd.Series(REAL)] * 2)), "weights … (1, 1) twice"),
    (
        lambda: j.best_order({(1, 1): 1}, board=Round([1, 2], 1, 1, [2])),
        "weights[(1, 1)] must be 0, as daily_double_values … not 1",
    ),
    (lambda: j.best_order(board=MODERN[1]), "board … one Daily Double, not 2; outc"),
    (lambda: j.mark(CELLS, board=MODERN[1]), "board … one Daily Double, not 2"),
    (lambda: j.mark(CELLS[1:]), "order … all 30 … (1, 1) is missing"),
    (lambda: j.outcomes(accuracy=90), "accuracy … from 0 to 1, not 90"),
    (lambda: j.outcomes(orders=CELLS), "orders … one order of play per round, 2 in"),
    (lambda: j.outcomes(orders=[None, CELLS[1:]]), "orders[1] … (1, 1) is missing"),
    (lambda: j.outcomes(weights=[REAL]), "weights must be … per round, 2 in all"),
    (
        lambda: j.outcomes(wagers="half"),
        "wagers must be 'top', 'least' or a share … not 'half'",
    ),
    (lambda: j.best_tie(4), "contestants … from 2 to 3, not 4"),
    (lambda: j.replay_contest([("D", (1, 1, 1))]), "contestant … or 'C', not 'D'"),
    (lambda: j.replay_contest([(1, 1, 1)]), "each of plays … (contestant, play) pair"),
    (lambda: j.replay_contest([("A",)]), "each of plays … (contestant, play) pair"),
    (lambda: j.ceilings([REAL]), "weights must be … per round, 2 in all, not [{"),
    (lambda: j.ceilings([None, {(1, 1): 1, (2, 1): 1}]), "weights[1] … in 2 or more"),
]

TOO_LARGE = [
    (lambda: Round([1, 2], 50_001), "categories … from 1 to 50,000, not 50001"),
    (lambda: j.best_game([Round([1], 1000)] * 101), "100,000 clues … not 101,000"),
    (lambda: j.replay([], [Round([1], 999, 999)] * 14), "4,000 digits, not 4,214"),
    (lambda: j.best_game(Round([10**5000])), "4,000 digits, not 5,001"),
    (lambda: j.brute_force(MODERN), "steps in brute_force … search and best_game"),
    (lambda: j.brute_force(Round([1, 2], 5)), "steps in brute_force, not 362,880,000"),
    (lambda: j.brute_force([Round([1, 2], 3)] * 2), "steps in brute_force"),
    (lambda: j.search(Round(range(1, 8))), "not 115,296,020 or more; best_game"),
    (lambda: j.best_order(board=Round([1], 201)), "board … 200 clues"),
    (lambda: j.best_order(board=Round(range(1, 21))), "20,000 openings … expected_"),
    (lambda: j.expected_shuffle(board=Round(range(1, 21))), "20,000 openings"),
    (lambda: j.best_order({(1, 1): 10**400}), "weights must be at most 400 digits"),
    (lambda: j.best_order({(1, 1): Fraction(1, 10**400)}), "weights … 400 digits"),
    (lambda: j.ceilings(rounds=MODERN * 11), "in ceilings … best_game"),
    (lambda: j.ceilings(rounds=Round(range(1, 101), 999, 500)), "in ceilings"),
    (lambda: j.outcomes(MODERN * 6, accuracy=0.9), "in outcomes … try fewer"),
    (lambda: j.outcomes(Round([1, 2], 40, 20)), "in outcomes"),
    (lambda: j.outcomes(Round([1], 50_000, 0), accuracy=0.9), "in outcomes"),
    (lambda: j.outcomes(accuracy=Fraction(10**900, 10**900 + 1)), "in outcomes"),
    (lambda: j.best_tie(3, rounds=j.CELEBRITY), "in best_tie … two contestants"),
    (lambda: j.best_tie(3, rounds=Round([1], 200, 200)), "in best_tie"),
]

WRONG_TYPES = [
    (lambda: Round(200), "values must be a list … not 200"),
    (lambda: Round({200, 400}), "values must be a list"),
    (lambda: Round(["200"]), "each of values … not '200'"),
    (lambda: Round([1], True), "categories … not True"),
    (lambda: Round([1], 1, 1, 1), "daily_double_values must be a list … not 1"),
    (lambda: Play(1, 1, 1, right="no"), "right must be True or False, not 'no'"),
    (lambda: j.best_game(2), "rounds must be a list of Round … not 2"),
    (lambda: j.best_game([200]), "rounds must be a list of Round … not [200]"),
    (lambda: j.best_game(final="no"), "final must be True or False, not 'no'"),
    (lambda: j.search(final=None), "final must be True or False"),
    (lambda: j.brute_force([], final=None), "final must be True or False"),
    (lambda: j.ceilings(final=None), "final must be True or False"),
    (lambda: j.planned_game([], rounds=[], final=0), "final must be True or False"),
    (lambda: j.planned_game(3), "plans must be a list … not 3"),
    (lambda: j.planned_game([(1, 1), PAIR]), "plans[0] must be {(row … not (1, 1)"),
    (lambda: j.replay(j.best_game()), "plays must be a list … game.plays, not Game"),
    (lambda: j.expected_round(set(CELLS)), "order must be a list"),
    (lambda: j.expected_round([1]), "each cell of order … pair, not 1"),
    (lambda: j.best_order("real"), "weights must be {(row, column): count} … 'real'"),
    (lambda: j.best_order([1, 2]), "each row of weights … 6 counts, not 1"),
    (lambda: j.best_order({(1, 1): True}), "weights[(1, 1)] … not True"),
    (lambda: j.best_order(board=1), "board must be a Round … not 1"),
    (lambda: j.outcomes(0.9), "rounds must be a list of Round … not 0.9"),
    (lambda: j.outcomes(final=None), "final must be True or False"),
    (lambda: j.mark(CELLS, board=MODERN), "board must be a Round"),
    (lambda: j.ceilings(REAL), "weights must be a list with one set … per round"),
]


def wording(message):
    return ".*".join(map(re.escape, message.split(" … ")))


@pytest.mark.parametrize(("call", "message"), WRONG_VALUES + TOO_LARGE)
def test_wrong_values(call, message):
    with pytest.raises(ValueError, match=wording(message)):
        call()


@pytest.mark.parametrize(("call", "message"), WRONG_TYPES)
def test_wrong_types(call, message):
    with pytest.raises(TypeError, match=wording(message)):
        call()


def test_the_largest_sizes_of_the_first_release_are_accepted():
    assert j.replay([], [Round([10**12] * 10, 1000, 1000)] * 10) == 0
    assert j.replay([], [Round([1] * 100, 1000)]) == 0
    assert j.best_game([Round([1], 1, 0)] * 1000).total == 2000
    assert j.brute_force([Round([1], 1, 0)] * 12) == {24: 1}
    assert j.ceilings(rounds=Round([1], 200, 12)) == {188 * 2**13: 1}
    assert len(j.best_order(board=Round([1], 200))) == 200
    limits.check_brute_force([Round([1, 2, 3, 4], 2, 2)])
    limits.check_search([Round(range(1, 7), 7, 5)])
    for rows, categories, hidden, rounds in (
        (6, 33, 12, 1),
        (100, 2, 1, 2),
        (16, 12, 4, 1),
        (2, 100, 1, 12),
        (3, 66, 6, 2),
    ):
        board = Round([10**12 // row for row in range(1, rows + 1)], categories, hidden)
        longest = dict.fromkeys(board.cells, 10**399)
        limits.check_ceilings([board] * rounds, [longest] * rounds)


def test_sizes_that_cost_little_are_not_refused():
    assert j.best_game(Round([10**30], 2000)).total == 4 * 1999 * 10**30
    assert j.brute_force([Round([1], 1, 0)] * 50) == {100: 1}
    assert j.ceilings(rounds=Round([1], 13, 13), final=False) == {2**12: 1}
    assert j.expected_round(Round([1], 300, 0).cells, board=Round([1], 300, 0)) == 300
    assert max(j.outcomes(Round([1], 40, 6))) == 34 * 2**7


def test_a_float_that_stands_for_a_fraction_gets_a_warning():
    with pytest.warns(UserWarning, match=r"Fraction\(2, 3\)"):
        j.outcomes(Round([1], 1), accuracy=2 / 3)


def test_rounds_come_first_or_straight_after_the_subject():
    older = j.ceilings(rounds=j.OLDER)
    assert j.ceilings(j.OLDER) == j.ceilings(None, j.OLDER) == older
    assert max(older) == j.replay(j.best_game(j.OLDER).plays, j.OLDER)
    assert older.mean() == j.ceilings().mean() / 2
    assert j.best_tie(2, j.OLDER).rounds == j.OLDER
    board = j.Round([5], 1)
    assert j.planned_game([{(1, 1): 1}], [board]).rounds == (board,)
