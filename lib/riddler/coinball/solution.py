"""A solved game, and the ways to look at it."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING, Literal

from riddler._core import checks, extras
from riddler._core.numbers import decimal, fraction
from riddler._core.progress import tracked
from riddler._core.strategies import MOST_REPEATED
from riddler.coinball import pictures
from riddler.coinball.recurrence import Table
from riddler.coinball.rules import Move, Player, Rules, accuracy_in_words, read_player
from riddler.coinball.strategies import members

if TYPE_CHECKING:
    import pandas as pd

    from riddler._pictures.canvas import Picture

Verdict = Move | Literal["either", "decided"]


@dataclass(frozen=True, repr=False, eq=False)
class Solution:
    """A solved game, as `solve` returns it. Every chance is yours, and exact.

    A state is the number of tosses `left` and your `lead` in points, which is
    negative when you are behind. A state that cannot occur against this opponent
    is refused with a `ValueError`, except by `strategy`. A solution pickles, whoever
    the opponent was, and shows itself as a short table in a notebook.

    >>> coinball.solve(tosses=2)
    Solution(2 tosses, calling first against 'optimal': 0.3750000000)
    """

    _table: Table
    _against: str
    # A reader's function that consults `strategy` asks each question many times.
    _moves: dict[tuple[int, int], Move] = field(default_factory=dict)

    @property
    def rules(self) -> Rules:
        """The arguments of `solve`, as it read them.

        They are `tosses`, `first`, `lead`, `draw` and `pattern`, the names of the
        `moves` and their `stakes`, and the `accuracy` as a pair: yours, theirs.
        If it differs by move, it is a dict of such pairs.

        >>> rules = coinball.solve(4, pattern="abba").rules
        >>> rules.pattern, rules.moves, rules.stakes
        ('ABBA', ('rush', 'pass'), (1, 2))
        """
        return self._table.rules

    @property
    def tosses(self) -> int:
        """The length of the game."""
        return self.rules.tosses

    @property
    def win_probability(self) -> Fraction:
        """Your chance at the start, a draw counting as `draw` (half) of a win."""
        return self._table.stages[-1].chance(self.rules.start)

    def value(self, left: int, lead: int, last: Move | None = None) -> Fraction:
        """Your chance in a state, whoever is to call.

        The `last` move is needed only on the turn of an opponent who looks at it.

        >>> coinball.solve(tosses=2).value(1, -1)
        Fraction(1, 4)
        """
        left, units = self._state(left, lead)
        stage, moves = self._table.stages[left], self.rules.moves
        if last is None and len(stage.rows) == 1:
            return stage.chance(units)
        return stage.chance(units, moves.index(checks.choice("last", last, moves)))

    def move_values(self, left: int, lead: int) -> dict[Move, Fraction]:
        """Your chance after each move, if you play your best from then on.

        It must be your turn.

        >>> coinball.solve(opponent="pass").move_values(2, 1)
        {'rush': Fraction(5, 8), 'pass': Fraction(3, 4)}
        """
        worths, certain = self._worths(*self._state(left, lead))
        chances = (fraction(worth, certain) for worth in worths)
        return dict(zip(self.rules.moves, chances, strict=True))

    def best_moves(self, left: int, lead: int) -> tuple[Move, ...]:
        """The best move on your turn, or several if they are worth exactly the same.

        >>> coinball.solve().best_moves(2, 0)
        ('rush', 'pass')
        """
        worths, _ = self._worths(*self._state(left, lead))
        moves = zip(self.rules.moves, worths, strict=True)
        return tuple(move for move, worth in moves if worth == max(worths))

    def verdict(self, left: int, lead: int) -> Verdict:
        """What the map of best moves says: a move, "either" or "decided".

        A state is decided if best play is sure to win, or sure to lose, after every
        move. Any other exact tie for the best move is "either".

        >>> [coinball.solve().verdict(2, lead) for lead in (-9, -2, 0, 3)]
        ['decided', 'pass', 'either', 'rush']
        """
        return self._verdict(*self._worths(*self._state(left, lead)))

    def strategy(self, left: int, lead: int) -> Move:
        """One best move, so that best play can be handed on.

        In a tie it is the first in `stakes`: a rush, under the puzzle's rules. It
        answers on your turn in every position of the same game, even one that this
        opponent would never allow, and assumes that they now play as expected.

        >>> misjudged = coinball.solve(10, opponent="rush").strategy
        >>> coinball.evaluate(misjudged, 10, opponent="pass")
        Fraction(537, 1024)
        """
        plain = type(left) is type(lead) is int  # or True would pass for 1
        if not (plain and (move := self._moves.get((left, lead)))):
            move = self._move(self._worths(*self._state(left, lead, anyone=True))[0])
            if plain and len(self._moves) < MOST_REPEATED:
                self._moves[left, lead] = move
        return move

    def turns(self) -> tuple[int, ...]:
        """The numbers of tosses left at which you call, in order of play.

        >>> coinball.solve(tosses=6, first=False).turns()
        (5, 3, 1)
        """
        return tuple(filter(self.rules.your_call, range(self.tosses, 0, -1)))

    def leads(self, left: int) -> list[int]:
        """The leads that can occur with `left` tosses to go, lowest first.

        >>> coinball.solve(opponent="pass").leads(98)
        [-4, -3, -1, 0, 1, 3, 4]
        """
        left = checks.whole("left", left, 0, self.tosses)
        return self.rules.points(left, members(self._table.reached[left]))

    def policy(self) -> "pd.DataFrame":
        """A row for each state that can occur on your turn, ready for `to_csv`.

        Beside `left` and `lead` are the `move` that `strategy` makes, the `verdict`,
        your `chance`, and your chance after each move. The chances are floats.
        The table will serve as a strategy, which makes each row's `move`.

        >>> coinball.solve(tosses=2, first=False).policy().head(2)
           left  lead  move verdict  chance  after_rush  after_pass
        0     1    -2  pass    pass    0.25        0.00        0.25
        1     1    -1  pass    pass    0.50        0.25        0.50
        """
        with extras.needed():
            import pandas as pd
        moves = self.rules.moves
        columns = ["left", "lead", "move", "verdict", "chance"]
        columns += [f"after_{move}" for move in moves]
        frames = []
        for left in tracked(self.turns(), "listing the policy"):
            worths, certain = self._table.worths(left)
            states = worths[:, members(self._table.reached[left])].T
            exact, chances = states.tolist(), (states / certain).tolist()
            rows = [
                (left, lead, self._move(w), self._verdict(w, certain), max(c), *c)
                for lead, w, c in zip(self.leads(left), exact, chances, strict=True)
            ]
            frames.append(pd.DataFrame(rows, columns=columns))
        if not frames:
            return pd.DataFrame(columns=columns)
        return pd.concat(frames, ignore_index=True)

    def policy_map(
        self, *, last: int = 100, reach: int | None = None, strategy: Player = "optimal"
    ) -> "Picture":
        """The map of your best moves, which draws itself in a notebook or on the site.

        Args:
            last: How many of the final tosses to show, up to 500.
            reach: The largest lead to show, either way. By default it is ten of the
                largest stake, and your head start.
            strategy: A function or table of your own, as for `evaluate`, to draw its
                moves instead. "It varies" where it mixes or goes by the last move.

        >>> coinball.solve(tosses=2, first=False).policy_map()
        Your best move, in 4 positions: rush in 2, pass in 2
        >>> coinball.solve(2, first=False).policy_map(strategy={(1, -1): "pass"})
        Your strategy's move, in 4 positions: pass in 1, not in the table in 3
        """
        last = checks.whole("last", last, 1, 500)
        if reach is None:
            reach = 10 * max(self.rules.stakes) + abs(self.rules.lead)
        reach = checks.whole("reach", reach, 0, 10**15)  # as far as floats can draw
        you = read_player("strategy", strategy, self.rules, fill=False)
        return pictures.policy_map(self, last, reach, you)

    def _state(self, left: int, lead: int, anyone: bool = False) -> tuple[int, int]:
        """A state with its lead in units, if this opponent or `anyone` can cause it."""
        rules = self.rules
        left = checks.whole("left", left, 0, rules.tosses)
        far = max(rules.stakes) * (rules.tosses - left)
        gain = checks.whole("lead", lead) - rules.lead
        place, spare = divmod(gain + far, rules.unit)
        within = abs(gain) <= far and not spare
        if within and (anyone or self._table.reached[left] >> place & 1):
            return left, (gain + rules.lead) // rules.unit
        leads = self.leads(left)
        if len(leads) > 9:
            listed = f"from {leads[0]} to {leads[-1]}: see leads({left})"
        else:
            listed = ", ".join(map(str, leads))
        allowed = f"one that can occur with {left} left ({listed})"
        raise ValueError(checks.must_be("lead", allowed, lead))

    def _worths(self, left: int, units: int) -> tuple[list[int], int]:
        """The numerator of each move's chance, and their denominator."""
        rules = self.rules
        if left == 0 or not rules.your_call(left):
            if rules.pattern == "AB":
                which = f"an {'even' if rules.your_call(2) else 'odd'} number above 0"
            else:
                which = f"one of {checks.shown(list(self.turns()))}"
            allowed = f"your turn, which is {which}"
            raise ValueError(checks.must_be("left", allowed, left))
        after = self._table.stages[left - 1]
        ups, parts = rules.odds[True]
        worths = [
            up * after.numerator(units + step, move)
            + (parts - up) * after.numerator(units - step, move)
            for move, (step, up) in enumerate(zip(rules.steps, ups, strict=True))
        ]
        return worths, after.certain * parts

    def _move(self, worths: list[int]) -> Move:
        return self.rules.moves[worths.index(max(worths))]

    def _verdict(self, worths: list[int], certain: int) -> Verdict:
        if max(worths) == 0 or min(worths) == certain:
            return "decided"
        return "either" if worths.count(max(worths)) > 1 else self._move(worths)

    def _game(self) -> str:
        length = "1 toss" if self.tosses == 1 else f"{self.tosses} tosses"
        seat = "first" if self.rules.first else "second"
        return f"{length}, calling {seat} against {self._against}"

    def _game_and_odds(self) -> str:
        odds = "" if self.rules.fair else f", accuracy {accuracy_in_words(self.rules)}"
        return self._game() + odds

    def __repr__(self) -> str:
        return f"Solution({self._game_and_odds()}: {decimal(self.win_probability, 10)})"

    def _repr_html_(self) -> str:
        return pictures.short_table(self, self._game())
