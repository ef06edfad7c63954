"""The rules of a game of Coinball, read from a caller's arguments and checked."""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Literal

from riddler._core import checks
from riddler._core.strategies import Asker, Mix, read_move

Chance = Fraction | float
Move = Literal["rush", "pass"] | str  # or any other name that `stakes` gives
Strategy = Callable[[int, int], Move | Mapping[str, Chance]]
Player = Literal["optimal"] | Move | Mapping[str, Chance] | Strategy
Stakes = Iterable[int] | Mapping[str, int]
Accuracy = Chance | Iterable[Chance]
Caller = str | Mix | Asker  # a player, once read

HALF = Fraction(1, 2)
RESERVED = ("optimal", "either", "decided")


@dataclass(frozen=True)
class Rules:
    """Solvers count in `unit`s of points, so stakes of 100 and 200 cost no extra."""

    tosses: int
    first: bool
    moves: tuple[str, ...]
    stakes: tuple[int, ...]
    accuracy: tuple[Fraction, Fraction]  # yours, theirs
    lead: int
    draw: Fraction
    pattern: str

    @cached_property
    def unit(self) -> int:
        return math.gcd(*self.stakes)

    @cached_property
    def steps(self) -> tuple[int, ...]:
        """How many units each move changes the lead by."""
        return tuple(stake // self.unit for stake in self.stakes)

    @property
    def start(self) -> int:
        """Your head start in units, rounded down."""
        return self.lead // self.unit

    @property
    def level_worth(self) -> Fraction:
        """What it is worth to end on 0 units. Any part of a unit would win."""
        return Fraction(1) if self.lead % self.unit else self.draw

    @cached_property
    def yours(self) -> tuple[bool, ...]:
        """Which calls of the pattern are yours."""
        return tuple((letter == "A") == self.first for letter in self.pattern)

    @property
    def fair(self) -> bool:
        return self.accuracy == (HALF, HALF)

    def your_call(self, left: int) -> bool:
        return self.yours[(self.tosses - left) % len(self.yours)]

    def your_point(self, yours: bool) -> Fraction:
        """The chance that a toss goes your way, on your call or on theirs."""
        return self.accuracy[0] if yours else 1 - self.accuracy[1]

    def reach(self, left: int) -> range:
        """The leads, in units, that the tosses so far could at most have built."""
        far = max(self.steps) * (self.tosses - left)
        return range(self.start - far, self.start + far + 1)

    def points(self, left: int, places: Iterable[int]) -> list[int]:
        """The leads at some places in `reach(left)`, in points."""
        unit = self.unit
        lowest = self.lead - max(self.stakes) * (self.tosses - left)
        return [lowest + place * unit for place in places]


def read_rules(
    tosses: int,
    first: bool = True,
    stakes: Stakes = (1, 2),
    accuracy: Accuracy = HALF,
    lead: int = 0,
    draw: Chance = HALF,
    pattern: str = "AB",
    *,
    exact: bool = True,
) -> Rules:
    """Where the answer will not be `exact`, 2/3 as a float deserves no warning."""
    number = checks.rule if exact else checks.number
    named = _read_stakes(stakes)
    if isinstance(checks.unwrapped(accuracy), Iterable) and not isinstance(
        accuracy, str
    ):
        pair = _yours_and_theirs("accuracy", accuracy)
        yours, theirs = (number("each of accuracy", a, 0, 1) for a in pair)
    else:
        yours = theirs = (
            HALF if accuracy is HALF else number("accuracy", accuracy, 0, 1)
        )
    return Rules(
        checks.whole("tosses", tosses, 0),
        checks.flag("first", first),
        tuple(named),
        tuple(checks.whole("each of stakes", s, 1) for s in named.values()),
        (yours, theirs),
        checks.whole("lead", lead),
        HALF if draw is HALF else number("draw", draw, 0, 1),
        _read_pattern(pattern),
    )


def read_player(name: str, player: Player, rules: Rules) -> Caller:
    """A word in its standard form, a mix that never changes, or a function to ask."""
    if callable(player):
        return Asker(name, player, rules.moves, ("left", "lead"))
    if checks.labelled(name, player) is not None:
        return read_move(name, player, rules.moves)
    also = "a function of (left, lead), or a mix: a dict of chances by move"
    return checks.choice(name, player, ("optimal", *rules.moves), also)


def _pair(name: str, value: object, allowed: str) -> tuple[object, ...]:
    pair = checks.items(name, value, allowed, most=2)
    if len(pair) != 2:
        raise ValueError(checks.must_be(name, allowed, value))
    return pair


def _yours_and_theirs(name: str, value: object) -> tuple[object, ...]:
    allowed = "a chance, or two: (yours, theirs)"
    if (named := checks.labelled(name, value)) is None:
        return _pair(name, value, allowed)
    if set(named) != {"yours", "theirs"}:
        raise TypeError(checks.must_be(name, allowed, dict(named)))
    return named["yours"], named["theirs"]


def _read_stakes(stakes: Stakes) -> dict[str, object]:
    allowed = "the points for a rush and for a pass, or a dict of points by move"
    if (named := checks.labelled("stakes", stakes)) is None:
        return dict(
            zip(("rush", "pass"), _pair("stakes", stakes, allowed), strict=True)
        )
    if not named:
        raise ValueError(checks.must_be("stakes", allowed, stakes))
    for move in named:
        if not isinstance(move, str) or move.strip().lower() in ("", *RESERVED):
            allowed = f"a name other than {', '.join(map(repr, RESERVED))}"
            raise ValueError(checks.must_be("each move in stakes", allowed, move))
    return {str(move): points for move, points in named.items()}


def _read_pattern(pattern: str) -> str:
    allowed = "a string of As and Bs, such as 'ABBA'"
    if not isinstance(pattern, str):
        raise TypeError(checks.must_be("pattern", allowed, pattern))
    letters = "".join(pattern.upper().split())
    if not letters or set(letters) - {"A", "B"}:
        raise ValueError(checks.must_be("pattern", allowed, pattern))
    if letters[0] != "A":
        allowed = "one that starts with A, the first caller (first=False makes you B)"
        raise ValueError(checks.must_be("pattern", allowed, pattern))
    return letters
