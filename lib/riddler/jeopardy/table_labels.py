"""Put a table's rows or columns in the board's order, by what their labels say."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from riddler._core.checks import labelled, must_be, one_or_more

NUMBERED = re.compile(r"(\D*)(\d+)(?:\.0+)?")  # 3, "row 3" or "$600"


def board_order(
    name: str, labels: Iterable[Any], faces: Sequence[int] = ()
) -> list[int]:
    """Where each of the board's rows, or columns, is among some labels.

    Labels may count from 1, or be the rows' face values. Words say nothing of the
    order, and numbers that rise agree with it, so those are taken as they stand.
    """
    labels = list(labels)
    found = [
        NUMBERED.fullmatch(str(label).replace(",", "").strip()) for label in labels
    ]
    numbers = [int(match[2]) for match in found if match]
    if not all(found) or len({match[1] for match in found if match}) > 1:
        return list(range(len(labels)))
    if numbers == list(faces):  # even if two rows have the same
        return list(range(len(labels)))
    if len(set(numbers)) == len(numbers):
        for wanted in (range(1, len(labels) + 1), faces):
            if sorted(numbers) == sorted(wanted):
                return [numbers.index(number) for number in wanted]
        if numbers == sorted(numbers):
            return list(range(len(labels)))
    allowed = f"labelled 1 to {len(labels)}" + " or by face value" * bool(faces)
    refusal = must_be(name, allowed, labels)
    raise ValueError(f"{refusal}; to take them as they stand, use .to_numpy()")


def along_the_board(name: str, line: Any, allowed: str, most: int) -> tuple[Any, ...]:
    """One row or column: a list, or a Series whose labels may give another order."""
    values = one_or_more(name, line, allowed, most)
    if (named := labelled(name, line)) is None:
        return values
    return tuple(values[i] for i in board_order(name, named))
