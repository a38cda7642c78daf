"""Deckwright takes a card game from YAML to print. docs/python.md describes the names below."""

from __future__ import annotations

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from deckwright.api import Report, StockStyle, build, check, load, new, pull, release, styles
    from deckwright.findings import Finding, Problem
    from deckwright.game.model import Card, Game
    from deckwright.targets.shared.job import Options

__all__ = [
    "Card",
    "Finding",
    "Game",
    "Options",
    "Problem",
    "Report",
    "StockStyle",
    "build",
    "check",
    "load",
    "new",
    "pull",
    "release",
    "styles",
]

_HOMES = {"Card": "game.model", "Game": "game.model", "Finding": "findings", "Problem": "findings"}
_HOMES["Options"] = "targets.shared.job"


def __getattr__(name: str) -> Any:
    # Imported on first use, so that `deckwright --help` does not wait for the libraries.
    if name not in __all__:
        raise AttributeError(f"module 'deckwright' has no attribute '{name}'")
    return getattr(importlib.import_module(f"deckwright.{_HOMES.get(name, 'api')}"), name)
