"""Turns a face into a name, and that name into a PNG file when a page asks for it."""

from __future__ import annotations

import contextlib
import threading
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING
from weakref import WeakValueDictionary

from deckwright.display import png_encoder
from deckwright.display.digest import Digests
from deckwright.display.face import Face
from deckwright.units import BLEED

if TYPE_CHECKING:
    from deckwright.display.raster import Rasteriser

SIDES = (400, 800, 1600, 3200)  # pixels along a picture's longer side


class Thumbnails:
    """A name stands for what a face draws, so a browser fetches each picture once."""

    def __init__(self) -> None:
        self._digests = Digests()
        self._faces: WeakValueDictionary[str, Face] = WeakValueDictionary()
        self._painting = threading.Lock()
        self._paint = lru_cache(maxsize=128)(self._painted)

    def keep(self, face: Face) -> tuple[str, Face]:
        """The face's name, which is served for as long as the face that comes with it is held."""
        name = self._digests.of(face)
        return name, self._faces.setdefault(name, face)

    def file(self, name: str, side: int) -> bytes | None:
        """The face with its bleed."""
        with self._painting, contextlib.suppress(KeyError):
            return self._paint(name, side) if side in SIDES else None
        return None

    def wait(self) -> None:
        """Let a picture be finished. Beside a busy thread, each of its calls to cairo queues for the GIL."""
        with self._painting:
            pass

    @cached_property
    def _rasteriser(self) -> Rasteriser:
        from deckwright.display.raster import Rasteriser  # here, so that a missing cairo is a finding

        return Rasteriser()

    def _painted(self, name: str, side: int) -> bytes:
        face = self._faces[name]
        box = face.trim.grown(BLEED)
        scale = side / max(box.width, box.height)
        pixels = (round(box.width * scale), round(box.height * scale))
        return png_encoder.encode(self._rasteriser.face(face, bleed=BLEED, pixels=pixels))
