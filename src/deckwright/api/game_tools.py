"""Holds what draws, checks and encodes one game, so that every step of a run shares it."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, Any

from deckwright.cache.store import Cache
from deckwright.findings import Finding, Findings, Problem
from deckwright.game.model import Game
from deckwright.pieces.inventory import SIDES, Inventory
from deckwright.rules import Analysis, analyse

if TYPE_CHECKING:
    from deckwright.manual.book import Book
    from deckwright.pdf.factory import PdfFactory
    from deckwright.preflight.inspection import Preflight
    from deckwright.render.renderer import Renderer


class GameTools:
    """Each is made when first wanted, so a missing cairo is a finding like any other.

    A process that cannot be forked is sent only the game, and makes its own.
    """

    def __init__(self, game: Game, analysis: Analysis, findings: Findings, cache: Cache) -> None:
        self.game, self.analysis, self.cache, self._findings = game, analysis, cache, findings

    def __reduce__(self) -> tuple[Any, ...]:
        return _made_anew, (self.game, self._findings, self.cache)

    @cached_property
    def renderer(self) -> Renderer:
        from deckwright.render.renderer import Renderer

        inventory = Inventory(self.game, self.analysis.supply)
        return Renderer(inventory, self._findings, cache=self.cache, defer=True)

    @cached_property
    def preflight(self) -> Preflight:
        from deckwright.preflight.inspection import Preflight

        return Preflight()

    @cached_property
    def pdfs(self) -> PdfFactory:
        from deckwright.pdf.factory import PdfFactory

        return PdfFactory(self.game, self.cache)

    @cached_property
    def book(self) -> Book:
        """The manual, read once for its check and its editions."""
        from deckwright.manual.book import read_book

        return read_book(self.analysis, self._manuals_renderer)

    @cached_property
    def _manuals_renderer(self) -> Renderer:
        return self.renderer.aside()

    def check_manual(self) -> list[Finding]:
        if not self.game.manual:
            return []
        from deckwright.manual.checking import check_manual

        try:
            book = self.book
        except Problem as problem:
            found = problem.located(self.game.manual.where)
        else:
            found = check_manual(book)
        return [*self._manuals_renderer.findings, *found]

    def check_stale_text(self) -> list[Finding]:
        from deckwright.stale_text.check import check_stale_text

        renderer = self.renderer.aside()
        sides = ((piece, side) for piece in renderer.inventory.pieces for side in SIDES if piece.layout(side))
        layouts = (
            path for piece, side in sides for path in renderer.drawn(piece, side, "colour").inputs.lints
        )
        return check_stale_text(self.analysis, dict.fromkeys(layouts))


def _made_anew(game: Game, findings: Findings, cache: Cache) -> GameTools:
    return GameTools(game, analyse(game), findings, cache)
