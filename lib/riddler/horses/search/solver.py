"""The public calls: bounds at once, and the exact answer and its plan by search."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from math import inf

from riddler._core.checks import shown
from riddler._core.numbers import counted
from riddler.horses.ahead import Ahead, fits, learn
from riddler.horses.limits import MOST_HORSES, MOST_STUDIED
from riddler.horses.plans import blindfold, follow
from riddler.horses.rules import (
    HORSES,
    LANES,
    PLACES,
    Goal,
    Plan,
    Race,
    Result,
    Rules,
    read_rules,
)
from riddler.horses.search.clock import Clock
from riddler.horses.search.knockout import first_race, ready_plan
from riddler.horses.search.minimax import Record, Search, carry_on
from riddler.horses.search.positions import CACHED, laid_out, names_in, position_of
from riddler.horses.search.question import Question, asked, read_seconds

Results = Iterable[Iterable[int]]

FIRST_STEPS = 1000
QUICK_STEPS = 50_000  # a second or two, for 25 horses on five lanes
STEPS_TO_A_TICK = 16  # reading the clock at every step would slow the search


def bounds(
    horses: int = HORSES,
    lanes: int = LANES,
    places: int = PLACES,
    *,
    goal: Goal = "order",
    after: Results = (),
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
        after: As in `min_races`. The second number then uses only who is in doubt.

    >>> horses.bounds()
    (7, 8)
    >>> horses.bounds(horses=1_000_000, lanes=10, places=3)
    (111113, 111121)
    >>> horses.bounds(horses=21, lanes=2, places=21)
    (66, 66)
    """
    return asked(read_rules(horses, lanes, places, goal), after).bounds


