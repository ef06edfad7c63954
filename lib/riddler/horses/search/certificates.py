"""Write out why some number of races is too few, in steps that `checker` can follow.

A step is a position and the adversary's gifts. Each gift puts the field in order, but
for a stretch of it that is left as in an earlier step.
"""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from riddler.horses.checker import Step
from riddler.horses.limits import MOST_STUDIED
from riddler.horses.rules import HORSES, LANES, PLACES, Goal, read_rules
from riddler.horses.search.choices import Choices, Runners
from riddler.horses.search.minimax import Search
from riddler.horses.search.positions import (
    Position,
    among,
    as_set,
    layout,
    listed,
    numbered,
)
from riddler.horses.search.question import asked
from riddler.horses.search.solver import solve


class Gift(NamedTuple):
    """The horses whose places are given away, and those `kept` between them."""

    fastest: list[int]
    kept: list[int]
    slowest: list[int]


class Written(NamedTuple):
    number: int
    races: int  # that are too few
    names: list[int]  # the position's number for each of the step's horses


def certify(
    horses: int = HORSES,
    lanes: int = LANES,
    places: int = PLACES,
    time_limit: float | None = 60,
    *,
    goal: Goal = "order",
) -> list[Step]:
    """Evidence for `check_certificate` that no plan beats `min_races`.

    It is made of lists, dicts and whole numbers, so `json.dump` can save it. The
    arguments and errors are those of `min_races`, with at most 200 horses. The time
    limit covers the writing too, which takes longer than the search.

    >>> horses.certify(horses=3, lanes=2, places=1)[-1]["faster"]
    [[], [], []]
    """
    question = asked(read_rules(horses, lanes, places, goal, MOST_STUDIED))
    clock, search = solve(question, time_limit)
    if clock.low < 2:
        raise ValueError(
            f"there is nothing to certify for {question}: it takes one race at most"
        )
    search.tick, writer = clock.tick, Writer(search)
    clock.task = f"a certificate for {question}"
    with clock:
        writer.step(question.position, clock.low - 1)
    return writer.steps


class Writer:
    def __init__(self, search: Search) -> None:
        self.search = search
        self.steps: list[Step] = []
        self.written = {Position(1, 1, ((0,), (0,))): Written(0, 0, [0, 1])}

    def step(self, position: Position, races: int) -> Written:
        """Write why `races` are too few for a position, unless that is done already."""
        if position in self.written and self.written[position].races >= races:
            return self.written[position]
        self.search.tick()
        choices, gifts = Choices(position, self.search.lanes), []
        for race in choices.races(self.search.tick):
            result = self.losing_result(choices, race, races - 1)
            known = choices.after(result)
            fastest, kept, slowest = self.largest_gift(choices, known, races - 1)
            first, last = (max(line - len(fastest), 1) for line in position[:2])
            rest, names = numbered(known, kept, first, min(last, len(kept) - 1))
            earlier = self.step(rest, races - 1)
            order = fastest + [names[horse] for horse in earlier.names] + slowest
            gifts.append([earlier.number, len(fastest), order])
            choices.rule_out(result, known, kept)
        field = range(position.horses)
        swaps = [dict(swap) | {b: a for a, b in swap} for swap in choices.swaps]
        self.steps.append(
            {
                "faster": [list(listed(faster)) for faster in choices.ahead],
                "lines": list(range(position.first, position.last + 1)),
                "swaps": [[swap.get(h, h) for h in field] for swap in swaps],
                "gifts": gifts,
            }
        )
        self.written[position] = Written(len(self.steps), races, choices.names)
        return self.written[position]

    def losing_result(self, choices: Choices, race: Runners, left: int) -> Runners:
        search = self.search
        return next(
            result
            for quick in (True, False)
            for result in choices.results(race)
            for position, _ in [choices.outcome(result, choices.after(result))]
            if not search.seems_enough(search.record(position), left, quick)
        )

    def largest_gift(self, choices: Choices, known: list[int], left: int) -> Gift:
        """Give horses away while the rest stay lost. Large gifts answer many races."""

        def lost(gift: Gift) -> bool:
            first, last = (n - len(gift.fastest) for n in (choices.first, choices.last))
            if last < 1:
                return False
            rest, _ = layout(among(known, gift.kept), gift.kept, max(first, 1), last)
            return not self.search.seems_enough(self.search.record(rest), left, True)

        gift = Gift([], sorted(range(len(known)), key=known.__getitem__), [])
        while larger := next(filter(lost, _larger(gift, choices, known)), None):
            gift = larger
        return gift


def _larger(gift: Gift, choices: Choices, known: list[int]) -> Iterator[Gift]:
    """Each way to give one more horse, starting with the nearest to out or through."""
    fastest, kept, slowest = gift
    among = as_set(kept)
    losses = {horse: (known[horse] & among).bit_count() for horse in kept}
    wins = {horse: sum([known[h] >> horse & 1 for h in kept]) for horse in kept}
    above = choices.last - len(fastest)
    below = len(kept) - max(choices.first - len(fastest), 1)
    ways = chain(
        ((losses[h] * below, False, h) for h in kept if not wins[h]),
        ((wins[h] * above, True, h) for h in kept if not losses[h]),
    )
    for _, fast, horse in sorted(ways, reverse=True):
        rest = [h for h in kept if h != horse]
        if fast:
            yield Gift([*fastest, horse], rest, slowest)
        else:
            yield Gift(fastest, rest, [horse, *slowest])
