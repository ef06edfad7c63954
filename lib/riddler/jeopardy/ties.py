"""The highest score on which two or three contestants can tie for first place."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations_with_replacement
from math import gcd
from typing import Any

from riddler._core.checks import whole
from riddler._core.progress import Progress
from riddler.jeopardy import limits
from riddler.jeopardy.results import Tie
from riddler.jeopardy.rules import (
    CONTESTANTS,
    MODERN,
    Cell,
    Play,
    Round,
    read_rounds,
)
from riddler.jeopardy.solver import cheapest_cells

# Each contestant's score, and whether they have had the pick this round, lowest first.
Standings = tuple[tuple[int, bool], ...]
# Who took each clue, by their place in the standings: (earlier clues, place) or None.
History = Any


def best_tie(contestants: int = 2, rounds: Iterable[Round] | Round = MODERN) -> Tie:
    """The highest tie for first place after Final Jeopardy!, and a game that makes it.

    The rules are those of `replay_contest`. The search tries every way to share out
    the clues, with right answers and top wagers until the Final. On a few odd boards
    it might pay to lose money, or leave some to a rival, for the sake of the first
    pick. Then the `total` found can be less than the `bound` proved, and the highest
    tie is one of the two or lies between them.

    Args:
        contestants: How many of the three tie: 2 or 3.
        rounds: The boards. A three-way tie takes a few seconds, and is refused on
            boards as large as `CELEBRITY`.

    >>> jeopardy.best_tie()
    Tie(total=140_800, bound=140_800)
    """
    contestants = whole("contestants", contestants, 2, len(CONTESTANTS))
    boards = read_rounds(rounds)
    limits.check_tie(boards, contestants)
    with Progress("searching for a tie") as progress:
        lowest, places = share_out(boards, contestants, progress, legal=True)
        bound = counting_bound(boards, contestants)
        if bound > lowest:
            bound, _ = share_out(boards, contestants, progress, legal=False)
    steps = list(_plays(boards, contestants, iter(places)))
    plays = tuple((CONTESTANTS[who], play) for who, play, _ in steps)
    scores = tuple(after for *_, after in steps)
    return Tie(boards, plays, scores, 2 * lowest, 2 * bound)


def counting_bound(rounds: Sequence[Round], contestants: int) -> int:
    """A score that they can't all pass before the Final."""
    values = [value for board in rounds for value in board.values]
    unit, floor = gcd(*values), max(values, default=0)
    doubles = sum(board.daily_doubles for board in rounds)
    money = sum(
        board.values[row - 1]
        for board in rounds
        for (row, _), double in _clues(board)
        if not double
    )

    def price(score: int, k: int) -> int:
        """The face value that it takes to pass `score` with k Daily Doubles."""
        if k and (floor << k) > score:
            return 0
        return (score // (unit << k) + 1) * unit

    def out_of_reach(score: int) -> bool:
        return all(
            sum(price(score, k) for k in shares) > money
            for shares in combinations_with_replacement(range(doubles + 1), contestants)
            if sum(shares) == doubles
        )

    # By hand, since the scores may be too large for `bisect` to index.
    low, high = 0, max(money, floor) * 2**doubles
    while low < high:
        middle = (low + high) // 2
        low, high = (low, middle) if out_of_reach(middle) else (middle + 1, high)
    return low


def share_out(
    rounds: Sequence[Round], contestants: int, progress: Progress, legal: bool
) -> tuple[int, list[int]]:
    """The highest lowest score before the Final, and which place takes each clue.

    A Daily Double goes only to someone who has had the pick in its round. If `legal`,
    a real game gets this score. If not, no real game gets more.
    """
    games: list[tuple[Standings, History]] = [(((0, False),) * contestants, None)]
    for number, board in enumerate(rounds, start=1):
        games = [
            (start, past)
            for standings, past in games
            for start in _starts(standings, legal)
        ]
        for turn, (cell, double) in enumerate(_clues(board), start=1):
            progress.tick(f"round {number}, clue {turn}")
            value = board.values[cell[0] - 1]
            best: dict[object, tuple[Standings, History]] = {}
            for standings, past in games:
                for place, (score, picked) in enumerate(standings):
                    if double and not picked:
                        continue
                    after = list(standings)
                    gain = max(score, board.floor) if double else value
                    after[place] = (score + gain, True)
                    after.sort()
                    # A lead is never lost, so keep only the leader's best score.
                    key = (*after[:-1], after[-1][1])
                    if key not in best or best[key][0][-1] < after[-1]:
                        best[key] = (tuple(after), (past, place))
            games = list(best.values())
    standings, past = max(games, key=lambda game: game[0][0][0])
    places = []
    while past:
        past, place = past
        places.append(place)
    return standings[0][0], places[::-1]


def _starts(standings: Standings, legal: bool) -> Iterator[Standings]:
    """How a round may start. The lowest score picks first."""
    scores = [score for score, _ in standings]
    lowest = scores[0]
    if legal:
        # A contestant who is left out of the tie has nothing, and so is lower still.
        first = lowest == 0 or len(scores) == len(CONTESTANTS)
        yield ((lowest, first), *((score, False) for score in scores[1:]))
        return
    # Anyone might have had the first pick, by losing enough to be the lowest.
    for place in range(len(scores)):
        others = scores[:place] + scores[place + 1 :]
        yield ((lowest, True), *((score, False) for score in others))


def _clues(board: Round) -> list[tuple[Cell, bool]]:
    """Each cell, and whether it is a Daily Double: in the cheapest row, and last."""
    hidden = cheapest_cells(board)
    return sorted(((cell, cell in hidden) for cell in board.cells), key=lambda c: c[1])


def _plays(
    rounds: Sequence[Round], contestants: int, places: Iterator[int]
) -> Iterator[tuple[int, Play, tuple[int, ...]]]:
    """Who makes each play, the play and the scores, from the search's places."""
    scores = [0] * contestants
    for number, board in enumerate(rounds, start=1):
        names = sorted(range(contestants), key=scores.__getitem__)
        (start,) = _starts(tuple((scores[who], False) for who in names), legal=True)
        standings = [(*entry, who) for entry, who in zip(start, names, strict=True)]
        runs: list[list[tuple[Play, int]]] = [[] for _ in names]
        for (row, column), double in _clues(board):
            score, _, who = standings.pop(next(places))
            wager = max(score, board.floor) if double else None
            score += wager or board.values[row - 1]
            runs[who].append((Play(number, row, column, wager), score))
            standings = sorted([*standings, (score, True, who)])
        # Each plays their clues in one run, and so has the pick for their Daily
        # Doubles. A run that opens with one is the first picker's, and goes first.
        for who in sorted(names, key=lambda w: (not _opens_double(runs[w]), w)):
            for play, score in runs[who]:
                scores[who] = score
                yield who, play, tuple(scores)
    if tie := 2 * min(scores):
        for who, score in enumerate(scores):
            scores[who] = tie
            play = Play(len(rounds) + 1, wager=abs(tie - score), right=score <= tie)
            yield who, play, tuple(scores)


def _opens_double(run: list[tuple[Play, int]]) -> bool:
    return bool(run and run[0][0].wager)
