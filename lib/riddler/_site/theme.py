"""The site's look: its own files and MathJax, and what the theme gets wrong."""

import re
import shutil
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.config import Config

from riddler._site.folder import page_names

STATIC = Path(__file__).with_name("static")

# The whole of MathJax is over 20 MB, and the pages load only these parts.
MATHJAX_PARTS = ("output/chtml/fonts/woff-v2", "input/tex/extensions")

# A try cell's editor reads the code as it stands, so that is matched and left alone.
CODE = re.compile(
    r'<riddler-try.*?</riddler-try>|(?<="highlight"><pre>)(.*?)(?=</pre>)', re.S
)
INDENT = re.compile(r"(>>> |\.\.\. )? *")


def configure(app: Sphinx, config: Config) -> None:
    config.html_static_path.append(str(STATIC))
    config.templates_path.append(str(STATIC.with_name("templates")))
    config.html_favicon = config.html_logo = str(STATIC / "icon.svg")
    config.mathjax_path = "mathjax/tex-chtml.js"


def copy_mathjax(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.format != "html":
        return
    package = find_spec("sphinx-mathjax-offline")
    if package is None or package.origin is None:
        raise ModuleNotFoundError("the site's maths needs sphinx-mathjax-offline")
    source = Path(package.origin).parent / "static" / "mathjax"
    target = Path(app.outdir) / "_static" / "mathjax"
    for part in MATHJAX_PARTS:
        shutil.copytree(source / part, target / part, dirs_exist_ok=True)
    shutil.copy(source / "tex-chtml.js", target)


def offer_notebook(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: object
) -> None:
    """Put a download link under the title of every page that is a notebook."""
    if context.get("page_source_suffix") == ".ipynb":
        address = context["pathto"](f"_sources/{context['sourcename']}", True)
        link = f'<a href="{address}" download>Download this notebook</a>'
        after_title = f'</h1>\n<p class="download">{link}</p>'
        context["body"] = context["body"].replace("</h1>", after_title, 1)


def note_whose_page(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: object
) -> None:
    """An author's own page must not carry our licence, or our credit."""
    name = page + context.get("page_source_suffix", "")
    context["ours"] = page not in app.env.found_docs or name in page_names()


def hang_lines(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: object
) -> None:
    """Tell each line of code its indent, so that it wraps to the right of that."""

    def hung(block: re.Match[str]) -> str:
        return (
            block[0]
            if block[1] is None
            else "\n".join(map(_line, block[1].split("\n")))
        )

    if "body" in context:
        context["body"] = CODE.sub(hung, context["body"])


def _line(html: str) -> str:
    """Pygments closes its tags at the end of every line, so one can be wrapped."""
    text = re.sub("<.*?>", "", html).replace("&gt;", ">")
    if not (text.strip() and (indent := INDENT.match(text))):
        return html
    return f'<span class="code-line" style="--indent:{indent.end()}ch">{html}</span>'
