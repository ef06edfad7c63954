"""What each puzzle's `mark` returns."""

from dataclasses import dataclass
from fractions import Fraction


@dataclass(frozen=True, repr=False)
class Mark:
    """How a strategy, plan or order of play of your own compares with the best.

    It shows itself as its report.

    Attributes:
        yours: Its exact chance, mean score or number of races. None for a plan that
            is wrong or was not proved.
        best: The same for the best possible play, or None if that is not known.
        report: The verdict in words, with what to try next.

    >>> coinball.mark("rush", tosses=4).best
    Fraction(7, 16)
    """

    yours: Fraction | int | None
    best: Fraction | int | None
    report: str

    def __repr__(self) -> str:
        return self.report
