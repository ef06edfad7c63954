"""The page's Python, held to the desktop's. It is slow to start, so tests share it."""

import ast
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from riddler import horses
from riddler._site.cells.imports import LEFT_OUT
from tests.pages.reading import NOTEBOOKS, try_cells
from tests.site.cell import SHOWN, STORED, Cell, on_the_desktop

pytestmark = pytest.mark.usefixtures("runtime")

CELLS = {f"{n}#{id}": code for n in NOTEBOOKS for id, code in try_cells(n).items()}


@pytest.fixture(scope="module")
def page(open_for_all):
    return open_for_all("playground", width=390, color_scheme="dark", has_touch=True)


@pytest.fixture
def cell(page):
    return Cell(page)


def test_nothing_loads_until_run_and_a_failed_load_can_be_tried_again(
    page, cell, open_for_all, runtime
):
    asked = []
    page.context.on("request", lambda request: asked.append(request.url))
    page.reload()
    cell.box.fill("6 * 7")
    assert not [url for url in asked if re.search(r"/python/|worker\.js", url)]

    asked.clear()
    home = page.url.replace("chapters/playground.html", "_static/python/")
    failures = {
        "version.txt": lambda route: route.abort(),
        "pyodide.asm.wasm": lambda route: route.fulfill(body="Sign in to this wi-fi"),
    }
    for name, fail in failures.items():
        open_for_all.broken.add(home + name)
        page.context.route((home + name).__eq__, fail, times=1)
        cell.run_as_it_is()
        expect(cell.status).to_contain_text("press Run to try again")
    cell.press("Run")
    expect(cell.element.get_by_role("progressbar")).to_be_visible()
    expect(cell.output).to_have_text("42", timeout=120_000)
    scripts = [url for url in asked if re.search(r"\.m?js\b", url)]
    assert len(scripts) >= 4
    assert all((runtime / "version.txt").read_text() in url for url in scripts)


@pytest.mark.parametrize("name", list(filter(try_cells, NOTEBOOKS)))
def test_every_cell_gives_its_stored_words_and_pictures(name, page, cell):
    stored = page.evaluate(STORED, name)
    for code, output in zip(try_cells(name).values(), stored, strict=True):
        cell.run(code)
        assert cell.element.evaluate(SHOWN) == output, code


def test_a_picture_that_no_cell_stores_keeps_its_parts(cell):
    html = horses.decision_tree(lambda race: race([0, 1]), horses=2)._repr_html_()
    cell.run(f"from riddler._pictures.canvas import Picture\nPicture('', {html!r})")
    assert cell.output.locator(".output").inner_html() == html


def attempt(code, slip, printing):
    """A cell with a `slip` made in the last `return` of each of its functions."""
    tree = ast.parse(code)
    for function in (f for f in tree.body if isinstance(f, ast.FunctionDef)):
        returns = [r for r in ast.walk(function) if isinstance(r, ast.Return)]
        last = max(returns, key=lambda r: r.lineno)
        last.value = ast.parse(slip, mode="eval").body
        if printing:
            told = ", ".join(
                each.arg for each in function.args.args if each.arg != "race"
            )
            function.body[:0] = ast.parse(f"print('Asked:', {told})").body
    return ast.unparse(tree)


def assert_as_on_the_desktop(cell, code):
    # Later Pythons guess at a misspelt name, and count what there was to unpack.
    later = r"\. Did you mean: .*\?|, got \d+(?=\))"
    said = re.sub(later, "", cell.run(code))
    assert said == re.sub(later, "", on_the_desktop(code)), code
    return said


SLIPS = {"misspelt": "anwser", "no return": "None", "bad value": "'punt'"}


@pytest.mark.parametrize(
    "name", [n for n in CELLS if re.search(r"\ndef \w+\(\w", CELLS[n])]
)
def test_a_slip_in_a_readers_function_is_told_as_on_the_desktop(name, cell):
    for slip, code in SLIPS.items():
        for printing in (False, True):
            said = assert_as_on_the_desktop(cell, attempt(CELLS[name], code, printing))
            if slip == "misspelt":
                assert re.search(r"return anwser\nNameError", said)


