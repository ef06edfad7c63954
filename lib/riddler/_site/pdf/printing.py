"""Print the built site as PDFs: python -m riddler._site.pdf.printing _build/html"""

import argparse
import io
import os
import shutil
import sys
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from riddler._core import extras
from riddler._core.progress import tracked
from riddler._site.pdf import downloads

if TYPE_CHECKING:
    from playwright.sync_api import Browser, Page, Playwright
    from pypdf import PdfReader

BROWSERS = (
    "chromium-headless-shell",  # twice as quick, for having no windows to set up
    *("chromium", "chromium-browser", "google-chrome", "microsoft-edge"),
    *(
        f"{home}/Applications/{name}.app/Contents/MacOS/{name}"
        for home in ("", "$HOME")
        for name in ("Google Chrome", "Chromium", "Microsoft Edge")
    ),
    *(
        rf"%{home}%\{program}"
        for home in ("ProgramFiles", "ProgramFiles(x86)", "LocalAppData")
        for program in (
            r"Google\Chrome\Application\chrome.exe",
            r"Microsoft\Edge\Application\msedge.exe",
        )
    ),
)
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
]
OLDEST_CHROMIUM = 131  # the first that puts page numbers in the margins
GET_A_BROWSER = (
    f"PDFs need Chrome, Chromium or Edge, version {OLDEST_CHROMIUM} or later. "
    "Get one with, say, `apt-get install chromium` or "
    f"`{sys.executable} -m playwright install chromium`."
)

TEXT_WIDTH = round(156 * 96 / 25.4)  # pixels, between the margins in paper.css

TYPESET = """async () => {
  await window.MathJax?.startup?.promise;
  document.body.getBoundingClientRect();  // a layout, which asks for the fonts
  await document.fonts.ready;
}"""

# CSS can't say either of these, since they depend on heights.
KEEP_TOGETHER = """() => {
  const LAST_PAGE = 70 * 96 / 25.4;  // the least that a chapter's last page holds
  const whole = [], joined = [];
  for (const chapter of document.querySelectorAll(".chapter, .sheet article")) {
    const ending = chapter.getBoundingClientRect().bottom - LAST_PAGE;
    for (const block of chapter.querySelectorAll("p, pre, li, tr, div, section")) {
      const { top, bottom, height } = block.getBoundingClientRect();
      if (top > ending) joined.push(block);
      if (!block.matches("p, pre")) continue;
      // Chromium would leave a widow in a block too short to avoid one by breaking.
      const { orphans, widows, lineHeight } = getComputedStyle(block);
      const short = height / parseFloat(lineHeight) < +orphans + +widows - 0.5;
      if (short || bottom > ending) whole.push(block);
    }
  }
  for (const block of whole) block.style.breakInside = "avoid";
  for (const block of joined) block.style.breakBefore = "avoid";
}"""

# Returns whether any number changed.
NUMBER_PAGES = """(pages) => [...document.querySelectorAll(".page-number")]
  .filter((link) => {
    const before = link.textContent;
    link.textContent = pages[link.hash.slice(1)];
    return link.textContent !== before;
  }).length > 0"""

CONTENTS = """() => [...document.querySelectorAll(".toc a:not(.page-number)")]
  .map((a) => [a.textContent, a.hash.slice(1), a.parentNode.matches(".section")])"""


class CannotPrintError(RuntimeError):
    """Something that the PDFs need is missing. The message says how to get it."""


