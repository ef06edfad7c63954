"""Three kinds of picture that need no matplotlib: bars, a curve and a map of moves.

They draw alike in Jupyter and in a cell on the site. The book's figures are in each
puzzle's `plots`.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from html import escape
from itertools import accumulate, cycle, groupby, pairwise
from typing import Any

from riddler._core import checks
from riddler._core.numbers import brief, percent
from riddler._core.progress import tracked
from riddler._pictures.canvas import Canvas, Scale, round_step, scale
from riddler._pictures.summary import summary

# Okabe and Ito's colours, which show on white and on black.
COLOURS = ("#2B8CC9", "#E69F00", "#009E73", "#D55E00", "#56B4E9", "#C9BE2B")
NO_BEST_MOVE = {"either": "#CC79A7", "decided": "#88888877"}
DASHES = ("none", "6 5", "1 5", "10 5 1 5")
BARS = 70  # any more, and neighbouring outcomes share a bar
TAIL = 0.0005  # the chance that may be left off each side
LARGEST = 1e300  # of a number that can be drawn


@dataclass(frozen=True, repr=False)
class Picture:
    """Drawn in a notebook and on the site, and described anywhere else."""

    description: str
    html: str

    def __repr__(self) -> str:
        return self.description

    def _repr_html_(self) -> str:
        return self.html


def bars(chances: Mapping[Any, float], name: str, mean: Fraction | None) -> str:
    """A distribution: bars if it has a mean, and else its likeliest outcomes."""
    if mean is None or not all(abs(outcome) < LARGEST for outcome in chances):
        likeliest = sorted(chances, key=chances.__getitem__, reverse=True)[:10]
        caption = f"The likeliest 10 of {len(chances):,}" if len(chances) > 10 else ""
        rows = [(brief(outcome), percent(chances[outcome])) for outcome in likeliest]
        return summary(caption, (name, "Chance"), rows)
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
        binned: dict[float, float] = defaultdict(float)
        for outcome, chance in shown.items():
            binned[outcome // width * width + offset] += chance
        notes.append(f"a bar spans {brief(width)}")
    else:
        binned = shown
    if len(shown) < len(chances):
        notes.append("the rarest ends are left off")
    ends = min(*binned, float(mean)) - width, max(*binned, float(mean)) + width
    top = 1.05 * max(binned.values())
    canvas = Canvas(scale(*ends, whole), scale(0, top, percent=True))
    half = 0.42 * width
    canvas.boxes(((x - half, 0, x + half, y) for x, y in binned.items()), COLOURS[0])
    canvas.line([(float(mean), 0), (float(mean), top)], "currentColor", DASHES[1])
    canvas.key("; ".join(notes), "currentColor", 2, DASHES[1])
    description = f"{name}, from {brief(low)} to {brief(high)}. {notes[0]}."
    return canvas.html(f"{name}: how likely?", name, description)


def curve(
    answer: Callable[[Any], Any] | Mapping[str, Callable[[Any], Any]],
    values: Iterable[Any],
    across: str = "",
    up: str = "",
) -> Picture:
    """Draw how an answer changes with a rule, in a notebook or on the site.

    Answers that are all chances, from 0 to 1, are shown as percentages. The picture's
    text lists them.

    Args:
        answer: A function from one of `values` to a number, or to None where there
            is no answer. For several lines, a dict of such functions by name.
        values: The settings of the rule: up to 1,000 numbers.
        across: What the values are.
        up: What the answer is.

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
    whole = all(y == int(y) for y in ys)
    chances = not whole and all(0 <= y <= 1 for y in ys)
    canvas = Canvas(
        scale(*_padded(xs), all(x.is_integer() for x in xs)),
        scale(*_padded(map(float, ys)), whole, chances),
    )
    words = []
    for name, colour, dashes in zip(found, cycle(COLOURS), cycle(DASHES)):
        line = found[name]
        for known, stretch in groupby(xs, line.__contains__):
            if known:
                points = [(x, float(line[x])) for x in stretch]
                canvas.line(points, colour, dashes)
                if len(xs) <= 40 or len(points) == 1:
                    canvas.dots(points, colour)
        if isinstance(answer, Mapping):
            canvas.key(name, colour, 2, dashes)
        said = [
            f"{percent(y) if chances else brief(y)} at {brief(x)}"
            for x, y in line.items()
        ]
        said[6:-6] = ["..."] if len(said) > 12 else []
        words.append(f"{name}: {', '.join(said) or 'no answer'}")
    description = "\n".join(words)
    return Picture(description, canvas.html(str(up), str(across), description))


def policy_map(
    cells: Mapping[tuple[int, int], str],
    moves: Sequence[str],
    across: str,
    up: str,
    title: str,
    backwards: bool = False,
) -> Picture:
    """A box for each (x, y), coloured by one of `moves`, "either" or "decided"."""
    if not cells:
        words = f"{title}: there is no move to choose"
        return Picture(words, f"<p>{escape(words)}</p>")
    columns, rows = (_edges({cell[i] for cell in cells}) for i in (0, 1))
    canvas = Canvas(_spanning(columns, backwards), _spanning(rows, False))
    colours = dict(zip(moves, cycle(COLOURS)))
    colours |= {name: c for name, c in NO_BEST_MOVE.items() if name not in colours}
    boxes = defaultdict(list)
    for x, (x0, x1) in columns.items():
        for move, run in groupby(rows, {y: cells.get((x, y)) for y in rows}.get):
            ys = list(run)
            boxes[move].append((x0, rows[ys[0]][0], x1, rows[ys[-1]][1]))
    counts = Counter(cells.values())
    for move in filter(counts.__contains__, colours):
        canvas.boxes(boxes[move], colours[move])
        canvas.key(move, colours[move])
    tally = ", ".join(f"{move} in {counts[move]:,}" for move in colours if counts[move])
    description = f"{title}, in {len(cells):,} positions: {tally}"
    return Picture(
        description, canvas.html(f"{title}, by {up.lower()}", across, description)
    )


def _drawable(name: str, value: object) -> float:
    exact = checks.number(name, value)
    if abs(exact) >= LARGEST:
        raise ValueError(checks.must_be(name, f"below {LARGEST:g} in size", value))
    return float(exact)


def _padded(values: Iterable[float]) -> tuple[float, float]:
    low, *_, high = sorted([*values] * 2)
    spare = (high - low) / 25 if high - low > 1e-9 * abs(high) else abs(high) / 10 or 1
    return low - spare, high + spare


def _edges(places: set[int]) -> dict[int, tuple[float, float]]:
    """Where each row or column starts and ends, as wide as the narrowest gap."""
    ordered = sorted(places)
    half = min((b - a for a, b in pairwise(ordered)), default=1) / 2
    return {place: (place - half, place + half) for place in ordered}


def _spanning(edges: dict[int, tuple[float, float]], backwards: bool) -> Scale:
    ends = (edges[min(edges)][0], edges[max(edges)][1])[:: -1 if backwards else 1]
    if len(edges) <= 6:
        return Scale(ends[0], ends[1], {place: brief(place) for place in edges})
    return scale(ends[0], ends[1], whole=True)
