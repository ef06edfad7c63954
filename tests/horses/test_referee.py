import copy
import pickle
import random
import sys
from collections import Counter, defaultdict
from contextlib import suppress
from itertools import permutations
from math import factorial

import numpy as np
import pytest

from riddler._core import progress
from riddler.horses import (
    Track,
    Verification,
    WrongPlanError,
    blindfold,
    decision_tree,
    mark,
    outcomes,
    seven_race_plan,
    verify,
    walk,
)
from riddler.horses.search.merging import ranking_plan

from .helpers import (
    HEATS,
    is_right,
    races_on_every_order,
    random_case,
    random_plan,
    renamed,
    winner_stays_on,
)

limits = sys.modules[verify.__module__]


def assert_caught(plan, horses=25, lanes=5, places=3):
    with pytest.raises(WrongPlanError) as caught:
        verify(plan, horses, lanes, places)
    order = caught.value.order
    named = tuple(plan(Track(order, lanes).race))
    assert named != order[:places]
    assert f"names {named} when the order, fastest first, is {order}" in str(
        caught.value
    )


def test_seven_races_are_enough_for_every_order():
    assert verify(seven_race_plan) == Verification(7, 2400, factorial(25), True)


@pytest.mark.parametrize("forgotten", range(5))
def test_each_runner_in_race_seven_is_needed(forgotten):
    def plan(race):
        heats = [race(heat) for heat in HEATS]
        winners = race([heat[0] for heat in heats])
        a, b, c, *_ = sorted(heats, key=lambda heat: winners.index(heat[0]))
        runners = [a[1], a[2], b[0], b[1], c[0]]
        del runners[forgotten]
        return a[0], *race(runners)[:2]

    assert_caught(plan)


def test_a_plan_that_trusts_the_numbers_is_caught():
    def plan(race):
        """Right whenever each heat finishes in order of number."""
        for heat in HEATS:
            race(heat)
        a, b, c, *_ = race([0, 5, 10, 15, 20])
        return a, *race([a + 1, a + 2, b, b + 1, c])[:2]

    assert_caught(plan)


def test_a_plan_that_passes_every_podium_placement_is_not_certified():
    def plan(race):
        """Wrong only if a heat finishes in reverse, which no placement causes."""
        results = []
        podium = seven_race_plan(lambda r: results.append(race(r)) or results[-1])
        return podium[::-1] if any(h[::-1] in results for h in HEATS) else podium

    for podium in permutations(range(25), 3):
        order = [*podium, *(horse for horse in range(25) if horse not in podium)]
        assert plan(Track(order).race) == podium
    with pytest.raises(ValueError, match="is wrong"):
        verify(plan)


@pytest.mark.parametrize(
    "is_three",
    [
        lambda horse: horse == 3,
        lambda horse: not horse != 3,  # noqa: SIM202
        lambda horse: horse in {3},
        lambda horse: horse in (3,),
        lambda horse: horse > 2,
        lambda horse: 2 < horse,  # noqa: SIM300
        lambda horse: "nnny"[horse] == "y",
        lambda horse: f"{horse}" == "3",
        lambda horse: "3" in str([horse]),
        lambda horse: horse == 3.0,
        lambda horse: horse // 3 == 1,
        lambda horse: hash(horse) == 3,
        lambda horse: {3: True}.get(horse),
        lambda horse: {3: True}.pop(horse, False),
        lambda horse: {3: True}.setdefault(horse, False),
        lambda horse: {0: hash}.get(0)(horse) == 3,
        lambda horse: defaultdict(bool, {3: True})[horse],
        lambda horse: isinstance(horse, int) and horse == 3,
        lambda horse: horse.real == 3,
        lambda horse: 1 << horse == 8,
        lambda horse: np.array([horse]).sum() == 3,
    ],
)
@pytest.mark.parametrize("hushed", [(), BaseException])
def test_every_way_of_looking_at_a_number_is_noticed(monkeypatch, is_three, hushed):
    monkeypatch.setattr(walk, "PROBES", 0)  # so that luck can't find the mistake

    def plan(race):
        result = race(range(4))
        with suppress(hushed):
            if is_three(result[0]):
                return result[1:2]
        return result[:1]

    assert_caught(plan, 4, 4, 1)


def test_naming_a_raced_horse_by_number_is_looking():
    assert_caught(lambda race: race([0, 1]) and [0], 2, 2, 1)


