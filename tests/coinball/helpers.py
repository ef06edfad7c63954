"""The rules of a game that is too long to solve, or needn't be."""

from dataclasses import replace

from riddler import coinball


def rules_of(tosses, **changes):
    return replace(coinball.solve(0, **changes).rules, tosses=tosses)
