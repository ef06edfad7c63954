from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod

from hypothesis import given, settings
from hypothesis import strategies as st

from riddler import jeopardy
from tests.jeopardy.boards import boards, weighted

REAL = [jeopardy.daily_double_counts(1), jeopardy.daily_double_counts(2)]


def test_the_counts_by_row_and_by_column():
    def sums(counts, axis):
        totals = Counter()
        for cell, count in counts.items():
            totals[cell[axis]] += count
        return list(totals.values())

    assert [tuple(counts) for counts in REAL] == [b.cells for b in jeopardy.MODERN]
    assert sums(REAL[0], 0) == [3, 383, 1180, 1630, 1320]
    assert sums(REAL[0], 1) == [987, 602, 824, 846, 748, 509]
    assert sums(REAL[1], 0) == [11, 1073, 2623, 3364, 1920]
    assert sums(REAL[1], 1) == [1914, 1124, 1687, 1548, 1595, 1123]


def test_changing_the_counts_changes_only_your_copy():
    jeopardy.daily_double_counts().clear()
    assert jeopardy.daily_double_counts() == REAL[0]


def test_the_chance_of_a_perfect_board():
    def pairs(cells):
        return sum(
            REAL[1][a] * REAL[1][b] for a in cells for b in cells if a[1] != b[1]
        )

    cells = list(REAL[1])
    chances = jeopardy.ceilings(REAL)
    assert chances[566400] == Fraction(3, 4516) * Fraction(
        pairs(cells[:6]), pairs(cells)
    )
    assert list(chances) == list(range(528000, 566401, 3200))
    assert jeopardy.ceilings()[566400] == Fraction(1, 5) ** 3


@settings(max_examples=60)
@given(st.lists(weighted(boards()), min_size=1, max_size=2), st.booleans())
def test_against_drawing_and_redrawing(cases, final):
    def draws(board, weights):
        for cells in product(weights, repeat=board.daily_doubles):
            if len({column for _, column in cells}) == len(cells):
                plan = {cell: len(board.cells) - i for i, cell in enumerate(cells)}
                yield plan, prod(weights[cell] for cell in cells)

    rounds, weights = zip(*cases, strict=True)
    ways = Counter()
    for drawn in product(*(draws(*case) for case in cases)):
        plans, counts = zip(*drawn, strict=True)
        ways[jeopardy.planned_game(plans, rounds=rounds, final=final).total] += prod(
            counts
        )
    expected = {total: Fraction(n, ways.total()) for total, n in ways.items() if n}
    assert jeopardy.ceilings(weights, rounds=rounds, final=final) == expected


@settings(max_examples=30)
@given(st.lists(boards(), max_size=3))
def test_the_highest_ceiling_is_the_best_game(rounds):
    assert max(jeopardy.ceilings(rounds=rounds)) == jeopardy.best_game(rounds).total
