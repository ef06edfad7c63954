"""Final Jeopardy! the plain way: every wager, and a linear program in Fractions."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import pairwise, product
from math import prod


@cache
def answers(accuracy, correlation):
    """The chance of each way that the answers can fall: 1 is right, and -1 wrong."""
    ways = Counter()
    for signs in product((1, -1), repeat=len(accuracy)):
        each = (p if s > 0 else 1 - p for p, s in zip(accuracy, signs, strict=True))
        ways[signs] += (1 - correlation) * prod(each)
    for low, high in pairwise(sorted({0, 1, *accuracy})):  # where the one draw falls
        signs = tuple(1 if p > low else -1 for p in accuracy)
        ways[signs] += correlation * (high - low)
    return ways


def wins(scores, wagers, accuracy, correlation=0):
    """Each way to win, for one amount each: the seat, its last score and the chance."""
    for signs, odds in answers(tuple(accuracy), correlation).items():
        ends = [s + sign * w for s, sign, w in zip(scores, signs, wagers, strict=True)]
        for seat, end in enumerate(ends):
            if end == max(ends) > 0:
                yield seat, end, Fraction(odds, ends.count(end))


def chances(scores, wagers, accuracy, correlation=0):
    """Each contestant's chance, for one amount each."""
    found = [Fraction(0)] * len(scores)
    for seat, _, odds in wins(scores, wagers, accuracy, correlation):
        found[seat] += odds
    return found


def listed(mix):
    """A mix with its ranges written out, dollar by dollar."""
    amounts = Counter()
    for wager, odds in mix.items():
        dollars = wager if isinstance(wager, range) else [wager]
        amounts.update(dict.fromkeys(dollars, Fraction(odds, len(dollars))))
    return amounts


def value(scores, accuracy, correlation=0):
    """The first contestant's safest chance, on the whole table of wagers."""
    rows, columns = (range(score + 1) for score in scores)
    table = [
        [
            *(1 + chances(scores, (x, y), accuracy, correlation)[0] for y in columns),
            *(Fraction(x == z) for z in rows),
            1,
        ]
        for x in rows
    ]
    table.append([Fraction(-1)] * len(columns) + [0] * (len(rows) + 1))
    while (lowest := min(table[-1][:-1])) < 0:
        j = table[-1].index(lowest)
        # Breaking ties by the whole row keeps it from going in circles.
        pivot = min(
            [v / row[j] for v in row[::-1]] for row in table[:-1] if row[j] > 0
        )[::-1]
        table = [
            pivot
            if row[j] > 0 and [v / row[j] for v in row] == pivot
            else [v - row[j] * p for v, p in zip(row, pivot, strict=True)]
            for row in table
        ]
    return 1 / table[-1][-1] - 1
