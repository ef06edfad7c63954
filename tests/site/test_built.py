"""Every built page. `open_page` also fails on console errors and outside requests."""

import json
import re
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urldefrag, urlparse

import pytest
from playwright.sync_api import expect

from tests.conftest import GAMES, opener
from tests.pages.exercises import exercises, stated
from tests.pages.reading import try_cells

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


LOOK = """function look(e) {
  return e ? `${look(e.parentElement)} ${e.tagName}.${e.getAttribute("class")}` : "";
}"""

# The theme's links, folds and buttons differ only in their words, so Tab tries one of
# each look. It still stops at every box, and everywhere in a game, form or slider.
SKIP_REPEATS = f"""() => {{
  const look = {LOOK}, seen = new Set();
  for (const stop of document.querySelectorAll("a, summary, .copybtn")) {{
    if (seen.has(look(stop))) stop.tabIndex = -1;
    else seen.add(look(stop));
  }}
}}"""

# Notes each stop that Tab takes the focus from, even inside a game or a slider.
WATCH_FOCUS = """() => {
  const inner = (e) => e.shadowRoot?.activeElement ?? e;
  const ends = ["prepend", "append"].map((side) => {
    const end = document.createElement("button");
    document.body[side](end);
    return end;
  });
  document.querySelector("#pst-back-to-top").remove(); // it comes and goes
  const numbers = new Map(ends.map((end, number) => [end, number]));
  window.stops = [];
  addEventListener("keydown", ({ key }) => {
    const now = inner(document.activeElement);
    if (!numbers.has(now)) numbers.set(now, numbers.size);
    if (key === "Tab") stops.push([numbers.get(now), now.outerHTML.slice(0, 120)]);
  }, true);
  window.startFrom = (end) => (stops.length = 0, ends[end].focus());
}"""


# An audit is slow for each run of words. Of parts that differ only in those, one is
# enough. The smallest go first, which leaves more of the larger ones alike.
THIN_OUT = rf"""() => {{
  const look = {LOOK};
  const markup = (e) => e.outerHTML.replace(/>\s*[^<\s][^<]*/g, ">words");
  const thin = (parts, kind) => {{
    const seen = new Set();
    for (const part of document.querySelectorAll(`article :is(${{parts}})`)) {{
      const key = look(part) + kind(part).replace(/codecell\d+/g, "");
      if (seen.has(key)) part.remove();
      else seen.add(key);
    }}
  }};
  // axe doesn't judge the contrast of a single character.
  const ink = (e) => e.style.cssText + (e.textContent.trim().length > 1);
  thin("pre span:not(:has(*)), :is(p, li) > :is(code, .math)", ink);
  thin("mjx-assistive-mml *", () => "");
  thin("svg text", (e) => markup(e).replace(/ [xy]=".*?"/g, ""));
  for (const parts of [".code-line", "p", "li, tr, .highlight"]) thin(parts, markup);
}}"""
CHECK = """(form, answers) => answers.map((answer) => {
  form.querySelector("input").value = answer;
  form.querySelector("button").click();
  form.reset();
  return form.querySelector("[role=status]").textContent;
})"""


def unfolded(page):
    page.evaluate("window.MathJax?.startup?.promise")
    page.evaluate(
        "document.querySelectorAll('article details').forEach(d => d.open = true)"
    )
    page.evaluate("document.fonts.ready.then(() => {})")
    return page


@cache
def anchors(path):
    return set(re.findall(r'id="(.*?)"', path.read_text("utf-8")))


def dead_links(page, site):
    links = page.eval_on_selector_all("a[href]", "links => links.map(a => a.href)")
    for link in sorted(set(links)):
        address, anchor = urldefrag(link)
        if address.startswith("file:"):
            path = Path(unquote(urlparse(address).path))
            if not (path.is_file() and path.is_relative_to(site)) or (
                anchor and unquote(anchor) not in anchors(path)
            ):
                yield link


@pytest.fixture(scope="module", params=PAGES)
def name(request):
    return request.param


@pytest.fixture(scope="module")
def opened(name, tabs, site):
    """Each page is opened once, from disk, where a wrong address is surest to fail."""
    with opener(tabs) as open_page:
        yield open_page((site / "chapters" / f"{name}.html").as_uri(), width=PHONE)


@pytest.fixture
def page(opened):
    opened.set_viewport_size({"width": PHONE, "height": 640})
    opened.emulate_media(media="screen", color_scheme="light")
    return opened


def test_tab_goes_from_top_to_bottom_and_shift_tab_comes_back(page):
    page.evaluate("window.MathJax?.startup?.promise")
    page.evaluate(SKIP_REPEATS)
    page.evaluate(WATCH_FOCUS)
    routes = []
    for start, end, key in ((0, 1, "Tab"), (1, 0, "Shift+Tab")):
        (page.keyboard.down if start else page.keyboard.up)("Shift")
        page.evaluate("startFrom", start)
        numbers = []
        while end not in numbers:
            for _ in range(5):
                page.keyboard.down("Tab")
            stops = page.evaluate("stops")
            numbers = [number for number, _ in stops]
            numbers = numbers[: numbers.index(end) + 1] if end in numbers else numbers
            assert len(set(numbers)) == len(numbers), f"{key} sticks at {stops[-1][1]}"
        routes.append(numbers[1:-1])
    page.keyboard.up("Shift")
    assert len(routes[0]) > 5
    # A block that scrolls sideways becomes a stop when the theme gets round to it.
    assert [n for n in routes[1] if n in routes[0]] == routes[0][::-1]


