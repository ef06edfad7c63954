"""What the book costs to build and to check, with .venv in place."""

import shutil
import subprocess
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from bench.measure import Row, duration, seconds

ROOT = Path(__file__).parent.parent
EDITED = "showcase", "jeopardy_risk"  # a chapter, and the slowest notebook


def make(target: str) -> float:
    run = partial(
        subprocess.run, ["make", target], cwd=ROOT, check=True, capture_output=True
    )
    return seconds(run, repeats=1)


def after_an_edit(page: str) -> float:
    path = ROOT / "chapters" / f"{page}.ipynb"
    original = path.read_bytes()
    try:
        path.write_bytes(original + b"\n")
        return make("book")
    finally:
        path.write_bytes(original)
        make("book")


def share(case: str, part: float, whole: float, most: float) -> Row:
    measured = f"{duration(part)}, or {part / whole:.0%}"
    return Row(case, measured, f"at most {most:.0%}", part <= most * whole)


def run() -> Iterator[Row]:
    shutil.rmtree(ROOT / "_build", ignore_errors=True)
    book = make("book")
    yield Row("`make book`, from nothing", duration(book))
    for page in EDITED:
        yield share(f"After an edit to `{page}`", after_an_edit(page), book, 1 / 3)
    shutil.rmtree(ROOT / "_build")
    test = make("test")
    yield Row("`make test`", duration(test), "450 s", test <= 450)
    yield share("`make check`", make("check"), test, 1 / 4)
