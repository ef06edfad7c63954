"""The notebooks' exercises, read from their cells."""

import re
from fractions import Fraction
from typing import NamedTuple

from riddler._site.exercises import OPENING
from tests.conftest import PUZZLES

from . import reading
from .reading import cells

NOTEBOOKS = [
    name
    for name in reading.NOTEBOOKS
    if name.startswith(tuple(PUZZLES)) and name not in reading.FORMS
]
FORM = re.compile(
    OPENING.pattern + r" (?P<question>.+?)\n\n"
    r"<details><summary>Hint</summary>\n\n(?P<hint>.+?)\n\n</details>\n\n"
    r"<details><summary>Solution</summary>\n\n(?P<solution>.+)\n\n</details>\s*",
    re.DOTALL,
)


class Exercise(NamedTuple):
    number: str
    title: str
    grading: str
    grade: str
    by_hand: str | None
    question: str
    hint: str
    solution: str

    @property
    def results(self):
        text = self.solution.replace(r"<span>\$</span>", "$")
        found = re.findall(r'<span class="result">(.*?)</span>', text)
        return [result.replace("\N{WORD JOINER}", "") for result in found]

    @property
    def code(self):
        return re.findall(r"```python\n(.*?)```", self.solution, re.DOTALL)


def tagged(page, tag):
    return [c.source for c in cells(page) if tag in c.metadata.get("tags", ())]


def exercises(page):
    found = []
    for source in tagged(page, "exercise"):
        form = FORM.fullmatch(source)
        assert form, f"{page}.ipynb has an exercise out of form: {source[:60]}"
        found.append(Exercise(**form.groupdict()))
    return found


def stated(result):
    """A result's value, and the worth of its last place. Cents stay cents."""
    text = re.sub("[$,¢]", "", result).replace("−", "-")
    number, scale = text.removesuffix("%"), 100 if text.endswith("%") else 1
    assert re.fullmatch(r"-?\d+([./]\d+)?", number), f"{result} is not a plain number"
    step = Fraction(1, scale * 10 ** len(number.partition(".")[2]))
    return Fraction(number) / scale, 0 if "/" in number else step
