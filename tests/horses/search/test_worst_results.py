"""The search's adversary, against plans that enter any horses at all."""

import random
from functools import reduce

import pytest

from riddler.horses import Knowledge, best_plan, min_races
from riddler.horses.ahead import fits, learn
from riddler.horses.rules import Rules
from riddler.horses.search.positions import position_of
from riddler.horses.search.worst_results import WorstResults
from tests.horses.search.brute import GOALS, Brute


@pytest.mark.parametrize("goal", GOALS)
@pytest.mark.parametrize("case", [(5, 2, 3), (6, 3, 2), (6, 3, 5), (6, 4, 4)])
def test_after_any_race_brute_force_agrees_that_the_rest_are_too_few(case, goal):
    horses, lanes, _ = case
    needed = min_races(*case, None, goal=goal)
    brute, worst = Brute(*case, goal), WorstResults(Rules(*case, goal), needed, None)
    chance = random.Random(0)
    for _ in range(20):
        history, ahead = [], (0,) * horses
        for left in reversed(range(needed - 1)):
            runners = chance.sample(range(horses), chance.choice([1, lanes, lanes]))
            history.append(result := worst(Knowledge(history, horses), runners))
            assert sorted(result) == sorted(runners)
            assert fits(ahead, result)
            ahead = learn(ahead, result)
            assert not brute.enough(brute.fitting(ahead), left)


@pytest.mark.parametrize(
    "rules",
    [
        (25, 5, 4, "order"),
        (20, 2, 20, "order"),
        (60, 2, 2, "order"),
        (11, 3, 6, "place"),
    ],
    ids=str,
)
def test_it_holds_the_best_plan_to_its_last_race(rules):
    *case, goal = rules
    races, history = min_races(*case, None, goal=goal), []
    worst = WorstResults(Rules(*rules), races, None)

    def race(runners):
        history.append(worst(Knowledge(history, case[0]), runners))
        return history[-1]

    best_plan(*case, None, goal=goal)(race)
    assert len(history) == races
    assert position_of(
        reduce(learn, history[:-1], (0,) * case[0]), case[2], goal
    ).groups
