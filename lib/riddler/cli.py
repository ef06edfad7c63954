"""The command line: `riddler answers`, `riddler lab DIR` and `riddler book DIR`."""

import argparse
import os
import re
import shlex
import signal
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import NoReturn

from riddler import __version__
from riddler._answer import PUZZLES, answer_to
from riddler._core.extras import PLOT, how_to_install
from riddler._site.folder import write_pages

__all__ = ["main"]

BOOK = (*PLOT, "ipykernel", "jupyter_book", "hatchling", "sphinx-mathjax-offline")
EXTRAS = {
    "lab": (*PLOT, "ipykernel", "jupyterlab"),
    "book": BOOK,
    "pdf": (*BOOK, "playwright", "pypdf"),
}
PYTHON = [sys.executable, "-P"]  # -P, or a riddler.py in the current folder would win
JUPYTER_BOOK = [*PYTHON, "-c", "from jupyter_book.cli.main import main; main()"]
LAB_SETTINGS = Path(__file__).parent / "_site" / "lab"
FOLDER = "where the notebooks go; files there that you have edited are kept"


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message} (see {self.prog} --help)\n")


def main(arguments: list[str] | None = None) -> None:
    parser = Parser(prog="riddler", description="Four Riddler puzzles, worked.")
    parser.add_argument("--version", action="version", version=f"riddler {__version__}")
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("answers", help="compute and print the answers")
    lab = commands.add_parser("lab", help="write the notebooks and open JupyterLab")
    lab.add_argument("folder", metavar="DIR", type=Path, help=FOLDER)
    lab.add_argument(
        "options", nargs="...", help="any for JupyterLab, such as --no-browser"
    )
    book = commands.add_parser("book", help="write the notebooks and build the site")
    book.add_argument("folder", metavar="DIR", type=Path, help=FOLDER)
    book.add_argument("--pdf", action="store_true", help="make the PDFs too")
    chosen = parser.parse_args(arguments)
    try:
        if chosen.command == "answers":
            for puzzle in PUZZLES:
                say(str(answer_to(puzzle)))
        elif chosen.command == "lab":
            open_lab(prepare(chosen.folder, "lab"), chosen.options)
        else:
            site = build(prepare(chosen.folder, "pdf" if chosen.pdf else "book"))
            if chosen.pdf:
                print_to_pdf(site)
    except (OSError, RuntimeError) as error:
        sys.exit(f"riddler: {error}")
    except KeyboardInterrupt:
        print("riddler: interrupted", file=sys.stderr)
        sys.exit(130)


def say(line: str) -> None:
    """Print on any terminal, though it lack a cent sign or a letter of a name."""
    encoding = sys.stdout.encoding or "utf-8"
    print(line.encode(encoding, "namereplace").decode(encoding), flush=True)


def prepare(folder: Path, extra: str) -> Path:
    if not all(map(find_spec, EXTRAS[extra])):
        raise RuntimeError(f"this needs the {extra} extra: {how_to_install(extra)}")
    folder = folder.expanduser()
    for line in write_pages(folder):
        say(line)
    return folder.resolve()


def open_lab(folder: Path, options: list[str]) -> None:
    command = [
        *(*PYTHON, "-m", "jupyterlab"),
        "--allow-root",  # in a container, root is often the only user
        f"--LabApp.app_settings_dir={LAB_SETTINGS}",  # open Markdown as a page
        *options,
    ]
    with subprocess.Popen(command, cwd=folder / "chapters") as lab:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # JupyterLab asks before it stops
        signal.signal(signal.SIGTERM, lambda *_: lab.terminate())
    if lab.returncode:
        raise RuntimeError("JupyterLab stopped with an error")


def build(folder: Path) -> Path:
    say("Running the notebooks and building the site...")
    site, log = folder / "_build" / "html", folder / "_build" / "build.log"
    log.parent.mkdir(exist_ok=True)
    with log.open("wb") as output:
        done = subprocess.run(
            [*JUPYTER_BOOK, "build", str(folder), "--all"],
            stdout=output,
            stderr=subprocess.STDOUT,
            env=os.environ | {"PYTHONIOENCODING": "utf-8:backslashreplace"},
        )
    text = re.sub(r"\x1b\[[\d;]*m", "", log.read_text("utf-8", "replace"))
    if done.returncode:
        failed = re.search(r"ExecutionError: (.+\.ipynb)", text)
        cause = f"a cell of {failed[1]} failed" if failed else "the build failed"
        raise RuntimeError(f"{cause}; the details are in {log}")
    if "WARNING: " in text or "ERROR: " in text:
        say(f"There were warnings, such as of a dead link. They are in {log}")
    say(f"Open {site / 'index.html'}")
    if no_runtime := re.search("Cells won't run in the page.*", text):
        say(no_runtime[0].strip())
    else:
        serve = [
            sys.executable,
            "-m",
            "http.server",
            "-b",
            "127.0.0.1",
            "-d",
            str(site),
        ]
        quoted = subprocess.list2cmdline if os.name == "nt" else shlex.join
        say("To run cells in the page, serve the site and open http://127.0.0.1:8000/")
        say(f"    {quoted(serve)}")
    return site


def print_to_pdf(site: Path) -> None:
    from riddler._site.pdf.printing import (
        make_pdfs,  # only now, since it needs an extra
    )

    for path in make_pdfs(site):
        say(f"Wrote {path}")
