"""How a solution draws itself, in a notebook and on the site."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from riddler._core.checks import whole
from riddler._core.numbers import percent
from riddler._core.progress import tracked
from riddler._core.strategies import Asker, examined
from riddler._core.tables import on_the_map
from riddler._pictures import maps
from riddler._pictures.canvas import Picture
from riddler._pictures.summary import summary
from riddler.showcase import policy
from riddler.showcase.best_play import BestPlay
from riddler.showcase.rules import MOVES, Turn


def short_table(
    caption: str,
    chances: Sequence[Fraction | float],
    heading: str,
    advice: Callable[[int], str],
) -> str:
    """HTML with a row for each seat, or for those at the two ends of a crowd."""
    places = list(range(1, len(chances) + 1))
    if crowd := len(places) > 9:
        del places[4:-4]
    rows = [(str(seat), percent(chances[seat - 1]), advice(seat)) for seat in places]
    rows[4:4] = [("…", "", "")] * crowd
    return summary(caption, ("Seat", "Wins", heading), rows)


def when_ahead(play: BestPlay, seat: int) -> str:
    """What a seat should do with a lead. The size of the lead never matters."""
    grid, rules = play.grid, play.grid.rules
    left = rules.players - seat
    segments = [entry for entry in grid.repeats if left or entry > grid.low]
    if rules.spins == 1 or rules.players == 1 or not segments:
        return "no choice"
    stays = play.table(left)[0, 0, segments].tolist()
    if len(set(stays)) == 1:
        return "stay" if stays[0] else "spin again"
    if stays != sorted(stays):
        return "no one threshold: see policy_map"
    return f"stay from {segments[stays.index(True)] * grid.step:,}¢"


def policy_map(play: BestPlay, seat: int, holders: int, asker: Asker | None) -> Picture:
    """A seat's best move, or a reader's, by the best earlier total and first spin."""
    grid, left = play.grid, play.grid.rules.players - seat
    whole("for a map, the number of different totals", len(grid.totals), 1, 300)
    cells = {}
    for state in policy.with_a_choice(grid, left):
        if state[1] in (0, holders):
            moves = policy.moves(play, state, left)[2][0].tolist()
            for entry in grid.repeats:
                cells[state[0] * grid.step, entry * grid.step] = moves[entry]
    title = f"Your move in seat {seat}" if asker else f"Seat {seat}'s best move"
    if asker:
        with examined() as exam:
            for best, total in tracked(cells, "asking a strategy"):
                turn = Turn(total, best, holders if best else 0, left)
                cells[best, total] = on_the_map(asker, [(turn,)], exam)
    names = "Best earlier total (¢)", "First spin (¢)", title
    return maps.policy_map(cells, MOVES, *names)
