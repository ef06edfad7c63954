"""The rules of a game of Coinball, read from a caller's arguments and checked."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np

from riddler._core import checks
from riddler._core.numbers import brief
from riddler._core.strategies import Asker, Mix, State, read_move
from riddler._core.tables import MissingMove, MoveTable, is_frame, is_table, read_table

Chance = Fraction | float
Move = Literal["rush", "pass"] | str  # or any other name that `stakes` gives
Strategy = Callable[..., Move | Mapping[str, Chance]]
Player: TypeAlias = "Move | Mapping[str, Chance] | Strategy | MoveTable"  # or "optimal"
Stakes = Iterable[int] | Mapping[str, int]
Knack = Chance | Iterable[Chance]  # or a pair: yours, theirs
Accuracy = Knack | Mapping[str, Knack]
Pair = tuple[Fraction, Fraction]
Caller = str | Mix | Asker  # a player, once read

HALF = Fraction(1, 2)
RESERVED = ("optimal", "either", "decided")
TOLD = {"left": "the tosses left", "lead": "its own lead", "last": "the last move"}


class Odds(NamedTuple):
    """A toss goes your way `ups[move]` times in `parts`."""

    ups: tuple[int, ...]
    parts: int


def _odds(chances: Sequence[Fraction]) -> Odds:
    parts = math.lcm(*(chance.denominator for chance in chances))
    return Odds(tuple(parts // c.denominator * c.numerator for c in chances), parts)


@dataclass(frozen=True)
class Rules:
    """Solvers count in `unit`s of points, so stakes of 100 and 200 cost no extra."""

    tosses: int
    first: bool
    moves: tuple[str, ...]
    stakes: tuple[int, ...]
    accuracies: tuple[Pair, ...]  # by move: yours, theirs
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
    def accuracy(self) -> Pair | dict[str, Pair]:
        """Yours and theirs, by move if the move matters."""
        if len(set(self.accuracies)) == 1:
            return self.accuracies[0]
        return dict(zip(self.moves, self.accuracies, strict=True))

    @property
    def fair(self) -> bool:
        return self.accuracy == (HALF, HALF)

    @cached_property
    def odds(self) -> tuple[Odds, Odds]:
        """On their call, and on yours."""
        yours, theirs = zip(*self.accuracies, strict=True)
        return _odds([1 - chance for chance in theirs]), _odds(yours)

    def your_call(self, left: int) -> bool:
        return self.yours[(self.tosses - left) % len(self.yours)]

    def reach(self, left: int) -> range:
        """The leads, in units, that the tosses so far could at most have built."""
        far = max(self.steps) * (self.tosses - left)
        return range(self.start - far, self.start + far + 1)

    def points(self, left: int, places: Iterable[int]) -> list[int]:
        """The leads at some places in `reach(left)`, in points."""
        unit = self.unit
        lowest = self.lead - max(self.stakes) * (self.tosses - left)
        return [lowest + place * unit for place in places]


def read_game(
    given: Mapping[str, Any], exact: bool = True
) -> tuple[Rules, Caller, Caller]:
    """The rules, you and your opponent, from a public call's `locals()`.

    Where the answer will not be `exact`, 2/3 as a float deserves no warning.
    """
    number = checks.rule if exact else checks.number
    stakes = _read_stakes(given["stakes"])
    rules = Rules(
        checks.whole("tosses", given["tosses"], 0),
        checks.flag("first", given["first"]),
        tuple(stakes),
        tuple(checks.whole("each of stakes", s, 1) for s in stakes.values()),
        _read_accuracy(given["accuracy"], tuple(stakes), number),
        checks.whole("lead", given["lead"]),
        HALF if given["draw"] is HALF else number("draw", given["draw"], 0, 1),
        _read_pattern(given["pattern"]),
    )
    you = read_player("strategy", given.get("strategy", "optimal"), rules)
    return rules, you, read_player("opponent", given["opponent"], rules)


def read_player(name: str, player: Any, rules: Rules, fill: bool = True) -> Caller:
    """A word in its standard form, a mix that never changes, or a function to ask."""
    if callable(player):
        return Asker(name, player, rules.moves, ("left", "lead"), "last", TOLD)
    if not is_table(player):
        also = "a function of (left, lead), a table of moves, or a mix of moves"
        return checks.choice(name, player, ("optimal", *rules.moves), also)
    if _is_mix(player, rules):
        return read_move(name, player, rules.moves)
    return _read_table(name, player, rules, fill)


def _is_mix(given: Any, rules: Rules) -> bool:
    """A mix has words for keys, and chances where a table would have moves."""
    return not is_frame(given) and any(
        key in rules.moves or not isinstance(value, str | Mapping)
        for key, value in given.items()
        if isinstance(key, str)
    )


def _read_table(name: str, table: MoveTable, rules: Rules, fill: bool) -> Asker:
    """To `fill` is to make the first move in any gap where no move can matter."""
    moves = rules.moves
    # These words claim that every move is as good, so every move gets played.
    evenly = read_move(name, dict.fromkeys(moves, Fraction(1, len(moves))), moves)
    words = {"decided": evenly}
    if len(moves) == 2:  # among more, it doesn't say which
        words["either"] = evenly

    def fits(key: State) -> bool:
        return key[0] >= 0 and all(last in (None, *moves) for last in key[2:])

    look_up, facts = read_table(name, table, tuple(TOLD), fits, moves, words)

    def filled(left: int, lead: int, *last: str | None) -> str | Mix:
        try:
            return look_up(left, lead, *last)
        except MissingMove:
            if abs(lead) <= max(rules.stakes) * left:
                raise
            return moves[0]

    return Asker(name, filled if fill else look_up, moves, facts)


def remembers(caller: Caller) -> bool:
    """Whether a player looks at the last move."""
    return isinstance(caller, Asker) and "last" in caller.facts


def accuracy_in_words(rules: Rules) -> str:
    """Who is right how often, in words that tell a pair from a dict."""

    def words(pair: Pair) -> str:
        yours, theirs = (f"{brief(100 * chance)}%" for chance in pair)
        return yours if pair[0] == pair[1] else f"yours {yours}, theirs {theirs}"

    if isinstance(accuracy := rules.accuracy, tuple):
        return words(accuracy)
    return "; ".join(f"{move} {words(pair)}" for move, pair in accuracy.items())


def _read_accuracy(
    accuracy: Accuracy, moves: tuple[str, ...], number: Callable[..., Fraction]
) -> tuple[Pair, ...]:
    def pair(name: str, value: Any) -> Pair:
        allowed = "a chance, or two: (yours, theirs)"
        if named := checks.labelled(name, value):
            if set(named) != {"yours", "theirs"}:
                raise TypeError(checks.must_be(name, allowed, dict(named)))
            value = named["yours"], named["theirs"]
        if isinstance(value, str) or not np.iterable(value):
            chance = HALF if value is HALF else number(name, value, 0, 1)
            return chance, chance
        yours, theirs = checks.exactly(name, value, allowed, 2)
        each = f"each of {name}"
        return number(each, yours, 0, 1), number(each, theirs, 0, 1)

    named = checks.labelled("accuracy", accuracy)
    if named is None or set(named) == {"yours", "theirs"} != set(moves):
        return (pair("accuracy", accuracy),) * len(moves)
    by_move = {
        checks.choice("each move in accuracy", m, moves): named[m] for m in named
    }
    if not len(named) == len(by_move) == len(moves):
        allowed = f"a dict with one entry for each of {', '.join(map(repr, moves))}"
        raise ValueError(checks.must_be("accuracy", allowed, dict(named)))
    return tuple(pair(f"accuracy[{move!r}]", by_move[move]) for move in moves)


def _read_stakes(stakes: Stakes) -> dict[str, object]:
    allowed = "the points for a rush and for a pass, or a dict of points by move"
    if (named := checks.labelled("stakes", stakes)) is None:
        rush, pass_ = checks.exactly("stakes", stakes, allowed, 2)
        return {"rush": rush, "pass": pass_}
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
