"""How a Final shows itself: a table, and charts with a colour for each contestant."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from riddler._core.distribution import Distribution
from riddler._core.numbers import dollars, percent
from riddler._pictures.canvas import Canvas, Picture, scale
from riddler._pictures.charts import DASHES
from riddler._pictures.palette import COLOURS
from riddler._pictures.summary import summary
from riddler.jeopardy.wagering.replies import Reply
from riddler.jeopardy.wagering.rules import ends_of

if TYPE_CHECKING:
    from riddler.jeopardy.wagering.result import Final

WAGER = "Wager ($)"
MOST_SAID = 5  # wagers or runs, past which they are only counted


def of_final(game: "Final") -> str:
    wagers = map("{}: {}".format, map(str.capitalize, game._roles()), game._in_words())
    wins = map(percent, game.win_probabilities)
    rows = list(zip(_labels(game), wagers, wins, strict=True))
    if nobody := 1 - sum(game.win_probabilities):
        rows.append(("Nobody", "", percent(nobody)))
    parts = [summary("Final Jeopardy!", ("", "Wager", "Wins"), rows)]
    parts.append(chances(game).html)
    amounts = [wager for mix in game.wagers for wager in mix]
    if amounts[len(rows) :] and not any(isinstance(w, range) for w in amounts):
        parts.append(_mixes(game).html)
    return "\n".join(parts)


def runs_in_words(runs: Sequence[tuple[int, int]]) -> str:
    if len(runs) > MOST_SAID:
        return f"{len(runs):,} ranges from {_run(runs[0][0], runs[-1][1])}"
    return ", or ".join(_run(*run) for run in runs)


def mix_in_words(mix: Distribution[Any]) -> str:
    if len(mix) > MOST_SAID:
        ends = [end for wager in mix for end in ends_of(wager)]
        return f"a mix of {len(mix):,} wagers from {_run(min(ends), max(ends))}"
    said = []
    for wager, odds in mix.items():
        often = percent(odds, 1).replace(".0", "")
        if "." in often and odds.denominator < 100:
            often = str(odds)
        words = "any of " * isinstance(wager, range) + _run(*ends_of(wager))
        said.append(words + f" ({often})" * (odds < 1))
    return " or ".join(said)


def chances(game: "Final") -> Picture:
    canvas = _canvas(max(game.scores), 1)
    for seat, label in enumerate(_labels(game)):
        if game.scores[seat] > 0:
            canvas.line(_line(game._reply(seat + 1)), COLOURS[seat], DASHES[seat])
            canvas.key(label, COLOURS[seat], 2, DASHES[seat])
    return canvas.picture("Chance of winning, by your own wager", WAGER, repr(game))


def of_advice(reply: Reply, wager: int, seat: int) -> Picture:
    chance, line = reply.chance({wager: 1}), _line(reply)
    canvas = _canvas(reply.you.score, min(1, max(0.05, 1.25 * float(chance))))
    canvas.line(line, COLOURS[seat])
    canvas.dots([(wager, float(chance))], "currentColor", 10)
    best = f"{dollars(wager)} wins {percent(chance, 1)}"
    canvas.dot_key(best, "currentColor")
    caption = "Chance of winning, by wager"
    ends = (
        f"Nothing wins {percent(line[0][1], 1)}, everything {percent(line[-1][1], 1)}"
    )
    return canvas.picture(caption, WAGER, f"{caption}. {best}. {ends}.")


def _run(least: int, most: int) -> str:
    return dollars(least) + f" to {dollars(most)}" * (most > least)


def _labels(game: "Final") -> list[str]:
    both = zip(game.names, game.scores, strict=False)
    return [f"{name}, on {dollars(score)}" for name, score in both]


def _line(reply: Reply) -> list[tuple[int, float]]:
    """Every corner, and enough points between them to follow a curve."""
    between = (max(reply.you.score, 0) * i // 24 for i in range(24 * reply.sloping))
    wagers = sorted({*reply.corners(), *between})
    ys = [None, *map(reply.worth, wagers), None]
    return [
        (wager, reply.worth(wager) / reply.certain)
        for i, wager in enumerate(wagers)
        if len(set(ys[i : i + 3])) > 1
    ]


def _mixes(game: "Final") -> Picture:
    width = max(*game.scores, 1) / 80
    stacks = [_stacked(mix, width) for mix in game.wagers]
    canvas = _canvas(max(game.scores), 1.05 * max(max(s.values()) for s in stacks))
    for seat, (label, stack) in enumerate(zip(_labels(game), stacks, strict=True)):
        left = (seat - len(game.scores) / 2) * width  # side by side
        bars = [(x + left, 0, x + left + width, p) for x, p in stack.items()]
        canvas.boxes(bars, COLOURS[seat])
        canvas.key(label, COLOURS[seat])
    return canvas.picture("How often each wager is made", WAGER, repr(game))


def _stacked(mix: Distribution[Any], width: float) -> dict[int, float]:
    """Wagers less than a bar apart share one, or the taller would hide the other."""
    stack: dict[int, float] = {}
    for wager, chance in mix.items():
        last = next(reversed(stack), wager)
        place = last if wager - last < width else wager
        stack[place] = stack.get(place, 0) + float(chance)
    return stack


def _canvas(score: int, highest: float) -> Canvas:
    top = max(score, 1)
    return Canvas(scale(-top / 50, top, whole=True), scale(0, highest, percent=True))
