"""The recurrence in whole numbers, a row of leads at a time.

Every chance with the same number of tosses left is a whole number of parts in one
denominator, which each toss multiplies by that of its accuracy and of its mixes. So
rows hold numerators alone, and no fraction is reduced. Leads are in the rules' units.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, reduce
from typing import NamedTuple

import numpy as np

from riddler._core.numbers import fraction
from riddler._core.progress import tracked
from riddler.coinball.rules import Caller, Odds, Rules
from riddler.coinball.strategies import Row, Turn, reachable, turns_of


class Stage(NamedTuple):
    """Your chances at the leads from `low` up that are within reach and in doubt."""

    rows: Row  # one, or one for each last move
    low: int
    certain: int  # the numerator of a sure win, which is also the denominator

    def numerator(self, lead: int, last: int = 0) -> int:
        row, place = self.rows[last % len(self.rows)], lead - self.low
        if place < 0:
            return 0
        return int(row[place]) if place < len(row) else self.certain

    def chance(self, lead: int, last: int = 0) -> Fraction:
        return fraction(self.numerator(lead, last), self.certain)


@dataclass(frozen=True)
class Table:
    """What is done on each toss, and every state's chance. All is indexed by `left`."""

    rules: Rules
    turns: list[Turn]
    stages: list[Stage]

    @cached_property
    def reached(self) -> list[int]:
        return reachable(self.rules, self.turns)

    def worths(self, left: int) -> tuple[Row, int]:
        """Each move's numerator at each place within reach, and their denominator."""
        rules, after = self.rules, self.stages[left - 1]
        reach = rules.reach(left)
        odds = rules.odds[rules.your_call(left)]
        rows = _span(after, reach.start - max(rules.steps), len(rules.reach(left - 1)))
        worths = _toss(rules.steps, rows.astype(object), len(reach), odds)
        return np.array(worths, object), after.certain * odds.parts


def tabulate(rules: Rules, opponent: Caller) -> Table:
    """Your best play, even in positions that this opponent would never allow."""
    turns = turns_of(rules, "optimal", opponent, off_course=True)
    return Table(rules, turns, [stage for stage, _ in work_back(rules, turns)])


def optimal_moves(rules: Rules, turns: list[Turn]) -> dict[int, Row]:
    """By `left` and place, the number of the first best move on each optimal turn."""
    found = {}
    if "optimal" in turns[1:]:
        for left, (stage, worths) in enumerate(work_back(rules, turns)):
            if left and turns[left] == "optimal":
                reach = rules.reach(left)
                found[left] = np.zeros(len(reach), np.min_scalar_type(len(worths)))
                in_doubt = found[left][stage.low - reach.start :][: len(stage.rows[0])]
                worse = np.True_  # than the best, every move so far
                for worth in worths[:-1]:
                    worse = worse & (worth != stage.rows[0])
                    in_doubt += worse
    return found


def work_back(rules: Rules, turns: list[Turn]) -> Iterator[tuple[Stage, list[Row]]]:
    """From the end of the game to its start, each stage and what each move is worth."""
    steps, start, tosses = rules.steps, rules.start, rules.tosses
    big = max(steps)
    level, certain = rules.level_worth.as_integer_ratio()
    stage = Stage(
        np.array([[level]], np.int64 if certain < 2**63 else object), 0, certain
    )
    yield stage, []
    for left in tracked(range(1, tosses + 1), "working backwards"):
        turn, yours = turns[left], rules.your_call(left)
        odds = rules.odds[yours]
        certain *= odds.parts * (1 if isinstance(turn, str) else turn.parts)
        if certain >= 2**63 > stage.certain:  # machine integers no longer serve
            stage = stage._replace(rows=stage.rows.astype(object))
        doubt, far = big * left, big * (tosses - left)
        low = max(start - far, -doubt)
        size = min(start + far, doubt) + 1 - low
        if size <= 0:  # the head start decides the game
            low = size = 0
        worths = _toss(steps, _span(stage, low - big, size + 2 * big), size, odds)
        best = np.maximum if yours else np.minimum
        if turn == "optimal":
            rows = reduce(best, worths)[None]
        elif isinstance(turn, str):
            rows = worths[rules.moves.index(turn)][None]
        else:
            place = low - (start - far)
            rows = np.array(
                [_chosen(s, turn.parts, place, worths, best) for s in turn.shares]
            )
        stage = Stage(rows, low, certain)
        yield stage, worths


def _toss(steps: tuple[int, ...], after: Row, size: int, odds: Odds) -> list[Row]:
    """Each move's worth at the middle `size` leads."""
    big, worths, weighted = (after.shape[1] - size) // 2, [], {1: after}
    for move, (step, up) in enumerate(zip(steps, odds.ups, strict=True)):
        down, row = odds.parts - up, move % len(after)
        for weight in (up, down):
            if weight not in weighted:  # moves with the same odds share the products
                weighted[weight] = after * weight
        worths.append(
            weighted[up][row, big + step : big + step + size]
            + weighted[down][row, big - step : big - step + size]
        )
    return worths


def _span(stage: Stage, low: int, size: int) -> Row:
    """A stage's numerators at `size` leads, padded with sure losses and wins."""
    rows, skip, kept = stage.rows, low - stage.low, stage.rows.shape[1]
    if 0 <= skip <= kept - size:
        return rows[:, skip : skip + size]
    wider = np.zeros((len(rows), size), rows.dtype)
    begin, end = max(-skip, 0), max(kept - skip, 0)
    wider[:, begin:end] = rows[:, begin + skip : max(size + skip, 0)]
    wider[:, end:] = stage.certain
    return wider


def _chosen(
    shares: Row, parts: int, place: int, worths: list[Row], best: np.ufunc
) -> Row:
    """The worth of a strategy's choices from `place` up. Unasked, it plays its best."""
    size = len(worths[0])
    if shares.shape[1] > 1 or not size:
        shares = shares[:, place:][:, :size]
    row: Row = reduce(np.add, map(np.multiply, shares, worths))
    unasked = np.flatnonzero(~(shares != 0).any(axis=0))
    if len(unasked):
        row[unasked] = parts * reduce(best, (worth[unasked] for worth in worths))
    return row
