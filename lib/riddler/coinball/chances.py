"""Follow a game forwards, to find how likely each lead is."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from riddler._core.distribution import Distribution
from riddler._core.progress import Progress, tracked
from riddler.coinball.choices import Choices, Row, everywhere, turns_of
from riddler.coinball.rules import (
    HALF,
    Accuracy,
    Caller,
    Chance,
    Player,
    Rules,
    Stakes,
    read_player,
    read_rules,
)
from riddler.coinball.table import optimal_moves


class Moment(NamedTuple):
    """Each place within reach occurs `weights` times in `total`."""

    left: int
    weights: Row
    total: int
    chosen: Choices | None  # None once the game is over


def outcomes(
    strategy: Player = "optimal",
    tosses: int = 100,
    opponent: Player = "optimal",
    first: bool = True,
    stakes: Stakes = (1, 2),
    accuracy: Accuracy = HALF,
    *,
    lead: int = 0,
    draw: Chance = HALF,
    pattern: str = "AB",
) -> Distribution[int]:
    """The exact chance of each final lead, your head start included.

    Where moves are equally good, as they all are once a game is decided, an "optimal"
    player on either side makes the one that comes first in `stakes`: a rush, under
    the puzzle's rules. That changes the margins, but not what the game is worth. The
    arguments and the size limit are those of `evaluate`.

    >>> final = coinball.outcomes(tosses=2)
    >>> list(final), final[0]
    ([-2, -1, 0, 3], Fraction(1, 4))
    >>> round(float(coinball.outcomes("rush", opponent="pass")[0]), 4)
    0.0503
    """
    rules = read_rules(tosses, first, stakes, accuracy, lead, draw, pattern)
    you = read_player("strategy", strategy, rules)
    rival = read_player("opponent", opponent, rules)
    with Progress("finding the outcomes"):
        (end,) = deque(follow(rules, you, rival), maxlen=1)
    return final_leads(rules, end)


def follow(rules: Rules, you: Caller, opponent: Caller) -> Iterator[Moment]:
    """The game before each toss, and at its end."""
    turns = turns_of(rules, you, opponent)
    optimal = optimal_moves(rules, turns)
    steps, big = np.array(rules.steps, np.intp), max(rules.steps)
    numbers = np.arange(len(steps), dtype=np.intp)[:, None]
    odds = [rules.your_point(yours).as_integer_ratio() for yours in (False, True)]
    weights, total = np.ones(1, np.int64), 1
    for left in tracked(range(rules.tosses, 0, -1), "working forwards"):
        turn = turns[left]
        if left in optimal:
            turn = Choices(optimal[left] == numbers, 1)
        elif isinstance(turn, str):
            turn = everywhere(rules, turn)
        yield Moment(left, weights, total, turn)
        up, parts = odds[rules.your_call(left)]
        total *= parts * turn.parts
        if total >= 2**63:
            weights = weights.astype(object, copy=False)
        moves, places = np.logical_and(turn.shares, weights.astype(bool)).nonzero()
        ups = downs = weights[places]
        if turn.parts > 1:
            shares = np.broadcast_to(turn.shares, (len(steps), len(weights)))
            ups = downs = ups * shares[moves, places]
        if parts != 2:
            ups, downs = ups * up, downs * (parts - up)
        weights = np.zeros(len(weights) + 2 * big, ups.dtype)
        places, stakes = places + big, steps[moves]
        np.add.at(weights, places + stakes, ups)
        np.add.at(weights, places - stakes, downs)
    yield Moment(0, weights, total, None)


def final_leads(rules: Rules, end: Moment) -> Distribution[int]:
    places = end.weights.nonzero()[0]
    leads = rules.points(0, places.tolist())
    weights = dict(zip(leads, end.weights[places].tolist(), strict=True))
    return Distribution(weights, "Your final lead")
