"""Read arguments as a person means them, or say what is wrong with them.

Every refusal names the argument, its value and what is allowed.
"""

import math
import reprlib
import sys
import warnings
from collections.abc import Iterable, Mapping, Sequence, Set
from decimal import Decimal
from fractions import Fraction
from numbers import Rational, Real
from typing import Any, TypeVar

import numpy as np

T = TypeVar("T")

# What one call may keep in memory. A phone's browser ends a page that takes much more.
MOST_BYTES = 300 * 10**6 if sys.platform == "emscripten" else 10**9


class _Brief(reprlib.Repr):
    def repr_int(self, x: int, level: int) -> str:
        # Python refuses to print an integer of thousands of digits.
        if x.bit_length() > 128:
            return f"about {'-' if x < 0 else ''}10**{round(math.log10(abs(x)))}"
        return repr(x)

    def repr_Fraction(self, x: Fraction, level: int) -> str:
        return f"Fraction({self.repr(x.numerator)}, {self.repr(x.denominator)})"


def shown(value: object) -> str:
    """A value as an error message quotes it: short, and without numpy's wrapper."""
    if isinstance(value, np.generic | np.ndarray):
        value = value.tolist()
    return _Brief().repr(value)


def must_be(name: str, allowed: str, value: object) -> str:
    """The wording of every refusal."""
    return f"{name} must be {allowed}, not {shown(value)}"


def unwrapped(value: Any) -> Any:
    """What is inside an array of no dimensions, such as `np.where` returns."""
    return value[()] if isinstance(value, np.ndarray) and not value.ndim else value


def _exact(name: str, allowed: str, value: object) -> Fraction:
    value = unwrapped(value)
    if isinstance(value, bool) or not isinstance(value, Real | Decimal):
        raise TypeError(must_be(name, allowed, value))
    if isinstance(value, Rational):
        return Fraction(int(value.numerator), int(value.denominator))
    if not math.isfinite(value):
        raise ValueError(must_be(name, allowed, value))
    return Fraction(Decimal(str(value)))  # the digits as typed, so that 0.55 is 11/20


def _within(
    name: str, kind: str, value: object, low: int | None, high: int | None
) -> tuple[Fraction, str]:
    if low is not None and high is not None:
        allowed = f"{kind} from {low:,} to {high:,}"
    elif low is not None:
        allowed = f"{kind}, {low:,} or more"
    elif high is not None:
        allowed = f"{kind}, {high:,} or less"
    else:
        allowed = kind
    exact = _exact(name, allowed, value)
    if (low is not None and exact < low) or (high is not None and exact > high):
        raise ValueError(must_be(name, allowed, value))
    return exact, allowed


def number(
    name: str, value: object, low: int | None = None, high: int | None = None
) -> Fraction:
    """Any finite number from `low` to `high`, exactly."""
    return _within(name, "a number", value, low, high)[0]


def meant(decimal: Fraction) -> Fraction:
    """The simple fraction that a float's 16 digits stand for, if there is one."""
    simple = decimal.limit_denominator(10_000)
    return simple if abs(simple - decimal) * 10**15 < abs(decimal) else decimal


def rule(
    name: str, value: object, low: int | None = None, high: int | None = None
) -> Fraction:
    """As `number`, for a rule of an exact game, where 2/3 is a trap worth a warning."""
    exact = number(name, value, low, high)
    if isinstance(value, float) and (simple := meant(exact)) != exact:
        warnings.warn(
            f"{name}={shown(value)} is read as exactly that decimal, which makes long "
            f"answers. For {simple}, write {simple!r}, after: from fractions import "
            "Fraction",
            stacklevel=_outside_the_library(),
        )
    return exact


def adding_to_one(name: str, mix: dict[T, Fraction], given: Any) -> dict[T, Fraction]:
    """A mix, as read from what was `given`, whose chances must add up to 1."""
    rounded = not all(isinstance(value, int | Fraction) for _, value in given.items())
    if rounded and 0 < abs(float(sum(mix.values()) - 1)) < 1e-14:
        # As floats, 1/3 and 2/3 don't quite add up to 1, and nor do 0.7 and 1 - 0.7.
        mix = {key: meant(chance) for key, chance in mix.items()}
        mix[max(mix, key=mix.__getitem__)] += 1 - sum(mix.values())
    if sum(mix.values()) != 1:
        raise ValueError(must_be(name, "chances that add up to 1", given))
    return mix


