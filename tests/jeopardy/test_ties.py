"""The highest ties, against a brute force that knows every rule and no strategy."""

import pickle
import random
from functools import cache
from itertools import combinations_with_replacement, count, product
from math import gcd

import pytest

from riddler import jeopardy
from riddler.jeopardy import MODERN, Round
from riddler.jeopardy.searches import placements

best_tie = cache(jeopardy.best_tie)
# Each contestant is right, silent or wrong.
ANSWERS = [signs for signs in product([1, 0, -1], repeat=3) if signs.count(1) <= 1]


def turns(board, cell, hidden, scores, picker):
    """Every (scores, picker) that one clue can lead to."""
    if cell in hidden:
        for wager in range(5, max(scores[picker], board.floor) + 1):
            for change in wager, -wager:
                yield (
                    tuple(s + change * (i == picker) for i, s in enumerate(scores)),
                    picker,
                )
        return
    value = board.values[cell[0] - 1]
    for a, b, c in ANSWERS:
        after = scores[0] + a * value, scores[1] + b * value, scores[2] + c * value
        yield after, (a, b, c).index(1) if 1 in (a, b, c) else picker


def endings(rounds):
    """The scores before the Final, for every placement, order, answer and wager."""
    reached = {(0, 0, 0)}
    for board in rounds:
        games = {
            (
                frozenset(board.cells),
                frozenset(hidden),
                scores,
                scores.index(min(scores)),
            )
            for hidden in placements(board)
            for scores in reached
        }
        for _ in board.cells:
            before, games = games, set()
            for left, hidden, scores, picker in before:
                for cell in left:
                    rest = left - {cell}, hidden - {cell}
                    ends = turns(board, cell, hidden, scores, picker)
                    games.update(rest + end for end in ends)
        reached = {tuple(sorted(scores)) for _, _, scores, _ in games}
    return reached


def highest_tie(reached, contestants):
    """Try every wager in the Final, where a score of s can become any of 0 to 2s."""
    best = 0
    for scores in reached:
        finals = [range(best + 1, 2 * score + 1) for score in scores]
        for total in set().union(*finals):
            if sum(total in final for final in finals) >= contestants:
                best = max(best, total)
    return best


def counting_bound(rounds, contestants):
    """A score that they can't all pass before the Final, by the chapter's argument."""
    values = [value for board in rounds for value in board.values]
    unit, floor = gcd(*values) or 1, max(values, default=0)
    doubles = sum(board.daily_doubles for board in rounds)
    money = sum(
        b.categories * sum(b.values) - b.daily_doubles * min(b.hiding_values)
        for b in rounds
    )

    def price(score, k):
        """The face value that it takes to pass `score` with k Daily Doubles."""
        return 0 if k and (floor << k) > score else (score // (unit << k) + 1) * unit

    splits = combinations_with_replacement(range(doubles + 1), contestants)
    splits = [split for split in splits if sum(split) == doubles]
    for score in count(0, unit):
        if all(sum(price(score, k) for k in split) > money for split in splits):
            return score


TINY = [
    [Round([5, 6, 11], 1, 1)],
    [Round([5, 6], 2, 2)],
    [Round([5, 6, 12], 1, 1, [12])],
    [Round([5], 4, 3)],
    [Round([5], 3, 0)],
    [Round([5], 2, 2)],
    [Round([5], 1, 1)] * 3,  # only the third contestant can pick the last clue
    [Round([5, 6], 1, 1), Round([5], 2, 1)],
    [Round([5], 3, 1), Round([5], 1, 1)],
    [Round([5, 6, 7], 1, 0), Round([5], 2, 2)],
    [Round([5], 2, 0), Round([5], 1, 1), Round([5], 2, 1)],
]


@pytest.mark.parametrize("rounds", TINY, ids=str)
def test_against_every_legal_game(rounds):
    reached = endings(rounds)
    for contestants in 2, 3:
        tie = jeopardy.best_tie(contestants, rounds=rounds)
        truth = highest_tie(reached, contestants)
        assert tie.total <= truth <= tie.bound
        assert tie.bound <= 2 * counting_bound(rounds, contestants)


def test_the_bound_allows_for_paying_the_third_contestant_for_the_first_pick():
    rounds = [Round([100], 3, 0), Round([200, 300], 1, 1)]
    plays = [(who, (1, 1, column)) for column, who in enumerate("ABC", start=1)]
    plays += [("A", (2, 1, 1, 300)), ("B", (2, 2, 1))]
    plays += [(who, jeopardy.Play(3, wager=400)) for who in "AB"]
    assert jeopardy.replay_contest(plays, rounds) == {"A": 800, "B": 800, "C": 100}
    tie = jeopardy.best_tie(rounds=rounds)
    assert tie.total <= tie.bound == 800


@pytest.mark.parametrize("seed", range(40))
def test_the_game_is_legal_and_the_counting_bound_holds(seed):
    chance = random.Random(seed)
    rounds = [
        Round(
            chance.choices([1, 2, 3, 6, 20], k=chance.randint(1, 2)),
            categories,
            chance.randint(0, categories),
        )
        for categories in chance.choices([1, 2, 3], k=chance.randint(0, 3))
    ]
    for contestants in 2, 3:
        tie = jeopardy.best_tie(contestants, rounds=rounds)
        scores = list(jeopardy.replay_contest(tie.plays, rounds).values())
        assert tie.total == 0 or scores == [tie.total] * contestants + [0] * (
            3 - contestants
        )
        assert tie.total <= tie.bound <= 2 * counting_bound(rounds, contestants)


@pytest.mark.parametrize(("contestants", "total"), [(2, 140_800), (3, 70_400)])
def test_the_modern_game(contestants, total):
    tie = best_tie(contestants)
    assert tie.total == tie.bound == total == 2 * counting_bound(MODERN, contestants)
    scores = list(jeopardy.replay_contest(tie.plays).values())
    assert scores[:contestants] == list(tie.scores[-1]) == [total] * contestants
    assert len(tie.plays) == 60 + contestants


def test_a_tie_shows_itself_and_claims_only_what_is_proved():
    tie = best_tie(2)
    assert pickle.loads(pickle.dumps(tie)) == tie
    assert "A tie on $140,800, and none is higher<" in tie._repr_html_()
    assert list(tie.to_pandas().iloc[-1][["contestant", "wager", "score"]]) == [
        "B",
        70_400,
        140_800,
    ]
    gap = jeopardy.best_tie(rounds=[Round([5], 3, 0), Round([5], 1, 1)])
    assert "A tie on $10, and none is higher than $20" in gap._repr_html_()
    assert "No tie" in jeopardy.best_tie(rounds=Round([5], 1))._repr_html_()
