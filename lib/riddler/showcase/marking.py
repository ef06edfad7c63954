"""Mark a reader's rule for the wheel, and find the mistake that costs it most."""

from collections import Counter
from fractions import Fraction

import numpy as np

from riddler._core.checks import whole
from riddler._core.mark import Mark
from riddler._core.numbers import counted, fraction, told_apart
from riddler._core.progress import Progress, tracked
from riddler._core.strategies import examined
from riddler.showcase.rules import (
    WHEEL,
    Player,
    Turn,
    Wheel,
    in_words,
    read_rules,
    read_strategy,
)
from riddler.showcase.strategies import (
    Answers,
    Showdown,
    ask,
    follow,
    grid_for,
    spins_taken,
)


def mark(
    strategy: Player,
    players: int = 3,
    wheel: Wheel = WHEEL,
    limit: int | None = None,
    spins: int | None = 2,
    bonus: float | Fraction = 0,
    *,
    seat: int | None = None,
) -> Mark:
    """Mark your rule for the wheel, exactly, against rivals who keep to perfect play.

    The report names the mistake that costs most, allowing for how often it arises.
    The limit is that of `evaluate`.

    Args:
        strategy: A function from a `Turn` to a move, or a table, as for `evaluate`.
        players: As for `solve`.
        wheel: As for `solve`.
        limit: As for `solve`.
        spins: As for `solve`.
        bonus: As for `solve`. What you can expect of it is added to your chance.
        seat: Your seat, from 1. None tries each seat in turn, and takes the mean.

    Examples:
        >>> def stay_from_65(turn):
        ...     return "stay" if turn.total >= 65 else "spin"
        >>> marked = showcase.mark(stay_from_65, seat=1)
        >>> marked.best - marked.yours
        Fraction(4613, 6000000)
    """
    # A table that says "either" is right only if both moves are.
    both = {"stay": Fraction(1, 2), "spin": Fraction(1, 2)}
    asker = read_strategy("strategy", strategy, either=both)
    rules = read_rules(players, wheel, limit, spins, bonus)
    seats = list(range(1, rules.players + 1))
    if seat is not None:
        seats = [whole("seat", seat, 1, rules.players)]
    with Progress("marking a strategy"):
        perfect = [None] * rules.players
        game = follow(grid_for(rules), perfect)
        with examined() as exam:
            answers = {
                s: ask(game.grid, asker, rules.players - s, exam, game.reached(s))
                if asker
                else {}
                for s in seats
            }
        grid = grid_for(rules, answers.values())
        if grid.faces > 1:  # the rule's mixes need a finer grid
            game = follow(grid, perfect)
        costs = {s: _costs(game, s, answers[s]) for s in seats}
    best = {s: game.worth(s) for s in seats}
    yours = {s: best[s] - game.grid.chance(costs[s].total(), 2) for s in seats}

    verb = "is worth" if rules.bonus else "wins"
    lines = [f"{in_words(rules)}."]
    for s in seats:
        mine, most = told_apart(yours[s], best[s])
        verdict = f"the best is {most}" if costs[s] else "perfect"
        lines.append(f"Seat {s}: your rule {verb} {mine} ({verdict}).")
    mistakes = {turn: cost for s in seats for turn, cost in costs[s].items()}
    if mistakes:
        lines.append(f"It goes wrong in {counted(len(mistakes), 'position')}.")
        lines.append(_explain(game, _costliest(mistakes)))
    else:
        lines.append("Full marks: no rule does better.")
    means = (fraction(sum(each.values()), len(seats)) for each in (yours, best))
    measure = "chance of winning" + (" plus bonus" if rules.bonus else "")
    report = "\n".join(lines)
    return Mark(next(means), next(means), report, len(mistakes), measure=measure)


def _costs(game: Showdown, seat: int, answers: Answers) -> Counter[Turn]:
    """Each mistake's chance times its harm. They add up to all that the rule loses."""
    grid, left = game.grid, game.grid.rules.players - seat
    hold = game.holds[seat - 1]
    costs: Counter[Turn] = Counter()
    for (best, holders), stays in tracked(answers.items(), "weighing mistakes"):
        chance = game.faced[seat - 1][holders, best] // grid.paths
        finish, spin_values = grid.move_values(hold, (best, holders), left)
        moves = zip(spins_taken(grid, stays), spin_values, strict=False)
        for used, ((stopping, spinning), spin) in enumerate(moves, start=1):
            worth = np.maximum(finish, spin)
            harm = chance * (stopping * (worth - finish) + spinning * (worth - spin))
            for entry in np.flatnonzero(harm).tolist():
                turn = Turn(entry * grid.step, best * grid.step, holders, left, used)
                costs[turn] = harm[entry]
    return costs


def _costliest(mistakes: dict[Turn, int]) -> Turn:
    """Every lead with the same total counts as one mistake here."""
    costs: Counter[Turn] = Counter()
    for turn, cost in mistakes.items():
        ahead = turn.total > turn.best
        costs[turn._replace(best=0, holders=0) if ahead else turn] += cost
    return max(costs, key=costs.__getitem__)


def _explain(game: Showdown, turn: Turn) -> str:
    grid = game.grid
    if turn.total < turn.best:
        standing = f"behind {turn.best:,}¢"
    elif turn.holders:
        standing = f"level with {counted(turn.holders, 'rival')}"
    else:
        standing = "ahead" if turn.left < grid.rules.players - 1 else "going first"
    stay, spin = map(grid.chance, game.best_play().values(turn))
    staying, spinning = told_apart(stay, spin)
    after = f" after {counted(turn.spins_used, 'spin')}" * (grid.rules.spins > 2)
    return (
        f"Costliest mistake: in seat {grid.rules.players - turn.left}, on "
        f"{turn.total:,}¢{after} ({standing}), you should "
        f"{'stay' if stay > spin else 'spin'}. Staying is worth {staying}, and "
        f"spinning {spinning}."
    )
