# Each target installs what it needs into .venv. Choose another Python with `make PYTHON=python3.13`.
PYTHON ?= python3
BIN := .venv/bin
FOLDER ?= _site
# A file stays on one worker, as a notebook's cells must. The browser's longest start first (FIRST in
# tests/conftest.py), and the lessons, which are short, fill the gaps last.
PYTEST := $(BIN)/pytest -n auto --maxprocesses 6 --dist loadfile --no-loadscope-reorder
QUICK := $(addprefix tests/, released test_docs.py test_shape.py kit/games kit/engine \
	widgets/hosts/notebook widgets/paper) $(filter-out %solver.py, $(wildcard tests/kit/test_*.py))

.PHONY: run lab site test suite quick lint style types compiled browser bench binder hosts refresh

run: .venv/has-app
	$(BIN)/kitchen-table serve $(ARGS)

lab: .venv/has-app
	$(BIN)/kitchen-table lab $(ARGS)

site: .venv/has-app
	$(BIN)/kitchen-table site $(FOLDER) $(ARGS)

# mypy uses one core, so it runs beside the suite and not before it.
test: style
	$(MAKE) -j 2 types suite

suite: browser compiled
	$(PYTEST) tests lessons --nbval --nbval-current-env --nbval-sanitize-with tests/nbval.cfg

quick: compiled
	$(BIN)/ruff check
	$(PYTEST) $(QUICK)

lint: style types

types: .venv/has-test
	$(BIN)/mypy

style: .venv/has-test
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/lint-imports
	$(BIN)/python -m tests.eslint

# Where Python is told to keep no bytecode, every kernel and server would compile the source again.
compiled: .venv/has-test
	$(BIN)/python -m compileall -q kit widgets

browser: .venv/has-test
	$(BIN)/python -m tests.browser.chromium

bench: .venv/has-bench browser
	$(BIN)/python -m tests.bench $(ARGS)

refresh: .venv/has-test
	$(BIN)/python -m tests.refresh_lessons
	$(BIN)/python -m tests.rules_page

binder: browser
	$(BIN)/pytest tests/browser/test_binder.py --build-binder

hosts: .venv/has-hosts browser
	$(BIN)/python -m tests.hosts $(ARGS)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Kitchen Table needs Python 3.11 or later. Name one: make PYTHON=python3.13")'
	$(PYTHON) -m venv .venv

.venv/has-app: pyproject.toml | $(BIN)/pip
	$(BIN)/python -m pip install --disable-pip-version-check --editable .
	@touch $@

.venv/has-%: pyproject.toml | $(BIN)/pip
	$(BIN)/python -m pip install --disable-pip-version-check --editable '.[$*]'
	@touch $@ .venv/has-app
