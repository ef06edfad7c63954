"""Final Jeopardy!: everyone's chance under some wagers, and the best wagers."""

from math import ceil, floor

from riddler._core.numbers import dollars
from riddler._core.progress import Progress
from riddler.jeopardy.wagering import safest_mixes
from riddler.jeopardy.wagering.habits import Mix
from riddler.jeopardy.wagering.replies import reply_at
from riddler.jeopardy.wagering.result import Final, played
from riddler.jeopardy.wagering.rules import (
    Accuracy,
    Chance,
    Finalist,
    Scores,
    Wagers,
    least_gap,
    read_final,
    too_close,
)


def final(
    scores: Scores,
    wagers: Wagers | None = None,
    accuracy: Accuracy = 0.5,
    correlation: Chance = 0,
) -> Final:
    """The exact chances in Final Jeopardy!, and the best wagers, by the show's rules.

    Each wagers whole dollars, from 0 up to their score, unseen by the others. Someone
    on $0 or less doesn't play, and nobody wins on $0. A tie on top goes to a
    tie-breaker clue, which each is as likely to win.

    A minimax pair needs more wagers as the gap narrows. The leader's score may be
    50,000 times the gap if both are right half the time, independently, and otherwise
    some 200 times, which takes a few seconds. Past that, the refusal gives bounds on
    the chance. There is no limit if either accuracy is 0 or 1. Where its 16 digits
    would be too many, a float such as `2/3` is taken for the fraction that it stands
    for.

    Args:
        scores: Up to three, in any order, as a list or a dict by name. Any amount may
            be text, such as "$12,400".
        wagers: One each: an amount, a mix such as `{0: 0.25, 800: 0.75}`, a habit or
            "optimal". The habits are "nothing", "everything", "cover" (the least that,
            if right, passes double the next score down) and "usual" (our model of real
            contestants, which is partly random). One "optimal" is the best reply to
            the others, and the lowest such wager. Two, of two who play, are each one's
            safest mix: a minimax pair, though from level scores each may have a better
            reply to the other. None makes them all "optimal".
        accuracy: The chance of a right answer, or one each.
        correlation: The chance that one draw from 0 to 1 settles the clue for all, so
            that those whose accuracy is above it are right. Otherwise the answers are
            independent.

    >>> jeopardy.final([20_000, 15_000]).win_probabilities
    (Fraction(5, 8), Fraction(3, 8))
    >>> game = jeopardy.final([26_600, 23_400, 11_000], ["cover", "optimal", 11_000])
    >>> game.best_wagers(2), game.win_probabilities[1]
    ([(0, 1399)], Fraction(1, 2))
    """
    podium = read_final(scores, wagers, accuracy, correlation)
    with Progress("solving the Final"):
        return played(podium, _settled(podium.players, podium.mixes))


def _settled(players: list[Finalist], mixes: list[Mix]) -> list[Mix]:
    """Fill in the "optimal" wagers, which are the empty mixes."""
    free = [seat for seat, mix in enumerate(mixes) if not mix]
    if len(free) < 2:
        return [
            m or {reply_at(i, players, mixes).best(): 1} for i, m in enumerate(mixes)
        ]
    if sum(player.score > 0 for player in players) > 2:
        raise ValueError(
            f"wagers must have at most one 'optimal' of three, not {len(free)}: that "
            "game has no single answer. Give the others a habit, an amount or a mix "
            "each, to get the best reply to them, or leave out a score, to get a "
            "minimax pair. jeopardy.advise needs only the scores"
        )
    first, second = sorted(free, key=lambda seat: -players[seat].score)
    leader, trailer, mixes = players[first], players[second], list(mixes)
    if not too_close(leader, trailer):
        mixes[first], mixes[second] = safest_mixes.best_mixes(leader, trailer)
        return mixes
    # Whoever is sure of their answer has no need to mix, and so nor has their rival.
    for seat in second, first:
        score, accuracy, _ = players[seat]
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
