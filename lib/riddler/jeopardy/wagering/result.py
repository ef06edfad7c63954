"""What `final` returns."""

from dataclasses import dataclass, field
from fractions import Fraction
from itertools import groupby
from os import PathLike
from typing import TYPE_CHECKING, Any

from riddler._core import checks, extras
from riddler._core.distribution import Distribution
from riddler._core.numbers import dollars, fraction, percent
from riddler.jeopardy.rules import CONTESTANTS
from riddler.jeopardy.wagering import pictures
from riddler.jeopardy.wagering.habits import Mix
from riddler.jeopardy.wagering.replies import Reply, reply_at
from riddler.jeopardy.wagering.rules import MOST_LISTED, Finalist, Podium, read_amount

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, repr=False)
class Final:
    """A Final Jeopardy!, as `final` returns it, with everything in the order of `scores`.

    In a notebook or on the site it draws the mixes, and each contestant's chance by wager.
    Its methods take a contestant's number, counted from 1, or their name.

    Attributes:
        scores: Each contestant's, before the Final.
        accuracy: Each one's chance of being right.
        wagers: A `Distribution` each. A `range` in it is any one of those amounts.
        win_probabilities: A Fraction each. What is left is the chance that nobody wins.
        correlation: Of the answers.
        names: As in `scores`, or else "A", "B" and "C".
        advised: For each, whether the wager was worked out, and not given as a guess.

    >>> jeopardy.final([20_000, 18_000], ["cover", "optimal"])
    Final($20,000 wins 50.00% with $16,001 (a guess); $18,000 wins 50.00% with $0 to $14,000)
    """  # noqa: E501

    scores: tuple[int, ...]
    accuracy: tuple[Fraction, ...]
    wagers: tuple[Distribution[Any], ...]
    win_probabilities: tuple[Fraction, ...]
    correlation: Fraction = Fraction(0)
    names: tuple[str, ...] = field(default=CONTESTANTS, compare=False)
    advised: tuple[bool, ...] = field(default=(False,) * 3, compare=False)

    def chance(self, contestant: int | str, wager: int | str) -> Fraction:
        """What one wager would win, if the others keep to theirs.

        >>> jeopardy.final([1000, 600], [0, 600]).chance(1, 201)
        Fraction(3, 4)
        """
        reply = self._reply(contestant)
        amount = read_amount("wager", wager, 0, max(reply.you.score, 0))
        return fraction(reply.worth(amount), reply.certain)

    def chances(self, contestant: int | str) -> dict[int, Fraction]:
        """One contestant's chance by wager, if the others keep to theirs.

        Each chance holds from its wager up to the next. Against a "usual" rival nearly
        every dollar has its own, and the score may be at most $200,000.

        >>> jeopardy.final([1000, 600], [0, 600]).chances(1)[201]
        Fraction(3, 4)
        """
        reply = self._reply(contestant)
        score = max(reply.you.score, 0)
        if reply.sloping and score > MOST_LISTED:
            allowed = f"on at most {dollars(MOST_LISTED)} (or use chance for one wager)"
            raise ValueError(checks.must_be("contestant", allowed, score))
        runs = groupby(
            range(score + 1) if reply.sloping else reply.steps(), reply.worth
        )
        return {next(run): fraction(worth, reply.certain) for worth, run in runs}

    def best_wagers(self, contestant: int | str) -> list[tuple[int, int]]:
        """Each run of best replies to the others, as (least, most), lowest first.

        >>> game = jeopardy.final([14_800, 11_000, 10_400], ["cover", 0, "everything"])
        >>> game.best_wagers(2)
        [(0, 3400), (9801, 11000)]
        """
        return self._reply(contestant).best_runs()

    def to_pandas(self) -> "pd.DataFrame":
        """A row for each contestant, with the wager in words and chances as floats.

        >>> print(jeopardy.final([1000, 600], ["optimal", 600]).to_pandas().to_csv())
        contestant,score,accuracy,role,wager,chance
        A,1000,0.5,advice,$201 to $999,0.75
        B,600,0.5,a guess,$600,0.25
        <BLANKLINE>
        """
        with extras.needed():
            import pandas as pd
        columns = {
            "score": self.scores,
            "accuracy": list(map(float, self.accuracy)),
            "role": self._roles(),
            "wager": self._in_words(),
            "chance": list(map(float, self.win_probabilities)),
        }
        names = pd.Index(self.names[: len(self.scores)], name="contestant")
        return pd.DataFrame(columns, names)

    def save(self, path: str | PathLike[str]) -> None:
        """Write the picture of chance by wager to a file whose name ends in .svg."""
        pictures.chances(self).save(path)

    def _reply(self, contestant: int | str) -> Reply:
        if isinstance(contestant, str):
            name = checks.choice("contestant", contestant, self.names, "a number")
            contestant = self.names.index(name) + 1
        seat = checks.whole("contestant", contestant, 1, len(self.scores)) - 1
        both = zip(self.scores, self.accuracy, strict=True)
        players = [Finalist(score, right, self.correlation) for score, right in both]
        return reply_at(seat, players, [wagers._weights for wagers in self.wagers])

    def _roles(self) -> list[str]:
        return [
            "not playing" if score <= 0 else "advice" if advised else "a guess"
            for score, advised in zip(self.scores, self.advised, strict=False)
        ]

    def _in_words(self) -> list[str]:
        """Each one's wagers. A best reply is shown with all that are as good."""
        return [
            pictures.runs_in_words(self.best_wagers(seat + 1))
            if self.advised[seat] and sum(self.advised) == 1
            else pictures.mix_in_words(mix)
            for seat, mix in enumerate(self.wagers)
        ]

    def __repr__(self) -> str:
        said = (
            f"{dollars(score)} wins {percent(chance)} with {words}"
            + f" ({role})" * (role != "advice")
            for score, chance, words, role in zip(
                self.scores,
                self.win_probabilities,
                self._in_words(),
                self._roles(),
                strict=True,
            )
        )
        return f"Final({'; '.join(said)})"

    def _repr_html_(self) -> str:
        return pictures.of_final(self)


def played(podium: Podium, mixes: list[Mix]) -> Final:
    """The Final in which `mixes` fill the wagers that the podium left open."""
    players = podium.players
    return Final(
        tuple(player.score for player in players),
        tuple(player.accuracy for player in players),
        tuple(Distribution(mix, "Wager ($)") for mix in mixes),
        tuple(
            fraction(reply_at(i, players, mixes).chance(m)) for i, m in enumerate(mixes)
        ),
        players[0].correlation,
        podium.names or CONTESTANTS[: len(players)],
        tuple(not mix for mix in podium.mixes),
    )
