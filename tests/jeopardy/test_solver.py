import pickle
from collections import Counter
from dataclasses import FrozenInstanceError, replace
from itertools import combinations, permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from riddler import jeopardy
from riddler.jeopardy import MODERN, Play, Round
from riddler.jeopardy.answer import answer
from tests.answers import headlines
from tests.jeopardy.boards import boards

NO_TOP_ROW = [replace(board, daily_double_values=board.values[1:]) for board in MODERN]


def test_published_running_totals():
    """From the redhotpawn.com forum, "Min and max winnings at Jeopardy"."""
    game = jeopardy.best_game()
    assert [game.scores[i] for i in (29, 57, 59, 60)] == [35600, 70800, 283200, 566400]
    assert game.total == jeopardy.search() == jeopardy.replay(game.plays) == 566400
    assert game.plays[-1] == Play(3, wager=283200)
    assert headlines(answer()) == ["$566,400"]


@pytest.mark.parametrize(
    ("rounds", "total"),
    [(jeopardy.OLDER, 283200), (jeopardy.CELEBRITY, 2683200), (NO_TOP_ROW, 556800)],
)
def test_other_formats(rounds, total):
    game = jeopardy.best_game(rounds)
    assert game.total == jeopardy.replay(game.plays, rounds) == total
    assert game.rounds == tuple(rounds)


@settings(max_examples=50)
@given(boards(), st.booleans())
def test_three_methods_agree_on_one_board(board, final):
    game = jeopardy.best_game([board], final)
    assert game.total == max(jeopardy.brute_force([board], final=final))
    assert game.total == jeopardy.search([board], final=final)


@settings(max_examples=40)
@given(st.lists(boards(clues=3), min_size=2, max_size=3))
def test_three_methods_agree_across_rounds(rounds):
    total = jeopardy.best_game(rounds).total
    assert total == max(jeopardy.brute_force(rounds)) == jeopardy.search(rounds)


@settings(max_examples=40)
@given(st.lists(boards(clues=12), max_size=3))
def test_search_and_referee_agree_on_larger_boards(rounds):
    game = jeopardy.best_game(rounds)
    assert game.total == jeopardy.search(rounds)
    for played, score in enumerate(game.scores, start=1):
        assert jeopardy.replay(game.plays[:played], rounds) == score


def legal_totals(rounds, plays=()):
    """Every total that the referee allows: any wager, wrong answers, clues left out."""
    try:
        yield jeopardy.replay(plays, rounds)
    except ValueError:
        return
    for cell in set(rounds[0].cells) - {(play.row, play.column) for play in plays}:
        for wager in None, *range(1, 16):
            for right in True, False:
                yield from legal_totals(
                    rounds, (*plays, Play(1, *cell, wager, right=right))
                )


@pytest.mark.parametrize(
    "board", [Round([2, 7], 1), Round([6], 2, 2), Round([6, 1, 5], 1, 1, [5, 6])]
)
def test_no_wager_or_wrong_answer_does_better(board):
    assert max(legal_totals([board])) == jeopardy.best_game([board], False).total


def test_the_floor_can_exceed_the_score():
    game = jeopardy.best_game([Round([1, 100], 1, 1, [100])], final=False)
    assert game.plays == (Play(1, 1, 1), Play(1, 2, 1, 100))
    assert jeopardy.best_game([Round([10], 3, 3)]).scores == (10, 20, 40, 80)


def test_edge_cases():
    assert jeopardy.best_game([Round([200, 400], 3, 0, [])]).total == 3600
    assert jeopardy.best_game([Round([1], 1, 0)]).total == 2
    nothing = jeopardy.best_game([])
    assert (nothing.total, nothing.plays) == (0, ())
    assert jeopardy.planned_game([], rounds=[]) == nothing
    assert jeopardy.planned_game([{}], rounds=[Round([1], 1, 0)]).total == 2
    assert jeopardy.search([]) == jeopardy.replay([]) == 0
    assert jeopardy.brute_force([]) == {0: 1}


