"""Stop the build at a `try` cell that imports what the page won't have."""

import ast
import json
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.errors import SphinxError

from riddler._site.build import REFUSAL

# Those of Python's own modules that Pyodide leaves out.
LEFT_OUT = {"curses", "dbm", "ensurepip", "grp", "idlelib", "msvcrt", "nt", "pwd"}
LEFT_OUT |= {"pydoc_data", "readline", "resource", "syslog", "tkinter", "turtle"}
LEFT_OUT |= {"turtledemo", "venv", "winreg", "winsound"}
NEEDS_MATPLOTLIB = re.compile(r"riddler\.book\b|riddler(\.\w+)+?\.(plots|play)\b")


class UnrunnableCellError(SphinxError):
    category = REFUSAL


def lacking(code: str) -> Iterator[str]:
    """What a cell imports, or uses from an import, that isn't in the page."""
    there = {"riddler", "numpy", "__main__", *sys.stdlib_module_names} - LEFT_OUT
    for name in _used(code):
        if (package := name.partition(".")[0]) not in there:
            yield package
        elif found := NEEDS_MATPLOTLIB.match(name):
            yield found[0]


def _used(code: str) -> Iterator[str]:
    """In full, such as "riddler.coinball.plots". A `try` block may do without."""
    nodes: list[ast.AST] = []
    with suppress(SyntaxError):  # which running the notebook will report
        nodes = [ast.parse(re.sub(r"(?m)^(\s*)[%!](?!=)\S.*", r"\1pass", code))]
    meaning = {}
    for node in nodes:
        if isinstance(node, ast.Import | ast.ImportFrom):
            home = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            for alias in node.names:
                meaning[alias.asname or alias.name] = home + alias.name
                yield home + alias.name
        elif isinstance(node, ast.Attribute):
            first, _, rest = ast.unparse(node).partition(".")
            if first in meaning:
                yield f"{meaning[first]}.{rest}"
        guarded = node.body if isinstance(node, ast.Try) and node.handlers else ()
        nodes += [part for part in ast.iter_child_nodes(node) if part not in guarded]


def check(app: Sphinx, env: BuildEnvironment, _: object) -> None:
    for path in sorted(Path(env.doc2path(page)) for page in env.found_docs):
        if path.suffix != ".ipynb":
            continue
        for number, cell in enumerate(json.loads(path.read_bytes())["cells"], start=1):
            code = cell["cell_type"] == "code" and "".join(cell["source"])
            if code and "try" in cell["metadata"].get("tags", ()):
                for name in lacking(code):
                    raise UnrunnableCellError(
                        f"cell {number} of {path} is tagged try, but it uses {name}, "
                        "which a reader's browser won't have. Take the tag off, or "
                        "keep to riddler's solvers, numpy and Python's own modules"
                    )