def test_a_right_plan_that_looks_is_run_on_everything():
    def plan(race):
        return [int(horse) for horse in race(range(4))[:2]]

    assert verify(plan, 4, 4, 2) == Verification(1, 24, 24, False)
    assert verify(blindfold(plan), 4, 4, 2) == Verification(1, 1, 24, True)


@pytest.mark.parametrize("seed", range(45))
@pytest.mark.parametrize("disguise", [lambda plan: plan, blindfold, renamed])
def test_against_running_every_order(seed, disguise):
    rules, goal, written = random_case(seed)
    plan = disguise(written)
    size, lanes, places = rules
    as_written = written if disguise is blindfold else plan
    if races_on_every_order(as_written, *rules, goal):
        counts = races_on_every_order(plan, *rules, goal)
        proof = verify(plan, *rules, goal=goal)
        assert (proof.races, proof.orders) == (max(counts), factorial(size))
        assert proof.relabelled or plan is written
        spread = outcomes(plan, *rules, goal=goal)
        assert {n: p * factorial(size) for n, p in spread.items()} == counts
    else:
        with pytest.raises(WrongPlanError) as caught:
            verify(plan, *rules, goal=goal)
        culprit = written if "without its blindfold" in str(caught.value) else plan
        named = culprit(Track(caught.value.order, lanes).race)
        assert not is_right(named, caught.value.order, places, goal)


def test_the_random_plans_are_both_right_and_wrong_for_each_goal():
    cases = map(random_case, range(45))
    kinds = {(goal, bool(races_on_every_order(p, *r, goal))) for r, goal, p in cases}
    assert len(kinds) == 6


def sorting_the_heats(race):
    return seven_race_plan(lambda runners: sorted(race(runners)))


@pytest.mark.parametrize(
    ("plan", "rules"),
    [
        (lambda race: sorted(race([0, 1, 2])), (3, 3, 3)),
        (lambda race: race([0, 1, 2]) and [0], (3, 3, 1)),
        (lambda race: list(set(race([0, 1, 2]))), (3, 3, 3)),
        (blindfold(lambda race: sorted(race([0, 1]))), (2, 2, 2)),
    ],
)
def test_a_blindfold_hides_no_mistake(plan, rules):
    assert races_on_every_order(blindfold(plan), *rules)
    with pytest.raises(WrongPlanError, match=r"^without its blindfold, .*is wrong"):
        verify(blindfold(plan), *rules)


def test_a_blindfold_hides_no_mistake_on_a_field_too_large_to_walk():
    def rarely_wrong(race):
        results = []
        podium = seven_race_plan(lambda r: results.append(race(r)) or results[-1])
        return podium[::-1] if results[:5] == [h[::-1] for h in HEATS] else podium

    assert rarely_wrong(Track(range(24, -1, -1)).race) == (22, 23, 24)
    with pytest.raises(ValueError, match=r"right blindfolded.*numbers, in `return"):
        verify(blindfold(rarely_wrong))
    with pytest.raises(WrongPlanError):
        verify(blindfold(sorting_the_heats))


def test_a_blindfolded_plan_is_credited_with_its_own_races():
    def plan(race):
        result = race([0, 1])
        return result if result[0] == 0 else race(result)

    assert verify(plan, 2).races == 2
    assert verify(blindfold(plan), 2) == Verification(1, 1, 2, True)
    assert list(outcomes(blindfold(plan), 2)) == [1]


def test_a_right_plan_that_is_refused_blindfolded_is_told_what_will_pass():
    def plan(race):
        return seven_race_plan(lambda runners: race(set(runners)))

    with pytest.raises(ValueError, match=r"right blindfolded.*set\(runners") as caught:
        verify(blindfold(plan))
    advised = str(caught.value).split("`")[-2]
    assert advised in mark(blindfold(plan)).report
    kept_on = eval(advised, {"blindfold": blindfold, "plan": plan})
    assert verify(kept_on) == Verification(7, 2400, factorial(25), True)


def by_key(race):
    heats = [race(heat) for heat in HEATS]
    heat_of = {heat[0]: heat for heat in heats}
    a, b, c, *_ = [heat_of[winner] for winner in race(list(heat_of))]
    return a[0], *race([a[1], a[2], b[0], b[1], c[0]])[:2]