def _outside_the_library() -> int:
    """The `stacklevel` at which a warning points to the reader's own line."""
    level = 1
    while sys._getframe(level).f_globals.get("__name__", "").startswith("riddler."):
        level += 1
    return level


def whole(
    name: str,
    value: object,
    low: int | None = None,
    high: int | None = None,
    kind: str = "a whole number",
) -> int:
    """A whole number from `low` to `high`. 1e6 is one; True and 2.5 are not."""
    if isinstance(value, np.integer):
        value = int(value)
    if (
        type(value) is int
        and (low is None or low <= value)
        and (high is None or value <= high)
    ):
        return value
    exact, allowed = _within(name, kind, value, low, high)
    if exact.denominator != 1:
        raise ValueError(must_be(name, allowed, value))
    return exact.numerator


def flag(name: str, value: object) -> bool:
    """True or False, and nothing that is merely truthy."""
    value = unwrapped(value)
    if not isinstance(value, bool | np.bool_):
        raise TypeError(must_be(name, "True or False", value))
    return bool(value)


def choice(name: str, value: object, options: Sequence[str], also: str = "") -> str:
    """One of `options`, in any case. `also` names what else the caller accepts."""
    value = unwrapped(value)
    if isinstance(value, str):
        for same in (str, lambda word: word.strip().lower()):
            if found := [option for option in options if same(option) == same(value)]:
                return found[0]
    *others, last = [*map(repr, options), *([also] if also else [])]
    error = ValueError if isinstance(value, str) else TypeError
    allowed = f"{', '.join(others)} or {last}" if others else last
    raise error(must_be(name, allowed, value))


def items(
    name: str, value: object, allowed: str, most: int, ordered: bool = True
) -> tuple[Any, ...]:
    """The items of a list, range, array, Series or generator: at most `most`.

    A set will do only where the order doesn't matter.
    """
    if isinstance(value, list | tuple) and len(value) <= most:
        return tuple(value)
    if (
        not isinstance(value, Iterable)
        or isinstance(value, str | bytes | Mapping)
        or (ordered and isinstance(value, Set))
        or getattr(value, "ndim", 1) == 0
        or hasattr(value, "columns")  # a DataFrame would yield its headings
    ):
        raise TypeError(must_be(name, allowed, value))
    if is_tally(value):
        raise TypeError(f"{name} must be {allowed}, not the result of value_counts()")
    # Stop early, so that range(10**12) is refused and not built.
    found = tuple(item for _, item in zip(range(most + 1), value, strict=False))
    if len(found) > most:
        raise ValueError(must_be(name, f"{allowed} (at most {most:,})", value))
    return found


def one_or_more(
    name: str, value: object, allowed: str, most: int, ordered: bool = True
) -> tuple[Any, ...]:
    """As `items`, where an empty list makes no sense."""
    found = items(name, value, allowed, most, ordered)
    if not found:
        raise ValueError(must_be(name, allowed, value))
    return found


def exactly(name: str, value: object, allowed: str, count: int) -> tuple[Any, ...]:
    """As `items`, where there must be just so many."""
    found = items(name, value, allowed, count)
    if len(found) != count:
        raise ValueError(must_be(name, allowed, value))
    return found


def labelled(name: str, value: Any) -> Mapping[Any, Any] | None:
    """A dict, or a Series as one. None for a list, or a Series numbered like one."""
    if isinstance(value, Mapping):
        return value
    if not is_series(value):
        return None
    if set(value.index) == set(range(len(value))) and not is_tally(value):
        return None
    if value.index.has_duplicates:
        twice = shown(value.index[value.index.duplicated()][0])
        raise ValueError(f"{name} must give each label once, not {twice} twice")
    return dict(value.items())


def is_tally(value: Any) -> bool:
    """Whether `value_counts` made this Series, so that its labels are the values."""
    return is_series(value) and value.name in ("count", "proportion")


def is_series(value: object) -> bool:
    pandas = sys.modules.get("pandas")  # loaded already, if this is one
    return pandas is not None and isinstance(value, pandas.Series)
