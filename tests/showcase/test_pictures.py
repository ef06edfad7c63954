"""How a solution draws itself."""

import re

from riddler import showcase

GAME = showcase.solve()


def table(game):
    return " ".join(re.sub("<.*?>", " ", game._repr_html_()).split())


def test_the_short_table():
    assert table(GAME) == (
        "3 players, 20 segments, 2 spins, bust over 100¢ Seat Wins When ahead "
        "1 30.82% stay from 70¢ 2 32.96% stay from 55¢ 3 36.22% stay"
    )
    assert "… 17 " in table(showcase.solve(20))
    assert "any number of spins" in table(showcase.solve(spins=None))
    assert table(showcase.solve(spins=1)).count("no choice") == 3
    assert "Best reply" in table(showcase.evaluate(["optimal", lambda turn: "stay"]))
    assert "1 42.50% stay from 0.5706" in table(showcase.continuous(2, None))


def test_a_wheel_of_ones_own_names_its_limit_and_never_says_none():
    moved = showcase.solve(wheel=[10, 20, 30])
    marked = showcase.mark("optimal", wheel=[10, 20, 30])
    assert all("bust over 30¢" in t for t in (table(moved), repr(moved), repr(marked)))
    kept = table(showcase.solve(wheel=[10, 20, 30], limit=100))
    assert "1 33.33% spin again" in kept
    assert "None" not in kept


def test_the_table_gives_no_threshold_where_there_is_none():
    game = showcase.solve(2, [1, 5, 6, 8, 9], limit=10, bonus=50)
    assert [game.best_moves(t) for t in (8, 9)] == [("stay",), ("spin",)]
    assert "no one threshold" in table(game)
