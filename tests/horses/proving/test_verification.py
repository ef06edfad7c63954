import pickle
from itertools import islice, permutations
from math import factorial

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
    ranking_plan,
    seven_race_plan,
    verify,
)
from riddler.horses.proving import every_outcome, proviso, verification
from riddler.horses.rules import Rules
from tests.horses.helpers import (
    HEATS,
    answer,
    is_right,
    races_on_every_order,
    random_case,
    random_plan,
    renamed,
    winner_stays_on,
)


def assert_caught(plan, horses=25, lanes=5, places=3):
    with pytest.raises(WrongPlanError) as caught:
        verify(plan, horses, lanes, places)
    order = caught.value.order
    named = tuple(plan(Track(order, lanes).race))
    assert named != order[:places]
    assert f"names {named}, in an order where it should name {order[:places]}" in str(
        caught.value
    )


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
    with pytest.raises(ValueError, match="should name"):
        verify(plan)


def test_naming_a_raced_horse_by_number_is_caught():
    assert_caught(lambda race: race([0, 1]) and [0], 2, 2, 1)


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
    with pytest.raises(WrongPlanError, match=r"^without its blindfold, .*should name"):
        verify(blindfold(plan), *rules)


def test_a_blindfolded_plan_is_credited_with_its_own_races():
    def plan(race):
        result = race([0, 1])
        return result if result[0] == 0 else race(result)

    assert verify(plan, 2).races == 2
    assert verify(blindfold(plan), 2) == Verification(1, 1, 2, True)
    assert list(outcomes(blindfold(plan), 2)) == [1]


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
    monkeypatch.setattr("riddler.horses.proving.chances.COUNTING_STEPS", 2)
    with pytest.raises(ValueError, match="simple enough to count"):
        outcomes(ranking_plan(5, 2), 5, 2, 5)


@pytest.mark.parametrize("call", [verify, outcomes, mark, decision_tree])
def test_a_slow_walk_shows_progress(monkeypatch, call):
    lines = []
    monkeypatch.setattr(progress, "QUIET", 0)
    monkeypatch.setattr(progress, "REFRESH", 0)
    monkeypatch.setattr(progress, "page_line", lines.append)
    call(knockout, 7, 2, 1)
    assert any(line.startswith("Running the plan: ") for line in lines)
    assert lines[-1] == ""


def test_a_blindfold_keeps_a_right_plan_right():
    plan = blindfold(random_plan(0, 5, 3, 3, "order", most=20))
    assert verify(plan, 5, 3, 3).orders == factorial(5)
    assert verify(blindfold(lambda race: race({0, 1})), 2).races == 1


def test_a_six_race_plan_is_caught():
    assert_caught(winner_stays_on)


def test_edge_cases(monkeypatch):
    monkeypatch.setattr("riddler.horses.limits.RACES_SAMPLED", 100)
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
    monkeypatch.setattr(verification, limit, value)
    assert verify(knockout, 7, 2, 1) == Verification(6, 32, orders, True)


@pytest.mark.parametrize("foreseen", [False, True])
def test_too_many_outcomes_are_refused_foreseen_or_not(monkeypatch, foreseen):
    monkeypatch.setattr(verification, "MOST_RACES_TO_VERIFY", 6 * 32 - 1)
    if not foreseen:
        monkeypatch.setattr(every_outcome.Walk, "foreseen", lambda _: 0)
    with pytest.raises(ValueError, match="too many ways"):
        verify(knockout, 7, 2, 1)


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
        ((lambda race: 1 / 0,), ZeroDivisionError, "^division by zero"),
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
        return field[:1]

    with pytest.raises(ValueError, match="too many ways"):
        verify(bubble, horses=16, places=1)


@pytest.mark.parametrize("unlucky", list(permutations(range(4))))
def test_a_small_field_is_walked_in_full(unlucky):
    def plan(race):
        result = race(range(4))
        return result[1:2] if result == unlucky else result[:1]

    assert_caught(plan, 4, 4, 1)


def test_a_small_plan_that_goes_by_numbers_is_proved_outright():
    def plan(race):
        result = race(range(4))
        return race(result[:2]) if result[0] == 3 else result[:2]

    proof = verify(plan, 4, 4, 2)
    assert proof == Verification(2, 24, 24, False)
    assert proof.report.startswith("Proved: ")
    assert verify(blindfold(plan), 4, 4, 2) == Verification(1, 1, 24, True)


def champion_of_fifteen(race):
    """It has too many outcomes for any walk but the renaming one."""
    return race([race(heat)[0] for heat in HEATS[:3]])[:1]


def test_a_blindfold_hides_no_mistake_on_a_large_field():
    def trusting_the_heats(race):
        return race([min(race(heat)) for heat in HEATS[:3]])[:1]

    with pytest.raises(WrongPlanError, match="without its blindfold"):
        verify(blindfold(trusting_the_heats), 15, 5, 1)


def test_a_plan_that_is_proved_only_blindfolded_is_told_what_will_pass():
    def plan(race):
        podium = champion_of_fifteen(race)
        return race(podium) if podium[0] == 3 else podium

    with pytest.raises(ValueError, match=r"right blindfolded.*numbers") as caught:
        verify(blindfold(plan), 15, 5, 1)
    advised = str(caught.value).split("`")[-2]
    kept_on = eval(advised, {"blindfold": blindfold, "plan": plan})
    assert verify(kept_on, 15, 5, 1) == Verification(4, 6, factorial(15), True)


@pytest.mark.parametrize(
    ("goal", "count"), [("order", 6 * 5 * 4), ("set", 20), ("place", 6)]
)
def test_there_is_a_field_for_each_podium(goal, count):
    rules = Rules(6, 2, 3, goal)
    assert proviso.podium_count(rules) == count
    some = list(islice(proviso.fields(rules, True), 2, count + 2))
    assert all(sorted(field) == list(range(6)) for field in some)
    assert len({answer(field, 3, goal) for field in some}) == count
