"""A referee, who knows the rules and nothing about how to play well."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from riddler._core.checks import choice, exactly, items, must_be, shown
from riddler.jeopardy.rules import (
    CONTESTANTS,
    MODERN,
    MOST_CLUES,
    Cell,
    Contestant,
    Play,
    Round,
    least_wager,
    read_rounds,
)


class _Foul(Exception):
    """A rule that a play breaks."""


@dataclass
class _Board:
    """What the referee remembers about one round."""

    rules: Round
    played: set[Cell] = field(default_factory=set)
    doubled: set[int] = field(default_factory=set)  # categories that hid one
    spent: dict[int, int] = field(default_factory=dict)  # hiding places seen, by column
    barren: int = 0  # categories that have turned out to hide none

    def __post_init__(self) -> None:
        hiding = self.rules.hiding_values
        self.places = sum(value in hiding for value in self.rules.values)

    def stake(self, play: Play, score: int) -> int:
        """What this clue wins or loses."""
        rows, columns = len(self.rules.values), self.rules.categories
        if not (
            play.row and play.column and play.row <= rows and play.column <= columns
        ):
            raise _Foul(f"the board has rows 1 to {rows} and columns 1 to {columns}")
        if (play.row, play.column) in self.played:
            raise _Foul("each clue is played once")
        self.played.add((play.row, play.column))
        value = self.rules.values[play.row - 1]
        if play.wager is None:
            self._ordinary(value, play.column)
            return value
        self._daily_double(value, play.column)
        _check_wager(play.wager, least_wager(self.rules), max(score, self.rules.floor))
        return play.wager

    def _ordinary(self, value: int, column: int) -> None:
        if value in self.rules.hiding_values and column not in self.doubled:
            self.spent[column] = self.spent.get(column, 0) + 1
            self.barren += self.spent[column] == self.places
        if self.rules.categories - self.barren < self.rules.daily_doubles:
            raise _Foul("this clue must be a Daily Double, as no other place is left")

    def _daily_double(self, value: int, column: int) -> None:
        if len(self.doubled) == self.rules.daily_doubles:
            raise _Foul(f"this round has daily_doubles={self.rules.daily_doubles}")
        if column in self.doubled:
            raise _Foul("a category hides one Daily Double at most")
        if value not in self.rules.hiding_values:
            hiding = self.rules.hiding_values
            raise _Foul(f"only clues worth one of {hiding} may hide a Daily Double")
        self.doubled.add(column)


def _check_wager(wager: int, least: int, most: int) -> None:
    if not least <= wager <= most:
        raise _Foul(f"the wager must be from {least} to {shown(most)}")


def _final_stake(play: Play, score: int) -> int:
    if play.wager is None or play.row or play.column:
        raise _Foul("Final Jeopardy! has a wager, and no row or column")
    if score <= 0:
        raise _Foul(f"Final Jeopardy! needs a positive score, and yours is {score}")
    _check_wager(play.wager, 0, score)
    return play.wager


class _Contest:
    """What the referee remembers about a whole game."""

    def __init__(self, rounds: Sequence[Round], names: Sequence[str]) -> None:
        self.boards = [_Board(rules) for rules in rounds]
        self.scores: dict[str, int] = dict.fromkeys(names, 0)
        self.round = 1
        self.pickers = set(self.scores)  # who may have picked the next clue
        self.missed: Play | None = None  # an ordinary clue that is still open
        self.answered: set[str] = set()  # who has tried the latest clue

    def score(self, who: str, play: Play) -> None:
        final = len(self.boards) + 1
        if self.round == final and len(self.answered) == len(self.scores):
            raise _Foul("the game ends with Final Jeopardy!")
        if not self.round <= play.round <= final:
            raise _Foul(f"the round must be from {self.round} to {final}")
        if play.round > self.round:
            self.round, self.answered = play.round, set()
            lowest = min(self.scores.values())
            self.pickers = {name for name, s in self.scores.items() if s == lowest}
        if play.round == final:
            stake = _final_stake(play, self.scores[who])
        elif self.missed and self.missed == replace(play, right=False) and play.row:
            stake = self.boards[play.round - 1].rules.values[play.row - 1]
        else:
            stake = self.boards[play.round - 1].stake(play, self.scores[who])
            self.answered = set()
            if play.wager is not None and who not in self.pickers:
                pickers = " or ".join(sorted(self.pickers))
                raise _Foul(f"a Daily Double is for whoever has the pick: {pickers}")
        if who in self.answered:
            raise _Foul("a contestant answers each clue once at most")
        self.answered.add(who)
        self.missed = None if play.right or play.wager is not None else play
        if not self.missed:
            self.pickers = {who}
        self.scores[who] += stake if play.right else -stake


def _read_play(play: object) -> Play:
    if isinstance(play, Play):
        return play
    allowed = "a Play, or (round, row, column) with or without a wager"
    parts = items("each of plays", play, allowed, 4)
    if len(parts) < 3:
        raise ValueError(must_be("each of plays", allowed, play))
    return Play(*parts)


def replay(
    plays: Iterable[Play | Sequence[int | None]],
    rounds: Iterable[Round] | Round = MODERN,
) -> int:
    """Referee a game clue by clue, and return its total.

    A game may leave clues out, as it does when a rival takes them or time runs out.

    Args:
        plays: Each `Play`, or tuple of its arguments, in order.
        rounds: The boards, with the size limits of `best_game`.

    Raises:
        ValueError: At the first illegal play, naming it and the rule it breaks.

    >>> miss = jeopardy.Play(1, 2, 1, right=False)
    >>> jeopardy.replay([(1, 1, 1), jeopardy.Play(1, 4, 1, wager=1000), miss])
    800
    """
    contest = _Contest(read_rounds(rounds), ["you"])
    given = items("plays", plays, "a list of plays, such as game.plays", MOST_CLUES + 1)
    for index, play in enumerate(map(_read_play, given)):
        try:
            contest.score("you", play)
        except _Foul as foul:
            raise ValueError(f"plays[{index}], {play}, is illegal: {foul}") from None
    return contest.scores["you"]


def replay_contest(
    plays: Iterable[tuple[Contestant, Play | Sequence[int | None]]],
    rounds: Iterable[Round] | Round = MODERN,
) -> dict[str, int]:
    """Referee a game between contestants "A", "B" and "C", and return their scores.

    The rules are those of `replay`, and these. After a wrong answer to an ordinary
    clue, the others may try it. A right answer wins the pick, and only the contestant
    who has the pick may play a Daily Double. The lowest score picks first in each
    round, or any one of those who share it. Clues and Finals may be left out.

    Args:
        plays: Each (contestant, play), in order.
        rounds: The boards, with the size limits of `best_game`.

    Raises:
        ValueError: At the first illegal play, naming it and the rule it breaks.

    >>> miss = jeopardy.Play(1, 5, 1, right=False)
    >>> jeopardy.replay_contest([("A", miss), ("B", (1, 5, 1)), ("B", (1, 1, 1, 500))])
    {'A': -1000, 'B': 1500, 'C': 0}
    """
    contest = _Contest(read_rounds(rounds), CONTESTANTS)
    allowed = "a (contestant, play) pair"
    given = items("plays", plays, f"a list, each {allowed}", 3 * MOST_CLUES + 3)
    for index, entry in enumerate(given):
        who, play = exactly("each of plays", entry, allowed, 2)
        who, play = choice("each contestant", who, CONTESTANTS), _read_play(play)
        try:
            contest.score(who, play)
        except _Foul as foul:
            message = f"plays[{index}], {who}'s {play}, is illegal: {foul}"
            raise ValueError(message) from None
    return contest.scores
