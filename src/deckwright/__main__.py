"""Lets `python -m deckwright` stand for the `deckwright` command."""

from deckwright.cli import run

run()
