"""Every exercise: its form, its solution's code, and the box that checks an answer."""

import re
from fractions import Fraction
from importlib.resources import files
from numbers import Rational

import pytest
from playwright.sync_api import expect

from riddler._site.cells.runner import values as values_of
from riddler._site.exercises import GRADES, ROUNDING
from tests.conftest import PUZZLES

from .exercises import NOTEBOOKS, exercises, stated, tagged
from .reading import cells


@pytest.mark.parametrize("page", NOTEBOOKS)
def test_exercises_are_numbered_graded_and_one_is_by_hand(page):
    found = exercises(page)
    assert [int(e.number) for e in found] == list(range(1, len(found) + 1))
    grades = [GRADES.index(e.grade) for e in found]
    assert grades == sorted(grades)
    assert any(e.by_hand for e in found)
    for exercise in found:
        assert not exercise.solution.startswith("```"), "words come first"
        assert len(exercise.results) <= 1
        assert 'class="result"' not in exercise.question + exercise.hint
        assert 'class="answer"' not in exercise.question + exercise.hint


@pytest.mark.parametrize("page", NOTEBOOKS)
def test_every_exercise_is_tagged_and_under_its_heading(page):
    heading = None
    for cell in (c for c in cells(page) if c.cell_type == "markdown"):
        if "exercise" in cell.metadata.get("tags", ()):
            assert heading == "Exercises"
        else:
            assert "<summary>Solution" not in cell.source
        heading = [heading, *re.findall("^## (.*)", cell.source, re.MULTILINE)][-1]


@pytest.mark.parametrize("puzzle", PUZZLES)
def test_a_chapter_marks_its_puzzle_and_its_answer(puzzle):
    (statement,) = tagged(puzzle, "puzzle")
    assert re.findall("^##+ .*", statement, re.MULTILINE) == ["## The puzzle"]
    (answer,) = tagged(puzzle, "answer")
    assert "<details>" in answer


@pytest.mark.parametrize("page", NOTEBOOKS)
def test_each_solutions_code_gives_its_result(page):
    for exercise in exercises(page):
        names = {"__name__": "__main__"}
        values = [v for block in exercise.code for v in values_of(block, names)]
        for result in exercise.results:
            where = f"exercise {exercise.number} says {result}, and runs to {values}"
            assert values, where
            assert len(repr(values[-1])) <= 20, f"{where}: round it, to be read"
            value, step = stated(result)
            allowed = step / 2 if ROUNDING.search(exercise.question) else 0
            if not isinstance(values[-1], Rational):
                allowed += Fraction(1, 10**12)  # a float's own error
            assert abs(Fraction(values[-1]) - value) <= allowed, where


