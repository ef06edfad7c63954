"""Choose the walk that covers a plan, and test its proviso on real fields."""

import random
from collections.abc import Callable, Iterable, Iterator
from contextlib import redirect_stdout, suppress
from io import StringIO
from itertools import combinations, islice, permutations
from math import comb, perm
from typing import NamedTuple, TypeVar

from riddler._core.printing import one_run_printed
from riddler._core.progress import Progress, tracked
from riddler.horses import limits
from riddler.horses.proving.every_outcome import TOO_MANY, UNSTEADY, Walk, stands_for
from riddler.horses.proving.referee import CalledOff, Run, replay, run_on
from riddler.horses.rules import Plan, Result, Rules

T = TypeVar("T")

PROVISO = "the plan treats the horses' numbers only as names"
FEWEST_FIELDS = 30  # so that luck can't carry a plan that draws lots on a tiny field
BY_NUMBER = (
    "which horses it races depends on their numbers, and not only on the results, so "
    "no outcome can stand for another"
)


class Trial(NamedTuple):
    """How a plan was run as it is written, with no horse renamed."""

    runs: int
    races: int  # the most in any of them
    complete: bool  # they were all of its outcomes
    every_podium: bool

    def __str__(self) -> str:
        podiums = ", including one for each possible podium" * self.every_podium
        return f"{self.runs:,} real orders{podiums}"


class UnprovedError(ValueError):
    """A plan was right throughout a `trial`, but for a `reason` is not proved."""

    trial: Trial
    reason: str


def unproved(trial: Trial, reason: str) -> UnprovedError:
    error = UnprovedError(
        f"plan was right on {trial}, but can't be proved: {reason}. mark gives a "
        "verdict on such a plan"
    )
    error.trial, error.reason = trial, reason
    return error


def walked(
    plan: Plan, rules: Rules, read: Callable[[Walk], T], most: int
) -> tuple[T, Trial]:
    """What `read` makes of a walk that covers the plan, within `most` races."""
    with Progress("Running the plan"), one_run_printed(live=False):
        in_order = tuple(range(rules.horses))
        first = run_on(plan, rules, in_order)
        try:
            return _walked(plan, rules, read, most, max(len(first.history), 1))
        except UnprovedError:
            raise
        except Exception as error:
            if not _runs_alike(plan, rules, in_order, first):
                error.add_note(
                    "Your plan also acts differently when it is rerun on the same "
                    "field. It is run many times, so create its lists inside it, and "
                    "keep nothing in a global."
                )
            raise


def _walked(
    plan: Plan, rules: Rules, read: Callable[[Walk], T], most: int, length: int
) -> tuple[T, Trial]:
    renaming = Walk(plan, rules, most, renaming=True)
    in_full = Walk(plan, rules, most, renaming=False)
    trial, only_names = _trial(renaming, length)
    try:
        return read(renaming if only_names else in_full), trial
    except CalledOff as error:
        reason = str(error)
    with suppress(CalledOff):
        if reason == TOO_MANY and not only_names and renaming.foreseen() <= most:
            reason = BY_NUMBER
    if not _steady(plan, rules):
        reason = UNSTEADY
    raise unproved(trial, reason)


def _trial(renaming: Walk, length: int) -> tuple[Trial, bool]:
    """Run the plan as written, and say whether numbers were only names to it."""
    plan, rules = renaming.plan, renaming.rules
    known: dict[object, bool] = {}

    def is_stood_for(history: list[Result]) -> bool:
        """Histories that differ only in their numbers need asking about only once."""
        names: dict[int, int] = {}
        pattern = tuple([names.setdefault(h, len(names)) for r in history for h in r])
        if (key := (pattern, *map(len, history))) not in known:
            known[key] = stands_for(plan, rules, history)
        return known[key]

    def tally(runs: Iterable[Run], only_names: bool) -> tuple[int, int, bool]:
        count = races = 0
        for ran in runs:
            count, races = count + 1, max(races, len(ran.history))
            only_names = only_names and is_stood_for(ran.history)
        return count, races, only_names

    tally(_on_fields(plan, rules, FEWEST_FIELDS, False), False)
    only_names = False  # as good as, if even the renaming walk is too long
    with suppress(CalledOff):
        only_names = renaming.foreseen() <= renaming.most
        small = Walk(plan, rules, limits.SMALL_WALK, renaming=False)
        runs, races, alike = tally(small, only_names)
        return Trial(runs, races, True, False), alike
    podiums = podium_count(rules)
    every = podiums <= limits.MOST_PODIUMS_TRIED
    every = every and podiums * length <= limits.MOST_RACES_TRIED
    count = max(every * (podiums + 2), limits.RACES_SAMPLED // length, FEWEST_FIELDS)
    runs, races, alike = tally(_on_fields(plan, rules, count, every), only_names)
    return Trial(runs, races, False, every), alike


def _on_fields(plan: Plan, rules: Rules, count: int, every: bool) -> Iterator[Run]:
    for order in tracked(islice(fields(rules, every), count), "Trying fields", count):
        try:
            ran = run_on(plan, rules, order)
        except Exception as error:
            error.add_note(f"That was on one field. {replay(plan, rules, order)}")
            raise
        if not rules.is_right(ran.named, order):
            raise ran.beaten_by(order)
        yield ran


def _steady(plan: Plan, rules: Rules) -> bool:
    order = tuple(range(rules.horses))
    first = run_on(plan, rules, order)
    return all(_runs_alike(plan, rules, order, first) for _ in range(FEWEST_FIELDS))


def _runs_alike(plan: Plan, rules: Rules, order: Result, before: Run) -> bool:
    with suppress(Exception), redirect_stdout(StringIO()):
        again = run_on(plan, rules, order)
        return (again.history, again.named) == (before.history, before.named)
    return False


def podium_count(rules: Rules) -> int:
    horses, _, places, goal = rules
    return {"order": perm(horses, places), "set": comb(horses, places)}.get(
        goal, horses
    )


def fields(rules: Rules, every_podium: bool) -> Iterator[Result]:
    """Fields without end: the two in order of number, then shuffles.

    With `every_podium`, the first shuffles have each possible podium once.
    """
    horses, _, places, goal = rules
    everyone, chance = tuple(range(horses)), random.Random(0)

    def shuffled(some: Iterable[int]) -> Result:
        return tuple(sorted(some, key=lambda _: chance.random()))

    yield from (everyone, everyone[::-1])
    if every_podium:
        choose = combinations if goal == "set" else permutations
        size = 1 if goal == "place" else places
        for podium in choose(everyone, size):
            rest = shuffled(horse for horse in everyone if horse not in podium)
            front = places - size
            yield (
                rest[:front]
                + (shuffled(podium) if goal == "set" else podium)
                + rest[front:]
            )
    while True:
        yield shuffled(everyone)
