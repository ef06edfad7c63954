"""Follow a game forwards, to find how likely each lead is."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from riddler._core.distribution import Distribution
from riddler._core.progress import Progress, tracked
from riddler.coinball.recurrence import optimal_moves
from riddler.coinball.rules import (
    HALF,
    Accuracy,
    Caller,
    Chance,
    Player,
    Rules,
    Stakes,
    read_game,
)
from riddler.coinball.strategies import Choices, Row, everywhere, turns_of


class Moment(NamedTuple):
    """Each place within reach occurs `weights[last, place]` times in `total`."""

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
    rules, you, rival = read_game(locals())
    with Progress("finding the outcomes"):
        (end,) = deque(follow(rules, you, rival), maxlen=1)
    return final_leads(rules, end)


def follow(rules: Rules, you: Caller, opponent: Caller) -> Iterator[Moment]:
    """The game before each toss, and at its end."""
    turns = turns_of(rules, you, opponent)
    optimal = optimal_moves(rules, turns)
    steps, big = np.array(rules.steps, np.intp), max(rules.steps)
    numbers = np.arange(len(steps), dtype=np.intp)[:, None]
    weights, total = np.ones((1, 1), np.int64), 1
    for left in tracked(range(rules.tosses, 0, -1), "working forwards"):
        turn, following = turns[left], turns[left - 1]
        if left in optimal:
            turn = Choices((optimal[left] == numbers)[None], 1)
        elif isinstance(turn, str):
            turn = everywhere(rules, turn)
        yield Moment(left, weights, total, turn)
        odds = rules.odds[rules.your_call(left)]
        total *= odds.parts * turn.parts
        if total >= 2**63:
            weights = weights.astype(object, copy=False)
        made = turn.shares.astype(bool) & weights.astype(bool)[:, None]
        lasts, moves, places = made.nonzero()
        ups = downs = weights[lasts, places]
        if turn.parts > 1:
            ups = downs = ups * np.broadcast_to(turn.shares, made.shape)[made]
        if set(odds.ups) != {1} or odds.parts != 2:
            up = np.array(odds.ups, weights.dtype)[moves]
            ups, downs = ups * up, downs * (odds.parts - up)
        rows = 1 if isinstance(following, str) else len(following.shares)
        weights = np.zeros((rows, weights.shape[1] + 2 * big), ups.dtype)
        places = moves % rows * weights.shape[1] + places + big
        np.add.at(weights.ravel(), places + steps[moves], ups)
        np.add.at(weights.ravel(), places - steps[moves], downs)
    yield Moment(0, weights, total, None)


def final_leads(rules: Rules, end: Moment) -> Distribution[int]:
    places = end.weights[0].nonzero()[0]
    leads = rules.points(0, places.tolist())
    weights = dict(zip(leads, end.weights[0, places].tolist(), strict=True))
    return Distribution(weights, "Your final lead")
