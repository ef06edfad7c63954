"""Very long games, in fixed-point arithmetic with a proved error.

A chance is held as a 64-bit count of tiny parts, in a row of leads. Only the
window of leads in doubt is kept: below it the chance is taken as 0, above it as 1.

Why the result is within 1e-12. A toss replaces each chance by a weighted mean of
two others, one mean for each move, and then by the largest, the smallest or a given
weighted mean of those. None of these steps can enlarge an error that is already in
the row. So the final error is at most the sum of the errors put in along the way,
whatever the rules and the opponent. There are three kinds.

1. Trimming. After each stretch of tosses, chances within TRIMMED / stretches of 0
   or 1 leave the window. In all that is at most TRIMMED, 1e-13. Leads that cannot
   be reached from the start leave it too, and have no effect on the result.
2. Rounding. Call 2.5 * 2**-62 a rounding. With fair calls, sums are exact and every
   fourth toss rounds by at most 2**-60. With biased calls, every toss is out by
   under one rounding. A mix blends in each move after the first, and a blend is out
   by under 2 parts of at most 2**-60, and 2**-63 for its weight: under four
   roundings. `limits` allows LONGEST roundings in all, which is under 8.2e-13.
3. The worth of a draw, at most 2**-60, and making the result a float, 2**-54.

With floats, the same argument would give 1e-12 only up to some 30,000 tosses.
"""

import math
from collections.abc import Callable
from fractions import Fraction
from itertools import cycle, islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from riddler._core.progress import Progress, tracked
from riddler._core.strategies import Asker, Exam, examined
from riddler.coinball.limits import check_long_game
from riddler.coinball.rules import (
    HALF,
    Accuracy,
    Chance,
    Player,
    Rules,
    Stakes,
    read_game,
    remembers,
)
from riddler.coinball.strategies import (
    Choices,
    choices,
    everywhere,
    last_moves,
    play_a_close_game,
)

Row = NDArray[np.uint64]
Chooser = Callable[[int, range], Choices]  # from the tosses left and your leads

TRIMMED = 1e-13


def long_game(
    tosses: int,
    opponent: Player = "optimal",
    first: bool = True,
    stakes: Stakes = (1, 2),
    accuracy: Accuracy = HALF,
    *,
    lead: int = 0,
    draw: Chance = HALF,
    pattern: str = "AB",
) -> float:
    """Your best chance in a game of up to 1,500,000 tosses, within 1e-12.

    The bound is proved, and covers rounding as well as the leads left out. The
    arguments are those of `solve`. The time grows as `tosses ** 1.5`, and in step
    with the largest stake, so the limit falls as the stakes rise. Under the puzzle's
    rules it is 300,000 tosses against a mix and 31,000 against a function, which may
    be asked about any lead that some pair of players could reach.

    >>> round(coinball.long_game(1000, opponent="rush"), 6)
    0.609142
    """
    rules, _, rival = read_game(locals(), exact=False)
    check_long_game(rules, rival)
    with Progress("solving a long game") as progress:
        if isinstance(rival, Asker):
            with examined() as exam:
                play_a_close_game(rules, "optimal", rival, exam)
                return _work_back(
                    rules, _questioner(rules, rival, exam, progress), remembers(rival)
                )
        if isinstance(rival, str):
            return _work_back(rules, rival)
        mix = everywhere(rules, rival)
        return _work_back(rules, lambda left, leads: mix)


