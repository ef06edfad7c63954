"""What the races so far have shown, with the horses' names forgotten.

Every goal asks which horses finish above some lines, drawn after each place from a
`first` to a `last`. The top three in order have lines after places 1, 2 and 3; as a
set, after 3 alone; and third place lies between the lines after 2 and 3.

As in `horses.ahead`, `ahead[h]` is the set of horses known to be faster than horse `h`.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby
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
Layout = tuple[Position, list[int]]  # with the horse that stands behind each number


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
    return layout(ahead, range(len(ahead)), *lines(places, goal))[0]


def names_in(ahead: Sequence[int], places: int, goal: Goal = "order") -> list[int]:
    """Which horse stands behind each number in `position_of(ahead, places, goal)`."""
    return layout(ahead, range(len(ahead)), *lines(places, goal))[1]


def layout(
    ahead: Sequence[int],
    horses: Iterable[int],
    first: int,
    last: int,
    others: Sequence[Named] = (),
) -> Layout:
    """The position of some `horses`, and of other groups that are still in doubt."""
    beside = sum([len(group) for group, _ in others])
    first, last, doubtful = _in_doubt(ahead, horses, first, last, beside)
    return _right_way_up(first, last, [*others, *_groups(ahead, doubtful)])


def laid_out(ahead: Sequence[int], places: int, goal: Goal) -> Layout:
    """A position that is never upside down."""
    first, last, doubtful = _in_doubt(ahead, range(len(ahead)), *lines(places, goal))
    return numbered(ahead, doubtful, first, last)


def numbered(ahead: Sequence[int], horses: list[int], first: int, last: int) -> Layout:
    """The position of just these horses, each listed after its betters."""
    return _side_by_side(first, last, _groups(ahead, horses))


def _side_by_side(first: int, last: int, groups: list[Named]) -> Layout:
    patterns, everyone = [], []
    for pattern, names in sorted(groups):
        patterns.append(pattern)
        everyone += names
    return Position(first, last, tuple(patterns)), everyone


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


def _right_way_up(first: int, last: int, groups: list[Named]) -> Layout:
    """Of a position and its upside-down twin, the one with its lines nearer the top."""
    if not groups:
        return FINISHED, []
    upright = _side_by_side(first, last, groups)
    if first + last < len(upright[1]):
        return upright
    twin = upside_down(first, last, groups)
    return twin if twin[0] < upright[0] else upright


def upside_down(first: int, last: int, groups: list[Named]) -> Layout:
    """The same task, if slow horses were called fast."""
    turned, horses = [], 0
    for group, names in groups:
        pattern, order = flipped(group)
        turned.append((pattern, [names[horse] for horse in order]))
        horses += len(group)
    return _side_by_side(horses - last, horses - first, turned)


@lru_cache(CACHED)
def flipped(group: Group) -> Named:
    behind = [0] * len(group)
    for horse, faster in enumerate(group):
        for other in listed(faster):
            behind[other] |= 1 << horse
    return _groups(behind, list(reversed(range(len(group)))))[0]


def after_gifts(position: Position, most: int) -> Layout:
    """The easier task once we are told that some horse is the slowest, or fastest.

    It is the horse that is nearest to being out or through, so little is given.
    More gifts follow, until at most `most` horses are in doubt.
    """
    first, last, _ = position
    ahead = position.ahead
    horses = list(range(len(ahead)))
    while True:
        *rest, given = sorted(sorted(horses), key=lambda h: ahead[h].bit_count())
        if first == 1:  # only the slow are given, so they can all go at once
            return layout(ahead, rest[:most], first, last)
        behind = _behind(ahead, horses)
        wins, fast = max([(behind[h], h) for h in horses])
        if wins * last > ahead[given].bit_count() * (len(horses) - first):
            given, first, last = fast, first - 1, last - 1
        horses.remove(given)
        first, last, horses = _in_doubt(among(ahead, horses), horses, first, last)
        if len(horses) <= most:
            return _right_way_up(first, last, _groups(ahead, horses))
        ahead = among(ahead, horses)


def among(ahead: Sequence[int], horses: Iterable[int]) -> list[int]:
    """What is known, if only these horses count as being ahead."""
    kept = as_set(horses)
    return [faster & kept for faster in ahead]


@lru_cache(CACHED)
def without(group: Group, horse: int) -> list[Group]:
    """What is left of a group without a horse and those behind it."""
    rest = [h for h, faster in enumerate(group) if not (faster | 1 << h) >> horse & 1]
    return [part for part, _ in _groups(group, rest)]


def _groups(ahead: Sequence[int], horses: list[int]) -> list[Named]:
    """Split `horses`, each listed after its betters, into groups, and renumber those.

    They are first numbered as listed, so that a cache knows them.
    """
    new, afresh, bit = [0] * len(ahead), [], 1
    for horse in horses:
        faster = 0
        for other in listed(ahead[horse]):
            faster |= new[other]
        afresh.append(faster)
        new[horse], bit = bit, bit << 1
    return [
        (group, [horses[h] for h in order]) for group, order in _split(tuple(afresh))
    ]


@lru_cache(CACHED)
def _split(ahead: tuple[int, ...]) -> list[Named]:
    """The groups, whose horses go by who is ahead of them, then by who is behind.

    Groups of one pattern nearly always come out the same. When they don't, the search
    does some work twice; groups of different patterns can never be confused.
    """
    tail = [0] * len(ahead)  # a digest of the pattern of horses behind each one
    depths = [faster.bit_count() for faster in ahead]
    groups: list[int] = []
    for horse in reversed(range(len(ahead))):
        if not tail[horse]:  # otherwise a slower horse has brought it in already
            groups = _joined(groups, ahead[horse] | 1 << horse)
        digest = (tail[horse] + depths[horse]) ** 2 % 32_749 + 1
        for other in listed(ahead[horse]):
            tail[other] += digest
    new, depth = [0] * len(ahead), depths.__getitem__
    named = []
    for group in groups:
        pattern: list[int] = []
        names: list[int] = []
        for _, level in groupby(sorted(listed(group), key=depth), depth):
            row = []
            for horse in level:
                faster = 0
                for other in listed(ahead[horse]):
                    faster |= new[other]
                row.append((faster, tail[horse], horse))
            for faster, _, horse in sorted(row):
                new[horse] = 1 << len(names)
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
