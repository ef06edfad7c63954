"""Run a `try` cell as Jupyter would, for the website's worker."""

import ast
import io
import linecache
import traceback
import warnings
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from typing import Any, NoReturn

from riddler._core import progress

Emit = Callable[[str, str], None]  # takes "text", "picture", "progress" or "error"

NAME = "<cell>"
MOST_CHARACTERS = 20_000
MOST_LINES = 400
PICTURE_LINES = 20  # what a picture counts as


def execute(code: str, names: dict[str, Any]) -> Any:
    """Run some code, and return the value of its last line if that is an expression."""
    linecache.cache[NAME] = (len(code), None, code.splitlines(True), NAME)
    module = ast.parse(code, NAME)
    last = module.body[-1] if module.body else None
    if isinstance(last, ast.Expr):
        module.body.pop()
    exec(compile(module, NAME, "exec"), names)
    if isinstance(last, ast.Expr):
        return eval(compile(ast.Expression(last.value), NAME, "eval"), names)
    return None


def run(code: str, emit: Emit) -> None:
    """Run a cell with no names but its own, and `emit` whatever it shows."""
    output = Output(emit)
    names = {"__name__": "__main__", "display": output.display, "input": _no_input}
    progress.page_line = lambda text: emit("progress", text)
    try:
        with (
            redirect_stdout(output),
            redirect_stderr(output),
            warnings.catch_warnings(action="default"),
        ):
            warnings.showwarning = lambda message, *_, **__: print(f"Note: {message}")
            if (value := execute(code, names)) is not None:
                output.display(value)
    except BaseException as error:  # even sys.exit() ends only the cell
        emit("error", _explain(error)[:MOST_CHARACTERS])
    finally:
        progress.page_line = None


class Output(io.StringIO):
    """What a cell prints and displays, cut short if there is a flood of it."""

    def __init__(self, emit: Emit) -> None:
        self.emit = emit
        self.characters, self.lines = MOST_CHARACTERS, MOST_LINES  # still allowed
        self.cut = False

    def write(self, text: str) -> int:
        if text and not self.cut:
            lines = text[: self.characters].splitlines(True)
            kept = "".join(lines[: max(self.lines, 0)])
            self.characters -= len(kept)
            self.lines -= kept.count("\n")
            self.cut = kept != text
            self.emit("text", kept + "\n[The rest is cut short.]\n" * self.cut)
        return len(text)

    def display(self, *values: object) -> None:
        for value in values:
            draw = getattr(type(value), "_repr_html_", None)
            ours = getattr(draw, "__module__", "").startswith("riddler.")
            if draw and ours and self.lines > 0 and not self.cut:
                self.lines -= PICTURE_LINES
                self.emit("picture", draw(value))
            else:
                self.write(f"{value!r}\n")


def _no_input(prompt: str = "") -> NoReturn:
    raise OSError("input() can't ask here: put the value in the code")


def _explain(error: BaseException) -> str:
    """The reader's own lines that led to an error, and its message."""
    if isinstance(error, SyntaxError) and error.filename == NAME:
        numbers, message = [error.lineno or 1], error.msg
    else:
        frames = traceback.walk_tb(error.__traceback__)
        numbers = [n for frame, n in frames if frame.f_code.co_filename == NAME]
        message = str(error)
    if isinstance(error, ModuleNotFoundError) and "No module named" in message:
        message = (
            f"there is no {error.name!r} here. The page has riddler, numpy and "
            "Python's own modules"
        )
    elif isinstance(error, MemoryError):
        message = "this needs more memory than a page can have"
    places = [
        f"Line {number}: {linecache.getline(NAME, number).strip()[:200]}"
        for number in list(dict.fromkeys(numbers))[-4:]
    ]
    return "\n".join([*places, f"{type(error).__name__}: {message}".rstrip(": ")])
