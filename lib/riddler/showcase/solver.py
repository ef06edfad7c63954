"""Perfect play for any rules, a whole array of states at a time.

This is the recurrence of `plain.py`, with one saving. A player who is behind
must spin, and one who is ahead chooses the same way whatever the best total was. So
raising the best total by a step changes the turn only where the player would have
stayed on that step, and one running total gives the answer for every best total.
"""

from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from riddler._core.checks import flag
from riddler._core.progress import tracked
from riddler.showcase.best_play import BestPlay
from riddler.showcase.grid import Array, Grid
from riddler.showcase.limits import can_solve, too_large
from riddler.showcase.rules import WHEEL, Wheel, read_rules
from riddler.showcase.solution import Solution


class Seat(NamedTuple):
    """How one seat plays. `short` and `level` count paths, out of `grid.paths`."""

    hold: Array  # [holders - 1, best]: a holder's chance once this seat has played
    stays: Array  # [spins used - 1, players tied with, total]
    short: Array  # [holders - 1, best]: this seat busts or ends below the best total
    level: Array  # [holders - 1, best]: this seat ends on the best total


def solve(
    players: int = 3,
    wheel: Wheel = WHEEL,
    limit: int | None = None,
    spins: int | None = 2,
    bonus: float | Fraction = 0,
    exact: bool = True,
) -> Solution:
    """Solve a Showdown in which everyone plays perfectly.

    Where two moves are worth the same, a player stays.

    The limit is about ten seconds' work in 1 GB. That allows 200 players on the real
    wheel, or 20 on 5,000 segments, exactly; or 20 players on 100,000 segments in
    floats. Wheels with gaps or uneven repeats cost more. Anything larger is refused
    at once.

    Args:
        players: How many players there are.
        wheel: The equally likely segments, in whole cents from 1 to `limit`.
            Repeats are allowed, or give a dict of `{value: how many segments}`.
        limit: The highest total that is not a bust. None means the top segment, so
            give `limit=100` to change the wheel and keep the show's limit.
        spins: The most spins that a player may take. None means any number.
        bonus: What finishing on the limit is worth, as a share of what advancing
            is worth. Bonuses won in a spin-off are left out.
        exact: True for Fractions. False for floats, which are good to about 1e-12;
            two moves that agree to 11 significant figures then count as tied.

    Examples:
        >>> showcase.solve().stay_from()
        70
        >>> showcase.solve(players=2).win_probabilities
        (Fraction(29289, 64000), Fraction(34711, 64000))
        >>> showcase.solve(wheel={20: 2, 50: 3, 90: 1}, limit=100).stay_from()
        90
    """
    rules = read_rules(players, wheel, limit, spins, bonus)
    grid = Grid(rules, flag("exact", exact))
    if not can_solve(grid):
        floats_cope = can_solve(Grid(rules, exact=False))
        raise too_large(grid, "solve", "Use solve(..., exact=False)" * floats_cope)
    arrivals = _arrivals(grid)
    hold, seats = grid.spin_off(), []
    for _ in tracked(range(rules.players), "solving, from the last seat back"):
        seat = _best_play(grid, arrivals, hold)
        seats.append(seat)
        hold = grid.divide(seat.short * hold[:-1] + seat.level * hold[1:], grid.paths)
    wins = _win_probabilities(grid, arrivals, seats[::-1])
    return Solution(rules, wins, BestPlay(grid, [seat.hold for seat in seats]))


def _arrivals(grid: Grid) -> Array:
    """Row `k - 1` counts the paths on which the first `k` spins make each total."""
    rows = [grid.full(0)]
    rows[0][0] = grid.paths
    for _ in range(grid.rules.spins):
        rows.append(grid.spread(rows[-1]))
    return np.array(rows[1:])


def _sum_below(values: Array) -> Array:
    """For each total, the sum of `values` over all lower totals."""
    sums = np.zeros_like(values)
    sums[1:] = values[:-1].cumsum()
    return sums


def _best_play(grid: Grid, arrivals: Array, hold: Array) -> Seat:
    """One seat's best play in every state, given what holding a total is worth."""
    finish = hold + grid.prize
    stays = grid.stays(finish, grid.spin_values(finish[0])[:, np.newaxis])

    # `fails` counts the paths that leave a player with nothing if made to spin on
    # from a total: all of them when no spin is left, else those that bust.
    fails = grid.full(grid.paths)
    busts = (grid.segments - grid.sum_ahead(grid.full(1))) * grid.paths
    short, level = grid.full(0, len(hold) - 1), grid.full(0, len(hold) - 1)
    for arrive, stay in zip(arrivals[::-1], stays[::-1], strict=True):
        ahead, tied = stay[0].astype(np.int64), stay[1:].astype(np.int64)
        lost = grid.divide(arrive * fails, grid.paths)
        short += _sum_below(ahead * lost) + (ahead - tied) * lost
        level += tied * arrive
        fails = grid.divide(grid.sum_ahead((1 - ahead) * fails) + busts, grid.segments)
    # By now `fails[0]` counts the busts of a player who has nothing to beat.
    return Seat(hold, stays, np.maximum(short + fails[0], 0), level)


def _win_probabilities(
    grid: Grid, arrivals: Array, seats: list[Seat]
) -> tuple[Any, ...]:
    """Each seat's chance, found by carrying the chance of every state forwards."""
    states = grid.full(0, 1)  # [holders - 1, best]
    states[0, 0] = grid.one
    wins = []
    for seat in tracked(seats, "finding each seat's chance"):
        walkover = 0
        if seat is seats[-1]:  # if all the others have bust, there is no choice
            walkover, states[0, 0] = states[0, 0], 0
        joins = grid.divide(states * seat.level, grid.paths)
        tops = np.vstack([_takes_lead(grid, arrivals, seat, states), joins])
        wins.append(grid.chance(walkover * grid.one + (tops * seat.hold).sum(), 2))
        tops[:-1] += grid.divide(states * seat.short, grid.paths)
        states = tops
    return tuple(wins)


def _takes_lead(grid: Grid, arrivals: Array, seat: Seat, states: Array) -> Array:
    """The chance that a seat finishes on each total, alone in front."""
    best_is_lower = _sum_below(states.sum(axis=0))
    leads = grid.full(0)
    stopped = grid.full(0)  # where players who stayed would be, had they spun on
    for arrive, stay in zip(arrivals, seat.stays, strict=True):
        stopped = grid.spread(stopped)
        ahead = grid.divide(best_is_lower * arrive, grid.paths) - stopped
        alone = np.where(stay[0], np.maximum(ahead, 0), 0)
        tied = np.where(stay[1:], states, 0).sum(axis=0)
        leads += alone
        stopped += alone + grid.divide(tied * arrive, grid.paths)
    return leads
