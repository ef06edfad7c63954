"""Who plays the Final and what they wager, read and checked."""

import re
import warnings
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise, product
from math import prod
from typing import Any, NamedTuple

import numpy as np

from riddler._core import checks
from riddler._core.distribution import Distribution
from riddler.jeopardy.wagering.habits import HABITS, Mix, mix_of

Chance = float | Fraction
Scores = Iterable[int | str] | Mapping[str, int | str]
Accuracy = Chance | Iterable[Chance] | Mapping[str, Chance]
Wager = int | str | Mapping[Any, Chance]
Wagers = Iterable[Wager] | Mapping[str, Wager]

RIGHT, WRONG = 1, -1  # what an answer does with the wager
HIGHEST = 10**12
MOST_EVEN_GAPS = 50_000  # in the leader's score, if both answers are a coin's toss
MOST_LADDER_BITS = 2_000  # otherwise: the gaps, times the length of a ladder's ratio
MOST_LISTED = 200_000  # of wagers whose chances are listed dollar by dollar
DOLLARS = "a whole number of dollars"
AMOUNT = re.compile(  # with the minus signs and full-width marks that keyboards give
    r"(?:[$\uff04]\s*)?(?:(?P<minus>[-\u2212\u2013\uff0d])\s*|\+)?(?:[$\uff04]\s*)?"
    r"(?P<digits>\d{1,30}|(?![0\uff10])\d{1,3}(?:[,\uff0c\s]\d{3}){1,9})"
    r"(?:[.\uff0e][0\uff10]{1,2})?"
)


class Finalist(NamedTuple):
    score: int
    accuracy: Fraction
    correlation: Fraction = Fraction(0)  # the same for all in one Final


class Podium(NamedTuple):
    """A Final as it was asked for. The mix of an "optimal" wager is empty."""

    players: list[Finalist]
    mixes: list[Mix]
    names: tuple[str, ...]


@lru_cache(maxsize=64)
def answers(*players: Finalist) -> tuple[dict[int, dict[tuple[int, ...], int]], int]:
    """How often the answers fall each way, by the first's and then the others'.

    They are whole numbers, out of the total that comes with them.
    """
    shared = players[0].correlation
    total = shared.denominator * prod(p.accuracy.denominator for p in players)
    ways: dict[int, dict[tuple[int, ...], int]] = {RIGHT: {}, WRONG: {}}
    for way in product((RIGHT, WRONG), repeat=len(players)):
        right, wrong = (
            [p.accuracy for p, given in zip(players, way, strict=True) if given == a]
            for a in (RIGHT, WRONG)
        )
        apart = prod(right) * prod(1 - accuracy for accuracy in wrong)
        together = max(0, min(right, default=1) - max(wrong, default=0))
        ways[way[0]][way[1:]] = int(total * (apart + shared * (together - apart)))
    return ways, total


def ends_of(wager: int | range) -> tuple[int, int]:
    """The least and the most that one wager of a mix may be."""
    return (wager.start, wager.stop - 1) if isinstance(wager, range) else (wager, wager)


def ratio_of(one: Finalist, other: Finalist) -> Fraction:
    """Of the chance that both are right to the chance that both are wrong."""
    ways, _ = answers(one, other)
    right, wrong = ways[RIGHT][RIGHT,], ways[WRONG][WRONG,]
    return Fraction(right, wrong) if right and wrong else Fraction(1)


def least_gap(one: Finalist, other: Finalist) -> int:
    """The narrowest gap between unequal scores at which the safest mixes are found."""
    bits = max(4, *ratio_of(one, other).as_integer_ratio()).bit_length()
    even = one.accuracy == other.accuracy == 0.5 and not one.correlation
    most_gaps = MOST_EVEN_GAPS if even else MOST_LADDER_BITS // bits
    return max(one.score, other.score) // (most_gaps + 1) + 1


def too_close(one: Finalist, other: Finalist) -> bool:
    return 0 < abs(one.score - other.score) < least_gap(one, other)


def read_amount(name: str, value: Any, low: int = -HIGHEST, high: int = HIGHEST) -> int:
    """Whole dollars, as a number or as people type them. What is unclear is refused."""
    if isinstance(value, str):
        if not (typed := AMOUNT.fullmatch(value.strip())):
            allowed = "whole dollars, written like 18200 or $18,200"
            raise ValueError(checks.must_be(name, allowed, value))
        value = int(re.sub(r"\D", "", typed["digits"])) * (-1 if typed["minus"] else 1)
    return checks.whole(name, value, low, high, DOLLARS)


