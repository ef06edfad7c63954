"""The games in the page, the form that advises on the Final, and its card."""

from typing import Any

from riddler import book
from riddler._core import extras
from riddler._core.numbers import dollars
from riddler.book._games import bundle
from riddler.jeopardy import MODERN, Game, advise, best_game, planned_game, wagering
from riddler.jeopardy.wagering import adviser as form
from riddler.jeopardy.wagering.card import card_html
from riddler.jeopardy.wagering.drill import podiums, questions
from riddler.jeopardy.wagering.habits import HABITS

with extras.needed():
    from IPython.display import HTML

__all__ = ["adviser", "card", "drill", "game"]

# An unremarkable game to improve on: {(row, column): turn} for each round.
START = ({(4, 1): 12}, {(3, 2): 8, (4, 5): 17})


def game() -> HTML:
    """The playable game, for a notebook to display."""
    return book.game("jeopardy", data(), fallback())


def adviser() -> HTML:
    """The form for tonight's scores. Off the site, it shows an example."""
    settings = {
        "habits": [[name, does.lower()] for name, does in HABITS.items()],
        "shares": [str(share) for share in range(0, 101, 5)],
        **{"habit": "usual", "accuracy": "50", "correlation": "30"},
    }
    scores = [18_200, 12_600, 7_000]
    advice = "".join(each._repr_html_() for each in advise(scores))
    example = f"<p>In Python, <code>jeopardy.advise({scores})</code> says:</p>{advice}"
    return bundle(
        wagering.__name__, "adviser", "riddler-adviser", settings, example, form.answer
    )


def drill() -> HTML:
    """Practice at the Final: a podium, your wager, and what it cost."""
    rows = "".join(
        f"<li>{' · '.join(map(dollars, scores))}</li>" for scores in list(podiums())[:8]
    )
    on_paper = (
        "<p>To play on paper, write down a wager for the leader and one for second "
        "place in each of these games, with a minute for each. Then name the game from "
        f"the card, and see whether your wagers keep to its limits.</p><ul>{rows}</ul>"
    )
    return bundle(wagering.__name__, "drill", "riddler-drill", questions(), on_paper)


def card() -> HTML:
    """The Final's break points, to print on one page."""
    return HTML(card_html())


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
