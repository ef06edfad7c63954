"""The final score of a contestant who may be wrong, and can't see the Daily Doubles."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from riddler._core.checks import flag, rule
from riddler._core.distribution import Distribution
from riddler._core.progress import Progress
from riddler._core.strategies import examined
from riddler.jeopardy import limits
from riddler.jeopardy.blind.lone_wagers import WORDS, Stake, Wagers, read_wagers
from riddler.jeopardy.blind.weights import Weights, read_each_weights
from riddler.jeopardy.orders import read_orders
from riddler.jeopardy.rules import (
    MODERN,
    Cell,
    Round,
    least_wager,
    read_rounds,
    score_type,
)

Answers = Mapping[int, int]  # in proportion, for a right answer, 1, and a wrong one, -1
Found = tuple[int, frozenset[int]]  # how many Daily Doubles, and in which categories


class Tally(NamedTuple):
    scores: NDArray[Any]
    counts: Any  # times `factor`, in proportion to their chances; None in a rehearsal
    factor: int = 1


def outcomes(
    rounds: Iterable[Round] | Round = MODERN,
    final: bool = True,
    orders: Iterable[Iterable[Cell] | None] | Iterable[Cell] | None = None,
    weights: Iterable[Weights] | None = None,
    accuracy: float | Fraction = 1,
    *,
    wagers: Wagers = "top",
) -> Distribution[int]:
    """The exact chance of each final score, for one contestant who takes every clue.

    The Daily Doubles are placed by the redraw model: a round's are drawn
    independently by their weights, and all drawn again if two share a category.
    Rounds are independent. With no positive score there is no Final, and the score
    stands.

    Args:
        rounds: The boards. `CELEBRITY` takes about a second, and much larger games
            are refused.
        final: Whether the game ends with Final Jeopardy!
        orders: For each round, every (row, column) in the order of play. None plays
            the top row first, from left to right.
        weights: For each round, weights as for `expected_round`. None makes every
            legal placement equally likely.
        accuracy: The chance of each answer being right, whatever came before.
        wagers: "top" always wagers the most allowed. "least" wagers $5 on a Daily
            Double, and nothing in the Final. A number from 0 to 1 wagers that share of
            the score. Or give a function of the `score` and the `most` allowed. Either
            is rounded down to a dollar, and raised to the least that the rules allow.
            Wagers that aren't round make many more scores, and so a slower call.

    >>> jeopardy.outcomes()
    Distribution(336 outcomes from 220,800 to 528,000, mean 319,680)
    >>> scores = jeopardy.outcomes(accuracy=0.9)
    >>> round(scores.mean()), min(scores)
    (187954, -58000)
    >>> cautious = jeopardy.outcomes(accuracy=0.9, wagers=0.5)
    >>> cautious.quantile(0.1) > scores.quantile(0.1)
    True
    >>> bottom_up = [board.cells[::-1] for board in jeopardy.MODERN]
    >>> jeopardy.outcomes(orders=bottom_up).chance(lambda score: score == 566_400)
    Fraction(1, 11250)
    """
    boards, final = read_rounds(rounds), flag("final", final)
    played, placed = read_orders(orders, boards), read_each_weights(weights, boards)
    right, out_of = rule("accuracy", accuracy, 0, 1).as_integer_ratio()
    answers = {sign: n for sign, n in ((1, right), (-1, out_of - right)) if n}
    with Progress("finding each score's chance") as progress, examined() as exam:
        stake = read_wagers(wagers, exam)
        doubling = stake is not WORDS["least"]
        limits.check_outcomes(boards, played, placed, answers, doubling)
        # Only play can tell how many scores a reader's own wagers make. So they get a
        # quick rehearsal, which counts nothing, and are refused there if need be.
        one = np.ones(1, object)
        for counts in [one] if stake in WORDS.values() else [None, one]:
            tally = Tally(np.zeros(1, score_type(boards)), counts)
            for board, order, weight in zip(boards, played, placed, strict=True):
                rules = board, order, weight, answers, stake
                tally = _play_round(tally, *rules, progress)
        if final:
            stakes, playing = np.zeros_like(tally.scores), tally.scores > 0
            stakes[playing] = stake(tally.scores[playing], 0)
            tally = _merged(_answered(tally, stakes, answers))
    ends = dict(zip(tally.scores.tolist(), tally.counts, strict=True))
    return Distribution(ends, "Final score ($)")


def _play_round(
    start: Tally,
    board: Round,
    order: Sequence[Cell],
    weight: Mapping[Cell, int],
    answers: Answers,
    stake: Stake,
    progress: Progress,
) -> Tally:
    """Play all placements at once, deciding at each clue whether it hides one.

    Games with the same score and the same Daily Doubles found have the same future.
    """
    last_turn = {column: turn for turn, (_, column) in enumerate(order)}
    games: dict[Found, Tally] = {(0, frozenset()): start}

    def group(found: int, taken: frozenset[int], turn: int) -> Found:
        # Forget the categories that can no longer matter, so that more games merge.
        more = found < board.daily_doubles
        return found, frozenset(c for c in taken if more and last_turn[c] > turn)

    for turn, (row, column) in enumerate(order):
        if start.counts is None:
            limits.check_scores(sum(len(t.scores) for t in games.values()), len(order))
        value, ways = board.values[row - 1], weight[row, column]
        after: dict[Found, list[Tally]] = defaultdict(list)
        doubled = defaultdict(list)
        for (found, taken), tally in games.items():
            progress.tick(f"clue {turn + 1} of {len(order)}")
            after[group(found, taken, turn)] += _answered(tally, value, answers)
            if ways and found < board.daily_doubles and column not in taken:
                doubled[group(found + 1, taken | {column}, turn)].append(tally)
        for key, tally in zip(doubled, map(_merged, doubled.values()), strict=True):
            stakes = np.maximum(stake(tally.scores, board.floor), least_wager(board))
            after[key] += _answered(tally, stakes, answers, ways)
        games = {key: _merged(parts) for key, parts in after.items()}
    return games[board.daily_doubles, frozenset()]


def _answered(
    tally: Tally, stakes: Any, answers: Answers, ways: int = 1
) -> list[Tally]:
    """What each score becomes, when its stake is won and when it is lost."""
    scores, counts, _ = tally
    return [Tally(scores + s * stakes, counts, n * ways) for s, n in answers.items()]


def _merged(parts: list[Tally]) -> Tally:
    """One tally, with a `factor` of 1, that adds up the counts of equal scores."""
    scores = np.concatenate([part.scores for part in parts])
    order = np.argsort(scores, kind="stable")  # quick, as the parts are each in order
    scores = scores[order]
    new = np.concatenate([[True], scores[1:] != scores[:-1]])
    if parts[0].counts is None:
        return Tally(scores[new], None)
    places, totals = np.empty_like(order), np.zeros(np.count_nonzero(new), object)
    places[order] = new.cumsum() - 1
    for _, counts, factor in parts:
        into, places = places[: len(counts)], places[len(counts) :]
        np.add.at(totals, into, counts if factor == 1 else counts * factor)
    return Tally(scores[new], totals)
