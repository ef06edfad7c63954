"""The wheel's pages: every number in their prose, and edits to their `try` cells."""

import math
import re
from fractions import Fraction
from itertools import count

import pytest

from riddler import showcase
from riddler._core.numbers import decimal, percent
from riddler.showcase import diagrams, plain
from tests.core.trusting import ask_only_once  # noqa: F401
from tests.pages.reading import Prose, cells, run_edited, tex
from tests.showcase.brute import Brute

GAME = showcase.solve()
WHEEL = GAME.rules.wheel
SEATS = GAME.win_probabilities


def stay(total, *previous, game=GAME):
    return game.move_values(total, previous)["stay"]


def spin(total, *previous, game=GAME):
    return game.move_values(total, previous)["spin"]


def spins_up_to(previous_for):
    """The highest first spin on which spinning is better, if all lower ones agree."""
    spun = [t for t in WHEEL if GAME.best_moves(t, previous_for(t)) == ("spin",)]
    assert spun == list(WHEEL[: len(spun)])
    return spun[-1]


def stay_from(least):
    return lambda turn: "stay" if turn.total >= max(least, turn.best) else "spin"


def row(*entries):
    return f"| {' | '.join(map(str, entries))} |"


def result(value):
    return f" {value}."


def dollars(amount):
    return f"${round(amount):,}"


def spin_off(players, **rules):
    leaders = showcase.outcomes(["optimal"] * players, only="leaders", **rules)
    return leaders.chance(lambda top: len(top) > 1)


def counted(*previous):
    """The key to a picture of 400 pairs: short or bust, and level."""
    key = diagrams.pairs(list(previous)).get_legend().texts
    short, bust, level, _ = (int(text.get_text().split(": ")[1]) for text in key)
    return short + bust, level


def small_wheel(page):
    small = showcase.solve(2, [25, 50, 75, 100])

    def yours(total):
        hers = (small.move_values(t, [total]).values() for t in small.rules.wheel)
        return [tex(1 - max(values)) for values in hers]

    worth = {total: tex(stay(total, game=small)) for total in (50, 75, 100)}
    assert small.best_moves(50, [50]) == ("stay", "spin")
    assert small.best_moves(50) == ("spin",)
    page.holds(
        "small-wheel",
        f"1 12 4 {yours(50)[0]}",
        f"stay {yours(50)[1]}",
        f"14 {' + '.join(yours(50))} {worth[50]}",
        *("{} {} {} {} {}".format(*yours(total), worth[total]) for total in (75, 100)),
        f"14 {worth[75]} {worth[100]} 0 0 {tex(spin(50, game=small))}",
        f"{128 * stay(50, game=small)} 128",
        f"50 1 1 {worth[50]}",
    )


def later_players(page):
    assert all(spin(t, t, 0) == Fraction(100 - t, 100) for t in WHEEL)
    assert all(spin(t, t) == spin(t, 0) for t in WHEEL)
    assert GAME.best_moves(50, [50, 0]) == ("stay", "spin")
    assert all(stay(t, t) == plain.hold(t, 2, 1) for t in WHEEL)
    short, level = counted(0, 50)
    held = Fraction(short, 400) + Fraction(level, 800)
    assert held == plain.hold(50, 1, 1) == stay(50, 0)
    assert (short, level) == (9 * 9, 9 + 20)
    page.holds(
        "small-wheel",
        f"40¢ {20 * spin(40, 40, 0)} 20",
        f"{tex(stay(5, 5, 0))} {tex(stay(5, 5, 5))}",
        f"{spins_up_to(lambda t: [t, 0])}¢",
        f"three {spins_up_to(lambda t: [t, t])}¢",
    )
    page.holds(
        "third-counted",
        f"{short}/400 {level}/400",
        f"{short} 400 {level} 400 12",
        tex(held),
        percent(held),
        *(
            row(f"{t}¢", *map(percent, (spin(t, 0), stay(t, 0), stay(t, t))))
            for t in range(45, 71, 5)
        ),
        f"{spins_up_to(lambda t: [0])}¢",
        f"{GAME.stay_from([0])}¢",
        f"{spins_up_to(lambda t: [t]) + 5}¢",
    )


