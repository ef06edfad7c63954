"""Addresses that lead elsewhere: the site's own, and those of pages that have gone."""

from html import escape
from pathlib import Path

from sphinx.application import Sphinx

MOVED = {"chapters/horses_plans": "chapters/horses_beyond"}
REDIRECT = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<title>This page is elsewhere</title>
<p>This page is at <a href="{0}">{0}</a>.</p>
<script>location.replace(document.links[0] + location.search + location.hash)</script>
<noscript><meta http-equiv="refresh" content="0; url={0}"></noscript>
</html>
"""


def former_pages(app: Sphinx, page: str) -> list[str]:
    """A reader's own book may still have one of them."""
    gone = MOVED.keys() - app.env.found_docs
    return sorted(old for old in gone if MOVED[old] == page)


def write_redirects(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.name != "html":
        return
    for old, page in (MOVED | {"index": app.config.root_doc}).items():
        if page in app.env.found_docs and old not in app.env.found_docs:
            address = escape(app.builder.get_relative_uri(old, page))
            Path(app.outdir, f"{old}.html").write_text(
                REDIRECT.format(address), "utf-8"
            )
