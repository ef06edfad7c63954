"""The chapter and the follow-up on plans say what the library finds."""

import random
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement
from math import comb, factorial

import pytest

from riddler import horses
from riddler._core.numbers import decimal, percent
from riddler._site.cells.runner import values
from riddler.horses import Knowledge, Track
from riddler.horses.adversary import adversary
from riddler.horses.rules import spelt
from riddler.horses.search import merging
from tests.pages.reading import Prose, cells, run_edited, tex

from .helpers import HEATS, fields_leaving_ten, shuffled
from .test_trees import assert_does_as_the_plan_does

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
    with Prose("horses", given=f"{LABELS} 25 24 22 27 2017 1883 32 17 36") as page:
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
            1 / one_heat,
            f"pass {percent((1 - one_heat) ** 10, 0)}",
        )
        page.holds("cell-39", f"{fewest(32, 2, 2)} {fewest(32, 2, 1)}")
        page.holds("cell-40", fewest(25, 5, 1), comb(25, 3) // comb(5, 3))
        page.holds("cell-41", fewest(36, 6, 3), f"35 {fewest(36, 6, 1)} 5 35")


@pytest.mark.parametrize("seed", [7, 8, 9])
def test_any_shuffle_tells_the_same_story(seed):
    names = {"horses": horses, "random": random}
    for cell in cells("horses"):
        if cell.cell_type == "code" and not cell.metadata.get("tags"):
            if "names[" in cell.source:
                names["names"] = NAMES
            code = cell.source.replace("Random(7)", f"Random({seed})")
            *_, shown = None, *values(code, names)
            if "fresh" in cell.source:
                break
    podium, first_three, races = shown
    assert (list(podium), races) == (first_three, 7)
    assert [names["winners"][0], *names["last"][:2]] == first_three


@cache
def plan_on_the_page(name):
    [source] = [c.source for c in cells("horses_plans") if f"def {name}" in c.source]
    names = {}
    exec(source.partition("\n\n\n")[0], names)
    return names[name]


def top_four():
    return plan_on_the_page("top_four")


def test_the_pages_ranking_takes_20_races_however_the_heats_run_out():
    for order in fields_leaving_ten(random.Random(0)):
        track = Track(order)
        assert plan_on_the_page("rank_everyone")(track.race) == order
        assert len(track.history) == 20


def test_the_card_for_the_top_four():
    tree = horses.decision_tree(top_four(), places=4)
    assert [line for line in tree.lines if line.endswith(":")] == [
        *(f"If {horse} comes second:" for horse in ("A3", "B2", "C1")),
        "Otherwise:",
    ]
    fields = [shuffled(random.Random(seed)) for seed in range(300)]
    assert_does_as_the_plan_does(tree, top_four(), fields, 5)
    drawn = Knowledge([*SIX, (5, 10, 1, 6, 2)], places=4)
    assert listed(podium[3] for podium in drawn.podiums()) == "A2, C2, D1"


def test_each_round_of_the_merge_places_three_horses():
    track, before = Track(order := shuffled(random.Random(0))), []
    merging.ranking_plan(25, 5)(track.race)
    for placed, races in zip(range(3, 16, 3), range(7, 16, 2), strict=True):
        known = Knowledge(track.history[:races])
        before = [len(known.slower(horse)) for horse in order[:placed]]
        assert before == list(range(24, 24 - placed, -1))


def information_bound(size, lanes):
    return next(r for r in range(99) if factorial(lanes) ** r >= factorial(size))


def test_the_follow_up(monkeypatch):
    proof, races = (
        horses.verify(top_four(), places=4),
        horses.outcomes(top_four(), places=4),
    )
    assert proof.races == fewest(25, 5, 4)
    assert races[7] == 2 * Fraction(4, 24) * Fraction(20, 23)
    low, high = horses.bounds(25, 5, 25)
    assert low == information_bound(25, 5)
    short = Fraction(120 ** (low - 1), factorial(25))
    one_by_one = run_edited("horses_plans", "sort-five-horses").value.yours
    splits = [d for d in combinations_with_replacement(range(6), 5) if sum(d) == 10]
    with Prose("horses_plans", given=f"{LABELS} 25 24 10 15") as page:
        for size in (5, 10, 11, 12, 20, 21, 22):
            bound, merged = information_bound(size, 2), merging.races_to_rank(size, 2)
            page.holds("cell-22", f"{size} {bound} {merged}")
        for rounds in range(8):
            page.holds("cell-16", f"{5 + 2 * rounds} {3 * rounds} {25 - 3 * rounds}")
        page.holds("cell-7", proof.races, f"{proof.outcomes:,}", factorial(5), "7")
        page.holds("cell-11", "20", "4 24 20 23", "20 24 4 23", tex(races[7]))
        page.holds(
            "cell-14",
            f"{tex(races[7])} {percent(races[7], 0)}",
            f"{tex(races.mean())} {decimal(races.mean(), 2)}",
            comb(25, 3) // (5 * comb(5, 3)),
            percent(Fraction(comb(5, 3) * 5**3, comb(25, 3)), 0),
        )
        page.holds(
            "cell-16",
            f"three {factorial(3)}",
            f"5 {factorial(5)}",
            "120",
            "120 25",
            f"120 {low - 1} {percent(short, 0)}",
            f"{low} {low}",
            factorial(5),
            horses.verify(horses.seven_race_plan).outcomes // 120,
            25 - 5,
            f"5 20 1 {5 + 20 + 1}",
        )
        page.holds(
            "saving-one-more",
            len(splits),
            len(splits),
            f"15 {merging.LAST_RACES} {high}",
        )
        page.holds("cell-18", f"{low} {high}")
        page.holds(
            "cell-20",
            factorial(5),
            f"2 {fewest(5, 2, 5)} {2**7}",
            f"1 2 2 3 {one_by_one}",
        )
        page.holds(
            "cell-22",
            f"3 2 2 {fewest(5, 2, 5)}",
            "11 20 21",
            "12",
            merging.races_to_rank(12, 2),
        )
        page.holds(
            "cell-23",
            f"7 {factorial(7):,}",
            f"6 4 {6**4:,}",
            f"6 5 {6**5:,} {information_bound(7, 3)}",
        )
        page.holds(
            "cell-24",
            f"{tex(Fraction(1, 3))} 2 {tex(Fraction(2, 3))} 3",
            horses.outcomes(merging.ranking_plan(3, 2), 3, 2).mean(),
        )
        page.holds("cell-25", "20")
        monkeypatch.setattr(merging, "LAST_LANES", None)
        plain = merging.races_to_rank(25, 5)
        page.holds("cell-16", plain)
        page.holds("saving-one-more", plain)
        assert all(len({*horses.bounds(6, lanes, 6)}) == 1 for lanes in (6, 7))
        page.holds("cell-18", "6")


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
    assert run_edited("horses", "change-the-meeting", *edits).value == races


ONE_RACE = """    second, third, *_ = race([a[1], a[2], b[0], b[1], c[0]])
    return a[0], second, third
"""


@pytest.mark.parametrize(
    ("edits", "yours", "verdict"),
    [
        ((), 8, "Proved"),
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
    "edits",
    [(), [("7", "1")], [('"lanes": 3', '"lanes": 9')], [("2,", '4, "goal": "place",')]],
)
def test_writing_out_a_plan(edits):
    ran = run_edited("horses_plans", "write-out-a-plan", *edits)
    size, lanes, *_ = ran.names["meeting"].values()
    fields = [shuffled(random.Random(seed), size) for seed in range(50)]
    assert_does_as_the_plan_does(ran.value, ran.names["plan"], fields, lanes)


@pytest.mark.parametrize(
    "edits",
    [(), [("7", "1")], [('"lanes": 2', '"lanes": 4')], [("3,", '3, "goal": "set",')]],
)
def test_counting_the_races(edits):
    ran = run_edited("horses_plans", "count-the-races", *edits)
    assert max(ran.value) == horses.min_races(**ran.names["meeting"])


@pytest.mark.parametrize("field", [25, 1, 6, 10**6])
def test_ranking_the_field(field):
    ran = run_edited("horses_plans", "rank-the-field", ("25", str(field)))
    low, high = horses.bounds(field, 5, field)
    assert (
        ran.names["ends"]["Needed"](5) == low <= high == ran.names["ends"]["Enough"](5)
    )
    assert f"{high:,}" in ran.text


SEVEN = """    a, b = race([0, 1]), race([2, 3])
    if race([a[0], b[0]])[0] == b[0]:
        a, b = b, a
    insert(race, 4, ranked := [a[0], *b])
    cut = ranked.index(a[0]) + 1
    insert(race, a[1], rest := ranked[cut:])
    return ranked[:cut] + rest
    ranked = []
"""


@pytest.mark.parametrize(
    ("edits", "yours"),
    [
        ([("    ranked = []\n", SEVEN)], 7),
        ([("(low + high) // 2", "low")], 10),
        ([("[0] == new", "[1] == new")], None),
    ],
)
def test_sorting_five_horses(edits, yours):
    marked = run_edited("horses_plans", "sort-five-horses", *edits).value
    assert (marked.yours, marked.best) == (yours, 7)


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
        ("horses_plans", "write-out-a-plan", ("7", "0"), "horses must be"),
        ("horses_plans", "count-the-races", ("7", "2.5"), "horses must be"),
        ("horses_plans", "rank-the-field", ("range(3", "range(1"), "lanes must be"),
        (
            "horses_plans",
            "sort-five-horses",
            ("range(5)", "range(4)"),
            "list of 5 horses",
        ),
    ],
)
def test_an_edit_that_breaks_a_rule_is_told_so(page, cell, edit, words):
    with pytest.raises(ValueError, match=words):
        run_edited(page, cell, edit)
