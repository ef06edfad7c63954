"""Run a plan against every way that its races can end.

The outcomes form a tree: race by race and place by place, any runner may come next
unless a runner still out on the track is known to be faster. Every order of the
field leads to exactly one leaf, so a plan is right if at each leaf the podium that
it names is the only one that fits the results.

Newcomers, the horses running their first race, are interchangeable, and trying just
one order of them makes the tree far smaller. That is unsound for a plan that looks
at their numbers: it might trust horse 0 to win its heat. So the plan is handed seals
in place of numbers. If it never peeks, it can't tell the skipped outcomes from the
one tried, and so does the same in all of them. If it does, nothing is skipped.
"""

import random
from collections.abc import Callable, Iterable, Iterator
from itertools import count, pairwise
from math import factorial
from typing import Any, NamedTuple, TypeVar

from riddler._core.checks import items
from riddler._core.numbers import counted
from riddler._core.progress import Progress
from riddler.horses.limits import MOST_RACES, MOST_RACES_TO_VERIFY
from riddler.horses.orders import Ahead, learn, upset
from riddler.horses.rules import RUNNERS, Plan, Result, Rules, read_podium, read_runners
from riddler.horses.seals import Peeked, Seal, Watch
from riddler.horses.track import Track

T = TypeVar("T")

PROBES = 20  # random outcomes, tried first to size up the tree
SAMPLED_RACES = 10_000  # spent looking for a mistake in a tree too large to walk


class WrongPlanError(ValueError):
    """A plan named the wrong podium. `order` is a field on which it does so.

    >>> try:
    ...     horses.verify(lambda race: [0], horses=2, places=1)
    ... except horses.WrongPlanError as error:
    ...     error.order
    (1, 0)
    """

    order: Result


class UnprovedError(ValueError):
    """A plan has too many outcomes to walk, and was right in a sample of them."""

    samples: int
    races: int  # the most seen
    advice: str


class Step(NamedTuple):
    """One race, and all that is known after it."""

    entered: Result
    result: Result
    ahead: Ahead
    names: dict[int, Any]  # what the plan calls each horse that has run
    copies: int  # the outcomes that this one stands for
    others: Iterator[Result]  # the results still to try


def walked(
    plan: Plan,
    rules: Rules,
    read: Callable[["Walk"], T],
    most: int = MOST_RACES_TO_VERIFY,
) -> T:
    """What `read` makes of a plan's outcomes, if they hold at most `most` races."""
    with Progress("Running the plan") as progress:
        # Real numbers first, in case the plan can tell that a seal is no number.
        numbered = Walk(plan, rules, most, progress, sealed=False)
        numbered.probe(PROBES)
        try:
            return read(Walk(plan, rules, most, progress, sealed=True))
        except Peeked as peek:
            numbered.peeked_at = str(peek)
        return read(numbered)


