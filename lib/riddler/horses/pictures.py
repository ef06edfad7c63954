"""How a decision tree and a staircase show themselves in a notebook."""

from collections.abc import Sequence
from html import escape

from riddler._core.numbers import counted
from riddler._pictures.palette import BLUE, WIN
from riddler.horses.rules import LANES

LOOKS = {  # for each standing, a mark for plain text, and a style
    "through": ("{}+", f"font-weight: 700; background: {WIN}; color: black"),
    "in doubt": ("{}", f"outline: 2px solid {BLUE}; outline-offset: -4px"),
    "runs next": ("[{}]", f"font-weight: 700; background: {BLUE}; color: white"),
    "out": ("{}-", "text-decoration: line-through; background: #8883"),
    "the answer": (
        "{}!",
        "font-weight: 700; outline: 3px double; outline-offset: -4px",
    ),
}


def nested_list(lines: Sequence[str], indent: str) -> str:
    html, depth = "", -1
    for line in lines:
        above, depth = depth, line.count(indent)
        html += "<ul>" if depth > above else "</li>" + "</ul></li>" * (above - depth)
        heading, _, rest = escape(line.strip()).partition(":")
        html += f"\n<li><b>{heading}:</b>{rest}"
    return f'<div class="decision-tree">{html}{"</li></ul>" * (depth + 1)}</div>'


def heats_as_text(names: Sequence[str], standings: Sequence[str]) -> str:
    marked = [LOOKS[s][0].format(n) for n, s in zip(names, standings, strict=True)]
    rows = ["".join(f"{m:5}" for m in marked[row::LANES]) for row in range(LANES)]
    key = [LOOKS[s][0].format(s) for s in LOOKS if s in standings]
    return "\n".join([*map(str.rstrip, rows), ", ".join(key)])


def heats_as_table(names: Sequence[str], standings: Sequence[str], doubt: int) -> str:
    def box(tag: str, text: str, standing: str) -> str:
        style = f"padding: 0.3em 0.6em; text-align: center; {LOOKS[standing][1]}"
        return f'<{tag} title="{standing}" style="{style}">{text}</{tag}>'

    cells = [box("td", *cell) for cell in zip(names, standings, strict=True)]
    rows = ["\n".join(["<tr>", *cells[row::LANES], "</tr>"]) for row in range(LANES)]
    key = [box("span", s.replace(" ", "&nbsp;"), s) for s in LOOKS if s in standings]
    table = '<table class="staircase" style="width: auto; margin: 0 auto 0.6em">'
    under = '<p style="text-align: center; font-size: 0.85em; line-height: 2.2">'
    label = f"The five heats side by side, with {counted(doubt, 'horse')} in doubt."
    inked = 'style="print-color-adjust: exact"'  # or a printer leaves out the fills
    group = f'<div class="standings" role="group" aria-label="{label}" {inked}>'
    return "\n".join([group, table, *rows, "</table>", under, *key, "</p></div>"])
