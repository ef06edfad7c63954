import random
from itertools import permutations

import pytest

from riddler.horses import Knowledge, ahead

from .helpers import HEATS, fitting_orders, random_history


@pytest.mark.parametrize("seed", range(60))
def test_everything_agrees_with_listing_the_orders(seed):
    chance = random.Random(seed)
    size, places = chance.randint(1, 6), chance.randint(1, 3)
    history = random_history(chance, size, 3, chance.randint(0, 6))
    known = Knowledge(history, size, places)
    possible = fitting_orders(history, size)
    podiums = sorted({order[:places] for order in possible})
    field = range(size)

    assert (known.history, known.horses) == (history, size)
    assert known.places == len(podiums[0])
    assert known.podiums() == tuple(podiums)
    assert known.contenders() == tuple(sorted(set().union(*podiums)))
    for horse in field:
        gaps = [{o.index(h) > o.index(horse) for o in possible} for h in field]
        assert known.slower(horse) == tuple(h for h in field if gaps[h] == {True})
        assert known.faster(horse) == tuple(
            h for h in field if gaps[h] == {False} and h != horse
        )
    for named in permutations(field, known.places):
        order = known.counterexample(named)
        if podiums == [named]:
            assert order is None
        else:
            assert order in possible
            assert order[:places] != named
    assert ahead.count_orders(known._ahead, 2**size - 1, {}, 100) == len(possible)

    groups = [{horse} for horse in field]
    for result in history:
        met = [group for group in groups if group & set(result)]
        groups = [group for group in groups if group not in met] + [set().union(*met)]
    assert known.groups() == tuple(sorted(tuple(sorted(group)) for group in groups))


def test_the_puzzle_race_by_race():
    history = [*HEATS, (0, 5, 10, 15, 20), (5, 1, 6, 2, 10)]
    stages = [Knowledge(history[:races]) for races in (0, 5, 6, 7)]
    assert [len(known.podiums()) for known in stages] == [13_800, 125, 5, 1]
    assert [len(known.contenders()) for known in stages] == [25, 15, 6, 3]
    assert repr(stages[2]) == "Knowledge(6 races, 6 of 25 horses still in contention)"


def test_counting_gives_up_rather_than_run_on():
    with pytest.raises(OverflowError):
        ahead.count_orders((0,) * 10, 2**10 - 1, {0: 1}, 1)


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (
            lambda: Knowledge([(0, 1), (1, 2), (2, 0)]),
            ValueError,
            r"2 beat 0 in race 3",
        ),
        (lambda: Knowledge([(0, 1), (1, 3, 4, 0)]), ValueError, "consistent"),
        (lambda: Knowledge([(0, 0)]), ValueError, "horse 0 is there twice"),
        (lambda: Knowledge([(0, 25)]), ValueError, "0 to 24, not 25"),
        (lambda: Knowledge([0, 1]), TypeError, "each result in history .* not 0"),
        (lambda: Knowledge([{0, 1}]), TypeError, "fastest first"),
        (lambda: Knowledge(7), TypeError, "history must be a list of results"),
        (lambda: Knowledge(horses=201), ValueError, "horses .* 1 to 200, not 201"),
        (lambda: Knowledge(places=0), ValueError, "places .* 1 to 10, not 0"),
        (lambda: Knowledge().faster(-1), ValueError, "horse .* 0 to 24, not -1"),
        (lambda: Knowledge().slower(25), ValueError, "horse .* 0 to 24, not 25"),
        (lambda: Knowledge().counterexample([1]), ValueError, "^podium .* 3 horses"),
        (lambda: Knowledge(places=4).podiums(), ValueError, "places .* 100,000 pod"),
    ],
)
def test_bad_input_is_refused(call, error, words):
    with pytest.raises(error, match=words):
        call()


@pytest.mark.parametrize(("a", "b", "c"), list(permutations(range(1, 4))))
def test_a_result_that_closes_a_circle_is_refused(a, b, c):
    with pytest.raises(ValueError, match="consistent with the others"):
        Knowledge([(a, b), (b, c), (c, a)])
