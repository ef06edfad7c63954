"""The rules of a meeting, and of a legal race and podium, read and checked."""

from collections.abc import Callable, Iterable, Sequence
from functools import wraps
from itertools import pairwise
from typing import Any, Literal, NamedTuple, TypeVar, cast, get_args

from riddler._core.checks import choice, items, must_be, shown, whole
from riddler._core.numbers import counted
from riddler.horses.limits import MOST_DIGITS, MOST_HORSES

F = TypeVar("F", bound=Callable[..., Any])

Result = tuple[int, ...]  # the runners of one race, fastest first
Race = Callable[[Iterable[int]], Result]
Plan = Callable[[Race], Sequence[int]]
# What a plan must name: the fastest `places` horses in order, the same horses in any
# order, or only the horse that comes in that place.
Goal = Literal["order", "set", "place"]

HORSES, LANES, PLACES = 25, 5, 3  # the puzzle as posed
NUMBERS = "no one two three four five six seven eight nine ten".split()  # noqa: SIM905
ORDINALS = "first second third fourth fifth sixth seventh eighth ninth".split()  # noqa: SIM905
RUNNERS = "a list of horses, one to a lane"


class Rules(NamedTuple):
    horses: int
    lanes: int
    places: int
    goal: Goal

    def podium(self, order: Result) -> Result:
        """What a plan must name when the field is in this order."""
        return order[self.places - 1 if self.goal == "place" else 0 : self.places]

    def is_right(self, named: Result, order: Result) -> bool:
        podium = self.podium(order)
        return set(named) == set(podium) if self.goal == "set" else named == podium


def spelt(number: int) -> str:
    return NUMBERS[number] if number < len(NUMBERS) else f"{number:,}"


def ordinal(number: int) -> str:
    if number <= len(ORDINALS):
        return ORDINALS[number - 1]
    ending = 0 if number % 100 in (11, 12, 13) else number % 10
    return f"{number:,}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(ending, 'th') }"


def distinct_horses(name: str, entries: Sequence[object], horses: int) -> Result:
    """The entries as horses of a field of `horses`, none of them twice."""
    if _plainly_horses(entries, horses):
        return cast(Result, tuple(entries))
    found = tuple(whole(f"each horse in {name}", h, 0, horses - 1) for h in entries)
    if len(set(found)) < len(found):
        ranked = sorted(found)
        twice = next(a for a, b in pairwise(ranked) if a == b)
        refusal = must_be(name, "different horses", list(found))
        raise ValueError(f"{refusal}: horse {twice} is there twice")
    return found


def _plainly_horses(entries: Sequence[object], horses: int) -> bool:
    """The usual case, tried first since a proof runs millions of races."""
    for horse in entries:
        if type(horse) is not int or not 0 <= horse < horses:
            return False
    return len(set(entries)) == len(entries)


def read_goal(goal: object) -> Goal:
    return cast(Goal, choice("goal", goal, get_args(Goal)))


def read_rules(
    horses: object, lanes: object, places: object, goal: object, most: int | None = None
) -> Rules:
    """The rules of a meeting of at most `most` horses."""
    field, aim = whole("horses", horses, 1, most), read_goal(goal)
    if field >= 10**MOST_DIGITS:
        allowed = f"a whole number of at most {MOST_DIGITS:,} digits"
        raise ValueError(must_be("horses", allowed, horses))
    wanted = whole("places", places, 1, field if aim == "place" else None)
    return Rules(field, whole("lanes", lanes, 1), min(wanted, field), aim)


def read_runners(runners: object, horses: int, lanes: int) -> Result:
    """The runners of a legal race."""
    if isinstance(runners, list | tuple | range):
        entered = tuple(runners[: min(lanes, horses) + 1])
        if 0 < len(entered) <= lanes and _plainly_horses(entered, horses):
            return entered
    entries = items("runners", runners, RUNNERS, min(lanes, MOST_HORSES), ordered=False)
    if not entries:
        raise ValueError(must_be("runners", "at least one horse", runners))
    return distinct_horses("runners", entries, horses)


def takes_a_list(race: F) -> F:
    """Have a `race` say what is wrong with `race(0, 1, 2)`."""
    before = race.__code__.co_argcount - 1  # a method has its `self` first

    @wraps(race)
    def checked(*given: Any, **named: Any) -> Any:
        if len(given) > before + 1:
            runners = shown(list(given[before:]))
            raise TypeError(f"race takes one list of horses: write race({runners})")
        return race(*given, **named)

    return cast(F, checked)


def read_podium(
    podium: object,
    horses: int,
    places: int,
    goal: Goal = "order",
    name: str = "the plan's podium",
) -> Result:
    """A podium as somebody names it: as many different horses as `goal` asks for."""
    wanted = 1 if goal == "place" else places
    allowed = f"a list of {counted(wanted, 'horse')}"
    allowed += ", fastest first" if goal == "order" else ""
    entries = items(name, podium, allowed, MOST_HORSES, ordered=goal == "order")
    if len(entries) != wanted:
        raise ValueError(must_be(name, allowed, list(entries)))
    return distinct_horses(name, entries, horses)


def check_plan(plan: object) -> None:
    if not callable(plan):
        allowed = "a function that takes `race` and returns the podium"
        raise TypeError(must_be("plan", allowed, plan))
