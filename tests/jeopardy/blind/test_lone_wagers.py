"""A lone contestant's own wagers, against every run of answers."""

import random
from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod

import pytest

from riddler import Distribution, jeopardy
from riddler.jeopardy import limits
from riddler.jeopardy.blind import chances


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
        (lambda score, most: True, "must be a number"),
        (lambda score, most: float("nan"), "must be a number"),
        (lambda score, most: -float("inf"), "must be a number"),
        (lambda score, most: random.randrange(2) * most, "chance or memory"),
    ],
)
def test_bad_wagers_for_a_lone_contestant(wagers, words):
    with pytest.raises((TypeError, ValueError), match=words):
        jeopardy.outcomes(jeopardy.MODERN[0], wagers=wagers)


@pytest.mark.parametrize("scale", [1, 2**31 + 1, 2**63 + 1])
def test_long_shares_and_large_scores_stay_exact(scale):
    board, p = jeopardy.Round([70 * scale, 90 * scale], 1), Fraction(3, 4)
    for share in Fraction(2**30 - 1, 2**30), Fraction(3**50 - 1, 3**50):
        expected = lone_scores(board, p, lambda score, _, share=share: share * score)
        assert jeopardy.outcomes(board, accuracy=p, wagers=share) == expected


@pytest.mark.parametrize("wagers", [0.37, lambda score: 0.37 * score])
def test_too_many_scores_are_refused_before_any_is_counted(wagers, monkeypatch):
    def merged(parts, real=chances._merged):
        assert parts[0].counts is None
        return real(parts)

    monkeypatch.setattr(chances, "_merged", merged)
    monkeypatch.setattr(limits, "check_outcomes", lambda *_: None)
    monkeypatch.setattr(limits, "MOST_STEPS", 10**6)
    with pytest.raises(ValueError, match="try wagers in round numbers"):
        jeopardy.outcomes(jeopardy.CELEBRITY, accuracy=0.9, wagers=wagers)
