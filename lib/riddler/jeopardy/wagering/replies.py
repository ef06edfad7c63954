"""What each Final wager is worth, against rivals whose wagers are known or mixed."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from itertools import accumulate, pairwise, product
from math import comb, lcm, prod

from riddler.jeopardy.wagering.habits import Mix
from riddler.jeopardy.wagering.rules import RIGHT, WRONG, Finalist, answers, ends_of


class Rival:
    """A score and a mix, whose ranges are counted and never listed."""

    def __init__(self, score: int, mix: Mix) -> None:
        self.score = score
        sizes = {w: w.stop - w.start for w in mix if isinstance(w, range)}
        unit = lcm(*sizes.values())  # so that each dollar of a range has a whole weight
        self.ranges = {w: mix[w] * unit // size for w, size in sizes.items()}
        self.amounts = sorted(mix.keys() - sizes.keys())
        self.passed = [0, *accumulate(mix[w] * unit for w in self.amounts)]
        self.total = unit * sum(mix.values())
        self.edges = [*self.amounts, *(end for w in sizes for end in ends_of(w))]

    def against(self, score: int) -> dict[int, tuple[int, int]]:
        """By their answer: how often they end below a score, and level with it."""
        gap = abs(score - self.score)
        less = self.passed[bisect_left(self.amounts, gap)]
        level = self.passed[bisect_right(self.amounts, gap)] - less
        for wagers, each in self.ranges.items():
            less += each * max(0, min(gap, wagers.stop) - wagers.start)
            level += each * (gap in wagers)
        more = self.total - less - level
        return {
            RIGHT: (less, level) if score >= self.score else (0, 0),
            WRONG: (more, level) if score <= self.score else (self.total, 0),
        }


class Reply:
    """One finalist's chances, out of `certain`, against rivals and their mixes.

    From one of `steps` to the next the chance is level, unless a rival's mix has a
    range. Then it is a quadratic that curves upwards, and so is best at an end.
    """

    def __init__(self, you: Finalist, *rivals: tuple[Finalist, Mix]) -> None:
        self.you = you
        self.rivals = [Rival(rival.score, mix) for rival, mix in rivals]
        self.sloping = any(rival.ranges for rival in self.rivals)
        self.answers, total = answers(you, *(rival for rival, _ in rivals))
        # A tie is between two or three, so chances come in sixths.
        self.certain = 6 * total * prod(rival.total for rival in self.rivals)
        self.worth = cache(self._worth)

    def _worth(self, wager: int) -> int:
        return self.wins(wager, RIGHT) + self.wins(wager, WRONG)

    def wins(self, wager: int, answer: int) -> int:
        """How often you give this answer and win."""
        score, wins = self.you.score + answer * wager, 0
        if score <= 0:
            return 0
        standings = [rival.against(score) for rival in self.rivals]
        for theirs, weight in self.answers[answer].items():
            alone, with_one, with_two = weight, 0, 0
            for standing, their_answer in zip(standings, theirs, strict=True):
                below, level = standing[their_answer]
                with_two = with_two * below + with_one * level
                with_one = with_one * below + alone * level
                alone *= below
            wins += 6 * alone + 3 * with_one + 2 * with_two
        return wins

    def chance(self, mix: Mix) -> Fraction:
        worth = sum(
            weight * (self._mean(w) if isinstance(w, range) else self.worth(w))
            for w, weight in mix.items()
        )
        return Fraction(worth, self.certain * sum(mix.values()))

    def steps(self) -> list[int]:
        """The wagers at which the chance may jump or bend: a tie, or a dollar more."""
        score = max(self.you.score, 0)
        ties = {
            abs(rival.score + answer * wager - score)
            for rival in self.rivals
            for wager, answer in product(rival.edges, (RIGHT, WRONG))
        }
        wagers = {0, 1, score, *ties, *(tie + 1 for tie in ties)}
        return sorted(wager for wager in wagers if wager <= score)

    def corners(self) -> list[int]:
        """Both ends of each step."""
        steps = self.steps()
        return sorted({*steps, *(step - 1 for step in steps[1:])})

    def best(self) -> int:
        """The lowest of the best wagers."""
        return max(self.corners() if self.sloping else self.steps(), key=self.worth)

    def best_runs(self) -> list[tuple[int, int]]:
        """Each run of best wagers, as its least and most."""
        corners, top = self.corners(), self.worth(self.best())
        runs: list[tuple[int, int]] = []
        for last, wager in pairwise([-1, *corners]):
            if self.worth(wager) == top:
                joined = runs and runs[-1][1] == last and self.worth(wager - 1) == top
                runs.append((runs.pop()[0] if joined else wager, wager))
        return runs

    def quadratic(self, start: int, stop: int) -> tuple[int, int, int]:
        """Within one step: the worth at `start`, its slope and its bend."""
        a, b, c = (self.worth(min(start + i, stop - 1)) for i in range(3))
        return a, b - a, c - 2 * b + a

    def _mean(self, wagers: range) -> Fraction:
        inside = (step for step in self.steps() if step in wagers[1:])
        total = 0
        for start, stop in pairwise([wagers.start, *inside, wagers.stop]):
            n, (level, slope, bend) = stop - start, self.quadratic(start, stop)
            total += n * level + comb(n, 2) * slope + comb(n, 3) * bend
        return Fraction(total, wagers.stop - wagers.start)


def reply_at(seat: int, players: Sequence[Finalist], mixes: Sequence[Mix]) -> Reply:
    """The chances of the finalist at a seat, counted from 0, against all the others."""
    everyone = list(zip(players, mixes, strict=True))
    return Reply(players[seat], *everyone[:seat], *everyone[seat + 1 :])


def worst_case(you: Finalist, wager: int, rivals: Sequence[Finalist]) -> Fraction:
    """The least chance that a wager has, whatever the rivals wager."""
    choices = (
        [(rival, {w: 1}) for w in Reply(rival, (you, {wager: 1})).steps()]
        for rival in rivals
    )
    return min(Reply(you, *chosen).chance({wager: 1}) for chosen in product(*choices))
