"""`Ranking` against BlitzRank's rule, on the same seeded orders."""

import random
import time
from collections.abc import Iterator
from math import lgamma, sqrt
from statistics import fmean, stdev

from bench.measure import Row, alone, duration
from riddler.horses import Ranking, Track
from riddler.horses.ahead import learn

Size = tuple[int, int, int]  # horses, lanes, places

TARGETS = {  # the mean races of a simpler rule that was tried first
    (25, 5, 25): 15.7,
    (40, 5, 40): 29.3,
    (100, 5, 100): 93,
    (100, 10, 100): 35.8,
    (25, 5, 5): 8.3,
    (25, 5, 10): 10.6,
    (40, 5, 10): 15.5,
    (100, 10, 10): 13.9,
}
GOALS = {(25, 5, 25): 14.8, (40, 5, 40): 28.2, (100, 10, 100): 30.7}
# The rule's constants were chosen on none of these sizes, and on no order used here.
UNTUNED = [(21, 4, 21), (35, 2, 35), (55, 3, 55), (70, 8, 70), (150, 20, 150)]
UNTUNED += [(23, 6, 7), (50, 5, 3), (75, 4, 25), (180, 3, 12), (300, 8, 20)]


def orders(horses: int, count: int) -> list[list[int]]:
    chance = random.Random(f"{horses} horses")
    return [chance.sample(range(horses), horses) for _ in range(count)]


def ours(order: list[int], lanes: int, places: int) -> int:
    ranking = Ranking(range(len(order)), lanes, places)
    assert ranking.run(Track(order, lanes).race) == tuple(order[:places])
    return len(ranking.history)


def blitzrank(order: list[int], lanes: int, places: int) -> int:
    """Race the unsettled horses with the fewest known above, then the fewest below."""
    track, field = Track(order, lanes), range(len(order))
    ahead = (0,) * len(order)
    while True:
        above = [faster.bit_count() for faster in ahead]
        below = [sum(faster >> horse & 1 for faster in ahead) for horse in field]
        unsettled = [h for h in field if above[h] + below[h] < len(order) - 1]
        if all(above[horse] >= places for horse in unsettled):
            return len(track.history)
        unsettled.sort(key=lambda horse: (above[horse], below[horse]))
        ahead = learn(ahead, track.race(unsettled[:lanes]))


def mean(races: list[int]) -> str:
    return f"{fmean(races):.2f} ± {stdev(races) / sqrt(len(races)):.2f}"


def race_rows(size: Size) -> Iterator[Row]:
    horses, lanes, places = size
    fields = orders(horses, max(8, 400_000 // horses**2))
    mine = [ours(order, lanes, places) for order in fields]
    theirs = [blitzrank(order, lanes, places) for order in fields]
    name = f"Races for {places} of {horses} on {lanes} lanes, {len(fields)} orders"
    measured = f"{mean(mine)} (BlitzRank's rule {mean(theirs)})"
    target = min(fmean(theirs), TARGETS.get(size, float("inf")))
    yield Row(name, measured, f"{target:.1f}", fmean(mine) <= target)
    if goal := GOALS.get(size):
        floor = lgamma(horses + 1) / lgamma(lanes + 1)
        share = (fmean(mine) - floor) / (fmean(theirs) - floor)
        name = f"The same, as a share of that rule's excess over {floor:.1f}"
        yield Row(name, f"{share:.0%}", f"{goal} races", fmean(mine) <= goal)


def time_rows(horses: int, lanes: int, target: float) -> Iterator[Row]:
    track, ranking = Track(*orders(horses, 1), lanes), Ranking(range(horses), lanes)
    times, totals = [], []
    while ranking.races_left:
        totals.append(len(times) + ranking.races_left)
        start = time.process_time()
        race = ranking.next_race()
        times.append(time.process_time() - start)
        ranking.record(track.race(race))
    name = f"{horses:,} items on {lanes} lanes"
    measured = f"{duration(max(times))} (mean {duration(fmean(times))})"
    yield Row(
        f"{name}: slowest choice", measured, duration(target), max(times) < target
    )
    measured = f"{min(totals)} to {max(totals)}, for {len(times)}"
    yield Row(f"{name}: races in all, as estimated on the way", measured)
    half = ranking.history[: len(times) // 2]
    taken, megabytes = alone(
        "from riddler.horses import Ranking",
        f"Ranking(range({horses}), {lanes}, after={half}).next_race()",
    )
    measured = f"{megabytes:.0f} MB, {duration(taken)}"
    yield Row(f"{name}: resuming halfway", measured, "200 MB", megabytes < 200)


def run() -> Iterator[Row]:
    for size in [*TARGETS, *UNTUNED]:
        yield from race_rows(size)
    yield from time_rows(100, 5, 0.05)
    yield from time_rows(1000, 10, 0.5)
    yield from time_rows(1000, 300, 0.5)
