"""The search for a ranking in 17 races takes minutes. These try its follower."""

from functools import reduce

import numpy as np
import pytest

from bench.open import ranking
from bench.open.follow import Move, after_the_thirds, every_result, follow
from riddler.horses import cards
from riddler.horses.ahead import endings, learn

THIRDS = reduce(learn, cards.day(3), (0,) * 25)


def matrix(ahead):
    field = range(len(ahead))
    return np.array([[i == j or ahead[j] >> i & 1 == 1 for j in field] for i in field])


@pytest.mark.parametrize("names", ["A4 B4 C3 D2 E2", "A1 A5 C3 C4 E1"])
def test_it_meets_every_result(names):
    race = tuple(cards.numbers(names))
    due = [matrix(learn(THIRDS, result)).tobytes() for result in endings(THIRDS, race)]
    found = [known.tobytes() for known in every_result(after_the_thirds(), race)]
    assert sorted(found) == sorted(due)


def test_it_passes_a_plan_that_the_search_finds_and_not_with_a_lane_closed():
    start = np.eye(7, dtype=bool)
    assert ranking.enough(start.tobytes(), 15)
    assert follow(start, 15, ranking.moves, ranking.renumber) > 1
    spoilt = {job: Move(move.horses[:4]) for job, move in ranking.moves.items()}
    with pytest.raises((AssertionError, KeyError)):
        follow(start, 15, spoilt, ranking.renumber)


@pytest.mark.parametrize(
    ("move", "words"),
    [
        (Move((0, 1), 2), None),
        (Move((0, 1), 3), "lanes ran out"),
        (Move((0, 2), 2), "parts overlap"),
        (Move((0, 1), 7), "not a share"),
        (Move((0, 1, 2, 3)), "lanes ran out"),
        (Move((0, 1, 2, 3, 4, 4)), "not a race"),
    ],
)
def test_two_parts_share_a_race_only_if_they_fit(move, words):
    start = matrix((0, 0, 0b11, 0b11, 0b11))
    plan = {(start.tobytes(), 5): move}
    if words:
        with pytest.raises(AssertionError, match=words):
            follow(start, 5, plan, ranking.renumber)
    else:
        assert follow(start, 5, plan, ranking.renumber) == 1


def test_a_search_may_not_lose_a_horse():
    start = np.eye(7, dtype=bool)
    plan = {(start.tobytes(), 10): Move((0, 1, 2, 3, 4))}
    with pytest.raises(AssertionError, match="wrong horses"):
        follow(start, 10, plan, lambda batch: [(np.arange(5), False)] * len(batch))
