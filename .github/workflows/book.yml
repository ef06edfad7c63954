name: Book

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

# One run at a time for each branch, so that a slow one can't finish after a newer one.
concurrency: ${{ github.workflow }}-${{ github.ref }}

env:
  # Colab and Binder can open only a public repository on github.com.
  PUBLIC: ${{ github.server_url == 'https://github.com' && !github.event.repository.private }}

jobs:
  test:
    runs-on: ubuntu-24.04  # later ones call .ci/run's WebKit package webkitgtk-webdriver
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip
      - run: .ci/run
      - name: Build the site to publish, with its buttons and PDFs
        run: make pdf
        env:
          RIDDLER_REPOSITORY: ${{ env.PUBLIC == 'true' && github.repository || '' }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: _build/html
      - if: env.PUBLIC == 'true'
        uses: actions/upload-artifact@v7
        with:
          name: launch
          path: _build/launch
          if-no-files-found: error

  deploy:
    if: github.ref == 'refs/heads/main' && github.event_name != 'pull_request'
    needs: test
    runs-on: ubuntu-24.04
    permissions:
      contents: write  # for the branch that Colab and Binder open
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - name: Refuse to deploy a commit that main has left behind, as a rerun would
        env:
          GH_TOKEN: ${{ github.token }}
        run: test "$(gh api "repos/$GITHUB_REPOSITORY/commits/main" --jq .sha)" = "$GITHUB_SHA"
      - id: pages
        uses: actions/deploy-pages@v5
      - if: env.PUBLIC == 'true'
        uses: actions/download-artifact@v8
        with:
          name: launch
      - name: Replace the notebooks that Colab and Binder open
        if: env.PUBLIC == 'true'
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          gh auth setup-git
          git init --quiet
          git add .
          git -c user.name="$GITHUB_ACTOR" -c user.email="$GITHUB_ACTOR@users.noreply.github.com" \
            commit --quiet --message "Publish the notebooks of $GITHUB_SHA"
          git push --force "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" HEAD:refs/heads/published-notebooks
