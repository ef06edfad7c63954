"""What is plainly meant works; the rest is refused in words that help."""

import re
from fractions import Fraction
from functools import partial

import numpy as np
import pandas as pd
import pytest

from riddler import coinball
from riddler.coinball import limits
from riddler.coinball.rules import read_player
from tests.coinball import brute
from tests.coinball.helpers import rules_of
from tests.core.trusting import ask_only_once  # noqa: F401

LONG_MIX = {"rush": Fraction(1, 3**40), "pass": 1 - Fraction(1, 3**40)}
CALLS = [
    coinball.solve,
    partial(coinball.evaluate, "rush"),
    partial(coinball.outcomes, "rush"),
    partial(coinball.mark, "rush"),
    coinball.long_game,
    partial(coinball.simulate, "rush", games=20),
]


@pytest.mark.parametrize("pair", [list, np.array, pd.Series, iter])
def test_what_is_plainly_meant(pair):
    game = coinball.solve(np.int64(6), " Rush", np.True_, pair([1, 3.0]), 0.55)
    exact = coinball.solve(6, "rush", True, (1, 3), Fraction(11, 20))
    assert game.win_probability == exact.win_probability
    assert game.move_values(np.int8(2), 0.0) == exact.move_values(2, 0)


def test_a_strategy_may_be_loosely_spelt():
    assert coinball.evaluate(lambda *_: np.str_("PASS "), 6) == coinball.evaluate(
        "pass", 6
    )


def test_a_common_factor_in_the_stakes_costs_nothing():
    game = coinball.solve(stakes=(10**9, 2 * 10**9))
    assert game.move_values(4, -(10**9)) == coinball.solve().move_values(4, -1)


@pytest.mark.parametrize("call", CALLS)
@pytest.mark.parametrize(
    ("name", "value", "error"),
    [
        ("tosses", -1, ValueError),
        ("tosses", 2.5, ValueError),
        ("tosses", float("nan"), ValueError),
        ("tosses", True, TypeError),
        ("tosses", "100", TypeError),
        ("opponent", "punt", ValueError),
        ("opponent", None, TypeError),
        ("first", "no", TypeError),
        ("first", 2, TypeError),
        ("stakes", 2, TypeError),
        ("stakes", (1,), ValueError),
        ("stakes", (1, 2, 3), ValueError),
        ("accuracy", 55, ValueError),
        ("accuracy", 1.5, ValueError),
        ("accuracy", -0.1, ValueError),
        ("accuracy", "0.5", TypeError),
        ("accuracy", (0.5,), ValueError),
        ("accuracy", {0.4, 0.6}, TypeError),
        ("stakes", {}, ValueError),
        ("lead", 0.5, ValueError),
        ("lead", None, TypeError),
        ("draw", 2, ValueError),
        ("draw", "win", TypeError),
        ("pattern", "", ValueError),
        ("pattern", "ABC", ValueError),
        ("pattern", "BA", ValueError),
        ("pattern", ["A"], TypeError),
        ("accuracy", True, TypeError),
    ],
)
def test_a_refusal_names_the_argument_and_its_value(call, name, value, error):
    message = f"^{name} must be (?!None).*, not {re.escape(repr(value))}$"
    with pytest.raises(error, match=message):
        call(**{"tosses": 4, name: value})


@pytest.mark.parametrize("stake", [0, -1, 1.5])
def test_a_bad_stake(stake):
    with pytest.raises(ValueError, match=f"^each of stakes must be .*, not {stake}"):
        coinball.solve(stakes=(1, stake))


@pytest.mark.parametrize("move", ["optimal", " Either", "decided", "", 3])
def test_a_bad_name_for_a_move(move):
    with pytest.raises(ValueError, match=r"^each move in stakes must be a name"):
        coinball.solve(stakes={"rush": 1, move: 2})


def test_only_the_named_moves_can_be_made():
    with pytest.raises(ValueError, match="'optimal', 'run', 'throw' or a function"):
        coinball.solve(opponent="rush", stakes={"run": 1, "throw": 2})


@pytest.mark.parametrize(
    ("name", "value"), [("games", 0), ("games", 1.5), ("seed", -1), ("seed", 0.5)]
)
def test_bad_sampling(name, value):
    with pytest.raises(ValueError, match=f"^{name} must be"):
        coinball.simulate(**{name: value})


@pytest.mark.parametrize("call", CALLS)
@pytest.mark.parametrize("nonsense", ["punt", "optimal", None, 2, ("rush",)])
def test_a_strategy_that_returns_nonsense(call, nonsense):
    message = r"result of opponent\(left=1, lead=0\) must be 'rush', 'pass' or a dict"
    with pytest.raises((ValueError, TypeError), match=message):
        call(tosses=1, first=False, opponent=lambda left, lead: nonsense)


@pytest.mark.parametrize("call", [coinball.evaluate, coinball.simulate])
def test_your_own_strategy_is_checked_too(call):
    with pytest.raises(
        ValueError, match=r"^strategy must be .* function of \(left.* mix"
    ):
        call("punt")
    with pytest.raises(TypeError, match=r"result of strategy\(left=1, lead=0\)"):
        call(lambda left, lead: None, tosses=1)


