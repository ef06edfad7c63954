"""Play Coinball with a random coin and a scoreboard, to check the solver.

The solver supplies an "optimal" player's moves, and nothing else.
"""

import random
from collections.abc import Iterable, Iterator
from itertools import accumulate, cycle, islice

import numpy as np

from riddler._core import checks
from riddler._core.estimate import Estimate, estimate
from riddler._core.progress import Progress, tracked
from riddler._core.strategies import Asker, Mix, unexamined
from riddler.coinball.limits import check_sample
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
from riddler.coinball.strategies import Row, turns_of

Callers = tuple[Caller, Caller]  # you, your opponent
Optimal = dict[int, Row]  # by tosses left, a row of moves centred on the head start

BATCH = 2**15  # games played side by side


def simulate(
    strategy: Player = "optimal",
    tosses: int = 100,
    opponent: Player = "optimal",
    first: bool = True,
    stakes: Stakes = (1, 2),
    accuracy: Accuracy = HALF,
    *,
    games: int = 10_000,
    seed: int = 0,
    lead: int = 0,
    draw: Chance = HALF,
    pattern: str = "AB",
) -> Estimate:
    """Estimate your chance by playing `games` games. The same seed gives the same.

    The other arguments are those of `evaluate`. The limit is 100,000,000 tosses
    over all the games. A function may choose at random by itself, unless it faces an
    "optimal" player. That player's moves come from `solve`, which needs to be told
    the mix, and has its own limit.

    >>> 477 / 1024 in coinball.simulate(tosses=10, games=2000, seed=1)
    True
    """
    rules, you, rival = read_game(locals())
    games, seed = checks.whole("games", games, 1), checks.whole("seed", seed, 0)
    check_sample(rules, games)
    wins = draws = 0
    with Progress("playing Coinball"), unexamined(you, rival):
        for leads in _final_leads(rules, (you, rival), games, seed):
            wins += int(np.count_nonzero(leads > 0))
            draws += int(np.count_nonzero(leads == 0))
    return estimate(float(wins + rules.draw * draws), games)


def _final_leads(
    rules: Rules, callers: Callers, games: int, seed: int
) -> Iterator[Row]:
    """The games in batches, each played in the quickest way that its players allow."""
    optimal = {}
    if "optimal" in callers:
        optimal = optimal_moves(rules, turns_of(rules, *callers))
    asking = any(isinstance(caller, Asker) for caller in callers)
    batch = max(BATCH // (rules.tosses + 1), 1) if asking else BATCH
    coin, coins = random.Random(seed), np.random.default_rng(seed)
    fits = abs(rules.lead) + max(rules.stakes) * (rules.tosses + 1) < 2**63
    kind = np.int64 if fits else object
    for done in tracked(range(0, games, batch), "playing Coinball"):
        size = min(batch, games - done)
        if asking:
            played = islice(final_scores(rules, callers, optimal, coin), size)
            yield np.array([yours - theirs for yours, theirs in played], kind)
        elif optimal:
            gains = _side_by_side(rules, callers, optimal, coins, size)
            yield rules.lead + rules.unit * gains.astype(kind)
        else:
            points = np.array(rules.stakes, kind)
            yours, theirs = (_tally(rules, callers, s, coins, size) for s in (0, 1))
            yield rules.lead + (yours - theirs).astype(kind) @ points


def final_scores(
    rules: Rules, callers: Callers, optimal: Optimal, coin: random.Random
) -> Iterator[list[int]]:
    """Your score and your opponent's after each game of an endless run."""
    points = dict(zip(rules.moves, rules.stakes, strict=True))
    chances = np.array(rules.accuracies, float).tolist()
    accuracy = dict(zip(rules.moves, chances, strict=True))
    seats = list(islice(_seats(rules), len(rules.pattern)))
    odds: dict[int, tuple[Mix, list[float]]] = {}  # by seat, its last mix in floats
    while True:
        scores, last = [rules.lead, 0], None
        lefts: Iterable[int] = range(rules.tosses, 0, -1)
        if rules.tosses > BATCH:
            lefts = tracked(lefts, "playing Coinball")
        for left, seat in zip(lefts, cycle(seats)):
            caller = callers[seat]
            if isinstance(caller, Asker):
                lead = scores[seat] - scores[1 - seat]
                told = (left, lead, last) if len(caller.facts) > 2 else (left, lead)
                move = caller.ask(*told)
            elif caller == "optimal":
                gain = (scores[0] - scores[1] - rules.lead) // rules.unit
                move = rules.moves[optimal[left][len(optimal[left]) // 2 + gain]]
            else:
                move = caller
            if not isinstance(move, str):
                if seat not in odds or odds[seat][0] is not move:
                    odds[seat] = move, list(accumulate(_chances(rules, move)))
                (move,) = coin.choices(rules.moves, cum_weights=odds[seat][1])
            right, last = coin.random() < accuracy[move][seat], move
            scores[seat if right else 1 - seat] += points[move]
        yield scores


def _side_by_side(
    rules: Rules,
    callers: Callers,
    optimal: Optimal,
    coins: np.random.Generator,
    size: int,
) -> Row:
    """How many units you gain in each of many games, played a toss at a time."""
    steps, gains = np.array(rules.steps, np.intp), np.zeros(size, np.intp)
    accuracy = np.array(rules.accuracies, float).T
    made: Row | int
    varied = len(set(rules.accuracies)) > 1
    for left, seat in zip(range(rules.tosses, 0, -1), _seats(rules), strict=False):
        caller = callers[seat]
        if caller == "optimal":
            moves = optimal[left]
            made = moves.take(gains + len(moves) // 2)
        elif isinstance(caller, str):
            made = rules.moves.index(caller)
        elif isinstance(caller, dict):
            made = coins.choice(len(steps), size, p=_chances(rules, caller))
        right = coins.random(size) < accuracy[seat].take(made if varied else 0)
        to_caller = steps.take(made) * (2 * right.view(np.int8) - 1)
        gains += -to_caller if seat else to_caller
    return gains


def _tally(
    rules: Rules, callers: Callers, seat: int, coins: np.random.Generator, size: int
) -> Row:
    """By game and move, a caller's right calls less their wrong ones.

    If nobody looks at the score, the order of the tosses cannot matter.
    """
    rounds, extra = divmod(rules.tosses, len(rules.pattern))
    letter = "A" if rules.first == (seat == 0) else "B"
    calls = rounds * rules.pattern.count(letter) + rules.pattern[:extra].count(letter)
    caller, accuracy = callers[seat], np.array(rules.accuracies, float)[:, seat]
    tally = np.zeros((size, len(rules.moves)), np.int64)
    if isinstance(caller, dict):
        made = coins.multinomial(calls, _chances(rules, caller), size)
        tally += 2 * coins.binomial(made, accuracy) - made
    elif calls:
        move = rules.moves.index(str(caller))
        tally[:, move] = 2 * coins.binomial(calls, accuracy[move], size) - calls
    return tally


def _seats(rules: Rules) -> Iterator[int]:
    """Who makes each call: 0 for you, and 1 for your opponent."""
    mine = "A" if rules.first else "B"
    return cycle(int(letter != mine) for letter in rules.pattern)


def _chances(rules: Rules, mix: Mix) -> list[float]:
    return [float(mix.get(move, 0)) for move in rules.moves]
