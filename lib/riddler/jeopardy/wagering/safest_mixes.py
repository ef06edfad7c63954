"""A minimax pair of Final wagers, for a leader and a trailer.

A wager matters only by how it stands to the other, give or take the gap between the
scores. So best mixes are built of ladders: wagers that are two gaps apart, whose
chances rise or fall by one ratio from rung to rung. That ratio is what leaves the rival
with no reason to move up a rung. A few ladders make a small game, however narrow the
gap, and its solution is kept only if no wager at all does better against it.

That nobody wins on $0 matters only if both stake everything. A leader never needs to,
since a dollar less still covers, and so one's loss is still the other's gain. Level
scores are the exception, and are solved apart.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import product
from math import gcd

from riddler.jeopardy.wagering.habits import Mix
from riddler.jeopardy.wagering.replies import Reply
from riddler.jeopardy.wagering.rules import Finalist, ratio_of
from riddler.jeopardy.wagering.simplex import minimax


def best_mixes(leader: Finalist, trailer: Finalist) -> tuple[Mix, Mix]:
    """Each side's mix. A `reach` of 1 has been enough in every game tried."""
    if leader.score == trailer.score:
        return _from_level(leader, trailer), _from_level(trailer, leader)
    gap, ratio, reach = leader.score - trailer.score, ratio_of(leader, trailer), 0
    while True:
        ours, theirs = (
            _safest(you, list(_ladders(most, trailer.score, gap, r, reach)), rival)
            for you, most, rival, r in (
                (leader, leader.score - 1, trailer, ratio),
                (trailer, trailer.score, leader, 1 / ratio),
            )
        )
        if sure_of(leader, ours, trailer) + sure_of(trailer, theirs, leader) == 1:
            return _tidied(leader, ours, trailer), _tidied(trailer, theirs, leader)
        reach += 1


