"""Readers' strategies: priced by `evaluate`, and played by the referee."""

import random
from fractions import Fraction

import numpy as np
import pytest

from riddler import showcase
from riddler.showcase import Turn, referee
from riddler.showcase.solution import best_play_of
from tests.showcase.brute import Brute, arbitrary, small_game, small_rules

GAME = showcase.solve()


def always(move):
    return lambda turn: move


def coin(turn):
    return {"stay": 0.5, "spin": 0.5}


def flip(turn):
    return random.choice(["stay", "spin"])


@pytest.mark.parametrize("seed", range(12, 52))  # the first are in test_anywhere.py
def test_any_strategies_match_the_whole_tree_in_every_position(seed):
    seats, rules = small_game(seed)
    players = len(seats)
    game = showcase.evaluate(seats, **rules)
    assert game.win_probabilities == Brute(players, **rules, strategies=seats).chances()
    for seat in range(players):
        replying = [*seats[:seat], "optimal", *seats[seat + 1 :]]
        brute = Brute(players, **rules, strategies=replying)
        for previous, total, used in brute.positions():
            if len(previous) == seat and list(previous) == sorted(previous):
                position = previous, total, used
                assert game.move_values(total, previous, used) == brute.values(
                    *position
                )
                assert game.strategy(brute.turn(*position)) == brute.best_move(
                    *position
                )


def test_perfect_strategies_give_the_solved_game():
    for seat in ["optimal", GAME.strategy]:
        assert showcase.evaluate([seat] * 3).win_probabilities == GAME.win_probabilities


@pytest.mark.parametrize("seat", range(3))
def test_no_seat_gains_by_leaving_perfect_play(seat):
    for seed in range(3):
        seats = [GAME.strategy] * 3
        seats[seat] = arbitrary(seed)
        chance = showcase.evaluate(seats).win_probabilities[seat]
        assert chance < GAME.win_probabilities[seat]


def test_a_strategy_is_asked_only_where_it_has_a_choice():
    asked = []

    def reckless(turn):
        asked.append(turn)
        return " Spin"

    assert sum(showcase.evaluate([reckless] * 3).win_probabilities) == 1
    assert len(set(asked)) == 20 * (1 + 21 + 40)
    assert all(turn.best or turn.left for turn in asked)
    assert {type(number) for turn in asked for number in turn} == {int}


@pytest.mark.parametrize(
    ("spins", "totals"),
    [
        ([70, 70, 70], [70, 70, 70]),
        ([65, 35, 95, 10, 100], [100, 0, 100]),
        ([65, 40, 50, 55, 5], [0, 0, 5]),
        ([5, 5, 55, 60], [10, 55, 60]),
        ([25, 25, 10, 10, 50], [50, 20, 50]),
        ([30, 30, 5, 55, 60, 5], [60, 60, 65]),
    ],
)
def test_referee_takes_exactly_the_spins_that_the_rules_give(spins, totals):
    wheel = iter(spins)
    assert referee.play(GAME.rules, [GAME.strategy] * 3, wheel.__next__) == totals
    assert list(wheel) == []


def test_referee_shows_the_state_and_denies_a_lone_last_player_a_second_spin():
    asked = []

    def reckless(turn):
        asked.append(turn)
        return "spin"

    rules = showcase.solve(spins=3).rules
    wheel = iter([50, 50, 5, 100, 5, 5])
    assert referee.play(rules, [reckless] * 3, wheel.__next__) == [0, 0, 5]
    assert asked == [Turn(50, 0, 0, 2, 1), Turn(100, 0, 0, 2, 2), Turn(100, 0, 0, 1, 1)]


@pytest.mark.parametrize(
    "rules",
    [{}, {"players": 4, "wheel": [1, 1, 2, 5], "limit": 6, "spins": 3, "bonus": 9}],
)
def test_simulation_brackets_every_seat(rules):
    chances = showcase.solve(**rules).win_probabilities
    estimates = [
        showcase.simulate(**rules, seat=seat, games=8000, seed=1)
        for seat in range(1, len(chances) + 1)
    ]
    assert all(c in estimate for c, estimate in zip(chances, estimates, strict=True))
    assert sum(estimate.mean for estimate in estimates) == pytest.approx(1)


def test_simulation_plays_the_best_reply_under_the_rules_given():
    rules = {"wheel": [1, 2, 2, 4], "limit": 5, "spins": 3, "bonus": 2}
    seats = ["optimal", always("spin"), arbitrary(1)]
    game = showcase.evaluate(seats, **rules)
    named = showcase.simulate(strategies=seats, games=4000, **rules)
    assert game.win_probabilities[0] in named
    seats[0] = game.strategy
    assert showcase.simulate(strategies=seats, games=4000, **rules) == named


def test_simulation_takes_random_strategies_and_follows_its_seed():
    luck = random.Random(0)
    seats = [lambda turn: luck.choice(["stay", "spin"])] * 2
    assert Fraction(1, 2) in showcase.simulate(
        2, limit=200, strategies=seats, games=500
    )
    runs = [showcase.simulate(games=500, seed=seed) for seed in (1, 1, 2)]
    assert runs[0] == runs[1] != runs[2]


