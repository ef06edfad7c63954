"""A solution laid out for reading: a short table, a map's cells, the whole policy."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from riddler._core.checks import MOST_BYTES, whole
from riddler._core.numbers import percent
from riddler._core.progress import tracked
from riddler._pictures.summary import summary
from riddler.showcase.best_play import BestPlay
from riddler.showcase.grid import Array, Grid, State
from riddler.showcase.limits import too_large

ROW_BYTES = 500
STATE = ("seat", "left", "best", "holders")
COLUMNS = (*STATE, "spins_used", "total", "stay", "spin", "move")


def seats(
    caption: str,
    chances: Sequence[Fraction | float],
    heading: str,
    advice: Callable[[int], str],
) -> str:
    """HTML with a row for each seat, or for those at the two ends of a crowd."""
    places = list(range(1, len(chances) + 1))
    if crowd := len(places) > 9:
        del places[4:-4]
    rows = [(str(seat), percent(chances[seat - 1]), advice(seat)) for seat in places]
    rows[4:4] = [("…", "", "")] * crowd
    return summary(caption, ("Seat", "Wins", heading), rows)


def first_moves(play: BestPlay, seat: int, holders: int) -> dict[tuple[int, int], str]:
    """A seat's best move, by the best earlier total and its first spin."""
    grid, left = play.grid, play.grid.rules.players - seat
    whole("for a map, the number of different totals", len(grid.totals), 1, 300)
    cells = {}
    for state in _with_a_choice(grid, left):
        if state[1] in (0, holders):
            moves = _moves(play, state, left)[2][0].tolist()
            for entry in grid.repeats:
                cells[state[0] * grid.step, entry * grid.step] = moves[entry]
    return cells


def policy(play: BestPlay) -> dict[str, list[Any]]:
    """The columns of `Solution.policy`."""
    grid, players = play.grid, play.grid.rules.players
    used, entries = np.nonzero(grid.possible[1:-1])
    states = players + len(grid.totals) * players * (players - 1) // 2
    if states * max(grid.size, len(entries)) * ROW_BYTES > MOST_BYTES:
        raise too_large(grid, "policy", "move_values answers one position at a time")
    columns: dict[str, list[Any]] = {name: [] for name in COLUMNS}
    for seat in tracked(range(1, players + 1), "listing the policy"):
        left = players - seat
        for state in _with_a_choice(grid, left):
            stay, spin, moves = _moves(play, state, left)
            position = seat, left, state[0] * grid.step, state[1]
            for name, value in zip(STATE, position, strict=True):
                columns[name] += [value] * len(entries)
            columns["spins_used"] += (used + 1).tolist()
            columns["total"] += [entry * grid.step for entry in entries.tolist()]
            columns["stay"] += (stay[entries] / grid.one).tolist()
            columns["spin"] += (spin[used, entries] / grid.one).tolist()
            columns["move"] += moves[used, entries].tolist()
    return columns


def _with_a_choice(grid: Grid, left: int) -> list[State]:
    """Where nobody can bust, the lowest total is best only if everyone has it."""
    earlier = grid.rules.players - 1 - left
    return [
        (best, holders)
        for best, holders in grid.states(left)
        if grid.choices((best, holders), left)
        and (grid.can_bust or best > grid.low or holders == earlier)
    ]


def _moves(play: BestPlay, state: State, left: int) -> tuple[Array, Array, Array]:
    """The worth of staying on each total; of spinning on; and the better, in a word."""
    grid = play.grid
    stay, spin = grid.move_values(play.holds[left], state, left)
    words = np.where(grid.stays(spin, stay), "either", "stay")
    return stay, spin, np.where(grid.stays(stay, spin), words, "spin")
