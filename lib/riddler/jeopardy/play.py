"""The game in the page: place the Daily Doubles, and choose when they are found."""

from typing import Any

from riddler import book
from riddler._core import extras
from riddler.jeopardy import MODERN, Game, best_game, planned_game

with extras.needed():
    from IPython.display import HTML

__all__ = ["game"]

# An unremarkable game to improve on: {(row, column): turn} for each round.
START = ({(4, 1): 12}, {(3, 2): 8, (4, 5): 17})


def game() -> HTML:
    """The playable game, for a notebook to display."""
    return book.game("jeopardy", data(), fallback())


def data() -> dict[str, Any]:
    best = best_game()
    return {
        "rounds": [
            {"values": b.values, "categories": b.categories, "floor": b.floor}
            for b in MODERN
        ],
        "start": _daily_doubles(planned_game(START)),
        "best": _daily_doubles(best),
        "maximum": best.total,
    }


def _daily_doubles(game: Game) -> list[list[dict[str, int | None]]]:
    return [
        [
            {"row": play.row, "column": play.column, "turn": turn}
            for turn, play in enumerate((p for p in game.plays if p.round == number), 1)
            if play.wager
        ]
        for number in range(1, len(game.rounds) + 1)
    ]


def fallback() -> str:
    start = planned_game(START)
    rows = "".join(
        f"<tr><td>{number}</td><td>{row}</td><td>{turn}</td></tr>"
        for number, plan in enumerate(START, start=1)
        for (row, _), turn in plan.items()
    )
    return (
        "<p>To play on paper, choose a row for each Daily Double and the turn on "
        "which you find it. Play the other clues from the top down, answer them all "
        "correctly, and always wager as much as you may. The plan below ends on "
        f"<span>$</span>{start.total:,}. How much better can you do?</p>"
        "<table><thead><tr><th>Round</th><th>Row</th><th>Turn</th></tr></thead>"
        f"<tbody>{rows}</tbody></table>"
    )
