"""Turns each request for a face into a chance to stop, so that a save need not wait for older work."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from deckwright.display.face import BLACK, Colour, Face
from deckwright.findings import Findings
from deckwright.game.model import Card, Game
from deckwright.render.renderer import Renderer
from deckwright.units import Ink, Size


class YieldingRenderer(Renderer):
    """`give_way` raises if work should stop. A renderer that follows this one inherits it."""

    def __init__(
        self,
        game: Game,
        findings: Findings,
        previous: Renderer | None = None,
        give_way: Callable[[], None] = lambda: None,
    ) -> None:
        super().__init__(game, findings, previous)
        self._give_way: Callable[[], None] = (
            previous._give_way if isinstance(previous, YieldingRenderer) else give_way
        )

    def face(self, card: Card, ink: Ink) -> Face:
        self._give_way()
        return super().face(card, ink)

    def panel(self, name: str, size: Size, ink: Ink) -> Face:
        self._give_way()
        return super().panel(name, size, ink)

    def art(self, path: Path, ink: Ink, colour: Colour = BLACK) -> Face:
        self._give_way()
        return super().art(path, ink, colour)
