"""The Python side of a cell in the page, and the runtime that carries it there."""

import hashlib
import re
import sys

import pytest

from riddler._site.cells import runner, runtime


def shown(code):
    found = []
    runner.run(code, lambda kind, text: found.append((kind, text)))
    return found


def text(code):
    return "".join(piece for _, piece in shown(code))


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("", ""),
        ("x = 1", ""),
        ('"""Words."""\n1\nx = 2\nx', "1\n2\n"),
        (">>> for n in [1]:\n...     print(n)\n1\n>>> 2\n2", "1\n2\n"),
        (
            "from fractions import Fraction as F\nF(2, 3)",
            "Fraction(2, 3) ≈ 0.6666666667\n",
        ),
        (
            "from fractions import Fraction as F\n[F(1, 4)]",
            "[Fraction(1, 4)] ≈ [0.25]\n",
        ),
        ("[1, 2]", "[1, 2]\n"),
        (
            "e = KeyError()\ne.add_note('See.')\nraise e",
            "Line 3: raise e\nKeyError\nSee.",
        ),
        ("print(1)\n'two'", "1\n'two'\n"),
        ("display(1, 2)\nNone", "1\n2\n"),
        ("import warnings\nwarnings.warn('mind')", "Note: mind\n"),
        ("x = (", "Line 1: x = (\nSyntaxError: '(' was never closed"),
        ("return 1", "Line 1: return 1\nSyntaxError: 'return' outside function"),
        ("import sys\nsys.exit()", "Line 2: sys.exit()\nSystemExit"),
        (
            "def f():\n    {}[1]\nf()",
            "Line 3: f()\nLine 2: {}[1]\nKeyError: 1",
        ),
    ],
)
def test_what_a_cell_shows(code, expected):
    assert text(code) == expected


def test_the_output_is_a_whole_text_stream():
    code = """import io, sys
sys.stdout.writelines(["a", "b"])
for byte in "é".encode(): _ = sys.stdout.buffer.write(bytes([byte]))
sys.stderr.reconfigure(line_buffering=True)
print(sys.stdout.isatty(), sys.stdout.encoding, "\\ud800")
sys.stdout.close()"""
    assert text(code) == "abéFalse utf-8 \\ud800\n"
    assert text("print(1)") == "1\n"


def test_a_cell_leaves_no_settings_for_the_next():
    code = """import logging, sys
logging.basicConfig(level=logging.INFO, format="{} %(message)s", force={})
log = logging.getLogger("mine")
log.addHandler(logging.StreamHandler(sys.stdout))
log.info("hello")
sys.setrecursionlimit(10**5)"""
    main, depth = sys.modules["__main__"], sys.getrecursionlimit()
    assert text(code.format("first", True)) == "hello\nfirst hello\n"
    assert text(code.format("second", False)) == "hello\nsecond hello\n"
    assert (sys.modules["__main__"], sys.getrecursionlimit()) == (main, depth)


def test_what_the_page_lacks_is_explained():
    assert "The page has riddler, numpy" in text("import no_such_module")
    assert "put the value in the code" in text("input()")


@pytest.mark.parametrize(
    ("code", "advice"),
    [
        ("coinball.solve?", "type help(coinball.solve)"),
        ("x = 1\n??solve", "type help(solve)"),
        ("%timeit f()", "time.perf_counter()"),
        ("%%time\nf()", "time.perf_counter()"),
        ("!pip install scipy", "nothing can be installed"),
        ("%matplotlib inline", "leave the line out"),
        ("help()", "help(coinball.solve)"),
        ("help", "help(coinball.solve)"),
        ("help(len)", "number of items"),
    ],
)
def test_jupyters_habits_are_told_what_to_type_here(code, advice):
    assert advice in text(code)


def test_the_end_of_a_flood_is_kept():
    flood = "import riddler\nfor n in range(10**4): print(n)\n"
    assert text(f"{flood}'the mark'").endswith("9999\n'the mark'\n")
    assert shown(f"{flood}riddler.Distribution({{1: 1}})")[-1][0] == "picture"
    assert text("for n in range(399): print(n)").split() == list(map(str, range(399)))


def test_only_the_library_draws():
    assert shown("import riddler\nriddler.Distribution({1: 1})")[0][0] == "picture"
    assert shown("import riddler\nriddler.Distribution")[0][0] == "text"
    mine = "import riddler\nclass D(riddler.Distribution):\n _repr_html_ = lambda _: ''"
    assert shown(f"{mine}\nD({{1: 1}})")[0][0] == "text"


@pytest.mark.parametrize(
    "flood",
    [
        "'x' * 10**6",
        "for n in range(10**4): print()",
        "import riddler\nfor n in range(999): display(riddler.Distribution({1: 1}))",
    ],
)
def test_a_flood_is_cut_short_but_a_later_error_still_shows(flood):
    *before, last = shown(f"{flood}\n" if flood[0] == "'" else f"{flood}\n1 / 0")
    everything = "".join(piece for _, piece in [*before, last])
    assert everything.count("cut short") == 1
    assert len(everything) < 60_000
    assert last[0] == ("text" if flood[0] == "'" else "error")


@pytest.fixture
def registry(tmp_path, monkeypatch):
    """One small download, and a way to say what its command does."""
    download = runtime.Download("part", "part", hashlib.sha256(b"right").hexdigest())
    monkeypatch.setattr(runtime, "DOWNLOADS", (download,))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.delenv("RIDDLER_OFFLINE", raising=False)
    return lambda code: monkeypatch.setattr(
        runtime, "_command", lambda _: [sys.executable, "-c", code]
    )


def test_a_download_is_kept_only_if_it_matches_its_hash(registry):
    registry("open('part', 'w').write('wrong')")
    with pytest.raises(ValueError, match="pinned hash"):
        runtime.fetch()
    assert not list(runtime.cache().iterdir())
    registry("open('part', 'w').write('right')")
    runtime.fetch()
    registry("raise SystemExit('No module named pip')")
    runtime.fetch()  # from the cache
    (runtime.cache() / "part").write_text("spoilt")
    with pytest.raises(
        runtime.UnavailableError, match=r"fetch part \(No module named pip"
    ):
        runtime.fetch()


def test_the_notices_are_for_the_versions_that_are_pinned():
    notices = (runtime.LIBRARY / "_site/static/notices.txt").read_text("utf-8").lower()
    for download in runtime.DOWNLOADS:
        assert re.sub("@|==", " ", download.package) in notices
