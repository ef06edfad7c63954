"""The check on the prose: it holds the numbers, and lets the wording go."""

import pytest
from nbformat.v4 import new_markdown_cell

from . import reading


def check(monkeypatch, text):
    monkeypatch.setattr(reading, "cells", lambda _: [new_markdown_cell(text, id="why")])
    with reading.Prose("page", given="100") as page:
        page.holds("why", "rusher 60.18%", "passer 55.83%", "seven")


@pytest.mark.parametrize(
    "text",
    [
        "You beat the rusher 60.18% of the time, the passer 55.83%, in seven ways.",
        "In 100 tosses: **Rusher**, a handsome 60.18%. Passers? 55.83%. Seven!",
    ],
)
def test_the_wording_is_free(monkeypatch, text):
    check(monkeypatch, text)


@pytest.mark.parametrize(
    ("text", "faults"),
    [
        ("The rusher 60.19%, the passer 55.84%, eight.", 5),
        ("The rusher 55.83%, the passer 60.18%, seven.", 4),
        ("The rusher 160.18%, the passer 55.83%, seven.", 2),
        ("The rusher 60.18%, the passer 55.83%, seven, and 42 more.", 1),
    ],
)
def test_every_wrong_or_unchecked_number_is_reported(monkeypatch, text, faults):
    with pytest.raises(AssertionError) as caught:
        check(monkeypatch, text)
    assert str(caught.value).count("page, cell why") >= faults
