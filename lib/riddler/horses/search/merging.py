"""Rank the whole field, by ranking parts of it and merging them.

A chain is a list of horses in a known order, fastest first. Each way of merging chains
comes with the most races that it can take, and the plan picks the way with the fewest.
"""

from collections.abc import Callable
from functools import lru_cache
from itertools import combinations
from math import isqrt

from riddler.horses.ahead import Ahead, endings, learn, shape
from riddler.horses.rules import Race, Result

Chain = list[int]
Merge = Callable[[Race, list[Chain], int], Chain]

# On five lanes, the last ten horses of up to five chains can be ranked in four races,
# one fewer than staircases take. The tests search every way of dividing the ten.
LAST_LANES, LAST_HORSES, LAST_RACES = 5, 10, 4


def races_to_rank(horses: int, lanes: int) -> int:
    """The most races that `rank_field` can need."""
    if lanes == 2:  # the sum over n up to `horses` of ceil(log2(3n / 4))
        log = (6 * horses).bit_length() - 1
        return horses * ((3 * horses - 1).bit_length() - 2) - (1 << log) // 3 + log // 2
    full = [(1, 0)]  # each power of `lanes`, and the races to rank that many
    while (size := full[-1][0] * lanes) < horses:
        merging, _ = _best_merge(size, size // lanes, len(full), lanes)
        full.append((size, lanes * full[-1][1] + merging))
    total = 0
    for level, (size, races) in reversed([*enumerate(full, start=1)]):
        if horses > size:
            total += _best_merge(horses, size, level, lanes)[0]
        total += horses // size * races
        horses %= size
    return total


def rank_field(race: Race, horses: int, lanes: int) -> Result:
    """The whole field, fastest first."""
    field = list(range(horses))
    return tuple(
        _merge_insertion(race, field) if lanes == 2 else _rank(race, field, lanes)
    )


def _rank(race: Race, field: list[int], lanes: int) -> Chain:
    """Rank parts that are as large as a power of `lanes` can be, and merge them."""
    if len(field) <= lanes:
        return list(race(field)) if len(field) > 1 else field
    size, level = 1, 1
    while size * lanes < len(field):
        size, level = size * lanes, level + 1
    parts = [field[first : first + size] for first in range(0, len(field), size)]
    _, merge = _best_merge(len(field), size, level, lanes)
    return merge(race, [_rank(race, part, lanes) for part in parts], lanes)


def _best_merge(horses: int, size: int, level: int, lanes: int) -> tuple[int, Merge]:
    """For chains of `size` = lanes ** (level - 1) horses, and one of what is left."""
    if horses <= lanes:
        return 1, _by_leaders
    early = horses - lanes  # one last race ranks the others
    rounds, rest = divmod(early, _stairs(lanes))
    staircases = 2 * rounds + min(rest, 2) + 1 - _has_short_finish(horses, lanes)
    each = lanes // -(-horses // size)
    return min(
        (-(-early // each) + 1, _by_leaders),
        (staircases, _by_staircases),
        ((horses - size) * level, _by_insertion),
        key=lambda way: way[0],
    )


def _by_leaders(race: Race, chains: list[Chain], lanes: int) -> Chain:
    """Race the first few of each chain. That many of the first home come next."""
    ranked: Chain = []
    each = lanes // len(chains)
    while _unfinished(chains, lanes):
        ranked += _take(race([h for c in chains for h in c[:each]])[:each], chains)
    return ranked + _last_race(race, chains)


def _by_staircases(race: Race, chains: list[Chain], lanes: int) -> Chain:
    """Races six and seven of the chapter's plan, over and over."""
    ranked: Chain = []
    steps = _stairs(lanes)
    short_finish = _has_short_finish(sum(map(len, chains)), lanes)
    while _unfinished(chains, lanes):
        if short_finish and sum(map(len, chains)) == LAST_HORSES:
            return ranked + _by_search(race, chains)
        heads = race([chain[0] for chain in chains])
        chains.sort(key=lambda chain: heads.index(chain[0]))
        staircase = [h for i, c in enumerate(chains[:steps]) for h in c[: steps - i]]
        ranked += _take(heads[:1], chains)
        if _unfinished(chains, lanes):
            ranked += _take(race(staircase[1:])[: steps - 1], chains)
    return ranked + _last_race(race, chains)


def _stairs(lanes: int) -> int:
    """The most steps in a staircase whose horses, but for the top one, fit a race."""
    return (isqrt(8 * lanes + 9) - 1) // 2


def _has_short_finish(horses: int, lanes: int) -> bool:
    early = horses - LAST_HORSES
    return lanes == LAST_LANES and early >= 0 and early % _stairs(lanes) == 0


def _unfinished(chains: list[Chain], lanes: int) -> bool:
    return len(chains) > 1 and sum(map(len, chains)) > lanes


def _take(horses: Result, chains: list[Chain]) -> Result:
    """Remove each horse from the head of its chain, and any chain left empty."""
    for horse in horses:
        del next(chain for chain in chains if chain[:1] == [horse])[0]
    chains[:] = filter(None, chains)
    return horses


def _last_race(race: Race, chains: list[Chain]) -> Chain:
    left = [horse for chain in chains for horse in chain]
    return list(race(left)) if len(chains) > 1 else left


def _by_search(race: Race, chains: list[Chain]) -> Chain:
    horses = [horse for chain in chains for horse in chain]
    ahead: Ahead = (0,) * len(horses)
    for chain in chains:
        ahead = learn(ahead, tuple(map(horses.index, chain)))
    races = LAST_RACES
    while runners := finishing_race(ahead, races):
        result = race([horses[i] for i in runners])
        ahead, races = learn(ahead, tuple(map(horses.index, result))), races - 1
    return sorted(horses, key=lambda horse: ahead[horses.index(horse)].bit_count())


@lru_cache(50_000)
def finishing_race(ahead: Ahead, races: int) -> Result | None:
    """The first of `races` that are sure to rank everyone: () if done, None if none."""
    doubtful = tuple(
        horse
        for horse, faster in enumerate(ahead)
        if faster.bit_count() + sum([bits >> horse & 1 for bits in ahead]) + 1
        < len(ahead)
    )
    if len(doubtful) <= LAST_LANES:
        return doubtful if races or not doubtful else None

    def known_pairs(runners: Result) -> int:
        entered = sum([1 << horse for horse in runners])
        return sum([(ahead[horse] & entered).bit_count() for horse in runners])

    options = combinations(doubtful, LAST_LANES) if races > 1 else ()
    for runners in sorted(options, key=known_pairs):
        after = (shape(learn(ahead, result)) for result in endings(ahead, runners))
        if all(finishing_race(known, races - 1) is not None for known in after):
            return runners
    return None


def _by_insertion(race: Race, chains: list[Chain], lanes: int) -> Chain:
    ranked, *others = chains
    for horse in (horse for chain in others for horse in chain):
        _insert(race, horse, ranked, len(ranked), lanes)
    return ranked


def _insert(race: Race, horse: int, chain: Chain, high: int, lanes: int) -> None:
    """Place a horse among a chain's first `high`, by racing evenly spaced ones."""
    low = 0
    while low < high:
        gaps = high - low + 1
        cuts = sorted({low + gaps * i // lanes for i in range(lanes + 1)})
        place = race([horse, *(chain[cut - 1] for cut in cuts[1:-1])]).index(horse)
        low, high = cuts[place], cuts[place + 1] - 1
    chain.insert(low, horse)


def _merge_insertion(race: Race, field: list[int]) -> Chain:
    """Ford and Johnson's plan: race pairs, rank the losers, and insert the winners.

    Each winner is ahead of its loser. They go in by batches, slowest loser first, so
    that each is placed among at most 2 ** races - 1 horses and no race is wasted.
    """
    if len(field) < 2:
        return field
    pairs = [race(field[i : i + 2]) for i in range(0, len(field) - 1, 2)]
    losers = _merge_insertion(race, [loser for _, loser in pairs])
    winner_over = {loser: winner for winner, loser in pairs}
    waiting = [winner_over[loser] for loser in losers] + field[2 * len(pairs) :]
    chain, done, races = [waiting[0], *losers], 1, 2
    while done < len(waiting):
        last, high = min(2**races - done, len(waiting)), len(chain)
        for i in reversed(range(done, last)):
            while i < len(losers) and chain[high : high + 1] != [losers[i]]:
                high -= 1
            _insert(race, waiting[i], chain, high, 2)
        done, races = last, races + 1
    return chain