def min_races(
    horses: int = HORSES,
    lanes: int = LANES,
    places: int = PLACES,
    time_limit: float | None = 60,
    *,
    goal: Goal = "order",
    after: Results = (),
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
        after: The results so far, each fastest first, such as `Track.history`. The
            races counted are those still to run. It needs at most 200 horses. A result
            may be longer than `lanes`, for horses whose order is known some other way.

    Raises:
        OutOfTimeError: With the bounds proved so far, if the time runs out.
        ValueError: Naming the races, if the results in `after` contradict each other.

    >>> horses.min_races()
    7
    >>> horses.min_races(places=4)
    8
    >>> horses.min_races(horses=9, lanes=3, places=5, goal="place")
    6
    >>> horses.min_races(after=[(0, 1, 2, 3, 4), (2, 5, 6, 7, 8)])
    5
    """
    question = asked(read_rules(horses, lanes, places, goal), after)
    return solve(question, time_limit)[0].high


def next_race(
    horses: int = HORSES,
    lanes: int = LANES,
    places: int = PLACES,
    time_limit: float | None = 60,
    *,
    goal: Goal = "order",
    after: Results = (),
) -> Result:
    """The runners of a best next race, by number, or () if the answer is known.

    Whatever its result, `min_races` falls by at least one. The arguments, limits and
    errors are those of `best_plan`, with `after` as in `min_races`.

    >>> heats = [range(n, n + 5) for n in range(0, 25, 5)]
    >>> horses.next_race(after=heats)
    (0, 5, 10, 15, 20)
    """
    question = asked(read_rules(horses, lanes, places, goal, MOST_HORSES), after)
    clock, search = solve(question, time_limit)
    if clock.high < question.bounds[1]:
        plan = SearchedPlan(question.rules, search, clock.high)
        return tuple(sorted(plan.next_race(question.known, clock.high)))
    if not question.ahead:
        return first_race(question.rules)
    _, names = laid_out(question.ahead, question.rules.places, question.rules.goal)
    return tuple(sorted(names[horse] for horse in first_race(question.afresh)))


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
    `Track`. If results contradict each other, the plan's ValueError names them.

    >>> plan = horses.best_plan(places=4)
    >>> track = horses.Track(range(24, -1, -1))
    >>> plan(track.race), len(track.history) <= 8
    ((24, 23, 22, 21), True)
    """
    question = asked(read_rules(horses, lanes, places, goal, MOST_HORSES))
    clock, search = solve(question, time_limit)
    if clock.high < question.bounds[1]:
        plan = SearchedPlan(question.rules, search, clock.high)
        return ReadyPlan(question.rules, clock.high, plan)
    return _without_a_search(question)


def ranking_plan(horses: int = HORSES, lanes: int = LANES) -> Plan:
    """A plan that returns the whole field, fastest first, by ranking and merging parts.

    It needs no search, and at most the second of `bounds(horses, lanes, horses)`. That
    is not always the fewest possible. It takes at most 100,000 horses. If results
    contradict each other, the plan's ValueError names them.

    >>> horses.ranking_plan()
    <plan for 25 horses, 5 lanes, 25 places: 19 races>
    """
    rules = read_rules(horses, lanes, horses, "order", MOST_HORSES)
    return _without_a_search(asked(rules))


def _without_a_search(question: Question) -> Plan:
    plan = partial(ready_plan, rules=question.rules)
    return ReadyPlan(question.rules, question.bounds[1], plan)


@dataclass(frozen=True, repr=False)
class ReadyPlan:
    rules: Rules
    races: int
    plan: Plan

    def __call__(self, race: Race) -> Result:
        # A blindfold lets `verify` treat newcomers alike.
        small = self.rules.horses <= MOST_STUDIED
        return follow(blindfold(self.plan) if small else self.plan, race)

    def __repr__(self) -> str:
        return f"<plan for {Question(self.rules)}: {counted(self.races, 'race')}>"


def quick_bounds(rules: Rules) -> tuple[int, int]:
    """The bounds as far as a short search closes them, alike on every machine."""
    question = asked(rules)
    clock = Clock(str(question), *question.bounds, None)
    if clock.low < clock.high <= MOST_STUDIED:
        # A step takes longer with more horses, and with fewer lanes.
        slowness = max(rules.horses / 25, 1) * max(5 / question.rules.lanes, 1)
        _narrow(question, clock, QUICK_STEPS // slowness)
    return clock.low, clock.high


def solve(question: Question, time_limit: object) -> tuple[Clock, Search]:
    """A clock whose two bounds have met, and the search that brought them together."""
    horses, lanes, places, _ = question.rules
    low, high = question.bounds
    clock = Clock(str(question), low, high, read_seconds(time_limit))
    if low == high:
        return clock, Search(lanes)
    if max(horses, high) > MOST_STUDIED:
        raise ValueError(
            f"horses={shown(horses)}, lanes={shown(lanes)}, places={shown(places)} is "
            f"too large to search: the limits are {MOST_STUDIED} horses and "
            f"{MOST_STUDIED} races; bounds() gives {shown(low)} to {shown(high)} races"
        )
    return clock, _narrow(question, clock, inf)


def _narrow(question: Question, clock: Clock, allowed: float) -> Search:
    """Bring the clock's bounds together, in at most `allowed` steps."""
    _, lanes, places, goal = question.rules
    search = Search(lanes)
    start = search.record(position_of(question.known, places, goal))
    steps = FIRST_STEPS
    # Ask about each number in turn, so that one hard question can't starve the rest.
    with clock:
        while clock.low < clock.high and allowed > 0:
            for races in range(clock.low, clock.high):
                if clock.low <= races < clock.high and allowed > 0:
                    others = clock.high - clock.low - 1
                    # Most answers are near the low bound.
                    share = steps if races == clock.low else steps // (3 * others)
                    most = min(share, allowed) if others else allowed
                    allowed -= _ask(search, start, races, clock, most)
            steps *= 2
    search.tick = carry_on
    return search


def _ask(search: Search, start: Record, races: int, clock: Clock, most: float) -> int:
    """Tell the clock whether `races` are enough, if that takes at most `most` steps."""
    taken = count()

    def step() -> None:
        steps = next(taken)
        if not steps % STEPS_TO_A_TICK:
            clock.tick()
        if steps == most:
            raise _TurnOver

    search.tick = step
    with suppress(_TurnOver):  # what was proved on the way is kept
        if search.enough(start, races):
            clock.proved(clock.low, races)
        else:
            clock.proved(races + 1, clock.high)
    return next(taken)


class _TurnOver(Exception):
    """One bound has had its share of the search for now."""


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
                raise ValueError("the results disagree")  # `follow` says which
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
            # A look-up, unless the record was forgotten or the horses renumbered.
            self.search.enough(record, left)
            runners = [runners[horse] for horse in record.race]
        if len(self.chosen) == CACHED:
            self.chosen.clear()
        if runners:
            self.chosen[ahead] = runners
        return runners
