"""Write the reference from the docstrings, as Markdown that reads well anywhere."""

import doctest
import html
import inspect
import re
import sys
import textwrap
from collections.abc import Iterator
from functools import cached_property
from importlib import import_module
from typing import Any

import riddler
from riddler._contents import LIBRARY, pages, puzzles

PACKAGES = [puzzle for puzzle in puzzles(pages()) if puzzle.has()]
MODULES = ("book", *sorted(puzzle.name for puzzle in PACKAGES))
IMPORTED = (*riddler.__all__, *MODULES)
LISTS = {"Args": "Parameters", "Attributes": "Attributes", "Raises": "Raises"}
PROPERTIES = (property, cached_property)


def imports() -> str:
    lines = (f"from riddler import {', '.join(n)}" for n in (riddler.__all__, MODULES))
    return "\n".join(["```python", *lines, "```"])


def of_puzzles() -> Iterator[str]:
    """Each puzzle's package, and then its figures and game."""
    for puzzle in PACKAGES:
        yield f"## {puzzle.title}"
        yield from of_module(f"riddler.{puzzle.name}")
        folder = LIBRARY / puzzle.name
        paths = [*sorted(folder.rglob("plots.py")), *folder.glob("play.py")]
        if paths:
            yield f"## {puzzle.title}: figures{' and game' * puzzle.has('play')}"
        for path in paths:
            parts = path.relative_to(LIBRARY.parent).with_suffix("").parts
            yield from of_module(".".join(parts))


def of_module(name: str) -> Iterator[str]:
    module = import_module(name)
    # Its first paragraph says what the page's heading does.
    yield from _described((inspect.getdoc(module) or "").partition("\n\n")[2])
    exports = {export: getattr(module, export) for export in module.__all__}
    for wanted in (inspect.isroutine, inspect.isclass):
        for export, value in exports.items():
            if wanted(value):
                yield from _entry(f"{name}.{export}", value, "###")
    plain = (n for n, v in exports.items() if not inspect.isroutine(v))
    if rest := [f"`{n}`" for n in plain if not inspect.isclass(exports[n])]:
        yield f"`{name.removeprefix('riddler.')}` also holds {', '.join(rest)}."


def _entry(name: str, value: Any, level: str) -> Iterator[str]:
    parts = name.split(".")
    yield f'<span id="{name}"></span>'
    yield f"{level} `{'.'.join(parts[1:] if level == '###' else parts[-2:])}`"
    if (parameters := _parameters(value)) is not None:
        line = f"{parts[-1]}({', '.join(parameters)})"
        yield f'<p class="signature"><code>{html.escape(line, False)}</code></p>'
    yield from _described(inspect.getdoc(value) or "")
    if inspect.isclass(value):
        ours = [kind for kind in value.__mro__ if kind.__module__.startswith("riddler")]
        members = {n: m for kind in reversed(ours) for n, m in vars(kind).items()}
        for member, method in members.items():
            shown = inspect.isfunction(method) or isinstance(method, PROPERTIES)
            if shown and member[0] != "_" and method.__doc__:
                yield from _entry(f"{name}.{member}", method, "####")


def _parameters(value: Any) -> list[str] | None:
    """As a reader would type them, or None for what a reader never calls."""
    if not callable(value) or (inspect.isclass(value) and issubclass(value, Exception)):
        return None
    typed = []
    for name, parameter in inspect.signature(value).parameters.items():
        if name[0] == "_":  # a class with private fields is for solvers to build
            return None
        if parameter.kind == parameter.KEYWORD_ONLY and "*" not in typed:
            typed.append("*")
        if parameter.default is not parameter.empty:
            typed.append(f"{name}={_default(value, parameter.default)}")
        elif name != "self":
            typed.append(str(parameter.replace(annotation=parameter.empty)))
    return typed


def _default(function: Any, default: object) -> str:
    """A long default goes by its public name, such as `MODERN[0]`."""
    package = sys.modules[".".join(function.__module__.split(".")[:2])]
    for name in getattr(package, "__all__", ()) if len(repr(default)) > 30 else ():
        constant = getattr(package, name)
        if constant is default:
            return str(name)
        if isinstance(constant, tuple) and default in constant:
            return f"{name}[{constant.index(default)}]"
    return repr(default)


def _described(docstring: str) -> Iterator[str]:
    """The words, then the examples as one block that can be pasted as it stands."""
    words, examples = [], []
    for piece in doctest.DocTestParser().parse(docstring):
        if isinstance(piece, str):
            words.append(piece)
        else:
            examples.append(piece)
    text = re.sub(r"^Examples?:$", "", "\n".join(words), flags=re.M)
    for paragraph in re.split(r"\n\n+(?=\S)", text.strip()):
        head, _, body = paragraph.partition(":\n")
        if head in LISTS:
            yield f"**{LISTS[head]}**"
            items = re.split(r"\n(?=\S)", textwrap.dedent(body).strip())
            listed = (re.sub(r"^([\w*, ]+):", r"`\1`:", item) for item in items)
            yield "\n".join(f"- {_prose(' '.join(item.split()))}" for item in listed)
        elif head in ("Returns", "Yields"):
            yield f"**{head}:** {_prose(' '.join(body.split()))}"
        elif paragraph:
            yield _prose(paragraph)
    if examples:
        yield "\n".join(["```pycon", *_session(examples), "```"])


def _session(examples: list[doctest.Example]) -> Iterator[str]:
    code = "".join(example.source for example in examples)
    imported = " ".join(re.findall(r"^from riddler import .*", code, re.M))
    used = [n for n in IMPORTED if re.search(rf"(?<![\w.]){n}\s*[.(,)]", code)]
    if missing := [name for name in used if name not in imported]:
        yield f">>> from riddler import {', '.join(missing)}"
    for example in examples:
        first, *more = re.sub(r" *# doctest:.*", "", example.source).splitlines()
        yield f">>> {first}"
        yield from (f"... {line}".rstrip() for line in more)
        if more and first.endswith(":") and more[-1][:1] == " ":
            yield "..."  # a prompt wants a blank line after a block
        yield from example.want.replace("<BLANKLINE>", "").splitlines()


def _prose(text: str) -> str:
    """Outside code, a dollar sign must not start maths, nor a bracket a tag."""
    pieces = re.split(r"(`+[^`]*`+|^ {4}.*)", text.replace("::\n", ":\n"), flags=re.M)
    pieces[::2] = [
        piece.replace("<", "&lt;").replace("$", r"<span>\$</span>")
        for piece in pieces[::2]
    ]
    return "".join(pieces)
