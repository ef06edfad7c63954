"""How a Showdown ends: the exact chance of every set of totals."""

from fractions import Fraction
from typing import Any, Literal

import numpy as np

from riddler._core.checks import choice, whole
from riddler._core.distribution import Distribution
from riddler._core.progress import Progress, tracked
from riddler.showcase.grid import Array, Grid
from riddler.showcase.limits import can_evaluate, can_list, can_solve, too_large
from riddler.showcase.rules import (
    LONGEST,
    WHEEL,
    Strategies,
    Wheel,
    read_rules,
    read_strategies,
)
from riddler.showcase.strategies import Showdown, play_out

PERFECT: Strategies = ("optimal",) * 3


def outcomes(
    strategies: Strategies = PERFECT,
    *,
    players: int | None = None,
    wheel: Wheel = WHEEL,
    limit: int | None = None,
    spins: int | None = 2,
    bonus: float | Fraction = 0,
    only: int | Literal["leaders"] | None = None,
) -> Distribution[Any]:
    """The distribution of the seats' final totals, as a tuple with 0 for a bust.

    The totals are those before any spin-off. Where two moves are worth the same,
    "optimal" stays. There is room for about 1.5 million tuples, which on the real
    wheel is four players. With `only`, the limit is that of `evaluate`.

    Args:
        strategies: One for each seat, as for `evaluate`.
        players: How many, if they all play perfectly.
        wheel: As for `solve`.
        limit: As for `solve`.
        spins: As for `solve`.
        bonus: As for `solve`.
        only: A seat, from 1, for just that seat's total. Or `"leaders"`, to keep just
            the highest totals: `(85,)` is a clear win and `(85, 85)` a spin-off.

    Examples:
        >>> ends = showcase.outcomes()
        >>> ends.chance(lambda totals: totals.count(max(totals)) > 1)  # a spin-off
        Fraction(7593059, 64000000)
        >>> ends.map(max).mode(), ends[100, 100, 100]
        (100, Fraction(50193, 64000000))
        >>> showcase.outcomes(only=1)[0]  # the first seat busts
        Fraction(91, 400)
        >>> showcase.outcomes(players=10, only="leaders").mode()
        (100,)
    """
    seats = read_strategies(strategies)
    if players is not None and strategies is PERFECT:
        seats = [None] * whole("players", players, 1, LONGEST)
    elif players is not None:
        whole("players, with these strategies,", players, len(seats), len(seats))
    grid = Grid(read_rules(len(seats), wheel, limit, spins, bonus), exact=True)
    if isinstance(only, str):
        choice("only", only, ["leaders"], "a seat's number")
    elif only is not None:
        only = whole("only", only, 1, len(seats), kind="'leaders' or a seat")
    if not can_evaluate(grid):
        solvable = not any(seats) and can_solve(Grid(grid.rules, exact=False))
        call = "solve" if solvable else "simulate"
        raise too_large(grid, "outcomes", f"{call}(...) gives each seat's chance")
    if only is None and not can_list(grid):
        raise too_large(
            grid,
            "outcomes to list every tuple of totals",
            "outcomes(..., only='leaders') gives the winning total and the spin-offs, "
            "outcomes(..., only=1) gives the first seat's total, and "
            f"{'evaluate' if any(seats) else 'solve'}(...) gives each seat's chance",
        )
    with Progress("finding the totals"):
        game = play_out(grid.rules, seats)
        if only is None:
            return Distribution(_every_tuple(game), "Totals (¢)")
    if isinstance(only, str):
        final = np.ndenumerate(game.faced[-1])
        leaders = {(b * grid.step,) * h: weight for (h, b), weight in final if weight}
        return Distribution(leaders, "Highest totals (¢)")
    weights = _with_busts(game.grid, game.endings(only), game.grid.one)
    return Distribution(dict(weights), f"Seat {only}'s total (¢), 0 for a bust")


def _with_busts(grid: Grid, endings: Array, out_of: int) -> list[tuple[int, int]]:
    weights = [out_of - endings.sum(), *endings[1:]]
    return [(entry * grid.step, ways) for entry, ways in enumerate(weights) if ways]


def _every_tuple(game: Showdown) -> dict[tuple[int, ...], int]:
    grid = game.grid
    weights: dict[tuple[int, ...], int] = {(): 1}
    for play in game.plays:
        longer = {}
        for earlier, weight in tracked(weights.items(), "listing the totals"):
            best = max(earlier, default=0)
            endings = play[best // grid.step, earlier.count(best) if best else 0]
            for total, paths in _with_busts(grid, endings, grid.paths):
                longer[(*earlier, total)] = weight * paths
        weights = longer
    return weights
