"""What the Coinball pages say is what the library finds, whatever a reader edits."""

from fractions import Fraction
from functools import cache, partial
from math import ceil, comb, log10, sqrt

import pytest

from riddler import coinball
from riddler._core.numbers import decimal, percent
from riddler.coinball.limits import _most_tosses, table_fits
from riddler.coinball.long_games import TRIMMED
from riddler.coinball.plain import win_chance
from tests.coinball import brute
from tests.coinball.helpers import rules_of
from tests.core.trusting import ask_only_once  # noqa: F401
from tests.pages.reading import Prose, cells, run_edited, tex, try_cells

HALF = Fraction(1, 2)
OPPONENTS = {"Rusher": "rush", "Passer": "pass", "Perfect": "optimal"}
solve = cache(coinball.solve)


def chance(*rules, **changes):
    return solve(*rules, **changes).win_probability


def points(gap, digits=2):
    return decimal(100 * gap, digits)


def signed(lead):
    return f"{lead:+}" if lead else "0"


def last_toss(lead, yours=True):
    return solve(1, first=yours, lead=lead)


def states(game):
    return [(left, lead) for left in game.turns() for lead in game.leads(left)]


def failures(game):
    """The states in which the rule of thumb is wrong. It is silent when level."""
    return [
        s for s in states(game) if s[1] and brute.thumb(*s) not in game.best_moves(*s)
    ]


def names_in(page, cell_id):
    names = {"coinball": coinball}
    exec(next(cell.source for cell in cells(page) if cell.id == cell_id), names)
    return names


def test_the_chapter():
    rusher, passer, perfect = (solve(100, name) for name in OPPONENTS.values())
    given = "100 50 13 2017 3 0.5 0.4 0.55 101 999 1,000 49 99"
    with Prose("coinball", given) as page:
        page.holds(
            "answer",
            percent(rusher.win_probability),
            percent(passer.win_probability),
            percent(chance(first=False)),
        )
        page.holds(
            "why",
            f"rusher {percent(rusher.win_probability)}",
            f"passer {percent(passer.win_probability)}",
            percent(chance(first=False)),
        )
        page.holds("change-a-rule", percent(rusher.win_probability))
        gains = set()
        for lead in range(-3, 4):
            rush, pass_ = last_toss(lead).move_values(1, lead).values()
            best = "either" if rush == pass_ else last_toss(lead).verdict(1, lead)
            page.holds("by-hand", f"{signed(lead)} {rush} {pass_} {best}")
            gains.add(abs(rush - pass_))
        last = {lead: tex(last_toss(lead).win_probability) for lead in range(-2, 3)}
        rush, pass_ = last_toss(-1).move_values(1, -1).values()
        (two,) = set(solve(2).move_values(2, 0).values())
        (gain,) = map(tex, gains - {0})
        page.holds(
            "by-hand",
            tex(rush),
            f"three {tex(pass_)}",
            gain,
            f"{last[-1]} {last[1]} {tex(1 - two)}",
            f"{last[-2]} {last[2]} {tex(1 - two)}",
            tex(two),
            f"2 0 {tex(two)}",
            f"{tex(chance(0))} 0",
            rf"\t{tex(HALF)[1:]} 1",
            rf"\t{tex(HALF)[1:]} 1",
        )
        page.holds("last-caller", f"rush {gain}", f"pass {gain}")
        page.holds("one-decision", f"pass {gain}")
        rush, pass_ = (percent(v, 1) for v in perfect.move_values(6, -4).values())
        final = coinball.outcomes(opponent="rush")
        won, lost = (final.given(side).mean() for side in ((0).__lt__, (0).__gt__))
        even = tex(coinball.evaluate("pass", opponent="rush"))
        page.holds("read-curves", f"pass {pass_} rush {rush}")
        page.holds("first-or-last", decimal(won, 1), decimal(-lost, 1))
        page.holds("last-caller", even, even, even)
        assert {lead for _, lead in failures(rusher)} == {-1}
        page.holds("read-maps", len(failures(rusher)), len(failures(passer)))
        three = solve(3)
        worth = [tex(three.value(2, lead)) for lead in (-2, -1, 1, 2)]
        one_down = Fraction(comb(99, 49), 2**99)
        page.holds("stubborn", coinball.evaluate("pass", opponent="rush"))
        page.holds("a-draw", "-4 0 +4", coinball.outcomes("rush", 4, "pass")[0])
        page.holds(
            "three-tosses",
            f"{last[2]} {last[0]}",
            "{} {} {} {}".format(*worth),
            tex(three.move_values(3, 0)["pass"]),
            three.win_probability,
        )
        page.holds(
            "one-decision",
            tex(coinball.evaluate("rush", opponent="rush")),
            percent(one_down),
            percent(HALF + one_down / 4),
        )
        copycat = chance(100, lambda last: last)
        assert copycat > rusher.win_probability
        page.holds("copycat", percent(copycat))
        page.holds("open-problem", f"{_most_tosses(rules_of(0), table_fits):,}")
        assert 0.18 < one_down / 4 / (chance(100, "rush", False) - HALF) < 0.2


