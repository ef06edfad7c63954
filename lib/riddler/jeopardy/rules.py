"""Boards and plays."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product
from typing import Any, Literal

import numpy as np

from riddler._core.checks import exactly, flag, items, must_be, whole
from riddler.jeopardy.table_labels import along_the_board

Cell = tuple[int, int]
Contestant = Literal["A", "B", "C"]

CONTESTANTS: tuple[Contestant, ...] = ("A", "B", "C")
MOST_ROWS = 100  # some calls look along the rows once for each clue
MOST_CLUES = 100_000
MOST_DIGITS = 4_000  # of a score: Python refuses to print many more


@dataclass(frozen=True, init=False, repr=False)
class Round:
    """One round's board. No category hides more than one Daily Double.

    Args:
        values: The clues' face values, top to bottom: up to 100 whole numbers of
            dollars.
        categories: The number of columns. A game may have 100,000 clues in all.
        daily_doubles: How many the board hides.
        daily_double_values: The face values that may hide one; all, if None.

    >>> board = jeopardy.Round([100, 200], categories=2)
    >>> board.cells, board.floor
    (((1, 1), (1, 2), (2, 1), (2, 2)), 200)
    """

    values: tuple[int, ...]
    categories: int
    daily_doubles: int
    daily_double_values: tuple[int, ...] | None

    def __init__(
        self,
        values: Iterable[int],
        categories: int = 6,
        daily_doubles: int = 1,
        daily_double_values: Iterable[int] | None = None,
    ) -> None:
        allowed = "a list of one or more face values, top to bottom"
        faces = tuple(
            whole("each of values", value, 1, kind="a whole number of dollars")
            for value in along_the_board("values", values, allowed, MOST_ROWS)
        )
        categories = whole("categories", categories, 1, MOST_CLUES // len(faces))
        daily_doubles = whole("daily_doubles", daily_doubles, 0)
        if daily_doubles > categories:
            allowed = f"at most {categories}, as categories hide one each at most"
            raise ValueError(must_be("daily_doubles", allowed, daily_doubles))
        hiding = _read_limit(daily_double_values, faces, daily_doubles)
        object.__setattr__(self, "values", faces)
        object.__setattr__(self, "categories", categories)
        object.__setattr__(self, "daily_doubles", daily_doubles)
        object.__setattr__(self, "daily_double_values", hiding)

    @property
    def cells(self) -> tuple[Cell, ...]:
        """Every (row, column), from the top down and from left to right."""
        rows = range(1, len(self.values) + 1)
        return tuple(product(rows, range(1, self.categories + 1)))

    @cached_property
    def hiding_values(self) -> tuple[int, ...]:
        """The face values that may hide a Daily Double, cheapest first."""
        limit = self.daily_double_values
        return tuple(sorted(set(self.values))) if limit is None else limit

    @cached_property
    def floor(self) -> int:
        """The top face value, which you may wager however low your score is."""
        return max(self.values)

    def __repr__(self) -> str:
        limit = ""
        if self.daily_double_values is not None:
            limit = f", daily_double_values={self.hiding_values}"
        return (
            f"Round({self.values}, categories={self.categories}, "
            f"daily_doubles={self.daily_doubles}{limit})"
        )


def _read_limit(
    given: object, faces: tuple[int, ...], need: int
) -> tuple[int, ...] | None:
    if given is None:  # kept as None, so that replace(board, values=...) adds no limit
        return None
    name, allowed = "daily_double_values", f"a list of face values from {faces}"
    hiding = {
        whole(f"each of {name}", value)
        for value in items(name, given, allowed, MOST_ROWS, ordered=False)
    }
    if not hiding <= set(faces) or (need and not hiding):
        raise ValueError(must_be(name, allowed, given))
    return tuple(sorted(hiding))


@dataclass(frozen=True, repr=False)
class Play:
    """One clue, as played. A clue with a wager is a Daily Double.

    Final Jeopardy! is the round after the last board. It has a wager, but no row
    or column.

    Args:
        round: The round, counted from 1.
        row: The row, counted from the top.
        column: The category, counted from the left.
        wager: The dollars at stake, or None for an ordinary clue.
        right: Whether the answer is right.

    >>> jeopardy.Play(1, 5, 2, wager=1000)
    Play(round=1, row=5, column=2, wager=1000)
    """

    round: int
    row: int | None = None
    column: int | None = None
    wager: int | None = None
    right: bool = field(default=True, kw_only=True)

    def __post_init__(self) -> None:
        object.__setattr__(self, "round", whole("round", self.round, 1))
        object.__setattr__(self, "right", flag("right", self.right))
        for name, least in ("row", 1), ("column", 1), ("wager", 0):
            if (value := getattr(self, name)) is not None:
                object.__setattr__(self, name, whole(name, value, least))

    def __repr__(self) -> str:
        named = [
            f"{name}={value}"
            for name, value in vars(self).items()
            if value is not None and value is not True
        ]
        return f"Play({', '.join(named)})"


MODERN = (
    Round(range(200, 1001, 200), daily_doubles=1),
    Round(range(400, 2001, 400), daily_doubles=2),
)
OLDER = (
    Round(range(100, 501, 100), daily_doubles=1),
    Round(range(200, 1001, 200), daily_doubles=2),
)
CELEBRITY = (*OLDER, Round(range(300, 1501, 300), daily_doubles=3))


def clue_count(board: Round) -> int:
    return len(board.values) * board.categories


def face_value(board: Round) -> int:
    """The sum of all the face values on a board."""
    return board.categories * sum(board.values)


def score_bound(boards: Sequence[Round]) -> int:
    """No score passes this, or falls below its negative, even in the Final."""
    doublings = sum(board.daily_doubles for board in boards) + 1
    return sum(map(face_value, boards)) << doublings


def score_type(boards: Sequence[Round]) -> type:
    """The dtype for scores: 64 bits only if they have room for a product of two."""
    return np.int64 if score_bound(boards) < 2**30 else object


def least_wager(board: Round) -> int:
    """$5, but on a toy board whose clues are all under $5 it gives way."""
    return min(5, board.floor)


def may_hide(board: Round, row: int) -> bool:
    """Whether the rules let a Daily Double sit in this row."""
    return board.values[row - 1] in board.hiding_values


def read_board(board: object) -> Round:
    if not isinstance(board, Round):
        raise TypeError(must_be("board", "a Round, such as jeopardy.MODERN[0]", board))
    return board


def read_rounds(rounds: object) -> tuple[Round, ...]:
    """A game's boards. One Round alone is a game of one round."""
    allowed = "a list of Round objects, such as jeopardy.MODERN"
    if isinstance(rounds, Round):
        rounds = [rounds]
    boards = items("rounds", rounds, allowed, MOST_CLUES)
    if not all(isinstance(board, Round) for board in boards):
        raise TypeError(must_be("rounds", allowed, rounds))
    if (clues := sum(map(clue_count, boards))) > MOST_CLUES:
        raise ValueError(
            f"rounds must hold at most {MOST_CLUES:,} clues in all, not {clues:,}"
        )
    if (digits := score_bound(boards).bit_length() * 30_103 // 100_000) > MOST_DIGITS:
        raise ValueError(
            f"rounds must keep scores to {MOST_DIGITS:,} digits, not {digits:,}; "
            "use fewer Daily Doubles or smaller values"
        )
    return boards


def one_per_round(
    name: str, given: object, what: str, boards: Sequence[Round]
) -> tuple[Any, ...]:
    """The items of an argument that has one for each board."""
    allowed = f"a list with one {what} per round, {len(boards)} in all"
    return exactly(name, given, allowed, len(boards))


def read_cell(name: str, cell: object, board: Round) -> Cell:
    """A (row, column) pair on this board."""
    row, column = exactly(f"each cell of {name}", cell, "a (row, column) pair", 2)
    return (
        whole(f"each row in {name}", row, 1, len(board.values)),
        whole(f"each column in {name}", column, 1, board.categories),
    )
