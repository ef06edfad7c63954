"""What the boards allow, when the Daily Doubles are placed at random."""

from collections import Counter
from collections.abc import Iterable
from typing import cast

from riddler._core.checks import flag
from riddler._core.distribution import Distribution
from riddler._core.progress import tracked
from riddler.jeopardy import limits
from riddler.jeopardy.blind.weights import Weights, read_each_weights
from riddler.jeopardy.rules import MODERN, Cell, Round, face_value, read_rounds


def covered_values(board: Round, weight: dict[Cell, int]) -> Counter[int]:
    """The face value that the Daily Doubles cover, and the weight of each amount."""
    # covered[k] is for k Daily Doubles among the categories seen so far.
    covered = [Counter({0: 1}), *(Counter[int]() for _ in range(board.daily_doubles))]
    for column in tracked(range(1, board.categories + 1), "placing Daily Doubles"):
        for k in reversed(range(board.daily_doubles)):
            for row, value in enumerate(board.values, start=1):
                if weight[row, column]:
                    for amount, ways in covered[k].items():
                        covered[k + 1][amount + value] += ways * weight[row, column]
    return covered[-1]


def ceilings(
    weights: Iterable[Weights] | None = None,
    rounds: Iterable[Round] | Round = MODERN,
    *,
    final: bool = True,
) -> Distribution[int]:
    """The chance of each ceiling: the best total once the Daily Doubles are placed.

    This is the redraw model. A round's Daily Doubles are drawn independently by their
    weights, and all drawn again if two share a category. Rounds are independent.

    Args:
        weights: For each round, weights as for `expected_round`. None makes all
            allowed cells equally likely.
        rounds: The boards. Those with too many different ceilings are refused. With
            no weights, they may come first.
        final: Whether the game ends with Final Jeopardy!

    >>> jeopardy.ceilings()[566400]
    Fraction(1, 125)
    """
    first = weights[0] if isinstance(weights, list | tuple) and weights else weights
    if isinstance(first, Round) and rounds is MODERN:
        weights, rounds = None, cast(Iterable[Round], weights)
    boards = read_rounds(rounds)
    times = 2 if flag("final", final) else 1
    placed = read_each_weights(weights, boards)
    limits.check_ceilings(boards, placed)
    scores = Counter({0: 1})
    for board, weight in zip(boards, placed, strict=True):
        before, scores = scores, Counter()
        covered = covered_values(board, weight)
        for amount, ways in tracked(covered.items(), "finding ceilings"):
            ordinary = face_value(board) - amount
            for start, count in before.items():
                score = start + ordinary
                for _ in range(board.daily_doubles):
                    score += max(score, board.floor)
                scores[score] += count * ways
    return Distribution(
        {times * score: n for score, n in scores.items()}, "Ceiling ($)"
    )
