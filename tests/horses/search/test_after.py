"""From part-way: `after`, and `next_race`."""

import random
from functools import reduce

import numpy as np
import pytest

from riddler.horses import Knowledge, Track, bounds, min_races, next_race
from riddler.horses.ahead import learn
from tests.horses.helpers import HEATS
from tests.horses.search.brute import GOALS, Brute


@pytest.mark.parametrize("goal", GOALS)
@pytest.mark.parametrize(
    "case",
    [(5, 2, 2), (5, 2, 5), (6, 3, 1), (6, 3, 4), (6, 4, 6), (6, 5, 3)],
)
def test_from_any_position_against_brute_force(case, goal):
    horses, lanes, _ = case
    brute, chance = Brute(*case, goal, short_races=True), random.Random(0)
    for run in range(16):
        track = Track(chance.sample(range(horses), horses), lanes)
        for _ in range(1 + run % 8):
            track.race(chance.sample(range(horses), chance.randint(1, lanes)))
        rules = {"goal": goal, "after": track.history}
        possible = brute.fitting(reduce(learn, track.history, (0,) * horses))
        races, (low, high) = brute.fewest(possible), bounds(*case, **rules)
        assert low <= min_races(*case, None, **rules) == races <= high
        race = next_race(*case, None, **rules)
        assert brute.wins(possible, race, races) if races else race == ()


@pytest.mark.parametrize("goal", GOALS)
@pytest.mark.parametrize(
    "case", [(1, 2, 1), (4, 9, 2), (8, 3, 8), (14, 2, 2), (25, 5, 4)]
)
def test_following_the_next_race_finishes_in_time(case, goal):
    order = random.Random(1).sample(range(case[0]), case[0])
    track = Track(order, case[1])
    while race := next_race(*case, None, goal=goal, after=track.history):
        track.race(race)
    assert len(track.history) <= min_races(*case, None, goal=goal)
    assert bounds(*case, goal=goal, after=track.history) == (0, 0)


def test_a_vast_field_has_a_first_race_but_no_later_one():
    assert len(next_race(50_000, 10, 1)) > 1
    with pytest.raises(ValueError, match="horses must be at most 200 when `after`"):
        bounds(201, after=HEATS)


def test_results_as_people_hold_them():
    for heats in (HEATS, np.reshape(range(25), (5, 5)), iter(HEATS), HEATS * 2):
        assert min_races(after=heats) == 2
    assert min_races(places=25, after=[range(24)]) == 2  # a longer list is still news


@pytest.mark.parametrize("call", [bounds, min_races, next_race])
@pytest.mark.parametrize(
    ("after", "message"),
    [
        ([0, 1, 2], "each result in after must be a list of horses"),
        ([[1, 25]], "0 to 24, not 25"),
        ([[1, 2, 1]], "horse 1 is there twice"),
        ([{1, 2}], "each result in after must be"),
        ("01234", "after must be a list of results"),
        ([[0, 1], [1, 0]], "horse 1 beat 0 in race 2, after 0 beat 1 in race 1$"),
        (
            [[0, 5, 1], [7, 8], [1, 2, 3], [3, 9, 0]],
            "3 beat 0 in race 4, after 0 beat 1 in race 1 and 1 beat 3 in race 3$",
        ),
    ],
)
def test_bad_results_are_refused(call, after, message):
    with pytest.raises((TypeError, ValueError), match=message):
        call(after=after)


def test_knowledge_names_the_races_too():
    with pytest.raises(ValueError, match="in race 2, after 0 beat 1 in race 1"):
        Knowledge([[0, 1], [1, 0]])
