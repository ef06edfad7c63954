"""DataFrames as small, stable HTML.

pandas' own output hides long tables' middle rows from nbval, and a Styler's look is
lost in an untrusted notebook.
"""

import html
import re
from collections.abc import Callable, Hashable, Iterable, Mapping
from contextlib import suppress
from datetime import date
from decimal import Decimal
from fractions import Fraction
from numbers import Number
from string import Formatter
from typing import Any

import numpy as np
import pandas as pd
from IPython.display import HTML

from riddler._core import checks
from riddler._core.numbers import decimal, fraction

MARK = ' style="font-weight: 700; background-color: rgba(230, 159, 0, 0.2)"'
NUMERIC = re.compile(r"\W*(\d|$)")
FORMATS = "a function or a format (such as '{:.2f}' or '.2f')"


def table(
    frame: pd.DataFrame,
    formats: Any = None,
    index: bool = True,
    mark: Iterable[Hashable] | None = None,
) -> HTML:
    """Show every row of a DataFrame, so that none escapes nbval.

    Args:
        frame: The table. Its text stays text, and is never read as HTML.
        formats: A format such as `"${:,.2f}"` or `".1%"`, a function, or a
            dict of them by column. Numbers are rounded as `decimal` rounds them.
        index: Whether to show the index.
        mark: The index labels of rows to highlight.

    >>> import pandas as pd
    >>> chances = pd.DataFrame({"Chance": [coinball.solve(10).win_probability]})
    >>> "46.58%" in book.table(chances, ".2%").data
    True
    """
    if isinstance(frame, pd.Series):
        frame = frame.to_frame()
    if not isinstance(frame, pd.DataFrame):
        raise TypeError(checks.must_be("frame", "a DataFrame", frame))
    labels = checks.items("mark", () if mark is None else mark, "labels", 10**4, False)
    for label in labels:
        if label not in frame.index:
            raise ValueError(checks.must_be("mark", "labels in the index", label))
    keys = list(frame.index.names) if checks.flag("index", index) else []
    headings = [*(key or "" for key in keys), *frame.columns]
    columns = [
        [_text(x) for x in frame.index.get_level_values(i)] for i in range(len(keys))
    ]
    for i, form in enumerate(_by_column(formats, list(frame.columns))):
        columns.append([_text(value, form) for value in frame.iloc[:, i]])
    # Sentences read best from the left, and numbers from the right.
    sides = ["right" if all(map(NUMERIC.match, c)) else "left" for c in columns]

    def row(cells: Iterable[object], heads: int, style: str = "") -> str:
        tags = ["th"] * heads + ["td"] * (len(sides) - heads)
        inner = "".join(
            f'<{tag} style="text-align: {side}">{html.escape(_text(cell))}</{tag}>'
            if cell != ""
            else "<td></td>"
            for cell, tag, side in zip(cells, tags, sides, strict=True)
        )
        return f"<tr{style}>{inner}</tr>"

    body = "\n".join(
        row(cells, len(keys), MARK if label in labels else "")
        for label, *cells in zip(frame.index, *columns, strict=True)
    )
    return HTML(
        '<table class="dataframe mathjax_ignore">\n'
        f"<thead>{row(headings, len(headings))}</thead>\n"
        f"<tbody>\n{body}\n</tbody></table>"
    )


def _by_column(formats: Any, names: list[Hashable]) -> list[Any]:
    if isinstance(formats, Mapping):
        for name in formats:
            if name not in names:
                allowed = f"keyed by the columns {checks.shown(names)}"
                raise ValueError(checks.must_be("formats", allowed, name))
        forms = [formats.get(name) for name in names]
    else:
        forms = [formats] * len(names)
    for form in forms:
        if not (form is None or isinstance(form, str) or callable(form)):
            raise TypeError(checks.must_be("formats", FORMATS, form))
    return forms


def _text(value: Any, form: str | Callable[[Any], str] | None = None) -> str:
    if isinstance(value, tuple) and form is None:
        return ", ".join(map(_text, value))
    if pd.isna(value) is True:
        return ""
    if callable(form):
        return str(form(value))
    if form is None:
        form = "{:.4f}" if isinstance(value, float | np.floating) else "{}"
        if type(value) in (int, Fraction):
            return str(fraction(value))
    try:
        template = form if "{" in form else f"{{:{form}}}"
        if any(field is not None for _, field, *_ in _Exactly().parse(template)):
            return _Exactly().format(template, value)
    except (ValueError, LookupError, TypeError, AttributeError):
        pass
    allowed = f"{FORMATS} that suits {checks.shown(value)}"
    raise ValueError(checks.must_be("formats", allowed, form))


class _Exactly(Formatter):
    """Rounds as `decimal` does, so that a table agrees with the prose about it."""

    def format_field(self, value: Any, spec: str) -> str:
        if isinstance(value, date):  # which would print a number's format as it stands
            return format(value, spec if re.search("%[A-Za-z]", spec) else "")
        if not issubclass(type(value), Number):  # words in a column of numbers
            with suppress(ValueError, TypeError):
                return format(value, spec)
            return str(value)
        fixed = re.fullmatch(r"[^_#]*\.(\d+)([f%])", spec)
        if fixed and isinstance(value, float | Fraction):
            with suppress(ValueError):  # infinity has no decimals
                places = int(fixed[1]) + 2 * (fixed[2] == "%")
                return format(Decimal(decimal(value, places)), spec)
        if spec and isinstance(value, Fraction):  # it takes no format before 3.12
            whole = spec.endswith("d") and value.denominator == 1
            return format(int(value) if whole else float(value), spec)
        return format(value, spec)
