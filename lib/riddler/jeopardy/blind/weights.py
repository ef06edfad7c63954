"""Read `weights`: how likely each cell is to hide a Daily Double."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from math import lcm
from typing import Any

from riddler._core.checks import items, must_be, number
from riddler.jeopardy.rules import (
    MOST_CLUES,
    Cell,
    Round,
    clue_count,
    may_hide,
    one_per_round,
    read_cell,
)
from riddler.jeopardy.table_labels import along_the_board, board_order

Weights = Mapping[Cell, float | Fraction] | Iterable[Iterable[float | Fraction]] | None

MOST_DIGITS = 400  # room for any chance that a float can hold


def read_weights(name: str, weights: Any, board: Round) -> dict[Cell, int]:
    """A whole number for every cell, in the proportions given."""
    if weights is None:
        return {cell: int(may_hide(board, cell[0])) for cell in board.cells}
    exact = dict.fromkeys(board.cells, Fraction(0))
    seen = set()
    for key, weight in _entries(name, weights, board):
        cell = read_cell(name, key, board)
        if cell in seen:
            raise ValueError(f"{name} must give each cell once, not {cell} twice")
        seen.add(cell)
        exact[cell] = number(f"{name}[{cell}]", weight, 0)
        if exact[cell] and not may_hide(board, cell[0]):
            allowed = "0, as daily_double_values rules out that row"
            raise ValueError(must_be(f"{name}[{cell}]", allowed, weight))
    if len({column for (_, column), w in exact.items() if w}) < board.daily_doubles:
        allowed = f"positive in {board.daily_doubles} or more categories"
        raise ValueError(must_be(name, allowed, weights))
    scale, largest = 1, max([Fraction(1), *exact.values()])
    for weight in exact.values():
        scale = lcm(scale, weight.denominator)
        if scale * largest >= 10**MOST_DIGITS:
            allowed = f"at most {MOST_DIGITS} digits long over a common denominator"
            raise ValueError(must_be(name, allowed, weights))
    return {cell: int(weight * scale) for cell, weight in exact.items()}


def read_each_weights(
    weights: object, boards: Sequence[Round]
) -> list[dict[Cell, int]]:
    """The weights for each round. One round's mapping needs no list around it."""
    if weights is None:
        weights = [None] * len(boards)
    elif isinstance(weights, Mapping) and len(boards) == 1:
        weights = [weights]
    given = one_per_round("weights", weights, "set of weights", boards)
    return [read_weights(f"weights[{i}]", w, boards[i]) for i, w in enumerate(given)]


def _entries(name: str, weights: Any, board: Round) -> tuple[tuple[Any, Any], ...]:
    rows, columns = len(board.values), board.categories
    allowed = f"{{(row, column): count}}, or a grid of {rows} rows of {columns} counts"
    if hasattr(weights, "columns"):  # a DataFrame, laid out like the board
        down = board_order(f"the rows of {name}", weights.index, board.values)
        across = board_order(f"the columns of {name}", weights.columns)
        weights = weights.to_numpy()[down][:, across]
    if hasattr(weights, "items"):  # a mapping, or a Series indexed by cell
        return items(name, weights.items(), allowed, MOST_CLUES, ordered=False)
    grid = [
        along_the_board(
            f"each row of {name}", line, f"a list of {columns} counts", columns
        )
        for line in items(name, weights, allowed, rows)
    ]
    flat = [weight for line in grid for weight in line]
    if len(flat) != clue_count(board):
        raise ValueError(must_be(name, allowed, weights))
    return tuple(zip(board.cells, flat, strict=True))
