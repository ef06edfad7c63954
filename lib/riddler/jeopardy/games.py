"""A game that has been played, and how it shows itself."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from riddler._core import extras
from riddler._core.numbers import dollars
from riddler._pictures.summary import summary
from riddler.jeopardy.rules import Play, Round

if TYPE_CHECKING:
    import pandas as pd

ROUNDS_SHOWN = 8


@dataclass(frozen=True, repr=False)
class Game:
    """A whole game, as `best_game` and `planned_game` return it.

    In a notebook it shows the score after each round.

    Attributes:
        rounds: The boards.
        plays: Each `Play`, in order.
        scores: The score after each play.

    >>> jeopardy.best_game().scores[-4:]
    (70800, 141600, 283200, 566400)
    """

    rounds: tuple[Round, ...]
    plays: tuple[Play, ...]
    scores: tuple[int, ...]

    @property
    def total(self) -> int:
        """The score at the end."""
        return self.scores[-1] if self.scores else 0

    def to_pandas(self) -> "pd.DataFrame":
        """A row for each play, with its face value and the score after it.

        >>> print(jeopardy.best_game().to_pandas().tail(2).to_csv(index=False))
        round,row,column,value,wager,right,score
        2,1,2,400,141600,True,283200
        3,,,,283200,True,566400
        <BLANKLINE>
        """
        return plays_frame(self.rounds, self.plays, self.scores)

    def __repr__(self) -> str:
        return f"Game(total={self.total:_}, plays={len(self.plays)})"

    def _repr_html_(self) -> str:
        steps = zip(self.plays, ([score] for score in self.scores), strict=True)
        caption = f"A game that ends on {dollars(self.total)}"
        return scoreboard(caption, ["Score"], self.rounds, steps)


def scoreboard(
    caption: str,
    names: Sequence[str],
    rounds: Sequence[Round],
    steps: Iterable[tuple[Play, Sequence[int]]],
) -> str:
    """HTML for the scores after each round, from those after each play."""
    ends = {play.round: scores for play, scores in steps}
    rows = [
        ["Final" if number > len(rounds) else f"Round {number}", *map(dollars, scores)]
        for number, scores in ends.items()
    ]
    if len(rows) > ROUNDS_SHOWN:
        rows[ROUNDS_SHOWN - 3 : -2] = [["…"] * (len(names) + 1)]
    return summary(caption, ["After", *names], rows)


def plays_frame(
    rounds: Sequence[Round], plays: Sequence[Play], scores: Sequence[int]
) -> "pd.DataFrame":
    with extras.needed():
        import pandas as pd
    columns: dict[str, Sequence[int | None]] = {
        "round": [play.round for play in plays],
        "row": [play.row for play in plays],
        "column": [play.column for play in plays],
        "value": [p.row and rounds[p.round - 1].values[p.row - 1] for p in plays],
        "wager": [play.wager for play in plays],
        "right": [play.right for play in plays],
        "score": list(scores),
    }
    frame = pd.DataFrame(columns, dtype=object)
    # Left to itself, pandas would make floats of a column that has gaps.
    small = [name for name in columns if all((x or 0) < 2**63 for x in columns[name])]
    return frame.astype(dict.fromkeys(small, "Int64") | {"right": "bool"})
