"""One line of progress for a slow call, shown only if a person is watching."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sized
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")
Line = Callable[[str], None]  # shows some text in place of the last; "" wipes it

QUIET = 2.0  # seconds before any progress is shown
REFRESH = 0.5

page_line: Line | None = None  # set while a cell runs on the website
_outermost: ContextVar["Progress | None"] = ContextVar("outermost", default=None)


class Progress:
    """A `with` block whose line is wiped however it ends. Call `tick` often.

    Where one slow call makes others, they all keep the outermost one's line alive.
    """

    def __init__(self, task: str) -> None:
        self.task, self.note = task, ""
        self.start = time.monotonic()
        self.next_report = QUIET
        self.line: Line | None = None
        self.owner = self

    def tick(self, note: str | None = None) -> None:
        """`note` says how far the work has got, such as "40%"."""
        if note is not None:
            self.note = note
        owner = self.owner
        taken = time.monotonic() - owner.start
        if taken >= owner.next_report:
            owner.next_report = taken + REFRESH
            owner.line = owner.line or _line()
            if owner.line:
                so_far = f"{owner.note}, " if owner.note else ""
                owner.line(f"{owner.task}: {so_far}{taken:.0f} s")

    def __enter__(self) -> "Progress":
        self.owner = _outermost.get() or self
        _outermost.set(self.owner)
        return self

    def __exit__(self, *_: object) -> None:
        if self.owner is self:
            _outermost.set(None)
        if self.line:
            self.line("")


def tracked(steps: Iterable[T], task: str, total: int | None = None) -> Iterator[T]:
    """The steps of a loop, with the share that is done as its progress."""
    if total is None and isinstance(steps, Sized):
        total = len(steps)
    with Progress(task) as progress:
        for done, step in enumerate(steps):
            progress.tick(f"{100 * done // total}%" if total else f"{done:,} done")
            yield step


def _line() -> Line | None:
    if page_line:
        return page_line
    ipython = sys.modules.get("IPython")  # loaded already in any notebook
    kernel = getattr(ipython and ipython.get_ipython(), "kernel", None)
    if not (ipython and kernel):
        return _terminal_line() if sys.stderr and sys.stderr.isatty() else None
    # Programs that run a notebook to store or check it take no keyboard input.
    # Even an emptied output would make theirs depend on the machine's speed.
    if not kernel.get_parent().get("content", {}).get("allow_stdin"):
        return None
    output = ipython.display.display({}, raw=True, display_id=True)
    return lambda text: output.update({"text/plain": text} if text else {}, raw=True)


def _terminal_line() -> Line:
    width = 0

    def show(text: str) -> None:
        nonlocal width
        sys.stderr.write(f"\r{text:{width}}\r")
        sys.stderr.flush()
        width = len(text)

    return show
