"""What a search is asked: a meeting, and what its races have shown so far."""

from typing import NamedTuple

from riddler._core.checks import items, must_be, number, whole
from riddler._core.numbers import counted
from riddler.horses.ahead import Ahead, read_results
from riddler.horses.limits import MOST_RACES, MOST_STUDIED
from riddler.horses.rules import Goal, Rules, ordinal
from riddler.horses.search.counting import lower_bound, races_for, races_to_link, weight
from riddler.horses.search.knockout import upper_bound
from riddler.horses.search.positions import Position, laid_out


class Question(NamedTuple):
    rules: Rules  # with no spare lanes
    ahead: Ahead = ()  # empty until a race is run, as the field may be vast

    @property
    def known(self) -> Ahead:
        return self.ahead or (0,) * self.rules.horses

    @property
    def position(self) -> Position:
        return laid_out(self.known, self.rules.places, self.rules.goal)[0]

    @property
    def afresh(self) -> Rules:
        """The meeting of the horses still in doubt, had none of them run."""
        if not self.ahead:
            return self.rules
        first, last, _ = position = self.position
        goal: Goal = "order" if first <= 1 else "set" if first == last else "place"
        return _raced(Rules(position.horses or 1, self.rules.lanes, last or 1, goal))

    @property
    def bounds(self) -> tuple[int, int]:
        high = upper_bound(self.afresh)
        if not any(self.ahead):
            return lower_bound(self.rules), high
        position, lanes = self.position, self.rules.lanes
        if position.horses <= lanes:
            return high, high
        links = races_to_link(len(position.groups), lanes)
        return max(2, links, races_for(weight(position, lanes), lanes)), high

    def __str__(self) -> str:
        horses, lanes, places, goal = self.rules
        wanted = {
            "order": counted(places, "place"),
            "set": f"{counted(places, 'place')} in any order",
            "place": f"{ordinal(places)} place alone",
        }
        since = ", after the races given" if self.ahead else ""
        return f"{counted(horses, 'horse')}, {lanes} lanes, {wanted[goal]}{since}"


def asked(rules: Rules, after: object = ()) -> Question:
    results = items("after", after, "a list of results", MOST_RACES)
    if not results:
        return Question(_raced(rules))
    if rules.horses > MOST_STUDIED:
        allowed = f"at most {MOST_STUDIED} when `after` is given"
        raise ValueError(must_be("horses", allowed, rules.horses))
    return Question(_raced(rules), read_results("after", results, rules.horses)[1])


def _raced(rules: Rules) -> Rules:
    """The same meeting without its spare lanes. One lane can't compare two horses."""
    lanes = whole("lanes", rules.lanes, min(rules.horses, 2))
    return rules._replace(lanes=max(min(lanes, rules.horses), 2))


def read_seconds(time_limit: object) -> float | None:
    if time_limit is None or (isinstance(time_limit, float) and time_limit > 1e300):
        return None
    allowed = "a number of seconds above 0, or None for no limit"
    try:
        seconds = number("time_limit", time_limit)
    except (TypeError, ValueError) as error:
        raise type(error)(must_be("time_limit", allowed, time_limit)) from None
    if seconds <= 0:
        raise ValueError(must_be("time_limit", allowed, time_limit))
    return float(seconds) if seconds < 1e300 else None
