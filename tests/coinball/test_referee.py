"""The simulation, which keeps score for itself."""

import itertools
from fractions import Fraction
from types import SimpleNamespace

import pytest

from riddler import coinball
from riddler.coinball import referee
from riddler.coinball.rules import read_player
from tests.coinball import brute
from tests.coinball.helpers import rules_of
from tests.core.trusting import ask_only_once  # noqa: F401


def play(players, calls, **changes):
    rules = rules_of(len(calls), **changes)
    callers = [read_player("player", player, rules) for player in players]
    coin = SimpleNamespace(random=(0.0 if right else 0.9 for right in calls).__next__)
    return next(referee.final_scores(rules, callers, {}, coin))


def test_a_game_worked_by_hand():
    # Rush right: 1-0. Pass right: 1-2. Pass wrong: 1-4. Rush wrong: 2-4.
    assert play([brute.thumb] * 2, [True, True, False, False]) == [2, 4]


@pytest.mark.parametrize(
    "changes", [{}, {"first": False, "pattern": "ABBA", "lead": 2}]
)
def test_every_run_of_the_coin_adds_up_to_the_exact_chance(changes):
    you, rival, wins = brute.erratic(1), brute.erratic(2), Fraction(0)
    for calls in itertools.product([True, False], repeat=9):
        mine, theirs = play([you, rival], calls, stakes=(2, 3), **changes)
        wins += Fraction((mine > theirs) + (mine >= theirs), 2)
    assert wins / 2**9 == coinball.evaluate(you, 9, rival, stakes=(2, 3), **changes)


def test_the_intervals_hold_the_exact_chances():
    misses = 0
    for seed in range(500, 580):
        rules = brute.random_rules(seed, longest=7)
        asking = callable(rules["strategy"]) or callable(rules["opponent"])
        games = 1000 if asking else 40_000  # more than one batch
        estimate = coinball.simulate(**rules, games=games, seed=seed)
        assert estimate.games == games
        misses += coinball.evaluate(**rules) not in estimate
    assert misses <= 1


def test_one_very_long_game_between_named_players():
    rules = {"tosses": 10**8, "opponent": "rush", "games": 1}
    assert coinball.simulate("pass", **rules, accuracy=0.51).mean == 1
    assert coinball.simulate("pass", **rules, accuracy=0.49).mean == 0


@pytest.mark.parametrize(
    "players", [("optimal", "rush"), ("pass", "rush"), (brute.thumb, "rush")]
)
def test_a_seed_fixes_the_result(players):
    one, again, other = (
        coinball.simulate(players[0], 6, players[1], games=500, seed=seed)
        for seed in (0, 0, 1)
    )
    assert one == again != other


def test_sure_results():
    assert coinball.simulate(tosses=0, games=1).mean == 0.5
    assert coinball.simulate(tosses=0, games=1, draw=0.25).mean == 0.25
    assert coinball.simulate(tosses=1, accuracy=1, games=9).mean == 1
    assert coinball.simulate(tosses=1, accuracy=0, games=9).mean == 0
