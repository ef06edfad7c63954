"""Mark a reader's strategy, and find the mistake that costs it most."""

from fractions import Fraction
from typing import NamedTuple

import numpy as np

from riddler._core import checks
from riddler._core.mark import Mark
from riddler._core.numbers import brief, counted, fraction, percent, told_apart
from riddler._core.printing import one_run_printed
from riddler._core.progress import Progress
from riddler._core.strategies import Asker
from riddler.coinball.chances import Moment, final_leads, follow
from riddler.coinball.recurrence import Table, tabulate
from riddler.coinball.rules import HALF, Accuracy, Chance, Player, Stakes, read_game
from riddler.coinball.strategies import Choices, last_moves


class Mistake(NamedTuple):
    cost: Fraction  # the chance of meeting it, times what it loses
    left: int
    place: int
    last: int  # the row
    met: Fraction
    chosen: Fraction  # your chance after it
    best: Fraction
    move: str  # a best one


def mark(
    strategy: Player,
    tosses: int = 100,
    opponent: Player = "optimal",
    first: bool = True,
    stakes: Stakes = (1, 2),
    accuracy: Accuracy = HALF,
    *,
    lead: int = 0,
    draw: Chance = HALF,
    pattern: str = "AB",
) -> Mark:
    """Compare a strategy of your own with the best, and find its costliest mistake.

    A mistake costs the chance that you meet it, times what it would lose if both
    sides went on as in `solve`. The arguments and the size limit are those of
    `evaluate`.

    >>> print(coinball.mark("rush", tosses=2, opponent="rush", first=False))
    Your strategy's chance is 50.00%, and the best is 62.50%.
    It gives up 12.5 wins in every 100 games.
    It goes wrong in 1 of the 2 positions it can meet.
    Its costliest mistake is at left=1, lead=-1, which comes up in 50% of games.
    There it leaves you 25.00%, and 'pass' would leave you 50.00%.
    """
    rules, you, rival = read_game(locals())
    mistakes, met, wrong = [], 0, 0
    with Progress("marking the strategy"), one_run_printed():
        table = tabulate(rules, rival)
        for moment in follow(rules, you, rival):
            if moment.chosen and rules.your_call(moment.left):
                count, worst = _mistakes(table, moment, moment.chosen)
                mistakes.append(worst)
                met, wrong = met + int(np.count_nonzero(moment.weights)), wrong + count
    final = final_leads(rules, moment)
    worth = final.chance(lambda lead: lead > 0) + rules.draw * final.get(0, 0)
    yours, best = fraction(worth), table.stages[-1].chance(rules.start)
    notes = [c.received for c in (you, rival) if isinstance(c, Asker) and c.received]
    if yours == best:
        verdict = f"Your strategy's chance is {percent(yours)}, and none does better."
        return Mark(yours, best, "\n".join([verdict, *notes]), wrong)
    worst = max(mistakes)
    (there,) = rules.points(worst.left, [worst.place])
    after = "".join(
        f"last={m!r}, " for m in last_moves(rules, you, worst.left)[worst.last]
    )
    lines = (
        "Your strategy's chance is {}, and the best is {}.".format(
            *told_apart(yours, best)
        ),
        f"It gives up {brief(100 * (best - yours))} wins in every 100 games.",
        f"It goes wrong in {wrong:,} of the {counted(met, 'position')} it can meet.",
        f"Its costliest mistake is at left={worst.left}, lead={checks.shown(there)}, "
        f"{after}which comes up in {brief(100 * worst.met)}% of games.",
        "There it leaves you {}, and {move!r} would leave you {}.".format(
            *told_apart(worst.chosen, worst.best), move=worst.move
        ),
        *notes,
    )
    return Mark(yours, best, "\n".join(lines), wrong)


def _mistakes(table: Table, moment: Moment, turn: Choices) -> tuple[int, Mistake]:
    """How many mistakes can be met on one turn, and the costliest choice."""
    worths, certain = table.worths(moment.left)
    chosen = (worths * turn.shares).sum(axis=1)
    best = worths.max(axis=0) * turn.parts
    costs = (best - chosen) * moment.weights
    last, place = divmod(int(costs.argmax()), costs.shape[1])
    certain *= turn.parts
    return int(np.count_nonzero(costs)), Mistake(
        Fraction(costs[last, place], certain * moment.total),
        moment.left,
        place,
        last,
        Fraction(int(moment.weights[last, place]), moment.total),
        Fraction(chosen[last, place], certain),
        Fraction(best[place], certain),
        table.rules.moves[worths[:, place].argmax()],
    )
