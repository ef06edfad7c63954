"""Cells in the page, against bare Pyodide starting and importing numpy."""

import threading
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from bench.measure import Row, duration
from riddler._site import build
from riddler._site.pdf import printing

ROOT = Path(__file__).parent.parent
SITE = ROOT / "_build" / "html"
REPEATS = 3

BARE = """async (home) => {
  const start = performance.now();
  const worker = new Worker(URL.createObjectURL(new Blob([`
    import { loadPyodide } from "${home}pyodide.mjs";
    const numpy = fetch("${home}numpy.zip").then((found) => found.arrayBuffer());
    const python = await loadPyodide();
    python.unpackArchive(await numpy, "zip");
    python.runPython("import numpy");
    postMessage("ready");
  `], { type: "text/javascript" })), { type: "module" });
  await new Promise((ok, no) => Object.assign(worker, {onmessage: ok, onerror: no}));
  worker.terminate();
  return (performance.now() - start) / 1000;
}"""

RUN = """async (cell) => {
  const start = performance.now(), status = cell.querySelector("[role=status]");
  cell.querySelector("button").click();
  while (!/Done|error|could not/.test(status.textContent))
    await new Promise((go) => setTimeout(go, 5));
  if (status.textContent !== "Done.") throw Error(cell.innerText);
  return [(performance.now() - start) / 1000, cell.dataset.cell.split("/").pop()];
}"""


def compare(browser: Browser, home: str) -> Iterator[Row]:
    def bare() -> float:
        with browser.new_page() as page:  # each new page has an empty cache
            page.goto(f"{home}/chapters/playground.html")
            return float(page.evaluate(BARE, f"{home}/_static/python/"))

    start = min(bare() for _ in range(REPEATS))
    firsts, laters = [], []
    for path in sorted(SITE.glob("chapters/*.html")):
        with browser.new_page() as page:
            page.goto(f"{home}/chapters/{path.name}")
            if cells := page.locator("riddler-try").all():
                firsts.append(cells[0].evaluate(RUN))
                laters += [cell.evaluate(RUN) for cell in cells]
    for case, times, most in (
        ("The slowest first Run of a page", firsts, 2),
        (f"The slowest of {len(laters)} cells after that", laters, 1),
    ):
        taken, cell = max(times)
        measured = f"{taken / start:.2f}× ({duration(taken)} against {duration(start)})"
        yield Row(
            f"{case}, `{cell}`", measured, f"at most {most}×", taken <= most * start
        )


def run() -> Iterator[Row]:
    if not (SITE / "_static" / "python").is_dir():
        raise SystemExit("this part needs the site: run make book while online")
    with (
        build.server(SITE, 0) as server,
        sync_playwright() as playwright,
    ):
        threading.Thread(target=server.serve_forever, daemon=True).start()
        browser = printing.launch(playwright)
        yield from compare(browser, f"http://127.0.0.1:{server.server_port}")
        server.shutdown()
