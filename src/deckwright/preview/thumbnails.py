"""Turns a face into a name, and that name into a PNG file when a page asks for it."""

from __future__ import annotations

import contextlib
import threading
from functools import lru_cache
from weakref import WeakKeyDictionary, WeakValueDictionary

from deckwright.display import png_encoder
from deckwright.display.digest import digest
from deckwright.display.face import Face
from deckwright.units import BLEED

SIDES = (400, 800, 1600)  # pixels along a picture's longer side


class Thumbnails:
    """A name stands for what a face draws, so a browser fetches each picture once."""

    def __init__(self) -> None:
        self._names: WeakKeyDictionary[Face, str] = WeakKeyDictionary()
        self._faces: WeakValueDictionary[str, Face] = WeakValueDictionary()
        self._easel = threading.Lock()
        self._paint = lru_cache(maxsize=128)(self._painted)

    def keep(self, face: Face) -> tuple[str, Face]:
        """The face's name, which is served for as long as the face that comes with it is held."""
        name = self._names.get(face) or self._names.setdefault(face, digest(face))
        return name, self._faces.setdefault(name, face)

    def file(self, name: str, side: int) -> bytes | None:
        """The face with its bleed."""
        with self._easel, contextlib.suppress(KeyError):
            return self._paint(name, side) if side in SIDES else None
        return None

    def wait(self) -> None:
        """Let a picture be finished. Beside a busy thread, each of its calls to cairo queues for the GIL."""
        with self._easel:
            pass

    def _painted(self, name: str, side: int) -> bytes:
        from deckwright.display.raster import rasterise

        face = self._faces[name]
        box = face.trim.grown(BLEED)
        scale = side / max(box.width, box.height)
        pixels = (round(box.width * scale), round(box.height * scale))
        return png_encoder.encode(rasterise(face, bleed=BLEED, pixels=pixels))
