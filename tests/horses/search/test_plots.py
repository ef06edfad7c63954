"""The numbers drawn are the solver's."""

import math

import pytest

from riddler.horses import Knowledge, Track, cards, diagrams, seven_race_plan
from riddler.horses.search import plots


def test_weights_run_from_the_counting_bound_to_one():
    track = Track(range(25))
    seven_race_plan(track.race)
    ax = plots.weights(Knowledge(track.history))
    fastest, gap, weight = (list(line.get_ydata()) for line in ax.lines)
    start = 22 + math.log(600, 5)
    assert fastest == pytest.approx([start, 0])
    assert list(ax.lines[0].get_xdata()) == pytest.approx([0, start / 4])
    assert gap == pytest.approx([0, start - 6 * 4])
    # After race six: A2 leads with rivals A3 and B1, or B1 with A2, B2 and C1.
    expected = [22 + math.log(600, 5), math.log(5 + 25, 5), 0]
    assert [weight[0], *weight[6:]] == pytest.approx(expected)
    assert ax.get_title("left") == "The weight rules out 6 races"


@pytest.mark.parametrize(
    ("history", "size", "lanes"),
    [
        (cards.day(1, ["A2 A3 B1 B2 C1"]), 25, 5),
        ([(0, 2, 3, 4), (1, 2)], 5, 4),  # third place is settled before the first two
        ([(0, 1)], 3, 5),  # the last place goes without saying
    ],
)
def test_the_dots_are_the_weights_that_the_book_defines(history, size, lanes):
    dots = plots.weights(Knowledge(history, size), lanes=lanes).lines[-1].get_ydata()
    for races in range(len(history) + 1):
        fronts = diagrams.rivals(Knowledge(history[:races], size)).values()
        weight = sum(lanes ** (len(rivals) - 1) for rivals in fronts)
        assert lanes ** dots[races] == pytest.approx(weight)


def test_each_plot_follows_the_goal_and_takes_a_title():
    heat = Knowledge([(0, 1, 2)], horses=5, places=3)
    for goal, leads in [("order", 20), ("place", 10)]:
        ax = plots.weights(heat, lanes=3, goal=goal, title="Mine")
        assert ax.lines[-1].get_ydata()[0] == pytest.approx(2 + math.log(leads, 3))
        assert ax.get_title("left") == "Mine"


@pytest.mark.parametrize(
    ("plot", "data", "options", "message"),
    [
        (plots.weights, [(0, 1)], {}, "knowledge must be a Knowledge"),
        (plots.weights, Knowledge(), {}, "races in knowledge must be .* not 0"),
        (plots.weights, Knowledge([range(5)]), {"lanes": 4}, "lanes must be .* 5 to"),
    ],
)
def test_bad_input_is_refused(plot, data, options, message):
    with pytest.raises((TypeError, ValueError), match=message):
        plot(data, **options)
