"""Mark a reader's own solver."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial

from riddler._core import checks
from riddler._core.mark import Mark
from riddler._core.strategies import Asker
from riddler._core.values import digits, first_difference
from riddler.coinball.rules import (
    HALF,
    Accuracy,
    Caller,
    Chance,
    Player,
    Stakes,
    read_player,
    remembers,
)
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
    move. By default the game is short enough for a recursion with no cache.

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
    rival = read_player("opponent", opponent, game.rules)
    if remembers(rival):
        allowed = "one that doesn't look at the last move"
        raise ValueError(checks.must_be("opponent", allowed, opponent))
    ours = (
        ((left, lead), game.value(left, lead))
        for left in range(game.tosses + 1)
        for lead in sorted(game.leads(left), key=abs)
    )
    facts, working = ("left", "lead"), partial(_working, game, rival)
    heading = f"{game._game_and_odds()}."
    return first_difference(value, facts, ours, working, heading, game.win_probability)


def _working(game: Solution, rival: Caller, left: int, lead: int) -> str:
    if not left:
        result = "won" if lead > 0 else "lost" if lead else "drawn"
        return f"No tosses are left and your lead is {lead}, so you have {result}."
    rules, yours = game.rules, game.rules.your_call(left)
    choice = rival.ask(left, -lead) if isinstance(rival, Asker) and not yours else rival
    if yours:
        made, rule = rules.moves, "You choose the move that is worth most."
    elif choice == "optimal":
        made, rule = rules.moves, "They choose the move that is worth least to you."
    elif isinstance(choice, dict):
        shares = (f"{move!r} with chance {digits(c)}" for move, c in choice.items())
        made, rule = tuple(choice), f"They choose {' and '.join(shares)}."
    else:
        made, rule = (str(choice),), f"They choose {choice!r}."
    caller = "your" if yours else "your opponent's"
    lines = [f"It is {caller} call, with {left} left, and your lead is {lead}."]
    lines += [_toss(game, move, left, lead) for move in made]
    return "\n".join([*lines, rule])


def _toss(game: Solution, move: str, left: int, lead: int) -> str:
    rules, number = game.rules, game.rules.moves.index(move)
    stake, odds = rules.stakes[number], rules.odds[rules.your_call(left)]
    gain = Fraction(odds.ups[number], odds.parts)
    up, down = game.value(left - 1, lead + stake), game.value(left - 1, lead - stake)
    return (
        f"After {move!r} your lead is {lead + stake} or {lead - stake}, so it is worth "
        f"{digits(gain)} × {digits(up)} + {digits(1 - gain)} × {digits(down)} = "
        f"{digits(gain * up + (1 - gain) * down)}."
    )
