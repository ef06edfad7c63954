import random
from contextlib import suppress

import pytest

from riddler import horses
from riddler.horses import Knowledge, Track, ranking_plan, refute
from riddler.horses.adversary import adversary
from tests.horses.helpers import (
    HEATS,
    answer,
    fitting_orders,
    heats_then_winners,
    is_right,
    winner_stays_on,
)


def assert_refuted(plan, horses=25, lanes=5, places=3, goal="order"):
    """Check the refutation the hard way: run the plan again on a real track."""
    refutation = refute(plan, horses, lanes, places, goal=goal, time_limit=None)
    track = Track(refutation.order, lanes)
    assert tuple(plan(track.race)) == refutation.named
    assert not is_right(refutation.named, refutation.order, places, goal)
    assert is_right(refutation.podium, refutation.order, places, goal)
    assert track.history == refutation.history
    assert len(refutation.order) == horses
    return refutation


def fixed(*races):
    def plan(race):
        return Knowledge([race(runners) for runners in races]).podiums()[0]

    return plan


@pytest.mark.parametrize(
    ("plan", "reason"),
    [
        (fixed(), "25 groups remain, and any of them may hold the fastest horse"),
        (fixed(*HEATS), "5 groups remain"),
        (fixed(*HEATS, (0, 5, 10, 15)), "2 groups remain"),
        (fixed(*HEATS, (0, 1, 5, 10, 15)), "2 groups remain"),
        (
            fixed(*HEATS, (21, 0, 5, 10, 15)),
            "horses 0 and 20 are both unbeaten, and either may be the fastest",
        ),
        (
            heats_then_winners,
            "horses 1 and 5 have lost only to horse 0, and either may be second",
        ),
        (winner_stays_on, "horses 1 and 5 have lost only to horse 0"),
    ],
)
def test_each_case_of_the_proof(plan, reason):
    assert assert_refuted(plan).reason.startswith(reason)


def test_a_plan_that_wins_when_the_last_race_goes_its_way():
    def third_stays_on(race):
        podium = race(range(5))[:3]
        for first in range(5, 25, 4):
            race([podium[2], *range(first, first + 4)])
        return podium

    assert "unbeaten" in assert_refuted(third_stays_on).reason


@pytest.mark.parametrize("care", [0.5, 1])
def test_random_adaptive_plans_are_refuted(care):
    """With `care` 1 every race joins five groups, so only race six can save us."""

    def plan(race):
        history = []
        for _ in range(6):
            chance = random.Random(f"{seed} {history}")
            known = Knowledge(history)
            if chance.random() < care:
                runners = [
                    min(group, key=lambda horse: len(known.faster(horse)))
                    if chance.random() < 0.9
                    else chance.choice(group)
                    for group in chance.sample(known.groups(), 5)
                ]
            else:
                runners = chance.sample(range(25), chance.randint(1, 5))
            history.append(race(runners))
        return chance.choice(Knowledge(history).podiums())

    cases = set()
    for seed in range(100):  # noqa: B007
        cases.add(assert_refuted(plan).reason.split()[-1])
    assert cases == ({"fastest", "second"} if care == 1 else cases | {"horse"})


def cut_short(plan, races, horses, places, goal):
    """Follow a plan for so many races, then name an answer that fits the results."""

    def short(race):
        history = []

        def counted(runners):
            if len(history) == races:
                raise TimeoutError
            history.append(race(runners))
            return history[-1]

        with suppress(TimeoutError):
            return plan(counted)
        known = Knowledge(history, horses)
        order = sorted(range(horses), key=lambda horse: len(known.faster(horse)))
        return answer(order, places, goal)

    return short


