"""The exact worth of any strategies, and the best reply to them.

A reader's strategy may do anything in any state, so the saving in `solver.py` is
not to be had, and each state is played out in turn.
"""

import math
from collections.abc import Container, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cache
from typing import NamedTuple

import numpy as np

from riddler._core.progress import Progress, tracked
from riddler._core.strategies import Asker, Exam, examined
from riddler._core.tables import MissingMove
from riddler.showcase.best_play import BestPlay
from riddler.showcase.grid import Array, Grid, State
from riddler.showcase.limits import can_evaluate, too_large
from riddler.showcase.policy import with_a_choice
from riddler.showcase.rules import (
    WHEEL,
    Rules,
    Strategies,
    Turn,
    Wheel,
    read_rules,
    read_strategies,
)
from riddler.showcase.solution import Solution, best_play_of

Stays = tuple[tuple[int | Fraction, ...], ...]  # [spins used - 1][total]: the chance
Answers = dict[State, Stays]
Play = dict[State, Array]  # [total]: the paths that finish there. The rest bust.


class Showdown(NamedTuple):
    """A game played out exactly. Each list has the first seat first."""

    grid: Grid
    plays: list[Play]
    holds: list[Array]  # [holders - 1, best]: a holder's chance after this seat
    faced: list[Array]  # [holders, best]: each state's chance before it, and at the end
    wins: tuple[Fraction, ...]
    perfect: bool

    def best_play(self) -> BestPlay:
        return BestPlay(self.grid, self.holds[::-1])

    def solution(self) -> Solution:
        return Solution(self.grid.rules, self.wins, self.best_play(), self.perfect)

    def reached(self, seat: int) -> set[State]:
        """The states that a seat, from 1, has some chance of facing."""
        holders, best = self.faced[seat - 1].nonzero()
        return set(zip(best.tolist(), holders.tolist(), strict=True))

    def endings(self, seat: int) -> Array:
        """The chance that a seat, from 1, finishes on each total."""
        faced, endings = self.faced[seat - 1], self.grid.full(0)
        for (best, holders), paths in self.plays[seat - 1].items():
            endings += faced[holders, best] // self.grid.paths * paths
        return endings

    def worth(self, seat: int) -> Fraction:
        """A seat's chance of advancing, plus what it can expect of the bonus."""
        bonus: Fraction = self.grid.chance(self.endings(seat) @ self.grid.prize, 2)
        return self.wins[seat - 1] + bonus


def evaluate(
    strategies: Strategies,
    *,
    wheel: Wheel = WHEEL,
    limit: int | None = None,
    spins: int | None = 2,
    bonus: float | Fraction = 0,
) -> Solution:
    """Solve a Showdown, exactly, in which some seats follow strategies of your own.

    The limit is about ten seconds' work, besides time spent in slow strategies.
    That allows 100 players on the real wheel, or 3 on 1,000 segments.

    Args:
        strategies: One for each seat, first seat first. A strategy is a function
            from a `Turn` to `"stay"`, `"spin"` or a dict of their chances. It is
            asked about each turn many times, and must give the same answer. It may
            also be a table of moves, such as `solve().policy()`: see `Turn`.
            `"optimal"` is the best reply: that seat knows how the others play. For
            a seat that wrongly takes them to be perfect, pass `solve().strategy`.
        wheel: As for `solve`.
        limit: As for `solve`.
        spins: As for `solve`.
        bonus: As for `solve`.

    Returns:
        A solution whose `win_probabilities` are those of the strategies given. Its
        methods give the best reply, in any seat, to the later seats' strategies.

    Examples:
        >>> def one_spin(turn):
        ...     return "stay"
        >>> game = showcase.evaluate(["optimal", one_spin, one_spin])
        >>> game.stay_from()
        60
        >>> showcase.evaluate([one_spin, one_spin]).win_probabilities
        (Fraction(1, 2), Fraction(1, 2))
        >>> def coin(turn):
        ...     return {"stay": 0.5, "spin": 0.5}
        >>> showcase.evaluate(["optimal", coin]).win_probabilities[0]
        Fraction(207257, 320000)
    """
    seats = read_strategies(strategies)
    rules = read_rules(len(seats), wheel, limit, spins, bonus)
    return play_out(rules, seats).solution()


def play_out(rules: Rules, seats: Sequence[Asker | None]) -> Showdown:
    with Progress("playing out every position"):
        grid = grid_for(rules)
        lefts = reversed(range(rules.players))
        with examined() as exam:
            answers = [
                ask(grid, asker, left, exam, with_a_choice(grid, left))
                if asker
                else None
                for asker, left in zip(seats, lefts, strict=True)
            ]
        return follow(grid_for(rules, filter(None, answers)), answers)


