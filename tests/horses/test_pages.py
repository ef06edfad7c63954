"""The chapter says what the library finds."""

import random
from fractions import Fraction
from itertools import pairwise
from math import ceil, comb, factorial, log

import numpy as np
import pytest

from bench.horses_long import longest_run
from bench.ranking import blitzrank, orders, ours
from riddler import horses
from riddler._core.numbers import percent
from riddler._site.cells.runner import values
from riddler.horses import Knowledge, Track, closest
from riddler.horses.adversary import adversary
from riddler.horses.rules import spelt
from tests.pages.reading import Prose, cells, run_edited

from .helpers import HEATS, shuffled

NAMES = {horse: f"{'ABCDE'[horse // 5]}{horse % 5 + 1}" for horse in range(25)}
LABELS = " ".join(map(str, range(3, 6)))  # the digits of names such as A3
SIX = [*HEATS, (0, 5, 10, 15, 20)]


def fewest(*rules):
    return horses.min_races(*rules, time_limit=None)


def listed(some):
    return ", ".join(NAMES[horse] for horse in some)


def test_nine_horses_by_hand():
    heats = [(0, 1, 2), (3, 4, 5), (6, 7, 8)]
    assert Knowledge([*heats, (0, 3, 6)], 9, 2).podiums() == ((0, 1), (0, 3))
    assert fewest(9, 3, 2) == 5
    for runners, (one, other) in {(0, 3, 7): (0, 6), (0, 3, 6): (1, 3)}.items():
        known = Knowledge([*heats, adversary(Knowledge(heats, 9), runners)], 9, 2)
        assert known.faster(one) == known.faster(other)


def without_a3(race):
    heats = [race(heat) for heat in HEATS]
    winners = race([heat[0] for heat in heats])
    a, b, c, *_ = sorted(heats, key=lambda heat: winners.index(heat[0]))
    return a[0], *race([a[1], b[0], b[1], c[0]])[:2]