def read_final(
    scores: Any, wagers: Any, accuracy: Any, correlation: Any, advising: bool = False
) -> Podium:
    """The arguments of `final` or, if `advising`, of `advise`."""
    allowed = "a list of one to three scores, or a dict of them by name"
    named = checks.labelled("scores", scores) or {}
    split = _split_by_a_comma(scores)
    if split and len(scores) > 3:
        raise ValueError(f"{checks.must_be('scores', allowed, scores)}. {split}")
    given = checks.one_or_more("scores", list(named.values()) or scores, allowed, 3)
    if split and advising:  # `final` is also for toy games, such as [5, 0]
        count = f"{checks.shown(scores)} is read as {len(given)} scores"
        warnings.warn(f"{count}. {split}", stacklevel=3)
    amounts = [read_amount("each of scores", score) for score in given]
    if isinstance(accuracy, str) or not np.iterable(accuracy):
        name, each = "accuracy", (accuracy,) * len(given)
    else:
        name = "each of accuracy"
        each = _one_each("accuracy", accuracy, "chance", scores, len(given))
    argument = "rivals" if advising else "wagers"
    words = [*HABITS] if advising else ["optimal", *HABITS]
    if advising and isinstance(wagers, str):
        wagers = [
            checks.choice(argument, wagers, words, "a list with one wager each")
        ] * len(given)
    elif wagers is None and not advising:
        wagers = ["optimal"] * len(given)
    asked = _one_each(argument, wagers, "wager", scores, len(given))
    mixes = [
        _read_wager(f"{argument}[{checks.shown(key)}]", wager, score, amounts, words)
        for key, wager, score in zip(named or range(3), asked, amounts, strict=False)
    ]

    def finalists(read: Any) -> list[Finalist]:
        shared = read("correlation", correlation, 0, 1)
        chances = (read(name, chance, 0, 1) for chance in each)
        return [Finalist(s, p, shared) for s, p in zip(amounts, chances, strict=True)]

    # A float is read as typed, unless its 16 digits would put the mixes out of reach.
    free = [p for p, m in zip(finalists(checks.number), mixes, strict=True) if not m]
    if len(free) == 2 and too_close(*free):
        each, correlation = tuple(map(_as_meant, each)), _as_meant(correlation)
    return Podium(finalists(checks.rule), mixes, tuple(map(str, named)))


def _split_by_a_comma(amounts: Any) -> str:
    """What to say of a list such as [18,200], if `amounts` looks like one."""
    for head, tail in pairwise(amounts[:9] if type(amounts) in (list, tuple) else ()):
        numbers = type(head) is type(tail) is int
        if numbers and 0 < abs(head) < 100 and (tail == 0 or 100 <= tail < 1000):
            return (
                "A comma splits a number in two: "
                f'for {head},{tail:03} write {head}{tail:03} or "{head},{tail:03}"'
            )
    return ""


def _as_meant(chance: Any) -> Any:
    return checks.meant(Fraction(str(chance))) if isinstance(chance, float) else chance


def _one_each(
    name: str, value: Any, what: str, scores: Any, count: int
) -> tuple[Any, ...]:
    """A list in the order of `scores`. If both have labels, those are matched."""
    allowed = f"a list with one {what} for each of the {count} scores"
    labels, order = checks.labelled(name, value), checks.labelled("scores", scores)
    if checks.is_series(value) and checks.is_series(scores):  # row numbers count too
        labels, order = dict(value.items()), dict(scores.items())
    if labels and order:
        if set(labels) != set(order) or len(order) != count:
            allowed += f", or a dict with the names {checks.shown(list(order))}"
            raise ValueError(checks.must_be(name, allowed, value))
        return tuple(labels[label] for label in order)
    if (split := _split_by_a_comma(value)) and what == "wager" and len(value) > count:
        raise ValueError(f"{checks.must_be(name, allowed, value)}. {split}")
    if len(found := checks.items(name, value, allowed, count)) != count:
        problem, split = checks.must_be(name, allowed, value), _split_by_a_comma(scores)
        raise ValueError(f"{problem}. {split}" if split else problem)
    return found


def _read_wager(
    name: str, wager: Any, score: int, scores: list[int], words: list[str]
) -> Mix:
    if isinstance(wager, str) and not re.search(r"\d", wager):
        word = checks.choice(name, wager, words, "an amount (or a mix)")
        return {} if word == "optimal" and score > 0 else mix_of(word, score, scores)
    most = max(score, 0)
    if not hasattr(wager, "items"):
        return {read_amount(name, wager, 0, most): 1}
    chances: dict[Any, Fraction] = {}
    for amount, chance in wager.items():
        if isinstance(amount, range) and amount and amount.step == 1:
            for end in ends_of(amount):
                read_amount(f"each wager in {name}", end, 0, most)
        else:
            amount = read_amount(f"each wager in {name}", amount, 0, most)
        chances[amount] = chances.get(amount, 0) + checks.number(
            f"each chance in {name}", chance, 0, 1
        )
    return Distribution(checks.adding_to_one(name, chances, wager))._weights
