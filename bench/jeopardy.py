"""`jeopardy.outcomes` against playing out each placement of the Daily Doubles."""

import random
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from itertools import product

from bench.measure import Row, duration, seconds, speedup
from riddler import jeopardy
from riddler.jeopardy import MODERN
from riddler.jeopardy.plain import Chances, play_out
from riddler.jeopardy.rules import Cell
from riddler.jeopardy.searches import placements

ACCURACY = Fraction(9, 10)
SAMPLE = 20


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
    for contestants in 2, 3:
        taken = seconds(partial(jeopardy.best_tie, contestants), repeats=1)
        yield Row(f"jeopardy.best_tie({contestants})", duration(taken))
    for accuracy, most in (0.5, 5), ((0.4, 0.7), None):
        taken = seconds(partial(jeopardy.final, [20_000, 19_800], accuracy=accuracy))
        yield Row(
            f"jeopardy.final([20_000, 19_800], accuracy={accuracy})",
            f"{duration(taken)}, or {taken / fast:.2g} of outcomes(accuracy=0.9)",
            f"at most {most}" if most else "",
            taken <= most * fast if most else None,
        )
    taken = seconds(
        lambda: _refused(jeopardy.final, [20_000, 19_999], None, (0.4, 0.7))
    )
    yield Row("jeopardy.final, refusing a gap of $1", duration(taken), "1 s", taken < 1)


def _refused(call: Callable[..., object], *arguments: object) -> None:
    try:
        call(*arguments)
    except ValueError:
        return
    raise AssertionError(f"{call.__name__} should have refused")
