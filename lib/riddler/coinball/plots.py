"""Coinball's figures. Each returns its Axes, and takes a `title` for the finding.

A figure that needs many games solves them itself, and passes any further keywords,
such as `stakes` or `pattern`, to the solver as rules.
"""

import math
from collections.abc import Iterable, Mapping
from itertools import cycle, pairwise
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from riddler._core import checks, extras
from riddler._core.progress import tracked
from riddler.coinball.long import long_game
from riddler.coinball.rules import Chance, Move, Rules, read_rules
from riddler.coinball.solution import Solution
from riddler.coinball.solver import solve

with extras.needed():
    from matplotlib import rcParams
    from matplotlib.axes import Axes
    from matplotlib.colors import ListedColormap
    from matplotlib.lines import Line2D
    from matplotlib.patches import Patch
    from matplotlib.ticker import MaxNLocator, NullFormatter, PercentFormatter

    from riddler.book import style
    from riddler.book._drawing import ink, paper, titled

__all__ = [
    "accuracy",
    "best_moves",
    "chances",
    "edge",
    "level",
    "long_games",
    "margins",
    "sweep",
]

BIN = 8  # final leads to a bar: a multiple of 4, which hides the stripes
CHANCE = "Your chance"
LINES = (style.BLUE, style.ORANGE, style.GREEN, style.PURPLE)
FILLS = (style.BLUE, "#F6C489", style.GREEN, style.SKY, style.ORANGE, style.GOLD)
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
    title: str = "What a lead is worth",
) -> Axes:
    """Your chance against your lead, for up to four numbers of tosses left.

    By default `lefts` holds 80%, 20% and 2% of the game's tosses.

    >>> coinball.plots.chances(coinball.solve(), lefts=[10, 2]).get_ylabel()
    'Your chance of winning'
    """
    tosses = _solution(game).tosses
    if lefts is None:
        lefts = dict.fromkeys(tosses * share // 100 for share in (80, 20, 2)).keys()
    stages = _several("lefts", lefts, 0, tosses, most=4)
    ax = style.axes(ax)
    for left, colour, marker in zip(stages, LINES, "os^D", strict=False):
        leads = sorted(sorted(game.leads(left), key=abs)[:25])
        values = [float(game.value(left, lead)) for lead in leads]
        ax.plot(leads, values, color=colour, marker=marker, ms=4, label=f"{left} left")
    ax.axhline(0.5, color=paper(0.5), lw=0.8, zorder=0)
    ax.axvline(0, color=paper(0.5), lw=0.8, zorder=0)
    ax.xaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 4, 10]))
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    _legend(ax)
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
    fills = dict(zip(game.rules.moves, cycle(FILLS)))
    fills |= {"either": style.PURPLE, "decided": paper(0.3)}
    cells = {
        (left, lead): game.verdict(left, lead)
        for left in tracked(turns, "drawing the map")
        for lead in game.leads(left)
        if abs(lead) <= reach
    }
    lettered = len(turns) <= 16 and reach <= 12
    ax = style.axes(ax, height=6.4 if lettered else 3.8)
    _paint(ax, cells, turns, reach, fills)
    if lettered:
        _letter(ax, cells, len(turns), reach, fills)
    else:
        ties = [cell for cell, verdict in cells.items() if verdict == "either"]
        ax.plot(*zip(*ties, strict=True), "o", color=style.INK, ms=1.6)
    ax.xaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 4, 10]))
    ax.yaxis.set_major_locator(
        MaxNLocator("auto", integer=True, steps=[1, 2, 4, 8, 10])
    )
    if key:
        names = [name.capitalize() for name in fills]
        swatches = [Patch(color=colour) for colour in fills.values()]
        _legend(ax, swatches, names, ncols=4, handlelength=0.9, **BELOW)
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
    title: str = "As one rule changes",
) -> Axes:
    """Your chance against one `rule`, with a line for each of up to four named series.

    >>> games = [coinball.solve(10, lead=lead) for lead in range(-3, 4)]
    >>> coinball.plots.sweep({"Ten tosses": games}, "lead").get_xlabel()
    'Your head start, in points'
    """
    if not isinstance(games, Mapping) or not 1 <= len(games) <= len(LINES):
        allowed = "a dict of one to four lists of solutions, by name"
        raise TypeError(checks.must_be("games", allowed, games))
    name = checks.choice("rule", rule, list(SWEEPS))

    def point(game: Solution) -> tuple[float, float]:
        setting = getattr(_solution(game).rules, name)
        return float(setting[0] if name == "accuracy" else setting), float(
            game.win_probability
        )

    lines = {
        label: sorted(
            map(
                point,
                checks.one_or_more(
                    "each of games", series, "a list of solutions", 1000, False
                ),
            )
        )
        for label, series in games.items()
    }
    ax = style.axes(ax, height=3.8)
    for (label, line), colour, marker in zip(
        lines.items(), LINES, "os^D", strict=False
    ):
        ax.plot(
            *zip(*line, strict=True), c=colour, marker=marker, ms=4, lw=1.4, label=label
        )
    ax.axhline(0.5, color=paper(0.5), lw=0.8, zorder=0)
    if name in ("tosses", "lead"):
        ax.xaxis.set_major_locator(
            MaxNLocator("auto", integer=True, steps=[1, 2, 4, 10])
        )
    else:
        ax.xaxis.set_major_formatter(_percent)
    ax.yaxis.set_major_formatter(_percent)
    _legend(ax)
    return titled(ax, title, SWEEPS[name], CHANCE)


