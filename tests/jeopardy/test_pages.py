"""The four pages: every number in their prose, and edits to the cells to try."""

from dataclasses import replace
from fractions import Fraction
from itertools import count, permutations, product
from math import comb, factorial

import pytest

from riddler import jeopardy as j
from riddler._core.numbers import decimal, percent
from riddler._core.numbers import dollars as d
from riddler.jeopardy import MODERN, Play, Round
from riddler.jeopardy.orders import openings
from riddler.jeopardy.rules import face_value
from riddler.jeopardy.searches import placements
from tests.jeopardy.test_ties import best_tie
from tests.pages.reading import Prose, run_edited, tex

ONE, TWO = MODERN
BEST = j.best_game()
REAL = [j.daily_double_counts(1), j.daily_double_counts(2)]
FACES = face_value(ONE) + face_value(TWO)
BUDGET = FACES - 200 - 2 * 400
FIRST = [{(1, 1): 1}, {(1, 1): 1, (1, 2): 2}]
VALUES = "200 400 600 800 1,000 2,000"


def found_last(one, two, three):
    plans = [{(one, 1): 30}, {(two, 1): 29, (three, 2): 30}]
    return j.planned_game(plans).total


def row(*entries):
    return f"| {' | '.join(map(str, entries))} |"


def test_the_chapter():
    with Prose("jeopardy", given=f"{VALUES} 3 5 13 30 1960 2017 26 2001") as page:
        three_clues(page)
        the_best_game(page)
        where_the_money_comes_from(page)
        assert factorial(30) > 10**32
        page.holds("cell-20", "10 32")
        assert 2 * j.best_game(j.OLDER).total == BEST.total
        page.holds(
            "cell-33",
            d(sum(map(face_value, j.CELEBRITY))),
            d(j.best_game(j.CELEBRITY).total),
        )
        the_chapters_exercises(page)


def three_clues(page):
    tiny = Round([200, 400, 600], categories=1)
    table = [
        [j.planned_game({(r, 1): t}, rounds=tiny, final=False).total for t in (1, 2, 3)]
        for r in (1, 2, 3)
    ]
    for value, totals in zip(tiny.values, table, strict=True):
        page.holds("cell-6", row(d(value), *map(d, totals)))
        assert totals == sorted(totals)
    assert all(list(c) == sorted(c, reverse=True) for c in zip(*table, strict=True))
    assert len(set(table[2])) == 1
    assert j.replay([(1, 3, 1), (1, 1, 1, 600), (1, 2, 1)], tiny) == table[0][1]
    first, second, last = map(d, table[0])
    page.holds("cell-6", first, second, last)


def the_best_game(page):
    score = BEST.scores
    page.holds("cell-5", d(BEST.total))
    page.holds(
        "three-steps",
        f"{d(face_value(ONE))} {d(face_value(TWO))}",
        f"29 {d(face_value(ONE))} 200 {d(score[28])}",
        d(score[29]),
        f"28 {d(face_value(TWO))} 2 400",
        f"{d(score[57] - score[29])} {d(score[57])}",
        f"{d(score[58])} {d(score[59])}",
        d(BEST.total),
    )
    page.holds("cell-11", f"{BEST.total // FACES} {d(FACES)}")


def where_the_money_comes_from(page):
    hasty = j.planned_game(FIRST)
    ahead = sum(a < b for a, b in zip(BEST.scores, hasty.scores, strict=True))
    by_row = [found_last(r, r, r) for r in range(1, 6)]
    (step,) = {by_row[i] - by_row[i + 1] for i in range(4)}
    early, late = (
        (BEST.total - found_last(2, 1, 1)) // 200,
        (BEST.total - found_last(1, 2, 1)) // 400,
    )
    on_turn = [j.planned_game([{(1, 1): t}, FIRST[1]]).total for t in (1, 6)]
    assert on_turn[0] == on_turn[1]  # round one's line ends flat
    page.holds(
        "cell-15",
        f"{ahead} {len(BEST.plays)}",
        d(BEST.total - hasty.total),
        early,
        f"three {late}",
    )
    page.holds(
        "cell-17",
        f"{early} 800",
        f"{late} {d(step)}",
        percent(Fraction(by_row[-1], BEST.total), 0),
    )
    page.holds(
        "cell-19", f"{d(hasty.total)} {percent(Fraction(hasty.total, BEST.total), 0)}"
    )


