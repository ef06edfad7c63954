"""The fewest races for any field, track and goal, by exact search."""

from riddler._core.extras import on_demand
from riddler.horses.search.clock import OutOfTimeError
from riddler.horses.search.solver import best_plan, bounds, min_races

__all__ = ["OutOfTimeError", "best_plan", "bounds", "min_races"]
__getattr__ = on_demand(__name__, "plots")
