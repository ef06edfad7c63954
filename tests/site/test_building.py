"""An author's own book. Sphinx is slow to start, so one build serves many tests."""

import os
import re
import shutil
import subprocess
from types import SimpleNamespace

import nbformat
import pytest
import yaml
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from riddler._contents import listed, puzzles
from riddler._site import build, launch, rebuilds
from riddler._site.cells import imports
from riddler._site.refresh import METADATA
from tests.commands import ROOT, contents, python, refusal

MINE = """import riddler
print(1234 * 3, "installed" in riddler.__file__)
from riddler import coinball
print(coinball.solve(2, accuracy=2 / 3) and coinball.solve(10).win_probability)"""
PUZZLE = "# Two dice\n\n## The puzzle\n\nYou roll two. **Which total is best?** Say."


def write_page(path, code, words="# A page", tags=()):
    cells = [
        new_markdown_cell(words, metadata={"tags": ["puzzle"] * (words == PUZZLE)}),
        new_code_cell(code, metadata={"tags": list(tags)}),
    ]
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(new_notebook(cells=cells, metadata=METADATA), path)


def write_contents(book, first, *others):
    lines = [f"root: chapters/{first}", "chapters:"]
    lines += [f"- file: chapters/{name}" for name in others]
    (book / "_toc.yml").write_text("\n".join(["format: jb-book", *lines]))


@pytest.fixture(scope="module")
def built(wheel, tmp_path_factory):
    """From a wheel, offline, in awkward surroundings, with an edited 1.0.0 config."""
    top = tmp_path_factory.mktemp("author")
    book = top / "Łukasz"
    shutil.unpack_archive(wheel, top / "installed", "zip")
    (top / "riddler.py").write_text("1 / 0")
    write_page(book / "chapters/dice.ipynb", MINE, PUZZLE, ["try"])
    write_page(book / "chapters/private.ipynb", "1 / 0")  # a stray does no harm
    write_contents(book, "index", "dice", "jupyter", "licence")
    old = (ROOT / "tests/release/config-1.0.0.yml").read_text("utf-8")
    config = "# For 7B\n" + old.replace("title: The Riddler, worked", "title: Our own")
    (book / "_config.yml").write_text(config, "utf-8")
    said = python(
        "from riddler.cli import main; main(['book', 'Łukasz'])",
        top,
        PYTHONPATH=str(top / "installed"),
        PYTHONIOENCODING="cp1252",
        XDG_CACHE_HOME=str(top / "cache"),
        RIDDLER_OFFLINE="1",
        RIDDLER_REPOSITORY="owner/name",
        GITHUB_SHA="abc123",
    )
    site = build.site_in(book)
    pages = {path.stem: path.read_text("utf-8") for path in site.glob("chapters/*")}
    return SimpleNamespace(book=book, site=site, said=said, config=config, **pages)


def test_it_says_what_it_keeps_and_how_far_it_has_got(built):
    steps = "Kept your.*Running dice.ipynb.*Writing the pages.*Open .*Cells won't run"
    assert re.search(steps, built.said, re.DOTALL)


def test_kernels_that_start_together_need_no_ports(built):
    assert "over TCP" not in (built.book / "_build/build.log").read_text("utf-8")


def test_a_cell_is_rerun_and_says_how_to_run_it(built):
    for part in ("3702 True", "477/1024", "write Fraction(2, 3)", "while online"):
        assert part in built.dice
    assert "data-runs" not in built.dice


def test_a_notebook_and_a_line_in_the_contents_make_a_card(built):
    (card,) = re.findall(r'class="puzzles">(.*?)</div>', built.index, re.DOTALL)
    assert re.findall('href="(.*?)"', card) == ["dice.html"]
    assert re.sub("<.*?>", "", card).strip() == "Two dice\nWhich total is best?"


def test_an_edited_config_from_a_release_builds_the_whole_site(built):
    for part in ("Our own", "<riddler-try", "exercises.js", "search.js"):
        assert part in built.dice
    assert (built.book / "_config.yml").read_text("utf-8") == built.config
    for path in ROOT.glob("tests/release/config-*.yml"):
        extensions = yaml.safe_load(build._settings(path))["sphinx"]["config"][
            "extensions"
        ]
        assert [n for n in extensions if "riddler" in n] == ["riddler._site.extension"]


