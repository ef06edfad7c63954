"""Prove a plan right for every order of the field, and count the races it takes."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial

from riddler._core.numbers import counted
from riddler._core.printing import one_run_printed
from riddler.horses.ahead import total_orders
from riddler.horses.limits import MOST_RACES_TO_VERIFY
from riddler.horses.plans import Blindfolded
from riddler.horses.proving.every_outcome import Walk
from riddler.horses.proving.proviso import PROVISO, UnprovedError, unproved, walked
from riddler.horses.proving.referee import WrongPlanError, rules_for
from riddler.horses.rules import HORSES, LANES, PLACES, Goal, Plan, Rules

MOST_COUNTED = 10_000  # outcomes whose orders `verify` adds up
CHECKING_STEPS = 200_000  # spent on that, which is only a check
KEEP_IT_ON = (
    "it is right blindfolded, but without the blindfold {}. If that will never come "
    "off, make it part of the plan: `lambda race: blindfold(plan)(race)`"
)


@dataclass(frozen=True, repr=False)
class Verification:
    """What `verify` found of a right plan. All of it rests on `proviso`, if any.

    Attributes:
        races: The most races that the plan ever runs.
        outcomes: How many outcomes the proof goes through.
        orders: How many orders of the field those outcomes cover, counted one
            outcome at a time as a check that none is missing. None if there are
            over 10,000 outcomes or they are too tangled to count.
        relabelled: True if the horses' numbers were only names to the plan, so that
            one order of each race's newcomers stood for them all.
        report: What was proved and what was only tried, in words.
        proviso: What the proof assumes, and only tested: that the plan treats the
            horses' numbers only as names. None if every outcome was run as it is.

    >>> horses.verify(lambda race: race([0, 1, 2]), horses=3)
    Verification(races=1, outcomes=1, orders=6, relabelled=True)
    """

    races: int
    outcomes: int
    orders: int | None
    relabelled: bool
    report: str = field(default="", compare=False)
    proviso: str | None = field(default=None, compare=False)

    def __repr__(self) -> str:
        proviso = f", proviso={self.proviso!r}" if self.proviso else ""
        return (
            f"Verification(races={self.races}, outcomes={self.outcomes}, "
            f"orders={self.orders}, relabelled={self.relabelled}{proviso})"
        )


def verify(
    plan: Plan,
    horses: int = HORSES,
    lanes: int = LANES,
    places: int = PLACES,
    *,
    goal: Goal = "order",
) -> Verification:
    """Prove a plan right for every order of the field, with a proviso if it is large.

    On a small field the plan is run once for every outcome of its races, and that is
    the whole proof. On a large one, outcomes that differ only by swapping horses in
    their first race are run once between them. That proves the plan right provided
    that a horse's number is only a name to it. The proviso is tested, not proved: the
    plan is also run on real orders, one for each podium if there are at most 15,000,
    and a number must never change which horses it races. So a plan that slips on one
    rare order of the also-rans may pass. The result's `proviso` is None if none was
    needed. Either way, the plan must act on race results alone, and not on chance or on
    memory of an earlier run.

    `blindfold(plan)` passes only if `plan` can be proved as well, though the figures
    returned are those of the blindfolded plan. To prove that one alone, which says
    nothing of `plan` without it, verify `lambda race: blindfold(plan)(race)`.

    Args:
        plan: A function that takes `race` and returns the podium, fastest first.
        horses: The size of the field, at most 100.
        lanes: The most horses that can run at once.
        places: The length of the podium, or the whole field if that is smaller.
        goal: "order" for the podium in order, "set" for its horses in any order, or
            "place" for a list of just the horse that comes last on it.

    Raises:
        WrongPlanError: With an order of the field on which the plan is wrong.
        ValueError: If the plan breaks a rule, or can't be proved. Its outcomes may
            hold five million races between them, which is a few minutes' work.

    >>> from math import factorial
    >>> proof = horses.verify(horses.seven_race_plan)
    >>> proof.races, proof.outcomes, proof.orders == factorial(25)
    (7, 2400, True)
    >>> print(proof.proviso)
    the plan treats the horses' numbers only as names
    """
    rules = rules_for(plan, horses, lanes, places, goal)
    return prove(plan, rules, MOST_RACES_TO_VERIFY, MOST_COUNTED)


def prove(plan: Plan, rules: Rules, most: int, tallied: int = 0) -> Verification:
    """As `verify`, within `most` races, adding up orders for `tallied` outcomes."""
    with one_run_printed(live=False):
        found, trial = walked(plan, rules, partial(_figures, tallied=tallied), most)
        try:
            if isinstance(plan, Blindfolded):
                prove(plan.plan, rules, most)
        except WrongPlanError as error:
            error.args = (f"without its blindfold, {error}",)
            raise
        except UnprovedError as error:
            raise unproved(error.trial, KEEP_IT_ON.format(error.reason)) from None
    races = f"and runs at most {counted(found.races, 'race')}"
    if trial.complete or not found.relabelled:
        report = f"Proved: the plan is right for every order of the field, {races}."
        return replace(found, report=report)
    report = (
        f"Proved, if {PROVISO}. It is right in every outcome ({found.outcomes:,} in "
        f"all), {races}. That proviso was tested on {trial}, and held."
    )
    return replace(found, report=report, proviso=PROVISO)


def _figures(walk: Walk, tallied: int) -> Verification:
    races = tried = 0
    leaves, orders = [], None
    for tried, ran in enumerate(walk, start=1):
        races = max(races, len(ran.history))
        if tried <= tallied:
            leaves.append((walk.last.ahead, walk.last.copies))
    if tried == len(leaves):
        with suppress(OverflowError):
            orders = total_orders(leaves, {}, CHECKING_STEPS)
    return Verification(races, tried, orders, walk.renaming)
