"""What a teacher has set: a puzzle, its rules and a time limit, read and checked."""

import ast
import inspect
from contextlib import suppress
from fractions import Fraction
from importlib import import_module
from typing import Any, NamedTuple, NoReturn

from riddler._contents import LIBRARY
from riddler._core import checks

PUZZLES = sorted({p.relative_to(LIBRARY).parts[0] for p in LIBRARY.rglob("marking.py")})
SECONDS = 60  # four times what a slow but honest plan for the horses takes
MOST_SECONDS = 86_400
WORDS = {"true": True, "false": False, "none": None}


class Task(NamedTuple):
    puzzle: str
    wanted: str  # what each file defines, which is named like `mark`'s first parameter
    rules: dict[str, Any]
    seconds: float


class _StandIn(BaseException):
    """Work that stops `mark` at its first use, by when the rules have been checked."""

    def __call__(self, *_: object) -> NoReturn:
        raise self

    __iter__ = __call__


def read_task(puzzle: str, settings: list[str], seconds: float) -> Task:
    """Each setting is text, such as "tosses=10"."""
    if not 0 < seconds <= MOST_SECONDS:
        allowed = f"above 0 and at most {MOST_SECONDS:,}"
        raise ValueError(checks.must_be("--seconds", allowed, seconds))
    mark = import_module(f"riddler.{puzzle}").mark
    wanted, *names = inspect.signature(mark).parameters
    rules = {}
    for setting in settings:
        name, equals, text = setting.partition("=")
        name = checks.choice(f"a rule of {puzzle}", name, names)
        if not equals:
            raise ValueError(checks.must_be("--rule", f"{name}=VALUE", setting))
        rules[name] = _value(text.strip())
    with suppress(_StandIn):
        mark(_StandIn(), **rules)
    return Task(puzzle, wanted, rules, seconds)


def _value(text: str) -> object:
    """A Python literal, a fraction, a word, or several with commas between them."""
    for read in (ast.literal_eval, Fraction):
        with suppress(ValueError, TypeError, SyntaxError, ZeroDivisionError):
            return read(text)
    if "," in text:
        return [_value(part.strip()) for part in text.split(",")]
    return WORDS.get(text.lower(), text)
