"""Find the first result that goes against the earlier ones, and say how it does.

Unlike `ahead`, it keeps no list of who is faster than whom, so it suits a vast field.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from itertools import islice

from riddler.horses.rules import Result

Entries = dict[int, list[int]]  # the races that each horse ran in
Win = tuple[int, int, int]  # who beat whom, and in which race


def check_agreement(
    results: Sequence[Result],
    rule: str = "each result of race must agree with the earlier results",
    called: Callable[[int], str] = str,
) -> None:
    """Raise a ValueError that names the races, unless some order fits them all."""
    entries = defaultdict(list)
    for race, result in enumerate(results):
        for horse in result:
            entries[horse].append(race)
    if (last := _agreeing(results, entries)) < len(results):
        circle = _circle(results, entries, last)
        *earlier, latest = (
            f"{called(a)} beat {called(b)} in race {race + 1}" for a, b, race in circle
        )
        chain = " and ".join(earlier)
        raise ValueError(f"{rule}, but horse {latest}, after {chain}") from None


def _agreeing(results: Sequence[Result], entries: Entries) -> int:
    """How many of the results agree, counting from the first.

    Retire any horse that leads what is left of all its races. If there is none, the
    results go round in a circle, so give up the latest of them.
    """
    left = [iter(result) for result in results]
    to_lead = {horse: len(races) for horse, races in entries.items()}
    leaders = [horse for runners in left for horse in islice(runners, 1)]
    agreeing = len(results)
    while to_lead:
        if not leaders:
            agreeing -= 1
            leaders += left[agreeing]
            continue
        to_lead[horse := leaders.pop()] -= 1
        if not to_lead[horse]:
            del to_lead[horse]
            leaders += [h for race in entries[horse] for h in islice(left[race], 1)]
    return agreeing


def _circle(results: Sequence[Result], entries: Entries, last: int) -> list[Win]:
    """A shortest chain of earlier wins, and the one in race `last` that defies it."""
    places = cache(lambda race: {horse: i for i, horse in enumerate(results[race])})
    wins: dict[int, Win] = {}  # the way back from each horse reached
    seen = [0] * last  # how far down each earlier result we have been
    for place, winner in enumerate(results[last]):
        for horse in (betters := [winner]):
            for race in (race for race in entries[horse] if race < last):
                ahead = results[race][seen[race] : places(race)[horse]]
                seen[race] += len(ahead)
                new = {h: (h, horse, race) for h in ahead if h not in wins}
                wins |= new
                betters += new
        if beaten := [h for h in betters if places(last).get(h, 0) > place]:
            break
    chain = [wins[loser := min(beaten, key=places(last).__getitem__)]]
    while chain[-1][1] != winner:
        chain.append(wins[chain[-1][1]])
    return [*chain, (winner, loser, last)]