def test_the_site_offers_this_library_with_the_pages_that_it_shows(built, wheel):
    assert f"../downloads/{wheel.name}" in built.jupyter
    ours, offered = contents(wheel), contents(built.site / "downloads" / wheel.name)
    for name in ours:
        if not re.search("_pages/(chapters|_toc|_config)|RECORD", name):
            assert offered[name] == ours[name], name
    page = (built.book / "chapters/dice.ipynb").read_bytes()
    assert offered["riddler/_pages/chapters/dice.ipynb"] == page
    notebooks = contents(built.site / "downloads" / "notebooks.zip")
    assert notebooks["riddler/chapters/dice.ipynb"] == page
    assert not [name for name in (*offered, *notebooks) if "private" in name]


def test_a_known_repository_gets_buttons_and_notebooks(built):
    path, branch = "chapters/dice.ipynb", "published-notebooks"
    assert f'"https://github.com/owner/name/blob/abc123/{path}"' in built.dice
    assert f'google.com/github/owner/name/blob/{branch}/{path}"' in built.dice
    assert f'/v2/gh/owner/name/{branch}?urlpath=lab/tree/{path}"' in built.dice
    assert f"heads/{branch}" in (ROOT / ".github/workflows/book.yml").read_text()

    folder = built.book / "_build" / "launch"
    library = "riddler[plot] @ git+https://github.com/owner/name@abc123"
    assert (folder / "requirements.txt").read_text() == f"{library}\n"
    _, install, code = nbformat.read(folder / path, as_version=4).cells
    assert f'%pip install --quiet "{library}"' in install.source
    assert code.source == MINE


def test_with_no_commit_the_notebooks_install_the_latest(tmp_path, monkeypatch):
    monkeypatch.setenv("RIDDLER_REPOSITORY", "owner/name")
    monkeypatch.delenv("GITHUB_SHA", raising=False)
    monkeypatch.setattr(launch, "published", lambda _: {"a.md": ROOT / "README.md"})
    launch.write_branch(SimpleNamespace(outdir=tmp_path / "html"), None)
    wanted = (tmp_path / "launch" / "requirements.txt").read_text()
    assert wanted == "riddler[plot] @ git+https://github.com/owner/name\n"


@pytest.fixture
def book(tmp_path, monkeypatch):
    monkeypatch.setenv("RIDDLER_OFFLINE", "1")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / ".cache"))
    shutil.copy(ROOT / "_config.yml", tmp_path)
    write_contents(tmp_path, "page", "licence")
    return tmp_path


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("1 / 0", r"page\.ipynb failed"),
        ("import pandas", r"cell 2 of .*page\.ipynb is tagged try, but it uses pandas"),
    ],
)
def test_a_cell_that_cannot_run_stops_the_build_and_is_named(code, words, book):
    write_page(book / "chapters/page.ipynb", code, tags=["try"])
    assert re.search(words, refusal("book", book))
    log = (book / "_build/build.log").read_text("utf-8")
    assert ("ZeroDivisionError" in log) == (code == "1 / 0")


@pytest.mark.parametrize(
    ("code", "lacking"),
    [
        ("import numpy as np, os.path\nfrom riddler.horses import cards", []),
        ("from riddler import coinball\nplay = coinball.solve(2)\nplay.plots", []),
        ("try:\n    import scipy\nexcept ImportError:\n    pass", []),
        ("def f():\n    import matplotlib.pyplot as plt", ["matplotlib"]),
        ("%matplotlib inline\nfrom my_helpers import f", ["my_helpers"]),
        ("import turtle", ["turtle"]),
        ("from riddler import book, curve", ["riddler.book"]),
        ("from riddler.horses.search import plots", ["riddler.horses.search.plots"]),
        ("from riddler import coinball as c\nc.play.game()", ["riddler.coinball.play"]),
    ],
)
def test_what_the_page_lacks(code, lacking):
    assert list(dict.fromkeys(imports.lacking(code))) == lacking


