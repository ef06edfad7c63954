"""Figures for the Showcase Showdown.

Each takes a `title` in place of its own, which is true under any rules. One that takes
a `label` can share its Axes with another game's.
"""

from collections.abc import Iterable
from itertools import islice
from numbers import Number
from typing import Any

import numpy as np

from riddler._core import extras
from riddler._core.checks import exactly, items, must_be, number, one_or_more, whole
from riddler._core.numbers import decimal, percent
from riddler._core.progress import tracked
from riddler.showcase.best_play import stays_from
from riddler.showcase.continuum import MOST_PLAYERS, ContinuousSolution, threshold
from riddler.showcase.plotting import (
    CENTS,
    MOVES,
    Solved,
    count_players,
    count_spins,
    finish_map,
    finish_worth,
    need_a_choice,
    read_segments,
)
from riddler.showcase.rules import WHEEL, Strategy, read_rules, read_strategies
from riddler.showcase.solution import Solution
from riddler.showcase.strategies import play_out

with extras.needed():
    from matplotlib.axes import Axes
    from matplotlib.colors import ListedColormap

    from riddler.book import style
    from riddler.book._drawing import (
        grid,
        ink,
        legend,
        modest,
        named,
        new_colours,
        paper,
        percentages,
        titled,
        whole_numbers,
    )
    from riddler.book._drawing import label as write

__all__ = [
    "crossover",
    "mistakes",
    "policy",
    "second_spin",
    "shares",
    "thresholds",
]

MARKERS = "os^Dv"


def crossover(
    game: Solved,
    ax: Axes | None = None,
    *,
    previous: Iterable[float] = (),
    label: str = "",
    title: str | None = None,
) -> Axes:
    """What staying and spinning are worth to a player, on each first spin.

    It is the first player, or the one who follows the totals in `previous`.

    The game needs a second player and a second spin. Its wheel may be continuous, or
    have at most 1,000 different segments.

    Examples:
        >>> showcase.plots.crossover(showcase.solve()).get_title("left")
        'Staying overtakes spinning at 70¢'
    """
    totals: list[Any]
    given = [previous] if isinstance(previous, Number) else previous
    earlier = items("previous", given, "earlier seats' totals", count_players(game) - 1)
    if isinstance(game, ContinuousSolution):
        need_a_choice(game)
        ends = (float(number("each total in previous", t, 0)) for t in earlier)
        least: Any = max([game.thresholds[len(earlier)], *(t for t in ends if t <= 1)])
        totals, name = sorted({least, *np.linspace(0, 1, 51)}), decimal(least, 4)
    else:
        totals, least = read_segments(game, 1000), game.stay_from(earlier)
        name = f"{least or 0:,}¢"
    values = [game.move_values(total, earlier) for total in totals]
    if "spin" not in values[0]:
        raise ValueError(must_be("previous", "totals that leave a choice", earlier))
    stay, spin = ([float(v[move]) for v in values] for move in ("stay", "spin"))
    ax = style.axes(ax, height=4.2)
    size = 5 if len(totals) <= 40 else 0
    alone = not ax.lines
    colours = iter((style.SAFE, style.BOLD)) if alone else new_colours(ax)
    for line, look, move in ((stay, "o-", "Stay"), (spin, "s--", "Spin")):
        ax.plot(totals, line, look, c=next(colours), ms=size, label=named(label, move))
    heading = "On the top segment, spin again"
    if least is not None:
        at = totals.index(least)
        style.point(ax, least, stay[at], "")
        ax.axvline(least, color=paper(0.4), lw=1, ls=":", zorder=0)
        if alone and not label:
            write(ax, least, 0.6 * max(*stay, *spin), f"Stay from\n{name}", (-6, 0))
        crosses = at and all(np.less(stay[:at], spin[:at]))
        heading = f"Staying {'overtakes spinning at' if crosses else 'is best from'}"
        heading += f" {name}"
    heading = heading if alone else "What staying and spinning are worth"
    ax.set_xlim(0, 1.03 * ax.dataLim.xmax)
    return finish_worth(ax, game, "First spin", heading if title is None else title)


