title: The Riddler, worked
author: ""
copyright: ""
only_build_toc_files: true
exclude_patterns: [".*"]

execute:
  execute_notebooks: force
  timeout: -1  # a slow machine is no error
  stderr_output: error

parse:
  myst_enable_extensions: [colon_fence, dollarmath]

sphinx:
  config:
    # Jupyter Book's own list, less sphinx_thebe, which logs an error on every page.
    extensions:
      - sphinx_togglebutton
      - sphinx_copybutton
      - myst_nb
      - jupyter_book
      - sphinx_comments
      - sphinx_external_toc
      - sphinx_design
      - sphinx_book_theme
      - sphinx.ext.autodoc
      - sphinx.ext.napoleon
      - riddler.book._sphinx
    include_patterns: ["chapters/**"]
    language: en
    default_role: code
    autodoc_member_order: bysource
    autodoc_typehints: none
    autodoc_preserve_defaults: true
    napoleon_use_ivar: true
    toc_object_entries: false
    myst_heading_anchors: 3
    nb_execution_raise_on_error: true
    nb_execution_show_tb: true
    nb_render_markdown_format: myst
    nb_code_prompt_show: Show the code
    nb_code_prompt_hide: Hide the code
    mathjax3_config:
      options: {enableMenu: false}  # its menu would fetch from a CDN
    html_context: {default_mode: auto}
    html_theme_options:
      logo: {text: "The Riddler, worked", alt_text: "A question mark, the book's icon"}
      home_page_in_toc: true
      show_navbar_depth: 2
      navbar_persistent: []  # or the menu button is dead on a phone
      search_bar_text: Search this book
      use_fullscreen_button: false
      footer_content_items: [extra-footer.html]
      extra_footer: The puzzles are from The Riddler, a column at FiveThirtyEight.
