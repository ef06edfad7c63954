"""Play the Showdown by its rules, spin by spin, knowing nothing of the recurrence."""

import random
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from riddler._core.checks import must_be, whole
from riddler._core.estimate import Estimate, estimate
from riddler._core.progress import tracked
from riddler._core.strategies import Asker, unexamined
from riddler.showcase.rules import (
    MOVES,
    WHEEL,
    Rules,
    Strategies,
    Strategy,
    Turn,
    Wheel,
    read_rules,
    read_strategies,
)
from riddler.showcase.solution import best_play_of
from riddler.showcase.solver import solve
from riddler.showcase.strategies import play_out

Totals = NDArray[np.int64]
Stays = Callable[[Totals, Totals, Totals, int, int], Any]  # a Turn's fields, in bulk

MOST_SPINS_SAMPLED = 12_000_000  # one game at a time
QUICKER = 50  # how many times as fast a batch is
BATCH = 2**14


def play(
    rules: Rules, strategies: Sequence[Strategy], spin: Callable[[], int]
) -> list[int]:
    """Each seat's final total in one game, with 0 for a bust."""
    totals: list[int] = []
    for seat, strategy in enumerate(strategies, start=1):
        best, left = max(totals, default=0), rules.players - seat
        holders = totals.count(best) if best else 0
        allowed = rules.spins if best or left else 1
        total, used = spin(), 1
        while total <= rules.limit and used < allowed:
            if strategy(Turn(total, best, holders, left, used)) == "stay":
                break
            total, used = total + spin(), used + 1
        totals.append(total if total <= rules.limit else 0)
    return totals


def play_batch(
    rules: Rules, seats: Sequence[Stays], spin: Callable[[int], Totals], games: int
) -> Totals:
    """As `play`, for many games side by side: a row of totals for each seat."""
    totals = np.zeros((rules.players, games), np.int64)
    best, holders = np.zeros((2, games), np.int64)
    for seat, (total, stays) in enumerate(zip(totals, seats, strict=True), start=1):
        left = rules.players - seat
        total += spin(games)
        live = np.flatnonzero(best + left)  # the games in which there is a choice
        for used in range(1, rules.spins):
            stay = stays(total[live], best[live], holders[live], left, used)
            live = live.compress(~stay)
            total[live] += spin(len(live))
            live = live.compress(total[live] <= rules.limit)
            if not len(live):
                break
        total *= total <= rules.limit
        holders = holders * (total <= best) + ((total >= best) & (total > 0))
        best = np.maximum(best, total)
    return totals


def simulate(
    players: int = 3,
    wheel: Wheel = WHEEL,
    limit: int | None = None,
    spins: int | None = 2,
    bonus: float | Fraction = 0,
    *,
    seat: int = 1,
    strategies: Strategies | None = None,
    games: int = 100_000,
    seed: int = 0,
) -> Estimate:
    """Estimate one seat's chance of advancing by playing many games.

    The same seed plays the same games, whichever seat is counted. Games times players
    times spins may be 600 million if every seat is "optimal" or a solution's
    `strategy`, and 12 million otherwise. Seats that play their best must be within the
    limit of `solve` or, if later seats do not, of `evaluate`.

    Args:
        players: As for `solve`.
        wheel: As for `solve`.
        limit: As for `solve`.
        spins: As for `solve`.
        bonus: As for `solve`. It sways the moves, and is not counted as a win.
        seat: Whose wins to count, from 1.
        strategies: One for each player, as for `evaluate`, except that a function
            may choose at random. After an "optimal" seat it must answer with a mix
            instead, since the best reply depends on its chances. None means that
            everyone plays perfectly.
        games: How many games to play.
        seed: A whole number that fixes the spins.

    Examples:
        >>> estimate = showcase.simulate(seat=3, games=2000, seed=1)
        >>> showcase.solve().win_probabilities[2] in estimate
        True
    """
    rules = read_rules(players, wheel, limit, spins, bonus)
    seat, seed = whole("seat", seat, 1, rules.players), whole("seed", seed, 0)
    given = read_strategies(
        ["optimal"] * rules.players if strategies is None else strategies
    )
    if len(given) != rules.players:
        allowed = f"one for each of players={rules.players}"
        raise ValueError(must_be("the number of strategies", allowed, len(given)))
    solved = all(best_play_of(asker.strategy, rules) for asker in given if asker)
    most = MOST_SPINS_SAMPLED * (QUICKER if solved else 1)
    each = whole("players times spins", rules.players * rules.spins, 1, most)
    name = f"games, with players={rules.players} and spins={rules.spins},"
    games = whole(name, games, 1, most // each)
    count = _wins_in_batches if solved else _wins_one_by_one
    with unexamined(*given):
        return estimate(count(rules, _seated(rules, given), seat, games, seed), games)


def _seated(rules: Rules, given: list[Asker | None]) -> list[Asker]:
    """Fill the "optimal" seats. A best reply depends only on the seats after it."""
    if None not in given:
        return [asker for asker in given if asker]
    first = given.index(None)
    if any(given[first:]):
        game = play_out(rules, [*[None] * first, *given[first:]]).solution()
    else:
        game = solve(**vars(rules), exact=False)
    return [
        asker or Asker("optimal", game.strategy, MOVES, ("turn",)) for asker in given
    ]


def _wins_one_by_one(
    rules: Rules, askers: list[Asker], seat: int, games: int, seed: int
) -> int:
    """A reader's function may be random or keep notes, so it sees each game in turn."""
    draw = random.Random(seed).random

    def pick(options: Sequence[int]) -> int:
        return options[int(draw() * len(options))]

    def player(asker: Asker) -> Strategy:
        def move(turn: Turn) -> str:
            answer = asker.ask(turn)
            if isinstance(answer, str):
                return answer
            return "stay" if draw() < float(answer["stay"]) else "spin"

        solved = best_play_of(asker.strategy, rules)
        return lru_cache(100_000 // rules.players)(move) if solved else move

    seated, wins = [player(asker) for asker in askers], 0
    for _ in tracked(range(games), "playing games"):
        totals = play(rules, seated, lambda: pick(rules.wheel))
        best = max(totals)
        tied = [place for place, total in enumerate(totals, 1) if total == best]
        wins += pick(tied) == seat  # a spin-off is as fair as drawing lots
    return wins


def _wins_in_batches(
    rules: Rules, askers: list[Asker], seat: int, games: int, seed: int
) -> int:
    luck, wheel = np.random.default_rng(seed), np.array(rules.wheel, np.int64)
    plays = [best_play_of(asker.strategy, rules) for asker in askers]
    seats = [each.stays for each in plays if each]

    def spin(count: int) -> Totals:
        return wheel[luck.integers(len(wheel), size=count, dtype=np.int64)]

    wins, batch = 0, min(BATCH, 200 * BATCH // rules.players)
    for done in tracked(range(0, games, batch), "playing games"):
        totals = play_batch(rules, seats, spin, min(batch, games - done))
        tied = totals == totals.max(axis=0)
        lot = (luck.random(tied.shape[1]) * tied.sum(axis=0)).astype(np.int64)
        wins += int((tied[seat - 1] & (tied[: seat - 1].sum(axis=0) == lot)).sum())
    return wins
