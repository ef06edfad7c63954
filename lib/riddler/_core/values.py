"""Hold a reader's own solver to ours, one position at a time."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import Any

import numpy as np

from riddler._core import checks, parameters
from riddler._core.mark import Mark
from riddler._core.numbers import counted, decimal
from riddler._core.printing import end_run, one_run_printed, show_this_run
from riddler._core.progress import Progress

ROUNDING = 1e-12


def first_difference(
    value: Callable[..., Any],
    facts: tuple[str, ...],
    ours: Iterable[tuple[tuple[int, ...], Fraction]],
    working: Callable[..., str],
    heading: str,
    best: Fraction,
) -> Mark:
    """`ours` has each position after those that it needs, and `working` explains it."""
    if not callable(value):
        allowed = f"a function of ({', '.join(facts)})"
        raise TypeError(checks.must_be("value", allowed, value))
    handout = parameters.hand_out("value", value, facts, "")
    call, agreed = handout.bound(value), 0
    theirs = {fact: name for name, fact in handout.named.items()}

    def asked(position: tuple[int, ...]) -> str:
        pairs = zip(facts, position, strict=True)
        told = ", ".join(f"{theirs.get(fact, fact)}={part}" for fact, part in pairs)
        return f"{getattr(value, '__name__', 'value')}({told})"

    task = "marking the values (if this is slow, add @cache or try a smaller game)"
    with Progress(task) as progress, one_run_printed(live=False):
        for position, chance in ours:
            progress.tick(f"{agreed:,} agree")
            try:
                got = checks.unwrapped(call(*position))
            except Exception as error:
                show_this_run()
                error.add_note(f"The question was {asked(position)}.")
                if isinstance(error, RecursionError):
                    error.add_note(f"Does it stop at {theirs.get('left', 'left')}=0?")
                raise
            if (fault := _fault(got, chance)) is not None:
                show_this_run()
                lines = (
                    heading,
                    f"The first difference comes after {counted(agreed, 'position')}.",
                    f"Your {asked(position)} is {fault}",
                    f"Ours is {in_short(chance)}.",
                    working(*position),
                )
                return Mark(None, best, "\n".join(lines))
            end_run()
            agreed += 1
    verdict = f"Your values agree with ours in all {counted(agreed, 'position')}."
    return Mark(best, best, f"{heading}\n{verdict}", 0)


def _fault(got: object, chance: Fraction) -> str | None:
    """What came back and its likely cause, unless it is right."""
    if got is None:
        return "None. Is a `return` missing?"
    if got is ...:
        return "still `...`, the gap to fill."
    try:
        yours = checks.number("", int(got) if isinstance(got, bool | np.bool_) else got)
    except (TypeError, ValueError):
        return f"{checks.shown(got)}, which is not a number."
    if abs(yours - chance) <= ROUNDING:
        return None
    shown = f"{got:.12g}" if isinstance(got, float) else in_short(yours)
    if abs(yours - 100 * chance) <= ROUNDING:
        return f"{shown}. Is that a percentage? A chance runs from 0 to 1."
    if abs(yours - (1 - chance)) <= ROUNDING:
        return f"{shown}. Is that the chance of losing?"
    return f"{shown}."


def in_short(chance: Fraction) -> str:
    """A fraction if it is short enough to check by hand, with its decimal."""
    short = 1 < chance.denominator < 10**7
    return f"{chance} ({digits(chance)})" if short else digits(chance)


def digits(chance: Fraction) -> str:
    return decimal(chance, 12).rstrip("0").rstrip(".")
