"""The horses' search against that of release 1.1.0, on two refutations and an answer.

The refutations are put to the search itself, since the public calls would also look
for a plan. It needs the repository's history.
"""

import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from bench.measure import Row, speedup, then_and_now

RELEASE = "b1b89b4"
# Every hundredth of the 1,101 positions that three races lead to, heaviest first.
OPENINGS = [
    [(0, 1, 2, 3, 4), (0, 1, 2, 5, 6), (0, 1, 2, 3, 6)],
    [(0, 1, 2, 3, 4), (0, 1, 5, 6, 7), (0, 2, 3, 4, 6)],
    [(0, 1, 2, 3, 4), (5, 6, 2, 3, 4), (0, 7, 8, 9, 2)],
    [(0, 1, 2, 3, 4), (0, 1, 5, 6, 7), (0, 8, 9, 4, 7)],
    [(0, 1, 2, 3, 4), (0, 5, 6, 7, 2), (0, 8, 1, 6, 7)],
    [(0, 1, 2, 3, 4), (0, 5, 6, 7, 8), (0, 1, 2, 9, 7)],
    [(0, 1, 2, 3, 4), (0, 5, 6, 7, 8), (9, 10, 2, 3, 4)],
    [(0, 1, 2, 3, 4), (0, 5, 6, 7, 8), (1, 9, 10, 4, 8)],
    [(0, 1, 2, 3, 4), (5, 6, 7, 8, 9), (5, 0, 10, 2, 9)],
    [(0, 1, 2, 3, 4), (5, 6, 7, 8, 1), (0, 9, 10, 8, 1)],
    [(0, 1, 2, 3, 4), (5, 6, 7, 8, 2), (0, 9, 10, 1, 6)],
]
QUESTIONS = {
    "Ruling out seven races for the median of 21": (21, 11, "place", 7, [[]]),
    "Ruling out nine for the top seven, after 11 openings": (
        25,
        7,
        "order",
        6,
        OPENINGS,
    ),
}
TIMED = """
import time
from riddler.horses import Knowledge
from riddler.horses.search.minimax import Search
from riddler.horses.search.positions import position_of

horses, places, goal, races, openings = {}
search, start = Search(5), time.process_time()
for opening in openings:
    known = Knowledge(opening, horses)
    ahead = [sum(1 << h for h in known.faster(horse)) for horse in range(horses)]
    assert not search.enough(search.record(position_of(ahead, places, goal)), races)
print(time.process_time() - start)
"""
TOP_FIVE = """
import time
from riddler.horses import min_races

start = time.process_time()
assert min_races(25, 5, 5) == 9
print(time.process_time() - start)
"""


def seconds(lib: Path, code: str) -> float:
    command = [sys.executable, "-c", code]
    return float(
        subprocess.check_output(command, env=os.environ | {"PYTHONPATH": str(lib)})
    )


def run() -> Iterator[Row]:
    with then_and_now(RELEASE) as libs:
        for name, question in QUESTIONS.items():
            times = (seconds(lib, TIMED.format(question)) for lib in libs)
            yield speedup(name, *times, 3)
        times = (min(seconds(lib, TOP_FIVE) for _ in range(3)) for lib in libs)
        yield speedup("The top five of 25", *times, 1)
