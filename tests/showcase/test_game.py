"""The wheel in a browser, on spins that the tests choose."""

import random
import re
from functools import partial

from playwright.sync_api import expect

from riddler import showcase
from riddler._core.numbers import decimal, percent
from riddler.showcase import play, referee

from ..coinball.test_game import in_turn
from ..playing import double_tap, pause, press, reload

GAME = showcase.solve()
RIM = play.data()["wheel"]


def rig(game, spins):
    """Make the wheel stop on these segments, in order."""
    draws = [(RIM.index(spin) + 0.5) / len(RIM) for spin in spins]
    game.page.evaluate(
        """draws => {
            const random = (window.unrigged ??= Math.random);
            Math.random = () => draws.shift() ?? random();
        }""",
        draws,
    )


def a_game_and_its_spin_off_by_keyboard_alone(game, audit):
    keys = game.page.keyboard
    rig(game, [65])
    game.get_by_role("radio", name="First").focus()
    keys.press("Tab")
    keys.press("Enter")
    expect(game.get_by_role("status")).to_have_text("You spin 65¢.")
    audit(game.page, "riddler-showcase")
    rig(game, [30, 35, 20, 90, 40, 40, 95, 10])
    keys.press("Tab")
    keys.press("Space")
    expect(game.locator(".total")).to_have_text(["65¢", "65¢", "Bust"])
    expect(game.get_by_role("status")).to_contain_text(
        "Staying on 65¢ cost you 1.5 percentage points. "
        "Staying wins 16.3%, and spinning wins 17.9%."
    )
    pause(game)
    keys.press("Enter")
    expect(game.get_by_role("status")).to_contain_text("spins 40¢ in the spin-off")
    keys.press("Enter")
    expect(game.get_by_role("status")).to_contain_text("You win.")
    expect(game.get_by_role("button", name="Play again")).to_be_focused()
    expect(game).to_contain_text("You have won 1 of 1.")
    assert game.evaluate("game => game.scrollWidth <= game.clientWidth")
    audit(game.page, "riddler-showcase")


def the_last_seat(game):
    game.get_by_role("radio", name="Third").check()
    rig(game, [60, 60, 50, 55, 5, 20, 30, 10, 95, 50, 5])
    press(game, "Start the game")
    press(game, "Spin the wheel")
    expect(game.locator(".total")).to_have_text(["Bust", "Bust", "5¢"])
    press(game, "Play again")  # offered at once: there was no second spin
    press(game, "Spin the wheel")
    press(game, "Spin again")
    expect(game.locator(".verdict")).to_contain_text("On 50¢, either move was as good")
    expect(game).to_contain_text("You have won 2 of 2.")


def the_wheel_turns_to_its_segment_and_survives_a_change_of_seat(game):
    rig(game, [5, 85])
    game.get_by_role("radio", name="Second").check()
    press(game, "Start the game")
    game.get_by_role("radio", name="First").check()
    press(game, "Spin the wheel")
    expect(game.get_by_role("button", name="Stay on 85¢")).to_be_visible()
    expect(game.locator(".total")).to_have_text(["85¢", "–", "–"])
    topmost = game.locator(".wheel g text").evaluate_all(
        """labels => {
            const height = (label) => {
                const box = label.getBoundingClientRect();
                return box.top + box.bottom;
            };
            return labels.sort((a, b) => height(a) - height(b))[0].textContent;
        }"""
    )
    assert topmost == "85"


def a_thousand_games_end_as_the_referee_says(game, audit):
    draw, spins, wins = random.Random(1), [], [0, 0, 0]

    def spin():
        spins.append(draw.choice(RIM))
        return spins[-1]

    for _ in range(1000):
        totals = dict(enumerate(referee.play(GAME.rules, [GAME.strategy] * 3, spin)))
        while len(tied := [s for s in totals if totals[s] == max(totals.values())]) > 1:
            totals = {seat: spin() for seat in tied}
        wins[tied[0]] += 1
    rig(game, spins)
    press(game, "Play 1,000")
    expect(game.locator(".wins")).to_have_text([str(count) for count in wins])
    expect(game.locator("td:last-child")).to_have_text(
        [percent(chance, 1) for chance in GAME.win_probabilities]
    )
    expect(game.locator("polyline")).to_have_count(3)
    press(game, "Ask for advice")
    audit(game.page, "riddler-showcase")


