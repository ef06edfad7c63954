"""A reader edits a `try` cell and builds the book again, with no network."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat

ROOT = Path(__file__).parents[2]
EDIT = """from riddler import coinball
print(coinball.solve(2, accuracy=2 / 3) and coinball.solve(10).win_probability)"""


def test_an_edit_builds_offline_and_the_cell_says_how_to_run_it(tmp_path):
    (tmp_path / "chapters").mkdir()
    shutil.copy(ROOT / "_config.yml", tmp_path)
    (tmp_path / "_toc.yml").write_text("format: jb-book\nroot: chapters/playground\n")
    notebook = nbformat.read(ROOT / "chapters" / "playground.ipynb", as_version=4)
    cell = next(cell for cell in notebook.cells if cell.cell_type == "code")
    cell.source = EDIT
    notebook.cells = [nbformat.v4.new_markdown_cell("# Playground"), cell]
    nbformat.write(notebook, tmp_path / "chapters" / "playground.ipynb")
    offline = {"RIDDLER_OFFLINE": "1", "XDG_CACHE_HOME": str(tmp_path / "cache")}
    done = subprocess.run(
        [Path(sys.executable).with_name("jupyter-book"), "build", tmp_path, "-W"],
        env=os.environ | offline,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert "Cells won't run in the page" in done.stdout
    page = (tmp_path / "_build/html/chapters/playground.html").read_text("utf-8")
    assert "477/1024" in page
    assert "write Fraction(2, 3)" in page
    assert "build the site again while online" in page
    assert "data-runs" not in page
