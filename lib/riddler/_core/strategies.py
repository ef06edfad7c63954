"""Ask a reader's strategy for its move, which may be a mix of moves."""

import inspect
import random
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import repeat, starmap
from typing import Any

from riddler._core import checks

Mix = dict[str, Fraction]  # two or more moves, each with a chance above 0
State = tuple[Any, ...]  # a strategy's arguments

FEWEST_QUESTIONS = 32  # so that luck can't carry a random function through a tiny game
QUESTIONS_IF_RANDOM = 20_000


@dataclass(frozen=True)
class Asker:
    """A strategy, with the `name` of its argument and the `moves` that it may make."""

    name: str
    strategy: Callable[..., Any]
    moves: tuple[str, ...]

    def taking(self, *parameters: str) -> "Asker":
        """Itself, if the function can be called with these arguments."""
        try:
            signature = inspect.signature(self.strategy, follow_wrapped=False)
        except (TypeError, ValueError):  # some built-in functions won't say
            return self
        try:
            signature.bind(*parameters)
        except TypeError:
            raise TypeError(
                f"{self.name} must be a function of ({', '.join(parameters)}), "
                f"not of {signature}"
            ) from None
        return self

    def once(self, *state: Any) -> str | Mix:
        """One answer, for a referee. The function may choose at random."""
        return self._read(self.strategy(*state), state)

    def steadily(self, states: Sequence[State]) -> list[str | Mix]:
        """The answers in many states, for an exact call. Pass a whole row at once.

        Each state is asked about again, and many times again if the function is seen
        to draw random numbers. A different answer is refused.
        """
        if not states:
            return []
        luck = self._luck()
        first = self._answers(states)
        for again in range(max(30, QUESTIONS_IF_RANDOM // len(states))):
            if (
                again == max(1, FEWEST_QUESTIONS // len(states))
                and self._luck() == luck
            ):
                break
            # Backwards, which also catches a function that counts its calls.
            second = self._answers(states[::-1])[::-1]
            if second != first:
                rows = zip(states, first, second, strict=True)
                raise self._contradiction(*next(r for r in rows if r[1] != r[2]))
        return first

    def _answers(self, states: Sequence[State]) -> list[str | Mix]:
        answers, moves = starmap(self.strategy, states), self.moves
        return [
            answer if type(answer) is str and answer in moves else self._read(answer, s)
            for answer, s in zip(answers, states, strict=True)
        ]

    def _read(self, answer: object, state: State) -> str | Mix:
        if type(answer) is str and answer in self.moves:
            return answer
        if type(answer) is dict:
            with suppress(TypeError, ValueError):  # spare the cost of naming the state
                return _known_mix(self.moves, *answer, *answer.values())
        return read_move(f"the result of {self._call(state)}", answer, self.moves)

    def _call(self, state: State) -> str:
        return f"{self.name}({', '.join(map(repr, state))})"

    @cached_property
    def _named(self) -> list[Any]:
        """What the function refers to, among which may be a generator of its own."""
        with suppress(TypeError, ValueError):
            names = inspect.getclosurevars(self.strategy)
            return [*names.nonlocals.values(), *names.globals.values()]
        return []

    def _luck(self) -> list[object]:
        """The state of each random generator that the function is likely to use."""
        states: list[object] = [random.getstate()]
        states += [g.getstate() for g in self._named if type(g) is random.Random]
        if numpy := sys.modules.get("numpy.random"):
            for g in [numpy, *self._named]:
                if isinstance(g, numpy.Generator):
                    states.append(repr(g.bit_generator.state))
                elif g is numpy or isinstance(g, numpy.RandomState):
                    _, key, *rest = g.get_state()
                    states.append((key.tobytes(), *rest))
        return states

    def _contradiction(self, state: State, first: object, second: object) -> ValueError:
        mix = dict(zip(self.moves[:2], repeat(0.5)))
        return ValueError(
            f"{self.name} must give the same answer whenever it is asked the same "
            f"question, but {self._call(state)} gave {first!r} and then {second!r}. "
            f"To choose at random, return the mix itself, as in: return {mix}"
        )


def read_move(name: str, answer: object, moves: Sequence[str]) -> str | Mix:
    """A move in its standard form, or a mix. A mix of one move is that move."""
    if not isinstance(answer, Mapping):
        return checks.choice(name, answer, moves, "a dict of their chances")
    mix: Mix = {}
    for key, value in answer.items():
        move = checks.choice(f"each move in {name}", key, moves)
        chance = checks.number(f"each chance in {name}", value, 0, 1)
        mix[move] = mix.get(move, 0) + chance
    rounded = not all(isinstance(value, int | Fraction) for value in answer.values())
    if rounded and 0 < abs(float(sum(mix.values()) - 1)) < 1e-14:
        # As floats, 1/3 and 2/3 don't quite add up to 1, and nor do 0.7 and 1 - 0.7.
        mix = {move: checks.meant(chance) for move, chance in mix.items()}
        mix[max(mix, key=mix.__getitem__)] += 1 - sum(mix.values())
    if sum(mix.values()) != 1:
        raise ValueError(checks.must_be(name, "chances that add up to 1", answer))
    mix = {move: mix[move] for move in moves if mix.get(move)}
    return mix if len(mix) > 1 else next(iter(mix))


@lru_cache(maxsize=4096, typed=True)
def _known_mix(moves: tuple[str, ...], *keys_then_values: Any) -> str | Mix:
    half = len(keys_then_values) // 2
    pairs = zip(keys_then_values[:half], keys_then_values[half:], strict=True)
    return read_move("", dict(pairs), moves)
