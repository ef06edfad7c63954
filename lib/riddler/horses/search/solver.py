"""The public calls: bounds at once, and the exact answer and its plan by search."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from math import inf

from riddler._core.checks import items, must_be, number, shown, whole
from riddler._core.numbers import counted
from riddler.horses.limits import MOST_HORSES, MOST_STUDIED
from riddler.horses.orders import Ahead, fits, learn
from riddler.horses.plans import blindfold
from riddler.horses.rules import (
    HORSES,
    LANES,
    PLACES,
    Goal,
    Plan,
    Race,
    Result,
    Rules,
    check_race,
    ordinal,
    read_rules,
)
from riddler.horses.search.clock import Clock
from riddler.horses.search.counting import lower_bound
from riddler.horses.search.knockout import ready_plan, upper_bound
from riddler.horses.search.minimax import Search, carry_on
from riddler.horses.search.positions import CACHED, names_in, position_of

FIRST_STEPS = 1000
QUICK_STEPS = 50_000  # a second or two, for 25 horses on five lanes
STEPS_TO_A_TICK = 16  # reading the clock at every step would slow the search


def bounds(
    horses: int = HORSES,
    lanes: int = LANES,
    places: int = PLACES,
    *,
    goal: Goal = "order",
) -> tuple[int, int]:
    """Two numbers of races, found at once, with the fewest possible between them.

    No plan can promise fewer than the first, which is the best of the counting bound,
    the information bound and the races that it takes to link the field. The second is
    what a ready-made plan needs: a knockout that is replayed for each further place,
    or a ranking of the whole field by merging.

    Args:
        horses: The size of the field: any number of up to 1,000 digits.
        lanes: The most horses that can run at once.
        places: The length of the podium, or the whole field if that is smaller.
        goal: As in `min_races`.

    >>> horses.bounds()
    (7, 8)
    >>> horses.bounds(horses=1_000_000, lanes=10, places=3)
    (111113, 111121)
    >>> horses.bounds(horses=21, lanes=2, places=21)
    (66, 66)
    """
    rules = _to_search(read_rules(horses, lanes, places, goal))
    return lower_bound(rules), upper_bound(rules)


def min_races(
    horses: int = HORSES,
    lanes: int = LANES,
    places: int = PLACES,
    time_limit: float | None = 60,
    *,
    goal: Goal = "order",
) -> int:
    """The fewest races that are sure to find the fastest horses.

    The answer is exact. Where the two `bounds` agree it comes at once, for any size.
    Otherwise it takes a search, which accepts up to 200 horses and an upper bound of
    up to 200 races, though it may not finish: its time grows steeply with `places`.
    A long search shows its progress in a terminal or notebook, and can be interrupted.

    Args:
        horses: The size of the field.
        lanes: The most horses that can run at once.
        places: The length of the podium, or the whole field if that is smaller.
        time_limit: The seconds allowed, or None for no limit.
        goal: "order" for the fastest `places` horses in order, "set" for the same
            horses in any order, or "place" for only the horse that comes in that
            place, such as the median.

    Raises:
        OutOfTimeError: With the bounds proved so far, if the time runs out.

    >>> horses.min_races()
    7
    >>> horses.min_races(places=4)
    8
    >>> horses.min_races(horses=9, lanes=3, places=5, goal="place")
    6
    """
    rules = _to_search(read_rules(horses, lanes, places, goal))
    return _solve(rules, read_seconds(time_limit))[0]


def best_plan(
    horses: int = HORSES,
    lanes: int = LANES,
    places: int = PLACES,
    time_limit: float | None = 60,
    *,
    goal: Goal = "order",
) -> Plan:
    """A plan that reaches the goal and never needs more races than `min_races`.

    It takes `race` and returns the podium: fastest first for "order", in any order for
    "set", and as a tuple of one horse for "place". It can be pickled. The arguments,
    limits and errors are those of `min_races`, with at most 100,000 horses, as on a
    `Track`.

    >>> plan = horses.best_plan(places=4)
    >>> track = horses.Track(range(24, -1, -1))
    >>> plan(track.race), len(track.history) <= 8
    ((24, 23, 22, 21), True)
    """
    rules = _to_search(read_rules(horses, lanes, places, goal, MOST_HORSES))
    races, search = _solve(rules, read_seconds(time_limit))
    follow: Plan = (
        SearchedPlan(rules, search, races)
        if search
        else partial(ready_plan, rules=rules)
    )
    if rules.horses <= MOST_STUDIED:
        follow = blindfold(follow)  # which lets `verify` treat newcomers alike
    return BestPlan(rules, races, follow)


@dataclass(frozen=True, repr=False)
class BestPlan:
    rules: Rules
    races: int
    follow: Plan

    def __call__(self, race: Race) -> Result:
        check_race(race)
        return tuple(self.follow(partial(_checked, race)))

    def __repr__(self) -> str:
        return f"<plan for {described(self.rules)}: {counted(self.races, 'race')}>"


def described(rules: Rules) -> str:
    horses, lanes, places, goal = rules
    wanted = {
        "order": counted(places, "place"),
        "set": f"{counted(places, 'place')} in any order",
        "place": f"{ordinal(places)} place alone",
    }
    return f"{counted(horses, 'horse')}, {lanes} lanes, {wanted[goal]}"


def _to_search(rules: Rules) -> Rules:
    """The same meeting without its spare lanes. One lane can't compare two horses."""
    lanes = whole("lanes", rules.lanes, min(rules.horses, 2))
    return rules._replace(lanes=max(min(lanes, rules.horses), 2))


