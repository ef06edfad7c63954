"""The drill, and the card of break points."""

import random
import re
from fractions import Fraction
from itertools import product

import pytest
from playwright.sync_api import expect

from riddler import jeopardy
from riddler.jeopardy.wagering import card, drill
from riddler.jeopardy.wagering.habits import cover
from riddler.jeopardy.wagering.reasons import situations
from tests.pages.reading import Prose
from tests.playing import press

PRICES = """(game, cases) => cases.map(([number, wager]) => {
  Object.assign(game, { question: game.data[number], wager });
  return [game.chance(wager), game.isBest, game.verdict()];
})"""


def test_the_podiums_come_from_every_named_situation():
    names = [situations(scores)[-1] for scores in drill.podiums()]
    assert set(names) == {"lock", "lock-tie", "crush", "tie", "Stratton's dilemma"} | {
        "two-thirds",
        "three-quarters",
        "four-fifths",
    }


def test_the_pages_numbers():
    scores = [18_200, 12_600, 7000]
    stated = jeopardy.advise(scores, "usual", accuracy=0.5, correlation=0.3)
    assert stated == jeopardy.advise(scores)
    with Prose("jeopardy_tonight") as page:
        page.holds("assumes", "half 0.3")
        the_worked_game(page)


def the_worked_game(page):
    leader = 30_000

    def cushion(second):
        return second - (leader - cover(leader, [leader, second])) - 1

    def chance(*wagers):
        return jeopardy.final([leader, 23_000], wagers).win_probabilities[1]

    covers, spare, gap = cover(leader, [leader, 23_000]), cushion(23_000), 7000
    assert chance(covers, 0) == chance(covers, spare) > chance(covers, spare + 1)
    assert chance(0, gap - 1) < chance(0, gap)
    assert chance(gap, 2 * gap - 1) < chance(gap, 2 * gap)
    assert gap <= spare < 2 * gap
    amounts = 23_000, leader, 2 * 23_000, covers, leader - covers, spare, gap, 2 * gap
    page.holds("points", " ".join(f"{amount:,}" for amount in amounts), "3S - 2L")
    assert spare == 3 * 23_000 - 2 * leader
    for gaps in range(3):
        least = next(
            s for s in range(15_000, leader) if cushion(s) >= gaps * (leader - s)
        )
        page.holds("cushion-read", Fraction(least, leader))


def python(formula):
    return re.sub(r"(\d)(?=[A-Z(])", r"\1*", formula).replace("−", "-")


def test_each_limit_on_the_card_is_exactly_where_it_stops_being_true():
    words = " ".join([card.OPENING, *(w for _, w in card.ROWS.values()), card.THIRD])
    formulas = list(map(python, re.findall("`(.*?)`", words)))
    for big, middle, small in product([60, 61], range(1, 61), [7, 20]):
        known = {"L": big, "S": middle, "T": small}
        covers, safe, gap, lock, gain, out, third, up = (
            eval(formula, known) for formula in formulas
        )
        missed = big - covers
        assert big + covers == 2 * middle + 1 == big - lock
        assert middle + gain == missed + 1 == middle - safe
        assert middle + gap == big
        assert middle - out == 2 * small + 1 == middle + third == middle + up + 1
        name, *dilemma = situations([big, middle, min(small, middle)])
        assert (lock >= 0) == (name == "lock")
        assert (safe >= 0) == (name not in ("lock", "lock-tie", "crush"))
        assert (gap <= safe) == (name in ("three-quarters", "four-fifths", "tie"))
        assert (2 * gap <= safe) == (name in ("four-fifths", "tie"))
        if big > middle > small:
            assert bool(dilemma) == (up > safe >= 0)
    assert "From two-thirds up, if" in card.THIRD  # in a crush, `safe` is below 0


def test_a_tally_saved_as_version_1_opens(open_page):
    page = open_page("jeopardy_tonight")
    tally = {"played": 3, "best": 2, "lost": 0.25}
    state = {"tally": tally, "seen": [], "question": "1 2 3 0", "wager": None}
    store = "saved => { localStorage['riddler-drill:game'] = JSON.stringify(saved); }"
    page.evaluate(store, {"version": 1, "state": state})
    page.reload()
    expect(page.locator("riddler-drill .stage")).to_contain_text("Best wagers: 2 of 3.")


def test_a_drill_by_keyboard_on_a_phone(open_page, audit):
    page = open_page("jeopardy_tonight", width=320)
    game = page.locator("riddler-drill")
    questions = game.evaluate("game => game.data")
    question = game.evaluate("game => game.question")
    box, status = game.get_by_label("Your wager"), game.get_by_role("status")
    for typed in ("", "1.000", "999,999", "-1"):
        box.fill(typed)
        box.press("Enter")
        expect(status).to_contain_text("Type whole dollars, from $0 to")
    box.fill("$1,000")
    box.press("Enter")
    expect(status).to_contain_text(re.compile(r"^\$1,000 wins .* You gave up"))
    expect(game.locator(".news")).to_contain_text("behind second place, if they double")
    expect(game.locator(".stage")).to_contain_text(question["reason"])
    audit(page, "riddler-drill")
    press(game, "Next podium")
    page.reload()
    assert game.evaluate("game => game.question") != question
    box.fill(str(game.evaluate("game => game.question.wager")))
    box.press("Enter")
    expect(game.locator(".stage")).to_contain_text("no wager does better")
    expect(game.locator(".stage")).to_contain_text("Best wagers: 1 of 2.")
    assert not page.workers

    luck, cases, wanted = random.Random(0), [], []
    for number in luck.sample(range(len(questions)), 12):
        seat = questions[number]["seat"]
        advice = jeopardy.advise(questions[number]["scores"])[seat]
        near = (advice.wager + step for step in (-1, 0, 1))
        for wager in (*near, 0, advice.score, *luck.sample(range(advice.score), 5)):
            if 0 <= wager <= advice.score:
                chance = advice.game.chance(seat + 1, wager)
                cases.append([number, wager])
                wanted.append(
                    [pytest.approx(chance, abs=1e-5), chance == advice.chance]
                )
    prices = game.evaluate(PRICES, cases)
    assert [price[:2] for price in prices] == wanted
    for *_, verdict in prices:
        if "gave up" in verdict:
            yours, best, cost = map(float, re.findall(r"\d+\.\d", verdict))
            assert best - yours == pytest.approx(cost * ("under" not in verdict))
