"""The follow-ups and the appendix: their numbers, their cards, and edits to cells."""

import math
import random
import re
from functools import cache, reduce
from itertools import combinations, permutations

import pytest

from bench.horses import SELECTION
from bench.horses_long import longest_run
from riddler import horses
from riddler.horses import Knowledge, OutOfTimeError, bounds, cards, diagrams, min_races
from riddler.horses.ahead import endings, fits, learn, upset
from riddler.horses.search import merging
from riddler.horses.search.counting import weight
from riddler.horses.search.positions import laid_out, names_in
from tests.horses.helpers import shuffled
from tests.horses.test_checker import CERTIFIED, committed
from tests.pages.reading import Prose, cells, run_edited

WINNERS, THIRDS = cards.day(1), cards.day(3)


@cache
def fewest(horses, lanes, places, goal="order"):
    return min_races(horses, lanes, places, None, goal=goal)


def learnt(history, size=25):
    return reduce(learn, history, (0,) * size)


def weighed(horses, lanes, places, *history):
    return weight(laid_out(learnt(history, horses), places, "order")[0], lanes)


def ends(ahead, race):
    return {r: learn(ahead, r) for r in permutations(race) if fits(ahead, r)}


def printed_card(page, cell_id):
    """Gives the rest of the card's one row for a result, read as a steward reads it."""
    (cell,) = (cell for cell in cells(page) if cell.id == cell_id)
    rows = re.findall("<tr.*?</tr>", cell.outputs[0].data["text/html"])[1:]
    rows = [re.findall(r">([^<]+)</td>", row) for row in rows]

    def look_up(result):
        [found] = [
            rest
            for pair, third, *rest in rows
            if set(cards.numbers(pair)) == set(result[:2])
            and third in ("any", cards.NAMES[result[2]])
        ]
        return map(cards.numbers, found)

    return look_up


def test_the_card_for_a_team_of_five_in_every_outcome():
    card = printed_card("horses_beyond", "card")
    for result, ahead in ends(learnt(WINNERS), cards.numbers("A3 B1 B2 C2 D1")).items():
        through, eighth = card(result)
        assert len(eighth) <= 5
        for last, known in ends(ahead, eighth).items():
            assert upset(known, (*through, *last)[:5], 5, "set") is None


def test_the_card_for_the_median_in_every_outcome():
    def left(ahead):
        beaten = [sum(faster >> horse & 1 for faster in ahead) for horse in range(25)]
        return [h for h in range(25) if max(ahead[h].bit_count(), beaten[h]) < 13]

    card = printed_card("horses_goals", "cell-8")
    for result, ahead in ends(learnt(THIRDS), cards.numbers("A5 B4 C3 D2 E1")).items():
        [eighth] = card(result)
        assert len(eighth) <= 5
        for known in ends(ahead, eighth).values():
            ninth = left(known)
            assert len(ninth) <= 5
            for final in ends(known, ninth).values():
                [median] = (h for h in ninth if final[h].bit_count() == 12)
                assert upset(final, (median,), 13, "place") is None


def good_seventh_races():
    ahead = learnt(WINNERS)
    return [
        race
        for race in combinations(sorted(names_in(ahead, 5, "set")), 5)
        if all(
            len(names_in(learn(ahead, result), 5, "set")) <= 5
            for result in endings(ahead, race)
        )
    ]


def rows_needed(race):
    try:
        return len(cards.card(WINNERS, race, 5, "set", 1))
    except ValueError:  # it would take more than the first three home to tell
        return math.inf


