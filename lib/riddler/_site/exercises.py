"""What a class needs: exercises to answer, and paper.

A Markdown cell's tags never reach the page, so they are written into its text here.
`static/exercises.js` and `pdf/paper.py` find their way by the classes that this leaves.
"""

import json
import re
from collections.abc import Callable
from html import escape
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx

from riddler._site.pdf import downloads

GRADES = ("easy", "medium", "hard")
OPENING = re.compile(
    r"\*\*(?P<number>\d+)\. (?P<title>.+?)\*\* "
    rf"(?P<grading>\((?P<grade>{'|'.join(GRADES)})(?P<by_hand>, by hand)?\))\."
)
ROUNDING = re.compile(r"decimal|nearest|significant|rounded", re.IGNORECASE)
COUNTS = re.compile(r"how many (thousand|[mb]illion|trillion)", re.IGNORECASE)


def _exercise(text: str) -> str:
    opening = OPENING.match(text)
    if opening is None:  # a reader's own exercise may be in any form
        return text
    question = text.partition("<details>")[0]
    data = " data-rounded" if ROUNDING.search(question) else ""
    if counts := COUNTS.search(question):
        data += f' data-counts="{counts[1].lower()}"'
    start, end = opening.span("grading")
    text = f'{text[:start]}<span class="grade">{opening["grading"]}</span>{text[end:]}'
    for fold in ("Hint", "Solution"):
        text = text.replace(
            f"<details><summary>{fold}<",
            f'<details class="{fold.lower()}-fold"><summary>{fold}<',
        )
    name = f"exercise-{opening['number']}"
    return f'<div class="exercise" id="{name}"{data}>\n\n{text}\n\n</div>'


MARKERS: dict[str, Callable[[str], str]] = {
    "exercise": _exercise,
    "answer": lambda text: text.replace("<details>", '<details class="answer-fold">'),
    "puzzle": lambda text: f'{text}\n\n<div class="puzzle-ends"></div>',
}


def mark_cells(app: Sphinx, page: str, source: list[str]) -> None:
    if not str(app.env.doc2path(page)).endswith(".ipynb"):
        return
    notebook = json.loads(source[0])
    for cell in notebook["cells"]:
        for tag in cell["metadata"].get("tags", ()):
            if tag in MARKERS and cell["cell_type"] == "markdown":
                cell["source"] = MARKERS[tag]("".join(cell["source"]))
    source[0] = json.dumps(notebook)


def carry_captions(app: Sphinx, doctree: nodes.document, page: str) -> None:
    """Leave each cell's `caption` in its output, where only the PDF shows it."""
    for output in doctree.findall(nodes.container):
        caption = output.parent.get("cell_metadata", {}).get("caption")
        if caption and "cell_output" in output["classes"]:
            tag = f'<span hidden data-caption="{escape(str(caption))}"></span>'
            output.append(nodes.raw("", tag, format="html"))


def withdraw_pdfs(app: Sphinx, error: Exception | None) -> None:
    """PDFs from before this build may no longer say what the pages say."""
    if app.builder.format == "html":
        downloads.withdraw(Path(app.outdir))
