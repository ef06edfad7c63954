"""The races worth trying from a position, and the results worth trying for a race."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import chain, islice, pairwise

from riddler.horses.search.positions import (
    Layout,
    Named,
    Position,
    as_set,
    layout,
    listed,
    not_through,
)

Runners = tuple[int, ...]
Swap = list[tuple[int, int]]  # pairs to exchange, low then high, in rising order


class Choices:
    """A position laid out for choosing a race, and the races ruled out so far.

    The horses are numbered most promising first: by how few are ahead of them, then
    by how many are behind. So runners in rising order are a possible result, and
    usually the one that tells us least. `benched` is a set of horses, as the position
    numbers them, that are not to race.
    """

    def __init__(self, position: Position, lanes: int, benched: int = 0) -> None:
        self.first, self.last, self.groups = position
        self.lanes, last = lanes, position.last
        betters = list(map(listed, position.ahead))
        everyone = range(len(betters))
        rank = [len(faster) << last + 8 for faster in betters]
        for faster in betters:
            promise = 1 << last - len(faster)
            for horse in faster:
                rank[horse] -= promise
        self.names = sorted(everyone, key=rank.__getitem__)
        self.bits = bits = [0] * len(betters)  # by number in the position
        self.ahead: list[int] = []
        self.wake = wake = [[h] for h in everyone]  # each horse and those behind it
        self.behind = behind = [0] * len(betters)
        for horse, name in enumerate(self.names):
            bits[name], ahead = 1 << horse, 0
            for other in betters[name]:
                ahead |= bits[other]
            for other in listed(ahead):
                wake[other].append(horse)
                behind[other] |= 1 << horse
            self.ahead.append(ahead)
        fit = [
            horse for horse, name in enumerate(self.names) if not benched >> name & 1
        ]
        self.swaps = _swaps(self.ahead, wake, sorted(rank), fit)
        self.moved = [as_set(chain(*swap)) for swap in self.swaps]  # by each
        # A horse that mirrors a lower one runs only if that `elder` does. A benched
        # horse is its own elder, and so never runs.
        self.elders = [(benched >> n & 1) << h for h, n in enumerate(self.names)]
        self.twins: dict[int, list[tuple[int, Swap]]] = {}  # the swaps' later pairs
        for swap in self.swaps:
            self.elders[swap[0][1]] = 1 << swap[0][0]
            for i in range(1, len(swap)):
                self.twins.setdefault(swap[i][1], []).append((swap[i][0], swap[:i]))
        # A lesson is a set of horses, of which a winning race must have one. Bit i
        # of these says that the i-th lesson holds this horse, or it or a higher one.
        self.lessons = 0
        self.holding, self.reaching = [0] * len(betters), [0] * len(betters)
        self.secrets: list[int] = []  # and a pair from each of these sets of pairs

    def obvious_race(self) -> Runners:
        """The least tested unbeaten horses, topped up with the most promising.

        Once every horse has run, lines in mid-field call for the horses nearest them.
        But the race must tell us something, or a plan could repeat it for ever.
        """
        field = range(len(self.ahead))
        if self.first > 1 and all(self.ahead[h] or self.behind[h] for h in field):
            line = (self.first + self.last + 1) / (2 * len(field) + 2)
            nearest = sorted(field, key=lambda h: abs(self.form(h) - line))
            race = tuple(sorted(nearest[: self.lanes]))
            if not all(self.ahead[b] >> a & 1 for a, b in pairwise(race)):
                return race
        end = max(self.ahead.count(0), self.lanes)
        return tuple(range(end - self.lanes, end))

    def form(self, horse: int) -> float:
        """Roughly how far down the field a horse is, from 0 to 1."""
        losses, wins = self.ahead[horse].bit_count(), self.behind[horse].bit_count()
        unseen = 3 if self.first == 1 else 1  # wins over horses that are out
        return (losses + 1) / (losses + 1 + wins + unseen)

    def results(self, race: Runners) -> Iterator[Runners]:
        """The results worth trying, starting with the one that form predicts."""
        yield (likeliest := tuple(sorted(race, key=self.form)))
        yield from (
            r for r in chain([race], self.other_results(race)) if r != likeliest
        )

    def races(self, tick: Callable[[], None]) -> Iterator[Runners]:
        """Every full race, bar mirror images and those ruled out along the way."""
        holding, reaching = self.holding, self.reaching
        elders, twins = self.elders, self.twins
        race: list[int] = []
        horse = entered = met = 0
        met_before: list[int] = []  # the lessons met before each runner was entered
        spare, field, lessons = self.lanes - 1, len(holding), self.lessons
        while True:
            if horse + spare == field or met | reaching[horse] != lessons:
                if not race:
                    return
                if spare:
                    tick()
                horse, met = race.pop(), met_before.pop()
                entered, spare = entered ^ 1 << horse, spare + 1
            elif (
                (not spare and met | holding[horse] != lessons)
                or elders[horse] & ~entered
                or (horse in twins and self.mirrored(entered, horse))
            ):
                pass
            elif spare:
                race.append(horse)
                met_before.append(met)
                entered, spare = entered | 1 << horse, spare - 1
                met |= holding[horse]
            elif not self.answered(runners := (*race, horse)):
                yield runners
                lessons, met = self.lessons, 0
                for i, runner in enumerate(race):
                    met_before[i] = met
                    met |= holding[runner]
            horse += 1

    def answered(self, race: Runners) -> bool:
        """Does some loss keep no two of these runners a secret? See `rule_out`."""
        if not self.secrets:
            return False
        runners, field = as_set(race), len(self.ahead)
        pairs = sum([runners << field * horse for horse in race])
        return not all(map(pairs.__and__, self.secrets))

    def mirrored(self, entered: int, horse: int) -> bool:
        """Would a swap turn any race that starts like this into an earlier one?"""
        for low, before in self.twins[horse]:
            if not entered >> low & 1 and _unchanged(entered, before):
                return True
        return False

    def other_results(self, race: Runners) -> Iterator[Runners]:
        """Every result but `race`, bar mirror images and those that give too much away.

        No horse comes home to go out while another could come home and stay in.
        """
        runners = as_set(race)
        mirrors: dict[int, list[int]] = {}  # the runners moved by each useful swap
        for swap, horses in zip(self.swaps, self.moved, strict=True):
            if (moved := runners & horses) and _unchanged(runners, swap):
                for _, high in swap:
                    mirrors.setdefault(high, []).append(moved)
        unfinished: list[tuple[Runners, int, int]] = [((), runners, 0)]
        while unfinished:
            home, running, faster = unfinished.pop()
            waiting = len(unfinished)
            for horse in reversed(listed(running)):
                ahead, bit = faster | self.ahead[horse], 1 << horse
                if not (
                    ahead & running
                    or ahead.bit_count() >= self.last
                    or (
                        horse in mirrors
                        and any(m & running == m for m in mirrors[horse])
                    )
                ):
                    unfinished.append(((*home, horse), running ^ bit, ahead | bit))
            if (
                len(unfinished) == waiting
                and (result := home + listed(running)) != race
            ):
                yield result

    def after(self, result: Runners) -> list[int]:
        """As `ahead.learn`, but quicker for knowing who is behind whom."""
        known, faster, wake = self.ahead.copy(), 0, self.wake
        for runner in result:
            if faster:
                for horse in wake[runner]:
                    known[horse] |= faster
            faster = known[runner] | 1 << runner
        return known

    @cached_property
    def spans(self) -> list[tuple[Named, int]]:
        """Each group with its horses, and the set of them."""
        horses = (bit.bit_length() - 1 for bit in self.bits)
        named = [(group, list(islice(horses, len(group)))) for group in self.groups]
        return [(group, as_set(group[1])) for group in named]

    def outcome(self, result: Runners, known: list[int]) -> Layout:
        """The position after a result. Only the runners' groups need any work."""
        linked = known[result[-1]] | 1 << result[-1]
        others, changed = [], 0
        for group, horses in self.spans:
            if horses & linked:
                changed |= horses
            else:
                others.append(group)
        return layout(known, listed(changed), self.first, self.last, others)

    def overcrowds(self, result: Runners) -> bool:
        """Does a result leave more horses in doubt than one race can hold?

        If so it teaches a lesson, and the fewer horses that this needs the better.
        So they are taken one by one, runners first, as if the rest were out.
        """
        known, last, lanes = self.after(result), self.last, self.lanes
        line: list[int] = []
        placed = 0
        for runner in result:
            if known[runner].bit_count() >= last:
                break
            line += (*listed(known[runner] & ~placed), runner)
            placed = known[runner] | 1 << runner
        line += listed((1 << len(known)) - 1 ^ placed)
        seen = unsettled = 0
        for horse in line:
            if known[horse].bit_count() < last:
                if unknown := seen & ~known[horse]:
                    unsettled |= unknown | 1 << horse
                seen |= 1 << horse
                if unsettled.bit_count() > lanes:
                    doubtful = unsettled
                    if self.first > 1:
                        below = seen.bit_count() - self.first
                        doubtful &= as_set(not_through(known, listed(seen), below))
                    if doubtful.bit_count() > lanes:
                        self.teach(doubtful & ~as_set(result))
                        return True
        return False

    def rule_out(self, result: Runners, known: list[int], doubtful: list[int]) -> None:
        """Learn from a result after which the `doubtful` can't be dealt with in time.

        Whatever we race, the adversary may tell us all that this result did, and give
        the other horses away. So a race fails too, unless it has two of the doubtful
        whose order is still a secret. One of those did not run here: that is a lesson,
        which is quicker to apply.
        """
        secret = seen = 0
        for horse in sorted(doubtful, key=known.__getitem__):
            secret |= (seen & ~known[horse]) << len(known) * horse
            seen |= 1 << horse
        self.secrets.append(secret)
        self.teach(seen & ~as_set(result))

    def teach(self, horses: int) -> None:
        """Offer no more races that have none of these horses."""
        lesson, holding, reaching = self.lessons + 1, self.holding, self.reaching
        for horse in listed(horses):
            holding[horse] |= lesson
        for horse in range(horses.bit_length()):
            reaching[horse] |= lesson
        self.lessons |= lesson


