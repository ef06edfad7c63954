"""`outcomes` the plain way: play out each placement, in Fractions."""

from collections import Counter
from fractions import Fraction
from math import prod

from riddler.jeopardy.plain import play_out
from riddler.jeopardy.searches import placements


def outcomes(rounds, final, orders, weights, accuracy):
    chances = {0: Fraction(1)}
    for board, order, weight in zip(rounds, orders, weights, strict=True):
        ways = [(h, prod(weight[cell] for cell in h)) for h in placements(board)]
        total, mixed = sum(way for _, way in ways), Counter()
        for hidden, way in ways:
            for score, p in play_out(chances, board, order, hidden, accuracy).items():
                mixed[score] += p * Fraction(way, total)
        chances = mixed
    chances = play_final(chances, accuracy) if final else chances
    return {score: p for score, p in chances.items() if p}


def play_final(chances, p):
    after = Counter()
    for score, chance in chances.items():
        stake = max(score, 0)
        after[score + stake] += chance * p
        after[score - stake] += chance * (1 - p)
    return after
