"""Can 18 races rank all 25 horses? python -m bench.open.ranking

Five heats and three rounds of the staircase leave 16 horses, in their heats, after
race 11. This lists the positions that a fourth round can leave, forgetting nothing that
it shows, and searches each for a way to finish in five more races.
"""

from collections.abc import Iterator
from functools import reduce
from itertools import combinations, islice, product

import numpy as np

from riddler.horses.ahead import endings, learn
from riddler.horses.search.choices import Choices, Runners
from riddler.horses.search.minimax import Record, Search
from riddler.horses.search.positions import Doubt, Position, position_of

LANES, LEFT = 5, 16


def after_race_13() -> Iterator[Position]:
    """Heats are listed as their leaders finish, so only the last can be empty."""
    for sizes in product(*[range(1, 6)] * 4, range(6)):
        if sum(sizes) == LEFT:
            field = iter(range(LEFT))
            heats = [tuple(islice(field, size)) for size in sizes if size]
            leaders = tuple(heat[0] for heat in heats)
            ahead = reduce(learn, [*heats, leaders], (0,) * LEFT)
            a, b, c, *_ = heats
            for result in endings(ahead, a[1:3] + b[:2] + c[:1]):
                yield position_of(learn(ahead, result), LEFT)


def closeness(ahead: list[int]) -> np.ndarray:
    """For each two horses, how evenly the orders that fit are split between them."""
    field = range(len(ahead))
    ways, steps = {0: 1}, []  # to fill the first places with each set of horses
    for placed in (sets := [0]):
        for horse in field:
            if not placed >> horse & 1 and not ahead[horse] & ~placed:
                if (more := placed | 1 << horse) not in ways:
                    sets.append(more)
                ways[more] = ways.get(more, 0) + ways[placed]
                steps.append((placed, horse, more))
    onward, orders = {sets[-1]: 1}, []
    for placed, _, more in reversed(steps):
        onward[placed] = onward.get(placed, 0) + onward[more]
        orders.append([ways[placed] * onward[more]])
    placed, horse, _ = np.array(steps[::-1]).T
    behind = np.zeros((len(field), len(field)))
    np.add.at(behind, horse, (placed[:, None] >> np.array(field) & 1) * orders)
    return np.sqrt(behind * behind.T)


class Hopeful(Search):
    """Tries only the `width` closest races. It can miss a plan, but not invent one."""

    width = 0

    def candidates(self, choices: Choices, races: int) -> Iterator[Runners]:
        if races == 2:
            return choices.races(self.tick)
        close = closeness(choices.ahead)
        every = np.array(list(combinations(range(len(close)), LANES)))
        score = sum(close[a, b] for a, b in combinations(every.T, 2))
        closest = every[np.argsort(-score, kind="stable")[: self.width]].tolist()

        def likely_weight(race: Runners) -> int:
            result = next(choices.results(race))
            return self.record(choices.outcome(result, choices.after(result))).weight

        offered = map(tuple, closest)
        return iter(sorted(offered, key=likely_weight)) if races > 3 else offered

    def widen(self, width: int) -> None:
        self.width = width
        for record in self.records.values():
            record.at_least = min(record.at_least, 3)  # the rest may have been missed

    # Gifts only help to prove a loss.
    def lost_after_a_gift(self, record: Record, races: int, upsets: int) -> bool:
        return False

    def smallest_lost(self, lost: Doubt, left: int) -> Doubt:
        return lost


if __name__ == "__main__":
    left, search = sorted(set(after_race_13())), Hopeful(LANES)
    print(f"There are {len(left)} positions after race 13.")
    for width in (6, 20, 60, 200):
        search.widen(width)
        left = [p for p in left if not search.seems_enough(search.record(p), 5, 5)]
        print(f"Trying {width} races at each turn leaves {len(left)}.", flush=True)
        if not left:
            break
    else:
        raise SystemExit("That proves nothing.")
    print("Eighteen races are enough.")
