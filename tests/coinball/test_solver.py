"""The exact solver against brute force and the chapter's proofs."""

import dataclasses
import io
from collections import Counter
from fractions import Fraction

import pandas as pd
import pytest

from riddler import coinball
from riddler.coinball.answer import answer
from riddler.coinball.plain import win_chance
from tests.answers import headlines
from tests.coinball import brute
from tests.core.trusting import ask_only_once  # noqa: F401


def test_short_games():
    found = [str(coinball.solve(n).win_probability) for n in (0, 1, 2, 3, 4, 10)]
    assert found == ["1/2", "1/2", "3/8", "9/16", "7/16", "477/1024"]


@pytest.mark.parametrize("first", [True, False])
@pytest.mark.parametrize("opponent", ["optimal", "rush", "pass"])
def test_the_plain_recurrence_agrees_exactly(opponent, first):
    for tosses in (0, 1, 7, 20):  # test_pages.py has the full game
        fast = coinball.solve(tosses, opponent, first).win_probability
        assert fast == win_chance(tosses, opponent, first)


@pytest.mark.parametrize("seed", range(700, 820))
def test_every_state_against_brute_force(seed):
    rules = brute.for_solve(brute.random_rules(seed, longest=7))
    game, plain = coinball.solve(**rules), brute.Game(**rules)
    lefts = range(game.tosses, -1, -1)
    states = [(left, lead) for left in lefts for lead in game.leads(left)]
    assert states == list(plain.states())
    assert list(game.turns()) == [left for left in lefts if left and plain.mine(left)]
    rows = []
    for left, lead in states:
        assert game.value(left, lead) == plain.value(left, lead)
        if left in game.turns():
            worths = plain.move_values(left, lead)
            best = tuple(m for m in worths if worths[m] == max(worths.values()))
            verdict = best[0] if len(best) == 1 else "either"
            verdict = "decided" if set(worths.values()) in ({0}, {1}) else verdict
            assert game.move_values(left, lead) == worths
            assert game.best_moves(left, lead) == best
            assert game.verdict(left, lead) == verdict
            chances = map(float, (worths[best[0]], *worths.values()))
            rows.append([left, lead, best[0], verdict, *chances])
        if (left, lead + 1) not in states:
            with pytest.raises(ValueError, match="lead"):
                game.value(left, lead + 1)
    assert game.policy().to_numpy().tolist() == rows


@pytest.mark.parametrize("accuracy", [0, 1, Fraction(2, 3), Fraction(3, 4)])
def test_numerators_never_overflow(accuracy):
    rules = {"opponent": "rush", "stakes": (1, 1), "accuracy": Fraction(accuracy)}
    game, plain = coinball.solve(42, **rules), brute.Game(tosses=42, **rules)
    assert all(game.value(*state) == plain.value(*state) for state in plain.states())


def test_a_near_certain_win_keeps_its_last_digit():
    game = coinball.solve(140, stakes=(1, 1))
    for left in range(58, 68, 2):  # where machine integers give way to Python's
        assert game.value(left, left) == 1 - Fraction(1, 2 ** (left + 1))


@pytest.mark.parametrize("opponent", ["optimal", "rush", "pass", brute.thumb])
def test_the_best_strategy_is_worth_what_it_claims(opponent):
    game = coinball.solve(20, opponent)
    assert coinball.evaluate(game.strategy, 20, opponent) == game.win_probability


def verdicts(game):
    return {(n, d): game.verdict(n, d) for n in game.turns() for d in game.leads(n)}


@pytest.mark.parametrize(
    ("opponent", "first", "count"),
    [
        ("pass", True, 828),
        ("pass", False, 767),
        ("rush", True, 22),
        ("rush", False, 0),
        ("optimal", True, 0),
        ("optimal", False, 0),
    ],
)
def test_where_the_rule_of_thumb_fails(opponent, first, count):
    found = verdicts(coinball.solve(100, opponent, first))
    failures = [
        state
        for state, verdict in found.items()
        if state[1] and verdict in ("rush", "pass") and verdict != brute.thumb(*state)
    ]
    assert len(failures) == count
    assert list(found.values()).count("decided") > len(found) / 2


