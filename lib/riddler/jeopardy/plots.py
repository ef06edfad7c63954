"""Figures for Jeopardy! Each takes games of up to 720 clues, and a `title`."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import accumulate
from typing import Any

import numpy as np

from riddler._core import extras
from riddler._core.checks import must_be, whole
from riddler._core.numbers import brief, dollars, percent
from riddler.jeopardy.blind.weights import Weights, read_weights
from riddler.jeopardy.orders import read_order
from riddler.jeopardy.results import Game, Tie
from riddler.jeopardy.rules import (
    CONTESTANTS,
    MODERN,
    Cell,
    Round,
    clue_count,
    may_hide,
    read_board,
    score_bound,
)
from riddler.jeopardy.solver import cheapest_cells, planned_game

with extras.needed():
    from matplotlib.axes import Axes
    from matplotlib.colors import LinearSegmentedColormap
    from matplotlib.patches import Rectangle
    from matplotlib.ticker import FuncFormatter

    from riddler.book import _drawing, style

__all__ = [
    "game_board",
    "heat_map",
    "order_board",
    "running_score",
    "totals_by_row",
    "totals_by_turn",
    "wagers",
]

MOST_DRAWN = 720  # clues: `totals_by_turn` plays a whole game for each
DASHES = ("-", "--", "-.", ":")
DAILY_DOUBLE = style.GOLD


def game_board(
    game: Game, ax: Axes | None = None, *, round: int = 1, title: str | None = None
) -> Axes:
    """One round's board, numbered in order of play, with its Daily Doubles marked.

    >>> ax = jeopardy.plots.game_board(jeopardy.best_game(), round=2)
    """
    _check_game(game)
    round = whole("round", round, 1, len(game.rounds))
    plays = [play for play in game.plays if play.round == round]
    order = [(play.row or 0, play.column or 0) for play in plays]
    hidden = [cell for cell, play in zip(order, plays, strict=True) if play.wager]
    title = f"Round {round}: the order of play" if title is None else title
    return _numbered(ax, title, game.rounds[round - 1], order, hidden)


def order_board(
    order: Iterable[Cell],
    ax: Axes | None = None,
    *,
    board: Round = MODERN[0],
    title: str = "The order of play",
) -> Axes:
    """A board numbered in an order of play, such as `best_order` returns.

    >>> ax = jeopardy.plots.order_board(jeopardy.best_order())
    """
    _check_size("board", board, [read_board(board)])
    return _numbered(ax, title, board, read_order(order, board), [])


def heat_map(
    weights: Weights,
    ax: Axes | None = None,
    *,
    board: Round = MODERN[0],
    title: str = "Each cell's share",
) -> Axes:
    """Each cell's share of the weights, with the likeliest outlined if there is one.

    >>> counts = jeopardy.daily_double_counts(2)
    >>> ax = jeopardy.plots.heat_map(counts, board=jeopardy.MODERN[1])
    """
    share = _shares(weights, board)
    labels = {
        cell: percent(x, 2 if 1000 * x < 1 else 1) if x else "0"
        for cell, x in share.items()
    }
    shade = {cell: float(x) for cell, x in share.items()}
    ax = _grid(ax, title, board, shade, labels, hue=DAILY_DOUBLE)
    most = max(share.values())
    (row, column), *others = [cell for cell, x in share.items() if x == most]
    if not others:
        corner = (column - 0.5, row - 0.5)
        outline = Rectangle(corner, 1, 1, fill=False, ec=_drawing.ink(), lw=2, zorder=4)
        ax.add_patch(outline)
    return ax


def running_score(
    game: Game | Tie,
    ax: Axes | None = None,
    *,
    label: str = "",
    title: str = "The score, clue by clue",
) -> Axes:
    """The score after each clue, with a dot at each wager. A `Tie` has a line each.

    Draw a second game on the same `ax` to compare them.

    >>> ax = jeopardy.plots.running_score(jeopardy.best_game(), label="Perfect")
    >>> ax = jeopardy.plots.running_score(jeopardy.best_tie())
    """
    if isinstance(game, Tie):
        _check_size("game", game, game.rounds)
        lines = {}
        for i, name in enumerate(CONTESTANTS[: len(game.scores[0])]):
            lines[f"{label} {name}".strip()] = [
                (after[i], who == name and play.wager)
                for (who, play), after in zip(game.plays, game.scores, strict=True)
                if who == name or play.row  # all play the one Final
            ]
    else:
        _check_game(game)
        wagered = [play.wager for play in game.plays]
        lines = {label: list(zip(game.scores, wagered, strict=True))}
    ax = style.axes(ax, height=3.8)
    for words, steps in lines.items():
        scores = [0.0, *(float(score) for score, _ in steps)]
        dots = [turn for turn, (_, wager) in enumerate(steps, start=1) if wager]
        words = f"{words or 'Total'}: {_dollars(steps[-1][0])}"
        ax.plot(scores, marker="o", ms=6, markevery=dots, label=words, **_next_look(ax))
    _drawing.whole_numbers(ax.xaxis)
    return _in_dollars(ax, title, "Clues played", "Score")


def totals_by_row(
    game: Game, ax: Axes | None = None, *, title: str = "The total, by row"
) -> Axes:
    """The total on `game`'s boards with all Daily Doubles in one row, found last.

    >>> ax = jeopardy.plots.totals_by_row(jeopardy.best_game())
    """
    _check_game(game)
    hiding = [board for board in game.rounds if board.daily_doubles]
    rows = [
        row
        for row in range(1, min((len(b.values) for b in hiding), default=0) + 1)
        if all(may_hide(board, row) for board in hiding)
    ]
    if not rows:
        allowed = "on boards with a row that may hide every Daily Double"
        raise ValueError(must_be("game", allowed, game))
    totals = [_total(game, [0] * len(game.rounds), row) for row in rows]
    ax = style.axes(ax, height=3.1)
    colours = [style.BLUE if t == max(totals) else style.GREY for t in totals]
    ax.barh(rows, [float(total) for total in totals], 0.8, color=colours)
    for row, total in zip(rows, totals, strict=True):
        inside = 2 * total > max(totals)
        colour = "white" if inside else _drawing.ink()
        offset = (-5 if inside else 5, 0)
        _drawing.label(ax, float(total), row, _dollars(total), offset, color=colour)
    ax.set_yticks(rows, ["1 (top)" if row == 1 else str(row) for row in rows])
    ax.yaxis.set_inverted(True)
    ax.locator_params(axis="x", nbins=4)
    ax.xaxis.set_major_formatter(FuncFormatter(_tick))
    return _drawing.titled(ax, title, "Total", "Daily Doubles' row")


def totals_by_turn(
    game: Game,
    ax: Axes | None = None,
    *,
    label: str = "",
    title: str = "The total, by timing",
) -> Axes:
    """The total on `game`'s boards as Daily Doubles in the cheapest row come early.

    There is a line for each round, and one for all rounds together.

    >>> ax = jeopardy.plots.totals_by_turn(jeopardy.best_game())
    """
    _check_game(game)
    ax = style.axes(ax, height=4)
    count = len(game.rounds)
    room = [clue_count(board) - board.daily_doubles for board in game.rounds]
    lines = {f"Round {i + 1}": [i] for i in range(count)}
    if count > 1:
        lines["Both" if count == 2 else "All"] = list(range(count))
    for name, moved in lines.items():
        steps = range(min(room[i] for i in moved) + 1)
        totals = [
            _total(game, [step * (i in moved) for i in range(count)]) for step in steps
        ]
        ax.plot(
            steps,
            list(map(float, totals)),
            label=_drawing.named(label, name),
            **_next_look(ax),
        )
    ax.set_ylim(bottom=0)
    _drawing.whole_numbers(ax.xaxis)
    return _in_dollars(ax, title, "Clues left after the Daily Doubles", "Total")


def wagers(
    order: Iterable[Cell],
    ax: Axes | None = None,
    *,
    weights: Weights = None,
    board: Round = MODERN[0],
    label: str = "",
    title: str = "The wager at each clue",
) -> Axes:
    """A staircase whose area is the mean wager, with a step for each clue in `order`.

    A step's width is the chance that its clue hides the Daily Double, and its height
    is the wager there. Draw a second order on the same `ax` to compare them. On a
    board with several Daily Doubles the steps are for the first, and no mean is given.

    >>> ax = jeopardy.plots.wagers(jeopardy.best_order(), label="Best order")
    """
    share = _shares(weights, board)
    cells = read_order(order, board)
    edges = [0.0, *map(float, accumulate(share[cell] for cell in cells))]
    scores = [0, *accumulate(board.values[row - 1] for row, _ in cells[:-1])]
    heights = [max(score, board.floor) for score in scores]
    name, across, up = label or "This order", "Share of the weights", "First wager"
    if board.daily_doubles == 1:
        mean = sum(share[cell] * h for cell, h in zip(cells, heights, strict=True))
        name += f": mean {_dollars(round(mean))}"
        across, up = "Chance that it has been found", "Wager"
    ax = style.axes(ax, height=3.8)
    look = _next_look(ax)
    steps = [float(height) for height in (*heights, heights[-1])]
    ax.plot(edges, steps, drawstyle="steps-post", label=name, **look)
    # The first order is tinted. A second covers it in grey, and leaves the difference.
    tint = (look["color"], 0.3) if len(ax.lines) == 1 else _drawing.paper(0.08)
    ax.fill_between(edges, steps, step="post", color=tint, lw=0)
    ax.set(xlim=(0, 1), ylim=(0, 1.05 * ax.dataLim.ymax))
    _drawing.percentages(ax.xaxis)
    return _in_dollars(ax, title, across, up)


def _total(game: Game, early: list[int], row: int | None = None) -> int:
    """The total when each round's Daily Doubles come `early` clues before its end."""
    plans = [
        {
            (row or cheapest, column): clue_count(board) - ahead - i
            for i, (cheapest, column) in enumerate(sorted(cheapest_cells(board)))
        }
        for board, ahead in zip(game.rounds, early, strict=True)
    ]
    final = game.plays[-1].round > len(game.rounds)
    return planned_game(plans, rounds=game.rounds, final=final).total


