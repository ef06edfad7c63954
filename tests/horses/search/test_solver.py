"""The public calls: answers, plans, bounds and refusals."""

import math
import pickle
import random
from decimal import Decimal, localcontext
from itertools import permutations, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bench.horses import SELECTION, plain_minimax, reference
from riddler.horses import Track, best_plan, bounds, min_races, next_race, verify
from riddler.horses.ahead import learn
from riddler.horses.rules import Rules
from riddler.horses.search import counting, minimax
from riddler.horses.search.knockout import knockout, knockout_races, ready_plan
from riddler.horses.search.minimax import Search
from riddler.horses.search.positions import position_of
from riddler.horses.search.solver import quick_bounds
from tests.horses.search.brute import GOALS, Brute

# "published" rows are from OEIS A036604 and A080804, FiveThirtyEight and
# joshmaxsilverman.github.io, or count losers. "computed" rows are from a separate
# solver of ours.
TABLE = reference()
# The benchmark runs these.
SLOW = {(15, 3, 4), (21, 2, 4), (22, 3, 3), (24, 3, 3), (28, 3, 3), (30, 3, 3)}


def exact(*case, goal="order"):
    return min_races(*case, time_limit=None, goal=goal)


@pytest.mark.parametrize("horses", range(1, 6))
def test_every_tiny_case_against_plain_minimax(horses):
    for case in product([horses], range(2, 7), range(1, horses + 1)):
        if case[:2] != (5, 2) or case[2] == 2:  # the next test has the slow ones
            assert exact(*case) == plain_minimax(*case), case


@pytest.mark.parametrize("goal", GOALS)
@pytest.mark.parametrize(
    ("horses", "lanes"),
    [(1, 2), (2, 2), (4, 2), (4, 3), (5, 2), (6, 3), (6, 4), (6, 5)],
)
def test_small_cases_against_brute_force(horses, lanes, goal):
    for places in range(1, horses + 1):
        case, brute = (horses, lanes, places), Brute(horses, lanes, places, goal)
        low, high = bounds(*case, goal=goal)
        races = exact(*case, goal=goal)
        assert low <= races == brute.fewest(brute.everything) <= high
        assert (
            verify(best_plan(*case, None, goal=goal), *case, goal=goal).races == races
        )


@pytest.mark.parametrize("horses", range(2, 11))
def test_the_published_values_for_every_place_on_two_lanes(horses):
    for place, races in enumerate(SELECTION[horses], 1):
        assert exact(horses, 2, place, goal="place") == races
        if horses < 9:
            assert exact(horses, 2, horses + 1 - place, goal="place") == races


def test_merge_insertion_settles_sorting_without_a_search():
    for horses, races in [(11, 26), (20, 62), (21, 66)]:
        assert bounds(horses, 2, horses) == (races, races)
    assert bounds(12, 2, 12) == (29, 30)
    assert bounds(25, 5, 25)[0] == 13


def test_the_top_three_of_forty_four_on_two_lanes_are_above_the_bound():
    assert bounds(44, 2, 3)[0] + 1 == exact(44, 2, 3) == 53


@pytest.mark.parametrize("lanes", [8, 10, 7, 6, 5, 4, 3, 2])
def test_the_reference_table(lanes):
    for case, races in TABLE.items():
        horses, width, places = case
        small = places <= 2 or horses <= 9 or (places <= 4 and horses <= 30)
        if width == lanes and small and case not in SLOW:
            assert exact(*case) == races, case


def test_a_search_that_is_cut_short_has_asked_the_easy_questions():
    assert quick_bounds(Rules(25, 5, 7, "order")) == (9, 10)


def test_search_alone_finds_the_published_top_two_on_two_lanes():
    search = Search(2)  # min_races would answer from the bounds, which meet
    for horses in range(2, 41):
        start, races = position_of([0] * horses, 2), TABLE[horses, 2, 2]
        assert search.enough(search.record(start), races)
        assert not search.enough(search.record(start), races - 1)


@pytest.mark.parametrize(
    "case",
    [
        (1, 1, 1),
        (3, 5, 3),
        (6, 3, 2),
        (7, 2, 3),
        (10, 3, 3),
        (8, 4, 4),
        (13, 4, 1),
    ],
)
def test_a_best_plan_is_right_in_every_outcome(case):
    proof = verify(best_plan(*case, time_limit=None), *case)
    assert (proof.races, proof.relabelled) == (exact(*case), True)


@pytest.mark.parametrize(
    ("case", "goal"),
    [
        ((7, 2, 4), "place"),
        ((8, 3, 4), "place"),
        ((8, 4, 6), "place"),
        ((7, 5, 4), "place"),
        ((10, 3, 3), "set"),
        ((8, 4, 6), "set"),
    ],
)
def test_a_best_plan_for_another_goal_is_right_in_every_outcome(case, goal):
    plan = best_plan(*case, time_limit=None, goal=goal)
    assert verify(plan, *case, goal=goal).races == exact(*case, goal=goal)


