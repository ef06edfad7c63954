"""The highest score on which two or three contestants can tie for first place."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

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
    score_type,
)
from riddler.jeopardy.solver import cheapest_cells

# A row for each game. A contestant's entry is twice their score, plus 1 if they have
# had the pick this round. Their place in a row is by that, lowest first.
Standings = NDArray[Any]
Places = dict[tuple[int, Cell], int]  # of whoever takes each round's clues


def best_tie(contestants: int = 2, rounds: Iterable[Round] | Round = MODERN) -> Tie:
    """The highest tie for first place after Final Jeopardy!, and a game that makes it.

    The rules are those of `replay_contest`. The search tries every way to share out
    the clues, with right answers and top wagers until the Final. On a few odd boards
    it might pay to lose money, or leave some to a rival, for the sake of the first
    pick. Then the `total` found can be less than the `bound` proved, and the highest
    tie is one of the two or lies between them.

    Args:
        contestants: How many of the three tie: 2 or 3.
        rounds: The boards. A three-way tie takes about a second, and is refused on
            boards as large as `CELEBRITY`.

    >>> jeopardy.best_tie()
    Tie(total=140_800, bound=140_800)
    """
    contestants = whole("contestants", contestants, 2, len(CONTESTANTS))
    boards = read_rounds(rounds)
    limits.check_tie(boards, contestants)
    with Progress("searching for a tie") as progress:
        lowest, places = share_out(boards, contestants, progress, legal=True)
        bound, _ = share_out(boards, contestants, progress, legal=False)
    steps = list(_plays(boards, contestants, places))
    plays = tuple((CONTESTANTS[who], play) for who, play, _ in steps)
    scores = tuple(after for *_, after in steps)
    return Tie(boards, plays, scores, 2 * lowest, 2 * bound)


def share_out(
    rounds: Sequence[Round], contestants: int, progress: Progress, legal: bool
) -> tuple[int, Places]:
    """The highest lowest score before the Final, and which place takes each clue.

    A Daily Double goes only to someone who has had the pick in its round. If `legal`,
    a real game gets this score. If not, none gets more, and there are no places.
    """
    games: Standings = np.zeros((1, contestants), score_type(rounds))
    history = []  # for each clue and game: the game that it came from, and the place
    for number, board in enumerate(rounds, start=1):
        games = _starts(games, legal)
        for turn, (cell, double) in enumerate(_clues(board), start=1):
            progress.tick(f"round {number}, clue {turn}")
            source, place = np.nonzero(games % 2 if double else np.ones_like(games))
            if not len(source):  # the third contestant has the pick, so it is left out
                continue
            scores, after = games[source, place] // 2, games[source]
            value = board.values[cell[0] - 1]
            scores += np.maximum(scores, board.floor) if double else value
            after[np.arange(len(after)), place] = 2 * scores + 1
            after.sort()
            kept = _best_leads(after)
            games = after[kept]
            history.append(((number, cell), source[kept], place[kept]))
    best = game = np.argmax(games[:, 0] // 2)
    places = {}
    for clue, source, place in reversed(history) if legal else ():
        places[clue], game = int(place[game]), source[game]
    return int(games[best, 0]) // 2, places


def _best_leads(games: Standings) -> Any:
    """A lead is never lost, so of games that differ only in that, keep the best."""
    *behind, leads = games.T
    keys = leads % 2
    for entries in behind:
        keys = keys * (entries.max() + 1) + entries
    by_lead = np.argsort(-leads, kind="stable")
    _, best = np.unique(keys[by_lead], return_index=True)
    _, first = np.unique(keys, return_index=True)
    return by_lead[best[np.argsort(first)]]  # in the order in which they were met


def _starts(games: Standings, legal: bool) -> Any:
    """How a round may start. The lowest score picks first."""
    games, places = games - games % 2, range(games.shape[1])
    if legal:
        # A contestant who is left out of the tie has nothing, and so is lower still.
        games[:, 0] += (games[:, 0] == 0) | (len(places) == len(CONTESTANTS))
        return games
    # Anyone might have had the first pick, by losing enough to be the lowest.
    return np.vstack([np.c_[games[:, 0] + 1, np.delete(games, p, 1)] for p in places])


def _clues(board: Round) -> list[tuple[Cell, bool]]:
    """Each cell, and whether it is a Daily Double: in the cheapest row, and last."""
    hidden = cheapest_cells(board)
    return sorted(((cell, cell in hidden) for cell in board.cells), key=lambda c: c[1])


def _plays(
    rounds: Sequence[Round], contestants: int, places: Places
) -> Iterator[tuple[int, Play, tuple[int, ...]]]:
    """Who makes each play, the play and the scores, from the search's places."""
    scores = [0] * contestants
    for number, board in enumerate(rounds, start=1):
        names = sorted(range(contestants), key=scores.__getitem__)
        entries = np.array([[2 * scores[who] for who in names]], object)
        standings = list(zip(_starts(entries, legal=True)[0], names, strict=True))
        runs: list[list[tuple[Play, int]]] = [[] for _ in names]
        for cell, double in (c for c in _clues(board) if (number, c[0]) in places):
            entry, who = standings.pop(places[number, cell])
            score = entry // 2
            wager = max(score, board.floor) if double else None
            score += wager or board.values[cell[0] - 1]
            runs[who].append((Play(number, *cell, wager), score))
            standings = sorted([*standings, (2 * score + 1, who)])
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
