"""Runs every check that needs only one face."""

from collections.abc import Sequence

from deckwright.display.face import Face
from deckwright.display.raster import Rasteriser
from deckwright.pieces.cuts import Cut
from deckwright.preflight.bleed import ENOUGH, REACH, BleedCheck
from deckwright.preflight.contrast import ContrastCheck
from deckwright.preflight.flaw import Flaw
from deckwright.preflight.gaps import GapCheck
from deckwright.preflight.legibility import check_texts
from deckwright.preflight.resolution import ResolutionCheck
from deckwright.units import Ink

FaceFlaws = tuple[tuple[Flaw, Ink], ...]


class FaceChecks:
    """What it returns does not depend on the faces that it has seen before; they only make it faster."""

    def __init__(self, rasteriser: Rasteriser) -> None:
        self._resolution, self._contrast = ResolutionCheck(), ContrastCheck(rasteriser)
        self._bleed, self._gaps = BleedCheck(rasteriser), GapCheck(rasteriser)

    def flaws(self, face: Face, cut: Cut, inks: Sequence[Ink]) -> FaceFlaws:
        """`inks` has the ink that the face was drawn in, and then `bw` if one ink prints its grey copy."""
        short = self._bleed.check(face, cut)
        gaps = self._gaps.check(face, cut, least=REACH if short else -ENOUGH)  # one warning for one edge
        found = (*check_texts(face, cut), *self._resolution.check(face), *short, *gaps)
        return (*((flaw, inks[0]) for flaw in found), *self._contrast.check(face, inks))
