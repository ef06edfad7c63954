"""The reference page, as a reader meets it."""

import code
import doctest
import json
import re
from importlib import import_module
from pathlib import Path

import pytest

from riddler._site import reference
from riddler._site.cells import runner
from tests.release import promises

ROOT = Path(__file__).parents[2]
STORED = (ROOT / "chapters" / "reference.md").read_text("utf-8")
PAGE = reference.filled(STORED)
MODULES = [part[2] for part in reference.PART.finditer(PAGE)]
EXAMPLES = {
    entry.partition('"')[0]: found[1]
    for entry in PAGE.split('<span id="')[1:]
    if (found := re.search(r"```pycon\n(.*?)```", entry, re.S))
}


def test_the_stored_page_is_current():
    current = STORED == PAGE
    assert current, "a docstring has changed: run `make notebooks`"


@pytest.mark.parametrize("name", MODULES)
def test_a_public_module_lists_its_names_and_the_page_has_them(name):
    module = import_module(name)
    assert len(set(module.__all__)) == len(module.__all__) > 0
    for export in module.__all__:
        assert export[0] != "_"
        assert hasattr(module, export)
        assert f'id="{name}.{export}"' in PAGE or f"`{export}`" in PAGE, export


def test_no_module_of_figures_or_games_is_left_off():
    for path in (ROOT / "lib").rglob("*.py"):
        if path.stem in ("plots", "play"):
            assert (
                ".".join(path.relative_to(ROOT / "lib").with_suffix("").parts)
                in MODULES
            )


def test_whatever_was_released_is_still_listed():
    for name, parameters in json.loads(promises.NAMES.read_text("utf-8")).items():
        if parameters is not None:
            assert f'id="riddler.{name.replace(":", ".")}"' in PAGE


def test_the_page_needs_no_sphinx_to_read():
    assert not re.search(r"(```|:::)\{|^\.\. \w+::|:\w+:`|^Args:| at 0x", PAGE, re.M)


def test_the_import_lines_are_those_that_docstrings_are_tested_with():
    shown, tested = {}, {}
    exec(re.search(r"```python\n(.*?)```", PAGE, re.S)[1], shown)
    exec(import_module("conftest").IMPORTS, tested)
    assert tested.keys() <= shown.keys()


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_gives_what_the_page_shows_with_nothing_imported(name):
    example = doctest.DocTestParser().get_doctest(EXAMPLES[name], {}, name, None, 0)
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    assert doctest.DocTestRunner(optionflags=flags).run(example).failed == 0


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


@pytest.mark.parametrize("name", [name for name in EXAMPLES if ".plots." not in name])
def test_an_example_shows_every_result_in_the_playground(name):
    examples = doctest.DocTestParser().get_examples(EXAMPLES[name])
    if len(wanted := [example.want for example in examples if example.want]) > 1:
        pieces = []
        runner.run(
            "".join(e.source for e in examples), lambda *piece: pieces.append(piece)
        )
        ends = [kind == "picture" or text.endswith("\n") for kind, text in pieces]
        assert "error" not in dict(pieces)
        assert sum(ends) >= len(wanted)
