"""How any puzzle asks a reader's strategy for its move."""

import functools
import itertools
import random
from collections import Counter
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from riddler import coinball, jeopardy, showcase
from riddler._core import checks, strategies
from riddler._core.strategies import Asker

MOVES = ("rush", "pass")
BOARD = jeopardy.Round([100, 200], categories=2)


def answer(value):
    return Asker("opponent", lambda left: value, MOVES, ("left",)).ask(3)


@pytest.mark.parametrize(
    ("given", "rush"),
    [
        ({"rush": 0.1, "pass": 0.9}, Fraction(1, 10)),
        ({"Pass": 2 / 3, " rush": 1 / 3}, Fraction(1, 3)),
        (pd.Series({"pass": 0.75, "rush": 0.25}), Fraction(1, 4)),
        ({"rush": np.where(True, 0.5, 1), "pass": 0.5}, Fraction(1, 2)),
        ({"rush": 0.7, "pass": 1 - 0.7}, Fraction(7, 10)),
        ({"rush": np.float64(0.25), "pass": Fraction(3, 4)}, Fraction(1, 4)),
    ],
)
def test_a_mix_means_what_was_typed(given, rush):
    assert answer(given) == {"rush": rush, "pass": 1 - rush}


def test_a_mix_of_one_move_is_that_move():
    assert answer({"rush": 0, "pass": 1}) == answer(np.str_("PASS")) == "pass"
    assert answer(np.where(True, "pass", "rush")) == "pass"


@pytest.mark.parametrize(
    "bad",
    [None, "punt", ["rush"], {}, {"rush": 0.5}, {"punt": 1}, {"rush": 2, "pass": -1}],
)
def test_what_is_no_move_is_refused_with_its_state(bad):
    with pytest.raises((TypeError, ValueError), match=r"the result of opponent\(3\)"):
        answer(bad)


def test_two_thirds_as_a_float_gets_a_warning_and_a_decimal_does_not(recwarn):
    assert checks.rule("accuracy", 0.667) == Fraction(667, 1000)
    assert not recwarn
    with pytest.warns(UserWarning, match=r"write Fraction\(2, 3\)") as caught:
        assert checks.rule("accuracy", 2 / 3) == Fraction("0.6666666666666666")
    assert caught[0].filename == __file__


def thumb(left, lead):
    return "pass" if lead < 0 else "rush"


def wrapped(function):
    return functools.wraps(function)(lambda *given, **named: function(*given, **named))


@pytest.mark.parametrize("dress", [lambda f: f, wrapped, functools.cache])
@pytest.mark.parametrize(
    "strategy",
    [
        lambda lead, left: thumb(left, lead),
        lambda lead, n: thumb(n, lead),
        lambda d, left: thumb(left, d),
        lambda n, d: thumb(n, d),
        lambda n, d=0: thumb(n, d),
        lambda lead: thumb(None, lead),
        lambda lead, level=0: thumb(None, lead - level),
        lambda left, lead, level=0: thumb(left, lead - level),
        lambda *, lead, left: thumb(left, lead),
        lambda *both: thumb(*both),
        lambda left, *rest: thumb(left, *rest),
    ],
)
def test_parameters_go_by_their_names(strategy, dress):
    assert coinball.evaluate(dress(strategy), 4, "rush") == Fraction(17, 32)


@pytest.mark.parametrize(
    "unclear", [lambda x: 0, lambda: 0, lambda a, b, c: 0, lambda left, d=0: 0]
)
def test_a_function_of_unclear_arguments_is_told_which_it_gets(unclear):
    with pytest.raises(TypeError, match=r"a function of \(left, lead.*, not of \("):
        coinball.evaluate(unclear)


SWAPPED = "`score` received the tosses left, `tosses` received its own lead"


