"""Read a reader's table of moves as a function of the position."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from copy import copy
from numbers import Real
from typing import TYPE_CHECKING, Any, TypeAlias

from riddler._core import checks
from riddler._core.strategies import REPEATS, Asker, Exam, Mix, State, read_move

if TYPE_CHECKING:
    import pandas as pd

MoveTable: TypeAlias = "Mapping[Any, Any] | pd.DataFrame"
VARIES, MISSING = "it varies", "not in the table"  # on a map


class MissingMove(ValueError):
    """A table has no move for a position."""


def is_table(given: object) -> bool:
    return isinstance(given, Mapping) or checks.is_series(given) or is_frame(given)


def is_frame(given: object) -> bool:
    return hasattr(type(given), "set_index")


def read_table(
    name: str,
    given: Any,
    fields: tuple[str, ...],
    fits: Callable[[State], bool],
    moves: Sequence[str],
    words: Mapping[str, str | Mix],
) -> tuple[Callable[..., str | Mix], tuple[str, ...]]:
    """The function, and the `fields` that its keys have. The last one is optional.

    `fits` tells a key from one out of order. `words` may stand in for the `moves`.
    """
    needed = fields[:-1]
    form = f"({', '.join(needed)}) or ({', '.join(fields)}), in that order"
    rows = list(_rows(name, given, fields))
    if not any(isinstance(key, tuple) and len(key) == len(fields) for key, _ in rows):
        fields = needed

    def named(key: State) -> str:
        return ", ".join(map("{}={}".format, fields, map(checks.shown, key)))

    def read(key: State, move: object) -> str | Mix:
        if isinstance(move, str) and move in moves:
            return move
        if isinstance(move, str) and move.strip().lower() in words:
            return words[move.strip().lower()]
        return read_move(f"the move in {name} for ({named(key)})", move, moves)

    table: dict[State, str | Mix] = {}
    for key, entry in rows:
        shaped = isinstance(key, tuple) and len(key) == len(fields)
        if not (shaped and all(map(_is_whole, key[: len(needed)])) and fits(key)):
            allowed = f"a position: {form}, and all alike"
            raise ValueError(checks.must_be(f"each key in {name}", allowed, key))
        if entry is not None:
            move = read(key, entry)
            if table.setdefault(key, move) != move:
                raise ValueError(f"{name} has two different moves for ({named(key)})")
    defaults = _defaults(name, given)

    def look_up(*position: Any) -> str | Mix:
        key = position[: len(fields)]
        if key in table:
            return table[key]
        with suppress(KeyError):
            return read(key, defaults[key])
        raise MissingMove(
            f"{name} has no move for ({named(key)}), which play can reach. Add one, or "
            f"use a defaultdict. Its keys must be {form}"
        )

    return look_up, fields


def _defaults(name: str, given: Any) -> Any:
    """A defaultdict's copy, since it grows as it is read. Any other table has none."""
    make = getattr(given, "default_factory", None)
    if callable(make) and len({repr(make()) for _ in range(REPEATS + 1)}) > 1:
        raise ValueError(
            f"{name} must have the same default every time. To choose at random, make "
            "it the mix itself: a dict of chances by move"
        )
    return copy(given) if hasattr(given, "__missing__") else {}


def _is_whole(part: Any) -> bool:
    return type(part) is int or (isinstance(part, Real) and part % 1 == 0)


def _rows(name: str, given: Any, fields: tuple[str, ...]) -> Iterable[tuple[Any, Any]]:
    """Each key with its move. In pandas the labels say which field is which."""
    if checks.is_series(given) and set(fields[:-1]) <= set(given.index.names):
        given = given.to_frame("move")
    if not is_frame(given):
        return list(given.items())
    frame = given.dropna(how="all").reset_index(allow_duplicates=True).astype(object)
    cells = frame.where(frame.notna(), None).items()
    columns = {str(label).strip().lower(): column.tolist() for label, column in cells}
    wanted = [*fields[:-1], "move"]
    if not set(wanted) <= set(columns):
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
    if not found:
        return MISSING
    return found.pop() if len(found) == 1 else VARIES
