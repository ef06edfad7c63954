"""Let a reader edit and run each cell tagged `try`."""

import json
import shutil
from html import escape
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util import logging

from riddler._site.cells import runtime
from riddler._site.moved import former_pages

logger = logging.getLogger(__name__)

HOW = (
    '<p class="how">To change this cell and run it, '
    '<a href="{}">open the notebook in Jupyter</a>, or {}.</p>'
)
WITH_RUNTIME = (
    "read the site from a web server, with JavaScript on: "
    "<code>riddler serve</code> starts one"
)
WITHOUT_RUNTIME = (
    "build the site again while online, and use <code>riddler serve</code>"
)


def folder(app: Sphinx) -> Path:
    return Path(app.outdir) / "_static" / "python"


def provide_runtime(app: Sphinx) -> None:
    if app.builder.format != "html":
        return
    shutil.rmtree(folder(app), ignore_errors=True)  # it would hold an older riddler
    try:
        runtime.fetch()
    except runtime.UnavailableError as error:  # no warning, or the build would fail
        logger.info(f"Cells won't run in the page, because {error}.")
    else:
        runtime.install(folder(app))


def wrap_cells(app: Sphinx, doctree: nodes.document, page: str) -> None:
    cells = [c for c in doctree.findall(nodes.container) if "tag_try" in c["classes"]]
    if not cells or app.builder.format != "html":
        return
    notebook = json.loads(Path(app.env.doc2path(page)).read_text("utf-8"))
    runs = folder(app).is_dir()
    jupyter = app.builder.get_relative_uri(page, "chapters/jupyter")
    how = HOW.format(jupyter, WITH_RUNTIME if runs else WITHOUT_RUNTIME)
    pages = escape(json.dumps([page, *former_pages(app, page)]))
    for cell in cells:
        index = cell["cell_index"]
        name = escape(f"{page}#{notebook['cells'][index].get('id', index)}")
        data = f'data-cell="{name}" data-pages="{pages}"{" data-runs" * runs}'
        tag = f"<riddler-try {data}>"
        cell.insert(0, nodes.raw("", tag, format="html"))
        cell.append(nodes.raw("", f"{how}</riddler-try>", format="html"))


def add_scripts(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: object
) -> None:
    body, scripts = context.get("body", ""), []
    if "<riddler-try" in body:
        app.add_css_file("try/try.css", priority=910)
        scripts = ["editor", "python", "saved", "cell"]
    elif " data-python=" in body:  # a tool
        scripts = ["python"]
    for script in scripts:
        app.add_js_file(f"try/{script}.js", loading_method="defer")
