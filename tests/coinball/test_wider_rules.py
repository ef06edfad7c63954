"""Accuracy by move, and strategies that see the last move, in every call."""

from fractions import Fraction

import pandas as pd
import pytest

from riddler import coinball
from tests.coinball import brute
from tests.core.trusting import ask_only_once  # noqa: F401

RISKY = {"stakes": (2, 3), "accuracy": {"rush": 0.5, "pass": 0.4}}


def copycat(last):
    return last or "rush"


def opposite(left, lead, last):
    return "pass" if last == "rush" else "rush"


@pytest.mark.parametrize("seed", range(15, 95))  # the first are in test_anywhere.py
def test_every_exact_call_against_brute_force(seed):
    rules = brute.wider_rules(seed, longest=7)
    plain, best = brute.Game(**rules), brute.Game(**brute.for_solve(rules))
    assert coinball.evaluate(**rules) == plain.chance()
    assert coinball.outcomes(**rules) == plain.spreads()[0]
    marked = coinball.mark(**rules)
    assert (marked.yours, marked.best) == (plain.chance(), best.chance())
    assert marked.mistakes or marked.verdict == "perfect"
    game = coinball.solve(**brute.for_solve(rules))
    for left in game.turns():
        for lead in game.leads(left):
            assert game.move_values(left, lead) == best.move_values(left, lead)
    assert abs(coinball.long_game(**brute.for_solve(rules)) - best.chance()) < 1e-12


@pytest.mark.parametrize("seed", range(30))
def test_the_referee(seed):
    rules = brute.wider_rules(seed, longest=7)
    assert brute.Game(**rules).chance() in coinball.simulate(**rules, games=1500)


@pytest.mark.parametrize(
    "players", [("optimal", "pass"), ("rush", {"rush": 0.5, "pass": 0.5})]
)
def test_the_referee_in_batches(players):
    rules = dict(zip(("strategy", "opponent"), players, strict=True), tosses=9, **RISKY)
    assert coinball.evaluate(**rules) in coinball.simulate(**rules, games=50_000)


@pytest.mark.parametrize(
    ("rules", "value"),
    [
        (RISKY, 0.494307957615),
        ({"opponent": copycat}, 0.640046657668),
        (
            {"pattern": "A", "draw": 0, "accuracy": {"rush": 0.4, "pass": 0.5}},
            0.535740418396,
        ),
        (
            {"pattern": "A", "draw": 0, "accuracy": {"rush": 0.6, "pass": 0.5}},
            0.979659012815,
        ),
    ],
)
def test_values_from_a_separate_solver(rules, value):
    assert abs(coinball.solve(**rules).win_probability - value) < 1e-12
    assert abs(coinball.long_game(100, **rules) - value) < 2e-12


def test_a_long_game_is_trimmed_row_by_row():
    rules = {"tosses": 150, "opponent": copycat, "accuracy": {"rush": 0.5, "pass": 0.5}}
    assert (
        abs(coinball.long_game(**rules) - coinball.solve(**rules).win_probability)
        < 1e-12
    )


def test_doing_the_opposite_is_worth_a_half_if_draws_are_yours():
    assert coinball.evaluate(opposite, draw=1) == Fraction(1, 2)


def test_a_copycats_turn_needs_the_last_move():
    game, plain = (
        coinball.solve(4, copycat),
        brute.Game("optimal", 4, lambda left, lead, last: last),
    )
    assert game.value(3, 2, "pass") == plain.value(3, 2, "pass")
    with pytest.raises(TypeError, match="last must be 'rush' or 'pass', not None"):
        game.value(3, 2)


def test_a_mistake_names_the_last_move():
    assert (
        "lead=-1, last='rush', which" in coinball.mark(copycat, 2, "rush", False).report
    )


def test_a_repr_tells_a_pair_from_a_dict():
    assert "accuracy yours 50%, theirs 40%" in repr(
        coinball.solve(2, accuracy=(0.5, 0.4))
    )
    assert "accuracy rush 50%; pass 40%" in repr(coinball.solve(2, **RISKY))
    by_label = coinball.solve(2, accuracy=pd.Series({"Pass": 0.25, "rush": 0.5}))
    assert by_label.rules.accuracy == {"rush": (0.5, 0.5), "pass": (0.25, 0.25)}


@pytest.mark.parametrize(
    ("accuracy", "words"),
    [
        ({"rush": 0.5}, "one entry for each of 'rush', 'pass'"),
        ({}, "one entry for each"),
        ({"rush": 0.5, "punt": 0.5}, "each move in accuracy must be 'rush' or 'pass'"),
        ({"rush": 0.5, "pass": 40}, r"accuracy\['pass'\] must be a number from 0 to 1"),
        ({"rush": 0.5, "pass": (0.5,)}, r"accuracy\['pass'\] must be a chance, or two"),
    ],
)
def test_bad_accuracy(accuracy, words):
    with pytest.raises(ValueError, match=words):
        coinball.solve(accuracy=accuracy)
