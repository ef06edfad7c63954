"""Where Daily Doubles have sat on the show."""

from riddler._core.checks import whole
from riddler.jeopardy.rules import Cell

_COUNTS = (
    (
        (0, 0, 1, 0, 2, 0),
        (91, 52, 71, 57, 74, 38),
        (260, 155, 213, 226, 193, 133),
        (347, 231, 289, 308, 260, 195),
        (289, 164, 250, 255, 219, 143),
    ),
    (
        (3, 2, 4, 1, 1, 0),
        (258, 145, 201, 165, 189, 115),
        (567, 333, 491, 456, 451, 325),
        (668, 425, 659, 554, 635, 423),
        (418, 219, 332, 372, 319, 260),
    ),
)


def daily_double_counts(round: int = 1) -> dict[Cell, int]:
    """How often each cell hid a Daily Double on the show, ready to pass as `weights`.

    The counts cover 4,551 games from 26 November 2001 to 25 November 2021. They were
    tallied from github.com/linduff/jeopardy-daily-doubles (commit a2ff287), whose
    positions appear to come from the fan-kept J! Archive. A few Daily Doubles were
    never revealed, and are missing.

    Args:
        round: 1 or 2. Round two's figures count cells, not pairs.

    Returns:
        A new dict of counts by (row, column), yours to change.

    >>> jeopardy.daily_double_counts(1)[4, 1]
    347
    """
    grid = _COUNTS[whole("round", round, 1, len(_COUNTS)) - 1]
    return {
        (row, column): count
        for row, counts in enumerate(grid, start=1)
        for column, count in enumerate(counts, start=1)
    }
