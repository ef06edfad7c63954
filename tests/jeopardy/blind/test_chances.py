"""The identities that tie `outcomes` to the other calls. See also test_anywhere.py."""

import pickle
from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod

import pytest
from hypothesis import given, settings

from riddler import jeopardy
from riddler.jeopardy import MODERN, Play, Round
from riddler.jeopardy.searches import placements
from tests.jeopardy.boards import boards, weighted

REAL = [jeopardy.daily_double_counts(1), jeopardy.daily_double_counts(2)]


@settings(max_examples=30)
@given(weighted(boards(clues=12, most_daily_doubles=1)))
def test_the_mean_of_round_one_is_expected_round(case):
    board, weights = case
    order = board.cells[::-1]
    scores = jeopardy.outcomes(board, False, [order], weights)
    assert scores.mean() == jeopardy.expected_round(order, weights, board=board)


@pytest.mark.parametrize("wagers", ["top", "least"])
def test_against_the_referee_on_every_run_of_answers(wagers):
    board, p = Round([20, 7], categories=2, daily_doubles=2), Fraction(3, 5)
    expected = Counter()
    for hidden, rights in product(placements(board), product([True, False], repeat=5)):
        plays = []
        for cell, right in zip(board.cells, rights, strict=False):
            wager = max(jeopardy.replay(plays, board), 20) if wagers == "top" else 5
            plays.append(Play(1, *cell, wager if cell in hidden else None, right=right))
        if (score := jeopardy.replay(plays, board)) > 0:
            plays.append(Play(2, wager=score * (wagers == "top"), right=rights[-1]))
        chance = prod(p if right else 1 - p for right in rights) / 4
        expected[jeopardy.replay(plays, board)] += chance
    assert dict(jeopardy.outcomes(board, accuracy=p, wagers=wagers)) == expected


def test_the_chance_of_the_perfect_game_for_an_order():
    orders = [board.cells[::-1] for board in MODERN]
    assert jeopardy.outcomes(orders=orders)[566_400] == Fraction(1, 30 * 375)
    fallible = jeopardy.outcomes(orders=orders, accuracy=0.9)
    assert fallible[566_400] == Fraction(9, 10) ** 61 / (30 * 375)
    assert 566_400 not in jeopardy.outcomes(orders=orders, weights=REAL)
    assert pickle.loads(pickle.dumps(fallible)) == fallible


def test_never_right_is_the_lowest_score():
    assert min(jeopardy.outcomes(accuracy=0)) == -58_000


def test_one_round_needs_no_list_and_any_round_may_be_left_alone():
    board, order = MODERN[0], MODERN[0].cells[::-1]
    listed = jeopardy.outcomes([board], orders=[order], weights=[REAL[0]])
    assert jeopardy.outcomes(board, orders=iter(order), weights=REAL[0]) == listed
    assert jeopardy.outcomes(orders=[None, MODERN[1].cells]) == jeopardy.outcomes()
    assert dict(jeopardy.outcomes([])) == {0: 1}
