"""Read `wagers`: what a lone contestant stakes on a Daily Double, and in the Final."""

import math
from collections.abc import Callable
from fractions import Fraction
from functools import cache
from typing import Any, Literal

from riddler._core import checks
from riddler._core.printing import end_run
from riddler._core.strategies import Asker, Exam

Wagers = Literal["top", "least"] | float | Fraction | Callable[..., Any]
Stake = Callable[[int, int], int]  # from the score and the most allowed

WORDS: dict[str, Stake] = {
    "top": lambda score, most: most,
    "least": lambda score, most: 0,
}


class _Wagerer(Asker):
    def ask(self, *state: Any) -> Any:
        wager = self.call(*state)
        end_run()
        name = f"the result of {self.question(state)}"
        return math.floor(checks.number(name, wager, None, state[1]))


def read_wagers(wagers: Any, exam: Exam) -> Stake:
    """The caller raises the result to the least wager that the rules allow."""
    if callable(wagers):
        asker = _Wagerer("wagers", wagers, (), ("score", "most"))
        return cache(lambda *state: exam.answers(asker, [state])[0])  # type: ignore[return-value]
    if isinstance(wagers, str):
        also = "a share of the score, or a function of (score, most)"
        return WORDS[checks.choice("wagers", wagers, list(WORDS), also)]
    share = checks.rule("wagers, as a share of the score,", wagers, 0, 1)
    return lambda score, most: score * share.numerator // share.denominator
