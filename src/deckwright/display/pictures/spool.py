"""Parks pixels that are slow to draw again in a temporary file, so that they take no memory."""

import mmap
import os
import tempfile
import threading
import weakref
from collections.abc import Callable
from functools import partial

from PIL import Image
from zlib_ng import zlib_ng

_WORTH_PARKING = 32_000  # bytes, packed


class PixelSpool:
    """Its file has no name, and goes with the last picture in it."""

    def __init__(self) -> None:
        self._file: _SpoolFile | None = None

    def park(self, image: Image.Image) -> Callable[[], Image.Image]:
        """What brings the image back."""
        mode, size, data = image.mode, image.size, zlib_ng.compress(image.tobytes(), 1)
        read = self._written(data)
        return lambda: Image.frombytes(mode, size, zlib_ng.decompress(read()))

    def _written(self, data: bytes) -> Callable[[], bytes]:
        if len(data) < _WORTH_PARKING:
            return lambda: data
        try:
            if not self._file or self._file.process != os.getpid():  # after a fork, it is the parent's
                self._file = _SpoolFile()
            return partial(self._file.read, self._file.append(data), len(data))
        except OSError:
            return lambda: data


class _SpoolFile:
    def __init__(self) -> None:
        self.process, self._lock = os.getpid(), threading.Lock()
        self._file = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
        weakref.finalize(self, self._file.close)

    def append(self, data: bytes) -> int:
        with self._lock:
            start = self._file.seek(0, os.SEEK_END)
            if self._file.write(data) != len(data):
                raise OSError("the disk is full")
            return start

    def read(self, start: int, length: int) -> bytes:
        """Through a map, since forked processes share the file's position."""
        with self._lock, mmap.mmap(self._file.fileno(), 0, access=mmap.ACCESS_READ) as whole:
            return whole[start : start + length]
