"""Stopwatch and scales for the benchmark."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple


class Row(NamedTuple):
    """One line of the report. `met` is None where there is no target."""

    case: str
    measured: str
    target: str = ""
    met: bool | None = None


@contextmanager
def then_and_now(commit: str) -> Iterator[tuple[Path, Path]]:
    """The library at a commit in the repository's history, and today's."""
    root = Path(__file__).parent.parent
    with tempfile.TemporaryDirectory() as folder:
        old = subprocess.check_output(["git", "archive", commit, "lib"], cwd=root)
        subprocess.run(["tar", "-x", "-C", folder], input=old, check=True)
        yield Path(folder) / "lib", root / "lib"


def seconds(call: Callable[[], object], repeats: int = 5) -> float:
    """The best wall time of `repeats` calls."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return min(times)


def alone(setup: str, statement: str) -> tuple[float, float]:
    """A statement's seconds in a new interpreter, and that process's peak megabytes."""
    # Linux's ru_maxrss starts from the parent's size; VmHWM is the process's own.
    program = f"""
import pathlib, resource, time
{setup}
start = time.perf_counter()
{statement}
taken = time.perf_counter() - start
status = pathlib.Path("/proc/self/status")
if status.exists():
    peak = 1024 * int(status.read_text().split("VmHWM:")[1].split()[0])
else:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
print(taken, peak / 1e6)
"""
    done = subprocess.run(
        [sys.executable, "-c", program], stdout=subprocess.PIPE, text=True, check=True
    )
    taken, megabytes = done.stdout.split()[-2:]
    return float(taken), float(megabytes)


def duration(taken: float) -> str:
    return f"{taken * 1000:.3g} ms" if taken < 1 else f"{taken:.1f} s"


def speedup(case: str, plain: float, fast: float, target: float) -> Row:
    """A ratio of two times from this run, against the ratio wanted."""
    measured = f"{plain / fast:,.1f}× ({duration(fast)} against {duration(plain)})"
    return Row(case, measured, f"{target:g}×", plain / fast >= target)
