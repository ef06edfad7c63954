"""The playground's cells, with the edits that it invites and some that it doesn't."""

import pytest

from riddler import coinball, jeopardy
from tests.pages.reading import Prose, run_edited


def run(cell, *edits):
    return run_edited("playground", cell, *edits)


def test_the_prose_describes_the_cells():
    wheel = run("build-a-wheel").names["wheel"]
    words = {1: "one", 2: "two", 3: "three"}
    a, b, c = (f"{words[count]} of {value}¢" for value, count in wheel.items())
    with Prose("playground") as page:
        page.holds("wheel-words", f"{a} {b} {c}")


@pytest.mark.parametrize("rule", ['opponent="pass"', 'pattern="A"', "accuracy=(1, 0)"])
def test_how_likely(rule):
    ran = run("your-own-question", ("lead=-3", f"lead=-3, {rule}"))
    win, draw = ran.value.chance(lambda lead: lead > 0), ran.value.get(0, 0)
    assert f"Exactly: {win} and {draw}." in ran.text
    game = coinball.solve(20, lead=-3, **eval(f"dict({rule})"))
    assert win + draw / 2 == game.win_probability


def test_a_curve():
    median = jeopardy.outcomes(jeopardy.MODERN[0], final=False).median()
    assert f"{median:,} at 100" in run("draw-a-curve", ("mean", "median")).text
    assert run("draw-a-curve", ("range(50, 101, 10)", "[0]")).text.startswith(
        "Score ($): −"
    )


def test_a_map():
    assert "<b> in" in run("invent-a-move", ("bomb", "<b>")).text
    assert "bomb" not in run("invent-a-move", ('"bomb": 5,', "")).text


def test_a_wheel():
    game = run("build-a-wheel", ("{10: 3, 30: 2, 50: 1}", "[60]")).value
    assert game.win_probabilities == (0.25,) * 4
    assert run("build-a-wheel", ("players=4", "players=1")).value.win_probabilities == (
        1,
    )


def test_a_field():
    assert run("pick-a-field", ("places=2", "places=1")).names["races"] == 15 // 3
    assert run("pick-a-field", ("lanes=4", "lanes=2")).names["races"] == 16 - 2 + 4


@pytest.mark.parametrize(
    ("cell", "old", "new", "argument"),
    [
        ("your-own-question", "lead=-3", "lead=0.5", "lead"),
        ("draw-a-curve", "101", "111", "accuracy"),
        ("invent-a-move", '"bomb": 5', '"bomb": -5', "stakes"),
        ("build-a-wheel", "limit=60", "limit=40", "wheel"),
        ("pick-a-field", "lanes=4", "lanes=1", "lanes"),
    ],
)
def test_an_odd_edit_gets_a_clear_error(cell, old, new, argument):
    with pytest.raises(ValueError, match=f"{argument}.* must be"):
        run(cell, (old, new))
