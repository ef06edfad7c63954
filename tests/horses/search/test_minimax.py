"""The search and its parts, against brute force from mid-game positions."""

import random
import tracemalloc
from functools import cache, reduce
from itertools import combinations, permutations
from operator import or_

import pytest

from bench.horses import clear_caches
from riddler.horses.ahead import fits, learn, members
from riddler.horses.search import counting, minimax
from riddler.horses.search.choices import Choices
from riddler.horses.search.counting import weight
from riddler.horses.search.minimax import Search, carry_on
from riddler.horses.search.positions import (
    after_gifts,
    laid_out,
    names_in,
    position_of,
    upside_down,
)
from tests.horses.search.brute import GOALS, Brute, random_knowledge

brute_force = cache(Brute)
RULES = [
    *[(5, 2, 4, "order"), (6, 2, 2, "order"), (6, 3, 3, "order"), (6, 3, 6, "order")],
    *[(7, 3, 2, "order"), (7, 4, 4, "order"), (7, 5, 5, "order")],
    *[(6, 2, 3, "set"), (7, 3, 2, "set"), (7, 3, 4, "set"), (7, 4, 5, "set")],
    *[(6, 2, 3, "place"), (6, 2, 5, "place"), (7, 3, 4, "place"), (7, 4, 3, "place")],
]


def fewest(search, position):
    record = search.record(position)
    return next(races for races in range(99) if search.enough(record, races))


def results(choices, race):
    return [race, *choices.other_results(race)]


def outcome(choices, result):
    return choices.outcome(result, choices.after(result))[0]


def heats(count, lanes, spare=0):
    ahead = [0] * (count * lanes + spare)
    for first in range(0, count * lanes, lanes):
        ahead = learn(ahead, range(first, first + lanes))
    return list(ahead)


def renamed(ahead, names):
    new = [0] * len(ahead)
    for horse, faster in enumerate(ahead):
        new[names[horse]] = sum(1 << names[h] for h in members(faster))
    return new


@pytest.mark.parametrize("rules", RULES, ids=str)
def test_any_position_needs_what_brute_force_says(rules):
    horses, lanes, places, goal = rules
    brute, search = brute_force(*rules), Search(lanes)
    for seed in range(40):
        ahead = random_knowledge(horses, seed, pairs=horses - 1 + seed % 7)
        position, possible = position_of(ahead, places, goal), brute.fitting(ahead)
        races = brute.fewest(possible)
        assert Search(lanes).record(position).at_least <= races
        assert fewest(search, position) == races
        if races > 1:
            names = names_in(ahead, places, goal)
            race = sorted(names[h] for h in search.record(position).race)
            assert brute.wins(possible, tuple(race), races)


@pytest.mark.parametrize("goal", GOALS)
@pytest.mark.parametrize(("lanes", "places"), [(2, 3), (3, 3), (3, 4)])
def test_a_race_is_ruled_out_only_if_it_loses(lanes, places, goal):
    ruled_out = 0
    for seed in range(30):
        position, _ = laid_out(random_knowledge(6, seed, 3 + seed % 6), places, goal)
        if position.horses <= lanes:
            continue
        search, choices = Search(lanes), Choices(position, lanes)
        kind = "order" if position.first == 1 else goal
        brute = brute_force(position.horses, lanes, position.last, kind)
        possible, races = brute.fitting(choices.ahead), fewest(search, position)
        for race in brute.results:
            wins = brute.wins(possible, race, races)
            assert search.always_leaves_enough(choices, race, races - 1, False) == wins
        for race in brute.results:
            met = reduce(or_, [choices.holding[h] for h in race])
            if met != choices.lessons or choices.answered(race):
                ruled_out += 1
                assert not brute.wins(possible, race, races)
    assert ruled_out > 20


def test_the_obvious_race_tells_us_something():
    ahead = learn(heats(4, 2), (1, 2))  # the two nearest the line are 1 and 2
    choices = Choices(position_of(ahead, 4, "set"), 2)
    assert choices.after(choices.obvious_race()) != choices.ahead


def test_a_failed_race_rules_out_those_that_might_tell_no_more():
    choices = Choices(position_of(heats(1, 3, spare=3), 3), 3)
    first, *newcomers, second, third = range(6)
    result = (first, *newcomers[:2])
    offered = set(choices.races(carry_on))
    choices.rule_out(result, choices.after(result), range(6))
    no_news = {result, (first, second, third)}
    assert offered - set(choices.races(carry_on)) == no_news
    choices.rule_out(result, choices.after(result), [0, 1, 3, 4])
    left = set(choices.races(carry_on))
    assert offered - left == no_news | {(first, newcomers[0], third), (1, 2, third)}
    assert (first, newcomers[0], second) in left


