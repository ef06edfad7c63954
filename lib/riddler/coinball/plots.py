"""Coinball's figures. Each returns its Axes, and takes a `title` for the finding.

A figure that needs many games solves them itself, and passes any further keywords,
such as `stakes` or `pattern`, to the solver as rules.
"""

import math
from collections.abc import Iterable, Mapping
from itertools import pairwise
from typing import Any, Literal

import numpy as np

from riddler._core import checks, extras
from riddler._core.progress import tracked
from riddler._pictures import maps
from riddler.coinball.chances import outcomes
from riddler.coinball.long import long_game
from riddler.coinball.rules import Move, Rules, read_rules
from riddler.coinball.solution import Solution

with extras.needed():
    from matplotlib.axes import Axes
    from matplotlib.collections import PolyCollection
    from matplotlib.lines import Line2D
    from matplotlib.patches import Patch
    from matplotlib.ticker import NullFormatter

    from riddler.book import style
    from riddler.book._drawing import (
        fitted,
        ink,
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
    "level",
    "long_games",
    "margins",
    "sweep",
]

BIN = 8  # final leads to a bar: a multiple of 4, which hides the stripes
CHANCE = "Your chance"
NICKNAMES = {"rush": "Rusher", "pass": "Passer", "optimal": "Perfect"}
# A key under the axis. Its gap is in ems, so it clears the labels at any font size.
BELOW = {"loc": "upper center", "bbox_to_anchor": (0.5, 0), "borderaxespad": 3.6}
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
    stages = _several("lefts", lefts, 0, tosses, most=4)
    ax = style.axes(ax)
    for left, colour, marker in zip(stages, new_colours(ax), "os^D", strict=False):
        name = named(label, f"{left} left")
        leads = sorted(sorted(game.leads(left), key=abs)[:25])
        values = [float(game.value(left, lead)) for lead in leads]
        ax.plot(leads, values, color=colour, marker=marker, ms=4, label=name)
    ax.axhline(0.5, color=paper(0.5), lw=0.8, zorder=0)
    ax.axvline(0, color=paper(0.5), lw=0.8, zorder=0)
    whole_numbers(ax.xaxis)
    percentages(ax.yaxis)
    legend(ax)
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
    turns = [left for left in _solution(game, turns=True).turns() if left <= last]
    if not turns:
        raise ValueError(checks.must_be("last", "enough to hold a turn of yours", last))
    cells, fills = game._verdicts(last, reach), maps.move_colours(game.rules.moves)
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
                ax.text(
                    *cell,
                    letter,
                    ha="center",
                    va="center_baseline",
                    c=style.INK,
                    size=size,
                )
    else:
        ties = [cell for cell, verdict in cells.items() if verdict == "either"]
        ax.plot(*zip(*ties, strict=True), "o", color=style.INK, ms=1.6)
    whole_numbers(ax.xaxis)
    whole_numbers(ax.yaxis)
    if key:
        names = [name.capitalize() for name in fills]
        swatches = [Patch(fc=colour) for colour in fills.values()]
        legend(ax, swatches, names, ncols=4, handlelength=0.9, **BELOW)
    return titled(ax, title, "Tosses left", "Your lead")


