"""The adversary of the chapter's proof."""

import random
from itertools import combinations, permutations

import pytest

from riddler.horses import Knowledge
from riddler.horses.adversary import adversary

from .helpers import agrees


@pytest.mark.parametrize(("size", "lanes"), [(4, 2), (5, 2), (5, 3), (7, 3), (7, 4)])
def test_the_proof_against_every_plan_on_a_small_field(size, lanes):
    """Every race of any width, and any results at all before the last race."""
    races = [c for n in range(1, lanes + 1) for c in combinations(range(size), n)]
    # The first race is the same as any other of its width, up to numbering.
    stage = [[tuple(range(n))] for n in range(1, lanes + 1)]
    for _ in range((size - 1) // (lanes - 1) - 2):
        stage = [
            [*history, result]
            for history in stage
            for runners in races
            for result in permutations(runners)
            if not any(
                later in Knowledge(history, size).faster(first)
                for first, later in combinations(result, 2)
            )
        ]
    for history in stage:
        known = Knowledge(history, size)
        for runners in races:
            after = Knowledge([*history, adversary(known, runners)], size, places=2)
            assert len(after.podiums()) > 1


def test_the_adversary_never_contradicts_itself():
    chance, history = random.Random(3), []
    for _ in range(30):
        runners = chance.sample(range(9), 4)
        history.append(adversary(Knowledge(history, 9), runners))
        assert sorted(history[-1]) == sorted(runners)
    assert agrees(Knowledge(history, 9, 1).counterexample([history[0][-1]]), history)
