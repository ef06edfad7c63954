"""A game as one self-contained HTML output, which needs no kernel and no network."""

import json
from collections.abc import Callable
from importlib.resources import files

from IPython.display import HTML

from riddler._core import checks

NEEDS_SCRIPTS = (
    "To play here, turn JavaScript on or, in JupyterLab, rerun the notebook."
)
NEEDS_THE_SITE = "The form itself is on the book's site, with JavaScript on."


def game(puzzle: str, data: object, fallback: str) -> HTML:
    """Bundle the `game.js` and `game.css` of `riddler.<puzzle>` with their data.

    Args:
        puzzle: The package's name. The element is called `riddler-<puzzle>`.
        data: Anything that JSON can hold. The script reads it as `this.data`.
        fallback: HTML that readers see on paper, and where scripts don't run.
    """
    if not isinstance(puzzle, str) or not puzzle.isidentifier():
        raise ValueError(checks.must_be("puzzle", "a package's name", puzzle))
    return bundle(f"riddler.{puzzle}", "game", f"riddler-{puzzle}", data, fallback)


def bundle(
    package: str,
    stem: str,
    tag: str,
    data: object,
    fallback: str,
    answer: Callable[..., object] | None = None,
) -> HTML:
    """The element `tag`, from the script and styles called `stem` in a package.

    With `answer` it is a tool, which calls that function in the site's own Python.
    """

    def read(suffix: str) -> str:
        shared = ["game", "tool"] if answer else ["game"]
        paths = [files("riddler.book") / f"{name}{suffix}" for name in shared]
        paths.append(files(package) / f"{stem}{suffix}")
        return "\n".join(path.read_text("utf-8") for path in paths)

    python = f' data-python="{answer.__module__}:{answer.__name__}"' if answer else ""
    note = NEEDS_THE_SITE if answer else NEEDS_SCRIPTS
    # The first attribute keeps JupyterLab's one-key shortcuts out of the game.
    return HTML(
        f'<{tag} data-lm-suppress-shortcuts="true" class="game mathjax_ignore"'
        f"{python}>\n"
        f'<script type="application/json">{as_json(data)}</script>\n'
        f'<div class="fallback" slot="paper">{fallback}</div>\n'
        f'<p class="screen-only"><em>{note}</em></p>\n'
        f"</{tag}>\n"
        "<script>(() => {\n"
        '"use strict";\n'
        f"const TAG = {as_json(tag)};\n"
        f"const STYLES = {as_json(read('.css'))};\n"
        f"{read('.js')}"
        "})();</script>"
    )


def as_json(value: object) -> str:
    text = json.dumps(value, separators=(",", ":"), allow_nan=False)
    return text.replace("<", "\\u003c")  # no text can close the script