def _numbered(
    ax: Axes | None, title: str, board: Round, order: Iterable[Cell], hidden: list[Cell]
) -> Axes:
    turns = {cell: turn for turn, cell in enumerate(order, start=1)}
    labels = {cell: f"{turns[cell]}{' DD' * (cell in hidden)}" for cell in turns}
    return _grid(ax, title, board, turns, labels, hidden)


def _grid(
    ax: Axes | None,
    title: str,
    board: Round,
    shade: Mapping[Cell, float],
    labels: Mapping[Cell, str],
    marked: Collection[Cell] = (),
    hue: str = style.BLUE,
) -> Axes:
    ax = style.axes(ax, height=3)
    rows, columns = len(board.values), board.categories
    data = np.reshape([shade[cell] for cell in board.cells], (rows, columns))
    # Shades that stay near the paper, so that the ink can be read on every cell.
    shades = LinearSegmentedColormap.from_list("", [_drawing.paper(0.04), hue])
    ax.pcolormesh(
        np.arange(columns + 1) + 0.5,
        np.arange(rows + 1) + 0.5,
        data,
        cmap=shades,
        vmin=0,
        vmax=1.9 * data.max(),
        edgecolors=_drawing.paper(),
        linewidth=2,
    )
    usual = max((len(labels[c]) for c in labels if c not in marked), default=1)
    for (row, column), text in labels.items():
        fitted = _drawing.fitted(ax, 0.8 * columns * max(usual, len(text)), rows / 0.75)
        look: dict[str, Any] = {"ha": "center", "va": "center", "size": fitted}
        if (row, column) in marked:
            corner = (column - 0.5, row - 0.5)
            gold = Rectangle(corner, 1, 1, fc=DAILY_DOUBLE, ec=_drawing.paper(), lw=2)
            ax.add_patch(gold)
            look["color"] = style.INK
        ax.text(column, row, text, **look)
    ax.set_xticks(range(1, columns + 1))
    ax.set_yticks(range(1, rows + 1), [_dollars(value) for value in board.values])
    ax.set(xlim=(0.45, columns + 0.55), ylim=(rows + 0.55, 0.45))
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    return _drawing.titled(ax, title, "Category", "Face value")