def grid_for(rules: Rules, answers: Iterable[Answers] = ()) -> Grid:
    """A grid on which every mix among the answers comes out even, if it will fit."""
    rows = {row for seat in answers for stays in seat.values() for row in stays}
    faces = 1
    for denominator in {1, *(chance.denominator for row in rows for chance in row)}:
        faces = math.lcm(faces, denominator)
        grid = Grid(rules, exact=True, faces=faces)
        if not can_evaluate(grid):
            instead = "simulate(strategies=...) can sample a function in every seat"
            raise too_large(grid, "exact play of strategies", instead)
    return grid


def ask(
    grid: Grid, asker: Asker, left: int, exam: Exam, needed: Container[State]
) -> Answers:
    """A seat's answers. A table may have gaps in a state that is not `needed`."""
    answers = {}
    for state in tracked(grid.states(left), "asking a strategy"):
        try:
            answers[state] = _stays(grid, asker, state, left, exam)
        except MissingMove:
            if state in needed:
                raise
    return answers


def _stays(grid: Grid, asker: Asker, state: State, left: int, exam: Exam) -> Stays:
    """A seat is asked only on the totals that its own spins can lead to."""
    solved, step = best_play_of(asker.strategy, grid.rules), grid.step
    best, holders = state[0] * step, state[1]
    rows: list[tuple[int | Fraction, ...]] = []
    reached = grid.possible[1]
    for used in range(1, grid.choices(state, left) + 1):
        if rows:
            spins_on = reached & (np.array(rows[-1]) != 1)
            reached = grid.sum_behind(spins_on.astype(np.int64)) > 0
        totals = reached.nonzero()[0].astype(np.int64) * step
        stay = grid.full(0)
        if solved:
            stay[reached] = solved.stays(totals, best, holders, left, used)
        else:
            turns = [(Turn(t, best, holders, left, used),) for t in totals.tolist()]
            stay[reached] = [
                move == "stay" if isinstance(move, str) else move["stay"]
                for move in exam.answers(asker, turns)
            ]
        rows.append(tuple(stay.tolist()))
    return tuple(rows)


def spins_taken(grid: Grid, stays: Stays) -> Iterator[tuple[Array, Array]]:
    """After each spin, the paths that stop on each total, and those that spin on."""
    spinning = grid.full(0)
    spinning[0] = grid.paths
    for chances in stays:
        faces = [c.numerator * grid.faces // c.denominator for c in chances]
        arriving = grid.spread(spinning)
        stopping = arriving // grid.faces * np.array(faces, object)
        spinning = arriving - stopping
        yield stopping, spinning
    yield grid.spread(spinning), grid.full(0)


def follow(grid: Grid, answers: Sequence[Answers | None]) -> Showdown:
    """Work back from the last seat. One with no answer makes the best reply."""

    @cache  # a seat does the same in most states, and so do most seats
    def endings(stays: Stays) -> Array:
        return sum((stops for stops, _ in spins_taken(grid, stays)), grid.full(0))

    holds, plays = [grid.spin_off()], []
    for left, given in enumerate(reversed(answers)):
        play: Play = {}
        for state in tracked(grid.states(left), "playing out a seat"):
            if given is None or state not in given:
                best = grid.stays(*grid.move_values(holds[-1], state, left))
                stays = tuple(map(tuple, best.tolist()))
            else:
                stays = given[state]
            play[state] = endings(stays)
        plays.append(play)
        holds.append(_hold_before(grid, holds[-1], play))
    plays, holds = plays[::-1], holds[-2::-1]
    faced, wins = _forwards(grid, plays, holds)
    return Showdown(grid, plays, holds, faced, wins, not any(answers))


def _hold_before(grid: Grid, hold: Array, play: Play) -> Array:
    """A holder's chance before a seat plays, from the same chance after it."""
    before = grid.full(0, len(hold) - 1)
    for (best, holders), endings in play.items():
        if holders:
            short = (grid.paths - endings[best:].sum()) * hold[holders - 1, best]
            level = endings[best] * hold[holders, best]
            before[holders - 1, best] = (short + level) // grid.paths
    return before


def _forwards(
    grid: Grid, plays: list[Play], holds: list[Array]
) -> tuple[list[Array], tuple[Fraction, ...]]:
    """The chance of every state before each seat, and each seat's chance of winning."""
    faced, wins = [grid.full(0, 1)], []
    faced[0][0, 0] = grid.one
    for play, hold in zip(tracked(plays, "adding up"), holds, strict=True):
        states = faced[-1]
        tops = grid.full(0, len(states) + 1)  # this seat is among the holders
        rest = tops.copy()
        for (best, holders), endings in play.items():
            chance = states[holders, best] // grid.paths
            tops[1, best + 1 :] += chance * endings[best + 1 :]
            tops[holders + 1, best] += chance * endings[best]
            rest[holders, best] += chance * (grid.paths - endings[best:].sum())
        wins.append(grid.chance((tops[1:] * hold[:-1]).sum(), 2))
        faced.append(tops + rest)
    return faced, tuple(wins)
