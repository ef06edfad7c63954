PYTHON ?= python3
NOTEBOOKS ?= $(sort $(wildcard chapters/*.ipynb))
PORT ?= 8000
BIN := .venv/bin
READY := .venv/.ready

.PHONY: book serve pdf test lint unit nbval browser lab notebooks bench pins
.NOTPARALLEL:

book: $(READY)
	$(BIN)/jupyter-book build . --warningiserror --keep-going

# A browser won't run Python in a page that was opened from disk.
serve: book
	$(BIN)/python -m http.server $(PORT) --bind 127.0.0.1 --directory _build/html

pdf: book
	$(BIN)/python -m riddler._site.pdf.printing _build/html

test: lint unit nbval browser

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

unit: $(READY)
	$(BIN)/pytest -q -n 2 -m "not browser"

nbval: $(READY)
	$(BIN)/pytest -q -n 2 --dist loadfile --nbval --nbval-current-env $(NOTEBOOKS)

browser: book
	$(BIN)/pytest -q -n 2 --dist loadfile -m browser

# In a container, root is often the only user.
lab: $(READY)
	$(BIN)/jupyter lab --allow-root chapters \
		--LabApp.app_settings_dir="$(CURDIR)/lib/riddler/_site/lab"

notebooks: $(READY)
	$(BIN)/python -m riddler._site.refresh $(NOTEBOOKS)
	$(BIN)/python -m riddler._site.reference chapters/reference.md

bench: $(READY)
	@$(BIN)/python -m bench $(PARTS)

pins:
	echo "# Every version is pinned. To refresh: make pins" > requirements.partial
	uv pip compile pyproject.toml --all-extras --universal --python-version 3.11 \
		--no-header --no-annotate >> requirements.partial
	echo "-e ." >> requirements.partial
	mv requirements.partial requirements.txt

# The mark is made last, so a set-up that was cut short starts again from nothing.
$(READY): requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or later is needed: try make PYTHON=python3.11")'
	test -f $@ || $(PYTHON) -m venv --clear .venv
	rm -f $@
	$(BIN)/python -m pip install --quiet -r requirements.txt
	touch $@