def the_chapters_exercises(page):
    pocket = Round([200, 400, 600], 2, 2)
    small = j.brute_force(pocket)
    assert j.planned_game({(3, 1): 1, (3, 2): 2}, rounds=pocket).total == min(small)
    assert found_last(2, 1, 1) == found_last(1, 2, 1)
    worst = j.planned_game([{(5, 1): 1}, {(5, 1): 1, (5, 2): 2}])
    page.holds("cell-36", d(j.best_game(pocket).scores[3]), f"three {d(max(small))}")
    page.holds("cell-37", d(BEST.total - found_last(2, 1, 1)))
    page.holds(
        "cell-38",
        f"{d(BEST.scores[57] - 400)} four",
        d(j.best_game([ONE, replace(TWO, daily_doubles=3)]).total),
        d(j.best_game([replace(ONE, daily_doubles=2), TWO]).total),
    )
    page.holds(
        "cell-39",
        d(worst.scores[29]),
        d(worst.scores[59] - worst.scores[31]),
        d(worst.total),
    )


def test_real_boards():
    given = f"{VALUES} 3 5 4,551 26 25 2001 2021 30"
    with Prose("jeopardy_beyond", given=given) as page:
        the_tally(page)
        the_ceilings(page)
        the_orders(page)
        the_swap(page)
        the_exercises_on_real_boards(page)


def in_top_row(counts):
    return Fraction(sum(counts[1, c] for c in range(1, 7)), sum(counts.values()))


def the_tally(page):
    for counts in REAL:
        assert max(counts, key=counts.get) == (4, 1)
        assert 2 < 30 * counts[4, 1] / sum(counts.values()) < 3
        by_column = {c: sum(counts[r, c] for r in range(1, 6)) for c in range(1, 7)}
        assert sorted(sorted(by_column, key=by_column.get)[:2]) == [2, 6]
        seen = sum(counts.values())
        page.holds("cell-5", f"{in_top_row(counts) * seen} {seen:,}")
    for board, counts in zip(MODERN, REAL, strict=True):
        seen = sum(counts.values())
        assert 4551 * board.daily_doubles - seen > in_top_row(counts) * seen
    page.holds("cell-5", percent(Fraction(1, 30), 1))


def the_ceilings(page):
    chance = j.ceilings(REAL)[BEST.total]
    one, two = map(in_top_row, REAL)
    assert round(1 / (one * two**2) / 10**9, 1) == 1
    found = j.outcomes(orders=[board.cells[::-1] for board in MODERN])[BEST.total]
    pairs = len(list(placements(TWO)))
    page.holds("cell-8", f"{pairs} 30 {2 * pairs // 30} 2", f"{int(1 / found):,}")
    billions = decimal(1 / chance / 10**9, 1)
    shares = (f"{x.numerator} {x.denominator:,}" for x in (one, two))
    page.holds("one-in-a-billion", *shares, billions, 1 / j.ceilings()[BEST.total])


def the_orders(page):
    def means(order):
        return [j.expected_round(order, weights) for weights in (None, REAL[0])]

    table = {
        "Top down": means(ONE.cells),
        "Bottom up": means(sorted(ONE.cells, key=lambda cell: -cell[0])),
        "By category": means(sorted(ONE.cells, key=lambda cell: cell[1])),
        "At random": [j.expected_shuffle(), j.expected_shuffle(REAL[0])],
        "Best order": [j.mark(ONE.cells, weights).best for weights in (None, REAL[0])],
    }
    for name, both in table.items():
        page.holds("cell-10", row(name, *(d(round(mean)) for mean in both)))
    uniform, real = zip(*table.values(), strict=True)
    assert (max(uniform), min(real)) == tuple(table["Bottom up"])
    assert min(uniform) == table["Top down"][0]
    best = j.best_order(REAL[0])
    assert [r for r, _ in best[:9]] == [1] * 6 + [2] * 3
    assert (best[9:11], best[-1]) == (((5, 6), (5, 2)), (4, 1))
    assert {r for r, _ in best[-8:]} == {3, 4}
    total = d(face_value(ONE))
    page.holds(
        "cell-10",
        d(6 * ONE.values[0]),
        f"{total} 400 1,200 {d(j.expected_round(ONE.cells, {(2, 1): 1}))}",
        total,
    )
    page.holds("cell-11", "10 32")
    page.holds("cell-13", len(list(openings(ONE))))
    page.holds("cell-15", d(round(real[-1] - real[0])))


