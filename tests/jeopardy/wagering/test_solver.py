"""Final Jeopardy!, against a plain linear program, the referee and published wagers."""

import pickle
import random
from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod

import pandas as pd
import pytest

from riddler import Distribution
from riddler.jeopardy import final
from riddler.jeopardy.wagering import safest_mixes
from riddler.jeopardy.wagering.rules import Finalist

from . import plain as plain_final
from .referee import best_final_chance

HALF = Fraction(1, 2)


def accuracies(chance, count):
    return [Fraction(chance.randint(0, 10), 10) for _ in range(count)]


def assert_certified(game):
    assert sum(game.win_probabilities) == 1
    for seat, score in enumerate(game.scores):
        assert set(game.wagers[seat]) <= set(range(score + 1))
        assert best_final_chance(game, seat) == game.win_probabilities[seat]


@pytest.mark.parametrize("seed", range(40))
def test_against_a_linear_program(seed):
    chance = random.Random(seed)
    scores = [first := chance.randint(0, 9), max(first + chance.randint(-3, 3), 0)]
    accuracy = accuracies(chance, 2)
    game = final(scores, accuracy=accuracy)
    assert game.win_probabilities[0] == plain_final.value(scores, accuracy)
    assert_certified(game)


@pytest.mark.parametrize("seed", range(24))
def test_the_referee_certifies_larger_games(seed):
    chance = random.Random(seed)
    gap = chance.choice([1, 2, 3, 50, 200])
    lead = gap * chance.randint(2, 12) + chance.choice([0, gap - 1, gap // 2])
    assert_certified(final([lead, lead - gap], accuracy=accuracies(chance, 2)))


def test_the_referee_rejects_a_pair_that_is_not_minimax():
    game = final(
        [200, 140], [{0: HALF, 120: HALF}, {0: Fraction(1, 3), 120: Fraction(2, 3)}]
    )
    assert best_final_chance(game, 0) == game.win_probabilities[0]
    assert best_final_chance(game, 1) > game.win_probabilities[1]


def test_the_staircase_and_its_mixes():
    for lead in [*range(1, 13), 29, 40]:
        for gap in range(1, lead + 1):
            game, n = final([lead, lead - gap]), lead // gap
            ladder = Distribution(Counter(abs(n - 1 - 2 * j) * gap for j in range(n)))
            assert game.win_probabilities[0] == HALF + HALF / n
            assert game.wagers == (ladder, ladder)
            assert_certified(game)
    assert_certified(final([2000, 1980]))
    assert final([2000, 1999]).win_probabilities[0] == HALF + HALF / 2000


def test_values_from_a_separate_solver():
    def leader(*scores, accuracy):
        return final(scores, accuracy=accuracy).win_probabilities[0]

    assert leader(20_000, 14_000, accuracy=(0.4, 0.7)) == Fraction(23, 44)
    assert leader(9000, 9000, accuracy=(0.6, 0.5)) == Fraction(11, 20)
    # That solver's 3881/9394 is the nearest simple fraction, and not quite the value.
    exact = plain_final.value([10, 9], [Fraction(2, 5), Fraction(7, 10)])
    assert leader(20_000, 18_000, accuracy=(0.4, 0.7)) == exact
    assert exact.limit_denominator(10_000) == Fraction(3881, 9394)


@pytest.mark.parametrize(
    ("scores", "leaders", "most"),
    [((8000, 5700, 2700), 3401, 299), ((26_600, 23_400, 11_000), 20_201, 1399)],
)
def test_published_wagers(scores, leaders, most):
    game = final(scores, [leaders, "optimal", scores[2]])
    (_, best), (drop, _), *_ = game.chances(2).items()
    assert (drop - 1, best) == (most, HALF)
    assert best == game.win_probabilities[1] == best_final_chance(game, 1)


@pytest.mark.parametrize("seed", range(30))
def test_given_mixes_and_the_lowest_best_reply(seed):
    chance = random.Random(seed)
    scores = [chance.randint(0, 8) for _ in range(chance.randint(2, 3))]
    accuracy, seat = accuracies(chance, len(scores)), chance.randrange(len(scores))
    mixes = [Distribution(Counter(chance.choices(range(s + 1), k=3))) for s in scores]

    def plain(mixes, who):
        return sum(
            prod(m[w] for m, w in zip(mixes, wagers, strict=True))
            * plain_final.chances(scores, wagers, accuracy)[who]
            for wagers in product(*mixes)
        )

    game = final(scores, mixes, accuracy)
    assert list(game.win_probabilities) == [plain(mixes, i) for i in range(len(scores))]
    worth = [
        plain([*mixes[:seat], {w: 1}, *mixes[seat + 1 :]], seat)
        for w in range(scores[seat] + 1)
    ]
    steps = game.chances(seat + 1)
    assert worth == [steps[max(s for s in steps if s <= w)] for w in range(len(worth))]
    reply = final(scores, [*mixes[:seat], "optimal", *mixes[seat + 1 :]], accuracy)
    assert dict(reply.wagers[seat]) == {worth.index(max(worth)): 1}
    assert reply.win_probabilities[seat] == max(worth) == best_final_chance(game, seat)


@pytest.mark.parametrize("accuracy", [(HALF, HALF), (Fraction(2, 5), Fraction(7, 10))])
def test_a_gap_too_small_is_refused_with_true_bounds(accuracy):
    with pytest.raises(
        ValueError, match=r"apart.*not \$1\. .*from [\d.]+% to [\d.]+%$"
    ):
        final([100_000, 99_999], accuracy=accuracy)
    low, high = safest_mixes.rough_bounds(*map(Finalist, (300, 280), accuracy))
    chance = final([300, 280], accuracy=accuracy).win_probabilities[0]
    assert low <= chance <= high < low + 0.04


def test_a_refusal_names_the_narrowest_gap_that_is_solved():
    with pytest.raises(ValueError, match=r"at least \$40 apart.*not \$39\."):
        final([20_000, 19_961], accuracy=0.6)
    assert final([20_000, 19_960], accuracy=0.6).win_probabilities[0] > 0.6


@pytest.mark.parametrize("scores", [(1000, 999), (999, 1000)])
@pytest.mark.parametrize("other", [0, Fraction(3, 10), 1])
@pytest.mark.parametrize("sure", [0, 1])
def test_no_gap_is_too_small_for_someone_sure_of_their_answer(scores, other, sure):
    assert_certified(final(scores, accuracy=(sure, other)))


def test_a_leader_who_is_never_wrong_covers():
    game = final([20_000, 19_999], accuracy=1)
    assert (game.win_probabilities, game.wagers[0]) == ((1, 0), {19_999: 1})


@pytest.mark.filterwarnings("error")
def test_a_float_too_long_to_solve_is_taken_for_its_fraction():
    scores, thirds = [20_000, 19_000], [Fraction(2, 3), Fraction(1, 3)]
    assert final(scores, accuracy=2 / 3) == final(scores, accuracy=thirds[0])
    assert final(scores, accuracy=[2 / 3, 1 / 3]) == final(scores, accuracy=thirds)
    with pytest.warns(UserWarning, match="exactly that decimal"):
        assert final([3, 1], accuracy=2 / 3).accuracy[0] == Fraction(str(2 / 3))


def test_what_people_type():
    names = pd.Series({"Emma": 1000, "James": 600})
    game = final(
        names, pd.Series({"James": {0: 1 / 3, 600.0: 2 / 3}, "Emma": " Optimal"})
    )
    assert game == final(
        [1000, 600], ["optimal", {0: Fraction(1, 3), 600: Fraction(2, 3)}]
    )
    assert pickle.loads(pickle.dumps(game)) == game
    assert game._repr_html_().count("<figure") == 2


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (
            ([3, 2, 1],),
            "at most one 'optimal' of three, not 3.*best reply.*minimax pair",
        ),
        (
            ([3, 2, 1], ["optimal", "optimal", 0]),
            "at most one 'optimal' of three, not 2",
        ),
        (([3],), "scores must be a list of two or three"),
        (([4, 3, 2, 1],), "scores must be a list of two or three"),
        (([3, -1],), "each of scores must be a whole number of dollars from 0"),
        (([3, 2], [1]), "wagers must be a list with one wager for each of the 2"),
        (([3, 2], "optimal"), "wagers must be a list"),
        (
            ([3, 2], [1, 3]),
            r"wagers\[1\] must be a whole number of dollars from 0 to 2",
        ),
        (([3, 2], [1, "all"]), r"wagers\[1\] must be 'optimal' or an amount"),
        (([3, 2], [{1: 0.5}, 0]), r"wagers\[0\] must be chances that add up to 1"),
        (([3, 2], [{4: 1}, 0]), r"each wager in wagers\[0\] must be"),
        (([3, 2], None, 50), "accuracy must be a number from 0 to 1"),
        (([3, 2], None, [0.5]), "accuracy must be a list with one chance"),
    ],
)
def test_bad_input(arguments, words):
    with pytest.raises((TypeError, ValueError), match=words):
        final(*arguments)


@pytest.mark.parametrize(
    ("trailer", "words"),
    [(100, "$0"), (14_000, "$0 or $12,000"), (16_000, "$0, $8,000 or $16,000")],
)
def test_a_few_wagers_are_listed(trailer, words):
    assert f" with {words};" in repr(final([20_000, trailer]))


def test_a_sorted_column_keeps_its_contestants_wagers():
    table = pd.DataFrame({"score": [700, 1000], "wager": [0, 401]})
    game = final(table.score.sort_values(ascending=False), table.wager)
    assert repr(game) == repr(final([1000, 700], [401, 0]))


def test_a_refusal_says_when_a_long_accuracy_is_the_cause():
    with pytest.raises(ValueError, match="accuracy with fewer digits"):
        final([20_000, 19_800], accuracy=0.66667)
