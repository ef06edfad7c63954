"""Where the book's pages are, and which of them are puzzles. `_toc.yml` decides."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

LIBRARY = Path(__file__).parent
# Read without a YAML parser, since `riddler answers` needs only numpy.
ENTRY = re.compile(r"""^[^#\n]*\b(?:file|root): *["']?([^"'#,}\n]+)""", re.MULTILINE)


class Puzzle(NamedTuple):
    """A notebook in the contents that has a cell tagged `puzzle`."""

    path: Path
    title: str
    teaser: str  # from that cell's metadata, or else its last question

    @property
    def name(self) -> str:
        return self.path.stem

    def has(self, module: str = "__init__") -> bool:
        """Whether the library has a package of its name, with this module in it."""
        return (LIBRARY / self.name / f"{module}.py").is_file()


def pages() -> Path:
    """Where the book's sources are: in the wheel, or else in this checkout."""
    return LIBRARY / "_pages" if (LIBRARY / "_pages").is_dir() else LIBRARY.parents[1]


def listed(book: Path) -> list[str]:
    """The pages in a book's contents, in order, such as "chapters/horses"."""
    contents = book / "_toc.yml"
    text = contents.read_text("utf-8", "replace") if contents.is_file() else ""
    return [re.sub(r"(\.ipynb|\.md)?\s*$", "", name) for name in ENTRY.findall(text)]


def puzzles(book: Path) -> Iterator[Puzzle]:
    for name in listed(book):
        if not (path := book / f"{name}.ipynb").is_file():
            continue
        cells = json.loads(path.read_text("utf-8-sig"))["cells"]
        for cell in cells:
            if "puzzle" in cell["metadata"].get("tags", ()):
                words = "\n".join("".join(c["source"]) for c in cells)
                titles = re.findall(r"^# (.+)", words, re.MULTILINE)
                statement = "".join(cell["source"]).replace("**", "")
                questions = re.findall(
                    r"(?:^|(?<=[.!?] ))\w(?:(?![.!?] ).)*\?", statement, re.M
                )
                teaser = cell["metadata"].get("teaser", "".join(questions[-1:]))
                yield Puzzle(path, [*titles, path.stem][0], teaser)
                break
