import ast
import re

import pytest

from riddler import horses
from riddler.horses import Track, adversary, mark
from riddler.horses.search.merging import ranking_plan

from .helpers import winner_stays_on


def test_a_best_plan_is_proved():
    marked = mark(ranking_plan(5, 2), 5, 2, 5)
    assert (marked.yours, marked.best) == (7, 7)
    assert re.fullmatch(
        r"Proved: .* at most 7 races.\nNo plan does better.", repr(marked)
    )


def test_a_slow_plan_is_told_what_to_aim_at():
    marked = mark(lambda race: ranking_plan(5, 2)(race)[2:3], 5, 2, 3, goal="place")
    assert (marked.yours, marked.best) == (7, 6)
    assert marked.report.endswith("The best plan needs 6 races.")


@pytest.mark.parametrize("disguise", [lambda plan: plan, horses.blindfold])
def test_a_wrong_plan_gets_the_field_that_beats_it(disguise):
    marked = mark(disguise(winner_stays_on))
    named, order, podium = map(
        ast.literal_eval, re.findall(r"\([\d, ]+\)", marked.report)
    )
    assert disguise(winner_stays_on)(Track(order).race) == named != podium == order[:3]
    assert (marked.yours, marked.best) == (None, 7)


def test_a_plan_with_too_many_outcomes_is_not_called_proved():
    def keep_the_best_three(race):
        podium = race(range(5))[:3]
        for first in range(5, 25, 2):
            podium = race([*podium, first, first + 1])[:3]
        return podium

    marked = mark(keep_the_best_three)
    assert marked.yours is None
    assert re.match(r"Not proved.* 909 random outcomes, .* 11 races", marked.report)


def test_an_unknown_best_is_given_as_a_range(monkeypatch):
    monkeypatch.setattr(adversary, "QUICK_SECONDS", 1e-9)
    marked = mark(lambda race: range(25), places=25)
    assert marked.best is None
    assert marked.report.endswith("from 13 to 19 races.")


def test_a_broken_rule_is_an_error():
    with pytest.raises(ValueError, match="at most 5"):
        mark(lambda race: race(range(6)))
    with pytest.raises(TypeError, match="plan must be a function"):
        mark([0, 1, 2])
