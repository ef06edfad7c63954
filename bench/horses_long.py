"""The horses' results that take minutes: the book labels each as coming from here."""

from collections.abc import Iterator

from bench.horses import SELECTION, Case, from_cold
from bench.measure import Row, duration
from riddler.horses import best_plan
from riddler.horses.ahead import Ahead, endings, learn, shape, upset
from riddler.horses.rules import Plan, Result, read_runners

REPORTED = {  # by the authors of a compiled program, on their own machine
    (11, 2, 6): "5.5 s",
    (12, 2, 4): "0.9 s",
    (12, 2, 5): "13.3 s",
    (12, 2, 6): "32.1 s",
}


class _NextRace(Exception):
    """Stops a plan at the first race that has no result yet."""


def longest_run(plan: Plan, horses: int, lanes: int, places: int) -> int:
    """Follow a plan for a podium through every result, and check each answer.

    It uses none of the search. Unlike `verify`, it goes on only once from each pattern
    of the horses that aren't out, since what works for one works for the others.
    """
    seen: dict[Ahead, int] = {}

    def walk(history: list[Result], ahead: Ahead) -> int:
        pattern = shape(tuple(a if a.bit_count() < places else 0 for a in ahead))
        pattern += (sum(a.bit_count() < places for a in ahead),)
        if pattern not in seen:
            results = iter(history)

            def race(runners):
                if result := next(results, None):
                    return result
                raise _NextRace(read_runners(runners, horses, lanes))

            try:
                assert upset(ahead, tuple(plan(race)), places, "order") is None
                seen[pattern] = 0
            except _NextRace as stop:
                runners = stop.args[0]
                # Every order of the newcomers leads to the same patterns.
                newcomers = tuple(set(runners).difference(*history))
                ends = endings(learn(ahead, newcomers), runners)
                seen[pattern] = 1 + max(
                    walk([*history, r], learn(ahead, r)) for r in ends
                )
        return seen[pattern]

    return walk([], (0,) * horses)


def plan_rows() -> Iterator[Row]:
    for places, races in {5: 9, 6: 9}.items():
        most = longest_run(best_plan(places=places, time_limit=None), 25, 5, places)
        name = f"The plan for the top {places} of 25, in every outcome"
        yield Row(name, f"{most} races", f"{races} races", most == races)


def two_lane_rows() -> Iterator[Row]:
    for field in (11, 12):
        for place, published in enumerate(SELECTION[field], 1):
            case: Case = field, 2, place
            races, taken = from_cold(case, "place")
            measured = f"{races}, in {duration(taken)}"
            if case in REPORTED:
                measured += f" (Dörrer and others report {REPORTED[case]} on a laptop)"
            name = f"Place {place} of {field} on two lanes"
            yield Row(name, measured, str(published), races == published)


def run() -> Iterator[Row]:
    yield from plan_rows()
    yield from two_lane_rows()