def _next_look(ax: Axes) -> dict[str, Any]:
    colour = next(_drawing.new_colours(ax))
    return {"color": colour, "ls": DASHES[len(ax.lines) % len(DASHES)]}


def _in_dollars(ax: Axes, title: str, across: str, up: str) -> Axes:
    _drawing.legend(ax)
    ax.yaxis.set_major_formatter(FuncFormatter(_tick))
    _drawing.grid(ax)
    return _drawing.titled(ax, title, across, up)


def _dollars(amount: int) -> str:
    return dollars(amount).replace("$", r"\$")


def _tick(amount: float, _: object) -> str:
    size, suffix = abs(float(amount)), ""
    if 1e3 <= size < 1e9:
        size, suffix = (size / 1e3, "k") if size < 1e6 else (size / 1e6, "M")
    return rf"{'−' if amount < 0 else ''}\${brief(size)}{suffix}"


def _shares(weights: Weights, board: Round) -> dict[Cell, Fraction]:
    _check_size("board", board, [read_board(board)])
    if not board.daily_doubles:
        raise ValueError(must_be("board", "a Round with a Daily Double", board))
    weight = read_weights("weights", weights, board)
    total = sum(weight.values())
    return {cell: Fraction(count, total) for cell, count in weight.items()}


def _check_game(game: object) -> None:
    if not isinstance(game, Game):
        raise TypeError(must_be("game", "a Game, such as jeopardy.best_game()", game))
    _check_size("game", game, game.rounds)


def _check_size(name: str, value: object, boards: Sequence[Round]) -> None:
    if not 1 <= sum(map(clue_count, boards)) <= MOST_DRAWN:
        raise ValueError(must_be(name, f"of 1 to {MOST_DRAWN} clues", value))
    if score_bound(boards) > 1e300:
        raise ValueError(must_be(name, "of scores below 1e300, to be drawn", value))
