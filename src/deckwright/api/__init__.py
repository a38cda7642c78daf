"""Turns a project into findings and files: `load`, `check`, `build` and `release`."""

from deckwright.api.building import build
from deckwright.api.checking import check, load
from deckwright.api.releasing import release
from deckwright.api.report import Report
from deckwright.api.starting import new

__all__ = ["Report", "build", "check", "load", "new", "release"]