def the_swap(page):
    """The figure's two blocks differ by just as much as the two orders' means."""
    floor, a, b = (5, 1), (5, 2), (2, 1)
    rest = [cell for cell in ONE.cells if cell not in (floor, a, b)]
    a_first, b_first = (
        j.expected_round([floor, *pair, *rest], {a: 3, b: 2, rest[0]: 95})
        for pair in ((a, b), (b, a))
    )
    assert a_first - b_first == Fraction(2 * 1000 - 3 * 400, 100)
    page.holds("first-claim", "1,600 1,000 3% 400 2%")
    page.holds("more-claims", "2% 1,000 3% 400")


def test_ranking_by_chance_per_dollar_is_best_on_these_boards_but_not_on_all():
    def verdict(weights):
        order = sorted(ONE.cells, key=lambda cell: Fraction(weights[cell], cell[0]))
        return j.mark(order, weights).verdict

    assert verdict(REAL[0]) == verdict(dict.fromkeys(ONE.cells, 1)) == "perfect"
    odd = {(r, c): 10 * r - 1 for r, c in ONE.cells}
    assert verdict(odd) == "right"
    rest = [cell for cell in ONE.cells if cell != (5, 1)]
    assert j.mark([(5, 1), *rest], odd).verdict == "perfect"


def the_exercises_on_real_boards(page):
    def by_rows(rows):
        return j.expected_round(product(rows, range(1, 7)), REAL[0])

    tipped = j.outcomes(
        orders=[board.cells[::-1] for board in MODERN],
        weights=[dict.fromkeys(ONE.cells[:6], 1)] * 2,
    )
    rows = max(permutations(range(1, 6)), key=by_rows)
    tally = {r: sum(REAL[0][r, c] for c in range(1, 7)) for r in rows}
    assert list(rows) == sorted(range(1, 6), key=lambda r: Fraction(tally[r], r))
    shares = (percent(Fraction(tally[r], sum(tally.values())), 0) for r in range(1, 6))
    loss = j.mark(ONE.cells, REAL[0]).best - by_rows(rows)
    sure = min(j.expected_round(ONE.cells, {cell: 1}) for cell in ONE.cells)
    assert sure == face_value(ONE) - 200 + ONE.floor
    page.holds("cell-20", "6", comb(6, 2), tipped[BEST.total])
    page.holds(
        "cell-21",
        factorial(5),
        *shares,
        ", ".join(map(str, rows)),
        f"{d(round(by_rows(rows)))} {d(round(loss))}",
    )
    page.holds("cell-22", d(sure))


def test_the_wager():
    with Prose("jeopardy_risk", given="3 2019 8 2015 12,000 9,000 3,000") as page:
        the_final(page)
        the_staircase(page)
        the_real_final(page)
        the_last_clue(page)
        equal, unequal = (
            leaders_chance([12_000, 9000], [3000, y]) for y in (3000, 9000)
        )
        assert leaders_chance([12_000, 9000], [9000, 9000]) == equal
        assert leaders_chance([12_000, 9000], [9000, 3000]) == unequal
        page.holds("cell-16", equal, unequal, (equal + unequal) / 2)


def leaders_chance(*game, **rules):
    return j.final(*game, **rules).win_probabilities[0]


def the_final(page):
    scores, cover = [1000, 700], 2 * 700 - 1000 + 1
    page.holds("cell-1", "1,000 700")
    circle = [cover, 0], [0, 0], [0, 700], [cover, 700]
    assert [leaders_chance(scores, pair) for pair in circle] == [0.5, 1, 0.5, 0.75]

    def near(d):
        return Fraction((abs(d) < 300) + (abs(d) <= 300), 2)

    for x, y in product(range(0, 1000, 50), range(0, 701, 50)):
        assert leaders_chance(scores, [x, y]) == (2 + near(x - y) + near(x + y)) / 4
    (held,) = {leaders_chance(scores, [x, 700 * (x <= 300)]) for x in range(1000)}
    copied = min(leaders_chance(scores, [y, y]) for y in range(701))
    ends = f"{2 * 700:,} {cover} {1000 - cover}"
    page.holds("by-hand", ends, 1000 - 700, held, "1/4", "1/4")
    page.holds("hide-and-seek", held, copied)