@pytest.mark.parametrize("opponent", OPPONENTS.values())
def test_the_six_answers(opponent):
    for first in (True, False):
        assert chance(100, opponent, first) == win_chance(100, opponent, first)
    assert chance(100, opponent, False) > chance(100, opponent, True)


def test_the_referee_agrees_as_the_chapter_says():
    assert chance(100, "rush") in names_in("coinball", "simulate")["sample"]


@pytest.mark.parametrize(("name", "opponent"), OPPONENTS.items())
def test_the_advice_for_a_level_score(name, opponent):
    advice = {
        "pass": lambda left: "pass",
        "rush": lambda left: "rush",
        "pass and rush by turns": lambda left: "rush" if left % 4 else "pass",
    }
    page = next(cell.source for cell in cells("coinball") if cell.id == "level")
    (row,) = (line for line in page.splitlines() if line.startswith(f"| {name} |"))
    for first, words in zip((True, False), row[2:-2].split(" | ")[1:], strict=True):
        game = solve(100, opponent, first)
        for left in (left for left, lead in states(game) if lead == 0):
            assert advice[words](left) in game.best_moves(left, 0)
        assert opponent != "optimal" or not failures(game)


def test_the_stripes():
    rusher, passer = solve(100, "rush"), solve(100, "pass")
    behind = [
        ((lead + 2 * left) % 4, game.verdict(left, lead))
        for game in (passer, solve(100, "pass", False))
        for left, lead in states(game)
        if lead < 0 and game.verdict(left, lead) != "decided"
    ]
    assert all((verdict == "pass") == (kind < 2) for kind, verdict in behind)
    ahead = [lead for _, lead in failures(passer) if lead > 0]
    assert set(ahead) == {1}
    assert {(2 * turn, 1) for turn in range(1, 9)} <= set(failures(passer))
    strategies = names_in("coinball_stripes", "strategies")
    cost = {
        (name, opponent): chance(100, opponent)
        - coinball.evaluate(strategies[name], opponent=opponent)
        for name in ("thumb", "stripes")
        for opponent in OPPONENTS.values()
    }
    assert all(cost["stripes", o] > cost["thumb", o] for o in ("rush", "optimal"))
    assert 0.22 < cost["thumb", "pass"] / (passer.win_probability - HALF) < 0.28
    down, up, three_down = (passer.move_values(2, lead) for lead in (-1, 1, -3))
    bold = coinball.evaluate(lambda n, lead: brute.thumb(n, lead - 1), opponent="rush")
    rush, pass_ = last_toss(1).move_values(1, 1).values()
    assert 0 < rusher.win_probability - bold < Fraction(1, 10_000)
    # The small numbers are leads and classes.
    with Prose("coinball_stripes", "3 4 5 0.1 0.9") as page:
        page.holds(
            "smallest-case",
            tex(down["pass"]),
            f"{tex(passer.value(1, 0))} {tex(passer.value(1, -2))} {tex(down['rush'])}",
            f"{tex(up['pass'])} rush {tex(up['rush'])}",
        )
        page.holds("which-gains", tex(rush - pass_))
        page.holds("read-close-up", f"{len(behind):,}", len(ahead))
        page.holds(
            "dead-heat",
            points(cost["thumb", "pass"]),
            points(cost["stripes", "pass"]),
        )
        page.holds("three-down", tex(three_down["rush"]), three_down["pass"])
        page.holds(
            "mend-the-rule",
            percent(rusher.win_probability - cost["thumb", "rush"]),
            percent(bold),
        )


@pytest.mark.parametrize("lead", [-2, 0, 2, 4])
def test_an_even_finish_is_like_one_more_rush(lead):
    even, longer = (coinball.evaluate("rush", n, "rush", lead=lead) for n in (8, 9))
    assert even == longer


