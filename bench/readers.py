"""What it costs to judge a reader's own function."""

from collections.abc import Iterator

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
    taken = seconds(lambda: horses.mark(horses.seven_race_plan), 3)
    yield Row("horses.mark(seven_race_plan)", duration(taken))
    taken = seconds(lambda: showcase.evaluate([rule] * 100), 2)
    yield Row("showcase.evaluate([rule] * 100)", duration(taken), "10 s", taken <= 10)
