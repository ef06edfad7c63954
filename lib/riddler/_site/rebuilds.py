"""Rerun only the notebooks that may now give other outputs, and those on every core."""

import hashlib
import os
import sys
from collections.abc import Iterator
from importlib.metadata import distributions
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util.matching import get_matching_files

LIBRARY = Path(__file__).parents[1]


def use_every_core(app: Sphinx) -> None:
    app.parallel = os.cpu_count() or 1
    # It numbers sections after they are all read, but never says that this is safe.
    app.extensions["sphinx_multitoc_numbering"].parallel_read_safe = True


def outdated(app: Sphinx, env: BuildEnvironment, *_: object) -> list[str]:
    """Sphinx goes by a page's date, and knows nothing of the library under it."""
    sources = {page: Path(env.doc2path(page)) for page in env.found_docs}
    shared = hashlib.sha256()
    for fact in _surroundings(app, set(sources.values())):
        shared.update(hashlib.sha256(fact).digest())
    now = {
        page: hashlib.sha256(shared.digest() + path.read_bytes()).digest()
        for page, path in sources.items()
    }
    before, vars(env)["riddler_digests"] = vars(env).get("riddler_digests", {}), now
    return [page for page in now if now[page] != before.get(page)]


def _surroundings(app: Sphinx, sources: set[Path]) -> Iterator[bytes]:
    """All that a notebook may use: the packages, the library and the book's files."""
    versions = sorted(
        f"{package.name} {package.version}" for package in distributions()
    )
    yield repr([sys.version, versions]).encode()
    unused = ["**/__pycache__", "__pycache__", "**/.*", *app.config.exclude_patterns]
    for root, skipped in ((LIBRARY, ["_pages"]), (Path(app.srcdir), ["_build"])):
        for name in sorted(get_matching_files(root, ["**"], unused + skipped)):
            if (path := root / name) not in sources and path.is_file():
                yield from (os.fsencode(name), path.read_bytes())


def rewrite_every_page(app: Sphinx, env: BuildEnvironment) -> set[str]:
    """It takes little time, and each page shows the others' titles."""
    return env.found_docs


def forget_a_failure(app: Sphinx, error: Exception | None) -> None:
    """Or the next strict build would skip the page at fault, and pass."""
    if error or app.statuscode or (app.keep_going and app._warncount):
        Path(app.doctreedir, "environment.pickle").unlink(missing_ok=True)
