"""Seeded property tests, and a browser on the built site."""

import os
import re
import sys
import threading
from collections import defaultdict
from contextlib import ExitStack, contextmanager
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
    """Serve under a sub-path only, and let browsers cache, as GitHub Pages does."""

    def send_header(self, name, value):
        super().send_header(name, "max-age=600" if name == "Cache-Control" else value)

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


class Tabs:
    """Tabs to lend. A used one has the theme compiled, and loads in half the time."""

    def __init__(self, browser, site, site_url):
        self.browser, self.on_disk, self.served = browser, site.as_uri(), site_url
        self.idle = defaultdict(list)

    def new(self, options):
        # Any outside request ends at our own server, which has nothing for it.
        proxy = {"server": self.served.removesuffix(SUB_PATH), "bypass": "127.0.0.1"}
        context = self.browser.new_context(proxy=proxy, **options)
        context.add_init_script(UNHURRIED)
        return context.new_page()

    @contextmanager
    def lend(self, address, options):
        root = self.on_disk if address.startswith("file:") else self.served
        idle = self.idle[root, repr(options)]
        page = idle.pop() if idle else self.new(options)
        yield page
        if not page.url.startswith(root):
            page.context.close()
            return
        for other in set(page.context.pages) - {page}:
            other.close()
        page.unroute_all()
        page.context.unroute_all()
        page.goto(f"{root}/_static/icon.svg")  # where no script can save any more
        page.evaluate("localStorage.clear(), sessionStorage.clear()")
        page.mouse.move(0, 0)
        idle.append(page)


@pytest.fixture(scope="session")
def tabs(browser, site, site_url):
    return Tabs(browser, site, site_url)


@contextmanager
def opener(tabs):
    """Open a page by name or address. A console error or outside request fails."""
    problems = []

    def note_request(request):
        if re.match(r"https?://(?!127\.0\.0\.1:)", request.url):
            problems.append(f"outside request: {request.url}")

    def note_message(message):
        where = message.location["url"]
        if message.type == "error" and not any(a in where for a in open_page.broken):
            problems.append(f"console: {message.text} ({where})")

    def open_page(
        name, width=1280, color_scheme="light", reduced_motion="reduce", **options
    ):
        address = name if "://" in name else f"{tabs.served}/chapters/{name}.html"
        page = stack.enter_context(tabs.lend(address, options))
        page.set_viewport_size({"width": width, "height": 900})
        page.emulate_media(
            media="null", color_scheme=color_scheme, reduced_motion=reduced_motion
        )
        for source, event, note in (
            (page.context, "request", note_request),
            (page, "console", note_message),
            (page, "pageerror", lambda error: problems.append(f"script: {error}")),
        ):
            source.on(event, note)
            stack.callback(source.remove_listener, event, note)
        page.goto(address)
        return page

    open_page.broken = set()  # addresses that a test makes fail on purpose
    with ExitStack() as stack:
        yield open_page
    assert problems == []


@pytest.fixture
def open_page(tabs):
    with opener(tabs) as open_page:
        yield open_page


@pytest.fixture(scope="module")
def open_for_all(tabs):
    """As `open_page`, for a page that a file's tests share."""
    with opener(tabs) as open_page:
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
