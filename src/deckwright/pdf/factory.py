"""Starts each PDF file of a game, in the colour space that it needs."""

from __future__ import annotations

from dataclasses import replace
from functools import cached_property, partial
from typing import TYPE_CHECKING, Literal

from deckwright.cache.keys import key_of
from deckwright.cache.store import Cache
from deckwright.colour.palette import GreyPalette, Palette
from deckwright.game.model import Game
from deckwright.pdf.document import PdfDocument
from deckwright.pdf.encoder import FaceEncoder
from deckwright.pdf.operators import SharedEncodings
from deckwright.units import Size

if TYPE_CHECKING:
    from deckwright.colour.profile import Profile

Space = Literal["rgb", "grey", "cmyk", "proof"]  # a proof is RGB, in the colours that the press will give


class PdfFactory:
    """The files that it starts share the press's profile, and all that is slow to encode."""

    def __init__(self, game: Game, cache: Cache) -> None:
        self._game, self._cache, self._shared = game, cache, SharedEncodings()
        self._encoders: dict[Space, FaceEncoder] = {}

    def document(self, size: Size, title: str, space: Space) -> PdfDocument:
        return PdfDocument(size, title, self.encoder(space))

    def encoder(self, space: Space) -> FaceEncoder:
        if space not in self._encoders:
            profile = self.profile.digest if space in ("cmyk", "proof") else ""
            colours = key_of(space, profile, replace(self._game.press, profile=None))
            self._encoders[space] = FaceEncoder(
                colours, partial(self._palette, space), self._shared, self._cache
            )
        return self._encoders[space]

    @cached_property
    def profile(self) -> Profile:
        from deckwright.colour.profile import profile_of

        return profile_of(self._game)

    def _palette(self, space: Space) -> Palette:
        if space in ("rgb", "grey"):
            return (Palette if space == "rgb" else GreyPalette)(self._game.press)
        from deckwright.colour.cmyk import CmykPalette, ProofPalette

        return (CmykPalette if space == "cmyk" else ProofPalette)(self._game, self.profile)
