"""The command line, in a checkout and from a wheel."""

import json
import os
import re
import secrets
import socket
import subprocess
import sys
import threading
import time
from email import message_from_bytes
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, build_opener

import pytest

from riddler import __version__, cli
from riddler._answer import PUZZLES
from riddler._site import build
from tests.commands import ROOT, contents, python, refusal


@pytest.fixture
def book(tmp_path):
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


@pytest.mark.parametrize(
    ("arguments", "lacking", "extra"),
    [
        (["book"], "jupyter_book", "book"),
        (["book", "--pdf"], "pypdf", "pdf"),
        (["lab"], "jupyterlab", "lab"),
    ],
)
def test_a_missing_extra_is_named(arguments, lacking, extra, book, monkeypatch):
    monkeypatch.setitem(sys.modules, lacking, None)
    assert f'pip install ".[{extra}]"' in refusal(*arguments, book)
    assert not book.exists()


def test_book_refuses_a_file(book):
    book.write_text("mine")
    assert "DIR must be a folder" in refusal("book", book)
    assert "my book" in refusal("book", book / "inside")
    assert book.read_text() == "mine"


def test_pdf_without_a_browser_says_what_it_needs(book):
    site = build.site_in(book)
    site.mkdir(parents=True)
    (site / "genindex.html").touch()
    code = f"""from riddler import cli
from riddler._site.pdf import printing
cli.build, printing.BROWSERS = lambda _: ["Built."], ("false",)
try: cli.main(["book", {str(book)!r}, "--pdf"])
except SystemExit as stop: print(stop)"""
    said = python(code, PLAYWRIGHT_BROWSERS_PATH=str(book))
    assert re.search("Built.\n.*Chrom.*false would not start", said)


def test_a_config_that_cannot_be_read_is_named(book):
    book.mkdir()
    (book / "_config.yml").write_text("title: a: b")
    assert "_config.yml can't be read" in refusal("book", book)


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
                assert reply.headers["Cache-Control"] == "no-store"
        server.shutdown()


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

    def listening(server):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", urlsplit(server).port)) == 0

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
            while not listening(address):  # it writes those files first
                assert lab.poll() is None, "JupyterLab did not start"
                time.sleep(0.1)
            listed = {file["name"] for file in ask(address, "api/contents")["content"]}
            documents = "lab/api/settings/@jupyterlab/docmanager-extension:plugin"
            viewers = ask(address, documents)["schema"]["properties"]["defaultViewers"]
        finally:
            lab.terminate()
    assert {f"{puzzle}.ipynb" for puzzle in PUZZLES} <= listed
    assert viewers["default"] == {"markdown": "Markdown Preview"}
    assert lab.returncode == 0
    assert not facts.exists()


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
