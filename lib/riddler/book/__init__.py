"""What the book's pages share: sentences, tables, source code, figures and games."""

from riddler._core import extras
from riddler._core.numbers import decimal

with extras.needed():
    from riddler.book._figures import panels, setup
    from riddler.book._games import game
    from riddler.book._sliders import slider
    from riddler.book._tables import table
    from riddler.book._text import dollars, say, source

__all__ = [
    "decimal",
    "dollars",
    "game",
    "panels",
    "say",
    "setup",
    "slider",
    "source",
    "table",
]