@pytest.mark.parametrize(
    ("strategy", "words"),
    [
        (lambda score, tosses: thumb(tosses, score), SWAPPED),
        (wrapped(lambda score, tosses: "pass"), SWAPPED),
        (lambda lead, n: "pass", "`lead` received its own lead, `n` received the tos"),
        (lambda a, b, last: "pass", "`last` received the last move"),
        (lambda lead, tosses=9: "pass", "`tosses` kept its default"),
    ],
)
def test_a_mark_says_what_other_names_received(strategy, words):
    yours, theirs = coinball.mark(strategy, 4), coinball.mark("optimal", 4, strategy)
    assert (yours.verdict, theirs.verdict) == ("right", "perfect")
    for marked, whose in (yours, "strategy"), (theirs, "opponent"):
        line = marked.report.splitlines()[-1]
        assert line.startswith(f"In your {whose}, ")
        assert words in line


@pytest.mark.parametrize(
    "call",
    [
        lambda f: coinball.mark(lambda lead, left: f("rush"), 4),
        lambda f: coinball.mark(lambda lead: f("rush"), 4),
        lambda f: coinball.mark(lambda _, lead: f("rush"), 4),
        lambda f: coinball.mark(lambda *both: f("rush"), 4),
        lambda f: showcase.mark(lambda turn: f("stay"), 2),
        lambda f: showcase.mark(lambda t, least=50: f("stay"), 2),
        lambda f: jeopardy.outcomes(BOARD, wagers=lambda most: f(0)),
    ],
)
def test_nothing_is_said_where_nothing_can_be_confused(call):
    assert "received" not in repr(call(lambda move: move))
    with pytest.raises(ZeroDivisionError) as caught:
        call(lambda move: 1 / 0)
    assert not hasattr(caught.value, "__notes__")


@pytest.mark.parametrize(
    ("slip", "error"), [(lambda: 1 / 0, ZeroDivisionError), (lambda: None, TypeError)]
)
@pytest.mark.parametrize(
    "call",
    [
        *(
            functools.partial(call, tosses=4)
            for call in (coinball.evaluate, coinball.mark, coinball.outcomes)
        ),
        lambda f: coinball.simulate(f, 4, "rush"),
        lambda f: coinball.solve(4, f, first=False),
        lambda f: coinball.long_game(4, f, first=False),
    ],
)
def test_an_error_says_what_other_names_received(call, slip, error):
    with pytest.raises(error) as caught:
        call(lambda score, tosses: slip())
    (note,) = caught.value.__notes__
    assert "(left=4, lead=0)" in note
    assert SWAPPED in note


@pytest.mark.parametrize(
    "wager", [lambda top: 1 / 0, lambda top: top + 10**6, random.Random(0).randrange]
)
def test_any_error_of_a_wager_says_what_other_names_received(wager):
    words = "`cap` received `score`, `cash` received `most`"
    with pytest.raises((ValueError, ZeroDivisionError), match=words):
        jeopardy.outcomes(BOARD, wagers=lambda cap, cash: wager(cash))


def test_a_rule_for_the_wheel_takes_a_turn():
    with pytest.raises(TypeError, match=r"of \(turn\), not of \(total, best\)"):
        showcase.evaluate([lambda total, best: "stay", "optimal"])


EXACT_CALLS = [
    lambda f: coinball.evaluate(f, opponent="rush"),
    lambda f: coinball.evaluate(f, opponent="rush", first=False),
    lambda f: coinball.mark(f, opponent="pass"),
    lambda f: coinball.outcomes("rush", opponent=f),
    lambda f: coinball.solve(opponent=f),
    lambda f: coinball.long_game(100, f),
    lambda f: coinball.long_game(500, f),
]


@pytest.mark.parametrize("call", EXACT_CALLS)
@pytest.mark.parametrize(("down", "late"), [(5, 100), (1, 100), (5, 10)])
def test_a_strategy_that_remembers_has_no_exact_value(call, down, late):
    panic = False

    def strategy(left, lead):
        nonlocal panic
        panic = panic or lead <= -down
        return "pass" if panic and left <= late else "rush"

    with pytest.raises(ValueError, match="either chance or memory"):
        call(strategy)


