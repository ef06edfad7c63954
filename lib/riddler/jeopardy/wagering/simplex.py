"""Solve a small zero-sum game exactly, by the simplex method in whole numbers."""

from collections.abc import Sequence
from fractions import Fraction

import numpy as np


def minimax(
    payoffs: Sequence[Sequence[int]], totals: Sequence[int]
) -> tuple[list[int], list[int]]:
    """Whole numbers in proportion to a best mix of rows, and to one of columns.

    The row player gets `payoffs[i][j] / totals[i]`, which must be above 0. A row's
    weight is for each unit of its total.
    """
    height, width = len(payoffs), len(payoffs[0])
    # Maximise sum(y), where payoffs @ y <= totals. Every entry is over `scale`.
    rows = ([*row, total] for row, total in zip(payoffs, totals, strict=True))
    table = np.array([*rows, [-1] * width + [0]], object)
    basic, free, scale = list(range(width, width + height)), list(range(width)), 1
    while gaining := [j for j in range(width) if table[-1, j] < 0]:
        j = min(gaining, key=free.__getitem__)  # Bland's rule, which never circles
        i = min(
            (i for i in range(height) if table[i, j] > 0),
            key=lambda i: (Fraction(table[i, -1], table[i, j]), basic[i]),
        )
        pivot, row, column = table[i, j], table[i].copy(), table[:, j].copy()
        table = (table * pivot - np.outer(column, row)) // scale
        table[i], table[:, j] = row, -column
        table[i, j], scale = scale, pivot
        basic[i], free[j] = free[j], basic[i]
    prices = dict(zip(free, table[-1], strict=False))
    amounts = dict(zip(basic, table[:, -1], strict=False))
    of_rows = [prices.get(width + i, 0) for i in range(height)]
    return of_rows, [amounts.get(j, 0) for j in range(width)]
