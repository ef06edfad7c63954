"""Read the chapters as a reader does: their prose, and the cells that they may edit."""

import io
import re
from contextlib import redirect_stdout
from fractions import Fraction
from pathlib import Path
from typing import Any, NamedTuple

import nbformat

from riddler._site.cells.runner import values

CHAPTERS = Path(__file__).parents[2] / "chapters"
NOTEBOOKS = sorted(path.stem for path in CHAPTERS.glob("*.ipynb"))
NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
# For a browser: the text and the shapes in a <riddler-try>'s output.
SHOWN = """(cell) => {
  const output = cell.querySelector(".cell_output").cloneNode(true);
  output.querySelectorAll("button").forEach((copy) => copy.remove());
  const shapes = [...output.querySelectorAll("path")].map((p) => p.getAttribute("d"));
  return [output.textContent.replace(/\\s/g, ""), ...shapes];
}"""
NO_RESULTS = (
    r"^## Sources.*",
    r"(?<=\])\([^)]*\)",  # a link's address
    r"^\*\*\d+\. ",  # an exercise's number
    r"^\d+\. ",
    r"```python.*?```",  # a solution's code, which is run
    r"</?(?:span|details|summary|br)\b[^>]*>",
)


def cells(page):
    return nbformat.read(CHAPTERS / f"{page}.ipynb", as_version=4).cells


def tex(value):
    r"""A fraction as the prose sets it: \frac38, or \frac{9}{16}."""
    top, bottom = Fraction(value).as_integer_ratio()
    if bottom == 1:
        return str(top)
    short = 0 < top < 10 and bottom < 10
    return rf"\frac{top}{bottom}" if short else rf"\frac{{{top}}}{{{bottom}}}"


def _plain(text):
    """Without bold, escapes or line breaks, so that a claim can be typed simply."""
    text = text.replace(r"\$", "$").replace("{,}", ",").replace("−", "-")
    return " ".join(re.sub("\\*\\*|\N{WORD JOINER}", "", text).split())


class Prose:
    """A page's Markdown, in which every number must be accounted for.

        with Prose("coinball", given="100 50") as page:
            page.says(f"you are left with ${tex(solve(2).win_probability)}$")

    `given` lists the numbers that are no results: rules, dates and the like. 0, 1 and
    2 go without saying. Any other number that no claim covers fails the test.
    """

    def __init__(self, page, given=""):
        self.page, self.given = page, {"0", "1", "2", *given.split()}
        text = "\n".join(c.source for c in cells(page) if c.cell_type == "markdown")
        for pattern in NO_RESULTS:
            text = re.sub(pattern, "", text, flags=re.MULTILINE | re.DOTALL)
        self.text = _plain(text)
        self.claimed = set()

    def says(self, *claims):
        """Each claim, built from the library's results, must be on the page."""
        for claim in map(_plain, claims):
            whole = rf"(?<!\d)(?<!\d[.,]){re.escape(claim)}(?![.,]?\d)"
            found = list(re.finditer(whole, self.text))
            assert found, f"{self.page}.ipynb should say {claim!r}"
            for match in found:
                self.claimed.update(range(*match.span()))

    def __enter__(self):
        return self

    def __exit__(self, error, *_):
        loose = [
            f"{number[0]} in {self.text[max(0, at - 40) : at + 40]!r}"
            for number in NUMBER.finditer(self.text)
            if (at := number.start()) not in self.claimed
            and number[0] not in self.given
        ]
        assert error or not loose, "\n".join([f"unchecked in {self.page}:", *loose])


class Ran(NamedTuple):
    text: str  # all that was printed, then the repr of `value`
    value: Any  # of the last line
    names: dict


def try_cells(page):
    """The source of each `try` cell, by its id."""
    tagged = (c for c in cells(page) if "try" in c.metadata.get("tags", ()))
    return {cell.id: cell.source for cell in tagged}


def run_edited(page, cell_id, *edits):
    """Run a `try` cell by itself, after making each (old, new) edit to it."""
    code = try_cells(page)[cell_id]
    for old, new in edits:
        assert old in code, f"{page}.ipynb, cell {cell_id} has no {old!r}"
        code = code.replace(old, new)
    names = {"__name__": "__main__"}
    with redirect_stdout(io.StringIO()) as printed:
        *_, value = None, *values(code, names)
    if hasattr(value, "_repr_html_"):
        assert value._repr_html_()
    return Ran(
        printed.getvalue() + ("" if value is None else repr(value)), value, names
    )
