"""Exact numbers as text: rounded once, and safe however many digits they have."""

import sys
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from typing import Any

from riddler._core import checks


def decimal(value: float | Fraction, digits: int) -> str:
    """Round exactly to `digits` decimal places, halves away from zero.

    >>> from fractions import Fraction
    >>> book.decimal(Fraction(2, 3), 20)
    '0.66666666666666666667'
    """
    exact = checks.number("value", value)
    digits = checks.whole("digits", digits, 0, 1000)
    scaled = int(abs(exact) * 10**digits + Fraction(1, 2))
    units, rest = divmod(scaled, 10**digits)
    text = f"{'-' if exact < 0 and scaled else ''}{Decimal(units)}"
    return f"{text}.{rest:0{digits}}" if digits else text


def percent(chance: float | Fraction, digits: int = 2) -> str:
    """A chance as a percentage, rounded once from its exact value."""
    return f"{decimal(100 * checks.number('chance', chance), digits)}%"


def dollars(amount: float | Fraction) -> str:
    """To the cent, unless it is a whole number of dollars."""
    exact = checks.number("amount", amount)
    rounded = Decimal(decimal(exact, 2 * (exact.denominator > 1)))
    return f"{'−' * (rounded < 0)}${rounded.copy_abs():,f}"


def told_apart(one: Fraction, other: Fraction) -> tuple[str, str]:
    """Two chances as percentages, with more decimals where two would hide the gap."""
    enough = (n for n in range(2, 13) if percent(one, n) != percent(other, n))
    digits = next(enough, 2)
    return percent(one, digits), percent(other, digits)


def brief(value: object) -> str:
    """A number in a few characters, for a label. Anything else is quoted."""
    if isinstance(value, str):
        return value
    if isinstance(value, bool) or not isinstance(value, int | float | Fraction):
        return checks.shown(value)
    if isinstance(value, float):
        near = Decimal(value)
    else:
        near = Decimal(value.numerator) / value.denominator
    if not near.is_finite() or (near and not 1e-4 <= abs(near) < 1e15):
        return f"{near:.2e}".replace("-", "−")
    text = f"{near:,.{2 if abs(near) >= 100 else 4}f}".rstrip("0").rstrip(".")
    return text.replace("-", "−")


def counted(count: int | None, noun: str) -> str:
    """A count with its noun, such as "1 race" or "3 spins". None is no limit."""
    if count is None:
        return f"any number of {noun}s"
    return f"{count:,} {noun}{'s' * (count != 1)}"


class _LongFraction(Fraction):
    """Python won't print an integer of over 4,300 digits, but it will a Decimal."""

    def __str__(self) -> str:
        top, bottom = Decimal(self.numerator), Decimal(self.denominator)
        return f"{top}" if bottom == 1 else f"{top}/{bottom}"

    def __repr__(self) -> str:
        return f"Fraction({Decimal(self.numerator)}, {Decimal(self.denominator)})"


def _stays_printable(operator: str) -> Callable[..., Any]:
    def method(*operands: Any) -> Any:
        result = getattr(Fraction, operator)(*operands)
        return fraction(result) if isinstance(result, Fraction) else result

    return method


for _name in ("add", "sub", "mul", "truediv", "mod"):
    for _operator in (f"__{_name}__", f"__r{_name}__"):
        setattr(_LongFraction, _operator, _stays_printable(_operator))
for _operator in ("__pow__", "__neg__", "__pos__", "__abs__"):
    setattr(_LongFraction, _operator, _stays_printable(_operator))


def fraction(numerator: int | Fraction, denominator: int = 1) -> Fraction:
    """A Fraction that prints at any length. Solvers make their results with it."""
    exact = Fraction(numerator, denominator)
    bits = max(exact.numerator.bit_length(), exact.denominator.bit_length())
    too_long = bits > 3 * sys.int_info.default_max_str_digits
    return _LongFraction(exact) if too_long else exact
