"""The game in the page, against the proof's adversary, and the form for a list."""

import random

from riddler import book
from riddler._core import extras
from riddler.book._games import bundle
from riddler.horses import Track, seven_race_plan
from riddler.horses.ranker import answer
from riddler.horses.rules import HORSES, LANES, PLACES

with extras.needed():
    from IPython.display import DisplayObject

__all__ = ["game", "ranker"]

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


def ranker() -> DisplayObject:
    """The form for ranking a list. Off the site, it names the calls to use."""
    fallback = (
        "<p>In Python, <code>ranking = horses.Ranking(items)</code> does the same. "
        "Ask <code>ranking.next_race()</code> for a handful, and hand it back in "
        "order with <code>ranking.record(...)</code>. When there are none left, "
        "read <code>ranking.order</code>.</p>"
    )
    data = {"lanes": LANES}
    return bundle("riddler.horses", "ranker", "riddler-ranker", data, fallback, answer)


def _draw() -> list[int]:
    """The order in which the adversary ranks horses that it finds alike.

    Any order would do. A shuffled one looks more like racing than 1, 2, 3, 4, 5.
    """
    chance = random.Random(27)
    return sorted(range(HORSES), key=lambda _: chance.random())
