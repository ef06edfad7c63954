"""What a cell prints and displays. Of a flood, only the start and the end are kept."""

import codecs
import io
import reprlib
from collections import deque
from collections.abc import Callable
from decimal import Context
from fractions import Fraction
from typing import Any

Emit = Callable[[str, str], None]  # takes "text", "picture", "progress" or "error"

MOST_CHARACTERS = 10_000  # at the start, and as many again at the end
MOST_LINES = 200
PICTURE_LINES = 20  # what a picture counts as
CUT = "\n[The output is cut short here. Its end will follow.]\n"


class Output(io.BufferedIOBase):
    """Lies under `sys.stdout`. One serves every run, since a module may keep it."""

    name = "<stdout>"

    def start(self, emit: Emit) -> io.TextIOWrapper:
        self.emit = emit
        self.characters = self.lines = 0  # in the start, and then in the end
        self.end: deque[tuple[str, str]] | None = None  # once the start is full
        self.cut = False
        self.decode = codecs.getincrementaldecoder("utf-8")("replace").decode
        return io.TextIOWrapper(
            self, "utf-8", "backslashreplace", newline="\n", write_through=True
        )

    def writable(self) -> bool:
        return True

    def close(self) -> None:
        pass

    def write(self, data: Any) -> int:
        self.print(self.decode(data))
        return len(data)

    def print(self, text: str) -> None:
        for line in text.splitlines(True):
            for start in range(0, len(line), 1000):
                self.add("text", line[start : start + 1000])

    def display(self, *values: object) -> None:
        for value in values:
            draw = getattr(type(value), "_repr_html_", None)
            if draw and getattr(draw, "__module__", "").startswith("riddler."):
                self.add("picture", draw(value))
            else:
                self.print(f"{value!r}{_in_decimals(value)}\n")

    def add(self, kind: str, content: str) -> None:
        self.count(kind, content, 1)
        if self.end is None:
            self.emit(kind, content)
            if self.characters >= MOST_CHARACTERS or self.lines >= MOST_LINES:
                self.end, self.characters, self.lines = deque(), 0, 0
            return
        self.end.append((kind, content))
        while self.characters > MOST_CHARACTERS or self.lines > MOST_LINES:
            self.count(*self.end.popleft(), -1)
            if not self.cut:
                self.cut = True
                self.emit("text", CUT)

    def count(self, kind: str, content: str, sign: int) -> None:
        if kind == "picture":
            self.lines += sign * PICTURE_LINES
        else:
            self.characters += sign * len(content)
            self.lines += sign * content.count("\n")

    def finish(self) -> None:
        for piece in self.end or ():
            self.emit(*piece)


class _Decimals(reprlib.Repr):
    found = False

    def repr1(self, x: object, level: int) -> str:
        if not isinstance(x, Fraction):
            return super().repr1(x, level)
        self.found = True
        return f"{Context(10).divide(x.numerator, x.denominator):g}"


def _in_decimals(value: object) -> str:
    """What to put beside a Fraction, or beside a list or dict that holds some."""
    decimals = _Decimals()
    text = (
        decimals.repr(value)
        if isinstance(value, Fraction | list | tuple | dict)
        else ""
    )
    return f" ≈ {text}" if decimals.found else ""
