"""Keeps the pixels that were used last, up to a number of bytes."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

from PIL import Image

T = TypeVar("T", Image.Image, bytearray)
_MEBIBYTE = 1 << 20
_ALWAYS = 2  # however large: a card's own picture, and one that all cards share


class RecentPixels(Generic[T]):
    """A result must follow from its key alone. Threads may share this."""

    def __init__(self, mebibytes: int) -> None:
        self._most, self._lock = mebibytes * _MEBIBYTE, threading.Lock()
        self._kept: OrderedDict[Hashable, T] = OrderedDict()
        self._held = 0

    def get(self, key: Hashable, make: Callable[[], T]) -> T:
        with self._lock:
            if key in self._kept:
                self._kept.move_to_end(key)
                return self._kept[key]
        made = make()
        with self._lock:
            if key not in self._kept:
                self._kept[key] = made
                self._held += _bytes(made)
            while self._held > self._most and len(self._kept) > _ALWAYS:
                self._held -= _bytes(self._kept.popitem(last=False)[1])
        return made


class PixelStore:
    """What one run has decoded lately, and what it has made of that. One does not push out the other."""

    def __init__(self) -> None:
        self.decoded = RecentPixels[Image.Image](40)
        self.derived = RecentPixels[Image.Image](48)


def _bytes(pixels: Image.Image | bytearray) -> int:
    if isinstance(pixels, bytearray):
        return len(pixels)
    return pixels.width * pixels.height * (1 if pixels.mode == "L" else 4)
