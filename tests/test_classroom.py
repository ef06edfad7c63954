"""`riddler mark`, on the files that a class really hands in."""

import csv
import io
import os
import re
import select
import signal
import sys
from fractions import Fraction

import pytest

from riddler import cli, coinball, horses, jeopardy, showcase
from riddler._classroom import folder, task
from tests.commands import ROOT, refusal

GOOD = 'def strategy(lead):  # Zoë\n    return "pass" if lead < 0 else "rush"\n'
ENDLESS = "def strategy(lead):\n    while True: print(lead)"
UNTIDY = f"""from __future__ import annotations
import dataclasses, os, random, threading, time
from riddler import coinball
@dataclasses.dataclass
class Note:
    lead: int
threading.Thread(target=time.sleep, args=[600]).start()
print("→" * 100_000), os.write(1, b"x"), random.seed(1)
{GOOD.replace("strategy", "my_rule")}
coinball.mark(my_rule, tosses=2).verdict
if __name__ == "__main__":
    input()
"""
# Only a fresh copy shows this memory, and a library's functions are never copied.
REMEMBERS = """seen = []
def strategy(lead):
    if not seen: seen.append(lead)
    return "pass" if lead < seen[0] else "rush"
"""
FAULTS = {  # each file's text, its line, and how its error reads
    "exit.py": (GOOD + "exit()", 3, "SystemExit.* must not call exit"),
    "input.py": ("def strategy(lead):\n    input()", 2, "EOFError.* answer input"),
    "gap.py": ("strategy = {(6, 0): 'rush'}", "", r"\w+: strategy has no move for"),
    "helper.py": (
        "import fractions\ndef odds(x):\n    return fractions.Fraction(1, x)\n"
        "def strategy(lead):\n    return odds(lead)",
        3,
        "ZeroDivisionError",
    ),
    "misspelt.py": ("stratgey = 'rush'", "", "NameError.* strategy, but has stratgey"),
    "ours.py": ("strategy = 'Optimal'", "", "ValueError.* the student's own"),
    "random.py": (REMEMBERS, "", "ValueError.* in fresh copies"),
    "recursion.py": ("def strategy(lead):\n    strategy(lead)", 2, "RecursionError"),
    "stops.py": ("import os\nos._exit(0)", "", "Python crashed, or the file stopped"),
    "syntax.py": (GOOD + "if x = 1:", 3, "SyntaxError: invalid syntax"),
}
SAVED = {
    "=1+1.py": GOOD.encode("utf-8-sig"),
    "Émile B.PY": GOOD.replace("\n", "\r\n").encode("utf-16"),
    "table 2.py": GOOD.replace("strategy", "my_strategy").encode("latin-1"),
    "Table 10.py": UNTIDY.encode(),
}


