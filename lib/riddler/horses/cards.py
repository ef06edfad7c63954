"""A steward's paperwork, for 25 horses that start with five heats.

The heats are lettered by how race six ends. A1 to A5 are horses 0 to 4, B1 is 5, and
so on.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import combinations

from riddler._core.checks import items, must_be, whole
from riddler.horses import pictures
from riddler.horses.ahead import Ahead, endings, learn, read_results
from riddler.horses.limits import MOST_RACES
from riddler.horses.rules import HORSES, LANES, Goal, Result, read_rules, read_runners
from riddler.horses.search.minimax import Search
from riddler.horses.search.positions import lines, names_in, not_through, position_of

NAMES = [f"{heat}{place}" for heat in "ABCDE" for place in range(1, 6)]


def numbers(names: str) -> Result:
    """The horses of one race, from a line such as "A3 B2 C1"."""
    allowed = f"2 to {LANES} different names from A1 to E5, such as 'A3 B2 C1'"
    if not isinstance(names, str):
        raise TypeError(must_be("a race", allowed, names))
    found = re.findall(r"[\w-]+", names.upper())
    if odd := [name for name in found if name not in NAMES or found.count(name) > 1]:
        raise ValueError(f"{must_be('a race', allowed, names)}: see {odd[0]}")
    if not 2 <= len(found) <= LANES:
        raise ValueError(must_be("a race", allowed, names))
    return tuple(map(NAMES.index, found))


def names(horses: Result) -> str:
    return " ".join(NAMES[horse] for horse in horses)


def day(row: int, later: object = ()) -> list[Result]:
    """Five heats, a race of the horses in one `row` of them, and the `later` races."""
    place = whole("row", row, 1, LANES)
    heats = [tuple(range(n, n + LANES)) for n in range(0, HORSES, LANES)]
    typed = items("later", later, "a list of results, such as ['A3 B2']", MOST_RACES)
    so_far = [*heats, [heat[place - 1] for heat in heats], *map(numbers, typed)]
    return read_results("later", so_far, HORSES, NAMES.__getitem__)[0]


def results(after: object, runners: Result) -> list[Result]:
    """Every way in which a race could end, after these others."""
    ahead = read_results("after", after, HORSES, NAMES.__getitem__)[1]
    return list(endings(ahead, read_runners(runners, HORSES, LANES)))


@dataclass(frozen=True, repr=False)
class Staircase:
    """Where each horse stands: one of `pictures.LOOKS`."""

    standings: tuple[str, ...]
    doubtful: int  # a horse that runs next may or may not be

    def __repr__(self) -> str:
        return pictures.heats_as_text(NAMES, self.standings)

    def _repr_html_(self) -> str:
        return pictures.heats_as_table(NAMES, self.standings, self.doubtful)


def staircase(
    after: object, places: int, goal: Goal, runners: Result = ()
) -> Staircase:
    """The heats side by side, marked with who is through, who is out and who runs."""
    places, goal, ahead = _read(after, places, goal)
    running = read_runners(runners, HORSES, LANES) if runners else ()
    through, doubtful = _through(ahead, places, goal), names_in(ahead, places, goal)

    def standing(horse: int) -> str:
        if horse in running or horse in doubtful:
            return "runs next" if horse in running else "in doubt"
        if ahead[horse].bit_count() >= places:
            return "out"
        return "through" if horse in through or goal != "place" else "the answer"

    return Staircase(tuple(map(standing, range(HORSES))), len(doubtful))


def card(
    after: object, runners: Result, places: int, goal: Goal, left: int
) -> list[dict[str, str]]:
    """What to race next, on each kind of result, so as to finish in `left` more.

    A row goes by the first two home and, if it matters, the third. For a last race it
    also says who is through without it. A ValueError says if some row has no such race.
    """
    places, goal, ahead = _read(after, places, goal)
    ends, search = results(after, runners), Search(LANES)

    @cache
    def does(known: Ahead, race: Result) -> bool:
        then = (learn(known, result) for result in endings(known, race))
        records = (search.record(position_of(end, places, goal)) for end in then)
        return all(search.enough(record, left - 1) for record in records)

    def advice(alike: list[Result]) -> dict[str, str] | None:
        cases = [learn(ahead, result) for result in alike]
        through = set.intersection(*(_through(known, places, goal) for known in cases))
        live = {h for k in cases for h in range(HORSES) if k[h].bit_count() < places}
        field = tuple(sorted(live - through))
        if left == 1:
            row = {"Through": names(tuple(sorted(through))), "Next race": names(field)}
            return row if len(field) <= LANES else None
        for race in combinations(field, min(LANES, len(field))):
            if all(does(known, race) for known in cases):
                return {"Next race": names(race)}
        return None

    def rows(pair: Result) -> Iterator[dict[str, str]]:
        alike = [result for result in ends if set(result[:2]) == set(pair)]
        if whatever := advice(alike):
            yield {"First two": names(pair), "Third": "any"} | whatever
            return
        for third in sorted({result[2] for result in alike}):
            if not (row := advice([result for result in alike if result[2] == third])):
                raise ValueError(f"no one race will do after {names((*pair, third))}")
            yield {"First two": names(pair), "Third": NAMES[third]} | row

    pairs = sorted({tuple(sorted(result[:2])) for result in ends})
    return [row for pair in pairs for row in rows(pair)]


def _read(after: object, places: int, goal: Goal) -> tuple[int, Goal, Ahead]:
    *_, places, goal = read_rules(HORSES, LANES, places, goal)
    return places, goal, read_results("after", after, HORSES, NAMES.__getitem__)[1]


def _through(ahead: Ahead, places: int, goal: Goal) -> set[int]:
    """The horses that are sure to be above the goal's first line."""
    below = HORSES - lines(places, goal)[0]
    return set(range(HORSES)).difference(not_through(ahead, range(HORSES), below))
