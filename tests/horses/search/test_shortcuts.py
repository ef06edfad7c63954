"""Each shortcut, switched off: the answers must stay, and the work must change."""

from copy import copy
from itertools import product

import pytest

from bench.horses import clear_caches
from riddler.horses.search import choices, minimax, positions
from riddler.horses.search.choices import Choices
from riddler.horses.search.minimax import Record, Search
from riddler.horses.search.positions import position_of
from tests.horses.search.brute import GOALS, Brute, random_knowledge
from tests.horses.search.test_minimax import fewest

other_results, after = Choices.other_results, Choices.after


def every_mirror_result(self, race):
    self.moved = [0] * len(self.swaps)
    return other_results(self, race)


def watched_to_the_end(self, race):
    watching = copy(self)
    watching.last = len(self.ahead)
    return other_results(watching, race)


def last_race_in_full(self, choices, race):
    results = [race, *choices.other_results(race)]
    return all(record.at_most <= 1 for record, *_ in self.weighed(choices, results, 1))


def nothing(*_):
    return 0


ORDER = [(8, 3, 4, "order"), (11, 4, 4, "order")]
OTHERS = [(9, 3, 4, "set"), (9, 3, 5, "place"), (10, 4, 5, "place")]
SWITCHES = {
    "weigh every position": (
        (minimax, "races_for", nothing),
        [ORDER[0], (8, 2, 4, "place")],
    ),
    "upside down": ((positions, "upside_down", positions._side_by_side), OTHERS[1:]),
    "mirror races": (
        (choices, "_swaps", lambda *_: []),
        [(8, 3, 3, "order"), OTHERS[1]],
    ),
    "mirror results": ((Choices, "other_results", every_mirror_result), ORDER + OTHERS),
    "stop watching": (
        (Choices, "other_results", watched_to_the_end),
        [(12, 5, 2, "order"), (12, 5, 3, "set")],
    ),
    "lessons": ((Choices, "teach", nothing), ORDER + OTHERS),
    "secrets": ((Choices, "answered", nothing), [*ORDER, OTHERS[2]]),
    "a small crowd": (
        (Search, "always_leaves_one_race", last_race_in_full),
        ORDER + OTHERS,
    ),
    "larger lessons": (
        (Record, "to_blame", lambda _, names, races: names),
        [OTHERS[0], (12, 4, 5, "order"), (11, 4, 6, "place")],
    ),
    "gifts": (
        (Search, "lost_after_a_gift", nothing),
        [
            (8, 2, 4, "place"),
            (11, 4, 6, "place"),
            (14, 4, 4, "set"),
            (18, 5, 4, "order"),
        ],
    ),
    "quick looks": (
        (Search, "enough", lambda self, record, n: self.seems_enough(record, n, False)),
        [(12, 4, 5, "order"), (11, 4, 6, "place")],
    ),
    "the bench": (
        (Search, "benched", nothing),
        [(11, 2, 3, "order"), (10, 2, 4, "order")],
    ),
}


def solved(monkeypatch, horses, lanes, places, goal):
    """The fewest races from the start and from mid-game, and the results looked at."""
    clear_caches()
    looked_at, search, answers = [], Search(lanes), []
    monkeypatch.setattr(Choices, "after", lambda *a: looked_at.append(1) or after(*a))
    for seed in range(4):
        ahead = random_knowledge(horses, seed, pairs=seed and 2 * horses - seed)
        answers.append(fewest(search, position_of(ahead, places, goal)))
    return answers, len(looked_at)


@pytest.mark.parametrize(
    ("name", "case"),
    [(name, case) for name, (_, cases) in SWITCHES.items() for case in cases],
    ids=str,
)
def test_a_shortcut_fires_and_changes_no_answer(monkeypatch, name, case):
    answers, work = solved(monkeypatch, *case)
    monkeypatch.setattr(*SWITCHES[name][0])
    plain_answers, plain_work = solved(monkeypatch, *case)
    assert plain_answers == answers
    assert plain_work != work


@pytest.mark.parametrize("goal", GOALS)
@pytest.mark.parametrize("lanes", [2, 3, 4, 5])
def test_every_small_meeting_needs_as_many_with_no_gifts_or_lessons(
    monkeypatch, lanes, goal
):
    starts = [
        position_of([0] * horses, places, goal)
        for horses in range(lanes + 1, lanes + 5)
        for places in range(1, horses + 1)
    ]

    def answers():
        return [fewest(Search(lanes), start) for start in starts]

    pruned = answers()
    monkeypatch.setattr(Search, "lost_after_a_gift", nothing)
    monkeypatch.setattr(Choices, "teach", nothing)
    monkeypatch.setattr(Choices, "answered", nothing)
    assert answers() == pruned


@pytest.mark.parametrize("goal", GOALS)
@pytest.mark.parametrize("lanes", [3, 4, 5])
def test_a_smaller_field_is_only_blamed_when_the_field_is_lost(lanes, goal):
    plain, blamed = Search(lanes), 0
    plain.lost_after_a_gift = nothing
    for horses, places in product(range(lanes + 1, lanes + 6), range(1, 7)):
        position = position_of([0] * horses, min(places, horses - 1), goal)
        for races in range(2, 6):
            search = Search(lanes)
            if search.lost_after_a_gift(search.record(position), races, False):
                blamed += 1
                assert not plain.enough(plain.record(position), races)
    assert blamed


@pytest.mark.parametrize("goal", GOALS)
@pytest.mark.parametrize("lanes", [3, 4])
def test_nothing_is_lost_by_filling_every_lane_with_horses_in_doubt(lanes, goal):
    brute, search = Brute(6, lanes, 3, goal, short_races=True), Search(lanes)
    dropped = 0
    for seed in range(25):
        ahead = random_knowledge(6, seed, 3 + seed % 5)
        record = search.record(position_of(ahead, 3, goal))
        races = brute.fewest(brute.fitting(ahead))
        assert search.enough(record, races)
        assert not search.enough(record, races - 1)
        dropped += lanes < record.position.horses < 6
    assert dropped


def test_six_races_fail_even_with_no_counting_at_all(monkeypatch):
    monkeypatch.setattr(minimax, "races_for", nothing)
    search = Search(5)
    start = search.record(position_of([0] * 25, 3))
    assert start.at_least < 6
    assert not search.enough(start, 6)
    assert search.enough(start, 7)
