"""The game in the page, held to the solver and the referee on the same games."""

import json
import random
import re
from functools import partial

import pytest
from playwright.sync_api import expect

from riddler import coinball
from riddler._core.numbers import percent
from riddler.coinball import play

from ..playing import pause, press, reload
from .brute import final_scores

NAMES = {"rush": "Rush for 1", "pass": "Pass for 2"}


@pytest.fixture(scope="module")
def data():
    return re.search(r'application/json">(.*?)</script>', play.game().data)[1]


def test_the_data_is_small(data):
    assert len(data.encode()) < 300_000


@pytest.mark.parametrize("first", [True, False])
@pytest.mark.parametrize("opponent", play.OPPONENTS)
def test_the_data_is_the_solvers(data, opponent, first):
    def read(strip, lead, width):
        low, codes = strip
        place = width * max(0, min(lead - low, len(codes) // width - 1))
        return codes[place : place + width]

    rows = json.loads(data)["tables"][f"{opponent} {'first' if first else 'second'}"]
    for game in (coinball.solve(n, opponent, first) for n in play.LENGTHS):
        turns = game.turns()
        for left in range(game.tosses + 1):
            leads = game.leads(left)
            near = [lead for lead in leads if abs(lead) <= 2 * left + 4]
            for lead in {leads[0], *near, leads[-1]}:  # the rest are long decided
                if left in turns:
                    verdict = game.verdict(left, lead)
                    assert read(rows[left]["best"], lead, 1) == verdict[0]
                    chances = dict(game.move_values(left, lead))
                    chances["gap"] = abs(chances["rush"] - chances["pass"])
                else:
                    chances = {"chance": game.value(left, lead)}
                for column, chance in chances.items():
                    sent = int(read(rows[left][column], lead, 3), 36)
                    top, bottom = chance.as_integer_ratio()
                    assert sent == play.SCALE * top // bottom


def in_turn(game, *checks):
    """Each check gets a new game. Loading the page is most of a test's time."""
    for check in checks:
        game.evaluate("game => { localStorage.clear(); game.catchUp(); }")
        check(game)


def fix_the_coin(game, seed, tosses):
    """Decide the next calls in advance, and return whether each is right."""
    coin = random.Random(seed)
    draws = [coin.random() for _ in range(tosses)]
    game.evaluate("(_, draws) => { Math.random = () => draws.shift() ?? 0; }", draws)
    return [draw < 0.5 for draw in draws]


def scores(game):
    return [int(text) for text in game.locator(".side b").all_inner_texts()]


def short_games_agree_with_the_referee(game, audit):
    def strategy(left, lead):
        return "pass" if lead > 0 else "rush"  # a rich source of mistakes

    for seed, (opponent, name) in enumerate(play.OPPONENTS.items()):
        first = opponent != "pass"
        game.get_by_role("radio", name=name).check()
        game.get_by_role("radio", name="First" if first else "Second").check()
        calls = fix_the_coin(game, seed, 10)
        game.get_by_role("button", name="New game").click()
        if opponent == "optimal":
            game.get_by_role("button", name="Show my chances").click()
        solution, costs = coinball.solve(10, opponent, first), []
        for left in solution.turns():
            yours, theirs = scores(game)
            values = solution.move_values(left, yours - theirs)
            shown = game.locator(".chance").inner_text()
            assert shown == percent(max(values.values()), 1)
            move = strategy(left, yours - theirs)
            costs.append(max(values.values()) - values[move])
            game.get_by_role("button", name=NAMES[move]).dispatch_event("click")
        perfect = coinball.solve(10, first=not first).strategy
        rival = perfect if opponent == "optimal" else lambda *_, move=opponent: move
        order = 1 if first else -1
        expected = final_scores([strategy, rival][::order], calls, (1, 2))[::order]
        assert scores(game) == expected
        listed = game.locator(".review td:last-child").all_inner_texts()[::-1]
        assert listed
        assert listed == [percent(cost) for cost in costs if cost]
        expect(game.locator(".result")).to_contain_text(percent(max(costs)))
        expect(game.get_by_role("status")).to_contain_text(
            "{} to {}.".format(*expected)
        )
    audit(game.page, "riddler-coinball")


def best_play_finishes_a_full_game(game):
    game.get_by_role("radio", name="Perfect").check()
    game.get_by_role("radio", name="100").check()
    callers = [coinball.solve(first=first).strategy for first in (True, False)]
    for seed in range(3):
        calls = fix_the_coin(game, seed, 100)
        game.get_by_role("button", name="Finish with best play").click()
        yours, theirs = expected = final_scores(callers, calls, (1, 2))
        assert scores(game) == expected
        word = "win" if yours > theirs else "lose" if yours < theirs else "draw"
        expect(game.locator(".result")).to_contain_text(f"{word}, {yours} to {theirs}")
        expect(game.locator(".result")).to_contain_text("made every call for you")
        game.get_by_role("button", name="New game").click()


def a_game_by_keyboard_with_hints(game, audit):
    fix_the_coin(game, 5, 10)
    keys, solution = game.page.keyboard, coinball.solve(10, "rush")
    game.get_by_role("radio", name="Rusher").focus()
    for _ in range(5):
        keys.press("Tab")
    keys.press("Space")
    expect(game.get_by_role("button", name="Hint")).to_be_focused()
    keys.press("Shift+Tab")
    for left in solution.turns():
        yours, theirs = scores(game)
        verdict = solution.verdict(left, yours - theirs)
        word = {"either": "exactly as good"}.get(verdict, verdict)
        assert word in game.locator(".hint").inner_text().split(". ")[0]
        if left == 4:
            audit(game.page, "riddler-coinball")
        keys.press("Enter")
    expect(game.locator(".result")).to_be_visible()
    expect(game.get_by_role("button", name="New game")).to_be_focused()
    pause(game)
    keys.press("Enter")
    assert scores(game) == [0, 0]
    expect(game.get_by_role("button", name=NAMES["rush"])).to_be_focused()


def a_chance_and_a_cost_are_rounded_once(game):
    game.evaluate("(_, draws) => { Math.random = () => draws.shift(); }", [0, 0])
    press(game, NAMES["pass"])  # two points won, and then one lost
    assert scores(game) == [2, 1]
    expect(game.locator(".chance")).to_have_text("68.6%")  # of 68.5547%
    halves = [int(play.SCALE * chance) for chance in (1 / 64, 1 / 32, 1 / 20_001)]
    shown = game.evaluate("(game, costs) => costs.map((c) => game.cost(c))", halves)
    assert shown == ["1.56%", "3.13%", "under 0.01%"]


def chances_that_give_the_answer_away_wait_to_be_asked_for(game, setting):
    game.get_by_role("radio", name=setting).check()
    press(game, "Hint")
    assert "%" not in game.locator(".stage").inner_text()
    assert "%" not in game.get_by_role("status").text_content()
    assert game.locator("svg").count() == 0
    press(game, "Show my chances")
    solution = coinball.solve(100, "rush") if setting == "100" else coinball.solve(10)
    expect(game.locator(".chance")).to_have_text(percent(solution.win_probability, 1))


def praise_is_only_for_the_readers_own_calls(game):
    press(game, NAMES[coinball.solve(10, "rush").strategy(10, 0)])
    press(game, "Finish with best play")
    expect(game.locator(".result")).to_contain_text("no mistakes in your one call")


def no_button_moves_and_the_hint_is_above_them(game):
    def places():
        top = game.bounding_box()["y"]
        boxes = [b.bounding_box() for b in game.locator(".controls button").all()]
        return [pytest.approx({**box, "y": box["y"] - top}, abs=0.5) for box in boxes]

    fix_the_coin(game, 1, 10)
    first = [place.expected for place in places()]
    press(game, "Hint")
    hint, buttons = (game.locator(s).bounding_box() for s in (".hint", ".controls"))
    assert 0 < buttons["y"] - hint["y"] < 100
    for name in [NAMES["rush"], NAMES["pass"], "Finish with best play", "New game"]:
        press(game, name)
        assert places() == first, name
    game.get_by_role("radio", name="100").check()
    assert places() == first


def a_game_survives_a_reload(game):
    game.get_by_role("radio", name="Passer").check()
    game.get_by_role("radio", name="Second").check()
    for name in ["Hint", NAMES["rush"], NAMES["pass"], NAMES["rush"]]:
        press(game, name)
    before = game.locator(".stage").inner_html()
    assert "3 tosses left" in before
    assert reload(game) == before


def test_on_a_small_phone(open_game, audit):
    in_turn(
        open_game("coinball", width=320),
        no_button_moves_and_the_hint_is_above_them,
        partial(short_games_agree_with_the_referee, audit=audit),
    )


def test_on_a_phone_in_the_dark(open_game, audit):
    in_turn(
        open_game("coinball", width=390, color_scheme="dark"),
        no_button_moves_and_the_hint_is_above_them,
        partial(a_game_by_keyboard_with_hints, audit=audit),
    )


def test_on_a_desktop(open_game):
    veiled = chances_that_give_the_answer_away_wait_to_be_asked_for
    in_turn(
        open_game("coinball"),
        no_button_moves_and_the_hint_is_above_them,
        a_chance_and_a_cost_are_rounded_once,
        best_play_finishes_a_full_game,
        partial(veiled, setting="100"),
        partial(veiled, setting="Perfect"),
        praise_is_only_for_the_readers_own_calls,
        a_game_survives_a_reload,
    )
