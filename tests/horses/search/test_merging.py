import pickle
import random
from itertools import combinations_with_replacement
from math import factorial

import pytest

from riddler.horses import Knowledge, Track, ranking_plan, verify
from riddler.horses.adversary import adversary
from riddler.horses.ahead import learn
from riddler.horses.search import merging
from riddler.horses.search.merging import races_to_rank
from tests.horses.helpers import fields_leaving_ten, shuffled


def test_merge_insertion_meets_the_published_values():
    sorting = [0, 1, 3, 5, 7, 10, 13, 16, 19, 22, 26, 30]  # OEIS A036604
    assert [races_to_rank(n, 2) for n in range(1, 13)] == sorting
    assert (races_to_rank(16, 2), races_to_rank(22, 2)) == (46, 71)
    perfect = [n for n in range(1, 30) if 2 ** races_to_rank(n, 2) < 2 * factorial(n)]
    assert perfect == [*range(1, 12), 20, 21]


def test_the_closed_form_is_the_sum():
    total = 0
    for n in range(1, 3000):
        total += next(races for races in range(20) if 4 * 2**races >= 3 * n)
        assert races_to_rank(n, 2) == total


@pytest.mark.parametrize(
    ("horses", "lanes"),
    [(1, 2), (2, 2), (5, 2), (6, 2), (4, 3), (8, 3), (8, 4), (6, 5), (9, 5)],
)
def test_small_fields_are_ranked_in_just_the_promised_races(horses, lanes):
    proof = verify(ranking_plan(horses, lanes), horses, lanes, horses)
    assert proof.races == races_to_rank(horses, lanes)


@pytest.mark.parametrize("lanes", [2, 3, 4, 5, 6, 9])
def test_larger_fields_keep_the_promise(lanes):
    chance = random.Random(lanes)
    for horses in [*range(1, 32), 41, 82, 124, 127]:
        plan = ranking_plan(horses, lanes)
        for order in (range(horses), range(horses)[::-1], shuffled(chance, horses)):
            track = Track(order, lanes)
            assert plan(track.race) == tuple(order)
            assert len(track.history) <= races_to_rank(horses, lanes)


def test_ten_horses_in_up_to_five_chains_are_always_ranked_in_four_races():
    divisions = [d for d in combinations_with_replacement(range(11), 5) if sum(d) == 10]
    assert sum(max(lengths) <= 5 for lengths in divisions) == 18  # those of 25 horses
    for lengths in divisions:
        ahead, horses = (0,) * 10, iter(range(10))
        for length in lengths:
            ahead = learn(ahead, tuple(next(horses) for _ in range(length)))
        assert merging.finishing_race(ahead, 4) is not None


def test_the_last_search_can_say_no():
    assert merging.finishing_race((0,) * 6, 2) is None  # 6 horses take 3 races
    assert merging.finishing_race((0,) * 6, 3)


def test_25_horses_take_19_races_and_some_fields_need_them_all():
    assert races_to_rank(25, 5) == 19
    plan, chance = pickle.loads(pickle.dumps(ranking_plan(25, 5))), random.Random(0)
    counts = set()
    for order in fields_leaving_ten(chance):
        track = Track(order)
        assert list(plan(track.race)) == order
        counts.add(len(track.history))
    assert max(counts) == 19


@pytest.mark.parametrize(("horses", "lanes"), [(21, 2), (25, 5), (27, 3), (40, 7)])
def test_the_promise_holds_against_the_adversary(horses, lanes):
    history = []

    def race(runners):
        history.append(adversary(Knowledge(history, horses), runners))
        return history[-1]

    order = ranking_plan(horses, lanes)(race)
    known = Knowledge(history, horses)
    assert [len(known.faster(horse)) for horse in order] == list(range(horses))
    assert len(history) <= races_to_rank(horses, lanes)


def test_any_size_has_a_bound():
    assert 10**999 < races_to_rank(10**999, 3) < 10**1003
    assert races_to_rank(10**999, 10**999) == 1
