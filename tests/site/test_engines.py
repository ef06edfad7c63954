"""The games and the cells again, in Firefox and in WebKit."""

import re
import time

import pytest

from tests.conftest import GAMES
from tests.pages.reading import try_cells
from tests.site import engines
from tests.site.cell import RUN, SHOWN

ENTER, SHIFT = "\ue007", "\ue008"
ALL_GAMES = f"{GAMES[0]}.html?games={','.join(GAMES)}"
TYPESET = """async () => {
  await MathJax.startup.promise;
  return document.querySelectorAll("mjx-container").length;
}"""
WATCH = """() => {
  window.faults = [];
  addEventListener("error", (event) => window.faults.push(event.message));
}"""
FIND = """(selector, game) => {
  const within = game ? document.querySelector(game).stage : document;
  const element = within.querySelector(selector);
  element.scrollIntoView({ block: "center", behavior: "instant" });
  return element;
}"""
# Press a game's controls at random, with seeded luck, and note what it shows.
PLAY = """async (game) => {
  let seed = 7;
  window.matchMedia = () => ({ matches: true }); // as for reduced motion
  const { Math } = window; // the page's own, and not the driver's
  Math.random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const shown = [];
  game.style.display = "none"; // drawing is slow, and only the words are compared
  for (let move = 0; move < 60; move++) {
    const controls = [...game.stage.querySelectorAll("button:enabled, input:enabled")];
    const eager = controls.filter((control) => control.matches(".primary"));
    const pool = eager.length && Math.random() < 0.5 ? eager : controls;
    pool[Math.floor(Math.random() * pool.length)].click();
    await new Promise((go) => setTimeout(go));
    shown.push(game.stage.textContent);
  }
  game.style.display = "";
  return shown;
}"""


@pytest.fixture(scope="module", params=["firefox", "webkit"])
def engine(request, site_url, tmp_path_factory):
    with getattr(engines, request.param)(tmp_path_factory.mktemp("engine")) as engine:
        yield engine


@pytest.fixture
def visit(engine, site_url):
    def visit(address):
        engine.go(f"{site_url}/chapters/{address}")
        engine.call(WATCH)

    yield visit
    assert engine.call("() => window.faults") == []


def text_once(engine, element, pattern):
    for _ in range(1200):
        if re.search(pattern, text := engine.call("(e) => e.textContent", element)):
            return text
        time.sleep(0.1)
    pytest.fail(f"{text!r} never came to match {pattern!r}")


def test_cells(engine, visit, runtime):
    """Every browser runs the same Python, so a cell or two are enough."""
    visit("coinball.html")
    assert engine.call(TYPESET) > 0
    stored = engine.call(
        f"() => [...document.querySelectorAll('riddler-try')].map({SHOWN})"
    )
    parts = ("", "textarea", "[role=status]", "button + button")
    cell, box, status, stop = (engine.call(FIND, f"riddler-try {p}") for p in parts)
    engine.call(RUN, cell, [*try_cells("coinball").values()][1])  # a picture
    assert engine.call(SHOWN, cell) == stored[1]
    assert engine.call(RUN, cell, "x = 1\n1 / 0").startswith("Line 2: 1 / 0")

    engine.call("(box) => { box.value = ''; }", box)
    engine.type(box, f"while True:{ENTER}print(1){SHIFT}{ENTER}")
    text_once(engine, cell, "cut short")
    engine.click(stop)
    text_once(engine, status, "^Stopped.$")
    kept = engine.call("() => Object.values(localStorage).join()")
    assert "while True:\\n    print(1)" in kept


@pytest.fixture(scope="module")
def in_chromium(open_for_all, site_url):
    page = open_for_all(f"{site_url}/chapters/{ALL_GAMES}")
    return {name: page.locator(f"riddler-{name}").evaluate(PLAY) for name in GAMES}


def test_the_games_play_as_they_do_in_chromium(engine, visit, in_chromium):
    visit(ALL_GAMES)
    for puzzle in GAMES:
        played = engine.call(PLAY, engine.call(FIND, f"riddler-{puzzle}"))
        assert len(set(played)) > 15
        assert played == in_chromium[puzzle]

    engine.call("() => localStorage.clear()")
    engine.call("() => document.querySelectorAll('.game').forEach((g) => g.catchUp())")
    markup = "(tag) => document.querySelector(tag).stage.innerHTML"
    for tag in (f"riddler-{puzzle}" for puzzle in GAMES):
        before = engine.call(markup, tag)
        engine.click(engine.call(FIND, "button[data-key]:enabled", tag))
        assert engine.call(markup, tag) != before