def rough_bounds(leader: Finalist, trailer: Finalist) -> tuple[Fraction, Fraction]:
    """On the leader's chance: from all or nothing, and from a coarse ladder."""
    low = max(sure_of(leader, {wager: 1}, trailer) for wager in (0, leader.score - 1))
    apart = max(2 * (leader.score - trailer.score), trailer.score // 200) + 1
    coarse = ladder(
        range(trailer.score, 0, -apart)[::-1], 1 / ratio_of(leader, trailer)
    )
    return low, 1 - sure_of(trailer, coarse, leader)


def sure_of(you: Finalist, mix: Mix, rival: Finalist) -> Fraction:
    """Your chance with a mix, against the best reply to it."""
    reply = Reply(rival, (you, mix))
    return 1 - reply.chance({reply.best(): 1})


def ladder(wagers: Sequence[int], ratio: Fraction) -> Mix:
    up, down = ratio.as_integer_ratio()
    # A rung at 0 is its own reflection, where every other counts twice.
    return {
        wager: (1 + bool(wager)) * up**rung * down ** (len(wagers) - 1 - rung)
        for rung, wager in enumerate(wagers)
    }


def braid(wagers: Sequence[int], beside: int, ratio: Fraction) -> Mix:
    """Two ladders a dollar apart, one fading out as the other fades in.

    Ties are worth a half, so that mixes like this can also leave the rival indifferent.
    """
    steps = list(ladder(range(1, len(wagers) + 1), ratio).values())
    least, most = sorted([steps[0], steps[-1]])
    if least == most:
        rising = list(range(len(wagers)))
        falling = rising[::-1]
    else:
        rising = [(step - least) * most for step in steps]
        falling = [(most - step) * least for step in steps]
    shifted = [wager + beside for wager in wagers]
    return dict(zip([*wagers, *shifted], falling + rising, strict=True))


def _from_level(you: Finalist, rival: Finalist) -> Mix:
    """The safest mix when the scores are level.

    All that counts is who wagers more, and whether both wager nothing or everything.
    Between those, more is better if both are likelier to be right than to be wrong.
    """
    top = you.score
    wagers = [top - 1, top, 0] if ratio_of(you, rival) > 1 else [0, 1, top]
    against = [Reply(you, (rival, {w: 1})) for w in sorted({0, 1, top - 1, top})]
    payoffs = [[each.certain + each.worth(w) for each in against] for w in wagers]
    weights, _ = minimax(payoffs, [1] * len(wagers))
    return _blend([{wager: 1} for wager in wagers], weights)


def _ladders(
    score: int, lowest: int, gap: int, ratio: Fraction, reach: int
) -> Iterator[Mix]:
    """Ladders within `reach` of the gap's multiples, and single rungs near their ends.

    With no reach there is only the one that is best when both are right half the time.
    """
    top, near = lowest // gap, range(-reach, reach + 1)
    for highest, extra, skip in product(
        range(top - 3 * reach, top + reach + 1), near, range(reach + 1)
    ):
        rungs = range(highest % 2 * gap + extra, highest * gap + extra + 1, 2 * gap)
        if wagers := [wager for wager in rungs[skip:] if 0 <= wager <= score]:
            yield ladder(wagers, ratio)
        for beside in (-1, 1) if reach else ():
            if (pair := [w for w in wagers if 0 <= w + beside <= score])[1:]:
                yield braid(pair, beside, ratio)
    ends = {lowest, *(k * gap for j in range(2 * reach + 1) for k in (j, top + 1 - j))}
    for wager in sorted({end + extra for end in ends for extra in near}):
        if reach and 0 <= wager <= score:
            yield {wager: 1}


def _safest(you: Finalist, ladders: list[Mix], rival: Finalist) -> Mix:
    """The blend of `ladders` that is sure of most.

    It solves a game of a few ladders and a few replies, and adds any that do better.
    """
    rows, replies = ladders[:1], [0]
    while len(ladders) > 1:
        ours, theirs = _solved(you, rival, rows, replies)
        against_them = Reply(you, (rival, theirs))
        against_us = Reply(rival, (you, ours))
        chance = against_them.chance(ours)
        row, reply = max(ladders, key=against_them.chance), against_us.best()
        better_row = against_them.chance(row) > chance
        better_reply = against_us.chance({reply: 1}) > 1 - chance
        if not (better_row or better_reply):
            return ours
        rows, replies = rows + [row] * better_row, replies + [reply] * better_reply
    return rows[0]


def _solved(
    you: Finalist, rival: Finalist, rows: list[Mix], replies: list[int]
) -> tuple[Mix, Mix]:
    """The best blend of `rows`, and the best mix of `replies`."""
    against = [Reply(rival, (you, row)) for row in rows]
    # One more certain win in every cell keeps the payoffs above 0, and changes nothing.
    payoffs = [
        [2 * each.certain - each.worth(reply) for reply in replies] for each in against
    ]
    ours, theirs = minimax(payoffs, [each.certain for each in against])
    return _blend(rows, ours), _blend([{reply: 1} for reply in replies], theirs)


def _tidied(you: Finalist, mix: Mix, rival: Finalist) -> Mix:
    """The mix in whole gaps, if its odd dollars do no good."""
    gap = abs(you.score - rival.score)
    most = you.score - (you.score > rival.score)
    rounded = [{min(round(Fraction(w, gap)) * gap, most): 1} for w in mix]
    tidy = _blend(rounded, list(mix.values()))
    if tidy.keys() == mix.keys():
        return tidy
    return tidy if sure_of(you, tidy, rival) == sure_of(you, mix, rival) else mix


def _blend(mixes: list[Mix], weights: list[int]) -> Mix:
    blend: Counter[int] = Counter()
    for mix, weight in zip(mixes, weights, strict=True):
        blend.update({wager: weight * n for wager, n in mix.items() if weight})
    common = gcd(*blend.values())
    return {wager: n // common for wager, n in blend.items()}