def count_for_65(page):
    (short, level), (wins, halves) = counted(65), counted(0, 65)
    alone, shared = stay(65, 0), stay(65, 65)
    assert (short * alone + level * shared) / 400 == stay(65)
    assert short == level * level + 13
    assert counted(65, 65) == (short, level)
    assert 400 * shared == Fraction(short, 2) + Fraction(level, 3)
    assert 400 * alone == wins + Fraction(halves, 2)
    assert min(WHEEL, key=lambda t: abs(stay(t) - spin(t))) == 65
    page.holds("first-player", "65¢")
    page.holds(
        "first-counted",
        f"{level} 65¢ 13 busts",
        f"{level} {level} 13 {short} {level} share",
        f"65¢ {percent(alone)} {percent(shared)}",
        f"65 1 2 {short} 400 {decimal(100 * alone, 2)}",
        f"{level} 400 {decimal(100 * shared, 2)} {percent(stay(65))}",
        f"two 65¢ {short}/2 {level}/3 400",
        f"65¢ {wins} green {halves} grey {wins} {halves}/2 400",
    )


def first_player(page):
    stays, spins = ([move(t) for t in WHEEL] for move in (stay, spin))
    assert stays == sorted(stays) == [plain.stay(t, 0, 0, 2) for t in WHEEL]
    assert spins == sorted(spins)[::-1] == [plain.spin(t, 0, 0, 2) for t in WHEEL]
    assert SEATS[0] == sum(map(max, stays, spins)) / 20
    assert SEATS[0] < SEATS[1] < SEATS[2]
    safe = [stay(65 + more) for more in WHEEL if more <= 35]
    mean, out_of = sum(safe) / len(safe), 6 * 400**3
    assert all((chance * out_of).denominator == 1 for chance in SEATS)
    least, close = GAME.stay_from(), GAME.stay_from() - 5
    page.holds("answer", f"{least}¢")
    page.holds("read-answer", f"{least}¢")
    page.holds(
        "close-call",
        *(row(f"{t}¢", percent(stay(t)), percent(spin(t))) for t in (60, 65, 70, 75)),
    )
    page.holds(
        "second-look",
        f"{least}¢ {close}¢ {20 - len(safe)} 20",
        f"{close}¢",
    )
    page.holds(
        "seats",
        f"Stay {close}¢ {percent(stay(close), 1)}",
        percent(mean, 1),
        f"{len(safe)}/20 {percent(mean, 1)} {percent(spin(close), 1)}",
    )
    page.holds(
        "check",
        " ".join(f"{int(p * out_of):,}" for p in (*SEATS, 1)),
        "6 400 3 400 6",
    )


def chapter_exercises(page):
    wins = 20 * max(GAME.move_values(5, [0, 80]).values())
    tie = Fraction(1, 20) + Fraction(19, 20) * Fraction(1, 20)
    assert (1 - tie) ** 2 + tie * (1 - tie) + tie**2 / 3 == stay(100)
    assert wins / 20 * (1 + Fraction(15, 20)) == 1 - stay(80, 0)
    repainted = showcase.solve(wheel=[50] * 5 + list(WHEEL[5:]))
    assert [sum(t + s <= 100 for s in repainted.rules.wheel) for t in (65, 60)] == [
        2,
        3,
    ]
    page.holds(
        "last-to-spin",
        f"{float(wins)} 20 {WHEEL.index(80)}",
        f"{float(wins)} 20",
        f"{float(wins)} 20 1 15 20",
        result(1 - stay(80, 0)),
    )
    page.holds("perfect-spin", f"19 20 1 20 {tex(tie)}", f"2/3 {percent(stay(100))}")
    page.holds(
        "lopsided-wheel",
        f"65¢ {percent(spin(65))} {percent(spin(65, game=repainted))}",
        percent(stay(65, game=repainted)),
        f"{repainted.stay_from() - 5}¢ {repainted.stay_from()}¢",
    )
    page.holds(
        "shortcut",
        f"65¢ {percent(stay(65, game=showcase.solve(2)) ** 2)}",
        percent(stay(65)),
    )


def test_the_chapter():
    with Prose(
        "showcase", given="5 10 20 25 40 50 75 80 85 90 100 400 27 2017"
    ) as page:
        small_wheel(page)
        later_players(page)
        count_for_65(page)
        first_player(page)
        chapter_exercises(page)
        page.holds("four-players", "3", "20 2 50 3 90 1")


