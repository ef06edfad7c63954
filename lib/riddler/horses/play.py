"""The game in the page: choose the races, and the proof's adversary decides them."""

import random

from riddler import book
from riddler._core import extras
from riddler.horses import Track, seven_race_plan
from riddler.horses.rules import HORSES, LANES, PLACES

with extras.needed():
    from IPython.display import DisplayObject

__all__ = ["game"]

FALLBACK = """
<p>To play on paper, make a pack of cards numbered 1 to 25. Ask a friend to write
the numbers in a secret order, fastest horse first. Name five horses, and your
friend tells you their order. Lay the five cards in a column, and turn a card face down
once three horses are known to be faster.</p>
<p>How few races do you need to be sure of the first three? For a harder game, let your
friend make up each result, as long as it never contradicts the earlier ones.</p>
"""


def game() -> DisplayObject:
    """The game, as a notebook cell's output."""
    track = Track(range(HORSES))
    seven_race_plan(track.race)
    data = {
        "horses": HORSES,
        "lanes": LANES,
        "places": PLACES,
        "par": len(track.history),
        "draw": _draw(),
    }
    return book.game("horses", data, FALLBACK)


def _draw() -> list[int]:
    """The order in which the adversary ranks horses that it finds alike.

    Any order would do. A shuffled one looks more like racing than 1, 2, 3, 4, 5.
    """
    chance = random.Random(27)
    return sorted(range(HORSES), key=lambda _: chance.random())
