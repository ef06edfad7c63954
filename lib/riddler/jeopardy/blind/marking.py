"""Mark a reader's order of play against the best one."""

from collections.abc import Iterable
from fractions import Fraction

from riddler._core.mark import Mark
from riddler._core.numbers import dollars
from riddler._core.progress import tracked
from riddler.jeopardy.blind.weights import Weights, read_weights
from riddler.jeopardy.orders import (
    ByCell,
    Order,
    best_order,
    expected_round,
    read_order,
    weighted_endings,
)
from riddler.jeopardy.rules import MODERN, Cell, Round, read_board


def mark(
    order: Iterable[Cell], weights: Weights = None, *, board: Round = MODERN[0]
) -> Mark:
    """Mark an order of play for round one, by its mean score against the best order's.

    The report names the one clue that it would pay most to move.

    Args:
        order: Every (row, column) once, in the order of play.
        weights: As for `expected_round`.
        board: As for `best_order`.

    >>> jeopardy.mark(jeopardy.MODERN[0].cells)
    Your order averages $23,800.
    The best order averages $28,533.33, which is $4,733.33 more.
    Moving one clue can gain $400: play (1, 1) on turn 30, not turn 1.
    """
    weight = read_weights("weights", weights, read_board(board))
    best = expected_round(best_order(weight, board=board), weight, board=board)
    cells = read_order(order, board)
    yours = expected_round(cells, weight, board=board)
    lines = [f"Your order averages {dollars(yours)}."]
    if yours == best:
        lines.append("No order does better.")
    else:
        short = best - yours
        more = dollars(short) if 100 * short >= 1 else "less than a cent"
        lines.append(f"The best order averages {dollars(best)}, which is {more} more.")
        lines.append(_advice(cells, weight, board))
    return Mark(yours, best, "\n".join(lines), measure="mean dollars")


def _advice(order: Order, weight: ByCell, board: Round) -> str:
    def moved(old: int, new: int) -> int:
        cells = list(order)
        cells.insert(new, cells.pop(old))
        return weighted_endings(cells, weight, board)

    turns = range(len(order))
    moves = ((old, new) for old in tracked(turns, "marking") for new in turns)
    old, new = max(moves, key=lambda move: moved(*move))
    gain = Fraction(moved(old, new) - moved(0, 0), sum(weight.values()))
    if not gain:
        return "Moving one clue gains nothing: try a different opening."
    amount = dollars(gain) if 100 * gain >= 1 else "a little"
    return (
        f"Moving one clue can gain {amount}: "
        f"play {order[old]} on turn {new + 1}, not turn {old + 1}."
    )
