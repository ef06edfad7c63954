from dataclasses import replace

import pytest

from riddler import jeopardy
from riddler.jeopardy import Play, Round, referee

FINAL = Play(3, wager=0)


@pytest.mark.parametrize(
    ("plays", "total"),
    [
        ([(1, 5, 6), (2, 5, 6)], 3000),
        ([(1, 1, 1, 5)], 5),
        ([(1, 1, 1, 1000)], 1000),
        ([(2, 1, 1, 2000), (2, 1, 2, 2000)], 4000),
        ([Play(1, 5, 1, right=False), (1, 1, 1, 1000)], 0),
        ([(1, 5, 1), (1, 5, 2), Play(1, 1, 1, 2000, right=False)], 0),
        ([(1, 1, 1), FINAL], 200),
        ([(1, 1, 1), Play(3, wager=200, right=False)], 0),
    ],
)
def test_legal_games(plays, total):
    assert jeopardy.replay(plays) == total


@pytest.mark.parametrize(
    ("plays", "rule"),
    [
        ([(1, 6, 1)], "rows 1 to 5"),
        ([(1, 1, 7)], "columns 1 to 6"),
        ([Play(1, 1)], "columns 1 to 6"),
        ([Play(2, wager=100)], "rows 1 to 5"),
        ([(1, 2, 3), (1, 2, 3)], "played once"),
        ([Play(1, 2, 3, right=False), (1, 2, 3)], "each clue once"),
        ([(2, 1, 1), (1, 1, 1)], "from 2 to 3"),
        ([(4, 1, 1)], "from 1 to 3"),
        ([(1, 1, 1, 0)], "from 5 to 1000"),
        ([(1, 1, 1, 4)], "from 5 to 1000"),
        ([(1, 1, 1, 1001)], "from 5 to 1000"),
        ([(1, 5, 1), (1, 5, 2), (1, 1, 1, 2001)], "from 5 to 2000"),
        ([(1, 1, 1, 5), (1, 1, 2, 5)], "daily_doubles=1"),
        ([(2, 1, 1, 5), (2, 2, 1, 5)], "one Daily Double at most"),
        ([FINAL], "positive score"),
        ([Play(1, 1, 1, right=False), FINAL], "positive score"),
        ([(1, 1, 1), Play(3, wager=201)], "from 0 to 200"),
        ([(1, 1, 1), Play(3)], "has a wager"),
        ([(1, 1, 1), Play(3, row=1, wager=5)], "no row or column"),
        ([(1, 1, 1), Play(3, column=1, wager=5)], "no row or column"),
        ([(1, 1, 1), FINAL, FINAL], "game ends"),
        ([(1, *cell) for cell in jeopardy.MODERN[0].cells], "must be a Daily Double"),
    ],
)
def test_the_first_illegal_play_is_named(plays, rule):
    with pytest.raises(ValueError, match=rf"plays\[{len(plays) - 1}\], Play.*{rule}"):
        jeopardy.replay(plays)


def test_daily_doubles_keep_to_their_rows():
    board = Round([10, 20], 2, 1, [20])
    with pytest.raises(ValueError, match=r"one of \(20,\)"):
        jeopardy.replay([(1, 1, 1, 10)], board)
    assert jeopardy.replay([(1, 2, 1), (1, 1, 1), (1, 1, 2)], board) == 40
    with pytest.raises(ValueError, match="no other place"):
        jeopardy.replay([(1, 2, 1), (1, 2, 2)], board)


def test_two_daily_doubles_cannot_be_left_in_one_category():
    with pytest.raises(ValueError, match="no other place"):
        jeopardy.replay([(1, 1, 1), (1, 2, 1)], Round([10, 20], 2, 2))


def test_one_dollar_more_on_any_wager_is_refused():
    plays = jeopardy.best_game().plays
    for i in 29, 58, 59, 60:
        greedy = replace(plays[i], wager=plays[i].wager + 1)
        with pytest.raises(ValueError, match=rf"plays\[{i}\].*wager must be"):
            jeopardy.replay([*plays[:i], greedy])


def test_a_game_at_the_size_limit_has_room_for_its_final(monkeypatch):
    monkeypatch.setattr(referee, "MOST_CLUES", 60)
    assert jeopardy.replay(jeopardy.best_game().plays) == 566400


MISS = Play(1, 5, 1, right=False)


@pytest.mark.parametrize(
    ("plays", "scores"),
    [
        ([("A", MISS), ("B", MISS), ("C", (1, 5, 1))], [-1000, -1000, 1000]),
        # A wrong answer, to either kind of clue, leaves the pick where it was.
        ([("A", (1, 1, 1)), ("B", MISS), ("A", (1, 1, 2, 5))], [205, -1000, 0]),
        ([("C", Play(2, 1, 1, 5, right=False)), ("C", (2, 1, 2, 2000))], [0, 0, 1995]),
        ([("B", MISS), ("B", (2, 1, 1, 2000))], [0, 1000, 0]),
        (
            [
                ("A", (1, 1, 1)),
                ("B", (1, 2, 1)),
                ("B", FINAL),
                ("A", Play(3, wager=200)),
            ],
            [400, 400, 0],
        ),
    ],
)
def test_legal_contests(plays, scores):
    assert jeopardy.replay_contest(plays) == dict(zip("ABC", scores, strict=True))


@pytest.mark.parametrize(
    ("plays", "rule"),
    [
        ([("A", MISS), ("A", (1, 5, 1))], "each clue once"),
        ([("A", (1, 5, 1)), ("B", (1, 5, 1))], "played once"),
        ([("A", MISS), ("B", (1, 1, 1)), ("C", (1, 5, 1))], "played once"),
        ([("A", MISS), ("B", (1, 5, 1, 5))], "played once"),
        ([("A", Play(1, 1, 1, 5, right=False)), ("B", (1, 1, 1))], "played once"),
        ([("A", (1, 1, 1)), ("B", (1, 1, 2, 5))], "has the pick: A"),
        ([("A", (1, 1, 1)), ("B", MISS), ("B", (1, 1, 2, 5))], "has the pick: A"),
        ([("A", (1, 1, 1)), ("A", (2, 1, 1, 5))], "has the pick: B or C"),
        ([("A", (2, 1, 1, 5)), ("B", (2, 1, 2, 5))], "has the pick: A"),
        ([("A", (1, 5, 1)), ("B", (1, 4, 1)), ("B", (1, 1, 1, 1001))], "5 to 1000"),
        ([("A", (1, 1, 1)), ("B", FINAL)], "positive score"),
        ([("A", (1, 1, 1)), ("A", FINAL), ("A", FINAL)], "each clue once"),
        ([("A", (1, 1, 1)), ("A", FINAL), ("B", (2, 1, 1))], "from 3 to 3"),
    ],
)
def test_the_first_illegal_play_of_a_contest_is_named(plays, rule):
    with pytest.raises(ValueError, match=rf"plays\[{len(plays) - 1}\], .*{rule}"):
        jeopardy.replay_contest(plays)


def test_a_contest_of_one_is_a_game():
    plays = jeopardy.best_game(jeopardy.MODERN[0]).plays
    scores = jeopardy.replay_contest([("C", p) for p in plays], jeopardy.MODERN[0])
    assert scores == {"A": 0, "B": 0, "C": 71200}
