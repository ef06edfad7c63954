"""Prove a plan right for every order of the field, and count the races it takes."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from riddler.horses.limits import MOST_RACES_TO_VERIFY, MOST_WALKED
from riddler.horses.orders import total_orders
from riddler.horses.plans import Blindfolded
from riddler.horses.rules import (
    HORSES,
    LANES,
    PLACES,
    Goal,
    Plan,
    Rules,
    check_plan,
    read_rules,
)
from riddler.horses.walk import (
    UnprovedError,
    Walk,
    WrongPlanError,
    walked,
)

MOST_COUNTED = 10_000  # outcomes whose orders `verify` adds up
CHECKING_STEPS = 200_000  # spent on that, which is only a check
KEEP_IT_ON = (
    ". Or, if the blindfold will never come off, make it part of the plan: "
    "`lambda race: blindfold(plan)(race)` is proved as it stands"
)


@dataclass(frozen=True)
class Verification:
    """What `verify` found of a plan that is right for every order of the field.

    Attributes:
        races: The most races that the plan ever runs.
        outcomes: How many outcomes were tried.
        orders: How many orders of the field those outcomes cover, counted one
            outcome at a time as a check that none is missing. None if there are
            over 10,000 outcomes or they are too tangled to count.
        relabelled: True if the plan never looked at a horse's number, so that one
            order of each race's newcomers stood for them all.

    >>> horses.verify(lambda race: race([0, 1, 2]), horses=3)
    Verification(races=1, outcomes=1, orders=6, relabelled=True)
    """

    races: int
    outcomes: int
    orders: int | None
    relabelled: bool


def verify(
    plan: Plan,
    horses: int = HORSES,
    lanes: int = LANES,
    places: int = PLACES,
    *,
    goal: Goal = "order",
) -> Verification:
    """Prove that a plan, as it is written, is right for every order of the field.

    The plan is run once for each outcome of its races. Outcomes that differ only by
    swapping horses in their first race are run once between them, provided that the
    plan can't tell them apart. It may enter, compare for equality and return the
    horses that `race` gives back, and use them as keys, as in `table[horse]` or
    `table.get(horse)`. If it looks at their numbers (sorting, printing and making a
    set all count), every outcome is run, which is possible only on a small field.

    `blindfold(plan)` passes only if `plan` can be proved as well, though the figures
    returned are those of the blindfolded plan. To prove that one alone, which says
    nothing of `plan` without it, verify `lambda race: blindfold(plan)(race)`.

    The proof assumes that the plan acts on race results alone: not on chance, on
    memory of earlier runs, on a horse's `type` or `id`, or on the order in which a set
    lists a dict's keys.

    Args:
        plan: A function that takes `race` and returns the podium, fastest first.
        horses: The size of the field, at most 100.
        lanes: The most horses that can run at once.
        places: The length of the podium, or the whole field if that is smaller.
        goal: "order" for the podium in order, "set" for its horses in any order, or
            "place" for a list of just the horse that comes last on it.

    Raises:
        WrongPlanError: With an order of the field on which the plan is wrong.
        ValueError: If the plan breaks a rule, or if its outcomes hold over five
            million races between them, which is a few minutes' work.

    >>> from math import factorial
    >>> proof = horses.verify(horses.seven_race_plan)
    >>> proof.races, proof.outcomes, proof.orders == factorial(25)
    (7, 2400, True)
    """
    check_plan(plan)
    rules = read_rules(horses, lanes, places, goal, MOST_WALKED)
    return prove(plan, rules, MOST_RACES_TO_VERIFY, MOST_COUNTED)


def prove(plan: Plan, rules: Rules, most: int, counted: int = 0) -> Verification:
    """As `verify`, within `most` races, adding up orders for `counted` outcomes."""
    proof = walked(plan, rules, partial(_verification, counted=counted), most)
    if not isinstance(plan, Blindfolded):
        return proof
    try:
        prove(plan.plan, rules, most)
    except WrongPlanError as error:
        error.args = (f"without its blindfold, {error}",)
        raise
    except UnprovedError as error:
        refusal = f"it is right blindfolded, but to be proved as written, {error}"
        error.args, error.advice = (refusal + KEEP_IT_ON,), error.advice + KEEP_IT_ON
        raise
    return proof


def _verification(walk: Walk, counted: int) -> Verification:
    races = tried = 0
    leaves, orders = [], None
    for tried, _ in enumerate(walk, start=1):
        races = max(races, len(walk.steps))
        if tried <= counted:
            leaves.append((walk.last.ahead, walk.last.copies))
    if tried == len(leaves):
        with suppress(OverflowError):
            orders = total_orders(leaves, {}, CHECKING_STEPS)
    return Verification(races, tried, orders, walk.sealed)
