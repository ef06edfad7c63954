"""Mark a reader's plan: prove it, or give the field that beats it."""

from riddler._core.mark import Mark
from riddler._core.numbers import counted
from riddler.horses.adversary import quick_bounds
from riddler.horses.limits import MOST_RACES_TO_MARK, MOST_WALKED
from riddler.horses.referee import prove
from riddler.horses.rules import (
    HORSES,
    LANES,
    PLACES,
    Goal,
    Plan,
    check_plan,
    read_rules,
)
from riddler.horses.walk import UnprovedError, WrongPlanError


def mark(
    plan: Plan,
    horses: int = HORSES,
    lanes: int = LANES,
    places: int = PLACES,
    *,
    goal: Goal = "order",
) -> Mark:
    """Prove a plan and compare it with the best, or find a field that beats it.

    The arguments are those of `verify`. The mark's `yours` is the most races that the
    plan runs. It is None if the plan is wrong, or has too many outcomes to be proved
    in a few seconds. `best` is None if a search of two seconds can't settle it.

    >>> mark = horses.mark(horses.seven_race_plan)
    >>> mark.yours, mark.best
    (7, 7)
    >>> horses.mark(lambda race: race([0, 1])[:1], horses=3, lanes=2, places=1).yours
    """
    check_plan(plan)
    rules = read_rules(horses, lanes, places, goal, MOST_WALKED)
    low, high = quick_bounds(rules)
    yours = None
    try:
        yours = prove(plan, rules, MOST_RACES_TO_MARK).races
        verdict = (
            "Proved: your plan is right for every order of the field, and runs at "
            f"most {counted(yours, 'race')}."
        )
        high = min(high, yours)
    except WrongPlanError as error:
        verdict = (
            f"Beaten: {error}.\nIt should have named {rules.podium(error.order)}. "
            "To watch it go wrong, give it the race of a horses.Track in that order."
        )
    except UnprovedError as error:
        verdict = (
            f"Not proved. Your plan was right in {error.samples:,} random outcomes, "
            f"running at most {counted(error.races, 'race')}, but it has too many to "
            f"try them all here: {error.advice}."
        )
    if low < high:
        standard = f"The best plan needs from {low:,} to {high:,} races."
    elif yours == low:
        standard = "No plan does better."
    else:
        standard = f"The best plan needs {counted(low, 'race')}."
    return Mark(yours, low if low == high else None, f"{verdict}\n{standard}")