def _unchanged(horses: int, swap: Swap) -> bool:
    for low, high in swap:  # noqa: SIM110, as this is twice as quick
        if (horses >> low ^ horses >> high) & 1:
            return False
    return True


def _swaps(
    ahead: list[int], wake: list[list[int]], rank: list[int], horses: Iterable[int]
) -> list[Swap]:
    """Exchanges of two horses and their followers that leave what is known as it is.

    Missing one only costs time. Each one found is checked in full.
    """
    swaps = []
    alike: dict[tuple[int, int], list[int]] = {}
    for horse in horses:
        earlier = alike.setdefault((ahead[horse], rank[horse]), [])
        for twin in reversed(earlier):
            if len(wake[horse]) == 1:  # and so is its twin's, having the same rank
                swaps.append([(twin, horse)])
                break
            lows = [h for h in wake[twin] if not ahead[h] >> horse & 1]
            highs = [h for h in wake[horse] if not ahead[h] >> twin & 1]
            swap = list(zip(lows, highs, strict=False))
            if _is_symmetry(ahead, wake, swap):
                swaps.append(swap)
                break
        earlier.append(horse)
    return swaps


def _is_symmetry(ahead: list[int], wake: list[list[int]], swap: Swap) -> bool:
    image = {}
    for low, high in swap:
        if low >= high:
            return False
        image[low], image[high] = high, low
    for horse in {behind for moved in image for behind in wake[moved]}:
        faster = 0
        for other in listed(ahead[horse]):
            faster |= 1 << image.get(other, other)
        if faster != ahead[image.get(horse, horse)]:
            return False
    return len(image) == 2 * len(swap)
