"""What the races so far have shown, with the horses' names forgotten.

Every goal asks which horses finish above some lines, drawn after each place from a
`first` to a `last`. The top three in order have lines after places 1, 2 and 3; as a
set, after 3 alone; and third place lies between the lines after 2 and 3.

As in `horses.ahead`, `ahead[h]` is the set of horses known to be faster than horse `h`.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from riddler._core.checks import MOST_BYTES
from riddler.horses.ahead import members
from riddler.horses.rules import Goal

Group = tuple[int, ...]  # `ahead` for horses that results link, numbered from 0
Named = tuple[Group, list[int]]  # with the horse that stands behind each number
CACHED = MOST_BYTES // 200_000  # entries; one may hold 200 horses, in 12 kB


class Position(NamedTuple):
    """The lines still to draw, and the horses still in doubt."""

    first: int
    last: int
    groups: tuple[Group, ...]

    @property
    def horses(self) -> int:
        return sum(map(len, self.groups))

    @property
    def ahead(self) -> list[int]:
        """The groups side by side, with their horses numbered straight through."""
        ahead: list[int] = []
        for group in self.groups:
            before = len(ahead)
            ahead += [faster << before for faster in group]
        return ahead


FINISHED = Position(0, 0, ())


def lines(places: int, goal: Goal) -> tuple[int, int]:
    """The places after which a goal draws its first line and its last."""
    return {"order": 1, "set": places, "place": max(places - 1, 1)}[goal], places


def as_set(horses: Iterable[int]) -> int:
    bits = 0
    for horse in horses:
        bits |= 1 << horse
    return bits


@lru_cache(8 * CACHED)
def listed(horses: int) -> tuple[int, ...]:
    return tuple(members(horses))


@lru_cache(8 * CACHED)
def _tally(horses: int) -> int:
    """A set with one byte to a horse, so that adding sets counts their members."""
    return sum([1 << 8 * horse for horse in listed(horses)])


def _behind(ahead: Sequence[int], among: Iterable[int]) -> bytes:
    """How many of some horses each horse is known to beat."""
    return sum([_tally(ahead[h]) for h in among]).to_bytes(len(ahead), "little")


def not_through(ahead: Sequence[int], live: Sequence[int], below: int) -> list[int]:
    """The horses not known to beat as many as the `below` under the first line."""
    behind = _behind(ahead, live)
    return [horse for horse in live if behind[horse] < below]


def position_of(ahead: Sequence[int], places: int, goal: Goal = "order") -> Position:
    """All that matters of what is known."""
    return position_beside([], ahead, range(len(ahead)), *lines(places, goal))


def position_beside(
    others: list[Group],
    ahead: Sequence[int],
    horses: Iterable[int],
    first: int,
    last: int,
) -> Position:
    """The position of some `horses`, and of other groups that are still in doubt."""
    first, last, doubtful = _in_doubt(ahead, horses, first, last, sum(map(len, others)))
    groups = others + _patterns(ahead, doubtful)
    return _right_way_up(first, last, groups)


def laid_out(
    ahead: Sequence[int], places: int, goal: Goal
) -> tuple[Position, list[int]]:
    """A position that is never upside down, and the horse behind each number."""
    first, last, doubtful = _in_doubt(ahead, range(len(ahead)), *lines(places, goal))
    return numbered(ahead, doubtful, first, last)


def numbered(
    ahead: Sequence[int], horses: list[int], first: int, last: int
) -> tuple[Position, list[int]]:
    """The position of just these horses, each listed after its betters."""
    named = sorted(_groups(ahead, horses))
    position = Position(first, last, tuple([group for group, _ in named]))
    return position, [name for _, names in named for name in names]


def names_in(ahead: Sequence[int], places: int, goal: Goal = "order") -> list[int]:
    """Which horse stands behind each number in `position_of(ahead, places, goal)`."""
    position, names = laid_out(ahead, places, goal)
    if position == _right_way_up(position.first, position.last, [*position.groups]):
        return names
    named = []
    for group in position.groups:
        pattern, order = flipped(group)
        named.append((pattern, [names[horse] for horse in order]))
        names = names[len(group) :]
    return [name for _, names in sorted(named) for name in names]


def _in_doubt(
    ahead: Sequence[int], horses: Iterable[int], first: int, last: int, others: int = 0
) -> tuple[int, int, list[int]]:
    """The lines that are left, and the horses not out, through or settled."""
    doubtful = live = [horse for horse in horses if ahead[horse].bit_count() < last]
    # A horse's set of betters holds theirs, so this puts each horse after them.
    live.sort(key=ahead.__getitem__)
    if first > 1:
        doubtful = not_through(ahead, live, len(live) + others - first)
        first = max(first - len(live) + len(doubtful), 1)
    if not others:
        seen = unsettled = 0
        for horse in doubtful:
            if unknown := seen & ~ahead[horse]:
                unsettled |= unknown | 1 << horse
            seen |= 1 << horse
        if unsettled != seen:
            doubtful = [horse for horse in doubtful if unsettled >> horse & 1]
    last -= len(live) - len(doubtful)
    return first, min(last, len(doubtful) + others - 1), doubtful


def _right_way_up(first: int, last: int, groups: list[Group]) -> Position:
    """Of a position and its upside-down twin, the one with its lines nearer the top."""
    if not groups:
        return FINISHED
    position = Position(first, last, tuple(sorted(groups)))
    if first + last < sum(map(len, groups)):
        return position
    return min(position, upside_down(position))


def upside_down(position: Position) -> Position:
    """The same task, if slow horses were called fast."""
    horses = position.horses
    groups = sorted([flipped(group)[0] for group in position.groups])
    return Position(horses - position.last, horses - position.first, tuple(groups))


@lru_cache(CACHED)
def flipped(group: Group) -> Named:
    behind = [0] * len(group)
    for horse, faster in enumerate(group):
        for other in listed(faster):
            behind[other] |= 1 << horse
    return _groups(behind, list(reversed(range(len(group)))))[0]


class Doubt(NamedTuple):
    """A position whose horses keep their numbers: those in doubt, betters first."""

    first: int
    last: int
    ahead: Sequence[int]
    horses: list[int]

    @property
    def position(self) -> Position:
        return _right_way_up(self.first, self.last, _patterns(self.ahead, self.horses))

    def after_gifts(self, most: int) -> "Doubt":
        """The easier task once we are told that some horse is the slowest, or fastest.

        It is the horse that is nearest to being out or through, so little is given.
        More gifts follow, until at most `most` horses are in doubt.
        """
        first, last, ahead, horses = self
        rest = sorted(sorted(horses), key=lambda horse: ahead[horse].bit_count())
        given = rest.pop()
        if first == 1:  # only the slow are given, so they can all go at once
            return doubt_among(ahead, rest[:most], first, last)
        behind = _behind(ahead, horses)
        wins, fast = max([(behind[h], h) for h in horses])
        if wins * last > ahead[given].bit_count() * (len(horses) - first):
            given, first, last = fast, first - 1, last - 1
        easier = doubt_among(ahead, [h for h in horses if h != given], first, last)
        return easier if len(easier.horses) <= most else easier.after_gifts(most)


def unfolded(position: Position) -> Doubt:
    first, last, _ = position
    return Doubt(first, last, position.ahead, list(range(position.horses)))


def doubt_among(
    ahead: Sequence[int], horses: Sequence[int], first: int, last: int
) -> Doubt:
    """What is in doubt among some horses, if the lines are counted among them."""
    among = as_set(horses)
    ahead = [faster & among for faster in ahead]
    first, last, doubtful = _in_doubt(ahead, horses, first, last)
    if len(doubtful) < len(horses):
        among = as_set(doubtful)
        ahead = [faster & among for faster in ahead]
    return Doubt(first, last, ahead, doubtful)


@lru_cache(CACHED)
def without(group: Group, horse: int) -> list[Group]:
    """What is left of a group without a horse and those behind it."""
    rest = [h for h, faster in enumerate(group) if not (faster | 1 << h) >> horse & 1]
    return [part for part, _ in _groups(group, rest)]


def _patterns(ahead: Sequence[int], horses: list[int]) -> list[Group]:
    """The groups that `_groups` gives, renumbered first so that a cache knows them."""
    new, afresh, bit = [0] * len(ahead), [], 1
    for horse in horses:
        faster = 0
        for other in listed(ahead[horse]):
            faster |= new[other]
        afresh.append(faster)
        new[horse], bit = bit, bit << 1
    return _remembered(tuple(afresh))


@lru_cache(CACHED)
def _remembered(ahead: tuple[int, ...]) -> list[Group]:
    return [group for group, _ in _groups(ahead, list(range(len(ahead))))]


def _groups(ahead: Sequence[int], horses: list[int]) -> list[Named]:
    """Split `horses`, each listed after its betters, into groups, and renumber those.

    A group's horses go by who is ahead of them, then by who is behind. Groups of one
    pattern nearly always come out the same. When they don't, the search does some
    work twice; groups of different patterns can never be confused. Ties go by the
    order of `horses`, not by their numbers, so that `_patterns` agrees.
    """
    everyone = as_set(horses)
    tail = [0] * len(ahead)  # a digest of the pattern of horses behind each one
    levels: dict[int, list[tuple[tuple[int, ...], int]]] = defaultdict(list)
    groups: list[int] = []
    for horse in reversed(horses):
        faster = ahead[horse] & everyone
        betters, digest = listed(faster), tail[horse]
        levels[depth := len(betters)].append((betters, horse))
        if not digest:  # otherwise a slower horse has brought it in already
            if len(groups) == 1 and groups[0] & faster:
                groups[0] |= faster | 1 << horse
            else:
                groups = _joined(groups, faster | 1 << horse)
        if faster:
            digest = (digest + depth) * (digest + depth) % 32_749 + 1
            for other in betters:
                tail[other] += digest
    new = [0] * len(ahead)
    named = []
    for group in groups:
        pattern: list[int] = []
        names: list[int] = []
        bit = 1
        for depth in sorted(levels):
            row: list[tuple[int, int, int, int]] = []
            for betters, horse in levels[depth]:
                if group >> horse & 1:
                    faster = 0
                    for other in betters:
                        faster |= new[other]
                    row.append((faster, tail[horse], -len(row), horse))
            row.sort()
            for faster, _, _, horse in row:
                new[horse], bit = bit, bit << 1
                pattern.append(faster)
                names.append(horse)
        named.append((tuple(pattern), names))
    return named


def _joined(groups: list[int], linked: int) -> list[int]:
    apart = []
    for group in groups:
        if group & linked:
            linked |= group
        else:
            apart.append(group)
    return [*apart, linked]