def hand_in(place, files):
    place.mkdir(exist_ok=True)
    for name, text in files.items():
        (place / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return str(place)


def read(data):
    """Only what is not in quotes is a number to a spreadsheet, and here."""
    assert data.startswith(b"\xef\xbb\xbf")
    assert b"\r\r" not in data
    text = io.StringIO(data.decode("utf-8-sig"), newline="")
    rows = csv.DictReader(text, quoting=csv.QUOTE_NONNUMERIC)
    return {row["file"]: row for row in rows}


@pytest.fixture
def marks(tmp_path, monkeypatch):
    def run(puzzle, files, *options):
        as_on_windows = io.TextIOWrapper(io.BytesIO(), "cp1252", newline="\r\n")
        monkeypatch.setattr(sys, "stdout", as_on_windows)
        cli.main(["mark", puzzle, hand_in(tmp_path / "my class", files), *options])
        as_on_windows.flush()
        return read(as_on_windows.buffer.getvalue())

    return run


def test_a_class(capfd, marks, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    files = SAVED | {name: text for name, (text, *_) in FAULTS.items()}
    files |= {"._exit.py": b"\0\5", "Ann.ipynb": "{}"}
    rows = marks("Coinball", files, "--rule", "tosses=6", "--rule", "opponent=pass")
    first, last = ["'=1+1.py", "Émile B.PY"], ["table 2.py", "Table 10.py"]
    assert list(rows) == [*first, *sorted(FAULTS), *last]
    mark = coinball.mark(lambda lead: "pass" if lead < 0 else "rush", 6, "pass")
    for name in first + last:
        assert list(rows[name].values())[1:8] == [
            *(mark.verdict, mark.yours, mark.best, "chance of winning"),
            *(mark.mistakes, "", ""),
        ]
    for name, (_, line, error) in FAULTS.items():
        assert (rows[name]["verdict"], rows[name]["line"]) == ("error", line), name
        assert re.match(error, rows[name]["error"]), name
    out, err = capfd.readouterr()
    assert not out
    assert "not .py files: Ann.ipynb\n" in err
    assert "14/14 " in err


def test_a_file_that_never_ends_is_stopped_at_its_line(marks):
    files = {"a.py": ENDLESS, "b.py": "import time\n\ntime.sleep(600)"}
    rows = marks("coinball", files, "--seconds", "0.2", "--rule", "tosses=1").values()
    assert [(r["verdict"], r["line"]) for r in rows] == [("timeout", 2), ("timeout", 3)]


@pytest.mark.parametrize(
    ("puzzle", "text", "rules", "verdict", "measure"),
    [
        (horses, "plan = lambda race: [0, 1, 2]", {}, "wrong", "races"),
        (horses, "plan = lambda r: r([0, 1, 2])", {"horses": 3}, "perfect", "races"),
        (showcase, "strategy = lambda turn: 'spin'", {"bonus": 1}, "right", "bonus"),
        (
            jeopardy,
            "from riddler import jeopardy\norder = jeopardy.MODERN[0].cells",
            {},
            "right",
            "dollars",
        ),
    ],
)
def test_a_file_is_marked_as_a_cell_is(marks, puzzle, text, rules, verdict, measure):
    cell = {"__name__": "__main__"}
    exec(text, cell)
    mark = puzzle.mark([*cell.values()][-1], **rules)
    options = [f"--rule={name}={value}" for name, value in rules.items()]
    row = marks(puzzle.__name__.split(".")[1], {"a.py": text}, *options)["a.py"]
    assert (row["verdict"], row["report"]) == (verdict, mark.report.replace("\n", " "))
    assert row["score"] == ("" if mark.yours is None else float(mark.yours))
    assert row["measure"].endswith(measure)


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals and a named pipe")
def test_ctrl_c_keeps_the_rows_so_far_and_leaves_nothing_running(tmp_path, monkeypatch):
    os.mkfifo(pipe := tmp_path / "pipe")
    ear = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    leaves_a_child = f"""import os, subprocess, time
subprocess.Popen(["sleep", "600"], stdout=open({str(pipe)!r}, "w"))\n"""
    presses = "os.kill(os.getppid(), 2)\ntime.sleep(600)"
    files = {"a.py": leaves_a_child + GOOD, "b.py": leaves_a_child + presses}
    monkeypatch.setattr(folder, "AT_ONCE", 1)
    place, sheet = hand_in(tmp_path / "class", files), tmp_path / "marks.csv"
    # A shell's background jobs start out deaf to Ctrl+C.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(SystemExit, match="130"):
        cli.main(["mark", "coinball", place, "--output", str(sheet)])
    signal.signal(signal.SIGINT, before)
    assert list(read(sheet.read_bytes())) == ["a.py"]
    select.select([ear], [], [], 60)
    assert os.read(ear, 1) == b""  # it would raise if any child still held the pipe
    os.close(ear)


def test_the_sheet_is_never_written_over_a_students_file(tmp_path):
    place = hand_in(tmp_path, {"a.py": GOOD})
    with pytest.raises(SystemExit, match="--output must be a CSV file"):
        cli.main(["mark", "coinball", place, "--output", str(tmp_path / "a.py")])
    assert (tmp_path / "a.py").read_text("utf-8") == GOOD


@pytest.mark.parametrize("text", ["=1", "+1", "-1", "@a", "\t=1", "\r=1", "\n =1"])
def test_text_stays_text(text):
    assert folder._cell(text)[0] in "'\\"


def test_rules_are_typed_plainly():
    typed = ["Tosses = 4", "first=false", "stakes=1,3", "accuracy=2/3, 0.5"]
    typed += ["opponent={'rush': 1}", "pattern=ABBA"]
    assert list(task.read_task("coinball", typed, 1).rules.values()) == [
        *(4, False, (1, 3), [Fraction(2, 3), 0.5], {"rush": 1}, "ABBA")
    ]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("coinball --rule toses=4", "'tosses', 'opponent'"),
        ("coinball --rule tosses", "tosses=VALUE"),
        ("coinball --rule tosses=2*3", "a whole number"),
        ("coinball --rule tosses=1e9", "tosses"),
        ("coinball --rule opponent=punt", "'rush', 'pass'"),
        ("showcase --rule seat=4", "from 1 to 3"),
        ("horses --rule goal=win", "'order', 'set'"),
        ("jeopardy --rule weights=1/0", "a grid of 5 rows"),
        ("horses --seconds nan", "above 0"),
    ],
)
def test_a_bad_rule_is_refused_before_any_file_runs(arguments, words, tmp_path, capsys):
    puzzle, *options = arguments.split()
    assert words in refusal("mark", puzzle, hand_in(tmp_path, {"a.py": ""}), *options)
    assert capsys.readouterr() == ("", "")


def test_a_bad_puzzle_or_folder_is_refused(tmp_path, capsys):
    assert "must be a folder" in refusal("mark", "horses", tmp_path / "lost")
    assert "holds nothing" in refusal("mark", "horses", tmp_path)
    hand_in(tmp_path, {"class.zip": ""})
    assert "holds only class.zip" in refusal("mark", "horses", tmp_path)
    with pytest.raises(SystemExit, match="2"):
        cli.main(["mark", "wheel", str(tmp_path)])
    assert re.search("coinball.*horses.*jeopardy.*showcase", capsys.readouterr().err)


def test_the_command_for_teachers(tmp_path, monkeypatch):
    page = (ROOT / "chapters" / "teaching.md").read_text("utf-8")
    monkeypatch.chdir(tmp_path)
    hand_in(tmp_path / "homework", {"a.py": "strategy = {'rush': 0.5, 'pass': 0.5}"})
    cli.main(re.search("^riddler (.*)", page, re.MULTILINE)[1].split())
    assert read((tmp_path / "marks.csv").read_bytes())["a.py"]["verdict"] == "right"
    assert f"after {task.SECONDS} seconds" in page