def the_table_and_the_team(page):
    plans = [horses.best_plan(25, 5, places, None) for places in range(1, 7)]
    races = [plan.races for plan in plans]
    assert races[1:3] == [bounds(25, 5, 2)[0], bounds(25, 5, 3)[0]] == [7, 7]
    assert races[3:] == [CERTIFIED[4, "order"], *[CERTIFIED[5, "order"]] * 2]
    assert fewest(25, 5, 5, "set") == CERTIFIED[5, "set"]
    for places in (4, 5):
        assert longest_run(plans[places - 1], 25, 5, places) == races[places - 1]
    page.holds(
        "cell-1",
        f"champion {races[0]} three {races[2]} four {races[3]}",
        f"any order {CERTIFIED[5, 'set']} six {races[5]}",
        "seven 10",  # too slow for a test: see docs/speed.md
        f"25 {bounds(places=25)[0]} 17",
    )
    page.holds("a-team-of-five", 25 - 5)
    good = good_seventh_races()
    assert cards.names(min(good, key=rows_needed)) == "A3 B1 B2 C2 D1"
    assert len(names_in(learnt(WINNERS), 5, "set")) == 14
    page.holds("race-seven", f"Fourteen {math.comb(14, 5):,} {len(good)}")
    assert cards.numbers("A3 B2 C1 C2 D1") in good


def in_doubt(history, places, goal):
    return set(cards.names(names_in(learnt(history), places, goal)).split())


def test_the_disputed_race_goes_by_its_winner():
    directly_behind = {"A3": "", "B2": "B3", "C2": "C3", "D1": "D2 E1"}
    for result in cards.results(WINNERS, cards.numbers("A3 B2 C1 C2 D1")):
        first, second, third = cards.names(result[:3]).split()
        through, left = {
            "A3": ("A1 A2 A3", "A4 A5 B1 B2 C1"),
            "B2": ("A1 B1 B2", f"A2 B3 B4 {second} {third}"),
            "C1": ("A1 B1 C1", f"A2 {second} {third} {directly_behind.get(second)}"),
        }[first]
        known = Knowledge([*WINNERS, result], places=5)
        assert all(len(known.slower(horse)) >= 20 for horse in cards.numbers(through))
        assert set(known.contenders()) <= {
            *cards.numbers(through),
            *cards.numbers(left),
        }


def test_one_row_of_the_medians_card_by_hand():
    cases = {  # by whether B4 lost to C2, and to E1
        (False, False): "B5 C1 C2 E1 E2",
        (True, False): "B4",
        (False, True): "B3 B4 B5 C1 E2",
        (True, True): "B2 B3 C1 C2 E1 E2",
    }
    b3, b4, c2, c3, e1 = cards.numbers("B3 B4 C2 C3 E1")
    for rest in permutations((b4, c3, e1)):
        seventh = (*cards.numbers("A5 D2"), *rest)
        [race] = printed_card("horses_goals", "cell-8")(seventh)
        assert cards.names(race) == "B2 B3 B4 B5 C2"
        known = Knowledge(seven := [*THIRDS, seventh])
        behind = {other for horse in rest for other in Knowledge(THIRDS).slower(horse)}
        assert set(known.slower(seventh[1])) == {*rest, *behind}
        assert len(behind) == 10
        assert len(known.faster(c3)) == 12 + rest.index(c3)
        for eighth in cards.results(seven, race):
            ahead = Knowledge([*seven, eighth]).faster
            left = in_doubt([*seven, eighth], 13, "place")
            case = c2 in ahead(b4), e1 in ahead(b4)
            assert left <= set(cases[case].split())
            if all(case):
                assert ("B2" if b3 in ahead(c2) else "C1") not in left
    with_c3_last = cards.day(3, ["A5 D2 E1 B4 C3"])
    assert len(in_doubt(with_c3_last, 13, "place")) == 8
    assert cards.staircase(with_c3_last, 13, "place").standings.count("through") == 8


@pytest.mark.parametrize(("size", "lanes", "places"), [(4, 2, 2), (6, 3, 3), (7, 4, 2)])
def test_each_step_of_the_weight_proof(size, lanes, places):
    chance = random.Random(size)
    for _ in range(10):
        order, history = chance.sample(range(size), size), []
        for _ in range(4):
            before = diagrams.rivals(Knowledge(history, size, places))
            race = chance.sample(range(size), lanes)
            for front, rivals in before.items():
                row = [*front, *chance.sample(rivals, len(rivals))]
                row += [horse for horse in order if horse not in row]
                assert all(sorted(r, key=row.index) == r for r in history)
                result = sorted(race, key=row.index)
                after = diagrams.rivals(Knowledge([*history, result], size, places))
                lost = [horse for horse in result if horse in rivals][1:]
                assert set(after[front]) == set(rivals) - set(lost)
            history.append(sorted(race, key=order.index))


