"""Whole distributions, and the marking of a reader's rule."""

from fractions import Fraction

import pytest

from bench.showcase import forward_pass
from riddler import showcase
from tests.core.trusting import ask_only_once  # noqa: F401
from tests.showcase.brute import Brute, arbitrary, small_game, small_rules

ENDS = showcase.outcomes()


def leaders(totals):
    return (max(totals),) * totals.count(max(totals))


def stay_from(least):
    return lambda turn: "stay" if turn.total >= max(least, turn.best) else "spin"


def test_the_show_keeps_its_known_values():
    assert ENDS.chance(lambda t: t.count(max(t)) > 1) == Fraction(7593059, 64000000)
    busts = [ENDS.map(lambda t, seat=seat: t[seat])[0] for seat in range(3)]
    assert busts == list(map(Fraction, ["0.2275", "0.2623", "0.316582546875"]))
    assert ENDS[100, 100, 100] == Fraction(50193, 64000000)
    assert (0, 0, 0) not in ENDS


def test_the_benchmarks_forward_pass_gives_the_same_distribution():
    assert forward_pass(showcase.solve().strategy) == dict(ENDS)


@pytest.mark.parametrize("seed", range(100, 150))
def test_outcomes_match_the_whole_tree_and_the_solution(seed):
    seats, rules = small_game(seed)
    ends = showcase.outcomes(seats, **rules)
    assert dict(ends) == Brute(len(seats), **rules, strategies=seats).outcomes()
    assert showcase.outcomes(seats, **rules, only="leaders") == ends.map(leaders)
    for i, chance in enumerate(showcase.evaluate(seats, **rules).win_probabilities):
        share = ends.map(lambda t, i=i: Fraction(t[i] == max(t), len(leaders(t))))
        assert share.mean() == chance
        own = showcase.outcomes(seats, **rules, only=i + 1)
        assert own == ends.map(lambda t, i=i: t[i])


def test_the_call_that_a_refusal_names_copes_with_ten_players():
    tops = showcase.outcomes(["optimal"] * 10, only="leaders")
    first = showcase.outcomes(["optimal"] * 10, only=1)
    assert max(map(len, tops)) == 10
    spun = range(5, showcase.solve(10).stay_from(), 5)
    assert first[0] == Fraction(sum(spun), 20 * 100)


@pytest.mark.parametrize("seed", range(203, 219))
def test_marks_match_the_whole_tree(seed):
    rules, strategy = small_rules(seed), arbitrary(seed)
    perfect, marks = showcase.solve(**rules).strategy, []
    for seat in range(1, rules["players"] + 1):
        seats = [perfect] * rules["players"]
        seats[seat - 1] = strategy
        marks.append(showcase.mark(strategy, **rules, seat=seat))
        assert marks[-1].yours == Brute(**rules, strategies=seats).worth(seat)
        assert marks[-1].best == Brute(**rules).worth(seat)
        assert ("Full marks" in marks[-1].report) == (marks[-1].yours == marks[-1].best)
    mean = showcase.mark(strategy, **rules).yours
    assert mean == sum(each.yours for each in marks) / len(marks)


def test_the_report_names_the_costliest_mistake():
    assert showcase.mark(stay_from(65), seat=1).report.splitlines() == [
        "3 players, 20 segments, 2 spins, bust over 100¢.",
        "Seat 1: your rule wins 30.74% (the best is 30.82%).",
        "It goes wrong in 1 position.",
        "Costliest mistake: in seat 1, on 65¢ (going first), you should spin. "
        "Staying is worth 16.32%, and spinning 17.86%.",
    ]
    assert "seat 3, on 65¢ (ahead), you should stay" in repr(
        showcase.mark(stay_from(70))
    )
    level = showcase.mark(stay_from(55), seat=2).report
    assert "on 55¢ (level with 1 rival), you should spin" in level

    def gives_up(turn):
        return "stay" if turn[:2] == (20, 80) else perfect(turn)

    perfect = showcase.solve().strategy
    assert "seat 3, on 20¢ (behind 80¢), you should spin" in repr(
        showcase.mark(gives_up)
    )


def test_perfect_play_gets_full_marks():
    for strategy in ["optimal", showcase.solve().strategy]:
        marked = showcase.mark(strategy)
        assert marked.yours == marked.best == Fraction(1, 3)
        assert marked.report.count("perfect") == 3


def test_outcomes_for_a_number_of_players():
    assert showcase.outcomes(players=2) == showcase.outcomes(["optimal"] * 2)
    with pytest.raises(ValueError, match="players, with these strategies, must be"):
        showcase.outcomes(["optimal"] * 3, players=2)
