"""The search: we pick a race, an adversary picks its result, and so on to the end.

Nearly every shortcut rests on one fact, that knowing more never makes the task harder.
So the adversary may make gifts: if we are lost even when told that some horse is the
slowest, we were lost before. `certificates` writes a loss out for others to check.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from riddler._core.checks import MOST_BYTES
from riddler.horses.search.choices import Choices, Runners
from riddler.horses.search.counting import races_for, weight
from riddler.horses.search.positions import (
    Position,
    after_gifts,
    layout,
    without,
)

MOST_REMEMBERED = MOST_BYTES // 2  # bytes, leaving the rest for the caches
RECORD_BYTES, HORSE_BYTES = 500, 45
RESULTS_AT_ONCE = 200  # how many are weighed before any of them is searched
UNKNOWN = 10**9


@dataclass(slots=True, eq=False)
class Record:
    """What has been proved about one position."""

    position: Position
    weight: int
    at_least: int  # races
    at_most: int = UNKNOWN
    race: Runners = ()  # how to start, so as to finish within `at_most`
    easier: "Record | None" = None  # after gifts
    kept: Sequence[int] = ()  # the horse here behind each number there
    seems: int = UNKNOWN  # races that a quick look found to be enough

    def to_blame(self, names: list[int], races: int) -> list[int]:
        """The horses that `races` are too few for, even with the rest given.

        The fewer they are, the more races a loss here rules out in the position before.
        """
        if self.easier and self.easier.at_least > races:
            return self.easier.to_blame([names[horse] for horse in self.kept], races)
        return names


def carry_on() -> None:
    """The `tick` of a search that nothing stops."""


class Search:
    """What has been proved so far about positions on a track of `lanes` lanes.

    `tick` is called very often, and may stop the search by raising an exception.
    """

    def __init__(self, lanes: int, tick: Callable[[], None] = carry_on) -> None:
        self.lanes, self.tick = lanes, tick
        self.records: dict[Position, Record] = {}
        self.remembered = 0
        self.hasty = lanes > 3  # with fewer, every result is worth a look

    def enough(self, record: Record, races: int) -> bool:
        """Can so many races always finish the job from here?"""
        if self.hasty and not self.seems_enough(record, races, quick=True):
            return False
        return self.seems_enough(record, races, quick=False)

    def seems_enough(self, record: Record, races: int, quick: bool) -> bool:
        """Are they enough? A `quick` look expects races to end as the form predicts.

        A no is always proved. So is a yes, but for a quick one about three races or
        more: the last two are always searched in full.
        """
        if races < record.at_least:
            return False
        if races >= record.at_most or (quick and races >= record.seems):
            return True
        self.tick()
        if not self.lost_after_a_gift(record, races, quick):
            choices = Choices(record.position, self.lanes, self.benched(record, races))
            for race in self.candidates(choices, races):
                if self.always_leaves_enough(choices, race, races - 1, quick):
                    if quick and races > 2:
                        record.seems = races
                    else:
                        record.at_most = races
                        record.race = tuple(choices.names[h] for h in race)
                    return True
        record.at_least = races + 1
        return False

    def record(self, position: Position) -> Record:
        """All that is proved about a position: at first, only what counting gives."""
        record = self.records.get(position)
        if record is None:
            horses = position.horses
            if horses <= self.lanes:
                races = min(horses, 1)
                record = Record(position, 0, races, races, tuple(range(horses)))
            else:
                heaviness = weight(position, self.lanes)
                races = max(2, races_for(heaviness, self.lanes))
                record = Record(position, heaviness, races)
            if self.remembered > MOST_REMEMBERED:
                self.forget()
            self.remembered += RECORD_BYTES + HORSE_BYTES * horses
            self.records[position] = record
        return record

    def forget(self) -> None:
        """Make room, keeping the records that would take longest to prove again."""
        dearest = sorted(self.records.values(), key=lambda record: -record.at_least)
        self.records, self.remembered = {}, 0
        for record in dearest:
            record.easier = None
            if self.remembered < MOST_REMEMBERED // 2:
                self.remembered += RECORD_BYTES + HORSE_BYTES * record.position.horses
                self.records[record.position] = record

    def lost_after_a_gift(self, record: Record, races: int, quick: bool) -> bool:
        """Very many large positions shrink to the same few small ones."""
        first, last, groups = position = record.position
        if len(groups) == position.horses and self.lanes > 2:
            # No horse has run. The first race's losers can be given as the slowest.
            rest = len(groups) - self.lanes + 1
            smaller, _ = layout([0] * rest, range(rest), first, last)
            quick = quick or races > record.at_least  # as a loss is then unlikely
            return not self.seems_enough(self.record(smaller), races - 1, quick)
        if first == 1 and self.lanes == 2:
            return False  # quicker to search at once
        if record.easier is None:
            smaller, record.kept = after_gifts(position, self.to_keep(position, races))
            record.easier = self.record(smaller)
        return not self.seems_enough(record.easier, races, self.hasty)

    def to_keep(self, position: Position, races: int) -> int:
        """The most horses to leave in doubt after gifts. Any number would be sound."""
        if not self.hasty:
            return position.horses
        # For an order, nearly half of each later race goes on horses that have run.
        fresh = self.lanes // 2 + 1 if position.first == 1 else self.lanes
        could_race = self.lanes + fresh * (races - 1)
        # The more races are left, the dearer each look, and the less one horse matters.
        return max(min(could_race, position.horses - (races - 1)), self.lanes)

    def benched(self, record: Record, races: int) -> int:
        """Horses that two lanes can't spare a race for.

        If one ran, the adversary would give it and those behind it as the slowest. That
        would settle the race, and leave too much weight for the others.
        """
        first, last, groups = record.position
        if self.lanes > 2 or first > 1 or len(groups) == 1:
            return 0
        benches = dict.fromkeys(groups, 0)
        for group in benches:
            others, bench = list(groups), 0
            others.remove(group)
            for horse, faster in enumerate(group):
                if faster & bench:
                    bench |= 1 << horse
                elif faster:
                    rest = Position(first, last, (*others, *without(group, horse)))
                    bench |= (weight(rest, 2) > 2 ** (races - 1)) << horse
            benches[group] = bench
        benched = 0
        for group in reversed(groups):
            benched = benched << len(group) | benches[group]
        return benched

    def candidates(self, choices: Choices, races: int) -> Iterator[Runners]:
        """The races that no shortcut rules out, starting with the likeliest."""
        if races > 2:
            yield choices.obvious_race()
        yield from choices.races(self.tick)

    def always_leaves_enough(
        self, choices: Choices, race: Runners, left: int, quick: bool
    ) -> bool:
        """Are `left` more races enough, however this one ends?"""
        if left == 1:
            return self.always_leaves_one_race(choices, race)
        results = islice(choices.results(race), 1 if quick else None)
        # Few lanes give few results, so we can afford to weigh them all at once.
        size = 1 if self.hasty else RESULTS_AT_ONCE
        while outcomes := self.weighed(choices, islice(results, size), left):
            for record, result, known, names in outcomes:
                if not self.seems_enough(record, left, quick):
                    choices.rule_out(result, known, record.to_blame(names, left))
                    return False
            size = RESULTS_AT_ONCE
        return True

    def always_leaves_one_race(self, choices: Choices, race: Runners) -> bool:
        """One race is enough exactly when all the horses in doubt fit into it."""
        if choices.overcrowds(race):
            return False
        for result in choices.other_results(race):
            self.tick()
            if choices.overcrowds(result):
                return False
        return True

    def weighed(
        self, choices: Choices, results: Iterable[Runners], left: int
    ) -> list[tuple[Record, Runners, list[int], list[int]]]:
        """Where the results lead, heaviest first; or just one that is known to lose."""
        outcomes = []
        for result in results:
            self.tick()
            known = choices.after(result)
            position, names = choices.outcome(result, known)
            record = self.record(position)
            if record.at_least > left:
                return [(record, result, known, names)]
            outcomes.append((record, result, known, names))
        outcomes.sort(key=lambda outcome: -outcome[0].weight)
        return outcomes
