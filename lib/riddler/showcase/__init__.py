"""The Showcase Showdown: when to stay, and when to spin the big wheel again.

Players take turns to spin a wheel once or twice. A total over the limit is a bust,
the highest total advances, and a spin-off gives tied players equal chances. If all
the others bust, the last player advances and has one spin only. Totals are in cents.
"""

from riddler._core.estimate import Estimate
from riddler._core.extras import on_demand
from riddler.showcase.bonus import Change, bonus_changes
from riddler.showcase.chances import outcomes
from riddler.showcase.continuum import ContinuousSolution, continuous
from riddler.showcase.homework import mark_values
from riddler.showcase.marking import mark
from riddler.showcase.referee import simulate
from riddler.showcase.rules import Turn
from riddler.showcase.solution import Solution
from riddler.showcase.solver import solve
from riddler.showcase.strategies import evaluate

__all__ = [
    "Change",
    "ContinuousSolution",
    "Estimate",
    "Solution",
    "Turn",
    "bonus_changes",
    "continuous",
    "evaluate",
    "mark",
    "mark_values",
    "outcomes",
    "simulate",
    "solve",
]

__getattr__ = on_demand(__name__, "plots", "play")
