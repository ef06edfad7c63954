"""Final Jeopardy!, against a plain linear program, the referee and published wagers."""

import pickle
import random
from collections import Counter
from fractions import Fraction
from itertools import groupby, product
from math import prod

import pandas as pd
import pytest

from riddler import Distribution
from riddler.jeopardy import final
from riddler.jeopardy.wagering import pictures, safest_mixes
from riddler.jeopardy.wagering.rules import Finalist

from . import plain as plain_final
from .referee import best_final_chance

HALF = Fraction(1, 2)
GAPS = -3, -2, -1, 1, 2, 3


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
    scores = [first := chance.randint(1, 9), max(first + chance.choice(GAPS), 0)]
    rules = accuracies(chance, 2), Fraction(chance.choice([0, 0, 3, 7, 10]), 10)
    game = final(scores, None, *rules)
    assert game.win_probabilities[0] == plain_final.value(scores, *rules)
    assert_certified(game)


@pytest.mark.parametrize("score", [1, 2, 3, 5])
@pytest.mark.parametrize("seed", range(6))
def test_from_level_scores_no_mix_is_sure_of_more(score, seed):
    chance, scores = random.Random(10 * seed + score), [score, score]
    accuracy, rho = accuracies(chance, 2), Fraction(chance.choice([0, 3, 10]), 10)
    for mix, step in zip(
        final(scores, None, accuracy, rho).wagers, (1, -1), strict=True
    ):
        rules = accuracy[::step], rho
        assert plain_final.value(scores, *rules) == min(
            sum(
                p * plain_final.chances(scores, (x, y), *rules)[0]
                for x, p in mix.items()
            )
            for y in range(score + 1)
        )


