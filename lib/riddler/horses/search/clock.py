"""Keep a search to its time limit, and show that it is alive."""

import time
from math import inf

from riddler._core.progress import Progress


class OutOfTimeError(TimeoutError):
    """A search reached its time limit. The answer is from `low` to `high`, both proved.

    The search is for the worst case. `Ranking` needs none, and takes few races on
    average.

    >>> try:
    ...     horses.min_races(25, 5, 7, time_limit=1e-9)
    ... except horses.OutOfTimeError as error:
    ...     print(error.low, error.high)
    8 12
    """

    low: int
    high: int


class Clock(Progress):
    """A line of progress that shows the bounds proved, and stops at a time limit."""

    def __init__(self, task: str, low: int, high: int, limit: float | None) -> None:
        super().__init__(task)
        self.limit, self.deadline = limit, time.monotonic() + (limit or inf)
        self.proved(low, high)

    def proved(self, low: int, high: int) -> None:
        self.low, self.high, self.note = low, high, f"{low} to {high} races"

    def tick(self, note: str | None = None) -> None:
        if time.monotonic() >= self.deadline:
            error = OutOfTimeError(
                f"the search for {self.task} reached time_limit={self.limit:g} "
                f"seconds, having proved that at least {self.low} races are needed "
                f"and that {self.high} are enough; allow longer, or time_limit=None. "
                "To rank a real list at once, in few races on average, use "
                "horses.Ranking"
            )
            error.low, error.high = self.low, self.high
            raise error
        super().tick(note)
