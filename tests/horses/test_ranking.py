"""Ranking a list: right, in few races, and whatever the judge does."""

import json
import random
from itertools import combinations, permutations

import numpy as np
import pytest

from bench.ranking import blitzrank, orders, ours
from riddler import horses
from riddler.horses import Ranking, Track
from riddler.horses.closest import worth_of_pairs

from .helpers import HEATS, fitting_orders, random_history, shuffled

FRUIT = ["fig", "pear", "apple", "banana", "kiwi", "plum", "lime"]


def any_meeting(chance):
    size = chance.randint(1, 30)
    places = chance.choice([None, chance.randint(1, size + 1)])
    return size, chance.choice([2, 3, 4, 5, 8, 40]), places


@pytest.mark.parametrize("seed", range(25))
def test_every_race_is_legal_and_useful_and_the_order_is_right(seed):
    chance = random.Random(seed)
    size, lanes, places = any_meeting(chance)
    order = shuffled(chance, size)
    track, ranking = Track(order, lanes), Ranking(range(size), lanes, places)
    while race := ranking.next_race():
        assert ranking.races_left >= 1
        assert list(ranking.order[: ranking.settled]) == order[: ranking.settled]
        assert set(race) not in map(set, ranking.history)
        ranking.record(track.race(race))
    assert list(ranking.order) == order[:places]
    assert (ranking.settled, ranking.races_left) == (len(ranking.order), 0)
    assert ranking.conflicts == ()


@pytest.mark.parametrize("seed", range(20))
def test_the_guess_fits_and_a_place_is_settled_just_when_all_orders_agree(seed):
    chance = random.Random(seed)
    history = [r for r in random_history(chance, 5, 4, seed % 8) if len(r) > 1]
    fitting, ranking = fitting_orders(history, 5), Ranking(range(5), after=history)
    assert ranking.order in fitting
    agreed = [n for n in range(6) if len({order[:n] for order in fitting}) == 1]
    assert ranking.settled == max(agreed)


@pytest.mark.parametrize("heats", range(6))
def test_the_top_three_of_25_start_with_the_heats_and_their_winners(heats):
    """The horses' numbers only break ties, so this holds however the heats end."""
    known = np.eye(25, dtype=bool)
    for heat in HEATS[:heats]:
        known[tuple(zip(*combinations(heat, 2), strict=True))] = True
    worth = worth_of_pairs(known, 5, 3)
    due = range(5 * heats, 25) or range(0, 25, 5)
    best = {tuple(pair) for pair in np.argwhere(worth == worth.max()).tolist()}
    assert best == set(permutations(due, 2))
    race = Ranking(range(25), places=3, after=HEATS[:heats]).next_race()
    assert race == tuple(due[:5])


def test_the_top_three_of_25_end_with_race_seven_however_race_six_ends():
    for winners in permutations(range(0, 25, 5)):
        a, b, c, *_ = winners
        ranking = Ranking(range(25), places=3, after=[*HEATS, winners])
        assert set(ranking.next_race()) == {a + 1, a + 2, b, b + 1, c}
        ranking.record([b, c, a + 1, b + 1, a + 2])
        assert (ranking.next_race(), ranking.order) == ((), (a, b, c))


@pytest.mark.parametrize(
    ("size", "lanes", "places", "saving"),
    [(25, 5, 25, 1.5), (30, 3, 30, 3), (40, 5, 10, 0.5), (12, 5, 12, 0), (20, 2, 6, 0)],
)
def test_it_takes_no_more_races_than_blitzranks_rule(size, lanes, places, saving):
    saved = [
        blitzrank(order, lanes, places) - ours(order, lanes, places)
        for order in orders(size, 25)
    ]
    assert np.mean(saved) >= saving


@pytest.mark.parametrize(("size", "lanes", "places"), [(33, 4, None), (45, 6, 8)])
def test_the_estimate_is_never_far_out(size, lanes, places):
    ranking, estimates = Ranking(range(size), lanes, places), []
    track = Track(shuffled(random.Random(0), size), lanes)
    while race := ranking.next_race():
        estimates.append(ranking.races_left)
        ranking.record(track.race(race))
    for left, estimate in enumerate(reversed(estimates), 1):
        assert abs(estimate - left) <= 2 + left / 5


def test_it_resumes_from_json_and_undoes_to_the_very_same_races():
    names = [f"horse {n * 7 % 20}" for n in range(20)]
    ranking, stages = Ranking(names, 4), []
    while race := ranking.next_race():
        saved = json.loads(json.dumps(ranking.history))
        assert Ranking(names, 4, after=saved).next_race() == race
        stages.append((race, ranking.order, ranking.history))
        ranking.record(sorted(race))
    for stage in reversed(stages):
        ranking.undo()
        assert (ranking.next_race(), ranking.order, ranking.history) == stage
    with pytest.raises(ValueError, match="no result to undo"):
        ranking.undo()


