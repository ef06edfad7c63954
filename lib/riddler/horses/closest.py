"""Choose a race whose result is hard to predict.

Every machine makes the same choice. Each step on floats is one that the standard rounds
exactly, and the only sums of many terms are of whole numbers.
"""

import numpy as np
from numpy.typing import NDArray

from riddler.horses.rules import Result

# known[i, j] says that horse i is known to beat horse j, or is horse j.
Known = NDArray[np.bool_]
Floats = NDArray[np.float64]

TRIES = 32  # races built at each turn: more gain nothing that can be measured


def choose_race(known: Known, lanes: int, places: int) -> list[int]:
    """The next runners, while some of the first `places` are not yet settled."""
    field = len(known)
    # A small field, or a few places on a narrow track, is mostly a knockout. There the
    # closest race gains little, and at some sizes it loses.
    if field <= 3 * lanes or (places < field and places * (lanes - 2) <= 8):
        return leading_race(known, lanes, places)
    return closest_race(worth_of_pairs(known, lanes, places), lanes)


def leading_race(known: Known, lanes: int, places: int) -> list[int]:
    """BlitzRank's rule: the fewest known above, and then the fewest below."""
    above, below = known.sum(axis=0), known.sum(axis=1)
    waiting = np.flatnonzero((above + below <= len(known)) & (above <= places))
    return sorted(waiting.tolist(), key=lambda h: (above[h], below[h]))[:lanes]


def worth_of_pairs(known: Known, lanes: int, places: int) -> Floats:
    """The doubt between each two horses, less if they have little hope of a place."""
    early, late = likely_times(known)
    above, placed = known.sum(axis=0), settled(known)
    contenders = above <= places
    # The more horses must go out for each open place, the more a defeat tells. With
    # every place wanted, all have the same hope.
    crowding = (contenders.sum() - places) / ((places - placed) * (lanes - 1))
    hope = contenders / (1 + crowding * (np.maximum(above - placed, 1) - late))
    worth = doubt(early, late) * ~(known | known.T) * np.outer(hope, hope)
    return np.asarray(np.ceil(2**32 * worth))


def take_in(known: Known, result: Result) -> None:
    """Add as much of a result as fits, which leaves no two of its runners in doubt."""
    for place, worse in enumerate(result):
        for better in reversed(result[:place]):
            if not (known[better, worse] or known[worse, better]):
                known[known[:, better] & ~known[:, worse]] |= known[worse]


def settled(known: Known) -> int:
    """How many of the leading places are certain."""
    below = np.sort(known.sum(axis=1))[::-1]
    return int(np.cumprod(below == np.arange(len(known), 0, -1)).sum())


def likely_times(known: Known) -> tuple[Floats, Floats]:
    """How early and how late each horse may finish, on a clock from 0 to 1."""
    beats = known & ~known.T
    above, below = known.sum(axis=0), known.sum(axis=1)
    time = above / (above + below)
    for _ in range(5):
        early = np.where(beats.T, time, 0).max(axis=1)  # the slowest that beat it
        late = np.where(beats, time, 1).min(axis=1)  # the fastest that it beat
        time = (early + late) / 2
    return early, late


def doubt(early: Floats, late: Floats) -> Floats:
    """For each two horses, from 0 for a foregone result to 1 for a toss-up."""
    time, spread = (early + late) / 2, np.square(late - early)
    gap: Floats = np.subtract.outer(time, time)
    blur: Floats = np.add.outer(spread, spread)
    return blur / (blur + 3 * gap * gap)


def closest_race(worth: Floats, lanes: int) -> list[int]:
    """Fill each lane with the horse worth most against those in the race already."""
    queue = np.argsort(-worth.sum(axis=1), kind="stable")  # the earlier wins a tie
    worth = worth[np.ix_(queue, queue)]
    tries = np.arange(min(TRIES, len(queue)))  # each starts from a different horse
    races, gain, total = [tries], worth[tries], np.zeros(len(tries))
    for _ in range(lanes - 1):
        gain[tries, races[-1]] = -np.inf
        races.append(gain.argmax(axis=1))
        total += gain[tries, races[-1]]
        gain += worth[races[-1]]
    race = np.array(races)[:, total.argmax()]
    # Don't trouble the judge with a runner that can show nothing.
    return [int(queue[horse]) for horse in race if worth[horse, race].any()]
