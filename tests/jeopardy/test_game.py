"""The game in the page, held to the Python."""

import random
import re

from playwright.sync_api import expect

from riddler import jeopardy
from riddler.jeopardy import play

from ..playing import press, reload

BEST = f"${jeopardy.best_game().total:,}"


def total(plans):
    return f"${jeopardy.planned_game(plans).total:,}"


def clue(game, round, row, column):
    board = game.get_by_role("group", name=f"Round {round}")
    return board.get_by_role("button", name=f"Row {row}, category {column},")


def test_moves_and_scores(open_game):
    game = open_game("jeopardy")  # once, since loading the page is most of the cost
    the_tally_has_a_line_for_each_round_and_the_final(game)
    the_chosen_daily_double_is_the_one_that_moves(game)
    the_page_scores_as_python_does(game)


def the_chosen_daily_double_is_the_one_that_moves(game):
    for first, second in [((4, 5), (1, 6)), ((3, 2), (2, 1)), ((2, 1), (5, 3))]:
        name = clue(game, 2, *first).locator("span").inner_text()
        clue(game, 2, *first).click()
        clue(game, 2, *second).click()
        expect(clue(game, 2, *second).locator("span")).to_have_text(name)
    clue(game, 2, 1, 6).click()
    clue(game, 2, 1, 3).click()  # the other one's category
    expect(game.locator(".note").last).to_have_text("That category already has A")
    plans = [play.START[0], {(5, 3): 8, (1, 6): 17}]
    expect(game.locator(".total")).to_have_text(total(plans))


def the_tally_has_a_line_for_each_round_and_the_final(game):
    scores = jeopardy.planned_game(play.START).scores
    gains = [scores[29], scores[59] - scores[29], scores[60] - scores[59]]
    expect(game.locator("dt")).to_have_text(["Round 1", "Round 2", "Final Jeopardy!"])
    expect(game.locator("dd")).to_have_text([f"${gain:,}" for gain in gains])


def the_page_scores_as_python_does(game):
    chance = random.Random(1)
    cases = [play.START, [{(1, 1): 1}, {(5, 6): 2, (1, 2): 1}]]
    for _ in range(100):
        cases.append([])
        for count in 1, 2:
            cells = [
                (chance.randint(1, 5), c) for c in chance.sample(range(1, 7), count)
            ]
            cases[-1].append(
                dict(zip(cells, chance.sample(range(1, 31), count), strict=True))
            )
    sent = [
        [[{"row": r, "column": c, "turn": t} for (r, c), t in p.items()] for p in plans]
        for plans in cases
    ]
    shown = game.evaluate(
        """(game, cases) => cases.map((plans) => {
            game.load(plans);
            return [game.clues.map((clue) => clue.score), game.total.textContent];
        })""",
        sent,
    )
    assert shown == [[list(jeopardy.planned_game(p).scores), total(p)] for p in cases]


def test_a_perfect_game_by_keyboard_alone(open_game, audit):
    game = open_game("jeopardy")
    address = game.page.url

    def strike(keys):
        for key in keys.split():
            game.page.keyboard.press(key)

    clue(game, 1, 1, 1).focus()
    strike("ArrowDown ArrowRight Enter Tab End ArrowLeft")
    halfway = total([{(2, 2): 29}, play.START[1]])
    expect(game.get_by_role("status")).to_contain_text(halfway)
    audit(game.page, "riddler-jeopardy")
    strike("End Shift+Tab ArrowUp Space")
    strike("Tab Tab Enter Tab End Tab End")
    strike("Shift+Tab Shift+Tab ArrowRight Enter")
    expect(game.locator(".total")).to_have_text(BEST)
    expect(game.get_by_role("status")).to_contain_text("A perfect game")
    assert game.page.url == address


def test_rules_hints_and_buttons_on_a_phone(open_game, audit):
    game = open_game("jeopardy", width=360, color_scheme="dark")
    score, hint = game.locator(".total"), game.get_by_role("button", name="Hint")
    expect(score).to_have_text(total(play.START))
    hint.click()
    expect(game.locator(".news")).to_contain_text("wait longer")

    clue(game, 2, 1, 5).click()  # this category's own Daily Double moves
    game.get_by_role("slider").nth(1).fill("17")  # the other's turn, so it steps aside
    expect(score).to_have_text(total([play.START[0], {(3, 2): 17, (1, 5): 16}]))

    for i, turn in enumerate(["30", "30", "29"]):
        game.get_by_role("slider").nth(i).fill(turn)
    hint.click()
    expect(game.locator(".news")).to_contain_text("face value")

    game.get_by_role("button", name="Show a perfect game").click()
    expect(score).to_have_text(BEST)
    hint.click()
    expect(game.locator(".news")).to_contain_text("nothing left")
    audit(game.page, "riddler-jeopardy")
    assert game.evaluate("game => game.stage.scrollWidth <= game.stage.clientWidth")

    game.get_by_role("button", name="Start again").click()
    expect(score).to_have_text(total(play.START))


def test_without_javascript(open_page):
    page = open_page("jeopardy", java_script_enabled=False)
    expect(page.locator("riddler-jeopardy")).to_contain_text(total(play.START)[1:])


def test_the_readers_boards_outlast_reloads_and_buttons(open_game):
    game = open_game("jeopardy")
    score, verdict = game.locator(".total"), game.locator(".verdict")

    # Nothing is measured against the maximum until it is known.
    clue(game, 1, 5, 4).click()
    expect(verdict).to_contain_text(total(play.START))
    for place in (game.locator(".stage"), game.get_by_role("status")):
        assert not re.search("%|short|aximum", place.text_content())

    game.get_by_role("slider").last.fill("30")
    mine = total([{(5, 4): 12}, {(3, 2): 8, (4, 5): 30}])
    before = game.locator(".stage").inner_text()
    reload(game)
    assert game.locator(".stage").inner_text() == before
    expect(score).to_have_text(mine)

    # A fresh start, and worse boards made from it, don't push out the better ones.
    for _ in range(2):
        press(game, "Start again")
    clue(game, 1, 5, 4).click()
    press(game, "Show a perfect game")
    reload(game)
    expect(verdict).to_contain_text(f"Your best so far is {mine}.")
    press(game, "Back to my boards")
    expect(score).to_have_text(mine)

    for _ in range(2):
        press(game, "Show a perfect game")
    for slider, turn in zip(game.get_by_role("slider").all(), "112", strict=True):
        slider.fill(turn)
    expect(score).to_have_text("$220,800")
    expect(verdict).to_contain_text("39% of the maximum, $345,600 short")
    press(game, "Back to my boards")
    expect(score).to_have_text(mine)
