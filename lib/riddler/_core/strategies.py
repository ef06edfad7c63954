"""Ask a reader's strategy for its move, which may be a mix of moves."""

import inspect
import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from fractions import Fraction
from functools import lru_cache
from itertools import cycle, islice, repeat
from typing import Any

from riddler._core import checks
from riddler._core.printing import end_run, one_run_printed

Mix = dict[str, Fraction]  # two or more moves, each with a chance above 0
State = tuple[Any, ...]  # what a strategy may be told

REPEATS = 20  # a fair coin falls the same way 20 more times less than once in a million
MOST_REPEATED = 30_000  # positions: more than either puzzle has, at its own size


class Asker:
    """A reader's function, which is told some `facts` and makes one of the `moves`.

    `name` is that of the argument that it came in. A function is told an `optional`
    fact only if it has a parameter of that name.
    """

    def __init__(
        self,
        name: str,
        strategy: Callable[..., Any],
        moves: tuple[str, ...],
        facts: tuple[str, ...],
        optional: str = "",
    ) -> None:
        if any(p.name == optional for p in _signature(strategy, True) or ()):
            facts += (optional,)
        self.name, self.strategy, self.moves, self.facts = name, strategy, moves, facts
        self.call = _by_name(name, strategy, facts, optional)

    def ask(self, *state: Any) -> str | Mix:
        """One answer. The function may choose at random, so a solver needs an Exam."""
        answer = self.call(*state)
        end_run()
        if type(answer) is str and answer in self.moves:
            return answer
        if type(answer) is dict:
            with suppress(TypeError, ValueError):  # spare the cost of naming the state
                return _known_mix(self.moves, *answer, *answer.values())
        return read_move(f"the result of {self.question(state)}", answer, self.moves)

    def question(self, state: State) -> str:
        pairs = zip(self.facts, state, strict=False)
        told = (
            f"{fact}={value!r}" if state[1:] else repr(value) for fact, value in pairs
        )
        return f"{self.name}({', '.join(told)})"


class Exam:
    """The answers that one exact call relies on, kept so as to ask for them again.

    A function that draws lots, or remembers, has no one move for each position. In a
    large game, only an even sample of the positions is kept.
    """

    def __init__(self) -> None:
        self.kept: list[tuple[Asker, State, str | Mix]] = []
        self.asked, self.one_in = 0, 1

    def answers(self, asker: Asker, states: Sequence[State]) -> list[str | Mix]:
        ask = asker.ask
        answers = [ask(*state) for state in states]
        if not _is_ours(asker.strategy):
            kept = slice(-self.asked % self.one_in, None, self.one_in)
            self.kept += zip(repeat(asker), states[kept], answers[kept])
            self.asked += len(states)
        if len(self.kept) > MOST_REPEATED:
            self.repeat(1)
            self.kept, self.one_in = self.kept[::2], 2 * self.one_in
        return answers

    def repeat(self, times: int) -> None:
        """Ask again, in several orders, and refuse an answer that has changed."""
        shuffled = random.Random(0).sample(self.kept, len(self.kept))
        orders = cycle([self.kept[::-1], self.kept, shuffled, shuffled[::-1]])
        for order in islice(orders, times):
            for asker, state, first in order:
                if (second := asker.ask(*state)) != first:
                    raise _unsteady(asker, state, first, second)


@contextmanager
def examined() -> Iterator[Exam]:
    """Gather answers inside the block. They are checked when it ends."""
    exam = Exam()
    with one_run_printed():
        yield exam
        exam.repeat(REPEATS)


def _is_ours(strategy: object) -> bool:
    """A solution's own `strategy` needs no exam."""
    return type(getattr(strategy, "__self__", None)).__module__.startswith("riddler.")