def by_division(race):
    heats = [race(heat) for heat in HEATS]
    a, b, c, *_ = [heats[w // 5] for w in race(sorted(heat[0] for heat in heats))]
    return a[0], *race([a[1], a[2], b[0], b[1], c[0]])[:2]


@pytest.mark.parametrize("plan", [blindfold(by_key), by_division])
def test_questions_that_every_classmate_answers_alike_are_no_peek(plan):
    assert verify(plan) == Verification(7, 2400, factorial(25), True)


def by_pair(result):
    return (result[0], result[1]) in {(3, 0): "unlucky"}


def by_pair_and_method(result):
    return {(3, 0): "unlucky"}.get(result[:2])


def by_set_of_keys(result):
    return list(set({horse: 0 for horse in result})) == list(result[::-1])  # noqa: C420


def by_number_among_keys(result):
    return 3 in {result[0]: "the winner"}


def by_default(result):
    return Counter({3: 1})[result[0]]


@pytest.mark.parametrize(
    "unlucky",
    [by_pair, by_pair_and_method, by_set_of_keys, by_number_among_keys, by_default],
)
def test_no_peek_hides_behind_a_key(monkeypatch, unlucky):
    monkeypatch.setattr(walk, "PROBES", 0)  # so that luck can't find the mistake

    def plan(race):
        result = race(range(4))
        return result[1:2] if unlucky(result) else result[:1]

    assert_caught(plan, 4, 4, 1)


def test_a_plan_is_judged_by_what_it_does_with_real_numbers():
    def fussy(right_for_numbers):
        def plan(race):
            result = race([0, 1])
            return result[:: 1 if (type(result[0]) is int) == right_for_numbers else -1]

        return plan

    assert_caught(fussy(False), 2, 2, 2)
    assert verify(fussy(True), 2) == Verification(1, 2, 2, False)


def test_a_plan_that_remembers_an_earlier_run_is_caught(monkeypatch):
    monkeypatch.setattr(walk, "PROBES", 1)
    first = {}

    def plan(race):
        result = race([0, 1])
        return first.setdefault(type(result[0]), result)

    with pytest.raises(WrongPlanError):
        verify(plan, 2)


def test_what_each_goal_lets_a_plan_name():
    assert verify(lambda race: set(race(range(4))[:2]), 4, 4, 2, goal="set").races == 1
    assert verify(lambda race: [2, 0, 1], 3, goal="set").races == 0
    assert verify(lambda race: race(range(3))[1:2], 3, 3, 2, goal="place").races == 1
    with pytest.raises(ValueError, match=r"a list of 1 horse, not \[\d, \d\]"):
        verify(lambda race: race([0, 1]), 2, 2, 2, goal="place")
    with pytest.raises(ValueError, match=r"places must be .* from 1 to 2, not 3"):
        verify(lambda race: [0], 2, 2, 3, goal="place")
    with pytest.raises(ValueError, match="goal must be 'order', 'set' or 'place'"):
        verify(seven_race_plan, goal="median")


def test_a_blindfolded_plan_pickles():
    plan = pickle.loads(pickle.dumps(blindfold(seven_race_plan)))
    assert plan(Track(range(24, -1, -1)).race) == (24, 23, 22)


def test_a_wrong_plan_has_no_average_and_a_tangled_one_is_refused(monkeypatch):
    with pytest.raises(WrongPlanError):
        outcomes(winner_stays_on)
    monkeypatch.setattr("riddler.horses.chances.COUNTING_STEPS", 2)
    with pytest.raises(ValueError, match="simple enough to count"):
        outcomes(ranking_plan(5, 2), 5, 2, 5)


@pytest.mark.parametrize("call", [verify, outcomes, mark, decision_tree])
def test_a_slow_walk_shows_progress(monkeypatch, call):
    lines = []
    monkeypatch.setattr(progress, "QUIET", 0)
    monkeypatch.setattr(progress, "REFRESH", 0)
    monkeypatch.setattr(progress, "page_line", lines.append)
    call(knockout, 7, 2, 1)
    assert any(line.startswith("Running the plan: 32 outcomes") for line in lines)
    assert lines[-1] == ""


def test_a_blindfold_keeps_a_right_plan_right():
    plan = blindfold(random_plan(0, 5, 3, 3, "order", most=20))
    assert verify(plan, 5, 3, 3).orders == factorial(5)
    assert verify(blindfold(lambda race: race({0, 1})), 2).races == 1


def test_a_six_race_plan_is_caught():
    assert_caught(winner_stays_on)


def test_edge_cases():
    assert verify(lambda race: [0], horses=1) == Verification(0, 1, 1, True)
    assert verify(blindfold(lambda race: [0]), 1, 1, 1).races == 0
    assert verify(lambda race: race({0, 1}), 2, lanes=9).races == 1
    assert verify(lambda race: race(range(100)), 100, 100, 100).orders == factorial(100)


def knockout(race):
    best = 0
    for horse in range(1, 7):
        best = race([best, horse])[0]
    return [best]


@pytest.mark.parametrize(
    ("limit", "value", "orders"),
    [
        ("MOST_COUNTED", 32, 5040),
        ("MOST_COUNTED", 31, None),
        ("MOST_RACES_TO_VERIFY", 6 * 32, 5040),
        ("CHECKING_STEPS", 20, None),
    ],
)
def test_orders_are_counted_only_where_feasible(monkeypatch, limit, value, orders):
    monkeypatch.setattr(limits, limit, value)
    assert verify(knockout, 7, 2, 1) == Verification(6, 32, orders, True)


@pytest.mark.parametrize("probes", [0, 20])
def test_too_many_outcomes_are_refused_foreseen_or_not(monkeypatch, probes):
    monkeypatch.setattr(limits, "MOST_RACES_TO_VERIFY", 6 * 32 - 1)
    monkeypatch.setattr(walk, "PROBES", probes)
    with pytest.raises(ValueError, match=r"run in 191 races.* smaller field"):
        verify(knockout, 7, 2, 1)


@pytest.mark.parametrize("look", [int, copy.deepcopy])
def test_a_big_plan_that_looks_is_told_where(look):
    def plan(race):
        return seven_race_plan(lambda runners: [look(h) for h in race(runners)])

    with pytest.raises(ValueError, match=r"5,000,000 races.*look\(h\)") as caught:
        verify(plan)
    assert "blindfold" not in str(caught.value)


def test_a_plan_that_changes_its_mind_is_refused():
    chance = random.Random(0)

    def plan(race):
        if chance.random() < 0.5:
            race([0])
        return knockout(race)

    with pytest.raises(ValueError, match="plan must be deterministic"):
        verify(plan, 7, 2, 1)


def test_a_plan_that_is_seldom_wrong_by_chance_is_refused_unless_seeded():
    def gambler(race):
        return race([0, 1])[:: 1 if random.random() > 1e-9 else -1]

    with pytest.raises(ValueError, match="seed them inside the plan"):
        verify(gambler, 2)
    assert verify(lambda race: random.seed(0) or gambler(race), 2).races == 1


def test_a_plan_that_stops_sooner_when_rerun_is_refused(monkeypatch):
    monkeypatch.setattr(walk, "PROBES", 0)
    runs = []

    def plan(race):
        runs.append(race)
        return knockout(race) if len(runs) == 1 else [0]

    with pytest.raises(ValueError, match="plan must be deterministic"):
        verify(plan, 7, 2, 1)


def endless(race):
    while True:
        race([0, 1])


@pytest.mark.parametrize(
    ("arguments", "error", "words"),
    [
        ((endless, 2), ValueError, "plan must stop within 5,000 races"),
        ((lambda race: race(range(6)),), ValueError, r"runners .*\(at most 5\)"),
        ((lambda race: race([1, 1]),), ValueError, "horse 1 is there twice"),
        ((blindfold(lambda race: race([1, 1])),), ValueError, "1 is there twice"),
        ((lambda race: None,), TypeError, "the plan's podium .* not None"),
        ((blindfold(lambda race: None),), TypeError, "the plan's podium .* not None"),
        ((lambda race: {0, 1, 2},), TypeError, "the plan's podium"),
        ((lambda race: race([0, 1]),), ValueError, r"3 horses.* not \[\d, \d\]"),
        ((lambda race: 1 / 0,), ZeroDivisionError, "^division by zero$"),
        ((7,), TypeError, "plan must be a function"),
        ((knockout, 101), ValueError, "horses .* 1 to 100, not 101"),
        ((knockout, 7, 0), ValueError, "lanes .* not 0"),
        ((knockout, 7, 2, 0), ValueError, "places .* not 0"),
    ],
)
def test_bad_input_is_refused(arguments, error, words):
    with pytest.raises(error, match=words):
        verify(*arguments)


def test_a_long_plan_with_too_many_outcomes_is_refused():
    def bubble(race):
        field = list(range(16))
        for _ in range(15):
            for i in range(15):
                field[i : i + 2] = race(field[i : i + 2])
        return field[:3]

    with pytest.raises(ValueError, match="few enough outcomes"):
        verify(bubble, horses=16)