def test_the_races_offered_are_exactly_those_that_meet_every_lesson():
    for seed in range(30):
        chance = random.Random(seed)
        choices = Choices(position_of(random_knowledge(10, seed, 5), 5), 4)
        waiting = list(choices.races(carry_on))
        for race in choices.races(carry_on):
            assert race == waiting.pop(0)
            if chance.random() < 0.3:
                choices.teach(lesson := chance.getrandbits(len(choices.ahead)))
                waiting = [r for r in waiting if any(lesson >> h & 1 for h in r)]
        assert not waiting


def pattern(ahead, marked=()):
    """The same for two positions exactly when one is the other renamed."""
    return min(
        (renamed(ahead, names), sorted(names[h] for h in marked))
        for names in permutations(range(len(ahead)))
    )


SYMMETRIC = [heats(2, 2, 1), heats(1, 2, 3), [0, 1, 1, 0, 0], [0, 0, 3, 3, 0]]


@pytest.mark.parametrize(
    "ahead", SYMMETRIC + [random_knowledge(5, seed, 3) for seed in range(12)]
)
def test_only_mirror_images_of_races_are_skipped(ahead):
    choices = Choices(position_of(ahead, 5), 3)
    offered = [str(pattern(choices.ahead, r)) for r in choices.races(carry_on)]
    every = combinations(range(len(choices.ahead)), 3)
    assert set(offered) == {str(pattern(choices.ahead, race)) for race in every}
    assert len(offered) == len(set(offered))


@pytest.mark.parametrize(
    "ahead",
    [heats(3, 3), heats(2, 3, 3), learn(heats(4, 2), [0, 2, 4])]
    + [random_knowledge(8, seed, 5) for seed in range(5)],
)
def test_results_reach_the_hardest_position_that_a_race_can(ahead):
    choices = Choices(position_of(ahead, 3), 4)
    known, search = choices.ahead, Search(4)
    for race in choices.races(carry_on):
        every = {
            position_of(learn(known, result), choices.last)
            for result in permutations(race)
            if fits(known, result)
        }
        offered = results(choices, race)
        assert len(set(offered)) == len(offered)
        reached = {outcome(choices, result) for result in offered}
        assert reached <= every
        hardest = max(fewest(search, position) for position in every)
        assert max(fewest(search, position) for position in reached) == hardest
        choices.last, last = len(known), choices.last
        to_the_end, choices.last = results(choices, race), last
        assert {outcome(choices, result) for result in to_the_end} == every
        assert all(choices.after(r) == list(learn(known, r)) for r in offered)


def test_every_swap_leaves_what_is_known_as_it_is():
    swaps = 0
    for seed in range(1000):
        choices = Choices(position_of(random_knowledge(12, seed, 12), 6), 3)
        for swap in choices.swaps:
            names = list(range(len(choices.ahead)))
            for low, high in swap:
                names[low], names[high] = high, low
            assert renamed(choices.ahead, names) == choices.ahead
            swaps += len(swap) > 1
    assert swaps > 10


def test_symmetry_leaves_one_heat_and_one_result_of_the_winners_race():
    assert len(list(Choices(position_of([0] * 25, 3), 5).races(lambda: None))) == 1
    choices = Choices(position_of(heats(5, 5), 3), 5)
    assert [choices.names[h] % 3 for h in choices.obvious_race()] == [0] * 5
    assert len(results(choices, choices.obvious_race())) == 1


def test_more_live_horses_than_lanes_in_all_the_races_left_can_be_fine():
    position = position_of(heats(5, 5), 3)
    assert position.horses == 15 > 2 * 5
    assert fewest(Search(5), position) == 2


def test_a_settled_winner_takes_a_place_and_leaves_nobody_who_is_out():
    ahead = learn(heats(5, 5), range(0, 25, 5))
    assert position_of(ahead, 3).last == 2
    assert sorted(names_in(ahead, 3)) == [1, 2, 5, 6, 10]


@pytest.mark.parametrize("goal", GOALS)
@pytest.mark.parametrize("places", [1, 2, 3, 4, 6])
def test_the_horses_in_doubt_are_those_that_could_fall_either_side(places, goal):
    lines = {
        "order": range(1, places + 1),
        "set": [places],
        "place": [places - 1, places],
    }
    brute = brute_force(6, 2, 6)
    for seed in range(40):
        ahead = random_knowledge(6, seed, seed % 15)
        possible = brute.fitting(ahead)
        orders = [order for order, bit in brute.podiums.items() if bit & possible]
        doubtful = set()
        for line in lines[goal]:
            above = [set(order[:line]) for order in orders]
            doubtful |= set.union(*above) - set.intersection(*above)
        names = names_in(ahead, places, goal)
        assert sorted(names) == sorted(doubtful)
        among = [[ahead[a] >> b & 1 for b in names] for a in names]
        numbered = position_of(ahead, places, goal).ahead
        pattern = [[faster >> h & 1 for h in range(len(names))] for faster in numbered]
        assert pattern in (among, [list(row) for row in zip(*among, strict=True)])


