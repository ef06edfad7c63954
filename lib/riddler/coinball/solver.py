"""Exact answers: the best strategy, and the worth of any other."""

from collections import deque
from fractions import Fraction

from riddler._core.progress import Progress
from riddler.coinball.recurrence import tabulate, work_back
from riddler.coinball.rules import HALF, Accuracy, Chance, Player, Stakes, read_game
from riddler.coinball.solution import Solution
from riddler.coinball.strategies import turns_of


def solve(
    tosses: int = 100,
    opponent: Player = "optimal",
    first: bool = True,
    stakes: Stakes = (1, 2),
    accuracy: Accuracy = HALF,
    *,
    lead: int = 0,
    draw: Chance = HALF,
    pattern: str = "AB",
) -> Solution:
    """Find your best move and exact chance in every state of a game.

    The limit is a table of 850 MB, or less in a browser. That allows 2,000 tosses
    under the puzzle's rules, 1,200 with `accuracy=0.55`, and stakes of up to 2,200
    (after dividing out any common factor) in a game of 100 tosses. `long_game` goes
    further.

    Args:
        tosses: The length of the game.
        opponent: "optimal", a move such as "rush" or "pass", a mix of moves such as
            `{"rush": 0.5, "pass": 0.5}`, or a strategy: a function or a table of
            moves, as for `evaluate`. It must answer, always alike, in each state
            that it can meet. It is also asked about the game's other states, for the
            sake of `Solution.strategy`, and is taken to play perfectly in any of those
            where it fails.
        first: Whether you call the first toss.
        stakes: The points for a rush and for a pass, or a dict that names any moves,
            such as `{"rush": 1, "pass": 2, "bomb": 3}`.
        accuracy: The chance that a caller is right, or a pair: yours, theirs. Or a
            dict of either by move, such as `{"rush": 0.6, "pass": 0.5}`. 0.55 means
            exactly 11/20. For two thirds, write `Fraction(2, 3)`.
        lead: Your head start in points. It is negative if your opponent has one.
        draw: What a draw is worth to you, from 0 for a loss to 1 for a win. An
            "optimal" opponent makes your chance, counted that way, as small as it can.
        pattern: Who calls, repeated for as long as the game lasts. A is the first
            caller and B the other. "ABBA" is a tennis tie-break, and "A" is solitaire.

    >>> coinball.solve(tosses=10).win_probability
    Fraction(477, 1024)
    >>> coinball.solve(opponent="rush")
    Solution(100 tosses, calling first against 'rush': 0.6017664589)
    >>> coinball.solve(10, {"rush": 0.5, "pass": 0.5}).win_probability
    Fraction(35515, 65536)
    >>> coinball.solve(10, pattern="ABBA").win_probability
    Fraction(489, 1024)
    """
    rules, _, rival = read_game(locals())
    other = "a mix" if isinstance(rival, dict) else "a table"
    against = "a function" if callable(opponent) else other
    with Progress("solving Coinball"):
        table = tabulate(rules, rival)
    return Solution(table, repr(rival) if isinstance(rival, str) else against)


def evaluate(
    strategy: Player,
    tosses: int = 100,
    opponent: Player = "optimal",
    first: bool = True,
    stakes: Stakes = (1, 2),
    accuracy: Accuracy = HALF,
    *,
    lead: int = 0,
    draw: Chance = HALF,
    pattern: str = "AB",
) -> Fraction:
    """Your exact chance if you follow a strategy of your own.

    `strategy` is a move, a mix, or a function that returns one of those. The function
    gets each of these that it has a parameter for: `left`, the tosses left; `lead`,
    its own lead; and `last`, the move made on the toss before, by either player, or
    None on the first. Parameters with other names get `left` and `lead`, in order,
    and `mark` and any error say so. It is asked many times, in no order, so it must
    not draw lots or remember.

    It may also be a table: a dict of moves or mixes by `(left, lead)` or by `(left,
    lead, last)`, a `defaultdict`, or a DataFrame with such columns and a `move`, like
    `Solution.policy()`. It may leave out positions that it cannot meet. It may also
    leave out leads that all the tosses left could not wipe out, and there it makes the
    first move in `stakes`. The word "decided" is an even mix of the moves, and so is
    "either" in a game of two.

    An "optimal" opponent knows your strategy and makes the best reply to it, but
    cannot foresee how a mix will fall. The other arguments and the size limit are
    those of `solve`. With `last`, the limit is about 1,500 tosses.

    >>> def thumb(left, lead):
    ...     return "pass" if lead < 0 else "rush"
    >>> coinball.evaluate(thumb, tosses=4, opponent="rush")
    Fraction(17, 32)
    >>> copycat = lambda last: last or "rush"
    >>> coinball.evaluate("optimal", 10, copycat)
    Fraction(595, 1024)
    >>> table = {(1, -1): "pass", (1, 1): "rush"}
    >>> coinball.evaluate(table, 2, "rush", first=False)
    Fraction(5, 8)
    """
    rules, you, rival = read_game(locals())
    with Progress("evaluating the strategy"):
        turns = turns_of(rules, you, rival)
        ((start, _),) = deque(work_back(rules, turns), maxlen=1)
    return start.chance(rules.start)
