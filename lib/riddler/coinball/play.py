"""The playable game. Every chance and best move in it comes from the solver.

A state's worth depends only on the tosses still to come, so the short game reads
the last rows of the full game's tables.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np

from riddler import book
from riddler._core import extras
from riddler.coinball import Solution, solve

with extras.needed():
    from IPython.display import HTML

__all__ = ["game"]

LENGTHS = (10, 100)
STAKES = {"rush": 1, "pass": 2}
OPPONENTS = {"rush": "Rusher", "pass": "Passer", "optimal": "Perfect"}
# Chances are cut down to whole halves of 0.01%. That keeps each on its own side of
# every halfway mark, so the page's rounding is the rounding of the exact value.
SCALE = 20_000

FALLBACK = """
<p>To play on paper, take turns with a friend to call ten tosses of a coin. Say rush
(1 point) or pass (2 points) as you call. The points are yours if you are right, and
your friend's if you are wrong.</p>
<p>Let your friend always rush, then always pass, and then try to win. How should your
call depend on the score? Would you rather call first or last?</p>
"""


def game() -> HTML:
    """Coinball against the rusher, the passer or the perfect player."""
    games = {
        (opponent, first): solve(max(LENGTHS), opponent, first, STAKES.values())
        for opponent in OPPONENTS
        for first in (True, False)
    }
    data = {
        "lengths": LENGTHS,
        "stakes": STAKES,
        "opponents": OPPONENTS,
        "scale": SCALE,
        "tables": {
            f"{opponent} {'first' if first else 'second'}": _rows(solution)
            for (opponent, first), solution in games.items()
        },
    }
    return book.game("coinball", data, FALLBACK)


def _rows(solution: Solution) -> list[dict[str, Any]]:
    """By tosses left: your chance, or on your turn how the two moves compare."""
    rows, turns = [], solution.turns()
    for left in range(solution.tosses + 1):
        # Every lead past the bound is as decided as the bound itself.
        bound = max(STAKES.values()) * left + 1
        leads = [lead for lead in solution.leads(left) if abs(lead) <= bound + 2]
        if left in turns:
            worths, certain = solution._table.worths(left)
            rush, pass_ = pairs = worths[:, np.add(leads, worths.shape[1] // 2)]
            columns = {"rush": rush, "pass": pass_, "gap": abs(rush - pass_)}
            row = {k: _strip(leads, _codes(v, certain)) for k, v in columns.items()}
            verdicts = (solution._verdict(w, certain) for w in pairs.T.tolist())
            row["best"] = _strip(leads, (verdict[0] for verdict in verdicts))
        else:
            stage = solution._table.stages[left]
            codes = _codes(map(stage.numerator, leads), stage.certain)
            row = {"chance": _strip(leads, codes)}
        rows.append(row)
    return rows


def _codes(numerators: Iterable[int], certain: int) -> list[str]:
    return [np.base_repr(SCALE * n // certain, 36).zfill(3) for n in numerators]


def _strip(leads: list[int], codes: Iterable[str]) -> tuple[int, str]:
    """The lowest lead and the codes from there up, without repeats at either end."""
    known = dict(zip(leads, codes, strict=True))
    low, high = leads[0], leads[-1]
    for lead in range(low, high):
        known.setdefault(lead + 1, known[lead])  # fill leads that cannot occur
    while low < high and known[low] == known[low + 1]:
        low += 1
    while low < high and known[high] == known[high - 1]:
        high -= 1
    return low, "".join(known[lead] for lead in range(low, high + 1))
