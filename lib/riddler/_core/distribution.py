"""The one answer to every question that begins "how likely?"."""

import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from itertools import accumulate, islice
from os import PathLike
from typing import TYPE_CHECKING, Any, TypeVar

from riddler._core import checks, extras
from riddler._core.numbers import brief, fraction

if TYPE_CHECKING:
    import pandas as pd

    from riddler._pictures.canvas import Picture

T = TypeVar("T", bound=Hashable)
U = TypeVar("U", bound=Hashable)


class Distribution(Mapping[T, Fraction]):
    """A read-only mapping from each possible outcome to its exact chance.

    The chances add up to 1, and the outcomes are in order if they have one. In a
    notebook or on the site, a distribution draws itself.

    Args:
        weights: Each outcome's chance, or any numbers in proportion to the chances.
        name: What an outcome is, to label the picture.

    >>> die = Distribution({face: 1 for face in range(1, 7)})
    >>> die[6]
    Fraction(1, 6)
    >>> die
    Distribution(6 outcomes from 1 to 6, mean 3.5)
    """

    # Whole numbers out of one total: reducing each Fraction would be the main cost.
    __slots__ = ("_name", "_total", "_weights")

    def __init__(self, weights: Mapping[T, Any], name: str = "Outcome") -> None:
        if not hasattr(weights, "items"):
            allowed = "a dict of outcomes and their chances"
            raise TypeError(checks.must_be("weights", allowed, weights))
        exact: dict[T, int | Fraction] = {}
        for outcome, weight in weights.items():
            if type(weight) is not int or weight < 0:
                weight = checks.number("each of weights", weight, 0)
            exact[outcome] = exact.get(outcome, 0) + weight  # a Series may repeat one
        outcomes = [outcome for outcome, weight in exact.items() if weight]
        if not outcomes:
            allowed = "a dict with some chance above 0"
            raise ValueError(checks.must_be("weights", allowed, weights))
        with suppress(TypeError):
            outcomes = sorted(outcomes)  # type: ignore[type-var]
        scale = math.lcm(*{weight.denominator for weight in exact.values()})
        self._weights = {outcome: int(exact[outcome] * scale) for outcome in outcomes}
        self._total = sum(self._weights.values())
        self._name = str(name)

    def __getitem__(self, outcome: T) -> Fraction:
        return fraction(self._weights[outcome], self._total)

    def __iter__(self) -> Iterator[T]:
        return iter(self._weights)

    def __len__(self) -> int:
        return len(self._weights)

    def chance(self, event: Callable[[T], object]) -> Fraction:
        """The chance of an outcome for which `event` is true.

        >>> coinball.outcomes(tosses=2).chance(lambda lead: lead > 0)
        Fraction(1, 4)
        """
        return fraction(sum(self._where(event).values()), self._total)

    def given(self, event: Callable[[T], object]) -> "Distribution[T]":
        """The distribution once you know that `event` is true.

        >>> Distribution({-1: 2, 1: 1, 3: 1}).given(lambda lead: lead > 0).mean()
        Fraction(2, 1)
        """
        if not (weights := self._where(event)):
            raise ValueError(f"event must be true of some outcome of {self!r}")
        return Distribution(weights, self._name)

    def map(
        self, function: Callable[[T], U], name: str = "Outcome"
    ) -> "Distribution[U]":
        """The distribution of `function(outcome)`, with a `name` for its picture.

        >>> dict(Distribution({-1: 1, 0: 2, 1: 1}).map(abs))
        {0: Fraction(1, 2), 1: Fraction(1, 2)}
        """
        _check_function("function", function)
        weights: dict[U, int] = {}
        for outcome, weight in self._weights.items():
            new = function(outcome)
            if not isinstance(new, Hashable):
                allowed = "a number, a string, a tuple or the like"
                raise TypeError(checks.must_be("function's result", allowed, new))
            weights[new] = weights.get(new, 0) + weight
        return Distribution(weights, name)

    def mean(self) -> Fraction:
        """The average outcome. Use `map` first if the outcomes are not numbers.

        >>> Distribution({0: 0.25, 10: 0.75}).mean()
        Fraction(15, 2)
        """
        return self._mean_power(1, "mean")

    def variance(self) -> Fraction:
        """The average squared distance from the mean.

        >>> Distribution({face: 1 for face in range(1, 7)}).variance()
        Fraction(35, 12)
        """
        return fraction(self._mean_power(2, "variance") - self.mean() ** 2)

    def quantile(self, q: float | Fraction) -> T:
        """The least outcome by which the chances add up to `q` or more.

        >>> Distribution({0: 2, 10: 2, 1000: 1}).quantile(0.9)
        1000
        """
        wanted = checks.number("q", q, 0, 1)
        if isinstance(q, float):  # 5 / 6 is a shade over five sixths
            wanted = checks.meant(wanted)
        try:
            outcomes = sorted(self._weights)  # type: ignore[type-var]
        except TypeError:
            allowed = (
                "in some order, for a median or quantile (use map to pick a number)"
            )
            raise TypeError(checks.must_be("outcomes", allowed, list(self))) from None
        passed = accumulate(self._weights[outcome] for outcome in outcomes)
        return outcomes[bisect_left(list(passed), wanted * self._total)]

    def median(self) -> T:
        """The first outcome, in order, by which half of the chance has been reached.

        >>> Distribution({0: 2, 10: 2, 1000: 1}).median()
        10
        """
        return self.quantile(Fraction(1, 2))

    def mode(self) -> T:
        """The likeliest outcome, or the first of them if several tie.

        >>> Distribution({"win": 3, "lose": 2}).mode()
        'win'
        """
        return max(self._weights, key=self._weights.__getitem__)

    def to_pandas(self, exact: bool = False) -> "pd.Series[Any]":
        """The chances as a Series of floats or, if `exact`, of Fractions.

        >>> Distribution({0: 1, 1: 3}).to_pandas().cumsum().tolist()
        [0.25, 1.0]
        """
        with extras.needed():
            import pandas as pd
        chances = dict(self) if checks.flag("exact", exact) else self._floats()
        series: pd.Series[Any] = pd.Series(chances, name="chance")
        return series.rename_axis(self._name) if series.index.nlevels == 1 else series

    def save(self, path: str | PathLike[str]) -> None:
        """Write the distribution's picture to a file whose name ends in .svg."""
        self._picture().save(path)

    def _mean_power(self, power: int, purpose: str) -> Fraction:
        name = f"each outcome, for a {purpose} (use map to pick a number from it),"
        sums: dict[int, int] = defaultdict(int)  # by denominator, as there are few
        for key, weight in self._weights.items():
            x = key if isinstance(key, int) else checks.number(name, _plain(key))
            sums[x.denominator] += weight * x.numerator**power
        total = sum(Fraction(top, bottom**power) for bottom, top in sums.items())
        return fraction(total, self._total)

    def _picture(self) -> "Picture":
        from riddler._pictures import charts  # which is built on this package

        return charts.bars(self._floats(), self._name, self._mean_if_any())

    def _where(self, event: Callable[[T], object]) -> dict[T, int]:
        _check_function("event", event)
        return {x: weight for x, weight in self._weights.items() if event(x)}

    def _floats(self) -> dict[T, float]:
        return {x: weight / self._total for x, weight in self._weights.items()}

    def _mean_if_any(self) -> Fraction | None:
        if not any(isinstance(_plain(x), bool) for x in islice(self, 2)):
            with suppress(TypeError, ValueError):
                return self.mean()
        return None

    def __repr__(self) -> str:
        size = "1 outcome" if len(self) == 1 else f"{len(self):,} outcomes"
        if (mean := self._mean_if_any()) is None:
            mode = self.mode()
            likeliest = f"{checks.shown(mode)} with chance {brief(self[mode])}"
            return f"Distribution({size}, the likeliest {likeliest})"
        outcomes = list(self)
        ends = f"from {brief(outcomes[0])} to {brief(outcomes[-1])}"
        return f"Distribution({size} {ends}, mean {brief(mean)})"

    def _repr_html_(self) -> str:
        return self._picture().html


def _plain(outcome: Any) -> Any:
    return outcome.item() if hasattr(outcome, "item") else outcome  # numpy's scalars


def _check_function(name: str, value: object) -> None:
    if not callable(value):
        allowed = "a function of an outcome, such as lambda outcome: outcome == 0"
        raise TypeError(checks.must_be(name, allowed, value))
