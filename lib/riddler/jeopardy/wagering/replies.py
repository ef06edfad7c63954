"""What each Final wager is worth, against rivals whose wagers are known or mixed."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from itertools import accumulate

from riddler.jeopardy.wagering.rules import Finalist, Mix


class Reply:
    """One finalist's chances, out of `certain`, against rivals and their mixes."""

    def __init__(self, you: Finalist, *rivals: tuple[Finalist, Mix]) -> None:
        self.you, self.rivals = you, []
        self.worth = cache(self._worth)
        self.certain = 6 * you.accuracy.denominator  # a tie is shared by two or three
        for rival, mix in rivals:
            endings = rival.endings(mix)
            scores = sorted(endings)
            passed = [0, *accumulate(endings[score] for score in scores)]
            self.rivals.append((scores, passed))
            self.certain *= passed[-1]

    def _worth(self, wager: int) -> int:
        right, out_of = self.you.accuracy.as_integer_ratio()
        up, down = (self._share(self.you.score + sign * wager) for sign in (1, -1))
        return right * up + (out_of - right) * down

    def chance(self, mix: Mix) -> Fraction:
        worth = sum(weight * self.worth(wager) for wager, weight in mix.items())
        return Fraction(worth, self.certain * sum(mix.values()))

    def steps(self) -> list[int]:
        """The wagers at which the chance may change: a tie, or a dollar more."""
        ties = {abs(s - self.you.score) for scores, _ in self.rivals for s in scores}
        wagers = {0, 1, *ties, *(tie + 1 for tie in ties)}
        return sorted(wager for wager in wagers if wager <= self.you.score)

    def best(self) -> int:
        """The lowest of the best wagers."""
        return max(self.steps(), key=self.worth)

    def _share(self, score: int) -> int:
        alone, with_one, with_two = 1, 0, 0
        for scores, passed in self.rivals:
            below = passed[bisect_left(scores, score)]
            level = passed[bisect_right(scores, score)] - below
            with_two = with_two * below + with_one * level
            with_one = with_one * below + alone * level
            alone *= below
        return 6 * alone + 3 * with_one + 2 * with_two


def reply_at(seat: int, players: Sequence[Finalist], mixes: Sequence[Mix]) -> Reply:
    """The chances of the finalist at a seat, counted from 0, against all the others."""
    everyone = list(zip(players, mixes, strict=True))
    return Reply(players[seat], *everyone[:seat], *everyone[seat + 1 :])
