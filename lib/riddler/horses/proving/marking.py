"""Mark a reader's plan: prove it, or give the field that beats it."""

from riddler._core.mark import Mark
from riddler._core.numbers import counted
from riddler.horses.limits import MOST_RACES_TO_MARK
from riddler.horses.proving.proviso import UnprovedError
from riddler.horses.proving.referee import WrongPlanError, rules_for
from riddler.horses.proving.verification import prove
from riddler.horses.rules import HORSES, LANES, PLACES, Goal, Plan, Rules
from riddler.horses.search.solver import quick_bounds


def mark(
    plan: Plan,
    horses: int = HORSES,
    lanes: int = LANES,
    places: int = PLACES,
    *,
    goal: Goal = "order",
) -> Mark:
    """Prove a plan, perhaps with a proviso, and compare it with the best, or beat it.

    The arguments are those of `verify`, and so is the proof. The mark's `yours` is the
    most races that the plan runs, or None if it is wrong or only sampled. A plan is
    sampled if it is right on every field tried, but can't be proved in a few seconds.
    `best` is None if a short search, of a fixed number of steps, can't settle it.

    On a large field the verdict rests on the mark's `proviso`, which is tested but not
    proved. What a beaten plan prints is shown for the field that beat it.

    >>> mark = horses.mark(horses.seven_race_plan)
    >>> mark.verdict, mark.yours, mark.best
    ('perfect', 7, 7)
    >>> print(mark.proviso)
    the plan treats the horses' numbers only as names
    """
    rules = rules_for(plan, horses, lanes, places, goal)
    yours, proviso, sampled = None, None, False
    try:
        proof = prove(plan, rules, MOST_RACES_TO_MARK)
        yours, proviso, lines = proof.races, proof.proviso, [proof.report]
    except WrongPlanError as error:
        lines = [f"Beaten: {error}", *getattr(error, "__notes__", ())]
    except UnprovedError as error:
        sampled = True
        lines = [
            f"Sampled: the plan is right on {error.trial}, and runs at most "
            f"{counted(error.trial.races, 'race')} on them. "
            f"It is not proved, because {error.reason}."
        ]
    best, standard = _standard(rules, yours)
    report = "\n".join([*lines, standard])
    return Mark(yours, best, report, sampled=sampled, proviso=proviso, measure="races")


def _standard(rules: Rules, yours: int | None) -> tuple[int | None, str]:
    """The fewest races if that is known, and what to say of it."""
    if rules.lanes == 1 and rules.horses > 1:
        if rules.goal != "set" or rules.places < rules.horses:
            return None, "With one lane, no plan can tell one horse from another."
        low = high = 0
    else:
        low, high = quick_bounds(rules)
    high = min(high, yours or high)
    if low < high:
        return None, f"The best plan needs from {low:,} to {high:,} races."
    if yours == low:
        return low, "No plan does better."
    return low, f"The best plan needs {counted(low, 'race')}."
