"""The command line, in a checkout and from a wheel."""

import json
import os
import re
import secrets
import shutil
import subprocess
import sys
import threading
import time
import zipfile
from email import message_from_bytes
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import nbformat
import pytest
from hatchling.builders.wheel import WheelBuilder
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from riddler import __version__, cli
from riddler._answer import PUZZLES
from riddler._site import build, folder
from riddler._site.refresh import METADATA

ROOT = Path(__file__).parent.parent


def python(code, cwd=ROOT, **environment):
    done = subprocess.run(
        [sys.executable, "-P", "-c", code],
        cwd=cwd,
        env=os.environ | environment,
        capture_output=True,
        text=True,
        errors="replace",
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def refusal(*arguments):
    with pytest.raises(SystemExit) as stop:
        cli.main([*map(str, arguments)])
    assert "\n" not in stop.value.code
    return stop.value.code


def write_page(path, code):
    cells = [new_markdown_cell("# A page"), new_code_cell(code)]
    nbformat.write(new_notebook(cells=cells, metadata=METADATA), path)


@pytest.fixture
def tiny_book(tmp_path, monkeypatch):
    """A one-page book with the real configuration, so that building is quick."""
    root = tmp_path / "source"
    (root / "chapters").mkdir(parents=True)
    (root / "_config.yml").write_bytes((ROOT / "_config.yml").read_bytes())
    (root / "_toc.yml").write_text("format: jb-book\nroot: chapters/page\n")
    write_page(root / "chapters" / "page.ipynb", "1234 * 2")
    monkeypatch.setattr(folder, "pages", lambda: root)
    monkeypatch.setenv("RIDDLER_OFFLINE", "1")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return tmp_path / "my book"


def test_answers(capsys):
    cli.main(["answers"])
    printed = capsys.readouterr().out
    assert len(printed.splitlines()) == len(PUZZLES)
    for answer in ("$566,400", "0.6017664589", "seven races", "70¢ or more"):
        assert answer in printed


def test_solving_needs_only_numpy_and_any_terminal():
    code = "import sys, riddler.cli; riddler.cli.main(['answers']); print(*sys.modules)"
    loaded = python(code, PYTHONIOENCODING="ascii").splitlines()[-1].split()
    assert {f"riddler.{puzzle}" for puzzle in PUZZLES} <= set(loaded)
    assert not {"matplotlib", "pandas", "IPython"} & set(loaded)


@pytest.mark.parametrize(
    "arguments", [[], ["solve"], ["book"], ["lab"], ["answers", "--all"]]
)
def test_a_usage_error_is_one_line(arguments, capsys):
    with pytest.raises(SystemExit, match="2"):
        cli.main(arguments)
    (line,) = capsys.readouterr().err.splitlines()
    assert "--help" in line


def test_the_version_has_one_home(capsys, wheel):
    with pytest.raises(SystemExit, match="0"):
        cli.main(["--version"])
    assert capsys.readouterr().out == f"riddler {__version__}\n"
    assert wheel.name == f"riddler-{__version__}-py3-none-any.whl"


def test_book_names_the_notebook_that_failed(tiny_book):
    folder.write_pages(tiny_book)
    write_page(tiny_book / "chapters" / "page.ipynb", "1 / 0")
    assert "page.ipynb failed" in refusal("book", tiny_book)
    assert "ZeroDivisionError" in (tiny_book / "_build/build.log").read_text("utf-8")


@pytest.mark.parametrize(
    ("arguments", "lacking", "extra"),
    [
        (["book"], "jupyter_book", "book"),
        (["book", "--pdf"], "pypdf", "pdf"),
        (["lab"], "jupyterlab", "lab"),
    ],
)
def test_a_missing_extra_is_named(arguments, lacking, extra, tiny_book, monkeypatch):
    monkeypatch.setitem(sys.modules, lacking, None)
    assert f'pip install ".[{extra}]"' in refusal(*arguments, tiny_book)
    assert not tiny_book.exists()


def test_book_refuses_a_file(tiny_book):
    tiny_book.write_text("mine")
    assert "DIR must be a folder" in refusal("book", tiny_book)
    assert "my book" in refusal("book", tiny_book / "inside")
    assert tiny_book.read_text() == "mine"


def test_pdf_without_a_browser_says_what_it_needs(tiny_book, monkeypatch, capsys):
    monkeypatch.setattr("riddler._site.pdf.printing.BROWSERS", ("false",))
    monkeypatch.setenv("PLAYWRIGHT_BROWSERS_PATH", str(tiny_book))
    assert re.search(
        "Chrom.*false would not start", refusal("book", tiny_book, "--pdf")
    )
    assert "Open " in capsys.readouterr().out  # the site is built all the same


def test_a_rebuild_reruns_what_may_have_changed_and_nothing_else(tiny_book):
    folder.write_pages(tiny_book)
    chapters, runs = tiny_book / "chapters", tiny_book.parent / "runs"
    toc = "format: jb-book\nroot: chapters/page\nchapters:\n- file: chapters/other\n"
    (tiny_book / "_toc.yml").write_text(toc)

    def write(name, more=""):
        note = f"with open({str(runs)!r}, 'a') as log: print({name!r}, file=log)"
        write_page(
            chapters / f"{name}.ipynb", f"{note}\nimport library\nlibrary.ANSWER{more}"
        )

    def rebuilt():
        runs.write_text("")
        subprocess.run([*build.JUPYTER_BOOK, "build", "."], cwd=tiny_book, check=True)
        page = (tiny_book / "_build/html/chapters/page.html").read_text("utf-8")
        return sorted(runs.read_text().split()), page

    write("page")
    write("other")
    for answer in ("2468", "13579"):
        (chapters / "library.py").write_text(f"ANSWER = {answer}")
        ran, page = rebuilt()
        assert (ran, answer in page) == (["other", "page"], True)
    write("page", " * 2")
    os.utime(chapters / "page.ipynb", (0, 0))  # as if from a backup
    ran, page = rebuilt()
    assert (ran, "27158" in page) == (["page"], True)
    assert "colab" not in page
    assert not (tiny_book / "_build/launch").exists()


@pytest.mark.parametrize("release", ["1.0.0", "1.1.0"])
def test_an_edited_config_from_a_release_builds_the_whole_site(release, tiny_book):
    folder.write_pages(tiny_book)
    old = (ROOT / f"tests/release/config-{release}.yml").read_text("utf-8")
    mine = "# For 7B\n" + old.replace("title: The Riddler, worked", "title: Our own")
    (tiny_book / "_config.yml").write_text(mine, "utf-8")
    cells = [
        new_markdown_cell("# A page"),
        new_code_cell("1", metadata={"tags": ["try"]}),
    ]
    notebook = new_notebook(cells=cells, metadata=METADATA)
    nbformat.write(notebook, tiny_book / "chapters/mine.ipynb")
    (tiny_book / "chapters/licence.md").write_text("# Licence")
    toc = "format: jb-book\nroot: chapters/licence\nchapters:\n- file: chapters/mine\n"
    (tiny_book / "_toc.yml").write_text(toc)
    cli.main(["book", str(tiny_book)])
    ours, theirs = (
        (tiny_book / f"_build/html/chapters/{name}.html").read_text("utf-8")
        for name in ("licence", "mine")
    )
    for part in ("Our own", "<riddler-try", "exercises.js", "search.js"):
        assert part in theirs
    for credit in ("MIT licence", "FiveThirtyEight"):
        assert (ours.count(credit), theirs.count(credit)) == (1, 0)
    assert (tiny_book / "_config.yml").read_text("utf-8") == mine


def test_a_config_that_cannot_be_read_is_named(tiny_book):
    folder.write_pages(tiny_book)
    (tiny_book / "_config.yml").write_text("title: a: b")
    assert "_config.yml can't be read" in refusal("book", tiny_book)


def test_serve_gives_scripts_their_type_whatever_the_system_says(tmp_path, monkeypatch):
    assert "no site in" in refusal("serve", tmp_path)
    site = build.site_in(tmp_path)
    site.mkdir(parents=True)
    for name in ("index.html", "a.js", "a.mjs"):
        (site / name).touch()
    monkeypatch.setattr("mimetypes.guess_type", lambda *_, **__: ("text/plain", None))
    with build.server(tmp_path, 0) as server:
        assert "--port must be" in refusal(
            "serve", tmp_path, "--port", server.server_port
        )
        threading.Thread(target=server.serve_forever, daemon=True).start()
        for name in ("a.js", "a.mjs"):
            address = f"http://127.0.0.1:{server.server_port}/{name}"
            with build_opener(ProxyHandler({})).open(address) as reply:
                assert reply.headers["Content-Type"] == "text/javascript"
        server.shutdown()


@pytest.mark.parametrize(("commit", "pinned"), [("abc123", "@abc123"), ("", "")])
def test_a_known_repository_gets_buttons_and_notebooks(
    commit, pinned, tiny_book, monkeypatch
):
    monkeypatch.setenv("RIDDLER_REPOSITORY", "owner/name")
    monkeypatch.setenv("GITHUB_SHA", commit)
    cli.main(["book", str(tiny_book)])
    page = (tiny_book / "_build/html/chapters/page.html").read_text("utf-8")
    path, branch = "chapters/page.ipynb", "published-notebooks"
    assert f'"https://github.com/owner/name/blob/{commit or "HEAD"}/{path}"' in page
    assert f'google.com/github/owner/name/blob/{branch}/{path}"' in page
    assert f'/v2/gh/owner/name/{branch}?urlpath=lab/tree/{path}"' in page
    assert f"heads/{branch}" in (ROOT / ".github/workflows/book.yml").read_text()

    launch = tiny_book / "_build" / "launch"
    library = f"riddler[plot] @ git+https://github.com/owner/name{pinned}"
    assert (launch / "requirements.txt").read_text() == f"{library}\n"
    _, install, code = nbformat.read(launch / path, as_version=4).cells
    assert f'%pip install --quiet "{library}"' in install.source
    assert code.source == "1234 * 2"


def test_lab_serves_the_notebooks_and_stops_when_told(tmp_path):
    (tmp_path / "riddler.py").write_text("1 / 0")
    token = secrets.token_hex()
    environment = os.environ | {"JUPYTER_TOKEN": token}
    for kind in ("CONFIG", "DATA", "RUNTIME"):
        environment[f"JUPYTER_{kind}_DIR"] = str(tmp_path / kind)
    command = [
        *(*cli.PYTHON, "-c", "from riddler.cli import main; main()", "lab", "mine"),
        *("--no-browser", "--ip=127.0.0.1", "--port=0"),
        "--LabApp.extension_manager=readonly",
    ]

    def ask(server, path):
        with build_opener(ProxyHandler({})).open(
            f"{server}{path}?token={token}"
        ) as reply:
            return json.load(reply)

    with subprocess.Popen(command, cwd=tmp_path, env=environment) as lab:
        try:
            while not list(tmp_path.glob("RUNTIME/jpserver-*-open.html")):
                assert lab.poll() is None, "JupyterLab did not start"
                time.sleep(0.1)
            (facts,) = tmp_path.glob("RUNTIME/jpserver-*.json")
            address = json.loads(facts.read_text())["url"]
            listed = {file["name"] for file in ask(address, "api/contents")["content"]}
            documents = "lab/api/settings/@jupyterlab/docmanager-extension:plugin"
            viewers = ask(address, documents)["schema"]["properties"]["defaultViewers"]
        finally:
            lab.terminate()
    assert {f"{puzzle}.ipynb" for puzzle in PUZZLES} <= listed
    assert viewers["default"] == {"markdown": "Markdown Preview"}
    assert lab.returncode == 0
    assert not facts.exists()


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = str(tmp_path_factory.mktemp("wheel"))
    (path,) = WheelBuilder(str(ROOT)).build(directory=folder, versions=["standard"])
    return Path(path)


def contents(archive):
    with zipfile.ZipFile(archive) as opened:
        return {name: opened.read(name) for name in opened.namelist()}


def test_the_wheel_carries_the_library_the_book_and_the_licence(wheel):
    shipped = contents(wheel)
    for source, place in (("lib", ""), ("chapters", "riddler/_pages/chapters/")):
        for path in (ROOT / source).rglob("*"):
            if path.is_file() and not path.parent.name.startswith((".", "__")):
                name = place + path.relative_to(ROOT / source).as_posix()
                assert shipped[name] == path.read_bytes()
    facts = message_from_bytes(shipped[f"riddler-{__version__}.dist-info/METADATA"])
    assert facts["License-Expression"].startswith("MIT")
    needs = facts.get_all("Requires-Dist")
    assert [need for need in needs if "extra" not in need] == ["numpy>=2"]
    assert "jupyterlab>=4; extra == 'book'" in needs
    assert "pandas>=2.2.2; extra == 'plot'" in needs
    # Or pip would look for another project of our name.
    assert not [need for need in needs if need.startswith("riddler")]


def test_book_from_a_wheel_in_awkward_surroundings(wheel, tiny_book, tmp_path):
    installed, folder = tmp_path / "installed", tmp_path / "Łukasz"
    shutil.unpack_archive(wheel, installed, "zip")
    (tmp_path / "riddler.py").write_text("1 / 0")
    (folder / "chapters").mkdir(parents=True)
    toc = "format: jb-book\nroot: chapters/page\nchapters:\n- file: chapters/jupyter\n"
    (folder / "_toc.yml").write_text(toc)
    page = folder / "chapters" / "page.ipynb"
    write_page(page, "import riddler\nprint(1234 * 3, 'installed' in riddler.__file__)")
    write_page(page.with_stem("private"), "1 / 0")  # a stray notebook does no harm

    code = "from riddler.cli import main; main(['book', 'Łukasz'])"
    said = python(code, tmp_path, PYTHONPATH=str(installed), PYTHONIOENCODING="cp1252")
    assert "Kept your" in said
    assert "Cells won't run in the page" in said
    site = folder / "_build" / "html"
    assert "3702 True" in (site / "chapters/page.html").read_text("utf-8")

    # The site's own wheel is this library, with the pages that the site shows.
    assert f"../downloads/{wheel.name}" in (site / "chapters/jupyter.html").read_text(
        "utf-8"
    )
    ours, offered = contents(wheel), contents(site / "downloads" / wheel.name)
    for name in ours:
        if not re.search("_pages/(chapters|_toc)|RECORD", name):
            assert offered[name] == ours[name], name
    assert offered["riddler/_pages/chapters/page.ipynb"] == page.read_bytes()
    notebooks = contents(site / "downloads" / "notebooks.zip")
    assert notebooks["riddler/chapters/page.ipynb"] == page.read_bytes()
    assert not [name for name in (*offered, *notebooks) if "private" in name]
