"""The horses' results that take minutes: the book labels each as coming from here."""

from collections.abc import Iterator
from functools import reduce
from itertools import permutations

from bench.horses import SELECTION, Case, from_cold
from bench.measure import Row, duration
from riddler.horses import best_plan, verify
from riddler.horses.orders import Ahead, fits, learn, shape, upset
from riddler.horses.rules import Goal, Rules
from riddler.horses.search.minimax import Search
from riddler.horses.search.positions import position_of
from riddler.horses.search.solver import SearchedPlan

HEATS: Ahead = reduce(
    learn, [tuple(range(n, n + 5)) for n in range(0, 25, 5)], (0,) * 25
)
THIRDS = learn(HEATS, tuple(range(2, 25, 5)))
MEDIANS = {(15, 4): 8, (17, 4): 8, (15, 5): 6, (17, 5): 6, (19, 5): 7}
REPORTED = {  # by the authors of a compiled program, on their own machine
    (11, 2, 6): "5.5 s",
    (12, 2, 4): "0.9 s",
    (12, 2, 5): "13.3 s",
    (12, 2, 6): "32.1 s",
}


def longest_run(rules: Rules, races: int, start: Ahead) -> int:
    """Follow the search's plan through every result, and check each answer it gives.

    Like `verify` this takes none of the search's shortcuts, but it can start part-way,
    and it visits knowledge that differs only in the horses' numbers once.
    """
    plan = SearchedPlan(rules, Search(rules.lanes), races)
    seen: dict[tuple[Ahead, int], int] = {}

    def walk(ahead: Ahead, left: int) -> int:
        if runners := plan.next_race(ahead, left):
            if (key := (shape(ahead), left)) not in seen:
                results = (r for r in permutations(runners) if fits(ahead, r))
                seen[key] = 1 + max(walk(learn(ahead, r), left - 1) for r in results)
            return seen[key]
        order = tuple(sorted(range(rules.horses), key=ahead.__getitem__))
        assert upset(ahead, rules.podium(order), rules.places, rules.goal) is None
        return 0

    return walk(start, races)


def enough(ahead: Ahead, places: int, goal: Goal, races: int) -> bool:
    search = Search(lanes=5)
    return search.enough(search.record(position_of(ahead, places, goal)), races)


def median_rows() -> Iterator[Row]:
    for (field, lanes), expected in MEDIANS.items():
        races, taken = from_cold((field, lanes, (field + 1) // 2), "place")
        name = f"The median of {field} on {lanes} lanes"
        yield Row(
            name, f"{races}, in {duration(taken)}", str(expected), races == expected
        )
    seven = enough((0,) * 21, 11, "place", 7)
    yield Row("Seven races find the median of 21", str(seven), "False", not seven)
    races = 6 + longest_run(Rules(25, 5, 13, "place"), 3, THIRDS)
    yield Row(
        "The plan for the median of 25, in every outcome", str(races), "9", races == 9
    )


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


def verified_rows() -> Iterator[Row]:
    cases: list[tuple[Goal, int]] = [("set", 8), ("order", 9)]
    for goal, races in cases:
        plan = best_plan(places=5, time_limit=None, goal=goal)
        proof = verify(plan, places=5, goal=goal)
        yield Row(
            f"`verify` on the plan for the top five of 25, goal {goal}",
            f"{proof.races} races, over {proof.outcomes:,} outcomes",
            f"{races} races",
            proof.races == races,
        )


def run() -> Iterator[Row]:
    yield from verified_rows()
    yield from median_rows()
    yield from two_lane_rows()
    nine = enough(HEATS, 7, "order", 4)
    yield Row(
        "Five heats and four races find the top seven", str(nine), "False", not nine
    )
