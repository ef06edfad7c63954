"""Why a wager is advised, in a fan's words, and the fans' names for a podium."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from riddler._core.numbers import dollars, told_apart
from riddler.jeopardy.wagering.habits import cover, place, ranked
from riddler.jeopardy.wagering.pictures import runs_in_words
from riddler.jeopardy.wagering.replies import Reply
from riddler.jeopardy.wagering.rules import RIGHT, WRONG, Podium, ends_of

DILEMMA = "Stratton's dilemma"


class BreakPoint(NamedTuple):
    """A score on which a rival may end, and how."""

    score: int
    major: bool  # worth naming even where the wager doesn't turn on it
    who: str
    answer: int  # theirs, or 0 if it goes without saying
    does: str


def situations(scores: Sequence[int]) -> list[str]:
    """How the top two stand, and whether second place is in a dilemma."""
    first, second, third = ranked(scores)
    if not second:
        return []
    names = {
        "tie": first == second,
        "four-fifths": 5 * second >= 4 * first,
        "three-quarters": 4 * second >= 3 * first,
        "two-thirds": 3 * second >= 2 * first,
        "crush": 2 * second > first,
        "lock-tie": 2 * second == first,
        "lock": True,
    }
    # To cover third place is to fall below a leader who covers and misses.
    torn = second > third and 2 * third - second > 3 * second - 2 * first >= 0
    return [next(filter(names.get, names))] + [DILEMMA] * (torn and first > second)


def name_of(podium: Podium, seat: int) -> str:
    if podium.names:
        return podium.names[seat]
    scores = [player.score for player in podium.players]
    level = scores.count(scores[seat]) > 1
    return (
        "a joint leader" if level else "the leader",
        "joint second place" if level else "second place",
        "third place",
    )[place(scores[seat], scores)]


def reason(podium: Podium, seat: int, reply: Reply, wager: int) -> str:
    """What the wager does if you are right and if you miss, and how others compare."""
    scores = [player.score for player in podium.players]
    score, (first, second, third) = scores[seat], ranked(scores)
    if score <= 0:
        return "On $0 or less, you don't play the Final."
    if not second:
        safe = _up_to(score - 1)
        return f"You play alone, and win on anything but $0: {safe} is safe."
    if reply.worth(wager):
        does = "; ".join(filter(None, _what_it_does(podium, seat, wager)))
        said = [does, _compared(reply, wager, scores, dollars(wager) in does.split())]
    else:
        astray = f"against random wagers, none beats {dollars(wager)}"
        said = [f"no wager wins unless a rival strays from what we assume; {astray}"]
        if first > score > third > 0:
            said.append(_for_second(score, third, name_of(podium, scores.index(third))))
    said = list(filter(None, said))
    if (rank := place(score, scores)) < 2:
        name = situations(scores)[-rank]
        said[0] = f"{name}{' game' * (name != DILEMMA)}: {said[0]}"
    return " ".join(f"{words[0].upper()}{words[1:]}." for words in said)


def _what_it_does(podium: Podium, seat: int, wager: int) -> list[str]:
    scores = [player.score for player in podium.players]
    score, (first, second, third) = scores[seat], ranked(scores)
    points = list(break_points(podium, seat))
    if score == first == second and not wager:
        rival = max(points).who
        return [f"$0 keeps you ahead of {rival} if they wager anything and miss"]
    ends = [_if_right(points, score, wager), _if_wrong(points, score, wager)]
    if not any(ends) and (short := first - score - wager) > 0:
        leader = name_of(podium, scores.index(first))
        ends = [f"you need {leader} to miss, and to lose at least {dollars(short)}"]
    covers = cover(score, scores)
    if score == second and DILEMMA in situations(scores) and wager < covers:
        trailer = name_of(podium, scores.index(third))
        ends.append(f"to cover {trailer} would take {dollars(covers)}")
    return ends


def break_points(podium: Podium, seat: int) -> Iterator[BreakPoint]:
    scores = [player.score for player in podium.players]
    top = max(scores[:seat] + scores[seat + 1 :])
    for other, (score, mix) in enumerate(zip(scores, podium.mixes, strict=True)):
        if other == seat or score <= 0:
            continue
        who = name_of(podium, other)
        if who == name_of(podium, seat):
            who = "your co-leader" if score == top else "the other trailer"
        yield BreakPoint(2 * score, True, who, 0, "double")
        yield BreakPoint(score, score == top or 0 in mix, who, 0, "wager nothing")
        for wager in {end for each in mix for end in ends_of(each)} - {0, score}:
            verb = "cover with" if wager == cover(score, scores) else "wager"
            for answer in RIGHT, WRONG:
                ending, does = score + answer * wager, f"{verb} {dollars(wager)}"
                yield BreakPoint(ending, wager in mix, who, answer, does)


def _reached(points: list[BreakPoint], score: int, gain: int) -> BreakPoint | None:
    """The highest that you reach, of the major ones and any that set your wager."""
    ending = score + gain
    least, setting = (score, (0, 1)) if gain > 0 else (1, (1,) if gain else ())
    passed = (p for p in points if least <= p.score <= ending)
    worthy = (p for p in passed if p.major or ending - p.score in setting)
    return max(worthy, default=None)


def _if_right(points: list[BreakPoint], score: int, wager: int) -> str:
    if not wager or not (point := _reached(points, score, wager)):
        return ""
    if point.score == score + wager:
        does = f"{dollars(wager)} draws you level with"
    else:
        does = f"at least {dollars(point.score - score + 1)} takes you past"
    you = "you're both right" if point.answer == RIGHT else "you're right"
    miss = " and miss" * (point.answer == WRONG)
    return f"{does} {point.who} if {you} and they {point.does}{miss}"


def _if_wrong(points: list[BreakPoint], score: int, wager: int) -> str:
    if not (point := _reached(points, score, -wager)):
        stay = f"{_up_to(wager)} keeps you off $0, on which nobody wins"
        return stay * (wager == score - 1)
    if point.score == score - wager:
        does = f"{dollars(wager)} leaves you level with"
    else:
        does = f"{_up_to(score - point.score - 1)} keeps you ahead of"
    you = "if you both miss" if point.answer == WRONG else "even if you miss"
    right = " and are right" * (point.answer == RIGHT)
    return f"{does} {point.who} {you} and they {point.does}{right}"


def _for_second(score: int, third: int, who: str) -> str:
    if score > 2 * third:
        return f"{_up_to(score - 2 * third - 1)} is sure to beat {who}"
    return f"to play for second, {dollars(2 * third - score + 1)} covers {who}"


def _up_to(most: int) -> str:
    return "up to " * bool(most) + dollars(most)


def _compared(reply: Reply, wager: int, scores: list[int], named: bool) -> str:
    """How other wagers do, or nothing if the one best is already `named`."""
    score, runs = reply.you.score, reply.best_runs()
    usual = cover(score, scores)
    if score == max(scores) and reply.worth(usual) < reply.worth(wager):
        ours, theirs = told_apart(reply.chance({wager: 1}), reply.chance({usual: 1}))
        other = f"the cover, {dollars(usual)}," if usual < score else "staking it all"
        words = f"{dollars(wager)} wins {ours}, where {other} wins {theirs}"
    elif named and runs == [(wager, wager)]:
        return ""
    else:
        words = f"the best is {runs_in_words(runs)}"
    return f"against the wagers that we assume, {words}"
