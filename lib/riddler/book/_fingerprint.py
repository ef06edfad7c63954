"""What a figure plots, as a few lines of text.

nbval skips images but compares text, so each figure carries this beside it, and a
failure shows the line that changed. A line's digest covers data, words, colours and
markers. It leaves out whatever is measured in pixels or moved by drawing.
"""

import hashlib
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from matplotlib import ticker
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.category import StrCategoryLocator
from matplotlib.collections import Collection, QuadMesh
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.text import Annotation, Text

SPECK = 1e-12  # what is left of a difference that should be zero
LEVELS = 2**17  # to which numbers are rounded: finer than any screen shows
MARGIN = 1e-6  # of a level: more than a float's error, on any processor
ON_AN_EDGE = "may differ on another machine"


def fingerprint(figure: Figure) -> str:
    lines = [f"Figure {text.get_text()!r}" for text in figure.texts] or ["Figure"]
    for ax in figure.axes:
        title = " ".join((ax.get_title("left") or ax.get_title()).split())
        lines.append(f"{title!r}: axes {_digest([*_axis(ax.xaxis), *_axis(ax.yaxis)])}")
        lines += (f"  {part}" for part in _parts(ax))
    return "<" + "\n".join(lines) + ">"


def _parts(ax: Axes) -> Iterator[str]:
    """Each line that has a name, and then each other kind of mark."""
    log = "log" in ax.get_xscale() + ax.get_yscale()
    groups: dict[str, list[Any]] = {}
    for kind in ("lines", "collections", "patches", "texts"):
        for mark in filter(lambda mark: mark.get_visible(), getattr(ax, kind)):
            name = str(mark.get_label())
            groups.setdefault(kind if name[:1] in "_" else repr(name), []).append(mark)
    for name, marks in groups.items():
        facts = [fact for mark in marks for fact in _facts(mark)]
        yield f"{name}{_gist(marks)} {_digest(facts, log)}"
    if key := ax.get_legend():
        yield f"key {[text.get_text() for text in key.get_texts()]}"


def _gist(marks: list[Any]) -> str:
    if isinstance(marks[0], Text):
        return f" {[mark.get_text() for mark in marks[:4]]} of {len(marks)}"
    if not isinstance(marks[0], Line2D) or len(marks) > 1:
        return f" ({len(marks)})"
    heights = np.asarray(marks[0].get_ydata(orig=False), float)
    # Times a little over 1, since a simple number may lie just where it is rounded.
    ends = (
        f"{1.000001 * y * (abs(y) > SPECK) + 0:.3g}"
        for y in (*heights[:1], *heights[-1:])
    )
    return f" of {len(heights)} points, from {' to '.join(ends)}"


def _digest(facts: Iterable[Any], log: bool = False) -> str:
    digest, on_an_edge = hashlib.sha256(), False
    for fact in facts:
        if fact is None or isinstance(fact, str):
            digest.update(" ".join(str(fact).split()).encode())  # breaks are layout
        else:
            levels = _levels(fact, log)
            on_an_edge |= bool((abs(levels % 1 - 0.5) < MARGIN).any())
            digest.update(np.rint(levels).astype("<i8").tobytes())
        digest.update(b"|")
    return f"#{digest.hexdigest()[:8]}" + f" {ON_AN_EDGE}" * on_an_edge


def _levels(numbers: Any, log: bool) -> Any:
    """Numbers as levels of their largest, or on a log scale each of itself."""
    values: Any = np.ma.filled(np.ma.asarray(numbers, float), np.nan).ravel()
    values = np.nan_to_num(
        np.where(abs(values) <= SPECK * (not log), 0, values), nan=-1
    )
    values /= np.e  # which keeps simple fractions away from the edges of levels
    _, size = np.frexp(values if log else abs(values).max(initial=0))
    return np.append(np.ldexp(values, -size) * LEVELS, size)


def _axis(axis: Axis) -> Iterator[Any]:
    yield from (axis.get_label_text(), axis.get_scale(), axis.get_inverted())
    ax = axis.axes
    if not (ax.get_autoscalex_on() if axis is ax.xaxis else ax.get_autoscaley_on()):
        yield axis.get_view_interval()
    wording = axis.get_major_formatter()
    if isinstance(axis.major.locator, ticker.FixedLocator | StrCategoryLocator):
        yield axis.get_ticklocs()
        yield from (text.get_text() for text in axis.get_ticklabels())
    elif isinstance(wording, ticker.FuncFormatter | ticker.StrMethodFormatter):
        yield wording(1234.0)  # other ticks depend on the room that they have


def _facts(mark: Any) -> Iterator[Any]:
    yield mark.get_alpha()
    match mark:
        case Text():
            yield from (mark.get_text(), to_rgba(mark.get_color()))
            yield from mark.xy if isinstance(mark, Annotation) else mark.get_position()
        case Line2D():
            yield from (*np.transpose(mark.get_xydata()), mark.get_drawstyle())
            yield from (to_rgba(mark.get_color()), mark.get_linestyle())
            yield from (mark.get_linewidth(), str(mark.get_marker()))
        case QuadMesh():
            yield from (mark.get_coordinates(), mark.get_array(), mark.get_clim())
            yield mark.cmap(np.linspace(0, 1, 16))
        case Collection():
            yield from np.transpose(mark.get_offsets())
            yield from (
                xy for path in mark.get_paths() for xy in np.transpose(path.vertices)
            )
            yield from (mark.get_facecolor(), mark.get_edgecolor())
        case Patch():
            yield from mark.get_patch_transform().transform(mark.get_path().vertices).T
            yield from (mark.get_facecolor(), mark.get_edgecolor(), mark.get_hatch())
