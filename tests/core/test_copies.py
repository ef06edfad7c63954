"""A memory that the first question fills, and right strategies that keep things."""

import functools
import sys
import tempfile
import threading
import types

import numpy as np
import pytest

from riddler import coinball, jeopardy, showcase
from riddler._core import strategies

REFUSED = "fresh copies.*chance or memory"
# Each copies the opponent's first move for ever.
COPYCATS = {
    "global": """
first = None
def strategy(last):
    global first
    first = first or last
    return first
""",
    "helper's global": """
first = None
def note(move):
    global first
    first = first or move
def strategy(last):
    note(last)
    return [first for _ in "x"][0]
""",
    "closure": """
def make():
    first = None
    def strategy(last):
        nonlocal first
        first = first or last
        return first
    return strategy
strategy = make()
""",
    "default": """
def strategy(left, lead, last, seen=[]):
    seen.append(last)
    return seen[0]
""",
    "keyword": """
def strategy(*, last, seen={}):
    return seen.setdefault("first", last)
""",
    "attribute": """
def strategy(last):
    if not hasattr(strategy, "first"):
        strategy.first = last
    return strategy.first
""",
    "object": """
class Copycat:
    first = None
    def __call__(self, last):
        self.first = self.first or last
        return self.first
strategy = Copycat()
""",
    "class": """
class Copycat:
    first = None
    def move(self, last):
        Copycat.first = Copycat.first or last
        return Copycat.first
strategy = Copycat().move
""",
    "beside what can't be copied": """
import functools, threading
from riddler import coinball
lock, game, same = threading.Lock(), coinball.solve(), functools.cache(lambda x: x)
def copy(seen, last):
    with lock:
        return same(seen.setdefault(game.tosses, last))
strategy = functools.partial(copy, {})
""",
}


@pytest.fixture(autouse=True)
def _no_hurry(monkeypatch):
    monkeypatch.setattr(strategies, "SPARE_TIME", 60)


@pytest.fixture(params=["__main__", "my_strategies"])
def written(request, monkeypatch):
    """Run some code as a cell, or as a module that can be imported."""

    def written(code):
        module = types.ModuleType(request.param)
        monkeypatch.setitem(sys.modules, request.param, module)
        exec(code, vars(module))
        return module

    return written


@pytest.mark.parametrize("code", COPYCATS.values(), ids=COPYCATS)
def test_copying_the_first_move_is_refused_and_again_while_it_is_set(code, written):
    strategy = written(code).strategy
    for _ in range(3):
        with pytest.raises(ValueError, match=REFUSED):
            coinball.evaluate(strategy, 6, first=False)


def test_a_memory_that_a_simulation_filled_is_refused(written):
    strategy = written(COPYCATS["global"]).strategy
    assert coinball.simulate(strategy, 6, "pass", first=False, games=9).games == 9
    for call in coinball.mark, coinball.simulate, coinball.evaluate:
        with pytest.raises(ValueError, match=REFUSED):
            call(strategy, 6, first=False)


def test_a_memory_set_by_hand_is_a_setting(written):
    cell = written(COPYCATS["global"])
    cell.first = "pass"
    assert coinball.evaluate(cell.strategy, 6) == coinball.evaluate("pass", 6)


def test_a_strategy_is_accepted_once_its_helper_is_mended(written):
    cell = written(COPYCATS["helper's global"])
    with pytest.raises(ValueError, match=REFUSED):
        coinball.evaluate(cell.strategy, 6, first=False)
    exec("def note(move): pass", vars(cell))
    assert coinball.mark(cell.strategy, 6, first=False).verdict == "right"


@pytest.mark.parametrize(
    "call",
    [
        lambda f: coinball.evaluate(lambda last: f(last), first=False),
        lambda f: coinball.mark(lambda last: f(last), 6, first=False),
        lambda f: coinball.outcomes(
            "rush", 6, lambda lead: f(lead > 0, "rush", "pass")
        ),
        lambda f: coinball.solve(6, lambda last: f(last)),
        lambda f: coinball.long_game(6, lambda last: f(last)),
        lambda f: coinball.simulate("optimal", 6, lambda last: f(last)),
        lambda f: showcase.mark(lambda t: f(t.total > 50, "spin", "stay")),
        lambda f: showcase.evaluate([lambda t: f(t.left > 0, "spin", "stay")] * 2),
        lambda f: jeopardy.outcomes(
            jeopardy.Round([100, 200], 2), wagers=lambda score: f(score > 0, 5, 50)
        ),
    ],
)
def test_every_exact_call_refuses_a_first_impression(call):
    seen = {}

    def first_impression(fact, *moves):
        return seen.setdefault("first", moves[fact] if moves else fact)

    with pytest.raises(ValueError, match=REFUSED):
        call(first_impression)


def thumb(left, lead):
    return "pass" if lead < 0 else "rush"


class Touchy:
    def __reduce__(self):
        raise RuntimeError("not to be pickled")


@pytest.mark.parametrize(
    "kept",
    [
        threading.Lock,
        Touchy,
        lambda: (n for n in range(3)),
        lambda: functools.cache(thumb),
        lambda: coinball.solve(10),
        lambda: np.zeros(10**6),
        lambda: dict.fromkeys(range(200_000)),
        lambda: functools.reduce(lambda inner, _: [inner], range(5000), []),
    ],
)
def test_a_right_strategy_may_keep_anything(kept):
    thing, notes = kept(), {}

    def strategy(left, lead):
        assert thing is not None
        return notes.setdefault((left, lead), thumb(left, lead))

    assert coinball.evaluate(strategy, 4, "rush") == 17 / 32


def test_copies_leave_no_trace(written, capsys):
    cell = written("""
import sys
class Player:
    def __call__(self, left, lead):
        if not asked:
            print("ready")
            print("steady", file=sys.stderr)
        asked.append(log.name)
        return move
asked, move = [], "rush"
""")
    with tempfile.NamedTemporaryFile() as cell.log:
        coinball.evaluate(player := cell.Player(), 4)
        assert not cell.log.closed
    assert capsys.readouterr() == ("ready\n", "steady\n")
    cell.move = "pass"
    assert player(4, 0) == "pass"  # its class still reads the cell's own globals


def test_no_copy_is_asked_unless_something_was_kept(monkeypatch):
    monkeypatch.setattr(strategies, "_compare_copies", None)
    assert coinball.evaluate(thumb, 4, "rush") == 17 / 32
