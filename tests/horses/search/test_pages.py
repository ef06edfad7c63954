"""The search's three pages: every number in their prose, and edits to their cells."""

import math
import re
from fractions import Fraction
from functools import cache, reduce
from itertools import pairwise

import pytest

from bench.horses import SELECTION, reference
from bench.horses_long import HEATS, MEDIANS, THIRDS, enough
from riddler.horses import Knowledge, OutOfTimeError, bounds, min_races
from riddler.horses.orders import learn
from riddler.horses.rules import spelt
from riddler.horses.search import plots
from riddler.horses.search.counting import weight
from riddler.horses.search.knockout import knockout_races
from riddler.horses.search.positions import laid_out, lines, names_in, position_of
from tests.horses.search.brute import GOALS, Brute
from tests.pages.reading import Prose, cells, run_edited

TABLE = reference()
LETTERED = [f"{heat}{place}" for heat in "ABCDE" for place in range(1, 6)]


@cache
def fewest(horses, lanes, places, goal="order"):
    return min_races(horses, lanes, places, None, goal=goal)


def weighed(horses, lanes, places, *history, goal="order"):
    ahead = reduce(learn, history, (0,) * horses)
    return weight(laid_out(ahead, places, goal)[0], lanes)


def outputs(page):
    return [
        output["data"]
        for cell in cells(page)
        for output in cell.get("outputs", ())
        if "data" in output
    ]


def tables(page):
    """The numbers in each stored table, row by row. nbval holds them to the library."""
    found = [
        data["text/html"]
        for data in outputs(page)
        if "<table" in data.get("text/html", "")
    ]
    rows = [re.findall(r"<tr.*?</tr>", table, re.DOTALL)[1:] for table in found]
    return [
        [[int(n) for n in re.findall(r">(\d+)<", row)] for row in table]
        for table in rows
    ]


def test_more_horses_more_places():
    given = "3 4 5 25 64 125 200 12 27 2017 166 6 2024 080804 036604 5.3.3"
    with Prose("horses_beyond", given) as page:
        page.holds("cell-1", f"25 5 3 {fewest(25, 5, 3)}")
        page.holds("cell-3", 25 - 1)
        page.holds("cell-3", spelt(bounds(25, 5, 1)[0]))
        start, later = weighed(4, 2, 2), weighed(4, 2, 2, (0, 1))
        page.holds("cell-3", start, later, start)
        assert (later, bounds(4, 2, 2)[0]) == (4 + 2 + 2, 4)
        for running in (2, 3):
            orders, share = math.factorial(running), Fraction(1, 3 ** (running - 1))
            page.holds("cell-3", f"{running} {orders} {share} {orders * share}")
        page.holds("cell-3", f"2/3 {Fraction(2, 3) / 6}")
        assert weighed(25, 5, 3) == math.perm(25, 2) * 5**22
        power = math.log(weighed(25, 5, 3), 5)
        page.holds(
            "cell-3",
            f"25 24 {math.perm(25, 2)} {25 - 2}",
            f"{math.perm(25, 2)} 5 22 5 {power:.0f}",
        )
        page.holds("cell-5", f"{6 * 4} {power - 24:.0f}", knockout_races(25, 5, 5))
        page.holds("cell-7", "{} {}".format(*bounds(25, 5, 5)))
        five = fewest(25, 5, 5)
        page.holds(
            "cell-10",
            f"{fewest(25, 5, 4)} five {five} {five - bounds(25, 5, 5)[0]}",
            f"{TABLE[64, 8, 4]} four 64",
        )
        page.holds("cell-16", "10 25")
        page.holds(
            "cell-22",
            f"{bounds(12, 2, 12)[0]} {TABLE[12, 2, 12]}",
            f"three 25 {fewest(25, 10, 3)}",
            f"six {TABLE[25, 5, 6]}",
            "10",
            f"seven {9 + 1}",
        )
        assert enough((0,) * 25, 7, "order", 10)
        assert fewest(41, 5, 1) == 10 < fewest(42, 5, 1)
        assert bounds(22, 4, 3)[0] == 8 < bounds(23, 4, 3)[0]
        assert fewest(20, 4, 3) == 8 < fewest(21, 4, 3)
        assert weighed(25, 9, 3) == 600 * 9**22 > 9 ** (3 * 8)
        assert weighed(125, 5, 2) == 125 * 5**123 == 5**126
        page.holds("cell-23", 10 * 4, "41")
        page.holds("cell-24", "22 21", "20")
        page.holds(
            "cell-25",
            f"25 5 1 {fewest(125, 5, 1)}",
            bounds(125, 5, 2)[0],
            "124 125 5 123 5 126",
            f"31 {31 * 4}",
        )
        page.holds("cell-26", f"{25 - 1} {24 // 3 + 1}", "600 9 22", "9 24", "10")
        assert fewest(25, 9, 3) > fewest(25, 10, 3) == 3


