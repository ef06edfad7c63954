"""The bonus's break points."""

from fractions import Fraction
from itertools import pairwise

from riddler import showcase
from riddler.showcase.bonus import LINES, margins, thresholds


def test_the_card_without_a_bonus():
    assert list(thresholds(showcase.solve()).values()) == [70, 55, 70, 5, 50, 70]


def test_bonus_changes_account_for_the_whole_of_best_play():
    changes = showcase.bonus_changes(1000)
    assert changes[1] == (Fraction(23, 160), 2, 0, 55, 60)
    points = sorted({change.bonus for change in changes})
    hair = Fraction(1, 10**30)
    between = [(low + high) / 2 for low, high in pairwise(points)]
    for bonus in [*points, *between, *(point + hair for point in points)]:
        expected = thresholds(showcase.solve())
        for change in changes:
            if change.bonus < bonus:
                assert expected[change.seat, change.tied_with] == change.before
                expected[change.seat, change.tied_with] = change.after
        game = showcase.solve(bonus=bonus)
        for line in LINES:
            gains = margins(game, *line)
            assert all((gains[t] >= 0) == (t >= expected[line]) for t in gains)
    assert set(expected.values()) == {100}


def test_bonus_changes_stop_short_of_the_bonus_given():
    assert showcase.bonus_changes(0) == ()
    assert len(showcase.bonus_changes(Fraction(23, 160))) == 1
    assert len(showcase.bonus_changes()) == 4
