"""Starts each PDF file of a game, in the colour space that it needs."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, Literal

from deckwright.colour.palette import GreyPalette, Palette
from deckwright.game.model import Game
from deckwright.pdf.document import PdfDocument
from deckwright.pdf.operators import SharedEncodings
from deckwright.units import Size

if TYPE_CHECKING:
    from deckwright.colour.profile import Profile

Space = Literal["rgb", "grey", "cmyk", "proof"]  # a proof is RGB, in the colours that the press will give


class PdfFactory:
    """The files that it starts share the press's profile, and all that is slow to encode."""

    def __init__(self, game: Game) -> None:
        self._game, self._shared = game, SharedEncodings()

    def document(self, size: Size, title: str, space: Space) -> PdfDocument:
        return PdfDocument(size, title, self._palette(space), self._shared)

    @cached_property
    def _profile(self) -> Profile:
        from deckwright.colour.profile import profile_of

        return profile_of(self._game)

    def _palette(self, space: Space) -> Palette:
        if space in ("rgb", "grey"):
            return Palette() if space == "rgb" else GreyPalette()
        from deckwright.colour.cmyk import CmykPalette, ProofPalette

        return (CmykPalette if space == "cmyk" else ProofPalette)(self._game, self._profile)
