"""Follow a plan for ranking a field through every result, trusting none of its search.

A plan has so many lanes to spend. Each five are a race, and what is over is part of a
last race. So parts of the field with 17 and 23 take 3 races, 4, and one between them.
"""

from collections.abc import Callable, Iterable, Mapping
from itertools import combinations, pairwise, permutations
from typing import NamedTuple

import numpy as np


class Move(NamedTuple):
    """A race of these horses; or, with a share of the lanes, a split after them."""

    horses: tuple[int, ...]
    share: int | None = None


def after_the_thirds() -> np.ndarray:
    """Five heats and a race of their thirds, which differ only in the horses' names.

    Entry (i, j) says that horse i is known to beat horse j, or is horse j.
    """
    heat, place = np.divmod(np.arange(25), 5)
    within = (heat[:, None] == heat) & (place[:, None] <= place)
    return within | (heat[:, None] < heat) & (place[:, None] <= 2) & (place >= 2)


def every_result(known: np.ndarray, race: tuple[int, ...]) -> np.ndarray:
    barred = {(a, b) for a, b in permutations(race, 2) if known[b, a]}
    orders = [o for o in permutations(race) if barred.isdisjoint(combinations(o, 2))]
    each, after = np.arange(len(orders)), np.array([known] * len(orders))
    for winner, loser in pairwise(np.array(orders).T):
        after |= after[each, :, winner][:, :, None] & after[each, loser][:, None, :]
    return after


def follow(
    start: np.ndarray,
    lanes: int,
    moves: Mapping[tuple[bytes, int], Move],
    renumber: Callable[[np.ndarray], Iterable[tuple[np.ndarray, bool]]],
) -> int:
    """Check that `moves` always finish in time, and count the positions met.

    `renumber` says under what names the plan knows a position's unsettled horses, and
    whether it swaps fast with slow. Neither changes how hard the position is.
    """
    followed: set[tuple[bytes, int]] = set()

    def finish(batch: np.ndarray, lanes: int) -> None:
        unsettled = batch.sum(axis=1) + batch.sum(axis=2) <= batch.shape[1]
        left = unsettled.sum(axis=1) > min(lanes, 5)  # fewer make one last race
        if not left.any():
            return
        assert lanes >= 5, "the lanes ran out"
        batch, wanted = batch[left], unsettled[left]
        for known, due, (names, mirror) in zip(
            batch, wanted, renumber(batch), strict=True
        ):
            assert sorted(names.tolist()) == due.nonzero()[0].tolist(), "wrong horses"
            renamed = known.take(names, 0).take(names, 1)
            play(renamed.T if mirror else renamed, lanes)

    def play(known: np.ndarray, lanes: int) -> None:
        if (position := (known.tobytes(), lanes)) in followed:
            return
        horses, share = moves[position]
        if share is None:
            assert len(set(horses)) == len(horses) <= 5, "not a race"
            finish(every_result(known, horses), lanes - 5)
        else:
            faster = np.isin(np.arange(len(known)), horses)
            assert known[faster][:, ~faster].all(), "the parts overlap"
            assert lanes % 5 == 0 <= share <= lanes, "not a share"
            finish(known[None, faster][:, :, faster], share)
            finish(known[None, ~faster][:, :, ~faster], lanes - share)
        followed.add(position)

    play(start, lanes)
    return len(followed)
