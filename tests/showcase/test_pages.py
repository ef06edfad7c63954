"""The wheel's pages: every number in their prose, and edits to their `try` cells."""

import math
from fractions import Fraction
from itertools import count, product

import pytest

from riddler import showcase
from riddler._core.numbers import decimal, percent
from riddler.showcase import plain
from tests.pages.reading import Prose, cells, run_edited, tex
from tests.showcase.brute import Brute

GAME, ENDS = showcase.solve(), showcase.outcomes()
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


def small_wheel(page):
    small = showcase.solve(2, [25, 50, 75, 100])

    def yours(total):
        hers = (small.move_values(t, [total]).values() for t in small.rules.wheel)
        return [tex(1 - max(values)) for values in hers]

    worth = {total: tex(stay(total, game=small)) for total in (50, 75, 100)}
    assert small.best_moves(50, [50]) == ("stay", "spin")
    assert small.best_moves(50) == ("spin",)
    page.says(
        rf"$(1 + \frac12)/4 = {yours(50)[0]}$",
        f"so she stays. Your chance is ${yours(50)[1]}$",
        rf"\frac14\left({' + '.join(yours(50))}\right) = {worth[50]}",
        *(
            "leave you ${}$, ${}$, ${}$ and ${}$, ".format(*yours(total))
            + f"which average ${worth[total]}$"
            for total in (75, 100)
        ),
        rf"\frac14\left({worth[75]} + {worth[100]} + 0 + 0\right)"
        f" = {tex(spin(50, game=small))}",
        rf"only $\frac{{{128 * stay(50, game=small)}}}{{128}}$",
        f"H(50, 1, 1) = {worth[50]}",
    )


def later_players(page):
    assert all(spin(t, t, 0) == Fraction(100 - t, 100) for t in WHEEL)
    assert all(spin(t, t) == spin(t, 0) for t in WHEEL)
    assert GAME.best_moves(50, [50, 0]) == ("stay", "spin")
    assert all(stay(t, t) == plain.hold(t, 2, 1) for t in WHEEL)
    behind = [first for first in WHEEL if first < 50]
    totals = [first + second for first, second in product(behind, WHEEL)]
    short, level = sum(not 50 <= t <= 100 for t in totals), totals.count(50)
    held = Fraction(short, 400) + Fraction(level + 20, 800)
    assert held == plain.hold(50, 1, 1) == stay(50, 0)
    page.says(
        f"From 40¢, say, {20 * spin(40, 40, 0)} of the 20",
        f"${tex(stay(5, 5, 0))}$ against one other holder, and ${tex(stay(5, 5, 5))}$",
        f"two-way tie she spins on {spins_up_to(lambda t: [t, 0])}¢ or less",
        f"three-way tie she spins on {spins_up_to(lambda t: [t, t])}¢ or less",
        f"on 5¢ to {behind[-1]}¢. From each, {short // len(behind)} second spins fail",
        f"That is {short} pairs short and {level} level",
        f"$p = {short}/400$ and $q = {level + 20}/400$",
        rf"\frac{{{short}}}{{400}} + \frac{{{level + 20}}}{{400}} \cdot \frac12",
        f"&= {tex(held)}",
        f"That is {percent(held)}",
        *(
            row(f"{t}¢", *map(percent, (spin(t, 0), stay(t, 0), stay(t, t))))
            for t in range(45, 71, 5)
        ),
        f"Ahead on {spins_up_to(lambda t: [0])}¢, he does better to risk",
        f"from {GAME.stay_from([0])}¢ he keeps it",
        f"threshold rises to {spins_up_to(lambda t: [t]) + 5}¢",
    )


def first_player(page):
    stays, spins = ([move(t) for t in WHEEL] for move in (stay, spin))
    assert stays == sorted(stays) == [plain.stay(t, 0, 0, 2) for t in WHEEL]
    assert spins == sorted(spins)[::-1] == [plain.spin(t, 0, 0, 2) for t in WHEEL]
    assert SEATS[0] == sum(map(max, stays, spins)) / 20
    assert SEATS[0] < SEATS[1] < SEATS[2]
    safe = [stay(65 + more) for more in WHEEL if more <= 35]
    mean, out_of = sum(safe) / len(safe), 6 * 400**3
    assert mean > 3 * stay(65)
    assert all((chance * out_of).denominator == 1 for chance in SEATS)
    least, close = GAME.stay_from(), GAME.stay_from() - 5
    page.says(
        f"tay on {least}¢ or more",
        *(row(f"{t}¢", percent(stay(t)), percent(spin(t))) for t in (60, 65, 70, 75)),
        f"decision on {least}¢ is comfortable. The one on {close}¢ is close",
        f"From {close}¢, {20 - len(safe)} of the 20 segments bust you",
        f"{close}¢ usually loses",
        f"Staying on {close}¢ wins only {percent(stay(close), 1)}",
        f"win {percent(mean, 1)} on average",
        f"{len(safe)}/20 of {percent(mean, 1)} is {percent(spin(close), 1)}",
        "{:,}, {:,} and {:,} out of ".format(*(int(p * out_of) for p in SEATS))
        + f"{out_of:,}",
        r"$6 \times 400^3$: there are 400 pairs of spins for each player, and the 6",
        f"the choice on {close}¢",
    )


