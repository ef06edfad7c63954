"""Mark a folder's files, a few at a time, and write their rows as CSV."""

import csv
import json
import os
import pickle
import re
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from typing import TextIO
from unicodedata import combining, normalize

from riddler._classroom import student
from riddler._classroom.student import Row
from riddler._classroom.task import Task
from riddler._core.numbers import counted

COLUMNS = ["file", "verdict", "score", "best", "measure", "mistakes"]
COLUMNS += ["line", "error", "report"]
LONGEST = 1_000  # characters in a cell
# No more than this, so that each has its full time even if they all share one core.
AT_ONCE = min(os.cpu_count() or 1, student.PATIENCE)
# Any letter can be printed, no plot waits in a window, and sets keep one order.
SETTINGS = {"PYTHONIOENCODING": "utf-8", "MPLBACKEND": "agg", "PYTHONHASHSEED": "0"}


def files_in(folder: Path) -> list[Path]:
    """The students' files, in order. Say what else is there, lest anyone be missed."""
    if not folder.is_dir():
        raise ValueError(f"FOLDER must be a folder of .py files, not '{folder}'")
    found = sorted(folder.resolve().glob("[!.]*"), key=_natural)
    files = [path for path in found if path.suffix.lower() == ".py" and path.is_file()]
    others = ", ".join(_cell(path.name) for path in found if path not in files)
    if not files:
        holds = f"only {others}" if others else "nothing"
        raise ValueError(f"FOLDER must hold .py files, but '{folder}' holds {holds}")
    if others:
        print(f"Left out, since they are not .py files: {others}", file=sys.stderr)
    return files


def _natural(path: Path) -> tuple[list[str | int], str]:
    """Table 2 comes before Table 10, and Émile among the Es."""
    plain = "".join(c for c in normalize("NFKD", path.stem) if not combining(c))
    parts = re.split(r"(\d+)", plain.casefold())
    return [int(part) if part.isdecimal() else part for part in parts], path.name


def mark_files(task: Task, files: list[Path], sheet: TextIO) -> None:
    """If this is interrupted, the sheet still gets the rows so far."""
    allowed = f"{counted(len(files), 'file')}, for up to {task.seconds:g} s each"
    print(f"Marking {allowed} (Ctrl+C stops this)", file=sys.stderr)
    rows: dict[Path, Row] = {}
    try:
        for path, row in _as_they_finish(task, files):
            rows[path] = {"file": normalize("NFC", path.name)} | row
            news = f"{len(rows)}/{len(files)} {_cell(path.name)}: {row['verdict']}"
            print(news, file=sys.stderr)
    finally:
        writer = csv.writer(sheet, quoting=csv.QUOTE_NONNUMERIC)
        writer.writerow(COLUMNS)
        for row in (rows[path] for path in files if path in rows):
            values = map(row.get, COLUMNS)
            writer.writerow(_cell(v) if isinstance(v, str) else v for v in values)


def _cell(text: str) -> str:
    """One line, which neither a spreadsheet nor a terminal will act on."""
    text = text if len(text) <= LONGEST else text[:LONGEST] + "..."
    text = text.replace("\n", " ")
    text = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)
    return "'" + text if text.lstrip().startswith(("=", "+", "-", "@")) else text


def _as_they_finish(task: Task, files: list[Path]) -> Iterator[tuple[Path, Row]]:
    waiting = files[::-1]
    running: dict[subprocess.Popen[bytes], tuple[Path, Path]] = {}
    with TemporaryDirectory(ignore_cleanup_errors=True) as temporary:
        try:
            while waiting or running:
                while waiting and len(running) < AT_ONCE:
                    path, scratch = waiting.pop(), Path(mkdtemp(dir=temporary))
                    running[_start(task, path, scratch)] = path, scratch
                time.sleep(0.02)
                for process in [p for p in running if p.poll() is not None]:
                    _stop(process)
                    path, scratch = running.pop(process)
                    yield path, _row(task, scratch)
        finally:
            for process in running:
                _stop(process)


def _start(task: Task, path: Path, scratch: Path) -> subprocess.Popen[bytes]:
    (scratch / student.JOB).write_bytes(pickle.dumps((task, path)))
    (scratch / student.STACK).touch()
    return subprocess.Popen(
        [sys.executable, "-P", "-m", student.__name__, scratch],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        env=os.environ | SETTINGS,
        start_new_session=True,
    )


def _stop(process: subprocess.Popen[bytes]) -> None:
    """With any that it started, except on Windows, which has no such groups."""
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):  # all gone already
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.wait()


def _row(task: Task, scratch: Path) -> Row:
    """The row that a process left, or else what its last stack shows."""
    with suppress(FileNotFoundError):
        return dict(json.loads((scratch / student.ROW).read_text()))
    stack = (scratch / student.STACK).read_text()
    main_thread = stack.rpartition("most recent call first")[2]  # it is listed last
    found = re.search(rf'"{student.SOURCE}", line (\d+)', main_thread)
    verdict, error = "error", "Python crashed, or the file stopped it."
    if stack.startswith("Timeout"):
        verdict, error = "timeout", f"Still running after {task.seconds:g} s."
    return {"verdict": verdict, "line": found and int(found[1]), "error": error}
