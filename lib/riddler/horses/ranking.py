"""Rank any list a few at a time, in few races on average."""

from collections.abc import Callable, Hashable, Iterable
from itertools import combinations
from math import lgamma
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from riddler._core import checks
from riddler._core.checks import must_be, shown, whole
from riddler._core.numbers import counted
from riddler.horses.closest import Known, choose_race, settled, take_in
from riddler.horses.limits import MOST_RANKED, MOST_RESULTS
from riddler.horses.rules import LANES, Result

T = TypeVar("T", bound=Hashable)


class Ranking(Generic[T]):
    """Put your own items in order, by asking a judge about a few at a time.

    Each race is one whose result is hard to predict. That takes few races on
    average, where `best_plan` takes the fewest in the worst case. The same items and
    history give the same next race on any machine. It assumes nothing about the order
    in which the items come, so a list that is nearly sorted saves no races.

    Args:
        items: Up to 1,000 different things that could be a dict's keys, such as names.
        lanes: The most that the judge is asked about at once, from 2 up.
        places: How many of the best to find, in order. None is all of them.
        after: Results to start from, such as an earlier ranking's `history`.

    >>> ranking = horses.Ranking(["fig", "banana", "pear", "apple"], lanes=3)
    >>> ranking.run(lambda fruit: sorted(fruit, key=len))
    ('fig', 'pear', 'apple', 'banana')
    """

    def __init__(
        self,
        items: Iterable[T],
        lanes: int = LANES,
        places: int | None = None,
        after: Iterable[Iterable[T]] = (),
    ) -> None:
        self._items = checks.items("items", items, "a list", MOST_RANKED, ordered=False)
        self._numbers = _numbered("items", self._items)
        field = len(self._items)
        self._lanes = min(whole("lanes", lanes, 2), field)
        self._places = (
            field if places is None else min(whole("places", places, 1), field)
        )
        results = checks.items("after", after, "a list of results", MOST_RESULTS)
        self._state = self._start().after(
            self._read(f"result {n} of after", r) for n, r in enumerate(results, 1)
        )

    def next_race(self) -> tuple[T, ...]:
        """The items to put in order next, or () once the places are certain.

        >>> horses.Ranking(["a", "b", "c", "d"], lanes=3).next_race()
        ('a', 'b', 'c')
        """
        if self.settled == self._places:
            return ()
        runners = choose_race(self._state.known, self._lanes, self._places)
        return self._named(sorted(runners))

    def record(self, order: Iterable[T]) -> None:
        """Take a result: any two or more of the items, best first.

        It needn't be the race that was suggested. Where it contradicts earlier results
        they stand, and the rest of it is kept as far as it fits: see `conflicts`.

        >>> ranking = horses.Ranking(["tea", "milk", "cocoa"])
        >>> ranking.record(["cocoa", "tea"])
        >>> ranking.history
        (('cocoa', 'tea'),)
        """
        self._state = self._state.after([self._read("order", order)])

    def undo(self) -> None:
        """Take back the last result, with all that followed from it.

        >>> ranking = horses.Ranking([1, 2, 3], after=[(1, 2), (2, 3)])
        >>> ranking.undo()
        >>> ranking.history
        ((1, 2),)
        """
        if not self._state.results:
            raise ValueError("there is no result to undo")
        self._state = self._start().after(self._state.results[:-1])

    def run(self, judge: Callable[[list[T]], Iterable[T]]) -> tuple[T, ...]:
        """Ask `judge` about each race until the places are certain, and return `order`.

        The judge gets a list, and returns the same items, best first. If it fails or
        is interrupted, every result so far is kept, and `run` can be called again.

        >>> horses.Ranking([30, 10, 40, 20], lanes=2, places=2).run(sorted)
        (10, 20)
        """
        if not callable(judge):
            raise TypeError(must_be("judge", "a function that orders a list", judge))
        while race := self.next_race():
            result = self._read("the judge's answer", judge(list(race)), race)
            self._state = self._state.after([result])
        return self.order

    @property
    def order(self) -> tuple[T, ...]:
        """The top places, as best known so far. The first `settled` are certain.

        >>> horses.Ranking(["tea", "milk", "cocoa"], after=[("cocoa", "tea")]).order
        ('cocoa', 'milk', 'tea')
        """
        return self._named(self._best_guess())

    @property
    def settled(self) -> int:
        """How many of the leading places in `order` are certain.

        >>> horses.Ranking([1, 2, 3], after=[(1, 2), (1, 3)]).settled
        1
        """
        return min(settled(self._state.known), self._places)

    @property
    def races_left(self) -> int:
        """An estimate of the races still to come, which is 0 only when it is done.

        >>> horses.Ranking(range(25)).races_left
        15
        """
        known, lanes, places = self._state.known, self._lanes, self._places
        if self.settled == places:
            return 0
        above, below = known.sum(axis=0), known.sum(axis=1)
        unbeaten, contenders = (above == self.settled + 1).sum(), above <= places
        if (contenders & (above + below <= len(known))).sum() <= lanes:
            return 1
        # Races to leave one unbeaten, and to sort the places. The weights are fitted.
        knockout = (unbeaten - 1) / (lanes - 1) * (1 - places / contenders.sum() / 2)
        rivals = (~(known | known.T) & contenders)[self._best_guess()].sum(axis=1)
        rate = 0.4 / lgamma(lanes + 1) + 0.33 / (lanes - 1)
        return round(float(1 + knockout + rate * np.log1p(rivals / 2).sum()))

    @property
    def history(self) -> tuple[tuple[T, ...], ...]:
        """The results so far, as `after` takes them back.

        >>> horses.Ranking(["tea", "milk"], after=[["milk", "tea"]]).history
        (('milk', 'tea'),)
        """
        return tuple(map(self._named, self._state.results))

    @property
    def conflicts(self) -> tuple[tuple[T, ...], ...]:
        """(better, worse) for each pair in a result that earlier ones had contradicted.

        >>> horses.Ranking([1, 2, 3], after=[(1, 2), (2, 3), (3, 1)]).conflicts
        ((3, 1),)
        """
        return tuple(map(self._named, self._state.conflicts))

    def __repr__(self) -> str:
        return (
            f"Ranking({counted(len(self._items), 'item')}, "
            f"{counted(len(self._state.results), 'race')} run, "
            f"{self.settled:,} of {counted(self._places, 'place')} settled)"
        )

    def _start(self) -> "_State":
        return _State(np.eye(len(self._items), dtype=bool), (), ())

    def _best_guess(self) -> list[int]:
        known = self._state.known
        behind = known.sum(axis=0) / known.sum(axis=1)
        return list(np.argsort(behind, kind="stable")[: self._places].tolist())

    def _named(self, horses: Iterable[int]) -> tuple[T, ...]:
        return tuple(self._items[horse] for horse in horses)

    def _read(self, name: str, order: object, race: tuple[T, ...] = ()) -> Result:
        """A result by the items' numbers. It must be of just this `race`, if any."""
        allowed = "a list of two or more items, best first"
        given = _numbered(name, checks.items(name, order, allowed, MOST_RANKED))
        for item in given:
            if item not in (race or self._numbers):
                among = "in the race" if race else "one of the items"
                raise ValueError(f"{name} has {shown(item)}, which is not {among}")
        for item in race:
            if item not in given:
                raise ValueError(
                    f"{name} leaves out {shown(item)}, which is in the race"
                )
        if len(given) < 2:
            raise ValueError(must_be(name, allowed, list(given)))
        return tuple(self._numbers[item] for item in given)


class _State(NamedTuple):
    """Replaced whole, so that an interruption can't leave half a result."""

    known: Known
    results: tuple[Result, ...]
    conflicts: tuple[Result, ...]

    def after(self, more: Iterable[Result]) -> "_State":
        known, results, conflicts = self.known.copy(), tuple(more), [*self.conflicts]
        for result in results:
            conflicts += [(a, b) for a, b in combinations(result, 2) if known[b, a]]
            take_in(known, result)
        return _State(known, self.results + results, tuple(conflicts))


def _numbered(name: str, items: Iterable[T]) -> dict[T, int]:
    numbers: dict[T, int] = {}
    for item in items:
        try:
            if item in numbers:
                raise ValueError(f"{name} must not have {shown(item)} twice")
        except TypeError:
            allowed = "hashable, like a string, a number or a tuple"
            raise TypeError(must_be(f"each item in {name}", allowed, item)) from None
        numbers[item] = len(numbers)
    return numbers
