"""A referee for the Final, who shares no code with the solver."""

import math
from fractions import Fraction
from itertools import product

import numpy as np


def best_final_chance(game, seat):
    """The most that any whole-dollar wager could win for a seat, counted from 0.

    It tries them all, against every way that the others' wagers and answers can fall.
    """
    wagers = np.arange(game.scores[seat] + 1, dtype=np.int64)
    chances = np.zeros(len(wagers), object)
    seats = [
        _final_scores(game, other) for other in range(len(game.scores)) if other != seat
    ]
    cases = [
        (
            [score for score, _ in case],
            math.prod(chance for _, chance in case) * odds,
            sign,
        )
        for case in product(*seats)
        for sign, odds in ((1, game.accuracy[seat]), (-1, 1 - game.accuracy[seat]))
    ]
    parts = 6 * math.lcm(*(chance.denominator for _, chance, _ in cases))
    for others, chance, sign in cases:
        yours, top = game.scores[seat] + sign * wagers, max(others)
        chances[yours > top] += int(parts * chance)
        chances[yours == top] += int(parts * chance) // (others.count(top) + 1)
    return Fraction(chances.max(), parts)


def _final_scores(game, seat):
    score, right = game.scores[seat], game.accuracy[seat]
    return [
        ending
        for wager, chance in game.wagers[seat].items()
        for ending in (
            (score + wager, chance * right),
            (score - wager, chance * (1 - right)),
        )
    ]
