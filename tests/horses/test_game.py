"""Play the game in a browser, and hold its rules to the Python on the same races."""

import random
import re
from itertools import combinations, permutations

from playwright.sync_api import expect

from riddler.horses import Knowledge, play, seven_race_plan
from riddler.horses.adversary import adversary

from ..playing import double_tap, pause, reload
from .helpers import heats_then_winners, winner_stays_on

CLICK = """(key) => document.querySelector("riddler-horses").shadowRoot
  .querySelector(`[data-key="${key}"]`).click()"""
FOCUSED = """document.querySelector("riddler-horses").shadowRoot
  .activeElement.dataset.key"""


def stubborn(known, runners):
    """The adversary's result, unless another would keep the podium in doubt."""
    usual = adversary(known, runners)
    for result in permutations(usual):
        if any(b in known.faster(a) for a, b in combinations(result, 2)):
            continue
        if len(Knowledge([*known.history, result]).podiums()) > 1:
            return result
    return usual


def shown(horses):
    return ", ".join(str(horse + 1) for horse in horses)


class Player:
    """Gives a plan a `race` that presses the page's buttons."""

    def __init__(self, game, keyboard=False):
        self.game, self.keyboard, self.history = game, keyboard, []
        self.news = game.locator(".news")

    def focused(self):
        return self.game.page.evaluate(FOCUSED)

    def press(self, key):
        if not self.keyboard:
            return self.game.page.evaluate(CLICK, key)
        keys = self.game.page.keyboard
        if key.startswith("Horse"):
            here, there = (int(name.split()[1]) - 1 for name in (self.focused(), key))
            down, across = there // 5 - here // 5, there % 5 - here % 5
            moves = ["Down"] * down + ["Up"] * -down
            for move in moves + ["Right"] * across + ["Left"] * -across:
                keys.press(f"Arrow{move}")
        for _ in range(3):
            if self.focused() == key:
                return keys.press("Enter")
            keys.press("Tab")
        raise AssertionError(f"the keyboard can't reach {key}")

    def race(self, runners):
        for horse in runners:
            self.press(f"Horse {horse + 1}")
        self.press("Race")
        drawn = [horse for horse in play._draw() if horse in runners]
        result = stubborn(Knowledge(self.history), drawn)
        self.history.append(result)
        spoken = self.game.get_by_role("status").text_content()
        assert spoken.startswith(f"Race {len(self.history)} finishes {shown(result)}.")
        return result

    def name(self, podium):
        self.press("Name the podium")
        for horse in podium:
            self.press(f"Horse {horse + 1}")
        self.press("Confirm")
        return tuple(
            int(n) - 1 for n in self.game.locator(".field li").all_inner_texts()
        )


def test_seven_good_races_win_by_keyboard_alone(open_game, audit):
    game = open_game("horses")
    player = Player(game, keyboard=True)
    game.get_by_role("button", name="Horse 1,").focus()
    podium = seven_race_plan(player.race)
    expect(player.news).to_contain_text(f"certain: {shown(podium)}. You win!")
    expect(game.locator(".paddock .out")).to_have_count(22)
    audit(game.page, "riddler-horses")
    pause(game)
    player.press("Start again")
    expect(game.locator(".paddock .fresh")).to_have_count(25)


def test_six_races_never_win(open_game, audit):
    game = open_game("horses", width=360, color_scheme="dark")
    for plan in (heats_then_winners, winner_stays_on):
        player = Player(game)
        podium = plan(player.race)
        known = Knowledge(player.history)
        field = player.name(podium)
        assert sorted(field) == list(range(25))
        assert field[:3] != tuple(podium)
        assert all(list(r) == sorted(r, key=field.index) for r in player.history)
        expect(player.news).to_contain_text("Too early!")
        out = [int(n) - 1 for n in game.locator(".paddock .out b").all_inner_texts()]
        assert out == [horse for horse in range(25) if horse not in known.contenders()]
        assert game.evaluate("game => game.scrollWidth <= game.clientWidth")
        if plan is heats_then_winners:
            audit(game.page, "riddler-horses")
        player.press("Start again")


def test_a_careless_race_a_reload_and_a_double_tap_lose_nothing(open_game):
    game = open_game("horses", width=390, has_touch=True)
    player = Player(game)
    champion = heats_then_winners(player.race)[0]
    known = Knowledge(player.history)
    five = [horse for horse in known.contenders() if horse != champion]
    for forgotten in five:
        player.race([horse for horse in five if horse != forgotten])
        expect(player.news).to_contain_text("podiums still fit")
        player.press("Undo")
        player.history.pop()
    player.press("Horse 9")
    before = game.locator(".stage").inner_html()
    news = '<p class="news">.*?</p>'  # which an undo leaves, and a reload doesn't
    assert re.sub(news, "", reload(game)) == re.sub(news, "", before)
    player.press("Horse 9")
    player.race([champion, five[0]])
    for horse in five:
        player.press(f"Horse {horse + 1}")
    double_tap(game, "Race", "touch")
    expect(player.news).to_contain_text("That took 8 races")
    game.get_by_role("button", name="Start again").click()
    expect(game.locator(".paddock .fresh")).to_have_count(25)


def test_the_lanes_fill_up_and_an_impossible_podium_is_called_so(open_game):
    game = open_game("horses")
    player = Player(game)
    expect(game.get_by_role("button", name="Race", exact=True)).to_be_disabled()
    for horse in range(1, 7):
        game.get_by_role("button", name=f"Horse {horse},").click()
    expect(player.news).to_contain_text("room for only 5")
    expect(game.get_by_role("button", pressed=True)).to_have_count(5)
    for horse in range(1, 6):
        player.press(f"Horse {horse}")
    player.name(player.race([0, 1, 2])[::-1])
    expect(player.news).to_contain_text("Your own races rule that out")


PLAY = """(game, races) => {
  const press = (key) => game.shadowRoot.querySelector(`[data-key="${key}"]`).click();
  const texts = (selector) =>
    [...game.shadowRoot.querySelectorAll(selector)].map((node) => node.textContent);
  const seen = races.map((runners) => {
    runners.forEach((horse) => press(`Horse ${horse + 1}`));
    press("Race");
    const lines = texts(".chart polyline").length;
    return [texts(".results li").at(-1), texts(".score dd"), lines];
  });
  press("Start again");
  return seen;
}"""


def test_random_games_go_just_as_they_do_in_python(open_game):
    game = open_game("horses")
    chance = random.Random(5)
    for _ in range(2):
        known, races, expected = Knowledge(), [], []
        while len(known.podiums()) > 1:
            pool = {*known.contenders(), *chance.sample(range(25), 5)}
            races.append(chance.sample(sorted(pool), chance.choice([2, 4, 5, 5])))
            result = stubborn(known, [h for h in play._draw() if h in races[-1]])
            known = Knowledge([*known.history, result])
            score = [len(races), 25 - len(known.contenders()), len(known.podiums())]
            lines = sum(
                not set(known.faster(horse)) & set(known.slower(other))
                for horse in range(25)
                for other in known.faster(horse)
            )
            last = f"Race {len(races)}: {shown(result)}"
            expected.append([last, [f"{count:,}" for count in score], lines])
        assert game.evaluate(PLAY, races) == expected