@pytest.mark.parametrize("goal", GOALS)
@pytest.mark.parametrize("case", [(9, 3, 3), (9, 2, 9), (300, 3, 1)])
def test_a_plan_pickles(case, goal):
    plan = best_plan(*case, time_limit=None, goal=goal)
    copy = pickle.loads(pickle.dumps(plan))
    order = random.Random(0).sample(range(case[0]), case[0])
    assert copy(Track(order).race) == plan(Track(order).race)
    assert repr(copy).endswith(f": {exact(*case, goal=goal)} races>")


@given(st.permutations(range(40)), st.integers(1, 40), st.integers(2, 7), st.data())
def test_the_ready_plan_keeps_to_the_upper_bound(shuffled, horses, lanes, data):
    order = tuple(horse for horse in shuffled if horse < horses)
    places, goal = data.draw(st.integers(1, horses)), data.draw(st.sampled_from(GOALS))
    rules, track = Rules(horses, lanes, places, goal), Track(order, lanes)
    assert rules.is_right(ready_plan(track.race, rules), order)
    low, high = bounds(horses, lanes, places, goal=goal)
    assert max(len(track.history), low) <= high


def adversary(horses, prefer):
    """A `race` that makes up results as it goes, and the list of what it has shown."""
    shown = [[0] * horses]

    def race(runners):
        ahead, running, result = shown[-1], list(runners), []
        while running:
            free = [h for h in running if not any(ahead[h] >> r & 1 for r in running)]
            result.append(prefer(free, key=lambda h: sum(a >> h & 1 for a in ahead)))
            running.remove(result[-1])
        shown.append(learn(ahead, result))
        return tuple(result)

    return race, shown


@pytest.mark.parametrize("case", [(25, 5, 4), (25, 10, 3), (18, 2, 4), (49, 7, 3)])
def test_larger_plans_against_adversaries_and_random_fields(case):
    horses, lanes, places = case
    plan, chance = best_plan(*case, time_limit=None), random.Random(0)
    for _ in range(30):
        order = chance.sample(range(horses), horses)
        track = Track(order, lanes)
        assert plan(track.race) == tuple(order[:places])
        assert len(track.history) <= TABLE[case]
    for prefer in (max, min):
        race, shown = adversary(horses, prefer)
        podium = plan(race)
        assert len(shown) - 1 <= TABLE[case]
        for place, horse in enumerate(podium):
            behind = sum(faster >> horse & 1 for faster in shown[-1])
            assert behind == horses - 1 - place


def test_a_plan_survives_the_search_forgetting(monkeypatch):
    monkeypatch.setattr(minimax, "MOST_REMEMBERED", 3000)
    assert verify(best_plan(10, 3, 3, time_limit=None), 10, 3, 3).races == 6


def test_a_plan_with_a_race_to_spare_does_not_run_on_for_ever():
    plan = best_plan(9, 2, 4, None, goal="place")
    assert verify(plan, 9, 2, 4, goal="place").races == 14


def test_an_answer_strictly_between_the_bounds():
    assert (bounds(8, 5, 3), exact(8, 5, 3)) == ((2, 4), 3)


def test_bounds_hold_every_reference_value():
    for case, races in TABLE.items():
        low, high = bounds(*case)
        assert low <= races <= high
        if case[2] == 1 or case[1:] == (2, 2):
            assert low == high
    assert bounds() == (7, 8)
    assert bounds(1, 5, 3) == (0, 0)
    assert bounds(4, 2, 4) == bounds(4, 2, 3) == (5, 5)
    assert bounds(6, 3, 2)[0] == 3 < exact(6, 3, 2)


@given(st.integers(2, 60), st.integers(2, 9), st.integers(1, 12))
def test_the_counting_bound_is_the_weight_of_an_unraced_field(horses, lanes, places):
    lanes, places = min(lanes, horses), min(places, horses - 1)
    start = position_of([0] * horses, places)
    weight = counting.weight(start, lanes)
    low = counting.counting_bound(horses, lanes, 1, places)
    assert weight == math.perm(horses, places - 1) * lanes ** (horses - places)
    assert lanes ** ((lanes - 1) * (low - 1)) < weight <= lanes ** ((lanes - 1) * low)
    assert counting.races_for(weight, lanes) == low


def test_stirling_gives_the_same_bound_as_exact_arithmetic(monkeypatch):
    cases = list(product([50, 777, 10**40 + 7], [2, 3, 11], [2, 9, 49, 50]))
    expected = [bounds(*case, goal=goal) for case in cases for goal in GOALS]
    monkeypatch.setattr(counting, "MOST_BITS", 0)
    assert [bounds(*case, goal=goal) for case in cases for goal in GOALS] == expected
    with localcontext(prec=60):
        for number in range(300):
            low, high = counting._log_factorial(number)
            assert (
                low
                < Decimal(math.factorial(number)).ln()
                < high
                < low + Decimal("1e-6")
            )


def test_bounds_take_any_size():
    low, high = bounds(10**9, 2, 10**9)
    assert low == math.ceil(math.lgamma(10**9 + 1) / math.log(2)) < high
    assert bounds(10**999, 10**500, 10**999)[0] > 10**499
    assert min_races(10**30, 2, 2) == 10**30 - 2 + 100