@pytest.mark.parametrize("goal", ["order", "set", "place"])
@pytest.mark.parametrize(
    "rules",
    [
        (2, 2, 1),
        (5, 2, 2),
        (5, 2, 3),
        (6, 2, 4),
        (6, 3, 2),
        (7, 3, 4),
        (9, 3, 2),
        (12, 4, 3),
    ],
)
def test_a_best_plan_cut_short_is_beaten_on_any_field(rules, goal):
    size, _, places = rules
    fewest = horses.min_races(*rules, None, goal=goal)
    plan = horses.best_plan(*rules, None, goal=goal)
    for races in {0, fewest // 2, fewest - 1}:
        assert_refuted(cut_short(plan, races, size, places, goal), *rules, goal)
    with pytest.raises(ValueError, match=r"can be enough, so check .* verify"):
        refute(plan, *rules, goal=goal)


@pytest.mark.parametrize(
    ("rules", "races"),
    [
        ((6, 3, 2, "order"), "345 012 013"),
        ((5, 2, 3, "order"), "34 12 13 23 03 01"),
        ((5, 3, 3, "set"), "034 123"),
        ((6, 2, 3, "set"), "45 23 24 34 14 04"),
        ((5, 2, 3, "place"), "34 12 13 23 03"),
        ((6, 3, 3, "place"), "345 123 014"),
    ],
)
def test_the_search_beats_plans_that_survive_the_chapters_adversary(rules, races):
    size, _, places, goal = rules

    def plan(race):
        history = [race(map(int, runners)) for runners in races.split()]
        return answer(fitting_orders(history, size)[0], places, goal)

    history = []
    named = plan(
        lambda runners: (
            history.append(adversary(Knowledge(history, size), runners)) or history[-1]
        )
    )
    assert all(is_right(named, o, places, goal) for o in fitting_orders(history, size))
    assert_refuted(plan, *rules)


def test_a_field_too_hard_to_search_is_no_obstacle(monkeypatch):
    monkeypatch.setattr("riddler.horses.search.solver.QUICK_STEPS", 10)
    plan = cut_short(ranking_plan(25, 5), 15, 25, 25, "order")
    assert len(assert_refuted(plan, 25, 5, 25).history) == 15
    assert_refuted(
        cut_short(ranking_plan(200, 2), 199, 200, 9, "set"), 200, 2, 9, "set"
    )


def test_the_reason_names_a_place_that_is_open():
    def plan(race):
        race([0, 1, 2])
        return race([1, 2, 3])[:1]

    found = refute(plan, 5, 3, 2, goal="place")
    assert found.reason == f"no result stops horse {found.order[1]} from coming second"
    assert repr(found).endswith(
        f"names (3,), but the podium may be ({found.order[1]},))"
    )


def test_a_seventh_race_is_refused_even_in_a_wrong_plan():
    with pytest.raises(ValueError, match="asked for a seventh race"):
        refute(fixed(*HEATS, (0, 1), (0, 2)))
    with pytest.raises(ValueError, match="time_limit must be"):
        refute(fixed(), time_limit=-1)


def test_where_no_race_is_needed_no_plan_stops_short():
    with pytest.raises(ValueError, match="these rules need no race"):
        refute(lambda race: [0, 1, 2], 3, goal="set")


@pytest.mark.parametrize(
    ("plan", "error", "words"),
    [
        (horses.seven_race_plan, ValueError, "six races, but it asked for a seventh"),
        (lambda race: race(range(6)), ValueError, "at most 5"),
        (lambda race: race([1, 1]), ValueError, "twice"),
        (lambda race: None, TypeError, "the plan's podium .* 3 horses.* not None"),
        (lambda race: {0, 1, 2}, TypeError, "fastest first"),
        (lambda race: race(range(5)), ValueError, r"3 horses.* \[0, 1, 2, 3, 4\]"),
        (lambda race: [0, 1, 25], ValueError, "podium .* 0 to 24, not 25"),
        (lambda race: [0, 1, 1], ValueError, "twice"),
        ([0, 1, 2], TypeError, r"plan must be a function .* not \[0, 1, 2\]"),
        (lambda race: 1 / 0, ZeroDivisionError, "^division by zero$"),
    ],
)
def test_a_plan_that_breaks_the_rules(plan, error, words):
    with pytest.raises(error, match=words):
        refute(plan)
