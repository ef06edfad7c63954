"""The site's links to its PDFs, which are there only while the PDFs are."""

import re
from html import escape
from pathlib import Path
from typing import NamedTuple

FOLDER = "pdf"
OFFER = re.compile(r"<!--pdfs-->.*?<!--/pdfs-->", re.DOTALL)
ON_TEACHING_PAGE = '<p class="no-pdfs">'


class Download(NamedTuple):
    name: str  # of the file
    label: str
    subject: str  # the title of the book or the puzzle
    page: str  # the page that offers it, besides the teaching page
    before: str  # the markup on that page that the link goes in front of


def offer(site: Path, downloads: list[Download]) -> None:
    """Link each PDF from its own page, and all of them from the teaching page."""
    places: dict[tuple[str, str], list[str]] = {}
    subjects: dict[str, list[str]] = {}
    for name, label, subject, page, before in downloads:
        link = f'<a href="../{FOLDER}/{name}">{label}</a>'
        places.setdefault((page, before), []).append(link)
        subjects.setdefault(subject, []).append(link)
    for (page, before), links in places.items():
        line = f'<p class="download screen-only">To print: {", ".join(links)}</p>'
        _insert(site, page, before, line)
    items = "".join(
        f"<li><b>{escape(subject)}</b><br>{', '.join(links)}</li>"
        for subject, links in subjects.items()
    )
    _insert(site, "teaching", ON_TEACHING_PAGE, f'<ul class="pdfs">{items}</ul>')


def withdraw(site: Path) -> None:
    """Remove the PDFs, and every link to them."""
    for path in site.glob("chapters/*.html"):
        text, count = OFFER.subn("", path.read_text("utf-8"))
        if count:
            path.write_text(text, "utf-8")
    for path in site.glob(f"{FOLDER}/*.pdf"):
        path.unlink()


def _insert(site: Path, page: str, before: str, html: str) -> None:
    path = site / "chapters" / f"{page}.html"
    if path.is_file():
        marked = f"<!--pdfs-->{html}<!--/pdfs-->{before}"
        path.write_text(path.read_text("utf-8").replace(before, marked, 1), "utf-8")