def advice_is_the_solvers(game):
    press(game, "Ask for advice")
    for previous, total, advice in [
        ([], 70, "Stay."),
        ([65], 65, "Spin again."),
        ([0], 55, "Stay."),
        ([30, 50], 50, "Either move"),
        ([50, 50], 50, "Spin again."),
        ([0, 0], 10, "no second spin"),
    ]:
        game.get_by_label("Seat to advise").select_option(str(len(previous)))
        for name, earlier in zip(["First", "Second"], previous, strict=False):
            game.get_by_label(f"{name} player has").select_option(str(earlier))
        game.get_by_label("Your first spin").select_option(str(total))
        expect(game.get_by_role("status")).to_contain_text(advice)
        shown = re.findall(r"[\d.]+%", game.locator(".advice .bars").inner_text())
        values = GAME.move_values(total, previous).values()
        assert shown == [percent(value, 1) for value in values]


def test_every_figure_is_rounded_once_from_the_exact_value():
    for key, position in play.data()["positions"].items():
        total, best, holders, left = map(int, key.split())
        values = GAME.move_values(total, [best] * holders + [0] * (2 - left - holders))
        assert position["shown"] == {m: percent(v, 1) for m, v in values.items()}
        gap = 100 * (max(values.values()) - min(values.values()))
        rounded = decimal(gap, 1)
        expected = "under 0.1" if rounded == "0.0" else rounded
        assert position["gap"] == (expected if gap else None)


def a_share_that_ends_in_a_half_rounds_up(game):
    game.evaluate(
        """game => {
            game.many = { games: 2000, wins: [601, 687, 712], history: [] };
            game.update();
        }"""
    )
    shares = game.locator("td:nth-child(3)")
    expect(shares).to_have_text(["30.1%", "34.4%", "35.6%"])


def advice_does_not_open_on_the_puzzles_own_question(game):
    press(game, "Ask for advice")
    expect(game.get_by_label("Seat to advise")).not_to_have_value("0")


def the_story_keeps_your_own_bust(game):
    rig(game, [60, 60, 20, 30, 10, 15])
    press(game, "Spin the wheel")
    press(game, "Spin again")
    story = game.locator(".news p")
    expect(story.first).to_have_text(
        "You spin 60¢. You spin again for 60¢, making 120¢: bust."
    )
    expect(story.last).to_have_text("The second player wins.")


def a_double_tap_is_one_move(game, by):
    rig(game, [95, 10, 10, 10, 10])
    double_tap(game, "Spin the wheel", by)
    expect(game.locator(".total")).to_have_text(["95¢", "–", "–"])
    double_tap(game, "Stay on 95¢", by)
    expect(game.locator(".verdict")).to_contain_text("was the better move")
    expect(game.locator(".total")).to_have_text(["95¢", "20¢", "20¢"])


def a_game_survives_a_reload_and_is_counted_once(game):
    game.get_by_role("radio", name="Second").check()
    rig(game, [80, 90])
    press(game, "Start the game")
    press(game, "Spin the wheel")
    reload(game)
    expect(game.locator(".total")).to_have_text(["80¢", "90¢", "–"])
    rig(game, [5, 5])
    press(game, "Stay on 90¢")
    before = game.locator(".stage").inner_text()
    assert "You have won 1 of 1." in before
    reload(game)
    assert game.locator(".stage").inner_text() == before


def a_reload_while_the_wheel_turns_carries_on(game):
    game.get_by_role("radio", name="Third").check()
    rig(game, [80])
    game.evaluate(
        """game => {
            let turns = 0;  // the second one never ends
            const never = new Promise(() => {});
            game.rim.animate = () => ({ finished: turns++ ? never : null });
        }"""
    )
    press(game, "Start the game")
    game.page.emulate_media(reduced_motion="reduce")
    reload(game)
    rig(game, [85])
    press(game, "Carry on")
    expect(game.locator(".total")).to_have_text(["80¢", "85¢", "–"])


def test_on_a_phone_in_the_dark(open_game, audit):
    game = open_game("showcase", width=360, color_scheme="dark")
    a_game_and_its_spin_off_by_keyboard_alone(game, audit)


def test_on_a_touch_screen(open_game):
    ways = "mouse", "touch", "key"
    taps = (partial(a_double_tap_is_one_move, by=by) for by in ways)
    in_turn(open_game("showcase", width=390, has_touch=True), *taps)


def test_on_a_desktop(open_game, audit):
    in_turn(
        open_game("showcase"),
        partial(a_thousand_games_end_as_the_referee_says, audit=audit),
        the_last_seat,
        advice_does_not_open_on_the_puzzles_own_question,
        advice_is_the_solvers,
        a_share_that_ends_in_a_half_rounds_up,
        the_story_keeps_your_own_bust,
        a_game_survives_a_reload_and_is_counted_once,
    )


def test_with_a_wheel_that_turns(open_game):
    in_turn(
        open_game("showcase", reduced_motion="no-preference"),
        the_wheel_turns_to_its_segment_and_survives_a_change_of_seat,
        a_reload_while_the_wheel_turns_carries_on,
    )
