"""Final leads, and the marking of a reader's strategy."""

from fractions import Fraction

import pytest

from riddler import coinball
from riddler._core.numbers import brief
from tests.coinball import brute
from tests.core.trusting import ask_only_once  # noqa: F401


@pytest.mark.parametrize("seed", range(100, 160))
def test_outcomes_against_a_plain_forward_pass(seed):
    rules = brute.random_rules(seed, longest=10)
    final = coinball.outcomes(**rules)
    assert dict(final) == brute.Game(**rules).spreads()[0]
    assert {type(lead) for lead in final} == {int}
    worth = final.chance(lambda lead: lead > 0) + rules["draw"] * final.get(0, 0)
    assert worth == coinball.evaluate(**rules)


@pytest.mark.parametrize("opponent", ["optimal", "rush", "pass"])
def test_fair_bets_average_nothing_and_win_what_solve_says(opponent):
    final = coinball.outcomes(opponent=opponent)
    assert final.mean() == 0
    worth = final.chance(lambda lead: lead > 0) + final[0] / 2
    assert worth == coinball.solve(opponent=opponent).win_probability


def test_a_tie_goes_to_the_move_that_is_named_first():
    assert list(coinball.outcomes(tosses=1)) == [-1, 1]
    for first in (True, False):
        final = coinball.outcomes(tosses=1, first=first, stakes={"pass": 2, "rush": 1})
        assert list(final) == [-2, 2]


@pytest.mark.parametrize("seed", range(300, 420))
def test_the_costliest_mistake(seed):
    rules = brute.random_rules(seed, longest=8)
    yours, best = brute.Game(**rules), brute.Game(**brute.for_solve(rules))
    costs, met = {}, {}
    for left, spread in yours.spreads().items():
        for lead, chance in spread.items():
            if left and yours.mine(left):
                worths = best.move_values(left, lead)
                chosen = sum(p * worths[m] for m, p in yours.mix(left, lead).items())
                costs[left, lead] = chance * (best.value(left, lead) - chosen)
                met[left, lead] = chance
    mark = coinball.mark(**rules)
    assert (mark.yours, mark.best) == (yours.chance(), best.chance())
    if rules["opponent"] != "optimal":  # who would change their play to suit yours
        assert sum(costs.values()) == mark.best - mark.yours
    if mark.yours == mark.best:
        assert "none does better" in mark.report
    else:
        wrong = sum(map(bool, costs.values()))
        assert f"wrong in {wrong} of the {len(costs)} position" in mark.report
        assert any(
            f"left={left}, lead={lead}, which comes up in "
            f"{brief(100 * met[left, lead])}%" in mark.report
            for (left, lead), cost in costs.items()
            if cost == max(costs.values())
        )


def test_a_near_miss_is_shown_with_enough_digits():
    best = coinball.solve().strategy
    mark = coinball.mark(lambda left, lead: "rush" if left == 100 else best(left, lead))
    assert "is 48.979%, and the best is 48.982%" in mark.report
    assert "left=100, lead=0, which comes up in 100% of games" in mark.report
    assert "'pass' would" in mark.report
    assert type(mark.yours) is Fraction
