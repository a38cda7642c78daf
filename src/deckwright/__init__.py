"""Deckwright takes a card game from YAML to print."""