def level(
    game: Solution,
    ax: Axes | None = None,
    *,
    title: str | None = None,
) -> Axes:
    """How much better a pass is than a rush, on each of your turns at a level score.

    With named moves, it compares those with the largest and the smallest stake.

    >>> len(coinball.plots.level(coinball.solve(tosses=20)).patches)
    10
    """
    turns = [n for n in _solution(game, turns=True).turns() if 0 in game.leads(n)]
    moves = game.rules.moves
    if len(moves) > 2:
        moves = tuple(
            move for _, move in sorted(zip(game.rules.stakes, moves, strict=True))
        )
    safe, bold = moves[0], moves[-1]
    values = [game.move_values(left, 0) for left in turns]
    gains = [100 * float(value[bold] - value[safe]) for value in values]
    ax = style.axes(ax, height=3.4)
    colours = [style.ORANGE if gain > 0 else style.BLUE for gain in gains]
    gap = min((a - b for a, b in pairwise(turns)), default=2)
    ax.bar(turns, gains, width=0.75 * gap, color=colours)
    ax.axhline(0, color=paper(0.5), lw=0.8)
    ax.invert_xaxis()
    tallest = 1.5 * max(map(abs, gains), default=0) or 1
    ax.set_ylim(-tallest, tallest)
    sides = ((bold, style.ORANGE, 0.99, "top"), (safe, style.BLUE, 0.01, "bottom"))
    for move, colour, y, side in sides:
        words = f"{move.capitalize()} is better"
        ax.text(0.02, y, words, c=colour, va=side, transform=ax.transAxes)
    if title is None:
        title = f"{bold.capitalize()} or {safe}, at a level score"
    return titled(ax, title, "Tosses left", "Percentage points")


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

    lists = {
        named(label, key): checks.one_or_more(
            "each of games", series, "a list of solutions", 1000, False
        )
        for key, series in games.items()
    }
    knacks = zip(
        *(_solution(g).rules.accuracies for s in lists.values() for g in s),
        strict=False,
    )
    move = next((move for move, pairs in enumerate(knacks) if len(set(pairs)) > 1), 0)

    def point(game: Solution) -> tuple[float, float]:
        setting = getattr(game.rules, name)
        if name == "accuracy":  # yours, for a move on which the games differ
            setting = game.rules.accuracies[move][0]
        return float(setting), float(game.win_probability)

    lines = {words: sorted(map(point, series)) for words, series in lists.items()}
    ax = style.axes(ax, height=3.8)
    for (words, line), colour, marker in zip(
        lines.items(), new_colours(ax), "os^D", strict=False
    ):
        ax.plot(
            *zip(*line, strict=True), c=colour, marker=marker, ms=4, lw=1.4, label=words
        )
    ax.axhline(0.5, color=paper(0.5), lw=0.8, zorder=0)
    if name in ("tosses", "lead"):
        whole_numbers(ax.xaxis)
    else:
        percentages(ax.xaxis)
    percentages(ax.yaxis)
    legend(ax)
    return titled(ax, title, SWEEPS[name], CHANCE)


def long_games(
    lengths: Iterable[int],
    ax: Axes | None = None,
    *,
    label: str = "",
    title: str = "As the game grows longer",
    **rules: Any,
) -> Axes:
    """Both seats' chances against each opponent, for up to 100 lengths of game.

    Each length must be within the limit of `long_game`.

    >>> coinball.plots.long_games([2, 10, 100]).get_xscale()
    'log'
    """
    tosses = sorted(_several("lengths", lengths, 1, None, most=100))
    opponents = _opponents(_rules(0, rules))
    ax = style.axes(ax, height=4.8)
    for (opponent, name), colour in zip(
        opponents.items(), new_colours(ax), strict=False
    ):
        name = named(label, name)
        for first, line in ((True, "-"), (False, "--")):
            games = tracked(tosses, "solving long games")
            values = [long_game(n, opponent, first, **rules) for n in games]
            ax.plot(tosses, values, line, color=colour, label=name if first else None)
    handles, names = ax.get_legend_handles_labels()
    seats = [Line2D([], [], color=ink(), ls=line) for line in ("-", "--")]
    names += ["You call first", "You call second"]
    legend(ax, [*handles, *seats], names, ncols=2, **BELOW)
    ax.set_xscale("log")
    ax.xaxis.set(major_formatter="{x:,.0f}", minor_formatter=NullFormatter())
    percentages(ax.yaxis)
    return titled(ax, title, "Tosses in the game", CHANCE)


