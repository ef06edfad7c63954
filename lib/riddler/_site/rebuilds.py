"""Rerun only the notebooks that may now give other outputs, and those on every core."""

import hashlib
import json
import os
import sys
from importlib.metadata import distributions
from pathlib import Path

from nbclient import NotebookClient
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util.matching import get_matching_files

from riddler._contents import LIBRARY
from riddler._site.build import announce
from riddler._site.generated import PART
from riddler._site.kernels import OnSockets

NEVER_READ = ["**/__pycache__", "__pycache__", "**/.*", ".*", "_build", "_pages"]


def use_every_core(app: Sphinx) -> None:
    # Sphinx deals the pages out in advance, so with one hand each a core would idle.
    app.parallel = 2 * (os.cpu_count() or 1)
    # It numbers sections after they are all read, but never says that this is safe.
    app.extensions["sphinx_multitoc_numbering"].parallel_read_safe = True
    NotebookClient.kernel_manager_class = OnSockets  # type: ignore[assignment]


def outdated(app: Sphinx, env: BuildEnvironment, *_: object) -> list[str]:
    """Sphinx goes by a page's date, and knows nothing of what a notebook reads.

    Any notebook may use the packages, the library and the book's other files. It uses
    another page, or a file that `_config.yml` excludes, only if its code names it.
    """
    book = Path(app.srcdir)
    sources = {page: Path(env.doc2path(page)) for page in env.found_docs}
    # The list as it was written: by now it also has every page outside the contents.
    excluded = app.config.overrides.get("exclude_patterns", [])
    others = _files(LIBRARY) | _files(book, excluded) - set(sources.values())
    versions = sorted(f"{each.name} {each.version}" for each in distributions())
    shared = repr([sys.version, versions]), _digest(others)
    nameable = _files(book)
    now = {
        page: (shared, _digest(_named(path, nameable)))
        for page, path in sources.items()
    }
    before, vars(env)["riddler_digests"] = vars(env).get("riddler_digests", {}), now
    # A generated part, such as the front page's cards, quotes the other pages.
    texts = {page: path.read_text("utf-8", "replace") for page, path in sources.items()}
    return [p for p in now if now[p] != before.get(p) or PART.search(texts[p])]


def _files(root: Path, excluded: list[str] | None = None) -> set[Path]:
    names = get_matching_files(root, ["**"], NEVER_READ + (excluded or []))
    return {root / name for name in names if (root / name).is_file()}


def _named(page: Path, files: set[Path]) -> set[Path]:
    """A page, the files that its code names, those that theirs names, and so on."""
    found = [page]
    for path in found:
        if path.suffix == ".ipynb":
            cells = json.loads(path.read_bytes())["cells"]
            code = str(
                [cell["source"] for cell in cells if cell["cell_type"] == "code"]
            )
            found += [file for file in files if file.name in code and file not in found]
    return set(found)


def _digest(files: set[Path]) -> bytes:
    whole = hashlib.sha256()
    for path in sorted(files):
        whole.update(os.fsencode(path) + hashlib.sha256(path.read_bytes()).digest())
    return whole.digest()


def rewrite_every_page(app: Sphinx, env: BuildEnvironment) -> set[str]:
    """It takes little time, and each page shows the others' titles."""
    announce("Writing the pages")
    return env.found_docs


def say_what_runs(app: Sphinx, page: str, source: list[str]) -> None:
    if (path := Path(app.env.doc2path(page))).suffix == ".ipynb":
        announce(f"Running {path.name}")


def forget_a_warning(app: Sphinx, env: BuildEnvironment) -> None:
    """Those so far came from reading a page. Later ones come again with each build."""
    if app._warncount:
        _forget(app)


def forget_a_failure(app: Sphinx, error: Exception | None) -> None:
    if error:
        _forget(app)


def _forget(app: Sphinx) -> None:
    """Or the next build would skip the page at fault, and pass."""
    Path(app.doctreedir, "environment.pickle").unlink(missing_ok=True)
