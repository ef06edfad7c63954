"""The form for a list, used as a reader would use it."""

import json
import re

import pytest
from playwright.sync_api import expect

from riddler.horses.ranker import answer, read_list

KEY = "riddler-ranker:game"
SAVED = {  # version 1, which every later release must open
    "version": 1,
    "state": {
        "draft": {"text": "tea\nmilk\ncocoa", "lanes": 2, "places": ""},
        "list": {
            "items": ["tea", "milk", "cocoa"],
            "lanes": 2,
            "places": 3,
            "history": [["milk", "tea"], ["cocoa", "milk"]],
        },
        "spare": None,
        "editing": False,
    },
}


@pytest.mark.parametrize(
    "text",
    [
        "tea\nhot milk\ncocoa",
        "\ufefftea\r\n\r\n  hot\u00a0milk \r\ncocoa\r\n",
        "tea\rhot milk\u2028cocoa",
        "tea\t\nhot\tmilk\ncocoa\t\t",
        "- tea\n* hot milk\n•cocoa\n- \n---",
        "\uf0b7\ttea\n\t◦ hot milk\n☐ cocoa",
        "- [ ] tea\n- [x] hot milk\n[ ] cocoa",
        "1. tea\n2. hot milk\n3. cocoa",
        "1) tea\n(2) hot milk\n#3: cocoa",
        "1.tea\n1. hot milk\n1.\tcocoa",
        "1\ttea\n2\thot milk\n3\tcocoa",
        "9. tea\n10. hot milk\n11. cocoa",
        "3. tea\n2. hot milk\n1. cocoa",
        "1. [x] tea\n2. - hot milk\n3. cocoa\n4.",
        "\uf0a7\ttea\no\thot milk\n- [ ] cocoa\n- [ ] ",
    ],
)
def test_a_list_as_people_paste_it(text):
    assert read_list(text) == ["tea", "hot milk", "cocoa"]


@pytest.mark.parametrize(
    "items",
    [
        ["2001: A Space Odyssey", "1984", "12 Angry Men", "3:10 to Yuma"],
        ["1", "2", "3"],
        ["2019 - Paris", "2020 - Paris", "2021 - Rome"],
        ["1.5", "2.5", "-3", "*NSYNC"],
        ["1. FC Köln", "Mainz", "Hamburg"],
        ["1 egg", "2 eggs", "3 eggs", "6 eggs"],
    ],
)
def test_what_only_looks_like_numbering_stays(items):
    assert read_list("\n".join(items)) == items


@pytest.mark.parametrize(
    ("text", "places", "words"),
    [
        ("tea, milk, cocoa", "", "This one has 1."),
        ("\n".join(map(str, range(1001))), "", "This one has 1,001."),
        ("a\nb", "0", "not “0”"),
        ("a\nb", "2,5", "not “2,5”"),
    ],
    ids=range(4),
)
def test_a_problem_is_put_in_plain_words(text, places, words):
    assert words in answer(5, places, [], text=text)["problem"]


def test_repeats_are_named_and_results_outlast_a_change_of_list():
    said = answer(5, " Top 9", [["b", "gone", "a"], ["gone", "c"]], text="a\nb\nc\n- a")
    assert said["note"] == "Repeated, and counted once: “a”."
    assert said["list"] == {
        "items": ["a", "b", "c"],
        "lanes": 5,
        "places": 3,
        "history": [["b", "a"]],
    }


def test_by_touch_and_by_key_with_a_reload(open_page, audit, runtime):
    clipboard = ["clipboard-read", "clipboard-write"]
    page = open_page("horses_list", width=320, has_touch=True, permissions=clipboard)
    form, asked = page.locator("riddler-ranker"), []
    page.context.on("request", lambda request: asked.append(request.url))
    page.set_viewport_size({"width": 320, "height": 400})  # above a phone's keyboard
    runners, news = form.locator(".race button"), form.locator(".news")
    items = ["<b>a</b>", "b", "c" * 60, "d", "e", "f", "g"]
    form.get_by_label("Your list").fill(
        "\r\n".join(f"- {i}" for i in [*items[::-1], "b"])
    )
    form.get_by_label("How many at a time").select_option("3")
    form.get_by_label("How many places").fill("few")
    form.get_by_role("button", name="Start ranking").tap()
    expect(form.locator(".problem")).to_contain_text("not “few”", timeout=120_000)
    form.get_by_label("How many places").fill("")
    page.keyboard.press("Enter")
    expect(form.locator(".problem")).to_contain_text("counted once: “b”")
    expect(form.locator(".problem")).to_be_in_viewport(ratio=1)
    expect(page.locator("#pst-back-to-top")).to_be_hidden()

    runners.first.tap()
    expect(runners.first).to_have_attribute("aria-pressed", "true")
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
    audit(page, "riddler-ranker")
    runners.first.blur()  # after a reload, nothing has the focus
    page.keyboard.press("Backspace")
    page.keyboard.type("12")  # wrongly, and so it is undone
    expect(news).to_contain_text("Question 2,")
    runners.first.focus()
    page.keyboard.press("Backspace")
    for question in range(1, 20):
        expect(news).to_contain_text(re.compile(f"Question {question},|Finished"))
        if not (race := runners.locator("span").all_inner_texts()):
            break
        page.keyboard.type("".join(str(race.index(i) + 1) for i in sorted(race)[:-1]))
    expect(form.locator("li.settled")).to_have_text(items)
    page.keyboard.press("Enter")  # on "Copy the order"
    expect(form.get_by_text("Copied.")).to_be_visible()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert read_list(copied) == items
    assert not [url for url in asked if "/_static/" not in url]

    # Another tab stores a list of its own, and this one follows.
    kept = page.evaluate("key => localStorage[key]", KEY)
    other = page.context.new_page()
    other.goto(page.url.replace("horses_list", "licence"))
    store = "([key, text]) => { localStorage[key] = text; }"
    other.evaluate(store, [KEY, json.dumps(SAVED)])
    expect(form.locator("li.settled")).to_have_text(["cocoa", "milk", "tea"])
    other.evaluate(store, [KEY, kept.replace('["', '[7,"')])
    expect(form.get_by_label("Your list")).to_be_empty()
    other.evaluate(store, [KEY, kept])

    form.get_by_role("button", name="Change the list").click()
    form.get_by_label("Your list").fill("x\ny")
    form.get_by_role("button", name="keeping my answers").dispatch_event("click")
    expect(runners).to_have_count(2)
    form.get_by_role("button", name="Change the list").dispatch_event("click")
    page.reload()
    expect(form.get_by_label("Your list")).to_have_value("x\ny")
    form.get_by_role("button", name="Bring back the last list").dispatch_event("click")
    state = json.loads(page.evaluate("key => localStorage[key]", KEY))["state"]
    assert state["list"] == json.loads(kept)["state"]["list"]
