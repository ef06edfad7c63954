"""Run a plan against every way that its races can end.

The outcomes form a tree: race by race and place by place, any runner may come next
unless a runner still out on the track is known to be faster. Every order of the
field leads to exactly one leaf, so a plan is right if at each leaf the podium that
it names is the only one that fits the results.

Newcomers, the horses running their first race, differ only in their numbers. A walk
that is `renaming` lets them finish in order of number, and has that stand for their
other orders. It is far shorter, but covers only a plan to which numbers are just names.
"""

import random
from collections.abc import Iterable, Iterator
from itertools import count, pairwise
from math import factorial
from typing import NamedTuple

from riddler._core.progress import Progress
from riddler.horses.ahead import Ahead, learn, upset
from riddler.horses.proving.referee import CalledOff, Run
from riddler.horses.rules import Plan, Result, Rules

PROBES = 20  # random outcomes, tried first to size up the tree
TOO_MANY = "its races can end in too many ways to follow them all"
UNSTEADY = (
    "it acts differently after the same results, so it draws lots or remembers an "
    "earlier run"
)


class Step(NamedTuple):
    """One race, and all that is known after it."""

    entered: Result
    result: Result
    ahead: Ahead
    raced: frozenset[int]
    copies: int  # the outcomes that this one stands for
    others: Iterator[Result]  # the results still to try


class Walk:
    """Yields the plan's run in each outcome, while `steps` holds its races.

    It gives up if the outcomes hold more than `most` races between them.
    """

    def __init__(self, plan: Plan, rules: Rules, most: int, renaming: bool) -> None:
        self.plan, self.rules, self.most, self.renaming = plan, rules, most, renaming
        self.start = Step((), (), (0,) * rules.horses, frozenset(), 1, iter(()))
        self.steps: list[Step] = []
        self.chance: random.Random | None = None  # set while probing
        self.rarity = 1  # of the outcome that is being probed

    @property
    def last(self) -> Step:
        return self.steps[-1] if self.steps else self.start

    def __iter__(self) -> Iterator[Run]:
        """Like an odometer: rerun the plan with the last open result moved on."""
        if self.foreseen() > self.most:
            raise CalledOff(TOO_MANY)
        self.steps, races = [], 0
        with Progress("Running the plan") as progress:
            for outcomes in count(1):
                ran = self.follow()
                if (races := races + len(ran.history)) > self.most:
                    raise CalledOff(TOO_MANY)
                yield ran
                progress.tick(f"{outcomes:,} outcomes")
                while self.steps and not (result := next(self.last.others, None)):
                    self.steps.pop()
                if not self.steps or not result:
                    return
                step = self.steps.pop()
                ahead = learn(self.last.ahead, result)
                self.steps.append(step._replace(result=result, ahead=ahead))

    def foreseen(self) -> int:
        """Knuth's estimate of the races: a path's options multiply to the leaves."""
        self.chance, races = random.Random(0), 0
        for _ in range(PROBES):
            self.steps, self.rarity = [], 1
            races += len(self.follow().history) * self.rarity
        self.chance = None
        return races // PROBES

    def follow(self) -> Run:
        """Run the plan, following `steps` as far as they go, and check its podium."""

        def decide(entered: Result, done: int) -> Result:
            if done == len(self.steps):
                self.steps.append(self.first_step(entered))
            elif set(entered) != set(self.steps[done].entered):
                raise CalledOff(UNSTEADY)
            return self.steps[done].result

        ran = Run(self.plan, self.rules, decide)
        if len(ran.history) < len(self.steps):
            raise CalledOff(UNSTEADY)
        _, _, places, goal = self.rules
        if order := upset(self.last.ahead, ran.named, places, goal):
            raise ran.beaten_by(order)
        return ran

    def first_step(self, entered: Result) -> Step:
        last = self.last
        ahead, copies = {horse: last.ahead[horse] for horse in entered}, last.copies
        if self.renaming:
            newcomers = sorted(set(entered) - last.raced)
            ahead |= {slower: 1 << faster for faster, slower in pairwise(newcomers)}
            copies *= factorial(len(newcomers))
        results = self.results(ahead, sum(1 << horse for horse in entered))
        result, raced = next(results), last.raced.union(entered)
        return Step(entered, result, learn(last.ahead, result), raced, copies, results)

    def results(self, ahead: dict[int, int], running: int) -> Iterator[Result]:
        """Each order in which the horses still `running` could come home."""
        if not running:
            yield ()
            return
        ready = [h for h in ahead if running >> h & 1 and not ahead[h] & running]
        if self.chance:
            self.rarity *= len(ready)
            ready = [ready[int(self.chance.random() * len(ready))]]
        for horse in ready:
            for rest in self.results(ahead, running ^ 1 << horse):
                yield horse, *rest


def stands_for(plan: Plan, rules: Rules, history: Iterable[Result]) -> bool:
    """Whether an outcome of the renaming walk has these very races, but for names."""
    results = iter(history)
    alias: dict[int, int] = {}  # each horse's name in that outcome

    def decide(runners: Result, done: int) -> Result:
        result = next(results, ())
        newcomers = [horse for horse in result if horse not in alias]
        names = sorted(set(runners).difference(alias.values()))
        alias.update(zip(newcomers, names, strict=False))
        renamed = tuple([alias.get(horse, -1) for horse in result])
        if set(renamed) != set(runners):
            raise CalledOff
        return renamed

    try:
        Run(plan, rules, decide)
    except CalledOff:
        return False
    return next(results, None) is None
