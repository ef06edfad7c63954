"""What nbval can't see: cleared or skipped cells, stale pictures, wrong headlines."""

import ast
import base64
import io
import re
import symtable
from pathlib import Path

import nbformat
import pytest
import yaml
from PIL import Image

from riddler import __version__
from riddler._answer import answer_to
from riddler._site.cells.imports import lacking
from riddler._site.moved import MOVED
from tests import answers
from tests.conftest import PUZZLES
from tests.pages.reading import FORMS, draws, try_cells

ROOT = Path(__file__).parents[2]
NOTEBOOKS = sorted(ROOT.glob("chapters/*.ipynb"))
HEADLINE = re.compile(r'<span class="answer">(.*?)</span>', re.DOTALL)
NOISE = re.compile(r"\.\d{12}|(?<![\w#])[\d.]+e-(1[2-9]|[2-9]\d)\b")
FOLDS = {"remove-input", "hide-input"}
KINDS = {"try"}
MOST_HIDDEN_LINES = 150 * len(PUZZLES)
MOST_WORDS = 8_250 * len(PUZZLES)

every_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.name)


def cells(path, kind):
    """Each cell of one kind, after the words that tell a reader where it is."""
    for cell in nbformat.read(path, as_version=4).cells:
        if cell.cell_type == kind:
            yield f"{path.name}, cell {cell.id}", cell


def figures(cell):
    return [out.data for out in cell.outputs if "image/png" in out.get("data", {})]


def digest_inside(png):
    return Image.open(io.BytesIO(png)).info.get("Description")


def test_every_page_is_in_the_contents():
    contents = yaml.safe_dump(yaml.safe_load((ROOT / "_toc.yml").read_text("utf-8")))
    listed = set(re.findall(r"(?:file|root): (\S+)", contents))
    pages = {
        path.relative_to(ROOT).with_suffix("").as_posix()
        for path in (ROOT / "chapters").rglob("*")
        if path.suffix in (".ipynb", ".md") and not path.parent.name.startswith(".")
    }
    assert not pages - listed, f"_toc.yml lacks {sorted(pages - listed)}"
    assert not listed - pages, f"_toc.yml lists missing pages {sorted(listed - pages)}"


@every_notebook
def test_cells_were_run_once_each_in_order(path):
    assert not list(cells(path, "raw")), f"{path.name} has a raw cell, which never runs"
    for count, (where, cell) in enumerate(cells(path, "code"), 1):
        assert cell.execution_count == count, (
            f"{where} is cleared or out of order: run `make notebooks`"
        )


@every_notebook
def test_no_cell_is_excused_from_nbval(path):
    for where, cell in cells(path, "code"):
        tags = set(cell.metadata.get("tags", ())) - FOLDS - KINDS
        assert not tags, f"{where} has tags that may skip a check: {sorted(tags)}"
        assert not re.search("NBVAL_|PYTEST_VALIDATE", cell.source), (
            f"{where} has a comment that switches nbval off"
        )
        for output in cell.outputs:
            assert output.output_type != "error", f"{where} stores an error"
            assert output.get("name") != "stderr", f"{where} stores a warning"


@every_notebook
def test_outputs_are_whole_and_portable(path):
    for where, cell in cells(path, "code"):
        for output in cell.outputs:
            data = output.get("data", {})
            text = output.get("text", "") + data.get("text/plain", "")
            assert not re.search(r" at 0x|site-packages|(?<!\S)/\w+/\w+/", text), (
                f"{where} shows an address or a path"
            )
            assert not NOISE.search(text + data.get("text/markdown", "")), (
                f"{where} shows a float's last digits, which depend on the processor"
            )
            assert "<style scoped>" not in data.get("text/html", ""), (
                f"{where} shows a bare DataFrame, which may hide rows: use book.table"
            )


@every_notebook
def test_figures_have_alt_text_and_match_their_digests(path):
    for where, cell in cells(path, "code"):
        for figure in figures(cell):
            alt = cell.metadata.get("mystnb", {}).get("image", {}).get("alt", "")
            assert len(alt.split()) >= 8, f"{where} needs metadata mystnb.image.alt"
            png = base64.b64decode(figure["image/png"])
            assert digest_inside(png) == figure["text/plain"], (
                f"{where} stores a picture of other data: run `make notebooks`"
            )


@every_notebook
def test_every_figure_has_a_caption_for_the_pdf(path):
    for where, cell in cells(path, "code"):
        if draws(cell):
            caption = cell.metadata.get("caption", "")
            assert len(caption.split()) >= 4, f"{where} needs metadata caption"
            alt = cell.metadata.get("mystnb", {}).get("image", {}).get("alt")
            assert caption != alt, f"{where} should say what to see, not what is drawn"


def test_the_readme_shows_a_current_figure():
    stored = {
        figure["text/plain"]
        for path in NOTEBOOKS
        for _, cell in cells(path, "code")
        for figure in figures(cell)
    }
    assert digest_inside((ROOT / "docs" / "figure.png").read_bytes()) in stored, (
        "docs/figure.png is out of date: save it again from its chapter"
    )


