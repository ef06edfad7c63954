"""Can nine races find the top seven of 25? python -m bench.open.top_seven LOG

Every plan starts with some three races. Against each such opening the adversary plays
its heaviest results, and one process to a core searches the position that is left,
heaviest first. Each verdict is added to LOG at once, and a new run resumes from there.
The last step searches from the very start with those verdicts in hand, so the answer
doesn't depend on the list of openings being complete.
"""

import argparse
import json
import time
from multiprocessing import Pool
from pathlib import Path

from riddler.horses.orders import learn
from riddler.horses.rules import Result
from riddler.horses.search.choices import Choices
from riddler.horses.search.minimax import Search, carry_on
from riddler.horses.search.positions import Position, laid_out, position_of

LANES, OPENING = 5, 3
search = Search(LANES)  # each process has its own, and keeps it between openings


def openings(horses: int, places: int) -> dict[Position, list[Result]]:
    """The positions that the first races lead to, each with a way to get there."""
    reached: dict[Position, tuple[list[int], list[Result]]]
    reached = {position_of([0] * horses, places): ([0] * horses, [])}
    for _ in range(OPENING):
        earlier, reached = reached, {}
        for ahead, history in earlier.values():
            position, names = laid_out(ahead, places, "order")
            choices = Choices(position, LANES)
            for race in choices.races(carry_on):
                results = [race, *choices.other_results(race)]
                record, worst, _ = search.weighed(choices, results, horses)[0]
                result = tuple(names[choices.names[horse]] for horse in worst)
                known = list(learn(tuple(ahead), result))
                reached.setdefault(record.position, (known, [*history, result]))
    heaviest_first = sorted(reached, key=lambda p: -search.record(p).weight)
    return {position: reached[position][1] for position in heaviest_first}


def verdict(question: tuple[Position, int]) -> tuple[Position, bool, float]:
    position, races = question
    start = time.process_time()
    enough = search.enough(search.record(position), races)
    return position, enough, time.process_time() - start


def settle(log: Path, horses: int = 25, places: int = 7, races: int = 9) -> bool:
    """Whether `races` are enough. `log` must be new, or of this same question."""
    ways, left = openings(horses, places), races - OPENING
    log.touch()
    entries = [json.loads(line) for line in log.read_text().splitlines()]
    logged = {str(entry.get("results")): entry["lost"] for entry in entries}
    labels = {p: str([list(result) for result in way]) for p, way in ways.items()}
    lost = {p: logged[label] for p, label in labels.items() if label in logged}
    with Pool() as pool, log.open("a", buffering=1) as file:
        questions = [(position, left) for position in ways if position not in lost]
        for position, enough, taken in pool.imap_unordered(verdict, questions):
            lost[position] = not enough
            entry = {
                "opening": f"{len(lost)} of {len(ways)}",
                "results": ways[position],
                "lost": not enough,
                "seconds": round(taken),
            }
            print(json.dumps(entry), file=file)
        for position in filter(lost.get, lost):
            record = search.record(position)
            record.at_least = max(record.at_least, left + 1)
        enough = search.enough(search.record(position_of([0] * horses, places)), races)
        print(json.dumps({"opening": "any", "lost": not enough}), file=file)
    return enough


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("log", type=Path)
    print("Nine races do it." if settle(parser.parse_args().log) else "It takes ten.")
