"""The command line: `riddler answers`, `mark`, `lab`, `book` and `serve`."""

import argparse
import io
import signal
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import NoReturn

from riddler import __version__
from riddler._answer import PUZZLES, answer_to
from riddler._classroom import task
from riddler._classroom.folder import files_in, mark_files
from riddler._classroom.student import PATIENCE
from riddler._core.extras import PLOT, how_to_install
from riddler._site.build import PYTHON, build, server, site_in
from riddler._site.folder import write_pages

__all__ = ["main"]

BOOK = (*PLOT, "ipykernel", "jupyter_book", "hatchling", "sphinx-mathjax-offline")
EXTRAS = {
    "lab": (*PLOT, "ipykernel", "jupyterlab"),
    "book": BOOK,
    "pdf": (*BOOK, "playwright", "pypdf"),
}
LAB_SETTINGS = Path(__file__).parent / "_site" / "lab"
FOLDER = "where the notebooks go; files there that you have edited are kept"
MARKING = (
    "Mark each .py file in FOLDER, and print CSV with a row for each. A file defines "
    "`strategy`, or `plan` for horses, or `order` for jeopardy. This runs the files' "
    "code, and is no sandbox: they can do whatever you can on this computer."
)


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
    serve = commands.add_parser("serve", help="serve the site, so that its cells run")
    serve.add_argument("folder", metavar="DIR", type=Path, help="where it was built")
    serve.add_argument("--port", type=int, default=8000)
    add_mark(commands.add_parser("mark", help="mark a class", description=MARKING))
    chosen = parser.parse_args(arguments)
    try:
        if chosen.command == "answers":
            for puzzle in PUZZLES:
                say(str(answer_to(puzzle)))
        elif chosen.command == "mark":
            mark_class(chosen)
        elif chosen.command == "lab":
            open_lab(prepare(chosen.folder, "lab"), chosen.options)
        elif chosen.command == "serve":
            with server(chosen.folder.expanduser(), chosen.port) as serving:
                say(f"Open http://127.0.0.1:{serving.server_port}/ (Ctrl+C stops this)")
                serving.serve_forever()
        else:
            folder = prepare(chosen.folder, "pdf" if chosen.pdf else "book")
            for line in build(folder):
                say(line)
            if chosen.pdf:
                print_to_pdf(site_in(folder))
    except (OSError, RuntimeError) as error:
        sys.exit(f"riddler: {error}")
    except KeyboardInterrupt:
        print("riddler: interrupted", file=sys.stderr)
        sys.exit(130)


def say(line: str) -> None:
    """Print on any terminal, though it lack a cent sign or a letter of a name."""
    encoding = sys.stdout.encoding or "utf-8"
    print(line.encode(encoding, "namereplace").decode(encoding), flush=True)


def add_mark(mark: Parser) -> None:
    mark.add_argument(
        "puzzle",
        metavar="PUZZLE",
        type=str.lower,
        choices=task.PUZZLES,
        help="one of %(choices)s",
    )
    mark.add_argument("folder", metavar="FOLDER", type=Path, help="where the files are")
    mark.add_argument(
        "--rule",
        metavar="NAME=VALUE",
        action="append",
        default=[],
        help="any argument of the puzzle's `mark`, such as tosses=10, opponent=pass, "
        "accuracy=2/3 or stakes=1,3; give --rule again for each",
    )
    mark.add_argument(
        "--seconds",
        type=float,
        default=task.SECONDS,
        help="the processor's time that each file may take (default: %(default)s); "
        f"one that only waits is stopped after {PATIENCE} times as long",
    )
    mark.add_argument(
        "--output",
        metavar="FILE",
        type=Path,
        help="write the CSV here; Windows PowerShell's > would spoil its accents",
    )


def mark_class(chosen: argparse.Namespace) -> None:
    try:
        work = task.read_task(chosen.puzzle, chosen.rule, chosen.seconds)
        files = files_in(chosen.folder.expanduser())
        if chosen.output and chosen.output.suffix.lower() == ".py":
            raise ValueError(f"--output must be a CSV file, not '{chosen.output}'")
    except (TypeError, ValueError) as error:
        raise RuntimeError(error) from None
    # Excel reads UTF-8 only if it opens with a byte-order mark.
    if chosen.output:
        target = chosen.output.expanduser()
        with target.open("w", encoding="utf-8-sig", newline="") as sheet:
            mark_files(work, files, sheet)
    else:
        if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
            sys.stdout.reconfigure(encoding="utf-8-sig", newline="")
        mark_files(work, files, sys.stdout)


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


def print_to_pdf(site: Path) -> None:
    from riddler._site.pdf.printing import (
        make_pdfs,  # only now, since it needs an extra
    )

    for path in make_pdfs(site):
        say(f"Wrote {path}")
