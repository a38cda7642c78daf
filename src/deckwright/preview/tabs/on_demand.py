"""Fills the tabs that are too slow to fill at every save: the manual, the balance and the sheets."""

from __future__ import annotations

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from importlib import resources
from string import Template
from typing import TYPE_CHECKING, Any

from deckwright.findings import Finding, Findings, Problem
from deckwright.preview.screen import TabChoice
from deckwright.preview.thumbnails import Thumbnails
from deckwright.rules import Analysis

if TYPE_CHECKING:
    from deckwright.preview.tabs.sheets import PrintFile
    from deckwright.render.renderer import Renderer

_TABS = ("manual", "balance", "sheets")


@dataclass(frozen=True)
class TabContent:
    """A web page or some sheets, with the faults that only this tab meets."""

    page: str | None = None
    files: list[PrintFile] = field(default_factory=list)
    findings: tuple[Finding, ...] = ()

    @cached_property
    def digest(self) -> str | None:
        return self.page and hashlib.sha256(self.page.encode()).hexdigest()[:12]


class OnDemand:
    """A tab keeps what it had until there is something better to show."""

    def __init__(self, pictures: Thumbnails, give_way: Callable[[], None]) -> None:
        self._pictures, self._give_way = pictures, give_way
        self.made: dict[TabChoice, TabContent] = {}
        self._fresh: set[TabChoice] = set()

    def is_due(self, choice: TabChoice) -> bool:
        return choice.tab in _TABS and choice not in self._fresh

    def outdate(self) -> None:
        """Sheets hold every face of their time, so only the last that were made are kept."""
        older = [choice for choice in self.made if choice.tab == "sheets"][:-1]
        self.made = {choice: content for choice, content in self.made.items() if choice not in older}
        self._fresh = set()

    def make(self, choice: TabChoice, analysis: Analysis, renderer: Renderer) -> None:
        try:
            if choice.tab == "sheets":
                from deckwright.preview.tabs.sheets import print_files

                content = TabContent(files=print_files(renderer, choice, self._pictures, self._give_way))
            else:
                content = (_manual if choice.tab == "manual" else _balance)(analysis, renderer)
        except Problem as problem:
            last_good = TabContent() if choice.tab == "sheets" else self.made.get(choice, TabContent())
            content = replace(last_good, findings=problem.findings)
        self.made = {it: old for it, old in self.made.items() if it != choice} | {choice: content}
        self._fresh.add(choice)

    def describe(self) -> dict[str, Any]:
        return {
            str(choice): {
                "fresh": choice in self._fresh,
                "page": content.digest,
                "files": [file.describe() for file in content.files],
                "findings": [finding.to_json() for finding in content.findings],
            }
            for choice, content in self.made.items()
        }


def _manual(analysis: Analysis, renderer: Renderer) -> TabContent:
    from deckwright.manual.book import read_book
    from deckwright.manual.output import html

    if not renderer.game.manual:
        return TabContent()
    book = read_book(analysis, renderer)
    if errors := [finding for finding in book.assets.findings if finding.severity == "error"]:
        raise Problem(*errors)
    return TabContent(html.page(book))


def _balance(analysis: Analysis, renderer: Renderer) -> TabContent:
    from deckwright.balance.report import BalanceReport

    findings = Findings()
    charts = BalanceReport(analysis, renderer, findings).html()
    frame = (resources.files(__package__) / "balance.html").read_text(encoding="utf-8")
    return TabContent(Template(frame).substitute(charts=charts), findings=tuple(findings))