def test_the_chapters_tables_put_the_better_move_in_bold():
    def bold(chance, other):
        return f"**{percent(chance)}**" if chance > other else percent(chance)

    text = "\n".join(cell.source for cell in cells("showcase"))
    for t in range(45, 71, 5):
        assert row(*(bold(stay(t, best), spin(t, 0)) for best in (0, t))) in text
    for t in range(60, 76, 5):
        assert row(bold(stay(t), spin(t)), bold(spin(t), stay(t))) in text


def test_the_chapters_simulation_brackets_every_seat():
    (cell,) = (cell for cell in cells("showcase") if cell.id == "simulate")
    estimates = [showcase.simulate(seat=seat, games=10**6) for seat in (1, 2, 3)]
    ends = [f"{end:.2%}" for e in estimates for end in (e.mean, e.low, e.high)]
    assert re.findall(r"[\d.]+%", cell.outputs[0].text) == ends
    assert all(p in estimate for p, estimate in zip(SEATS, estimates, strict=True))


def endings(page):
    busts = [showcase.outcomes(only=seat)[0] for seat in (1, 2, 3)]
    assert max(busts) == busts[2]
    page.holds(
        "who-busts",
        f"{GAME.stay_from() - 5}¢ {percent(busts[0], 1)} 90¢ {percent(busts[2], 1)}",
    )


def bonus(page):
    prize = 1000 + Fraction(2 * 10_000 + 25_000, 20)
    changes, margin = showcase.bonus_changes(2)[:6], stay(55, 0) - spin(55, 0)
    assert changes[1].bonus == 20 * margin
    assert [change.seat for change in changes].index(1) == 5
    assert changes[5].bonus > 1
    for change in changes:
        seat = ("First", "Second", "Third")[change.seat - 1]
        tied = (", ahead", ", tied", ", tied with both")[change.tied_with]
        worth = dollars(prize / change.bonus) if change.bonus else "any sum"
        name = seat + tied * (change.seat > 1)
        page.holds(
            "changes", row(name, f"{change.before}¢", decimal(change.bonus, 3), worth)
        )
    page.holds(
        "bonus",
        dollars(prize),
        dollars(10 * prize),
        f"{changes[1].before}¢",
        f"{percent(stay(55, 0))} {percent(spin(55, 0))}",
        margin,
    )
    page.holds("changes", 20 * margin, f"{changes[0].before}¢")


def mistakes(page):
    def cost(least, seat):
        marked = showcase.mark(stay_from(least), seat=seat)
        return marked.best - marked.yours

    def coin(turn):
        return "spin" if turn.total < turn.best else {"stay": 0.5, "spin": 0.5}

    floors = [min(cost(least, seat) for least in WHEEL) for seat in (1, 2, 3)]
    assert floors[0] == 0 < min(floors[1:])
    assert max(cost(65, 1), cost(75, 1), cost(50, 2), cost(65, 2)) < 0.005
    page.holds(
        "mistakes-read",
        "Stay 65¢",
        f"{round(1 / cost(65, 1)):,}",
        f"70¢ {round(1 / cost(70, 3))}",
    )
    habits = {
        "Are perfect": GAME.strategy,
        "Always stay": stay_from(5),
        "Stay from 65¢": stay_from(65),
        "Stay from 80¢": stay_from(80),
        "Toss a coin": coin,
    }
    for name, habit in habits.items():
        card, reply = (
            showcase.evaluate([you, habit, habit]) for you in (GAME.strategy, "optimal")
        )
        chances = (percent(game.win_probabilities[0]) for game in (card, reply))
        page.holds("mistakes-read", row(name, f"{reply.stay_from()}¢", *chances))
    timid = showcase.evaluate(["optimal", stay_from(5), stay_from(5)]).win_probabilities
    gains = [new - old for new, old in zip(timid, SEATS, strict=True)]
    assert [gain > 0 for gain in gains] == [False, False, True]
    page.holds("mistakes-read", decimal(-100 * gains[1], 1))


