"""A reader's own strategies: mixes, random functions, and solutions handed on."""

import pickle
import random
from fractions import Fraction
from functools import partial

import numpy as np
import pytest

from riddler import coinball
from tests.coinball import brute


def flip(left, lead):
    return random.choice(["rush", "pass"])


@pytest.mark.parametrize(
    "call",
    [
        partial(coinball.solve, 10, flip),
        partial(coinball.solve, 1, flip, first=False),
        partial(coinball.long_game, 10, flip),
        partial(coinball.evaluate, flip, 10, "rush"),
        partial(coinball.outcomes, flip, 10, "rush"),
        partial(coinball.outcomes, "rush", 10, flip),
        partial(coinball.mark, flip, 10),
        partial(coinball.simulate, "optimal", 10, flip),
        partial(coinball.simulate, flip, 10, "optimal"),
    ],
)
def test_a_random_function_is_refused_where_it_would_be_taken_as_fixed(call):
    with pytest.raises(ValueError, match=r"return the mix.*'rush': 0.5, 'pass': 0.5"):
        call()


def test_a_random_function_is_played_as_the_mix_that_it_makes():
    random.seed(1)
    exact = coinball.evaluate(brute.thumb, 4, {"rush": 0.5, "pass": 0.5})
    assert exact in coinball.simulate(brute.thumb, 4, flip, games=20_000)


def test_decimals_in_a_mix_mean_what_was_typed():
    typed = coinball.evaluate(lambda *_: {"Rush": 0.7, "pass": 1 - 0.7}, 6)
    exact = {"rush": Fraction(7, 10), "pass": Fraction(3, 10)}
    assert typed == brute.Game(exact, 6).chance()


@pytest.mark.parametrize(
    "mix", [{"rush": 0.5}, {"punt": 1}, {}, {"rush": 2, "pass": -1}]
)
def test_a_bad_mix(mix):
    for opponent in (mix, lambda *_: mix):
        with pytest.raises(ValueError, match=r"opponent.* must be"):
            coinball.solve(4, opponent)


@pytest.mark.parametrize("seed", range(50))
def test_a_solutions_strategy_is_right_whoever_it_meets(seed):
    rules = brute.for_solve(brute.random_rules(seed, longest=7))
    game, plain = coinball.solve(**rules), brute.Game(**rules)
    for left, lead in brute.Game(**rules | {"opponent": "optimal"}).states():
        if left in game.turns():
            assert {game.strategy(left, lead): 1} == plain.mix(left, lead)


def test_misjudging_the_opponent():
    plain = brute.Game(tosses=24, opponent="rush")
    expected = brute.Game(plain.mix, 24, "pass").chance()
    for rusher in ("rush", lambda left, lead: "rush"):
        strategy = coinball.solve(24, rusher).strategy
        assert coinball.evaluate(strategy, 24, "pass") == expected
    assert (
        0.5
        < coinball.evaluate(coinball.solve(opponent="rush").strategy, opponent="pass")
        < 0.55
    )


def test_a_function_need_only_answer_where_it_can_find_itself():
    states = brute.Game(tosses=8, opponent="pass").states()
    known = {(left, -lead): "pass" for left, lead in states}
    game = coinball.solve(8, lambda left, lead: known[left, lead])
    assert game.win_probability == coinball.solve(8, "pass").win_probability
    assert 0 < coinball.evaluate(game.strategy, 8, "rush") < 1


def test_evaluate_asks_only_about_states_that_can_occur():
    asked = set()

    def opponent(left, lead):
        asked.add((left, -lead))
        return brute.thumb(left, lead)

    coinball.evaluate("optimal", 12, opponent, stakes=(6, 2))
    states = brute.Game("optimal", 12, brute.thumb, stakes=(6, 2)).states()
    level = (11, 0)  # asked first, to catch a memory, and free to fail
    assert asked == {level} | {(left, lead) for left, lead in states if left % 2}


def test_results_pickle_and_keep_no_function():
    move = ["pass"]
    game = coinball.solve(10, lambda left, lead: move[0], lead=1)
    move[0] = "rush"
    copy, strategy = pickle.loads(pickle.dumps((game, game.strategy)))
    passer = coinball.solve(10, "pass", lead=1)
    assert repr(copy) == repr(game)
    assert copy.policy().equals(passer.policy())
    worth = partial(coinball.evaluate, tosses=10, opponent="rush", lead=1)
    assert worth(strategy) == worth(passer.strategy)
    for call in (coinball.outcomes, coinball.mark, coinball.simulate):
        result = call(lambda *_: np.str_("pass"), 4)
        assert pickle.loads(pickle.dumps(result)) == result


@pytest.mark.parametrize("opponent", ["rush", "optimal"])
def test_a_memory_that_the_very_first_lead_would_set_is_refused(opponent):
    leads = []

    def once_ahead(left, lead):
        leads.append(lead)
        return "pass" if max(leads) > 0 else "rush"

    with pytest.raises(ValueError, match="chance or memory"):
        coinball.evaluate(once_ahead, tosses=12, opponent=opponent, first=False)


def test_a_near_miss_at_last_is_told_the_name():
    with pytest.raises(TypeError, match="may be named last"):
        coinball.evaluate(lambda left, lead, previous: "rush")
