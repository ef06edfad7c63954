"""The search: we pick a race, an adversary picks its result, and so on to the end.

Nearly every shortcut rests on one fact, that knowing more never makes the task harder.
So the adversary may make gifts: if we are lost even when told that some horse is the
slowest, we were lost before. `certificates` writes a loss out for others to check.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from riddler._core.checks import MOST_BYTES
from riddler.horses.search.choices import Choices, Runners
from riddler.horses.search.counting import races_for, weight
from riddler.horses.search.positions import (
    Doubt,
    Position,
    as_set,
    doubt_among,
    unfolded,
    without,
)

MOST_REMEMBERED = MOST_BYTES // 2  # bytes, leaving the rest for the caches
RECORD_BYTES, HORSE_BYTES = 500, 45
RESULTS_AT_ONCE = 200  # how many are weighed before any of them is searched
UNKNOWN = 10**9
QUICK_LOOKS = 0, 1  # the upsets allowed, before any number are


@dataclass(slots=True, eq=False)
class Record:
    """What has been proved about one position."""

    position: Position
    weight: int
    at_least: int  # races
    at_most: int = UNKNOWN
    race: Runners = ()  # how to start, so as to finish within `at_most`
    easier: "Record | None" = None
    seems: tuple[int, int] = UNKNOWN, 0  # races that do, against so many upsets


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
        quick = QUICK_LOOKS if self.hasty else ()
        return all(self.seems_enough(record, races, n) for n in (*quick, races))

    def seems_enough(self, record: Record, races: int, upsets: int) -> bool:
        """Are they enough, if at most `upsets` races end against the form?

        A no is always proved. The last two races are searched in full, so a yes is
        proved if every race before them may be an upset.
        """
        if races < record.at_least:
            return False
        if races >= record.at_most:
            return True
        if races >= record.seems[0] and upsets <= record.seems[1]:
            return True
        self.tick()
        if not self.lost_after_a_gift(record, races, upsets):
            choices = Choices(record.position, self.lanes, self.benched(record, races))
            for race in self.candidates(choices, races):
                if self.always_leaves_enough(choices, race, races - 1, upsets):
                    if upsets < races - 2:
                        record.seems = races, upsets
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

    def lost_after_a_gift(self, record: Record, races: int, upsets: int) -> bool:
        """Very many large positions shrink to the same few small ones."""
        first, last, groups = position = record.position
        if len(groups) == position.horses and self.lanes > 2:
            # No horse has run. All but one of the first runners can be given away.
            fastest = (self.lanes - 1) // 2 * (first > 2)
            rest = range(len(groups) - self.lanes + 1)
            lines = first - fastest, last - fastest
            if min(lines) < 1:
                return False
            smaller = doubt_among([0] * len(rest), rest, *lines).position
            upsets = min(upsets, QUICK_LOOKS[-1]) if self.hasty else races
            return not self.seems_enough(self.record(smaller), races - 1, upsets)
        if first == 1 and (self.lanes == 2 or position.horses <= self.lanes + 2):
            return False  # quicker to search at once
        record.easier = record.easier or self.record(
            self.smaller(unfolded(position), races).position
        )
        return not self.seems_enough(record.easier, races, 0 if self.hasty else races)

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
        self, choices: Choices, race: Runners, left: int, upsets: int
    ) -> bool:
        """Are `left` more races enough, however this one ends?"""
        if left == 1:
            return self.always_leaves_one_race(choices, race)
        results = islice(choices.results(race), None if upsets else 1)
        # Few lanes give few results, so we can afford to weigh them all at once.
        size, spent = 1 if self.hasty else RESULTS_AT_ONCE, 0
        while outcomes := self.weighed(choices, islice(results, size), left):
            for record, result, known in outcomes:
                if not self.seems_enough(record, left, upsets - spent):
                    field = range(len(known))
                    lost = doubt_among(known, field, choices.first, choices.last)
                    if self.hasty:
                        lost = self.smallest_lost(lost, left)
                    choices.rule_out(result, known, as_set(lost.horses))
                    return False
            size, spent = RESULTS_AT_ONCE, 1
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

    def smaller(self, doubt: Doubt, races: int) -> Doubt:
        """After one gift, or several if far more are in doubt than could race."""
        # For an order, nearly half of each later race goes on horses that have run.
        fresh = self.lanes // 2 + 1 if doubt.first == 1 else self.lanes
        most = self.lanes + fresh * (races - 1)
        return doubt.after_gifts(most if self.hasty else len(doubt.horses))

    def smallest_lost(self, lost: Doubt, left: int) -> Doubt:
        """Give horses away, for as long as a quick look shows the rest to be lost."""
        while True:
            smaller = self.smaller(lost, left)
            if self.seems_enough(self.record(smaller.position), left, 0):
                return lost
            lost = smaller
