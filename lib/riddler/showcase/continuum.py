"""The game on a wheel with no segments, where a spin is any number from 0 to 1.

Ties have no chance, so the state is the best total alone. Every function of it is
smooth between one threshold and the next. It is kept as its values at the Gauss points
of each such piece, where it can be integrated to the precision of a float.
"""

import math
from collections.abc import Iterable
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.polynomial import Chebyshev, legendre

from riddler._core.checks import items, number, whole
from riddler._core.numbers import counted, decimal
from riddler.showcase import pictures
from riddler.showcase.grid import Array
from riddler.showcase.rules import Move

MOST_PLAYERS = 200
ENDLESS = 20  # more spins than this fit under 1 with a chance too small for a float
POINTS = 48


class _Results(NamedTuple):
    thresholds: tuple[float, ...]
    win_probabilities: tuple[float, ...]


class ContinuousSolution(_Results):
    """Perfect play on a continuous wheel, from `continuous`.

    It unpacks as a pair, and in a notebook it shows a short table.

    Attributes:
        thresholds: For each seat, the least total on which to stay when ahead.
        win_probabilities: Each seat's chance of advancing.

    Examples:
        >>> [round(share, 4) for share in showcase.continuous().thresholds]
        [0.6487, 0.5321, 0.0]
    """

    _spins: int | None = 2

    @property
    def spins(self) -> int | None:
        """The most spins that a player may take, or None for any number."""
        return self._spins

    def move_values(
        self, total: float, previous: Iterable[float] = ()
    ) -> dict[Move, float]:
        """The chance of advancing after each move, on a first spin of `total`.

        Args:
            total: The first spin, from 0 to 1.
            previous: The earlier seats' totals. A bust is 0, or any total over 1.

        Examples:
            >>> round(showcase.continuous(players=2).move_values(0.5)["stay"], 6)
            0.25
        """
        total, spins = float(number("total", total, 0, 1)), depth(self.spins)
        most = len(self.thresholds) - 1
        given = items("previous", previous, "earlier seats' totals", most)
        earlier = [float(number("each total in previous", t, 0)) for t in given]
        best = max((t for t in earlier if t <= 1), default=0.0)
        own, *later = self.thresholds[len(earlier) :]

        def hold(lead: Any) -> Any:
            return math.prod((_fails(lead, least, spins) for least in later), start=1.0)

        stay = float(hold(total)) if total >= best else 0.0
        if spins == 1 or not (best or later):
            return {"stay": stay}
        least = max(own, best, total)
        pieces = _Pieces(np.clip([*later[::-1], own, 1], max(best, total), 1))
        density = np.where(
            pieces.totals < least,
            _within(pieces.totals - total, spins - 2),
            _ways_past(least - total, spins - 1),
        )
        return {"stay": stay, "spin": pieces.area(density * hold(pieces.totals))}

    def _replace(self, /, **changes: Any) -> "ContinuousSolution":
        game = super()._replace(**changes)
        game._spins = self.spins
        return game

    __replace__ = _replace

    def __repr__(self) -> str:
        """Six decimals, since a float's last few depend on the processor."""
        thresholds, chances = (tuple(round(x, 6) for x in row) for row in self)
        return (
            f"ContinuousSolution(thresholds={thresholds}, "
            f"win_probabilities={chances}, spins={self.spins})"
        )

    def _repr_html_(self) -> str:
        def advice(seat: int) -> str:
            least = self.thresholds[seat - 1]
            return f"stay from {decimal(least, 4)}" if least else "stay"

        players, spins = len(self.thresholds), counted(self.spins, "spin")
        caption = f"{counted(players, 'player')}, no segments, {spins}, bust over 1"
        chances = self.win_probabilities
        return pictures.short_table(caption, chances, "When ahead", advice)


