"""How much work a game is, so that too large a one is refused before it starts.

A step is about one operation on one float in an array. The other weights are
measured against that, and the cap is about ten seconds on one core.
"""

import math

from riddler._core.checks import MOST_BYTES, shown
from riddler.showcase.grid import Grid

MOST_STEPS = 1e10
SPIN = 1e5  # the least that one player's spin costs, however short the arrays


def _digits(grid: Grid) -> float:
    """The length of an exact chance, in Python's 30-bit digits."""
    rules = grid.rules
    per_player = rules.spins * math.log2(grid.segments * grid.faces) + 1.5
    return (rules.players * per_player + rules.bonus.denominator.bit_length()) / 30


def _entry(grid: Grid) -> tuple[float, float]:
    """The steps to add or scale one entry, and the bytes to keep it."""
    if not grid.exact:
        return 1, 8
    return 20 + 2 * _digits(grid), 50 + 4 * _digits(grid)


def _product(grid: Grid) -> float:
    """The steps to multiply two chances."""
    return _digits(grid) ** 2 / 2 if grid.exact else 1


def _spin(grid: Grid) -> float:
    """The operations on each entry to sum over one spin."""
    return 4 if grid.even else len(grid.repeats)


def can_solve(grid: Grid) -> bool:
    players, spins = grid.rules.players, grid.rules.spins
    steps, size = _entry(grid)
    rows = (players + 1) * (players + 2) / 2
    per_total = steps * spins * (8 * rows + 3 * players * _spin(grid))
    work = grid.size * (per_total + rows * _product(grid))
    work += 50 * players * _product(grid)  # putting each answer in lowest terms
    work = max(work, players * spins * SPIN)
    kept = grid.size * (3 * rows + (players + 8) * (spins + 2)) * size
    return work <= MOST_STEPS and kept + grid.size * rows * spins <= MOST_BYTES


def can_evaluate(grid: Grid) -> bool:
    players, spins = grid.rules.players, grid.rules.spins
    steps, size = _entry(grid)
    states = players + grid.size * players * (players - 1) / 2
    asking = 800
    per_spin = grid.size * (asking + 2 * steps * _spin(grid)) + 2000 * _spin(grid)
    work = states * (spins * per_spin + grid.size * steps)
    work += (50 * players + 2 * players * grid.size + states) * _product(grid)
    return work <= MOST_STEPS and (states + 8 * spins) * grid.size * size <= MOST_BYTES


def can_list(grid: Grid) -> bool:
    """Whether there is room for every tuple of totals. It takes little time besides."""
    players = grid.rules.players
    each = 500 + 8 * players + 2 * _entry(grid)[1]
    return players * math.log(len(grid.totals) + 1) <= math.log(MOST_BYTES / each)


def too_large(grid: Grid, call: str, instead: str = "") -> ValueError:
    """The refusal, which names every argument that drives the cost."""
    rules = grid.rules
    denominators = {"bonus": rules.bonus.denominator, "mixes": grid.faces}
    long = "".join(
        f", {name} with denominator {shown(denominator)}"
        for name, denominator in denominators.items()
        if grid.exact and denominator > 10**15
    )
    return ValueError(
        f"too large for {call}: players={rules.players}, spins={rules.spins}, "
        f"wheel of {grid.segments:,} segments making {grid.size - 1:,} totals up to "
        f"limit={rules.limit}{long}. "
        + (instead or "Use fewer players, fewer spins or a coarser wheel")
    )
