"""The puzzle's answer, in a sentence."""

from riddler._answer import Answer
from riddler.horses.rules import spelt
from riddler.horses.search import min_races


def answer() -> Answer:
    races = min_races(time_limit=None)
    return Answer(
        puzzle="Twenty-five horses",
        question="With five lanes and no clock, how few races find the fastest three?",
        sentence=f"Finding the fastest three takes **{spelt(races)} races**, and no "
        f"plan is sure to finish in {spelt(races - 1)}.",
        evidence="proved",
    )
