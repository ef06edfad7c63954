"""The parts of a Markdown page that are written from the contents and the docstrings.

A page names the part in a comment, and what follows, up to `<!-- end -->`, is ours.
Every build fills the site's copy. Run as a script, this fills the stored ones.
"""

import html
import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from sphinx.application import Sphinx

from riddler._contents import puzzles
from riddler._site import reference

PART = re.compile(
    r"^(<!-- (cards|imports|puzzles|riddler[\w.]*) -->)\n.*?^(<!-- end -->)",
    re.M | re.S,
)


def filled(text: str, page: Path, book: Path) -> str:
    """The `text` of a `page` of the `book`, with each part as it should be now."""

    def written(part: str) -> Iterator[str]:
        if part == "cards":
            yield "\n".join(_cards(page, book))
        elif part == "imports":
            yield reference.imports()
        elif part == "puzzles":
            yield from reference.of_puzzles()
        else:
            yield from reference.of_module(part)

    return PART.sub(
        lambda part: "\n\n".join([part[1], *written(part[2]), part[3]]), text
    )


def _cards(page: Path, book: Path) -> Iterator[str]:
    """One for each puzzle, with `images/NAME.svg` above it if there is one."""
    for puzzle in puzzles(book):
        picture = puzzle.path.parent / "images" / f"{puzzle.name}.svg"
        link, image = (
            Path(os.path.relpath(path, page.parent)).as_posix().replace(" ", "%20")
            for path in (puzzle.path, picture)
        )
        lines = [f"**[{puzzle.title}]({link})**", puzzle.teaser]
        if picture.is_file():
            alt = re.findall("<title>(.*?)</title>", picture.read_text("utf-8"))
            lines.insert(0, f"![{html.unescape(''.join(alt[:1]))}]({image})")
        yield "- " + "\n  ".join(filter(None, lines))


def fill_page(app: Sphinx, page: str, source: list[str]) -> None:
    source[0] = filled(source[0], Path(app.env.doc2path(page)), Path(app.srcdir))


if __name__ == "__main__":
    for stored in map(Path, sys.argv[1:]):
        text = filled(stored.read_text("utf-8"), stored, Path())
        stored.write_text(text, "utf-8", newline="\n")
