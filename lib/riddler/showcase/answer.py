"""The puzzle's answer in words."""

from riddler._answer import Answer
from riddler._core.numbers import percent
from riddler.showcase.solver import solve


def answer() -> Answer:
    game = solve()
    chance = percent(game.win_probabilities[0])
    return Answer(
        "The Showcase Showdown",
        "On which first spins should the first of three players stay?",
        f"The first player should stay on **{game.stay_from()}¢ or more**, which "
        f"gives that seat a {chance} chance of advancing.",
    )
