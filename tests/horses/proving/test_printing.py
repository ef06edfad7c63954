"""A plan is run thousands of times. Its printing must agree with the verdict."""

import re
import sys

import pytest

from riddler import horses
from riddler.horses import Track, WrongPlanError, blindfold
from tests.horses.helpers import HEATS

PROOFS = [horses.mark, horses.verify, horses.outcomes, horses.decision_tree]
LEFT_OUT = "[Your function ran many times. Its other printing is left out.]\n"


def announced(plan):
    def announcing(race):
        def called(runners):
            print("Result:", result := race(runners))
            return result

        print("Podium:", podium := tuple(plan(called)))
        return podium

    return announcing


def without_c1(race):
    heats = [race(heat) for heat in HEATS]
    winners = race([heat[0] for heat in heats])
    a, b, *_ = sorted(heats, key=lambda heat: winners.index(heat[0]))
    return a[0], *race([a[1], a[2], b[0], b[1]])[:2]


def trusts_the_second(race):
    return race([race([2, 1, 0])[0], 4, 3])[:2]


def verdict_on(call, plan, *rules):
    try:
        return call(plan, *rules).report
    except WrongPlanError as error:
        return str(error)


@pytest.mark.parametrize("call", PROOFS)
@pytest.mark.parametrize("disguise", [lambda plan: plan, blindfold])
@pytest.mark.parametrize(
    ("plan", "rules"), [(without_c1, (25, 5, 3)), (trusts_the_second, (5, 3, 2))]
)
def test_a_beaten_plan_prints_only_on_the_field_that_beat_it(
    call, disguise, plan, rules, capsys
):
    plan = disguise(announced(plan))
    verdict = verdict_on(call, plan, *rules)
    printed = capsys.readouterr().out.removesuffix(LEFT_OUT)
    named = plan(Track(eval(re.search(r"\[.*\]", verdict)[0]), rules[1]).race)
    assert printed == capsys.readouterr().out
    assert printed.endswith(f"Podium: {named}\n")
    assert f"the plan names {named}," in verdict


def test_a_plan_that_fails_only_without_its_blindfold_prints_that_run(capsys):
    plan = blindfold(announced(lambda race: sorted(race([0, 1, 2]))))
    assert "without its blindfold" in horses.mark(plan, 3).report
    assert (
        capsys.readouterr().out == f"Result: (2, 1, 0)\nPodium: (0, 1, 2)\n{LEFT_OUT}"
    )


@pytest.mark.parametrize("disguise", [lambda plan: plan, blindfold])
def test_a_refuted_plan_prints_the_run_that_refutes_it(disguise, capsys):
    def plan(race):  # it survives the chapter's adversary, so it is run twice
        history = [race(runners) for runners in [(5, 4, 3), (2, 1, 0), (0, 1, 3)]]
        return horses.Knowledge(history, 6, 2).podiums()[0]

    found = horses.refute(disguise(announced(plan)), 6, 3, 2)
    lines = [f"Result: {result}" for result in found.history]
    printed = capsys.readouterr().out.removesuffix(LEFT_OUT)
    assert printed.splitlines() == [*lines, f"Podium: {found.named}"]
    track = Track(found.order, 3)
    assert tuple(disguise(plan)(track.race)) == found.named != found.order[:2]


def test_a_plan_that_is_silent_when_beaten_shows_no_other_run(capsys):
    def plan(race):
        if race([0, 1]) == (0, 1):
            sys.stdout.writelines(["As ", "expected\n"])
        return [0, 1]

    assert horses.mark(plan, 2).verdict == "wrong"
    assert capsys.readouterr().out == LEFT_OUT


def test_a_crash_comes_with_its_field_and_its_printing(capsys):
    def plan(race):
        print("saw", result := race([0, 1, 2]))
        return result if result != (2, 1, 0) else 1 / 0

    with pytest.raises(ZeroDivisionError, match=r"plan\(horses.Track\(\[2, 1, 0\]"):
        horses.mark(plan, 3)
    assert capsys.readouterr().out == f"saw (2, 1, 0)\n{LEFT_OUT}"


@pytest.mark.parametrize("call", PROOFS)
def test_a_right_plan_prints_for_its_first_run(call, capsys):
    call(announced(lambda race: race([0, 1, 2])), 3)
    assert (
        capsys.readouterr().out == f"Result: (0, 1, 2)\nPodium: (0, 1, 2)\n{LEFT_OUT}"
    )


def test_a_plan_that_is_interrupted_still_shows_its_printing(capsys):
    def plan(race):
        print("Off they go")
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        horses.mark(plan)
    assert capsys.readouterr().out == "Off they go\n"


@pytest.mark.parametrize("stuck_after", [(0, 1), (1, 0)])
def test_a_plan_that_prints_in_an_endless_loop_shows_it_meanwhile(stuck_after, capsys):
    """In the page, Stop ends Python, and with it whatever was held back."""
    shown = []

    def plan(race):
        print("saw", result := race([0, 1]))
        if result == stuck_after:
            for _ in range(6000):
                print("again")
            shown.append(capsys.readouterr().out)
            raise KeyboardInterrupt
        return result

    with pytest.raises(KeyboardInterrupt):
        horses.mark(plan, 2)
    assert shown == [f"saw {stuck_after}\n" + "again\n" * 6000]
    assert "again" not in capsys.readouterr().out
