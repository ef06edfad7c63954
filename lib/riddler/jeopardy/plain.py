"""The chances of each score, written to be read. `outcomes` is held to it."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from fractions import Fraction

from riddler.jeopardy.rules import Cell, Round

Chances = Mapping[int, Fraction]


def play_out(
    chances: Chances,
    board: Round,
    order: Iterable[Cell],
    hidden: Collection[Cell],
    p: Fraction,
) -> Chances:
    """Each score's chance after one more round."""
    for row, column in order:
        after: dict[int, Fraction] = defaultdict(Fraction)
        for score, chance in chances.items():
            if (row, column) in hidden:
                stake = max(score, board.floor)
            else:
                stake = board.values[row - 1]
            after[score + stake] += chance * p
            after[score - stake] += chance * (1 - p)
        chances = after
    return chances
