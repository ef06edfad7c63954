"""Who plays the Final and what they wager, read and checked."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from typing import Any, Literal, NamedTuple

import numpy as np

from riddler._core import checks
from riddler._core.distribution import Distribution

Chance = float | Fraction
Wager = int | Mapping[int, Chance] | Literal["optimal"]
Mix = dict[int, int]  # whole numbers in proportion to each wager's chance

HIGHEST = 10**12
MOST_EVEN_GAPS = 50_000  # in the leader's score, if both are right half the time
MOST_LADDER_BITS = 2_000  # otherwise: the gaps, times the length of a ladder's ratio
DOLLARS = "a whole number of dollars"


class Finalist(NamedTuple):
    score: int
    accuracy: Fraction

    def endings(self, mix: Mix) -> Mix:
        """The final scores that a mix of wagers leads to, in proportion."""
        right, out_of = self.accuracy.as_integer_ratio()
        endings: Counter[int] = Counter()
        for wager, weight in mix.items():
            endings[self.score + wager] += weight * right
            endings[self.score - wager] += weight * (out_of - right)
        return endings


def ratio_of(one: Finalist, other: Finalist) -> Fraction:
    """Of the chance that both are right to the chance that both are wrong."""
    right = one.accuracy * other.accuracy
    wrong = (1 - one.accuracy) * (1 - other.accuracy)
    return right / wrong if right and wrong else Fraction(1)


def least_gap(one: Finalist, other: Finalist) -> int:
    """The narrowest gap between unequal scores at which the safest mixes are found."""
    bits = max(4, *ratio_of(one, other).as_integer_ratio()).bit_length()
    even = one.accuracy == other.accuracy == 0.5
    most_gaps = MOST_EVEN_GAPS if even else MOST_LADDER_BITS // bits
    return max(one.score, other.score) // (most_gaps + 1) + 1


def too_close(one: Finalist, other: Finalist) -> bool:
    return 0 < abs(one.score - other.score) < least_gap(one, other)


def read_final(
    scores: Any, wagers: Any, accuracy: Any
) -> tuple[list[Finalist], list[Mix]]:
    """The finalists, and a mix each. That of an "optimal" wager is empty."""
    allowed = "a list of two or three scores"
    given = checks.items("scores", scores, allowed, 3)
    if len(given) < 2:
        raise ValueError(checks.must_be("scores", allowed, given))
    amounts = [checks.whole("each of scores", s, 0, HIGHEST, DOLLARS) for s in given]
    if isinstance(accuracy, str) or not np.iterable(accuracy):
        name, each = "accuracy", (accuracy,) * len(given)
    else:
        name = "each of accuracy"
        each = _one_each("accuracy", accuracy, "chance", scores, len(given))
    players = list(map(Finalist, amounts, (checks.number(name, p, 0, 1) for p in each)))
    wagers = ["optimal"] * len(given) if wagers is None else wagers
    asked = enumerate(_one_each("wagers", wagers, "wager", scores, len(given)))
    mixes = [_read_wager(f"wagers[{i}]", wager, amounts[i]) for i, wager in asked]
    # A float is read as typed, unless its 16 digits would put the mixes out of reach.
    if mixes == [{}, {}] and too_close(*players):
        each = tuple(map(_as_meant, each))
    return list(map(Finalist, amounts, (checks.rule(name, p) for p in each))), mixes


def _as_meant(chance: Any) -> Any:
    return checks.meant(Fraction(str(chance))) if isinstance(chance, float) else chance


def _one_each(
    name: str, value: Any, what: str, scores: Any, count: int
) -> tuple[Any, ...]:
    """A list in the order of `scores`. If both are Series, their labels are matched."""
    allowed = f"a list with one {what} for each of the {count} scores"
    found = checks.items(name, value, allowed, count)
    labels, order = checks.labelled(name, value), checks.labelled("scores", scores)
    if checks.is_series(value) and checks.is_series(scores):  # row numbers count too
        labels, order = dict(value.items()), dict(scores.items())
    if len(found) != count or (labels and order and set(labels) != set(order)):
        raise ValueError(checks.must_be(name, allowed, value))
    return tuple(labels[label] for label in order) if labels and order else found


def _read_wager(name: str, wager: Any, score: int) -> Mix:
    if isinstance(wager, str):
        checks.choice(name, wager, ["optimal"], "an amount or a mix of amounts")
        return {}
    if not hasattr(wager, "items"):
        return {checks.whole(name, wager, 0, score, DOLLARS): 1}
    chances: dict[int, Fraction] = {}
    for amount, chance in wager.items():
        amount = checks.whole(f"each wager in {name}", amount, 0, score, DOLLARS)
        chances[amount] = chances.get(amount, 0) + checks.number(
            f"each chance in {name}", chance, 0, 1
        )
    return Distribution(checks.adding_to_one(name, chances, wager))._weights
