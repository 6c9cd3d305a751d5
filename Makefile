PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt

.PHONY: demo test browser-test lint wheel docs screenshots bench fixture

demo: $(VENV)/.installed
	$(BIN)/tracker demo gamma-world

test: $(VENV)/.developing
	$(BIN)/pytest -q -n auto --maxprocesses 4

browser-test: $(VENV)/.browsing
	$(BIN)/pytest -q tests/server/browser

lint: $(VENV)/.developing
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

wheel: $(VENV)/.developing
	bash .ci/installs $(BIN)

docs: $(VENV)/.developing
	$(BIN)/python -m docs.generate

screenshots: $(VENV)/.browsing
	$(BIN)/python -m docs.screenshots
	$(BIN)/python -m docs.phone_screenshot

fixture: $(VENV)/.developing
	$(BIN)/python -m tests.formats.write

bench: $(VENV)/.developing
	$(BIN)/python -m benchmarks

$(VENV)/.installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv $(VENV)
	$(INSTALL) -e .
	touch $@

$(VENV)/.developing: $(VENV)/.installed
	$(INSTALL) -e '.[dev]'
	touch $@

$(VENV)/.browsing: $(VENV)/.developing
	$(INSTALL) -e '.[browser]'
	touch $@