def test_the_captions_of_the_maps_to_try():
    bombs = run_edited("coinball", "invent-a-move").names["game"]
    moves = [(lead, bombs.verdict(left, lead)) for left, lead in states(bombs)]
    behind = [move for lead, move in moves if lead < 0 and move in bombs.rules.moves]
    assert behind.count("bomb") > 0.9 * len(behind)
    threes = run_edited("coinball_stripes", "other-stripes").names["game"]
    column = [threes.verdict(20, lead) for lead in range(-18, -2, 2)]
    assert set(column) == {"pass", "either"}
    assert column[3:] == column[:-3]


@pytest.mark.parametrize("left", range(1, 12))
def test_the_claim_about_classes(left):
    def once(n, lead):
        return "rush" if n == left else "pass"

    for lead in range(-9, 10):
        rushed, passed = (
            coinball.evaluate(you, left, "pass", lead=lead) for you in (once, "pass")
        )
        holds = [lead >= 0 or rushed <= passed, rushed <= passed, rushed == passed]
        assert [*holds, rushed >= passed][(lead + 2 * left) % 4]


def test_the_fair_game():
    mixed = sqrt(2.5)
    their = {d: tex(last_toss(d, False).win_probability) for d in range(-1, 4)}
    rush, pass_ = last_toss(1).move_values(1, 1).values()
    given = "3 50 49 100 100,000"
    with Prose("coinball_beyond", given) as page:
        for lead in range(-3, 4):
            yours = last_toss(lead).win_probability
            assert yours == last_toss(lead + 1, False).win_probability
        fair = tex(chance(draw=1))
        page.holds("title", percent(chance()))
        page.holds(
            "last-call",
            f"{percent(chance())} {percent(chance(lead=1))}",
        )
        page.holds("half-a-point", f"{tex(last_toss(-2).win_probability)} {their[2]}")
        page.holds("fair-proof", fair, fair)
        page.holds("two-strategies", fair, fair)
        # test_long_games.py holds the code to these sizes.
        toss, trim, end = (ceil(log10(size)) for size in (2**-60, TRIMMED, 2**-54))
        powers = toss, trim, end, -12, toss + 5, trim, end
        page.holds("small-errors", *(f"10^{{{power}}}" for power in powers))
        drawless = solve(first=False, draw=0)
        assert failures(drawless) == [(left, -1) for left in range(99, 6, -4)]
        rushed, passed = map(tex, drawless.move_values(7, -1).values())
        page.holds("broken-rule", f"7 rush {rushed} pass {passed}")
        page.holds(
            "one-up",
            f"{their[0]} {their[2]}",
            f"{their[-1]} {their[3]} {chance(2, lead=1)}",
            tex(chance(2)),
        )
        page.holds(
            "swagger",
            percent(coinball.long_game(100_000, "rush")),
            *[(1 + 2**2) / 2] * 4,
            percent(mixed / (1 + mixed)),
        )
        page.holds(
            "edge-fades", f"{tex(HALF)} 1 {1 / (rush - pass_)}", fair, tex(rush - pass_)
        )
    assert chance(2, lead=1) == chance(2, first=False)


def test_the_claims_about_fairness():
    for tosses in range(2, 101):
        edge = chance(tosses, pattern="ABBA") - HALF
        assert edge > 0 if "ABBA"[(tosses - 1) % 4] == "A" else edge < 0
    for stubborn in ("rush", "pass"):  # against them the point is the better gift
        last_call = chance(100, stubborn, pattern="AB" * 49 + "AA")
        assert chance(100, stubborn, lead=1) > last_call
    for pairs in range(1, 51):
        tosses, handed_over = 2 * pairs, "AB" * (pairs - 1) + "AA"
        assert chance(tosses, draw=1) == HALF
        assert chance(tosses, lead=1) == chance(tosses, pattern=handed_over)
        assert 0 < HALF - chance(tosses) <= 1 / (4 * sqrt(pairs))


@pytest.mark.parametrize("tosses", [2, 4, 6, 8])
def test_the_two_strategies_in_the_proof_of_fairness(tosses):
    """Each gets exactly a half against the best reply, and against the worst."""

    def play(calls, lead, left, previous, reply):
        if left == 0:
            return Fraction(lead >= 0)
        if calls == "first" and left % 2 == 0:
            stakes = [1 if left == tosses else 3 - previous]
        elif calls == "last" and left % 2 == 1:
            copy = left == tosses - 1 and tosses % 4 == 0
            stakes = [previous if copy else 3 - previous]
        else:
            stakes = [1, 2]
        return reply(
            sum(play(calls, lead + d, left - 1, s, reply) for d in (s, -s)) / 2
            for s in stakes
        )

    assert play("first", 0, tosses, None, min) == HALF
    assert play("last", 0, tosses, None, max) == HALF


