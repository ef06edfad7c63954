"""What a list of race results proves about the horses and the podium."""

from collections.abc import Iterable
from copy import copy

from riddler._core.checks import must_be, whole
from riddler._core.numbers import counted
from riddler.horses.ahead import learn, linked, members, read_results, upset
from riddler.horses.limits import MOST_PLACES, MOST_PODIUMS, MOST_STUDIED
from riddler.horses.rules import HORSES, PLACES, Result, read_podium


class Knowledge:
    """All that follows from some race results. It never changes once made.

    If one horse beat a second, and the second beat a third, the first is known to
    be faster than the third, though they never met.

    Args:
        history: Up to 5,000 results, each fastest first, such as `Track.history`.
        horses: The size of the field, at most 200.
        places: The length of the podium, at most 10. A smaller field fills what
            it can.

    >>> horses.Knowledge([(2, 0), (0, 1)], horses=4, places=2)
    Knowledge(2 races, 3 of 4 horses still in contention)
    """

    def __init__(
        self,
        history: Iterable[Iterable[int]] = (),
        horses: int = HORSES,
        places: int = PLACES,
    ) -> None:
        horses = whole("horses", horses, 1, MOST_STUDIED)
        self._places = min(whole("places", places, 1, MOST_PLACES), horses)
        results, self._ahead = read_results("history", history, horses)
        self._history = tuple(results)

    @property
    def history(self) -> tuple[Result, ...]:
        """The results, in the order of the races.

        >>> horses.Knowledge([[1, 0]]).history
        ((1, 0),)
        """
        return self._history

    @property
    def horses(self) -> int:
        """The size of the field.

        >>> horses.Knowledge().horses
        25
        """
        return len(self._ahead)

    @property
    def places(self) -> int:
        """The length of the podium.

        >>> horses.Knowledge(horses=2).places
        2
        """
        return self._places

    def faster(self, horse: int) -> tuple[int, ...]:
        """The horses known to be faster than this one, by number.

        >>> horses.Knowledge([(2, 0), (0, 1)]).faster(1)
        (0, 2)
        """
        return tuple(members(self._ahead[whole("horse", horse, 0, self.horses - 1)]))

    def slower(self, horse: int) -> tuple[int, ...]:
        """The horses known to be slower than this one, by number.

        >>> horses.Knowledge([(2, 0), (0, 1)]).slower(2)
        (0, 1)
        """
        horse = whole("horse", horse, 0, self.horses - 1)
        return tuple(h for h, bits in enumerate(self._ahead) if bits >> horse & 1)

    def groups(self) -> tuple[tuple[int, ...], ...]:
        """The field, split into groups of horses that races have linked.

        >>> horses.Knowledge([(2, 0), (2, 3)], horses=4).groups()
        ((0, 2, 3), (1,))
        """
        groups = linked(self._ahead, 2**self.horses - 1)
        return tuple(sorted(tuple(members(group)) for group in groups))

    def contenders(self) -> tuple[int, ...]:
        """The horses that may be on the podium, by number. The rest are out.

        >>> horses.Knowledge([(4, 3, 2, 1)], horses=5).contenders()
        (0, 2, 3, 4)
        """
        return tuple(
            horse
            for horse, bits in enumerate(self._ahead)
            if bits.bit_count() < self._places
        )

    def podiums(self) -> tuple[Result, ...]:
        """Every podium that fits the results, if there are at most 100,000.

        The podium is certain when there is just one.

        >>> horses.Knowledge([(0, 1), (0, 2)], horses=3).podiums()
        ((0, 1, 2), (0, 2, 1))
        """
        contenders = self.contenders()
        found: list[tuple[Result, int]] = [((), 0)]
        for _ in range(self._places):
            shorter, found = found, []
            for podium, placed in shorter:
                found += [
                    ((*podium, horse), placed | 1 << horse)
                    for horse in contenders
                    if not placed >> horse & 1 and not self._ahead[horse] & ~placed
                ]
                if len(found) > MOST_PODIUMS:
                    allowed = f"few enough to leave at most {MOST_PODIUMS:,} podiums"
                    refusal = must_be("places", allowed, self._places)
                    raise ValueError(f"{refusal}; contenders() has no such limit")
        return tuple(podium for podium, _ in found)

    def counterexample(self, podium: Iterable[int]) -> Result | None:
        """An order of the field that fits the results but has another podium.

        None if there is no such order, which is to say that `podium` is certain.

        >>> horses.Knowledge([(0, 1), (0, 2)], horses=3).counterexample([0, 1, 2])
        (0, 2, 1)
        """
        named = read_podium(podium, self.horses, self._places, name="podium")
        return upset(self._ahead, named, self._places, "order")

    def _after(self, result: Result) -> "Knowledge":
        after = copy(self)
        after._ahead = learn(self._ahead, result)
        after._history = (*self._history, result)
        return after

    def __repr__(self) -> str:
        return (
            f"Knowledge({counted(len(self._history), 'race')}, {len(self.contenders())}"
            f" of {counted(self.horses, 'horse')} still in contention)"
        )


def check_knowledge(knowledge: object) -> None:
    if not isinstance(knowledge, Knowledge):
        allowed = "a Knowledge, such as Knowledge(track.history)"
        raise TypeError(must_be("knowledge", allowed, knowledge))