def continuous(players: int = 3, spins: int | None = 2) -> ContinuousSolution:
    """Solve the game in which a spin is any number from 0 to 1, and over 1 is a bust.

    The results are floats, good to about 1e-12.

    Args:
        players: How many players there are, at most 200.
        spins: The most spins that a player may take. None means any number.

    Examples:
        >>> game = showcase.continuous(players=2)
        >>> round(game.thresholds[0], 6), round(game.win_probabilities[0], 6)
        (0.532089, 0.453802)
        >>> round(showcase.continuous(players=2, spins=None).thresholds[0], 4)
        0.5706
    """
    players = whole("players", players, 1, MOST_PLAYERS)
    given = None if spins is None else whole("spins", spins, 1)
    spins = depth(given)
    cuts = [threshold(left, spins) for left in range(players)]
    pieces = _Pieces([*cuts, 1.0])
    totals = pieces.totals
    fails = [_fails(totals, least, spins) for least in cuts]
    holds = np.cumprod([totals**0, *fails[:-1]], axis=0)

    # The best total so far: the chance that there is none, and its density otherwise.
    nothing, density, wins = 1.0, 0 * totals, []
    for least, fail, hold in zip(cuts[::-1], fails[::-1], holds[::-1], strict=True):
        # The density of taking the lead, from the best totals that lie below each.
        ways = _ways_past(np.maximum(totals, least), spins)
        leads = np.where(
            totals < least,
            _within(totals, spins - 1) * (nothing + pieces.running(density)),
            _ways_past(least, spins) * nothing + pieces.running(ways * density),
        )
        wins.append(pieces.area(leads * hold))
        nothing, density = nothing * _fails(0, least, spins), density * fail + leads
    game = ContinuousSolution(tuple(cuts[::-1]), tuple(wins))
    game._spins = given
    return game


@cache
def threshold(left: int, spins: int) -> float:
    """The lead that is worth as much as a spin from it, with `left` still to come."""
    if left == 0 or spins == 1:
        return 0.0
    low = threshold(left - 1, spins)  # whoever passes a lead above this will stay
    stay = Chebyshev.interpolate(lambda t: _fails(t, low, spins) ** left, 30, [low, 1])
    roots = (stay + stay.integ(lbnd=1)).trim(1e-14).roots()
    return min(map(complex, roots), key=lambda root: abs(root - (low + 1) / 2)).real


def depth(spins: int | None) -> int:
    """How many of the spins can matter."""
    return min(spins or ENDLESS, ENDLESS)


def _within(total: Any, spins: int) -> Any:
    """The chance that `spins` spins add up to less than `total`."""
    return total**spins / float(math.factorial(spins))


def _ways_past(least: Any, spins: int) -> Any:
    """For a player who stays from `least`, the density of each total above it."""
    return sum(_within(least, before) for before in range(spins))


def _fails(best: Any, least: float, spins: int) -> Any:
    """The chance that a player whose threshold is `least` leaves `best` standing."""
    aim = np.maximum(best, least)
    runs_out = _within(aim, spins) - _within(best, spins)  # ahead, with no spin left
    return 1 - (1 - aim) * _ways_past(aim, spins) - runs_out


class _Pieces:
    """The Gauss points between each edge and the next, a row to each piece."""

    def __init__(self, edges: Any) -> None:
        points, self.weights, self.so_far = _gauss()
        self.halves = np.diff(edges)[:, np.newaxis] / 2
        self.totals = np.array(edges[:-1])[:, np.newaxis] + self.halves * (points + 1)

    def area(self, values: Array) -> float:
        return float(((self.halves * values) @ self.weights).sum())

    def running(self, values: Array) -> Array:
        """The integral from the first edge to each point."""
        areas = (self.halves * values) @ self.weights
        before = (areas.cumsum() - areas)[:, np.newaxis]
        return np.asarray(before + (self.halves * values) @ self.so_far.T)


@cache
def _gauss() -> tuple[Array, Array, Array]:
    """Points from -1 to 1, their weights, and the weights of the area up to each."""
    points, weights = legendre.leggauss(POINTS)
    series = np.linalg.inv(legendre.legvander(points, POINTS - 1))
    areas = legendre.legvander(points, POINTS) @ legendre.legint(series, lbnd=-1)
    return points, weights, areas
