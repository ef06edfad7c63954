"""The README's figures, and the code on the pages that are not notebooks."""

import re

import pytest

from riddler import horses, jeopardy, showcase
from riddler._core.numbers import dollars
from riddler.coinball import limits
from riddler.horses.rules import spelt
from tests.coinball.helpers import rules_of
from tests.horses.test_checker import CERTIFIED
from tests.jeopardy.test_ties import best_tie

from .reading import CHAPTERS, Prose


def test_the_readme():
    exact = limits._most_tosses(rules_of(0), limits.table_fits)
    assert len(showcase.solve(200, exact=False).win_probabilities) == 200
    with pytest.raises(ValueError, match="too large"):
        showcase.outcomes(players=5)
    top_five = CERTIFIED[5, "order"], CERTIFIED[5, "set"]
    with Prose("README.md", given="3.11 127.0.0.1 8000 25") as page:
        page.holds("The Riddler, worked", showcase.solve().stay_from())
        page.holds(
            "Reach",
            f"{exact:,} 10⁻¹² {limits.LONGEST / 10**6} million",
            "200 players four",
            *(dollars(best_tie(n).total) for n in (2, 3)),
            "top five {} races {}".format(*map(spelt, top_five)),
            f"median {spelt(CERTIFIED[13, 'place'])}",
            "top seven ten",  # this and 17 are too slow for a test: see docs/speed.md
            f"{horses.bounds(places=25)[0]} 17",
        )


def test_the_answers_page():
    real = jeopardy.daily_double_counts(1)
    best = jeopardy.expected_round(jeopardy.best_order(real), real)
    steps = [jeopardy.final([12, score]).win_probabilities[0] for score in (6, 8, 9)]
    with Prose("answers", given="25") as page:
        page.holds(
            "findings",
            *(dollars(best_tie(n).total) for n in (2, 3)),
            *steps,
            dollars(round(best)),
            f"{limits._most_tosses(rules_of(0), limits.table_fits):,}",
            f"{CERTIFIED[5, 'order']} {CERTIFIED[5, 'set']}",
            f"median 25 {CERTIFIED[13, 'place']}",
            f"{horses.bounds(places=25)[0]} 17",
        )


def test_the_code_for_teachers(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = (CHAPTERS / "teaching.md").read_text("utf-8")
    for code in re.findall(r"```python\n(.*?)```", text, re.DOTALL):
        exec(code, {})
    assert (tmp_path / "slide.svg").is_file()
