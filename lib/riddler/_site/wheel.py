"""The site's own wheel and notebooks, to download."""

import re
import shutil
import tempfile
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from hatchling.builders.wheel import WheelBuilder
from sphinx.application import Sphinx

from riddler import __version__
from riddler._contents import LIBRARY, pages

PROJECT = ("pyproject.toml", "README.md", "LICENSE")
WHEEL = f"riddler-{__version__}-py3-none-any.whl"
FILES = {
    "the book's package": f'href="../downloads/{WHEEL}" download',
    "all the notebooks as a zip file": 'href="../downloads/notebooks.zip" download',
    "one file of notices": 'href="../_static/notices.txt"',
    "SIL Open Font License 1.1": 'href="../_static/fonts/LICENSE.txt"',
}


def published(app: Sphinx) -> dict[str, Path]:
    """The sources of this very site, and nothing else that lies in their folder."""
    found = (app.env.doc2path(page, False) for page in app.env.found_docs)
    names = {Path(name).as_posix() for name in (*found, *app.env.images)}
    return {n: Path(app.srcdir, n) for n in sorted(names) if n.startswith("chapters/")}


def build_wheel(book: dict[str, Path], target: Path) -> None:
    """Lay the running library out as a checkout, which an installed one is not."""
    with tempfile.TemporaryDirectory() as folder:
        skipped = shutil.ignore_patterns("__pycache__", "_pages")
        shutil.copytree(LIBRARY, Path(folder, "lib", "riddler"), ignore=skipped)
        for name, path in (book | {n: pages() / n for n in PROJECT}).items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, Path(folder, name))
        list(WheelBuilder(folder).build(directory=str(target), versions=["standard"]))


def write_downloads(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.name != "html":
        return
    target = Path(app.outdir, "downloads")
    shutil.rmtree(target, ignore_errors=True)  # it may hold an older version
    target.mkdir()
    book = published(app)
    settings = {name: Path(app.srcdir, name) for name in ("_config.yml", "_toc.yml")}
    build_wheel(book | settings, target)
    with ZipFile(target / "notebooks.zip", "w", ZIP_DEFLATED) as archive:
        for name, path in {**book, "LICENSE": pages() / "LICENSE"}.items():
            archive.writestr(f"riddler/{name}", path.read_bytes())


def link_files(app: Sphinx, page: str, source: list[str]) -> None:
    """Only the site has these files, so in JupyterLab their names are plain text."""
    source[0] = re.sub(r"riddler-[\w.]+-py3-none-any\.whl", WHEEL, source[0])
    for words, attributes in FILES.items():
        link = f"<a {attributes}>{words}</a>"
        source[0] = source[0].replace(f'<span class="file">{words}</span>', link)
