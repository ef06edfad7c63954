title: The Riddler, worked
author: ""
copyright: ""
only_build_toc_files: true
# A change to any other file here reruns every notebook, since one might read it.
exclude_patterns: [".*", "*.md", bench, docs, tests]

execute:
  execute_notebooks: force
  timeout: -1  # a slow machine is no error
  stderr_output: show  # a reader's edit may earn a warning; the tests allow us none

# With this, which we don't use, Sphinx would run one notebook at a time.
latex: {use_jupyterbook_latex: false}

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
      - riddler._site.extension
    include_patterns: ["chapters/**"]
    language: en
    copybutton_prompt_text: '>>> |\.\.\.(?: |$)'
    copybutton_prompt_is_regexp: true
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
      footer_content_items: [licence.html]
