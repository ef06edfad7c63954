"""Who is known to be faster than whom, and the orders that fit it."""

from collections.abc import Callable, Iterable, Iterator
from itertools import permutations
from math import comb

from riddler._core.checks import items
from riddler.horses.contradictions import check_agreement
from riddler.horses.limits import MOST_RACES
from riddler.horses.rules import Goal, Result, distinct_horses

# For each horse, the horses known to be faster, as the bits of an integer.
Ahead = tuple[int, ...]


def members(bits: int) -> Iterator[int]:
    while bits:
        yield (bits & -bits).bit_length() - 1
        bits &= bits - 1


def fits(ahead: Ahead, result: Result) -> bool:
    """Whether no runner finishes in front of one that is known to be faster."""
    behind = 0
    for runner in reversed(result):
        if ahead[runner] & behind:
            return False
        behind |= 1 << runner
    return True


def endings(ahead: Ahead, runners: Iterable[int]) -> Iterator[Result]:
    """Every way in which a race could end, given what is known."""
    return (result for result in permutations(runners) if fits(ahead, result))


def learn(ahead: Ahead, result: Result) -> Ahead:
    """Add one result, and all that follows from it by transitivity."""
    learnt = list(ahead)
    faster = 0
    for runner in result:
        bit = 1 << runner
        if faster & ~learnt[runner]:
            learnt = [bits | faster if bits & bit else bits for bits in learnt]
            learnt[runner] |= faster
        faster = learnt[runner] | bit
    return tuple(learnt)


def read_results(
    name: str, given: object, horses: int, called: Callable[[int], str] = str
) -> tuple[list[Result], Ahead]:
    """The results of some races, which must agree, and all that follows from them."""
    results: list[Result] = []
    ahead: Ahead = (0,) * horses
    each = f"each result in {name}"
    for entry in items(name, given, "a list of results", MOST_RACES):
        finish = items(each, entry, "a list of horses, fastest first", horses)
        result = distinct_horses(f"result {len(results) + 1} of {name}", finish, horses)
        results.append(result)
        if not fits(ahead, result):
            rule = f"{each} must be consistent with the others"
            check_agreement(results, rule, called)
        ahead = learn(ahead, result)
    return results, ahead


def upset(ahead: Ahead, named: Result, places: int, goal: Goal) -> Result | None:
    """An order that fits what is known, in which `named` is the wrong answer."""
    if goal == "order":
        placed = 0
        for horse in named:
            if rival := _not_behind(ahead, horse, placed):
                return _leading(ahead, placed, ahead[rival[0]] | 1 << rival[0])
            placed |= 1 << horse
    elif goal == "set":
        placed = sum(1 << horse for horse in named)
        for horse in named:
            if rival := _not_behind(ahead, horse, placed):
                return _leading(ahead, ahead[rival[0]] | 1 << rival[0])
    else:  # the horse as far up the field as it can be, then as far down
        (horse,) = named
        rivals = sum(1 << rival for rival in _not_behind(ahead, horse, 0))
        for before in (ahead[horse], rivals):
            if before.bit_count() != places - 1:
                return _leading(ahead, before, 1 << horse)
    return None


def _not_behind(ahead: Ahead, horse: int, placed: int) -> list[int]:
    """The other horses, `placed` apart, that may be faster than this one."""
    bit = 1 << horse
    rivals = [rival for rival, faster in enumerate(ahead) if not faster & bit]
    return [rival for rival in rivals if not (placed | bit) >> rival & 1]


def _leading(ahead: Ahead, *parts: int) -> Result:
    """An order that starts with each set of horses in turn, and fits if they allow."""
    order: list[int] = []
    placed = 0
    for part in (*parts, 2 ** len(ahead) - 1):
        while waiting := part & ~placed:
            order.append(next(h for h in members(waiting) if not ahead[h] & waiting))
            placed |= 1 << order[-1]
    return tuple(order)


def linked(ahead: Ahead, among: int) -> list[int]:
    """Split the horses `among` into groups, with nothing known between groups."""
    groups: list[int] = []
    for horse in members(among):
        family = ahead[horse] & among | 1 << horse
        joined = family | sum(group for group in groups if group & family)
        groups = [group for group in groups if not group & family] + [joined]
    return groups


def count_orders(ahead: Ahead, among: int, memo: dict[int, int], most: int) -> int:
    """How many orders of the horses `among` fit what is known.

    Raises OverflowError rather than let `memo` grow past `most` entries.
    """
    if among.bit_count() <= 1:
        return 1
    if among not in memo:
        if len(memo) >= most:
            raise OverflowError
        groups = linked(ahead, among)
        if len(groups) > 1:  # separate groups interleave freely
            first, rest = groups[0], among & ~groups[0]
            memo[among] = (
                comb(among.bit_count(), first.bit_count())
                * count_orders(ahead, first, memo, most)
                * count_orders(ahead, rest, memo, most)
            )
        else:  # one of the unbeaten horses is the fastest
            memo[among] = sum(
                count_orders(ahead, among & ~(1 << horse), memo, most)
                for horse in members(among)
                if not ahead[horse] & among
            )
    return memo[among]


def shape(ahead: Ahead) -> Ahead:
    """Renumber the horses, so that knowledge of one pattern mostly comes out alike."""
    betters = [list(members(bits)) for bits in ahead]
    new: dict[int, int] = {}
    for depth in sorted({len(faster) for faster in betters}):
        level = [horse for horse, faster in enumerate(betters) if len(faster) == depth]
        level.sort(key=lambda horse: sum(1 << new[h] for h in betters[horse]))
        new |= {horse: len(new) + i for i, horse in enumerate(level)}
    return tuple(sum(1 << new[h] for h in betters[horse]) for horse in new)


def total_orders(
    cases: Iterable[tuple[Ahead, int]], known: dict[Ahead, int], most_steps: int
) -> int:
    """Add up the orders that fit each case, times its number of copies.

    `known` keeps the count for each shape. Raises OverflowError after `most_steps`.
    """
    total = 0
    for ahead, copies in cases:
        if (pattern := shape(ahead)) not in known:
            memo: dict[int, int] = {}
            everyone = 2 ** len(pattern) - 1
            known[pattern] = count_orders(pattern, everyone, memo, most_steps)
            most_steps -= len(memo)
        total += copies * known[pattern]
    return total
