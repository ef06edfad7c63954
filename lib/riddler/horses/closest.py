"""The race whose result is hardest to predict."""

import numpy as np
from numpy.typing import NDArray

# known[i, j] says that horse i is known to beat horse j, or is horse j.
Known = NDArray[np.bool_]


def closest_race(known: Known, lanes: int, places: int) -> list[int]:
    """The runners with the most doubt between them, of those tried."""
    above, below = known.sum(axis=0), known.sum(axis=1)
    odds = np.outer(below, above)
    chance = odds / (odds + odds.T)
    doubt = chance * chance.T * ~(known | known.T)
    hope = np.maximum(0, 1 - (above - 1) / places) if places < len(known) else above > 0
    worth = np.ceil(2**30 * doubt * np.outer(hope, hope))
    np.fill_diagonal(worth, -np.inf)
    field = np.arange(len(known))
    races, gain, total = [field], worth.copy(), np.zeros(len(known))
    for _ in range(lanes - 1):
        races.append(gain.argmax(axis=1))
        total += gain[field, races[-1]]
        gain += worth[races[-1]]
    return [int(lane[total.argmax()]) for lane in races]
