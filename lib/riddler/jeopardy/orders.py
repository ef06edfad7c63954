"""Round one for a player who doesn't know where its Daily Double is."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import islice
from math import comb

from riddler._core.checks import items, must_be
from riddler._core.progress import tracked
from riddler.jeopardy import limits
from riddler.jeopardy.blind.weights import Weights, read_weights
from riddler.jeopardy.rules import (
    MODERN,
    MOST_CLUES,
    Cell,
    Round,
    clue_count,
    face_value,
    one_per_round,
    read_board,
    read_cell,
)

Order = tuple[Cell, ...]
Rows = tuple[int, ...]
ByCell = dict[Cell, int]


def weighted_endings(
    order: Sequence[Cell],
    weight: ByCell,
    board: Round,
) -> int:
    """Each cell's weight times the final score if it hides the Daily Double."""
    all_clues, floor = face_value(board), board.floor
    score = total = 0
    for row, column in order:
        value = board.values[row - 1]
        ending = all_clues - value + max(score, floor)
        total += weight[row, column] * ending
        score += value
    return total


def openings(board: Round, rows: Rows = ()) -> Iterator[Rows]:
    """Every sequence of rows that stops as the score reaches the floor."""
    if sum(board.values[row - 1] for row in rows) >= board.floor:
        yield rows
        return
    for row in range(1, len(board.values) + 1):
        if rows.count(row) < board.categories:
            yield from openings(board, (*rows, row))


def candidates(weight: ByCell, board: Round) -> Iterator[Order]:
    """Each opening, then the other clues by chance per dollar."""

    def per_dollar(cell: Cell) -> Fraction:
        return Fraction(weight[cell], board.values[cell[0] - 1])

    ranking = sorted(board.cells, key=per_dollar)
    for rows in openings(board):
        opening, rest = [], ranking.copy()
        for row in rows:
            least_likely = next(c for c in rest if c[0] == row)
            opening.append(least_likely)
            rest.remove(least_likely)
        yield (*opening, *rest)


def expected_round(
    order: Iterable[Cell], weights: Weights = None, *, board: Round = MODERN[0]
) -> Fraction:
    """Round one's mean score, with every answer right and the top wager.

    Args:
        order: Every (row, column) once, in the order of play.
        weights: How likely each cell is to hide the Daily Double, in any units, as
            `{(row, column): count}` or a grid shaped like the board. A cell left out
            never hides it; None makes all allowed cells equally likely. Over a common
            denominator, weights may have up to 400 digits.
        board: A first round, with one Daily Double or none.

    >>> jeopardy.expected_round(jeopardy.MODERN[0].cells)
    Fraction(23800, 1)
    """
    weight = _read(weights, board)
    cells = read_order(order, board)
    if not board.daily_doubles:
        return Fraction(face_value(board))
    return Fraction(weighted_endings(cells, weight, board), sum(weight.values()))


def best_order(weights: Weights = None, *, board: Round = MODERN[0]) -> Order:
    """An order of play with the highest `expected_round` of all.

    Some best order opens with the least likely clues of certain rows, until the score
    reaches the wager floor, and plays the rest by rising chance per dollar. This
    tries every such opening, so it is exact for any weights.

    Args:
        weights: As for `expected_round`.
        board: As for `expected_round`, with up to 200 clues and 20,000 openings:
            sequences of rows that stop as the score reaches the floor. The modern
            board has 65.

    >>> jeopardy.expected_round(jeopardy.best_order())
    Fraction(85600, 3)
    """
    weight = _read(weights, board)
    _check_openings(board)
    return max(
        tracked(candidates(weight, board), "trying openings"),
        key=lambda order: weighted_endings(order, weight, board),
    )


def expected_shuffle(weights: Weights = None, *, board: Round = MODERN[0]) -> Fraction:
    """The exact mean of `expected_round` over all orders: clues picked at random.

    Args:
        weights: As for `expected_round`.
        board: As for `best_order`, with the same size limit.

    >>> jeopardy.expected_shuffle() - 26100
    Fraction(38726, 783)
    """
    weight = _read(weights, board)
    _check_openings(board)
    clues = list(board.values) * board.categories
    if not board.daily_doubles:
        return Fraction(sum(clues))
    mean = Fraction(0)
    for row in range(1, len(board.values) + 1):
        others = clues[: row - 1] + clues[row:]
        share = sum(w for cell, w in weight.items() if cell[0] == row)
        mean += share * (sum(others) + _mean_wager(others, board.floor))
    return mean / sum(weight.values())


def _mean_wager(others: list[int], floor: int) -> Fraction:
    """The mean of max(score, floor) when a clue turns up at random among `others`."""
    # Each other clue comes first half the time. The floor adds to that only when the
    # clues that come first are worth less than it, so count those sets by size and sum.
    short = Counter({(0, 0): 1})
    for value in others:
        for (size, score), sets in list(short.items()):
            if score + value < floor:
                short[size + 1, score + value] += sets
    lift = sum(
        Fraction(sets * (floor - score), comb(len(others), size))
        for (size, score), sets in short.items()
    )
    return Fraction(sum(others), 2) + Fraction(lift, len(others) + 1)


def read_order(order: object, board: Round, name: str = "order") -> Order:
    """Every cell of the board, once."""
    clues = clue_count(board)
    allowed = f"a list of all {clues} (row, column) pairs"
    given = items(name, order, allowed, clues)
    cells = tuple(read_cell(name, cell, board) for cell in given)
    if missing := sorted(set(board.cells) - set(cells)):
        raise ValueError(f"{must_be(name, allowed, order)}: {missing[0]} is missing")
    return cells


def read_orders(orders: object, boards: Sequence[Round]) -> list[Order]:
    """The order for each round. One round's order needs no list around it."""
    if orders is None:
        return [board.cells for board in boards]
    if len(boards) == 1:
        orders = items("orders", orders, "an order of play", MOST_CLUES)
        if len(orders) > 1:
            return [read_order(orders, boards[0], "orders")]
    given = one_per_round("orders", orders, "order of play", boards)
    return [
        board.cells if order is None else read_order(order, board, f"orders[{i}]")
        for i, (order, board) in enumerate(zip(given, boards, strict=True))
    ]


def _read(weights: Weights, board: Round) -> ByCell:
    if read_board(board).daily_doubles > 1:
        raise ValueError(
            f"board must have at most one Daily Double, not {board.daily_doubles}; "
            "outcomes copes with any number, for a given order"
        )
    return read_weights("weights", weights, board)


def _check_openings(board: Round) -> None:
    past_the_limit = islice(openings(board), limits.MOST_OPENINGS, None)
    if clue_count(board) > limits.MOST_ORDERED or any(past_the_limit):
        raise ValueError(
            f"board must have at most {limits.MOST_ORDERED} clues and "
            f"{limits.MOST_OPENINGS:,} openings (ways to reach the floor), not "
            f"{board}; expected_round copes with any one order"
        )