@every_notebook
def test_prose_reads_in_plain_jupyterlab(path):
    for where, cell in cells(path, "markdown"):
        assert not re.search(r"(```|:::)\{|\{\w+\}`", cell.source), (
            f"{where} has a MyST directive, which JupyterLab shows as raw text"
        )
        pasted = re.search(r"^\s*def \w+\(", cell.source, re.MULTILINE)
        assert not pasted or tagged(cell, "exercise"), (  # whose code is run
            f"{where} has a pasted function, which can drift: use book.source"
        )


def tagged(cell, *tags):
    return bool(set(tags) & set(cell.metadata.get("tags", ())))


def test_hidden_cells_are_short_and_check_nothing():
    lines = 0
    for path in NOTEBOOKS:
        for where, cell in cells(path, "code"):
            if tagged(cell, *FOLDS):
                lines += len(cell.source.splitlines())
                steps = ast.walk(ast.parse(cell.source))
                assert not any(isinstance(s, ast.Assert | ast.Raise) for s in steps), (
                    f"{where} is hidden and holds a check, which belongs in tests/"
                )
    assert lines <= MOST_HIDDEN_LINES


def names(code):
    """The global names that some code binds, and those that it takes from outside."""
    top = symtable.symtable(code, "cell", "exec")
    bound = {s.get_name() for s in top.get_symbols() if s.is_assigned()}
    imported = {s.get_name() for s in top.get_symbols() if s.is_imported()}
    used, scopes = set(), [top]
    for scope in scopes:
        used |= {s.get_name() for s in scope.get_symbols() if s.is_global()}
        scopes += scope.get_children()
    return bound, imported, used - bound - imported


@every_notebook
def test_try_cells_borrow_no_names_and_lend_none(path):
    source_of = {}  # the kind of cell that a name came from last
    for where, cell in cells(path, "code"):
        bound, imported, borrowed = names(cell.source)
        borrowed &= set(source_of)
        if tagged(cell, "try"):
            assert not borrowed, f"{where} needs {borrowed} from another cell"
            assert not tagged(cell, *FOLDS), f"{where} is a hidden try cell"
            assert not list(lacking(cell.source)), where
            source_of |= dict.fromkeys(bound | (imported - set(source_of)), "try")
        else:
            lent = {name for name in borrowed if source_of[name] == "try"}
            assert not lent, f"{where} would change with an edit to {lent}"
            source_of |= dict.fromkeys(bound | imported, "argument")


@pytest.mark.parametrize("puzzle", PUZZLES)
def test_every_notebook_has_cells_to_try_and_every_chapter_a_challenge(puzzle):
    for path in ROOT.glob(f"chapters/{puzzle}*.ipynb"):
        assert len(try_cells(path.stem)) >= 2 or path.stem in FORMS, path.name
    if PUZZLES[puzzle].has("marking"):
        assert any(f"{puzzle}.mark(" in code for code in try_cells(puzzle).values())


@pytest.mark.parametrize("puzzle", [p for p in PUZZLES if PUZZLES[p].has("answer")])
def test_headline_answers_in_the_prose_are_the_computed_ones(puzzle):
    headlines = {headline.lower() for headline in answers.headlines(answer_to(puzzle))}
    assert headlines, f"riddler.{puzzle}.answer puts no headline in bold"
    stated = set()
    for path in ROOT.glob(f"chapters/{puzzle}*.ipynb"):
        for where, cell in cells(path, "markdown"):
            prose = " ".join(
                cell.source.replace(r"<span>\$</span>", "$").lower().split()
            )
            for claim in HEADLINE.findall(prose):
                assert claim in headlines, f"{where} says {claim!r}, not {headlines}"
                if path.stem == puzzle:
                    stated.add(claim)
            for headline in headlines:
                assert headline not in HEADLINE.sub("", prose), (
                    f'{where}: wrap {headline!r} in <span class="answer">'
                )
    assert stated == headlines, f"{puzzle}.ipynb never states {headlines - stated}"


def test_every_saved_edit_has_a_page_to_show_it():
    promised = set((ROOT / "tests/release/try_cells.txt").read_text("utf-8").split())
    for page in {f"chapters/{name.partition('#')[0]}" for name in promised}:
        now = Path(MOVED.get(page, page)).name
        assert try_cells(now), f"edits to {page} need a page with a cell to show them"


@pytest.mark.parametrize(
    "path", sorted(ROOT.glob("chapters/*.md")), ids=lambda p: p.name
)
def test_a_markdown_page_reads_in_plain_jupyterlab(path):
    text = path.read_text("utf-8")
    assert not re.search(r"(```|:::)\{|\{\w+\}`", text)
    assert set(re.findall(r"riddler-([\w.]+)-py3", text)) <= {__version__}
    prose = re.sub(r"```.*?```|`.*?`", "", text, flags=re.DOTALL)
    for address in re.findall(r'(?:\]\(|href=")(?!http|#)([^)"#]+)', prose):
        assert (path.parent / address).is_file(), address


def test_the_puzzles_pages_keep_to_their_length():
    pages = [path for path in NOTEBOOKS if path.stem.partition("_")[0] in PUZZLES]
    prose = [cell.source for path in pages for _, cell in cells(path, "markdown")]
    assert len(" ".join(prose).split()) <= MOST_WORDS