def test_two_tosses_from_the_end_against_the_passer():
    game = coinball.solve(opponent="pass")
    assert game.move_values(2, 1) == {"rush": Fraction(5, 8), "pass": Fraction(3, 4)}
    assert game.move_values(2, -1) == {"rush": Fraction(3, 8), "pass": Fraction(1, 4)}
    assert [game.best_moves(2, lead) for lead in (-1, 0, 1)] == [
        ("rush",),
        ("rush", "pass"),
        ("pass",),
    ]
    assert [game.strategy(2, lead) for lead in (-1, 0, 1)] == ["rush", "rush", "pass"]
    assert [game.verdict(2, d) for d in (-5, 0, 5)] == ["decided", "either", "decided"]


def test_a_level_score_against_a_perfect_opponent():
    game = coinball.solve()
    passes = [left for left in game.turns() if game.verdict(left, 0) == "pass"]
    assert passes == list(range(100, 11, -4))


@pytest.mark.parametrize("tosses", [2, 4, 6, 30, 100, 150])
def test_the_edge_lies_between_its_proved_bounds(tosses):
    margins = Counter({0: Fraction(1)})  # after all but one pair of rush and pass
    for _ in range(tosses // 2 - 1):
        before, margins = margins, Counter()
        for margin, chance in before.items():
            for step in (-3, -1, 1, 3):
                margins[margin + step] += chance / 4
    edge = coinball.solve(tosses, first=False).win_probability - Fraction(1, 2)
    one_or_two_down = sum(margins[margin] for margin in (-3, -2, -1, 0)) / 2
    assert 0 < (margins[0] + margins[1]) / 8 <= edge <= one_or_two_down / 4


def test_the_defaults_are_the_puzzle_as_posed():
    assert coinball.evaluate("optimal") == pytest.approx(0.489818590457, abs=5e-13)


def test_the_seats_share_one_win():
    first, second = (coinball.solve(31, first=seat) for seat in (True, False))
    assert first.win_probability + second.win_probability == 1


def test_a_solution_is_immutable_and_prints_briefly():
    game = coinball.solve(1, brute.thumb, first=False)
    text = "Solution(1 toss, calling second against a function: 0.5000000000)"
    assert repr(game) == text
    assert repr(coinball.solve(2)) == (
        "Solution(2 tosses, calling first against 'optimal': 0.3750000000)"
    )
    with pytest.raises(dataclasses.FrozenInstanceError):
        game.win_probability = 1


def test_turns_are_a_tuple_in_any_pattern():
    assert coinball.solve(5).turns() == (5, 3, 1)
    assert coinball.solve(5, pattern="ABBA").turns() == (5, 2, 1)


def test_the_policy_survives_a_csv_file():
    policy = coinball.solve(20, "pass").policy()
    file = io.StringIO(policy.to_csv(index=False))
    pd.testing.assert_frame_equal(pd.read_csv(file), policy)
    assert list(coinball.solve(0).policy()) == list(policy)


def test_a_float_for_two_thirds_warns_and_still_prints():
    with pytest.warns(UserWarning, match=r"Fraction\(2, 3\)"):
        game = coinball.solve(300, stakes=(1, 1), accuracy=2 / 3, lead=1)
    for chance in (game.win_probability, game.move_values(300, 1)["rush"]):
        assert len(str(chance)) > 2 * 4300
    exact = coinball.solve(300, stakes=(1, 1), accuracy=Fraction(2, 3), lead=1)
    assert repr(game) == repr(exact)
    assert game._repr_html_() == exact._repr_html_()


def test_the_headline_answer():
    assert headlines(answer()) == ["60.18%", "55.83%", "choose to call last", "51.02%"]
