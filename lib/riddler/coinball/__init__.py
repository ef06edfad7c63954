"""Coinball: call a coin for one point (a rush) or two (a pass), and finish ahead.

`solve` finds the best strategy exactly, `evaluate` gives the exact worth of any other,
and `mark` says where it goes wrong. `outcomes` gives the chance of every final score,
`long_game` reaches a million tosses, and `simulate` checks them all by playing.
`mark_values` marks a solver of your own.
"""

from riddler._core.estimate import Estimate
from riddler._core.extras import on_demand
from riddler.coinball.chances import outcomes
from riddler.coinball.homework import mark_values
from riddler.coinball.long_games import long_game
from riddler.coinball.marking import mark
from riddler.coinball.referee import simulate
from riddler.coinball.solution import Solution
from riddler.coinball.solver import evaluate, solve

__all__ = [
    "Estimate",
    "Solution",
    "evaluate",
    "long_game",
    "mark",
    "mark_values",
    "outcomes",
    "simulate",
    "solve",
]

__getattr__ = on_demand(__name__, "plots", "play")
