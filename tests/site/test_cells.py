"""A cell's editor, and the edits and links that it keeps."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.pages.reading import try_cells
from tests.site.cell import Cell

pytestmark = pytest.mark.usefixtures("runtime")


@pytest.fixture
def page(open_page):
    return open_page("playground")


def test_an_edit_survives_a_reload_and_reset_restores_the_cell(page):
    cell = Cell(page)
    shipped, stored = cell.box.input_value(), cell.output.inner_text()
    cell.box.fill("# Łukasz’s edit\n")
    page.reload()
    expect(cell.box).to_have_value("# Łukasz’s edit\n")
    expect(cell.element.get_by_text("from before your edit")).to_be_visible()
    cell.press("Reset")
    cell.press("Reset")
    expect(cell.box).to_have_value(shipped)
    assert cell.output.inner_text() == stored
    cell.press("Undo")
    expect(cell.box).to_have_value("# Łukasz’s edit\n")
    cell.press("Reset")
    page.reload()
    expect(cell.box).to_have_value(shipped)


@pytest.mark.parametrize(
    ("stored", "code"),
    [('{"version":1,"code":"1 + 1"}', "1 + 1"), ('{"version":2}', None), ("{", None)],
)
def test_the_format_of_a_saved_edit(page, stored, code):
    key = "riddler-try /some/sub-path/chapters/playground#your-own-question"
    page.evaluate("([key, value]) => localStorage.setItem(key, value)", [key, stored])
    page.reload()
    expect(Cell(page).box).to_have_value(
        code or try_cells("playground")["your-own-question"]
    )
    assert page.evaluate("key => localStorage.getItem(key)", key) == stored


def test_a_browser_that_keeps_nothing_says_so(page):
    page.evaluate("() => { Storage.prototype.setItem = () => { throw Error('full') } }")
    Cell(page).box.fill("1")
    expect(Cell(page).status).to_contain_text("won't keep your edit")


def test_a_link_shows_its_code_and_runs_it_only_when_asked(page, open_page):
    code = "print('70¢ 🐎 </textarea><b>')\n\n"
    Cell(page).box.fill(code)
    Cell(page).press("Copy link")
    link = Cell(page).status.get_by_role("link").get_attribute("href")
    pupil = open_page("playground")
    Cell(pupil).box.fill("my own work")
    for arrive in (lambda: pupil.goto(link), pupil.reload):
        arrive()
        expect(pupil.get_by_text("This code came from a link")).to_be_in_viewport()
        expect(Cell(pupil).box).to_have_value(code)
        expect(Cell(pupil, 1).box).to_have_value("my own work")
        assert not pupil.workers
    with pupil.expect_worker():
        Cell(pupil).press("Run")


def test_the_format_of_a_link(page):
    address = page.url
    page.goto(f"{address}#code-1-5-MSArIDE")
    expect(Cell(page).box).to_have_value("1 + 1")
    for anchor, problem in (
        ("1-5-MSAr", "cut short"),
        ("2-5-MSArIDE", "newer edition"),
    ):
        page.goto(f"{address}#code-{anchor}")
        expect(page.locator(".shared")).to_contain_text(problem)
        expect(page.locator(".shared riddler-try")).to_have_count(0)


@pytest.mark.parametrize("scripts", [True, False])
def test_from_disk_a_cell_shows_its_output_and_how_to_run_it(site, open_page, scripts):
    address = (site / "chapters" / "playground.html").as_uri()
    cell = Cell(open_page(address, java_script_enabled=scripts))
    expect(cell.output).not_to_be_empty()
    expect(cell.element.get_by_text("riddler serve")).to_be_visible()
    expect(cell.element.get_by_role("button", name="Run")).to_have_count(0)


def other_tab(page):
    tab = page.context.new_page()
    tab.goto(page.url)
    return Cell(tab)


def test_two_tabs_lose_nothing(page):
    older, newer = Cell(page), other_tab(page)
    newer.box.fill("an hour's work")
    expect(older.box).to_have_value("an hour's work")
    older.press("Reset")
    newer.element.page.reload()
    newer.press("Undo")
    expect(newer.box).to_have_value("an hour's work")


def test_a_tab_that_missed_an_edit_keeps_it_for_undo(page):
    key = "riddler-try /some/sub-path/chapters/playground#your-own-question"
    page.evaluate('key => localStorage[key] = \'{"version":1,"code":"theirs"}\'', key)
    cell = Cell(page)
    cell.box.fill("mine")
    for code in ("theirs", "mine"):
        cell.press("Undo")
        expect(cell.box).to_have_value(code)


def test_undo_outlasts_a_run_and_a_reload(page):
    cell = Cell(page)
    cell.box.fill("mine")
    cell.press("Reset")
    cell.press("Run")
    expect(cell.element.get_by_role("button", name="Undo")).to_be_visible()
    page.reload()
    cell.press("Undo")
    expect(cell.box).to_have_value("mine")


def test_an_edit_to_a_links_code_outlives_the_link(page):
    address = page.url
    page.goto(f"{address}#code-1-5-MSArIDE")
    Cell(page).box.fill("1 + 2")
    page.goto(f"{address}#good-to-know")
    page.reload()
    expect(Cell(page).box).to_have_value("1 + 2")
    page.goto(f"{address}#code-1-5-MSArIDE")
    expect(page.locator("riddler-try")).to_have_count(len(try_cells("playground")) + 1)
    Cell(page).press("Reset")
    page.goto(address)
    expect(page.locator("riddler-try")).to_have_count(len(try_cells("playground")))


@pytest.mark.parametrize(
    ("page_then", "cell"),
    [("horses_plans", "sort-five-horses"), ("horses_beyond", "draw-the-growth")],
)
def test_an_edit_outlives_its_cell_and_its_page(page, site_url, page_then, cell):
    key = f"riddler-try {urlsplit(site_url).path}/chapters/{page_then}#{cell}"
    edit = '{"version": 1, "code": "print(6 * 7)"}'
    page.evaluate("([key, edit]) => localStorage.setItem(key, edit)", [key, edit])
    page.goto(f"{site_url}/chapters/{page_then}.html#exercises")
    page.wait_for_url("**/horses_beyond.html#exercises")
    expect(page.get_by_text("no longer in the book")).to_be_visible()
    expect(Cell(page).box).to_have_value("print(6 * 7)")
    Cell(page).press("Reset")
    page.reload()
    expect(page.locator("riddler-try")).to_have_count(len(try_cells("horses_beyond")))


def test_lines_are_numbered(page):
    Cell(page).box.fill("a\nb\nc")
    expect(page.locator(".numbers").first).to_have_attribute("data-lines", "1\n2\n3")
