"""`mark_values`, in both puzzles: what students get wrong, and the chapters' cells."""

import re
from fractions import Fraction

import numpy as np
import pytest

from riddler import coinball, showcase
from riddler.showcase.plain import hold
from tests.pages.reading import cells, run_edited, try_cells

GAME = coinball.solve(6)


def uncached(left, lead):
    if left == 0:
        return (np.sign(lead) + 1) / 2
    tosses = [
        uncached(left - 1, lead + s) + uncached(left - 1, lead - s) for s in (1, 2)
    ]
    return (min if left % 2 else max)(tosses) / 2


@pytest.mark.parametrize(
    "value", [GAME.value, uncached, lambda lead, left: GAME.value(left, lead) + 1e-15]
)
def test_a_right_solver_agrees_everywhere(value):
    mark = coinball.mark_values(value)
    assert (mark.verdict, mark.yours) == ("perfect", GAME.win_probability)
    assert f"all {sum(len(GAME.leads(n)) for n in range(7))} positions" in mark.report


@pytest.mark.parametrize(
    ("value", "words"),
    [
        (lambda n, d: None, "(n=0, d=0) is None. Is a `return` missing?"),
        (lambda n, d: ..., "is still `...`"),
        (lambda n, d: (0.5, "rush"), "is (0.5, 'rush'), which is not a number"),
        (lambda n, d: float("nan"), "is nan, which is not a number"),
        (lambda n, d: 100 * GAME.value(n, d), "is 50. Is that a percentage?"),
        (
            lambda n, d: 1 - GAME.value(n, d),
            "d=-1) is 1. Is that the chance of losing?",
        ),
        (lambda n, d: d >= 0, "is 1.\nOurs is 1/2 (0.5).\nNo tosses are left"),
        (lambda n, d: round(float(GAME.value(n, d)), 2), "0.38.\nOurs is 3/8 (0.375)"),
        (
            lambda n, d: (
                coinball.solve(6, "pass").value(n, d) if n else GAME.value(n, d)
            ),
            "It is your opponent's call, with 1 left, and your lead is -1.\n"
            "After 'rush' your lead is 0 or -2, so it is worth "
            "0.5 × 0.5 + 0.5 × 0 = 0.25.\n"
            "After 'pass' your lead is 1 or -3, so it is worth "
            "0.5 × 1 + 0.5 × 0 = 0.5.\n"
            "They choose the move that is worth least to you.",
        ),
    ],
)
def test_a_slip_is_named(value, words):
    mark = coinball.mark_values(value)
    assert mark.verdict == "wrong"
    assert words in mark.report


@pytest.mark.parametrize(
    ("opponent", "ending"),
    [
        ("rush", "0.\nAfter 'rush' {rush}\nThey choose 'rush'."),
        (lambda lead: "pass", "0.\nAfter 'pass' {pass}\nThey choose 'pass'."),
        (
            {"rush": 0.25, "pass": 0.75},
            "{pass}\nThey choose 'rush' with chance 0.25 and 'pass' with chance 0.75.",
        ),
    ],
)
def test_the_working_has_the_opponents_own_moves_and_odds(opponent, ending):
    sums = "so it is worth 0.4 × 1 + 0.6 × 0 = 0.4."
    ways = {
        "rush": f"your lead is 1 or -1, {sums}",
        "pass": f"your lead is 2 or -2, {sums}",
    }
    mark = coinball.mark_values(
        lambda n, d: uncached(0, d), 1, opponent, False, accuracy=0.6
    )
    assert mark.report.endswith(ending.format_map(ways))


def test_errors_name_the_position_and_only_the_faulty_call_prints(capsys):
    def endless(left, lead):
        return endless(left - 1, lead)

    def noisy(left, lead):
        print("At", left, lead)
        return GAME.value(left, lead) if left < 2 else 0

    with pytest.raises(
        RecursionError, match=r"endless\(left=0, lead=0\).\nDoes it stop"
    ):
        coinball.mark_values(endless)
    coinball.mark_values(noisy)
    assert re.findall("At .*", capsys.readouterr().out) == ["At 2 0"]
    with pytest.raises(TypeError, match=r"value must be a function of \(left, lead\)"):
        coinball.mark_values(0.5)
    with pytest.raises(ValueError, match=r"opponent must be .* last move"):
        coinball.mark_values(uncached, opponent=lambda last: last)


def test_the_wheel_shows_the_chapters_working():
    def slip(b, h, n):
        return 0.25 if (b, n) == (50, 1) else hold(b, h, n)

    assert showcase.mark_values(hold, players=4).verdict == "perfect"
    report = showcase.mark_values(slip).report
    assert "after 69 positions.\nYour slip(b=50, h=1, n=1) is 0.25." in report
    assert report.endswith("Where both moves are as good, they stay.")
    fractions = map(Fraction, re.findall(r"\d+/\d+", report))
    assert [800 * each for each in fractions] == [191, 162, 58, 400]


@pytest.mark.parametrize("page", ["coinball", "showcase"])
def test_the_chapters_cell_names_a_difference_until_it_is_finished(page):
    cell = "finish-the-recursion"
    assert "is still `...`" in run_edited(page, cell).text
    (fold,) = (c.source for c in cells(page) if c.id == "finished-recursion")
    (lines,) = re.findall(r"```python\n(.*?)\n```", fold, re.DOTALL)
    gap = re.search(r"(    if n % 2.*\n.*\n)?    return \.\.\.", try_cells(page)[cell])
    assert run_edited(page, cell, (gap[0], lines)).value.verdict == "perfect"
