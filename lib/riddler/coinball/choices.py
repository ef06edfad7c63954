"""Go forwards through a game, to find where it can lead and what is chosen there.

A place is an index into `rules.reach(left)`. A set of places is held as bits.
"""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import accumulate, cycle, islice
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from riddler._core.progress import tracked
from riddler._core.strategies import Asker, Exam, Mix, examined
from riddler.coinball.limits import check_table
from riddler.coinball.rules import Caller, Rules

Row = NDArray[Any]


class Choices(NamedTuple):
    """A caller makes a move at a place `shares[move, place]` times in `parts`.

    One column stands for every place. A column of zeros is a place left unasked.
    """

    shares: Row
    parts: int


Turn = str | Choices  # "optimal", one move everywhere, or a choice at each place


def choices(
    rules: Rules, answers: Sequence[str | Mix], places: Sequence[int], size: int
) -> Choices:
    """A strategy's answers at some places of a row, over one denominator."""
    given, at = np.array(answers, object), np.array(places, np.intp)
    pure = np.array([given == move for move in rules.moves], bool)
    mixed = ~pure.any(axis=0)
    mixes: list[Mix] = given[mixed].tolist()
    parts = math.lcm(*{chance.denominator for mix in mixes for chance in mix.values()})
    shares = np.zeros((len(rules.moves), size), np.uint8 if parts < 256 else object)
    for row, move, always in zip(shares, rules.moves, pure, strict=True):
        row[at[always]] = parts
        chances = (mix.get(move, 0) for mix in mixes)
        row[at[mixed]] = [parts // c.denominator * c.numerator for c in chances]
    return Choices(shares, parts)


def everywhere(rules: Rules, answer: str | Mix) -> Choices:
    return choices(rules, [answer], [0], 1)


def turns_of(
    rules: Rules, you: Caller, opponent: Caller, off_course: bool = False
) -> list[Turn]:
    """What is done on each toss, indexed by `left`.

    A function must answer wherever it can find itself. With `off_course` it is also
    asked wherever another player could, and there it is free to fail.
    """
    check_table(rules)
    callers = [you if yours else opponent for yours in rules.yours]
    words = [caller for caller in callers if isinstance(caller, str)]
    if len(words) == len(callers):
        return ["optimal", *list(islice(cycle(words), rules.tosses))[::-1]]
    with examined() as exam:
        play_a_close_game(rules, you, opponent, exam)
        return ["optimal", *list(_turns(rules, callers, off_course, exam))[::-1]]


def play_a_close_game(rules: Rules, you: Caller, opponent: Caller, exam: Exam) -> None:
    """Ask about one game first, in which the coin keeps the score nearly level.

    A function that changes its ways once it is far behind, or ahead, must be heard
    before that happens, or the exam could never tell that it had changed.
    """
    stakes, lead = dict(zip(rules.moves, rules.stakes, strict=True)), rules.lead
    for left in range(rules.tosses, 0, -1):
        caller, side = (you, 1) if rules.your_call(left) else (opponent, -1)
        if isinstance(caller, Asker):
            (caller,) = exam.answers(caller, [(left, side * lead)])
        if isinstance(caller, str):
            moves = rules.moves if caller == "optimal" else (caller,)
        else:
            moves = tuple(caller)
        # On a tie, leave the next caller ahead: it is being behind that brings panic.
        leads = (lead + sign * stakes[m] for m in moves for sign in (-side, side))
        lead = min(leads, key=abs)


def _turns(
    rules: Rules, callers: list[Caller], off_course: bool, exam: Exam
) -> Iterator[Turn]:
    here, possible, mix_bits = 1, 1, 0
    for made in tracked(range(rules.tosses), "asking the strategy"):
        caller, left = callers[made % len(callers)], rules.tosses - made
        if isinstance(caller, Asker):
            elsewhere = possible & ~here if off_course else 0
            turn: Turn = _ask(rules, caller, left, here, elsewhere, exam)
        else:
            turn = caller if isinstance(caller, str) else everywhere(rules, caller)
        if not isinstance(turn, str) and turn.parts > 1:
            # Take the mixes so far as a guide to the rest.
            mix_bits += (turn.parts - 1).bit_length()
            sample = max(made + 2, rules.tosses // 10)
            check_table(rules, mix_bits * rules.tosses // sample)
        yield turn
        here, possible = _after(rules, here, turn), _after(rules, possible, "optimal")


def reachable(rules: Rules, turns: list[Turn]) -> list[int]:
    """By `left`, the places that can occur if an optimal player makes any move."""
    return list(accumulate(turns[:0:-1], partial(_after, rules), initial=1))[::-1]


def members(bits: int) -> list[int]:
    packed = np.frombuffer(bits.to_bytes(bits.bit_length() // 8 + 1, "little"), "u1")
    places: list[int] = np.unpackbits(packed, bitorder="little").nonzero()[0].tolist()
    return places


def _bits(flags: Row) -> int:
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")


def _after(rules: Rules, here: int, turn: Turn) -> int:
    """The places to which a toss can lead."""
    big, after = max(rules.steps), 0
    for number, (move, step) in enumerate(zip(rules.moves, rules.steps, strict=True)):
        if isinstance(turn, str):
            makers = here if turn in (move, "optimal") else 0
        else:
            made = turn.shares[number] != 0
            makers = here * bool(made[0]) if len(made) == 1 else here & _bits(made)
        after |= makers << big + step | makers << big - step
    return after


def _ask(
    rules: Rules, asker: Asker, left: int, here: int, elsewhere: int, exam: Exam
) -> Choices:
    side = 1 if rules.your_call(left) else -1  # a strategy is told its own lead
    places, others = members(here), members(elsewhere)
    leads = rules.points(left, places)
    answers = exam.answers(asker, [(left, side * lead) for lead in leads])
    for place, lead in zip(others, rules.points(left, others), strict=True):
        with suppress(Exception):
            answers.append(asker.ask(left, side * lead))
            places.append(place)
    return choices(rules, answers, places, len(rules.reach(left)))
