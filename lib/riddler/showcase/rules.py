"""The rules of a Showdown, what a player sees, and what a strategy may answer."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal, NamedTuple, TypeAlias

from riddler._core.checks import (
    choice,
    is_tally,
    labelled,
    must_be,
    one_or_more,
    rule,
    shown,
    whole,
)
from riddler._core.numbers import brief, counted
from riddler._core.strategies import Asker, Mix
from riddler._core.tables import MoveTable, is_table, read_table

Move = Literal["stay", "spin"]
Wheel = Iterable[int] | Mapping[int, int]

MOVES: tuple[Move, Move] = ("stay", "spin")
WHEEL = range(5, 101, 5)
# These only keep lists finite and totals within 64 bits. `limits.py` weighs the work.
LONGEST = 100_000
LARGEST = 10**12


class Turn(NamedTuple):
    """What a player knows when choosing to stay or spin.

    A strategy is a plain function from a `Turn` to `"stay"` or `"spin"`, or to a mix
    of them such as `{"stay": 0.5, "spin": 0.5}`. Or it is a table of those: a dict
    or `defaultdict` by `Turn` or by `(total, best, holders, left)`, or a DataFrame with
    such columns and a `move`, like `Solution.policy()`. In a table "either" means stay,
    except that `mark` tries both moves. It needs every turn that earlier players could
    leave it, or for `mark` just those that perfect ones do.

    Attributes:
        total: The player's own total so far.
        best: The best total among the earlier players, or 0 if none has one.
        holders: How many earlier players hold `best`, or 0 if none has a total.
        left: How many players are still to come after this one.
        spins_used: How many spins this player has had.

    Examples:
        >>> def stay_from_60(turn):
        ...     return "stay" if turn.total >= max(60, turn.best) else "spin"
        >>> stay_from_60(showcase.Turn(total=65, best=80, holders=1, left=1))
        'spin'
    """

    total: int
    best: int
    holders: int
    left: int
    spins_used: int = 1


Strategy = Callable[[Turn], str | Mapping[str, Any]]
Player: TypeAlias = "Strategy | MoveTable | Literal['optimal']"
Strategies = Iterable[Player]


@dataclass(frozen=True, repr=False)
class Rules:
    """Checked rules. The wheel is sorted, since its order plays no part."""

    players: int
    wheel: tuple[int, ...]
    limit: int
    spins: int
    bonus: Fraction

    def __repr__(self) -> str:
        return (
            f"Rules(players={self.players}, wheel={shown(self.wheel)}, "
            f"limit={self.limit}, spins={self.spins}, bonus={float(self.bonus):g})"
        )


def in_words(rules: Rules) -> str:
    """The rules for a caption. It names the limit, which a new wheel may have moved."""
    unlimited = rules.spins * rules.wheel[0] > rules.limit and rules.spins > 2
    bonus = f", bonus {brief(rules.bonus)}" if rules.bonus else ""
    return (
        f"{counted(rules.players, 'player')}, {counted(len(rules.wheel), 'segment')}, "
        f"{counted(None if unlimited else rules.spins, 'spin')}, "
        f"bust over {rules.limit:,}¢{bonus}"
    )


def cents(name: str, value: object, low: int, high: int | None = None) -> int:
    return whole(name, value, low, high, kind="a whole number of cents")


def read_rules(
    players: int,
    wheel: Wheel,
    limit: int | None,
    spins: int | None,
    bonus: float | Fraction,
) -> Rules:
    """Rules from a caller's arguments, or an error that names the one at fault."""
    players = whole("players", players, 1, LONGEST)
    top = LARGEST if limit is None else cents("limit", limit, 1, LARGEST)
    name = "each segment of wheel" + ("" if limit is None else f", with limit={top},")
    segments = tuple(sorted(cents(name, value, 1, top) for value in _segments(wheel)))
    limit = segments[-1] if limit is None else top
    if spins is None:  # enough that even the smallest segment must bust
        name = f"the most spins, with spins=None and limit={limit},"
        spins = whole(name, limit // segments[0] + 1, 1, LONGEST)
    spins = whole("spins", spins, 1, LONGEST)
    return Rules(players, segments, limit, spins, rule("bonus", bonus, 0, LARGEST))


def _segments(wheel: Wheel) -> Iterable[object]:
    if (named := labelled("wheel", wheel)) is None:
        allowed = "one or more whole numbers of cents, or a dict of their counts"
        return one_or_more("wheel", wheel, allowed, LONGEST, ordered=False)
    if named is not wheel and not is_tally(wheel):
        raise ValueError(
            f"wheel must be a list or a dict, not the Series {shown(named)}, which "
            "could be either. If its labels are the segments, pass wheel.to_dict(); "
            "if its values are, pass wheel.tolist()"
        )
    counts = {
        value: whole(f"the count of segment {shown(value)} in wheel", count, 0)
        for value, count in named.items()
    }
    if not 1 <= sum(counts.values()) <= LONGEST:
        allowed = f"a dict whose counts add up to between 1 and {LONGEST:,}"
        raise ValueError(must_be("wheel", allowed, wheel))
    return [value for value, count in counts.items() for _ in range(count)]


def read_strategy(
    name: str, strategy: object, either: str | Mix = "stay"
) -> Asker | None:
    """A way to ask a strategy for its moves, or None for a seat that plays its best."""
    if callable(strategy):
        return Asker(name, strategy, MOVES, ("turn",))
    if is_table(strategy):
        look_up, _ = read_table(
            name,
            strategy,
            Turn._fields,
            lambda key: key[0] > 0,
            MOVES,
            {"either": either},
        )
        return Asker(name, lambda turn: look_up(*turn), MOVES, ("turn",))
    choice(name, strategy, ["optimal"], "a function of a Turn, or a table of moves")
    return None


def read_strategies(strategies: Strategies) -> list[Asker | None]:
    allowed = "a list with a strategy or 'optimal' for each seat, like ['optimal'] * 3"
    given = one_or_more("strategies", strategies, allowed, LONGEST)
    askers: list[Asker | None] = []
    for i, each in enumerate(given):
        if i and is_table(each) and each is given[i - 1]:
            askers.append(askers[-1])  # a crowd may share a table: read it once
        else:
            askers.append(read_strategy(f"strategies[{i}]", each))
    return askers
