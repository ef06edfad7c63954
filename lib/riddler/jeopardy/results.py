"""What the solvers return: a game that has been played, alone or to a tie."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from riddler._core import extras
from riddler.jeopardy import pictures
from riddler.jeopardy.rules import CONTESTANTS, Contestant, Play, Round

if TYPE_CHECKING:
    import pandas as pd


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
        return _frame(self.rounds, self.plays, self.scores)

    def __repr__(self) -> str:
        return f"Game(total={self.total:_}, plays={len(self.plays)})"

    def _repr_html_(self) -> str:
        return pictures.of_game(self)


@dataclass(frozen=True, repr=False)
class Tie:
    """A game that ends in a tie, as `best_tie` returns it.

    Attributes:
        rounds: The boards.
        plays: Each (contestant, `Play`) in order, as `replay_contest` takes them.
        scores: The tied contestants' scores after each play: A's, B's and perhaps C's.
        total: The score on which they tie, or 0 if the boards are too small for one.
        bound: No tie is higher than this. Where it equals `total`, the game is
            proved to be the best.

    >>> jeopardy.best_tie().scores[-3:]
    ((70400, 70400), (140800, 70400), (140800, 140800))
    """

    rounds: tuple[Round, ...]
    plays: tuple[tuple[Contestant, Play], ...]
    scores: tuple[tuple[int, ...], ...]
    total: int
    bound: int

    def to_pandas(self) -> "pd.DataFrame":
        """A row for each play, with who made it and their score after it.

        >>> jeopardy.best_tie().to_pandas().groupby("contestant").score.last().tolist()
        [140800, 140800]
        """
        scores = [
            after[CONTESTANTS.index(who)]
            for (who, _), after in zip(self.plays, self.scores, strict=True)
        ]
        frame = _frame(self.rounds, [play for _, play in self.plays], scores)
        frame.insert(0, "contestant", [who for who, _ in self.plays])
        return frame

    def __repr__(self) -> str:
        return f"Tie(total={self.total:_}, bound={self.bound:_})"

    def _repr_html_(self) -> str:
        return pictures.of_tie(self)


def _frame(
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
