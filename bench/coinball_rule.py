"""Is the rule of thumb ever wrong against a perfect player? The chapter says not."""

from collections.abc import Iterator

from bench.measure import Row
from riddler import coinball

LONGEST = 2055


def failures(first: bool) -> int:
    """A shorter game's positions are among these, from one seat or the other."""
    game, wrong = coinball.solve(LONGEST, first=first), 0
    for left in game.turns():
        (rush, pass_), _ = game._table.worths(left)
        level = len(rush) // 2
        wrong += int((pass_ < rush)[:level].sum() + (rush < pass_)[level + 1 :].sum())
    return wrong


def run() -> Iterator[Row]:
    wrong = failures(True) + failures(False)
    yield Row(
        f"Failures in games of up to {LONGEST:,} tosses", str(wrong), "0", not wrong
    )
