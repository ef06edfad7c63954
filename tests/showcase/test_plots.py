"""The figures, the card and the game's data show the solver's numbers."""

import io
import json
import re
from itertools import combinations

import matplotlib.pyplot as plt
import numpy as np
import pytest

from riddler import showcase
from riddler.book import style
from riddler.showcase import diagrams, play, plots
from tests.core.trusting import ask_only_once  # noqa: F401
from tests.showcase.brute import Brute

GAME = showcase.solve()
WHEEL = range(5, 101, 5)


def floats(values):
    return [float(value) for value in values]


def test_crossover():
    ax = plots.crossover(GAME)
    assert [line.get_label() for line in ax.lines[:2]] == ["Stay", "Spin"]
    assert [line.get_color() for line in ax.lines[:2]] == [style.SAFE, style.BOLD]
    for line in ax.lines[:2]:
        assert list(line.get_xdata()) == list(WHEEL)
        values = [GAME.move_values(total)[line.get_label().lower()] for total in WHEEL]
        assert list(line.get_ydata()) == floats(values)
    assert ax.collections[0].get_offsets().tolist() == [[70, 0.21563125]]


def test_second_spin():
    ax = plots.second_spin(GAME, 65)
    heights = [bar.get_height() for bar in ax.patches]
    assert heights == floats(GAME.move_values(t)["stay"] for t in range(70, 101, 5))
    busts, stay, spin = ax.lines
    assert list(busts.get_xdata()) == list(range(40, 101, 5))
    assert stay.get_ydata()[0] == float(GAME.move_values(65)["stay"])
    assert spin.get_ydata()[0] == pytest.approx(sum(heights) / 20)


@pytest.mark.parametrize(("seat", "holders"), [(2, 1), (3, 1), (3, 2)])
def test_policy(seat, holders):
    moves = plots.policy(GAME, seat, holders=holders).collections[0].get_array()
    for total, row in zip(WHEEL, moves, strict=True):
        for best, drawn in zip(WHEEL, row, strict=True):
            previous = [best] * holders + [0] * (seat - 1 - holders)
            stay, spin = GAME.move_values(total, previous).values()
            assert drawn == (stay >= spin) + (stay > spin)


def test_crowds():
    games = [showcase.solve(players) for players in (2, 3, 4)]
    wheel, smooth = plots.thresholds(games).lines
    assert wheel.get_xydata().tolist() == [[2, 55], [3, 70], [4, 75]]
    assert smooth.get_ydata()[1] == 100 * showcase.continuous().thresholds[0]


def test_mistakes():
    first, second, third = plots.mistakes(GAME).lines
    on_65 = GAME.move_values(65)
    loss = 100 * (on_65["spin"] - on_65["stay"]) / 20
    assert dict(first.get_xydata())[65] == float(loss)
    assert dict(first.get_xydata())[70] == 0
    assert min(*second.get_ydata(), *third.get_ydata()) > 0


def test_shares():
    bars = plots.shares(GAME, [0.2, 0.3, 0.5]).patches
    expected = [*floats(GAME.win_probabilities), 0.2, 0.3, 0.5]
    assert [bar.get_y() + bar.get_height() for bar in bars] == pytest.approx(expected)


@pytest.mark.parametrize(
    "rules",
    [
        {"limit": 20},
        {"spins": 3, "bonus": 1},
        {"wheel": [3], "limit": 7},
        {"players": 2},
    ],
)
def test_figures_cope_with_other_rules(rules):
    game = showcase.solve(**{"wheel": [1, 2, 2, 3, 5], **rules})
    figures = [plots.crossover(game), plots.second_spin(game, 3), plots.mistakes(game)]
    figures.append(plots.policy(game, game.rules.players))
    assert all(ax.get_title("left") and ax.get_ylabel() for ax in figures)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: plots.crossover(70), "game must be a solution.* not 70"),
        (lambda: plots.crossover(showcase.solve(spins=1)), "spins .* not 1"),
        (lambda: plots.policy(GAME, 1), "seat .* 2 to 3, not 1"),
        (lambda: plots.second_spin(GAME, 0.65), "total .* not 0.65"),
        (lambda: plots.thresholds([]), "games must be"),
        (lambda: plots.shares(GAME, [30, 34, 36]), "observed share .* not 30"),
        (lambda: plots.shares(GAME, [0.3]), "observed .* 3 seats"),
    ],
)
def test_refusals(call, message):
    with pytest.raises((ValueError, TypeError), match=message):
        call()


def words(ax):
    return [ax.get_title("left"), *(text.get_text() for text in ax.texts)]


def key(ax):
    return [text.get_text() for text in ax.get_legend().texts]


@pytest.mark.parametrize("total", [0.35, 0.7])
def test_the_triangles_cover_a_rivals_chance_of_failing(total):
    two, three = showcase.continuous(2), showcase.continuous(3)
    ax = diagrams.triangles(style.axes(None), "", total, two.thresholds[0])
    sides = [np.ptp(triangle.get_xy(), axis=0) for triangle in ax.patches[1:]]
    fails = three.move_values(total)["stay"] / two.move_values(total)["stay"]
    assert sum(map(np.prod, sides)) / 2 == pytest.approx(fails)


