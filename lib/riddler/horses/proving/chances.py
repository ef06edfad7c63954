"""How many races a plan runs, when every order of the field is as likely."""

from collections import Counter
from math import factorial

from riddler._core.distribution import Distribution
from riddler._core.progress import tracked
from riddler.horses.ahead import Ahead, total_orders
from riddler.horses.limits import MOST_RACES_TO_VERIFY
from riddler.horses.proving.every_outcome import Walk
from riddler.horses.proving.proviso import walked
from riddler.horses.proving.referee import rules_for
from riddler.horses.rules import HORSES, LANES, PLACES, Goal, Plan

COUNTING_STEPS = 3_000_000


def outcomes(
    plan: Plan,
    horses: int = HORSES,
    lanes: int = LANES,
    places: int = PLACES,
    *,
    goal: Goal = "order",
) -> Distribution[int]:
    """How many races a right plan runs, when every order of the field is as likely.

    The chances are exact, provided on a large field that the plan treats the horses'
    numbers only as names. That proviso, the arguments, the limits and the errors are
    those of `verify`, except that a blindfolded plan is run only with its blindfold on.

    >>> def stop_if_lucky(race):
    ...     first, second = race([0, 1])
    ...     if race([second, 2])[0] == second:
    ...         return first, second, 2
    ...     return *race([first, 2]), second
    >>> dict(horses.outcomes(stop_if_lucky, horses=3, lanes=2))
    {2: Fraction(1, 3), 3: Fraction(2, 3)}
    """
    rules = rules_for(plan, horses, lanes, places, goal)
    return walked(plan, rules, _distribution, MOST_RACES_TO_VERIFY)[0]


def _distribution(walk: Walk) -> Distribution[int]:
    """Count the orders in which the plan goes on after each number of races.

    That needs no count for a leaf, and none at all until the plan first stops.
    """
    going_on: dict[int, Counter[tuple[Ahead, int]]] = {}
    lengths, before = set(), [walk.start]
    for _ in walk:
        lengths.add(len(walk.steps))
        for done, step in enumerate(walk.steps[:-1], start=1):
            if done >= len(before) or step is not before[done]:
                going_on.setdefault(done, Counter())[step.ahead, step.copies] += 1
        before = [walk.start, *walk.steps]
    fields, weights = factorial(walk.rules.horses), {}
    known: dict[Ahead, int] = {}
    for races in sorted(lengths):
        found = going_on.get(races, Counter())
        cases = [(ahead, copies * n) for (ahead, copies), n in found.items()]
        try:
            more = total_orders(tracked(cases, "Counting"), known, COUNTING_STEPS)
        except OverflowError:
            raise ValueError(
                "plan must have outcomes that are simple enough to count the fields "
                "behind each; try it on a smaller field, or on a Track with random "
                "orders"
            ) from None
        weights[races], fields = fields - more, more
    return Distribution(weights, "Races")
