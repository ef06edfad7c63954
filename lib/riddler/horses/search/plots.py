"""A picture of the counting bound."""

from itertools import accumulate
from math import ceil, log

from riddler._core import extras
from riddler._core.checks import whole
from riddler._core.numbers import counted
from riddler.horses.ahead import Ahead, learn
from riddler.horses.knowledge import Knowledge, check_knowledge
from riddler.horses.rules import LANES, Goal, read_goal
from riddler.horses.search.counting import weight
from riddler.horses.search.positions import laid_out, numbered

with extras.needed():
    from matplotlib.axes import Axes

    from riddler.book import _drawing, style

__all__ = ["weights"]

MOST_WEIGHED = 50  # races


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
    plan is sure to finish before that line reaches the bottom. Where there are too many
    fronts to add up, some are left out, so the dots for a long podium may be too low.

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
    check_knowledge(knowledge)
    stages = [*accumulate(knowledge.history, learn, initial=(0,) * knowledge.horses)]
    goal = read_goal(goal)
    lanes = whole("lanes", lanes, max([2, *map(len, knowledge.history)]), 100)
    whole("the number of races in knowledge", len(stages) - 1, 1, MOST_WEIGHED)
    powers = [_power(ahead, knowledge.places, goal, lanes) for ahead in stages]
    soonest = powers[0] / (lanes - 1)
    ax = style.axes(ax, height=4)
    fastest = f"A fall of {lanes - 1} a race"
    ax.plot([0, soonest], [powers[0], 0], "--", color=style.GREY, label=fastest)
    too_few = ceil(soonest - 1e-9) - 1
    if too_few > 0:
        left = powers[0] - too_few * (lanes - 1)
        ax.plot([too_few] * 2, [0, left], color=style.LOSS, lw=5, solid_capstyle="butt")
        _drawing.label(ax, too_few, left / 2, f"{left:.1f} to go", (-10, 0))
    ax.plot(powers, "o", ms=9, color=style.BLUE, label="These races", clip_on=False)
    ax.set_ylim(bottom=0)
    _drawing.whole_numbers(ax.xaxis)
    _drawing.grid(ax)
    _drawing.legend(ax)
    if title is None:
        title = f"The weight rules out {counted(max(too_few, 0), 'race')}"
    return _drawing.titled(ax, title, "Races run", f"Weight, as a power of {lanes}")


def _power(ahead: Ahead, places: int, goal: Goal, lanes: int) -> float:
    if goal == "order":
        # The search drops settled horses, which can raise the weight. The book doesn't.
        betters_first = sorted(range(len(ahead)), key=ahead.__getitem__)
        position, _ = numbered(ahead, betters_first, 1, places)
    else:
        position, _ = laid_out(ahead, places, goal)
    return log(weight(position, lanes), lanes)