def test_each_box_takes_its_own_result_and_no_other(name, page):
    for exercise in exercises(name) if name in NOTEBOOKS else ():
        shown = page.locator(f"#exercise-{exercise.number}")
        assert shown.locator("summary").all_inner_texts() == ["Hint", "Solution"]
        assert shown.locator("details[open]").count() == 0
        assert shown.locator("form").count() == len(exercise.results)
        for result in exercise.results:
            typed = [str(3 * abs(stated(result)[0]) + 17), result]
            if scale := re.search(r"how many (\w+illion)", exercise.question):
                typed.append(f"{result} {scale[1]}")
            wrong, *right = shown.locator("form").evaluate(CHECK, typed)
            assert "not it" in wrong
            assert set(right) == {"That's right."}


def test_its_cells_and_its_notebook_are_as_they_were_written(name, page, site):
    if name in NOTEBOOKS:
        link = page.get_by_role("link", name="Download this notebook")
        offered = site / "chapters" / link.get_attribute("href")
        assert offered.read_bytes() == (CHAPTERS / offered.name).read_bytes()
        assert offered.stem == name
        code = page.locator("riddler-try textarea").evaluate_all(
            "(boxes) => boxes.map((box) => box.value)"
        )
        assert code == list(try_cells(name).values())
    if name in GAMES:
        expect(page.locator(f"riddler-{name} .stage")).to_be_visible()
    page.set_viewport_size({"width": 360, "height": 640})
    too_wide = "(frames) => frames.filter((f) => f.scrollWidth > f.clientWidth).length"
    assert page.locator(".editor").evaluate_all(too_wide) == 0


def test_no_button_leads_off_the_site(opened):
    assert opened.locator(".bd-header-article a[href^='http']").count() == 0


def test_it_is_whole_and_fits_a_screen_and_a_sheet(page, site):
    unfolded(page)
    assert not list(dead_links(page, site))
    assert page.locator("mjx-merror, .math:not(:has(mjx-container))").count() == 0
    assert page.locator("mjx-mtext[style*='red']").count() == 0, "an unknown macro"
    assert not re.findall(
        r".{0,20}(?:\\[a-z(\[$]|\$[^\d\s]|\*\*).{0,20}", page.evaluate(PROSE)
    )
    for image in page.locator("article img").all():
        assert len(image.get_attribute("alt").split()) >= 8
        assert image.evaluate("image => image.naturalWidth") > 0

    for width in (PHONE, SMALL_PHONE, 1280):
        page.set_viewport_size({"width": width, "height": 640})
        assert not page.evaluate(TOO_WIDE), f"at {width} px"
    page.set_viewport_size({"width": SHEET, "height": 640})
    page.emulate_media(media="print")
    assert not page.evaluate(TOO_WIDE), "clipped in print"
    expect(page.locator("article.bd-article h1")).to_be_visible()


def test_it_is_accessible(name, page, audit):
    """The pages share their colours, so a few do for the light ones."""
    unfolded(page).evaluate(THIN_OUT)
    if name in ("index", "coinball", "horses_goals"):
        audit(page)
    page.emulate_media(color_scheme="dark")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    audit(page)


@pytest.mark.parametrize("added", ["index", "genindex", "search"])
def test_the_pages_that_sphinx_adds(added, site, open_page):
    page = open_page((site / f"{added}.html").as_uri() + "#sources")
    expect(page.locator("h1:visible")).to_have_count(1)
    page.wait_for_load_state()
    assert page.url.endswith("#sources")
    assert not list(dead_links(page, site))


def test_the_menu_works_on_a_phone(open_page):
    page = open_page("index", width=PHONE)
    page.locator(".primary-toggle:visible").click()
    page.get_by_role("link", name="Answers", exact=True).click()
    expect(page.locator("article h1")).to_contain_text("Answers")


def test_search_works_on_a_phone(site, open_page):
    page = open_page((site / "chapters" / "index.html").as_uri(), width=PHONE)
    page.locator(".bd-header-article .search-button__button").click()
    page.keyboard.type("adversary")
    page.keyboard.press("Enter")
    page.wait_for_url("**/search.html*")
    page.locator("ul.search a[href*='horses']").first.click()
    page.wait_for_url("**/horses*")
    expect(page.locator("article.bd-article")).to_contain_text("adversary")


def test_a_notebook_can_be_downloaded(open_page):
    page = open_page("answers", java_script_enabled=False)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download this notebook").click()
    assert download.value.suggested_filename == "answers.ipynb"


@pytest.mark.parametrize("file", ["notices.txt", "fonts/LICENSE.txt"])
def test_a_licence_reads_rightly_from_a_server_that_names_no_charset(
    file, site, open_page
):
    page = open_page("licence", java_script_enabled=False)
    body = (site / "_static" / file).read_bytes()
    page.route("**/*.txt", lambda r: r.fulfill(body=body, content_type="text/plain"))
    page.goto(page.url.replace("chapters/licence.html", f"_static/{file}"))
    expect(page.locator("body")).to_contain_text("© 2014 - 2021 Adobe")


@pytest.mark.parametrize("puzzle", GAMES)
def test_a_game_is_small_and_has_a_fallback(puzzle, open_page):
    game = open_page(puzzle, java_script_enabled=False).locator(f"riddler-{puzzle}")
    expect(game.locator(".fallback")).to_be_visible()
    assert len(game.inner_text().split()) > 40
    data = game.locator("script").text_content()
    assert json.loads(data)
    assert len(data.encode()) < 300_000
