"""Distributions, and the three pictures that need no matplotlib."""

import pickle
import re
import statistics
from fractions import Fraction
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from riddler import Distribution, curve
from riddler._core import numbers
from riddler._pictures import palette
from riddler._pictures.maps import policy_map

LEADS = Distribution({2: 0.1, -1: 0.3, 0: 0.6, 9: 0}, "Lead")


def boxes(html):
    """The left edge and the height, in pixels, of each filled box."""
    corners = re.findall(r"M(\S+) (\S+) \S+ (\S+) \S+ \S+ \S+ \S+?z", html)
    return [(float(x), float(bottom) - float(top)) for x, bottom, top in corners]


def test_it_is_an_exact_read_only_mapping_in_order():
    expected = [(-1, Fraction(3, 10)), (0, Fraction(3, 5)), (2, Fraction(1, 10))]
    assert list(LEADS.items()) == expected
    assert 9 not in LEADS
    assert pickle.loads(pickle.dumps(LEADS)) == LEADS == dict(expected)
    with pytest.raises(TypeError):
        LEADS[0] = 1


@given(st.dictionaries(st.integers(-50, 50), st.integers(1, 99), min_size=1))
def test_its_answers_are_those_of_a_list_of_cases(weights):
    cases = [outcome for outcome, weight in weights.items() for _ in range(weight)]
    spread = Distribution(weights)
    assert sum(spread.values()) == 1
    assert spread.mean() == Fraction(sum(cases), len(cases))
    assert spread.map(abs).mean() == Fraction(sum(map(abs, cases)), len(cases))
    assert spread.chance(lambda x: x > 0) * len(cases) == sum(x > 0 for x in cases)
    assert spread.median() == statistics.median_low(cases)
    assert cases.count(spread.mode()) == max(weights.values())
    rest = [x for x in cases if x >= cases[0]]
    assert spread.given(lambda x: x >= cases[0]).mean() * len(rest) == sum(rest)


def test_pandas():
    series = LEADS.to_pandas()
    assert (series.index.name, series[0]) == ("Lead", 0.6)
    assert LEADS.to_pandas(exact=True).sum() == 1
    assert Distribution(series) == LEADS
    assert Distribution({(1, 2): 1, (1, 3): 3}).to_pandas()[1, 3] == 0.75


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: Distribution([1, 2]), "weights must be a dict"),
        (lambda: Distribution({1: -1}), "0 or more, not -1"),
        (lambda: Distribution({1: 0}), "some chance above 0"),
        (lambda: LEADS.chance(0), "event must be a function"),
        (lambda: LEADS.given(lambda lead: lead > 5), "true of some outcome"),
        (lambda: LEADS.map(lambda lead: [lead]), r"a tuple or the like, not \[-1\]"),
        (lambda: LEADS.map(str).mean(), "use map"),
        (lambda: Distribution({1: 1, "a": 1}).median(), "in some order"),
        (lambda: curve(3, [1]), "answer must be a function"),
        (lambda: curve(abs, []), "values must be some numbers"),
        (lambda: curve(abs, ["a"]), "each of values must be a number, not 'a'"),
        (lambda: curve(str, [1]), "the answer for 1 must be a number, not '1'"),
        (lambda: curve(lambda x: None, [1]), "a number for some value"),
    ],
)
def test_refusals(call, words):
    with pytest.raises((TypeError, ValueError), match=words):
        call()


def test_bars_are_as_tall_as_their_chances():
    html = LEADS._repr_html_()
    (left, three), (middle, six), (right, one) = boxes(html)
    assert [three / one, six / one] == pytest.approx([3, 6], rel=0.01)
    assert right - middle == pytest.approx(2 * (middle - left), rel=0.01)
    assert "Mean −0.1" in html


def test_shared_bars_hold_equally_many_outcomes():
    heights = [
        h
        for _, h in boxes(
            Distribution(dict.fromkeys(range(0, 900, 3), 1))._repr_html_()
        )
    ]
    assert len(heights) == 60
    assert len(set(heights)) == 1


@pytest.mark.parametrize(
    "weights",
    [
        {7: 1},
        {True: 1, False: 2},
        {"<b>": 1, None: 2, (1, 2): 3},
        {10**5000: 1, 0: 1},
        {(10**5000, 1): 1},
        {10**20: 1, 10**20 + 1: 1},
        {0: 1, 1: 1, 10**15: 1},
        {0: 1, 1: Fraction(1, 3**10_000)},
        {Fraction(1, 3): 1, 0.5: 1, np.int64(2): 1},
        {1e-200: 1, 2e-200: 1},
        {float("inf"): 1, 0: 1},
    ],
)
def test_any_distribution_can_be_shown(weights):
    spread = Distribution(weights)
    assert len(repr(spread)) < 200
    assert ElementTree.fromstring(spread._repr_html_()).tag in ("figure", "table")
    assert all(len(str(chance)) > 0 for chance in spread.values())


def test_a_long_fraction_prints_in_full():
    long = numbers.fraction(1, 10**5000)
    assert f"{long}" == str(long) == "1/1" + "0" * 5000
    assert repr(long).startswith("Fraction(1, 1000")
    assert pickle.loads(pickle.dumps(long)) == Fraction(1, 10**5000)
    assert type(numbers.fraction(1, 3)) is Fraction


def test_a_curve_passes_through_its_answers_and_breaks_at_a_gap():
    picture = curve({"<i>": lambda x: None if x == 2 else x * x}, [4, 0, 1, 2, 3])
    assert repr(picture) == "<i>: 0 at 0, 1 at 1, 9 at 3, 16 at 4"
    lines = re.findall(r'd="M(\S+) (\S+) (\S+) ([\d.]+)" fill="none"', picture.html)
    (_, zero, _, one), (_, nine, _, sixteen) = (map(float, line) for line in lines)
    heights = [(zero - y) / (zero - sixteen) for y in (one, nine)]
    assert heights == pytest.approx([1 / 16, 9 / 16], abs=0.002)
    assert "<i>" not in picture.html


