"""Time limits and progress, on a clock that moves only when it is read."""

import io
import sys
from itertools import count
from types import SimpleNamespace

import pytest

from riddler._core import progress
from riddler.horses import OutOfTimeError, best_plan, min_races
from riddler.horses.search import clock


def run_clock(monkeypatch, step, stop_after=None):
    readings = count()

    def monotonic():
        reading = next(readings)
        if reading == stop_after:
            raise KeyboardInterrupt
        return 1000 + reading * step

    for module in (clock, progress):
        monkeypatch.setattr(module, "time", SimpleNamespace(monotonic=monotonic))


class Terminal(io.StringIO):
    def isatty(self):
        return True

    def screen(self):
        line = ""
        for text in self.getvalue().split("\r"):
            line = text + line[len(text) :]
        return line


@pytest.mark.parametrize("call", [min_races, best_plan])
def test_running_out_of_time_gives_the_bounds(monkeypatch, call):
    run_clock(monkeypatch, step=100)
    message = "time_limit=60 seconds.* at least 7 races .* 10 are enough"
    with pytest.raises(OutOfTimeError, match=message) as caught:
        call(25, 5, 5)
    assert (caught.value.low, caught.value.high) == (7, 10)


def test_the_bounds_include_what_the_search_has_proved(monkeypatch):
    run_clock(monkeypatch, step=1)
    with pytest.raises(OutOfTimeError) as caught:
        min_races(25, 5, 5, time_limit=1000)
    assert (caught.value.low, caught.value.high) == (8, 9)


def test_a_fraction_of_a_second_is_a_time_limit(monkeypatch):
    run_clock(monkeypatch, step=0.25)
    with pytest.raises(OutOfTimeError, match=r"time_limit=0\.5 seconds"):
        min_races(time_limit=0.5)


def test_a_plan_outlives_its_time_limit(monkeypatch):
    run_clock(monkeypatch, step=0)
    plan = best_plan()
    run_clock(monkeypatch, step=0, stop_after=0)
    assert plan(sorted) == (0, 1, 2)


@pytest.mark.parametrize("stop_after", [None, 15])
def test_a_terminal_shows_progress_and_is_left_clean(monkeypatch, stop_after):
    run_clock(monkeypatch, 0.25, stop_after)
    monkeypatch.setattr(sys, "stderr", terminal := Terminal())
    try:
        assert min_races(25, 5, 4, time_limit=None) == 8
        assert stop_after is None
    except KeyboardInterrupt:
        assert stop_after
    assert "25 horses, 5 lanes, 4 places: 7 to 9 races, " in terminal.getvalue()
    assert terminal.screen().strip() == ""


def test_a_quick_search_or_a_pipe_shows_nothing(monkeypatch, capsys):
    run_clock(monkeypatch, step=1)
    min_races(time_limit=None)
    assert capsys.readouterr() == ("", "")
    run_clock(monkeypatch, step=1e-6)
    monkeypatch.setattr(sys, "stderr", terminal := Terminal())
    min_races(time_limit=None)
    assert terminal.getvalue() == ""
