"""The reference page, as a reader meets it."""

import ast
import builtins
import code
import doctest
import json
import re
from importlib import import_module
from pathlib import Path

import pytest

from riddler._site import generated
from tests.pages.test_notebooks import names
from tests.release import promises

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "chapters" / "reference.md").read_text("utf-8")
EXAMPLES = {
    entry.partition('"')[0]: found[1]
    for entry in PAGE.split('<span id="')[1:]
    if (found := re.search(r"```pycon\n(.*?)```", entry, re.S))
}


@pytest.mark.parametrize("name", ["index.md", "reference.md"])
def test_the_stored_page_is_current(name):
    page = ROOT / "chapters" / name
    stored = page.read_text("utf-8")
    current = stored == generated.filled(stored, page, ROOT)
    assert current, "a docstring or a title has changed: run `make notebooks`"


@pytest.mark.parametrize("name", [f"riddler.{m}".strip(".") for m in promises.MODULES])
def test_a_public_module_lists_its_names_and_the_page_has_them(name):
    module = import_module(name)
    assert len(set(module.__all__)) == len(module.__all__) > 0
    for export in module.__all__:
        assert export[0] != "_"
        assert hasattr(module, export)
        assert f'id="{name}.{export}"' in PAGE or f"`{export}`" in PAGE, export


def test_whatever_was_released_is_still_listed():
    for name, parameters in json.loads(promises.NAMES.read_text("utf-8")).items():
        if parameters is not None:
            assert f'id="riddler.{name.replace(":", ".").lstrip(".")}"' in PAGE


def test_the_page_needs_no_sphinx_to_read():
    assert not re.search(r"(```|:::)\{|^\.\. \w+::|:\w+:`|^Args:| at 0x", PAGE, re.M)


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_imports_what_it_uses_and_shows_its_results_in_the_page(name):
    """It is run as a doctest, where a prompt shows more than the playground does."""
    examples = doctest.DocTestParser().get_examples(EXAMPLES[name])
    assert names("".join(e.source for e in examples))[2] <= set(dir(builtins))
    for example in examples:
        (step,) = ast.parse(example.source).body
        shows = isinstance(step, ast.Expr) or "print(" in example.source
        assert shows or not example.want, example.source


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_can_be_pasted_at_a_prompt(name):
    pending = []
    for line in re.findall(r"^(?:>>> |\.\.\.(?: |$))(.*)", EXAMPLES[name], re.M):
        pending.append(line)
        if code.compile_command("\n".join(pending)):
            pending = []
    assert not pending


def test_the_licence_page_gives_the_licence_in_full():
    page = (ROOT / "chapters" / "licence.md").read_text("utf-8")
    quoted = " ".join(re.findall(r"^>(.*)", page, re.M)).replace("©", "(c)")
    assert quoted.split() == (ROOT / "LICENSE").read_text("utf-8").split()[2:]