def test_mistakes_count_the_bonus():
    rules = {"players": 2, "wheel": [1, 2, 3, 4], "limit": 4, "spins": 2, "bonus": 2}
    game = showcase.solve(**rules)
    for seat, line in enumerate(plots.mistakes(game).lines):
        for least, cost in line.get_xydata():
            seats = [game.strategy] * 2
            seats[seat] = lambda t, low=least: (
                "spin" if t.total < max(low, t.best) else "stay"
            )
            worth = Brute(**rules, strategies=seats).worth(seat + 1)
            assert cost == float(100 * (Brute(**rules).worth(seat + 1) - worth)) >= 0


def test_only_the_show_is_called_the_show():
    others = [
        showcase.solve(wheel=range(1, 21)),
        showcase.solve(bonus=1),
        showcase.solve(spins=3),
        showcase.solve(limit=120),
        showcase.solve(4),
        showcase.evaluate(["optimal", "optimal", lambda turn: "stay"]),
    ]
    assert "The show" not in words(plots.thresholds(others))
    assert "The show" in words(plots.thresholds([*others, GAME]))


def test_titles_follow_the_rules():
    def title(ax):
        return " ".join(ax.get_title("left").split())

    roomy = showcase.solve(wheel=[10, 20, 30], limit=100)
    assert title(plots.crossover(roomy)) == "On the top segment, spin again"
    lone = plots.crossover(showcase.solve(wheel=[30]))
    assert title(lone) == "Staying is best from 30¢"
    assert lone.get_xlabel() == "First spin (bust over 30¢)"
    assert title(plots.second_spin(GAME, 70)).endswith("best to stay")
    assert key(plots.policy(roomy, 2)) == ["Spin"]
    assert key(plots.policy(GAME, 3)) == ["Stay", "Either", "Spin"]
    timid = showcase.evaluate([lambda turn: "stay"] * 2)
    assert key(plots.shares(timid, [0.5, 0.5])) == ["Exact", "Observed"]


def test_the_continuous_wheel_is_drawn_with_its_own_spins():
    game = showcase.continuous(3, spins=None)
    least = game.thresholds[0]
    stay, spin = (dict(line.get_xydata()) for line in plots.crossover(game).lines[:2])
    assert stay[least] == pytest.approx(spin[least])
    for games in [game], [showcase.solve(spins=None)]:
        assert plots.thresholds(games).lines[-1].get_ydata()[0] == 100 * least
    assert "Seat 2: keep leads from 0.5706" in words(plots.policy(game, 2))


CROWDS = [showcase.solve(players) for players in (2, 3, 6, 12)]
EVERY_PLOT = {
    "crossover": (GAME,),
    "mistakes": (GAME,),
    "policy": (GAME, 3),
    "second_spin": (GAME, 65),
    "shares": (GAME, [0.3017, 0.3381, 0.3605]),
    "thresholds": (CROWDS,),
}


@pytest.mark.parametrize("name", plots.__all__)
def test_every_plot_suits_a_slide(name):
    plot, arguments = getattr(plots, name), EVERY_PLOT[name]
    with plt.style.context("dark_background"), plt.rc_context({"font.size": 22}):
        figure, (ax, other) = plt.subplots(1, 2, figsize=(16, 6), layout="constrained")
        assert plot(*arguments, ax=ax) is ax
        assert plot(*arguments, ax=other, title="Mine").get_title("left") == "Mine"
        figure.get_layout_engine().execute(figure)
        figure.set_layout_engine(None)  # once is enough
        for kind in ("svg", "pdf"):
            figure.savefig(io.BytesIO(), format=kind)
        figure.draw_without_rendering()
    assert not figure.legends
    labels = [text for text in ax.texts if text.get_text()]
    assert {text.get_color() for text in labels} <= {"white"}
    assert all(text.get_fontsize() > 16 for text in labels)
    boxes = [each.get_window_extent() for each in [*labels, ax.get_legend()] if each]
    assert not any(a.overlaps(b) for a, b in combinations(boxes, 2))
    assert ax.get_tightbbox().x1 < other.bbox.x0


def test_card():
    card = play.card().data
    assert card.startswith('<div class="card-page"')
    assert re.findall(r"stay: (\d+)|always stay", card) == [
        "70",
        "55",
        "70",
        "",
        "50",
        "70",
    ]
    assert "over 14.4% of a win: second player, ahead, <b>spin&nbsp;on&nbsp;55¢" in card


def test_game_data():
    data = play.data()
    assert len(json.dumps(data)) < 300_000
    assert sorted(data["wheel"]) == list(WHEEL)
    tie, alone = data["positions"]["50 50 1 0"], data["positions"]["5 0 0 0"]
    assert (tie["stay"], tie["spin"], tie["best"]) == (0.5, 0.5, "stay")
    assert (alone["stay"], alone.get("spin"), alone["best"]) == (1, None, "stay")
    assert data["positions"]["65 0 0 2"]["best"] == "spin"


def test_two_crossovers_on_one_plot():
    game = showcase.solve()
    ax = plots.crossover(game, label="First")
    plots.crossover(game, ax, previous=[50], label="Second")
    lines, names = ax.get_legend_handles_labels()
    assert names == ["First: Stay", "First: Spin", "Second: Stay", "Second: Spin"]
    assert len({line.get_color() for line in lines}) == 4
    for total, chance in lines[3].get_xydata():
        assert chance == float(game.move_values(total, [50])["spin"])
    assert "0.6000" in plots.crossover(showcase.continuous(), previous=[0.6]).get_title(
        "left"
    )
    with pytest.raises(ValueError, match="previous must be totals that leave a choice"):
        plots.crossover(game, previous=[0, 0])