@pytest.mark.parametrize("answer", [lambda x: 0, abs, lambda x: 0.5])
@pytest.mark.parametrize("values", [[3], np.linspace(0, 1, 5), [-(10**12), 10**12]])
def test_any_curve_can_be_drawn(answer, values):
    assert ElementTree.fromstring(curve(answer, values).html).tag == "figure"


@pytest.mark.parametrize(
    ("name", "ends", "ticks"),
    [
        ("Score ($)", [-2000, 2000], "−$2k −$1k $0 $1k $2k"),
        ("Score ($)", [0, 4 * 10**6], "$0 $1M $2M $3M $4M"),
        ("Price ($)", [0, 0.9], "$0 $0.20 $0.40 $0.60 $0.80"),
        ("Price ($)", [999, 1001], "$999 $1,000 $1,001"),
        ("Price ($)", [10**6, 10**6 + 1], "$1,000,000 $1,000,001"),
        ("Spin (¢)", [5, 100], "20¢ 40¢ 60¢ 80¢ 100¢"),
    ],
)
def test_money_has_its_sign_on_either_axis(name, ends, ticks):
    html = curve(lambda x: x, ends, name, name).html
    assert re.findall(r">([^<]+)</text>", html) == [*ticks.split() * 2, name[:-4]]


@pytest.mark.parametrize("reach", [2, 500])
def test_a_final_lead_shows_its_wins_draws_and_losses_even_in_one_bar(reach):
    leads = dict.fromkeys(range(-reach, reach + 1), 1) | {0: reach}
    html = Distribution(leads, "Your final lead")._repr_html_()
    paths = re.findall(r'd="([^"]+)" fill="(#\w+)"', html)
    areas = {colour: sum(height for _, height in boxes(d)) for d, colour in paths}
    assert list(areas) == [palette.LOSS, palette.GREY, palette.WIN]
    assert list(areas.values()) == pytest.approx([areas[palette.GREY]] * 3, rel=0.02)


def test_only_your_own_lead_is_coloured_by_who_wins():
    theirs = LEADS.map(lambda lead: -lead, "Their final lead")
    assert palette.WIN not in theirs._repr_html_()


def test_the_ranks_of_the_likeliest_outcomes_are_not_money(tmp_path):
    Distribution({(5, 10): 1, (0, 5): 2}, "Totals (¢)").save(tmp_path / "totals.svg")
    words = list(ElementTree.parse(tmp_path / "totals.svg").getroot().itertext())
    assert {"1", "2", "Totals (¢)"} <= set(words)


def test_a_maps_key_keeps_capitals_and_gives_each_entry_its_own_colour():
    moves = ("FG", "pass", "run", "punt")
    kinds = enumerate([*moves, "it varies", "not in the table"])
    html = policy_map({(x, 0): kind for x, kind in kinds}, moves, "", "", "").html
    assert "FG</span>" in html
    assert len(set(re.findall(r'fill="(#\w+)"', html))) == 6


def test_a_move_keeps_its_colour_and_no_other_line_takes_it():
    html = curve(dict.fromkeys(["Mixed", "Spin", "stay"], abs), [1, 2]).html
    keys = re.findall(r'd="M0 6h20" stroke="(#\w+)"', html)
    assert keys == [palette.ORANGE, palette.BOLD, palette.SAFE]


def test_a_map_joins_like_moves_and_leaves_gaps():
    cells = {(1, 0): "rush", (1, 1): "rush", (1, 2): "pass", (3, 2): "either"}
    picture = policy_map(cells, ("rush", "pass"), "Left", "Lead", "Best", True)
    assert repr(picture) == "Best, in 4 positions: rush in 2, pass in 1, either in 1"
    expected = [(1000, 133.3), (1000, 66.7), (500, 66.7)]
    assert np.allclose(boxes(picture.html), expected, atol=0.2)


def test_variance_and_quantiles():
    die = Distribution(dict.fromkeys(range(1, 7), 1))
    assert die.variance() == Fraction(35, 12)
    assert [die.quantile(q) for q in (0, 1 / 6, 0.17, 0.5, 5 / 6, 1)] == [
        1,
        1,
        2,
        3,
        5,
        6,
    ]
    with pytest.raises(ValueError, match="q must be a number from 0 to 1, not 90"):
        die.quantile(90)
    with pytest.raises(TypeError, match="for a variance"):
        Distribution({"heads": 1}).variance()


@pytest.mark.parametrize(
    "picture",
    [
        Distribution({1: 1, 2: 3}, "<b>&"),
        Distribution({"<b>&": 1, "tails": 3}),
        curve({"<b>&": abs}, [1, 2]),
    ],
)
def test_a_picture_is_saved_as_svg(picture, tmp_path):
    picture.save(tmp_path / "slide.svg")
    drawing = ElementTree.parse(tmp_path / "slide.svg").getroot()
    assert drawing.tag == "{http://www.w3.org/2000/svg}svg"
    assert "<b>&" in "".join(drawing.itertext())
    with pytest.raises(
        ValueError, match=r"path must be a file name that ends in \.svg"
    ):
        picture.save(tmp_path / "slide.png")


def test_a_lone_answer_is_a_dot_in_the_picture_and_in_the_key():
    html = curve({"line": abs, "dot": {50: 50}.get, "none": {}.get}, range(101)).html
    assert re.findall(r'd="M([\d ]+)h0"', html) == ["500 100", "10 6"]