def real_show(page):
    observed = [Fraction(share, 10_000) for share in (3017, 3381, 3605)]
    assert observed[0] < SEATS[0] < SEATS[1] < observed[1]
    gaps = [abs(real - ours) for real, ours in zip(observed, SEATS, strict=True)]
    assert max(gaps) == gaps[1] < 0.01
    needed = 4 * SEATS[1] * (1 - SEATS[1]) / gaps[1] ** 2
    assert needed > len(range(29, 47)) * 2 * 262  # two on every weekday
    page.holds(
        "real-show", "{} {} {}".format(*map(percent, observed)), percent(sum(observed))
    )
    page.holds("real-read", f"{int(round(needed, -3)):,}", "40")

    def her(turn):
        return GAME.strategy(turn._replace(left=min(turn.left, 1)))

    least = showcase.solve(2).stay_from()
    assert [showcase.mark(her, seat=s).verdict for s in (2, 3)] == ["perfect"] * 2
    seats = showcase.evaluate([her, "optimal", "optimal"]).win_probabilities
    assert seats == showcase.evaluate([stay_from(least), her, her]).win_probabilities
    gifts = [
        decimal(100 * abs(new - old), 2) for new, old in zip(seats, SEATS, strict=True)
    ]
    assert round(100 * (SEATS[0] - seats[0])) == 1
    page.holds(
        "short-sighted-read",
        f"{least}¢ {percent(SEATS[0])} {percent(seats[0])}",
        *gifts[1:],
    )


def studio_exercises(page):
    busts = showcase.outcomes([stay_from(50), "optimal", "optimal"], only=1)[0]
    seats = [
        GAME.strategy,
        lambda t: "stay" if t.total >= 55 else "spin",
        GAME.strategy,
    ]
    heedless = showcase.evaluate(seats).win_probabilities
    assert heedless[0] - SEATS[0] > heedless[2] - SEATS[2] > 0
    assert 0 < abs(heedless[1] - SEATS[0]) < 1e-4
    even = 20 * (stay(65, 65, 0) - spin(65, 65, 0))
    assert showcase.solve(bonus=even).best_moves(65, [65, 0]) == ("stay", "spin")
    safe = 20 * spin(65, 65, 0)
    page.holds("cautious", "45¢", f"nine 45¢ {400 * busts} 400 {busts}")
    page.holds("tempted", "65¢", safe, f"{safe} 20 {even}")
    page.holds(
        "heedless", "stay 55¢", "55¢", f"{percent(SEATS[1])} {percent(heedless[1])}"
    )


def test_the_studio():
    rules = "5 10 20 70 100 1,000 10,000 25,000 2008 29 46"
    with Prose("showcase_beyond", given=rules) as page:
        endings(page)
        bonus(page)
        mistakes(page)
        real_show(page)
        studio_exercises(page)


def crowds(page):
    games = {players: showcase.solve(players) for players in range(2, 21)}
    for players, game in games.items():
        assert list(game.win_probabilities) == sorted(set(game.win_probabilities))
        assert game.stay_from() > 100 * showcase.continuous(players).thresholds[0]
    assert games[20].stay_from([0] * 15) == games[5].stay_from()
    shared = {players: spin_off(players) for players in range(2, 15)}
    assert list(shared.values()) == sorted(shared.values())
    usual = min(players for players in shared if shared[players] > 0.5)
    page.holds(
        "crowd-read",
        "{}¢ {}¢ five {}¢".format(
            *(games[players].stay_from() for players in (2, 5, 20))
        ),
    )
    page.holds(
        "seats-read",
        f"{percent(shared[3], 1)} {usual}",
        "2 101 2",
    )


