"""Bars and curves that need no matplotlib.

They draw alike in Jupyter and in a cell on the site. The book's figures are in each
puzzle's `plots`.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from fractions import Fraction
from itertools import accumulate, cycle, groupby, pairwise
from typing import Any

from riddler._core import checks
from riddler._core.numbers import brief, percent
from riddler._core.progress import tracked
from riddler._pictures.canvas import Canvas, Picture, Scale, round_step, scale
from riddler._pictures.palette import BLUE, COLOURS, GREY, IDEAS, LOSS, WIN
from riddler._pictures.summary import summary

DASHES = ("none", "6 5", "1 5", "10 5 1 5")
RESULTS = {-1: ("Loss", LOSS), 0: ("Draw", GREY), 1: ("Win", WIN)}  # by a lead's sign
BARS = 70  # any more, and neighbouring outcomes share a bar
TAIL = 0.0005  # the chance that may be left off each side
LARGEST = 1e300  # of a number that can be drawn


def bars(chances: Mapping[Any, float], name: str, mean: Fraction | None) -> Picture:
    """A distribution: bars if it has a mean, and else its likeliest outcomes."""
    if mean is None or not all(abs(outcome) < LARGEST for outcome in chances):
        likeliest = sorted(chances, key=chances.__getitem__, reverse=True)[:10]
        caption = f"The likeliest 10 of {len(chances):,}" if len(chances) > 10 else ""
        rows = [(brief(outcome), percent(chances[outcome])) for outcome in likeliest]
        ticks = {float(place): str(place) for place in range(1, len(rows) + 1)}
        top = 1.05 * chances[likeliest[0]]
        canvas = Canvas(Scale(0.4, len(rows) + 0.6, ticks), scale(0, top, percent=True))
        for place, outcome in enumerate(likeliest, start=1):
            canvas.boxes([(place - 0.4, 0, place + 0.4, chances[outcome])], BLUE)
            canvas.key(f"{place}: {brief(outcome)}", "none")
        words = ", ".join(map(" ".join, rows))
        drawn = canvas.picture(caption or "Chance", name, words, money=False)
        return replace(drawn, html=summary(caption, (name, "Chance"), rows))
    running = zip(chances.items(), accumulate(chances.values()), strict=True)
    shown = {
        float(outcome): chance
        for (outcome, chance), so_far in running
        if len(chances) <= 30 or (so_far > TAIL and so_far - chance < 1 - TAIL)
    }
    low, high = min(shown), max(shown)
    width = min((b - a for a, b in pairwise(shown)), default=max(1, abs(low) / 1e6))
    notes = [f"Mean {brief(mean)}"]
    whole = all(outcome.is_integer() for outcome in shown)
    if high - low > BARS * width:
        # A multiple of the outcomes' own spacing, so that no bar gets an extra one.
        spacing = math.gcd(*(int(x - low) for x in shown)) if whole else 1
        width = spacing * round_step((high - low) / BARS / spacing)
        width = max(width, spacing) if whole else width
        offset = (width - spacing * whole) / 2
        places = {outcome: outcome // width * width + offset for outcome in shown}
        notes.append(f"a bar spans {brief(width)}")
    else:
        places = {outcome: outcome for outcome in shown}
    # A final lead's wins and losses are told apart, even if they share a bar.
    kinds = RESULTS if name == "Your final lead" else {}
    binned: dict[float, float] = defaultdict(float)
    boxes = defaultdict(list)
    for (x, kind), run in groupby(
        shown, lambda o: (places[o], kinds.get((o > 0) - (o < 0)))
    ):
        bottom = binned[x]
        binned[x] += sum(map(shown.__getitem__, run))
        boxes[kind].append((x - 0.42 * width, bottom, x + 0.42 * width, binned[x]))
    if len(shown) < len(chances):
        notes.append("the rarest ends are left off")
    ends = min(*binned, float(mean)) - width, max(*binned, float(mean)) + width
    top = 1.05 * max(binned.values())
    canvas = Canvas(scale(*ends, whole), scale(0, top, percent=True))
    for kind, corners in boxes.items():
        canvas.boxes(corners, kind[1] if kind else BLUE)
        if kind:
            canvas.key(*kind)
    floor = binned.get(places.get(float(mean), math.inf), 0)  # so as to hide no bar
    canvas.line([(float(mean), floor), (float(mean), top)], "currentColor", DASHES[1])
    canvas.key("; ".join(notes), "currentColor", 2, DASHES[1])
    description = f"{name}, from {brief(low)} to {brief(high)}. {notes[0]}."
    return canvas.picture("The chance of each result", name, description)


def curve(
    answer: Callable[[Any], Any] | Mapping[str, Callable[[Any], Any]],
    values: Iterable[Any],
    across: str = "",
    up: str = "",
    *,
    span: Iterable[float] | None = None,
) -> Picture:
    """Draw how an answer changes with a rule, in a notebook or on the site.

    Answers that are all chances, from 0 to 1, are shown as percentages. The picture's
    text lists them, and its `save("name.svg")` writes it to a file.

    Args:
        answer: A function from one of `values` to a number, or to None where there
            is no answer. For several lines, a dict of such functions by name.
        values: The settings of the rule: up to 1,000 numbers.
        across: What the values are. With `($)` or `(¢)` in it, they get that sign.
        up: What the answer is, likewise.
        span: Two answers that the picture must reach, so that several share a scale.

    >>> def chance(tosses):
    ...     return coinball.solve(tosses).win_probability
    >>> curve(chance, [1, 2, 3], "Tosses", "Your chance")
    Your chance: 50.00% at 1, 37.50% at 2, 56.25% at 3
    """
    lines = answer if isinstance(answer, Mapping) else {up or "Answer": answer}
    if not lines or not all(map(callable, lines.values())):
        allowed = "a function of one value, or a dict of them"
        raise TypeError(checks.must_be("answer", allowed, answer))
    given = checks.one_or_more("values", values, "some numbers", 1000, ordered=False)
    xs = dict(sorted((_drawable("each of values", value), value) for value in given))
    found: dict[str, dict[float, Any]] = {str(name): {} for name in lines}
    for x in tracked(xs, "drawing a curve"):
        for name, function in lines.items():
            if (y := function(xs[x])) is not None:
                _drawable(f"the answer for {checks.shown(xs[x])}", y)
                found[str(name)][x] = y
    ys = [y for line in found.values() for y in line.values()]
    if not ys:
        raise ValueError(checks.must_be("answer", "a number for some value", None))
    ends = () if span is None else checks.items("span", span, "two numbers", 2)
    ys += [_drawable("each of span", end) for end in ends]
    whole = all(y == int(y) for y in ys) and sorted(ends) != [0, 1]
    money = "($)" in str(up) or "(¢)" in str(up)
    chances = not whole and not money and all(0 <= y <= 1 for y in ys)
    canvas = Canvas(
        scale(*_padded(xs), all(x.is_integer() for x in xs)),
        scale(*_padded(map(float, ys)), whole, chances),
    )
    words = []
    taken = [IDEAS.get(name.lower()) for name in found]
    spare = cycle(colour for colour in COLOURS if colour not in taken)
    for name, idea, dashes in zip(found, taken, cycle(DASHES)):
        line, colour = found[name], idea or next(spare)
        stretches = [
            [(x, float(line[x])) for x in stretch]
            for known, stretch in groupby(xs, line.__contains__)
            if known
        ]
        for points in stretches:
            if len(points) > 1:
                canvas.line(points, colour, dashes)
            if len(xs) <= 40 or len(points) == 1:
                canvas.dots(points, colour, 7 if len(points) > 1 else 11)
        if isinstance(answer, Mapping):
            if max(map(len, stretches), default=0) == 1:
                canvas.dot_key(name, colour)
            else:
                canvas.key(name, colour, 2, dashes)
        said = [
            f"{percent(y) if chances else brief(y)} at {brief(x)}"
            for x, y in line.items()
        ]
        said[6:-6] = ["..."] if len(said) > 12 else []
        words.append(f"{name}: {', '.join(said) or 'no answer'}")
    description = "\n".join(words)
    return canvas.picture(str(up), str(across), description)


def _drawable(name: str, value: object) -> float:
    exact = checks.number(name, value)
    if abs(exact) >= LARGEST:
        raise ValueError(checks.must_be(name, f"below {LARGEST:g} in size", value))
    return float(exact)


def _padded(values: Iterable[float]) -> tuple[float, float]:
    low, *_, high = sorted([*values] * 2)
    spare = (high - low) / 25 if high - low > 1e-9 * abs(high) else abs(high) / 10 or 1
    return low - spare, high + spare
