"""`jeopardy.outcomes` against playing out each placement of the Daily Doubles.

Two slow calls are also timed against release 1.2.0, from the repository's history.
"""

import random
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from itertools import product

from bench.measure import Row, alone, duration, seconds, speedup, then_and_now
from riddler import jeopardy
from riddler.jeopardy import MODERN
from riddler.jeopardy.plain import Chances, play_out
from riddler.jeopardy.rules import Cell
from riddler.jeopardy.searches import placements

ACCURACY = Fraction(9, 10)
SAMPLE = 20
PODIUMS = (
    (18_200, 12_600, 7000),
    (26_600, 23_400, 11_000),
    (14_800, 11_000, 10_400),
    (20_000, 10_000, 3000),
    (13_800, 13_800, 6000),
)
RELEASE = "6364b43"


def baseline(placed: tuple[set[Cell], ...]) -> Chances:
    """Each score's chance before the Final, for one placement, in Fractions."""
    chances: Chances = {0: Fraction(1)}
    for board, hidden in zip(MODERN, placed, strict=True):
        chances = play_out(chances, board, board.cells, hidden, ACCURACY)
    return chances


def run() -> Iterator[Row]:
    everywhere = list(product(*map(placements, MODERN)))
    sample = random.Random(1).sample(everywhere, SAMPLE)
    known = [dict.fromkeys(hidden, 1) for hidden in sample[0]]
    found = jeopardy.outcomes(final=False, weights=known, accuracy=ACCURACY)
    if baseline(sample[0]) != dict(found):
        raise AssertionError("the baseline and jeopardy.outcomes() disagree")
    each = seconds(lambda: list(map(baseline, sample)), repeats=1) / SAMPLE
    fast = seconds(lambda: jeopardy.outcomes(accuracy=0.9))
    case = f"jeopardy.outcomes(accuracy=0.9), against {len(everywhere):,} placements"
    yield speedup(case, each * len(everywhere), fast, 100)
    refusal = seconds(
        lambda: _refused(jeopardy.outcomes, MODERN * 6, True, None, None, 0.9)
    )
    yield Row(
        "jeopardy.outcomes, refusing 12 rounds", duration(refusal), "1 s", refusal < 1
    )
    yield from against_the_release()
    for name, wagers in ("0.37", 0.37), ("a function", lambda score: 0.37 * score):
        call = partial(
            jeopardy.outcomes, jeopardy.CELEBRITY, accuracy=0.9, wagers=wagers
        )
        taken = seconds(partial(_refused, call), repeats=2)
        case = f"jeopardy.outcomes, refusing CELEBRITY with wagers of {name}"
        yield Row(case, duration(taken), "1 s", taken < 1)
    yield from advice()
    yield Row("jeopardy.best_tie(2)", duration(seconds(jeopardy.best_tie)))
    for trailer, accuracy in (19_999, 1), (19_000, 2 / 3), (19_050, 2 / 3):
        taken = seconds(partial(jeopardy.final, [20_000, trailer], accuracy=accuracy))
        case = f"jeopardy.final([20_000, {trailer:_}], accuracy={accuracy})"
        yield Row(case, duration(taken))
    for odds, most in (0.5, 5), ((0.4, 0.7), None):
        taken = seconds(partial(jeopardy.final, [20_000, 19_800], accuracy=odds))
        yield Row(
            f"jeopardy.final([20_000, 19_800], accuracy={odds})",
            f"{duration(taken)}, or {taken / fast:.2g} of outcomes(accuracy=0.9)",
            f"at most {most}" if most else "",
            taken <= most * fast if most else None,
        )
    taken = seconds(
        lambda: _refused(jeopardy.final, [20_000, 19_999], None, (0.4, 0.7))
    )
    yield Row("jeopardy.final, refusing a gap of $1", duration(taken), "1 s", taken < 1)


def advice() -> Iterator[Row]:
    def slowest(unit: int) -> float:
        podiums = ([unit * score for score in scores] for scores in PODIUMS)
        return max(seconds(partial(jeopardy.advise, scores)) for scores in podiums)

    ordinary, huge = slowest(1), slowest(10**7)
    case = f"jeopardy.advise, the slowest of {len(PODIUMS)} podiums"
    yield Row(case, duration(ordinary), "50 ms", ordinary < 0.05)
    case = "jeopardy.advise, on scores ten million times the size"
    yield Row(
        case, f"{huge / ordinary:.2f} of that", "at most 1.5", huge < 1.5 * ordinary
    )


def against_the_release() -> Iterator[Row]:
    setup = "import sys; sys.path.insert(0, {!r}); from riddler import jeopardy"
    with then_and_now(RELEASE) as libs:
        for call in "outcomes(accuracy=0.9, wagers=0.3)", "best_tie(3)":
            then, now = (
                alone(setup.format(str(lib)), f"jeopardy.{call}")[0] for lib in libs
            )
            yield speedup(f"jeopardy.{call}, against release 1.2.0", then, now, 5)


def _refused(call: Callable[..., object], *arguments: object) -> None:
    try:
        call(*arguments)
    except ValueError:
        return
    raise AssertionError(f"{call.__name__} should have refused")
