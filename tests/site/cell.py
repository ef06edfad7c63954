"""A `try` cell in a browser, and what the same code does on the desktop."""

import ast
import io
import re
import sys
import traceback
from contextlib import redirect_stdout
from types import ModuleType
from unittest.mock import patch

from playwright.sync_api import expect

ENDED = re.compile("Done|error|Stopped|could not|ran out")
# The text of a <riddler-try>'s output, then each part of its pictures in full.
SHOWN = """(cell) => {
  const output = cell.querySelector(".cell_output").cloneNode(true);
  output.querySelectorAll("button").forEach((copy) => copy.remove());
  const parts = [...output.querySelectorAll(".text_html *")].map((part) => {
    const looks = [...part.attributes].map((a) => `${a.name}=${a.value.trim()}`);
    return [part.localName, ...looks.sort()].join(" ");
  });
  return [output.textContent.replace(/\\s/g, ""), ...parts];
}"""
# A page's stored outputs, without the time that it takes to typeset the page.
STORED = f"""async (name) => {{
  const html = await (await fetch(`${{name}}.html`)).text();
  const page = new DOMParser().parseFromString(html, "text/html");
  return [...page.querySelectorAll("riddler-try")].map({SHOWN});
}}"""
# Quicker than typing and pressing, for a test that runs many cells.
RUN = f"""async (cell, code) => {{
  const status = cell.querySelector("[role=status]");
  cell.querySelector("textarea").value = code;
  cell.querySelector("button").click();
  while (!/{ENDED.pattern}/.test(status.textContent)) {{
    await new Promise((go) => setTimeout(go, 5));
  }}
  const texts = cell.querySelectorAll(".cell_output > *");
  return [...texts].map((part) => part.textContent).join("").trim();
}}"""


class Cell:
    def __init__(self, page, number=0):
        self.element = page.locator("riddler-try").nth(number)
        self.box = self.element.get_by_role("textbox")
        self.status = self.element.get_by_role("status")
        self.output = self.element.locator(".cell_output")

    def press(self, name):
        self.element.get_by_role("button", name=name).click()

    def run(self, code):
        return self.element.evaluate(RUN, code)

    def run_as_it_is(self):
        self.press("Run")
        expect(self.status).to_contain_text(ENDED, timeout=120_000)
        return self.output.inner_text().strip()


def on_the_desktop(code):
    """What plain Python says of some code, laid out as in the page."""
    *steps, last = ast.parse(code).body
    main, said = ModuleType("__main__"), io.StringIO()
    try:
        with redirect_stdout(said), patch.dict(sys.modules, __main__=main):
            exec(compile(ast.Module(steps, []), "cell", "exec"), vars(main))
            exec(compile(ast.Interactive([last]), "cell", "single"), vars(main))
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        for line in dict.fromkeys(f.lineno for f in frames if f.filename == "cell"):
            print(f"Line {line}: {code.splitlines()[line - 1].strip()}", file=said)
        notes = getattr(error, "__notes__", ())
        print(f"{type(error).__name__}: {error}", *notes, sep="\n", file=said)
    return said.getvalue().strip()
