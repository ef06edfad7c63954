"""A program written against a release keeps working. Additions are welcome."""

import inspect
import json
import re

import pytest

from tests.release import promises

NAMES = json.loads(promises.NAMES.read_text("utf-8"))


def breaks(old, new):
    """Whether a call that suited the `old` parameters could fail with the `new`."""
    in_order = [p for p in old if p[0] not in "*."]
    # A parameter may gain a default, and a keyword may come to be taken in order too.
    same = all(
        p in (q, q.partition("=")[0]) for p, q in zip(in_order, new, strict=False)
    )
    rest = [p.lstrip("*") for p in new[len(in_order) :]]
    kept = all(p[1:] in rest for p in old if p[0] == "*")
    kept = kept and all(p in new for p in old if p.startswith("..."))
    optional = all("=" in p or p.startswith("...") or f"*{p}" in old for p in rest)
    return not (len(new) >= len(in_order) and same and kept and optional)


@pytest.mark.parametrize(
    ("new", "broken"),
    [
        ("a b=1 *c=2", False),
        ("a=0 b=1 c=2 *d=3", False),
        ("a b=1", True),
        ("a *c=2", True),
        ("a b=5 *c=2", True),
        ("a b=1 *c=5", True),
        ("a b *c=2", True),
        ("z b=1 *c=2", True),
        ("a d=0 b=1 *c=2", True),
        ("a *b=1 *c=2", True),
        ("a b=1 *c=2 *d", True),
    ],
)
def test_a_break_is_told_from_an_addition(new, broken):
    assert breaks(["a", "b=1", "*c=2"], new.split()) == broken


@pytest.mark.parametrize("name", NAMES)
def test_a_released_name_takes_what_it_took(name):
    module, _, path = name.partition(":")
    first, _, member = path.partition(".")
    assert first in getattr(promises.load(module), "__all__", [first])
    owner = promises.find(f"{module}:{first}")
    assert not member or member in promises.attributes(owner)
    if NAMES[name] is not None:
        now = promises.parameters(promises.find(name))
        assert not breaks(NAMES[name], now), f"{NAMES[name]} has become {now}"


@pytest.mark.parametrize(("call", "gave"), promises.calls(), ids=lambda text: text[:50])
def test_a_released_call_gives_what_it_gave(call, gave):
    assert promises.outcome(call) == gave, call


def test_every_released_function_is_called():
    text = " ".join(call for call, _ in promises.calls())
    for name, parameters in NAMES.items():
        if parameters is not None and not inspect.isclass(promises.find(name)):
            word = name.replace(":", ".").rpartition(".")[2]
            assert re.search(
                rf"\b{word}\b" if name[0] == ":" else rf"\.{word}", text
            ), name
