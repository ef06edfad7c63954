"""What `final` returns."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby

from riddler._core import checks
from riddler._core.distribution import Distribution
from riddler._core.numbers import dollars, fraction, percent
from riddler.jeopardy.wagering import pictures
from riddler.jeopardy.wagering.replies import reply_at
from riddler.jeopardy.wagering.rules import Finalist


@dataclass(frozen=True, repr=False)
class Final:
    """A Final Jeopardy!, as `final` returns it, with everything in the order of `scores`.

    In a notebook or on the site it draws the mixes, and each contestant's chance by wager.

    Attributes:
        scores: Each contestant's, before the Final.
        accuracy: Each one's chance of being right.
        wagers: A `Distribution` each.
        win_probabilities: A Fraction each, counting a shared win as a share of one.

    >>> jeopardy.final([20_000, 14_000])
    Final($20,000 wins 66.67% with $0 or $12,000; $14,000 wins 33.33% with $0 or $12,000)
    """  # noqa: E501

    scores: tuple[int, ...]
    accuracy: tuple[Fraction, ...]
    wagers: tuple[Distribution[int], ...]
    win_probabilities: tuple[Fraction, ...]

    def chances(self, contestant: int) -> dict[int, Fraction]:
        """One contestant's chance by wager, if the others keep to theirs.

        Contestants are counted from 1. Each chance holds from its wager up to the next.

        >>> jeopardy.final([1000, 600], [0, 600]).chances(1)[201]
        Fraction(3, 4)
        """
        seat = checks.whole("contestant", contestant, 1, len(self.scores)) - 1
        players = list(map(Finalist, self.scores, self.accuracy))
        reply = reply_at(seat, players, [wagers._weights for wagers in self.wagers])
        runs = groupby(reply.steps(), reply.worth)
        return {next(run): fraction(worth, reply.certain) for worth, run in runs}

    def __repr__(self) -> str:
        rows = zip(self.scores, self.win_probabilities, self.wagers, strict=True)
        said = (
            f"{dollars(s)} wins {percent(p)} with {pictures.in_words(w)}"
            for s, p, w in rows
        )
        return f"Final({'; '.join(said)})"

    def _repr_html_(self) -> str:
        return pictures.of_final(self)
