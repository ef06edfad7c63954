"""Finding things on the site: search, the contents, the reference and the downloads."""

import re
import subprocess
import sys
import zipfile
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tests.conftest import PUZZLES

PHONE = 390


@pytest.fixture
def search(open_page, site, site_url):
    def search(query, from_disk=False, **options):
        root = site.as_uri() if from_disk else site_url
        page = open_page(f"{root}/search.html?{urlencode({'q': query})}", **options)
        expect(page.locator("#search-results").get_by_role("status")).not_to_be_empty()
        return page, page.locator("ul.search li")

    return search


def test_a_word_is_found_however_it_is_spelt(search):
    page, results = search("Daily Doubles")
    expect(results.locator("mark").first).to_have_text("Daily")
    for spellings in (
        "spin-off|spinoff",
        "566,400|$566400",
        "70¢|70 cents",
        "adversary|adversaries",
    ):
        found = []
        for query in spellings.split("|"):
            page.goto(f"{page.url.partition('?')[0]}?{urlencode({'q': query})}")
            expect(results.first).to_be_visible()
            found.append(results.get_by_role("link").all_inner_texts())
        assert found[0] == found[1]


@pytest.mark.parametrize(
    ("query", "marked"),
    [
        ("70 cents", "70¢"),
        ("coinball.solve", r"coinball\.solve"),
        ("backward induction", "backward"),
    ],
)
def test_a_result_lands_on_its_passage_and_marks_it(query, marked, search):
    page, results = search(query, width=PHONE)
    results.first.get_by_role("link").click()
    page.wait_for_url("**/chapters/**")
    page.evaluate("window.MathJax?.startup?.promise")
    words = re.compile(f"^{marked}$", re.I)
    marks = page.locator("article mark").filter(has_text=words)
    expect(marks.first).to_be_attached()
    in_view = """() => [...document.querySelectorAll("article mark")].some((mark) => {
      const box = mark.getBoundingClientRect();
      return mark.checkVisibility() && box.top > 60 && box.bottom < innerHeight;
    })"""
    page.wait_for_function(in_view)


def test_a_folded_answer_is_not_quoted_but_opens_on_arrival(search):
    page, results = search("566,400", from_disk=True)
    folded = results.filter(has=page.locator(".folded")).first
    expect(folded).not_to_contain_text("566,400")
    folded.get_by_role("link").click()
    expect(page.locator("details[open] mark").first).to_be_in_viewport()


def test_excerpts_quote_the_passage_and_not_the_contents(search, audit):
    page, results = search("spin-off", color_scheme="dark")
    quoted = results.locator("p:not(.folded)").all_inner_texts()
    assert len(quoted) > 1
    assert "spin-off" in quoted[0].lower()
    assert not [text for text in quoted if re.search(r"Contents|\\[a-z(]", text)]
    audit(page, ".bd-search-container")


@pytest.mark.parametrize("query", ["66,400", "<b>zebra</b> (.*", "566,40"])
def test_what_is_not_there_is_not_found(query, search):
    page, results = search(query)
    expect(results).to_have_count(0)
    expect(page.locator("#search-results")).to_contain_text(f"matches “{query}”")


def test_the_contents_drawer_closes_after_a_tap(open_page):
    page = open_page(next(iter(PUZZLES)), width=PHONE, has_touch=True)
    page.locator(".secondary-toggle:visible").tap()
    link = page.locator("dialog[open] a[href^='#']:visible").nth(4)
    section = page.locator(link.get_attribute("href"))
    link.tap()
    expect(page.locator("dialog[open]")).to_have_count(0)
    expect(section).to_be_focused()
    expect(section.locator("h2, h3").first).to_be_in_viewport()


def test_a_card_shows_the_keyboards_focus(open_page):
    page = open_page("index")
    card = page.locator(".puzzles li").nth(1)
    expect(card).to_have_css("outline-style", "none")
    page.locator(".puzzles li a").first.focus()
    page.keyboard.press("Tab")
    expect(card).to_have_css("outline-style", "solid")


@pytest.mark.parametrize("name", ["coinball", "reference"])
def test_wrapped_code_goes_on_to_the_right_of_its_indent(name, open_page):
    page = open_page(name, width=320)
    shifts = page.locator(".code-line").evaluate_all("""(all) => all.flatMap((line) => {
      const range = new Range();
      range.selectNodeContents(line);
      const boxes = [...range.getClientRects()].filter((box) => box.width);
      const later = boxes.filter((box) => box.top > boxes[0].top + 8);
      const walker = document.createTreeWalker(line, NodeFilter.SHOW_TEXT);
      while (walker.nextNode() && !/\\S/.test(walker.currentNode.data));
      range.setStart(walker.currentNode, walker.currentNode.data.search(/\\S/));
      return later.map((box) => box.left - range.getClientRects()[0].left);
    })""")
    assert len(shifts) > 5
    assert min(shifts) > 0
    assert page.locator("riddler-try .code-line").count() == 0


def test_the_copy_button_gives_code_that_runs(open_page):
    page = open_page("reference", permissions=["clipboard-read", "clipboard-write"])
    entry = page.locator("#coinball-evaluate")
    entry.locator(".highlight").first.hover()
    entry.locator(".copybtn").first.click()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert "coinball.evaluate(" in copied
    subprocess.run([sys.executable, "-c", copied], check=True)


def test_the_wheel_that_the_commands_name_is_the_one_offered(open_page):
    page = open_page("jupyter")
    with page.expect_download() as wheel:
        page.get_by_role("link", name=re.compile("the book.s package")).click()
    name = wheel.value.suggested_filename
    expect(page.locator("article pre").first).to_contain_text(f'"./{name}[lab]"')
    with page.expect_download() as notebooks:
        page.get_by_role("link", name="as a zip file").click()
    for download in (wheel, notebooks):
        names = " ".join(zipfile.ZipFile(download.value.path()).namelist())
        assert all(f"chapters/{puzzle}.ipynb" in names for puzzle in PUZZLES)
        assert "chapters/images/horses.svg" in names


@pytest.mark.parametrize("start", ["search.html", "chapters/horses.html"])
def test_the_footer_leads_to_the_licence(start, open_page, site_url):
    page = open_page(f"{site_url}/{start}")
    page.locator("footer").get_by_role("link", name="MIT licence").click()
    expect(page.locator("article.bd-article")).to_contain_text("free of charge")
