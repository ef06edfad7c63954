"""Mark one student's file. This runs as a process of its own, in a scratch folder."""

import faulthandler
import json
import os
import pickle
import sys
import threading
import time
import traceback
from importlib import import_module
from pathlib import Path
from tempfile import mkdtemp
from types import ModuleType
from typing import IO, Any

from riddler._classroom.task import Task
from riddler._core.mark import Mark

Row = dict[str, Any]  # by column

JOB, ROW, STACK = "job.pickle", "row.json", "stack.txt"  # in the scratch folder
# Not the file's own name: a `random.py` would pass for a library, and go unexamined.
MODULE, SOURCE = "submission", "<submission>"
PATIENCE = 4  # a file that sleeps, or waits for a core, gets so many times as long
HINTS = {
    "SystemExit": "The file must not call exit().",
    "EOFError": "Nobody is there to answer input().",
    "U+FFFD": "The file must be saved as UTF-8.",
}


def main(scratch: Path) -> None:
    task, path = pickle.loads((scratch / JOB).read_bytes())
    puzzle = import_module(f"riddler.{task.puzzle}")
    os.chdir(mkdtemp(dir=scratch))  # for whatever the file saves
    sys.argv = [str(path)]
    # faulthandler can stop any code at all, and leaves a note of where it was.
    with (scratch / STACK).open("w") as stack:
        faulthandler.enable(stack)
        longest = PATIENCE * task.seconds
        faulthandler.dump_traceback_later(longest, file=stack, exit=True)
        threading.Thread(target=_watch, args=(task.seconds, stack), daemon=True).start()
        try:
            work = _load(path, puzzle, task)
            if isinstance(work, str) and work.strip().lower() == "optimal":
                raise ValueError(f"{task.wanted} must be the student's own, not ours")
            row = _marked(puzzle.mark(work, **task.rules))
        except BaseException as error:
            row = _failed(error)
        (scratch / "row.part").write_text(json.dumps(row))
        (scratch / "row.part").rename(scratch / ROW)  # whole, or not at all
        os._exit(0)  # without waiting for any thread that the file has left running


def _watch(seconds: float, stack: IO[str]) -> None:
    """Count the processor's time, so that a busy machine costs a student nothing."""
    deadline = time.process_time() + seconds
    while time.process_time() < deadline:
        time.sleep(0.05)
    print("Timeout", file=stack, flush=True)  # as faulthandler's own limit begins
    faulthandler.dump_traceback(stack)
    os._exit(1)


def _load(path: Path, puzzle: Any, task: Task) -> object:
    """What the file defines, or else the one thing that it gives to `mark` itself."""
    mark, tried = puzzle.mark, {}

    def noting(*arguments: object, **rules: object) -> object:
        tried.update({id(work): work for work in arguments[:1]})
        return mark(*arguments, **rules)

    puzzle.mark = noting
    module = sys.modules[MODULE] = ModuleType(MODULE)  # where a dataclass looks for it
    module.__file__ = str(path)
    data = path.read_bytes()
    text = data.decode(json.detect_encoding(data), "replace")
    exec(compile(text, SOURCE, "exec"), vars(module))
    for name in (task.wanted, f"my_{task.wanted}"):  # as the chapters' cells have it
        if name in vars(module):
            return vars(module)[name]
    if len(tried) == 1:
        return tried.popitem()[1]
    names = ", ".join(name for name in vars(module) if not name.startswith("__"))
    raise NameError(f"the file must define {task.wanted}, but has {names or 'nothing'}")


def _marked(mark: Mark) -> Row:
    score, best = (n if n is None else float(n) for n in (mark.yours, mark.best))
    columns = ("verdict", "measure", "mistakes", "report")
    return {"score": score, "best": best} | {c: getattr(mark, c) for c in columns}


def _failed(error: BaseException) -> Row:
    """The line is the last of the student's own to run, wherever the error arose."""
    frames = traceback.walk_tb(error.__traceback__)
    lines = [line for frame, line in frames if frame.f_code.co_filename == SOURCE]
    if isinstance(error, SyntaxError) and error.filename == SOURCE:
        lines.append(error.lineno or 1)
        error = type(error)(error.msg)
    message, *notes = map(str.strip, traceback.format_exception_only(error))
    message = message.removeprefix(f"{type(error).__module__}.")
    notes += [hint for sign, hint in HINTS.items() if sign in message]
    words = " ".join([f"{message}." if notes else message, *notes])
    return {"verdict": "error", "line": lines[-1] if lines else None, "error": words}


if __name__ == "__main__":
    main(Path(sys.argv[1]))