def chapter_exercises(page):
    wins = 20 * max(GAME.move_values(5, [0, 80]).values())
    tie = Fraction(1, 20) + Fraction(19, 20) * Fraction(1, 20)
    assert (1 - tie) ** 2 + tie * (1 - tie) + tie**2 / 3 == stay(100)
    assert wins / 20 * (1 + Fraction(15, 20)) == 1 - stay(80, 0)
    repainted = showcase.solve(wheel=[50] * 5 + list(WHEEL[5:])).stay_from()
    assert repainted < GAME.stay_from()
    page.says(
        f"{float(wins)} wins out of 20. The other {WHEEL.index(80)} leave you behind",
        f"which is {float(wins)} out of 20 again",
        rf"$\frac{{{float(wins)}}}{{20}} \times (1 + \frac{{15}}{{20}})$",
        result(1 - stay(80, 0)),
        rf"\frac{{19}}{{20}} \cdot \frac{{1}}{{20}} = {tex(tie)}",
        f"r^2/3$, which is {percent(stay(100))}",
        f"falls to {repainted}¢",
        f"on 65¢ it gives {percent(stay(65, game=showcase.solve(2)) ** 2)}",
        f"the truth is {percent(stay(65))}",
    )


def test_the_chapter():
    with Prose(
        "showcase", given="5 10 20 25 40 50 75 80 85 90 100 400 27 2017"
    ) as page:
        small_wheel(page)
        later_players(page)
        first_player(page)
        chapter_exercises(page)
        page.says("wheel={20: 2, 50: 3, 90: 1}", "spins=3")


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
    assert cell.outputs[0].text.splitlines() == list(map(repr, estimates))
    assert all(p in estimate for p, estimate in zip(SEATS, estimates, strict=True))


