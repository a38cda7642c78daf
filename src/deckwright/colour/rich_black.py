"""Tells an area, which a press fills with rich black, from a line or symbol, which must stay sharp."""

import math
from dataclasses import replace

from PIL import ImageFilter

from deckwright.display.face import BLACK, Shape, Stroke
from deckwright.display.raster import Rasteriser
from deckwright.units import INCH

_LENGTH, _THICKNESS = INCH / 4, INCH / 16  # the least that an area has of each
_SPAN = 5  # pixels to that thickness
_MOST_PIXELS = 600  # a side


def strokes_broadly(stroke: Stroke, scale: float) -> bool:
    return stroke.width * scale >= _THICKNESS


def fills_broadly(shape: Shape, scale: float, rasteriser: Rasteriser) -> bool:
    """The shape is drawn to see, since the bounds of a hairline frame are as large as a ground's."""
    fill = replace(shape, fill=BLACK, stroke=None)
    box = fill.bounds
    if (
        not box
        or max(box.width, box.height) * scale < _LENGTH
        or min(box.width, box.height) * scale < _THICKNESS
    ):
        return False
    pixel = _THICKNESS / _SPAN / scale
    box = box.grown(pixel)
    width, height = (min(math.ceil(side / pixel), _MOST_PIXELS) for side in (box.width, box.height))
    cover = rasteriser.items([fill], box, (width, height), alpha=True).getchannel("A")
    return any(cover.filter(ImageFilter.BoxBlur(_SPAN // 2)).histogram()[250:])