def _unsteady(asker: Asker, state: State, first: object, second: object) -> ValueError:
    mix = dict.fromkeys(asker.moves[:2], 0.5)
    advice = f"To choose at random, return the mix itself, as in: return {mix}. "
    return ValueError(
        f"{asker.name} must give the same answer whenever it is asked the same "
        f"question, but {asker.question(state)} gave {first!r} and then {second!r}. "
        f"The cause is either chance or memory. {advice * bool(mix)}Keep nothing from "
        "one call to the next, in a global, say: positions are not asked about in the "
        "order of any one game. A global stays set, so reset it before you try again"
    )


def _by_name(
    name: str, strategy: Callable[..., Any], facts: tuple[str, ...], optional: str
) -> Callable[..., Any]:
    """The strategy as a function of all the `facts`, in order.

    A parameter that is named after a fact gets it. Other names get the rest in order.
    """
    # A decorator's wrapper takes anything, so the names are on the function within.
    outer, inner = _signature(strategy, False), _signature(strategy, True)
    if outer is None or any(p.kind == p.VAR_POSITIONAL for p in outer):
        given = None if inner is None else _handed_out(inner, facts)
        given = given or (list(facts), [])
    elif not (given := _handed_out(outer, facts)):
        extra = optional and optional not in facts and len(outer) > len(facts)
        raise TypeError(
            f"{name} must be a function of ({', '.join(facts)}), "
            f"not of ({', '.join(map(str, outer))})"
            + (f"; one more parameter may be named {optional}" if extra else "")
        )
    in_order, by_keyword = given
    if tuple(in_order) == facts and not by_keyword:
        return strategy
    places = [facts.index(fact) for fact in in_order]
    keywords = {fact: facts.index(fact) for fact in by_keyword}
    return lambda *state: strategy(
        *[state[i] for i in places], **{k: state[i] for k, i in keywords.items()}
    )


def _signature(function: Any, unwrap: bool) -> list[inspect.Parameter] | None:
    try:
        return [*inspect.signature(function, follow_wrapped=unwrap).parameters.values()]
    except (TypeError, ValueError):  # some built-in functions won't say
        return None


def _handed_out(
    parameters: list[inspect.Parameter], facts: tuple[str, ...]
) -> tuple[list[str], list[str]] | None:
    """The facts to pass in order and by keyword, or None if that would be a guess."""
    named = [p.name for p in parameters if p.name in facts]
    spare = [fact for fact in facts if fact not in named]
    in_order: list[str] = []
    by_keyword: list[str] = []
    positional, guessing = True, False
    for p in parameters:
        positional &= p.kind < p.KEYWORD_ONLY
        if p.name in facts:
            (in_order if positional else by_keyword).append(p.name)
        elif p.kind == p.VAR_POSITIONAL:
            in_order, spare = in_order + spare, []
        elif positional and spare and (p.default is p.empty or not named):
            in_order.append(spare.pop(0))
            guessing = True
        elif p.default is p.empty and p.kind != p.VAR_KEYWORD:
            return None
        else:
            # In (left, d=0), is d the lead, or a setting of the function's own?
            guessing |= positional and in_order == list(facts[:1])
            positional = False
    if (guessing and spare) or not in_order + by_keyword:
        return None
    return in_order, by_keyword


def read_move(name: str, answer: object, moves: Sequence[str]) -> str | Mix:
    """A move in its standard form, or a mix. A mix of one move is that move."""
    chances = checks.labelled(name, checks.unwrapped(answer))
    if chances is None:
        return checks.choice(name, answer, moves, "a dict of their chances")
    mix: Mix = {}
    for key, value in chances.items():
        move = checks.choice(f"each move in {name}", key, moves)
        chance = checks.number(f"each chance in {name}", value, 0, 1)
        mix[move] = mix.get(move, 0) + chance
    mix = checks.adding_to_one(name, mix, chances)
    mix = {move: mix[move] for move in moves if mix.get(move)}
    return mix if len(mix) > 1 else next(iter(mix))


@lru_cache(maxsize=4096, typed=True)
def _known_mix(moves: tuple[str, ...], *keys_then_values: Any) -> str | Mix:
    half = len(keys_then_values) // 2
    pairs = zip(keys_then_values[:half], keys_then_values[half:], strict=True)
    return read_move("", dict(pairs), moves)
