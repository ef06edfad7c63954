"""The final score of a contestant who may be wrong, and can't see the Daily Doubles."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction

from riddler._core.checks import flag, rule
from riddler._core.distribution import Distribution
from riddler._core.progress import Progress
from riddler._core.strategies import examined
from riddler.jeopardy import limits
from riddler.jeopardy.blind.lone_wagers import WORDS, Stake, Wagers, read_wagers
from riddler.jeopardy.blind.weights import Weights, read_each_weights
from riddler.jeopardy.orders import read_orders
from riddler.jeopardy.rules import MODERN, Cell, Round, least_wager, read_rounds

Scores = dict[int, int]  # whole numbers in proportion to each score's chance
Answers = Mapping[int, int]  # the same for a right answer, 1, and a wrong one, -1
Found = tuple[int, frozenset[int]]  # how many Daily Doubles, and in which categories


def outcomes(
    rounds: Iterable[Round] | Round = MODERN,
    final: bool = True,
    orders: Iterable[Iterable[Cell] | None] | Iterable[Cell] | None = None,
    weights: Iterable[Weights] | None = None,
    accuracy: float | Fraction = 1,
    *,
    wagers: Wagers = "top",
) -> Distribution[int]:
    """The exact chance of each final score, for one contestant who takes every clue.

    The Daily Doubles are placed by the redraw model: a round's are drawn
    independently by their weights, and all drawn again if two share a category.
    Rounds are independent. With no positive score there is no Final, and the score
    stands.

    Args:
        rounds: The boards. `CELEBRITY` takes a few seconds, and much larger games
            are refused.
        final: Whether the game ends with Final Jeopardy!
        orders: For each round, every (row, column) in the order of play. None plays
            the top row first, from left to right.
        weights: For each round, weights as for `expected_round`. None makes every
            legal placement equally likely.
        accuracy: The chance of each answer being right, whatever came before.
        wagers: "top" always wagers the most allowed. "least" wagers $5 on a Daily
            Double, and nothing in the Final. A number from 0 to 1 wagers that share of
            the score. Or give a function of the `score` and the `most` allowed. Either
            is rounded down to a dollar, and raised to the least that the rules allow.
            Wagers that aren't round make many more scores, and so a slower call.

    >>> jeopardy.outcomes()
    Distribution(336 outcomes from 220,800 to 528,000, mean 319,680)
    >>> scores = jeopardy.outcomes(accuracy=0.9)
    >>> round(scores.mean()), min(scores)
    (187954, -58000)
    >>> cautious = jeopardy.outcomes(accuracy=0.9, wagers=0.5)
    >>> cautious.quantile(0.1) > scores.quantile(0.1)
    True
    >>> bottom_up = [board.cells[::-1] for board in jeopardy.MODERN]
    >>> jeopardy.outcomes(orders=bottom_up).chance(lambda score: score == 566_400)
    Fraction(1, 11250)
    """
    boards, final = read_rounds(rounds), flag("final", final)
    played, placed = read_orders(orders, boards), read_each_weights(weights, boards)
    right, out_of = rule("accuracy", accuracy, 0, 1).as_integer_ratio()
    answers = {sign: n for sign, n in ((1, right), (-1, out_of - right)) if n}
    scores = {0: 1}
    with Progress("finding each score's chance") as progress, examined() as exam:
        stake = read_wagers(wagers, exam)
        limits.check_outcomes(
            boards, played, placed, answers, stake is not WORDS["least"]
        )
        for board, order, weight in zip(boards, played, placed, strict=True):
            scores = _play_round(scores, board, order, weight, answers, stake, progress)
        if final:
            before, scores = scores, defaultdict(int)
            stakes = [max(stake(s, s), 0) if s > 0 else 0 for s in before]
            _answer(before, stakes, answers, scores)
    return Distribution(scores, "Final score")


def _play_round(
    start: Scores,
    board: Round,
    order: Sequence[Cell],
    weight: Mapping[Cell, int],
    answers: Answers,
    stake: Stake,
    progress: Progress,
) -> Scores:
    """Play all placements at once, deciding at each clue whether it hides one.

    Games with the same score and the same Daily Doubles found have the same future.
    """
    last_turn = {column: turn for turn, (_, column) in enumerate(order)}
    games: dict[Found, Scores] = {(0, frozenset()): start}

    def after(found: int, taken: frozenset[int], turn: int) -> Scores:
        # Forget the categories that can no longer matter, so that more games merge.
        more = found < board.daily_doubles
        taken = frozenset(c for c in taken if more and last_turn[c] > turn)
        return games.setdefault((found, taken), defaultdict(int))

    for turn, (row, column) in enumerate(order):
        before, games = games, {}
        ways = weight[row, column]
        if stake not in WORDS.values():
            limits.check_scores(sum(map(len, before.values())), len(order))
        for (found, taken), scores in before.items():
            progress.tick(f"clue {turn + 1} of {len(order)}")
            stakes = [board.values[row - 1]] * len(scores)
            _answer(scores, stakes, answers, after(found, taken, turn))
            if ways and found < board.daily_doubles and column not in taken:
                least = least_wager(board)
                stakes = [max(stake(s, max(s, board.floor)), least) for s in scores]
                weighted = {sign: n * ways for sign, n in answers.items()}
                doubled = after(found + 1, taken | {column}, turn)
                _answer(scores, stakes, weighted, doubled)
    return games[board.daily_doubles, frozenset()]


def _answer(scores: Scores, stakes: list[int], answers: Answers, into: Scores) -> None:
    """Add to `into` what each score becomes, when its stake is won or lost."""
    for sign, ways in answers.items():
        for (score, count), stake in zip(scores.items(), stakes, strict=True):
            into[score + sign * stake] += count * ways
