"""Coinball's figures. Each returns its Axes, and takes a `title` for the finding.

A figure that needs many games solves them itself, and passes any further keywords,
such as `stakes` or `pattern`, to the solver as rules.
"""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from itertools import pairwise
from typing import Any, Literal

import numpy as np

from riddler._core import checks, extras
from riddler._pictures import maps
from riddler.coinball.pictures import verdicts
from riddler.coinball.solution import Solution

with extras.needed():
    from matplotlib.axes import Axes
    from matplotlib.collections import PolyCollection
    from matplotlib.patches import Patch

    from riddler.book import style
    from riddler.book._drawing import (
        fitted,
        grid,
        legend,
        named,
        new_colours,
        paper,
        percentages,
        titled,
        whole_numbers,
    )

__all__ = [
    "best_moves",
    "chances",
    "sweep",
]

Point = tuple[int | Fraction, Fraction]  # a setting, and your chance

CENTRED = {"ha": "center", "va": "center_baseline"}
# White letters show best on these, once the site's dark mode is allowed for.
DEEP = (style.BLUE, style.GREEN, style.ORANGE)
SWEEPS = {
    "tosses": "Tosses in the game",
    "lead": "Your head start, in points",
    "accuracy": "Your accuracy",
    "draw": "Worth of a draw",
}


def chances(
    game: Solution,
    ax: Axes | None = None,
    *,
    lefts: Iterable[int] | None = None,
    label: str = "",
    title: str = "What a lead is worth",
) -> Axes:
    """Your chance against your lead, for up to four numbers of tosses left.

    By default `lefts` holds 80%, 20% and 2% of the game's tosses. Draw a second game
    on the same `ax`, with a `label`, to compare them.

    >>> coinball.plots.chances(coinball.solve(), lefts=[10, 2]).get_ylabel()
    'Your chance of winning'
    """
    tosses = _solution(game).tosses
    if lefts is None:
        lefts = dict.fromkeys(tosses * share // 100 for share in (80, 20, 2)).keys()
    lines: dict[str, list[Point]] = {}
    for given in checks.one_or_more("lefts", lefts, "some whole numbers", 4, False):
        left = checks.whole("each of lefts", given, 0, tosses)
        leads = sorted(game.leads(left), key=abs)[:25]
        lines[f"{left} left"] = [(lead, game.value(left, lead)) for lead in leads]
    ax = _chance_lines(style.axes(ax), lines, label)
    ax.axvline(0, color=paper(0.5), lw=0.8, zorder=0)
    whole_numbers(ax.xaxis)
    return titled(ax, title, "Your lead, in points", "Your chance of winning")


def best_moves(
    game: Solution,
    ax: Axes | None = None,
    *,
    last: int = 100,
    reach: int = 20,
    title: str = "Your best move",
    key: bool = True,
) -> Axes:
    """The map of best moves in the `last` tosses, for leads up to `reach` either way.

    Both can be up to 500. A small map has the move's first letter in each cell, or =
    for a tie. `key=False` leaves out the key, where several maps can share one.

    >>> game = coinball.solve(opponent="pass")
    >>> coinball.plots.best_moves(game, last=10, reach=8).get_xlabel()
    'Tosses left'
    """
    last = checks.whole("last", last, 2, 500)
    reach = checks.whole("reach", reach, 1, 500)
    key = checks.flag("key", key)
    if not _solution(game).turns():
        raise ValueError(checks.must_be("game", "one in which you call", game))
    turns = [left for left in game.turns() if left <= last]
    if not turns:
        raise ValueError(checks.must_be("last", "enough to hold a turn of yours", last))
    cells, fills = verdicts(game, last, reach), maps.move_colours(game.rules.moves)
    lettered = len(turns) <= 16 and reach <= 12
    ax = style.axes(ax, height=6.4 if lettered else 3.8)
    runs = maps.boxes(cells)
    for move, fill in fills.items():
        shapes = [[(a, b), (a, d), (c, d), (c, b)] for a, b, c, d in runs[move]]
        ax.add_collection(PolyCollection(shapes, fc=fill, lw=0, antialiased=False))
    half = min((a - b for a, b in pairwise(turns)), default=2) / 2
    ax.set(xlim=(turns[0] + half, turns[-1] - half), ylim=(-reach - 0.5, reach + 0.5))
    if lettered:
        size = fitted(ax, len(turns) / 0.7, (2 * reach + 1) / 0.75)
        for cell, verdict in cells.items():
            if verdict != "decided":
                letter = "=" if verdict == "either" else verdict[0].upper()
                ink = "white" if fills[verdict] in DEEP else "black"
                ax.text(*cell, letter, CENTRED, c=ink, size=size, weight="bold")
    else:
        ties = [cell for cell, verdict in cells.items() if verdict == "either"]
        ax.plot(*zip(*ties, strict=True), "o", color=style.INK, ms=1.6)
    whole_numbers(ax.xaxis)
    whole_numbers(ax.yaxis)
    if key:
        names = [name.capitalize() for name in fills]
        swatches = [Patch(fc=colour) for colour in fills.values()]
        legend(ax, swatches, names)
    return titled(ax, title, "Tosses left", "Your lead")


def sweep(
    games: Mapping[str, Iterable[Solution]],
    rule: Literal["tosses", "lead", "accuracy", "draw"] = "tosses",
    ax: Axes | None = None,
    *,
    label: str = "",
    title: str = "As one rule changes",
) -> Axes:
    """Your chance against one `rule`, with a line for each of up to four named series.

    >>> games = [coinball.solve(10, lead=lead) for lead in range(-3, 4)]
    >>> coinball.plots.sweep({"Ten tosses": games}, "lead").get_xlabel()
    'Your head start, in points'
    """
    if not isinstance(games, Mapping) or not 1 <= len(games) <= 4:
        allowed = "a dict of one to four lists of solutions, by name"
        raise TypeError(checks.must_be("games", allowed, games))
    name = checks.choice("rule", rule, list(SWEEPS))
    allowed = "a list of solutions"
    lists = {
        key: checks.one_or_more("each of games", series, allowed, 1000, False)
        for key, series in games.items()
    }
    knacks = [_solution(g).rules.accuracies for s in lists.values() for g in s]
    varies = (len(set(pairs)) > 1 for pairs in zip(*knacks, strict=False))
    move = next((move for move, differs in enumerate(varies) if differs), 0)

    def point(game: Solution) -> Point:
        if name == "accuracy":  # yours, for a move on which the games differ
            return game.rules.accuracies[move][0], game.win_probability
        return getattr(game.rules, name), game.win_probability

    lines = {key: list(map(point, series)) for key, series in lists.items()}
    ax = _chance_lines(style.axes(ax, height=3.8), lines, label, lw=1.4)
    (whole_numbers if name in ("tosses", "lead") else percentages)(ax.xaxis)
    return titled(ax, title, SWEEPS[name], "Your chance")


def _chance_lines(
    ax: Axes, lines: Mapping[str, list[Point]], label: str, **look: Any
) -> Axes:
    for name, colour, marker in zip(lines, new_colours(ax), "os^D", strict=False):
        points = np.array(sorted(lines[name]), float).T
        ax.plot(*points, f"{marker}-", c=colour, ms=4, label=named(label, name), **look)
    ax.axhline(0.5, color=paper(0.5), lw=0.8, zorder=0)
    percentages(ax.yaxis)
    grid(ax)
    legend(ax)
    return ax


def _solution(game: Solution) -> Solution:
    if not isinstance(game, Solution):
        raise TypeError(checks.must_be("game", "a result of coinball.solve", game))
    return game