def test_without_a3_the_plan_fails_just_when_the_podium_shares_a_heat():
    for seed in range(500):
        order = shuffled(random.Random(seed))
        right = list(without_a3(Track(order).race)) == order[:3]
        assert right == (len({horse // 5 for horse in order[:3]}) > 1)


def test_the_chapter():
    proof, six = horses.verify(horses.seven_race_plan), Knowledge(SIX)
    assert proof.relabelled
    assert proof.orders == factorial(25)
    assert listed(six.contenders()) == "A1, A2, A3, B1, B2, C1"
    assert horses.bounds()[0] == fewest() == 7
    assert [fewest(m * m, m, 3) for m in (5, 6, 7)] == [7, 8, 9]
    one_heat = Fraction(5 * comb(5, 3), comb(25, 3))
    with Prose("horses", given=f"{LABELS} 25 24 27 2017 1883 32 17 36") as page:
        for horse in range(1, 25):
            if (ahead := len(six.faster(horse))) <= 3:
                best = ["second", "third", "out"][ahead - 1]
                page.holds(
                    "cell-15", f"{NAMES[horse]} {listed(six.faster(horse))} {best}"
                )
        for rules in [(25, 5, k) for k in (1, 2, 3, 4)] + [
            (26, 5, 3),
            (25, 4, 3),
            (25, 6, 3),
        ]:
            page.holds("cell-32", "{} {} {} {}".format(*rules, fewest(*rules)))
            certificate = horses.certify(*rules, None)
            assert horses.check_certificate(certificate, *rules) == fewest(*rules)
            plan = horses.best_plan(*rules, None)
            assert longest_run(plan, *rules) == fewest(*rules)
        last = proof.outcomes // factorial(5)
        page.holds(
            "cell-22",
            len(str(proof.orders)),
            f"5 {factorial(5)}",
            comb(5, 2),
            last,
            f"120 {last} {proof.outcomes:,}",
            f"25 24 23 {25 * 24 * 23:,}",
        )
        page.holds("cell-24", f"{fewest(25, 5, 1)} 4 24")
        page.holds("cell-32", spelt(7 - fewest(25, 6, 3)), spelt(fewest(25, 4, 3) - 7))
        page.holds("cell-37", 100 - 1, f"24 4 {24 * 4}", fewest(100, 5, 1))
        page.holds(
            "cell-38",
            "23 4 24 3 23",
            one_heat,
            f"pass {percent((1 - one_heat) ** 10, 0)}",
        )
        page.holds("cell-40", fewest(25, 5, 1))
        page.holds("cell-41", fewest(36, 6, 3), f"35 {fewest(36, 6, 1)} 5 35")


@pytest.mark.parametrize("seed", [8, 9])
def test_any_shuffle_tells_the_same_story(seed):
    names = {"horses": horses, "random": random}
    for cell in cells("horses"):
        if cell.cell_type == "code" and not cell.metadata.get("tags"):
            if "names[" in cell.source:
                names["names"] = NAMES
            code = cell.source.replace("Random(7)", f"Random({seed})")
            list(values(code, names))
            if "fresh" in cell.source:
                break
    first_three = names["order"][:3]
    assert (list(names["podium"]), len(names["fresh"].history)) == (first_three, 7)
    assert [names["winners"][0], *names["last"][:2]] == first_three


def test_each_round_of_the_merge_places_three_horses():
    track, before = Track(order := shuffled(random.Random(0))), []
    horses.ranking_plan()(track.race)
    for placed, races in zip(range(3, 16, 3), range(7, 16, 2), strict=True):
        known = Knowledge(track.history[:races])
        before = [len(known.slower(horse)) for horse in order[:placed]]
        assert before == list(range(24, 24 - placed, -1))


@pytest.mark.parametrize(
    ("edits", "reason"),
    [
        ((), "have lost only to horse 0"),
        ([("result[0]", "result[1]")], "both unbeaten"),
        ([("result[0]", "result[-1]")], "both unbeaten"),
        ([("(5, 9, 13, 17, 21)", "()")], "21 groups remain"),
        ([("result[:3]", "sorted(result)[2:]")], "may be second"),
    ],
)
def test_beating_six_races(edits, reason):
    ran = run_edited("horses", "beat-six-races", *edits)
    first, named, podium = ran.text.splitlines()
    assert reason in first
    assert podium.endswith(str(ran.names["beaten"].order[:3]))
    assert named.partition("(")[2] != podium.partition("(")[2]


@pytest.mark.parametrize(
    ("edits", "races"),
    [
        ((), 8),
        ([("26", "25"), ("places=3", "places=4")], 8),
        ([("26", "1")], 0),
        ([("lanes=5", "lanes=100")], 1),
        ([("26", "10**6"), ("places=3", "places=1")], 250_000),
    ],
)
def test_changing_the_meeting(edits, races):
    said = run_edited("horses", "change-the-meeting", *edits).text
    assert said == f"Fewest races: {races}.\n"


ONE_RACE = """    second, third, *_ = race([a[1], a[2], b[0], b[1], c[0]])
    return a[0], second, third
"""


@pytest.mark.parametrize(
    ("edits", "yours", "verdict"),
    [
        ([("    second = race", ONE_RACE + "    second = race")], 7, "Proved"),
        ([("b[1], c[0]", "b[1]")], None, "Beaten"),
        (
            [("race(list(heats))", "sorted(heats)")],
            None,
            "Beaten",
        ),
        ([("in top]\n", "in top]\n    print(a)\n")], 8, "Proved"),
        ([("horses=25", "horses=26")], None, "Beaten"),
    ],
)
def test_writing_a_plan(edits, yours, verdict):
    marked = run_edited("horses", "write-a-plan", *edits).value
    assert marked.yours == yours
    assert marked.report.startswith(verdict)


@pytest.mark.parametrize(
    ("page", "cell", "edit", "words"),
    [
        ("horses", "beat-six-races", ("17, 21", "17, 21, 5"), "seventh race"),
        ("horses", "beat-six-races", ("n + 4", "n + 5"), "runners must be .*at most 5"),
        ("horses", "change-the-meeting", ("lanes=5", "lanes=1"), "lanes must be"),
        ("horses", "write-a-plan", ("lanes=5", "lanes=4"), "runners must be"),
        (
            "horses",
            "write-a-plan",
            ("a[0], second,", "second,"),
            "a list of 3 horses",
        ),
    ],
)
def test_an_edit_that_breaks_a_rule_is_told_so(page, cell, edit, words):
    with pytest.raises(ValueError, match=words):
        run_edited(page, cell, edit)


def test_ranking_in_few_questions():
    fields = orders(25, 640)[:60]  # the start of the benchmark's sample
    floor = log(factorial(25), 120)
    with Prose("horses_ranking", given="3 5 25 640") as page:
        page.holds("a-floor", f"3 {factorial(3)}", f"{floor:.1f} {ceil(floor)}")
        # The races for each place, starting with B and starting with A.
        even, lopsided = [2, 2, 2, 2], [1, 2, 3, 3]
        page.holds("toss-ups", sum(lopsided) / 4)
        for plan in (even, lopsided):
            widths = " ".join(rf"\frac1{2**races}" for races in plan)
            page.holds("toss-ups", f"{widths} 1/2^{sum(plan)} {sum(plan)}")
        shaky = run_edited("horses_ranking", "a-shaky-judge").names["ranking"]
        misplaced = sum(n != place for place, n in enumerate(shaky.order))
        page.holds("unnoticed", f"{misplaced} {spelt(len(shaky.conflicts))} conflict")
        for rule, said in {ours: 15.1, blitzrank: 17.3}.items():
            races = [rule(order, 5, 25) for order in fields]
            assert sum(races) / len(races) == pytest.approx(said, abs=0.3)
            page.holds("reading-it", said)
        page.holds("six-songs", f"6 3 {6**3} {factorial(6)} {ceil(log(720, 6))}")
        page.holds("a-latecomer", "24", "10th 15th 20th")


def test_the_newcomer_looks_a_match_for_b():
    known = np.eye(4, dtype=bool)
    closest.take_in(known, (0, 1, 2))
    early, late = closest.likely_times(known)
    assert (list(early), list(late)) == ([0, 0.25, 0.5, 0], [0.5, 0.75, 1, 1])
    assert set(closest.closest_race(closest.worth_of_pairs(known, 2, 4), 2)) == {1, 3}


def test_the_rule_chooses_the_races_that_are_drawn():
    ranking = horses.Ranking(range(25))
    ranking.run(sorted)
    assert list(ranking.history[:5]) == list(map(tuple, HEATS))
    six, seven = map(listed, ranking.history[5:7])
    assert (six, seven) == ("A3, B3, C3, D3, E3", "A5, B5, C4, D4, E3")


def test_most_of_a_shaky_judges_slips_go_unnoticed():
    ranking = run_edited("horses_ranking", "a-shaky-judge").names["ranking"]
    slips = sum(a > b for result in ranking.history for a, b in pairwise(result))
    assert 0 < len(ranking.conflicts) < slips / 2
    steady = run_edited("horses_ranking", "a-shaky-judge", ("blur = 3", "blur = 0"))
    assert steady.names["ranking"].order == tuple(range(25))


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        (("return sorted", "sorted"), "answer must be .* not None"),
        (("key=len)", "key=len)[1:]"), "leaves out 'cob'"),
        (("mare", "pony"), "'pony' twice"),
    ],
)
def test_a_slip_in_ranking_some_words_is_named(edit, words):
    with pytest.raises((TypeError, ValueError), match=words):
        run_edited("horses_ranking", "rank-some-words", edit)
