"""How a solution draws itself, in a notebook and on the site."""

from typing import TYPE_CHECKING

from riddler._core.numbers import brief, percent
from riddler._core.progress import tracked
from riddler._core.strategies import Asker, Exam, examined
from riddler._core.tables import VARIES, on_the_map
from riddler._pictures import maps
from riddler._pictures.canvas import Picture
from riddler._pictures.summary import summary
from riddler.coinball.rules import HALF, Caller, Rules, accuracy_in_words
from riddler.coinball.strategies import last_moves

if TYPE_CHECKING:
    from riddler.coinball.solution import Solution


def short_table(game: "Solution", caption: str) -> str:
    rules = game.rules
    rows = [("Your chance", percent(game.win_probability, 4))]
    if rules.tosses and rules.first:
        opening = game.move_values(rules.tosses, rules.lead).items()
        rows += [(f"Opening with {move}", percent(v, 4)) for move, v in opening]
    stakes = zip(rules.moves, rules.stakes, strict=True)
    rows.append(("Stakes", ", ".join(f"{move} {brief(s)}" for move, s in stakes)))
    if not rules.fair:
        rows.append(("Accuracy", accuracy_in_words(rules)))
    if rules.lead:
        rows.append(("Head start", brief(rules.lead)))
    if rules.draw != HALF:
        rows.append(("Worth of a draw", brief(rules.draw)))
    if rules.pattern != "AB":
        rows.append(("Pattern", rules.pattern[:16] + "…" * (len(rules.pattern) > 16)))
    return summary(caption, ("", "With your best play"), rows)


def policy_map(game: "Solution", last: int, reach: int, you: Caller) -> Picture:
    cells, names = verdicts(game, last, reach), ("Tosses left", "Your lead")
    rules, title = game.rules, "Your best move"
    if you != "optimal":
        title = "Your strategy's move"
        with examined() as exam:
            cells = {
                at: _move(rules, you, *at, exam) for at in tracked(cells, "asking")
            }
    return maps.policy_map(cells, rules.moves, *names, title, True)


def _move(rules: Rules, you: Caller, left: int, lead: int, exam: Exam) -> str:
    if not isinstance(you, Asker):
        return you if isinstance(you, str) else VARIES
    lasts = last_moves(rules, you, left)
    return on_the_map(you, [(left, lead, *last) for last in lasts], exam)


def verdicts(game: "Solution", last: int, reach: int) -> maps.Cells:
    """What a map shows: the `last` tosses, and leads up to `reach` either way."""
    turns = [left for left in game.turns() if left <= last]
    return {
        (left, lead): game.verdict(left, lead)
        for left in tracked(turns, "drawing the map")
        for lead in game.leads(left)
        if abs(lead) <= reach
    }
