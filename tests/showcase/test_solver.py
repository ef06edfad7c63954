"""The solver against published values, the plain recurrence and the whole tree."""

import dataclasses
import io
import pickle
import re
from fractions import Fraction
from itertools import product

import pandas as pd
import pytest

from bench.showcase import baseline
from riddler import showcase
from riddler.showcase import Turn, plain
from riddler.showcase.answer import answer
from tests.answers import headlines
from tests.core.trusting import ask_only_once  # noqa: F401
from tests.showcase.brute import Brute, small_rules

WHEEL = range(5, 101, 5)
GAME = showcase.solve()


def spins_on(previous_for):
    """The first spins on which a second is strictly better."""
    values = {total: GAME.move_values(total, previous_for(total)) for total in WHEEL}
    return [total for total, value in values.items() if value["spin"] > value["stay"]]


def test_first_player_matches_hector_pefo():
    assert GAME.stay_from() == 70
    assert headlines(answer()) == ["70¢ or more"]
    assert GAME.move_values(65) == pytest.approx(
        {"stay": 0.1631875, "spin": 0.178564166667}, abs=1e-12
    )
    assert GAME.move_values(70) == pytest.approx(
        {"stay": 0.21563125, "spin": 0.167782604167}, abs=1e-12
    )


def test_seats_and_later_players_match_shackleford():
    shares = (118_331_250, 126_566_457, 139_102_293)
    assert GAME.win_probabilities == tuple(Fraction(n, 384_000_000) for n in shares)
    assert spins_on(lambda total: [0]) == list(range(5, 51, 5))
    assert spins_on(lambda total: [total]) == list(range(5, 66, 5))
    assert spins_on(lambda total: [total, 0]) == list(range(5, 46, 5))
    assert spins_on(lambda total: [total, total]) == list(range(5, 66, 5))
    assert spins_on(lambda total: [90]) == list(range(5, 90, 5))
    assert spins_on(lambda total: [5, 90]) == list(range(5, 90, 5))


def test_other_rules_keep_their_known_values():
    two, four = showcase.solve(players=2), showcase.solve(players=4)
    assert (two.win_probabilities[0], two.stay_from()) == (Fraction(29289, 64000), 55)
    assert four.win_probabilities[0] == pytest.approx(0.2338345472, abs=1e-10)
    assert four.stay_from() == 75
    assert showcase.solve(spins=3).win_probabilities == pytest.approx(
        (0.296232388612, 0.327491103288, 0.376276508100), abs=1e-12
    )


def test_plain_recurrence_agrees_in_every_state_of_four_players():
    game = showcase.solve(players=4)
    states = [(0, 0, 3), (0, 0, 2), (0, 0, 1)]
    states += [(b, h, left) for b in WHEEL for left in range(3) for h in (1, 2, 3)]
    for (best, holders, left), total in product(states, WHEEL):
        if holders <= 3 - left:
            previous = [best] * holders + [0] * (3 - left - holders)
            assert game.move_values(total, previous) == {
                "stay": plain.stay(total, best, holders, left),
                "spin": plain.spin(total, best, holders, left),
            }


def test_benchmark_baseline_solves_the_same_game():
    assert baseline(3, range(1, 7)) == showcase.solve(3, range(1, 7)).win_probabilities


@pytest.mark.parametrize(
    "rules",
    [
        *map(small_rules, range(60)),
        {"players": 4, "wheel": [1, 2, 3], "limit": 3, "spins": 2, "bonus": 2},
        {"players": 3, "wheel": [1, 5], "limit": 100, "spins": 3, "bonus": 1},
        {"players": 6, "wheel": [1, 2, 2], "limit": 2, "spins": 2, "bonus": 0},
    ],
)
def test_every_position_matches_the_whole_tree(rules):
    brute = Brute(**rules)
    exact, rounded = showcase.solve(**rules), showcase.solve(**rules, exact=False)
    assert exact.win_probabilities == brute.chances()
    assert rounded.win_probabilities == pytest.approx(brute.chances(), abs=1e-13)
    for previous, total, used in brute.positions():
        if list(previous) != sorted(previous):
            continue
        values, turn = (
            brute.values(previous, total, used),
            brute.turn(previous, total, used),
        )
        move = brute.best_move(previous, total, used)
        assert exact.move_values(total, previous, used) == values
        floats = rounded.move_values(total, previous, used)
        assert all(abs(floats[name] - values[name]) < 1e-13 for name in values)
        assert exact.strategy(turn) == rounded.strategy(turn) == move
        best = tuple(name for name in values if values[name] == values[move])
        assert exact.best_moves(total, previous, used) == best
        assert rounded.best_moves(total, previous, used) == best
        if (total, used) == (min(rules["wheel"]), 1):
            spins = [
                t for t in rules["wheel"] if brute.best_move(previous, t, 1) == "spin"
            ]
            above = [t for t in rules["wheel"] if t > max(spins, default=0)]
            least = min(above, default=None)
            assert exact.stay_from(previous) == rounded.stay_from(previous) == least


