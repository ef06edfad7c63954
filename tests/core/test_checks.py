"""The argument checks and the interval that the puzzles share."""

from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from riddler._core import checks
from riddler._core.estimate import estimate


@pytest.mark.parametrize("value", [3, 3.0, np.int8(3), np.float32(3), Fraction(6, 2)])
def test_whole_numbers_become_plain_ints(value):
    whole = checks.whole("lanes", value, 3, 3)
    assert (whole, type(whole)) == (3, int)


@pytest.mark.parametrize(
    "value", [-1, 10, 2.5, True, np.True_, float("nan"), float("inf"), "3", None, 3j]
)
def test_a_refusal_names_the_argument_its_value_and_what_is_allowed(value):
    with pytest.raises((TypeError, ValueError)) as refusal:
        checks.whole("lanes", value, 0, 9)
    quoted = repr(value.item() if isinstance(value, np.generic) else value)
    assert (
        str(refusal.value) == f"lanes must be a whole number from 0 to 9, not {quoted}"
    )


def test_an_enormous_number_can_still_be_quoted():
    with pytest.raises(ValueError, match=r"9 or less, not about 10\*\*9999"):
        checks.whole("lanes", 10**9999, high=9)


@pytest.mark.parametrize("value", [0.55, np.float32(0.55), Decimal("0.55")])
def test_decimals_mean_what_was_typed(value):
    assert checks.number("accuracy", value, 0, 1) == Fraction(11, 20)


def test_flags_are_not_guessed():
    assert checks.flag("first", np.False_) is False
    with pytest.raises(TypeError, match="first must be True or False, not 'no'"):
        checks.flag("first", "no")


def test_choices_forgive_case_and_spaces():
    assert checks.choice("move", " Rush", ["rush", "pass"]) == "rush"
    with pytest.raises(ValueError, match="move must be 'rush' or 'pass', not 'punt'"):
        checks.choice("move", "punt", ["rush", "pass"])


@pytest.mark.parametrize("kind", [list, iter, np.array, pd.Series])
def test_any_sequence_will_do(kind):
    assert checks.items("wheel", kind([2, 1]), "numbers", 2) == (2, 1)


@pytest.mark.parametrize(
    "value", ["12", 5, {1: 2}, {1, 2}, np.array(5), pd.DataFrame([[1]]), range(10**12)]
)
def test_what_is_no_short_sequence_is_refused(value):
    with pytest.raises((TypeError, ValueError), match="wheel must be numbers"):
        checks.items("wheel", value, "numbers", 9)


def test_the_interval_ends_where_the_score_test_starts_to_reject():
    found = estimate(30, 100)
    for end in (found.low, found.high):
        z = abs(0.3 - end) / (end * (1 - end) / 100) ** 0.5
        assert z == pytest.approx(3.2905, abs=1e-4)
    assert Fraction(3, 10) in found
    assert 0.1 not in found
    assert 0.5 not in found


def test_the_interval_of_a_sure_thing_has_width():
    never, always = estimate(0, 10), estimate(10, 10)
    assert never.low == 0 < never.high
    assert always.low < always.high == 1
