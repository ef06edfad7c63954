import re
from fractions import Fraction

from hypothesis import given, settings

from riddler import jeopardy
from tests.jeopardy.boards import boards, weighted
from tests.jeopardy.test_orders import REAL, best_mean, plain_mean


@settings(max_examples=30)
@given(weighted(boards(most_daily_doubles=1).filter(lambda b: b.daily_doubles)))
def test_a_mark_is_exact_and_its_advice_pays_what_it_says(case):
    board, weights = case
    order = list(board.cells)
    mark = jeopardy.mark(order, weights, board=board)
    assert mark.yours == plain_mean(order, weights, board)
    assert mark.best == best_mean(weights, board)
    assert ("No order does better" in mark.report) == (mark.yours == mark.best)
    move = r"gain \$([\d.]+): play .* on turn (\d+), not turn (\d+)"
    if advice := re.search(move, mark.report):
        order.insert(int(advice[2]) - 1, order.pop(int(advice[3]) - 1))
        gain = plain_mean(order, weights, board) - mark.yours
        assert abs(gain - Fraction(advice[1])) <= Fraction(1, 200)


def test_following_the_advice_reaches_the_best_order():
    order = list(jeopardy.best_order(REAL))
    order.insert(0, order.pop())
    report = jeopardy.mark(iter(order), REAL).report
    assert report.endswith("play (4, 1) on turn 30, not turn 1.")