@pytest.mark.parametrize(
    ("added", "rules"),
    [
        ("", {}),
        ("lead=2", {"lead": 2}),
        ("accuracy=(0.55, 0.5)", {"accuracy": (Fraction(11, 20), HALF)}),
        ("first=False, pattern='A'", {"first": False, "pattern": "A"}),
    ],
)
@pytest.mark.parametrize("tosses", [0, 11])
def test_changing_the_stakes(added, rules, tosses):
    edits = ("100", str(tosses)), ("(1, 3),", f"(1, 5), {added}")
    game = run_edited("coinball", "change-the-stakes", *edits).value
    plain = brute.Game("optimal", tosses, "rush", stakes=(1, 5), **rules)
    assert percent(plain.chance(), 4) in game._repr_html_()


PAGES = {
    cell: page
    for page in ("coinball", "coinball_stripes", "coinball_beyond")
    for cell in try_cells(page)
}
MIX = '{"rush": 0.1, "pass": 0.9}'
COIN = "__import__('random').random() < 0.5"


@pytest.mark.parametrize(
    ("cell", "old", "new", "words"),
    [
        ("change-the-stakes", "100", "101", "101 tosses"),
        ("invent-a-move", '"bomb": 3', '"punt": 5', "punt in"),
        ("invent-a-move", '"optimal"', '"bomb"', "bomb in"),
        ("invent-a-move", '"optimal"', '{"rush": 0.5, "bomb": 0.5}', "rush in"),
        ("invent-a-move", "40", "0", "no move to choose"),
        ("beat-the-passer", "< 0", "< 0 and lead % 4 < 2", "chance is 55."),
        ("beat-the-passer", "< 0", "< -999", "chance is 50.00%"),
        ("beat-the-passer", 'return "rush"', f"return {MIX}", "best is 55.83%"),
        ("other-stripes", "(1, 3)", "(1, 4)", "pass in"),
        ("other-stripes", "(1, 3)", "(1, 5)", "pass in"),
        ("other-stripes", "(1, 3)", "(2, 2)", "positions: either in"),
        ("misjudge-your-opponent", '"rush"', '"pass"', "none does better"),
        ("misjudge-your-opponent", '"rush"', '"optimal"', "costliest"),
        ("misjudge-your-opponent", '"pass"', MIX, "costliest"),
        ("order-of-calls", "ABBA", "ABBABAAB", "48.24% at 8"),
        ("order-of-calls", "ABBA", "AABB", "62.50% at 2, 43.75% at 4"),
        ("order-of-calls", "ABBA", "A", "62.50% at 2, 62.50% at 4"),
    ],
)
def test_an_edit_is_answered(cell, old, new, words):
    assert words in run_edited(PAGES[cell], cell, (old, new)).text


@pytest.mark.parametrize(
    ("cell", "old", "new", "words"),
    [
        ("change-the-stakes", "100", "10**6", "too large.*long_game"),
        ("change-the-stakes", "(1, 3)", "(1, 2, 3)", "dict of points"),
        ("invent-a-move", ": 3,", ": 0.5,", "each of stakes"),
        ("beat-the-passer", 'return "rush"', "pass", "result of strategy"),
        ("other-stripes", "18", "-1", "reach must be"),
        ("misjudge-your-opponent", "plan, 60", "plan, 62", "left must be"),
        ("order-of-calls", "ABBA", "BAAB", "starts with A"),
    ],
)
def test_an_edit_is_refused_in_plain_words(cell, old, new, words):
    with pytest.raises((TypeError, ValueError), match=words):
        run_edited(PAGES[cell], cell, (old, new))


def test_the_last_caller_must_copy_to_get_a_half():
    run = partial(run_edited, "coinball_beyond", "do-the-opposite")
    seat = "draw=1", "first=False, draw=0"
    copy = "last):", "last):\n    if left == 99:\n        return last"
    assert "half? True" in run().text
    assert "half? False" in run(seat).text
    assert "half? True" in run(seat, copy).text


def test_an_edit_that_tosses_a_coin_is_told_to_return_the_mix(monkeypatch):
    monkeypatch.undo()  # this one needs the exam
    with pytest.raises(ValueError, match="return the mix"):
        run_edited("coinball", "beat-the-passer", ("lead < 0", COIN))