def test_the_tables_of_more_horses_more_places():
    asked, two_lanes = tables("horses_beyond")
    assert [row[4] for row in asked[3:]] == [TABLE[tuple(r[:3])] for r in asked[3:]]
    assert TABLE[25, 5, 6] == TABLE[25, 5, 5]
    assert len(two_lanes) == 10
    for field, top_two, printed_two, ranked, printed_ranked in two_lanes:
        assert (
            bounds(field, 2, 2) == (top_two, printed_two) == (TABLE[field, 2, 2],) * 2
        )
        assert bounds(field, 2, field) == (ranked, printed_ranked)
        assert ranked == printed_ranked
    (used,) = [
        d["text/plain"] for d in outputs("horses_beyond") if d["text/plain"][:2] == "[("
    ]
    assert re.fullmatch(r"\[\(8, \d\d+\), \(9, \d+\)\]", used)


def test_what_the_chart_of_growth_is_said_to_show():
    fields = range(10, 26)
    grid = {(n, k): fewest(n, 5, k) for n in fields for k in range(1, 6)}
    assert {grid[n, k] - grid[n, k - 1] for n, k in grid if k > 1} == {0, 1}
    exact = [sum(grid[n, k] == bounds(n, 5, k)[0] for n in fields) for k in range(1, 6)]
    assert exact == sorted(exact, reverse=True)
    assert exact[0] == len(fields) > exact[1] > len(fields) / 2
    assert all(grid[n + 4, 1] == grid[n, 1] + 1 for n in fields[:-4])


