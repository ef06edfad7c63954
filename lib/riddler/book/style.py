"""One look for every figure.

The colours are Okabe and Ito's, which colour-blind readers can tell apart: `BLUE`
and `ORANGE` are the main pair, then `GREEN`, `PURPLE`, `SKY` and `GOLD`. `INK`, `GREY`
and `PALE` are neutral, and `SHADES` is a colour map of one hue.

An idea keeps its colour throughout: `SAFE` for a rush or a stay, `BOLD` for a pass or a
spin, `EITHER` where they are as good, and `WIN` and `LOSS`.
"""

from typing import Any

import matplotlib.pyplot as plt
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap

from riddler._core import checks
from riddler._pictures.palette import (
    BLUE,
    BOLD,
    COLOURS,
    EITHER,
    GOLD,
    GREEN,
    GREY,
    INK,
    LOSS,
    ORANGE,
    PALE,
    PURPLE,
    SAFE,
    SKY,
    WIN,
)
from riddler.book import _drawing
from riddler.book._drawing import grid, legend

__all__ = [
    "BLUE",
    "BOLD",
    "EITHER",
    "GOLD",
    "GREEN",
    "GREY",
    "INK",
    "LOSS",
    "ORANGE",
    "PALE",
    "PURPLE",
    "RC",
    "SAFE",
    "SHADES",
    "SKY",
    "WIDTH",
    "WIN",
    "axes",
    "grid",
    "legend",
    "point",
]

SHADES = LinearSegmentedColormap.from_list("shades", ["#F4F8FB", SKY, BLUE, "#06395A"])

WIDTH = 6.4  # inches: any wider, and the labels are too small on a phone

RC: dict[Any, Any] = {
    "figure.figsize": (WIDTH, 3.6),
    "figure.constrained_layout.use": True,
    "figure.constrained_layout.hspace": 0.06,
    "font.size": _drawing.FONT_SIZE,
    "text.color": INK,
    "axes.prop_cycle": f"cycler(color={list(COLOURS)})",
    "axes.edgecolor": GREY,
    "axes.labelcolor": INK,
    "axes.axisbelow": True,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlelocation": "left",
    "axes.titlesize": "medium",
    "axes.titleweight": "bold",
    "axes.titlepad": 10,
    "grid.color": PALE,
    "legend.frameon": False,
    "legend.fontsize": "medium",
    "lines.linewidth": 2,
    "xtick.color": GREY,
    "ytick.color": GREY,
    "xtick.labelcolor": INK,
    "ytick.labelcolor": INK,
    "xtick.labelsize": "medium",
    "ytick.labelsize": "medium",
}


def axes(ax: Axes | None, height: float = 3.6) -> Axes:
    """The Axes given, or new ones as wide as the page."""
    if ax is None:
        return plt.figure(figsize=(WIDTH, height), layout="constrained").add_subplot()
    if not isinstance(ax, Axes):
        raise TypeError(checks.must_be("ax", "a matplotlib Axes or None", ax))
    return ax


def point(
    ax: Axes, x: float, y: float, label: str, offset: tuple[float, float] = (12, 12)
) -> None:
    """Ring the point of interest, and label it `offset` points away."""
    ring = {"s": 0.77 * plt.rcParams["font.size"] ** 2, "lw": 1.4, "zorder": 5}
    ax.scatter([x], [y], facecolors="none", edgecolors=_drawing.ink(), **ring)
    _drawing.label(ax, x, y, label, offset, zorder=5)
