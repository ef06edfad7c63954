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
from riddler._core.progress import Progress
from riddler.coinball.choices import Choices, Row, Turn, reachable, turns_of
from riddler.coinball.rules import Caller, Rules


class Stage(NamedTuple):
    """Your chances at the leads from `low` up that are within reach and in doubt."""

    row: Row
    low: int
    certain: int  # the numerator of a sure win, which is also the denominator

    def numerator(self, lead: int) -> int:
        if lead < self.low:
            return 0
        place = lead - self.low
        return int(self.row[place]) if place < len(self.row) else self.certain

    def chance(self, lead: int) -> Fraction:
        return fraction(self.numerator(lead), self.certain)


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
        up, parts = rules.your_point(rules.your_call(left)).as_integer_ratio()
        row = _span(after, reach.start - max(rules.steps), len(rules.reach(left - 1)))
        worths = _toss(rules.steps, row.astype(object), len(reach), up, parts)
        return np.array(worths, object), after.certain * parts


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
                in_doubt = found[left][stage.low - reach.start :][: len(stage.row)]
                worse = np.True_  # than the best, every move so far
                for worth in worths[:-1]:
                    worse = worse & (worth != stage.row)
                    in_doubt += worse
    return found


def work_back(rules: Rules, turns: list[Turn]) -> Iterator[tuple[Stage, list[Row]]]:
    """From the end of the game to its start, each stage and what each move is worth."""
    steps, start, tosses, calls = rules.steps, rules.start, rules.tosses, rules.yours
    big = max(steps)
    odds = [rules.your_point(yours).as_integer_ratio() for yours in (False, True)]
    level, certain = rules.level_worth.as_integer_ratio()
    stage = Stage(
        np.array([level], np.int64 if certain < 2**63 else object), 0, certain
    )
    yield stage, []
    with Progress("working backwards") as progress:
        for left in range(1, tosses + 1):
            turn, yours = turns[left], calls[(tosses - left) % len(calls)]
            up, parts = odds[yours]
            certain *= parts if isinstance(turn, str) else parts * turn.parts
            if certain >= 2**63 > stage.certain:  # machine integers no longer serve
                stage = stage._replace(row=stage.row.astype(object))
            if left % 16 == 0:
                progress.tick(f"{100 * left // tosses}%")
            doubt, far = big * left, big * (tosses - left)
            low = start - far if start - far > -doubt else -doubt
            size = (start + far if start + far < doubt else doubt) + 1 - low
            if size <= 0:  # the head start decides the game
                low = size = 0
            worths = _toss(
                steps, _span(stage, low - big, size + 2 * big), size, up, parts
            )
            best = np.maximum if yours else np.minimum
            if turn == "optimal":
                row = reduce(best, worths)
            elif isinstance(turn, str):
                row = worths[rules.moves.index(turn)]
            else:
                row = _chosen(turn, low - (start - far), worths, best)
            stage = Stage(row, low, certain)
            yield stage, worths


def _toss(
    steps: tuple[int, ...], after: Row, size: int, up: int, parts: int
) -> list[Row]:
    """Each move's worth at the middle `size` leads. You gain `up` times in `parts`."""
    big = (len(after) - size) // 2
    ups = downs = after
    if parts != 2:
        ups, downs = ups * up, downs * (parts - up)
    return [
        ups[big + step : big + step + size] + downs[big - step : big - step + size]
        for step in steps
    ]


def _span(stage: Stage, low: int, size: int) -> Row:
    """A stage's numerators at `size` leads, padded with sure losses and wins."""
    row, skip = stage.row, low - stage.low
    if 0 <= skip <= len(row) - size:
        return row[skip : skip + size]
    wider = np.zeros(size, row.dtype)
    begin = 0 if skip > 0 else -skip
    end = 0 if skip > len(row) else len(row) - skip
    wider[begin:end] = row[begin + skip : size + skip if size + skip > 0 else 0]
    wider[end:] = stage.certain
    return wider


def _chosen(turn: Choices, place: int, worths: list[Row], best: np.ufunc) -> Row:
    """The worth of a strategy's choices from `place` up. Unasked, it plays its best."""
    shares, size = turn.shares, len(worths[0])
    if shares.shape[1] > 1 or not size:
        shares = shares[:, place:][:, :size]
    row: Row = reduce(np.add, map(np.multiply, shares, worths))
    unasked = np.flatnonzero(~(shares != 0).any(axis=0))
    if len(unasked):
        row[unasked] = turn.parts * reduce(best, (worth[unasked] for worth in worths))
    return row
