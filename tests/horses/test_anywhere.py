"""Quick checks of plans and their examiners, which also run in the page's Python."""

import random
from fractions import Fraction
from itertools import permutations
from math import factorial
from zlib import crc32

import pytest

from riddler import horses
from riddler.horses import ranking_plan
from riddler.horses.search.merging import races_to_rank

GOALS = {
    "order": lambda order, places: order[:places],
    "set": lambda order, places: sorted(order[:places]),
    "place": lambda order, places: order[places - 1 : places],
}


def test_the_chapters_plan_covers_more_fields_than_64_bits_can_count():
    proof = horses.verify(horses.seven_race_plan)
    assert proof == horses.Verification(7, 2400, factorial(25), True)


@pytest.mark.parametrize("seed", range(9))
def test_against_running_every_order(seed):
    chance, goal = random.Random(seed), list(GOALS)[seed % 3]
    rules = size, lanes, places = 5, chance.randint(2, 4), chance.randint(1, 4)

    def plan(race):
        return GOALS[goal](ranking_plan(size, lanes)(race), places)

    counts = []
    for order in permutations(range(size)):
        track = horses.Track(order, lanes)
        assert plan(track.race) == GOALS[goal](order, places)
        counts.append(len(track.history))
    spread = {races: Fraction(counts.count(races), 120) for races in counts}
    assert dict(horses.outcomes(plan, *rules, goal=goal)) == spread
    assert horses.mark(plan, *rules, goal=goal).yours == max(counts)
    guess = GOALS[goal](tuple(range(size)), places)
    order = horses.refute(lambda race: guess, *rules, goal=goal).order
    assert GOALS[goal](order, places) != guess


def test_chances_and_fields_past_64_bits():
    def plan(race):
        *_, last = first = race(range(69))
        return first[:1] if race([last, 69])[0] == last else race([first[0], 69])[:1]

    spread = horses.outcomes(plan, 70, 69, 1)
    assert dict(spread) == {2: Fraction(1, 70), 3: Fraction(69, 70)}
    assert horses.refute(lambda race: race(range(69))[:1], 70, 69, 1).order[0] == 69


def test_a_horse_may_be_a_key_but_its_number_may_not_be_trusted():
    def keyed(race):
        place = {horse: i for i, horse in enumerate(race([0, 1, 2]))}
        return sorted(place, key=lambda horse: place[horse])

    assert horses.verify(keyed, 3).relabelled
    with pytest.raises(horses.WrongPlanError):
        horses.verify(horses.blindfold(lambda race: sorted(race([0, 1, 2]))), 3, 3, 3)


def test_ranking_the_field():
    order = random.Random(1).sample(range(25), 25)
    track = horses.Track(order)
    assert list(ranking_plan(25, 5)(track.race)) == order
    assert len(track.history) <= races_to_rank(25, 5) == 19
    assert races_to_rank(2**64, 2) == 2**64 * 64 - 2**66 // 3 + 33


def test_a_tree():
    tree = horses.decision_tree(ranking_plan(3, 2), 3, 2, 3)
    assert tree.lines[1] == "Race 2: A1, 0."
    assert tree.lines[-2:] == ("Otherwise:", "    Answer: 0, A1, A2.")


def test_a_certificate_and_a_next_race():
    assert horses.check_certificate(horses.certify(places=4), places=4) == 8
    assert horses.next_race(40, 2, 1, after=[range(39)]) == (0, 39)


@pytest.mark.parametrize(
    ("lanes", "places", "races", "digest"),
    [
        (5, None, 39, 445605305),
        (4, 12, 27, 260931561),
        (2, None, 233, 2523634825),
        (20, 5, 4, 519688189),
    ],
)
def test_a_ranking_asks_the_same_questions_on_every_machine(
    lanes, places, races, digest
):
    order = [pow(2, n, 53) - 1 for n in range(52)]
    ranking = horses.Ranking(range(52), lanes, places)
    assert list(ranking.run(horses.Track(order, lanes).race)) == order[:places]
    asked = repr(ranking.history).encode()
    assert (len(ranking.history), crc32(asked)) == (races, digest)
