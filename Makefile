PYTHON ?= python3
NOTEBOOKS ?= $(sort $(wildcard chapters/*.ipynb))
PORT ?= 8000
BIN := .venv/bin
READY := .venv/.ready
OXLINT := .venv/node_modules/oxlint/bin/oxlint
PROSE := $(wildcard tests/pages/test_*.py tests/*/test_pages.py tests/*/*/test_pages.py)
# One process takes a whole file, since its tests share what they work out.
PYTEST := $(BIN)/pytest -q -n 2 --dist loadfile --no-loadscope-reorder
NBVAL := --nbval --nbval-current-env $(NOTEBOOKS) README.md

.PHONY: book serve pdf test lint unit check browser lab notebooks bench pins

book: $(READY)
	$(BIN)/jupyter-book build . --warningiserror --keep-going

# A browser won't run Python in a page that was opened from disk.
serve: book
	$(BIN)/riddler serve . --port $(PORT)

pdf: book
	$(BIN)/python -m riddler._site.pdf.printing _build/html

# The build starts and ends on one core, and a `nice` mypy takes the other.
test: $(READY)
	$(MAKE) -j 2 lint book
	$(PYTEST) $(NBVAL) tests lib

lint: $(READY) $(OXLINT)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	nice $(BIN)/mypy
	$(BIN)/node $(OXLINT) --deny-warnings lib tests

unit: $(READY)
	$(PYTEST) -m "not browser and not truth"

# Is every number in the book true?
check: $(READY)
	$(PYTEST) -m "truth and not browser" $(NBVAL) $(PROSE)

browser: book
	$(PYTEST) -m browser

# In a container, root is often the only user.
lab: $(READY)
	$(BIN)/jupyter lab --allow-root chapters \
		--LabApp.app_settings_dir="$(CURDIR)/lib/riddler/_site/lab"

notebooks: $(READY)
	echo $(NOTEBOOKS) | xargs -n 1 -P 2 $(BIN)/python -m riddler._site.refresh
	$(BIN)/python -m riddler._site.generated chapters/index.md chapters/reference.md

bench: $(READY)
	@$(BIN)/python -m bench $(PARTS)

pins:
	echo "# Every version is pinned. To refresh: make pins" > requirements.partial
	uv pip compile pyproject.toml --all-extras --universal --python-version 3.11 \
		--no-header --no-annotate >> requirements.partial
	echo "-e ." >> requirements.partial
	mv requirements.partial requirements.txt

$(OXLINT): $(READY)
	PATH="$(CURDIR)/$(BIN):$$PATH" npm install --silent --no-package-lock --prefix .venv oxlint@1.99.0
	touch $@

# The mark is made last, so a set-up that was cut short starts again from nothing.
$(READY): requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or later is needed: try make PYTHON=python3.11")'
	test -f $@ || $(PYTHON) -m venv --clear .venv
	rm -f $@
	$(BIN)/python -m pip install --quiet -r requirements.txt
	touch $@