def test_simulation_defaults_to_the_puzzle_as_posed():
    posed = {"spins": 2, "bonus": 0, "seat": 1, "seed": 0}
    assert showcase.simulate(games=5000) == showcase.simulate(games=5000, **posed)


def test_simulation_reaches_games_too_large_to_solve_exactly():
    assert showcase.simulate(20, range(1, 12_001), games=1).games == 1


def test_a_strategy_is_not_asked_about_busts_that_cannot_happen():
    faced = set()

    def second(turn):
        faced.add(turn.best)
        return "stay"

    showcase.evaluate(["optimal", second, "optimal"], wheel=[1, 2], limit=4)
    assert faced == {1, 2, 3, 4}


def test_the_best_reply_to_a_coin():
    exact = Fraction(207257, 320000)
    assert showcase.evaluate(["optimal", coin]).win_probabilities[0] == exact
    assert exact in showcase.simulate(2, strategies=["optimal", coin], games=40_000)


@pytest.mark.parametrize(
    "call",
    [
        lambda: showcase.evaluate(["optimal", flip]),
        lambda: showcase.evaluate([flip, "optimal"], wheel=[1]),
        lambda: showcase.outcomes([flip] * 2),
        lambda: showcase.mark(flip),
        lambda: showcase.simulate(2, strategies=["optimal", flip]),
        lambda: showcase.simulate(strategies=[flip, "optimal", flip]),
    ],
)
def test_a_random_function_is_refused_wherever_its_chances_matter(call):
    with pytest.raises(ValueError, match=r"return \{'stay': 0.5, 'spin': 0.5\}"):
        call()


def test_optimal_may_follow_a_random_function():
    random.seed(1)
    for last in ["optimal", always("spin")]:
        exact = showcase.evaluate([coin, "optimal", last]).win_probabilities[1]
        seats = [flip, "optimal", last]
        assert exact in showcase.simulate(strategies=seats, seat=2, games=10_000)


def test_the_referee_follows_a_lopsided_mix():
    seats = [lambda turn: {"spin": 0.9, "stay": 0.1}, always("stay")]
    exact = showcase.evaluate(seats).win_probabilities[0]
    assert exact in showcase.simulate(2, strategies=seats, games=10_000)


def test_a_strategy_is_not_asked_about_totals_that_it_never_reaches():
    moves = {(1, 1): "spin", (2, 1): "stay", (2, 2): "stay", (3, 2): "stay"}
    seats = [lambda turn: moves[turn.total, turn.spins_used], "optimal"]
    ends = showcase.outcomes(seats, wheel=[1, 2], limit=9, spins=3, only=1)
    assert dict(ends) == {2: Fraction(3, 4), 3: Fraction(1, 4)}


@pytest.mark.parametrize("seed", range(30))
def test_a_solutions_strategy_plays_alike_in_bulk_and_one_turn_at_a_time(seed):
    seats, rules = small_game(seed)
    game = showcase.evaluate(seats, **rules)
    bulk, singly = game.strategy, lambda turn: game.strategy(turn)
    tables = ([strategy] * len(seats) for strategy in (bulk, singly))
    assert showcase.outcomes(next(tables), **rules) == showcase.outcomes(
        next(tables), **rules
    )


def test_a_solutions_strategy_is_held_to_its_own_rules():
    assert best_play_of(GAME.strategy, GAME.rules)
    assert not best_play_of(GAME.stay_from, GAME.rules)
    with pytest.raises(ValueError, match="total the wheel can make"):
        showcase.simulate(wheel=range(1, 101), strategies=[GAME.strategy] * 3)


@pytest.mark.parametrize("seed", range(30))
def test_the_two_referees_agree_spin_for_spin(seed):
    game, luck = showcase.solve(**small_rules(seed)), random.Random(seed)
    rules = game.rules
    seats = [best_play_of(game.strategy, rules).stays] * rules.players
    for _ in range(20):
        spins = luck.choices(rules.wheel, k=rules.players * rules.spins)
        one, other = iter(spins), iter(spins)
        batch = referee.play_batch(
            rules, seats, lambda n, rest=other: np.fromiter(rest, np.int64, n), 1
        )
        alone = referee.play(rules, [game.strategy] * rules.players, one.__next__)
        assert batch[:, 0].tolist() == alone
        assert list(one) == list(other)


def test_mistakes_are_counted_in_every_position_that_can_be_reached():
    game = showcase.solve()
    wrong = sum(
        "stay" not in game.best_moves(total, [first])
        for first in showcase.outcomes(only=1)
        for total in range(5, 101, 5)
    )
    marked = showcase.mark(lambda turn: "stay", seat=2)
    assert (marked.verdict, marked.mistakes) == ("right", wrong)
    marked = showcase.mark(game.strategy)
    assert (marked.verdict, marked.mistakes) == ("perfect", 0)
