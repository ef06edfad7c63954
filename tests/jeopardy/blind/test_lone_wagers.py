"""A lone contestant's own wagers, against every run of answers."""

import random
from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod

import pytest

from riddler import Distribution, jeopardy


def lone_scores(board, accuracy, rule):
    """One Daily Double, the top row first, and then the Final."""
    ends = Counter()
    for hidden in board.cells:
        for signs in product((1, -1), repeat=len(board.cells) + 1):
            score = 0
            for cell, sign in zip(board.cells, signs, strict=False):
                stake = board.values[cell[0] - 1]
                if cell == hidden:
                    stake = max(5, int(rule(score, max(score, board.floor)) // 1))
                score += sign * stake
            score += signs[-1] * int(rule(score, score)) if score > 0 else 0
            ends[score] += prod(accuracy if s > 0 else 1 - accuracy for s in signs)
    return Distribution(ends)


@pytest.mark.parametrize("seed", range(12))
def test_a_lone_contestants_own_wagers(seed):
    chance = random.Random(seed)
    board = jeopardy.Round([chance.randint(5, 99) for _ in range(2)], 2)
    accuracy, share = (Fraction(chance.randint(0, 10), 10) for _ in range(2))
    cap = chance.randint(0, 60)
    found = jeopardy.outcomes(board, accuracy=accuracy, wagers=float(share))
    assert found == lone_scores(board, accuracy, lambda score, most: share * score)
    found = jeopardy.outcomes(
        board, accuracy=accuracy, wagers=lambda most: min(most / 2, cap)
    )
    assert found == lone_scores(board, accuracy, lambda _, most: min(most / 2, cap))


@pytest.mark.parametrize(
    ("wagers", "words"),
    [
        (50, "as a share of the score, must be a number from 0 to 1"),
        ("half", "'top', 'least' or a share of the score, or a function"),
        (
            lambda score, most: most + 1,
            r"wagers\(score=0, most=1000\) must be .* 1,000 or less",
        ),
        (lambda score, most: None, "must be a number"),
        (lambda score, most: random.randrange(2) * most, "chance or memory"),
    ],
)
def test_bad_wagers_for_a_lone_contestant(wagers, words):
    with pytest.raises((TypeError, ValueError), match=words):
        jeopardy.outcomes(jeopardy.MODERN[0], wagers=wagers)
