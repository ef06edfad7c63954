"""The playable game. Every chance and best move in it comes from the solver.

A state's worth depends only on the tosses still to come, so the short game reads
the last rows of the full game's tables.
"""

from collections.abc import Iterable
from fractions import Fraction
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
    rows = []
    for left in range(solution.tosses + 1):
        # Every lead past the bound is as decided as the bound itself.
        bound = max(STAKES.values()) * left + 1
        leads = [lead for lead in solution.leads(left) if abs(lead) <= bound + 2]
        if left in solution.turns():
            values = [solution.move_values(left, lead) for lead in leads]
            row = {
                move: _strip(leads, (_code(value[move]) for value in values))
                for move in STAKES
            }
            gaps = (abs(value["rush"] - value["pass"]) for value in values)
            row["gap"] = _strip(leads, map(_code, gaps))
            row["best"] = _strip(leads, (solution.verdict(left, d)[0] for d in leads))
        else:
            codes = (_code(solution.value(left, lead)) for lead in leads)
            row = {"chance": _strip(leads, codes)}
        rows.append(row)
    return rows


def _code(chance: Fraction) -> str:
    return np.base_repr(SCALE * chance.numerator // chance.denominator, 36).zfill(3)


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
