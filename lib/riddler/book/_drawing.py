"""Small steps that every puzzle's plots share."""

import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import cycle
from typing import Any
from weakref import WeakSet

from matplotlib import rcParams
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.colors import to_hex, to_rgb
from matplotlib.lines import Line2D
from matplotlib.text import Annotation
from matplotlib.ticker import MaxNLocator
from matplotlib.transforms import ScaledTranslation

from riddler._core.checks import must_be
from riddler._pictures.palette import COLOURS

FONT_SIZE = 13
KEY: dict[str, Any] = {
    "frameon": False,
    "handlelength": 1.4,
    "handletextpad": 0.4,
    "columnspacing": 0.9,
    "labelspacing": 0.25,
    "borderpad": 0,
    "borderaxespad": 0,
}

_grown: WeakSet[object] = WeakSet()  # a second game may be drawn beside the first


def label(
    ax: Axes,
    x: float,
    y: float,
    text: str,
    offset: tuple[float, float] = (0, 0),
    **look: Any,
) -> Annotation:
    """Write `text` beside a point, `offset` points away and reading away from it."""
    across, up = offset
    sides: dict[str, Any] = {
        "ha": "left" if across > 0 else "right" if across < 0 else "center",
        "va": "bottom" if up > 0 else "top" if up < 0 else "center",
    }
    return ax.annotate(text, (x, y), offset, textcoords="offset points", **sides | look)


def titled(ax: Axes, title: str, across: str = "", up: str = "") -> Axes:
    """Give a plot its title, broken to fit, and the names of its axes."""
    letters = max(16, int(room(ax)[0] / rcParams["font.size"] / 0.53))
    ax.set_title(_broken(title, letters), loc="left")
    ax.set(xlabel=across, ylabel=up)
    _grow_with_the_font(ax)
    return ax


def _broken(text: object, letters: int) -> str:
    return "\n".join(textwrap.fill(line, letters) for line in str(text).split("\n"))


def _grow_with_the_font(ax: Axes) -> None:
    """On a slide, lines and markers must grow as much as the words have."""
    if (scale := rcParams["font.size"] / FONT_SIZE) <= 1:
        return
    key = ax.get_legend()
    for mark in (*ax.lines, *(key.legend_handles if key else ())):
        if mark in _grown:
            continue
        _grown.add(mark)
        if isinstance(mark, Line2D):
            mark.set(lw=scale * mark.get_linewidth(), ms=scale * mark.get_markersize())


def legend(ax: Axes, marks: Iterable[Any] = (), names: Iterable[object] = ()) -> None:
    """The key, under the plot and in as few rows as fit, as an SVG picture has it.

    It lists whatever has a `label`, unless you give both `marks` and their `names`.
    """
    marks, names = list(marks), list(names)
    if len(marks) != len(names):
        raise ValueError(must_be("names", "one for each of the marks", names))
    if not marks:
        marks, names = ax.get_legend_handles_labels()
    em = rcParams["font.size"]
    ems = room(ax)[0] / em
    broken = [_broken(name, max(30, int((ems - 2) / 0.55))) for name in names]
    fit = int(ems / (2.7 + 0.55 * max(map(len, broken), default=0)))
    key = ax.legend(marks, broken, loc="upper left", ncols=max(1, fit), **KEY)
    drop = 3.3 * em / 72  # inches: room for the axis's name, which may come later
    if words := ax.xaxis.get_tightbbox():
        drop = max(drop, (ax.bbox.y0 - words.y0) / ax.figure.dpi + 0.2 * em / 72)
    below = ScaledTranslation(0, -drop, ax.figure.dpi_scale_trans)
    key.set_bbox_to_anchor((0, 0), ax.transAxes + below)


def grid(ax: Axes) -> None:
    """Rule the plot across, for one whose heights are read off its axis."""
    ax.grid(True, axis="y", color=paper(0.12))


def percentages(axis: Axis) -> None:
    axis.set_major_formatter(lambda share, _: f"{round(100 * share, 8):g}%")


def whole_numbers(axis: Axis) -> None:
    steps = [1, 2, 4, 5, 10]
    axis.set_major_locator(
        MaxNLocator("auto", integer=True, steps=steps, min_n_ticks=1)
    )


def new_colours(ax: Axes) -> Iterator[str]:
    """The book's colours, starting with any that no line of this plot has yet."""
    used = Counter(to_hex(line.get_color()).upper() for line in ax.lines)
    return cycle(sorted(COLOURS, key=used.__getitem__))


def named(label: str, name: str) -> str:
    """A line's name in the key, after the `label` of the game that it belongs to."""
    return f"{label}: {name}" if label else name


def room(ax: Axes) -> tuple[float, float]:
    """The plot's width and height, in points."""
    points = 72 / ax.figure.dpi
    return points * ax.bbox.width, points * ax.bbox.height


def fitted(ax: Axes, across: float, down: float = 1) -> float:
    """The style's font size, or less if so many ems must fit across and down."""
    width, height = room(ax)
    return float(min(rcParams["font.size"], width / across, height / down))


def modest() -> str:
    """A size for text among the lines: full on the page, and smaller on a slide."""
    return "small" if rcParams["font.size"] > 16 else "medium"


def ink() -> str:
    """The colour of text in the style in force, which may be a dark one."""
    return to_hex(rcParams["text.color"])


def paper(shade: float = 0) -> str:
    """The colour behind a plot, moved a `shade` of the way towards the ink."""
    blank = to_rgb(rcParams["axes.facecolor"])
    red, green, blue = (
        (1 - shade) * a + shade * b for a, b in zip(blank, to_rgb(ink()), strict=True)
    )
    return to_hex((red, green, blue))
