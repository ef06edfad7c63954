"""Mark a reader's own solver."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial

from riddler._core.mark import Mark
from riddler._core.values import first_difference, in_short
from riddler.showcase.rules import WHEEL, Wheel, in_words, read_rules
from riddler.showcase.strategies import Showdown, play_out


def mark_values(
    value: Callable[..., float | Fraction],
    players: int = 3,
    wheel: Wheel = WHEEL,
    limit: int | None = None,
    spins: int | None = 2,
    bonus: float | Fraction = 0,
) -> Mark:
    """Mark a solver of your own, and name the first position where it goes wrong.

    `value(best, holders, left)` should be the chapter's H: the chance of advancing for
    one of the `holders` of the `best` total, with `left` perfect players to come, who
    stay where both moves are as good. It is asked about every position, from the end of
    the game back, and may be out by 1e-12. The verdict is "perfect" or "wrong", and
    `best` in the `Mark` is the first seat's chance. The other arguments are those of
    `solve`, and the limit that of `evaluate`.

    >>> from riddler.showcase.plain import hold
    >>> showcase.mark_values(hold)
    3 players, 20 segments, 2 spins, bust over 100¢.
    Your values agree with ours in all 120 positions.
    """
    rules = read_rules(players, wheel, limit, spins, bonus)
    game = play_out(rules, [None] * rules.players)
    grid = game.grid
    ours = (
        ((best * grid.step, holders, left), grid.chance(hold[holders - 1, best]))
        for left, hold in enumerate(reversed(game.holds))
        for holders in range(1, rules.players - left + 1)
        for best in grid.totals
    )
    facts, working = ("best", "holders", "left"), partial(_working, game)
    return first_difference(
        value, facts, ours, working, f"{in_words(rules)}.", game.wins[0]
    )


def _working(game: Showdown, best: int, holders: int, left: int) -> str:
    held = f"You hold {best:,}¢" + f", as one of {holders}" * (holders > 1)
    if not left:
        return f"{held}, and nobody is left to play."
    grid, entry = game.grid, best // game.grid.step
    ends = game.plays[-left][entry, holders]  # the next player's
    short = Fraction(grid.paths - ends[entry:].sum(), grid.paths)
    level = Fraction(ends[entry], grid.paths)
    after = game.holds[-left][:, entry]
    unchanged, joined = grid.chance(after[holders - 1]), grid.chance(after[holders])
    ties = "\nWhere both moves are as good, they stay." * (grid.rules.spins > 1)
    return (
        f"{held}, with {left} left to play.\n"
        f"The next player falls short or busts with chance {in_short(short)}, "
        f"which leaves you {in_short(unchanged)}.\n"
        f"They finish level with chance {in_short(level)}, "
        f"which leaves you {in_short(joined)}.{ties}"
    )
