"""What each Final wager is worth, against rivals whose wagers are known or mixed."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from itertools import accumulate
from typing import NamedTuple

Mix = dict[int, int]  # whole numbers in proportion to each wager's chance


class Contestant(NamedTuple):
    score: int
    accuracy: Fraction

    def endings(self, mix: Mix) -> Mix:
        """The final scores that a mix of wagers leads to, in proportion."""
        right, out_of = self.accuracy.as_integer_ratio()
        endings: Counter[int] = Counter()
        for wager, weight in mix.items():
            endings[self.score + wager] += weight * right
            endings[self.score - wager] += weight * (out_of - right)
        return endings


class Reply:
    """One contestant's chances against rivals with these endings, out of `certain`."""

    def __init__(self, you: Contestant, rivals: Sequence[Mix]) -> None:
        self.you, self.rivals = you, []
        self.worth = cache(self._worth)
        self.certain = 6 * you.accuracy.denominator  # a tie is shared by two or three
        for endings in rivals:
            scores = sorted(endings)
            passed = [0, *accumulate(endings[score] for score in scores)]
            self.rivals.append((scores, passed))
            self.certain *= passed[-1]

    def _worth(self, wager: int) -> int:
        right, out_of = self.you.accuracy.as_integer_ratio()
        up, down = (self._share(self.you.score + sign * wager) for sign in (1, -1))
        return right * up + (out_of - right) * down

    def worth_of(self, mix: Mix) -> int:
        return sum(weight * self.worth(wager) for wager, weight in mix.items())

    def chance(self, mix: Mix) -> Fraction:
        return Fraction(self.worth_of(mix), self.certain * sum(mix.values()))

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