def endings(page):
    totals = [ENDS.map(lambda t, seat=seat: t[seat]) for seat in range(3)]
    busts, means = [t[0] for t in totals], [t.mean() for t in totals]
    assert (max(busts), min(means)) == (busts[2], means[2])
    low = ENDS.given(lambda t: max(t) < 50)
    assert low.chance(lambda t: t[:2] == (0, 0)) > 0.5
    third_busts = ENDS.chance(lambda t: t[2] == 0)
    # She busts when not behind only from a tie, on a first spin equal to the best.
    gambles = sum(
        chance * Fraction(max(pair), 100) / 20
        for pair, chance in ENDS.map(lambda t: t[:2]).items()
        if max(pair) and GAME.best_moves(max(pair), pair) == ("spin",)
    )
    assert gambles < third_busts / 50
    winner = ENDS.map(max)
    page.says(
        f"{percent(spin_off(3))}, or about one Showdown in {round(1 / spin_off(3))}",
        f"{winner.mode()}¢ wins {percent(winner[100], 1)} of Showdowns",
        f"once in {round(1 / ENDS[100, 100, 100]):,} Showdowns",
        f"spins again on as much as {spins_up_to(lambda t: [])}¢",
        f"in {percent(busts[2], 1)} of games, and the first in only "
        f"{percent(busts[0], 1)}",
        f"{round(means[2])}¢ against the first player's {round(means[0])}¢",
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
        page.says(row(name, f"{change.before}¢", decimal(change.bonus, 3), worth))
    naive = 20 * (stay(70) - spin(70))
    keen = showcase.solve(bonus=naive)
    moves = [keen.best_moves(70, previous) for previous in ([70], [70, 70], [70, 0])]
    assert moves == [("spin",), ("spin",), ("stay",)]
    assert stay(70, game=keen) > stay(70)
    page.says(
        f"worth {dollars(prize)} on average",
        f"worth {dollars(10 * prize)}, say, then the bonus is worth a tenth",
        f"ahead on {changes[1].before}¢",
        f"{percent(stay(55, 0))} to {percent(spin(55, 0))}",
        f"a margin of exactly {margin}",
        f"is over {20 * margin}, or about {decimal(20 * margin, 3)}",
        f"even choice on {changes[0].before}¢",
        f"margin on 70¢ in the chapter suggests a change at $B = {decimal(naive, 3)}$",
        f"keeps her 70¢ until $B$ passes {20 * (stay(70, 70, 0) - spin(70, 70, 0))}",
    )


def mistakes(page):
    def cost(least, seat):
        marked = showcase.mark(stay_from(least), seat=seat)
        return marked.best - marked.yours

    def coin(turn):
        return "spin" if turn.total < turn.best else {"stay": 0.5, "spin": 0.5}

    floors = [min(cost(least, seat) for least in WHEEL) for seat in (1, 2, 3)]
    assert floors[0] == 0 < min(floors[1:])
    page.says(
        "Staying on 65¢ in the first seat",
        f"one extra game in {round(1 / cost(65, 1)):,}",
        f"holds out for 70¢ loses one extra game in {round(1 / cost(70, 3))}",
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
        page.says(row(name, f"{reply.stay_from()}¢", *chances))
    timid = showcase.evaluate(["optimal", stay_from(5), stay_from(5)]).win_probabilities
    gains = [new - old for new, old in zip(timid, SEATS, strict=True)]
    assert [gain > 0 for gain in gains] == [False, False, True]
    page.says(f"costs him {decimal(-100 * gains[1], 1)} points")


def real_show(page):
    observed = [Fraction(share, 10_000) for share in (3017, 3381, 3605)]
    assert observed[0] < SEATS[0] < SEATS[1] < observed[1]
    needed = 4 * SEATS[0] * (1 - SEATS[0]) / (SEATS[0] - observed[0]) ** 2
    assert needed / len(range(29, 47)) > 1000
    timid = showcase.evaluate([stay_from(60), GAME.strategy, GAME.strategy])
    page.says(
        "{}, {} and {} of the wins".format(*map(percent, observed)),
        f"add up to {percent(sum(observed))}",
        "from 60¢, the shares would be {}, {} and {}".format(
            *(percent(chance, 1) for chance in timid.win_probabilities)
        ),
        f"about {int(round(needed, -3)):,} Showdowns",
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
    reply = showcase.evaluate(["optimal", lambda turn: {"stay": 0.5, "spin": 0.5}])
    even = 20 * (stay(65, 65, 0) - spin(65, 65, 0))
    assert showcase.solve(bonus=even).best_moves(65, [65, 0]) == ("stay", "spin")
    safe = 20 * spin(65, 65, 0)
    page.says(
        "spins again on 45¢ or less",
        f"nine from 45¢. That is {400 * busts} of the 400 pairs of spins, or {busts}",
        "ties with one rival on 65¢",
        f"on the {safe} safe segments",
        f"$({safe} + B)/20$. That equals a half when $B$ is {even}",
        "stays from 55¢, even",
        "he has 55¢ or more",
        f"from {percent(SEATS[1])} to {percent(heedless[1])}",
        f"you should stay from {reply.stay_from()}¢",
        result(percent(reply.win_probabilities[0])),
    )


def test_the_studio():
    rules = "5 10 20 70 85 90 100 1,000 10,000 25,000 2008 29 46"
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
    shared = {players: spin_off(players) for players in [*range(2, 16), 20]}
    assert list(shared.values()) == sorted(shared.values())
    usual = min(players for players in shared if shared[players] > 0.5)
    first, *_, last = games[20].win_probabilities
    page.says(
        f"{len(WHEEL) + 1} ways to finish",
        "from {}¢ with two players to {}¢ with five and {}¢ with twenty".format(
            *(games[players].stay_from() for players in (2, 5, 20))
        ),
        f"{percent(SEATS[2])} is {decimal(3 * SEATS[2], 2)} times a third",
        f"the first wins {percent(first)} of the time and the last {percent(last)}",
        f"in {percent(shared[3], 1)} of games, but from {usual} players on",
        f"twenty need one in {percent(shared[20], 1)}",
        "range(2, 101, 2)",
    )


def no_segments(page):
    two, three = showcase.continuous(2), showcase.continuous(3)
    (a, _), (b, *_) = two.thresholds, three.thresholds
    on_six = two.move_values(0.6)
    assert on_six == pytest.approx({"stay": 0.6**2, "spin": (1 - 0.6**3) / 3})
    assert three.move_values(a)["stay"] == pytest.approx(a**4)
    assert 5 * b**4 + b**5 == pytest.approx(1)
    assert 0.648 < b < 0.65
    by_hand = a**4 / 4 + (1 + a) * (1 - a**3) / 3
    assert by_hand == pytest.approx(two.win_probabilities[0])
    fine = showcase.outcomes([stay_from(60), "optimal"], wheel=range(1, 101), only=1)
    page.says(
        f"0.6^2 = {decimal(on_six['stay'], 2)}",
        r"\frac{1 - t^3}{3}",
        f"that is about {decimal(on_six['spin'], 2)}",
        f"$a^2 = (1 - a^3)/3$, and that is $a = {decimal(a, 6)}$",
        f"at least {decimal(a, 6)}",
        "worth $t^4$",
        f"$5a^4 + a^5 = 1$, and its root is {decimal(b, 6)}",
        f"under* {GAME.stay_from() - 5}¢",
        f"makes {GAME.stay_from() - 5}¢ a spin",
        f"the density there is {decimal(100 * fine[40], 1)}",
        f"The density there is {decimal(100 * fine[90], 1)}",
        f"stays from $a = {decimal(a, 6)}$",
        f"comes to {decimal(by_hand, 6)}",
        row("None", decimal(b, 4), percent(three.win_probabilities[0], 3)),
    )
    gaps = []
    for segments in (20, 100, 1000, 10_000):
        game = showcase.solve(wheel=range(1, segments + 1), exact=False)
        least, chance = game.stay_from() / segments, game.win_probabilities[0]
        page.says(row(f"{segments:,}", decimal(least, 4), percent(chance, 3)))
        gaps.append(segments * (chance - three.win_probabilities[0]))
    assert 0 < max(gaps) < 1.25 * min(gaps)


def any_spins(page):
    two, three = (showcase.continuous(players, None) for players in (2, 3))
    survives = two.move_values(0.6)["stay"]
    assert survives == pytest.approx(1 - 0.4 * math.exp(0.6))
    before, after = showcase.continuous().win_probabilities, three.win_probabilities
    page.says(
        r"\frac{t^3}{6}",
        f"its volume is $t^3/{math.factorial(3)}$",
        f"e = {decimal(math.e, 3)}",
        f"survive {percent(0.6**2, 0)} of the time",
        f"now survives only {percent(survives, 0)}",
        f"{decimal(two.thresholds[0], 4)} with two players",
        f"{decimal(three.thresholds[0], 4)} with three",
        f"falls from {percent(before[0])} to {percent(after[0])}",
        f"rises from {percent(before[2])} to {percent(after[2])}",
    )


def crowd_exercises(page):
    squares, shared = sum(k**2 for k in range(20)), spin_off(3, spins=1)
    assert 8000 - 3 * squares == 8000 * shared
    half = showcase.continuous(2, 3).move_values(0.5)["stay"]
    assert half == pytest.approx(1 - (1 + 1 / 2 + 1 / 8) / 2)
    least = next(n for n in count(2) if showcase.solve(n).stay_from() == 100)
    chances = showcase.solve(40).win_probabilities
    level = chances.count(chances[0])
    assert level == 40 - (least - 1)
    assert chances[level] > chances[0]
    page.says(
        f"from 1 to 19 add up to {squares:,}",
        f"in {squares:,} of the {20**3:,} ways",
        f"leaves {8000 * shared} for a spin-off, or {shared}",
        r"a third with chance $\frac18$",
        rf"\frac12 + \frac18) = {tex(Fraction(round(16 * (1 - half)), 16))}",
        f"leaves you {percent(half)}",
        f"happens with {least} players",
        f"with {least - 1} or more still to come",
        f"the first {level} seats",
    )


def test_the_crowds():
    with Prose("showcase_crowds", given="12 20 40 95 100 0.2 0.4 0.6 0.8 0.9") as page:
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


def test_asking_a_question():
    def ask(*edits):
        return run_edited("showcase_beyond", "ask-a-question", *edits).value

    assert min(ask()) == 70
    assert dict(ask(("max(totals)", "totals[0]"))) == {70: 1}
    third = ask(("max(totals)", "totals[2]"), ("totals[0] == 70", "True"))
    assert third == showcase.outcomes(only=3)
    busts = ask(("max(totals)", "totals.count(0)"), ("totals[0] == 70", "True"))
    assert busts.mean() == sum(map(Fraction, ["0.2275", "0.2623", "0.316582546875"]))
    assert ask(("max(totals)", "totals")).mode()[0] == 70


@pytest.mark.parametrize(
    "edits",
    [
        [('["optimal", habit, habit]', '["optimal", habit]')],
        [('["optimal", habit, habit]', '[habit, "optimal"]'), ("< 90", "< 101")],
        [(", habit]", "]"), ('0.5, "spin": 0.5', '0.25, "spin": 0.75')],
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
        ("showcase_beyond", "ask-a-question", ("* 3", "* 10"), "only='leaders'"),
        ("showcase_beyond", "ask-a-question", ("== 70", "== 5"), "true of some"),
        ("showcase_beyond", "give-them-a-habit", ("0.5,", "0.7,"), "add up to 1"),
        ("showcase_crowds", "spin-offs-in-a-crowd", ("14", "500"), "too large"),
        ("showcase_crowds", "no-segments", ("=4", "=0"), "players .* not 0"),
    ],
)
def test_an_odd_edit_gets_a_clear_error(page, cell, edit, message):
    with pytest.raises((TypeError, ValueError), match=message):
        run_edited(page, cell, edit)
