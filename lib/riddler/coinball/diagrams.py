"""Pictures of the arguments on Coinball's pages, each drawn for the puzzle's rules."""

from riddler._core import extras
from riddler._pictures.palette import IDEAS
from riddler.coinball import Solution, outcomes, solve

with extras.needed():
    import matplotlib.pyplot as plt
    from matplotlib.axes import Axes
    from matplotlib.patches import Rectangle
    from matplotlib.ticker import MultipleLocator

    from riddler.book import style
    from riddler.book._drawing import grid, label, legend, percentages, titled

STAKES = {"rush": 1, "pass": 2}


def chords(game: Solution, left: int, gap: int) -> Axes:
    """The S-curve with `left` tosses to go, and both moves from `gap` down and up."""
    _, axes = plt.subplot_mosaic(
        "SS;DU", figsize=(style.WIDTH, 6), height_ratios=[3, 4]
    )
    whole, leads = axes["S"], range(-9, 10)
    for clock, colour in ((79, style.GREY), (left, style.INK)):
        chances = [float(game.value(clock, lead)) for lead in leads]
        whole.plot(leads, chances, c=colour)
        label(whole, 9, chances[-1], f"{clock} left", (5, 0), c=colour)
    whole.set(
        xticks=range(-2 * gap, 2 * gap + 1, gap), xlim=(-9, 12), yticks=[0, 0.5, 1]
    )
    titled(whole, "What a lead is worth", "Your lead", "Your chance")
    for ax, lead, side in ((axes["D"], -gap, "down"), (axes["U"], gap, "up")):
        near = {d: float(game.value(left, d)) for d in range(lead - 2, lead + 3)}
        ax.plot(list(near), list(near.values()), ".-", c=style.INK, lw=1)
        best = game.verdict(left + 1, lead)
        for move, stake in STAKES.items():
            ends, colour = [lead - stake, lead + stake], IDEAS[move]
            chances = [near[end] for end in ends]
            worth, offset = sum(chances) / 2, (-5, 5) if move == best else (7, -7)
            ax.plot(ends, chances, c=colour)
            ax.plot(lead, worth, "o", c=colour, ms=8, zorder=3)
            label(ax, lead, worth, f"{move.capitalize()} {worth:.1%}", offset)
        ax.set_xticks(list(near))
        ax.yaxis.set_major_locator(MultipleLocator(0.1))
        whole.axvspan(min(near), max(near), color=style.PALE, zorder=0)
        titled(ax, f"From {gap} {side}", "Lead after the toss")
    for ax in axes.values():
        percentages(ax.yaxis)
        grid(ax)
    return whole


def opposites() -> Axes:
    """The four ways that a pair of tosses can go, after each move of the opponent's."""
    axes = plt.figure(figsize=(style.WIDTH, 2.9)).subplots(1, 2, sharey=True)
    for ax, moves in zip(axes, (("rush", "pass"), ("pass", "rush")), strict=True):
        leads = [0]
        for toss, move in enumerate(moves):
            steps = [(d, d + sign * STAKES[move]) for d in leads for sign in (1, -1)]
            for step in steps:
                ax.plot([toss, toss + 1], step, c=IDEAS[move], lw=3)
            leads = [after for _, after in steps]
        ax.plot([2] * len(leads), leads, "o", c=style.INK, ms=8)
        ax.set_xticks([0.5, 1.5], [f"They {moves[0]}", f"You {moves[1]}"])
        ax.set_yticks(leads, [f"{d:+}".replace("-", "−") for d in leads])
        ax.tick_params(length=0)
        grid(ax)
    return titled(axes[0], "The same four ends", up="Change in your lead")


def pairing(title: str, calls: str, groups: list[str], ax: Axes) -> Axes:
    """One game's tosses in a row, with a name under each of the proof's `groups`.

    `calls` has a letter for each move (r, p, or ? for either), a capital if it is
    yours, and a space between groups.
    """
    x = 0.0
    for tosses, name in zip(calls.split(), groups, strict=True):
        for place, call in enumerate(tosses):
            who = "You" if call.isupper() else "They"
            move = {"r": "rush", "p": "pass", "?": "call"}[call.lower()]
            edge = IDEAS.get(move, style.GREY)
            ax.add_patch(
                Rectangle((x + place + 0.05, 0), 0.9, 1, ec=edge, lw=3, fill=False)
            )
            label(ax, x + place + 0.5, 0.5, f"{who}\n{move}")
        start, end = x + 0.05, x + len(tosses) - 0.05
        ax.plot(
            [start, start, end, end], [-0.12, -0.24, -0.24, -0.12], c=style.INK, lw=1
        )
        label(ax, (start + end) / 2, -0.24, name, (0, -4))
        x += len(tosses) + 0.2
    ax.set(xlim=(0, 8.8), ylim=(-0.7, 1.05))
    ax.axis("off")
    return titled(ax, title)


def finishes() -> Axes:
    """For each class, the final leads that passes can lead to."""
    ends = {kind: outcomes("pass", 4, "pass", lead=kind) for kind in range(4)}
    dots = {
        (lead, kind): "Win" if lead > 0 else "Loss" if lead < 0 else "Draw"
        for kind, leads in ends.items()
        for lead in leads
    }
    colours = {"Loss": style.LOSS, "Win": style.WIN, "Draw": style.GREY}
    return titled(
        _classes(dots, colours), "Where passes can end", "Final lead", "Class"
    )


def last_tosses() -> Axes:
    """For each class, the leads before the last toss, and the better move at each."""
    dots = {}
    for lead in range(-6, 7):
        best = solve(1, lead=lead).best_moves(1, lead)
        dots[lead, (lead + 2) % 4] = "Either" if best[1:] else best[0].capitalize()
    colours = {"Pass": style.BOLD, "Rush": style.SAFE, "Either": style.EITHER}
    title, across = "The better last move", "X, your lead before the last toss"
    return titled(_classes(dots, colours), title, across, "Class")


def _classes(dots: dict[tuple[int, int], str], colours: dict[str, str]) -> Axes:
    """A number line for each class, with a named dot at each (lead, class)."""
    ax = style.axes(None, height=3.2)
    for (name, colour), shape in zip(colours.items(), "so.", strict=True):
        places = [place for place, dot in dots.items() if dot == name]
        ax.plot(*zip(*places, strict=True), shape, c=colour, ms=14, label=name)
    ax.axvline(0, c=style.GREY, lw=0.8, zorder=0)
    ax.set(xticks=range(-6, 7), xlim=(-6.5, 6.5), yticks=range(4), ylim=(3.5, -0.5))
    ax.hlines(range(4), -6.5, 6.5, style.GREY, lw=1, zorder=1)
    ax.grid(axis="x")
    legend(ax)
    return ax
