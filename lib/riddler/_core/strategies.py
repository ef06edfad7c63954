"""Ask a reader's strategy for its move, which may be a mix of moves."""

import io
import random
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from copy import copy
from fractions import Fraction
from functools import lru_cache
from itertools import cycle, repeat, starmap
from typing import Any

from riddler._core import checks, parameters
from riddler._core.copies import Mould
from riddler._core.printing import end_run, one_run_printed

Mix = dict[str, Fraction]  # two or more moves, each with a chance above 0
State = tuple[Any, ...]  # what a strategy may be told

REPEATS = 20  # a fair coin falls the same way 20 more times less than once in a million
MOST_REPEATED = 30_000  # positions: more than either puzzle has, at its own size
LEAST_QUESTIONS = 4_000  # a slip made one time in 200 escapes them twice in a billion
COPIES, COPIES_ASKED = 12, 500  # how many, and the most positions for each
# The seconds allowed for the further questions, and again for the copies. Only a slow
# function comes near it, even on a phone.
SPARE_TIME = 1

# A call may leave a global set. By how it left a function that it didn't pass, how it
# found that function.
_found_as: dict[bytes, Mould] = {}


class Asker:
    """A reader's function, which is told some `facts` and makes one of the `moves`.

    `name` is that of the argument that it came in. A function is told an `optional`
    fact only if it has a parameter of that name. If it has names of its own, `received`
    says what each gets, with the facts' `meanings`, and so does a note on any error.
    """

    def __init__(
        self,
        name: str,
        strategy: Callable[..., Any],
        moves: tuple[str, ...],
        facts: tuple[str, ...],
        optional: str = "",
        meanings: Mapping[str, str] = {},
    ) -> None:
        self.name, self.strategy, self.moves = name, strategy, moves
        self.handout = parameters.hand_out(name, strategy, facts, optional)
        self.facts, self.call = self.handout.facts, self.handout.bound(strategy)
        self.received = self.handout.in_words(name, meanings)

    def ask(self, *state: Any) -> str | Mix:
        """One answer. The function may choose at random, so a solver needs an Exam."""
        try:
            answer = self.call(*state)
            end_run()
            if type(answer) is str and answer in self.moves:
                return answer
            return self.read(answer, state)
        except Exception as error:
            if self.received:
                asked = f"The question was {self.question(state)}."
                error.add_note(f"{asked} {self.received}")
            raise

    def read(self, answer: Any, state: State) -> str | Mix:
        try:  # spare the cost of naming the state
            if type(answer) is dict:
                return _known_mix(self.moves, *answer, *answer.values())
            if isinstance(answer, str):
                return _known_mix(self.moves, answer, 1)
        except (TypeError, ValueError):
            pass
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
        self.unasked: dict[int, tuple[Asker, Mould]] = {}  # each function, as it came

    def meet(self, asker: Asker) -> None:
        if id(asker.strategy) not in self.unasked:
            mould = Mould(asker.strategy)
            self.unasked[id(asker.strategy)] = asker, _found_as.get(mould.data, mould)

    def record(self) -> None:
        """Let the next exam try copies of each function as it was before this call."""
        for asker, mould in self.unasked.values():
            if (left_as := Mould(asker.strategy).data) not in (b"", mould.data):
                _found_as[left_as] = mould
        for stale in list(_found_as)[:-20]:
            del _found_as[stale]

    def answers(self, asker: Asker, states: Sequence[State]) -> list[str | Mix]:
        if _is_ours(asker.strategy):
            return list(starmap(asker.ask, states))
        self.meet(asker)
        answers = list(starmap(asker.ask, states))
        kept = slice(-self.asked % self.one_in, None, self.one_in)
        self.kept += zip(repeat(asker), states[kept], answers[kept])
        self.asked += len(states)
        if len(self.kept) > MOST_REPEATED:
            self.repeat(1)
            self.kept, self.one_in = self.kept[::2], 2 * self.one_in
        return answers

    def repeat(self, times: int, questions: int = 0) -> None:
        """Ask again, in several orders, and refuse an answer that has changed.

        If that makes fewer than so many `questions`, go on while there is time.
        """
        deadline = time.monotonic() + SPARE_TIME
        for done, order in enumerate(cycle(self._orders())):
            enough = not order or done * len(order) >= questions
            if done >= times and (enough or time.monotonic() > deadline):
                break
            for asker, state, first in order:
                if (second := asker.ask(*state)) != first:
                    raise _unsteady(asker, state, first, second)

    def _orders(self) -> Iterator[list[tuple[Asker, State, str | Mix]]]:
        yield from (self.kept[::-1], self.kept)
        shuffled = random.Random(0).sample(self.kept, len(self.kept))
        yield from (shuffled, shuffled[::-1])

    def try_copies(self) -> None:
        """Asking again can't show a memory that the first question filled for good.

        Copies of the function as it came can, if each hears another question first.
        """
        deadline = time.monotonic() + SPARE_TIME
        for asker, mould in self.unasked.values():
            if mould.data and mould.data != (now := Mould(asker.strategy).data):
                states = [s for a, s, _ in self.kept if a.strategy is asker.strategy]
                with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
                    _compare_copies(asker, mould, states, deadline)
                _found_as.pop(now, None)


@contextmanager
def examined() -> Iterator[Exam]:
    """Gather answers inside the block. They are checked when it ends."""
    exam = Exam()
    try:
        with one_run_printed():
            yield exam
            exam.repeat(REPEATS, LEAST_QUESTIONS)
            exam.try_copies()
    except BaseException:
        exam.record()
        raise


@contextmanager
def unexamined(*players: object) -> Iterator[None]:
    """For a simulation, in which a function may draw lots or remember."""
    exam = Exam()
    for player in players:
        if isinstance(player, Asker):
            exam.meet(player)
    try:
        with one_run_printed():
            yield
    finally:
        exam.record()


def _compare_copies(
    asker: Asker, mould: Mould, states: list[State], deadline: float
) -> None:
    """Copies are held only to each other, and may fail, in case they are poor ones."""
    states = states[:20] + states[20 :: len(states) // COPIES_ASKED + 1]
    twin, luck = copy(asker), random.Random(0)
    heard: dict[State, str | Mix] = {}
    for _ in range(COPIES):
        answers = {}
        with suppress(Exception):
            twin.call = asker.handout.bound(mould.cast())
            for state in states:
                if time.monotonic() > deadline:
                    break
                answers[state] = twin.ask(*state)
        for state, answer in answers.items():
            if heard.setdefault(state, answer) != answer:
                raise _unsteady(asker, state, heard[state], answer, copied=True)
        luck.shuffle(states)


def _is_ours(strategy: object) -> bool:
    """Our own functions, such as a solution's `strategy`, need no exam."""
    module = getattr(strategy, "__globals__", {}).get("__name__")
    return str(module).startswith("riddler.")


def _unsteady(
    asker: Asker, state: State, first: object, second: object, copied: bool = False
) -> ValueError:
    mix = dict.fromkeys(asker.moves[:2], 0.5)
    advice = f"To choose at random, return the mix itself, as in: return {mix}. "
    how = ", in fresh copies that were asked in different orders" * copied
    return ValueError(
        f"{asker.name} must give the same answer whenever it is asked the same "
        f"question, but {asker.question(state)} gave {first!r} and then {second!r}"
        f"{how}. The cause is either chance or memory. {advice * bool(mix)}Keep "
        "nothing from one call to the next, in a global, say: positions are not asked "
        "about in the order of any one game. A global stays set, so reset it before "
        f"you try again{f'. {asker.received}' * bool(asker.received)}"
    )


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
