"""The form for tonight's scores, used as a fan would use it."""

import pytest
from playwright.sync_api import expect

from riddler import jeopardy
from riddler._core.numbers import dollars, percent
from riddler.jeopardy.wagering.adviser import answer
from tests.playing import press

PAGE = "jeopardy_tonight"
LINK = (  # version 1, which every later release must open
    "#scores=1&score=18%2C200&name=&habit=cover&accuracy=50"
    "&score=%2412%2C600&name=Second&habit=usual&accuracy=50"
    "&score=7+000&name=&habit=everything&accuracy=50&correlation=0"
)


def asked(*scores, names=("", "", "")):
    usual = {"habit": "usual", "accuracy": "50"}
    pairs = zip(scores, names, strict=True)
    return answer([{"score": s, "name": n} | usual for s, n in pairs], "30")


@pytest.mark.parametrize(
    ("typed", "scores"),
    [
        (("$18,200", "12 600", " 7000 "), [18_200, 12_600, 7000]),
        (("7000", "", "18,200"), [7000, 18_200]),
        (("18200", "−400", "0"), [18_200, -400, 0]),
        (("-200", "", ""), [-200]),
    ],
)
def test_it_says_what_the_library_says(typed, scores):
    for card, advice in zip(
        asked(*typed)["podiums"], jeopardy.advise(scores), strict=True
    ):
        assert card["who"].endswith(dollars(advice.score))
        assert card["reason"] == advice.reason
        assert card["chance"] == percent(advice.chance, 1)
        plays = advice.score > 0
        assert card["wager"] == (
            f"Wager {dollars(advice.wager)}" if plays else "No wager"
        )
        assert bool(card["chart"]) == plays


@pytest.mark.parametrize(
    ("typed", "names", "box", "words"),
    [
        (("", " ", ""), "   ", "score 0", "Type the scores"),
        (("1", "18.200", ""), "   ", "score 1", "The second score must be whole"),
        (("1", "2", "lots"), "   ", "score 2", "not 'lots'"),
        (("9" * 20, "2", ""), "   ", "score 0", "The first score must be"),
        (("1", "2", "3"), "ABA", "name 2", "called A"),
    ],
)
def test_a_problem_names_its_box(typed, names, box, words):
    said = asked(*typed, names=names)
    assert (said["box"], words in said["problem"]) == (box, True)


def test_on_a_phone_from_a_slip_to_a_link(open_page, audit, runtime):
    phone = {"width": 320, "color_scheme": "dark", "has_touch": True}
    page = open_page(PAGE, **phone, permissions=["clipboard-read", "clipboard-write"])
    form, address = page.locator("riddler-adviser"), page.url
    cards = form.locator("section")
    assert not page.workers
    with page.expect_worker():
        form.get_by_label("First score", exact=True).tap()
    expect(form.get_by_role("progressbar")).to_be_visible()
    markup = "<img src=x onerror=alert(1)>"
    for typed in ("18.200", "$12,600", "7 000", markup):
        page.keyboard.insert_text(typed)
        page.keyboard.press("ArrowLeft")  # which elsewhere turns the page
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(form.get_by_role("alert")).to_contain_text("not '18.200'", timeout=120_000)
    expect(form.get_by_role("alert")).to_be_in_viewport()
    page.keyboard.press("Control+a")
    page.keyboard.type("18,200\n")
    expect(cards.first.get_by_role("heading")).to_have_text(f"{markup}, on $18,200")
    expect(cards.nth(1)).to_contain_text("Wager $1,400")
    expect(cards.get_by_role("img")).to_have_count(3)
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
    audit(page, "riddler-adviser")

    form.get_by_text("Habits and accuracy").tap()
    form.get_by_label("Correlation").select_option("0")
    chance = jeopardy.advise([18_200, 12_600, 7000], correlation=0)[0].chance
    expect(cards.first).to_contain_text(percent(chance, 1))
    page.goto(f"{address}#practise")
    press(form, "Copy link")
    expect(form.get_by_text("Copied.")).to_be_visible()
    link = page.evaluate("navigator.clipboard.readText()")
    words = cards.all_inner_texts()
    form.get_by_label("Third score", exact=True).fill("")
    expect(cards).to_have_count(0)  # or it would seem to be about the new scores

    page.goto(address + LINK)
    expect(cards.nth(1)).to_contain_text("Second, on $12,600")
    expect(cards.nth(1)).to_contain_text(percent(5 / 16, 1))
    page.goto(address + LINK[:50])
    expect(form.get_by_role("alert")).to_contain_text("cut short")
    page.goto(link)
    expect(cards).to_have_text(words, use_inner_text=True)


def test_a_failed_load_can_be_tried_again_and_from_disk_there_is_an_example(
    open_page, site, runtime
):
    page = open_page(PAGE)
    open_page.broken.add("version.txt")
    page.context.route("**/version.txt", lambda route: route.abort())
    page.get_by_label("First score", exact=True).focus()
    again = page.get_by_role("button", name="Try again")
    expect(again).to_be_visible()
    page.context.unroute("**/version.txt")
    with page.expect_worker():
        again.click()
    page.goto((site / "chapters" / f"{PAGE}.html").as_uri())
    expect(page.locator("riddler-adviser .fallback")).to_contain_text("wager $1,400")
    expect(page.locator("riddler-adviser .fallback")).to_be_visible()
