"""Turns a face into operators for one colour space, or takes them from the cache."""

from collections.abc import Callable, Iterable
from functools import cached_property, partial
from typing import NamedTuple

from deckwright.cache.keys import key_of
from deckwright.cache.store import Cache
from deckwright.colour.palette import Palette
from deckwright.display.face import WHITE, Face, Item, Shape
from deckwright.display.fingerprints import Fingerprints
from deckwright.pdf.operators import Operators, SharedEncodings
from deckwright.pdf.resources import BLENDS, PdfResources
from deckwright.units import BLEED


class EncodedFace(NamedTuple):
    """A face as PDF operators, which call resources by the names of their content."""

    operators: str
    flattened: bool | None  # None if no transparency became pixels; or else whether text went into them


class FaceEncoder:
    """`colours` holds all that the palette depends on. The palette is made only if something is encoded."""

    def __init__(
        self, colours: str, palette: Callable[[], Palette], shared: SharedEncodings, cache: Cache
    ) -> None:
        self._colours, self._palette, self._shared, self._cache = colours, palette, shared, cache
        self._fingerprints = Fingerprints()
        self.resources = PdfResources(cache)

    def prepare(self, face: Face) -> None:
        """Have it in the cache, for a file that is written later."""
        self._cache.fill(self._key(face, 1.0), partial(self.encode, face, 1.0))

    def encoded(self, face: Face, scale: float = 1.0) -> EncodedFace:
        return self._cache.get(self._key(face, scale), partial(self.encode, face, scale))

    def encode(self, face: Face, scale: float) -> EncodedFace:
        """Anew, and so with all its resources."""
        operators = self._operators
        text = operators.items(operators.palette.items(face, scale), scale)
        if BLENDS in text:  # bare paper is not white to a blend mode, but nothing
            text = f"{self.items([Shape(face.trim.grown(BLEED).outline(), WHITE)])}\n{text}"
        return EncodedFace(text, operators.palette.flattened(face))

    def items(self, items: Iterable[Item]) -> str:
        """Guides and captions, which are too quick to keep."""
        return self._operators.items(items)

    @cached_property
    def _operators(self) -> Operators:
        return Operators(self.resources, self._palette(), self._shared)

    def _key(self, face: Face, scale: float) -> str:
        return key_of("operators", self._colours, self._fingerprints.of(face), scale)
