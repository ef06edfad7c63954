"""The whole game tree, keyed on every earlier total, and small rules to try it on."""

import random
from collections import Counter
from fractions import Fraction
from functools import cache

from riddler.showcase import Turn


class Brute:
    """An outcome is every seat's chance, then the chance of the mover's bonus."""

    def __init__(self, players, wheel, limit, spins, bonus, strategies=None):
        self.players, self.wheel, self.limit = players, wheel, limit
        self.spins, self.bonus = spins, bonus
        self.strategies = strategies or ["optimal"] * players
        self.chances, self.moves = cache(self.chances), cache(self.moves)
        self.outcomes, self.play = cache(self.outcomes), cache(self.play)
        self.stay, self.values = cache(self.stay), cache(self.values)

    def chances(self, totals=()):
        if len(totals) < self.players:
            return self.spin(totals, 0, 0)[:-1]
        best = max(totals)
        return tuple(Fraction(total == best, totals.count(best)) for total in totals)

    def stay(self, totals, total):
        ending = total if total <= self.limit else 0
        return (*self.chances((*totals, ending)), total == self.limit)

    def spin(self, totals, total, used):
        outcomes = [self.play(totals, total + more, used + 1) for more in self.wheel]
        columns = zip(*outcomes, strict=True)
        return tuple(Fraction(sum(column), len(self.wheel)) for column in columns)

    def moves(self, totals, total, used):
        moves = {"stay": self.stay(totals, total)}
        unopposed = len(totals) == self.players - 1 and not any(totals)
        if used < self.spins and total <= self.limit and not unopposed:
            moves["spin"] = self.spin(totals, total, used)
        return moves

    def values(self, totals, total, used):
        return {
            move: outcome[len(totals)] + self.bonus * outcome[-1]
            for move, outcome in self.moves(totals, total, used).items()
        }

    def best_move(self, totals, total, used):
        values = self.values(totals, total, used)
        return max(values, key=values.get)  # "stay" comes first, so it takes a tie

    def turn(self, totals, total, used):
        best = max(totals, default=0)
        holders = totals.count(best) if best else 0
        return Turn(total, best, holders, self.players - 1 - len(totals), used)

    def play(self, totals, total, used):
        moves, mix = self.moves(totals, total, used), self.mix(totals, total, used)
        if len(mix) == 1:
            return moves[next(iter(mix))]
        pairs = zip(moves["stay"], moves["spin"], strict=True)
        return tuple(mix["stay"] * a + mix["spin"] * b for a, b in pairs)

    def mix(self, totals, total, used):
        strategy = self.strategies[len(totals)]
        if len(self.moves(totals, total, used)) == 1 or strategy == "optimal":
            return {self.best_move(totals, total, used): 1}
        answer = strategy(self.turn(totals, total, used))
        mix = {answer: 1} if isinstance(answer, str) else answer
        return {move: Fraction(chance) for move, chance in mix.items()}

    def outcomes(self, totals=(), total=0, used=0):
        """The chance of each tuple of totals, by following every spin."""
        if len(totals) == self.players:
            return {totals: 1}
        found = Counter()
        mix = self.mix(totals, total, used) if used else {"spin": 1}
        for move, chance in mix.items():
            ways = [((*totals, total if total <= self.limit else 0),)]
            if move == "spin":
                ways = [(totals, total + more, used + 1) for more in self.wheel]
            for way in ways:
                for ends, rest in self.outcomes(*way).items():
                    found[ends] += Fraction(chance * rest, len(ways))
        return found

    def worth(self, seat):
        if not self.bonus:
            return self.chances()[seat - 1]
        on_limit = (p for t, p in self.outcomes().items() if t[seat - 1] == self.limit)
        return self.chances()[seat - 1] + self.bonus * sum(on_limit)

    def positions(self, totals=()):
        """Every (earlier totals, total, spins used) that any play can reach."""
        endings, reached = set(), {0}
        for used in range(1, self.spins + 1):
            reached = {total + more for total in reached for more in self.wheel}
            endings |= {total if total <= self.limit else 0 for total in reached}
            reached = {total for total in reached if total <= self.limit}
            if used == 1 or any(totals) or len(totals) < self.players - 1:
                yield from ((totals, total, used) for total in sorted(reached))
        if len(totals) < self.players - 1:
            for ending in sorted(endings):
                yield from self.positions((*totals, ending))


def small_rules(seed):
    """Even and uneven wheels, with limits that they can and cannot land on."""
    luck = random.Random(seed)
    players = luck.choice([1, 2, 2, 3, 3, 3, 4])
    top, step = (3 if players == 4 else 5), luck.choice([1, 3])
    uneven = luck.choices(range(1, top + 1), k=luck.randint(1, 5))
    low = luck.randint(1, 2)
    even = list(range(low, luck.randint(low, top) + 1)) * luck.randint(1, 2)
    wheel = [step * segment for segment in luck.choice([uneven, even])]
    return {
        "players": players,
        "wheel": wheel,
        "limit": max(wheel) + luck.choice([0, 0, 1, 2, 3, 20]),
        "spins": luck.choice([2, 2, 3, 3, 1] if players > 2 else [2, 3, 4, 1]),
        "bonus": luck.choice([0, 0, Fraction(1, 3), 1, Fraction(7, 2)]),
    }


def arbitrary(seed):
    """A steady strategy with no pattern to it. With an odd seed, it often mixes."""
    answers = ["stay", "spin", "stay"]
    for chance in [Fraction(1, 3), Fraction(2, 7), Fraction(1, 2**33)] * (seed % 2):
        answers.append({"stay": chance, "spin": 1 - chance})

    def strategy(turn):
        primes = zip(turn, (7919, 104729, 611953, 15485863, 32452843), strict=True)
        return answers[
            (seed + sum(a * b for a, b in primes)) ** 2 % 1009 % len(answers)
        ]

    return strategy


def small_game(seed):
    """A strategy for each seat, and the other rules."""
    rules, luck = small_rules(seed), random.Random(-seed - 1)
    kinds = luck.choices(range(4), k=rules.pop("players"))
    return [arbitrary(kind) if kind else "optimal" for kind in kinds], rules
