"""What each solver would cost, so that too large a game is refused at once."""

import math
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import replace

from riddler._core import checks
from riddler._core.strategies import Asker
from riddler.coinball.rules import Caller, Rules, remembers

LONGEST = 1_500_000  # tosses, past which long_game's rounding could break its bound
MOST_SUMS = 14 * 10**10  # a minute or two of long_game
MOST_QUESTIONS = 10**8  # put to a function by long_game, or tosses played by simulate


def table_fits(rules: Rules, mix_bits: int = 0, lasts: int = 1) -> bool:
    """`mix_bits` is what the players' mixes add to the answer's denominator.

    `lasts` is how many last moves they tell apart.
    """
    # More moves take no more memory, but as much more time.
    width = max(rules.steps) * max(len(rules.moves), 2) // 2
    states = lasts * width * rules.tosses * (rules.tosses + 8) // 2
    theirs, yours = ((odds.parts - 1).bit_length() for odds in rules.odds)
    calls = sum(rules.yours), len(rules.yours) - sum(rules.yours)
    bits = rules.tosses * (yours * calls[0] + theirs * calls[1]) // len(rules.yours)
    typical = (bits + mix_bits) // 2 + rules.draw.denominator.bit_length() - 2
    # Python spends 4 bytes on 30 bits, and some 64 on holding an integer at all.
    return states * (64 + 4 * max(typical, 0) // 30) <= 0.85 * checks.MOST_BYTES


def long_game_fits(rules: Rules, opponent: Caller) -> bool:
    moves = max(len(rules.moves), 2)
    roundings = 1 if isinstance(opponent, str) else 4 * moves - 3  # see long_games.py
    big = max(rules.steps)
    if rules.tosses * roundings > LONGEST or big > checks.MOST_BYTES:
        return False
    # By Azuma's inequality a lead of 9 * big * sqrt(tosses) is safe. With biased
    # calls, a function can also move the break-even lead by its choice of stakes.
    leads = 18 * big * math.sqrt(rules.tosses)
    if isinstance(opponent, Asker):
        their_calls = rules.tosses * rules.yours.count(False) / len(rules.yours)
        pairs = zip(rules.accuracies, rules.steps, strict=True)
        drifts = [(2 * theirs - 1) * step for (_, theirs), step in pairs]
        leads += (max(drifts) - min(drifts)) * their_calls
        leads *= moves if remembers(opponent) else 1
        if leads * their_calls > MOST_QUESTIONS:
            return False
    return (
        leads * 8 * (moves + 4) <= checks.MOST_BYTES / 5
        and leads * rules.tosses * moves <= MOST_SUMS
    )


def check_table(rules: Rules, mix_bits: int = 0, lasts: int = 1) -> None:
    if table_fits(rules, mix_bits, lasts):
        return
    most = _most_tosses(
        rules,
        lambda less: table_fits(less, mix_bits * less.tosses // rules.tosses, lasts),
    )
    if mix_bits:
        limit = f"with mixes like these, tosses must be at most about {most:,}"
    else:
        limit = f"with these rules, tosses must be at most {most:,}"
    raise ValueError(
        f"{_named(rules)} is too large to solve exactly: {limit}. In a larger game, "
        "long_game gives your best chance as a float, and simulate estimates any "
        "other if neither side is 'optimal'"
    )


def check_long_game(rules: Rules, opponent: Caller) -> None:
    if not long_game_fits(rules, opponent):
        most = _most_tosses(rules, lambda less: long_game_fits(less, opponent))
        raise ValueError(
            f"{_named(rules)} is too large for long_game: with these rules and this "
            f"opponent, tosses must be at most {most:,}"
        )


def check_sample(rules: Rules, games: int) -> None:
    if games * max(rules.tosses, 1) > MOST_QUESTIONS:
        raise ValueError(
            f"games={checks.shown(games)} times tosses={checks.shown(rules.tosses)} "
            f"must be at most {MOST_QUESTIONS:,}. long_game gives the best chance in a "
            "long game without sampling"
        )


def _most_tosses(rules: Rules, fits: Callable[[Rules], bool]) -> int:
    lengths = range(1, LONGEST + 2)
    return bisect_left(lengths, True, key=lambda n: not fits(replace(rules, tosses=n)))


def _named(rules: Rules) -> str:
    first, *others = {chance for pair in rules.accuracies for chance in pair}
    accuracy = rules.accuracy if others else first
    tosses, stakes, chance = map(checks.shown, (rules.tosses, rules.stakes, accuracy))
    return f"tosses={tosses} with stakes={stakes} and accuracy={chance}"
