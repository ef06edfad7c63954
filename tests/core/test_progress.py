"""The line of progress that every slow call shares."""

import io
import sys

import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

from riddler._core import progress
from riddler._core.progress import tracked


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def watch(monkeypatch):
    def watch(stream, quiet=0):
        monkeypatch.setattr(progress, "QUIET", quiet)
        monkeypatch.setattr(progress, "REFRESH", 0)
        monkeypatch.setattr(sys, "stderr", stream)
        return stream

    return watch


def test_a_terminal_sees_the_outermost_task_and_is_left_clean(watch):
    terminal = watch(Terminal())

    def work():
        for outer in tracked(range(4), "sweeping"):
            for _ in tracked(range(3), "solving"):
                if outer == 2:
                    raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        work()
    *lines, last = filter(None, terminal.getvalue().split("\r"))
    assert lines[-1].startswith("sweeping: 50%")
    assert "solving" not in terminal.getvalue()
    assert last == " " * len(lines[-1])
    list(tracked(range(1), "solving"))
    assert "solving: 0%" in terminal.getvalue()


@pytest.mark.parametrize(("stream", "quiet"), [(io.StringIO, 0), (Terminal, 3600)])
def test_a_log_and_a_quick_call_see_nothing(watch, stream, quiet):
    watched = watch(stream(), quiet)
    assert list(tracked(range(3), "solving")) == [0, 1, 2]
    assert watched.getvalue() == ""


def test_a_notebook_shows_progress_only_to_a_person():
    code = (
        "from riddler._core import progress\nprogress.QUIET = 0\n"
        "for _ in progress.tracked([1], 'solving'): pass"
    )
    client = NotebookClient(new_notebook(cells=[new_code_cell(code)]))
    with client.setup_kernel():
        person, shown = client.km.blocking_client(), []
        assert client.execute_cell(client.nb.cells[0], 0).outputs == []
        person.start_channels()
        person.wait_for_ready()
        person.execute_interactive(code, allow_stdin=True, output_hook=shown.append)
        person.stop_channels()
    updates = [m["content"]["data"] for m in shown if "update" in m["msg_type"]]
    assert updates[0]["text/plain"].startswith("solving: 0%")
    assert updates[-1] == {}
