"""Final Jeopardy!: everyone's chance under some wagers, and the best wagers."""

from collections.abc import Iterable
from math import ceil, floor

from riddler._core.distribution import Distribution
from riddler._core.numbers import dollars, fraction
from riddler._core.progress import Progress
from riddler.jeopardy.wagering import safest_mixes
from riddler.jeopardy.wagering.replies import reply_at
from riddler.jeopardy.wagering.result import Final
from riddler.jeopardy.wagering.rules import (
    Chance,
    Finalist,
    Mix,
    Wager,
    least_gap,
    read_final,
    too_close,
)


def final(
    scores: Iterable[int],
    wagers: Iterable[Wager] | None = None,
    accuracy: Chance | Iterable[Chance] = 0.5,
) -> Final:
    """The exact chances in Final Jeopardy!, and the best wagers, for two or three.

    Each wagers whole dollars, from 0 up to their score, unseen by the others. Answers
    are independent, and those tied on top share the win, even on $0.

    A minimax pair needs more wagers as the gap narrows. The leader's score may be
    50,000 times the gap if both are right half the time, and otherwise some 200 times,
    which takes a few seconds. Past that, the refusal gives bounds on the chance. There
    is no limit if either accuracy is 0 or 1. Where its 16 digits would be too many, a
    float such as `2/3` is taken for the fraction that it stands for.

    Args:
        scores: Two or three, in any order.
        wagers: One each: an amount, a mix such as `{0: 0.25, 800: 0.75}`, or "optimal".
            One "optimal" is the best reply to the others, and the lowest such wager.
            Two, of two, are a minimax pair of mixes. None makes them all "optimal".
        accuracy: The chance of a right answer, or one each.

    >>> jeopardy.final([20_000, 15_000]).win_probabilities
    (Fraction(5, 8), Fraction(3, 8))
    >>> game = jeopardy.final([26_600, 23_400, 11_000], [20_201, "optimal", 11_000])
    >>> game.chances(2)[0], game.wagers[1].mode()
    (Fraction(1, 2), 0)
    """
    players, asked = read_final(scores, wagers, accuracy)
    with Progress("solving the Final"):
        mixes = _settled(players, asked)
    return Final(
        tuple(player.score for player in players),
        tuple(player.accuracy for player in players),
        tuple(Distribution(mix, "Wager ($)") for mix in mixes),
        tuple(
            fraction(reply_at(i, players, mixes).chance(m)) for i, m in enumerate(mixes)
        ),
    )


def _settled(players: list[Finalist], mixes: list[Mix]) -> list[Mix]:
    """Fill in the "optimal" wagers, which are the empty mixes."""
    free = [seat for seat, mix in enumerate(mixes) if not mix]
    if len(free) < 2:
        return [
            m or {reply_at(i, players, mixes).best(): 1} for i, m in enumerate(mixes)
        ]
    if len(players) > 2:
        raise ValueError(
            f"wagers must have at most one 'optimal' of three, not {len(free)}: that "
            "game has no single answer. Give the others an amount or a mix each, to "
            "get the best reply to them, or leave out a score, to get a minimax pair"
        )
    order = 1 if players[0].score >= players[1].score else -1
    leader, trailer = players[::order]
    if not too_close(leader, trailer):
        return list(safest_mixes.best_mixes(leader, trailer))[::order]
    # Whoever is sure of their answer has no need to mix, and so nor has their rival.
    for seat in (1, 0)[::order]:
        score, accuracy = players[seat]
        if accuracy in (0, 1):
            mixes[seat] = {score if accuracy else 0: 1}
            return _settled(players, mixes)
    raise _refusal(leader, trailer)


def _refusal(leader: Finalist, trailer: Finalist) -> ValueError:
    low, high = safest_mixes.rough_bounds(leader, trailer)
    message = (
        f"scores must be at least {dollars(least_gap(leader, trailer))} apart to "
        f"be solved at this accuracy, not {dollars(leader.score - trailer.score)}. "
        f"With best play the leader's chance is from {floor(low * 10**6) / 10**6:.4%} "
        f"to {ceil(high * 10**6) / 10**6:.4%}"
    )
    if max(leader.accuracy.denominator, trailer.accuracy.denominator) > 100:
        message += ". An accuracy with fewer digits goes further"
    return ValueError(message)
