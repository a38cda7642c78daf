"""Turns a project into findings and files: `load`, `check`, `build` and `release`."""

from deckwright.api.building import build
from deckwright.api.checking import check, load
from deckwright.api.new_project import new
from deckwright.api.releasing import release
from deckwright.api.report import Report
from deckwright.api.stock_games import StockStyle, pull, styles

__all__ = ["Report", "StockStyle", "build", "check", "load", "new", "pull", "release", "styles"]