@pytest.mark.parametrize("printing", [False, True])
@pytest.mark.parametrize(
    ("name", "answer", "verdict"),
    [
        ("coinball#beat-the-passer", "'pass'", "the best is"),
        ("coinball_beyond#do-the-opposite", "'pass'", "Your chance"),
        ("coinball_stripes#misjudge-your-opponent", "", "the best is"),
        ("horses#beat-six-races", "result[2:]", "The podium is"),
        ("horses#write-a-plan", "a[0], second, a[2]", "Beaten"),
        ("horses#write-a-plan", "a[0], second, last[1]", "Beaten"),
        ("jeopardy#order-the-board", "column", "best"),
        ("jeopardy_beyond#place-them-yourself", "row", "best"),
        ("showcase#write-a-rule", "'spin'", "the best is"),
        ("showcase_beyond#short-sighted", "'stay'", "the best is"),
    ],
)
def test_a_wrong_answer_is_marked_as_on_the_desktop(
    name, answer, verdict, printing, cell
):
    code = attempt(CELLS[name], answer, printing)
    code = re.sub(r"\((my_strategy|opposite),", r"\g<0> 20,", code)  # tosses
    assert verdict in assert_as_on_the_desktop(cell, code)


@pytest.mark.parametrize(
    "marking",
    [
        "jeopardy.mark(jeopardy.best_order())",
        "coinball.mark(lambda *s: coinball.solve(4).strategy(*s), 4)",
        "horses.mark(lambda race: race(range(4))[:3], 4)",
        "showcase.mark(showcase.solve().strategy)",
    ],
)
def test_a_right_answer_is_marked_as_on_the_desktop(marking, cell):
    code = f"from riddler import {marking.partition('.')[0]}\nmark = {marking}"
    said = assert_as_on_the_desktop(cell, f"{code}\nprint(mark, mark.verdict)")
    assert said.endswith("perfect")


@pytest.mark.parametrize(
    "code",
    [
        "import sys\nsys.stdout.writelines(['a', 'b\\n'])\nsys.stdout.isatty()",
        "import csv, sys\ncsv.writer(sys.stdout, lineterminator='\\n').writerow('é¢')",
        "import timeit\ndef f(): pass\n"
        "timeit.timeit('f()', 'from __main__ import f', number=1) >= 0",
        "import cProfile, io, contextlib\ndef f(): pass\n"
        "with contextlib.redirect_stdout(io.StringIO()) as out: cProfile.run('f()')\n"
        "'(f)' in out.getvalue()",
        "import pickle\nclass Mine: pass\ntype(pickle.loads(pickle.dumps(Mine())))",
        "from functools import cache\n@cache\n"
        "def f(n): return n and f(n - 1) + 1\nf(100)",
    ],
)
def test_plain_python_is_as_on_the_desktop(code, cell):
    assert "Error" not in assert_as_on_the_desktop(cell, code)


def test_logging_shows_every_time(cell):
    code = "import logging\nfor n in range(150): logging.warning(n)"
    assert [cell.run(code).count("WARNING") for _ in range(3)] == [150] * 3


def test_numpy_gives_the_desktops_result_or_an_error(cell):
    start = "import functools, itertools, numpy as np\na = np.arange(1, 21)\n"
    text = Path(__file__).with_name("numpy_snippets.txt").read_text("utf-8")
    for line in re.findall(r"^[^#\n].*", text, re.MULTILINE):
        said = cell.run(start + line.removeprefix("! "))
        if line.startswith("!"):
            assert said.endswith("use int or np.int64"), line
        else:
            # Only its own default type goes without saying, when numpy shows an array.
            said = re.sub(r",\s+dtype=int64", "", said)
            assert "Error" not in said, line
            assert said.split() == on_the_desktop(start + line).split(), line


