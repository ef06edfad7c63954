"""A reader's function is run thousands of times. Show what it prints only once."""

import sys
import threading
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, redirect_stdout
from typing import Any

ENDLESS = 10_000  # writes in one run, after which it may never end, and so is shown


class _Hush:
    """Stands in for `sys.stdout`, and holds back all but one run's printing."""

    def __init__(self, live: bool) -> None:
        self.stdout, self.live = sys.stdout, live
        self.thread: int | None = threading.get_ident()
        self.chosen: str | None = None  # the printing of the run to show
        self.dropped = False
        self.held: deque[str] = deque(maxlen=100_000)  # of the latest run

    def write(self, text: str) -> int:
        if threading.get_ident() == self.thread:
            self.held.append(text)
            if not self.live and len(self.held) == ENDLESS:
                self.live, self.chosen = True, None
                self.stdout.write("".join(self.held))
                return len(text)
            self.dropped |= self.chosen is not None
            if self.chosen is not None or not self.live:
                return len(text)
        return self.stdout.write(text)

    def writelines(self, lines: Iterable[str]) -> None:
        self.write("".join(lines))

    def __getattr__(self, name: str) -> Any:
        return getattr(self.stdout, name)


def end_run() -> None:
    """Call this between one run of a reader's function and the next."""
    if type(hush := sys.stdout) is _Hush and hush.held:
        if hush.chosen is None:
            hush.chosen = "".join(hush.held)
        hush.held.clear()


def show_this_run() -> None:
    """Show the latest run in place of the first, if the printing is not `live`."""
    if type(hush := sys.stdout) is _Hush and not hush.live:
        hush.dropped |= bool(hush.chosen)
        hush.chosen = "".join(hush.held)


@contextmanager
def one_run_printed(live: bool = True) -> Iterator[None]:
    """Show the first run that prints.

    If `live`, it shows at once, and so does another that ends in an error. Otherwise
    nothing shows until the end, so that `show_this_run` can choose a different one,
    unless a run prints so much that it may be stuck in a loop.
    """
    if type(sys.stdout) is _Hush and sys.stdout.thread == threading.get_ident():
        yield
        return
    hush = _Hush(live)
    try:
        with redirect_stdout(hush):
            yield
    except Exception:
        if hush.live and hush.chosen is not None:
            print(end="".join(hush.held))
        raise
    finally:
        hush.thread = None  # another thread may yet put it back as `sys.stdout`
        if not hush.live:
            print(end="".join(hush.held) if hush.chosen is None else hush.chosen)
        if hush.dropped:
            print("[Your function ran many times. Its other printing is left out.]")
