"""Turns a game into role counts, setup ledgers and findings."""

from deckwright.rules.analysis import Analysis, analyse

__all__ = ["Analysis", "analyse"]
