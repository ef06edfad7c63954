"""Axes and a key, as SVG that is as wide as its page and looks like a figure."""

import math
import re
import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from html import escape
from os import PathLike
from pathlib import Path

from riddler._core.checks import must_be
from riddler._pictures.palette import GREY

WIDTH, HEIGHT = 1000, 200  # of the plot, which is stretched to fit
STRETCHED = f'viewBox="0 0 {WIDTH} {HEIGHT}" preserveAspectRatio="none"'
FONT = "DejaVu Sans, Verdana, sans-serif"  # matplotlib's, or one very like it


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
    step = max(round_step((high - low) / 5.5), whole)
    ticks = [
        n * step for n in range(math.ceil(low / step), math.floor(high / step) + 1)
    ]
    factor, unit = (100.0, "%") if percent else (1.0, "")
    if step >= 10_000:
        factor, unit = (1e-6, "M") if step >= 10**6 else (1e-3, "k")
    digits = max(0, -math.floor(math.log10(step * factor) + 1e-9))
    figures = 2 + len(str(round(max(-low, high) / step)))  # enough to tell ticks apart

    def name(tick: float) -> str:
        if digits > 8 or abs(tick * factor) >= 10**6:
            return f"{tick:,.{figures}g}".replace("-", "−")
        text = f"{tick * factor:,.{digits}f}".replace("-", "−")
        return text + unit if tick or percent else "0"

    return Scale(start, end, {tick: name(tick) for tick in ticks})


@dataclass(frozen=True, repr=False)
class Picture:
    """Drawn in a notebook and on the site, and described anywhere else."""

    description: str
    html: str
    svg: str = ""

    def save(self, path: str | PathLike[str]) -> None:
        """Write the picture to a file whose name ends in .svg."""
        if not isinstance(path, str | PathLike) or Path(path).suffix.lower() != ".svg":
            raise ValueError(must_be("path", "a file name that ends in .svg", path))
        if sys.platform == "emscripten":
            raise OSError("a page can't save files: open the notebook in Jupyter")
        if not self.svg:
            raise ValueError(f"there is no picture to save, only words: {self!r}")
        Path(path).expanduser().write_text(self.svg, "utf-8")

    def __repr__(self) -> str:
        return self.description

    def _repr_html_(self) -> str:
        return self.html