@pytest.mark.parametrize("seed", range(24))
def test_the_referee_certifies_larger_games(seed):
    chance = random.Random(seed)
    gap = chance.choice([1, 2, 3, 50, 200])
    lead = gap * chance.randint(2, 12) + chance.choice([0, gap - 1, gap // 2])
    rho = chance.choice([0, 0.3, 1])
    assert_certified(final([lead, lead - gap], None, accuracies(chance, 2), rho))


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


@pytest.mark.parametrize(
    ("trailer", "value"),
    [(12_000, "33/40"), (14_000, "23/33"), (15_000, "53/80"), (16_000, "33/53")],
)
def test_correlated_values_from_a_separate_solver(trailer, value):
    game = final([20_000, trailer], correlation=0.3)
    assert game.win_probabilities[0] == Fraction(value)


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


@pytest.mark.parametrize(
    ("scores", "rho", "runs", "best"),
    [
        ((14_800, 11_000, 10_400), 0, [(0, 3400), (9801, 11_000)], "1/4"),
        ((14_800, 11_000, 10_400), 0.3, [(0, 3400)], "13/40"),
        ((18_200, 12_600, 7000), 0, [(1400, 1401)], "5/16"),
    ],
)
def test_the_best_replies_of_second_place(scores, rho, runs, best):
    game = final(scores, ["cover", "optimal", "everything"], correlation=rho)
    assert (game.best_wagers(2), game.win_probabilities[1]) == (runs, Fraction(best))


@pytest.mark.parametrize(("rho", "least", "best"), [(0, 0, "3/4"), (0.3, 1, "33/40")])
def test_the_best_replies_in_a_lock_tie(rho, least, best):
    wagers = ["optimal", "everything", "everything"]
    game = final([20_000, 10_000, 3000], wagers, correlation=rho)
    assert game.best_wagers(1) == [(least, 13_999)]
    assert game.chance(1, "$13,999") == Fraction(best) > game.chance(1, 14_000)


def test_nobody_wins_on_nothing():
    game = final([13_800, 13_800, 6000], ["everything"] * 3)
    assert [8 * chance for chance in game.win_probabilities] == [3, 3, 1]
    assert "<th>Nobody</th><td></td><td>12.50%" in game._repr_html_()
    game = final([13_800, 13_800], ["optimal", "everything"], 0.55)
    assert (game.best_wagers(1), game.chance(1, 0)) == ([(0, 13_799)], Fraction(9, 20))
    assert game.chance(1, 13_800) == Fraction(319, 800)
    assert final([13_800, 13_800], accuracy=0.55).wagers == ({13_799: 1},) * 2


def test_someone_on_nothing_or_less_does_not_play():
    game, pair = final([700, -400, 1000]), final([700, 1000])
    assert game.wagers == (pair.wagers[0], {0: 1}, pair.wagers[1])
    assert game.win_probabilities == (Fraction(1, 3), 0, Fraction(2, 3))
    assert (game.best_wagers(2), game.chances(2)) == ([(0, 0)], {0: 0})
    assert "−$400 wins 0.00% with $0 (not playing)" in repr(game)
    assert final([500]).best_wagers(1) == final([500, 0]).best_wagers(1) == [(0, 499)]
    assert final([0, -200], ["usual", "everything"]).win_probabilities == (0, 0)


@pytest.mark.parametrize(
    ("scores", "covers"),
    [
        ((18_200, 12_600, 7000), (7001, 1401, 0)),
        ((3000, 20_000, 8000), (0, 0, 0)),
        ((20_000, 10_000, -400), (1, 0, 0)),
        ((900, 900, 600), (900, 900, 0)),
        ((1000, 600, 600), (201, 600, 600)),
    ],
)
def test_the_cover(scores, covers):
    assert final(scores, ["cover"] * 3).wagers == tuple({w: 1} for w in covers)


@pytest.mark.parametrize("seed", range(30))
def test_given_mixes_and_the_best_replies(seed):
    chance = random.Random(seed)
    scores = [chance.randint(0, 9) for _ in range(chance.randint(1, 3))]
    accuracy, seat = accuracies(chance, len(scores)), chance.randrange(len(scores))
    rules = accuracy, Fraction(chance.choice([0, 3, 10]), 10)

    def some_wagers(score):
        least, most = sorted(chance.choices(range(score + 1), k=2))
        last = range(least, most + 1) if chance.random() < 0.6 else most
        return Distribution(Counter([least, chance.randint(0, score), last]))

    asked = list(map(some_wagers, scores))
    mixes = list(map(plain_final.listed, asked))

    def plain(mixes, who):
        return sum(
            prod(m[w] for m, w in zip(mixes, wagers, strict=True))
            * plain_final.chances(scores, wagers, *rules)[who]
            for wagers in product(*mixes)
        )

    game = final(scores, asked, *rules)
    assert list(game.win_probabilities) == [plain(mixes, i) for i in range(len(scores))]
    wagers = range(scores[seat] + 1)
    worth = [plain([*mixes[:seat], {w: 1}, *mixes[seat + 1 :]], seat) for w in wagers]
    steps = game.chances(seat + 1)
    assert worth == [steps[max(s for s in steps if s <= w)] for w in wagers]
    assert worth == [game.chance(seat + 1, w) for w in wagers]
    runs = (
        list(run) for v, run in groupby(wagers, worth.__getitem__) if v == max(worth)
    )
    assert game.best_wagers(seat + 1) == [(run[0], run[-1]) for run in runs]
    reply = final(scores, [*asked[:seat], "optimal", *asked[seat + 1 :]], *rules)
    assert dict(reply.wagers[seat]) == {worth.index(max(worth)): 1}
    assert reply.win_probabilities[seat] == max(worth)


def test_counting_a_range_is_the_same_as_listing_it():
    game = final([182, 126, 70], ["usual"] * 3, [0.4, 0.5, 0.7], 0.3)
    listed = final(
        game.scores, map(plain_final.listed, game.wagers), game.accuracy, 0.3
    )
    assert game.win_probabilities == listed.win_probabilities
    for contestant in 1, 2, 3:
        assert game.chances(contestant) == listed.chances(contestant)
        assert game.best_wagers(contestant) == listed.best_wagers(contestant)
    with pytest.raises(ValueError, match=r"at most \$200,000.*use chance"):
        final([10**9, 10**9], ["usual"] * 2).chances(1)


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
    named = final(
        {"Emma": "$1,000", "James": "600"}, {"James": "$600", "Emma": "cover"}
    )
    assert named == final([1000, 600], [201, 600])
    assert named.chance("Emma", 0) == named.chance(1, 0) == HALF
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
        (([],), "scores must be a list of one to three"),
        (({},), "scores must be a list of one to three"),
        (("18,200",), "scores must be a list of one to three"),
        (([4, 3, 2, 1],), "scores must be a list of one to three"),
        (([3, 1.5],), "each of scores must be a whole number of dollars"),
        (([3, "18.200"],), "each of scores must be whole dollars, written like"),
        (([3, -2], [1, 1]), r"wagers\[1\] must be .* from 0 to 0, not 1"),
        (({"A": 3, "B": 2}, {"A": 1, "C": 1}), r"the names \['A', 'B'\]"),
        (({"A": 3, "B": 2}, {"B": 3, "A": 1}), r"wagers\['B'\] must be .* 0 to 2"),
        (([3, 2], [{range(5): 1}, 0]), r"each wager in wagers\[0\] must be"),
        (([3, 2], [{range(0, 3, 2): 1}, 0]), r"each wager in wagers\[0\] must be"),
        (([3, 2], None, 0.5, 30), "correlation must be a number from 0 to 1"),
        (([3, 2], [1]), "wagers must be a list with one wager for each of the 2"),
        (([3, 2], "optimal"), "wagers must be a list"),
        (
            ([3, 2], [1, 3]),
            r"wagers\[1\] must be a whole number of dollars from 0 to 2",
        ),
        (([3, 2], [1, "all"]), r"wagers\[1\] must be 'optimal', 'usual', .* an amount"),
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
    [
        (100, "$0"),
        (14_000, "$0 (1/3) or $12,000 (2/3)"),
        (16_000, "$0 (20%) or $8,000 (40%) or $16,000 (40%)"),
        (19_000, "a mix of 10 wagers from $1,000 to $19,000"),
    ],
)
def test_a_mix_is_shown_with_its_odds(trailer, words):
    assert f" with {words};" in repr(final([20_000, trailer]))


def test_a_result_in_full(tmp_path):
    scores = {"<b>Jenny": 14_800, "Sawyer": 11_000, "Ian": 10_400}
    game = final(scores, ["cover", "optimal", "everything"])
    both = "$0 to $3,400, or $9,801 to $11,000"
    assert f"$7,201 (a guess); $11,000 wins 25.00% with {both};" in repr(game)
    html = game._repr_html_()
    assert f"<td>Advice: {both}</td>" in html
    assert "<td>A guess: $7,201</td>" in html
    row = game.to_pandas().loc["Sawyer"].tolist()
    assert row == [11_000, 0.5, "advice", both, 0.25]
    game.save(tmp_path / "final.svg")
    for text in html, (tmp_path / "final.svg").read_text("utf-8"):
        assert "&lt;b&gt;Jenny" in text
        assert "<b>Jenny" not in text


def test_a_sorted_column_keeps_its_contestants_wagers():
    table = pd.DataFrame({"score": [700, 1000], "wager": [0, 401]})
    game = final(table.score.sort_values(ascending=False), table.wager)
    assert repr(game) == repr(final([1000, 700], [401, 0]))


def test_a_refusal_says_when_a_long_accuracy_is_the_cause():
    with pytest.raises(ValueError, match="accuracy with fewer digits"):
        final([20_000, 19_800], accuracy=0.66667)


def test_no_bar_of_a_mix_hides_another():
    mix = final([20_000, 16_000], accuracy=[0.4, 0.7]).wagers[0]
    bars = {3999: float(mix[3999] + mix[4001]), 12_001: float(mix[12_001])}
    assert pictures._stacked(mix, 250) == pytest.approx(bars)
