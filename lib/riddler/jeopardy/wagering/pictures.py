"""How a `Final` shows itself: a table, and charts with a colour for each contestant."""

from typing import TYPE_CHECKING

from riddler._core.distribution import Distribution
from riddler._core.numbers import dollars, percent
from riddler._pictures.canvas import Canvas, Picture, scale
from riddler._pictures.charts import COLOURS, DASHES
from riddler._pictures.summary import summary
from riddler.jeopardy.rules import CONTESTANTS

if TYPE_CHECKING:
    from riddler.jeopardy.wagering.result import Final


def of_final(game: "Final") -> str:
    names = [f"{CONTESTANTS[i]}, on {dollars(s)}" for i, s in enumerate(game.scores)]
    wagers, wins = map(in_words, game.wagers), map(percent, game.win_probabilities)
    rows = zip(names, wagers, wins, strict=True)
    parts = [summary("Final Jeopardy!", ("", "Wager", "Wins"), rows)]
    parts.append(_chances(game, names).html)
    if any(len(mix) > 1 for mix in game.wagers):
        parts.append(_mixes(game, names).html)
    return "\n".join(parts)


def in_words(wagers: Distribution[int]) -> str:
    if len(wagers) <= 3:
        *others, last = map(dollars, wagers)
        return f"{', '.join(others)} or {last}" if others else last
    return (
        f"{len(wagers):,} wagers from {dollars(min(wagers))} to {dollars(max(wagers))}"
    )


def _chances(game: "Final", names: list[str]) -> Picture:
    canvas = _canvas(game, 1)
    for seat, name in enumerate(names):
        steps = game.chances(seat + 1)
        ends = zip(steps.items(), [*steps, game.scores[seat]][1:], strict=True)
        corners = [(x, float(y)) for (start, y), end in ends for x in (start, end)]
        canvas.line(corners, COLOURS[seat], DASHES[seat])
        canvas.key(name, COLOURS[seat], 2, DASHES[seat])
    caption = "Chance of winning, by your own wager"
    return canvas.picture(caption, "Wager ($)", repr(game))


def _mixes(game: "Final", names: list[str]) -> Picture:
    canvas = _canvas(game, 1.05 * float(max(max(w.values()) for w in game.wagers)))
    width = canvas.across.end / 80
    for seat, (name, mix) in enumerate(zip(names, game.wagers, strict=True)):
        left = (seat - len(names) / 2) * width  # side by side
        bars = [(x + left, 0, x + left + width, float(p)) for x, p in mix.items()]
        canvas.boxes(bars, COLOURS[seat])
        canvas.key(name, COLOURS[seat])
    return canvas.picture("How often each wager is made", "Wager ($)", repr(game))


def _canvas(game: "Final", highest: float) -> Canvas:
    top = max(*game.scores, 1)
    return Canvas(scale(-top / 50, top, whole=True), scale(0, highest, percent=True))
