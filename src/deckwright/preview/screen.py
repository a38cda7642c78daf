"""Turns a page's request into what it has in sight."""

from collections.abc import Mapping
from typing import NamedTuple, get_args

from deckwright.sheets.imposition import Backs
from deckwright.units import PAPERS, Ink


class TabChoice(NamedTuple):
    """A tab and its switches. Only the sheets have any."""

    tab: str
    ink: Ink = "colour"
    paper: str = "a4"
    backs: Backs | None = None

    def __str__(self) -> str:
        return f"sheets/{self.ink}/{self.paper}/{self.backs or ''}" if self.tab == "sheets" else self.tab


class Screen(NamedTuple):
    """What the page has in sight, which is worked on first."""

    choice: TabChoice = TabChoice("cards")
    ink: Ink = "colour"
    ids: frozenset[str] = frozenset()


def read_screen(query: Mapping[str, str]) -> Screen:
    ink: Ink = "bw" if query.get("ink") == "bw" else "colour"
    choice = TabChoice(query.get("tab", ""))
    if choice.tab == "sheets":
        paper = query["paper"] if query.get("paper") in PAPERS else choice.paper
        backs = next((it for it in get_args(Backs) if it == query.get("backs")), None)
        choice = TabChoice("sheets", ink, paper, backs)
    return Screen(choice, ink, frozenset(query.get("ids", "").split("/")))
