"""The one Sphinx extension that `_config.yml` names."""

import gc

from sphinx.application import Sphinx

from riddler._site import (
    exercises,
    generated,
    launch,
    moved,
    rebuilds,
    search,
    theme,
    wheel,
)
from riddler._site.cells import imports, pages

# By priority. The cells' own styles come between, at 910.
STYLES = {"book.css": 900, "theme.css": 905, "exercises.css": 950, "print.css": 950}
SCRIPTS = ("numbers.js", "exercises.js", "print.js", "search.js", "drawers.js")


def setup(app: Sphinx) -> dict[str, bool]:
    gc.set_threshold(50_000)  # or a quarter of Sphinx's time goes on sweeping
    app.connect("config-inited", theme.configure, priority=100)
    app.connect("builder-inited", pages.provide_runtime)
    app.connect("builder-inited", rebuilds.use_every_core)
    app.connect("env-get-outdated", rebuilds.outdated)
    app.connect("env-before-read-docs", imports.check)
    app.connect("env-updated", rebuilds.rewrite_every_page)
    app.connect("env-check-consistency", rebuilds.forget_a_warning)

    app.connect("source-read", rebuilds.say_what_runs)
    app.connect("source-read", exercises.mark_cells)
    app.connect("source-read", generated.fill_page)
    app.connect("source-read", wheel.link_files)
    app.connect("doctree-resolved", pages.wrap_cells)
    app.connect("doctree-resolved", exercises.carry_captions)

    app.connect("html-page-context", theme.offer_notebook)
    app.connect("html-page-context", theme.note_whose_page)
    app.connect("html-page-context", pages.add_scripts)
    app.connect(
        "html-page-context", launch.add_buttons, priority=600
    )  # after the theme
    app.connect("html-page-context", theme.hang_lines, priority=900)

    app.connect("build-finished", rebuilds.forget_a_failure)
    app.connect("build-finished", theme.copy_mathjax)
    app.connect("build-finished", exercises.withdraw_pdfs)
    app.connect("build-finished", moved.write_redirects)
    app.connect("build-finished", search.write_passages)
    app.connect("build-finished", wheel.write_downloads)
    app.connect("build-finished", launch.write_branch)

    for styles, priority in STYLES.items():
        app.add_css_file(styles, priority=priority)
    for script in SCRIPTS:
        app.add_js_file(script, loading_method="defer")
    return {"parallel_read_safe": True, "parallel_write_safe": True}