def the_weight(page):
    start, later = weighed(4, 2, 2), weighed(4, 2, 2, (0, 1))
    page.holds("cell-3", 25 - 1, f"2 2 {start // 4}", f"{start} {2**3}", start)
    assert (2 * later, bounds(4, 2, 2)[0]) == (start, 4)
    page.holds("any-lanes", start)
    assert weighed(25, 5, 3) == math.perm(25, 2) * 5**22
    power = math.log(weighed(25, 5, 3), 5)
    page.holds(
        "the-claim",
        f"25 24 {math.perm(25, 2)} {25 - 2}",
        f"{math.perm(25, 2)} 5 22 5 {power:.0f}",
    )
    page.holds("cell-5", f"{6 * 4} {power - 24:.0f}", "{} {}".format(*bounds(25, 5, 5)))


def the_ranking(page, monkeypatch):
    low, high = bounds(places=25)
    monkeypatch.setattr(merging, "LAST_LANES", None)
    page.holds(
        "cell-22",
        low,
        f"5 14 1 {merging.races_to_rank(25, 5)}",
        f"{high - merging.LAST_RACES} {high}",
    )
    page.holds("still-open", 17, f"{low} 17")  # too slow for a test: see docs/speed.md


def test_what_each_place_costs(monkeypatch):
    with Prose("horses_beyond", "3 4 5 25 125") as page:
        the_table_and_the_team(page)
        the_weight(page)
        the_ranking(page, monkeypatch)
        assert fewest(41, 5, 1) == 10 < fewest(42, 5, 1)
        page.holds("cell-23", 10 * 4, "41")
        assert weighed(125, 5, 2) == 125 * 5**123 == 5**126
        page.holds(
            "cell-25",
            f"25 5 1 {fewest(125, 5, 1)}",
            bounds(125, 5, 2)[0],
            "124 125 5 123 5 126",
            f"31 {31 * 4}",
        )


def test_the_median():
    races, steps = CERTIFIED[13, "place"], committed(13, "place")
    plan, known = horses.best_plan(25, 5, 13, None, goal="place"), Knowledge(THIRDS)
    for seed in range(20):
        track = horses.Track(order := shuffled(random.Random(seed)))
        assert plan(track.race) == (order[12],)
        assert len(track.history) <= plan.races == races
    assert len(known.faster(19)) == len(known.slower(5)) == 13  # D5 and B1
    assert not any(
        h in known.slower(g)
        for g, h in permutations(cards.numbers("A5 B4 C3 D2 E1"), 2)
    )
    doubt = [cards.staircase(cards.day(row), 13, "place").standings for row in (1, 3)]
    assert (doubt[0].count("through"), doubt[0].count("out")) == (3, 0)
    heats = [range(n, n + 7) for n in range(0, 49, 7)]
    seven = Knowledge([*heats, range(3, 49, 7)], 49)
    out = [horse for horse in range(49) if len(seven.faster(horse)) >= 25]
    assert out == [40, 41, *range(45, 49)]
    with Prose("horses_goals", "3 4 5 25") as page:
        page.holds("cell-1", "12 12", "13", races)
        page.holds("cell-3", "13th 13 13")
        page.holds("cell-5", "13", "13", doubt[1].count("in doubt"))
        page.holds("cell-9", "13", 7 + 3 + 2)
        page.holds("cell-11", f"13 {races - 1} {len(steps)} {races}")
        page.holds("cell-18", "24 25", "24", fewest(25, 5, 24, "set"))
        page.holds("cell-19", fewest(5, 3, 3, "place"))
        page.holds("out-of-the-corner", 2 * len(out))


