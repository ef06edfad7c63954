"""Plans: functions that take `race` and return the podium, fastest first."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from functools import wraps

from riddler._core.checks import items, must_be
from riddler.horses.contradictions import check_agreement
from riddler.horses.limits import MOST_CHECKED_AT_ONCE, MOST_HORSES
from riddler.horses.rules import Plan, Race, Result, check_plan, takes_a_list


def check_race(race: object) -> None:
    if not callable(race):
        raise TypeError(must_be("race", "a function such as track.race", race))


def follow(plan: Plan, race: Race) -> Result:
    """Run one of our plans on what may be a reader's own track, which may err.

    Results that contradict each other are named: at once in a short run, and in a long
    one when the plan finishes or trips.
    """
    check_race(race)
    if type(getattr(race, "__self__", None)).__module__.startswith("riddler.horses."):
        return tuple(plan(race))  # our own tracks need no watching
    results: list[Result] = []
    raced: set[int] = set()

    def watched(horses: Iterable[int]) -> Result:
        runners = tuple(horses)
        name, allowed = "the result of race", "a list of its runners, fastest first"
        result = items(name, race(list(runners)), allowed, len(runners))
        if not all(isinstance(h, Hashable) for h in result) or {*result} != {*runners}:
            raise ValueError(must_be(name, allowed, result))
        results.append(result)
        if len(results) <= MOST_CHECKED_AT_ONCE and len(raced & {*result}) > 1:
            check_agreement(results)
        raced.update(result)
        return result

    try:
        return tuple(plan(watched))
    finally:
        if len(results) > MOST_CHECKED_AT_ONCE:
            check_agreement(results)


def checks_its_results(plan: Plan) -> Callable[[Race], Result]:
    return wraps(plan)(lambda race: follow(plan, race))


@checks_its_results
def seven_race_plan(race: Race) -> Result:
    """Find the fastest three of horses 0 to 24 on five lanes.

    >>> horses.seven_race_plan(horses.Track(range(24, -1, -1)).race)
    (24, 23, 22)
    """
    heats = [race(range(first, first + 5)) for first in (0, 5, 10, 15, 20)]
    winners = race([heat[0] for heat in heats])
    # Letter the heats by how their winners did. a[0] is the champion.
    a, b, c, *_ = sorted(heats, key=lambda heat: winners.index(heat[0]))
    second, third, *_ = race([a[1], a[2], b[0], b[1], c[0]])
    return a[0], second, third


def blindfold(plan: Plan) -> Plan:
    """The same plan, made unable to depend on the horses' numbers.

    When horses race for the first time they swap numbers, as far as `plan` can
    tell, so that they seem to finish in the order in which it entered them.
    A right plan stays right and needs no more races. A wrong one may become right,
    so `verify` passes `blindfold(plan)` only if it can prove `plan` itself too.
    It takes any field that a `Track` does.

    >>> def trusting(race):
    ...     race([0, 1, 2])
    ...     return [0]
    >>> horses.blindfold(trusting)(horses.Track([2, 0, 1]).race)
    (2,)
    """
    check_plan(plan)
    return Blindfolded(plan)


@dataclass(frozen=True)
class Blindfolded:
    plan: Plan

    def __call__(self, race: Race) -> Result:
        check_race(race)
        real: dict[int, int] = {}  # the horse behind each number that has raced
        results: list[Result] = []

        @takes_a_list
        def renumbered(runners: Iterable[int]) -> Result:
            allowed = "a list of horses"
            numbers = items("runners", runners, allowed, MOST_HORSES, ordered=False)
            veterans = [number for number in numbers if number in real]
            newcomers = [number for number in numbers if number not in real]
            known = [real[number] for number in veterans]
            results.append(result := tuple(race(known + newcomers)))
            fresh = [horse for horse in result if horse not in known]
            real.update(zip(newcomers, fresh, strict=True))
            return tuple(sorted(numbers, key=lambda n: result.index(real[n])))

        try:
            named = self.plan(renumbered)
        except ValueError:
            check_agreement(results)  # by the horses' real numbers
            raise
        allowed = "a list of horses, fastest first"
        podium = items("the plan's podium", named, allowed, MOST_HORSES, ordered=False)
        return tuple(real.get(number, number) for number in podium)
