"""The games and the cells again, in Firefox, which Playwright can't drive."""

import re
import shutil
import socket

import pytest
from marionette_driver import By, Wait
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette

from riddler._answer import PUZZLES
from tests.conftest import missing
from tests.pages import NOTEBOOKS, SHOWN, try_cells

WATCH = "window.faults = []; addEventListener('error', (e) => faults.push(e.message))"
FIRST_MOVE = {
    "jeopardy": "[data-key='Hint']",
    "coinball": "[data-key='Rush for 1']",
    "horses": "[data-key='Horse 1']",
    "showcase": ".primary",
}
# Press a game's controls at random, with seeded luck, and note what it shows.
PLAY = """async (game) => {
  let seed = 7;
  const { Math } = window; // the page's own, and not the driver's
  Math.random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const shown = [];
  for (let move = 0; move < 150; move++) {
    const controls = [...game.stage.querySelectorAll("button:enabled, input:enabled")];
    const eager = controls.filter((control) => control.matches(".primary"));
    const pool = eager.length && Math.random() < 0.5 ? eager : controls;
    pool[Math.floor(Math.random() * pool.length)].click();
    await new Promise((go) => setTimeout(go));
    shown.push(game.stage.textContent);
  }
  return shown;
}"""


@pytest.fixture(scope="module")
def firefox(site_url, tmp_path_factory):
    path = shutil.which("firefox-esr") or shutil.which("firefox")
    if path is None:
        missing("No Firefox on PATH. Get it with, say, `apt-get install firefox-esr`.")
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    folder = tmp_path_factory.mktemp("firefox")
    driver = Marionette(
        port=port,
        bin=path,
        headless=True,
        workspace=str(folder),
        gecko_log=str(folder / "log"),
        prefs={"ui.prefersReducedMotion": 1},
    )
    driver.start_session()
    driver.set_window_rect(width=1280, height=1000)
    yield driver
    instance, profile = driver.instance, driver.instance.profile
    driver.cleanup()
    # Or they tidy up again, noisily, as Python exits.
    profile.restore = instance.profile.restore = False


@pytest.fixture
def visit(firefox, site_url):
    def visit(name):
        firefox.navigate(f"{site_url}/chapters/{name}.html")
        firefox.execute_script(WATCH, sandbox=None)

    yield visit
    assert firefox.execute_script("return faults", sandbox=None) == []


def click(firefox, element):
    centre = "arguments[0].scrollIntoView({block: 'center', behavior: 'instant'})"
    firefox.execute_script(centre, [element])
    element.click()


def shown(firefox, cell):
    return firefox.execute_script(f"return ({SHOWN})(arguments[0])", [cell])


def until(firefox, condition):
    return Wait(firefox, timeout=120).until(lambda _: condition())


def test_cells(firefox, visit, runtime):
    stored = {}
    for name in filter(try_cells, NOTEBOOKS):
        visit(name)
        elements = firefox.find_elements(By.CSS_SELECTOR, "riddler-try")
        for code, element in zip(try_cells(name).values(), elements, strict=True):
            stored[code] = shown(firefox, element)
    visit("playground")
    cell = firefox.find_element(By.CSS_SELECTOR, "riddler-try")
    box = cell.find_element(By.CSS_SELECTOR, "textarea")
    status = cell.find_element(By.CSS_SELECTOR, "[role=status]")
    run, stop, *_ = cell.find_elements(By.CSS_SELECTOR, "button")

    box.clear()
    box.send_keys("while True:", Keys.ENTER, "print(1)", Keys.SHIFT, Keys.ENTER)
    until(firefox, lambda: "cut short" in cell.text)
    click(firefox, stop)
    assert status.text == "Stopped."
    for code, output in stored.items():
        firefox.execute_script("arguments[0].value = arguments[1]", [box, code])
        click(firefox, run)
        until(firefox, lambda: re.search("Done|error|could not|ran out", status.text))
        assert shown(firefox, cell) == output, code
    visit("playground")
    box = firefox.find_element(By.CSS_SELECTOR, "riddler-try textarea")
    assert box.get_property("value") == "while True:\n    print(1)"


@pytest.mark.parametrize("puzzle", PUZZLES)
def test_a_game_plays_as_it_does_in_chromium(puzzle, firefox, visit, open_game):
    visit(puzzle)
    game = firefox.find_element(By.CSS_SELECTOR, f"riddler-{puzzle}")
    script = f"({PLAY})(arguments[0]).then(arguments[1])"
    played = firefox.execute_async_script(script, [game], sandbox=None)
    assert len(set(played)) > 20
    for here, there in zip(played, open_game(puzzle).evaluate(PLAY), strict=True):
        assert here == there

    firefox.execute_script("localStorage.clear(); sessionStorage.clear()")
    visit(puzzle)
    game = firefox.find_element(By.CSS_SELECTOR, f"riddler-{puzzle}")
    stage = game.shadow_root.find_element(By.CSS_SELECTOR, ".stage")
    before = stage.get_property("innerHTML")
    click(firefox, stage.find_element(By.CSS_SELECTOR, FIRST_MOVE[puzzle]))
    assert stage.get_property("innerHTML") != before