def long_games(
    lengths: Iterable[int],
    ax: Axes | None = None,
    *,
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
    for (opponent, name), colour in zip(opponents.items(), cycle(LINES)):
        for first, line in ((True, "-"), (False, "--")):
            games = tracked(tosses, "solving long games")
            values = [long_game(n, opponent, first, **rules) for n in games]
            ax.plot(tosses, values, line, color=colour, label=name if first else None)
    handles, names = ax.get_legend_handles_labels()
    seats = [Line2D([], [], color=ink(), ls=line) for line in ("-", "--")]
    names += ["You call first", "You call second"]
    _legend(ax, [*handles, *seats], names, ncols=2, **BELOW)
    ax.set_xscale("log")
    ax.xaxis.set(major_formatter="{x:,.0f}", minor_formatter=NullFormatter())
    ax.yaxis.set_major_formatter(_percent)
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
    a move that never changes. The game has up to 10,000 tosses, and fewer if a stake
    is above 2. The two middle bars share the draws. The estimate is drawn only where
    it applies: with fair calls and no head start.

    >>> coinball.plots.margins(100).get_xlabel()
    'Your final lead, in points'
    """
    game = _rules(checks.whole("tosses", tosses, 1, 10_000), rules, "first")
    small, big = min(game.steps), max(game.steps)
    if big * game.tosses + abs(game.start) > 20_000:
        allowed = "small enough that no lead can pass 20,000 with these rules"
        raise ValueError(checks.must_be("tosses", allowed, tosses))
    theirs = game.steps[
        game.moves.index(checks.choice("opponent", opponent, game.moves))
    ]
    chance = _final_leads(game, theirs)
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
    _legend(
        ax, handles, ["Losses", "Wins", "Half bells"][: len(handles)], loc="upper left"
    )
    ax.yaxis.set_major_formatter(_percent)
    return titled(ax, title, "Your final lead, in points", "Chance")


def edge(
    lengths: Iterable[int],
    ax: Axes | None = None,
    *,
    title: str = "The last caller's edge",
    **rules: Any,
) -> Axes:
    """The perfect last caller's chance above one half, for up to 100 lengths of game.

    If every edge is above 0, a line through the last point falls as one over the
    square root of the length. Each length must be within the limit of `long_game`.

    >>> coinball.plots.edge([2, 10, 100]).get_yscale()
    'log'
    """
    tosses = sorted(_several("lengths", lengths, 2, None, most=100))
    edges = []
    for n in tracked(tosses, "solving long games"):
        first = _rules(n, rules).your_call(1)
        edges.append(long_game(n, first=first, **rules) - 1 / 2)
    ax = style.axes(ax)
    ax.semilogx(tosses, edges, "o", color=style.BLUE, ms=5, label="Computed")
    if min(edges) > 1e-12:
        scale = edges[-1] * math.sqrt(tosses[-1])
        guide = [scale / math.sqrt(n) for n in tosses]
        name = f"{100 * scale:.2f} / √tosses"
        ax.loglog(tosses, guide, color=paper(0.6), lw=1.2, label=name)
        _legend(ax)
    ax.xaxis.set(major_formatter="{x:,.0f}", minor_formatter=NullFormatter())
    ax.yaxis.set(
        major_formatter=lambda y, _: f"{100 * y:g}", minor_formatter=NullFormatter()
    )
    return titled(ax, title, "Tosses in the game", "Percentage points")


def accuracy(
    accuracies: Iterable[Chance],
    ax: Axes | None = None,
    *,
    title: str = "Your chance, by accuracy",
    **rules: Any,
) -> Axes:
    """Your chance against each opponent, for up to 200 accuracies that you both share.

    Unless the rules say otherwise, you call first in a game of 100 tosses. For an
    accuracy of your own, use `sweep`.

    >>> len(coinball.plots.accuracy([0.4, 0.5, 0.6]).lines)
    3
    """
    given = checks.one_or_more("accuracies", accuracies, "some chances", 200, False)
    exact = sorted(checks.number("each of accuracies", a, 0, 1) for a in given)
    opponents = _opponents(_rules(100, rules, "tosses", "first", fixed="accuracy"))
    ax = style.axes(ax, height=3.8)
    looks = zip(opponents.items(), cycle(LINES), cycle(("-", "--", "-.", ":")))
    for (opponent, name), colour, line in looks:
        games = (
            solve(opponent=opponent, accuracy=a, **rules)
            for a in tracked(exact, "solving Coinball")
        )
        values = [float(game.win_probability) for game in games]
        ax.plot([float(a) for a in exact], values, line, color=colour, label=name)
    _legend(ax)
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_formatter(_percent)
    return titled(ax, title, "Chance that a call is right", CHANCE)


def _paint(
    ax: Axes,
    cells: dict[tuple[int, int], str],
    turns: list[int],
    reach: int,
    fills: dict[str, str],
) -> None:
    """Colour a map's cells. Each turn's column spreads halfway to the next."""
    step = math.gcd(*(a - b for a, b in pairwise(turns))) or 2
    columns = [
        min(turns, key=lambda turn: abs(turn - left))
        for left in range(turns[0], turns[-1] - 1, -step)
    ]
    codes: dict[str | None, int] = {name: code for code, name in enumerate(fills)}
    grid = [
        [codes.get(cells.get((left, lead)), np.nan) for left in columns]
        for lead in range(-reach, reach + 1)
    ]
    ax.imshow(
        grid,
        ListedColormap(list(fills.values())),
        vmin=-0.5,
        vmax=len(fills) - 0.5,
        extent=(turns[0] + step / 2, turns[-1] - step / 2, -reach - 0.5, reach + 0.5),
        origin="lower",
        aspect="auto",
        interpolation="nearest",
    )


def _letter(
    ax: Axes,
    cells: dict[tuple[int, int], str],
    columns: int,
    reach: int,
    fills: dict[str, str],
) -> None:
    """Write in a map's cells, no larger than the cells allow."""
    width, height = (72 * dots / ax.figure.dpi for dots in ax.bbox.size)
    size = min(
        rcParams["font.size"], 0.7 * width / columns, 0.75 * height / (2 * reach + 1)
    )
    for (left, lead), verdict in cells.items():
        if verdict != "decided":
            letter = "=" if verdict == "either" else verdict[0].upper()
            colour = "white" if fills[verdict] == style.BLUE else style.INK
            ax.text(
                left,
                lead,
                letter,
                ha="center",
                va="center_baseline",
                c=colour,
                size=size,
            )


def _final_leads(game: Rules, their_step: int) -> NDArray[np.float64]:
    """The chance of each final lead under the rule of thumb, centred on a draw.

    These are floats, because the exact `outcomes` stops at a fifth of the length.
    """
    small, big = min(game.steps), max(game.steps)
    far = big * game.tosses + abs(game.start)
    leads = np.arange(-far, far + 1, dtype=np.int64)
    chance = np.where(leads == game.start, 1.0, 0.0)
    for left in tracked(range(game.tosses, 0, -1), "working forwards"):
        yours = game.your_call(left)
        up = float(game.your_point(yours))
        behind = chance * (leads < 0)
        parts = (
            [(big, behind), (small, chance - behind)]
            if yours
            else [(their_step, chance)]
        )
        moved = [
            up * np.roll(p, step) + (1 - up) * np.roll(p, -step) for step, p in parts
        ]
        chance = np.sum(moved, axis=0)
    return chance


def _rules(tosses: int, rules: dict[str, Any], *also: str, fixed: str = "") -> Rules:
    """The game that a figure's keywords describe, if it can take them all."""
    names = [*also, "stakes", "accuracy", "lead", "draw", "pattern"]
    for name in rules:
        checks.choice("each other keyword", name, [n for n in names if n != fixed])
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


def _legend(ax: Axes, *entries: Any, **look: Any) -> None:
    size = "small" if rcParams["font.size"] > 16 else "medium"  # a slide, or a phone
    plain = {"fontsize": size, "frameon": False, "handlelength": 1.4}
    tight = {"labelspacing": 0.25, "handletextpad": 0.4, "columnspacing": 0.9}
    ax.legend(*entries, **plain | tight | look)


def _percent(chance: float, _: object) -> str:
    return f"{round(100 * chance, 8):g}%"