def test_a_contradiction_is_listed_overruled_and_undone():
    ranking = Ranking(list("abcd"), after=[("a", "b"), ("b", "c")])
    ranking.record(["c", "d", "a"])
    assert ranking.conflicts == (("c", "a"),)
    assert (ranking.order, ranking.next_race()) == (("a", "b", "c", "d"), ())
    assert ranking.history[-1] == ("c", "d", "a")
    ranking.undo()
    assert (ranking.conflicts, ranking.settled) == ((), 0)


@pytest.mark.parametrize("seed", range(20))
def test_a_judge_who_answers_at_random_finishes_and_is_never_asked_twice(seed):
    chance = random.Random(seed)
    rules = size, _, _ = any_meeting(chance)
    ranking, asked = Ranking(range(size), *rules[1:]), []

    def judge(race):
        assert set(race) not in asked
        asked.append(set(race))
        chance.shuffle(race)
        return race

    order = ranking.run(judge)
    again = Ranking(range(size), *rules[1:], after=ranking.history)
    assert (again.order, again.conflicts) == (order, ranking.conflicts)
    assert again.settled == len(set(order))


@pytest.mark.parametrize("error", [KeyboardInterrupt, ConnectionError])
def test_a_judge_that_fails_loses_no_result(error):
    ranking = Ranking(FRUIT, 2)

    def judge(race):
        if len(ranking.history) == 3:
            raise error
        return sorted(race)

    with pytest.raises(error):
        ranking.run(judge)
    assert repr(ranking) == "Ranking(7 items, 3 races run, 0 of 7 places settled)"
    assert ranking.run(sorted) == tuple(sorted(FRUIT))


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (["fig", "pear"], "answer leaves out 'apple'"),
        (["fig", "pear", "fig"], "answer must not have 'fig' twice"),
        (["fig", "pear", "Apple"], "has 'Apple', which is not in the race"),
        (["fig", "pear", "apple", "kiwi"], "has 'kiwi', which is not in the race"),
        (["fig", "pear", ["apple"]], r"must be hashable.*not \['apple'\]"),
        ({"fig", "pear", "apple"}, "best first, not {"),
        ("fig, pear, apple", "best first, not 'fig"),
        (None, "best first, not None"),
    ],
)
def test_a_bad_answer_is_named_and_changes_nothing(answer, words):
    ranking = Ranking(FRUIT, 3)
    with pytest.raises((TypeError, ValueError), match=words):
        ranking.run(lambda race: answer)
    assert (ranking.history, ranking.next_race()) == ((), tuple(FRUIT[:3]))


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: Ranking(["a", "b", "a"]), "items must not have 'a' twice"),
        (lambda: Ranking("abc"), "items must be a list, not 'abc'"),
        (lambda: Ranking(range(10**12)), "at most 1,000"),
        (lambda: Ranking(FRUIT, lanes=1), "lanes must be .* 2 or more, not 1"),
        (lambda: Ranking(FRUIT, places=0), "places must be .* 1 or more, not 0"),
        (lambda: Ranking(FRUIT, after=FRUIT), "result 1 of after must be a list"),
        (lambda: Ranking(FRUIT, after=[FRUIT, ["fig", 3]]), "result 2 of after has 3"),
        (lambda: Ranking(FRUIT).record(["fig"]), "order must be .* two or more"),
        (lambda: Ranking(FRUIT).record(["fig", "x"]), "'x', which is not one of"),
        (lambda: Ranking(FRUIT).run(FRUIT), "judge must be a function"),
    ],
)
def test_a_bad_argument_is_named(call, words):
    with pytest.raises((TypeError, ValueError), match=words):
        call()


def test_items_may_be_anything_hashable_and_need_no_order_of_their_own():
    things = [None, (1, 2), "a", 0, frozenset(), len, 2.5]
    ranking = Ranking(dict.fromkeys(reversed(things)).keys(), 2)
    assert ranking.run(lambda race: sorted(race, key=things.index)) == tuple(things)
    assert Ranking([]).run(sorted) == ()


def test_a_search_that_runs_out_of_time_points_here():
    with pytest.raises(horses.OutOfTimeError, match=r"horses\.Ranking"):
        horses.min_races(40, 5, 5, time_limit=1e-9)


def test_a_knockout_is_run_by_blitzranks_own_rule():
    for order in orders(14, 10):
        assert ours(order, 5, 14) == blitzrank(order, 5, 14)
