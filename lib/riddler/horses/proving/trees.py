"""Write a plan out as instructions that a person could follow at the track.

Outcomes fold together when one instruction serves for them all. That happens far more
often if horses aren't called by number. So each goes by several names, such as "B2"
and "the winner of race 7", and two instructions fold if their horses share a name.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import permutations
from string import ascii_letters
from typing import NamedTuple

from riddler.horses import pictures
from riddler.horses.ahead import Ahead, learn, linked, members
from riddler.horses.limits import MOST_BRANCHES, MOST_RACES_TO_WRITE_OUT
from riddler.horses.proving.every_outcome import Walk
from riddler.horses.proving.proviso import walked
from riddler.horses.proving.referee import rules_for
from riddler.horses.rules import HORSES, LANES, PLACES, Goal, Plan, Result, ordinal

LETTERS = ascii_letters.swapcase()
INDENT = "    "

Labels = dict[int, str]  # a letter for the horse's first race, and its place there
Names = frozenset[tuple[int, str]]  # each with a rank: the lowest is the plainest
Finish = tuple[int, ...]  # a result, as positions in the list of runners


@dataclass(frozen=True, repr=False)
class DecisionTree:
    """A plan as instructions. It prints as indented text, and shows itself as a list.

    Attributes:
        lines: The instructions, indented by four spaces for each "If" above them.

    >>> horses.decision_tree(lambda race: race([0, 1]), horses=2).lines[-1]
    'Answer: A1, A2.'
    """

    lines: tuple[str, ...]

    def __repr__(self) -> str:
        return "\n".join(self.lines)

    def _repr_html_(self) -> str:
        return pictures.nested_list(self.lines, INDENT)


def decision_tree(
    plan: Plan,
    horses: int = HORSES,
    lanes: int = LANES,
    places: int = PLACES,
    *,
    goal: Goal = "order",
) -> DecisionTree:
    """A right plan as a decision tree, with the cases that it treats alike folded.

    Every outcome is run, so the tree does just what the plan does on every field,
    provided on a large field that the plan treats the horses' numbers only as names.
    That proviso, the arguments and the errors are those of `verify`, but the outcomes
    may hold only two million races, and no race may lead to over 120 instructions.

    An "If" asks about the latest race, and the first that holds is the one to follow.
    To re-letter is to swap letters between heats, so that the heat whose runner came
    home first takes the earliest letter. Heats written "A+B" move together.

    >>> def knockout(race):
    ...     return race([race([0, 1])[0], race([2, 3])[0]])[:1]
    >>> horses.decision_tree(knockout, horses=4, lanes=2, places=1)
    Race 1: 0, 1. Call them A1 to A2, as they finish.
    Race 2: 2, 3. Call them B1 to B2, as they finish.
    Race 3: A1, B1. Re-letter heats A, B, as they finish.
    Answer: A1.
    """
    rules = rules_for(plan, horses, lanes, places, goal)
    root, _ = walked(plan, rules, _unfolded, MOST_RACES_TO_WRITE_OUT)
    try:
        folded = _fold(root, _Path((0,) * rules.horses, (), {}))
        return DecisionTree(tuple(_lines(folded, 1)))
    except RecursionError:
        raise ValueError("plan must run few enough races to be written out") from None


class _Node(NamedTuple):
    horses: Result  # the runners, or at a leaf the podium
    after: dict[Result, "_Node"]


class _Path(NamedTuple):
    ahead: Ahead
    history: tuple[Result, ...]
    labels: Labels


@dataclass(frozen=True, eq=False)
class _Instruction:
    horses: tuple[Names, ...]  # the runners or, if nothing comes after, the podium
    renaming: str
    called: tuple[str, ...]  # the new label of each runner that may have one, or ""
    after: dict[Finish, "_Instruction"]


def _unfolded(walk: Walk) -> _Node:
    top = _Node((), {})
    for ran in walk:
        node, result = top, walk.start.result
        for step in walk.steps:
            node = node.after.setdefault(result, _Node(step.entered, {}))
            result = step.result
        node.after[result] = _Node(ran.named, {})
    return top.after[()]


def _fold(node: _Node, path: _Path) -> _Instruction:
    """Rename all the horses that the plan treats alike, or as many as will fold."""
    if not node.after:
        return _Instruction(tuple(_names(h, path) for h in node.horses), "", (), {})
    raced = {horse for result in path.history for horse in result}
    newcomers = sorted(set(node.horses) - raced)
    newcomers = newcomers if len(newcomers) > 1 else []
    folded = (
        _renamed(node, path, newcomers, _twins(node.horses, path))
        or _renamed(node, path, newcomers, [])
        or _renamed(node, path, [], [])
    )
    assert folded, "with no renaming, no two results can be confused"
    return folded


def _renamed(
    node: _Node, path: _Path, newcomers: list[int], twins: list[list[str]]
) -> _Instruction | None:
    """None if results that renaming makes the same call for different instructions."""
    used = {label[0] for label in path.labels.values()}
    letter = LETTERS[len(used)]
    before = path.labels | {h: f"{letter}{i}" for i, h in enumerate(newcomers, start=1)}
    lane = {before.get(horse, horse): i for i, horse in enumerate(node.horses)}
    after: dict[Finish, _Instruction] = {}
    for result, child in node.after.items():
        labels = _relettered(path.labels, result, twins)
        fresh = [horse for horse in result if horse in newcomers]
        labels |= {horse: f"{letter}{i}" for i, horse in enumerate(fresh, start=1)}
        finish = tuple(lane[labels.get(horse, horse)] for horse in result)
        onward = _Path(learn(path.ahead, result), (*path.history, result), labels)
        new = _fold(child, onward)
        if not (both := _merge(after.get(finish, new), new)):
            return None
        after[finish] = both
    renaming = "".join(
        f" Re-letter heats {', '.join(map('+'.join, groups))}, as they finish."
        for groups in twins
    )
    if newcomers:
        who = "them" if len(newcomers) == len(node.horses) else "the newcomers"
        renaming += (
            f" Call {who} {letter}1 to {letter}{len(newcomers)}, as they finish."
        )
    moved = "".join(map("".join, twins)) + letter
    called = [before.get(horse, " ") for horse in node.horses]
    return _Instruction(
        tuple(_names(horse, path) for horse in node.horses),
        renaming,
        tuple(label if label[0] in moved else "" for label in called),
        _grouped(after),
    )


def _names(horse: int, path: _Path) -> Names:
    names = {(0, path.labels.get(horse, str(horse)))}
    for race, result in enumerate(path.history, start=1):
        if horse in result:
            place = result.index(horse) + 1
            who = "winner of" if place == 1 else f"{ordinal(place)} in"
            names.add((MOST_RACES_TO_WRITE_OUT - race, f"the {who} race {race}"))
    return frozenset(names)


def _twins(runners: Result, path: _Path) -> list[list[str]]:
    """Sets of groups, each given by its letters, that differ in nothing but those."""
    alike: dict[object, list[str]] = {}
    for group in linked(path.ahead, 2 ** len(path.ahead) - 1):
        horses = set(members(group))
        if horses & set(runners) and horses <= path.labels.keys():
            order = sorted(horses, key=path.labels.__getitem__)
            pattern = tuple(
                (
                    path.labels[h][1:],
                    h in runners,
                    *(path.ahead[h] >> o & 1 for o in order),
                )
                for h in order
            )
            letters = "".join(sorted({path.labels[horse][0] for horse in horses}))
            alike.setdefault(pattern, []).append(letters)
    return sorted(sorted(groups) for groups in alike.values() if len(groups) > 1)


def _relettered(labels: Labels, result: Result, twins: list[list[str]]) -> Labels:
    swaps: dict[str, str] = {}
    for groups in twins:
        home = [g for horse in result for g in groups if labels.get(horse, " ")[0] in g]
        swaps.update(zip("".join(dict.fromkeys(home)), "".join(groups), strict=True))
    return {h: swaps.get(label[0], label[0]) + label[1:] for h, label in labels.items()}


def _merge(a: _Instruction, b: _Instruction) -> _Instruction | None:
    """One instruction that does the work of both, if there is one."""
    if a is b:
        return a
    if len({(len(one.horses), len(one.called), one.renaming) for one in (a, b)}) > 1:
        return None
    lanes: list[int] = []  # where each of b's horses is among a's
    for i, names in enumerate(b.horses):
        # The order of a podium matters, and that of a list of runners doesn't.
        options = [j for j in (i, *range(len(a.called))) if j not in lanes]
        options = [j for j in options if a.horses[j] & names]
        options = [j for j in options if a.called[j : j + 1] == b.called[i : i + 1]]
        if not options:
            return None
        lanes.append(options[0])
    after, merged = dict(a.after), {}
    for finish, theirs in b.after.items():
        moved = tuple(lanes[i] for i in finish)
        pair = a.after.get(moved, theirs), theirs
        if pair not in merged:
            if not (both := _merge(*pair)):
                return None
            merged[pair] = both
        after[moved] = merged[pair]
    horses = [names & b.horses[lanes.index(j)] for j, names in enumerate(a.horses)]
    return replace(a, horses=tuple(horses), after=_grouped(after))


def _grouped(after: dict[Finish, _Instruction]) -> dict[Finish, _Instruction]:
    """The same branches, sharing an instruction wherever they can."""
    branches: list[_Instruction] = []
    index = {}
    for new in dict.fromkeys(after.values()):
        fits = (
            (i, both) for i, old in enumerate(branches) if (both := _merge(old, new))
        )
        index[new], both = next(fits, (len(branches), new))
        branches[index[new] : index[new] + 1] = [both]
        if len(branches) > MOST_BRANCHES:
            raise ValueError(
                f"plan must go on in at most {MOST_BRANCHES} ways after a race, to be "
                "written out; try it with fewer lanes"
            )
    return {finish: branches[index[old]] for finish, old in after.items()}


def _lines(instruction: _Instruction, race: int) -> Iterator[str]:
    names = [min(options)[1] for options in instruction.horses]
    if not instruction.after:
        yield f"Answer: {', '.join(names)}."
        return
    yield f"Race {race}: {', '.join(names)}.{instruction.renaming}"
    names = [new or old for new, old in zip(instruction.called, names, strict=True)]
    names = [f"horse {name}" if name.isdigit() else name for name in names]
    branches: dict[_Instruction, set[Finish]] = {}
    for finish, branch in sorted(instruction.after.items()):
        branches.setdefault(branch, set()).add(finish)
    others = set(instruction.after)
    for branch, finishes in sorted(branches.items(), key=lambda item: len(item[1])):
        others -= finishes
        if len(branches) > 1:
            tests = ", or if ".join(_tests(finishes, others, names)) if others else ""
            yield f"If {tests}:" if others else "Otherwise:"
        for line in _lines(branch, race + 1):
            yield INDENT * (len(branches) > 1) + line


def _tests(wanted: set[Finish], others: set[Finish], names: list[str]) -> Iterator[str]:
    """A few short tests that between them pass `wanted` and none of the `others`."""
    lanes, finishes = range(len(names)), wanted | others
    facts = {
        f"{names[i]} {f'comes {ordinal(place + 1)}' if place else 'wins'}": {
            finish for finish in finishes if finish[place] == i
        }
        for place in lanes
        for i in lanes
    } | {
        f"{names[i]} beats {names[j]}": {f for f in finishes if f.index(i) < f.index(j)}
        for i, j in permutations(lanes, 2)
    }
    while wanted:
        example, passing, test = min(wanted), finishes, []
        true = [fact for fact in facts if example in facts[fact]]
        while passing & others:
            kept = {fact: passing & facts[fact] for fact in true}
            best = min(
                true, key=lambda f: (len(kept[f] & others), -len(kept[f] & wanted))
            )
            passing = kept[best]
            test.append(best)
        yield " and ".join(test)
        wanted = wanted - passing