class Canvas:
    """Collects marks, in the data's own units."""

    def __init__(self, across: Scale, up: Scale) -> None:
        self.across, self.up = across, up
        self.paths: list[str] = []
        self.keys: dict[str, str] = {}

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
        self.paths.append(_stroke(route, colour, 2.5, dashes))

    def dots(
        self, points: Iterable[tuple[float, float]], colour: str, width: int
    ) -> None:
        route = "".join(f"M{self.at(*point)}h0" for point in points)
        self.paths.append(_stroke(route, colour, width, "none"))

    def key(
        self, name: str, colour: str, width: int = 12, dashes: str = "none"
    ) -> None:
        cap = "butt" if width > 2 else "round"
        look = f'stroke="{colour}" stroke-width="{width}" stroke-dasharray="{dashes}"'
        self.keys[name] = f'<path d="M0 6h20" {look} stroke-linecap="{cap}"/>'

    def dot_key(self, name: str, colour: str) -> None:
        self.keys[name] = _stroke("M10 6h0", colour, 10, "none")

    def picture(
        self, caption: str, across: str, description: str, money: bool = True
    ) -> Picture:
        """`caption` names what is up. With `money`, ticks take a name's $ or ¢."""
        marks, heights, places = [], self.up.ticks, self.across.ticks
        if money:
            caption, heights = _signed(caption, heights)
            across, places = _signed(across, places)
        for tick, name in heights.items():
            y = f"{100 * (1 - self.up.share(tick)):.1f}%"
            marks.append(f'<line x2="100%" y1="{y}" y2="{y}" stroke="#8884"/>')
            marks.append(_text("-0.5em", y, 0.35, "end", name))
        for tick, name in places.items():
            x = f"{100 * self.across.share(tick):.1f}%"
            marks.append(
                f'<line x1="{x}" x2="{x}" y1="100%" y2="102%" stroke="{GREY}"/>'
            )
            marks.append(_text(x, "100%", 1.4, "middle", name))
        marks.append(_text("50%", "100%", 2.8, "middle", across))
        axes = "".join(marks)
        spines = _stroke(f"M0 0V{HEIGHT}H{WIDTH}", GREY, 1, "none")
        margin = 1 + 0.7 * max(map(len, heights.values()), default=0)  # in ems
        plot = axes, "\n".join([*self.paths, spines])
        html = self._html(caption, description, *plot, margin)
        svg = self._svg(caption, description, *plot, round(13 * margin))
        return Picture(description, html, svg)

    def _html(
        self, caption: str, description: str, axes: str, paths: str, margin: float
    ) -> str:
        """The dark site turns the colours of class "inked", as it does a figure's."""
        keys = "".join(
            '<span style="display: inline-block; margin-right: 0.9em">'
            f'<svg width="24" height="12" aria-hidden="true" class="inked">{line}'
            f"</svg>{escape(name)}</span>"
            for name, line in self.keys.items()
        )
        return (
            '<figure class="picture mathjax_ignore" style="margin: 0.5em auto; '
            f'max-width: 40rem; font: 13px/1.4 {FONT}">\n'
            f'<div style="margin-left: {margin:.1f}em"><b>{escape(caption)}</b></div>\n'
            # An untrusted notebook loses the SVG's tags, and with them the second
            # `display`. So it hides the loose tick labels that would be left.
            '<div style="display: none; display: revert; '
            f'padding: 0.8em 1.5em 3.2em {margin:.1f}em">\n'
            f'<svg role="img" aria-label="{escape(description)}"\n'
            'width="100%" height="14em" fill="currentColor" '
            f'style="display: block; overflow: visible">\n{axes}</svg>\n'
            f'<svg class="inked" aria-hidden="true" width="100%" height="14em" '
            f'{STRETCHED} style="display: block; overflow: visible; margin-top: -14em">'
            f"\n{paths}</svg></div>\n"
            f'<div style="margin-left: {margin:.1f}em">{keys}</div></figure>'
        )

    def _svg(
        self, caption: str, description: str, axes: str, paths: str, margin: int
    ) -> str:
        """The same as a file of its own, at a fixed size."""
        keys = "".join(
            f'<g transform="translate({margin} {HEIGHT + 92 + 20 * row})">{line}'
            f"{_text('26', '6', 0.35, 'start', name)}</g>"
            for row, (name, line) in enumerate(self.keys.items())
        )
        height = HEIGHT + 96 + 20 * len(self.keys)
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 640 {height}" '
            f'width="640" height="{height}" font-family="{FONT}" font-size="13">'
            f"<title>{escape(description)}</title>"
            '<rect width="100%" height="100%" fill="white"/>'
            f'<g font-weight="bold">{_text("8", "20", 0, "start", caption)}</g>'
            f'<svg x="{margin}" y="40" width="{620 - margin}" height="{HEIGHT}" '
            f'style="overflow: visible">{axes}<svg {STRETCHED} '
            f'style="overflow: visible">{paths}</svg></svg>{keys}</svg>\n'
        )


def _signed(name: str, ticks: Mapping[float, str]) -> tuple[str, Mapping[float, str]]:
    """An axis's name without its "($)" or "(¢)", and its ticks with that sign."""
    if "(¢)" in name:
        cents = {tick: text + "¢" for tick, text in ticks.items()}
        return re.sub(r" ?\(¢\)", "", name), cents
    if "($)" not in name:
        return name, ticks
    hundreds = all(tick % 100 == 0 for tick in ticks)
    dollars = {}
    for tick, text in ticks.items():
        amount = text.lstrip("−")
        if hundreds and 1000 <= abs(tick) < 10**6:
            amount = f"{abs(tick) / 1000:g}k"  # short enough for six to fit a phone
        elif re.search(r"\.\d$", amount):
            amount += "0"  # $0.50, not $0.5
        dollars[tick] = "−" * (tick < 0) + "$" + amount
    return re.sub(r" ?\(\$\)", "", name), dollars


def _stroke(route: str, colour: str, width: float, dashes: str) -> str:
    return (
        f'<path d="{route}" fill="none" stroke="{colour}" stroke-width="{width}" '
        f'stroke-dasharray="{dashes}" stroke-linecap="round" stroke-linejoin="round" '
        'vector-effect="non-scaling-stroke"/>'
    )


def _text(x: str, y: str, down: float, anchor: str, text: str) -> str:
    place = f'x="{x}" y="{y}" dy="{down}em" text-anchor="{anchor}"'
    return f"<text {place}>{escape(text)}</text>"
