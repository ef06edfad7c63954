"""Build the site in a reader's folder, and serve it."""

import os
import re
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from riddler._contents import pages

PYTHON = [sys.executable, "-P"]  # -P, or a riddler.py in the current folder would win
JUPYTER_BOOK = [*PYTHON, "-c", "from jupyter_book.cli.main import main; main()"]
# The extension starts its news with these, so that they can be found in Sphinx's log.
STEP, REFUSAL = "riddler: ", "The book can't be built"


def announce(step: str) -> None:
    """Sphinx would hold back what a second process logs until it had finished."""
    print(STEP + step, flush=True)


def site_in(folder: Path) -> Path:
    return folder / "_build" / "html"


def build(folder: Path) -> Iterator[str]:
    """Yields what to say."""
    yield "Running the notebooks and building the site..."
    log, settings = folder / "_build" / "build.log", folder / "_build" / "config.yml"
    log.parent.mkdir(exist_ok=True)
    settings.write_text(_settings(folder / "_config.yml"), "utf-8")
    with (
        log.open("wb") as output,
        subprocess.Popen(
            [*JUPYTER_BOOK, "build", str(folder), "--config", str(settings)],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=os.environ | {"PYTHONIOENCODING": "utf-8:backslashreplace"},
        ) as done,
    ):
        for line in done.stdout or ():
            output.write(line)
            if step := re.search(f"{STEP}(.*)", line.decode("utf-8", "replace")):
                yield f"  {step[1].strip()}"
    text = re.sub(r"\x1b\[[\d;]*m", "", log.read_text("utf-8", "replace"))
    if done.returncode:
        if refusal := re.search(f"{REFUSAL}:\n(.*)", text):
            raise RuntimeError(refusal[1])
        if failed := re.search(r"ExecutionError: (.+\.ipynb)", text):
            raise RuntimeError(
                f"a cell of {failed[1]} failed; the details are in {log}. If that is "
                "an earlier release's page, rename or delete it to get this one's"
            )
        raise RuntimeError(f"the build failed; the details are in {log}")
    if "WARNING: " in text or "ERROR: " in text:
        yield f"There were warnings, such as of a dead link. They are in {log}"
    yield f"Open {site_in(folder) / 'index.html'}"
    no_runtime = re.search("Cells won't run in the page.*", text)
    yield (
        no_runtime[0].strip()
        if no_runtime
        else f'To run its cells: riddler serve "{folder}"'
    )


def _settings(path: Path) -> str:
    """The reader's settings over ours, whichever release they began from."""
    import yaml

    try:
        ours, theirs = (
            yaml.safe_load(p.read_bytes()) for p in (pages() / "_config.yml", path)
        )
        merged = _merged(ours, theirs or {})
        config, needed = (
            merged["sphinx"]["config"],
            ours["sphinx"]["config"]["extensions"],
        )
        others = [
            name for name in config["extensions"] if not name.startswith("riddler.")
        ]
        config["extensions"] = list(dict.fromkeys([*others, *needed]))
    except (yaml.YAMLError, TypeError, AttributeError) as error:
        raise RuntimeError(
            f"{path} can't be read: {' '.join(str(error).split())}"
        ) from None
    return str(yaml.safe_dump(merged))


def _merged(ours: Any, theirs: Any) -> Any:
    if not isinstance(ours, dict) or not isinstance(theirs, dict):
        return ours if theirs is None else theirs
    return ours | {key: _merged(ours.get(key), theirs[key]) for key in theirs}


class Handler(SimpleHTTPRequestHandler):
    """Python's own asks the system for types, and Windows may call a script text."""

    extensions_map = {  # noqa: RUF012
        ".html": "text/html",
        ".css": "text/css",
        ".js": "text/javascript",
        ".mjs": "text/javascript",
        ".json": "application/json",
        ".wasm": "application/wasm",
        ".svg": "image/svg+xml",
        ".png": "image/png",
        ".pdf": "application/pdf",
        ".txt": "text/plain; charset=utf-8",
    }

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-store")  # or a rebuild wouldn't show
        super().end_headers()

    def log_message(self, *_: Any) -> None:
        pass


def server(folder: Path, port: int) -> ThreadingHTTPServer:
    """For the site that was built in `folder`, or that is `folder`."""
    site = site_in(folder) if site_in(folder).is_dir() else folder
    if not (site / "index.html").is_file():
        raise RuntimeError(f'there is no site in {folder}: run riddler book "{folder}"')
    try:
        return ThreadingHTTPServer(
            ("127.0.0.1", port), partial(Handler, directory=site)
        )
    except (OSError, OverflowError) as error:
        raise RuntimeError(
            f"--port must be a free port, not {port} ({error})"
        ) from None