def test_memory_that_is_wiped_at_the_start_is_caught_too():
    seen = []

    def strategy(left, lead):
        seen[:] = [lead] if left == 100 else [*seen[-1:], lead]
        return "pass" if seen[0] > lead else "rush"

    with pytest.raises(ValueError, match="memory"):
        coinball.evaluate(strategy)


@pytest.mark.parametrize("call", EXACT_CALLS[:6])
def test_every_position_of_coinball_is_asked_about_21_times(call):
    """So a fair coin in any one of them goes unseen less than once in a million."""
    asked = Counter()
    call(lambda left, lead: asked.update([(left, lead)]) or "pass")
    # `solve` also asks, once, about positions that this opponent can't reach.
    met = [times for times in asked.values() if times > 1]
    assert len(met) > 2000
    assert 2 ** (1 - min(met)) < 1e-6


@pytest.mark.parametrize("seed", range(10))
def test_a_private_coin_on_one_total_of_the_wheel_is_caught(seed):
    coins = (np.random.default_rng([seed, toss]) for toss in itertools.count())

    def rule(turn):
        if turn.total == 65:
            return "stay" if next(coins).random() < 0.5 else "spin"
        return "stay" if turn.total > 65 else "spin"

    with pytest.raises(ValueError, match=r"total=65.*'stay': 0.5, 'spin': 0.5"):
        showcase.mark(rule, seat=1)


@pytest.mark.parametrize("seed", range(10))
def test_a_coin_tossed_one_time_in_100_is_caught_in_a_short_game(seed, monkeypatch):
    monkeypatch.setattr(strategies, "SPARE_TIME", 60)
    coin = random.Random(seed)

    def strategy(left, lead):
        return coin.choice(MOVES) if coin.random() < 0.01 else "rush"

    with pytest.raises(ValueError, match="chance"):
        coinball.evaluate(strategy, 4, "rush")


@pytest.mark.parametrize(("spare", "least", "most"), [(60, 4000, 4020), (-1, 21, 42)])
def test_few_positions_are_asked_about_often_if_there_is_time(
    spare, least, most, monkeypatch
):
    monkeypatch.setattr(strategies, "SPARE_TIME", spare)
    asked = []
    coinball.evaluate(lambda left, lead: asked.append(left) or "rush", 1)
    assert least <= len(asked) <= most


def test_a_large_game_asks_less_but_still_catches_a_habit_of_chance():
    coin = random.Random(1)

    def strategy(left, lead):
        return coin.choice(MOVES) if lead == -50 else "rush"

    with pytest.raises(ValueError, match="chance"):
        coinball.evaluate(strategy, 400)


def test_a_function_seeded_by_its_position_is_steady():
    def strategy(left, lead):
        return random.Random(left).choice(MOVES)

    assert coinball.evaluate(strategy, 6, "rush") == Fraction(1, 2)


@pytest.mark.parametrize(
    "call",
    [
        lambda f: coinball.evaluate(f, 10),
        lambda f: coinball.outcomes(f, 10),
        lambda f: coinball.solve(10, f),
        lambda f: coinball.long_game(10, f),
        lambda f: coinball.mark(f, 10, f),
        lambda f: coinball.simulate(f, 10, games=5),
        lambda f: showcase.mark(lambda turn: f(0, 0) and "stay"),
        lambda f: showcase.outcomes([lambda turn: f(0, 0) and "stay"] * 2),
        lambda f: showcase.simulate(
            2, strategies=[lambda t: f(0, 0) and "stay"] * 2, games=5
        ),
    ],
)
def test_a_strategy_prints_once(call, capsys):
    call(lambda left, lead: print("thinking") or print("done") or "rush")
    print("after")
    *shown, note, after = capsys.readouterr().out.splitlines()
    assert (shown, after) == (["thinking", "done"], "after")
    assert "left out" in note
