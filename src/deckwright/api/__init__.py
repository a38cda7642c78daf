"""Turns a project into findings and files: `load`, `check`, `build` and `release`."""

from deckwright.api.building import build
from deckwright.api.checking import check, load
from deckwright.api.new_project import new
from deckwright.api.releasing import release
from deckwright.api.report import Report

__all__ = ["Report", "build", "check", "load", "new", "release"]
