"""Perfect play on the show in six lines, and how the bonus rewrites them."""

from fractions import Fraction
from typing import NamedTuple

from riddler._core.checks import number
from riddler.showcase.rules import WHEEL
from riddler.showcase.solution import Solution
from riddler.showcase.solver import solve

# A player who is behind must spin. Every other choice is on one of these lines:
# the player's seat, and how many earlier players have the same total.
LINES = ((1, 0), (2, 0), (2, 1), (3, 0), (3, 1), (3, 2))

# Moves tie only at multiples of 1 / (6 * 400**2), so no change hides in this gap.
NUDGE = Fraction(1, 10**9)


class Change(NamedTuple):
    """One change that the bonus makes to the best play, from `bonus_changes`.

    Attributes:
        bonus: The change applies once the bonus is worth more than this share of
            advancing.
        seat: The seat whose play changes, from 1.
        tied_with: How many earlier players have the same total: 0 when ahead.
        before: The least first spin on which to stay, up to that bonus.
        after: The same, above it.

    Examples:
        >>> showcase.bonus_changes()[0]
        Change(bonus=Fraction(0, 1), seat=3, tied_with=1, before=50, after=55)
    """

    bonus: Fraction
    seat: int
    tied_with: int
    before: int
    after: int


def margins(game: Solution, seat: int, tied_with: int) -> dict[int, Fraction]:
    """How much better staying is than spinning, for each first spin on a line."""
    found = {}
    for total in WHEEL:
        # A third player who is ahead and has a choice is ahead of somebody.
        lower = WHEEL[0] if seat == 3 else 0
        if tied_with or total > lower:
            previous = [total] * tied_with + [lower] * (seat - 1 - tied_with)
            values = game.move_values(total, previous)
            found[total] = Fraction(values["stay"] - values["spin"])
    return found


def thresholds(game: Solution) -> dict[tuple[int, int], int]:
    """For each line, the least first spin from which staying is always best."""
    found = {}
    for line in LINES:
        spins_on = [total for total, gain in margins(game, *line).items() if gain < 0]
        found[line] = max(spins_on, default=0) + WHEEL.step
    return found


def bonus_changes(most: float | Fraction = 1) -> tuple[Change, ...]:
    """Every change to the best play on the show as the bonus grows, exactly.

    This is for the puzzle's own wheel and three players, all of whom value the
    bonus alike, so each change allows for those that the later seats have made.
    It takes under a second for any bonus.

    Args:
        most: The largest bonus to consider, as a share of what advancing is worth.

    Examples:
        >>> [str(change.bonus) for change in showcase.bonus_changes(0.15)]
        ['0', '23/160']
    """
    most = number("most", most, 0)
    changes = []
    bonus, before = Fraction(0), thresholds(solve())
    while bonus < most:
        game = solve(bonus=bonus + NUDGE)
        after = thresholds(game)
        for line in LINES:
            if after[line] != before[line]:
                changes.append(Change(bonus, *line, before[line], after[line]))
        # Until somebody's play changes, a spin from below the limit gains a
        # twentieth of any rise in the bonus. The smallest margin is the next to go.
        standing = [
            gain
            for line in LINES
            for total, gain in margins(game, *line).items()
            if gain >= 0 and total < WHEEL[-1]
        ]
        if not standing:
            break
        bonus, before = bonus + NUDGE + min(standing) * len(WHEEL), after
    return tuple(changes)
