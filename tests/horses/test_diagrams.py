"""The proofs' pictures show what their pages say."""

import matplotlib.pyplot as plt

from riddler import horses
from riddler.horses import diagrams


def boxed(ax):
    box = ax.patches[0].get_bbox()
    return [t.get_text() for t in ax.texts if box.contains(*t.get_position())]


def test_every_square_survives_in_one_result_or_the_other():
    diagrams.halving()
    squares = [spot for line in plt.gca().lines for spot in line.get_xydata()]
    first, one, other = ([x for x, y in squares if y == row] for row in range(3))
    assert (len(one), len(other)) == (8, 8)
    assert sorted(one + other) == first


def test_a_box_holds_a_fronts_rivals():
    diagrams.two_fronts()
    assert list(map(boxed, plt.gcf().axes)) == [["A3", "B1"], ["A2", "B2", "C1"]]


def test_a_box_holds_what_a_gift_keeps_back():
    diagrams.gifts(horses.certify(5, 3, 2), 1, [(0, 1, 2), (0, 1, 3), (1, 2, 3)])
    assert list(map(boxed, plt.gcf().axes)) == [["1", "3"], ["1", "2"], ["0", "2"]]


def test_the_horses_filled_in_are_those_that_the_median_page_counts():
    diagrams.behind("D5")
    filled = {text.get_text() for text in plt.gca().texts if text.get_c() == "white"}
    assert filled == {"D4", *(heat + place for heat in "ABCD" for place in "123")}
