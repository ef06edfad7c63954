"""A solved game, and the questions that it can answer."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from numbers import Number
from typing import TYPE_CHECKING

import numpy as np

from riddler._core import extras
from riddler._core.checks import items, must_be, whole
from riddler._core.numbers import counted, decimal
from riddler._core.strategies import MOST_REPEATED
from riddler.showcase import pictures, policy
from riddler.showcase.best_play import BestPlay, stays_from
from riddler.showcase.rules import (
    Move,
    Player,
    Rules,
    Turn,
    cents,
    in_words,
    read_strategy,
)

if TYPE_CHECKING:
    import pandas as pd

    from riddler._pictures.canvas import Picture

Chance = Fraction | float


@dataclass(frozen=True, repr=False, eq=False)
class Solution:
    """A solved Showdown, as `solve` and `evaluate` return it.

    In a notebook it shows a short table. Its methods answer in every position that
    the rules allow, whether or not good play would lead there.

    Attributes:
        rules: The `players`, `wheel`, `limit`, `spins` and `bonus` in force.
        win_probabilities: Each seat's chance of advancing, first seat first.

    Examples:
        >>> showcase.solve()
        Solution(3 players, 20 segments, chances 0.3082, 0.3296, 0.3622)
    """

    rules: Rules
    win_probabilities: tuple[Chance, ...]
    _play: BestPlay
    _perfect: bool = True  # or else some seats follow a reader's strategies
    # A reader's function that consults `strategy` asks each question many times.
    _moves: dict[Turn, Move] = field(default_factory=dict)

    def __repr__(self) -> str:
        chances = [decimal(chance, 4) for chance in self.win_probabilities]
        if len(chances) > 4:
            chances[2:-1] = ["..."]
        rules = self.rules
        limit = "" if rules.limit == 100 else f"bust over {rules.limit:,}¢, "
        return (
            f"Solution({counted(rules.players, 'player')}, "
            f"{counted(len(rules.wheel), 'segment')}, {limit}"
            f"chances {', '.join(chances)})"
        )

    def _repr_html_(self) -> str:
        return pictures.short_table(
            in_words(self.rules),
            self.win_probabilities,
            "When ahead" if self._perfect else "Best reply, when ahead",
            lambda seat: pictures.when_ahead(self._play, seat),
        )

    def move_values(
        self, total: int, previous: Iterable[int] = (), spins_used: int = 1
    ) -> dict[Move, Chance]:
        """What staying and spinning are worth to the player at the wheel.

        A move is worth the chance of advancing, plus `bonus` times the chance of
        finishing on the limit, if the player makes the best of any later spins.

        Args:
            total: The player's total so far, in cents.
            previous: The earlier seats' totals. A bust is 0, or any total over
                the limit.
            spins_used: How many spins made `total`.

        Returns:
            The worth of `"stay"` and of `"spin"`, or of `"stay"` alone where the
            rules allow no further spin.

        Examples:
            >>> showcase.solve().move_values(50, previous=[50, 120])
            {'stay': Fraction(1, 2), 'spin': Fraction(1, 2)}
        """
        turn = self._checked(Turn(total, *self._state(previous), spins_used))
        grid, (stay, spin) = self._play.grid, self._play.values(turn)
        if turn.spins_used > grid.choices((turn.best, turn.holders), turn.left):
            return {"stay": grid.chance(stay)}
        if grid.stays(stay, spin) and grid.stays(spin, stay):
            spin = stay  # so that a tie looks like one in floats too
        return {"stay": grid.chance(stay), "spin": grid.chance(spin)}

    def best_moves(
        self, total: int, previous: Iterable[int] = (), spins_used: int = 1
    ) -> tuple[Move, ...]:
        """The better move, or both if they are worth the same.

        The arguments are those of `move_values`.

        Examples:
            >>> game = showcase.solve()
            >>> game.best_moves(65), game.best_moves(50, previous=[50, 0])
            (('spin',), ('stay', 'spin'))
        """
        values = self.move_values(total, previous, spins_used)
        return tuple(move for move in values if values[move] == max(values.values()))

    def stay_from(self, previous: Iterable[int] = ()) -> int | None:
        """The least first spin from which staying is always best.

        Where both moves are worth the same, a player stays.

        Args:
            previous: The earlier seats' totals, as for `move_values`.

        Returns:
            A segment of the wheel, or None if the player should spin again even on
            the highest. That takes a limit above the highest segment.

        Examples:
            >>> game = showcase.solve()
            >>> game.stay_from(), game.stay_from([40]), game.stay_from([65])
            (70, 55, 70)
        """
        segments = np.unique(np.array(self.rules.wheel, np.int64))
        stays = self._play.stays(segments, *self._state(previous), 1)
        return stays_from(segments.tolist(), stays)

    def strategy(self, turn: Turn) -> Move:
        """The best move, `"stay"` or `"spin"`. On a tie it is `"stay"`.

        `game.strategy` is a strategy like any other, so it can take a seat in
        `evaluate` or `simulate`.

        Examples:
            >>> turn = showcase.Turn(total=65, best=0, holders=0, left=2)
            >>> showcase.solve().strategy(turn)
            'spin'
        """
        if not isinstance(turn, Turn):
            raise TypeError(must_be("turn", "a showcase.Turn", turn))
        plain = set(map(type, turn)) == {int}  # or True would pass for 1
        if not (plain and (move := self._moves.get(turn))):
            move = "stay" if self._play.stays(*self._checked(turn)) else "spin"
            if plain and len(self._moves) < MOST_REPEATED:
                self._moves[turn] = move
        return move

    def policy(self) -> "pd.DataFrame":
        """Every choice that a player can face, one to a row, ready for `to_csv`.

        The columns are the `seat`, the fields of its `Turn`, the worth of `stay` and
        of `spin` as floats, and the best `move`: "stay", "spin" or "either". There is
        room for about two million rows. The table will serve as a strategy.

        Examples:
            >>> policy = showcase.solve().policy()
            >>> policy.query("move == 'either'")[["seat", "total", "best"]].values
            array([[ 3, 50, 50]])
        """
        with extras.needed():
            import pandas as pd
        return pd.DataFrame(policy.columns(self._play))

    def policy_map(
        self, seat: int | None = None, holders: int = 1, *, strategy: Player = "optimal"
    ) -> "Picture":
        """A picture of one seat's best move, by its first spin and the total to beat.

        It draws in a notebook and on the site, for up to 300 different totals.

        Args:
            seat: The seat, from 1. None means the second, if there is one.
            holders: How many earlier players have the best total.
            strategy: A function or table of your own, as for `evaluate`, to draw its
                moves instead. "It varies" where it mixes them.

        Examples:
            >>> showcase.solve().policy_map(seat=1)
            Seat 1's best move, in 20 positions: stay in 7, spin in 13
            >>> showcase.solve().policy_map(seat=1, strategy=lambda turn: "spin")
            Your move in seat 1, in 20 positions: spin in 20
        """
        players = self.rules.players
        seat = min(2, players) if seat is None else whole("seat", seat, 1, players)
        holders = whole("holders", holders, 1, max(1, seat - 1))
        asker = read_strategy("strategy", strategy)
        return pictures.policy_map(self._play, seat, holders, asker)

    def _state(self, previous: Iterable[int]) -> tuple[int, int, int]:
        """The best earlier total, its holders, and the players after this one."""
        rules = self.rules
        given = [previous] if isinstance(previous, Number) else previous
        earlier = items("previous", given, "earlier seats' totals", rules.players - 1)
        totals = [self._ending("each total in previous", total) for total in earlier]
        best = max(totals, default=0)
        return best, totals.count(best) if best else 0, rules.players - 1 - len(totals)

    def _ending(self, name: str, value: object) -> int:
        """A total on which a turn can end, with 0 for a bust."""
        rules, total = self.rules, cents(name, value, 0)
        if 0 < total <= rules.limit:
            if not self._can_make(total, slice(None)):
                raise ValueError(must_be(name, "a total the wheel can make", value))
            return total
        if not self._play.grid.can_bust:
            allowed = "a total the wheel can make (these rules allow no bust)"
            raise ValueError(must_be(name, allowed, value))
        return 0

    def _can_make(self, total: int, spins: int | slice) -> bool:
        entry, extra = divmod(total, self._play.grid.step)
        if extra or entry >= self._play.grid.size:
            return False
        return bool(np.count_nonzero(self._play.grid.possible[spins, entry]))

    def _checked(self, turn: Turn) -> Turn:
        """The turn in plain integers, if it can occur."""
        rules = self.rules
        total = cents("total", turn.total, 1, rules.limit)
        left = whole("left", turn.left, 0, rules.players - 1)
        earlier = rules.players - 1 - left
        best = cents("best", turn.best, 0, rules.limit if earlier else 0)
        if earlier:
            self._ending("best", best)
        holders = whole("holders", turn.holders, min(best, 1), earlier if best else 0)
        used = whole("spins_used", turn.spins_used, 1, rules.spins)
        if used > 1 and left == 0 and best == 0:
            allowed = "1 for a last player with nobody to beat"
            raise ValueError(must_be("spins_used", allowed, used))
        if not self._can_make(total, used):
            allowed = f"a total the wheel can make with spins_used={used}"
            raise ValueError(must_be("total", allowed, total))
        return Turn(total, best, holders, left, used)


def best_play_of(strategy: object, rules: Rules) -> BestPlay | None:
    """What is behind a solution's `strategy`, to ask it about many turns at once."""
    game = getattr(strategy, "__self__", None)
    if isinstance(game, Solution) and strategy == game.strategy and game.rules == rules:
        return game._play
    return None
