"""What each call would cost, worked out first, so that a refusal comes at once."""

from collections.abc import Mapping, Sequence
from itertools import accumulate
from math import comb, factorial, gcd

from riddler._core.checks import MOST_BYTES, shown
from riddler.jeopardy.rules import Cell, Round, clue_count, face_value

MOST_STEPS = 10**8  # a step is about one update of a dict
MOST_OPENINGS = 20_000
MOST_ORDERED = 200  # clues: `openings` recurses once for each

ByCell = Mapping[Cell, int]


def _afford(call: str, steps: int, advice: str, size: int = 0) -> None:
    for need, most, what in (steps, MOST_STEPS, "steps"), (size, MOST_BYTES, "bytes"):
        if need > most:
            amount = f"{need:,}" if need < 10**15 else shown(need)
            raise ValueError(
                f"rounds must need at most {most:,} {what} in {call}, "
                f"not {amount} or more; {advice}"
            )


def check_brute_force(boards: Sequence[Round]) -> None:
    games, clues = 1, 0
    for board in boards:
        rows = sum(value in board.hiding_values for value in board.values)
        clues += clue_count(board)
        games *= factorial(min(clue_count(board), 20))
        games *= comb(board.categories, min(board.daily_doubles, 20))
        games *= rows**board.daily_doubles
        advice = "search and best_game cope with larger boards"
        _afford("brute_force", games * clues, advice)


def check_search(boards: Sequence[Round]) -> None:
    moves = sum(
        (b.categories + 1) ** len(b.values) * (b.daily_doubles + 1) * len(b.values)
        for b in boards
    )
    _afford("search", 10 * moves, "best_game copes with larger boards")


def check_ceilings(boards: Sequence[Round], weights: Sequence[ByCell]) -> None:
    advice = "best_game gives the highest ceiling of larger games"
    unit, scores, spread, bits, steps = _unit(boards), 1, 0, 0, 0
    for board, weight in zip(boards, weights, strict=True):
        hidden, values = board.daily_doubles, board.hiding_values
        gap = (values[-1] - values[0]) // unit if hidden else 0
        amounts = [1]  # of face value that 0, 1, 2, ... Daily Doubles may cover
        amounts += [
            min(comb(len(values) + k - 1, k), k * gap + 1) for k in range(1, hidden + 1)
        ]
        bits += hidden * sum(weight.values()).bit_length()
        updates = clue_count(board) * sum(amounts[:-1])
        updates += amounts[-1] * scores * (hidden + 1)
        spread = (spread + hidden * gap) * 2**hidden
        scores = min(scores * amounts[-1], spread + 1)
        steps += updates * _length(bits)
        reducing = 10 * scores * _length(bits) ** 2
        _afford("ceilings", steps + reducing, advice, scores * (300 + bits // 2))


def check_outcomes(
    boards: Sequence[Round],
    orders: Sequence[Sequence[Cell]],
    weights: Sequence[ByCell],
    answers: Mapping[int, int],
    doubling: bool,
) -> None:
    advice = "try fewer clues or Daily Doubles, or rounder values and accuracy"
    unit, scores, bits, steps = _unit(boards), 1, 0, 0
    high = low = fives = 0
    for board, order, weight in zip(boards, orders, weights, strict=True):
        clues, hidden = clue_count(board), board.daily_doubles
        bits += clues * (sum(answers.values()) - 1).bit_length()
        bits += hidden * sum(weight.values()).bit_length()
        high, low = high + face_value(board), low + face_value(board)
        games, begun = scores * len(answers) ** clues, _most_begun(order)
        kept = groups = 0
        for found in range(hidden + 1):
            if found:
                games = games * (clues - found + 1) // found
                high += max(high, board.floor) if doubling else 0
                low += board.floor
                fives += not doubling  # a least wager falls between the unit's steps
            groups += comb(begun, found)
            scores = min(games, ((high + low) // unit + 1) * (fives + 1))
            kept += scores * (groups if found < hidden else 1)
            work = clues * (2 * kept + 10 * groups) * _length(bits)
            _afford("outcomes", steps + work, advice, 2 * kept * (100 + bits // 7))
        steps += work


def check_scores(kept: int, clues: int) -> None:
    """With a reader's own wagers, the number of scores can't be known in advance."""
    advice = "try wagers in round numbers, such as lambda score: score // 200 * 100"
    _afford("outcomes", 8 * clues * kept, advice, 400 * kept)


def check_tie(boards: Sequence[Round], contestants: int) -> None:
    advice = "try two contestants, fewer rounds or rounder values"
    unit, money, clues, steps = _unit(boards), 0, 0, 0
    for board in boards:
        money += face_value(board)
        clues += clue_count(board)
        # The search keeps one game for each way that those behind the leader stand.
        room = money // unit + 2
        kept = room // 2 if contestants == 2 else room**2 // 12
        kept = min(kept, contestants ** min(clues, 100)) + 1
        doubled = kept * comb(board.daily_doubles + contestants - 1, contestants - 1)
        moves = clue_count(board) * kept + board.daily_doubles * doubled
        steps += 20 * contestants * moves
        _afford("best_tie", steps, advice, 1500 * doubled)
        money = (money + board.floor) * 2**board.daily_doubles


def _unit(boards: Sequence[Round]) -> int:
    """What every score is a multiple of, with top wagers."""
    return gcd(*(value for board in boards for value in board.values))


def _length(bits: int) -> int:
    """How many steps an update takes, with numbers this long."""
    return 1 + bits // 700


def _most_begun(order: Sequence[Cell]) -> int:
    """The most categories that are ever begun but not finished."""
    change = [0] * len(order)
    turns = list(enumerate(order))
    for step, direction in (1, reversed(turns)), (-1, iter(turns)):
        for turn in {column: turn for turn, (_, column) in direction}.values():
            change[turn] += step
    return max(accumulate(change))
