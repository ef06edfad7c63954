"""The Final's break points, on one page."""

import re

from riddler.jeopardy.wagering.reasons import situations

L = 20_000
# By an example of S: what share of L it is, and what follows.
ROWS = {
    9_000: ("under half", "The leader is sure to win by wagering up to `L − 2S − 1`."),
    10_000: ("half", "A leader who wagers $0 at worst ties. Second must double."),
    12_000: (
        "over half, but under 2/3",
        "With no cushion, second must gain `2L − 3S` and hope that the leader misses.",
    ),
    14_000: ("2/3 to 3/4", "Within the cushion, second can win even if both miss."),
    15_500: (
        "3/4 to 4/5",
        "The cushion has room for the gap, to tie a leader who wagers $0.",
    ),
    17_000: (
        "4/5 or more",
        "The cushion has room for twice the gap, to tie a leader who gains the gap.",
    ),
    20_000: ("all", "Stake everything, and you can't be passed if you are right."),
}
OPENING = (
    "The leader has L, second S and third T. The leader <b>covers</b> by wagering "
    "`2S − L + 1`. Second's <b>cushion</b>, `3S − 2L`, is what they can lose and still "
    "beat a leader who covers and misses. The <b>gap</b> is `L − S`."
)
THIRD = (
    "<b>Third place.</b> Second stays out of third's reach by wagering up to "
    "`S − 2T − 1`, or else covers third with `2T − S + 1`. From two-thirds up, if "
    "`2T − S` is more than the cushion, second must choose between keeping up with "
    "third and beating the leader when both miss. That is <b>Stratton's dilemma</b>. "
    "Nobody wins on $0."
)


def card_html() -> str:
    lines = [OPENING]
    for second, (share, words) in ROWS.items():
        name = situations([L, second])[0].capitalize()
        lines.append(f"<b>{name}: S is {share} of L.</b> {words}")
    rule = "padding: 0.35rem 0; border-top: 1px solid #6e757d"
    body = "\n".join(f'<div style="{rule}">{line}</div>' for line in [*lines, THIRD])
    return (
        '<div class="card-page" style="max-width: 40rem; '
        "padding: 0.8rem 1rem; border: 2px solid #6e757d; border-radius: 10px; "
        'font: 0.95rem/1.4 system-ui, sans-serif">\n'
        '<div style="font-size: 1.5em; font-weight: 700">The Final: break points</div>'
        + re.sub("`(.*?)`", r'<span style="white-space: nowrap">\1</span>', body)
        + "</div>"
    )
