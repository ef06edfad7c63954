"""What the wheel's figures share: the games that they accept, their axes and keys."""

from riddler._core import extras
from riddler._core.checks import must_be, whole
from riddler.showcase.continuum import ContinuousSolution, depth
from riddler.showcase.solution import Solution

with extras.needed():
    from matplotlib.axes import Axes
    from matplotlib.patches import Patch

    from riddler.book import style
    from riddler.book._drawing import grid, legend, percentages, titled

CENTS = "{x:,.10g}¢"
MOVES = {"Spin": style.BOLD, "Either": style.EITHER, "Stay": style.SAFE}

Solved = Solution | ContinuousSolution


def count_players(game: object, name: str = "game") -> int:
    if not isinstance(game, Solved):
        raise TypeError(must_be(name, "a solution from showcase.solve", game))
    return len(game.win_probabilities)


def need_a_choice(game: Solved) -> None:
    whole("the game's players", count_players(game), 2)
    whole("the game's spins", count_spins(game), 2)


def count_spins(game: Solved) -> int:
    return depth(game.rules.spins if isinstance(game, Solution) else game.spins)


def read_segments(game: Solution, most: int) -> list[int]:
    """The different segments of a game that offers a choice."""
    if not isinstance(game, Solution):
        raise TypeError(must_be("game", "a solution from showcase.solve", game))
    need_a_choice(game)
    segments = sorted(set(game.rules.wheel))
    whole("the number of different segments on the wheel", len(segments), 1, most)
    return segments


def _across(ax: Axes, game: Solved, name: str) -> str:
    """Mark the totals in cents, and name them with any limit other than 100¢."""
    if isinstance(game, ContinuousSolution):
        return name
    ax.xaxis.set_major_formatter(CENTS)
    limit = game.rules.limit
    return name if limit == 100 else f"{name} (bust over {limit:,}¢)"


def finish_map(ax: Axes, game: Solved, moves: list[str], title: str) -> Axes:
    """Finish a map on which these `moves` appear."""
    legend(ax, [Patch(color=MOVES[move]) for move in moves[::-1]], moves[::-1])
    return titled(ax, title, _across(ax, game, "Best earlier total"), "Own first spin")


def finish_worth(ax: Axes, game: Solved, spin: str, title: str) -> Axes:
    """Finish a plot of what each result of a `spin` is worth."""
    grid(ax)
    legend(ax)
    percentages(ax.yaxis)
    bonus = isinstance(game, Solution) and game.rules.bonus
    up = "Chance plus bonus" if bonus else "Chance of winning"
    return titled(ax, title, _across(ax, game, spin), up)
