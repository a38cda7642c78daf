"""Turns a shape and the size that was typed for it into the size of the box around its trim."""

import math
from typing import Literal

from deckwright.units import Size

TileShape = Literal["rect", "square", "round", "hex", "triangle"]
ComponentShape = Literal["round", "square", "rect", "hex", "triangle", "standee", "die"]
Orientation = Literal["portrait", "landscape"]

_RISE = math.sqrt(3) / 2  # of a regular hexagon or triangle, for a width of 1
_STANDEE_RISE = 2.25
_ROUNDING = 0.03  # shops list a hexagon of 2 x 1.732 inches as 2 x 1.75
_MEASURES = {"hex": "from corner to corner", "triangle": "along a side"}


def trim_of(shape: str, given: Size | float, orientation: Orientation | None = None) -> Size:
    """One length is how far across it is. Raises ValueError("what is wrong; the remedy")."""
    rise = _RISE if shape in ("hex", "triangle") else _STANDEE_RISE if shape == "standee" else 1.0
    if not isinstance(given, Size):
        size = Size(given, given * rise)
    elif shape in ("rect", "standee"):
        size = given
    elif abs(min(given) / max(given) - rise) < _ROUNDING * (rise < 1) + 1e-3:
        size = Size(max(given), max(given) * rise)
        size = size.turned() if shape == "hex" and not given.landscape else size
    else:
        measure = _MEASURES.get(shape, "across")
        raise ValueError(
            f"the shape `{shape}` cannot be {given}; give one length, {measure}, or write `shape: rect`"
        )
    if orientation and shape == "triangle":
        raise ValueError("a triangle always points up; delete its `orientation`")
    if orientation:
        return size.upright().turned() if orientation == "landscape" else size.upright()
    return size
