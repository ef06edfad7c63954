import random
from fractions import Fraction
from itertools import accumulate, permutations

import pytest
from hypothesis import given, settings

from riddler import jeopardy
from riddler.jeopardy import MODERN, Round, limits
from riddler.jeopardy.orders import openings
from tests.jeopardy.boards import boards, weighted

TOP_DOWN = MODERN[0].cells
REAL = jeopardy.daily_double_counts(1)


def best_mean(weights, board=MODERN[0]):
    order = jeopardy.best_order(weights, board=board)
    return jeopardy.expected_round(order, weights, board=board)


def plain_mean(order, weights, board):
    """Play the round out once for each place that the Daily Double may be."""
    total = 0
    for hidden, weight in weights.items():
        score = 0
        for cell in order:
            wager = max(score, *board.values)
            score += wager if cell == hidden else board.values[cell[0] - 1]
        total += weight * score
    return Fraction(total, sum(weights.values()))


def test_published_means():
    """From joshmaxsilverman.github.io/2020-11-15-final-jeopardy/."""
    assert jeopardy.expected_round(TOP_DOWN) == 23800
    assert jeopardy.expected_shuffle() == 26100 + Fraction(38726, 783)


def test_best_means():
    assert best_mean(None) == Fraction(85600, 3)
    assert best_mean(REAL) == Fraction(31662750, 1129)
    assert round(jeopardy.expected_round(TOP_DOWN, REAL), 2) == Fraction("26143.76")


def test_sorting_by_chance_per_dollar_is_not_enough():
    weights = {(row, column): 10 * row - 1 for row, column in TOP_DOWN}
    ranked = sorted(TOP_DOWN, key=lambda cell: Fraction(weights[cell], cell[0]))
    assert jeopardy.expected_round(ranked, weights) == Fraction(754200, 29)
    assert best_mean(weights) == Fraction(2263600, 87)


def test_the_modern_board_has_65_openings():
    assert len(set(openings(MODERN[0]))) == 65


@pytest.mark.parametrize("board", [Round([3, 1, 7], 2), Round([2, 6, 4, 1], 1)])
def test_openings_are_listed_and_counted_exactly(board, monkeypatch):
    expected = set()
    for order in permutations(row for row, _ in board.cells):
        scores = accumulate(board.values[row - 1] for row in order)
        expected.add(order[: 1 + sum(score < board.floor for score in scores)])
    assert list(openings(board)) == sorted(expected)

    monkeypatch.setattr(limits, "MOST_OPENINGS", len(expected))
    assert sorted(jeopardy.best_order(board=board)) == list(board.cells)
    monkeypatch.setattr(limits, "MOST_OPENINGS", len(expected) - 1)
    with pytest.raises(ValueError, match="openings"):
        jeopardy.best_order(board=board)


@settings(max_examples=80)
@given(weighted(boards(most_daily_doubles=1).filter(lambda b: b.daily_doubles)))
def test_against_every_order_of_a_small_board(case):
    board, weights = case
    means = {o: plain_mean(o, weights, board) for o in permutations(board.cells)}
    order = jeopardy.best_order(weights, board=board)
    assert means[order] == max(means.values()) == best_mean(weights, board)
    assert jeopardy.expected_shuffle(weights, board=board) * len(means) == sum(
        means.values()
    )


def best_mean_over_subsets(weights, board):
    """Search all orders, by the set of cells played so far. It assumes no shape."""
    cells = board.cells
    values = [board.values[row - 1] for row, _ in cells]
    best = [0] * 2 ** len(cells)
    for played in range(1, len(best)):
        members = [i for i in range(len(cells)) if played >> i & 1]
        score = sum(values[i] for i in members)
        best[played] = max(
            best[played ^ 1 << i]
            + weights[cells[i]] * (max(score - values[i], *board.values) - values[i])
            for i in members
        )
    return sum(values) + Fraction(best[-1], sum(weights.values()))


@pytest.mark.parametrize("seed", range(20))
def test_against_all_orders_of_ten_clues_where_the_opening_matters(seed):
    chance = random.Random(seed)
    board = Round(chance.sample(range(1, 12), 5), categories=2)
    # Nearly in proportion to value, so that the ranking is close and the floor decides.
    weights = {
        c: 10 * board.values[c[0] - 1] + chance.randint(-9, 9) for c in board.cells
    }
    assert best_mean(weights, board) == best_mean_over_subsets(weights, board)


def test_a_daily_double_in_a_known_place_is_played_last():
    assert jeopardy.best_order({(1, 4): 1})[-1] == (1, 4)
    assert best_mean({(1, 4): 1}) == 35600


def test_uniform_means_uniform_over_the_allowed_rows():
    board = Round([1, 2, 3], 2, 1, [2])
    weights = {(2, 1): 1, (2, 2): 1}
    mean = jeopardy.expected_round(board.cells, board=board)
    assert mean == plain_mean(board.cells, weights, board)


def test_no_daily_double():
    board = Round([1, 2, 3], 2, 0)
    assert best_mean(None, board) == jeopardy.expected_shuffle(board=board) == 12
