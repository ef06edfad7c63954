from itertools import combinations

import matplotlib.pyplot as plt
import pytest
from matplotlib.colors import to_rgb

from riddler.horses import Knowledge, plots

from .helpers import HEATS

SIX = Knowledge([*HEATS, (10, 0, 20, 5, 15)])


def spots(ax):
    return {t.get_text(): t.get_position() for t in ax.texts if t.get_text() != "out"}


def test_each_horse_is_drawn_below_as_many_as_are_known_faster():
    ax = plots.known(SIX)
    columns = {2: 0, 0: 1, 4: 2, 1: 3, 3: 4}
    expected = [(columns[horse // 5], len(SIX.faster(horse))) for horse in range(25)]
    assert spots(ax) == {str(horse): spot for horse, spot in enumerate(expected)}
    assert [tuple(dot.get_offsets()[0]) for dot in ax.collections] == expected
    assert [label.get_text() for label in ax.get_xticklabels()] == list("31524")
    assert ax.get_title("left") == "After 6 races: 6 horses still in contention"


def test_lines_join_neighbours_in_a_race():
    ax = plots.known(SIX)
    horse_at = {spot: int(name) for name, spot in spots(ax).items()}
    drawn = {
        tuple(horse_at[tuple(xy)] for xy in line.get_xydata()) for line in ax.lines
    }
    assert drawn == {result[i : i + 2] for result in SIX.history for i in range(4)}


def test_the_shading_and_the_marks_follow_who_is_out():
    ax = plots.known(SIX)
    fills = [tuple(dot.get_facecolor()[0]) for dot in ax.collections]
    filled = [horse for horse, fill in enumerate(fills) if fill != (1, 1, 1, 1)]
    assert tuple(filled) == SIX.contenders()
    assert fills.count(fills[10]) == 1  # only the champion's place is certain
    assert ax.patches[0].get_y() == 2.5


def test_names_a_title_and_horses_yet_to_run():
    ax = plt.subplot()
    known = Knowledge([(2, 0)], horses=3)
    assert plots.known(known, ax, names={2: "A"}, title="Early days") is ax
    assert spots(ax) == {"A": (0, 0), "0": (0, 1), "1": (1, 0)}
    assert ax.get_title("left") == "Early days"


def test_lettered_heats_are_named_on_the_axis():
    letters = dict(zip((2, 0, 4, 1, 3), "ABCDE", strict=True))
    ax = plots.known(SIX, names={h: f"{letters[h // 5]}{h % 5 + 1}" for h in range(25)})
    assert [label.get_text() for label in ax.get_xticklabels()] == list("ABCDE")
    assert ax.get_xlabel() == "Heat"


def test_on_a_dark_slide_nothing_collides_or_vanishes(tmp_path):
    with plt.style.context("dark_background"), plt.rc_context({"font.size": 22}):
        figure, grid = plt.subplots(2, 2, figsize=(13, 9), layout="constrained")
        for ax in grid.flat:
            plots.known(SIX, ax)
        figure.savefig(tmp_path / "slide.pdf")
        figure.draw_without_rendering()
        texts = [t for ax in grid.flat for t in (*ax.texts, ax._left_title)]
        boxes = [text.get_window_extent() for text in texts]
    assert not any(a.overlaps(b) for a, b in combinations(boxes, 2))
    assert all(min(to_rgb(text.get_color())) > 0.7 for text in texts)


def test_bad_input_is_refused():
    with pytest.raises(TypeError, match=r"Knowledge\(track.history\)"):
        plots.known(HEATS)
    with pytest.raises(TypeError, match="names must be a dict"):
        plots.known(SIX, names="abc")


def test_a_line_bends_round_a_horse_that_it_does_not_rank():
    heats = [(0, 1, 2), (3, 4, 5), (6, 7, 8)]
    ax = plots.known(Knowledge([*heats, (0, 8)], horses=9))
    spots = [
        tuple(text.get_position()) for text in ax.texts if text.get_text() != "out"
    ]
    assert any(len(line.get_xydata()) > 2 for line in ax.lines)
    for line in ax.lines:
        start, *middle, end = map(tuple, line.get_xydata())
        for x, y in set(spots) - {start, end}:
            assert all(abs(x - a) >= 0.15 or abs(y - b) >= 0.3 for a, b in middle)
