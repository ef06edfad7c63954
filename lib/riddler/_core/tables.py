"""Read a reader's table of moves as a function of the position."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from copy import copy
from numbers import Real
from typing import TYPE_CHECKING, Any, TypeAlias

from riddler._core import checks
from riddler._core.strategies import Asker, Exam, Mix, State, read_move

if TYPE_CHECKING:
    import pandas as pd

MoveTable: TypeAlias = "Mapping[Any, Any] | pd.DataFrame"
NO_ONE_MOVE = VARIES, MISSING = "it varies", "not in the table"  # on a map


class MissingMove(ValueError):
    """A table has no move for a position."""


def is_table(given: object) -> bool:
    keyed = isinstance(given, Mapping) or checks.is_series(given)
    return keyed or hasattr(given, "columns")


def read_table(
    name: str,
    given: Any,
    moves: Sequence[str],
    fields: tuple[str, ...],
    fits: Callable[[State], bool],
    decided: Callable[..., bool] | None = None,
) -> tuple[Callable[..., str | Mix], tuple[str, ...]]:
    """The function, and the `fields` that its keys have. The last one is optional.

    `fits` tells a key from one out of order. A `decided` position needs no move.
    """
    form = f"({', '.join(fields[:-1])}) or ({', '.join(fields)}), in that order"
    table: dict[State, str | Mix] = {}
    width = 0

    def entry(key: State, move: object) -> str | Mix:
        if isinstance(move, str):
            if move in moves:
                return move
            # Among three moves, "either" doesn't say which two.
            if move.strip().lower() in ("decided", "either")[: 1 + (len(moves) < 3)]:
                return moves[0]
        return read_move(f"the move in {name} for {named(key)}", move, moves)

    def named(key: State) -> str:
        pairs = zip(fields, map(checks.shown, key), strict=False)
        return f"({', '.join(map('='.join, pairs))})"

    for key, move in _rows(name, given, fields):
        sizes = [width] if width else [len(fields) - 1, len(fields)]
        shaped = isinstance(key, tuple) and len(key) in sizes
        numbers = shaped and all(map(_is_whole, key[: len(fields) - 1]))
        if not (numbers and fits(key)):
            allowed = f"a position: {form}, and all alike"
            raise ValueError(checks.must_be(f"each key in {name}", allowed, key))
        width = len(key)
        if move is not None and table.setdefault(key, m := entry(key, move)) != m:
            raise ValueError(f"{name} has two different moves for {named(key)}")
    # A defaultdict grows as it is read, and the reader's own must not.
    defaults = copy(given) if hasattr(given, "__missing__") else {}
    width = width or len(fields) - 1

    def look_up(*position: Any) -> str | Mix:
        if (key := position[:width]) in table:
            return table[key]
        with suppress(KeyError):
            return entry(key, defaults[key])
        if decided and decided(*key[: len(fields) - 1]):
            return moves[0]
        raise MissingMove(
            f"{name} has no move for {named(key)}, which play can reach. "
            f"Its keys must be {form}"
        )

    return look_up, fields[:width]


def _is_whole(part: Any) -> bool:
    return type(part) is int or (isinstance(part, Real) and part % 1 == 0)


def _rows(name: str, given: Any, fields: tuple[str, ...]) -> Iterable[tuple[Any, Any]]:
    """Each key with its move. In pandas the labels say which field is which."""
    if checks.is_series(given) and set(fields[:-1]) <= set(given.index.names):
        given = given.to_frame("move")
    if not hasattr(given, "columns"):
        return list(given.items())
    frame = given.dropna(how="all").reset_index(allow_duplicates=True).astype(object)
    cells = frame.where(frame.notna(), None).items()
    columns = {str(label).strip().lower(): column.tolist() for label, column in cells}
    if not set(wanted := [*fields[:-1], "move"]) <= set(columns):
        allowed = f"a table with the columns {', '.join(wanted)}"
        raise ValueError(checks.must_be(name, allowed, list(given.columns)))
    keys = zip(*(columns[field] for field in fields if field in columns), strict=True)
    return zip(keys, columns["move"], strict=True)


def on_the_map(asker: Asker, states: Iterable[State], exam: Exam) -> str:
    """What a map says of a strategy, in a box that stands for these `states`."""
    found = set()
    for state in states:
        with suppress(MissingMove):
            (move,) = exam.answers(asker, [state])
            found.add(move if isinstance(move, str) else VARIES)
    return VARIES if len(found) > 1 else next(iter(found), MISSING)
