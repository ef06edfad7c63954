"""A perfect game of Jeopardy!: the most that one contestant can win.

`best_game` builds the best game on any boards and `replay` referees it. `search`
and `brute_force` check it by trying placements and orders of play. `best_tie` and
`replay_contest` do as much for a game with rivals. The other calls are for a player
who doesn't know where the Daily Doubles are, and `outcomes` for one who may be wrong.
`advise` gives a wager and its reason in Final Jeopardy!, and `final` the exact chances.

Three formats are ready to pass as `rounds`: `MODERN`, `OLDER` (the halved values
used before 26 November 2001) and `CELEBRITY` (three rounds, as in prime time).
Rounds, rows and columns are counted from 1, and row 1 is the top one.
"""

from riddler._core.extras import on_demand
from riddler.jeopardy.blind.ceilings import ceilings
from riddler.jeopardy.blind.chances import outcomes
from riddler.jeopardy.blind.marking import mark
from riddler.jeopardy.blind.real_counts import daily_double_counts
from riddler.jeopardy.orders import best_order, expected_round, expected_shuffle
from riddler.jeopardy.referee import replay, replay_contest
from riddler.jeopardy.results import Game, Tie
from riddler.jeopardy.rules import CELEBRITY, MODERN, OLDER, Play, Round
from riddler.jeopardy.searches import brute_force, search
from riddler.jeopardy.solver import best_game, planned_game
from riddler.jeopardy.ties import best_tie
from riddler.jeopardy.wagering.advice import Advice, advise
from riddler.jeopardy.wagering.result import Final
from riddler.jeopardy.wagering.solver import final

__all__ = [
    "CELEBRITY",
    "MODERN",
    "OLDER",
    "Advice",
    "Final",
    "Game",
    "Play",
    "Round",
    "Tie",
    "advise",
    "best_game",
    "best_order",
    "best_tie",
    "brute_force",
    "ceilings",
    "daily_double_counts",
    "expected_round",
    "expected_shuffle",
    "final",
    "mark",
    "outcomes",
    "planned_game",
    "replay",
    "replay_contest",
    "search",
]

__getattr__ = on_demand(__name__, "plots", "play")
