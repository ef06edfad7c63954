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
# A page with a form is for readers who want no code, so it has no cells or exercises.
FORMS = [
    n for n in NOTEBOOKS if b"data-python" in (CHAPTERS / f"{n}.ipynb").read_bytes()
]
NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
NO_RESULTS = (
    r"^## Sources.*",
    r"(?<=\])\([^)]*\)",  # a link's address
    r"^\*\*\d+\. ",  # an exercise's number
    r"^\d+\. ",
    r"```python.*?```",  # a solution's code, which is run
    r"</?(?:span|details|summary|br)\b[^>]*>",
    r'<img src="[^"]*" width="\d+"',
)


def cells(page):
    """A notebook's cells, or a Markdown file's sections under their headings."""
    if page.endswith(".md"):
        text = re.sub(
            "```.*?```", "", (CHAPTERS.parent / page).read_text("utf-8"), flags=re.S
        )
        sections = re.findall(r"^#+ (.*)\n((?:(?!#).*\n)*)", text, re.MULTILINE)
        return [
            nbformat.NotebookNode(id=name, cell_type="markdown", source=body)
            for name, body in sections
        ]
    return nbformat.read(CHAPTERS / f"{page}.ipynb", as_version=4).cells


def draws(cell):
    """Whether a cell's output is a figure, a chart, a staircase or a slider."""
    shown = [output.get("data", {}) for output in cell.get("outputs", ())]
    html = "".join(data.get("text/html", "") for data in shown)
    drawn = re.search(r'class="(picture|standings)\b|<riddler-slider', html)
    return bool(drawn) or any("image/png" in data for data in shown)


def tex(value):
    r"""A fraction as the prose sets it: \frac38, or \frac{9}{16}."""
    top, bottom = Fraction(value).as_integer_ratio()
    if bottom == 1:
        return str(top)
    short = 0 < top < 10 and bottom < 10
    return rf"\frac{top}{bottom}" if short else rf"\frac{{{top}}}{{{bottom}}}"


def _plain(text):
    """Without bold, escapes or dollar signs, so that a claim can be typed simply."""
    text = text.replace("{,}", ",").replace("−", "-")
    return " ".join(re.sub("\\*\\*|\\\\?\\$|\N{WORD JOINER}", "", text).split())


def _pattern(claim):
    """A claim's pieces in order, with any words between them but no other number."""
    pieces = []
    for piece in _plain(str(claim)).replace("|", " ").split():
        start = r"(?<!\d)(?<!\d[.,/])" + r"(?<![a-z])" * piece[0].isalpha()
        end = r"(?![.,/]?\d)" + r"(?=(?:e?s|ing)?\b)" * piece[-1].isalpha()
        pieces.append(start + re.escape(piece) + end)
    return re.compile(r"\D*?".join(pieces), re.IGNORECASE)


class Prose:
    """A page's Markdown, in which every number must be accounted for.

        with Prose("coinball", given="100 50") as page:
            page.holds("answer", percent(rusher), f"{tex(low)} {tex(high)}")

    The wording is free, so long as the numbers keep their order. `given` lists those
    that are no results: rules, dates and the like. 0, 1 and 2 go without saying. Every
    missing claim, and every number that no claim covers, is reported at the end.
    """

    def __init__(self, page, given=""):
        self.page, self.given = page, {"0", "1", "2", *given.split()}
        self.texts, self.held, self.faults = {}, set(), []
        for cell in cells(page):
            if cell.cell_type == "markdown":
                text = cell.source
                for pattern in NO_RESULTS:
                    text = re.sub(pattern, "", text, flags=re.MULTILINE | re.DOTALL)
                self.texts[cell.id] = _plain(text)

    def holds(self, cell, *claims):
        """Each claim, built from the library's results, must come next in the cell."""
        text, done = self.texts.get(cell, ""), 0
        for claim in claims:
            found = list(_pattern(claim).finditer(text, done))
            fresh = (m for m in found if (cell, m.start()) not in self.held)
            if match := next(fresh, found[0] if found else None):
                self.held.update((cell, at) for at in range(*match.span()))
                done = match.start() + 1
            else:
                after = text[max(0, done - 1) :][:30]
                self.faults.append(f"cell {cell} should say {claim} after {after!r}")

    def __enter__(self):
        return self

    def __exit__(self, error, *_):
        self.faults += [
            f"cell {cell} has {number[0]} unchecked, before {text[at : at + 40]!r}"
            for cell, text in self.texts.items()
            for number in NUMBER.finditer(text)
            if (cell, at := number.start()) not in self.held
            and number[0] not in self.given
            and not error
        ]
        assert not self.faults, "\n".join(f"{self.page}, {f}" for f in self.faults)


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
