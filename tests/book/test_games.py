"""What all the games share: saving, double taps, and their form on paper."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.conftest import GAMES
from tests.playing import double_tap, press

# Presses the first few controls that change what is saved.
PLAY_A_LITTLE = """async (game) => {
  window.matchMedia = () => ({ matches: true }); // as for reduced motion
  for (const turn of [3, 1, 2, 3]) {
    const before = JSON.stringify(game.save());
    const controls = () => [...game.stage.querySelectorAll("button:enabled")];
    const eager = controls().filter((control) => control.matches(".primary"));
    for (const control of [...eager, ...controls().slice(turn)]) {
      if (JSON.stringify(game.save()) === before) control.click();
      await new Promise((go) => setTimeout(go)); // let the move finish
    }
  }
}"""

# Starts a second copy of the game on each saved text, as a reload would.
RECALLED = """(game, texts) => texts.map((text) => {
  localStorage.setItem(`${game.localName}:game`, text);
  const copy = game.cloneNode(true);
  game.after(copy);
  const shown = [copy.stage.textContent, JSON.stringify(copy.save())];
  copy.remove();
  return shown;
})"""


def spoilt(value):
    """Copies of a saved state with one part, at any depth, replaced by junk."""
    yield from (None, -1, 0.5, 10**9, "<b>junk</b>", "constructor", [], {}, [[0, 0]])
    if isinstance(value, dict):
        for key in value:
            yield from ({**value, key: junk} for junk in spoilt(value[key]))
    elif isinstance(value, list) and value:
        yield from ([junk, *value[1:]] for junk in spoilt(value[0]))
        yield value * 40


@pytest.mark.parametrize("puzzle", GAMES)
def test_junk_and_other_versions_never_break_a_game(open_game, puzzle):
    game = open_game(puzzle)
    fresh = game.locator(".stage").text_content()
    game.evaluate(PLAY_A_LITTLE)
    saved = json.loads(game.evaluate(f"localStorage['riddler-{puzzle}:game']"))
    later = {**saved, "version": saved["version"] + 1}
    texts = [json.dumps(saved), json.dumps(later), "", "{", "null", "[]"]
    (played, state), *others = game.evaluate(RECALLED, texts)
    assert played != fresh
    assert json.loads(state) == saved["state"]
    assert [text for text, _ in others] == [fresh] * 5

    texts = [json.dumps({**saved, "state": junk}) for junk in spoilt(saved["state"])]
    for text, state in game.evaluate(RECALLED, texts):
        assert len(text) > 100
        assert not re.search("junk|NaN|undefined|null|constructor", text + state)


def test_a_game_goes_on_where_storage_is_forbidden(open_game):
    game = open_game(GAMES[0])
    game.evaluate(
        """game => {
            Object.defineProperty(window, "localStorage", {
                get() { throw new DOMException("No", "SecurityError"); },
            });
            game.replaceWith(game.cloneNode(true));
        }"""
    )
    fresh = game.locator(".stage").text_content()
    game.evaluate(PLAY_A_LITTLE)
    assert game.locator(".stage").text_content() != fresh


@pytest.mark.parametrize("by", ["mouse", "touch"])
def test_a_double_tap_on_rush_is_one_call(open_game, by):
    game = open_game("coinball", has_touch=True)
    double_tap(game, "Rush for 1", by)
    expect(game.locator(".clock")).to_have_text("8 tosses left")
    game.get_by_role("button", name="Rush for 1").click()
    expect(game.locator(".clock")).to_have_text("6 tosses left")


def test_a_game_follows_its_other_tab(open_game):
    puzzle = GAMES[0]  # they all do so by the same code
    older = open_game(puzzle)
    tab = older.page.context.new_page()
    tab.goto(older.page.url)
    newer = tab.locator(f"riddler-{puzzle}")
    newer.evaluate(PLAY_A_LITTLE)
    state = newer.evaluate("game => JSON.stringify(game.save())")
    same = "([game, state]) => JSON.stringify(game.save()) === state"
    older.page.wait_for_function(same, arg=[older.element_handle(), state])


def test_a_double_tap_does_not_reach_what_is_under_a_shrinking_game(open_game):
    game = open_game("horses", width=390)
    game.evaluate(PLAY_A_LITTLE)
    press(game, "Name the podium")
    game.evaluate(
        """() => {
            window.heard = 0;
            document.addEventListener("click", () => window.heard++);
        }"""
    )
    double_tap(game, "Start again")
    assert game.evaluate("window.heard") == 1


@pytest.mark.parametrize("puzzle", GAMES)
def test_on_paper_a_game_says_how_to_play_and_gives_nothing_away(open_game, puzzle):
    game = open_game(puzzle)
    fallback = game.locator(".fallback")
    expect(fallback).to_be_hidden()
    game.page.emulate_media(media="print")
    expect(game.locator(".stage")).to_be_hidden()
    expect(fallback).to_be_visible()
    assert fallback.inner_text().startswith("To play on paper")
    assert not re.search(r"%|JavaScript|566|seven|70", game.inner_text())