def no_segments(page):
    two, three = showcase.continuous(2), showcase.continuous(3)
    (a, _), (b, *_) = two.thresholds, three.thresholds
    on_six = two.move_values(0.6)
    assert on_six == pytest.approx({"stay": 0.6**2, "spin": (1 - 0.6**3) / 3})
    assert three.move_values(a)["stay"] == pytest.approx(a**4)
    assert 5 * b**4 + b**5 == pytest.approx(1)
    assert 0.648 < b < 0.65
    page.holds(
        "one-rival",
        f"0.6 2 {decimal(on_six['stay'], 2)}",
        "1 3 3",
        decimal(on_six["spin"], 2),
        f"2 1 3 3 {decimal(a, 6)}",
    )
    # The two triangles, for totals on both sides of the rivals' thresholds.
    for total in 0.1, 0.35, 0.6, 0.9:
        fails = [(total**2 + max(total, c) ** 2) / 2 for c in (0, a, b)]
        worth = showcase.continuous(4).move_values(total)["stay"]
        assert worth == pytest.approx(math.prod(fails))
    smooth, safe = three.move_values(0.65), [t for t in WHEEL if t > 65]
    # If every tie were yours, staying would be as before, and spinning would be better.
    assert smooth["stay"] == pytest.approx(0.65**4)
    assert sum((t / 100) ** 4 for t in safe) / 20 > spin(65) > smooth["spin"]
    page.holds("continuous", len(WHEEL) ** 2)
    page.holds(
        "proved",
        decimal(a, 2),
        f"5 4 5 1 {decimal(b, 6)} 65¢",
        f"0.65 {percent(smooth['stay'])} {percent(smooth['spin'])}",
        f"65¢ {percent(stay(65))}",
        f"{sum(safe) // len(safe)}¢ {(0.65 + 1) / 2} {percent(spin(65))}",
    )


def any_spins(page):
    two, three = (showcase.continuous(players, None) for players in (2, 3))
    survives = two.move_values(0.6)["stay"]
    assert survives == pytest.approx(1 - 0.4 * math.exp(0.6))
    chased = three.move_values(0.3)["stay"] / two.move_values(0.3)["stay"]
    assert chased == pytest.approx(two.move_values(two.thresholds[0])["stay"])
    before, after = showcase.continuous().win_probabilities, three.win_probabilities
    page.holds(
        "laps-read",
        "t^3",
        f"order {math.factorial(3)} t^3/{math.factorial(3)}",
        decimal(math.e, 3),
        "3 6",
        percent(0.6**2, 0),
        percent(survives, 0),
        decimal(two.thresholds[0], 4),
        f"{decimal(three.thresholds[0], 4)} three",
        f"{percent(before[0])} {percent(after[0])}",
        f"{percent(before[2])} {percent(after[2])}",
    )


def crowd_exercises(page):
    outright, shared = sum(k**2 for k in range(20)), spin_off(3, spins=1)
    assert 8000 - 3 * outright == 8000 * shared
    half = showcase.continuous(2, 3).move_values(0.5)["stay"]
    assert half == pytest.approx(1 - (1 + 1 / 2 + 1 / 8) / 2)
    least = next(n for n in count(2) if showcase.solve(n).stay_from() == 100)
    chances = showcase.solve(40).win_probabilities
    level = chances.count(chances[0])
    assert level == 40 - (least - 1)
    assert chances[level] > chances[0]
    page.holds(
        "one-spin-each",
        f"1 19 {outright:,}",
        f"{outright:,} {20**3:,}",
        f"{8000 * shared} {shared}",
    )
    page.holds(
        "three-tries",
        "18",
        f"12 18 {tex(Fraction(round(16 * (1 - half)), 16))}",
        percent(half),
    )
    miss = [0.95 ** (2 * rivals) for rivals in (least - 2, least - 1)]
    assert miss[0] > 1 / 20 > miss[1]
    page.holds(
        "never-enough",
        f"0.95 2 {least - 2} {percent(miss[0], 1)}",
        f"{least - 1} {percent(miss[1], 1)} {least}",
    )
    page.holds("level-seats", least - 1, level)


def test_the_crowds():
    with Prose("showcase_crowds", given="12 20 40 95 100 0.6") as page:
        crowds(page)
        no_segments(page)
        any_spins(page)
        crowd_exercises(page)


@pytest.mark.parametrize(
    ("edits", "rules", "shown"),
    [
        ([], {}, "stay from 75¢"),
        ([("spins=2", "spins=3")], {"spins": 3}, "3 spins"),
        ([("spins=2", "spins=None")], {"spins": 21}, "any number of spins"),
        ([("players=4", "players=1")], {"players": 1}, "no choice"),
        ([("range(5, 101, 5)", "[10, 20, 30]")], {"wheel": [10, 20, 30]}, "spin again"),
        (
            [("range(5, 101, 5)", "{20: 2, 50: 3, 90: 1}")],
            {"wheel": [20, 20, 50, 50, 50, 90]},
            "bust over 100¢",
        ),
    ],
)
def test_changing_a_rule(edits, rules, shown):
    game = run_edited("showcase", "change-a-rule", *edits).value
    assert game.rules == showcase.solve(**{"players": 4, "limit": 100, **rules}).rules
    assert shown in game._repr_html_()
    assert "None" not in game._repr_html_()