@pytest.mark.parametrize("exact", [True, False])
@pytest.mark.parametrize("segments", [6, 30, 210, 2_310])
@pytest.mark.parametrize("holders", [1, 2, 5])
def test_a_last_player_stays_on_an_exact_tie(exact, segments, holders):
    game = showcase.solve(holders + 1, range(1, segments + 1), exact=exact)
    total = segments * holders // (holders + 1)  # where a spin is as good as a spin-off
    values = game.move_values(total, [total] * holders)
    assert values["stay"] == values["spin"] == pytest.approx(1 / (holders + 1))
    assert game.stay_from([total] * holders) == total
    assert game.strategy(Turn(total, total, holders, 0)) == "stay"
    assert game.stay_from([total - 1] * holders) == total


@pytest.mark.parametrize("exact", [True, False])
def test_the_bonus_tips_a_move_only_beyond_the_tie(exact):
    def second_stays_from(bonus):
        return showcase.solve(bonus=bonus, exact=exact).stay_from([0])

    assert second_stays_from(Fraction(23, 160)) == 55
    assert second_stays_from(Fraction(23, 160) + Fraction(1, 10**9)) == 60


@pytest.mark.parametrize("bonus", [0, Fraction(23, 160), Fraction(2, 3), 1])
def test_floats_settle_tied_moves_as_fractions_do(bonus):
    exact = showcase.solve(players=8, bonus=bonus)
    rounded = showcase.solve(players=8, bonus=bonus, exact=False)
    assert rounded.win_probabilities == pytest.approx(
        exact.win_probabilities, abs=1e-14
    )


def test_the_bonus_reaches_an_earlier_player_through_the_later_ones():
    # With so large a bonus the others spin on 95, and only 100 is safe from them.
    greedy = showcase.solve(bonus=100)
    assert greedy.move_values(95)["stay"] > GAME.move_values(95)["stay"]
    assert greedy.stay_from([5, 5]) == 100


def test_a_last_player_with_nobody_to_beat_spins_once():
    game = showcase.solve(bonus=100)
    assert game.move_values(5, [0, 105]) == {"stay": 1}
    assert game.move_values(100, [0, 0]) == {"stay": 101}
    assert game.stay_from([0, 0]) == 5
    assert sum(game.win_probabilities) == 1


def test_edge_cases():
    assert showcase.solve(players=1).win_probabilities == (1,)
    assert showcase.solve(players=1).move_values(35) == {"stay": 1}
    assert showcase.solve(spins=1).win_probabilities == (Fraction(1, 3),) * 3
    assert showcase.solve(wheel=[7]).win_probabilities == (Fraction(1, 3),) * 3
    assert showcase.solve(limit=10**12).stay_from() is None
    assert GAME.move_values(100)["spin"] == 0
    assert list(GAME.move_values(40, spins_used=2)) == ["stay"]


def test_large_games_add_up_and_floats_stay_close():
    exact = showcase.solve(20, range(1, 101))
    rounded = showcase.solve(20, range(1, 101), exact=False)
    assert sum(exact.win_probabilities) == 1
    assert rounded.win_probabilities == pytest.approx(
        exact.win_probabilities, abs=1e-13
    )
    assert rounded.move_values(3) == pytest.approx(
        exact.move_values(3), rel=1e-10, abs=0
    )
    fine = showcase.solve(20, range(1, 1001), exact=False)
    assert sum(fine.win_probabilities) == pytest.approx(1, abs=1e-12)


