"""A reader's folder, from one release to the next."""

import errno
import json
import os
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output

from riddler._site import folder

PAGE = "chapters/page.ipynb"


def write(path, code):
    nbformat.write(new_notebook(cells=[new_code_cell(code, id="one")]), path)


def upgrade(theirs):
    return list(folder.write_pages(theirs))


def code_of(path):
    return nbformat.read(path, as_version=4).cells[0].source


def run_and_save(path):
    notebook = nbformat.read(path, as_version=4)
    notebook.metadata.language_info = {"name": "python", "version": "3.13.1"}
    notebook.cells[0].outputs = [new_output("stream", text="mine")]
    notebook.cells.append(new_code_cell(""))  # Shift+Enter on the last cell adds one
    nbformat.write(notebook, path)


@pytest.fixture
def ours(tmp_path, monkeypatch):
    root = tmp_path / "ours"
    (root / "chapters" / ".ipynb_checkpoints").mkdir(parents=True)
    for name in ("_config.yml", "_toc.yml", "chapters/.ipynb_checkpoints/old.ipynb"):
        (root / name).write_text("new")
    write(root / PAGE, "first")
    monkeypatch.setattr(folder, "pages", lambda: root)
    return root


@pytest.fixture
def theirs(ours, tmp_path):
    assert upgrade(tmp_path / "theirs") == []
    return tmp_path / "theirs"


def test_only_the_pages_are_written_and_a_deleted_one_returns(theirs):
    (theirs / PAGE).unlink()
    assert upgrade(theirs) == [f"Added {theirs / PAGE}."]
    assert [path.name for path in (theirs / "chapters").iterdir()] == ["page.ipynb"]


@pytest.mark.parametrize("was_run", [False, True])
def test_an_upgrade_refreshes_what_was_never_edited(was_run, ours, theirs):
    if was_run:
        run_and_save(theirs / PAGE)
    write(ours / PAGE, "second")
    (news,) = upgrade(theirs)
    assert news.startswith(f"Refreshed {theirs / PAGE}")
    assert code_of(theirs / PAGE) == "second"
    assert upgrade(theirs) == []


@pytest.mark.parametrize("dropped", [False, True])
@pytest.mark.parametrize("was_run", [False, True])
def test_an_upgrade_keeps_the_outputs_that_were_saved(was_run, dropped, ours, theirs):
    if was_run:
        run_and_save(theirs / PAGE)
    saved = (theirs / PAGE).read_bytes()
    (ours / PAGE).unlink() if dropped else write(ours / PAGE, "second")
    (news,) = upgrade(theirs)
    kept = list(theirs.glob("earlier/*.ipynb"))
    assert [path.read_bytes() for path in kept] == [saved] * was_run
    assert all(str(path) in news for path in kept)


@pytest.mark.parametrize("mode", [0o600, 0o444, 0o664])
def test_an_upgrade_keeps_a_files_permissions(mode, ours, theirs):
    run_and_save(theirs / PAGE)
    files = [theirs / PAGE, theirs / folder.RECORD]
    for path in files:
        path.chmod(mode)
    write(ours / PAGE, "second")
    assert "Refreshed" in upgrade(theirs)[0]
    for path in (*files, *theirs.glob("earlier/*")):
        assert path.stat().st_mode & 0o777 == mode


def test_an_upgrade_that_stops_says_where_and_what_it_had_done(
    ours, theirs, monkeypatch
):
    def refuse(path, content, write_bytes=Path.write_bytes):  # root may write anywhere
        if path.parent.name == "chapters":
            raise OSError(errno.EACCES, os.strerror(errno.EACCES), str(path))
        write_bytes(path, content)

    (ours / "_toc.yml").write_text("newer")
    write(ours / PAGE, "second")
    steps = folder.write_pages(theirs)
    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_bytes", refuse)
        assert next(steps).startswith(f"Refreshed {theirs / '_toc.yml'}")
        with pytest.raises(RuntimeError) as stop:
            next(steps)
    assert str(stop.value).startswith(f"stopped at {theirs / PAGE}: Permission denied")
    assert upgrade(theirs) == [f"Refreshed {theirs / PAGE}, which you had not edited."]


def test_an_upgrade_that_corrects_only_an_output_is_taken(ours, theirs):
    run_and_save(ours / PAGE)
    assert "Refreshed" in upgrade(theirs)[0]
    assert (theirs / PAGE).read_bytes() == (ours / PAGE).read_bytes()


