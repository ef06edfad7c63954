"""Every built page. `open_page` also fails on console errors and outside requests."""

import json
import re
from pathlib import Path
from urllib.parse import unquote, urldefrag, urlparse

import pytest
from playwright.sync_api import expect

from riddler._answer import PUZZLES
from tests.conftest import GAMES

CHAPTERS = Path(__file__).parents[2] / "chapters"
NOTEBOOKS = sorted(path.stem for path in CHAPTERS.glob("*.ipynb"))
PAGES = NOTEBOOKS + sorted(path.stem for path in CHAPTERS.glob("*.md"))

PHONE = 390
SMALL_PHONE = 320
SHEET = 700  # A4 less its margins, in CSS pixels

TOO_WIDE = """() => [...document.querySelectorAll("html, article *")]
  .flatMap((e) => [e, ...(e.shadowRoot?.querySelectorAll("*") ?? [])])
  .filter((e) => e.clientWidth > 1 && e.scrollWidth > e.clientWidth + 2)
  .filter((e) => e.matches("html") || getComputedStyle(e).overflowX !== "visible")
  .filter((e) => !e.closest("mjx-container, svg, .editor"))
  .map((e) => `${e.tagName} ${e.className}: ${e.textContent.trim().slice(0, 60)}`)"""

PROSE = """() => {
  const copy = document.querySelector("article.bd-article").cloneNode(true);
  const literal = "pre, code, textarea, script, style, svg, mjx-container, .sig";
  copy.querySelectorAll(literal).forEach((e) => e.remove());
  return copy.textContent;
}"""


def unfolded(page):
    page.evaluate("window.MathJax?.startup?.promise")
    page.evaluate(
        "document.querySelectorAll('article details').forEach(d => d.open = true)"
    )
    page.evaluate("document.fonts.ready.then(() => {})")
    return page


def dead_links(page, site):
    links = page.eval_on_selector_all("a[href]", "links => links.map(a => a.href)")
    for link in sorted(set(links)):
        address, anchor = urldefrag(link)
        if address.startswith("file:"):
            path = Path(unquote(urlparse(address).path))
            if not (path.is_file() and path.is_relative_to(site)) or (
                anchor and f'id="{unquote(anchor)}"' not in path.read_text("utf-8")
            ):
                yield link


@pytest.mark.parametrize("name", PAGES)
def test_a_page_from_disk_wide_and_light(name, site, open_page, audit):
    page = unfolded(open_page((site / "chapters" / f"{name}.html").as_uri()))
    assert not list(dead_links(page, site))
    assert not page.evaluate(TOO_WIDE)

    assert page.locator("mjx-merror, .math:not(:has(mjx-container))").count() == 0
    assert page.locator("mjx-mtext[style*='red']").count() == 0, "an unknown macro"
    assert not re.findall(
        r".{0,20}(?:\\[a-z(\[$]|\$[^\d\s]|\*\*).{0,20}", page.evaluate(PROSE)
    )

    for image in page.locator("article img").all():
        assert len(image.get_attribute("alt").split()) >= 8
        assert image.evaluate("image => image.naturalWidth") > 0
    audit(page)

    page.set_viewport_size({"width": SHEET, "height": 1000})
    page.emulate_media(media="print")
    assert not page.evaluate(TOO_WIDE), "clipped in print"
    expect(page.locator("article.bd-article h1")).to_be_visible()


@pytest.mark.parametrize("name", PAGES)
def test_a_page_under_a_sub_path_on_a_phone_in_the_dark(name, open_page, audit):
    page = unfolded(open_page(name, width=PHONE, color_scheme="dark"))
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    assert not page.evaluate(TOO_WIDE)
    audit(page)
    page.set_viewport_size({"width": SMALL_PHONE, "height": 640})
    assert not page.evaluate(TOO_WIDE), f"at {SMALL_PHONE} px"


@pytest.mark.parametrize("name", ["index", "genindex", "search"])
def test_the_pages_that_sphinx_adds(name, site, open_page):
    page = open_page((site / f"{name}.html").as_uri())
    expect(page.locator("h1:visible")).to_have_count(1)
    assert not list(dead_links(page, site))


def test_no_button_leads_off_the_site(open_page):
    page = open_page(PUZZLES[0])
    assert page.locator(".bd-header-article a[href^='http']").count() == 0


def test_the_menu_works_on_a_phone(open_page):
    page = open_page("index", width=PHONE)
    page.locator(".primary-toggle:visible").click()
    page.get_by_role("link", name="Answers", exact=True).click()
    expect(page.locator("article h1")).to_contain_text("Answers")


@pytest.mark.parametrize("from_disk", [False, True])
def test_search_works_on_a_phone(from_disk, site, open_page):
    front = (site / "chapters" / "index.html").as_uri() if from_disk else "index"
    page = open_page(front, width=PHONE)
    page.locator(".bd-header-article .search-button__button").click()
    page.keyboard.type("adversary")
    page.keyboard.press("Enter")
    page.wait_for_url("**/search.html*")
    page.locator("ul.search a[href*='horses']").first.click()
    page.wait_for_url("**/horses*")
    expect(page.locator("article.bd-article")).to_contain_text("adversary")


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_a_notebook_can_be_downloaded(name, open_page):
    page = open_page(name, java_script_enabled=False)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download this notebook").click()
    assert download.value.suggested_filename == f"{name}.ipynb"
    assert (
        download.value.path().read_bytes() == (CHAPTERS / f"{name}.ipynb").read_bytes()
    )


@pytest.mark.parametrize("puzzle", GAMES)
def test_a_game_is_small_and_has_a_fallback(puzzle, open_page):
    game = open_page(puzzle, java_script_enabled=False).locator(f"riddler-{puzzle}")
    expect(game.locator(".fallback")).to_be_visible()
    assert len(game.inner_text().split()) > 40
    data = game.locator("script").text_content()
    assert json.loads(data)
    assert len(data.encode()) < 300_000
