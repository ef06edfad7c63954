"""The numbers in the figures are the solver's."""

import io

import matplotlib.pyplot as plt
import pytest
from matplotlib.colors import to_hex, to_rgb

from riddler import book, coinball
from riddler._pictures.maps import move_colours
from riddler.coinball import plots

VERDICTS = ("rush", "pass", "either", "decided")
WIDER = {"stakes": {"run": 2, "throw": 4, "bomb": 6}, "lead": 2, "pattern": "ABBA"}
PLOTS = {
    "chances": lambda ax, **rules: plots.chances(coinball.solve(20, **rules), ax),
    "map": lambda ax, **rules: plots.best_moves(coinball.solve(40, **rules), ax),
    "sweep": lambda ax, **rules: plots.sweep(
        {"Perfect": [coinball.solve(n, **rules) for n in (2, 3, 4)]}, ax=ax
    ),
}


@pytest.mark.parametrize("name", PLOTS)
def test_a_plot_suits_a_dark_slide(name):
    with plt.style.context(["dark_background", {"font.size": 22}]):
        figure, axes = plt.subplots(1, 2, figsize=(13.3, 7), layout="constrained")
        for ax, rules in zip(axes, ({}, WIDER), strict=True):
            assert PLOTS[name](ax, **rules) is ax
        figure.get_layout_engine().execute(figure)
        figure.set_layout_engine(None)  # once is enough
        for kind in ("svg", "pdf"):
            figure.savefig(io.BytesIO(), format=kind)
        figure.draw_without_rendering()
    assert not figure.legends
    assert not axes[0].get_tightbbox().overlaps(axes[1].get_tightbbox())
    for ax in axes:
        assert ax.get_position().width > 0.3
        assert all(sum(to_rgb(text.get_color())) > 1 for text in ax.texts)
        key = ax.get_legend()
        assert not key or not key.get_tightbbox().overlaps(ax.xaxis.get_tightbbox())
    plt.close(figure)


def test_chances():
    game = coinball.solve(opponent="rush")
    lines = plots.chances(game).lines
    for line, left in zip(lines, (80, 20, 2), strict=False):
        assert line.get_label() == f"{left} left"
        expected = [[lead, float(game.value(left, lead))] for lead in range(-12, 13)]
        assert line.get_xydata().tolist() == expected


@pytest.mark.parametrize("first", [True, False])
def test_the_map_has_each_verdict_in_its_place(first):
    game = coinball.solve(30, "pass", first)
    ax = plots.best_moves(game)
    drawn = {
        (n, d): painted(ax, game, n, d) for n in game.turns() for d in range(-20, 21)
    }
    for (left, lead), verdict in drawn.items():
        assert verdict == (
            game.verdict(left, lead) if lead in game.leads(left) else None
        )
    assert set(drawn.values()) == {*VERDICTS, None}
    for fill in ax.collections:  # the page's own map has the same colours
        assert to_hex(fill.get_facecolor()[0]) in game.policy_map().html.lower()


def painted(ax, game, left, lead):
    """The verdict whose colour covers a point of a map, if any does."""
    for fill, verdict in zip(
        ax.collections, move_colours(game.rules.moves), strict=True
    ):
        if any(path.contains_point((left, lead)) for path in fill.get_paths()):
            return verdict
    return None


def test_two_games_on_one_plot():
    ax = plots.chances(coinball.solve(10, "rush"), lefts=[4], label="Rusher")
    plots.chances(coinball.solve(10, "pass"), ax, lefts=[4], label="Passer")
    lines, names = ax.get_legend_handles_labels()
    assert names == ["Rusher: 4 left", "Passer: 4 left"]
    assert lines[0].get_color() != lines[1].get_color()


def test_a_close_up_is_lettered():
    ax = plots.best_moves(coinball.solve(opponent="pass"), last=2, reach=1)
    letters = {text.get_position(): text.get_text() for text in ax.texts}
    assert letters == {(2, -1): "R", (2, 0): "=", (2, 1): "P"}


def test_a_map_with_named_moves_and_uneven_turns():
    game = coinball.solve(12, **WIDER)
    ax = plots.best_moves(game, reach=8)
    names = [text.get_text().lower() for text in ax.get_legend().get_texts()]
    assert names == [*WIDER["stakes"], "either", "decided"]
    for left in game.turns():
        for lead in set(game.leads(left)) & set(range(-8, 9)):
            assert painted(ax, game, left, lead) == game.verdict(left, lead)


def test_stacked_maps_can_share_one_key():
    axes = book.panels(2)
    for ax in axes:
        plots.best_moves(coinball.solve(4), ax, key=ax is axes[-1])
    assert [ax.get_legend() is not None for ax in axes] == [False, True]


@pytest.mark.parametrize(("rule", "values"), [("lead", [-1, 2]), ("draw", [0, 0.25])])
def test_sweep(rule, values):
    games = [coinball.solve(6, **{rule: value}) for value in values]
    line = plots.sweep({"Six": reversed(games)}, rule).lines[0]
    assert list(line.get_xdata()) == values
    assert list(line.get_ydata()) == [game.win_probability for game in games]


@pytest.mark.parametrize(
    ("draw", "name"),
    [
        (lambda: plots.chances(100), "game"),
        (lambda: plots.chances(coinball.solve(4), lefts=[5]), "each of lefts"),
        (lambda: plots.best_moves(coinball.solve(0)), "game"),
        (lambda: plots.best_moves(coinball.solve(4), reach=0), "reach"),
        (lambda: plots.sweep([coinball.solve(2)]), "games"),
        (lambda: plots.sweep({"Two": [coinball.solve(2)]}, "stakes"), "rule"),
    ],
)
def test_bad_arguments(draw, name):
    with pytest.raises((TypeError, ValueError), match=f"^{name} must be"):
        draw()
