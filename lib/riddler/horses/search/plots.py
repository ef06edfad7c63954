"""Pictures of the counting bound, of one step of the search, and of its answers."""

from collections.abc import Mapping, Sequence
from itertools import accumulate, islice
from math import ceil, log
from typing import Any

from riddler._core import extras
from riddler._core.checks import must_be, whole
from riddler._core.numbers import counted
from riddler.horses.knowledge import Knowledge, check_knowledge
from riddler.horses.orders import Ahead, learn, members
from riddler.horses.rules import LANES, Goal, read_goal
from riddler.horses.search.choices import Choices
from riddler.horses.search.counting import weight
from riddler.horses.search.minimax import carry_on
from riddler.horses.search.positions import laid_out
from riddler.horses.search.solver import bounds

with extras.needed():
    from matplotlib.axes import Axes
    from matplotlib.ticker import MaxNLocator

    from riddler.book import _drawing, style

__all__ = ["growth", "replies", "weights"]

MOST_DRAWN = 7  # horses in one small diagram
MOST_CHOICES = 5
MOST_WEIGHED = 50  # races
CENTRED: dict[str, Any] = {"ha": "center", "va": "center_baseline"}


def weights(
    knowledge: Knowledge,
    ax: Axes | None = None,
    *,
    lanes: int = LANES,
    goal: Goal = "order",
    title: str | None = None,
) -> Axes:
    """Plot the counting bound's weight after each race, as a power of `lanes`.

    A dashed line falls as fast as any plan can be sure of making the weight fall. No
    plan is sure to finish before that line reaches the bottom.

    Args:
        knowledge: The results of 1 to 50 races.
        ax: Where to draw, or None for a new figure.
        lanes: The most horses that can run at once, at most 100.
        goal: As in `min_races`.
        title: A title of your own.

    >>> two_races = horses.Knowledge([(0, 1), (0, 2)], horses=3, places=1)
    >>> horses.search.plots.weights(two_races, lanes=2).lines[-1].get_ydata().tolist()
    [2.0, 1.0, 0.0]
    """
    stages, goal = _stages(knowledge), read_goal(goal)
    lanes = whole("lanes", lanes, max([2, *map(len, knowledge.history)]), 100)
    whole("the number of races in knowledge", len(stages) - 1, 1, MOST_WEIGHED)
    powers = [
        log(weight(laid_out(ahead, knowledge.places, goal)[0], lanes), lanes)
        for ahead in stages
    ]
    soonest = powers[0] / (lanes - 1)
    ax = style.axes(ax, height=4)
    size = _drawing.fitted(ax, 22, 12)
    ax.fill_between([0, soonest], [powers[0], 0], color=style.ORANGE, alpha=0.14, lw=0)
    fastest = f"a fall of {lanes - 1} a race"
    ax.plot([0, soonest], [powers[0], 0], "--", color=style.ORANGE, label=fastest)
    too_few = ceil(soonest - 1e-9) - 1
    if too_few > 0:
        left = powers[0] - too_few * (lanes - 1)
        ax.plot(
            [too_few] * 2, [0, left], color=style.ORANGE, lw=5, solid_capstyle="butt"
        )
        still = f"{left:.1f} to go"
        _drawing.label(ax, too_few, left / 2, still, (-10, 0), size=size)
    ax.plot(powers, "o", ms=9, color=style.BLUE, label="these races", clip_on=False)
    ax.set_ylim(bottom=0)
    ax.legend(reverse=True, loc="upper right", fontsize=size)
    ax.xaxis.set_major_locator(MaxNLocator("auto", integer=True))
    if title is None:
        title = f"The weight rules out {counted(max(too_few, 0), 'race')}"
    ax.set_title(title, loc="left", size=size)
    ax.set_xlabel("Races run", size=size)
    ax.set_ylabel(f"Weight, as a power of {lanes}", size=size)
    return ax


