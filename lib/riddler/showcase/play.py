"""The wheel to play in the page, and the advice card to print."""

from fractions import Fraction
from typing import Any

from riddler import book
from riddler._core import extras
from riddler._core.numbers import decimal, percent
from riddler._pictures.palette import BOLD, SAFE
from riddler.showcase.bonus import LINES, bonus_changes, thresholds
from riddler.showcase.rules import WHEEL, Turn
from riddler.showcase.solver import solve

with extras.needed():
    from IPython.display import HTML

__all__ = ["card", "data", "game"]

SEATS = ("First", "Second", "Third")
SITUATIONS = {
    (1, 0): "Whatever you spin",
    (2, 0): "Ahead, or the first player bust",
    (2, 1): "Level with the first player",
    (3, 0): "Ahead of both",
    (3, 1): "Level with one leader",
    (3, 2): "Level with both",
}


def data() -> dict[str, Any]:
    """Both moves' chances and the best move, for every first spin in every state."""
    solution = solve()
    positions: dict[str, dict[Any, Any]] = {}
    for left, holders in [(2, 0), (1, 0), (1, 1), (0, 0), (0, 1), (0, 2)]:
        for best in WHEEL if holders else [0]:
            previous = [best] * holders + [0] * (2 - left - holders)
            for total in WHEEL:
                values = solution.move_values(total, previous)
                positions[f"{total} {best} {holders} {left}"] = {
                    **{move: round(float(value), 6) for move, value in values.items()},
                    "best": solution.strategy(Turn(total, best, holders, left)),
                    "shown": {move: percent(v, 1) for move, v in values.items()},
                    "gap": _points(max(values.values()) - min(values.values())),
                }
    return {
        # Stepping by 7 mixes high and low segments round the rim.
        "wheel": [WHEEL[(7 * place - 1) % 20] for place in range(20)],
        "limit": solution.rules.limit,
        "chances": [round(float(chance), 6) for chance in solution.win_probabilities],
        "shown": [percent(chance, 1) for chance in solution.win_probabilities],
        "positions": positions,
    }


def _points(gap: Fraction | float) -> str | None:
    """How far apart two moves are, in percentage points. None is an exact tie."""
    if not gap:
        return None
    return "under 0.1" if gap < Fraction(1, 2000) else decimal(100 * gap, 1)


def game() -> HTML:
    """The Showdown against perfect opponents."""
    fallback = (
        "<p>To play on paper, let a 20-sided die stand for the wheel, and count 5¢ "
        "for each point. Three players take turns to roll once or twice. Over 100¢ "
        "is a bust, the highest total wins, and tied players roll again.</p>"
        "<p>Go first, and write down the lowest roll on which you would stay. The "
        "chapter gives every seat's best play.</p>"
    )
    return book.game("showcase", data(), fallback)


def card() -> HTML:
    """Perfect play for all three seats, to print on one page."""
    solution = solve()
    least = thresholds(solution)
    parts = [
        _heading("The big wheel: stay or spin?", 1.5),
        "<div><b>If you are behind, always spin again.</b> Otherwise find your line, "
        "and look along it for your first spin.</div>",
    ]
    for seat, tied_with in LINES:
        if not tied_with:
            chance = percent(solution.win_probabilities[seat - 1], 1)
            parts.append(_heading(f"{SEATS[seat - 1]} player (wins {chance})", 1.1))
        parts.append(_line(SITUATIONS[seat, tied_with], least[seat, tied_with]))
    parts.append(_heading("If you also care about the bonus for 100¢", 1.1))
    for change in bonus_changes():
        share = f"over {percent(change.bonus, 1)} of a win"
        situation = SITUATIONS[change.seat, change.tied_with].split(",")[0].lower()
        parts.append(
            '<div style="margin-top: 0.3rem">'
            f"Worth {share if change.bonus else 'anything at all'}: "
            f"{SEATS[change.seat - 1].lower()} player, {situation}, "
            f"<b>spin&nbsp;on&nbsp;{change.before}¢</b>.</div>"
        )
    return HTML(
        '<div class="card-page" style="max-width: 40rem; padding: 0.2rem 1rem 1rem; '
        "border: 2px solid #6e757d; border-radius: 10px; font-size: 0.95rem; "
        'font-family: system-ui, sans-serif; print-color-adjust: exact">\n'
        + "\n".join(parts)
        + "\n</div>"
    )


def _heading(text: str, size: float) -> str:
    style = f"margin: 0.9rem 0 0.2rem; font-size: {size}em; font-weight: 700"
    return f'<div style="{style}">{text}</div>'


def _line(situation: str, least: int) -> str:
    """A situation, its advice, and a bar from 5¢ to 100¢ split at the threshold."""
    spins = WHEEL.index(least)
    cell = "display: inline-block; text-align: center"
    advice = f"stay: {least}¢+" if spins else "always stay"
    spin = (
        f'<span style="{cell}; width: {5 * spins}%; '
        f'color: black; background-color: {BOLD}">spin: 5–{least - 5}¢</span>'
    )
    stay = (
        f'<span style="{cell}; width: {100 - 5 * spins}%; font-weight: 700; '
        f'color: white; background-color: {SAFE}">{advice}</span>'
    )
    return (
        f'<div style="margin-top: 0.3rem">{situation}</div>'
        '<div class="inked" style="font-size: 0.85em; line-height: 2; '
        'white-space: nowrap; border: 1px solid #6e757d">'
        f"{spin if spins else ''}{stay}</div>"
    )
