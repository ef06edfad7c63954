"""A table of moves serves wherever a function does."""

import io
from collections import defaultdict
from fractions import Fraction
from itertools import cycle

import numpy as np
import pandas as pd
import pytest

from riddler import coinball
from tests.coinball.brute import thumb
from tests.core.trusting import ask_only_once  # noqa: F401

THUMB = {(n, d): thumb(n, d) for n in range(7) for d in range(-12, 13)}
GAME = coinball.solve(6, "pass")
POLICY = GAME.policy()
BOMBS = {"rush": 1, "pass": 2, "bomb": 3}


@pytest.mark.parametrize("side", ["strategy", "opponent"])
def test_every_call_takes_a_table_for_a_function(side):
    calls = [coinball.evaluate, coinball.outcomes, coinball.mark, coinball.simulate]
    for call in calls:
        rules = {"strategy": "pass", "tosses": 6}
        assert call(**rules | {side: THUMB}) == call(**rules | {side: thumb})
    assert coinball.long_game(6, THUMB) == coinball.long_game(6, thumb)
    assert "against a table" in repr(coinball.solve(6, THUMB))


@pytest.mark.parametrize(
    "table",
    [
        POLICY,
        POLICY[::-1].rename(columns=str.title),
        POLICY.set_index(["lead", "left"]),
        POLICY.set_index(["lead", "left"]).verdict,
        POLICY.set_index(["left", "lead"]).verdict.to_dict(),
        pd.read_csv(io.StringIO(POLICY.to_csv() + ",,,,,,,\n")),
        {
            (np.int64(r.left), r.lead / 1): f" {r.move.upper()}"
            for _, r in POLICY.iterrows()
        },
    ],
)
def test_the_policy_in_any_form_is_perfect(table):
    assert coinball.mark(table, 6, "pass").verdict == "perfect"


@pytest.mark.parametrize("stakes", [(1, 2), (3, 1), BOMBS])
def test_a_gap_is_filled_only_where_no_move_can_matter(stakes):
    rules = {"tosses": 5, "stakes": stakes}
    big = max(coinball.solve(**rules).rules.stakes)
    table = {
        (n, d): thumb(n, d) for n in range(6) for d in range(-big * n, big * n + 1)
    }
    assert coinball.evaluate(table, **rules) == coinball.evaluate(thumb, **rules)
    for lead in (-big, big):
        with pytest.raises(ValueError, match=f"left=1, lead={lead}"):
            coinball.evaluate({}, 1, stakes=stakes, lead=lead)


def test_a_sure_win_needs_its_move_if_a_later_slip_could_lose_it():
    assert coinball.solve(3, "rush", lead=5).verdict(3, 5) == "decided"
    passes = {(1, lead): "pass" for lead in range(9)}
    with pytest.raises(ValueError, match="left=3, lead=5"):
        coinball.mark(passes, 3, "rush", lead=5)


@pytest.mark.parametrize("word", ["either", " Decided"])
def test_a_word_for_a_tie_is_wrong_where_a_rush_is_better(word):
    table = POLICY.assign(move=POLICY.move.replace("rush", word))
    assert coinball.mark(table, 6, "pass").verdict == "right"


def test_a_table_may_mix_and_look_at_the_last_move():
    mix = {"rush": 0.25, "pass": 0.75}
    assert coinball.evaluate(dict.fromkeys(THUMB, mix), 6) == coinball.evaluate(mix, 6)
    copycat = {(*at, m): m or "rush" for at in THUMB for m in (None, "rush", "pass")}
    rows = [(*key, move) for key, move in copycat.items()]
    frame = pd.DataFrame(rows, columns=["left", "lead", "last", "move"])
    expected = coinball.evaluate(lambda last: last or "rush", 6)
    assert coinball.evaluate(copycat, 6) == coinball.evaluate(frame, 6) == expected


def test_a_defaultdict_fills_its_gaps_and_is_left_as_it_was():
    table = defaultdict(lambda: "rush")
    assert coinball.evaluate(table, 2, "rush", first=False) == Fraction(1, 2)
    table[1, -1] = "pass"
    assert coinball.evaluate(table, 2, "rush", first=False) == Fraction(5, 8)
    assert list(table) == [(1, -1)]
    always = defaultdict(float, {"Pass": 1.0})  # a mix
    assert coinball.evaluate(always, 6) == coinball.evaluate("pass", 6)


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (THUMB | {(4, -1): None}, r"no move for \(left=4, lead=-1\).* \(left, lead\)"),
        (THUMB | {(4, 9): "pas"}, r"for \(left=4, lead=9\) must be 'rush', .*'pas'"),
        (THUMB | {(4, 0): 0.5}, r"for \(left=4, lead=0\) must be 'rush', .*0.5"),
        ({(d, n): m for (n, d), m in THUMB.items()}, r"in that order.*not \(-12, 0\)"),
        (defaultdict(str, {(-1, 2): "pass"}), r"in that order.*not \(-1, 2\)"),
        (defaultdict(cycle(["rush", "pass"]).__next__), "the same default every time"),
        ({6: {0: "rush"}}, r"\(left, lead\).*not 6"),
        ({"6, 0": "rush"}, r"\(left, lead\).*not '6, 0'"),
        ({("6", "0"): "rush"}, r"\(left, lead\).*not \('6', '0'\)"),
        ({(6, 0, True): "rush"}, r"\(left, lead, last\).*not \(6, 0, True\)"),
        (THUMB | {(6, 0, None): "rush"}, "all alike"),
        (POLICY.drop(columns="move"), "the columns left, lead, move, not"),
        (pd.concat([POLICY, POLICY.assign(move="pass")]), "two different moves for"),
        ({"rush": 0.5, "pas": 0.5}, "each move in strategy must be"),
    ],
)
def test_a_faulty_table_is_refused(table, message):
    with pytest.raises((TypeError, ValueError), match=message):
        coinball.mark(table, 6)


def test_either_is_no_answer_among_three_moves():
    with pytest.raises(ValueError, match=r"lead=0\) must be .* not 'either'"):
        coinball.evaluate({(1, 0): "either"}, 1, stakes=BOMBS)


def test_the_map_of_a_strategy():
    def drawn(strategy):
        return coinball.solve(2, first=False).policy_map(strategy=strategy)

    game = coinball.solve(6)
    best = repr(game.policy_map(strategy=game.policy()))
    assert f"pass in {sum(game.policy().move == 'pass')}" in best
    assert drawn(THUMB)._repr_html_() == drawn(thumb)._repr_html_()
    assert repr(drawn(lambda lead: "pass" if lead == -2 else "rush")).endswith(
        "rush in 3, pass in 1"
    )
    gaps = coinball.solve(4, first=False).policy_map(strategy={(3, 1): "pass"})
    assert "rush" not in repr(gaps)
    assert repr(drawn("pass")).endswith(": pass in 4")
    for unsure in ({"rush": 0.5, "pass": 0.5}, lambda last: last):
        assert repr(drawn(unsure)).endswith(": it varies in 4")
