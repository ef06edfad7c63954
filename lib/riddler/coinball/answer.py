"""The answer to Coinball, in a sentence."""

from riddler._answer import Answer
from riddler._core.numbers import decimal, percent
from riddler.coinball.solver import solve


def answer() -> Answer:
    rush, pass_, first = (
        solve(opponent=opponent).win_probability
        for opponent in ("rush", "pass", "optimal")
    )
    seat = "first" if first > 1 / 2 else "last"
    best = max(first, 1 - first)
    return Answer(
        "Coinball",
        "How often can you win a 100-toss game, and should you call first or last?",
        f"Calling first, you win **{percent(rush)}** of games against a player who "
        f"always rushes and **{percent(pass_)}** against one who always passes. "
        f"Against a perfect player, **choose to call {seat}**, and win "
        f"**{percent(best)}**. To ten digits, those chances are {decimal(rush, 10)}, "
        f"{decimal(pass_, 10)} and {decimal(best, 10)}.",
    )