@pytest.mark.parametrize("case", list(product(range(1, 7), [2, 3, 4], [2, 6])))
def test_the_knockout_on_every_order(case):
    horses, lanes, places = case[0], case[1], min(case[0], case[2])
    for order in permutations(range(horses)):
        track = Track(order, lanes)
        assert knockout(track.race, horses, lanes, places) == order[:places]
        assert len(track.history) <= knockout_races(horses, lanes, places)


@given(st.permutations(range(70)), st.integers(1, 70), st.integers(2, 9), st.data())
def test_the_knockout_on_larger_fields(shuffled, horses, lanes, data):
    order = [horse for horse in shuffled if horse < horses]
    places = data.draw(st.integers(1, horses))
    track = Track(order, lanes)
    assert knockout(track.race, horses, lanes, places) == tuple(order[:places])
    assert len(track.history) <= knockout_races(horses, lanes, places)


def test_a_huge_field_that_fits_on_the_track_takes_one_race():
    track = Track(range(50_000), lanes=50_000)
    assert best_plan(50_000, 50_000, 50_000)(track.race) == track.history[0]
    assert len(track.history) == 1


def test_a_large_field_needs_no_search_when_the_bounds_meet():
    order = random.Random(1).sample(range(1000), 1000)
    track = Track(order, lanes=2)
    assert best_plan(1000, 2, 2)(track.race) == tuple(order[:2])
    assert len(track.history) <= min_races(1000, 2, 2) == 1008


@pytest.mark.parametrize(
    ("case", "races"),
    [
        ((1, 1, 1), 0),
        ((1, 5, 3), 0),
        ((2, 5, 3), 1),
        ((4, 10**30, 10**30), 1),
        ((4, 2, 9), 5),
        ((np.int64(25), 5.0, np.uint8(3)), 7),
    ],
)
def test_edge_cases(case, races):
    assert exact(*case) == races


@pytest.mark.parametrize("call", [bounds, min_races, best_plan, next_race])
@pytest.mark.parametrize("name", ["horses", "lanes", "places"])
@pytest.mark.parametrize("value", [0, -1, 2.5, math.nan, math.inf, True, "5", None])
def test_bad_counts_are_refused_by_name(call, name, value):
    with pytest.raises(
        (TypeError, ValueError), match=f"{name} must be .* not .?{value}"
    ):
        call(**{name: value})


@pytest.mark.parametrize("call", [min_races, best_plan])
@pytest.mark.parametrize("value", [0, -1, math.nan, -math.inf, True, "60"])
def test_bad_time_limits_are_refused(call, value):
    error = TypeError if isinstance(value, bool | str) else ValueError
    with pytest.raises(error, match=f"time_limit must be .* None .* not .?{value}"):
        call(time_limit=value)


@pytest.mark.parametrize("limit", [math.inf, 10**400, np.float32(1e9)])
def test_generous_time_limits_are_taken_as_meant(limit):
    assert min_races(time_limit=limit) == 7


@pytest.mark.parametrize(
    ("call", "case", "message"),
    [
        (min_races, (25, 1, 3), "lanes must be a whole number, 2 or more, not 1"),
        (min_races, (201, 10, 3), r"horses=201, .* bounds\(\) gives 23 to 27"),
        (min_races, (50, 2, 40), r"places=40 is too large .* bounds\(\)"),
        (best_plan, (100_001, 5, 1), "horses must be .* to 100,000, not 100001"),
        (bounds, (10**1000, 5, 3), "horses must be .* 1,000 digits, not about"),
    ],
)
def test_limits(call, case, message):
    with pytest.raises(ValueError, match=message):
        call(*case)


@pytest.mark.parametrize("call", [bounds, min_races, best_plan, next_race])
def test_a_goal_must_be_known_and_its_place_must_exist(call):
    with pytest.raises(ValueError, match="goal must be 'order', 'set' or 'place', not"):
        call(goal="median")
    with pytest.raises(ValueError, match=r"places must be .* 1 to 5, not 6"):
        call(5, 3, 6, goal="place")


def test_the_largest_field_is_searched():
    assert bounds(200, 100, 2) == (3, 4)
    assert exact(200, 100, 2) == 3


def test_a_plan_asks_for_race_and_passes_on_its_errors():
    plan = best_plan(time_limit=None)
    with pytest.raises(TypeError, match=r"race must be .* not Track"):
        plan(Track(range(25)))
    with pytest.raises(ValueError, match="at most 4"):
        plan(Track(range(25), lanes=4).race)


@pytest.mark.parametrize("places", [1, 3])
@pytest.mark.parametrize(
    "race", [lambda r: None, lambda r: r[:-1], lambda r: [r[0]] * 5, lambda r: "abcde"]
)
def test_a_plan_refuses_a_result_that_is_not_its_runners(race, places):
    with pytest.raises((TypeError, ValueError), match="the result of race must be"):
        best_plan(places=places, time_limit=None)(race)
