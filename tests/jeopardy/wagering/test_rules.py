"""Amounts as people type them, and the model behind "usual"."""

from collections import Counter
from fractions import Fraction

import pytest

from riddler.jeopardy import advise, final
from riddler.jeopardy.wagering.habits import USUAL
from riddler.jeopardy.wagering.rules import read_amount


def wide(text):
    return "".join(chr(ord(mark) + 0xFEE0) for mark in text)


TYPED = {
    18_200: [
        *("18200", "$18,200", " $ 18 200 ", "18200.00", "18,200.0", "+18200"),
        *("18\N{NO-BREAK SPACE}200", "18\N{NARROW NO-BREAK SPACE}200"),
        *(wide("18200"), wide("$18,200.00"), 18_200.0),
    ],
    -400: ["-400", "−400", "-$400", "$-400", "− $400", "\N{EN DASH}400", wide("-400")],
    0: ["0", "$0", "-0"],
    1_234_567: ["1,234,567"],
}
UNCLEAR = [
    *("18.200", "18,20", "18.2k", "18k", "1,8200", "18,200.50", "18.5", "0,200", "1e4"),
    *("", "$", "-", "--400", "400-", "(400)", "18 2", "18200 12600", "18²", "1_000"),
    *("9" * 5000, "2,000,000,000,000"),
]


@pytest.mark.parametrize("amount", TYPED)
def test_an_amount_as_people_type_it(amount):
    assert {read_amount("Score", text) for text in TYPED[amount]} == {amount}


def test_an_unclear_amount_is_refused_by_name():
    for text in UNCLEAR:
        with pytest.raises(ValueError, match=r"^Emma's score must be .{,120}$"):
            read_amount("Emma's score", text)


@pytest.mark.parametrize("call", [advise, final])
def test_a_comma_that_splits_a_number_is_named(call):
    with pytest.raises(ValueError, match=r'comma .* 18,200 write 18200 or "18,200"$'):
        call([18, 200, 12, 600, 7, 000])
    with pytest.raises(ValueError, match=r"comma .* 7,000 write 7000"):
        call([18_200, 12_600, 7, 000])
    with pytest.raises(ValueError, match=r"each of the 2 .* comma .* 5,000 write 5000"):
        call([18_200, 12_600], [5, 000, 1400])
    with pytest.raises(ValueError, match=r"^scores must be(?!.*comma)"):
        call([400, 300, 200, 100])


@pytest.mark.filterwarnings("error")
def test_scores_that_may_be_split_are_advised_with_a_note():
    with pytest.warns(UserWarning, match="read as 2 scores. A comma") as notes:
        split = advise([18, 200])
    assert notes[0].filename == __file__
    assert split == advise(["18", "200"])
    assert final([18, 200]).scores == (18, 200)


def test_each_position_has_all_its_shares():
    totals = Counter()
    for share in USUAL:
        totals[share.position] += share.percent
    assert set(totals.values()) == {100}
    assert [share.percent for share in USUAL if share.published] == [27, 26, 24, 15, 8]


@pytest.mark.parametrize(
    ("scores", "seat", "percents"),
    [
        ((20, 9, 3), 0, {range(2): 100}),
        ((20, 10, 3), 0, {1: 85, range(21): 10, 0: 5}),
        (
            (20, 15, 5),
            1,
            {range(5): 27, 15: 26, range(16): 24, range(6, 16): 15, range(4): 8},
        ),
        ((20, 15, 8), 1, {15: 50, range(16): 25, range(6, 16): 15, range(4): 10}),
        ((20, 14, 5), 1, {14: 50, range(15): 25, range(7, 15): 15, range(4): 10}),
        ((5, 20, 14), 0, {range(6): 70, 5: 30}),
    ],
)
def test_what_is_usual(scores, seat, percents):
    mix = final(scores, ["usual"] * 3).wagers[seat]
    assert mix == {wager: Fraction(n, 100) for wager, n in percents.items()}
