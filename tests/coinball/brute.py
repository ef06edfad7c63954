"""Coinball by brute force, on two scores, with nothing shared with the library."""

import random
from collections import Counter
from fractions import Fraction
from functools import cache
from inspect import signature

HALF = Fraction(1, 2)


def sees_last(player):
    return callable(player) and "last" in signature(player).parameters


class Game:
    """Takes the arguments of `coinball.evaluate`, with every chance a Fraction."""

    def __init__(
        self, strategy="optimal", tosses=100, opponent="optimal", first=True,
        stakes=(1, 2), accuracy=HALF, lead=0, draw=HALF, pattern="AB",
    ):  # fmt: skip
        self.players, self.tosses, self.lead = (strategy, opponent), tosses, lead
        self.first, self.draw, self.pattern = first, draw, pattern
        named = isinstance(stakes, dict)
        self.stakes = stakes if named else {"rush": stakes[0], "pass": stakes[1]}
        by_move = (
            accuracy
            if isinstance(accuracy, dict)
            else dict.fromkeys(self.stakes, accuracy)
        )
        self.accuracy = {
            m: a if isinstance(a, tuple) else (a, a) for m, a in by_move.items()
        }
        self.remembers = any(map(sees_last, self.players))
        self.value = cache(self.value)

    def mine(self, left):
        letter = self.pattern[(self.tosses - left) % len(self.pattern)]
        return letter == ("A" if self.first else "B")

    def toss(self, left, lead, move):
        """The two leads that can follow, with their chances."""
        yours, theirs = self.accuracy[move]
        up = yours if self.mine(left) else 1 - theirs
        return (lead + self.stakes[move], up), (lead - self.stakes[move], 1 - up)

    def move_values(self, left, lead):
        return {move: self.worth(left, lead, move) for move in self.stakes}

    def worth(self, left, lead, move):
        last = move if self.remembers else None
        return sum(
            p * self.value(left - 1, d, last) for d, p in self.toss(left, lead, move)
        )

    def mix(self, left, lead, last=None):
        mine = self.mine(left)
        answer = self.players[not mine]
        if callable(answer):
            answer = answer(left, lead if mine else -lead, *[last] * sees_last(answer))
        if answer == "optimal":
            worths = self.move_values(left, lead)
            answer = (max if mine else min)(worths, key=worths.get)
        return {answer: 1} if isinstance(answer, str) else answer

    def value(self, left, lead, last=None):
        if left == 0:
            return Fraction(self.draw if lead == 0 else lead > 0)
        mix = self.mix(left, lead, last)
        return sum(p * self.worth(left, lead, move) for move, p in mix.items())

    def chance(self):
        return self.value(self.tosses, self.lead)

    def spreads(self):
        """The chance of each lead, by tosses left."""
        now, spreads = {(self.lead, None): Fraction(1)}, {self.tosses: {self.lead: 1}}
        for left in range(self.tosses, 0, -1):
            before, now, leads = now, Counter(), Counter()
            for (lead, last), chance in before.items():
                for move, share in self.mix(left, lead, last).items():
                    for new, p in self.toss(left, lead, move):
                        now[new, move] += chance * share * p
                        leads[new] += chance * share * p
            now, spreads[left - 1] = +now, dict(+leads)
        return spreads

    def states(self):
        """All that can occur if either result can, and "optimal" makes any move."""
        leads = {self.lead}
        for left in range(self.tosses, 0, -1):
            yield from ((left, lead) for lead in sorted(leads))
            free = self.players[not self.mine(left)] == "optimal"
            leads = {
                new
                for lead in leads
                for move, p in (self.stakes if free else self.mix(left, lead)).items()
                for new, _ in self.toss(left, lead, move)
                if p
            }
        yield from ((0, lead) for lead in sorted(leads))


def final_scores(callers, calls_right, stakes):
    """Both scores after one game of alternate calls. `callers[0]` calls first."""
    scores = [0, 0]
    for made, right in enumerate(calls_right):
        caller, other = made % 2, 1 - made % 2
        move = callers[caller](len(calls_right) - made, scores[caller] - scores[other])
        scores[caller if right else other] += stakes[move == "pass"]
    return scores


def thumb(left, lead):
    return "pass" if lead < 0 else "rush"


def erratic(salt, moves=("rush", "pass"), parts=1):
    """A strategy with no sense to it, which often mixes if `parts` is above 1."""

    def strategy(left, lead):
        noise = salt * lead + 7 * left + lead * lead // 3
        one, other = moves[noise % 5 % len(moves)], moves[noise % 3 % len(moves)]
        share = Fraction(noise % (parts + 1), parts + left % 2 * (parts > 1))
        return one if one == other else {one: share, other: 1 - share}

    return strategy


def random_rules(seed, longest):
    """Keywords for `evaluate`, in which any of the rules may have changed."""
    rng = random.Random(seed)

    def chance():
        parts = rng.choice([1, 3, 4, 20, 10**6, 10**20])
        return Fraction(rng.randint(0, parts), parts)

    def player():
        mix = dict(zip(rng.sample(moves * 2, 2), (HALF / 3, 5 * HALF / 3), strict=True))
        parts = rng.choice([1, 2, 7, 300, 2**70])
        function = erratic(rng.randint(1, 50), moves, parts)
        constant = mix if len(mix) == 2 else moves[0]
        return rng.choice(["optimal", rng.choice(moves), constant, function, function])

    unit = rng.choice([1, 1, 1, 3, 10**20])
    moves = ["rush", "pass", "bomb", "Hail Mary"][: rng.choice([1, 2, 2, 2, 3, 4])]
    return {
        "strategy": player(),
        "tosses": rng.randint(0, longest),
        "opponent": player(),
        "first": rng.random() < 0.5,
        "stakes": {move: unit * rng.randint(1, 4) for move in moves},
        "accuracy": rng.choice(
            [HALF, HALF, chance(), (chance(), HALF), (chance(), chance())]
        ),
        "lead": rng.choice(
            [0, 0, 1, -2, rng.randint(-20, 20), unit * rng.randint(-5, 5)]
        ),
        "draw": rng.choice([HALF, chance()]),
        "pattern": rng.choice(["AB", "AB", "A", "ABBA", "AAB", "ABBBAAB"]),
    }


def for_solve(rules):
    return {name: value for name, value in rules.items() if name != "strategy"}


def wider_rules(seed, longest):
    """As `random_rules`, with accuracy by move and players who see the last move."""
    rng, rules = random.Random(-seed), random_rules(seed, longest)
    moves = list(rules["stakes"])

    def chance():
        return Fraction(rng.randint(0, 5), 5) if rng.random() < 0.8 else HALF

    def watcher():
        habits = {
            m: erratic(rng.randint(1, 50), moves, rng.choice([1, 3]))
            for m in [None, *moves]
        }
        return lambda left, lead, last: habits[last](left, lead)

    for name in ("strategy", "opponent"):
        if rng.random() < 0.6:
            rules[name] = watcher()
    if rng.random() < 0.6:
        rules["accuracy"] = {
            m: rng.choice([chance(), (chance(), chance())]) for m in moves
        }
    return rules