def test_the_build_knows_which_modules_the_page_lacks(cell):
    code = (
        "import sys, importlib.util as u\n"
        "print(*(n for n in sys.stdlib_module_names if not u.find_spec(n)))"
    )
    assert {name for name in cell.run(code).split() if name[0] != "_"} == LEFT_OUT


def test_what_a_cell_shows_is_text_unless_the_library_drew_it(page, cell):
    markup = '<img src=x onerror="window.ran=1"><script>window.ran=1</script>'
    for code in (
        f"print({markup!r})",
        f"raise ValueError({markup!r})",
        f"class Mine:\n _repr_html_ = __repr__ = lambda _: {markup!r}\nMine()",
        f"import riddler\nriddler.Distribution({{{markup!r}: 1}})",
        f"import riddler\nriddler.curve(abs, [1, 2], {markup!r})",
    ):
        assert markup in cell.run(code)
    forged = markup + '<a href="javascript:1">a</a><p style="background: url(x)">b</p>'
    cell.run(f"from riddler._pictures.canvas import Picture\nPicture('', {forged!r})")
    assert cell.output.locator(".output").inner_html() == "a<p>b</p>"
    assert page.evaluate("window.ran") is None


def test_errors_that_only_a_page_has(cell):
    error = cell.run("from riddler import coinball\n\ncoinball.solve(tosses=-1)")
    assert error.startswith("Line 3: coinball.solve(tosses=-1)\nValueError: tosses")
    assert ".py" not in error
    assert "NameError" in cell.run("coinball")
    assert "Did you mean: 'lead'?" in cell.run("lead = 1\nleed")
    assert "RecursionError" in cell.run("def f(): f()\nf()")
    assert "open the notebook in Jupyter" in cell.run("import riddler.coinball.plots")
    assert "more memory than a page" in cell.run("[0] * 10**9")


def test_by_keyboard_on_a_phone_in_the_dark(page, cell, audit):
    cell.box.fill("")
    page.keyboard.type("for n in range(2):\nprint(n)\n")
    page.keyboard.press("Backspace")
    page.keyboard.type("1 / 0")
    page.keyboard.press("Control+]")
    expect(cell.box).to_have_value("for n in range(2):\n    print(n)\n    1 / 0")
    page.keyboard.press("Control+[")
    page.keyboard.press("Shift+Enter")
    expect(cell.output).to_contain_text("0\n1\nLine 3: 1 / 0", timeout=120_000)
    audit(page, "riddler-try")
    page.keyboard.type(" # " + "a long line " * 5)
    assert cell.element.locator(".editor").evaluate("frame => frame.scrollLeft") > 100
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    page.keyboard.press("Tab")
    expect(cell.element.get_by_role("button", name="Run")).to_be_focused()


def test_floods_endless_loops_and_endless_recursion(page, cell, open_for_all):
    """Each of these ends Python, so they come last."""
    other = Cell(page, 1)
    cell.box.fill(
        "import time, riddler\nfor _ in range(10**4): print('again')\n"
        "riddler.curve(lambda x: time.sleep(0.1), range(1000))"
    )
    cell.element.get_by_role("button", name="Run").dblclick()
    expect(cell.status).to_contain_text(re.compile(r"drawing a curve: \d+%"))
    assert cell.output.inner_text().count("again") == 200
    expect(cell.output).to_contain_text("cut short")
    open_for_all.broken.add("/python/pyodide")  # which reports its own end
    other.box.fill("from functools import cache\n@cache\ndef f(n): f(n - 1)\nf(1)")
    other.press("Run")
    expect(other.status).to_contain_text("Waiting")
    cell.press("Stop")
    expect(cell.status).to_have_text("Stopped.")
    expect(other.output).to_contain_text("recursion went too deep", timeout=120_000)

    with page.expect_worker() as fresh:
        cell.press("Run")
    with fresh.value.expect_event("close"):
        cell.press("Reset")
    expect(cell.box).to_have_value(next(iter(try_cells("playground").values())))