@settings(max_examples=30)
@given(boards(clues=4))
def test_brute_force_counts_every_game_the_referee_allows(board):
    totals = Counter()
    for hidden in combinations(board.cells, board.daily_doubles):
        for order in permutations(board.cells):
            plays = []
            try:
                for cell in order:
                    wager = max(jeopardy.replay(plays, board), *board.values)
                    plays.append(Play(1, *cell, wager if cell in hidden else None))
                totals[jeopardy.replay(plays, board)] += 1
            except ValueError:
                continue
    found = jeopardy.brute_force(board, final=False)
    assert list(found.items()) == sorted(totals.items())


def test_brute_force_multiplies_the_rounds():
    assert (
        sum(jeopardy.brute_force([Round([1, 2], 2, 2)] * 2).values()) == (4 * 24) ** 2
    )


@st.composite
def plans(draw):
    rounds = draw(st.lists(boards(clues=12), min_size=1, max_size=2))
    drawn = []
    for board in rounds:
        columns = draw(st.permutations(range(1, board.categories + 1)))
        turns = draw(st.permutations(range(1, len(board.cells) + 1)))
        value = st.sampled_from(board.hiding_values)
        drawn.append(
            {
                (board.values.index(draw(value)) + 1, columns[i]): turns[i]
                for i in range(board.daily_doubles)
            }
        )
    return rounds, drawn


@settings(max_examples=60)
@given(plans(), st.booleans())
def test_planned_games_follow_their_plans(case, final):
    rounds, drawn = case
    game = jeopardy.planned_game(drawn, rounds=rounds, final=final)
    assert jeopardy.replay(game.plays, rounds) == game.total
    assert game.total <= jeopardy.best_game(rounds, final).total
    assert len(game.plays) == sum(len(board.cells) for board in rounds) + final
    for number, plan in enumerate(drawn, start=1):
        plays = [play for play in game.plays if play.round == number]
        found = {(p.row, p.column): i for i, p in enumerate(plays, 1) if p.wager}
        assert found == plan
        ordinary = [(p.row, p.column) for p in plays if p.wager is None]
        assert ordinary == sorted(ordinary)


def test_planned_games_wager_the_most():
    last = jeopardy.planned_game([{(1, 1): 30}, {(1, 1): 29, (1, 2): 30}])
    assert last == jeopardy.best_game()
    first = jeopardy.planned_game([{(1, 1): 1}, {(1, 1): 1, (1, 2): 2}])
    assert first.total == ((1000 + 17800) * 4 + 35200) * 2


def test_results_are_immutable_and_print_briefly():
    game = jeopardy.best_game()
    assert repr(game) == "Game(total=566_400, plays=61)"
    assert (
        repr(Play(1, 1, 1, right=False))
        == "Play(round=1, row=1, column=1, right=False)"
    )
    assert repr(Round([1, 2])) == "Round((1, 2), categories=6, daily_doubles=1)"
    assert repr(Round([1, 2], 2, 0, [2])).endswith("=0, daily_double_values=(2,))")
    for thing, name in (game, "plays"), (game.plays[0], "row"), (MODERN[0], "values"):
        with pytest.raises(FrozenInstanceError):
            setattr(thing, name, None)


def test_replacing_a_boards_values_adds_no_limit_on_daily_doubles():
    board = replace(jeopardy.Round([200, 400], 1), values=[100, 200, 400])
    assert jeopardy.best_game(board, final=False).total == 2 * (200 + 400)


def test_a_game_as_a_table():
    game = jeopardy.best_game()
    assert pickle.loads(pickle.dumps(game)) == game
    for row in "Round 1</th><td>$35,600", "Final</th><td>$566,400":
        assert row in game._repr_html_()
    assert jeopardy.best_game(MODERN * 20)._repr_html_().count("<tr>") == 9
    lines = game.to_pandas().to_csv(index=False).splitlines()
    assert lines[:2] == [
        "round,row,column,value,wager,right,score",
        "1,1,2,200,,True,200",
    ]
    assert len(lines) == 62


def test_a_table_keeps_long_scores_exact():
    game = jeopardy.best_game(Round([3], 70, 69))
    assert game.to_pandas().score.tolist() == list(game.scores)
    assert game.to_pandas().wager.iloc[-1] == 3 * 2**69
    assert jeopardy.best_game([]).to_pandas().empty
