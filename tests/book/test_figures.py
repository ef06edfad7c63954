"""A figure's digest, and the picture that a notebook stores."""

import base64
import io
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pytest
from PIL import Image

from riddler.book import _figures, style
from riddler.book._fingerprint import ON_AN_EDGE, fingerprint

ROOT = Path(__file__).parents[2]
GRID = [[0, 1], [2, 3]]


def word(x):
    return f"{x:.3f}"


def either(x, one, other):
    return one if x < 0.3005 else other


DRAWINGS = {
    "line": lambda ax, x: ax.plot([0, x]),
    "named places": lambda ax, x: ax.plot([0], [word(x)]),
    "bar": lambda ax, x: ax.bar([0], [x]),
    "dots": lambda ax, x: ax.scatter([0], [x]),
    "band": lambda ax, x: ax.fill_between([0, 1], [0, x]),
    "rules": lambda ax, x: ax.vlines([0], 0, x),
    "mesh": lambda ax, x: ax.pcolormesh([[0, x]]),
    "tiny": lambda ax, x: ax.semilogy([1, x * 1e-20]),
    "huge": lambda ax, x: ax.plot([1, x * 1e60]),
    "words": lambda ax, x: ax.text(0, 0, word(x)),
    "title": lambda ax, x: ax.set_title(word(x)),
    "figure's title": lambda ax, x: ax.figure.suptitle(word(x)),
    "ticks": lambda ax, x: ax.set_xticks([0], [word(x)]),
    "ticks' places": lambda ax, x: ax.set_xticks([x], ["here"]),
    "ticks' wording": lambda ax, x: ax.xaxis.set_major_formatter(word(x) + "{x}"),
    "limits": lambda ax, x: ax.set_xlim(0, x),
    "point": lambda ax, x: style.point(ax, 0, x, "here"),
    "marker": lambda ax, x: ax.plot([0], either(x, "o", "s")),
    "dashes": lambda ax, x: ax.plot([0, 1], either(x, "-", "--")),
    "rules' colour": lambda ax, x: ax.vlines([0], 0, 1, either(x, "r", "b")),
    "colour map": lambda ax, x: ax.pcolormesh(GRID, cmap=either(x, "Reds", "Blues")),
    "key": lambda ax, x: ax.legend(ax.plot([0]), [word(x)]),
    "hidden": lambda ax, x: ax.plot([0, 1], visible=either(x, True, False)),
}


def figure_of(draw, x):
    ax = style.axes(None)
    draw(ax, x)
    return ax.figure


@pytest.mark.parametrize("draw", DRAWINGS.values(), ids=DRAWINGS)
def test_a_digest_sees_a_change_but_not_rounding_noise_or_the_layout(draw):
    figure, changed = figure_of(draw, 0.1 + 0.2), figure_of(draw, 0.301)
    before = fingerprint(figure_of(draw, 0.3))
    figure.set(size_inches=(4, 5), dpi=50)
    figure.draw_without_rendering()
    assert fingerprint(figure) == before != fingerprint(changed)


@pytest.fixture
def shown(monkeypatch):
    def shown(figure):
        outputs = []
        monkeypatch.setattr(_figures, "display", lambda data, **_: outputs.append(data))
        _figures._show(figure)
        (data,) = outputs
        return data["text/plain"], base64.b64decode(data["image/png"])

    return shown


def test_a_figure_that_cannot_be_digested_still_shows(shown, monkeypatch):
    monkeypatch.setattr(_figures, "fingerprint", lambda figure: 1 / 0)
    text, png = shown(figure_of(DRAWINGS["line"], 1))
    assert text == "<Figure with no digest>"
    assert Image.open(io.BytesIO(png)).width > 0


def test_every_figure_of_the_book_has_a_digest():
    for path in ROOT.glob("chapters/*.ipynb"):
        for trouble in ("<Figure with no digest>", ON_AN_EDGE):
            assert trouble not in path.read_text("utf-8"), path.name


def test_a_digest_that_a_last_digit_could_change_says_so():
    edge = np.e * (2**16 + 0.5) / 2**17
    below, above = (
        fingerprint(figure_of(DRAWINGS["line"], edge + e)) for e in (-1e-15, 1e-15)
    )
    assert below != above
    assert ON_AN_EDGE in below
    assert ON_AN_EDGE in above


def test_a_polar_plot_has_a_digest():
    figure, ax = plt.subplots(subplot_kw={"polar": True})
    ax.plot([0, 1], [1, 2])
    before = fingerprint(figure)
    ax.set_ylim(0, 5)
    assert fingerprint(figure) != before
    plt.close(figure)


def test_a_digest_says_which_line_changed():
    def draw(ax, x):
        ax.plot([0, 1], label="stay")
        ax.plot([0, x], label="spin")

    before, after = (fingerprint(figure_of(draw, x)).splitlines() for x in (0.3, 0.4))
    (changed,) = set(after) - set(before)
    assert changed.startswith("  'spin' of 2 points, from 0 to 0.4 ")


def test_a_stored_picture_is_sharp_small_and_true(shown):
    with plt.rc_context(style.RC):
        ax = style.axes(None)
        ax.plot(np.sin(np.arange(200).reshape(50, 4) / 9), "o-")
        ax.figure.colorbar(ax.imshow(np.arange(400).reshape(8, 50), cmap=style.SHADES))
        _, png = shown(ax.figure)
        whole = io.BytesIO()
        ax.figure.savefig(whole, dpi=_figures.DPI)
    stored, true = (
        np.asarray(Image.open(file).convert("RGB"), int)
        for file in (io.BytesIO(png), whole)
    )
    assert stored.shape[1] >= 3 * 430  # the pixels across a large phone
    assert len(png) < 0.6 * whole.tell()
    assert tuple(stored[0, 0]) == (255, 255, 255)  # or dark mode shows a box
    assert abs(stored - true).mean() < 1


@pytest.mark.parametrize(
    ("name", "across", "turned"),
    [("A long name " * 8, "", 0), ("Rush", "Two\nlines", 0), (1, "Tosses", 60)],
)
def test_a_key_clears_the_axis_and_leaves_the_plot_its_width(name, across, turned):
    with plt.rc_context(style.RC):
        ax = style.axes(None)
        lines = ax.plot([10_000, 20_000], [1, 2])
        ax.set_xlabel(across)
        ax.tick_params(axis="x", rotation=turned)
        with pytest.raises(ValueError, match="names must be one for each"):
            style.legend(ax, lines)
        style.legend(ax, lines, [name])
        ax.figure.draw_without_rendering()
    key = ax.get_legend().get_window_extent()
    assert key.y1 <= ax.xaxis.get_tightbbox().y0
    assert key.x1 <= ax.figure.bbox.x1
    assert ax.get_position().width > 0.8
    plt.close(ax.figure)
