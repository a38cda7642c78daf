"""Loads cairo, the one system library, or says how to get it.

A plain `import cairocffi` takes as long as drawing 200 cards. It searches for the library, and parses the
declarations of some 380 functions. Here it does only what drawing needs, and stays whole for other callers.
"""

from __future__ import annotations

import ctypes.util
import re
import sys
from typing import Any

from cffi import FFI

from deckwright.findings import Problem, error

_FUNCTION = re.compile(r"^(?!typedef)\w[\w *]*\s(cairo_\w+) ?\([^;]*\);", re.MULTILINE)
# What `raster` calls. A function that is missing here costs time, and nothing else.
_DRAWING = re.compile(
    r"cairo_(create|destroy|status|save|restore|translate|scale|transform|user_to_device_distance"
    r"|push_group|pop_group_to_source|append_path|new_path|rectangle|clip|get_source"
    r"|(fill|stroke)(_preserve)?|paint(_with_alpha)?"
    r"|set_(source(_rgba?|_surface)?|operator|fill_rule|line_\w+|miter_limit|dash)"
    r"|matrix_(init|invert)|format_stride_for_width|image_surface_(create(_for_data)?|get_\w+)"
    r"|surface_(destroy|status|flush|set_user_data)"
    r"|pattern_(create_(linear|radial)|add_color_stop_rgba|set_(matrix|extend)"
    r"|get_type|reference|destroy|status))"
)

_find_library, _cdef = ctypes.util.find_library, FFI.cdef
_put_off: list[str] = []


def _kept_or_put_off(declaration: re.Match[str]) -> str:
    if _DRAWING.fullmatch(declaration[1]):
        return declaration[0]
    _put_off.append(declaration[0])
    return ""


def _declare_for_drawing(ffi: FFI, source: str, **options: Any) -> None:
    _cdef(ffi, _FUNCTION.sub(_kept_or_put_off, source), **options)


def _function(library: object, name: str) -> Any:
    """One of cairo's functions. The first that was put off brings all the others."""
    try:
        return _look_up(library, name)
    except AttributeError:
        cairocffi.ffi.cdef("\n".join(_put_off), override=True)
        _put_off.clear()
        return _look_up(library, name)


try:
    # On Linux each search runs ldconfig or a compiler. With no answer cairocffi loads libcairo.so.2, which
    # is what they would have found.
    if sys.platform == "linux":
        ctypes.util.find_library = lambda name: None
    FFI.cdef = _declare_for_drawing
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
    ctypes.util.find_library, FFI.cdef = _find_library, _cdef
cairocffi.find_library = _find_library  # for the other libraries that it can load
_look_up = type(cairocffi.cairo).__getattr__
type(cairocffi.cairo).__getattr__ = _function

__all__ = ["cairocffi"]
