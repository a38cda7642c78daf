"""Draws the small region around a run of letters, to measure how far each word stands out in print.

The region is drawn once without the letters, and once flooded with their paint. The two differ as letters
and ground do, whatever gradients, layers and blends take part, and no smoothed edge dilutes the measure.
"""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate

from PIL import Image, ImageChops

from deckwright.display.face import BLACK, WHITE, Glyphs, Group, Item, Paint, Shape
from deckwright.display.raster import Rasteriser
from deckwright.geometry import Box, inverse, magnification
from deckwright.preflight.lettering import Lettering, paint_of
from deckwright.preflight.masks import marked
from deckwright.preflight.placing import Placed
from deckwright.units import Ink

_SCALE = 2.0  # pixels a point
_WIDEST = 800  # pixels
_LOST = 0.6  # a word counts as faint as this share of it is
_UNCOVERED = 0.1  # with less of it in sight, a word is hidden, not faint
# The eye reads by lightness. A change of hue helps less, and least between yellow and blue.
_BLUE_YELLOW, _RED_GREEN = 0.2, 0.5

Contrasts = dict[Ink, int]  # in grey levels of 255


def measure(
    letters: Lettering, beneath: Sequence[Lettering], items: Sequence[Item], rasteriser: Rasteriser
) -> list[Contrasts | None]:
    """For each word, or None where it is hidden. `beneath` are copies of it, which are not its ground."""
    part, region = letters.part, letters.part.item.bounds
    assert region
    scale = min(_SCALE * magnification(part.matrix), _WIDEST / max(region.width, region.height))
    pixels = math.ceil(region.width * scale), math.ceil(region.height * scale)
    region = Box(region.left, region.top, region.left + pixels[0] / scale, region.top + pixels[1] / scale)
    on_card = region.transformed(part.matrix)
    nearby = tuple(
        _redrawn(
            map(Placed, items),
            on_card,
            {copy.part.item: None for copy in beneath if copy.part.item is not part.item},
        )
    )

    def flooded(paint: Paint | None) -> Image.Image:
        flood = Shape(region.grown(1 / scale).outline(), paint)
        drawn = tuple(_redrawn(map(Placed, nearby), on_card, {part.item: flood}))
        return rasteriser.items([Group(drawn, inverse(part.matrix))], region, pixels)

    strokes = marked(rasteriser.items([_opaque(part.item)], region, pixels, alpha=True).getchannel("A"), 90)
    in_sight = ImageChops.darker(strokes, marked(ImageChops.difference(flooded(BLACK), flooded(WHITE)), 1))
    differences = _differences(flooded(paint_of(part.item)), flooded(None))
    words: list[Contrasts | None] = []
    for box in letters.word_boxes():
        left, top, right, bottom = box.transformed(
            (scale, 0, 0, scale, -region.left * scale, -region.top * scale)
        )
        crop = int(left) - 1, int(top) - 1, math.ceil(right) + 1, math.ceil(bottom) + 1
        seen = in_sight.crop(crop)
        if seen.histogram()[255] <= _UNCOVERED * strokes.crop(crop).histogram()[255]:
            words.append(None)
        else:
            words.append(
                {ink: _level(image.crop(crop).histogram(seen)) for ink, image in differences.items()}
            )
    return words


def _redrawn(parts: Iterable[Placed], box: Box, swaps: Mapping[Item, Item | None]) -> Iterator[Item]:
    """The items that touch a box, in their groups, with some swapped for others or for nothing."""
    for part in parts:
        if not part.touches(box):
            continue
        if isinstance(part.item, Group):
            yield replace(part.item, items=tuple(_redrawn(part.children(), box, swaps)))
        elif item := swaps.get(part.item, part.item):
            yield item


def _opaque(letters: Item) -> Item:
    assert isinstance(letters, Glyphs | Shape)
    if isinstance(letters, Shape) and letters.stroke:
        return replace(letters, stroke=letters.stroke._replace(paint=BLACK))
    return replace(letters, fill=BLACK)


def _differences(letters: Image.Image, ground: Image.Image) -> dict[Ink, Image.Image]:
    """The first band of YCbCr is the grey that one ink prints."""
    grey, blue, red = ImageChops.difference(letters.convert("YCbCr"), ground.convert("YCbCr")).split()
    hue = ImageChops.lighter(
        blue.point(lambda level: level * _BLUE_YELLOW), red.point(lambda level: level * _RED_GREEN)
    )
    return {"colour": ImageChops.lighter(grey, hue), "bw": grey}


def _level(counts: list[int]) -> int:
    enough = _LOST * sum(counts)
    return next(level for level, below in enumerate(accumulate(counts)) if below >= enough)
