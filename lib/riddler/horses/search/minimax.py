"""The search: we pick a race, an adversary picks its result, and so on to the end.

Nearly every shortcut rests on one fact, that knowing more never makes the task harder.
The chapter on how the search works proves each of them.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice

from riddler._core.checks import MOST_BYTES
from riddler.horses.search.choices import Choices, Runners
from riddler.horses.search.counting import races_for, weight
from riddler.horses.search.positions import (
    Position,
    one_horse_fewer,
    one_place_fewer,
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
    easier: "Record | None" = None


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

    def enough(self, record: Record, races: int) -> bool:
        """Can so many races always finish the job from here?"""
        if races < record.at_least:
            return False
        if races >= record.at_most:
            return True
        self.tick()
        easier = self.easier_task(record)
        if easier is None or self.enough(easier, races):
            choices = Choices(record.position, self.lanes, self.benched(record, races))
            for race in self.candidates(choices, races):
                if self.always_leaves_enough(choices, race, races - 1):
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

    def easier_task(self, record: Record) -> Record | None:
        """A task that is no harder, where trying it first tends to save time."""
        if record.easier is None:
            position = record.position
            if position.first > 1:
                record.easier = self.record(one_horse_fewer(position))
            elif position.horses <= self.lanes + 2:
                return None  # so few are quicker to search at once
            elif self.lanes > 2 and 2 < position.last < position.horses - 1:
                record.easier = self.record(one_place_fewer(position))
        return record.easier

    def benched(self, record: Record, races: int) -> int:
        """Horses that two lanes can't spare a race for, as too much would be left."""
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

    def always_leaves_enough(self, choices: Choices, race: Runners, left: int) -> bool:
        """Are `left` more races enough, however this one ends?"""
        if left == 1:
            return self.always_leaves_one_race(choices, race)
        results = chain([race], choices.other_results(race))
        # Few lanes give few results, so we can afford to weigh them all at once.
        size = RESULTS_AT_ONCE if self.lanes <= 3 else 1
        while outcomes := self.weighed(choices, islice(results, size), left):
            for record, result, known in outcomes:
                if not self.enough(record, left):
                    spare = self.spare_places(record, left) if choices.first == 1 else 0
                    choices.blame(result, known, choices.last - spare)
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
    ) -> list[tuple[Record, Runners, list[int]]]:
        """Where the results lead, heaviest first; or just one that is known to lose."""
        outcomes = []
        for result in results:
            self.tick()
            known = choices.after(result)
            record = self.record(choices.outcome(result, known))
            if record.at_least > left:
                return [(record, result, known)]
            outcomes.append((record, result, known))
        outcomes.sort(key=lambda outcome: -outcome[0].weight)
        return outcomes

    def spare_places(self, lost: Record, left: int) -> int:
        """How many places could be left out, and the position still be known lost."""
        spare = 0
        while (easier := self.easier_task(lost)) and easier.at_least > left:
            lost, spare = easier, spare + 1
        return spare