@pytest.mark.parametrize("call", CALLS)
def test_an_exception_in_a_strategy_arrives_unchanged(call):
    mine = KeyError("mine")

    def broken(left, lead):
        raise mine

    with pytest.raises(KeyError) as caught:
        call(tosses=4, opponent=broken)
    assert caught.value is mine


@pytest.mark.parametrize(
    ("state", "message"),
    [
        ((101, 0), "left must be a whole number from 0 to 100, not 101"),
        ((-2, 0), "left must be a whole number from 0 to 100, not -2"),
        ((0, 0), "left must be your turn, which is an even number above 0, not 0"),
        ((3, 0), "left must be your turn, which is an even number above 0, not 3"),
        ((100, 1), "lead must be one that can occur with 100 left (0), not 1"),
        ((98, 5), "with 98 left (-4, -3, -1, 0, 1, 3, 4), not 5"),
        ((2, -999), "(from -196 to 196: see leads(2)), not -999"),
        ((2, 10**50), "not about 10**50"),
        ((2, 0.5), "lead must be a whole number, not 0.5"),
    ],
)
@pytest.mark.parametrize("method", ["move_values", "best_moves", "verdict", "strategy"])
def test_a_state_that_cannot_occur_or_is_not_yours(method, state, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        getattr(coinball.solve(opponent="pass"), method)(*state)


def test_a_move_that_was_asked_for_before_is_still_checked():
    game = coinball.solve(2, lead=1)
    assert game.strategy(2, 1) == game.strategy(2, 1) == game.strategy(2, 1.0) == "rush"
    with pytest.raises(TypeError, match="lead must be a whole number, not True"):
        game.strategy(2, True)


def test_the_second_caller_has_the_odd_turns():
    game = coinball.solve(4, first=False)
    with pytest.raises(ValueError, match="an odd number"):
        game.best_moves(2, 0)
    with pytest.raises(ValueError, match=re.escape("one of [4, 1], not 2")):
        coinball.solve(4, pattern="ABBA").strategy(2, 0)
    for left in (-1, 5):
        with pytest.raises(ValueError, match=r"^left must be"):
            game.leads(left)


@pytest.mark.parametrize(
    ("call", "rules", "advice"),
    [
        (coinball.solve, {"tosses": 2300}, "^tosses=2300 .* at most 2,0.*long_game"),
        (coinball.solve, {"tosses": 10**5000}, "long_game"),
        (coinball.solve, {"stakes": (1, 10**9)}, r"stakes=\(1, 1000000000\)"),
        (coinball.solve, {"tosses": 1000, "accuracy": 0.123456789123}, "long_game"),
        (CALLS[1], {"tosses": 10**6}, "simulate"),
        (coinball.outcomes, {"tosses": 3000}, "long_game.*simulate"),
        (coinball.solve, {"tosses": 1000, "opponent": lambda *_: LONG_MIX}, "mixes"),
        (coinball.solve, {"tosses": 1000, "draw": Fraction(1, 10**5000)}, "too large"),
        (coinball.long_game, {"tosses": 10**6, "opponent": LONG_MIX}, "most 300,000"),
        (coinball.long_game, {"tosses": 9, "stakes": (1, 10**400)}, "at most 0$"),
        (coinball.long_game, {"tosses": 1_500_001}, "at most 1,500,000"),
        (coinball.long_game, {"tosses": 10**5000}, "at most 1,500,000"),
        (coinball.long_game, {"tosses": 10**6, "stakes": (1, 4)}, "at most 981,"),
        (coinball.long_game, {"tosses": 100, "stakes": (1, 10**5)}, "at most 5$"),
        (coinball.long_game, {"tosses": 10**5, "opponent": brute.thumb}, "most 31,"),
        (
            coinball.long_game,
            {"tosses": 10**5, "opponent": brute.thumb, "accuracy": 0.9},
            "most 17,",
        ),
        (coinball.simulate, {"games": 10**6 + 1}, "games=1000001 times tosses=100 "),
        (coinball.simulate, {"games": 10**9, "tosses": 0}, "at most 100,000,000"),
    ],
)
def test_past_the_limit(call, rules, advice):
    with pytest.raises(ValueError, match=advice):
        call(**rules)


def test_the_limits_are_as_documented(monkeypatch):
    assert limits.table_fits(rules_of(2055))
    assert limits.table_fits(rules_of(1200, accuracy=0.55))
    assert limits.table_fits(rules_of(100, stakes=(1, 2200)))
    assert limits.long_game_fits(rules_of(1_500_000, accuracy=0.55), "optimal")
    rules = rules_of(31_367)
    assert limits.long_game_fits(rules, read_player("opponent", brute.thumb, rules))
    monkeypatch.setattr(limits, "MOST_QUESTIONS", 100)
    assert coinball.simulate(tosses=10, games=10).games == 10
