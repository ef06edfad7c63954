"""The short table that a solution shows in a notebook and on the site."""

from collections.abc import Iterable, Sequence
from html import escape


def summary(
    caption: str, headings: Sequence[str], rows: Iterable[Sequence[str]]
) -> str:
    """HTML for a `_repr_html_`. The first cell of each row is its heading."""
    head = "".join(f"<th>{escape(h)}</th>" if h else "<td></td>" for h in headings)
    body = "\n".join(
        f"<tr><th>{escape(first)}</th>"
        + "".join(f"<td>{escape(cell)}</td>" for cell in rest)
        + "</tr>"
        for first, *rest in rows
    )
    return (
        '<table class="dataframe summary mathjax_ignore">\n'
        f"<caption>{escape(caption)}</caption>\n"
        f"<thead><tr>{head}</tr></thead>\n<tbody>\n{body}\n</tbody></table>"
    )
