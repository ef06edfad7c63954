"""Hold a plan to the rules for one run, and say where it went wrong."""

from collections.abc import Callable, Iterable

from riddler._core.numbers import counted
from riddler._core.printing import end_run, show_this_run
from riddler.horses.limits import MOST_RACES, MOST_WALKED
from riddler.horses.plans import Blindfolded
from riddler.horses.rules import (
    Plan,
    Result,
    Rules,
    check_plan,
    read_podium,
    read_rules,
    read_runners,
    takes_a_list,
)

Decide = Callable[[Result, int], Result]  # a race's result, after so many others


class WrongPlanError(ValueError):
    """A plan named the wrong podium. `order` is a field on which it does so.

    >>> try:
    ...     horses.verify(lambda race: [0], horses=2, places=1)
    ... except horses.WrongPlanError as error:
    ...     print(error.order)
    (1, 0)
    """

    order: Result


class CalledOff(BaseException):
    """Why a run can't go on. A plan's own `except Exception` must let it pass."""


def rules_for(
    plan: Plan, horses: int, lanes: int, places: int, goal: str, most: int = MOST_WALKED
) -> Rules:
    """The arguments of any call that judges a plan, read and checked."""
    check_plan(plan)
    return read_rules(horses, lanes, places, goal, most)


class Run:
    """One run of a plan, in which `decide` gives the results."""

    def __init__(self, plan: Plan, rules: Rules, decide: Decide) -> None:
        self.plan, self.rules, self.decide = plan, rules, decide
        self.entries: list[Result] = []
        self.history: list[Result] = []
        end_run()
        try:
            podium = plan(self.race)
            self.named = read_podium(podium, rules.horses, rules.places, rules.goal)
        except Exception:
            show_this_run()
            raise

    @takes_a_list
    def race(self, runners: Iterable[int]) -> Result:
        if (done := len(self.history)) == MOST_RACES:
            raise ValueError(f"plan must stop within {MOST_RACES:,} races")
        entered = read_runners(runners, self.rules.horses, self.rules.lanes)
        self.history.append(result := self.decide(entered, done))
        self.entries.append(entered)
        return result

    def as_seen(self, *lists: Result) -> list[Result]:
        """Lists of horses, by the numbers that a blindfolded plan saw and printed."""
        seen: dict[int, int] = {}
        if isinstance(self.plan, Blindfolded):
            for entered, result in zip(self.entries, self.history, strict=True):
                new = [horse for horse in result if horse not in seen]
                seen.update(zip(new, sorted(new, key=entered.index), strict=True))
        return [tuple(seen.get(horse, horse) for horse in some) for some in lists]

    def beaten_by(self, order: Result) -> WrongPlanError:
        """The error for a field that fits this run's results, but not its podium."""
        show_this_run()
        named, order = self.as_seen(self.named, order)
        error = WrongPlanError(
            f"after {counted(len(self.history), 'race')} the plan names {named}, in an "
            f"order where it should name {self.rules.podium(order)}. "
            f"{replay(self.plan, self.rules, order)}"
        )
        error.order = order
        return error


def run_on(plan: Plan, rules: Rules, order: Result) -> Run:
    """Run a plan on a real field."""
    return Run(plan, rules, lambda runners, _: tuple(sorted(runners, key=order.index)))


def replay(plan: Plan, rules: Rules, order: Result) -> str:
    """A line for the reader to copy."""
    name = getattr(plan, "__name__", "")
    track = f"horses.Track({list(order)}, lanes={rules.lanes})"
    return f"To watch it, run:\n{name if name.isidentifier() else 'plan'}({track}.race)"
