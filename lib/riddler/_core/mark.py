"""What each puzzle's `mark` returns."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal


@dataclass(frozen=True, repr=False)
class Mark:
    """How a strategy, plan or order of play of your own compares with the best.

    It shows itself as its report.

    Attributes:
        yours: Its exact chance, mean score or number of races. None for work that
            is wrong or was not proved.
        best: The same for the best possible play, or None if that is not known.
        report: The verdict in words, with what to try next.
        mistakes: For Coinball and the wheel, in how many of the positions that it can
            reach there is a better move. Otherwise None.
        sampled: True for a plan that was right on every field tried, but not proved.
        proviso: What the proof of a plan assumes, and only tested: that the plan
            treats the horses' numbers only as names. `yours` and the verdict hold
            if it does. None if nothing was assumed.
        measure: What `yours` and `best` count, such as "races".

    >>> coinball.mark("rush", tosses=4).best
    Fraction(7, 16)
    """

    yours: Fraction | int | None
    best: Fraction | int | None
    report: str
    mistakes: int | None = None
    sampled: bool = False
    proviso: str | None = None
    measure: str = "chance of winning"

    @property
    def verdict(self) -> Literal["perfect", "right", "sampled", "wrong"]:
        """The report in one word, for marking a class.

        It is "perfect" if nothing does better, and "right" if its exact worth is known
        but is not shown to be the best. Only a plan can be "sampled", and only a plan
        or a solver "wrong". A plan with a `proviso` is "perfect" or "right" only if
        that is true of it.

        >>> mark = coinball.mark("rush", tosses=2, opponent="rush", first=False)
        >>> mark.verdict, mark.mistakes
        ('right', 1)
        """
        if self.yours is None:
            return "sampled" if self.sampled else "wrong"
        return "perfect" if self.yours == self.best else "right"

    def __repr__(self) -> str:
        return self.report
