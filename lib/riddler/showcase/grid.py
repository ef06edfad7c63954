"""Arrays with one entry for each total, and the sums that a spin makes of them."""

import math
from collections import Counter
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from riddler._core.numbers import fraction
from riddler.showcase.rules import Rules

Array = NDArray[Any]
State = tuple[int, int]  # the best total's entry, and how many hold it

# Floats closer than this, as a share of their size, are a tie that rounding split.
TIE = 1e-11


class Grid:
    """Entry `i` of an array is about the total `i * step`.

    Exact chances are whole numbers out of `one`, a denominator so large that every
    division comes out even. That is far quicker than Fractions, and lets the same
    code run on floats, where `one` is 1. Building a Grid costs little: its large
    parts wait until they are used, so that a size can be refused first.

    A player who mixes the moves throws a die before each choice, and stays on some of
    its `faces`.
    """

    def __init__(self, rules: Rules, exact: bool, faces: int = 1) -> None:
        self.rules = rules
        self.exact = exact
        self.faces = faces
        self.dtype = object if exact else float
        self.segments = len(rules.wheel)
        self.step = math.gcd(*rules.wheel)
        self.size = min(rules.limit, rules.spins * rules.wheel[-1]) // self.step + 1
        self.repeats = Counter(segment // self.step for segment in rules.wheel)
        self.low, self.high = min(self.repeats), max(self.repeats)
        self.even = (
            len(self.repeats) == self.high - self.low + 1
            and len(set(self.repeats.values())) == 1
        )
        self.can_bust = rules.spins * rules.wheel[-1] > rules.limit

    @cached_property
    def paths(self) -> Any:
        """The equally likely falls of one player's spins and dice, used or not."""
        spins = self.rules.spins
        return self.segments**spins * self.faces ** (spins - 1) if self.exact else 1.0

    @cached_property
    def one(self) -> Any:
        if not self.exact:
            return 1.0
        spin_offs = math.lcm(*range(1, self.rules.players + 2))
        return spin_offs * self.rules.bonus.denominator * self.paths**self.rules.players

    @cached_property
    def prize(self) -> Array:
        """The bonus for finishing on each total."""
        prize = self.full(0)
        if (self.size - 1) * self.step == self.rules.limit:
            bonus = self.rules.bonus * self.one
            prize[-1] = int(bonus) if self.exact else bonus
        return prize

    @cached_property
    def possible(self) -> Array:
        """Row `k` says which totals exactly `k` spins can make."""
        rows = [np.arange(self.size) == 0]
        for _ in range(self.rules.spins):
            rows.append(self.sum_behind(rows[-1].astype(np.int64)) > 0)
        return np.array(rows)

    @cached_property
    def totals(self) -> list[int]:
        """The entries on which a turn can end, busts aside."""
        return list(np.flatnonzero(self.possible[1:].any(axis=0)).tolist())

    def states(self, left: int) -> list[State]:
        """All that a player with `left` still to come may face, whoever is playing."""
        earlier = self.rules.players - 1 - left
        nothing = [(0, 0)] if self.can_bust or not earlier else []
        return nothing + [(b, h) for h in range(1, earlier + 1) for b in self.totals]

    def choices(self, state: State, left: int) -> int:
        """How often a player may choose: never, if last with nobody to beat."""
        return self.rules.spins - 1 if state[0] or left else 0

    def full(self, value: Any, *rows: int) -> Array:
        return np.full((*rows, self.size), value, dtype=self.dtype)

    def divide(self, values: Any, divisor: Any) -> Any:
        return values // divisor if self.exact else values / divisor

    def chance(self, value: Any, power: int = 1) -> Any:
        """An entry, or a product of `power` entries, as a Fraction or a float."""
        return fraction(value, self.one**power) if self.exact else float(value)

    def stays(self, stay: Any, spin: Any) -> Any:
        """Whether to stay, which a player does unless spinning is better."""
        return spin <= (stay if self.exact else stay * (1 + TIE))

    def spin_off(self) -> Array:
        """Row `h - 1` is each holder's chance when `h` hold the best total at last."""
        holders = range(1, self.rules.players + 2)
        return np.array([self.full(self.divide(self.one, h)) for h in holders])

    def sum_ahead(self, values: Array) -> Array:
        """For each total, the sum of `values` one spin on. A bust adds nothing."""
        if self.even:  # then the sum is the difference of two running totals
            padded = np.concatenate([values, np.zeros(self.high, values.dtype)])
            running = padded.cumsum()
            window = running[self.high :] - running[self.low - 1 :][: self.size]
            return np.asarray(window * self.repeats[self.low])
        sums = np.zeros_like(values)
        for segment, repeats in self.repeats.items():
            sums[:-segment] += repeats * values[segment:]
        return sums

    def sum_behind(self, values: Array) -> Array:
        """For each total, the sum of `values` one spin back."""
        return self.sum_ahead(values[::-1])[::-1]

    def spread(self, chances: Array) -> Array:
        """The chance of each total after one more spin."""
        return np.asarray(self.divide(self.sum_behind(chances), self.segments))

    def move_values(self, hold: Array, state: State, left: int) -> tuple[Array, Array]:
        """The worth of staying on each total, and of spinning: a row to each choice."""
        best, holders = state
        stay = hold[0].copy()
        stay[:best] = 0
        stay[best] = hold[holders, best]
        stay += self.prize
        return stay, self.spin_values(stay)[: self.choices(state, left)]

    def spin_values(self, finish: Array) -> Array:
        """Row `k - 1` is the worth of spinning on from each total after `k` spins.

        The last row, where no spin is left, is zero.
        """
        rows = [self.full(0)]
        for _ in range(self.rules.spins - 1):
            worth = np.maximum(finish, rows[-1])
            rows.append(self.divide(self.sum_ahead(worth), self.segments))
        return np.array(rows[::-1])