def test_the_other_goals():
    with Prose("horses_goals", "3 4 5 25 27 2017 166 360495") as page:
        order, as_set, place = (fewest(5, 2, 2, goal) for goal in GOALS)
        assert order == place
        page.holds("cell-5", f"{as_set} {order}")
        assert sorted(
            names_in(reduce(learn, [(0, 1), (2, 3), (0, 2)], (0,) * 5), 2, "set")
        ) == [1, 2, 4]
        assert [lines(3, goal) for goal in GOALS] == [(1, 3), (3, 3), (2, 3)]
        page.holds("cell-5", weighed(4, 2, 3, goal="place") // 2)
        page.holds("cell-5", weighed(4, 2, 3) // 2)
        leads, heaviness = math.comb(25, 4), weighed(25, 5, 5, goal="set")
        assert heaviness == leads * 5**20 // 5
        assert bounds(25, 5, 5, goal="set")[0] == 7
        page.holds(
            "cell-5",
            f"{leads:,}",
            25 - 4,
            f"{leads:,} 5 20",
            f"{math.log(heaviness, 5):.1f}",
            f"five {fewest(25, 5, 5)}",
        )
        by_goal, selection, medians = tables("horses_goals")
        page.holds("cell-7", by_goal[4][2])
        assert fewest(13, 5, 5, "set") + 3 == by_goal[4][2]
        page.holds(
            "cell-7", 25 - 4, "21", "21 17 17 13", f"five 13 {fewest(13, 5, 5, 'set')}"
        )
        assert [row[1] - row[2] for row in by_goal] == [0, 0, 0, 0, 1]
        assert {row[0]: tuple(row[1:]) for row in selection} == {
            n: SELECTION[n] for n in range(3, 11)
        }
        assert all(row[1:] == sorted(row[1:]) for row in selection)
        assert all(0 <= b[3] - a[3] <= 1 for a, b in pairwise(medians))
        assert MEDIANS[15, 4] == MEDIANS[17, 4]
        assert MEDIANS[15, 5] == MEDIANS[17, 5]
        page.holds("cell-13", "12")
        page.holds(
            "cell-17",
            f"15 {MEDIANS[15, 4]} 17",
            f"{MEDIANS[15, 5]} 19 {MEDIANS[19, 5]}",
        )
        behind = [sum(faster >> h & 1 for faster in THIRDS) for h in range(25)]
        source = "\n".join(cell.source for cell in cells("horses_goals"))
        through = [name for name, n in zip(LETTERED, behind, strict=True) if n >= 13]
        out = [
            name
            for name, a in zip(LETTERED, THIRDS, strict=True)
            if a.bit_count() >= 13
        ]
        assert sorted(re.findall(r"\| \*\*(\w\d)\*\*", source)) == through
        assert sorted(re.findall(r"\| \*(\w\d)\*", source)) == out
        assert enough(THIRDS, 13, "place", 3)
        page.holds(
            "cell-17",
            f"{(25 + 1) // 2}th 13",
            "13",
            position_of(THIRDS, 13, "place").horses,
            5 + 1 + 3,
            25 - 4,
            f"21 {7 + 1}",
            7 + 1 + 1,
            25 // 2,
        )
        page.holds("cell-18", "24 25", "24", fewest(25, 5, 24, "set"))
        page.holds("cell-19", fewest(5, 3, 3, "place"))
        page.holds(
            "cell-20",
            fewest(8, 2, 1),
            fewest(9, 2, 2, "set"),
            "9 8 9 2 7",
            Fraction(weighed(9, 2, 2), 2**9),
            fewest(9, 2, 2),
        )


def test_how_the_search_works():
    with Prose("horses_search", "3 25 64 27 2017 166") as page:
        page.holds("cell-1", f"{math.comb(25, 5):,} {math.factorial(5)}")
        sixth = learn(HEATS, tuple(range(0, 25, 5)))
        left = position_of(sixth, 3)
        page.holds("cell-5", f"{spelt(left.horses)} {spelt(left.last)}")
        page.holds("cell-5", f"five {position_of(HEATS, 3).horses}")
        assert enough(HEATS, 3, "order", 2)
        picture = plots.replies(Knowledge([(0, 1, 2)], horses=6, places=2), lanes=3)
        texts = [text.get_text() for text in picture.texts]
        (doubt,) = {text.split()[0] for text in texts if text.endswith("in doubt")}
        assert "race a b c" in texts
        page.holds("cell-5", bounds(6, 3, 2)[0])
        page.holds(
            "cell-7",
            math.comb(5, 3),
            sum(text.startswith("race") for text in texts),
            doubt,
            fewest(6, 3, 2),
        )
        page.holds("cell-12", position_of(sixth, 4).horses)
        page.holds("cell-13", bounds(10, 3, 3)[0])
        brute = Brute(5, 3, 2)  # a, b, c, d, e after "a b c", which puts c out
        assert not brute.enough(brute.fitting(learn((0, 0, 0, 0, 1), (0, 1, 2))), 1)


@pytest.mark.parametrize(
    ("edit", "case"),
    [
        (("4, 3", "4, 1"), (16, 4, 1)),
        (("16, 4", "16, 99"), (16, 99, 3)),
        (("16", "2"), (2, 4, 3)),
        ((", 20", ', 20, goal="set"'), (16, 4, 3, "set")),
    ],
)
def test_changing_the_meeting(edit, case):
    ran = run_edited("horses_beyond", "change-the-meeting", edit)
    assert ran.text.endswith(f"Fewest: {fewest(*case)}.\n")


@pytest.mark.parametrize(
    ("page", "cell", "edits", "error", "message"),
    [
        (
            "beyond",
            "change-the-meeting",
            [("16, 4", "16, 1")],
            ValueError,
            "lanes must",
        ),
        (
            "beyond",
            "change-the-meeting",
            [("16", "900")],
            ValueError,
            "too large to search",
        ),
        (
            "beyond",
            "change-the-meeting",
            [("4, 3", "4, 12"), (", 20", ", 0.01")],
            OutOfTimeError,
            "at least",
        ),
        ("beyond", "draw-the-growth", [(": 3", ": 0")], ValueError, "places must"),
        (
            "goals",
            "compare-the-goals",
            [('"set"', '"median"')],
            ValueError,
            "goal must",
        ),
        (
            "goals",
            "compare-the-goals",
            [("7, 2", "3, 2")],
            ValueError,
            "places must",
        ),
        ("goals", "draw-every-place", [("8, 2", "8, 2.5")], ValueError, "lanes must"),
        ("search", "search-with-no-shortcuts", [("5, 3", "5, 1")], ValueError, "lanes"),
        (
            "search",
            "check-the-plan",
            [('"lanes": 3', '"lanes": 0')],
            ValueError,
            "lanes must",
        ),
    ],
)
def test_an_edit_that_makes_no_sense_is_refused_clearly(
    page, cell, edits, error, message
):
    with pytest.raises(error, match=message):
        run_edited(f"horses_{page}", cell, *edits)


@pytest.mark.parametrize(("lanes", "places"), [(2, 2), (5, 3), (20, 9)])
def test_drawing_the_growth(lanes, places):
    ran = run_edited(
        "horses_beyond",
        "draw-the-growth",
        (": 3}", f": {places}}}"),
        (": 4,", f": {lanes},"),
    )
    assert f"{fewest(16, lanes, places)} at 16" in ran.text


@pytest.mark.parametrize("case", [(5, 2, 2), (6, 3, 6), (1, 5, 1)])
def test_comparing_the_goals_and_checking_the_plan(case):
    rules = "{}, {}, {}".format(*case)
    ran = run_edited("horses_goals", "compare-the-goals", ("7, 2, 4", rules))
    for goal in GOALS:
        brute = Brute(*case, goal)
        races = brute.fewest(brute.everything)
        assert f"{goal}: {races}\n" in ran.text
        meeting = dict(zip(("horses", "lanes", "places"), case, strict=True), goal=goal)
        edits = [("plan = ", f"rules = {meeting}\nplan = ")]
        assert (
            f"runs at most {races} race"
            in run_edited("horses_search", "check-the-plan", *edits).text
        )


@pytest.mark.parametrize(("field", "lanes"), [(7, 2), (11, 5), (2, 9)])
def test_drawing_every_place(field, lanes):
    ran = run_edited("horses_goals", "draw-every-place", ("8, 2", f"{field}, {lanes}"))
    assert f"{fewest(field, lanes, 2, 'place')} at 2" in ran.text


@pytest.mark.parametrize("case", [(4, 2, 2), (6, 4, 3), (3, 9, 5), (1, 2, 1)])
def test_the_search_with_no_shortcuts_agrees(case):
    edit = "5, 3, 2", "{}, {}, {}".format(*case)
    ran = run_edited("horses_search", "search-with-no-shortcuts", edit)
    assert ran.text == f"Library: {fewest(*case)}\nPlain: {fewest(*case)}\n"
