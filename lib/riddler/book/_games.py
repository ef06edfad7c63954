"""A game as one self-contained HTML output, which needs no kernel and no network."""

import json
from importlib.resources import files

from IPython.display import HTML

from riddler._core import checks


def game(puzzle: str, data: object, fallback: str) -> HTML:
    """Bundle the `game.js` and `game.css` of `riddler.<puzzle>` with their data.

    Args:
        puzzle: The package's name. The element is called `riddler-<puzzle>`.
        data: Anything that JSON can hold. The script reads it as `this.data`.
        fallback: HTML that readers see on paper, and where scripts don't run.
    """
    if not isinstance(puzzle, str) or not puzzle.isidentifier():
        raise ValueError(checks.must_be("puzzle", "a package's name", puzzle))

    def read(name: str) -> str:
        packages = ("riddler.book", f"riddler.{puzzle}")
        return "\n".join((files(p) / name).read_text("utf-8") for p in packages)

    tag = f"riddler-{puzzle}"
    # The first attribute keeps JupyterLab's one-key shortcuts out of the game.
    return HTML(
        f'<{tag} data-lm-suppress-shortcuts="true" class="game mathjax_ignore">\n'
        f'<script type="application/json">{as_json(data)}</script>\n'
        f'<div class="fallback" slot="paper">{fallback}</div>\n'
        '<p class="screen-only"><em>To play here, turn JavaScript on or, in '
        "JupyterLab, rerun the notebook.</em></p>\n"
        f"</{tag}>\n"
        "<script>(() => {\n"
        '"use strict";\n'
        f"const TAG = {as_json(tag)};\n"
        f"const STYLES = {as_json(read('game.css'))};\n"
        f"{read('game.js')}"
        "})();</script>"
    )


def as_json(value: object) -> str:
    text = json.dumps(value, separators=(",", ":"), allow_nan=False)
    return text.replace("<", "\\u003c")  # no text can close the script
