"""`advise` against plain enumeration, and every claim that a reason makes."""

import pickle
import random
import re
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product
from math import prod

import pytest

from riddler._core.numbers import percent
from riddler.jeopardy import advise, final

from . import plain

HABITS = ["usual", "usual", "cover", "everything", "nothing"]
NAMES = "Ann", "Bo", "Cy"


def podium(seed, most):
    """Scores and rules, with ties, zeros, locks and lock-ties among them."""
    chance = random.Random(seed)
    top = chance.randint(1, most)
    others = [top, top // 2, 0, -3, *chance.choices(range(top // 3, top + 1), k=8)]
    scores = [top, *chance.choices(others, k=chance.choice([0, 1, 2, 2, 2, 2, 2]))]
    chance.shuffle(scores)
    rivals = [chance.choice([*HABITS, chance.randint(0, max(s, 0))]) for s in scores]
    accuracy = [Fraction(chance.choice([0, 2, 5, 5, 5, 7, 10]), 10) for _ in scores]
    return scores, rivals, accuracy, Fraction(chance.choice([0, 3, 3, 10]), 10)


@pytest.mark.parametrize("seed", range(40))
@pytest.mark.filterwarnings("ignore:.*A comma splits")  # as [4, 0] might be 4,000
def test_against_plain_enumeration(seed):
    scores, rivals, *rules = podium(seed, 8)
    legal = [range(max(score, 0) + 1) for score in scores]
    assumed = list(map(plain.listed, final(scores, rivals, *rules).wagers))
    wins = {made: list(plain.wins(scores, made, *rules)) for made in product(*legal)}
    for seat, advice in enumerate(advise(scores, rivals, *rules)):
        chance, astray, money, worst = Counter(), Counter(), Counter(), {}
        for made, ways in wins.items():
            mine = [(end, odds) for who, end, odds in ways if who == seat]
            won, wager = sum(odds for _, odds in mine), made[seat]
            astray[wager] += won
            worst[wager] = min(won, worst.get(wager, 1))
            if often := prod(assumed[i][w] for i, w in enumerate(made) if i != seat):
                chance[wager] += often * won
                money[wager] += often * sum(end * odds for end, odds in mine)
        best = max(legal[seat], key=lambda w: (chance[w], astray[w], money[w], w))
        assert (advice.wager, advice.chance) == (best, chance[best])
        assert advice.worst_case == worst[best]
        assert advice.game.wagers[seat] == {best: 1}
        assert advice.game.win_probabilities[seat] == advice.chance


def amounts(text):
    return [int(found.replace(",", "")) for found in re.findall(r"\$([\d,]*\d)", text)]


def check_break_point(words, advice, seat, scores):
    """The amount is just where the claim stops being true, and the wager is within."""
    found = re.fullmatch(
        r"(at least |up to )?\S+ (takes you past|keeps you ahead of|\w+ you level with)"
        r" (\w+) (?:even )?if you(.*) and they (.*)",
        words,
    )
    bound, _, who, you, they = found.groups()
    amount, rival = amounts(words)[0], scores[NAMES.index(who)]
    theirs = {"double": rival, "wager nothing": 0}.get(they, amounts(words)[-1])
    if they.startswith("cover"):
        assert final(scores, ["cover"] * len(scores)).wagers[NAMES.index(who)][theirs]
    assert who != advice.name
    assert rival > 0
    assert 0 <= theirs <= rival
    assert 0 <= amount <= scores[seat]
    they_miss = "both miss" in you or they.endswith("miss")
    yours = scores[seat] + (-amount if "miss" in you else amount)
    assert yours > 0
    lead = yours - (rival + (-theirs if they_miss else theirs))
    assert lead == ("level" not in words)
    assert bool(bound) == bool(lead and amount)
    assert bound != ("at least " if "miss" in you else "up to ")
    least = 0 if bound == "up to " else amount
    assert least <= advice.wager <= (scores[seat] if bound == "at least " else amount)


def best_if_astray(advice, seat):
    game = advice.game
    anything = [{range(max(score, 0) + 1): 1} for score in game.scores]
    game = final(game.scores, anything, game.accuracy, game.correlation)
    return game.best_wagers(seat + 1)


def check_claim(words, advice, seat, scores):
    """Hold one clause of a reason to the rules, and say which kind it was."""
    score, game, said = scores[seat], advice.game, amounts(words)
    named = [scores[NAMES.index(name)] for name in re.findall("Ann|Bo|Cy", words)]
    if " and they " in words:
        check_break_point(words, advice, seat, scores)
        return "tie" if "level" in words else "miss" if "up to" in words else "right"
    if "the best is" in words:
        runs = game.best_wagers(seat + 1)
        assert said == [end for run in runs for end in sorted(set(run))]
        return "best"
    if "the cover" in words or "staking it all" in words:
        said += [score] * ("it all" in words)
        assert final(scores, ["cover"] * len(scores)).wagers[seat] == {said[1]: 1}
        odds = [game.chance(seat + 1, wager) for wager in said]
        assert re.findall(r"\S+%", words) == list(map(percent, odds))
        assert (said[0], score) == (advice.wager, max(scores))
        assert odds[0] > odds[1]
        return "cover"
    claims = {
        "don't play": lambda: score <= 0 == advice.wager == advice.chance,
        "play alone": lambda: said == [0, score - 1] and sorted([0, *scores])[-2] <= 0,
        "no wager wins": lambda: set(game.chances(seat + 1).values()) == {0},
        "you need": lambda: named[0] - said[0] == score + advice.wager < named[0],
        "wager anything": lambda: said == [advice.wager] == [0] and named == [score],
        "none beats": lambda: (
            said == [advice.wager]
            and any(a <= advice.wager <= b for a, b in best_if_astray(advice, seat))
        ),
        "would take": lambda: (
            score + said[0] == 2 * named[0] + 1 > score + advice.wager
        ),
        "off $0": lambda: said == [advice.wager, 0] == [score - 1, 0],
        "sure to beat": lambda: score - said[0] == 2 * named[0] + 1 <= score,
        "for second": lambda: score + said[0] == 2 * named[0] + 1 <= 2 * score,
    }
    (kind,) = (kind for kind in claims if kind in words)
    assert claims[kind]()
    return kind


def test_every_reason_is_true():
    kinds = set()
    rare = [([6, 6], "everything", 0.55, 0), ([20, 8, 3],), ([37, 27, 26],)]
    for scores, *rules in rare + [podium(seed, 60) for seed in range(250)]:
        named = dict(zip(NAMES, scores, strict=False))
        for seat, advice in enumerate(advise(named, *rules)):
            reason = re.sub(r"^[\w-]+ game: |^Stratton's dilemma: ", "", advice.reason)
            sentences = reason.removesuffix(".").split(". ")
            assert len(sentences) <= 2
            for clause in "; ".join(sentences).split("; "):
                words = clause[0].lower() + clause[1:]
                kinds.add(check_claim(words, advice, seat, scores))
    assert len(kinds) == 15


@cache
def usual(*scores):
    return advise(scores)


@pytest.mark.parametrize(
    ("scores", "situation", "wagers"),
    [
        ((20_000, 9999, 3000), "lock", [1]),
        ((20_000, 10_000, 3000), "lock-tie", [1, 10_000]),
        ((20_000, 13_000, 3000), "crush", [6001, 13_000]),
        ((18_200, 12_600, 7000), "two-thirds", [7001, 1400, 7000]),
        ((21_000, 14_000), "two-thirds", [7001]),
        ((14_800, 11_000, 10_400), "two-thirds, Stratton's dilemma", [7201, 0]),
        ((20_000, 15_000, 9000), "three-quarters", [10_001, 3001]),
        ((20_000, 16_000, -400), "four-fifths", [12_001, 4001, 0]),
        ((13_800, 13_800, 6000), "tie", [0, 0]),
        ((5000, 0), "", [4999, 0]),
    ],
)
def test_the_fans_names_and_wagers(scores, situation, wagers):
    assert {advice.situation for advice in usual(*scores)} == {situation}
    assert [advice.wager for advice in usual(*scores)][: len(wagers)] == wagers


def test_a_dilemma_is_one():
    """Second place can cover the third, or stay above a missed cover, but not both."""
    for third, second in product(range(1, 13), repeat=2):
        if third < second < 13:
            fallen = 13 - max(0, 2 * second - 13 + 1)
            safe = {w for w in range(second + 1) if second - w > fallen}
            reach = any(second + w >= 2 * third for w in safe)
            advice = advise([13, second, third], "nothing")[1]
            torn = bool(safe) and not reach
            assert advice.reason.startswith("Stratton's dilemma: ") == torn


def test_the_leader_covers_unless_second_place_is_close_and_out_of_reach():
    chance = random.Random(1)
    for _ in range(40):
        first = chance.randrange(10_000, 30_000, 200)
        second = chance.randrange(first // 2 + 100, first, 200)
        third = chance.randrange(0, second, 200)
        leader = usual(first, second, third)[0]
        if leader.wager != (cover := 2 * second - first + 1):
            assert 4 * second >= 3 * first
            assert second >= 2 * third
            assert f"the cover, ${cover:,}, wins" in leader.reason


def test_the_words_for_a_real_final():
    _, second, _ = usual(26_600, 23_400, 11_000)
    words = (
        "up to $1,399 keeps you ahead of third place even if you miss and they double"
    )
    assert words in second.reason
    assert repr(second).startswith("Second place, on $23,400: wager $0. Four-fifths")
    advice = advise([18_200, 12_600, 7000], ["cover", "usual", "everything"], 0.5, 0)[1]
    assert (advice.wager, advice.chance) == (1400, Fraction(5, 16))


@pytest.mark.parametrize(
    ("scores", "seat", "words"),
    [
        # The wager is said once, and a rival's chance wager only where it sets yours.
        ((18_200, 12_600, 7000), 0, "if you're right and they double. Chance"),
        ((20_000, 15_000), 0, "if you're right and they double. Chance"),
        ((15_000, 14_000, 13_000), 2, "with $13,001. Against the wagers that we "),
        ((26_600, 23_400, 11_000), 0, "they wager $1,399 and are right. Against"),
        ((14_800, 11_000, 10_400), 1, "to cover third place would take $9,801."),
        ((21_000, 14_000), 1, "game: $0 keeps you ahead of the leader if you both"),
        ((9000, 9000), 0, "ahead of your co-leader if they wager anything and miss"),
        ((9000, 9000), 0, "$0 wins 50.00%, where staking it all wins 36.19%."),
        ((10_000, 6000, 6000), 1, "level with the other trailer if"),
        ((5000, -400), 1, "on \u2212$400: no wager. On $0 or less, you don't play"),
    ],
)
def test_a_reason_reads_plainly(scores, seat, words):
    assert words in repr(usual(*scores)[seat])


def test_a_name_is_only_text():
    advice = advise({"<i>mcKay": "$18,200", "$x$ & y": "12 600"})
    assert "past $x$ & y if" in advice[0].reason
    assert repr(advice).startswith("<i>mcKay, on $18,200")
    for html in advice._repr_html_(), advice[1].game._repr_html_():
        assert "&lt;i&gt;mcKay" in html
        assert "<i>" not in html
    assert pickle.loads(pickle.dumps(advice)) == advice


@pytest.mark.parametrize("scores", [(26_600, 23_400, 11_000), (1, 1, -5), (10**12, 7)])
def test_a_chart_is_small_and_marks_the_wager(scores):
    for advice in usual(*scores):
        html = advice.chart().html
        assert f"${advice.wager:,} wins {percent(advice.chance, 1)}</span>" in html
        assert ">$0</text>" in html
        assert len(html) < 5000


@pytest.mark.parametrize(
    ("rivals", "words"),
    [
        (
            "optimal",
            "rivals must be 'usual', 'cover', 'everything', 'nothing' or a list",
        ),
        (["usual", "optimal"], r"rivals\[1\] must be 'usual'"),
        (["usual", "$900"], r"rivals\[1\] must be .* from 0 to 700, not 900"),
        (["usual"], "rivals must be a list with one wager for each of the 2"),
        (None, "rivals must be a list"),
    ],
)
def test_bad_rivals(rivals, words):
    with pytest.raises((TypeError, ValueError), match=words):
        advise([1000, 700], rivals)
