"""Beat any plan that stops too soon, by making up each result as it is asked for."""

from collections.abc import Callable
from dataclasses import dataclass

from riddler._core.printing import one_run_printed, show_this_run
from riddler.horses.adversary import adversary
from riddler.horses.ahead import upset
from riddler.horses.knowledge import Knowledge
from riddler.horses.limits import MOST_STUDIED
from riddler.horses.proving.referee import CalledOff, Run, rules_for
from riddler.horses.rules import (
    HORSES,
    LANES,
    PLACES,
    Goal,
    Plan,
    Result,
    Rules,
    ordinal,
    spelt,
)
from riddler.horses.search.question import asked, read_seconds
from riddler.horses.search.solver import quick_bounds, solve
from riddler.horses.search.worst_results import WorstResults


@dataclass(frozen=True, repr=False)
class Refutation:
    """A field on which a plan names the wrong podium.

    Attributes:
        order: All the horses, fastest first. It fits every result in `history`.
        named: The podium that the plan named.
        history: The results that the plan was given.
        reason: What the results leave open, in words.
        podium: What the plan should have named, on this field.

    >>> horses.refute(lambda race: [0, 1, 2]).reason
    '25 groups remain, and any of them may hold the fastest horse'
    """

    order: Result
    named: Result
    history: tuple[Result, ...]
    reason: str
    podium: Result

    def __repr__(self) -> str:
        return (
            f"Refutation(the plan names {self.named}, "
            f"but the podium may be {self.podium})"
        )


def refute(
    plan: Plan,
    horses: int = HORSES,
    lanes: int = LANES,
    places: int = PLACES,
    *,
    goal: Goal = "order",
    time_limit: float | None = 60,
) -> Refutation:
    """Find a field on which a plan that stops short of `min_races` is wrong.

    The plan may choose each race after seeing the last, leave lanes empty and stop
    early. It meets the chapter's adversary first, which answers at once and beats
    any plan of six races for the puzzle as posed. A plan that survives is run again,
    against an adversary that searches for the most awkward result of each race.

    Args:
        plan: A function that takes `race` and returns the podium, fastest first.
        horses: The size of the field, at most 200.
        lanes: The most horses that can run at once.
        places: The length of the podium, or the whole field if that is smaller.
        goal: "order", "set" or "place", as for `verify`.
        time_limit: The seconds allowed for each search, or None for no limit.

    Raises:
        ValueError: If the plan breaks a rule, or asks for as many races as a right
            plan needs. For the puzzle as posed, that is a seventh.
        OutOfTimeError: If a search is needed, and the time runs out.

    >>> def heats_then_winners(race):
    ...     heats = [race(range(first, first + 5)) for first in range(0, 25, 5)]
    ...     return race([heat[0] for heat in heats])[:3]
    >>> horses.refute(heats_then_winners)
    Refutation(the plan names (0, 5, 10), but the podium may be (0, 1, 2))
    >>> horses.refute(lambda race: race([0, 1])[:1], horses=3, lanes=2, places=1).order
    (2, 0, 1)
    """
    rules = rules_for(plan, horses, lanes, places, goal, MOST_STUDIED)
    low, high = asked(rules).bounds
    seconds = read_seconds(time_limit)
    with one_run_printed(live=False):
        found, races = _contest(plan, rules, adversary, high)
        if races >= low:
            low, high = quick_bounds(rules)
        if not found and races < low:  # the bound will do, with no need of the fewest
            found, races = _contest(plan, rules, WorstResults(rules, low, seconds), low)
        if not found and races < high:
            high = solve(asked(rules), seconds)[0].high
            worst = WorstResults(rules, high, seconds)
            found, races = _contest(plan, rules, worst, high)
    if found and races < high:
        return found
    if not high:
        raise ValueError("plan must stop short, but these rules need no race at all")
    raise ValueError(
        f"plan must stop after {spelt(high - 1)} race{'s' * (high != 2)}, but it asked "
        f"for {'a seventh race' if high == 7 else 'another'}; "
        f"{spelt(high)} can be enough, so check such a plan with verify"
    )


def _contest(
    plan: Plan, rules: Rules, decide: Callable[[Knowledge, Result], Result], enough: int
) -> tuple[Refutation | None, int]:
    """Play the plan until it stops or asks for `enough` races, and count them."""
    known = Knowledge(horses=rules.horses)

    def result(runners: Result, done: int) -> Result:
        nonlocal known
        if done + 1 >= enough:
            raise CalledOff
        known = known._after(decide(known, runners))
        return known.history[-1]

    try:
        ran = Run(plan, rules, result)
    except CalledOff:
        return None, enough
    named, *history = ran.as_seen(ran.named, *ran.history)
    known = Knowledge(history, rules.horses)
    if not (order := upset(known._ahead, named, rules.places, rules.goal)):
        return None, len(history)
    show_this_run()
    reason = _reason(known, rules, named, order)
    found = Refutation(order, named, known.history, reason, rules.podium(order))
    return found, len(history)


def _reason(known: Knowledge, rules: Rules, named: Result, order: Result) -> str:
    field = range(rules.horses)
    if rules.goal == "order":  # the cases of the chapter's proof
        if (groups := len(known.groups())) > 1:
            return f"{groups} groups remain, and any of them may hold the fastest horse"
        first, *rivals = [horse for horse in field if not known.faster(horse)]
        if rivals:
            return (
                f"horses {first} and {rivals[0]} are both unbeaten, "
                "and either may be the fastest"
            )
        seconds = [horse for horse in field if known.faster(horse) == (first,)]
        if len(seconds) > 1 and rules.places > 1:
            return (
                f"horses {seconds[0]} and {seconds[1]} have lost only to horse "
                f"{first}, and either may be second"
            )
    missed = next(
        due
        for due, chosen in zip(rules.podium(order), named, strict=True)
        if (due not in named if rules.goal == "set" else due != chosen)
    )
    return (
        f"no result stops horse {missed} from coming {ordinal(order.index(missed) + 1)}"
    )