def second_spin(
    game: Solution, total: int, ax: Axes | None = None, *, title: str | None = None
) -> Axes:
    """What each segment would be worth to a first player who spins on `total`.

    The game needs a second player, a second spin and at most 100 segments.

    Examples:
        >>> showcase.plots.second_spin(showcase.solve(), 65).get_title("left")
        'From 65¢, 13 of 20 bust, and it is best to spin'
    """
    segments, rules = read_segments(game, 100), game.rules
    now, best = game.move_values(total), game.best_moves(total)
    safe = [more for more in segments if total + more <= rules.limit]
    worth = [max(game.move_values(total + more, (), 2).values()) for more in safe]
    busts = segments[len(safe) :]
    ax = style.axes(ax, height=4.2)
    width = 0.8 * min(np.diff([0, *segments]))
    ax.bar(safe, [float(value) for value in worth], width, fc=paper(0.2), ec=style.BOLD)
    crosses = {"color": ink(), "clip_on": False, "label": "Bust" if busts else None}
    ax.plot(busts, [0] * len(busts), "x", **crosses)  # type: ignore[arg-type]
    for (move, value), dashes in zip(now.items(), ("-", "--"), strict=True):
        name, colour = f"{move.title()}: {percent(value, 1)}", MOVES[move.title()]
        ax.axhline(float(value), color=colour, ls=dashes, label=name)
    ax.set_ylim(0, None)
    lost = sum(total + more > rules.limit for more in rules.wheel)
    verdict = f"it is best to {best[0]}" if len(best) == 1 else "the moves tie"
    heading = f"From {total:,}¢, {lost:,} of {len(rules.wheel):,} bust, and {verdict}"
    return finish_worth(ax, game, "Second spin", heading if title is None else title)


def policy(
    game: Solved,
    seat: int,
    ax: Axes | None = None,
    *,
    holders: int = 1,
    title: str | None = None,
) -> Axes:
    """A later seat's best move, by its first spin and the best earlier total.

    The game needs a second spin. Its wheel may be continuous, or have at most 100
    different segments.

    Args:
        game: The solved game.
        seat: The seat, from 2.
        ax: Where to draw.
        holders: How many earlier players have the best total.
        title: A title of your own.

    Examples:
        >>> showcase.plots.policy(showcase.solve(), seat=2).get_title("left")
        'Seat 2: keep leads from 55¢, ties from 70¢'
    """
    if isinstance(game, ContinuousSolution):
        return _continuous_policy(game, seat, ax, title)
    totals = read_segments(game, 100)
    seat = whole("seat", seat, 2, game.rules.players)
    holders = whole("holders", holders, 1, seat - 1)
    # The other earlier players have bust or, where nobody can, are far behind.
    rest = [0 if game._play.grid.can_bust else totals[0]] * (seat - 1 - holders)
    kinds = [("spin",), ("stay", "spin"), ("stay",)]
    boards = [[best] * holders + rest for best in totals]
    moves = np.array(
        [[kinds.index(game.best_moves(t, board)) for board in boards] for t in totals]
    )
    ax, colours = style.axes(ax, height=4.8), ListedColormap(list(MOVES.values()))
    ax.pcolormesh(
        totals, totals, moves, cmap=colours, vmin=0, vmax=2, ec=paper(), lw=0.4
    )
    ax.plot(totals, totals, ".", color=paper(), ms=7)
    ahead = stays_from(totals[1:], moves[1:, 0] > 0)
    level = stays_from(totals, moves.diagonal() > 0)
    heading = f"Seat {seat}: stay or spin"
    if ahead and level:
        leads = "any lead" if ahead == totals[1] else f"leads from {ahead:,}¢"
        heading = f"Seat {seat}: keep {leads}, ties from {level:,}¢"
        either = moves.diagonal()[totals.index(level)] == 1
        words = f"Tie on {level:,}¢:\n{'either' if either else 'stay'}"
        style.point(ax, level, level, words, offset=(10, -8))
        ax.texts[-1].set_bbox({"fc": paper(), "lw": 0, "pad": 2})
    ax.yaxis.set_major_formatter(CENTS)
    shown = [move for kind, move in enumerate(MOVES) if kind in moves]
    return finish_map(ax, game, shown, heading if title is None else title)


def _continuous_policy(
    game: ContinuousSolution, seat: int, ax: Axes | None, title: str | None
) -> Axes:
    need_a_choice(game)
    least = game.thresholds[whole("seat", seat, 2, len(game.thresholds)) - 1]
    ax = style.axes(ax, height=4.8)
    for edge, colour in (0, style.BOLD), (1, style.SAFE):
        ax.fill_between([0, least, 1], [least, least, 1], edge, color=colour, lw=0)
    ax.set(xlim=(0, 1), ylim=(0, 1))
    leads = f"leads from {decimal(least, 4)}" if least else "any lead"
    heading = f"Seat {seat}: keep {leads}"
    return finish_map(ax, game, ["Spin", "Stay"], heading if title is None else title)


