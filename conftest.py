"""How the tests are sorted, what a docstring's example may use, and nbval's reports."""

import difflib
import gc
from functools import partial

import nbval.kernel
import pytest
from jupyter_client import KernelManager

from riddler._site.kernels import own_sockets
from riddler._site.reference import IMPORTED

IMPORTS = f"from riddler import {', '.join(IMPORTED)}"
# Started first, so that the last minute doesn't fall to one core.
SLOWEST = {
    *("test_built", "test_running", "test_engines", "test_building", "test_pdf"),
    *("test_finding", "test_cells", "test_lab", "test_pyodide"),
}

gc.set_threshold(50_000)  # at the default, a third of collecting goes on sweeping
nbval.kernel.KernelManager = lambda **options: KernelManager(**own_sockets(), **options)


@pytest.fixture(autouse=True)
def _only_the_reference_imports(request):
    if example := getattr(request.node, "dtest", None):
        example.globs.clear()
        exec(IMPORTS, example.globs)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.suffix in (".ipynb", ".md") or _is_of_the_pages(item.path):
            item.add_marker("truth")
        if item.path.suffix == ".ipynb":
            item.format_output_compare = partial(_say_what_changed, item)
            item._nodeid = f"{item.parent.nodeid}::{item.cell.id}"
        if {"browser", "site"} & set(getattr(item, "fixturenames", ())):
            item.add_marker("browser")
    items.sort(key=lambda item: item.path.stem not in SLOWEST)


def pytest_collection_finish():
    gc.freeze()  # or every search would pause to sweep thousands of tests


def _is_of_the_pages(path):
    return path.name == "test_pages.py" or path.parent.name == "pages"


def _say_what_changed(item, kind, stored, found):
    lines = (str(text).splitlines() for text in (stored, found))
    changes = difflib.unified_diff(*lines, "stored", "now", n=1, lineterm="")
    where = f"{item.path.name}, cell {item.cell.id}: its {kind} has changed"
    item.comparison_traceback += [where, *(line[:300] for line in changes)]
