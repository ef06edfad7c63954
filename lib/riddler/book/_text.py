"""Computed prose: outputs that read alike on the site and in JupyterLab."""

import inspect
import textwrap
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from IPython.display import Markdown

from riddler._core import checks, numbers


def say(text: str) -> Markdown:
    """Show Markdown as part of the page's prose. nbval compares it like any output."""
    if not isinstance(text, str):
        raise TypeError(checks.must_be("text", "a string", text))
    return Markdown(inspect.cleandoc(text))


def dollars(amount: float | Fraction) -> str:
    r"""An amount for `say`, with a dollar sign that can't be taken for maths.

    >>> from fractions import Fraction
    >>> print(book.dollars(1200), book.dollars(Fraction(100, 3)))
    <span>\$</span>1,200 <span>\$</span>33.33
    """
    # The joiner keeps a line from breaking after a minus sign.
    text = numbers.dollars(amount).replace("−", "−\N{WORD JOINER}")
    return text.replace("$", r"<span>\$</span>")


def source(*functions: Callable[..., Any]) -> Markdown:
    """Show the code that really runs, without the docstrings' reference sections."""
    code = "\n\n\n".join(_listing(function) for function in functions)
    return Markdown(f"```python\n{code}\n```")


def _listing(function: Callable[..., Any]) -> str:
    if not callable(function):
        raise TypeError(checks.must_be("functions", "functions or classes", function))
    code = textwrap.dedent(inspect.getsource(function)).rstrip()
    if "\n\n" in (inspect.getdoc(function) or "") and code.count('"""') >= 2:
        head, docstring, body = code.split('"""', 2)
        summary = docstring.split("\n\n")[0]
        code = f'{head}"""{summary}"""{body}'
    return code
