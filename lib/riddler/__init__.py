"""Exact solutions to four Riddler puzzles: jeopardy, coinball, horses and showcase."""

from riddler._core.distribution import Distribution
from riddler._core.mark import Mark
from riddler._pictures.charts import curve

__version__ = "1.3.0"

__all__ = ["Distribution", "Mark", "curve"]
