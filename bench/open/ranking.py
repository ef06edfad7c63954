"""Seventeen races rank all 25 horses: python -m bench.open.ranking

Run the heats, race their thirds, and then A4, B4, C3, D2 and E2. This searches for two
races that split the field into a faster and a slower part, and for eight that sort the
parts. It can miss a plan. What it finds is followed by `bench.open.follow`.
"""

from collections.abc import Iterator
from functools import cache
from itertools import combinations, islice, permutations
from math import isqrt

import numpy as np

from bench.open.follow import Move, after_the_thirds, follow
from riddler.horses.closest import Known, worth_of_pairs

RACE_SEVEN = (3, 8, 12, 16, 21)
LARGEST_PART = 15
SPLIT = 40  # lanes left when the field is split
ENDINGS = np.array(list(permutations(range(5))), dtype=np.int8)  # each runner's place

moves: dict[tuple[bytes, int], Move] = {}


def results(known: Known, race: tuple[int, ...]) -> Known:
    """What is known after each result that the race can have."""
    beats, beaten = known[:, race], known[race, :].T
    first, second = np.nonzero(beats[race, :])
    places = ENDINGS[(ENDINGS[:, first] <= ENDINGS[:, second]).all(axis=1)][:, None]
    best_beaten = np.where(beats, places, 5).min(axis=2)
    worst_ahead = np.where(beaten, places, -1).max(axis=2)
    return known | (best_beaten[:, :, None] <= worst_ahead[:, None, :])


def renumber(batch: Known) -> Iterator[tuple[np.ndarray, bool]]:
    """Each position's unsettled horses, and whether to mirror it, so twins match."""
    compared = batch | batch.transpose(0, 2, 1)
    unsettled = ~compared.all(axis=2)
    among = batch & unsettled[:, :, None] & unsettled[:, None, :]
    above, below = among.sum(axis=1), among.sum(axis=2)
    mirrored = (above**3 - below**3).sum(axis=1, keepdims=True) > 0
    form = np.where(mirrored, 32 * below + above, 32 * above + below)
    company = np.einsum("rij,rj->ri", compared, form**3 % 1_000_003)
    orders = np.lexsort((company, form, ~unsettled))
    for order, size, mirror in zip(orders, unsettled.sum(1), mirrored, strict=True):
        yield order[:size], mirror[0]


def positions(batch: Known) -> list[bytes]:
    """The different positions in a batch, those with most in doubt first."""
    doubt = np.log1p((~(batch | batch.transpose(0, 2, 1))).sum(axis=2)).sum(axis=1)
    batch = batch[np.argsort(-doubt.round(6), kind="stable")]
    found = (
        (known.T if mirror else known).take(horses, 0).take(horses, 1).tobytes()
        for known, (horses, mirror) in zip(batch, renumber(batch), strict=True)
    )
    return list(dict.fromkeys(found))


@cache
def every_race(horses: int) -> np.ndarray:
    return np.array(list(combinations(range(horses), 5)))


def closest(known: Known, among: np.ndarray) -> Iterator[tuple[int, ...]]:
    """The races of the horses `among`, closest first."""
    worth, races = worth_of_pairs(known, 5, len(known)), among[every_race(len(among))]
    total = sum(worth[a, b] for a, b in combinations(races.T, 2))
    return (tuple(races[n].tolist()) for n in np.argsort(-total, kind="stable"))


def in_doubt(known: Known) -> np.ndarray:
    """For each place at which the field might be split, who could fall either side."""
    size = known.shape[-1]
    lines = range(size - LARGEST_PART, LARGEST_PART + 1)
    lines = np.array(sorted(lines, key=lambda line: abs(2 * line - size)))[:, None]
    above, below = known.sum(axis=-2), known.sum(axis=-1)
    return (above[..., None, :] <= lines) & (below[..., None, :] <= size - lines)


def splitting_races(known: Known, lanes: int) -> Iterator[tuple[int, ...]]:
    lines = sorted(in_doubt(known), key=np.count_nonzero)
    middle = np.any(lines[:3], axis=0)
    for line in [*lines[3:], True]:
        middle = middle | line if middle.sum() < 11 else middle
    races = closest(known, np.flatnonzero(middle))
    if lanes == SPLIT + 5:
        races = list(races)
        for line in [line for line in lines[:3] if line.sum() <= 5]:
            runners = set(np.flatnonzero(line).tolist())
            yield from islice(filter(runners.issubset, races), 3)
    else:
        for race in races:
            if in_doubt(results(known, race)).sum(axis=2).min(axis=1).max() <= 5:
                yield race


def split(known: Known) -> Move | None:
    """Part the field, and share the lanes that are left between the parts."""
    size, above = len(known), known.sum(axis=0)
    lines = range(size - LARGEST_PART, LARGEST_PART + 1)
    for line in sorted(lines, key=lambda line: abs(2 * line - size)):
        if (faster := above <= line).sum() == line:
            parts = [positions(known[None, p][:, :, p])[0] for p in (faster, ~faster)]
            for share in (20, 15, 25, 17, 23, 18, 22):
                jobs = zip(parts, (share, SPLIT - share), strict=True)
                if all(enough(*job) for job in sorted(jobs, key=lambda job: job[1])):
                    return Move(tuple(np.flatnonzero(faster).tolist()), share)
    return None


@cache
def enough(position: bytes, lanes: int) -> bool:
    """Whether a plan is found within so many lanes in all, five to a race."""
    size = isqrt(len(position))
    if size <= 5 or size > lanes + 3:
        return size <= lanes
    known = np.frombuffer(position, dtype=bool).reshape(size, size)
    if size > LARGEST_PART and lanes == SPLIT:
        move = split(known)
    else:
        if size > LARGEST_PART:
            races = splitting_races(known, lanes)
        else:
            races = islice(closest(known, np.arange(size)), 30 if lanes <= 10 else 10)
        move = next((Move(race) for race in races if works(known, race, lanes)), None)
    if move:
        moves[position, lanes] = move
    return move is not None


def works(known: Known, race: tuple[int, ...], lanes: int) -> bool:
    after = results(known, race)
    if lanes <= 10:  # the last race must hold every horse that is still unsettled
        unsettled = ~(after | after.transpose(0, 2, 1)).all(axis=2)
        return unsettled.sum(axis=1).max() <= lanes - 5
    return all(enough(position, lanes - 5) for position in positions(after))


if __name__ == "__main__":
    start, lanes = after_the_thirds(), 5 * (17 - 6)
    left = positions(results(start, RACE_SEVEN))
    for done, position in enumerate(left, 1):
        if not enough(position, lanes - 5):
            raise SystemExit("No plan was found, which proves nothing.")
        print(f"Found a plan for {done} of {len(left)} positions.", flush=True)
    moves[start.tobytes(), lanes] = Move(RACE_SEVEN)
    followed = follow(start, lanes, moves, renumber)
    print(f"Seventeen races are enough: {followed:,} positions were followed.")
