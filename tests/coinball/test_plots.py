"""The numbers in the figures are the solver's."""

import io

import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.colors import to_hex, to_rgb

from riddler import book, coinball
from riddler._pictures.maps import move_colours
from riddler.book import style
from riddler.coinball import diagrams, plots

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


def contrast(*colours):
    linear = ((np.array(colours) + 0.055) / 1.055) ** 2.4
    dim, bright = sorted(linear @ [0.2126, 0.7152, 0.0722] + 0.05)
    return bright / dim


def in_the_dark(colour):
    """After the site's invert(1) hue-rotate(180deg), screened on to its background."""
    inverse = 1 - np.array(colour)
    turned = np.clip(2 * inverse @ [0.213, 0.715, 0.072] - inverse, 0, 1)
    return 1 - (1 - turned) * (1 - np.array(to_rgb("#14181e")))


def test_the_letters_show_in_the_light_and_in_the_dark():
    ax = plots.best_moves(coinball.solve(opponent="pass"), last=2, reach=1)
    inks = {text.get_text(): to_rgb(text.get_color()) for text in ax.texts}
    # The accessibility guidelines ask 4.5 of a letter, and 3 of a symbol.
    needs = {"R": (style.SAFE, 4.5), "P": (style.BOLD, 4.5), "=": (style.EITHER, 3)}
    for letter, (fill, least) in needs.items():
        pair = inks[letter], to_rgb(fill)
        assert min(contrast(*pair), contrast(*map(in_the_dark, pair))) >= least


def dots(ax):
    return {
        line.get_label(): set(zip(*line.get_data(), strict=True)) for line in ax.lines
    }


def test_the_number_lines_are_as_the_proof_reads_them():
    ends, moves = dots(diagrams.finishes()), dots(diagrams.last_tosses())
    assert ends["Draw"] == {(0, 0)}
    assert {(1, 1), (2, 2), (3, 3), (4, 0)} <= ends["Win"]
    assert {(-1, 3), (-2, 2), (-3, 1), (-4, 0)} <= ends["Loss"]
    assert moves["Rush"] == {(1, 3), (2, 0)}
    assert moves["Pass"] == {(-1, 1), (-2, 0)}


def test_the_middle_of_a_chord_is_what_its_move_is_worth():
    game = coinball.solve()
    _, *close_ups = diagrams.chords(game, 5, 4).figure.axes
    for ax, lead in zip(close_ups, (-4, 4), strict=True):
        drawn = {text.get_text().split()[0].lower(): text.xy[1] for text in ax.texts}
        assert drawn == game.move_values(6, lead)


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
