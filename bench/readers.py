"""What it costs to judge a reader's own function."""

from collections.abc import Iterator
from functools import partial

from bench.measure import Row, duration, seconds
from riddler import coinball, horses, showcase


def thumb(lead: int) -> str:
    return "pass" if lead < 0 else "rush"


def rule(turn: showcase.Turn) -> str:
    return "stay" if turn.total >= max(70, turn.best) else "spin"


def run() -> Iterator[Row]:
    yield Row(
        "coinball.evaluate(function)",
        duration(seconds(lambda: coinball.evaluate(thumb))),
    )
    table = {
        (left, lead): thumb(lead) for left in range(101) for lead in range(-200, 201)
    }
    best, notes = coinball.solve().strategy, {}
    plain = seconds(lambda: coinball.evaluate(lambda left, lead: thumb(lead)))
    for case, function in {
        "looks up a large table": lambda left, lead: table[left, lead],
        "consults a solution": lambda left, lead: best(left, lead),
        "keeps notes": lambda left, lead: notes.setdefault((left, lead), thumb(lead)),
    }.items():
        notes.clear()
        ratio = seconds(partial(coinball.evaluate, function), 1) / plain
        yield Row(f"A function that {case}", f"{ratio:.1f}× the time of a plain one")
    taken = seconds(lambda: horses.mark(horses.seven_race_plan), 3)
    yield Row("horses.mark(seven_race_plan)", duration(taken))
    taken = seconds(lambda: showcase.evaluate([rule] * 100), 2)
    yield Row("showcase.evaluate([rule] * 100)", duration(taken), "10 s", taken <= 10)
