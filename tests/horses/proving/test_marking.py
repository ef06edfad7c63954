"""Plans as readers write them, and the verdict that each deserves."""

import random
from collections import Counter
from itertools import count

import numpy as np
import pytest

from riddler import horses
from riddler.horses import Track, mark, ranking_plan
from tests.horses.helpers import HEATS, winner_stays_on


def last_race(race, a, b, c, *_):
    return [a[0], *race([a[1], a[2], b[0], b[1], c[0]])[:2]]


def with_a_dict(race):
    heats = [race(heat) for heat in HEATS]
    heat_of = dict(zip([heat[0] for heat in heats], heats, strict=True))
    return last_race(race, *map(heat_of.get, race(heat_of.keys())))


def with_sets(race):
    slower = {horse: set() for horse in range(25)}

    def run(runners):
        result = race(runners)
        for place, horse in enumerate(result):
            slower[horse].update(*(slower[h] | {h} for h in result[place + 1 :]))
        return result

    champion = run({run(heat)[0] for heat in HEATS})[0]
    losses = Counter(horse for beaten in slower.values() for horse in beaten)
    entrants = {horse for horse in losses if losses[horse] < 3}
    return [champion, *race(entrants)[:2]]


def by_crossing_off(race):
    heats, entrants = [race(heat) for heat in HEATS], list(range(25))
    winners = race(sorted(heat[0] for heat in heats))
    for place, winner in enumerate(winners):
        for horse in heats[winner // 5][max(3 - place, 0) :]:
            entrants.remove(horse)
    runners = [x for x in range(25) if x in entrants and x != winners[0]]
    return [winners[0], *race(runners)[:2]]


def with_numpy(race):
    heats = np.array([race(row) for row in np.arange(25).reshape(5, 5).T])
    return np.array(last_race(race, *heats[np.array(race(heats[:, 0])) % 5]))


@pytest.fixture
def _fewer_fields(monkeypatch):
    """One field for each podium is most of the work, and other tests do that."""
    monkeypatch.setattr("riddler.horses.limits.MOST_PODIUMS_TRIED", 0)


@pytest.mark.usefixtures("_fewer_fields")
@pytest.mark.parametrize("plan", [with_sets, by_crossing_off, with_numpy])
def test_no_right_plan_is_refused_for_its_style(plan):
    marked = mark(plan)
    assert (marked.verdict, marked.yours, marked.best) == ("perfect", 7, 7)
    assert marked.mistakes is None
    assert marked.proviso in repr(marked)
    assert "if the plan treats the horses' numbers only as names" in marked.report


def slips_on_one_podium(race):
    podium = with_a_dict(race)
    return podium[::-1] if podium == [17, 4, 9] else podium


def takes_horse_0_for_nobody(race):
    first, second, third = with_a_dict(race)
    return first, second, third or min({1, 2, 3} - {first, second})


@pytest.mark.parametrize(
    "plan", [slips_on_one_podium, takes_horse_0_for_nobody, winner_stays_on]
)
def test_a_beaten_plan_gets_a_line_that_replays_its_defeat(plan):
    marked = mark(plan)
    assert (marked.verdict, marked.yours, marked.best) == ("wrong", None, 7)
    line = marked.report.splitlines()[1]
    named = tuple(eval(line))
    order = eval(line[line.index("[") : line.index("]") + 1])
    assert named != tuple(order[:3])
    assert (
        f"names {named}, in an order where it should name {(*order[:3],)}"
        in marked.report
    )


def keep_three_add_two(race):
    podium = race(range(5))[:3]
    for first in range(5, 25, 2):
        podium = race([*podium, first, first + 1])[:3]
    return podium


def rechecks_horse_3(race):
    podium = with_a_dict(race)
    return race(podium) if podium[1] == 3 else podium


def draws_the_heats(race):
    drawn = random.sample(range(25), 25)
    heats = {(result := race(drawn[n::5]))[0]: result for n in range(5)}
    return last_race(race, *map(heats.get, race(list(heats))))


@pytest.mark.usefixtures("_fewer_fields")
@pytest.mark.parametrize(
    ("plan", "races", "reason"),
    [
        (keep_three_add_two, 11, "too many ways"),
        (rechecks_horse_3, 8, "depends on their numbers"),
        (draws_the_heats, 7, "draws lots"),
    ],
)
def test_a_plan_that_cannot_be_walked_is_sampled(plan, races, reason):
    marked = mark(plan)
    assert (marked.verdict, marked.yours, marked.best) == ("sampled", None, 7)
    for words in (f"at most {races} races", reason, "best plan needs 7"):
        assert words in marked.report


def test_a_plan_that_is_wrong_by_chance_is_beaten_on_a_tiny_field():
    coin = random.Random(1)
    marked = mark(lambda race: race([0, 1])[:: coin.choice([1, 1, 1, -1])], 2)
    assert marked.verdict == "wrong"


def test_a_plan_that_keeps_a_global_is_told_so():
    results, left = [], list(range(25))

    def stale(race):
        results.append(race([0, 1]))
        return results[0] if len(results) == 1 else results[-1][::-1]

    def used_up(race):
        for horse in range(25):
            left.remove(horse)
        return with_a_dict(race)

    assert "keep nothing in a global" in mark(stale, 2).report
    with pytest.raises(ValueError, match="keep nothing in a global"):
        mark(used_up)


def test_a_harmless_global_is_no_fault():
    tally = count()
    assert (
        mark(lambda race: race([0, 1] if next(tally) % 2 else [1, 0]), 2).verdict
        == "perfect"
    )


def test_a_best_plan_on_a_small_field_is_proved_outright():
    assert repr(mark(ranking_plan(5, 2), 5, 2, 5)) == (
        "Proved: the plan is right for every order of the field, and runs at most 7 "
        "races.\nNo plan does better."
    )


def slips_on_one_order_of_the_also_rans(race):
    results = []
    podium = with_a_dict(lambda r: results.append(race(r)) or results[-1])
    rare = [(3, 1, 4, 0, 2), (9, 7, 5, 8, 6), (12, 14, 10, 13, 11)]
    return podium[::-1] if results[:3] == rare else podium


def test_a_pass_that_rests_on_the_proviso_says_so_in_every_form():
    plan, order = slips_on_one_order_of_the_also_rans, [3, 1, 4, 0, 2, 9, 7, 5, 8, 6]
    order += [12, 14, 10, 13, 11, *range(15, 25)]
    assert plan(Track(order).race) != order[:3]
    for passed in (mark(plan), horses.verify(plan)):
        assert "numbers only as names" in passed.proviso
        assert passed.proviso in repr(passed)
        assert "13,802 real orders, including one for each possible" in passed.report


@pytest.mark.parametrize("call", [mark, horses.verify])
def test_a_small_field_needs_no_proviso(call):
    passed = call(lambda race: race([0, 1, 2]), 3)
    assert passed.proviso is None
    assert "names" not in repr(passed)


def test_a_slow_plan_is_told_what_to_aim_at():
    marked = mark(lambda race: ranking_plan(5, 2)(race)[2:3], 5, 2, 3, goal="place")
    assert (marked.verdict, marked.yours, marked.best) == ("right", 7, 6)
    assert marked.report.endswith("The best plan needs 6 races.")


def test_one_lane():
    assert mark(lambda race: [0], 1, 1, 1).verdict == "perfect"
    assert mark(lambda race: [2, 0, 1], 3, 1, 3, goal="set").verdict == "perfect"
    hopeless = mark(lambda race: race([0]), 2, 1, 1)
    assert (hopeless.verdict, hopeless.best) == ("wrong", None)


def test_the_best_does_not_depend_on_the_clock(monkeypatch):
    ticks = count(step=1000)
    monkeypatch.setattr("time.monotonic", lambda: next(ticks))
    assert mark(lambda race: range(4), places=4).best == 8


def test_an_unknown_best_is_given_as_a_range(monkeypatch):
    monkeypatch.setattr("riddler.horses.search.solver.QUICK_STEPS", 10)
    marked = mark(lambda race: range(25), places=25)
    assert marked.best is None
    assert marked.report.endswith("from 13 to 19 races.")


@pytest.mark.parametrize(
    "call",
    [
        mark,
        horses.refute,
        lambda plan: plan(Track(range(25)).race),
        lambda plan: horses.blindfold(plan)(Track(range(25)).race),
    ],
)
def test_loose_runners_are_told_to_be_a_list(call):
    with pytest.raises(TypeError, match=r"write race\(\[0, 1, 2, 3, 4\]\)"):
        call(lambda race: race(0, 1, 2, 3, 4))


def test_a_broken_rule_is_an_error():
    with pytest.raises(ValueError, match="at most 5"):
        mark(lambda race: race(range(6)))
    with pytest.raises(TypeError, match="plan must be a function"):
        mark([0, 1, 2])
