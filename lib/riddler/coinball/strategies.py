"""Go forwards through a game, to find where it can lead and what is chosen there.

A place is an index into `rules.reach(left)`. A set of places is held as bits.

Whatever may depend on the last move has a row for each move, and whatever doesn't has
just one. So row `move % len(rows)` is always the one that follows a move.
"""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial, reduce
from itertools import accumulate, cycle, islice
from operator import or_
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from riddler._core.progress import tracked
from riddler._core.strategies import Asker, Exam, Mix, examined
from riddler.coinball.limits import check_table
from riddler.coinball.rules import Caller, Rules, remembers

Row = NDArray[Any]


class Choices(NamedTuple):
    """A caller makes a move at a place `shares[last, move, place]` times in `parts`.

    One column stands for every place. A column of zeros is a place left unasked.
    """

    shares: Row
    parts: int


Turn = str | Choices  # "optimal", one move everywhere, or a choice at each place


def choices(
    rules: Rules,
    answers: Sequence[str | Mix],
    places: Sequence[int],
    size: int,
    lasts: int = 1,
) -> Choices:
    """A strategy's answers over one denominator. `places` run on from row to row."""
    given, at = np.array(answers, object), np.array(places, np.intp)
    pure = np.array([given == move for move in rules.moves], bool)
    mixed = ~pure.any(axis=0)
    mixes: list[Mix] = given[mixed].tolist()
    parts = math.lcm(*{chance.denominator for mix in mixes for chance in mix.values()})
    shares = np.zeros(
        (len(rules.moves), lasts * size), np.uint8 if parts < 256 else object
    )
    for row, move, always in zip(shares, rules.moves, pure, strict=True):
        row[at[always]] = parts
        chances = (mix.get(move, 0) for mix in mixes)
        row[at[mixed]] = [parts // c.denominator * c.numerator for c in chances]
    return Choices(shares.reshape(-1, lasts, size).swapaxes(0, 1), parts)


def everywhere(rules: Rules, answer: str | Mix) -> Choices:
    return choices(rules, [answer], [0], 1)


def last_moves(rules: Rules, caller: Caller, left: int) -> list[tuple[str | None, ...]]:
    """For each row of a turn, what a caller is told besides the tosses and the lead."""
    if not remembers(caller):
        return [()]
    return [(None,)] if left == rules.tosses else [(move,) for move in rules.moves]


def turns_of(
    rules: Rules, you: Caller, opponent: Caller, off_course: bool = False
) -> list[Turn]:
    """What is done on each toss, indexed by `left`.

    A function must answer wherever it can find itself. With `off_course` it is also
    asked wherever another player could, and there it is free to fail.
    """
    lasts = len(rules.moves) if remembers(you) or remembers(opponent) else 1
    check_table(rules, lasts=lasts)
    callers = [you if yours else opponent for yours in rules.yours]
    words = [caller for caller in callers if isinstance(caller, str)]
    if len(words) == len(callers):
        return ["optimal", *list(islice(cycle(words), rules.tosses))[::-1]]
    with examined() as exam:
        play_a_close_game(rules, you, opponent, exam)
        return ["optimal", *list(_turns(rules, callers, off_course, exam, lasts))[::-1]]


def play_a_close_game(rules: Rules, you: Caller, opponent: Caller, exam: Exam) -> None:
    """Ask about one game first, in which the coin keeps the score nearly level.

    A function that changes its ways once it is far behind, or ahead, must be heard
    before that happens, or the exam could never tell that it had changed.
    """
    stakes, lead = dict(zip(rules.moves, rules.stakes, strict=True)), rules.lead
    last, heard = None, set()
    for left in range(rules.tosses, 0, -1):
        caller, side = (you, 1) if rules.your_call(left) else (opponent, -1)
        if isinstance(caller, Asker):
            if lead and side not in heard:
                # Its very first lead could change it, so hear it once at level,
                # where it may never find itself and so is free to fail.
                with suppress(Exception):
                    exam.answers(caller, [(left, 0, last)[: len(caller.facts)]])
            heard.add(side)
            state = (left, side * lead, last)[: len(caller.facts)]
            (caller,) = exam.answers(caller, [state])
        if isinstance(caller, str):
            moves = rules.moves if caller == "optimal" else (caller,)
        else:
            moves = tuple(caller)
        # On a tie, leave the next caller ahead: it is being behind that brings panic.
        ways = ((lead + sign * stakes[m], m) for m in moves for sign in (-side, side))
        lead, last = min(ways, key=lambda way: abs(way[0]))


def _turns(
    rules: Rules, callers: list[Caller], off_course: bool, exam: Exam, lasts: int
) -> Iterator[Turn]:
    here, possible, mix_bits = [1], [1], 0
    for made in tracked(range(rules.tosses), "asking the strategy"):
        caller, left = callers[made % len(callers)], rules.tosses - made
        if isinstance(caller, Asker):
            turn: Turn = _ask(
                rules, caller, left, here, possible if off_course else here, exam
            )
        else:
            turn = caller if isinstance(caller, str) else everywhere(rules, caller)
        if not isinstance(turn, str) and turn.parts > 1:
            # Take the mixes so far as a guide to the rest.
            mix_bits += (turn.parts - 1).bit_length()
            sample = max(made + 2, rules.tosses // 10)
            check_table(rules, mix_bits * rules.tosses // sample, lasts)
        yield turn
        here, possible = _after(rules, here, turn), _after(rules, possible, "optimal")


def reachable(rules: Rules, turns: list[Turn]) -> list[int]:
    """By `left`, the places that can occur if an optimal player makes any move."""
    rows = accumulate(turns[:0:-1], partial(_after, rules), initial=[1])
    return [reduce(or_, row) for row in rows][::-1]


def members(bits: int) -> list[int]:
    packed = np.frombuffer(bits.to_bytes(bits.bit_length() // 8 + 1, "little"), "u1")
    places: list[int] = np.unpackbits(packed, bitorder="little").nonzero()[0].tolist()
    return places


def _bits(flags: Row) -> int:
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")


def _merged(here: list[int], rows: int) -> list[int]:
    """The places after each last move or, in one row, after any."""
    return here if rows > 1 else [reduce(or_, here)]


def _after(rules: Rules, here: list[int], turn: Turn) -> list[int]:
    """The places to which each move can lead."""
    big, after = max(rules.steps), []
    for number, (move, step) in enumerate(zip(rules.moves, rules.steps, strict=True)):
        if isinstance(turn, str):
            makers = reduce(or_, here) if turn in (move, "optimal") else 0
        else:
            makers, rows = 0, turn.shares[:, number] != 0
            for places, made in zip(_merged(here, len(rows)), rows, strict=True):
                makers |= (
                    places * bool(made[0]) if len(made) == 1 else places & _bits(made)
                )
        after.append(makers << big + step | makers << big - step)
    return after


def _ask(
    rules: Rules, asker: Asker, left: int, here: list[int], also: list[int], exam: Exam
) -> Choices:
    """A function's answers `here`, and `also` at other places if it has any."""
    side = 1 if rules.your_call(left) else -1  # a strategy is told its own lead
    lasts, size = last_moves(rules, asker, left), len(rules.reach(left))
    here, also = _merged(here, len(lasts)), _merged(also, len(lasts))
    answers, asked = [], []
    for row, last in enumerate(lasts):
        places, others = members(here[row]), members(also[row] & ~here[row])
        leads = rules.points(left, places)
        answers += exam.answers(asker, [(left, side * lead, *last) for lead in leads])
        for place, lead in zip(others, rules.points(left, others), strict=True):
            with suppress(Exception):
                answers.append(asker.ask(left, side * lead, *last))
                places.append(place)
        asked += [row * size + place for place in places] if row else places
    return choices(rules, answers, asked, size, len(lasts))
