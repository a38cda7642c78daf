"""Loads cairo, the one system library, or says how to get it. All use of cairo's C interface is here."""

import os
import struct
import sys
from collections.abc import Iterable
from typing import Any

from deckwright.findings import Problem, error
from deckwright.geometry import Outline

# Python's usual folders, and then those of Homebrew on Apple silicon and of MacPorts.
MAC_FOLDERS = ("~/lib", "/usr/local/lib", "/usr/lib", "/opt/homebrew/lib", "/opt/local/lib")


def look_in(folders: Iterable[str]) -> None:
    """On macOS, `ctypes` reads this variable each time that it looks for a library."""
    given = os.environ.get("DYLD_FALLBACK_LIBRARY_PATH", "").split(":")
    every = dict.fromkeys(filter(None, [*given, *map(os.path.expanduser, folders)]))
    os.environ["DYLD_FALLBACK_LIBRARY_PATH"] = ":".join(every)


if sys.platform == "darwin":
    look_in(MAC_FOLDERS)
try:
    import cairocffi
except OSError as fault:
    hint = (
        "run `sudo apt install libcairo2` (Debian, Ubuntu), `sudo dnf install cairo` (Fedora) or "
        "`brew install cairo` (macOS); on Windows, use Deckwright's zip, or `pixi run build`"
    )
    raise Problem(error("no-cairo", "the cairo graphics library is not installed", hint=hint)) from fault

__all__ = ["CairoPath", "cairocffi"]

_VERBS = {
    "M": cairocffi.PATH_MOVE_TO,
    "L": cairocffi.PATH_LINE_TO,
    "C": cairocffi.PATH_CURVE_TO,
    "Z": cairocffi.PATH_CLOSE_PATH,
}


class CairoPath:
    """An outline in cairo's own memory layout. `Context.append_path` would convert it at every use."""

    def __init__(self, outline: Outline) -> None:
        data = b"".join(
            struct.pack(f"ii8x{len(points)}d", _VERBS[verb], len(points) // 2 + 1, *points)
            for verb, points in outline
        )
        self._data = cairocffi.ffi.from_buffer("cairo_path_data_t *", data)
        self._path = cairocffi.ffi.new("cairo_path_t *", {"data": self._data, "num_data": len(data) // 16})

    def add_to(self, context: Any) -> None:
        cairocffi.cairo.cairo_append_path(context._pointer, self._path)
