"""The numbers drawn are the solver's."""

import io

import matplotlib.pyplot as plt
import numpy as np
import pytest

from riddler import jeopardy
from riddler.book import style
from riddler.jeopardy import MODERN, Round, plots

GAME = jeopardy.best_game()
REAL = jeopardy.daily_double_counts()


def written(ax):
    """The text in each (row, column)."""
    return {text.get_position()[::-1]: text.get_text() for text in ax.texts}


def test_game_board():
    texts = written(plots.game_board(GAME, round=2))
    for turn, play in enumerate(GAME.plays[30:60], start=1):
        assert texts[play.row, play.column] == f"{turn}{' DD' * bool(play.wager)}"


def test_order_board():
    order = jeopardy.best_order(REAL)
    expected = {cell: str(turn) for turn, cell in enumerate(order, start=1)}
    assert written(plots.order_board(order)) == expected


def test_heat_map():
    ax = plots.heat_map(REAL)
    shares = np.ravel(ax.collections[0].get_array())
    assert list(shares) == [count / 4516 for count in REAL.values()]
    assert [written(ax)[c] for c in [(1, 1), (1, 3), (4, 1)]] == ["0", "0.02%", "7.7%"]


def test_running_score():
    (line,) = plots.running_score(GAME).lines
    assert list(line.get_ydata()) == [0, *GAME.scores]
    assert line.get_markevery() == [30, 59, 60, 61]


def test_totals_by_row():
    widths = [bar.get_width() for bar in plots.totals_by_row(GAME).patches]
    plans = [[{(row, 1): 30}, {(row, 1): 29, (row, 2): 30}] for row in range(1, 6)]
    assert widths == [jeopardy.planned_game(plan).total for plan in plans]


def test_totals_by_turn():
    def total(one, two):
        plans = [{(1, 1): 30 - one}, {(1, 1): 29 - two, (1, 2): 30 - two}]
        return jeopardy.planned_game(plans).total

    first, second, both = (
        list(x.get_ydata()) for x in plots.totals_by_turn(GAME).lines
    )
    assert first == [total(early, 0) for early in range(30)]
    assert second == [total(0, early) for early in range(29)]
    assert both == [total(early, early) for early in range(29)]


def test_other_rules_are_drawn_too():
    game = jeopardy.best_game([Round([3, 1, 2], 2, 2, [2, 3]), Round([5], 1, 0)], False)
    assert (
        max(bar.get_width() for bar in plots.totals_by_row(game).patches) == game.total
    )
    assert plots.totals_by_turn(game).lines[0].get_ydata()[0] == game.total


def test_the_area_under_the_wagers_gives_the_mean():
    order = jeopardy.best_order(REAL)
    edges, heights = plots.wagers(order, weights=REAL).lines[0].get_data()
    covered = sum(200 * row * count for (row, _), count in REAL.items()) / 4516
    mean = 18000 - covered + np.diff(edges) @ heights[:-1]
    assert mean == pytest.approx(float(jeopardy.expected_round(order, REAL)))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: plots.game_board(MODERN), "game must be a Game"),
        (lambda: plots.game_board(GAME, round=3), "round must be"),
        (lambda: plots.running_score(jeopardy.best_game([])), "1 to 720 clues"),
        (lambda: plots.totals_by_row(jeopardy.best_game(Round([1], 1, 0))), "a row"),
        (lambda: plots.heat_map(None, board=Round([1], 721)), "720 clues"),
        (lambda: plots.heat_map(None, board=Round([1], 1, 0)), "with a Daily Double"),
        (lambda: plots.order_board([], board=1), "board must be a Round"),
        (lambda: plots.running_score(jeopardy.best_game(Round([10**400]))), "1e300"),
    ],
)
def test_refusals(call, message):
    with pytest.raises((TypeError, ValueError), match=message):
        call()


def key(ax):
    return [text.get_text() for text in ax.get_legend().texts]


def test_a_tie_has_a_line_for_each_contestant_and_one_final():
    ax = plots.running_score(jeopardy.best_tie())
    assert [list(line.get_ydata()[-2:]) for line in ax.lines] == [[70400, 140800]] * 2
    assert [len(line.get_xdata()) for line in ax.lines] == [62, 62]
    assert key(ax) == [r"A: \$140,800", r"B: \$140,800"]


def test_nothing_false_is_said_under_other_rules():
    assert not plots.heat_map(None).patches  # no cell is the likeliest
    assert len(plots.heat_map(REAL).patches) == 1
    assert key(plots.wagers(MODERN[0].cells)) == [r"This order: mean \$6,400"]
    two = plots.wagers(MODERN[1].cells, board=MODERN[1])
    assert (key(two), two.get_ylabel()) == (["This order"], "First wager")


def test_a_shorter_game_does_not_crop_a_longer_one():
    ax = plots.running_score(
        jeopardy.best_game(Round([1], 2)), plots.running_score(GAME)
    )
    assert ax.get_xlim()[1] >= len(GAME.plays)


def test_every_plot_goes_on_a_dark_slide():
    given = {
        "heat_map": REAL,
        "order_board": MODERN[0].cells,
        "wagers": MODERN[0].cells,
    }
    with plt.style.context("dark_background"), plt.rc_context({"font.size": 22}):
        figure, grid = plt.subplots(4, 2, figsize=(14, 16), layout="constrained")
        grid[-1, -1].remove()
        for name, ax in zip(plots.__all__, figure.axes, strict=True):
            assert getattr(plots, name)(given.get(name, GAME), ax, title=name) is ax
            assert ax.get_title("left") == name
        for form in "svg", "pdf":
            figure.savefig(io.BytesIO(), format=form)
            figure.set_layout_engine("none")  # laying it out once is enough
    assert not figure.legends
    for ax in grid.flat:
        boxes = [text.get_window_extent() for text in ax.texts]
        assert all(box.count_overlaps(boxes) == 1 for box in boxes), ax.get_title()
        # Dark text is only for a pale patch behind it.
        dark = [text for text in ax.texts if text.get_color() == style.INK]
        assert len(dark) <= len(ax.patches)