def the_staircase(page):
    game = j.final([1000, 700])
    assert game.wagers == ({0: Fraction(1, 3), 600: Fraction(2, 3)},) * 2
    half = tex(Fraction(1, 2))  # the theorem itself is in wagering/test_solver.py
    page.holds("ladder", 600, game.win_probabilities[0], half, 1000 // 300)
    page.holds("ladder", "600 0 600")
    value = Fraction(1, 2) + 2 * Fraction(1, 4 * 3)
    assert {1 - game.chance(2, w) for w in range(701)} == {value}
    assert {game.chance(1, w) for w in range(900)} == {value}
    assert max(game.chance(1, w) for w in range(900, 1001)) < value
    page.holds("ladder-read", half, "4n", "4n")
    edges = [Fraction(n - 1, n) for n in (2, 3, 4)]
    assert leaders_chance([1200, 599]) == 1
    hopes = [1 - leaders_chance([1200, 1200 * edge]) for edge in edges]
    page.holds("staircase-read", *edges, *hopes)
    skill = leaders_chance([20_000, 16_000], accuracy=(0.4, 0.7))
    assert skill == Fraction(403, 886)
    page.holds("other-odds", f"20,000 16,000 40% {percent(skill, 0)} 70%")


def the_real_final(page):
    scores = [26_600, 23_400, 11_000]
    page.holds("real-game", "23,400 26,600 11,000")
    game = j.final(scores, ["cover", "optimal", "everything"])
    ((_, most),), (cover,) = game.best_wagers(2), game.wagers[0]
    ends = f"{26_600 - cover:,} {2 * 11_000:,}"
    chances = f"{game.chance(2, most)} {game.chance(2, 23_400)}"
    page.holds("holzhauer-read", ends, f"{most:,} {chances}", f"{most:,}")
    assert j.advise(scores)[0].wager < cover
    assert leaders_chance(scores, [0, most, "everything"]) == 1


def the_last_clue(page):
    lock = 2 * 11_000 - 11_800 + 1
    lines = run_edited("jeopardy_risk", "the-last-clue").text.splitlines()
    assert max(lines, key=lambda line: line.split()[-1]).startswith(d(lock))
    page.holds("last-clue-words", f"11,800 11,000 10,400 3,000 65% {lock:,}")

    def chance(stake):
        ends = 15_000 + stake, 15_000 - stake
        return sum(leaders_chance([end, 8000]) for end in ends) / 2

    # Below these stakes you can't climb, and above them you can only fall further.
    best, held = chance(1001), leaders_chance([15_000 - 2999, 8000])
    assert chance(1000) < best == chance(2999) > chance(3000)
    steps = f"{2 * 8000:,} {held} {15_000 - 3000:,}"
    page.holds("choose-your-step", "15,000 8,000", steps, f"1,001 2,999 {best}")


def price(score, doubles):
    return next(m for m in count(0, 200) if 2**doubles * max(m, 2000) > score)


def run(who, number, cells, doubled=None):
    """One contestant's plays: some clues, and then a Daily Double (cell, wager)."""
    plays = [(who, (number, *cell)) for cell in cells]
    return [*plays, (who, (number, *doubled[0], doubled[1]))] if doubled else plays


def test_ties():
    examples = "10,000 7,000 14,000 4,000 20,000 6,000 15,000 9,000"
    given = f"{VALUES} 3 2000 16 2007 16,000 {examples}"
    with Prose("jeopardy_ties", given=given) as page:
        two, three = best_tie(2).bound // 2, best_tie(3).bound // 2
        for k in range(4):
            page.holds("cell-3", row(k, d(price(two, k)), d(price(three, k))))
        pair, trio = price(two, 1) + price(two, 2), 3 * price(three, 1)
        for score, among, cheapest in (two, 2, pair), (three, 3, trio):
            shares = (ks for ks in product(range(4), repeat=among) if sum(ks) <= 3)
            costs = [sum(price(score, k) for k in ks) for ks in shares]
            assert min(costs) == cheapest > BUDGET
        third = BUDGET // 600 * 200
        assert 4 * third == 2 * (BUDGET - third - 200) == two
        alone = j.best_game(ONE, final=False).total
        page.holds(
            "cell-3",
            f"{d(BUDGET)} {d(FACES)}",
            d(round(Fraction(4 * BUDGET, 3))),
            f"{d(third)} {d(third + 200)}",
            d(4 * third),
            f"pass {d(two)}",
            f"{d(third)} {d(2 * third)}",
            f"pass {d(three)}",
            f"pass {d(two)}",
            d(two // 2),
            f"200 {d(price(two, 1))}",
            f"2,000 {d(2000 * 2**3)}",
            f"pass {d(two)}",
            f"pass {d(three)}",
        )
        page.holds(
            "two-contestants",
            f"pass {d(two)}",
            f"{d(price(two, 2))} {d(price(two, 1))} {d(pair)}",
            d(pair - BUDGET),
            f"{d(two)} {d(2 * two)}",
        )
        page.holds(
            "cell-6",
            f"pass {d(three)}",
            f"3 {d(price(three, 1))} {d(trio)}",
            f"{d(three)} three {d(2 * three)}",
            d(alone),
        )
        page.holds("cell-15", d(alone))
        the_game_for_two(page)
        the_game_for_three(page)
        the_exercises_on_ties(page)


def the_game_for_two(page):
    plays = [
        *run("B", 1, ONE.cells[1:3]),
        *run("A", 1, ONE.cells[3:], ((1, 1), 17_400)),
        *run("A", 2, [(1, 3)], ((1, 1), 35_200)),
        *run("B", 2, TWO.cells[3:], ((1, 2), 35_200)),
        *((who, Play(3, wager=70_400)) for who in "AB"),
    ]
    a, b = ([j.replay_contest(plays[:n])[who] for n in range(63)] for who in "AB")
    assert a[-1] == b[-1] == best_tie(2).total
    page.holds(
        "two-contestants",
        f"{d(a[29])} {d(a[30])}",
        f"{d(a[31])} {d(a[32])}",
        f"{d(b[59] - b[30])} {d(b[59])}",
        d(a[-1]),
    )
    obvious = [("A", play) for play in j.best_game(ONE, final=False).plays]
    with pytest.raises(ValueError, match="has the pick: B or C"):
        j.replay_contest([*obvious, ("A", (2, 1, 1, 35_600))])


def the_game_for_three(page):
    plays = [("A", play) for play in j.best_game(ONE, final=False).plays]
    for who, columns in ("B", (1, 2, 3)), ("C", (4, 5, 6)):
        hidden, *rest = product(range(1, 6), columns)
        plays += run(who, 2, rest, (hidden, 17_600))
    scores = j.replay_contest(plays)
    total = 2 * scores["B"]
    plays += [(who, Play(3, wager=total - score)) for who, score in scores.items()]
    assert set(j.replay_contest(plays).values()) == {best_tie(3).total}
    page.holds(
        "cell-6",
        f"{d(scores['C'] // 2)} {d(scores['C'])}",
        f"{d(total - scores['A'])} three {d(total)}",
    )


def the_exercises_on_ties(page):
    plain = j.best_tie(rounds=[replace(board, daily_doubles=0) for board in MODERN])
    single = j.best_tie(rounds=[ONE, replace(TWO, daily_doubles=1)])
    assert (plain.total, single.total) == (plain.bound, single.bound)
    first, second = face_value(ONE) - 200, face_value(TWO) - 400
    low = single.total // 2
    share = low - 2 * first
    money, for_b = first + second, price(low, 1)
    assert (money - for_b - first) // 400 * 400 == share
    page.holds("cell-13", f"pass {d(2 * 6000)}", d(2 * 6000 - 9000))
    page.holds("cell-14", d(plain.total // 2), d(plain.total))
    page.holds(
        "cell-15",
        f"{d(first)} {d(second)}",
        d(money),
        d(2 * first),
        f"{d(share)} {d(low)}",
        f"{d(second - share)} {d(2 * (second - share))}",
        d(single.total),
        f"pass {d(low)}",
        d(price(low, 0)),
        d(money - price(low, 0)),
        f"{d(for_b)} {d(money - for_b)}",
        d(low - (money - for_b)),
        d(share),
    )


EDITS = {
    ("jeopardy", "change-the-boards"): [
        ([], "total=556_800"),
        ([("final=True", "final=False")], "total=278_400"),
        ([("second]", "second, second]")], "total=2_502_400"),
        ([("categories=6", "categories=2")], "total=172_800"),
        ([("categories=6", "categories=1")], ValueError("daily_doubles must be at")),
        ([("low[1:]", "[1, 2]")], ValueError("daily_double_values")),
    ],
    ("jeopardy", "order-the-board"): [
        ([], "averages $25,773.33"),
        ([("10 * column + row", "-row")], "No order does better"),
        ([("10 * column + row", "0")], "averages $23,800."),
        ([("mark(order)", "mark(order[:5])")], ValueError("is missing")),
    ],
    ("jeopardy_beyond", "chase-the-perfect-game"): [
        ([], "Once in 11,250"),
        ([("= None", "= tally")], "Never"),
        (
            [("= None", "= tally"), ("[(1, 1)]", "[(1, 5)]"), ("(1, 2)]]", "(1, 3)]]")],
            "Once in 6,290,776,898",
        ),
        ([("(1, 2)]]", "(2, 1)]]")], "Never"),
        ([("(1, 2)]]", "(1, 7)]]")], ValueError(r"orders\[1\] must be")),
    ],
    ("jeopardy_beyond", "place-them-yourself"): [
        ([], "which is $11.49 more"),
        ([("10 * row - 1", "1")], "No order does better"),
        ([("10 * row - 1", "column / 2")], "No order does better"),
        ([("10 * row - 1", "row - 2")], ValueError("0 or more, not -1")),
        ([("10 * row - 1", "0")], ValueError("positive in 1 or more categories")),
    ],
    ("jeopardy_risk", "skill-or-money"): [
        ([], "$20,000 wins 45.49%"),
        ([("[0.4, 0.7]", "0.5")], "$20,000 wins 60.00%"),
        ([("[0.4, 0.7]", "0.5"), ("=0,", "=0.3,")], "$20,000 wins 62.26%"),
        ([("20_000", "20,000")], ValueError("3 scores.* for 20,000 write 20000")),
        ([("0.7", "70")], ValueError("accuracy.* must be a number from 0 to 1")),
    ],
    ("jeopardy_risk", "tonights-scores"): [
        ([], "Second place, on $12,600: wager $1,400."),
        ([("$18,200", "26 600")], "The leader, on $26,600: wager $1,399."),
        ([("$7,000", "−400")], "on −$400: no wager"),
        ([("usual", "nothing")], "wins 100.00%, where the cover, $7,001, wins 50.00%"),
        ([("$18,200", "18.200")], ValueError("whole dollars, written like 18200")),
        ([('"$18,200"', "18,200")], ValueError("comma .* for 18,200 write 18200")),
    ],
    ("jeopardy_risk", "the-last-clue"): [
        ([], "$10,201 wins 68.2%"),
        ([("0.65", "0.3")], "$11,800 wins 30.0%"),
        ([("0.65", "1")], "$10,201 wins 100.0%"),
    ],
    ("jeopardy_ties", "tie-on-other-boards"): [
        ([], "total=326_400, bound=326_400"),
        ([("CELEBRITY", "OLDER")], "total=70_400, bound=70_400"),
        ([("CELEBRITY", "Round([100], 3, 0)"), ("=2", "=3")], "total=200,"),
        ([("CELEBRITY", "Round([100], 1)")], "total=0,"),
        ([("=2", "=3")], ValueError("try two contestants")),
    ],
    ("jeopardy_ties", "stage-a-tie"): [
        ([], "Aim for $2,800.\nA has $2,400.\nB has $2,400.\nC has $0."),
        (
            [
                ('("B", (1, 2, 1)),', '("A", (1, 1, 2)), ("B", (1, 2, 1)),'),
                ("1, 1, 400", "1, 1, 600"),
                ("1200", "1400"),
            ],
            "A has $2,800.\nB has $2,800.\nC has $0.",
        ),
        ([('"B", (1, 1, 1', '"A", (1, 1, 1')], ValueError("has the pick: B")),
        ([("1, 1, 400", "1, 1, 801")], ValueError("from 5 to 800")),
    ],
}


@pytest.mark.parametrize(
    ("page", "cell", "edits", "result"),
    [(*where, *case) for where, cases in EDITS.items() for case in cases],
)
def test_edits(page, cell, edits, result):
    if isinstance(result, ValueError):
        with pytest.raises(ValueError, match=str(result)):
            run_edited(page, cell, *edits)
    else:
        assert result in run_edited(page, cell, *edits).text


def test_the_last_clue_prices_no_impossible_chance_or_stake():
    cell = "jeopardy_risk", "the-last-clue"
    with pytest.raises(ValueError, match="right must be from 0 to 1, not 65"):
        run_edited(*cell, ("0.65", "65"))
    poorer = run_edited(*cell, ("= 11_800,", "= 11_500,")).text
    assert poorer.splitlines()[-1] == "$11,800 is too much"