def margins(
    tosses: int,
    opponent: Move = "rush",
    ax: Axes | None = None,
    *,
    title: str = "How the game ends",
    **rules: Any,
) -> Axes:
    """The spread of the final lead, beside the diffusion estimate's two half bells.

    You make the largest stake when behind, and otherwise the smallest. `opponent` is
    a move that never changes. The game must be within the limit of `outcomes`.
    The two middle bars share the draws. The estimate is drawn only where
    it applies: with fair calls and no head start.

    >>> coinball.plots.margins(100).get_xlabel()
    'Your final lead, in points'
    """
    game = _rules(checks.whole("tosses", tosses, 1), rules, "first")
    opponent, steps = checks.choice("opponent", opponent, game.moves), game.steps
    small, big, theirs = min(steps), max(steps), steps[game.moves.index(opponent)]
    safe, bold = (game.moves[steps.index(step)] for step in (small, big))
    final = outcomes(lambda lead: bold if lead < 0 else safe, tosses, opponent, **rules)
    units = final.map(lambda lead: lead // game.unit)
    far = checks.whole(
        "the largest final lead, with these rules,", max(map(abs, units)), 0, 20_000
    )
    chance = np.array([float(units.get(lead, 0)) for lead in range(-far, far + 1)])
    calls = sum(map(game.your_call, range(1, game.tosses + 1)))
    ahead, behind = (
        math.sqrt(calls * step**2 + (game.tosses - calls) * theirs**2)
        for step in (small, big)
    )
    ax = style.axes(ax)
    middle, span = len(chance) // 2, BIN * max(1, round(behind / 100))
    likely = np.flatnonzero(chance > chance.max() / 1000)
    bins = int(abs(likely - middle).max()) // span + 1
    level_wins = float(game.level_worth)
    for sign, spread, colour in ((-1, behind, style.ORANGE), (1, ahead, style.BLUE)):
        side = np.pad(chance[middle::sign][1:], (0, span * bins))
        heights = side[: span * bins].reshape(bins, span).sum(axis=1)
        heights[0] += chance[middle] * (level_wins if sign > 0 else 1 - level_wins)
        width = float(span * game.unit)
        ax.bar(
            sign * width * (np.arange(bins) + 0.5), heights, 0.8 * width, color=colour
        )
        if game.fair and not game.lead:
            gaps = np.linspace(0, span * bins, 200)
            bell = np.exp(-((gaps / spread) ** 2) / 2) / spread / math.sqrt(math.pi / 2)
            share = 1 - spread / (ahead + behind)
            ax.plot(sign * gaps * game.unit, span * share * bell, lw=1.4, color=ink())
    handles = [*ax.containers, *ax.lines[:1]]
    legend(
        ax, handles, ["Losses", "Wins", "Half bells"][: len(handles)], loc="upper left"
    )
    percentages(ax.yaxis)
    return titled(ax, title, "Your final lead, in points", "Chance")


def _rules(tosses: int, rules: dict[str, Any], *also: str) -> Rules:
    """The game that a figure's keywords describe, if it can take them all."""
    names = [*also, "stakes", "accuracy", "lead", "draw", "pattern"]
    for name in rules:
        checks.choice("each other keyword", name, names)
    return read_rules(**{"tosses": tosses, **rules}, exact=False)


def _opponents(rules: Rules) -> dict[str, str]:
    """Each opponent who never changes their move, and the perfect one, with a name."""
    return {m: NICKNAMES.get(m, f"Always {m}") for m in (*rules.moves, "optimal")}


def _solution(game: Solution, turns: bool = False) -> Solution:
    if not isinstance(game, Solution):
        raise TypeError(checks.must_be("game", "a result of coinball.solve", game))
    if turns and not game.turns():
        raise ValueError(checks.must_be("game", "one in which you call", game))
    return game


def _several(
    name: str, values: Iterable[int], low: int, high: int | None, most: int
) -> list[int]:
    given = checks.one_or_more(name, values, "some whole numbers", most, False)
    return [checks.whole(f"each of {name}", value, low, high) for value in given]