@pytest.mark.parametrize("goal", GOALS)
def test_easier_tasks_are_no_harder_and_upside_down_is_the_same(goal):
    search, easier = Search(3), 0
    search.lost_after_a_gift = lambda *_: False
    for seed in range(40):
        position = position_of(random_knowledge(8, seed, 4 + seed % 5), 4, goal)
        if position.horses > 3:
            races = fewest(search, position)
            smaller, _ = after_gifts(position, 7 - seed % 3)
            fewer = fewest(search, smaller)
            assert fewer <= races
            easier += fewer < races
            if goal != "order":
                groups = [(group, range(len(group))) for group in position.groups]
                twin, _ = upside_down(position.first, position.last, groups)
                assert fewest(search, twin) == races
    assert easier


@pytest.mark.parametrize("goal", GOALS)
def test_the_horses_kept_by_a_gift_are_known_to_compare_as_they_did(goal):
    for seed in range(100):
        position = position_of(random_knowledge(12, seed, seed % 20), 5, goal)
        if position.horses > 3:
            smaller, kept = after_gifts(position, 11 - seed % 8)
            among = [[position.ahead[a] >> b & 1 for b in kept] for a in kept]
            now = [[a >> b & 1 for b in range(len(kept))] for a in smaller.ahead]
            assert now in (among, [list(row) for row in zip(*among, strict=True)])


@pytest.mark.parametrize("goal", GOALS)
def test_the_names_match_the_position_even_where_horses_look_alike(goal):
    ring = [0] * 5 + [1 << h | 1 << (h + 1) % 5 for h in range(5)]
    for seed in range(30):
        ahead = renamed(ring, random.Random(seed).sample(range(10), 10))
        names = names_in(ahead, 4, goal)
        numbers = [names.index(horse) for horse in range(10)]
        assert renamed(ahead, numbers) == position_of(ahead, 4, goal).ahead


def test_names_make_no_difference_to_a_position():
    for seed in range(100):
        ahead = random_knowledge(12, seed, 7)
        names = random.Random(seed).sample(range(12), 12)
        assert position_of(renamed(ahead, names), 4) == position_of(ahead, 4)


def plain_weight(ahead, lanes, first, last):
    def rivals(lead):
        outside = (h for h in range(len(ahead)) if h not in lead)
        return [h for h in outside if set(lead) >= set(members(ahead[h]))]

    leads = {()}
    for _ in range(last - 1):
        leads = {(*lead, rival) for lead in leads for rival in rivals(lead)}
    if first > 1:
        leads = set(map(frozenset, leads))
    return sum(lanes ** (len(rivals(lead)) - 1) for lead in leads)


@pytest.mark.parametrize("goal", GOALS)
@pytest.mark.parametrize(("lanes", "places"), [(2, 3), (3, 2), (3, 4), (4, 3)])
def test_weight_is_its_definition_and_some_result_keeps_its_share(lanes, places, goal):
    for seed in range(6):
        position = position_of(random_knowledge(7, seed, seed), places, goal)
        first, last, _ = position
        before = plain_weight(position.ahead, lanes, first, last)
        assert weight(position, lanes) == -(-before // (last if first == last else 1))
        choices = Choices(position, lanes)
        for race in choices.races(carry_on):
            heaviest = max(
                plain_weight(choices.after(result), lanes, first, last)
                for result in results(choices, race)
            )
            assert heaviest * lanes ** (lanes - 1) >= before


def test_a_weight_too_long_to_add_up_is_cut_short_on_the_safe_side(monkeypatch):
    group = (0, 0, 0, 0, 0, 0b11111)
    full = counting._group_sums(group, 6, 2, True)[-1]
    assert full == 2 * plain_weight(group, 2, 1, 6)
    monkeypatch.setattr(counting, "MOST_SETS", 6)
    assert 0 < counting._group_sums(group, 6, 2, True)[-1] < full


def test_forgetting_bounds_the_memory_and_changes_no_answer(monkeypatch):
    start = position_of([0] * 10, 3)
    roomy, cramped = Search(4), Search(4)
    races = fewest(roomy, start)
    monkeypatch.setattr(minimax, "MOST_REMEMBERED", 10 * minimax.RECORD_BYTES)
    assert fewest(cramped, start) == races
    assert len(cramped.records) <= 10 < len(roomy.records)


def test_a_record_takes_no_more_memory_than_it_is_charged():
    tracemalloc.start()
    search = Search(2)
    fewest(search, position_of([0] * 8, 4, "place"))
    clear_caches()
    used, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert search.remembered / 5 < used < search.remembered


def test_the_shortcuts_keep_the_work_small():
    ticks = []
    assert fewest(Search(5, lambda: ticks.append(1)), position_of([0] * 25, 4)) == 8
    assert len(ticks) < 4000
