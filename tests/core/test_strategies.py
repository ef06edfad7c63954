"""How any puzzle asks a reader's strategy for its move."""

import itertools
import random
from fractions import Fraction

import numpy as np
import pytest

from riddler import coinball, showcase
from riddler._core import checks
from riddler._core.strategies import Asker

MOVES = ("rush", "pass")
STATES = [(n,) for n in range(200)]


def answer(value):
    return Asker("opponent", lambda left: value, MOVES).steadily([(3,)])[0]


@pytest.mark.parametrize(
    ("given", "rush"),
    [
        ({"rush": 0.1, "pass": 0.9}, Fraction(1, 10)),
        ({"Pass": 2 / 3, " rush": 1 / 3}, Fraction(1, 3)),
        ({"rush": 0.7, "pass": 1 - 0.7}, Fraction(7, 10)),
        ({"rush": np.float64(0.25), "pass": Fraction(3, 4)}, Fraction(1, 4)),
    ],
)
def test_a_mix_means_what_was_typed(given, rush):
    assert answer(given) == {"rush": rush, "pass": 1 - rush}


def test_a_mix_of_one_move_is_that_move():
    assert answer({"rush": 0, "pass": 1}) == answer(np.str_("PASS")) == "pass"


@pytest.mark.parametrize(
    "bad",
    [None, "punt", ["rush"], {}, {"rush": 0.5}, {"punt": 1}, {"rush": 2, "pass": -1}],
)
def test_what_is_no_move_is_refused_with_its_state(bad):
    with pytest.raises((TypeError, ValueError), match=r"the result of opponent\(3\)"):
        answer(bad)


@pytest.mark.parametrize(
    "make",
    [
        lambda: random,
        lambda: np.random,
        lambda: random.Random(1),
        lambda: np.random.default_rng(1),
        lambda: np.random.RandomState(1),
    ],
)
def test_a_function_that_is_only_rarely_random_is_refused(make):
    random.seed(1)
    np.random.seed(1)
    generator = make()

    def strategy(left):
        return "pass" if left == 7 and generator.random() < 0.1 else "rush"

    with pytest.raises(ValueError, match=r"\(7\) gave .* {'rush': 0.5, 'pass': 0.5}"):
        Asker("opponent", strategy, MOVES).steadily(STATES)


def test_a_function_that_takes_turns_is_refused():
    moves = itertools.cycle(MOVES)
    with pytest.raises(ValueError, match="same answer"):
        Asker("opponent", lambda left: next(moves), MOVES).steadily(STATES)


def test_a_function_seeded_by_its_state_is_steady():
    def strategy(left):
        return random.Random(left).choice(MOVES)

    answers = Asker("opponent", strategy, MOVES).steadily(STATES)
    assert answers == list(itertools.starmap(strategy, STATES))


def test_two_thirds_as_a_float_gets_a_warning_and_a_decimal_does_not(recwarn):
    assert checks.rule("accuracy", 0.667) == Fraction(667, 1000)
    assert not recwarn
    with pytest.warns(UserWarning, match=r"write Fraction\(2, 3\)") as caught:
        assert checks.rule("accuracy", 2 / 3) == Fraction("0.6666666666666666")
    assert caught[0].filename == __file__


def test_a_function_of_the_wrong_arguments_is_told_which_it_gets():
    with pytest.raises(TypeError, match=r"of \(left, lead\), not of \(lead\)"):
        coinball.evaluate(lambda lead: "rush")
    with pytest.raises(TypeError, match=r"of \(turn\), not of \(total, best\)"):
        showcase.evaluate([lambda total, best: "stay", "optimal"])
