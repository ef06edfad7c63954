"""Ask the search for the most awkward way in which a race could end."""

from itertools import chain, islice
from math import factorial

from riddler.horses.ahead import count_orders, learn
from riddler.horses.knowledge import Knowledge
from riddler.horses.rules import Result, Rules
from riddler.horses.search.choices import Choices, Runners
from riddler.horses.search.clock import Clock
from riddler.horses.search.minimax import RESULTS_AT_ONCE, Search
from riddler.horses.search.positions import laid_out, lines
from riddler.horses.search.question import asked

MOST_COUNTED = 200_000  # steps in counting the orders that fit one result


class WorstResults:
    """Makes up results so that a plan of fewer than `needed` races can't finish."""

    def __init__(self, rules: Rules, needed: int, time_limit: float | None) -> None:
        question = asked(rules)
        self.rules, self.needed = question.rules, needed
        self.clock = Clock(str(question), *question.bounds, time_limit)
        self.search = Search(self.rules.lanes, self.clock.tick)

    def __call__(self, known: Knowledge, runners: Result) -> Result:
        """An order of `runners` after which the races left may be too few.

        If there is none, it is one that at least leaves the goal open, if any does.
        """
        horses, lanes, places, goal = self.rules
        ahead, left = known._ahead, self.needed - len(known.history) - 2
        position, names = laid_out(ahead, places, goal)
        first, last = lines(places, goal)
        # It is no news if horses that are through go first, and those out go last.
        band = {
            horse: (ahead[horse].bit_count() >= last)
            - (sum(faster >> horse & 1 for faster in ahead) >= horses - first)
            for horse in runners
        }
        if len(set(names).intersection(runners)) > 1:
            choices = Choices(position, lanes)
            names = [names[number] for number in choices.names]
            race = tuple(horse for horse, name in enumerate(names) if name in band)
            with self.clock:
                chosen = self._beating(choices, race, max(left, 0))
                chosen = chosen or self._beating(choices, race, 0) or race
            ahead = learn(ahead, tuple(names[horse] for horse in chosen))
        return tuple(sorted(runners, key=lambda horse: (band[horse], ahead[horse])))

    def _beating(self, choices: Choices, race: Runners, left: int) -> Runners | None:
        results = chain([race], choices.other_results(race))
        while batch := list(islice(results, RESULTS_AT_ONCE)):
            outcomes = self.search.weighed(choices, batch, left)
            for record, result, known, _ in outcomes:
                if record.at_least > left or self._too_many(choices, known, left):
                    return result
            for record, result, _, _ in outcomes:
                if not self.search.enough(record, left):
                    return result
        return None

    def _too_many(self, choices: Choices, known: list[int], left: int) -> bool:
        """The information bound, for rankings that are too large to weigh in full."""
        if (choices.first, choices.last) != (1, len(known) - 1):
            return False
        self.clock.tick()
        try:
            orders = count_orders(tuple(known), 2 ** len(known) - 1, {}, MOST_COUNTED)
        except OverflowError:
            return False
        return bool(orders > factorial(choices.lanes) ** left)
