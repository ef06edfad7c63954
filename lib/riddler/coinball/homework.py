"""Mark a reader's own solver."""

from collections.abc import Callable
from functools import partial

from riddler._core import checks
from riddler._core.mark import Mark
from riddler._core.values import first_difference, in_short
from riddler.coinball.rules import HALF, Accuracy, Chance, Player, Stakes
from riddler.coinball.solution import Solution
from riddler.coinball.solver import solve


def mark_values(
    value: Callable[..., Chance],
    tosses: int = 6,
    opponent: Player = "optimal",
    first: bool = True,
    stakes: Stakes = (1, 2),
    accuracy: Accuracy = HALF,
    *,
    lead: int = 0,
    draw: Chance = HALF,
    pattern: str = "AB",
) -> Mark:
    """Mark a solver of your own, and name the first position where it goes wrong.

    `value(left, lead)` should be your chance with best play, whoever is to call, as in
    `Solution.value`. It is asked about every position that can occur, from the end of
    the game back, and may be out by 1e-12. The verdict is "perfect" or "wrong". The
    other arguments are those of `solve`, but the opponent may not look at the last
    move, and the game is short enough for a recursion with no cache.

    >>> coinball.mark_values(lambda left, lead: lead > 0)
    6 tosses, calling first against 'optimal'.
    The first difference comes after 0 positions.
    Your <lambda>(left=0, lead=0) is 0.
    Ours is 1/2 (0.5).
    No tosses are left and your lead is 0, so you have drawn.
    """
    game = solve(
        tosses, opponent, first, stakes, accuracy, lead=lead, draw=draw, pattern=pattern
    )
    if any(len(stage.rows) > 1 for stage in game._table.stages):
        allowed = "one that doesn't look at the last move"
        raise ValueError(checks.must_be("opponent", allowed, opponent))
    ours = (
        ((left, lead), game.value(left, lead))
        for left in range(game.tosses + 1)
        for lead in sorted(game.leads(left), key=abs)
    )
    facts, working = ("left", "lead"), partial(_working, game)
    heading = f"{game._game_and_odds()}."
    return first_difference(value, facts, ours, working, heading, game.win_probability)


def _working(game: Solution, left: int, lead: int) -> str:
    if not left:
        result = "won" if lead > 0 else "lost" if lead else "drawn"
        return f"No tosses are left and your lead is {lead}, so you have {result}."
    rules = game.rules
    caller = "your" if rules.your_call(left) else "your opponent's"
    lines = [f"It is {caller} call, with {left} left, and your lead is {lead}."]
    for move, stake in zip(rules.moves, rules.stakes, strict=True):
        ends = lead + stake, lead - stake
        if set(ends) <= set(game.leads(left - 1)):
            up, down = (f"{e}, worth {in_short(game.value(left - 1, e))}" for e in ends)
            lines.append(f"After {move!r} it is {up}, or {down}.")
    return "\n".join(lines)
