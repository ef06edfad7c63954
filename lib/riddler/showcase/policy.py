"""Every choice that a player can face, and its best move."""

from typing import Any

import numpy as np

from riddler._core.checks import MOST_BYTES
from riddler._core.progress import tracked
from riddler.showcase.best_play import BestPlay
from riddler.showcase.grid import Array, Grid, State
from riddler.showcase.limits import too_large

ROW_BYTES = 500
STATE = ("seat", "left", "best", "holders")
COLUMNS = (*STATE, "spins_used", "total", "stay", "spin", "move")


def columns(play: BestPlay) -> dict[str, list[Any]]:
    """The columns of `Solution.policy`."""
    grid, players = play.grid, play.grid.rules.players
    used, entries = np.nonzero(grid.possible[1:-1])
    states = players + len(grid.totals) * players * (players - 1) // 2
    if states * max(grid.size, len(entries)) * ROW_BYTES > MOST_BYTES:
        raise too_large(grid, "policy", "move_values answers one position at a time")
    table: dict[str, list[Any]] = {name: [] for name in COLUMNS}
    for seat in tracked(range(1, players + 1), "listing the policy"):
        left = players - seat
        for state in with_a_choice(grid, left):
            stay, spin, words = moves(play, state, left)
            position = seat, left, state[0] * grid.step, state[1]
            for name, value in zip(STATE, position, strict=True):
                table[name] += [value] * len(entries)
            table["spins_used"] += (used + 1).tolist()
            table["total"] += [entry * grid.step for entry in entries.tolist()]
            table["stay"] += (stay[entries] / grid.one).tolist()
            table["spin"] += (spin[used, entries] / grid.one).tolist()
            table["move"] += words[used, entries].tolist()
    return table


def with_a_choice(grid: Grid, left: int) -> list[State]:
    """Where nobody can bust, the lowest total is best only if everyone has it."""
    earlier = grid.rules.players - 1 - left
    return [
        (best, holders)
        for best, holders in grid.states(left)
        if grid.choices((best, holders), left)
        and (grid.can_bust or best > grid.low or holders == earlier)
    ]


def moves(play: BestPlay, state: State, left: int) -> tuple[Array, Array, Array]:
    """The worth of staying on each total; of spinning on; and the better, in a word."""
    grid = play.grid
    stay, spin = grid.move_values(play.holds[left], state, left)
    words = np.where(grid.stays(spin, stay), "either", "stay")
    return stay, spin, np.where(grid.stays(stay, spin), words, "spin")
