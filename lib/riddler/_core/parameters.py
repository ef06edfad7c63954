"""Which fact each parameter of a reader's function gets.

A parameter that is named after a fact gets it. Other names get the rest in order.
"""

import inspect
from collections.abc import Callable, Mapping
from operator import itemgetter
from typing import Any, NamedTuple


class Handout(NamedTuple):
    facts: tuple[str, ...]
    in_order: list[str]
    by_keyword: list[str]
    named: dict[str, str]  # each parameter's fact, or "" if it keeps its default

    def bound(self, function: Callable[..., Any]) -> Callable[..., Any]:
        """The function as one of all the `facts`, in order."""
        places = [self.facts.index(fact) for fact in self.in_order]
        if keywords := {fact: self.facts.index(fact) for fact in self.by_keyword}:
            return lambda *state: function(
                *[state[i] for i in places],
                **{k: state[i] for k, i in keywords.items()},
            )
        if tuple(self.in_order) == self.facts:
            return function
        pick = itemgetter(*places)
        if len(places) == 1:
            return lambda *state: function(pick(state))
        return lambda *state: function(*pick(state))

    def in_words(self, name: str, meanings: Mapping[str, str]) -> str:
        """What each parameter gets, or nothing if that could surprise nobody."""
        unclear = (p != fact and p.strip("_") for p, fact in self.named.items())
        if len(self.facts) == 1 or not any(unclear):
            return ""
        gets = ", ".join(
            f"`{p}` received {meanings.get(fact, f'`{fact}`')}"
            if fact
            else f"`{p}` kept its default"
            for p, fact in self.named.items()
        )
        *others, last = (f"`{fact}`" for fact in meanings or self.facts)
        ours = f"{', '.join(others)} or {last}"
        return f"In your {name}, {gets}. To choose what one gets, name it {ours}."


def hand_out(
    name: str, function: Callable[..., Any], facts: tuple[str, ...], optional: str
) -> Handout:
    """The `optional` fact is one of the facts only if a parameter has its name."""
    # A decorator's wrapper takes anything, so the names are on the function within.
    outer, inner = _signature(function, False), _signature(function, True)
    if any(p.name == optional for p in inner or ()):
        facts += (optional,)
    if outer is None or any(p.kind == p.VAR_POSITIONAL for p in outer):
        return _matched(inner or [], facts) or Handout(facts, list(facts), [], {})
    if handout := _matched(outer, facts):
        return handout
    extra = optional and optional not in facts and len(outer) > len(facts)
    raise TypeError(
        f"{name} must be a function of ({', '.join(facts)}), "
        f"not of ({', '.join(map(str, outer))})"
        + (f"; one more parameter may be named {optional}" if extra else "")
    )


def _signature(function: Any, unwrap: bool) -> list[inspect.Parameter] | None:
    try:
        return [*inspect.signature(function, follow_wrapped=unwrap).parameters.values()]
    except (TypeError, ValueError):  # some built-in functions won't say
        return None


def _matched(
    parameters: list[inspect.Parameter], facts: tuple[str, ...]
) -> Handout | None:
    """None if it would be a guess."""
    asked_for = [p.name for p in parameters if p.name in facts]
    spare = [fact for fact in facts if fact not in asked_for]
    _, in_order, by_keyword, named = handout = Handout(facts, [], [], {})
    positional, guessing = True, False
    for p in parameters:
        positional &= p.kind < p.KEYWORD_ONLY
        if p.name in facts:
            (in_order if positional else by_keyword).append(p.name)
            named[p.name] = p.name
        elif p.kind == p.VAR_POSITIONAL:
            in_order += spare
            spare = []
        elif positional and spare and (p.default is p.empty or not asked_for):
            in_order.append(spare.pop(0))
            named[p.name], guessing = in_order[-1], True
        elif p.default is p.empty and p.kind != p.VAR_KEYWORD:
            return None
        else:
            # In (left, d=0), is d the lead, or a setting of the function's own?
            guessing |= positional and in_order == list(facts[:1])
            positional = False
            if p.kind < p.KEYWORD_ONLY:
                named[p.name] = ""
    return None if (guessing and spare) or not in_order + by_keyword else handout
