"""Final Jeopardy! the plain way: every wager, and a linear program in Fractions."""

from fractions import Fraction
from itertools import product
from math import prod


def chances(scores, wagers, accuracy):
    """Each contestant's chance, for one amount each."""
    wins = [Fraction(0)] * len(scores)
    for signs in product((1, -1), repeat=len(scores)):
        ends = [s + sign * w for s, sign, w in zip(scores, signs, wagers, strict=True)]
        odds = prod(
            p if sign > 0 else 1 - p for p, sign in zip(accuracy, signs, strict=True)
        )
        for seat, end in enumerate(ends):
            wins[seat] += odds * Fraction(end == max(ends), ends.count(max(ends)))
    return wins


def value(scores, accuracy):
    """The first contestant's minimax chance, on the whole table of wagers."""
    rows, columns = (range(score + 1) for score in scores)
    table = [
        [
            *(1 + chances(scores, (x, y), accuracy)[0] for y in columns),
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
