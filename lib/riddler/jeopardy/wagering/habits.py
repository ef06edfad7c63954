"""How contestants are guessed to wager: the habits, and the model behind "usual"."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

# Whole numbers in proportion to each wager's chance. A wager is an amount, or a range
# of amounts from which one is drawn at random.
Mix = dict[Any, int]

HABITS = {
    "usual": "Wagers as real contestants tend to, partly at random",
    "cover": "Wagers just enough to beat the next score down, even if it doubles",
    "everything": "Stakes it all",
    "nothing": "Wagers $0",
}


class Share(NamedTuple):
    """How often someone in a position makes one kind of wager."""

    position: str
    percent: int
    does: str
    published: bool = False


LOCK, LEADER, THIRD = "A leader with a lock", "Any other leader", "Third place"
CLOSE, SECOND = "A close second", "Any other second"
COVERS, ALL = "covers", "stakes everything"
NOTHING, RANDOM = "wagers nothing", "wagers any amount"
SAFE = "wagers too little for the player behind to catch up"
PASSES = "wagers any amount that would pass the leader's score"
SMALL = "wagers any amount up to a quarter of their score"
USUAL = (
    Share(LOCK, 100, SAFE),
    Share(LEADER, 85, COVERS),
    Share(LEADER, 10, RANDOM),
    Share(LEADER, 5, NOTHING),
    Share(CLOSE, 27, SAFE, published=True),
    Share(CLOSE, 26, ALL, published=True),
    Share(CLOSE, 24, RANDOM, published=True),
    Share(CLOSE, 15, PASSES, published=True),
    Share(CLOSE, 8, SMALL, published=True),
    Share(SECOND, 50, ALL),
    Share(SECOND, 25, RANDOM),
    Share(SECOND, 15, PASSES),
    Share(SECOND, 10, SMALL),
    Share(THIRD, 70, RANDOM),
    Share(THIRD, 30, ALL),
)
CREDIT = (
    "A close second has at least three quarters of the leader's score, and at least "
    "twice the third's. Those five shares are from Tesauro and others, \"Analysis of "
    "Watson's Strategies for Playing Jeopardy!\" (2013), as quoted at "
    "github.com/willhoop/jeopardy-wagering. By the same account the leader usually "
    "covers, and third place shows no pattern. The other shares are our own guesses, "
    "and so is the range of amounts that each kind of wager stands for."
)


def ranked(scores: Sequence[int]) -> list[int]:
    """Three scores, highest first, with 0 for anyone who doesn't play."""
    return sorted([*scores, 0, 0, 0], reverse=True)[:3]


def place(score: int, scores: Sequence[int]) -> int:
    """Counted from 0. Those who are level share the higher place."""
    return sum(other > score for other in scores)


def cover(score: int, scores: Sequence[int]) -> int:
    """The least that, if right, passes double the next score down."""
    return max(0, min(2 * _next_down(score, scores) - score + 1, score))


def mix_of(habit: str, score: int, scores: Sequence[int]) -> Mix:
    """What someone on `score`, which is one of `scores`, wagers by a habit."""
    if habit == "nothing" or score <= 0:
        return {0: 1}
    if habit != "usual":
        return {cover(score, scores) if habit == "cover" else score: 1}
    first, second, third = ranked(scores)
    position = (
        LOCK if first > 2 * second else LEADER,
        CLOSE if 4 * second >= 3 * first and second >= 2 * third else SECOND,
        THIRD,
    )[place(score, scores)]
    ends = {
        COVERS: (cover(score, scores),) * 2,
        ALL: (score, score),
        NOTHING: (0, 0),
        RANDOM: (0, score),
        SAFE: (0, max(0, score - 2 * _next_down(score, scores) - 1)),
        PASSES: (min(first - score + 1, score), score),
        SMALL: (0, score // 4),
    }
    mix: Counter[int | range] = Counter()
    for share in USUAL:
        if share.position == position:
            least, most = ends[share.does]
            mix[range(least, most + 1) if least < most else least] += share.percent
    return dict(mix)


def _next_down(score: int, scores: Sequence[int]) -> int:
    return [*ranked(scores), 0][place(score, scores) + 1]
