PYTHON ?= python3
BIN := .venv/bin

.PHONY: all test pictures clean

all: .venv/installed
	$(BIN)/deckwright build

test: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/pytest -n auto

pictures: .venv/installed
	$(BIN)/python docs/pictures/make.py

clean:
	find build -mindepth 1 ! -name .gitignore -delete

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable '.[dev]'
	$(BIN)/python -m compileall -q src
	touch $@
