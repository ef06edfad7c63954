"""Tonight's Final: three scores in, and a wager and its reason out for each."""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from html import escape

from riddler._core.numbers import dollars, fraction, percent
from riddler._pictures.canvas import Picture
from riddler.jeopardy.wagering import pictures, reasons
from riddler.jeopardy.wagering.replies import reply_at, worst_case
from riddler.jeopardy.wagering.result import Final, played
from riddler.jeopardy.wagering.rules import (
    RIGHT,
    WRONG,
    Accuracy,
    Chance,
    Podium,
    Scores,
    Wagers,
    read_final,
)


@dataclass(frozen=True, repr=False)
class Advice:
    """One contestant's wager in the Final, as `advise` returns it.

    Attributes:
        name: As in `scores`, or else a place, such as "the leader".
        score: Before the Final.
        wager: The one to write down.
        reason: A sentence or two, in a fan's words.
        chance: Of winning, if the rivals wager as assumed.
        worst_case: The least chance that this wager has, whatever they wager.
        situation: The fans' names for the podium, with commas between. The top two
            make a "lock", "lock-tie", "crush", "two-thirds", "three-quarters",
            "four-fifths" or "tie", and "Stratton's dilemma" may follow.

    >>> advice = jeopardy.advise([20_000, 12_000, 3000])[0]
    >>> advice.situation, advice.wager, advice.worst_case
    ('crush', 4001, Fraction(33, 40))
    """

    name: str
    score: int
    wager: int
    reason: str
    chance: Fraction
    worst_case: Fraction
    situation: str
    _podium: Podium = field(compare=False)
    _seat: int

    @cached_property
    def game(self) -> Final:
        """The `Final` in which this contestant wagers that, and the others as assumed.

        >>> jeopardy.advise([20_000, 12_000], "everything")[0].game.chance(1, 0)
        Fraction(1, 2)
        """
        mixes = list(enumerate(self._podium.mixes))
        asked = [{} if seat == self._seat else mix for seat, mix in mixes]
        filled = [mix or {self.wager: 1} for mix in asked]
        return played(self._podium._replace(mixes=asked), filled)

    def chart(self) -> Picture:
        """A picture of the chance against the wager, with the advised one marked.

        >>> picture = jeopardy.advise([20_000, 12_000, 3000])[0].chart()
        """
        reply = reply_at(self._seat, self._podium.players, self._podium.mixes)
        return pictures.of_advice(reply, self.wager, self._seat)

    def _headline(self) -> str:
        name = self.name if self._podium.names else self.name.capitalize()
        wager = f"wager {dollars(self.wager)}" if self.score > 0 else "no wager"
        return f"{name}, on {dollars(self.score)}: {wager}."

    def _details(self) -> str:
        chance, worst = percent(self.chance), percent(self.worst_case)
        odds = f" Chance as assumed: {chance}. At worst: {worst}."
        return self.reason + odds * (self.score > 0)

    def __repr__(self) -> str:
        return f"{self._headline()} {self._details()}"

    def _repr_html_(self) -> str:
        words = f"<b>{escape(self._headline())}</b> {escape(self._details())}"
        return f'<p class="mathjax_ignore">{words}</p>'


class _Each(tuple[Advice, ...]):
    """A tuple that shows each contestant's advice as a paragraph."""

    def __repr__(self) -> str:
        return "\n".join(map(repr, self))

    def _repr_html_(self) -> str:
        return "\n".join(advice._repr_html_() for advice in self)


def advise(
    scores: Scores,
    rivals: str | Wagers = "usual",
    accuracy: Accuracy = 0.5,
    correlation: Chance = 0.3,
) -> tuple[Advice, ...]:
    """A wager and its reason for each contestant in the Final, in the order of `scores`.

    Each is a best reply to a guess at the other two, and so is only as good as that
    guess. Among equals it is the one that does best if the rivals wager at random
    instead, then the one that wins most money on average, and then the largest.

    Args:
        scores: As in `final`: up to three, as numbers or text, in a list or by name.
        rivals: How each wagers, when it is another who is being advised. One of
            `final`'s habits for all, or a habit, an amount or a mix each.
        accuracy: The chance of a right answer, or one each.
        correlation: As in `final`. Real contestants' is about 0.3.

    >>> advice = jeopardy.advise(["$18,200", "$12,600", "$7,000"])
    >>> [each.wager for each in advice]
    [7001, 1400, 7000]
    """  # noqa: E501
    podium = read_final(scores, rivals, accuracy, correlation, advising=True)
    return _Each(_advice(podium, seat) for seat in range(len(podium.players)))


def _advice(podium: Podium, seat: int) -> Advice:
    players, mixes, _ = podium
    you, reply = players[seat], reply_at(seat, players, mixes)
    strays = reply_at(seat, players, [{range(max(p.score, 0) + 1): 1} for p in players])

    def merit(wager: int) -> tuple[int, int, int]:
        money = sum(
            reply.wins(wager, a) * (you.score + a * wager) for a in (RIGHT, WRONG)
        )
        return strays.worth(wager), money, wager

    # Between two corners every merit curves upwards, so no wager there can be better.
    top = reply.worth(reply.best())
    corners = {*reply.corners(), *strays.corners()}
    wager = max((w for w in corners if reply.worth(w) == top), key=merit)
    return Advice(
        reasons.name_of(podium, seat),
        you.score,
        wager,
        reasons.reason(podium, seat, reply, wager),
        fraction(top, reply.certain),
        fraction(worst_case(you, wager, players[:seat] + players[seat + 1 :])),
        ", ".join(reasons.situations([player.score for player in players])),
        podium,
        seat,
    )
