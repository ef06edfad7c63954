import pytest

from riddler.horses import cards

DIAGONAL = cards.numbers("A5 B4 C3 D2 E1")


@pytest.mark.parametrize("typed", ["A3 B2 E5", "a3, b2, e5", " A3 > B2 > E5.\n"])
def test_names_as_people_type_them(typed):
    assert cards.numbers(typed) == (2, 6, 24)


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "A3 F1",
        "A3 A3",
        "A3B2",
        "A0",
        "A2",
        "A2-A4 B1",
        "A1 A2 A3 A4 A5 B1",
        3,
        ["A3"],
    ],
)
def test_bad_names(typed):
    with pytest.raises((TypeError, ValueError), match="names from A1 to E5"):
        cards.numbers(typed)


def test_a_result_that_cannot_be_is_explained_by_name():
    with pytest.raises(ValueError, match="C3 beat A1 in race 7, after A1 beat A3 in"):
        cards.day(3, ["C3 A1"])


def standing(picture, kind):
    return " ".join(
        n for n, s in zip(cards.NAMES, picture.standings, strict=True) if s == kind
    )


def test_the_staircase():
    picture = cards.staircase(cards.day(3), 13, "place", DIAGONAL)
    assert standing(picture, "through") == "A1 A2 A3 B1"
    assert standing(picture, "out") == "D5 E3 E4 E5"
    assert standing(picture, "runs next") == "A5 B4 C3 D2 E1"
    assert repr(picture).startswith("A1+  B1+  C1   D1   [E1]\n")
    assert picture._repr_html_().count("<td") == 25
    assert "(" not in picture._repr_html_()  # the page drops a style with a bracket
    done = cards.staircase([range(25)], 13, "place")
    assert standing(done, "the answer") == "C3"


@pytest.mark.parametrize("runners", ["A2 A3 B1 B2 C1", "A1 E2 E3 E4 E5"])
def test_a_staircase_says_how_many_are_in_doubt_whoever_runs(runners):
    picture = cards.staircase(cards.day(1), 3, "set", cards.numbers(runners))
    assert "with 5 horses in doubt" in picture._repr_html_()


def test_a_race_that_loses_has_no_card():
    with pytest.raises(ValueError, match="no one race will do after"):
        cards.card(cards.day(1), cards.numbers("A2 A3 B1 B2 C1"), 5, "set", 1)


def test_a_goal_with_a_capital_gives_the_same_paperwork():
    assert standing(cards.staircase([range(25)], 13, "Place"), "the answer") == "C3"
    day, race = cards.day(3, ["B4 C3 A5 E1 D2"]), cards.numbers("A4 A5 B4 B5 C4")
    typed, clean = (cards.card(day, race, 13, goal, 2) for goal in ("Place", "place"))
    assert typed == clean != []