def thresholds(
    games: Iterable[Solved],
    ax: Axes | None = None,
    *,
    label: str = "",
    title: str | None = None,
) -> Axes:
    """The first player's threshold by the number of players, for up to 200 games.

    A wheel with segments is drawn beside the continuous one that has as many spins,
    scaled to the same limit. A continuous game is drawn with a limit of 100¢.

    Examples:
        >>> games = [showcase.solve(players) for players in (2, 3, 4)]
        >>> showcase.plots.thresholds(games).get_xlabel()
        'Players'
    """
    allowed = "one or more solutions from showcase.solve"
    if isinstance(games, ContinuousSolution):  # which would unpack
        raise TypeError(must_be("games", f"a list of {allowed}", games))
    dots, smooth, show = [], [], None
    for game in one_or_more("games", games, allowed, 200):
        players, limit = count_players(game, "each of games"), 100
        whole("each game's players", players, 1, MOST_PLAYERS)
        if isinstance(game, Solution):
            limit = game.rules.limit
            dots.append((players, game.stay_from() or np.nan))
            if game._perfect and game.rules == read_rules(3, WHEEL, 100, 2, 0):
                show = dots[-1]
        smooth.append((players, limit * threshold(players - 1, count_spins(game))))
    ax = style.axes(ax, height=4)
    first, second = islice(new_colours(ax), 2)
    if dots:
        ax.plot(*np.transpose(dots), "o", c=first, label=named(label, "With segments"))
    line = "--" if len(smooth) > 1 else "s"
    ax.plot(
        *np.transpose(sorted(smooth)), line, c=second, label=named(label, "Continuous")
    )
    if show:
        style.point(ax, *show, "The show", offset=(16, -10))
    legend(ax)
    grid(ax)
    whole_numbers(ax.xaxis)
    ax.yaxis.set_major_formatter(CENTS)
    heading = "Where the first player starts to stay"
    return titled(ax, heading if title is None else title, "Players", "Stays from")


def mistakes(
    game: Solution, ax: Axes | None = None, *, label: str = "", title: str | None = None
) -> Axes:
    """What each seat loses by staying from one fixed total, unless behind.

    The loss is against `game.strategy`, which the other seats keep to, and it counts
    the bonus. The view is of the lowest losses: use `set_ylim` to see more. The game
    needs two to five players, a second spin and at most 50 different segments.

    Examples:
        >>> len(showcase.plots.mistakes(showcase.solve(wheel=range(1, 7))).lines)
        3
    """
    totals, rules = read_segments(game, 50), game.rules
    whole("the game's players", rules.players, 2, len(MARKERS))

    def stay_from(least: int) -> Strategy:
        return lambda turn: "stay" if turn.total >= max(least, turn.best) else "spin"

    def worth(seat: int, strategy: Strategy) -> Any:
        strategies: list[Strategy] = [game.strategy] * rules.players
        strategies[seat] = strategy
        return play_out(rules, read_strategies(strategies)).worth(seat + 1)

    ax, floors = style.axes(ax, height=4.2), []
    colours = new_colours(ax)
    for seat in tracked(range(rules.players), "pricing each threshold"):
        usual = worth(seat, game.strategy)
        costs = [float(100 * (usual - worth(seat, stay_from(t)))) for t in totals]
        look: dict[str, Any] = {"color": next(colours), "marker": MARKERS[seat]}
        ax.plot(totals, costs, ms=5, label=named(label, f"Seat {seat + 1}"), **look)
        floors += sorted(costs)[:6]
    if max(floors) > min(floors):
        span = max(floors) - min(floors)
        ax.set_ylim(min(floors) - span / 20, max(floors) + span / 5)
    grid(ax)
    legend(ax)
    ax.xaxis.set_major_formatter(CENTS)
    up = "Points lost" + (", with bonus" if rules.bonus else "")
    heading = "What one fixed threshold costs each seat"
    return titled(
        ax, heading if title is None else title, "Stays from, unless behind", up
    )


def shares(
    game: Solved,
    observed: Iterable[float],
    ax: Axes | None = None,
    *,
    title: str | None = None,
) -> Axes:
    """Each seat's chance beside its `observed` share of wins, for up to 200 seats.

    The bars start from an equal share.

    Examples:
        >>> len(showcase.plots.shares(showcase.solve(), [0.30, 0.34, 0.36]).patches)
        6
    """
    players = count_players(game)
    allowed = f"a share for each of the {players} seats"
    given = exactly("observed", observed, allowed, players)
    real = [number("each observed share", share, 0, 1) for share in given]
    ax, equal = style.axes(ax, height=4), 1 / players
    perfect = isinstance(game, ContinuousSolution) or game._perfect
    name = "Perfect play" if perfect else "Exact"
    for shift, values, words, fill, hatch in [
        (-0.2, game.win_probabilities, name, style.GREY, ""),
        (0.2, real, "Observed", paper(), "//"),
    ]:
        places, ends = np.arange(1, players + 1) + shift, np.array(values, float)
        look: dict[str, Any] = {"fc": fill, "ec": ink(), "hatch": hatch}
        ax.bar(places, ends - equal, 0.36, equal, label=words, **look)
        ax.plot(places, ends, ".", color=ink(), ms=4)
        for place, value in zip(places, values, strict=True) if players <= 4 else ():
            up = 4 if value >= equal else -5
            write(ax, place, float(value), percent(value, 1), (0, up), size=modest())
    ax.axhline(equal, color=style.GREY, lw=1)
    grid(ax)
    legend(ax)
    ax.use_sticky_edges = False
    ax.margins(y=0.18)
    whole_numbers(ax.xaxis)
    percentages(ax.yaxis)
    heading = "Wins above and below an equal share"
    return titled(ax, heading if title is None else title, "Seat", "Share of wins")
