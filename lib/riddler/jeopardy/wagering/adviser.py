"""What the adviser's form asks, in the page's Python. `adviser.js` only draws it."""

from fractions import Fraction
from typing import Any

from riddler._core.numbers import dollars, percent
from riddler.jeopardy.wagering.advice import advise
from riddler.jeopardy.wagering.rules import read_amount

PODIUMS = ("first", "second", "third")


def answer(podiums: list[dict[str, str]], correlation: str) -> dict[str, Any]:
    """Each podium's advice in words, or else a problem and the box that it is in."""
    scores: dict[str, int] = {}
    playing = [(i, p) for i, p in enumerate(podiums) if p["score"].strip()]
    if not playing:
        return {"problem": "Type the scores first, such as 18,200.", "box": "score 0"}
    for i, podium in playing:
        name = " ".join(podium["name"].split()) or f"Contestant {i + 1}"
        if name in scores:
            problem = f"Two contestants are called {name}. Change one of the names."
            return {"problem": problem, "box": f"name {i}"}
        try:
            scores[name] = read_amount(f"The {PODIUMS[i]} score", podium["score"])
        except ValueError as error:
            return {"problem": f"{error}.", "box": f"score {i}"}
    named = any(podium["name"].strip() for _, podium in playing)
    habits = [podium["habit"] for _, podium in playing]
    accuracy = [Fraction(int(podium["accuracy"]), 100) for _, podium in playing]
    advice = advise(
        scores if named else list(scores.values()),
        habits,
        accuracy,
        Fraction(int(correlation), 100),
    )
    cards = [
        {
            "who": f"{a.name if named else a.name.capitalize()}, on {dollars(a.score)}",
            "wager": f"Wager {dollars(a.wager)}" if a.score > 0 else "No wager",
            "reason": a.reason,
            "chance": percent(a.chance, 1),
            "worst": percent(a.worst_case, 1),
            "chart": a.chart().html if a.score > 0 else None,
        }
        for a in advice
    ]
    assumed = " or ".join(f"“{habit}”" for habit in dict.fromkeys(habits))
    assumes = (
        f"Each answer takes the others to wager by their habits, {assumed}. "
        "Those are guesses, and the chances needn't add up to 100%."
    )
    return {"podiums": cards, "assumes": assumes}
