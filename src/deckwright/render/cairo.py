"""Loads cairo, the one system library, or says how to get it."""

from __future__ import annotations

import ctypes.util
import sys

from deckwright.findings import Problem, error

# cairocffi asks for three names, and on Linux each question runs ldconfig or a compiler. With no answer it
# loads libcairo.so.2, which is what they would have found.
_find_library = ctypes.util.find_library
try:
    if sys.platform == "linux":
        ctypes.util.find_library = lambda name: None
    import cairocffi
except OSError as fault:
    raise Problem(
        error(
            "no-cairo",
            "the cairo graphics library is not installed",
            hint="run `sudo apt install libcairo2` (Debian, Ubuntu), `sudo dnf install cairo` (Fedora) or "
            "`brew install cairo` (macOS); or on any system, Windows too, use `pixi run build`",
        )
    ) from fault
finally:
    ctypes.util.find_library = _find_library
cairocffi.find_library = _find_library  # for the other libraries that it can load

__all__ = ["cairocffi"]