def test_mapping_a_seat():
    first = run_edited("showcase", "map-a-seat", ("seat=2", "seat=1")).text
    stays = sum(plain.stay(t, 0, 0, 4) >= plain.spin(t, 0, 0, 4) for t in WHEEL)
    assert f"stay in {stays}, spin in {20 - stays}" in first
    assert (
        "either in 1" in run_edited("showcase", "map-a-seat", ("seat=2", "seat=5")).text
    )
    assert (
        "no move" in run_edited("showcase", "map-a-seat", ("spins=2", "spins=1")).text
    )


def test_the_challenge_can_be_won_from_the_page():
    start = run_edited("showcase", "write-a-rule").value
    assert start.yours < start.best
    tied = "turn.holders * (turn.total == turn.best)"
    card = f"[[5, 50, 70], [55, 70], [70]][turn.left][{tied}]"
    won = run_edited("showcase", "write-a-rule", ("60", card))
    assert won.value.yours == Fraction(1, 3)
    assert "Full marks" in won.text
    nearly = run_edited("showcase", "write-a-rule", ("60", card), ("50, 70", "50, 65"))
    assert "wins 36.224% (the best is 36.225%)" in nearly.text
    mix = ('"stay"', '{"stay": 0.1, "spin": 0.9}')
    assert run_edited("showcase", "write-a-rule", mix).value.yours < start.yours


@pytest.mark.parametrize(
    "edits",
    [
        [('["optimal", habit, habit]', '["optimal", habit]')],
        [('["optimal", habit, habit]', '[habit, "optimal"]'), ("< 90", "< 101")],
        [(", habit]", "]"), ('y": 0.5', 'y": 0.25'), ("0.5", "0.75")],
    ],
)
def test_giving_the_rivals_a_habit(edits):
    ran = run_edited("showcase_beyond", "give-them-a-habit", *edits)
    seats = ["optimal", ran.names["habit"]][:: -1 if "[habit" in edits[0][1] else 1]
    tree = Brute(2, WHEEL, 100, 2, 0, seats)
    assert ran.value.win_probabilities == tree.chances()


def test_spin_offs_in_a_crowd():
    def drawn(*edits):
        return run_edited("showcase_crowds", "spin-offs-in-a-crowd", *edits).text

    assert drawn(("[2, 4, 8, 14]", "[1, 3]")).endswith("0.00% at 1, 11.86% at 3")
    finer = drawn(("[2, 4, 8, 14]", "[3]"), ("range(5, 101, 5)", "range(2, 101, 2)"))
    assert percent(spin_off(3, wheel=range(1, 51))) in finer


def test_a_wheel_with_no_segments():
    def solved(*edits):
        return run_edited("showcase_crowds", "no-segments", *edits).value

    assert round(solved(("=4", "=2")).thresholds[0], 4) == 0.5706
    assert round(solved(("=4", "=2"), ("None", "2")).thresholds[0], 6) == 0.532089
    assert solved(("None", "1")).win_probabilities == pytest.approx([0.25] * 4)
    assert solved(("None", "10**6")) == solved()


@pytest.mark.parametrize(
    ("page", "cell", "edit", "message"),
    [
        ("showcase", "change-a-rule", ("101", "201"), "wheel, with limit=100"),
        ("showcase", "change-a-rule", ("=4", "=4000"), "too large.*players=4000"),
        ("showcase", "map-a-seat", ("seat=2", "seat=6"), "seat .* 1 to 5, not 6"),
        ("showcase", "write-a-rule", ('return "spin"', "return"), "not None"),
        ("showcase_beyond", "give-them-a-habit", ("0.5,", "0.7,"), "add up to 1"),
        ("showcase_crowds", "spin-offs-in-a-crowd", ("14", "500"), "too large"),
        ("showcase_crowds", "no-segments", ("=4", "=0"), "players .* not 0"),
    ],
)
def test_an_odd_edit_gets_a_clear_error(page, cell, edit, message):
    with pytest.raises((TypeError, ValueError), match=message):
        run_edited(page, cell, edit)