def read_seconds(time_limit: object) -> float | None:
    if time_limit is None or (isinstance(time_limit, float) and time_limit > 1e300):
        return None
    allowed = "a number of seconds above 0, or None for no limit"
    try:
        seconds = number("time_limit", time_limit)
    except (TypeError, ValueError) as error:
        raise type(error)(must_be("time_limit", allowed, time_limit)) from None
    if seconds <= 0:
        raise ValueError(must_be("time_limit", allowed, time_limit))
    return float(seconds) if seconds < 1e300 else None


def quick_bounds(rules: Rules) -> tuple[int, int]:
    """The bounds as far as a short search closes them, alike on every machine."""
    rules = _to_search(rules)
    low, high = lower_bound(rules), upper_bound(rules)
    if low < high <= MOST_STUDIED:
        clock = Clock(described(rules), low, high, None)
        # A step takes longer with more horses, and with fewer lanes.
        slowness = max(rules.horses / 25, 1) * max(5 / rules.lanes, 1)
        _narrow(rules, clock, QUICK_STEPS // slowness)
        return clock.low, clock.high
    return low, high


def _solve(rules: Rules, seconds: float | None) -> tuple[int, Search | None]:
    """The fewest races, and the search that knows how; None if a ready plan does."""
    horses, lanes, places, _ = rules
    low, high = lower_bound(rules), upper_bound(rules)
    if low == high:
        return low, None
    if max(horses, high) > MOST_STUDIED:
        raise ValueError(
            f"horses={shown(horses)}, lanes={shown(lanes)}, places={shown(places)} is "
            f"too large to search: the limits are {MOST_STUDIED} horses and "
            f"{MOST_STUDIED} races; bounds() gives {shown(low)} to {shown(high)} races"
        )
    clock = Clock(described(rules), low, high, seconds)
    search = _narrow(rules, clock, inf)
    return clock.high, search if clock.high < high else None


def _narrow(rules: Rules, clock: Clock, allowed: float) -> Search:
    """Bring the clock's bounds together, in at most `allowed` steps."""
    search = Search(rules.lanes)
    start = search.record(position_of([0] * rules.horses, rules.places, rules.goal))
    steps, from_below = FIRST_STEPS, True
    # Work on each bound in turn, so that one hard question can't starve the other.
    with clock:
        while clock.low < clock.high and allowed > 0:
            races = clock.low if from_below else clock.high - 1
            share = steps if from_below else steps // 4  # most answers are near the low
            last_question = clock.high - clock.low == 1
            taken = count()
            most = allowed if last_question else min(share, allowed)
            search.tick = _at_most(most, taken, clock.tick)
            try:
                if search.enough(start, races):
                    clock.proved(clock.low, races)
                else:
                    clock.proved(races + 1, clock.high)
            except _TurnOver:  # what was proved on the way is kept
                steps, from_below = 2 * steps, not from_below
            allowed -= next(taken)
    search.tick = carry_on
    return search


class _TurnOver(Exception):
    """One bound has had its share of the search for now."""


def _at_most(
    steps: float, counter: Iterator[int], tick: Callable[[], None]
) -> Callable[[], None]:
    def step() -> None:
        taken = next(counter)
        if not taken % STEPS_TO_A_TICK:
            tick()
        if taken == steps:
            raise _TurnOver

    return step


@dataclass(frozen=True)
class SearchedPlan:
    """Plays out a search's winning races on a real field."""

    rules: Rules
    search: Search
    races: int
    chosen: dict[Ahead, list[int]] = field(default_factory=dict)  # as `verify` repeats

    def __call__(self, race: Race) -> Result:
        ahead: Ahead = (0,) * self.rules.horses
        left = self.races
        while runners := self.chosen.get(ahead) or self.next_race(ahead, left):
            result = race(runners)
            if not fits(ahead, result):
                raise ValueError(
                    "the result of race must agree with the earlier results"
                )
            ahead, left = learn(ahead, result), left - 1
        return self.rules.podium(
            tuple(sorted(range(len(ahead)), key=ahead.__getitem__))
        )

    def next_race(self, ahead: Ahead, left: int) -> list[int]:
        """The runners, or none if the goal is reached."""
        _, lanes, places, goal = self.rules
        runners = names_in(ahead, places, goal)
        if len(runners) > lanes:
            record = self.search.record(position_of(ahead, places, goal))
            self.search.enough(
                record, left
            )  # a look-up, unless forgotten or renumbered
            runners = [runners[horse] for horse in record.race]
        if len(self.chosen) == CACHED:
            self.chosen.clear()
        if runners:
            self.chosen[ahead] = runners
        return runners


def _checked(race: Race, horses: Iterable[int]) -> Result:
    """Run a race on what may be a reader's own track."""
    runners = list(horses)
    name, allowed = "the result of race", "a list of its runners, fastest first"
    result = items(name, race(runners.copy()), allowed, len(runners))
    if not all(isinstance(h, Hashable) for h in result) or set(result) != set(runners):
        raise ValueError(must_be(name, allowed, result))
    return result