def test_results_are_immutable_plain_numbers_with_short_reprs():
    with pytest.raises(dataclasses.FrozenInstanceError):
        GAME.win_probabilities = ()
    rounded = showcase.solve(exact=False)
    for game, kind in [(GAME, Fraction), (rounded, float)]:
        numbers = [*game.win_probabilities, *game.move_values(5, [90]).values()]
        assert {type(number) for number in numbers} == {kind}
        assert type(game.stay_from()) is int
    assert repr(showcase.solve(5, [1])) == (
        "Solution(5 players, 1 segment, bust over 1¢, "
        "chances 0.2000, 0.2000, ..., 0.2000)"
    )
    assert repr(showcase.solve(1, [1, 2])) == (
        "Solution(1 player, 2 segments, bust over 2¢, chances 1.0000)"
    )
    assert repr(GAME.rules) == (
        "Rules(players=3, wheel=(5, 10, 15, 20, 25, 30, ...), limit=100, spins=2, "
        "bonus=0)"
    )


def test_a_wheel_may_be_given_by_its_counts():
    counts, listed = {30: 1, 10: 3, 20: 0, 50: 2}, [10, 10, 10, 30, 50, 50]
    assert showcase.solve(wheel=counts).rules == showcase.solve(wheel=listed).rules
    for call in [
        lambda wheel: showcase.evaluate(["optimal"] * 2, wheel=wheel).win_probabilities,
        lambda wheel: showcase.outcomes(wheel=wheel),
        lambda wheel: showcase.simulate(wheel=wheel, games=100),
        lambda wheel: showcase.mark(lambda turn: "stay", wheel=wheel),
    ]:
        assert call(counts) == call(listed)


def test_any_number_of_spins():
    rules = {"players": 3, "wheel": [2, 3, 7], "limit": 8, "bonus": 1}
    game = showcase.solve(**rules, spins=None)
    assert game.win_probabilities == Brute(**rules, spins=9).chances()
    reckless = showcase.outcomes([lambda turn: "spin"] * 2, spins=None, only=1)
    assert dict(reckless) == {0: 1}
    exact, rounded = (
        showcase.solve(3, range(1, 101), spins=None, exact=exact).win_probabilities
        for exact in (True, False)
    )
    assert rounded == pytest.approx(exact, abs=1e-12)


def test_a_result_of_thousands_of_digits_prints():
    game = showcase.solve(2, bonus=Fraction(1, 7**6000))
    assert len(str(game.move_values(50)["spin"])) > 10_000


def test_solutions_pickle():
    against = showcase.evaluate(["optimal", lambda turn: {"stay": 0.3, "spin": 0.7}])
    for game in [GAME, showcase.solve(exact=False), against]:
        copy = pickle.loads(pickle.dumps(game))
        assert copy.win_probabilities == game.win_probabilities
        assert copy.move_values(60) == game.move_values(60)
        assert copy._repr_html_() == game._repr_html_()
    assert pickle.loads(pickle.dumps(GAME.strategy))(Turn(65, 0, 0, 2)) == "spin"
    smooth = pickle.loads(pickle.dumps(showcase.continuous(2, spins=None)))
    assert smooth.spins is None


@pytest.mark.parametrize("seed", range(60, 86))
def test_the_policy_and_its_map_hold_every_choice_of_the_whole_tree(seed):
    rules, exact = small_rules(seed), seed % 2 == 0
    brute, game = Brute(**rules), showcase.solve(**rules, exact=exact)
    expected = {}
    for position in brute.positions():
        if len(values := brute.values(*position)) == 2:
            tied = values["stay"] == values["spin"]
            move = "either" if tied else brute.best_move(*position)
            expected[brute.turn(*position)] = (values["stay"], values["spin"], move)
    saved = pd.read_csv(io.StringIO(game.policy().to_csv(index=False)))
    assert len(saved) == len(expected)
    for row in saved.itertuples():
        turn = Turn(*(getattr(row, field) for field in Turn._fields))
        assert (row.stay, row.spin, row.move) == pytest.approx(expected[turn])
        assert row.seat == rules["players"] - row.left
    for seat in range(1, rules["players"] + 1):
        mapped = saved.query(f"seat == {seat} and holders < 2 and spins_used == 1")
        tally = re.findall(r"(stay|spin|either) in (\d+)", repr(game.policy_map(seat)))
        assert {move: int(n) for move, n in tally} == dict(mapped.move.value_counts())