class Walk:
    """Yields the podium named in each outcome, while `steps` holds its races."""

    def __init__(
        self, plan: Plan, rules: Rules, most: int, progress: Progress, sealed: bool
    ) -> None:
        self.progress = progress
        self.plan, self.rules, self.most, self.sealed = plan, rules, most, sealed
        self.start = Step((), (), (0,) * rules.horses, {}, 1, iter(()))
        self.steps: list[Step] = []
        self.watch, self.peeked_at = Watch(), ""
        self.chance = random.Random(0)
        self.probing, self.rarity = False, 1
        self.done = self.in_all = 0  # races in this run, and in every run

    @property
    def last(self) -> Step:
        return self.steps[-1] if self.steps else self.start

    def __iter__(self) -> Iterator[Result]:
        """Like an odometer: rerun the plan with the last open result moved on."""
        if self.probe(PROBES)[0] > self.most:
            raise self.too_many()
        self.steps, self.in_all = [], 0
        for outcomes in count(1):
            named = self.run()
            if self.in_all > self.most:
                raise self.too_many()
            yield named
            self.progress.tick(f"{outcomes:,} outcomes")
            while self.steps and not (result := next(self.last.others, None)):
                self.steps.pop()
            if not self.steps or not result:
                return
            step = self.steps.pop()
            ahead = learn(self.last.ahead, result)
            self.steps.append(step._replace(result=result, ahead=ahead))

    def probe(self, times: int) -> tuple[int, int]:
        """Run random outcomes. Returns the races foreseen in all, and the most seen."""
        foreseen = races = 0
        self.probing = True
        for _ in range(times):
            self.steps, self.rarity, self.in_all = [], 1, 0
            before = random.getstate()
            self.run()
            # Knuth's estimate: on average, a path's options multiply to the leaves.
            foreseen += self.rarity * self.in_all
            races = max(races, self.done)
            if (after := random.getstate()) != before:
                self.run()  # which ends in the same state only if the plan set a seed
                if random.getstate() != after:
                    raise _not_deterministic()
            self.progress.tick()
        self.probing = False
        return foreseen // max(times, 1), races

    def numbered(self) -> "Walk":
        return Walk(self.plan, self.rules, self.most, self.progress, sealed=False)

    def too_many(self) -> UnprovedError:
        samples = max(SAMPLED_RACES // max(self.done, 1), 1)
        _, races = self.numbered().probe(samples)
        advice = "try it on a smaller field"
        if not self.sealed:
            where = f", in `{self.peeked_at}`" if self.peeked_at else ""
            advice = (
                f"none can be skipped, because it looks at the horses' numbers{where}. "
                "Once a horse has run, use just what race returned for it: keep that "
                "in lists, or in dicts one key at a time, as in table[horse]. Don't "
                "sort it by number, print it, index a list with it, or put it in a "
                "set, an array or a Knowledge"
            )
        error = UnprovedError(
            f"plan must have few enough outcomes to run in {self.most:,} races, and "
            f"seems to have more; {advice}"
        )
        error.samples, error.races, error.advice = samples, races, advice
        return error

    def run(self) -> Result:
        """Run the plan, following `steps` as far as they go, and check its podium."""
        named = self.named()
        self.watch.repeat(self.named, named)
        if order := upset(self.last.ahead, named, self.rules.places, self.rules.goal):
            error = WrongPlanError(
                f"the plan is wrong: after {counted(self.done, 'race')} it "
                f"names {named} when the order, fastest first, is {order}"
            )
            error.order = order
            if self.sealed:  # it must be just as wrong with real numbers
                track = Track(order, self.rules.lanes)
                if self.numbered().podium(self.plan(track.race)) != named:
                    raise Peeked("")
            raise error
        return named

    def named(self) -> Result:
        self.done = 0
        try:
            named = self.podium(self.plan(self.race))
        except Exception:
            if not self.sealed:
                raise
            # Perhaps the seals' fault: real numbers will tell.
            raise self.watch.peeked or Peeked("") from None
        if self.watch.peeked:
            raise self.watch.peeked
        if self.done < len(self.steps):
            raise _not_deterministic()
        self.in_all += self.done
        return named

    def podium(self, names: object) -> Result:
        horses, _, places, goal = self.rules
        if self.sealed:
            names = items("podium", names, "a list", horses, ordered=goal == "order")
        return read_podium(self.unseal(names), horses, places, goal)

    def race(self, runners: Iterable[int]) -> Result:
        horses, lanes, *_ = self.rules
        if type(runners) not in (list, tuple) or self.done == len(self.steps):
            runners = items("runners", runners, RUNNERS, lanes, ordered=False)
        entered = self.unseal(runners)
        if self.done == len(self.steps):
            self.steps.append(self.first_step(read_runners(entered, horses, lanes)))
        elif tuple(entered) != self.steps[self.done].entered:
            raise _not_deterministic()
        step = self.steps[self.done]
        self.done += 1
        return tuple([step.names[horse] for horse in step.result])

    def unseal(self, names: Any) -> Any:
        if not self.sealed:
            return names
        given = self.steps[self.done - 1].names if self.done else {}
        horses = [name._horse if type(name) is Seal else name for name in names]
        for horse, name in zip(horses, names, strict=True):
            due = given.get(horse)
            # By number though it has a seal, or by a seal kept from an earlier run.
            if due is not name and Seal in (type(due), type(name)):
                self.watch.peek()
        return horses

    def first_step(self, entered: Result) -> Step:
        if self.done == MOST_RACES:
            raise ValueError(f"plan must stop within {MOST_RACES:,} races")
        last = self.last
        newcomers = [horse for horse in entered if horse not in last.names]
        names = last.names | {h: h for h in newcomers} if newcomers else last.names
        ahead, copies = {horse: last.ahead[horse] for horse in entered}, last.copies
        if self.sealed and len(newcomers) > 1:
            names |= {horse: Seal(horse, newcomers, self.watch) for horse in newcomers}
            ahead |= {slower: 1 << faster for faster, slower in pairwise(newcomers)}
            copies *= factorial(len(newcomers))
        results = self.results(ahead, sum(1 << horse for horse in entered))
        result = next(results)
        return Step(entered, result, learn(last.ahead, result), names, copies, results)

    def results(self, ahead: dict[int, int], running: int) -> Iterator[Result]:
        """Each order in which the horses still `running` could come home."""
        if not running:
            yield ()
            return
        ready = [h for h in ahead if running >> h & 1 and not ahead[h] & running]
        if self.probing:
            self.rarity *= len(ready)
            ready = [ready[int(self.chance.random() * len(ready))]]
        for horse in ready:
            for rest in self.results(ahead, running ^ 1 << horse):
                yield horse, *rest


def _not_deterministic() -> ValueError:
    return ValueError(
        "plan must be deterministic, but it acted differently after the same results;"
        " if it draws random numbers, seed them inside the plan"
    )
