"""A picture that moves: every setting is drawn in advance, so it needs no Python."""

from collections.abc import Callable, Iterable, Mapping
from html import escape
from importlib.resources import files
from itertools import product
from math import prod
from numbers import Real
from typing import Any

from IPython.display import HTML

from riddler._core import checks
from riddler._core.numbers import brief
from riddler._core.progress import tracked
from riddler.book._games import as_json

MOST_SETTINGS = 2_000
MOST_BYTES = 300_000


def slider(
    draw: Callable[..., Any],
    *,
    start: dict[str, Any] | None = None,
    **controls: Iterable[Any],
) -> HTML:
    """Let a reader drag through the settings of a picture, on the site or in Jupyter.

    Every combination is drawn now and stored in the page, within 300 kB. On paper, the
    picture is the one that it starts on.

    Args:
        draw: A function of the controls, by name. It returns a sentence, a picture
            such as a `curve` or a `Distribution`, or both. Let the sentence give the
            key number, and give a curve a `span` so that its scale holds still.
        start: The settings to start on, or their names. Otherwise each control starts
            on its first.
        controls: Each one's settings. Numbers get a slider, and words get buttons.
            To name them otherwise, give a dict such as `{"$5": 5, "$10": 10}`.

    >>> def draw(tosses):
    ...     leads = coinball.outcomes(tosses=tosses)
    ...     return f"A draw has a chance of {leads.get(0, 0)}.", leads
    >>> "A draw has a chance of 1/4." in book.slider(draw, tosses=[2, 4, 6]).data
    True
    """
    if not callable(draw):
        raise TypeError(checks.must_be("draw", "a function of the controls", draw))
    options, names = {}, {}
    for name, given in controls.items():
        each = list(given.values()) if isinstance(given, Mapping) else given
        options[name] = checks.one_or_more(
            name, each, "a list of settings", MOST_SETTINGS
        )
        names[name] = list(map(brief, options[name] if each is given else given))
    checks.whole("the number of controls", len(options), 1)
    checks.whole(
        "the number of settings in all",
        prod(map(len, options.values())),
        1,
        MOST_SETTINGS,
    )
    first = dict.fromkeys(options, 0)  # each control's place among its settings
    for given_name, value in (start or {}).items():
        name = checks.choice("each name in start", given_name, list(options))
        by_name = isinstance(value, str) and value in names[name]
        known = names[name] if by_name else options[name]
        if value not in known:
            allowed = "one of its settings"
            raise ValueError(checks.must_be(f"start[{name!r}]", allowed, value))
        first[name] = known.index(value)

    settings = list(product(*options.values()))
    lines: dict[str, int] = {}  # each is stored once, since most are in every frame
    frames = []
    for setting in tracked(settings, "drawing each setting"):
        words, picture = _frame(draw(**dict(zip(options, setting, strict=True))))
        frames.append(
            [lines.setdefault(line, len(lines)) for line in (words, *picture)]
        )
    places = list(product(*(range(len(values)) for values in options.values())))
    opening = frames[places.index(tuple(first.values()))]
    words, *picture = (list(lines)[n] for n in opening)
    data = {
        "controls": [
            {
                "label": name.replace("_", " ").capitalize(),
                "names": names[name],
                "slides": all(
                    isinstance(v, Real) and not isinstance(v, bool) for v in values
                ),
                "start": first[name],
            }
            for name, values in options.items()
        ],
        "lines": list(lines),
        "frames": frames,
    }
    html = (
        '<riddler-slider data-lm-suppress-shortcuts="true" class="mathjax_ignore">\n'
        f'<div class="frame">{chr(10).join(picture)}</div>\n'
        f'<p role="status">{escape(words)}</p>\n'
        f'<script type="application/json">{as_json(data)}</script>\n</riddler-slider>\n'
        f"<script>{(files('riddler.book') / 'slider.js').read_text('utf-8')}</script>"
    )
    if (size := len(html.encode())) > MOST_BYTES:
        raise ValueError(
            f"controls must have few enough settings to fit in {MOST_BYTES:,} bytes, "
            f"not {len(settings):,} that take {size:,}"
        )
    return HTML(html)


def _frame(drawn: Any) -> tuple[str, list[str]]:
    """A sentence, and the lines of a picture's HTML."""
    parts = drawn if type(drawn) is tuple else (drawn,)
    words = " ".join(part for part in parts if isinstance(part, str))
    pictures = [part for part in parts if not isinstance(part, str)]
    if not all(hasattr(picture, "_repr_html_") for picture in pictures):
        allowed = "a sentence, a picture such as a curve, or both"
        raise TypeError(checks.must_be("the result of draw", allowed, drawn))
    return words, [line for p in pictures for line in p._repr_html_().splitlines()]