def make_pdfs(site_folder: str | Path) -> list[Path]:
    """Write the book and its sheets to the built site's pdf/, and link them from it."""
    site = Path(site_folder).resolve()
    if not (site / "genindex.html").is_file():
        raise CannotPrintError(f"There is no site in {site}. Run `make book` first.")
    if lacking := [m for m in ("bs4", "playwright", "pypdf") if not find_spec(m)]:
        advice = extras.how_to_install("pdf")
        raise CannotPrintError(f"PDFs need {' and '.join(lacking)}: {advice}.")
    from playwright.sync_api import sync_playwright

    from riddler._site.pdf.paper import documents

    # The drafts sit beside chapters/, so the pages' relative addresses still hold.
    with sync_playwright() as playwright, TemporaryDirectory(dir=site) as drafts:
        page = launch(playwright).new_page(offline=True)
        page.set_viewport_size({"width": TEXT_WIDTH, "height": 900})
        page.set_default_timeout(0)  # a slow machine is no error
        page.emulate_media(media="print")
        printed = {}
        for download, html in tracked(list(documents(site)), "Printing"):
            draft = Path(drafts) / f"{download.name}.html"
            draft.write_text(html, "utf-8")
            page.goto(draft.as_uri())
            printed[download] = _print(page)

    downloads.withdraw(site)
    folder = site / downloads.FOLDER
    folder.mkdir(exist_ok=True)
    for download, pdf in printed.items():
        (folder / download.name).write_bytes(pdf)
    downloads.offer(site, list(printed))
    return [folder / download.name for download in printed]


def launch(playwright: "Playwright") -> "Browser":
    """The first browser that starts, and is new enough."""
    from playwright.sync_api import Error

    places = (*map(os.path.expandvars, BROWSERS), playwright.chromium.executable_path)
    tried = ""
    for path in filter(None, map(shutil.which, places)):
        try:
            browser = playwright.chromium.launch(executable_path=path, args=QUIET)
        except Error:
            tried += f" {path} would not start."
            continue
        if int(browser.version.partition(".")[0]) >= OLDEST_CHROMIUM:
            return browser
        tried += f" {path} is too old."
        browser.close()
    raise CannotPrintError(GET_A_BROWSER + tried)


def _print(page: "Page") -> bytes:
    """Print, write in the page numbers, and print again until they hold still."""
    from pypdf import PdfReader

    page.evaluate(TYPESET)
    page.evaluate(KEEP_TOGETHER)
    if page.locator(".page-number").count():
        # A proof with no pictures or tags has the same pages, in half the time.
        blank = page.add_style_tag(content="img { visibility: hidden }")
        proof = PdfReader(io.BytesIO(page.pdf(prefer_css_page_size=True)))
        page.evaluate(NUMBER_PAGES, _pages_of(proof))
        blank.evaluate("(style) => style.remove()")
    for _ in range(4):
        pdf = page.pdf(prefer_css_page_size=True, tagged=True)
        reader = PdfReader(io.BytesIO(pdf))
        if not page.evaluate(NUMBER_PAGES, _pages_of(reader)):
            lines = page.evaluate(CONTENTS)
            return _with_bookmarks(reader, lines) if lines else pdf
    raise CannotPrintError("The page numbers would not settle.")


def _pages_of(reader: "PdfReader") -> dict[str, int]:
    """The number of the page that each link's target falls on."""
    return {
        name.removeprefix("/"): (reader.get_destination_page_number(place) or 0) + 1
        for name, place in reader.named_destinations.items()
    }


def _with_bookmarks(reader: "PdfReader", lines: list[tuple[str, str, bool]]) -> bytes:
    """One for each line of the contents. Chromium's own say some titles twice."""
    from pypdf import PdfWriter
    from pypdf.generic import Fit

    writer, places, chapter = (
        PdfWriter(reader, incremental=True),
        reader.named_destinations,
        None,
    )
    writer.add_outline_item(title="Contents", page_number=1)
    for title, target, is_section in lines:
        place = places[f"/{target}"]
        mark = writer.add_outline_item(
            title=title,
            page_number=reader.get_destination_page_number(place),
            parent=chapter if is_section else None,
            fit=Fit.xyz(top=place.top),
            is_open=False,
        )
        chapter = chapter if is_section else mark
    writer.page_mode = "/UseOutlines"
    writer.write(pdf := io.BytesIO())
    return pdf.getvalue()


def main() -> None:
    parser = argparse.ArgumentParser(description="Print the built site as PDFs.")
    parser.add_argument("site", help="the folder of the site, such as _build/html")
    try:
        print(*make_pdfs(parser.parse_args().site), sep="\n")
    except CannotPrintError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit("Interrupted.")


if __name__ == "__main__":
    main()
