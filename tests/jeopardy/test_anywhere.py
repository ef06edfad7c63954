"""Every solver against a plain one. This file also runs in the browser's Python."""

import random
from fractions import Fraction
from itertools import permutations

import numpy as np
import pytest

from riddler import jeopardy
from riddler.jeopardy import Round
from tests.jeopardy.blind.plain import outcomes as plain_outcomes
from tests.jeopardy.wagering import plain as plain_final
from tests.jeopardy.wagering.referee import best_final_chance

SCALES = (1, 2**31 + 1, 2**63 + 1)


def small_board(chance, scale, clues=6, most_hidden=3):
    categories = chance.randint(1, 3)
    rows = chance.randint(1, clues // categories)
    values = [scale * chance.choice([1, 2, 3, 5, 9, 40]) for _ in range(rows)]
    hiding = chance.choice([None, None, values[-1:]])
    hidden = chance.randint(0, min(categories, most_hidden))
    return Round(values, categories, hidden, hiding)


def some_weights(chance, board):
    """With zeros, but never a whole category of them."""
    cells = [c for c in board.cells if board.values[c[0] - 1] in board.hiding_values]
    return {
        cell: chance.choice([0, 1, 7, 2**40]) + (i < board.categories)
        for i, cell in enumerate(cells)
    }


def test_reference_values():
    game = jeopardy.best_game()
    assert game.total == jeopardy.replay(game.plays) == 566_400
    assert jeopardy.mark(jeopardy.MODERN[0].cells).best == Fraction(85_600, 3)
    assert jeopardy.expected_shuffle() == 26_100 + Fraction(38_726, 783)
    assert jeopardy.ceilings()[566_400] == Fraction(1, 125)
    sure = jeopardy.outcomes()
    assert (min(sure), sure.mean(), max(sure)) == (220_800, 319_680, 528_000)
    assert min(jeopardy.outcomes(accuracy=0.9)) == -58_000
    first = jeopardy.outcomes(jeopardy.MODERN[0], final=False, accuracy=0.9)
    assert round(first.mean(), 10) == Fraction("18056.0624778832")
    assert jeopardy.best_tie().total == 140_800


@pytest.mark.parametrize("seed", range(36))
def test_outcomes_against_playing_out_each_placement(seed):
    chance = random.Random(seed)
    rounds = [small_board(chance, SCALES[seed % 3]) for _ in range(1 + seed % 2)]
    orders = [chance.sample(board.cells, len(board.cells)) for board in rounds]
    weights = [some_weights(chance, board) for board in rounds]
    accuracy = chance.choice([0, 1, Fraction(1, 2), Fraction(9, 10), Fraction(2, 7)])
    rules = rounds, seed % 5 > 0, orders, weights, accuracy
    assert dict(jeopardy.outcomes(*rules)) == plain_outcomes(*rules)


@pytest.mark.parametrize("seed", range(12))
def test_the_best_game_and_order_against_trying_them_all(seed):
    chance = random.Random(seed)
    board = small_board(chance, SCALES[seed % 3], clues=5, most_hidden=1)
    game = jeopardy.best_game(board)
    assert game.total == max(jeopardy.brute_force(board)) == jeopardy.search(board)
    assert game.total == jeopardy.replay(game.plays, board)
    assert game.total == max(jeopardy.ceilings(rounds=board))
    weights = some_weights(chance, board)
    means = [
        sum(s * p for s, p in plain_outcomes([board], False, [o], [weights], 1).items())
        for o in permutations(board.cells)
    ]
    assert jeopardy.mark(board.cells, weights, board=board).best == max(means)
    assert jeopardy.expected_shuffle(weights, board=board) * len(means) == sum(means)


@pytest.mark.parametrize("scale", SCALES)
def test_a_tie_scales_with_the_values(scale):
    board = Round([200 * scale, 400 * scale, 600 * scale], categories=2)
    for contestants, total in (2, 2800), (3, 1600):
        tie = jeopardy.best_tie(contestants, rounds=board)
        assert tie.total == tie.bound == total * scale
        assert jeopardy.replay_contest(tie.plays, board)["B"] == total * scale


def test_numpy_integers_do_not_overflow():
    board = Round(np.array([2**30], dtype=np.int32), np.int32(8), np.int32(7))
    assert jeopardy.best_game(board).total == max(jeopardy.outcomes(board)) == 2**38
    weights = [np.full((1, 8), 2**30, dtype=np.int32)]
    assert jeopardy.ceilings(weights, rounds=board) == {2**38: 1}


@pytest.mark.parametrize("scores", [(7, 6), (9, 7), (3, 1), (4, 5)])
def test_the_final(scores):
    accuracy = [Fraction(2, 5), Fraction(7, 10)]
    value = plain_final.value(scores, accuracy)
    game = jeopardy.final(scores, accuracy=accuracy)
    assert game.win_probabilities[0] == value == best_final_chance(game, 0)


@pytest.mark.parametrize("unit", [1, 10**7])
def test_advice_for_scores_of_any_size(unit):
    advice = jeopardy.advise([18_200 * unit, 12_600 * unit, 7000 * unit])
    assert [each.wager for each in advice] == [
        7000 * unit + 1,
        1400 * unit,
        7000 * unit,
    ]
    for seat, each in enumerate(advice):
        assert each.game.win_probabilities[seat] == each.chance >= each.worst_case
        assert f"${each.wager:,} wins" in each.chart().html


def test_a_final_and_wagers_past_32_bits():
    game = jeopardy.final([2 * 10**10, 14 * 10**9], accuracy=(0.4, 0.7))
    assert game.win_probabilities[0] == Fraction(23, 44)
    board = jeopardy.Round([2**40], 2)
    assert max(jeopardy.outcomes(board, wagers=0.5)) == 2**40 * 9 // 4