def test_without_an_upgrade_a_readers_outputs_stay(theirs):
    run_and_save(theirs / PAGE)
    assert upgrade(theirs) == []
    assert "mine" in (theirs / PAGE).read_text()


def test_an_edit_outlives_any_number_of_upgrades(ours, theirs):
    write(theirs / PAGE, "mine")
    assert "the book's own copy" in upgrade(theirs)[0]
    for version in ("second", "second", "third"):
        write(ours / PAGE, version)
        (news,) = upgrade(theirs)
        assert news.startswith(f"Kept your {theirs / PAGE}")
        assert "newer copy" in news
        assert code_of(theirs / PAGE) == "mine"
    write(theirs / PAGE, "first")  # the edit is undone
    assert "Refreshed" in upgrade(theirs)[0]


def test_with_no_record_a_file_that_differs_is_the_readers(ours, theirs):
    (theirs / folder.RECORD).unlink()
    run_and_save(theirs / PAGE)
    for _ in range(2):
        (news,) = upgrade(theirs)
        assert news.startswith(f"Kept your {theirs / PAGE}")
    assert "mine" in (theirs / PAGE).read_text()


def test_a_record_as_release_1_1_wrote_it(ours, theirs):
    files = {PAGE: {"bytes": "0", "wording": "99fa8a0ee73c57d4"}}
    (theirs / folder.RECORD).write_text(json.dumps({"format": 1, "files": files}))
    write(ours / PAGE, "second")
    assert "Refreshed" in upgrade(theirs)[0]


@pytest.mark.parametrize(
    "edit",
    [
        lambda book: book.cells[0].metadata.update(slideshow={"slide_type": "slide"}),
        lambda book: book.cells[0].metadata.update(jupyter={"source_hidden": True}),
        lambda book: book.metadata.update(rise={"theme": "sky"}),
        lambda book: book.metadata.update(
            kernelspec={"name": "mine", "display_name": ""}
        ),
    ],
)
def test_an_edit_to_metadata_is_an_edit(edit, ours, theirs):
    notebook = nbformat.read(theirs / PAGE, as_version=4)
    edit(notebook)
    nbformat.write(notebook, theirs / PAGE)
    write(ours / PAGE, "second")
    assert "Kept your" in upgrade(theirs)[0]
    assert nbformat.read(theirs / PAGE, as_version=4) == notebook


def test_a_readers_other_files_and_links_are_left_alone(ours, theirs):
    (theirs / f"{PAGE}.partial").write_text("mine")
    (theirs / "_toc.yml").unlink()
    (theirs / "_toc.yml").symlink_to("on a disk that is not plugged in")
    write(ours / PAGE, "second")
    assert [news.split()[0] for news in upgrade(theirs)] == [
        "Kept",
        "Refreshed",
    ]
    assert (theirs / "_toc.yml").is_symlink()
    assert (theirs / f"{PAGE}.partial").read_text() == "mine"


def test_a_folder_that_is_up_to_date_is_not_written_to(theirs, monkeypatch):
    monkeypatch.setattr(folder, "write", lambda *_: pytest.fail("it wrote"))
    assert upgrade(theirs) == []


@pytest.mark.parametrize("use", ["none", "edited", "listed"])
def test_a_dropped_page_goes_only_if_it_is_of_no_use(use, ours, theirs):
    if use == "edited":
        write(theirs / PAGE, "mine")
    elif use == "listed":
        (theirs / "_toc.yml").write_text("root: chapters/page")
    (ours / PAGE).unlink()
    assert upgrade(theirs)[-1].startswith("Removed" if use == "none" else "Kept")
    assert (theirs / PAGE).exists() == (use != "none")


@pytest.mark.parametrize("junk", ["", "[]", '{"format": 1, "files": {"_toc.yml": 7}}'])
def test_a_damaged_record_or_notebook_loses_nothing(junk, theirs):
    (theirs / folder.RECORD).write_text(junk)
    (theirs / PAGE).write_text(junk)
    assert "Kept your" in upgrade(theirs)[0]
    assert (theirs / PAGE).read_text() == junk


def test_a_record_from_a_later_release_is_left_alone(theirs):
    record = json.dumps({"format": folder.FORMAT + 1})
    (theirs / folder.RECORD).write_text(record)
    with pytest.raises(RuntimeError, match="a later riddler wrote"):
        upgrade(theirs)
    assert (theirs / folder.RECORD).read_text() == record
