"""How a `Game` and a `Tie` show themselves: as the scores after each round."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from riddler._core.numbers import dollars
from riddler._pictures.summary import summary
from riddler.jeopardy.rules import CONTESTANTS

if TYPE_CHECKING:
    from riddler.jeopardy.results import Game, Tie

ROUNDS_SHOWN = 8


def of_game(game: "Game") -> str:
    ends = {p.round: [score] for p, score in zip(game.plays, game.scores, strict=True)}
    caption = f"A game that ends on {dollars(game.total)}"
    return _scoreboard(caption, ["Score"], len(game.rounds), ends)


def of_tie(tie: "Tie") -> str:
    ends = {p.round: after for (_, p), after in zip(tie.plays, tie.scores, strict=True)}
    found = f"A tie on {dollars(tie.total)}" if tie.total else "No tie was found"
    limit = f" than {dollars(tie.bound)}" if tie.bound > tie.total else ""
    caption = (
        f"{found}, and none is higher{limit}" if tie.bound else "No tie is possible"
    )
    names = CONTESTANTS[: len(tie.scores[0]) if tie.scores else 0]
    return _scoreboard(caption, names, len(tie.rounds), ends)


def _scoreboard(
    caption: str, names: Sequence[str], rounds: int, ends: Mapping[int, Sequence[int]]
) -> str:
    rows = [
        ["Final" if number > rounds else f"Round {number}", *map(dollars, scores)]
        for number, scores in ends.items()
    ]
    if len(rows) > ROUNDS_SHOWN:
        rows[ROUNDS_SHOWN - 3 : -2] = [["…"] * (len(names) + 1)]
    return summary(caption, ["After", *names], rows)
