"""Whole games with every answer right and every wager as large as allowed."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from riddler._core.checks import flag, must_be, whole
from riddler.jeopardy.results import Game
from riddler.jeopardy.rules import (
    MODERN,
    Cell,
    Play,
    Round,
    clue_count,
    may_hide,
    one_per_round,
    read_cell,
    read_rounds,
)

Plan = Mapping[Cell, int]  # a Daily Double's cell, and the turn on which it is found


def cheapest_cells(board: Round) -> set[Cell]:
    """One cell for each Daily Double, in the cheapest allowed row."""
    if not board.daily_doubles:
        return set()
    cheapest = min(board.hiding_values)
    row = board.values.index(cheapest) + 1
    return {(row, i + 1) for i in range(board.daily_doubles)}


def perfect_plays(
    rounds: Sequence[Round],
    final: bool,
) -> Iterator[tuple[Play, int]]:
    """Each play of the best game, and the score after it."""
    score = 0
    for number, board in enumerate(rounds, start=1):
        hidden = cheapest_cells(board)
        for row, column in board.cells:  # ordinary clues first
            if (row, column) not in hidden:
                score += board.values[row - 1]
                yield Play(number, row, column), score
        for row, column in sorted(hidden):  # Daily Doubles last
            wager = max(score, board.floor)
            score += wager
            yield Play(number, row, column, wager), score
    if final and score > 0:
        yield Play(len(rounds) + 1, wager=score), 2 * score


def best_game(rounds: Iterable[Round] | Round = MODERN, final: bool = True) -> Game:
    """The game that wins the most, over all placements, orders and wagers.

    Args:
        rounds: The boards: up to 100,000 clues in all, with scores of up to 4,000
            digits.
        final: Whether the game ends with Final Jeopardy!

    >>> jeopardy.best_game().total
    566400
    >>> jeopardy.best_game().plays[29]
    Play(round=1, row=1, column=1, wager=17800)
    """
    boards = read_rounds(rounds)
    return _game(boards, perfect_plays(boards, flag("final", final)))


def planned_game(
    plans: Iterable[Plan],
    rounds: Iterable[Round] | Round = MODERN,
    *,
    final: bool = True,
) -> Game:
    """The game in which you say where the Daily Doubles sit and when they are found.

    The ordinary clues are played from the top down and from left to right. Every
    answer is right, and every wager as large as allowed.

    Args:
        plans: For each round, `{(row, column): turn}` with an entry for each Daily
            Double. Turn 1 is the round's first clue.
        rounds: The boards, with the size limits of `best_game`.
        final: Whether the game ends with Final Jeopardy!

    >>> jeopardy.planned_game([{(5, 1): 1}, {(5, 1): 1, (5, 2): 2}]).total
    208000
    """
    boards = read_rounds(rounds)
    listed = [plans] if isinstance(plans, Mapping) else plans
    given = one_per_round("plans", listed, "{(row, column): turn}", boards)
    read = [_read_plan(f"plans[{i}]", plan, boards[i]) for i, plan in enumerate(given)]
    return _game(boards, _planned_plays(boards, read, flag("final", final)))


def _read_plan(name: str, plan: object, board: Round) -> Plan:
    allowed = (
        "{(row, column): turn} with an entry for each Daily Double, "
        f"{board.daily_doubles} in all"
    )
    if not isinstance(plan, Mapping):
        raise TypeError(must_be(name, allowed, plan))
    if len(plan) != board.daily_doubles:
        raise ValueError(must_be(name, allowed, plan))
    turns = {}
    for key, turn in plan.items():
        cell = read_cell(name, key, board)
        turns[cell] = whole(f"each turn in {name}", turn, 1, clue_count(board))
    if len({column for _, column in turns}) < len(plan):
        raise ValueError(must_be(name, "in different categories", plan))
    if len(set(turns.values())) < len(plan):
        raise ValueError(must_be(name, "on different turns", plan))
    if not all(may_hide(board, row) for row, _ in turns):
        allowed = f"under clues worth one of {board.hiding_values}"
        raise ValueError(must_be(name, allowed, plan))
    return turns


def _planned_plays(
    rounds: Sequence[Round], plans: Sequence[Plan], final: bool
) -> Iterator[tuple[Play, int]]:
    score = 0
    for number, (board, plan) in enumerate(zip(rounds, plans, strict=True), start=1):
        found_on = {turn: cell for cell, turn in plan.items()}
        ordinary = (cell for cell in board.cells if cell not in plan)
        for turn in range(1, clue_count(board) + 1):
            row, column = found_on.get(turn) or next(ordinary)
            wager = max(score, board.floor) if turn in found_on else None
            score += wager or board.values[row - 1]
            yield Play(number, row, column, wager), score
    if final and score > 0:
        yield Play(len(rounds) + 1, wager=score), 2 * score


def _game(rounds: tuple[Round, ...], steps: Iterable[tuple[Play, int]]) -> Game:
    made = list(steps)
    return Game(rounds, tuple(p for p, _ in made), tuple(s for _, s in made))
