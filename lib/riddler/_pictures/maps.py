"""A map of best moves: its colours, its boxes, and its picture in the page."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from html import escape
from itertools import cycle, groupby, pairwise

from riddler._core.numbers import brief
from riddler._core.tables import MISSING, VARIES
from riddler._pictures.canvas import Canvas, Picture, Scale, scale
from riddler._pictures.palette import BOLD, EITHER, GREEN, ORANGE, SAFE, SKY

Cells = Mapping[tuple[int, int], str]  # at each (x, y): a move, "either" or "decided"
Box = tuple[float, float, float, float]  # from (x0, y0) to (x1, y1)


def move_colours(moves: Sequence[str]) -> dict[str, str]:
    colours = dict(zip(moves, cycle((SAFE, BOLD, GREEN, ORANGE, SKY))))
    return colours | {"either": EITHER, "decided": "#88888877"}


def boxes(cells: Cells) -> dict[str | None, list[Box]]:
    """For each move, a box round each upright run of its cells."""
    columns, rows = (_edges({cell[i] for cell in cells}) for i in (0, 1))
    found = defaultdict(list)
    for x, (x0, x1) in columns.items():
        for move, run in groupby(rows, {y: cells.get((x, y)) for y in rows}.get):
            ys = list(run)
            found[move].append((x0, rows[ys[0]][0], x1, rows[ys[-1]][1]))
    return found


def policy_map(
    cells: Cells,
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
    colours, runs = move_colours(moves), boxes(cells)
    # A map of a reader's strategy has two words of its own.
    colours |= {VARIES: colours["either"], MISSING: colours["decided"]}
    counts = Counter(cells.values())
    for move in filter(counts.__contains__, colours):
        canvas.boxes(runs[move], colours[move])
        canvas.key(move[0].upper() + move[1:], colours[move])
    tally = ", ".join(f"{move} in {counts[move]:,}" for move in colours if counts[move])
    description = f"{title}, in {len(cells):,} positions: {tally}"
    return canvas.picture(f"{title}, by {up.lower()}", across, description)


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
