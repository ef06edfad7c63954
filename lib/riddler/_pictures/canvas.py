"""Axes and a key, as SVG that is as wide as its page but keeps its text one size."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from html import escape

WIDTH, HEIGHT = 1000, 200  # of the plot: the width stretches, and the height is pixels


def round_step(least: float) -> float:
    """The smallest of ..., 0.5, 1, 2, 5, 10, 20, ... that is at least `least`."""
    power: float = 10 ** math.floor(math.log10(least))
    return next(power * n for n in (1, 2, 5, 10) if power * n >= least)


@dataclass(frozen=True)
class Scale:
    """An axis, which runs backwards if `end` is below `start`."""

    start: float
    end: float
    ticks: Mapping[float, str]

    def share(self, value: float) -> float:
        return (value - self.start) / (self.end - self.start)


def scale(
    start: float, end: float, whole: bool = False, percent: bool = False
) -> Scale:
    """An axis with up to six round ticks, which are `whole` numbers if need be."""
    low, high = sorted((start, end))
    step = max(round_step((high - low) / 5), whole)
    ticks = [
        n * step for n in range(math.ceil(low / step), math.floor(high / step) + 1)
    ]
    factor, unit = (100.0, "%") if percent else (1.0, "")
    if step >= 10_000:
        factor, unit = (1e-6, "M") if step >= 10**6 else (1e-3, "k")
    digits = max(0, -math.floor(math.log10(step * factor) + 1e-9))

    def name(tick: float) -> str:
        if digits > 8 or abs(tick * factor) >= 10**6:
            return f"{tick:.3g}".replace("-", "−")
        text = f"{tick * factor:,.{digits}f}".replace("-", "−")
        return text + unit if tick or percent else "0"

    return Scale(start, end, {tick: name(tick) for tick in ticks})


class Canvas:
    """Collects marks, in the data's own units."""

    def __init__(self, across: Scale, up: Scale) -> None:
        self.across, self.up = across, up
        self.paths: list[str] = []
        self.keys: list[str] = []

    def at(self, x: float, y: float) -> str:
        left, top = WIDTH * self.across.share(x), HEIGHT * (1 - self.up.share(y))
        return f"{left:.1f} {top:.1f}".replace(".0", "")

    def boxes(self, corners: Iterable[tuple[float, ...]], colour: str) -> None:
        """Fill each box from (x0, y0) to (x1, y1)."""
        outline = "".join(
            f"M{self.at(x0, y0)} {self.at(x0, y1)} {self.at(x1, y1)} {self.at(x1, y0)}z"
            for x0, y0, x1, y1 in corners
        )
        self.paths.append(f'<path d="{outline}" fill="{colour}"/>')

    def line(
        self, points: Iterable[tuple[float, float]], colour: str, dashes: str = "none"
    ) -> None:
        route = "M" + " ".join(self.at(*point) for point in points)
        self.paths.append(_stroke(route, colour, 2, dashes))

    def dots(self, points: Iterable[tuple[float, float]], colour: str) -> None:
        route = "".join(f"M{self.at(*point)}h0" for point in points)
        self.paths.append(_stroke(route, colour, 6, "none"))

    def key(
        self, name: str, colour: str, width: int = 12, dashes: str = "none"
    ) -> None:
        cap = 'stroke-linecap="butt"' if width > 2 else 'stroke-linecap="round"'
        self.keys.append(
            '<span style="display: inline-block; margin-right: 1em">'
            '<svg width="24" height="12" aria-hidden="true">'
            f'<path d="M0 6h20" stroke="{colour}" stroke-width="{width}" '
            f'stroke-dasharray="{dashes}" {cap}/></svg>{escape(name)}</span>'
        )

    def html(self, caption: str, across: str, description: str) -> str:
        marks = []
        for tick, name in self.up.ticks.items():
            y = f"{HEIGHT * (1 - self.up.share(tick)):.1f}"
            marks.append(f'<line x2="100%" y1="{y}" y2="{y}" stroke="#8885"/>')
            marks.append(_text("-6", y, "end", name))
        for tick, name in self.across.ticks.items():
            x = f"{100 * self.across.share(tick):.1f}%"
            heights = f'y1="{HEIGHT}" y2="{HEIGHT + 4}"'
            marks.append(f'<line x1="{x}" x2="{x}" {heights} stroke="#888"/>')
            marks.append(_text(x, f"{HEIGHT + 14}", "middle", name))
        marks.append(_text("50%", f"{HEIGHT + 34}", "middle", across))
        margin = 14 + 9 * max(map(len, self.up.ticks.values()), default=0)
        return (
            '<figure class="picture mathjax_ignore" style="margin: 0.5em 0; '
            'max-width: 40rem; font: 13px/1.4 system-ui, sans-serif">\n'
            f'<div style="font-size: 14px"><b>{escape(caption)}</b></div>\n'
            # An untrusted notebook loses the SVG's tags, and with them the second
            # `display`. So it hides the loose tick labels that would be left.
            '<div style="display: none; display: revert; '
            f'padding: 14px 20px 46px {margin}px">'
            f'<svg role="img" aria-label="{escape(description)}" width="100%" '
            f'height="{HEIGHT}" fill="currentColor" '
            'style="display: block; overflow: visible">\n'
            + "".join(marks)
            + f'\n<svg viewBox="0 0 {WIDTH} {HEIGHT}" preserveAspectRatio="none" '
            'style="overflow: visible">\n'
            + "\n".join(self.paths)
            + f"</svg></svg></div>\n<div>{''.join(self.keys)}</div></figure>"
        )


def _stroke(route: str, colour: str, width: int, dashes: str) -> str:
    return (
        f'<path d="{route}" fill="none" stroke="{colour}" stroke-width="{width}" '
        f'stroke-dasharray="{dashes}" stroke-linecap="round" stroke-linejoin="round" '
        'vector-effect="non-scaling-stroke"/>'
    )


def _text(x: str, y: str, anchor: str, text: str) -> str:
    return f'<text x="{x}" y="{y}" dy="4" text-anchor="{anchor}">{escape(text)}</text>'