def replies(
    knowledge: Knowledge,
    ax: Axes | None = None,
    *,
    lanes: int = LANES,
    goal: Goal = "order",
    title: str | None = None,
) -> Axes:
    """Draw a position, each different race from it, and the adversary's reply.

    The reply is the result that leaves most horses in doubt. There is room for up to
    seven horses in doubt and five different races.

    Args:
        knowledge: What is known.
        ax: Where to draw, or None for a new figure.
        lanes: The most horses that can run at once.
        goal: As in `min_races`.
        title: A title of your own.

    >>> three = horses.Knowledge(horses=3, places=1)
    >>> horses.search.plots.replies(three, lanes=2).get_title("left")
    'Any race can leave 2 or more horses in doubt'
    """
    goal = read_goal(goal)
    position, _ = laid_out(_stages(knowledge)[-1], knowledge.places, goal)
    whole("the number of horses in doubt in knowledge", position.horses, 2, MOST_DRAWN)
    choices = Choices(position, min(whole("lanes", lanes, 2), position.horses))
    races = list(islice(choices.races(carry_on), MOST_CHOICES + 1))
    if len(races) > MOST_CHOICES:
        allowed = f"simple enough to offer at most {MOST_CHOICES} different races"
        raise ValueError(must_be("knowledge", allowed, knowledge))
    ax = style.axes(ax, height=5.6)
    size = _drawing.fitted(ax, 6.2 * len(races), 24)
    look: dict[str, Any] = {"ha": "center", "size": size}
    everyone, middle = range(position.horses), (len(races) - 1) / 2
    _diagram(ax, size, choices.ahead, everyone, (middle, 0))
    ax.text(middle, -0.25, "The position", va="bottom", style="italic", **look)
    left = []
    for x, race in enumerate(races):
        in_doubt = {
            result: laid_out(choices.after(result), position.last, goal)[1]
            for result in (race, *choices.other_results(race))
        }
        result, doubtful = max(in_doubt.items(), key=lambda reply: len(reply[1]))
        left.append(len(doubtful))
        _arrow(ax, (middle + (x - middle) / 6, 0.62), (x, 1.12))
        ax.text(x, 1.4, f"race {_letters(race)}", weight=700, **look)
        _diagram(ax, size, choices.ahead, everyone, (x, 1.7), race)
        _arrow(ax, (x, 2.35), (x, 2.7))
        ax.text(x, 2.98, f"ends {_letters(result)}", weight=700, **look)
        _diagram(ax, size, choices.after(result), sorted(doubtful), (x, 3.28))
        ax.text(x, 4.15, f"{len(doubtful)} in doubt", **look)
    ax.set(xlim=(-0.5, len(races) - 0.5), ylim=(4.3, -0.55))
    ax.set_axis_off()
    if title is None:
        title = f"Any race can leave {min(left)} or more horses in doubt"
    ax.set_title(title, loc="left", size=1.1 * _drawing.fitted(ax, 28, 1))
    return ax


