"""What a simulation returns: a sampled mean and its interval."""

import math
from dataclasses import dataclass
from fractions import Fraction
from statistics import NormalDist

Z = NormalDist().inv_cdf(0.9995)  # 99.9%, so that a miss is news


@dataclass(frozen=True, repr=False)
class Estimate:
    """A sampled chance, `mean`, with its 99.9% interval from `low` to `high`.

    `value in estimate` says whether the interval holds a value.

    >>> from riddler import coinball
    >>> estimate = coinball.simulate(tosses=2, games=2000, seed=1)
    >>> 3 / 8 in estimate
    True
    """

    mean: float
    low: float
    high: float
    games: int

    def __contains__(self, value: float | Fraction) -> bool:
        return self.low <= value <= self.high

    def __repr__(self) -> str:
        return (
            f"Estimate({self.mean:.4f}, 99.9% interval {self.low:.4f} to "
            f"{self.high:.4f}, games={self.games:_})"
        )


def estimate(wins: float, games: int) -> Estimate:
    """Wilson's interval, which stays honest near 0 and 1.

    Draws count as part of a win. They only lower the variance, so the interval
    errs on the wide side.
    """
    mean = wins / games
    pull = Z**2 / games
    centre = (mean + pull / 2) / (1 + pull)
    reach = math.sqrt(pull * mean * (1 - mean) + pull**2 / 4) / (1 + pull)
    low = 0.0 if wins == 0 else centre - reach
    high = 1.0 if wins == games else centre + reach
    return Estimate(mean, low, high, games)