def test_the_appendix_draws_the_certificate_that_it_describes():
    four, five = steps = horses.certify(5, 3, 2)
    assert (four["faster"], four["swaps"]) == ([[], [], [], [0]], [[0, 2, 1, 3]])
    rows = [[0, 1, 3, 2], [0, 1, 2, 3], [1, 0, 2, 3]]
    assert four["gifts"] == [[0, 1, row] for row in rows]
    assert five["gifts"] == [[1, 0, [0, 3, 4, 1, 2]]]
    assert horses.check_certificate(steps, 5, 3, 2) == 3


def test_the_appendix():
    with Prose("horses_search", "3 5 25") as page:
        page.holds("cell-1", f"{math.comb(25, 5):,}")
        page.holds("the-claims", "12 13")
        for case, races in CERTIFIED.items():
            page.holds("the-other-half", f"{races} {len(committed(*case))}")
        page.holds("the-other-half", "14", "seven 10 8,031")  # see docs/speed.md
        page.holds("cell-14", bounds(10, 3, 3)[0], "90 8 90 3 7 3 10")
        assert weighed(10, 3, 3) == 90 * 3**7 > 3 ** (5 * 2)


@pytest.mark.parametrize(
    ("page", "cell", "edit", "words"),
    [
        ("beyond", "your-seventh-race", ("", ""), "Races to go: 2"),
        ("beyond", "your-seventh-race", ("A2 A3 B1 B2 C1", "a3,b2,c1,c2,d1"), "go: 1"),
        ("beyond", "change-the-meeting", ("4, 3", "4, 1"), "Fewest: 5."),
        ("beyond", "change-the-meeting", ("16, 4", "16, 99"), "Fewest: 1."),
        ("beyond", "change-the-meeting", ("16", "2"), "Fewest: 1."),
        ("beyond", "rank-a-field", ("7 * n", "24 - n"), "It finds 24 23 22"),
        ("goals", "ask-the-clerk", ('"B4 C3 A5 E1 D2",', ""), "[runs next]"),
        ("goals", "ask-the-clerk", ("B4 C3 A5 E1 D2", "A5 B5 C3 D1 E1"), "C3!"),
        ("goals", "draw-every-place", ("8, 2", "7, 2"), f"{SELECTION[7][3]} at 4"),
        ("goals", "draw-every-place", ("8, 2", "2, 9"), "1 at 2"),
        ("search", "spoil-a-certificate", ("steps[-1]", "steps[3]"), "step 4 of"),
        (
            "search",
            "spoil-a-certificate",
            ('del steps[-1]["gifts"][0]', ""),
            "Still 8.",
        ),
        ("search", "check-the-plan", ('"places": 3', '"places": 1'), "Proved"),
    ],
)
def test_an_edit_is_answered(page, cell, edit, words):
    assert words in run_edited(f"horses_{page}", cell, edit).text


@pytest.mark.parametrize(
    ("page", "cell", "edit", "message"),
    [
        ("beyond", "your-seventh-race", ("C1", "C1 D1"), "2 to 5 different"),
        ("beyond", "your-seventh-race", ("C1", "F1"), "names from A1 to E5"),
        ("beyond", "change-the-meeting", ("16, 4", "16, 1"), "lanes must"),
        ("beyond", "change-the-meeting", ("16", "900"), "too large to search"),
        ("beyond", "change-the-meeting", ("=20", "=1e-9"), "at least 6"),
        ("goals", "ask-the-clerk", ("B4 C3", "B4 B3"), "B4 beat B3 in race 7"),
        ("goals", "draw-every-place", ("8, 2", "8, 2.5"), "lanes must"),
        ("search", "spoil-a-certificate", ("lanes=5", "lanes=6"), "no gift answers"),
        ("search", "check-the-plan", ('"lanes": 3', '"lanes": 0'), "lanes must"),
    ],
)
def test_an_edit_that_makes_no_sense_is_refused_clearly(page, cell, edit, message):
    with pytest.raises((ValueError, OutOfTimeError), match=message):
        run_edited(f"horses_{page}", cell, edit)