def growth(
    races: Mapping[tuple[int, int], int],
    ax: Axes | None = None,
    *,
    lanes: int = LANES,
    goal: Goal = "order",
    title: str | None = None,
) -> Axes:
    """Chart the fewest races by field and podium, marked by the gap to the lower bound.

    Args:
        races: `min_races` for each pair (horses, places). About 22 field sizes fit
            across the page; the limits are 200 horses and 20 places.
        ax: Where to draw, or None for a new figure.
        lanes: The lanes for which the answers were found.
        goal: The goal for which they were found.
        title: A title of your own.

    >>> horses.search.plots.growth({(25, 3): 7, (25, 4): 8}).get_title("left")
    'On 5 lanes the bound is exact in 1 of 2 cases'
    """
    allowed = "a dict from (horses, places) to the fewest races"
    if not isinstance(races, Mapping) or not all(
        isinstance(case, tuple) and len(case) == 2 for case in races
    ):
        raise TypeError(must_be("races", allowed, races))
    if not races:
        raise ValueError(must_be("races", allowed, races))
    lanes = whole("lanes", lanes, 2)
    cells = []
    for case, answer in races.items():
        horses, places = (
            whole("horses", case[0], 1, 200),
            whole("places", case[1], 1, 20),
        )
        low, high = bounds(horses, lanes, places, goal=goal)
        fewest = whole(f"races[{horses}, {places}] on {lanes} lanes", answer, low, high)
        cells.append((horses, places, fewest, min(fewest - low, 2)))
    fields, podiums, _, gaps = zip(*cells, strict=True)
    ax = style.axes(ax, height=1.8 + 0.38 * max(podiums))
    columns, rows = max(fields) - min(fields) + 1.4, max(podiums) + 1.2
    size = _drawing.fitted(ax, 1.55 * columns, 1.8 * rows)
    looks = [  # by the gap: label, marker, fill, edge, ink
        ("at the bound", "o", style.BLUE, style.BLUE, "white"),
        ("1 above", "o", _drawing.paper(), style.GREY, _drawing.ink()),
        ("2 or more", "s", style.ORANGE, style.ORANGE, "white"),
    ]
    for gap, (label, marker, fill, edge, ink) in enumerate(looks):
        if some := [cell for cell in cells if cell[3] == gap]:
            xs, ys, *_ = zip(*some, strict=True)
            area = (1.5 * size) ** 2
            ax.scatter(xs, ys, s=area, marker=marker, fc=fill, ec=edge, label=label)
            for x, y, fewest, _ in some:
                ax.text(x, y, str(fewest), c=ink, size=size, **CENTRED)
    ax.legend(
        ncols=3,
        loc="upper center",
        fontsize=_drawing.fitted(ax, 27, 1),
        markerscale=0.7,
        handletextpad=0.1,
        columnspacing=1,
        borderaxespad=0,
    )
    ax.set_yticks(sorted(set(podiums)))
    ax.xaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))
    ax.set(xlim=(min(fields) - 0.7, max(fields) + 0.7), ylim=(0.4, max(podiums) + 1.6))
    if title is None:
        exact = f"{gaps.count(0)} of {counted(len(gaps), 'case')}"
        title = f"On {lanes} lanes the bound is exact in {exact}"
    ax.set_title(title, loc="left", size=1.1 * _drawing.fitted(ax, 28, 1))
    ax.set(xlabel="Horses", ylabel="Places")
    return ax


def _stages(knowledge: Knowledge) -> list[Ahead]:
    """What was known at the start and after each race."""
    check_knowledge(knowledge)
    return list(accumulate(knowledge.history, learn, initial=(0,) * knowledge.horses))


def _letters(horses: Sequence[int]) -> str:
    return " ".join(chr(ord("a") + horse) for horse in horses)


def _arrow(ax: Axes, start: tuple[float, float], end: tuple[float, float]) -> None:
    ax.annotate("", end, start, arrowprops={"arrowstyle": "->", "color": style.GREY})


def _diagram(
    ax: Axes,
    size: float,
    ahead: list[int],
    horses: Sequence[int],
    top: tuple[float, float],
    runners: Sequence[int] = (),
) -> None:
    """A small picture of some horses, each below those known to be faster."""
    faster = {h: [f for f in members(ahead[h]) if f in horses] for h in horses}
    depths = sorted({len(above) for above in faster.values()})
    spots: dict[int, tuple[float, float]] = {}
    for row, depth in enumerate(depths):
        level = [horse for horse in horses if len(faster[horse]) == depth]
        left = top[0] - 0.105 * (len(level) - 1)
        if depth:  # start under the first horse above, to keep the lines short
            level.sort(key=lambda horse: spots[faster[horse][0]])
            left = min(left, spots[faster[level[0]][0]][0])
        for i, horse in enumerate(level):
            y = top[1] + 0.38 * row / max(1, len(depths) - 1)
            spots[horse] = left + 0.21 * i, y
    for horse, spot in spots.items():
        for other in faster[horse]:
            if not any(other in faster[between] for between in faster[horse]):
                xs, ys = zip(spots[other], spot, strict=True)
                ax.plot(xs, ys, color=style.GREY, lw=1.3, zorder=1)
        marker, colour = ("s", style.ORANGE) if horse in runners else ("o", style.BLUE)
        ax.scatter(*spot, s=(1.4 * size) ** 2, marker=marker, color=colour, zorder=2)
        ax.text(*spot, _letters([horse]), c="white", size=size, **CENTRED)
