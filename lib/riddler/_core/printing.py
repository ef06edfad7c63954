"""A reader's function is run thousands of times. Show what it prints only once."""

import sys
import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from typing import Any


class _Hush:
    """Stands in for `sys.stdout`, and holds back all but the first run that prints."""

    def __init__(self) -> None:
        self.stdout = sys.stdout
        self.thread: int | None = threading.get_ident()
        self.printed = self.hushed = self.dropped = False
        self.held: deque[str] = deque(maxlen=1000)  # of the run in progress

    def write(self, text: str) -> int:
        if threading.get_ident() == self.thread:
            if self.hushed:
                self.dropped = True
                self.held.append(text)
                return len(text)
            self.printed = True
        return self.stdout.write(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.stdout, name)


def end_run() -> None:
    """Call this each time that a reader's function returns."""
    if type(hush := sys.stdout) is _Hush and hush.printed:
        hush.hushed = True
        hush.held.clear()


@contextmanager
def one_run_printed() -> Iterator[None]:
    """Show the printing of one run, and of another if it ends in an error."""
    if type(sys.stdout) is _Hush and sys.stdout.thread == threading.get_ident():
        yield
        return
    hush = _Hush()
    try:
        with redirect_stdout(hush):
            yield
    except Exception:
        hush.stdout.writelines(hush.held)
        raise
    finally:
        hush.thread = None  # another thread may yet put it back as `sys.stdout`
        if hush.dropped:
            print("[Your function ran many times. Its other printing is left out.]")
