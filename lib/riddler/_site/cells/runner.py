"""Run a `try` cell, or answer a tool, for the website's worker."""

import ast
import builtins
import json
import linecache
import logging
import re
import sys
import traceback
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from pkgutil import resolve_name
from types import ModuleType
from typing import Any, NoReturn

from riddler._core import progress
from riddler._site.cells import wide
from riddler._site.cells.output import MOST_CHARACTERS, Emit, Output

NAME = "<cell>"
OUTPUT = Output()
HELP = "Type help(coinball.solve), say, to read about one call."
ONLY_IN_JUPYTER = {
    r"\?+([\w.]+)|([\w.]+)\?+": "? works only in Jupyter. Here, type help({})",
    r"%+time.*": (
        "that works only in Jupyter. Here, import time, and print how much "
        "time.perf_counter() changes"
    ),
    r"[%!]?pip .*": "nothing can be installed here, but riddler and numpy are ready",
    r"[%!].*": "that works only in Jupyter. Here, leave the line out",
}


def values(code: str, names: dict[str, Any]) -> Iterator[Any]:
    """Run some code, and yield the value of each unindented expression in it."""
    linecache.cache[NAME] = (len(code), None, code.splitlines(True), NAME)
    module = wide.widened(ast.parse(_without_prompts(code), NAME), names)
    compile(module, NAME, "exec")  # so that a late syntax error stops it all
    for step in module.body:
        if not isinstance(step, ast.Expr):
            exec(compile(ast.Module([step], []), NAME, "exec"), names)
        elif step is module.body[-1] or not _is_a_remark(step):
            yield eval(compile(ast.Expression(step.value), NAME, "eval"), names)


def run(code: str, emit: Emit) -> None:
    """Run a cell with no names but its own, and `emit` whatever it shows."""
    stream, failure = OUTPUT.start(emit), None
    progress.page_line = lambda text: emit("progress", text)
    try:
        with redirect_stdout(stream), redirect_stderr(stream), _as_main() as names:
            names |= {"display": OUTPUT.display, "input": _no_input, "help": _Help()}
            for value in values(code, names):
                if value is not None:
                    OUTPUT.display(value)
    except BaseException as error:  # even sys.exit() ends only the cell
        failure = _explain(error)[:MOST_CHARACTERS]
    progress.page_line = None
    OUTPUT.finish()
    if failure:
        emit("error", failure)


def answer(name: str, question: str) -> str:
    """Call "module:function" with arguments in JSON. With null, only import it."""
    function, arguments = resolve_name(name), json.loads(question)
    return json.dumps(None if arguments is None else function(**arguments))


@contextmanager
def _as_main() -> Iterator[dict[str, Any]]:
    """The names of a new `__main__`, whose settings don't outlast it."""
    main, depth = sys.modules["__main__"], sys.getrecursionlimit()
    sys.modules["__main__"] = cell = ModuleType("__main__")
    try:
        with warnings.catch_warnings(action="default"):
            warnings.showwarning = lambda message, *_, **__: print(f"Note: {message}")
            yield vars(cell)
    finally:
        sys.modules["__main__"] = main
        sys.setrecursionlimit(depth)
        logging.basicConfig(handlers=[], level=logging.WARNING, force=True)
        logging.root.manager.loggerDict.clear()
        logging.disable(logging.NOTSET)


def _is_a_remark(step: ast.Expr) -> bool:
    return isinstance(step.value, ast.Constant) and isinstance(step.value.value, str)


def _without_prompts(code: str) -> str:
    """An example that was pasted with its prompts and results, as code alone."""
    if not code.lstrip().startswith(">>>"):
        return code
    typed = (re.match(r"\s*(?:>>>|\.\.\.) ?(.*)", line) for line in code.splitlines())
    return "\n".join(line[1] if line else "" for line in typed)


class _Help:
    """Python's own would wait for the keyboard, if it were given nothing."""

    def __call__(self, *topic: object) -> None:
        builtins.help(*topic) if topic else print(HELP)

    def __repr__(self) -> str:
        return HELP


def _no_input(prompt: str = "") -> NoReturn:
    raise OSError("input() can't ask here: put the value in the code")


def _explain(error: BaseException) -> str:
    """The reader's own lines that led to an error, and its message."""
    if isinstance(error, SyntaxError) and error.filename == NAME:
        numbers, message = [error.lineno or 1], error.msg
        for pattern, advice in reversed(ONLY_IN_JUPYTER.items()):
            if found := re.fullmatch(pattern, _line(numbers[0])):
                message = advice.format(*filter(None, found.groups()))
    else:
        frames = traceback.walk_tb(error.__traceback__)
        numbers = [n for frame, n in frames if frame.f_code.co_filename == NAME]
        message = str(traceback.TracebackException.from_exception(error))  # with a hint
    if isinstance(error, ModuleNotFoundError) and "No module named" in message:
        message = (
            f"there is no {error.name!r} here. The page has riddler, numpy and "
            "Python's own modules"
        )
    elif isinstance(error, MemoryError):
        message = "this needs more memory than a page can have"
    places = [f"Line {n}: {_line(n)[:200]}" for n in list(dict.fromkeys(numbers))[-4:]]
    said = f"{type(error).__name__}: {message}".rstrip(": ")
    return "\n".join([*places, said, *getattr(error, "__notes__", ())])


def _line(number: int) -> str:
    return linecache.getline(NAME, number).strip()