def _work_back(rules: Rules, opponent: str | Chooser, by_last: bool = False) -> float:
    """There is one row of leads or, `by_last`, one for each last move."""
    big, lasts = max(rules.steps), len(rules.moves) if by_last else 1
    one = 2**59 if rules.fair else 2**62
    stretch = 4 * (math.isqrt(rules.tosses) // 4 + 1)
    starts = range(1, rules.tosses + 1, stretch)
    negligible = int(one * TRIMMED / max(len(starts), 1))
    window = np.array([[round(one * rules.level_worth)]], np.uint64)
    low = 0  # the window's first lead
    for start in tracked(starts, "solving a long game"):
        lefts = range(start, min(start + stretch, rules.tosses + 1))
        margin = big * (len(lefts) + 1)  # doubt spreads by at most `big` a toss
        size = window.shape[1] + 2 * margin
        rows = np.zeros((lasts, size), np.uint64)
        rows[:, margin:-margin], rows[:, -margin:] = window, one
        low -= margin
        _play_stretch(rules, opponent, lefts, rows, low)
        reach = rules.reach(lefts[-1])
        begin = max(int((rows.max(axis=0) > negligible).argmax()), reach.start - low)
        end = size - int((rows.min(axis=0)[::-1] < one - negligible).argmax())
        end = max(begin, min(end, reach.stop - low))
        window, low = rows[:, begin:end], low + begin
    chances, place = window[0], rules.start - low
    return int(chances[place]) / one if 0 <= place < len(chances) else float(place >= 0)


def _play_stretch(
    rules: Rules, opponent: str | Chooser, lefts: range, rows: Row, low: int
) -> None:
    """Work back through `lefts`, in place. A row's ends are sure losses and wins.

    A numpy call costs more than a thousand additions, so every view is made once.
    With fair calls a toss only adds, and four tosses share one division by 16.
    """
    big, one, fair = max(rules.steps), int(rows[0, -1]), rules.fair
    whole = rows if len(rows) > 1 else rows[0]  # one dimension is quicker
    middle, top = whole[..., big:-big], whole[..., -big:]
    size = middle.shape[-1]
    worths = [np.empty(size, np.uint64) for _ in rules.steps]
    tosses = [_toss(rules, yours, rows, worths) for yours in (False, True)]
    first, *others, last = worths if len(worths) > 1 else worths * 2
    eight, four = np.array(8, np.uint64), np.array(4, np.uint64)
    add, doublings = np.add, 0
    calls = islice(
        cycle(rules.yours[::-1]), (lefts[0] - 1 - rules.tosses) % len(rules.yours), None
    )
    for left, yours in zip(lefts, calls, strict=False):
        splits, sums = tosses[yours]
        for split in splits:
            _share(*split)
        for up, down, worth in sums:
            add(up, down, worth)
        if yours or opponent == "optimal":
            best = np.maximum if yours else np.minimum
            for worth in others:
                best(first, worth, out=first)
            best(first, last, out=middle)
        elif isinstance(opponent, str):
            middle[:] = worths[rules.moves.index(opponent)]
        else:
            turn = opponent(left, range(low + big, low + big + size))
            rows[:, big:-big] = [_blend(worths, s, turn.parts) for s in turn.shares]
        if fair:
            doublings += 1
            if doublings < 4:
                top.fill(one << doublings)
            else:
                middle += eight  # round to nearest, or the window would creep outwards
                middle >>= four
                top.fill(one)
                doublings = 0
    if doublings:
        rows += 1 << doublings - 1
        rows >>= doublings


def _toss(
    rules: Rules, yours: bool, rows: Row, worths: list[Row]
) -> tuple[list[tuple[Row, int, Row, Row]], list[tuple[Row, Row, Row]]]:
    """For one caller's toss, the rows to `_share` and the views that add up."""
    big, size, odds = max(rules.steps), len(worths[0]), rules.odds[yours]
    splits: dict[tuple[int, int], tuple[Row, int, Row, Row]] = {}
    sums = []
    for move, (step, up) in enumerate(zip(rules.steps, odds.ups, strict=True)):
        ups = downs = row = rows[move % len(rows)]
        if not rules.fair:
            chance = round(Fraction(up << 62, odds.parts))
            split = row, chance, np.empty_like(row), np.empty_like(row)
            *_, ups, downs = splits.setdefault((move % len(rows), up), split)
        sums.append(
            (ups[big + step :][:size], downs[big - step :][:size], worths[move])
        )
    return list(splits.values()), sums


def _blend(worths: list[Row], shares: NDArray[Any], parts: int) -> Row:
    """The mean of the moves' worths under a mix. Equal worths give exactly that."""
    blend = worths[0].copy()
    if parts == 1:
        for share, worth in zip(shares[1:], worths[1:], strict=True):
            np.copyto(blend, worth, where=share != 0)
        return blend
    shares = shares.astype(object)
    so_far = np.maximum(shares.cumsum(axis=0), 1)
    weights = (((shares << 63) // so_far + 1) >> 1).astype(np.uint64)
    taken, kept, spare = (np.empty_like(blend) for _ in range(3))
    for weight, worth in zip(weights[1:], worths[1:], strict=True):
        _share(blend, weight, spare, kept)
        _share(worth, weight, taken, spare)
        np.add(kept, taken, blend)
    return blend


def _share(row: Row, chance: int | Row, ups: Row, downs: Row) -> None:
    """Put `row * chance / 2**62` in `ups`, low by under 2, and the rest in `downs`.

    The product would overflow, so it is long multiplication in 31-bit digits.
    """
    high, low = chance >> 31, chance & 2**31 - 1
    np.bitwise_and(row, 2**31 - 1, out=ups)
    ups *= high
    np.right_shift(row, 31, out=downs)
    ups += downs * low
    ups >>= 31
    downs *= high
    ups += downs
    np.subtract(row, ups, out=downs)


def _questioner(rules: Rules, asker: Asker, exam: Exam, progress: Progress) -> Chooser:
    """Ask an opponent's function about a row of leads, leaving out impossible ones."""
    # A gain that is possible now is possible two tosses later, so it is enough to
    # know when each first arises, after an even and after an odd number of tosses.
    far = max(rules.steps) * rules.tosses
    soonest = np.full((2, far + 1), rules.tosses + 1, np.int32)
    new = np.zeros(1, np.intp)
    for made in range(rules.tosses):
        new = new[soonest[made % 2, new] > made]
        soonest[made % 2, new] = made
        moves = [new + sign * step for step in rules.steps for sign in (1, -1)]
        new = np.unique(np.abs(moves))

    def ask(left: int, window: range) -> Choices:
        progress.tick()
        made, reach = rules.tosses - left, rules.reach(left)
        skip = window.start - reach.start
        within = range(max(skip, 0), min(skip + len(window), len(reach)))
        if not within:
            return everywhere(rules, rules.moves[0])
        places = np.arange(within.start, within.stop, dtype=np.intp)
        places = places[soonest[made % 2, abs(places - len(reach) // 2)] <= made]
        lasts, leads = (
            last_moves(rules, asker, left),
            rules.points(left, places.tolist()),
        )
        states = [(left, -lead, *last) for last in lasts for lead in leads]
        rows = len(window) * np.arange(len(lasts), dtype=np.intp)[:, None]
        asked = (rows + places - skip).ravel().tolist()
        return choices(
            rules, exam.answers(asker, states), asked, len(window), len(lasts)
        )

    return ask
