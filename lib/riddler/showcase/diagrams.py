"""Pictures of a rival's spins, in which the pages count and measure chances."""

from itertools import product
from typing import Any

import numpy as np

from riddler._core import extras
from riddler.showcase.plotting import CENTS
from riddler.showcase.rules import WHEEL
from riddler.showcase.solver import solve

with extras.needed():
    from matplotlib.axes import Axes
    from matplotlib.patches import Circle, Wedge

    from riddler.book import style
    from riddler.book._drawing import ink, label, legend, paper, titled


def pairs(previous: list[int]) -> Axes:
    """How the next player's 400 pairs of spins end, against the best of `previous`."""
    game, best = solve(), max(previous)
    endings = {}
    for first, second in product(WHEEL, WHEEL):
        stays = "stay" in game.best_moves(first, previous)
        total = first if stays else first + second
        ending = "Short" if total < best else "Level" if total == best else "New leader"
        endings[first, second] = "Bust" if total > 100 else ending
    ax, key = style.axes(None, height=5), {}
    for ending, colour, sign in [
        ("Short", style.WIN, ""),
        ("Bust", style.WIN, "x"),
        ("Level", paper(0.25), ""),
        ("New leader", style.LOSS, ""),
    ]:
        cells = [pair for pair in endings if endings[pair] == ending]
        across, up = zip(*cells, strict=True)
        boxes = ax.bar(across, 5, 5, [y - 2.5 for y in up], fc=colour, ec=paper())
        (signs,) = ax.plot(across, up, ls="", marker=sign, c=paper(), ms=6, mew=1.4)
        key[f"{ending}: {len(cells)}"] = boxes[0], signs
    ticks = sorted({5, 100 - best, best, 100})
    ax.set(xlim=(2.5, 102.5), ylim=(2.5, 102.5), xticks=ticks, yticks=ticks)
    for axis in ax.xaxis, ax.yaxis:
        axis.set_major_formatter(CENTS)
    legend(ax, list(key.values()), list(key))
    heading = f"Seat {len(previous) + 1} chases {best}¢: all {len(endings)} pairs"
    return titled(ax, heading, "First spin", "Second spin")


def triangles(
    ax: Axes, title: str, total: float, threshold: float = 0, slid: bool = False
) -> Axes:
    """Where a rival with this `threshold` fails to beat `total`, with no segments.

    If `slid`, the busts are moved down to meet the pairs that fall short.
    """
    aim, top = max(total, threshold), total if slid else 1
    ax.fill([0, 1, 1, 0], [0, 0, 1, 1], fc=paper() if slid else style.LOSS)
    ax.fill([0, total, 0], [0, 0, total], fc=style.WIN, ec=paper())
    ax.fill([0, aim, aim], [top, top, top - aim], fc=style.WIN, ec=paper())
    if aim > total:  # he passes the total, spins anyway and busts
        edge = [1 - total, 1 - aim]
        ax.fill_between([total, aim], edge, 1, fc="none", ec=paper(), hatch="//")
    words = {"color": paper(), "weight": "bold"}
    label(ax, 0, 0, "Short", (3, 3), **words)
    label(ax, total, top, "Bust", (-3, -4), **words)
    if not slid:
        ax.vlines(aim, 0, 1, color=ink(), ls=":", lw=1.4)
        label(ax, 1, 0.25, "You\nlose", (-8, 0), weight="bold")
    ax.set(xlim=(0, 1), ylim=(0, 1), aspect=1)
    for axis, ticks in (ax.xaxis, {0, aim, 1}), (ax.yaxis, {0, total, 1}):
        axis.set_ticks(sorted(ticks), [f"{tick:.2g}" for tick in sorted(ticks)])
    first = ax is ax.figure.axes[0]
    return titled(ax, title, "First spin", "Second spin" * first)


def laps(ax: Axes, title: str, totals: list[float], t: float = 0.6) -> Axes:
    """A rival's running `totals`, as she spins on round a wheel in chase of `t`."""

    def at(total: Any, radius: Any) -> tuple[Any, Any]:
        return radius * np.sin(2 * np.pi * total), radius * np.cos(2 * np.pi * total)

    ax.add_patch(Wedge((0, 0), 3, 90 - 360 * t, 90, color=style.PALE))
    ax.add_patch(Circle((0, 0), 3, fill=False, color=style.GREY))
    path = np.linspace(0, totals[-1], 100)
    ax.plot(*at(path, 2.4 - path), color=style.BOLD)  # inwards, to keep laps apart
    ring = {"boxstyle": "circle,pad=0.15", "fc": style.BOLD, "lw": 0}
    for spin, total in enumerate(totals, 1):
        label(ax, *at(total, 2.4 - total), str(spin), bbox=ring, color="black")
    label(ax, *at(0, 3.3), "0 or 1")
    label(ax, *at(t, 3.3), "t")
    if totals[-1] < t:  # a longer path would run through the words
        label(ax, *at(t / 2, 0.8), "Behind")
        label(ax, *at((t + 1) / 2, 1.7), "Beats\nyou")
    ax.set(xlim=(-3.1, 3.1), ylim=(-3.1, 3.6), aspect=1)
    ax.set_axis_off()
    return titled(ax, title)
