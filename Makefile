PYTHON ?= python3
BIN := .venv/bin
VERSIONS := packaging/tested-versions.txt
INSTALL := $(BIN)/pip install --quiet --prefer-binary --constraint $(VERSIONS) --editable
ZIP := dist/Deckwright-windows.zip

.PHONY: all test test-windows windows wheels versions pictures clean

all: .venv/installed
	@packaging/system-packages.sh build
	$(BIN)/deckwright build

test: .venv/dev-installed
	@packaging/system-packages.sh test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	PATH="$(CURDIR)/$(BIN):$$PATH" $(BIN)/pytest -n auto

windows: .venv/dev-installed
	$(BIN)/python packaging/windows/make_zip.py $(ZIP)

test-windows: windows
	@packaging/system-packages.sh wine
	$(BIN)/pytest packaging/windows

wheels: .venv/dev-installed
	$(BIN)/python packaging/check_wheels.py

versions:
	$(BIN)/uv pip compile pyproject.toml --extra dev --universal --python-version 3.11 --upgrade --quiet \
		--no-annotate --custom-compile-command "make versions" --output-file $(VERSIONS)

pictures: .venv/dev-installed
	$(BIN)/python docs/pictures/make.py
	$(BIN)/python docs/pictures/guides.py

clean:
	find build -mindepth 1 ! -name .gitignore -delete

.venv/installed: pyproject.toml $(VERSIONS)
	@packaging/system-packages.sh python "$(PYTHON)"
	$(PYTHON) -m venv .venv
	$(INSTALL) .
	$(BIN)/python -m compileall -q src
	touch $@

.venv/dev-installed: .venv/installed
	$(INSTALL) '.[dev]'
	touch $@
