"""A referee for the Final, who shares no code with the solver."""

import math
from fractions import Fraction
from itertools import product

import numpy as np

from .plain import answers


def best_final_chance(game, seat):
    """The most that any whole-dollar wager could win for a seat, counted from 0.

    It tries them all, against every way that the others' wagers and answers can fall.
    """
    wagers = np.arange(game.scores[seat] + 1, dtype=np.int64)
    chances = np.zeros(len(wagers), object)
    rivals = [other for other in range(len(game.scores)) if other != seat]
    cases = [
        (
            [game.scores[r] + signs[r] * w for r, w in zip(rivals, made, strict=True)],
            math.prod(game.wagers[r][w] for r, w in zip(rivals, made, strict=True))
            * odds,
            signs[seat],
        )
        for made in product(*(game.wagers[rival] for rival in rivals))
        for signs, odds in answers(game.accuracy, game.correlation).items()
    ]
    parts = 6 * math.lcm(*(chance.denominator for _, chance, _ in cases))
    for others, chance, sign in cases:
        yours, top = game.scores[seat] + sign * wagers, max(others)
        chances[yours > max(top, 0)] += int(parts * chance)
        if top > 0:
            chances[yours == top] += int(parts * chance) // (others.count(top) + 1)
    return Fraction(chances.max(), parts)