def test_a_rebuild_reruns_what_it_must_and_a_warning_is_not_forgotten(book):
    runs, page = book / ".runs", book / "chapters/page.ipynb"
    write_contents(book, "page", "other", "licence")
    page.parent.mkdir()
    (book / "chapters/licence.md").write_text("# Licence")

    def write(name, code, words="# A page"):
        note = f"with open({str(runs)!r}, 'a') as log: print({name!r}, file=log)"
        write_page(page.with_stem(name), f"{note}\n{code}", words)

    def rebuilt(*options):
        runs.write_text("")
        done = subprocess.run([*build.JUPYTER_BOOK, "build", ".", *options], cwd=book)
        html = (book / "_build/html/chapters/page.html").read_text("utf-8")
        return done.returncode, sorted(runs.read_text().split()), html

    write("page", "")
    write("other", "")
    assert rebuilt("-W")[:2] == (0, ["other", "page"])
    write("page", "13570 + 9", "# A page\n\n### A level is skipped")
    os.utime(page, (0, 0))  # as if from a backup
    failed, ran, html = rebuilt()
    assert (failed, ran, "13579" in html) == (0, ["page"], True)
    assert rebuilt("-W", "--keep-going")[0]

    assert "colab" not in html
    assert not (book / "_build/launch").exists()
    ours = (book / "_build/html/chapters/licence.html").read_text("utf-8")
    for credit in ("MIT licence", "FiveThirtyEight"):
        assert (ours.count(credit), html.count(credit)) == (1, 0)


@pytest.mark.parametrize(
    ("changed", "rerun"),
    [
        ("chapters/helper.py", "a b c"),
        ("chapters/stray.md", "a b c"),
        ("chapters/a.ipynb", "a"),
        ("chapters/b.ipynb", "a b"),
        ("notes.md", "a b"),
        ("docs/other.md", ""),
        ("chapters/.hidden", ""),
    ],
)
def test_what_a_change_reruns(changed, rerun, tmp_path, monkeypatch):
    monkeypatch.setattr(rebuilds, "distributions", list)
    code = {"a": "%run b.ipynb", "b": "open('../notes.md')", "c": ""}
    for name in code:
        write_page(tmp_path / f"chapters/{name}.ipynb", code[name])
    config = SimpleNamespace(overrides={"exclude_patterns": ["*.md", "docs"]})
    config.exclude_patterns = ["*.md", "docs", "chapters/stray.md"]  # as Sphinx has it
    app = SimpleNamespace(srcdir=tmp_path, config=config)
    env = SimpleNamespace(
        found_docs=code, doc2path=lambda name: tmp_path / f"chapters/{name}.ipynb"
    )
    (tmp_path / "docs").mkdir()
    assert rebuilds.outdated(app, env) == ["a", "b", "c"]
    with (tmp_path / changed).open("a") as file:
        file.write("\n")
    assert rebuilds.outdated(app, env) == rerun.split()


def test_a_page_that_quotes_the_puzzles_titles_is_always_read_again(tmp_path):
    app = SimpleNamespace(srcdir=tmp_path, config=SimpleNamespace(overrides={}))
    texts = {"plain": "Words", "reference": "<!-- puzzles -->\n<!-- end -->"}
    env = SimpleNamespace(found_docs=texts, doc2path=lambda n: tmp_path / f"{n}.md")
    for name, text in texts.items():
        env.doc2path(name).write_text(text)
    assert [rebuilds.outdated(app, env) for _ in range(2)] == [[*texts], ["reference"]]


def test_the_contents_are_read_as_yaml_would_read_them(tmp_path):
    (tmp_path / "_toc.yml").write_text(
        "root: 'chapters/a'\r\nchapters:\r\n# - file: chapters/gone\r\n"
        '- file: chapters/my page.ipynb  # mine\r\n- {file: "b.md", title: B}\r\n'
    )
    assert listed(tmp_path) == ["chapters/a", "chapters/my page", "b"]
    assert not list(puzzles(tmp_path))
