"""Seeded property tests, and a browser on the built site."""

import os
import re
import sys
import threading
from contextlib import contextmanager
from functools import cache, partial
from http.server import ThreadingHTTPServer
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from bs4 import BeautifulSoup
from hatchling.builders.wheel import WheelBuilder
from hypothesis import settings
from playwright.sync_api import expect, sync_playwright

from riddler._contents import puzzles
from riddler._site.build import Handler
from riddler._site.pdf import printing

os.environ["MPLBACKEND"] = "agg"
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
expect.set_options(timeout=30_000)

ROOT = Path(__file__).parent.parent
PUZZLES = {puzzle.name: puzzle for puzzle in puzzles(ROOT)}
GAMES = [name for name, puzzle in PUZZLES.items() if puzzle.has("play")]
SUB_PATH = "/some/sub-path"
# A test clicks faster than a person, and a game would take that for double taps.
UNHURRIED = """{
  const { get } = Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp");
  Object.defineProperty(PointerEvent.prototype, "timeStamp", {
    get() { return get.call(this) * (this.detail && !window.hurried ? 1000 : 1); },
  });
}"""
SETTLE = """document.getAnimations()
  .filter((a) => a.effect.getComputedTiming().endTime < Infinity)
  .forEach((a) => a.finish())"""


def missing(advice):
    """Skip on a reader's machine, but never in CI."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(advice)


@pytest.fixture(autouse=True)
def _close_figures():
    yield
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close("all")


@pytest.fixture(scope="session")
def wheel(tmp_path_factory):
    folder = str(tmp_path_factory.mktemp("wheel"))
    (path,) = WheelBuilder(str(ROOT)).build(directory=folder, versions=["standard"])
    return Path(path)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        try:
            yield printing.launch(playwright)
        except printing.CannotPrintError as error:
            missing(str(error))


@pytest.fixture(scope="session")
def site():
    folder = Path(os.environ.get("RIDDLER_SITE", ROOT / "_build" / "html"))
    if not (folder / "index.html").exists():
        missing("The site is not built. Run `make book`.")
    return folder.resolve()


@cache
def games_alone(site, names):
    """A chapter with nothing to read or typeset, but these puzzles' games."""
    page, *others = (
        BeautifulSoup((site / f"chapters/{name}.html").read_bytes(), "html.parser")
        for name in names
    )
    cells = [
        whole.select_one(f"riddler-{name}").find_parent(class_="cell").extract()
        for whole, name in zip([page, *others], names, strict=True)
    ]
    page.article.clear()
    room = [page.new_tag("div", style="height: 100vh") for _ in range(2)]
    page.article.extend([room[0], *cells, room[1]])
    slow = "[src*=mathjax], [src*=fontawesome], [src*='try/'], #pst-page-toc-nav"
    for part in page.select(slow):
        part.decompose()
    return page.encode()


class SubPathHandler(Handler):
    """Serve under a sub-path only, as GitHub Pages does."""

    def translate_path(self, path):
        inside = path.startswith(SUB_PATH)
        return super().translate_path(path.removeprefix(SUB_PATH)) if inside else ""

    def do_GET(self):
        if not (games := self.path.partition("?games=")[2]):
            return super().do_GET()
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(games_alone(Path(self.directory), tuple(games.split(","))))


@pytest.fixture(scope="session")
def site_url(site):
    handler = partial(SubPathHandler, directory=site)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}{SUB_PATH}"
        server.shutdown()


@pytest.fixture(scope="session")
def runtime(site):
    folder = site / "_static" / "python"
    if not folder.is_dir():
        missing("The site was built offline, without Python. Run `make book` online.")
    return folder


@contextmanager
def opener(browser, site_url):
    """Open a page by name or address. A console error or outside request fails."""
    contexts, problems = [], []

    def refuse(route):
        problems.append(f"outside request: {route.request.url}")
        route.abort()

    def note(message):
        where = message.location["url"]
        if message.type == "error" and not any(a in where for a in open_page.broken):
            problems.append(f"console: {message.text} ({where})")

    def open_page(name, width=1280, **options):
        options = {"reduced_motion": "reduce", **options}
        context = browser.new_context(
            viewport={"width": width, "height": 900}, **options
        )
        contexts.append(context)
        context.add_init_script(UNHURRIED)
        context.route(re.compile(r"^https?://(?!127\.0\.0\.1:)"), refuse)
        page = context.new_page()
        page.on("console", note)
        page.on("pageerror", lambda error: problems.append(f"script: {error}"))
        page.goto(name if "://" in name else f"{site_url}/chapters/{name}.html")
        return page

    open_page.broken = set()  # addresses that a test makes fail on purpose
    yield open_page
    for context in contexts:
        context.close()
    assert problems == []


@pytest.fixture
def open_page(browser, site_url):
    with opener(browser, site_url) as open_page:
        yield open_page


@pytest.fixture(scope="module")
def open_for_all(browser, site_url):
    """As `open_page`, for a page that a file's tests share."""
    with opener(browser, site_url) as open_page:
        yield open_page


@pytest.fixture
def open_game(open_page, site_url):
    """A chapter's game. Takes `width` and Playwright's context options."""

    def open_game(puzzle, **options):
        address = f"{site_url}/chapters/{puzzle}.html?games={puzzle}"
        game = open_page(address, **options).locator(f"riddler-{puzzle}")
        expect(game.locator(".stage")).to_be_visible()
        return game

    return open_game


@pytest.fixture(scope="session")
def audit():
    """Fail on any serious accessibility finding in the page's own content."""
    axe = Axe()

    def audit(page, within="article.bd-article"):
        page.evaluate(SETTLE)  # or a fold may be caught as it fades in
        # Preloading would fetch imported style sheets from the wrong folder.
        options = {"resultTypes": ["violations"], "preload": False}
        found = axe.run(page, context=within, options=options)
        serious = [
            f"{violation['id']}: {node['html'][:150]} {node['failureSummary']}"
            for violation in found.response["violations"]
            if violation["impact"] in ("serious", "critical")
            for node in violation["nodes"]
        ]
        assert not serious, "\n".join([page.url, *serious[:8]])

    return audit
