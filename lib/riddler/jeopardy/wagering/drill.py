"""The drill's questions, priced in advance so that it needs no Python in the page."""

import random
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from riddler.jeopardy.wagering import reasons
from riddler.jeopardy.wagering.advice import Advice, advise
from riddler.jeopardy.wagering.replies import reply_at
from riddler.jeopardy.wagering.rules import RIGHT, WRONG

NAMED = (
    *("lock", "lock-tie", "crush", "two-thirds", "three-quarters", "four-fifths"),
    *("tie", reasons.DILEMMA),
)
EACH = 2  # podiums for each of those


def podiums() -> Iterator[list[int]]:
    """Seeded scores in round hundreds, leader first, for every named situation."""
    luck = random.Random(0)
    for name in NAMED * EACH:
        scores = [0]
        while reasons.situations(scores)[-1:] != [name]:
            first = 200 * (50 + int(80 * luck.random()))
            second = first - 100 * int(0.0065 * first * luck.random())
            scores = [first, second, 100 * (5 + int(0.008 * second * luck.random()))]
        yield scores


def questions() -> list[dict[str, Any]]:
    """One for each contestant who can win."""
    return [
        _question(scores, advice)
        for scores in podiums()
        for advice in advise(scores)
        if advice.chance
    ]


def _question(scores: list[int], advice: Advice) -> dict[str, Any]:
    podium, seat = advice._podium, advice._seat
    reply = reply_at(seat, podium.players, podium.mixes)
    steps = []  # the chance is a quadratic on each: its start, slope and bend
    for start, stop in pairwise([*reply.steps(), advice.score + 1]):
        terms = (
            float(f"{n / reply.certain:.7g}") for n in reply.quadratic(start, stop)
        )
        steps.append([start, *terms])
    answers = {RIGHT: " and are right", WRONG: " and miss", 0: ""}
    return {
        "scores": scores,
        "seat": seat,
        "wager": advice.wager,
        "reason": advice.reason,
        "best": reply.best_runs(),
        "steps": steps,
        "points": sorted(
            (p.score, f"{p.who}, if they {p.does}{answers[p.answer]}")
            for p in reasons.break_points(podium, seat)
            if p.major
        ),
    }
