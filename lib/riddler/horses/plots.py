"""Pictures of what the races have shown."""

import textwrap
from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from riddler._core import extras
from riddler._core.checks import must_be
from riddler._core.numbers import counted
from riddler.horses.knowledge import Knowledge, check_knowledge

with extras.needed():
    from matplotlib import rcParams
    from matplotlib.axes import Axes
    from matplotlib.ticker import MaxNLocator

    from riddler.book import _drawing, style

__all__ = ["known"]

Spot = tuple[int, int]  # column, row


def known(
    knowledge: Knowledge,
    ax: Axes | None = None,
    *,
    names: Mapping[int, str] | None = None,
    title: str | None = None,
) -> Axes:
    """Draw each horse below those known to be faster, and shade the ones that are out.

    Horses share a column if they first ran in the same race, and a line joins a
    horse to each one that is next above it. Squares mark horses whose place on the
    podium is certain. The picture stays readable up to about twelve columns.

    Args:
        knowledge: What is known.
        ax: Where to draw, or None for a new figure.
        names: Labels for horses, in place of their numbers. If each column's names
            start with a letter of its own, the columns are labelled as those heats.
        title: A title, in place of the number of horses still in contention.

    >>> one_race = horses.Knowledge([(2, 0, 1)], horses=3, places=1)
    >>> horses.plots.known(one_race).get_title("left")
    'After 1 race: 1 horse still in contention'
    """
    check_knowledge(knowledge)
    if not isinstance(names, Mapping | None):
        raise TypeError(must_be("names", "a dict from horses to labels", names))
    faster = [set(knowledge.faster(horse)) for horse in range(knowledge.horses)]
    labels = [str((names or {}).get(horse, horse)) for horse in range(knowledge.horses)]
    columns = _columns(knowledge)
    heats = ["".join({labels[horse][:1] for horse in horses}) for _, horses in columns]
    lettered = "".join(heats).isalpha() and len(set(heats)) == len("".join(heats))
    if lettered:
        columns = sorted(zip(heats, (horses for _, horses in columns), strict=True))
    spots = {
        horse: (x, len(faster[horse]))
        for x, (_, horses) in enumerate(columns)
        for horse in horses
    }
    rows = max(knowledge.places, *map(len, faster)) + 1
    font = rcParams["font.size"]
    ax = style.axes(ax, height=0.1 * font + 0.5 * rows)
    # Horses are as large as the text calls for, if there is room. Sizes are in points.
    width, height = _drawing.room(ax)
    room = min((width - font) / (len(columns) + 0.6), (height - font) / (rows + 0.2))
    size = max(min(2.15 * font, 0.9 * room), 4)
    # Shape and fill tell the three kinds of horse apart, as well as colour.
    looks = {
        "placed": ("s", style.WIN, style.WIN, "white"),
        "contender": ("o", style.BLUE, style.BLUE, "white"),
        "out": ("o", _drawing.paper(), _drawing.paper(0.6), _drawing.paper(0.75)),
    }
    lettering = {"ha": "center", "va": "center_baseline", "weight": 700}

    for horse, spot in sorted(spots.items()):
        further_up = set().union(*(faster[other] for other in faster[horse]))
        for other in sorted(faster[horse] - further_up):
            xs, ys = _link(spots[other], spot, list(spots.values())).T
            ax.plot(xs, ys, color=_drawing.paper(0.6), lw=1.3, zorder=1)
        marker, fill, edge, ink = looks[_standing(knowledge, horse)]
        ax.scatter(*spot, s=size**2, marker=marker, fc=fill, ec=edge, zorder=2)
        ax.text(*spot, labels[horse], lettering, color=ink, size=0.5 * size)

    cut, right = knowledge.places - 0.5, len(columns) + 0.1
    ax.axhspan(cut, rows - 0.4, color=_drawing.paper(0.1), lw=0, zorder=0)
    ax.text(
        right - 0.06,
        cut + 0.15,
        "out",
        ha="right",
        va="top",
        style="italic",
        size=size / 2,
    )
    ax.set_xticks(range(len(columns)), [heading for heading, _ in columns])
    ticks = max(1, min(rows + 1, int(height / font / 1.3)))
    ax.yaxis.set_major_locator(MaxNLocator(ticks, integer=True))
    ax.set(xlim=(-0.5, right), ylim=(rows - 0.4, -0.6))
    up = textwrap.fill("Horses known faster", max(12, int(height / font / 0.5)))
    if title is None:
        title = (
            f"After {counted(len(knowledge.history), 'race')}: "
            f"{counted(len(knowledge.contenders()), 'horse')} still in contention"
        )
    return _drawing.titled(ax, title, "Heat" if lettered else "Horse's first race", up)


def _link(top: Spot, bottom: Spot, spots: list[Spot]) -> NDArray[np.float64]:
    """Join two horses, bending round any other that the line would seem to rank."""
    others = np.reshape([spot for spot in spots if spot not in (top, bottom)], (-1, 2))
    along = np.linspace(0, 1, 41)
    straight = np.linspace(top, bottom, len(along))
    bulge = np.outer(4 * along * (1 - along), (1, 0))
    curves = [straight + bend * bulge for bend in (0, 0.5, -0.5, 0.9, -0.9)]
    touches = [
        (abs(curve[:, np.newaxis] - others) < (0.15, 0.3)).all(axis=2).sum()
        for curve in curves
    ]
    return curves[np.argmin(touches)] if touches[0] else straight[[0, -1]]


def _columns(knowledge: Knowledge) -> list[tuple[str, list[int]]]:
    """Each race's newcomers, the highest column first, then the horses yet to run."""
    waiting = set(range(knowledge.horses))
    columns = []
    for race, result in enumerate(knowledge.history, start=1):
        if newcomers := [horse for horse in result if horse in waiting]:
            columns.append((str(race), newcomers))
            waiting.difference_update(newcomers)
    columns.sort(key=lambda c: [len(knowledge.faster(h)) for h in reversed(c[1])])
    return columns + [("–", [horse]) for horse in sorted(waiting)]


def _standing(knowledge: Knowledge, horse: int) -> str:
    above, below = len(knowledge.faster(horse)), len(knowledge.slower(horse))
    if above >= knowledge.places:
        return "out"
    return "placed" if above + below == knowledge.horses - 1 else "contender"
