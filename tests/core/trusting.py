"""For tests of the solvers, whose strategies are known to be steady."""

import pytest

from riddler._core import strategies


@pytest.fixture(autouse=True)
def ask_only_once(monkeypatch):
    """Import this to spare a file's tests the exam, which has tests of its own."""
    monkeypatch.setattr(strategies, "REPEATS", 0)
    monkeypatch.setattr(strategies, "LEAST_QUESTIONS", 0)