# For each result, the verdict on each thing typed. A ~ marks a result as rounded, and
# a word after it is what the question counts in.
TYPED = {
    "3/8": {
        "right": [
            *("3/8", " 3 / 8 ", "6/16", "0.375", ".375", "0.37500", "37.5%", "37.5 %"),
            *("0,375", "37,5\u00a0%", "⅜", "3⁄8", "3 in 8", "three out of eight"),
            *("3.75e-1", "= 3/8", "+0.375", "3/8.", "３／８", "37.5 per cent"),
            *("\u200b0.375\n", "1.5/4", "Fraction(3, 8)", "Fraction(3, 8) ≈ 0.375"),
            *("three eighths", "Three-eighths", "3 eighths"),
            *("np.float64(0.375)", f"{3 * 7**300}/{8 * 7**300}"),
        ],
        "rough": ["0.38", "0.4", "37%", "38%"],
        "units": ["37.5", "0.375%"],
        "sign": ["-3/8", "−0.375"],
        "odds": ["3:5", "3 to 5"],
        "wrong": ["5/8", "0", "1", "0.3", "0.36", "0.376", "0.3751", "8/3", "3", "375"],
        "unreadable": [
            "3/0",
            "3//8",
            "3/8 or 1/2",
            "halfway",
            ".",
            "%",
            "0.3.75",
            "--1",
        ],
        "empty": ["", "  "],
    },
    "2/3": {
        "right": ["0.6666666666666667", "0.6666666666666666"],
        "rounded": ["0.667", "66.7%", "66.67%", "66,667%", "0.666...", "66.6…%"],
        "close": ["0.666", "66.6%"],
        "rough": ["0.67", "67%"],
        "wrong": ["0.668", "667/1000", "0.665..."],
    },
    "8/3": {"right": ["2.6666666666666665", "2 2/3"], "unreadable": ["2...", "8/3..."]},
    "3/2": {
        "right": ["1 1/2", "1½", "1.5", "1,5", "one and a half"],
        "wrong": ["11/2", "2"],
    },
    "$566,400": {
        "right": [
            *("$566,400", "566400", "566,400", "$ 566 400", "566'400", "566_400"),
            *("566,400.00", "566.400,00", "566400 dollars", "566400$", "5.664e5"),
            *("566\u202f400", "566.4 thousand", "$0.5664 million"),
        ],
        "ambiguous": ["566.400"],
        "wrong": ["566,401", "566,000", "566", "566400.4", "56,6400"],
        "unreadable": ["566,4,00", "1e999999", "<b>566400</b>", "566.4k"],
    },
    "−$9,600": {
        "right": ["-9600", "−9,600", "–$9,600", "$-9600", "- 9600"],
        "sign": ["9600"],
    },
    "70¢": {
        "right": ["70¢", "70", "70c", "70 cents", "seventy cents", "$0.70", "0.7"],
        "units": ["$70", "70%", "0.7¢"],
        "wrong": ["65¢", "65", "0.65", "7", "1"],
    },
    "7": {
        "right": ["7", "07", "7.0", "7 races", "Seven", "seven races", "7 lanes"],
        "units": ["$7", "700¢"],
        "wrong": ["6", "7.4", "6.9", "70"],
        "unreadable": [
            *("7 or 8", "not 7", "7²", "7 hundred", "7 eight", "7 8", "7k"),
            *("7 dozen", "7 or more", "7!", "7 races at most", "7+", "7 - 0"),
        ],
    },
    "0": {"right": ["0", "-0", "0%", "zero", "0/5", "0.0"], "wrong": ["0.1", "1"]},
    "12.5%": {"right": ["1/8", "12.5", "0.125"], "wrong": ["12.46%", "0.1251"]},
    "~60.18%": {
        "right": ["60.18%", "60.18", "0.6018", "60.1807%", "60.175%", "≈ 65/108.01"],
        "rough": ["60%", "60.2%", "0.602", "60"],
        "close": ["60.17%", "0.6019"],
        "wrong": ["60.3%", "61%", "60.186%", "1", "3/5"],
    },
    "~$1,235": {"right": ["1235", "$1,234.56"], "wrong": ["1,234.4", "1,300"]},
    "1/2": {"right": ["half", "a half", "One half", "one-half"], "wrong": ["a third"]},
    "25": {"right": ["twenty-five", "twenty five"], "wrong": ["twenty"]},
    "~1.1 billion": {
        "right": [
            "1.1",
            "1.1 billion",
            "1,1 billion",
            "1.1bn",
            "1,100,000,000",
            "1100 million",
        ],
        "wrong": ["1.1 million", "2 billion", "11"],
    },
    "1.234": {"ambiguous": ["1,234"]},
    f"{2**70 + 1}/{2**71}": {"wrong": ["1/2"], "rounded": ["0.500"]},
}


def test_numbers_are_read_as_people_type_them(browser):
    cases = [
        (typed, result, verdict)
        for result, verdicts in TYPED.items()
        for verdict, typings in verdicts.items()
        for typed in typings
    ]
    script = (files("riddler._site") / "static" / "numbers.js").read_text("utf-8")
    with browser.new_context() as context:
        page = context.new_page()
        page.add_script_tag(content=script)
        found = page.evaluate(
            """cases => cases.map(([typed, result]) => {
                const [stated, counts] = result.replace("~", "").split(" ");
                const { judge } = typedNumbers, rounded = result[0] === "~";
                return [typed, result, judge(typed, stated, rounded, counts)];
            })""",
            cases,
        )
    assert [f for f, case in zip(found, cases, strict=True) if tuple(f) != case] == []


def test_a_box_by_keyboard_on_a_phone(open_page):
    page = open_page("jeopardy_beyond", width=390)
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    shown = page.locator(".exercise", has_text="how many billion")
    box, status = shown.get_by_label("Your answer"), shown.get_by_role("status")
    box.fill("2 billion")
    box.press("Enter")
    expect(status).to_contain_text("not it")
    box.fill(shown.locator(".result").text_content() + " billion shows")
    expect(status).to_be_empty()
    box.press("Enter")
    expect(status).to_have_text("That's right.")
    assert not [url for url in requests if "/python/" in url]
