"""A tree is tested as a person would use it: by following its printed words."""

import pickle
import random
import re
from itertools import permutations

import pytest

from riddler import horses
from riddler.horses import Track, decision_tree, ranking_plan
from riddler.horses.proving import trees
from tests.horses.helpers import races_on_every_order, random_case, renamed, shuffled

PLACES = "winner second third fourth fifth sixth seventh eighth ninth".split()  # noqa: SIM905


def follow(tree, race):
    called, results, lines = {}, [], str(tree).splitlines()

    def horse(name):
        if found := re.fullmatch(r"the (\w+) (?:of|in) race (\d+)", name):
            return results[int(found[2]) - 1][PLACES.index(found[1])]
        name = name.removeprefix("horse ")
        return int(name) if name.isdigit() else called[name]

    def holds(fact):
        name, verb, rest = re.fullmatch(
            r"(.*?) (wins|comes|beats) ?(.*)", fact
        ).groups()
        place = results[-1].index(horse(name))
        if verb == "beats":
            return place < results[-1].index(horse(rest))
        return place == PLACES.index(rest or "winner")

    def reletter(heats):
        def first_home(letters):
            runners = [h for name, h in called.items() if name[0] in letters]
            return min(results[-1].index(h) for h in runners if h in results[-1])

        new = dict(
            zip("".join(sorted(heats, key=first_home)), "".join(heats), strict=True)
        )
        return {new.get(name[0], name[0]) + name[1:]: h for name, h in called.items()}

    while True:
        line, *lines = lines
        if line.startswith("Answer: "):
            return tuple(map(horse, line[8:-1].split(", ")))
        if line.startswith("Race"):
            entry, *renamings = line[:-1].split(": ")[1].split(". ")
            veterans = {h for result in results for h in result}
            results.append(race(list(map(horse, entry.split(", ")))))
            assert line.startswith(f"Race {len(results)}: ")
            for renaming in renamings:
                if letter := re.search(r"(\w)1 to", renaming):
                    fresh = [h for h in results[-1] if h not in veterans]
                    called |= {f"{letter[1]}{i + 1}": h for i, h in enumerate(fresh)}
                else:
                    called = reletter(renaming[16:].split(", ")[:-1])
        elif not line.startswith(" "):
            tests = [test.split(" and ") for test in line[3:-1].split(", or if ")]
            if line == "Otherwise:" or any(all(map(holds, test)) for test in tests):
                lines = [line[4:] for line in lines]


def assert_does_as_the_plan_does(tree, plan, orders, lanes, same=tuple):
    for order in orders:
        by_tree, by_plan = Track(order, lanes), Track(order, lanes)
        assert same(follow(tree, by_tree.race)) == same(plan(by_plan.race))
        assert by_tree.history == by_plan.history


def test_the_chapters_plan_folds_into_one_case():
    tree = decision_tree(horses.seven_race_plan)
    assert tree.lines[5:] == (
        "Race 6: A1, B1, C1, D1, E1. Re-letter heats A, B, C, D, E, as they finish.",
        "Race 7: A2, A3, B1, B2, C1.",
        "Answer: A1, the winner of race 7, the second in race 7.",
    )
    fields = [shuffled(random.Random(seed)) for seed in range(50)]
    assert_does_as_the_plan_does(tree, horses.seven_race_plan, fields, 5)
    assert pickle.loads(pickle.dumps(tree)) == tree


@pytest.mark.parametrize("seed", range(45))
@pytest.mark.parametrize("disguise", [lambda plan: plan, renamed])
def test_random_plans_on_every_order(seed, disguise):
    rules, goal, plan = random_case(seed)
    plan = disguise(plan)
    if races_on_every_order(plan, *rules, goal):
        tree = decision_tree(plan, *rules, goal=goal)
        assert_does_as_the_plan_does(
            tree,
            plan,
            permutations(range(rules[0])),
            rules[1],
            set if goal == "set" else tuple,
        )
    else:
        with pytest.raises(horses.WrongPlanError):
            decision_tree(plan, *rules, goal=goal)


@pytest.mark.parametrize(
    "rules", [(6, 2, 6), (7, 3, 7), (8, 3, 2), (8, 2, 2), (12, 4, 3)]
)
def test_the_librarys_plans(rules):
    size, lanes, places = rules
    plan = (
        ranking_plan(size, lanes) if size == places else horses.best_plan(*rules, None)
    )
    fields = [shuffled(random.Random(seed), size) for seed in range(200)]
    assert_does_as_the_plan_does(decision_tree(plan, *rules), plan, fields, lanes)


def test_halves_of_a_knockout_swap_letters_together():
    def knockout(race, field=range(8)):
        if len(field) == 1:
            return list(field)
        half = len(field) // 2
        return race([*knockout(race, field[:half]), *knockout(race, field[half:])])[:1]

    tree = decision_tree(knockout, 8, 2, 1)
    assert tree.lines[-2:] == (
        "Race 7: A1, C1. Re-letter heats A+B, C+D, as they finish.",
        "Answer: A1.",
    )
    fields = [shuffled(random.Random(seed), 8) for seed in range(50)]
    assert_does_as_the_plan_does(tree, knockout, fields, 2)


def test_the_picture_nests_as_the_text_does():
    tree = decision_tree(ranking_plan(5, 2), 5, 2, 5)
    depth, lines = -1, []
    for tag, text in re.findall(
        r"<(/?ul|li)>([^<]*)", re.sub("</?b>", "", tree._repr_html_())
    ):
        depth += {"ul": 1, "/ul": -1, "li": 0}[tag]
        lines += ["    " * depth + text.strip()] * (tag == "li")
    assert (tuple(lines), depth) == (tree.lines, -1)


def test_what_no_person_could_follow_is_refused(monkeypatch):
    with pytest.raises(ValueError, match="few enough races to be written out"):
        decision_tree(lambda race: [race([0, 1]) for _ in range(500)][0], 2)  # noqa: RUF015
    monkeypatch.setattr(trees, "MOST_BRANCHES", 1)
    with pytest.raises(ValueError, match="at most 1 ways"):
        decision_tree(ranking_plan(5, 2), 5, 2, 5)
