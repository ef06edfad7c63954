"""A judge who errs is told which results disagree, by every plan of ours."""

import random
import re
from itertools import pairwise

import pytest

from riddler import horses
from riddler.horses import Track, best_plan, blindfold, ranking_plan, seven_race_plan
from riddler.horses.ahead import fits, learn
from riddler.horses.contradictions import check_agreement

from .helpers import shuffled


def erring(order, lanes, slip):
    """A `race` whose results pass through `slip`, and the list of what it has said."""
    track, said = Track(order, lanes), []

    def race(runners):
        said.append(tuple(slip(len(said) + 1, list(track.race(runners)))))
        return said[-1]

    return race, said


def first_contradiction(results, size):
    ahead = (0,) * size
    for race, result in enumerate(results, start=1):
        if not fits(ahead, result):
            return race
        ahead = learn(ahead, result)
    return None


def race_blamed(error, results):
    """Hold each win that a message cites to the results. They must make a circle."""
    found = re.findall(r"(\d+) beat (\d+) in race (\d+)", str(error))
    wins = [tuple(map(int, win)) for win in found]
    for winner, loser, race in wins:
        assert results[race - 1].index(winner) < results[race - 1].index(loser)
    assert all(one[1] == other[0] for one, other in pairwise([*wins, wins[0]]))
    assert all(race < wins[0][2] for *_, race in wins[1:])
    return wins[0][2]


def test_the_first_result_that_cannot_be_is_the_one_blamed():
    chance, blamed = random.Random(0), set()
    for _ in range(300):
        results = [chance.sample(range(9), chance.randint(0, 4)) for _ in range(7)]
        if not (race := first_contradiction(results, 9)):
            assert check_agreement(results) is None
            continue
        with pytest.raises(ValueError, match="must agree") as caught:
            check_agreement(results)
        assert race_blamed(caught.value, results) == race
        blamed.add(race)
    assert blamed == set(range(2, 8))


@pytest.mark.parametrize(
    ("make", "size", "lanes"),
    [
        (lambda: seven_race_plan, 25, 5),
        (lambda: blindfold(seven_race_plan), 25, 5),
        (ranking_plan, 25, 5),
        (lambda: blindfold(ranking_plan()), 25, 5),
        (lambda: ranking_plan(12, 3), 12, 3),
        (lambda: ranking_plan(30, 12), 30, 12),
        (lambda: ranking_plan(210, 9), 210, 9),
        (best_plan, 25, 5),
        (lambda: best_plan(places=2), 25, 5),
        (lambda: best_plan(9, 3, 5, goal="place"), 9, 3),
        (lambda: best_plan(10, 4, 7, goal="set"), 10, 4),
    ],
)
def test_a_plan_names_the_contradiction_as_next_race_does(make, size, lanes):
    plan, chance, caught = make(), random.Random(size), 0

    def slip(_, result):
        return chance.sample(result, len(result)) if chance.random() < 0.4 else result

    for _ in range(25 if size < 200 else 3):
        race, said = erring(shuffled(chance, size), lanes, slip)
        try:
            plan(race)
        except ValueError as error:
            assert race_blamed(error, said) == first_contradiction(said, size)  # noqa: PT017
            if size < 200:
                assert first_contradiction(said, size) == len(said)
                with pytest.raises(
                    ValueError, match=f"{str(error).split(' but ')[1]}$"
                ):
                    horses.next_race(size, lanes, after=said)
            caught += 1
        else:
            assert first_contradiction(said, size) is None
    assert caught


@pytest.mark.parametrize("wrong", range(1, 20))
def test_any_one_swap_in_a_ranking_is_named_or_believed(wrong):
    def slip(race, result):
        return [*result[1::-1], *result[2:]] if race == wrong else result

    race, said = erring(shuffled(random.Random(1)), 5, slip)
    try:
        order = ranking_plan()(race)
    except ValueError as error:
        assert race_blamed(error, said) == len(said) >= wrong  # noqa: PT017
    else:
        assert all(list(result) == sorted(result, key=order.index) for result in said)


@pytest.mark.parametrize(("size", "lanes"), [(60, 3), (90, 5)])
def test_a_long_run_objects_when_it_finishes_or_trips(size, lanes):
    def slip(race, result):
        return result[::-1] if race > 100 else result

    race, said = erring(shuffled(random.Random(0), size), lanes, slip)
    with pytest.raises(ValueError, match="must agree") as caught:
        ranking_plan(size, lanes)(race)
    assert race_blamed(caught.value, said) == first_contradiction(said, size)


def test_a_vast_field_on_a_vast_track():
    results = [
        range(0, 100_000, 2),
        range(1, 100_000, 2),
        (*range(99_997), 99_999, 99_997),
    ]
    with pytest.raises(
        ValueError, match="99999 beat 99997 in race 3, after 99997 beat"
    ):
        check_agreement([tuple(result) for result in results])
