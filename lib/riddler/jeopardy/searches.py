"""Two searches over placements and orders, which use neither exchange argument."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import combinations, permutations, product

from riddler._core.checks import flag
from riddler._core.progress import tracked
from riddler.jeopardy import limits
from riddler.jeopardy.rules import MODERN, Cell, Round, may_hide, read_rounds

Position = tuple[tuple[int, ...], int]  # clues left in each row, Daily Doubles left


def placements(board: Round) -> Iterator[set[Cell]]:
    """Every legal way to hide a board's Daily Doubles."""
    rows = [row for row in range(1, len(board.values) + 1) if may_hide(board, row)]
    for columns in combinations(range(1, board.categories + 1), board.daily_doubles):
        for chosen in product(rows, repeat=board.daily_doubles):
            yield set(zip(chosen, columns, strict=True))


def _every_ending(board: Round, start: int) -> Iterator[int]:
    floor = board.floor
    for hidden in tracked(list(placements(board)), "playing every game"):
        for order in permutations(board.cells):
            score = start
            for cell in order:
                score += (
                    max(score, floor) if cell in hidden else board.values[cell[0] - 1]
                )
            yield score


def brute_force(
    rounds: Iterable[Round] | Round, *, final: bool = True
) -> dict[int, int]:
    """Play every placement in every order, with right answers and top wagers.

    Args:
        rounds: Small boards. One of nine clues is within reach, and takes some
            seconds.
        final: Whether the game ends with Final Jeopardy!

    Returns:
        Each total, lowest first, and the number of games that end on it.

    >>> tiny = jeopardy.Round([200, 400, 600], categories=1)
    >>> jeopardy.brute_force(tiny, final=False)
    {1200: 6, 1400: 4, 1600: 6, 2000: 2}
    """
    boards = read_rounds(rounds)
    times = 2 if flag("final", final) else 1
    limits.check_brute_force(boards)
    games = Counter({0: 1})
    for board in boards:
        before, games = games, Counter()
        for start, count in before.items():
            for score in _every_ending(board, start):
                games[score] += count
    return {times * score: games[score] for score in sorted(games)}


def search_round(board: Round, start: int) -> int:
    """The highest score on which a round can end."""
    full = (board.categories,) * len(board.values)
    best = {(full, board.daily_doubles): start}
    for _ in tracked(board.cells, "searching"):  # each turn
        reached: dict[Position, int] = {}
        for (left, hidden), score in best.items():
            for row, value in enumerate(board.values):
                if left[row] == 0:
                    continue
                rest = (*left[:row], left[row] - 1, *left[row + 1 :])
                moves = [((rest, hidden), value)]
                if hidden and value in board.hiding_values:
                    wager = max(score, board.floor)
                    moves.append(((rest, hidden - 1), wager))
                for position, gain in moves:
                    if score + gain > reached.get(position, 0):
                        reached[position] = score + gain
        best = reached
    return best[(0,) * len(full), 0]  # no clue left, and none hidden


def search(rounds: Iterable[Round] | Round = MODERN, *, final: bool = True) -> int:
    """The best total, by a dynamic programme over all placements and orders.

    A position is the number of clues left in each row and of Daily Doubles still
    hidden. On each turn the search tries a clue from every row, both as an ordinary
    clue and as a Daily Double, and keeps the best score for each position.

    Args:
        rounds: Boards whose positions times rows come to 10,000,000 at most. The
            modern game needs 420,175.
        final: Whether the game ends with Final Jeopardy!

    >>> jeopardy.search(jeopardy.Round([200, 400, 600], categories=2))
    8800
    """
    boards = read_rounds(rounds)
    times = 2 if flag("final", final) else 1
    limits.check_search(boards)
    score = 0
    for board in boards:
        score = search_round(board, score)
    return times * score
