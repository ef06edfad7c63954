"""Read `wagers`: what a lone contestant stakes on a Daily Double, and in the Final."""

import math
from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from riddler._core import checks
from riddler._core.strategies import Asker, Exam, State

Wagers = Literal["top", "least"] | float | Fraction | Callable[..., Any]
Stake = Callable[[NDArray[Any], int], NDArray[Any]]  # from the scores and the floor

WORDS: dict[str, Stake] = {
    "top": np.maximum,
    "least": lambda scores, floor: np.zeros_like(scores),
}


class _Wagerer(Asker):
    def read(self, answer: Any, state: State) -> Any:
        wager, most = answer, state[1]
        # Most wagers are plainly legal, and are spared the cost of an exact reading.
        plain = type(wager) in (int, float, Fraction)
        if not (plain and -(2**53) < wager <= most < 2**53):
            name = f"the result of {self.question(state)}"
            wager = checks.number(name, wager, None, most)
        return max(math.floor(wager), 0)


def read_wagers(wagers: Any, exam: Exam) -> Stake:
    """The caller raises the result to the least wager that the rules allow."""
    if callable(wagers):
        return _asking(_Wagerer("wagers", wagers, (), ("score", "most")), exam)
    if isinstance(wagers, str):
        also = "a share of the score, or a function of (score, most)"
        return WORDS[checks.choice("wagers", wagers, list(WORDS), also)]
    share = checks.rule("wagers, as a share of the score,", wagers, 0, 1)

    def stake(scores: NDArray[Any], floor: int) -> Any:
        exact = scores.astype(object) if share.denominator > 2**30 else scores
        return (exact * share.numerator // share.denominator).astype(scores.dtype)

    return stake


def _asking(asker: Asker, exam: Exam) -> Stake:
    by_floor: dict[int, dict[int, Any]] = defaultdict(dict)

    def stake(scores: NDArray[Any], floor: int) -> NDArray[Any]:
        known, listed = by_floor[floor], scores.tolist()
        new = sorted(set(listed).difference(known))
        answers = exam.answers(asker, [(score, max(score, floor)) for score in new])
        known.update(zip(new, answers, strict=True))
        return np.array([known[score] for score in listed], scores.dtype)

    return stake
