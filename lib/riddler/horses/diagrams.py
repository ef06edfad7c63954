"""The pictures of the follow-ups' proofs. Each is drawn for one page."""

from collections.abc import Sequence
from itertools import combinations, pairwise

from riddler._core import extras
from riddler.horses import cards
from riddler.horses.checker import Step
from riddler.horses.knowledge import Knowledge

with extras.needed():
    from matplotlib.axes import Axes
    from matplotlib.patches import Rectangle

    from riddler import book
    from riddler.book import style


def rivals(known: Knowledge) -> dict[tuple[int, ...], list[int]]:
    """Each front, with the horses that could come next."""
    fronts: dict[tuple[int, ...], list[int]] = {}
    for podium in known.podiums():
        fronts.setdefault(podium[:-1], []).append(podium[-1])
    return fronts


def halving() -> None:
    """The weight of four horses' fronts, before a race and after each result."""
    rows = {"At first": [], "A beats B": [(0, 1)], "B beats A": [(1, 0)]}
    [ax] = book.panels(1, height=3.3)
    for y, history in enumerate(rows.values()):
        fronts, total = rivals(Knowledge(history, horses=4, places=2)), 0
        for (x,), others in fronts.items():
            total += (weight := 2 ** (len(others) - 1))
            # A front that is halved leaves its other squares to the other result.
            squares = range(4 - weight, 4) if y == 2 else range(weight)
            across = [x - 0.3 + 0.2 * square for square in squares]
            ax.plot(across, [y] * weight, "s", ms=12, color=style.BLUE)
            names = ", ".join("ABCD"[horse] for horse in others)
            ax.text(x, y + 0.22, names, ha="center", va="top")
        ax.text(3.9, y, str(total), ha="center", va="center", weight="bold")
    ax.set_xticks([0, 1, 2, 3, 3.9], [*(f"Front {name}" for name in "ABCD"), "Weight"])
    ax.set_yticks(range(3), list(rows))
    ax.set(xlim=(-0.5, 4.2), ylim=(2.6, -0.3))
    ax.set_title("Each front's weight, with its rivals beneath")
    ax.tick_params(length=0, labeltop=True, labelbottom=False)
    ax.set_frame_on(False)
    _key(ax, {"One way for the day to go": ("s", style.BLUE)})


def two_fronts() -> None:
    """The fronts after the chapter's sixth race, each with its rivals in a box."""
    found = rivals(Knowledge(cards.day(row=1)))
    for ax, (front, others) in zip(book.panels(2, 1, 2.6), found.items(), strict=True):
        names = [cards.NAMES[horse] for horse in (*front, *others)]
        title = f"A front with {len(others)} rivals weighs {5 ** (len(others) - 1)}"
        _row(ax, title, names, range(len(front), len(names)), names[len(front) :])
        ax.text(len(names) - 0.3, 0, "then the rest", va="center")
        ax.set_xlim(-0.5, 6.2)
    _key(ax, {"The front": ("o", "white"), "Its rivals": ("o", style.BLUE)})


def behind(name: str) -> None:
    """Who is known to beat one horse, once the heats' thirds have raced."""
    day = cards.day(row=3)
    faster = Knowledge(day).faster(cards.NAMES.index(name))
    [ax] = book.panels(1, height=4.6)
    arrow = {"arrowstyle": "-|>", "color": style.INK, "shrinkA": 16, "shrinkB": 15}
    for race in day:
        for a, b in pairwise(race):
            ax.annotate("", divmod(b, 5), divmod(a, 5), arrowprops=arrow)
    for horse, label in enumerate(cards.NAMES):
        _horse(ax, *divmod(horse, 5), label, horse in faster)
    ax.plot(*divmod(cards.NAMES.index(name), 5), "o", ms=36, mfc="none", mec=style.INK)
    ax.set(xlim=(-0.5, 4.5), ylim=(4.5, -0.45))
    ax.set_title(f"{name} is behind {len(faster)} horses", pad=4)
    ax.set_axis_off()
    _key(ax, {f"Faster than {name}": ("o", style.BLUE), "Beat": ("$→$", style.INK)})


def gifts(steps: Sequence[Step], number: int, races: Sequence[Sequence[int]]) -> None:
    """The gifts of one step of a certificate, each with a race that it answers."""
    boxes = [step["faster"] for step in steps]
    boxes.insert(0, [[], []])  # step 0 is two new horses
    panels = book.panels(len(races), 1, 1.25 * len(races) + 0.5)
    made = steps[number - 1]["gifts"]
    key = {"Runner": ("o", style.BLUE), "Not running": ("o", "white")}
    for ax, race, (earlier, start, order) in zip(panels, races, made, strict=True):
        names, runners = list(map(str, order)), list(map(str, race))
        box = range(start, start + len(boxes[earlier]))
        title = f"A gift that answers the race {', '.join(runners)}"
        _row(ax, title, names, box, runners)
        ax.set_xlim(-0.5, 4.5)
        for a, b in combinations(range(len(box)), 2):
            if a in boxes[earlier][b]:
                bend = {"connectionstyle": "bar,fraction=0.05", "arrowstyle": "-|>"}
                ends = (box[b], -0.33), (box[a], -0.33)
                ax.annotate("", *ends, arrowprops=bend | {"color": style.INK, "lw": 2})
                key["Faster than"] = "$→$", style.INK
    _key(ax, key)


def _row(ax: Axes, title: str, names: list[str], box: range, filled: list[str]) -> None:
    """Horses from fastest to slowest, with a box round those in no settled order."""
    corner = box.start - 0.45, -0.85
    ax.add_patch(Rectangle(corner, len(box) - 0.1, 1.55, fill=False, ec=style.INK))
    for x, name in enumerate(names):
        _horse(ax, x, 0, name, name in filled)
    ax.set_ylim(-1, 0.75)
    ax.set_title(title, pad=4)
    ax.set_axis_off()


def _horse(ax: Axes, x: int, y: int, name: str, filled: bool) -> None:
    fill, ink = (style.BLUE, "white") if filled else ("white", style.INK)
    ax.plot(x, y, "o", ms=30, mfc=fill, mec=style.BLUE)
    ax.text(x, y, name, color=ink, weight="bold", ha="center", va="center_baseline")


def _key(ax: Axes, marks: dict[str, tuple[str, str]]) -> None:
    """Name each kind of mark, given its shape and its fill."""
    for name, (shape, fill) in marks.items():
        edge = style.BLUE if fill == "white" else fill
        ax.plot([], [], ls="", marker=shape, ms=12, mfc=fill, mec=edge, label=name)
    style.legend(ax)
    if key := ax.get_legend():
        key.set_bbox_to_anchor((0, -0.08))  # there is no axis's name to clear
