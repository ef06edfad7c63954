"""What the form for a list asks, in the page's Python. `ranker.js` only draws it."""

import re
import unicodedata
from collections import Counter
from itertools import pairwise
from typing import Any

from riddler.horses.limits import MOST_RANKED
from riddler.horses.ranking import Ranking

# Word's bullets are private characters, but for its "o".
DOTS = "•◦▪▫‣⁃·●○■□►➢☐☑☒✓✔\uf000-\uf0ff"
BULLETS = re.compile(rf"^(?:(?:[-*+–—]+|\[[ xX]?\])(?:\s+|$)|[{DOTS}]\s*|o\t)+")
# No list is long enough to count up to a year.
NUMBER = re.compile(
    r"^[(#]?(\d{1,3}|1000)(?:[.):](?:\s+|$)|\s+[-–]\s+|\t|[.)](?=[^\W\d]))"
)


def read_list(text: str) -> list[str]:
    """The lines of a pasted list, without its bullets or numbering."""
    text = re.sub("[\ufeff\u200b]", "", unicodedata.normalize("NFC", text))
    lines = [BULLETS.sub("", line.strip()) for line in text.splitlines()]
    lines = list(filter(None, lines))
    # "1. FC Köln" keeps its number, unless most of the list is counting.
    numbers = [int(m[1]) for m in map(NUMBER.match, lines) if m]
    steps = sum(abs(b - a) <= 1 for a, b in pairwise(numbers))
    if steps and 2 * (steps + 1) > len(lines):
        lines = [BULLETS.sub("", NUMBER.sub("", line)) for line in lines]
    return [" ".join(line.split()) for line in lines if line]


def answer(
    lanes: int,
    places: int | str,
    history: list[list[str]],
    items: list[str] | None = None,
    text: str = "",
) -> dict[str, Any]:
    """The next race and the order so far, or a problem. A new list comes as `text`."""
    note = None
    if items is None:
        lines = Counter(read_list(text))
        items, places = list(lines), str(places).strip().lower()
        if not 2 <= len(items) <= MOST_RANKED:
            return {
                "problem": f"A list needs from 2 to {MOST_RANKED:,} different items, "
                f"each on a line of its own. This one has {len(items):,}."
            }
        if not re.fullmatch(r"all|(top )?[1-9]\d{0,5}|", places):
            return {
                "problem": "The number of places must be a whole number from 1 up, or "
                f"empty for all of them, not “{places[:40]}”."
            }
        places = min(int(re.sub(r"\D", "", places) or len(items)), len(items))
        history = [[item for item in result if item in lines] for result in history]
        history = [result for result in history if len(result) > 1]
        if repeats := [f"“{item}”" for item in items if lines[item] > 1]:
            more = f" and {len(repeats) - 5:,} more" * (len(repeats) > 5)
            note = f"Repeated, and counted once: {', '.join(repeats[:5])}{more}."
    ranking = Ranking(items, lanes, int(places), history)
    return {
        "list": {"items": items, "lanes": lanes, "places": places, "history": history},
        "note": note,
        "race": ranking.next_race(),
        "left": ranking.races_left,
        "order": ranking.order,
        "settled": ranking.settled,
        "conflicts": ranking.conflicts,
    }
