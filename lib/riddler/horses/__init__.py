"""Twenty-five horses, five lanes and no clock: find the fastest three.

Horses are numbered from 0. A plan is a function that takes `race` and returns the
podium; `race` takes some horses and returns them, fastest first.
"""

from riddler._core.extras import on_demand
from riddler.horses.checker import check_certificate
from riddler.horses.knowledge import Knowledge
from riddler.horses.plans import blindfold, seven_race_plan
from riddler.horses.proving.chances import outcomes
from riddler.horses.proving.marking import mark
from riddler.horses.proving.referee import WrongPlanError
from riddler.horses.proving.refutation import Refutation, refute
from riddler.horses.proving.trees import DecisionTree, decision_tree
from riddler.horses.proving.verification import Verification, verify
from riddler.horses.ranking import Ranking
from riddler.horses.search import OutOfTimeError, best_plan, bounds, min_races
from riddler.horses.search.certificates import certify
from riddler.horses.search.solver import next_race, ranking_plan
from riddler.horses.track import Track

__all__ = [
    "DecisionTree",
    "Knowledge",
    "OutOfTimeError",
    "Ranking",
    "Refutation",
    "Track",
    "Verification",
    "WrongPlanError",
    "best_plan",
    "blindfold",
    "bounds",
    "certify",
    "check_certificate",
    "decision_tree",
    "mark",
    "min_races",
    "next_race",
    "outcomes",
    "ranking_plan",
    "refute",
    "seven_race_plan",
    "verify",
]

__getattr__ = on_demand(__name__, "plots", "play")
