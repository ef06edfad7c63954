"""Pictures that move."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from riddler import book, coinball, curve, showcase
from riddler._core.numbers import percent

CHAPTERS = sorted((Path(__file__).parents[2] / "chapters").glob("*.ipynb"))
SLIDING = [path for path in CHAPTERS if "book.slider(" in path.read_text("utf-8")]


def draw(power, name):
    return f"{name} to the {power}", curve(lambda x: x**power, [1, 2], name)


def test_every_setting_is_stored_and_words_stay_text():
    markup = "</script><b>"
    html = book.slider(
        draw, power=[1, 2], name=["x", markup], start={"name": markup}
    ).data
    assert markup not in html
    data = json.loads(re.search(r'json">(.*?)</script>', html)[1])
    words, *picture = (data["lines"][n] for n in data["frames"][2])
    assert (words, "\n".join(picture)) == ("x to the 2", draw(2, "x")[1].html)
    assert [(c["slides"], c["start"]) for c in data["controls"]] == [
        (True, 0),
        (False, 1),
    ]


@pytest.mark.parametrize("start", [9, "$9"])
def test_settings_can_be_given_names_and_still_slide(start):
    html = book.slider(
        lambda wager: f"{wager + 1}", wager={"$5": 5, "$9": 9}, start={"wager": start}
    ).data
    [control] = json.loads(re.search(r'json">(.*?)</script>', html)[1])["controls"]
    assert control["names"] == ["$5", "$9"]
    assert control["slides"]
    assert '<p role="status">10</p>' in html


@pytest.mark.parametrize(
    ("function", "controls", "words"),
    [
        (draw, {}, "number of controls"),
        (draw, {"power": [], "name": "x"}, "power must be a list of settings"),
        (draw, {"power": [1], "start": {"power": 2}}, "one of its settings, not 2"),
        (draw, {"power": range(99), "name": range(99)}, "number of settings in all"),
        (lambda n: n, {"n": [1]}, "the result of draw must be a sentence"),
        (lambda n: str(n) * 1000, {"n": range(500)}, "fit in 300,000 bytes"),
    ],
)
def test_bad_input(function, controls, words):
    with pytest.raises((TypeError, ValueError), match=words):
        book.slider(function, **controls)


def test_by_keyboard_from_disk_on_a_phone(site, open_page, audit):
    address = (site / "chapters" / "coinball.html").as_uri()
    page = open_page(address, width=360, color_scheme="dark")
    slider = page.locator("riddler-slider")
    before = slider.locator(".frame").inner_html()
    slider.get_by_role("radio", name="Passer").check()
    slider.get_by_role("slider", name="Tosses left").press("ArrowLeft")
    chance = percent(coinball.solve(18, "pass").win_probability, 1)
    expect(slider.get_by_role("status")).to_contain_text(
        re.compile(f"18 .*passer.*{chance}")
    )
    assert slider.locator(".frame").inner_html() != before
    assert page.url == address
    audit(page, "riddler-slider")
    page.emulate_media(media="print")
    expect(slider.get_by_role("slider")).to_be_hidden()
    expect(slider.get_by_role("img")).to_be_visible()


@pytest.mark.parametrize("path", SLIDING, ids=lambda path: path.stem)
def test_on_a_phone_it_all_stays_in_view_while_it_is_dragged(path, open_page):
    page = open_page(path.stem)
    page.set_viewport_size({"width": 360, "height": 640})
    slider = page.locator("riddler-slider")
    handle = slider.get_by_role("slider").last
    handle.evaluate("e => e.scrollIntoView({behavior: 'instant'}) ?? scrollBy(0, -90)")
    box = handle.bounding_box()
    page.mouse.move(box["x"] + 2, box["y"] + 20)
    page.mouse.down()
    said = set()
    for share in (0.3, 0.6, 0.99):
        page.mouse.move(box["x"] + share * box["width"], box["y"] + 20)
        for part in (slider.locator(".frame"), slider.get_by_role("status"), handle):
            expect(part).to_be_in_viewport(ratio=0.99)
        said.add(slider.get_by_role("status").inner_text())
    page.mouse.up()
    assert len(said) == 3


def test_in_the_dark_a_picture_and_a_figure_turn_their_colours_alike(open_page):
    page = open_page("showcase", color_scheme="dark")
    turned = "e => getComputedStyle(e).filter"
    figure = page.locator(".cell_output img").first.evaluate(turned)
    assert page.locator("riddler-slider .inked").first.evaluate(turned) == figure
    assert figure != "none"


def test_two_sliders_choose_their_frame_together(open_page):
    slider = open_page("showcase").locator("riddler-slider")
    slider.get_by_role("slider", name="Players").fill("3")
    slider.get_by_role("slider", name="Total to beat").fill("8")
    least = showcase.solve(5).stay_from([40])
    expect(slider.get_by_role("status")).to_have_text(
        re.compile(f"5 players.*40¢.*{least}¢")
    )
