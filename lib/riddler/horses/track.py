"""A track: it runs races by the rules, counts them, and never tells a speed."""

from collections.abc import Iterable

from riddler._core.checks import one_or_more, whole
from riddler._core.numbers import counted
from riddler.horses.limits import MOST_HORSES
from riddler.horses.rules import (
    LANES,
    Result,
    distinct_horses,
    read_runners,
    takes_a_list,
)


class Track:
    """A field of horses whose speeds are fixed, and a track to race them on.

    Give a plan `track.race` and nothing else, so that all it can learn is who
    finished ahead of whom.

    Args:
        order: The horses 0 to n - 1, fastest first. At most 100,000.
        lanes: The most horses that can run at once.

    >>> track = horses.Track([3, 0, 2, 1], lanes=3)
    >>> track.race([0, 1, 3])
    (3, 0, 1)
    >>> track
    Track(4 horses, 3 lanes, 1 race run)
    """

    def __init__(self, order: Iterable[int], lanes: int = LANES) -> None:
        allowed = "a list of the horses 0 to n - 1, fastest first"
        field = one_or_more("order", order, allowed, MOST_HORSES)
        ranked = distinct_horses("order", field, len(field))
        self._rank = {horse: rank for rank, horse in enumerate(ranked)}
        self._lanes = whole("lanes", lanes, low=1)
        self._history: list[Result] = []

    @takes_a_list
    def race(self, runners: Iterable[int]) -> Result:
        """Race from one to `lanes` different horses, and return them fastest first.

        >>> horses.Track([2, 1, 0]).race([0, 2])
        (2, 0)
        """
        entered = read_runners(runners, len(self._rank), self._lanes)
        self._history.append(tuple(sorted(entered, key=self._rank.__getitem__)))
        return self._history[-1]

    @property
    def history(self) -> tuple[Result, ...]:
        """The result of every race so far, so its length counts the races.

        >>> track = horses.Track([2, 1, 0])
        >>> track.race([0, 1]), track.race([1, 2])
        ((1, 0), (2, 1))
        >>> len(track.history)
        2
        """
        return tuple(self._history)

    def __repr__(self) -> str:
        return (
            f"Track({counted(len(self._rank), 'horse')}, "
            f"{counted(self._lanes, 'lane')}, "
            f"{counted(len(self._history), 'race')} run)"
        )
