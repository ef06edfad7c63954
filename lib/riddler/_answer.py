"""A puzzle's answer in words, for the command line, the answers page and the tests."""

from dataclasses import dataclass
from importlib import import_module

from riddler._contents import LIBRARY, listed, pages

# The packages that can say their answer, in the order of the contents.
_ANSWERED = sorted(path.parent.name for path in LIBRARY.glob("*/answer.py"))
_ORDER = [*(page.rpartition("/")[2] for page in listed(pages())), *_ANSWERED]
PUZZLES = tuple(sorted(_ANSWERED, key=_ORDER.index))


@dataclass(frozen=True)
class Answer:
    """`sentence` is computed, and has its headline results between double stars."""

    puzzle: str
    question: str
    sentence: str
    evidence: str = "computed"  # or "proved", if the chapter needs no computer

    def __str__(self) -> str:
        return f"{self.puzzle}: {self.sentence.replace('**', '')}"


def answer_to(puzzle: str) -> Answer:
    """Solve one of `PUZZLES` as it was posed."""
    answer: Answer = import_module(f"riddler.{puzzle}.answer").answer()
    return answer
