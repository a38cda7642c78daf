"""Tells from the display list alone how far letters must stand out from what lies under them.

The answer is a floor, in grey levels of 255. Where it is high, as for nearly all text, nothing need be drawn.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple
from weakref import WeakKeyDictionary

from PIL import Image

from deckwright.display.bitmaps import Bitmap
from deckwright.display.face import Clip, Colour, Group, Item, Paint, Picture, Shape
from deckwright.geometry import Box, Outline, inverse
from deckwright.preflight.lettering import paint_of, run_of
from deckwright.preflight.placing import ItemSearch, Placed, flatten, points_along, subpaths

_THUMBNAIL = 128  # pixels along a picture's longer side

_Line = tuple[float, float, float, float]


class _Coat(NamedTuple):
    """What one item lays on a box: its darkest and lightest grey, and whether it lies on all of the box."""

    dark: float
    light: float
    alpha: float
    whole: bool


class Grounds:
    """Keeps what it has worked out about the shapes and pictures that cards share."""

    def __init__(self) -> None:
        self._lines: WeakKeyDictionary[Shape, list[_Line]] = WeakKeyDictionary()
        self._thumbnails: WeakKeyDictionary[Bitmap, Image.Image] = WeakKeyDictionary()
        self._clips: dict[Clip, list[_Line]] = {}
        self._veils = ItemSearch(_is_see_through)

    def may_veil(self, part: Placed) -> bool:
        """What is opaque hides letters or leaves them as they are. It cannot make them faint."""
        return bool(part.layers) or self._veils.finds(part.item)

    def least_contrast(
        self, letters: Placed, under: Sequence[Placed], over: Sequence[Placed], box: Box
    ) -> float:
        """For letters of this paint anywhere in `box`, between parts that are given in painting order."""
        if letters.blends:
            return 0.0
        dark, light = self._greys(under, box)
        ink = _coat(paint_of(letters.item), True)
        contrast = max(dark - ink.light, ink.dark - light, 0.0) * ink.alpha * letters.opacity
        for part in flatten(over, lambda part: self.may_veil(part) and part.touches(box)):
            for coat in self._coats(part, box):
                contrast *= 0.0 if part.blends else 1 - coat.alpha * part.opacity
        return contrast

    def _greys(self, parts: Sequence[Placed], box: Box) -> tuple[float, float]:
        """The darkest and the lightest that the paper can be under these parts."""
        dark = light = 255.0
        for coat in reversed(list(self._coats_that_show(parts, box))):
            darkest = dark + (coat.dark - dark) * coat.alpha
            lightest = light + (coat.light - light) * coat.alpha
            dark, light = (darkest, lightest) if coat.whole else (min(dark, darkest), max(light, lightest))
        return dark, light

    def _coats_that_show(self, parts: Sequence[Placed], box: Box) -> Iterator[_Coat]:
        """From the top down to the first that hides the rest."""
        for part in _from_the_top(parts, box):
            for coat in self._coats(part, box):
                if part.blends:
                    coat = _Coat(0.0, 255.0, 1.0, False)
                elif len(part.layers) == 1 and part.layers[0].items == (part.item,):
                    coat = coat._replace(alpha=coat.alpha * part.opacity)
                elif part.layers:
                    coat = coat._replace(whole=False)
                yield coat
                if coat.whole and coat.alpha == 1:
                    return

    def _coats(self, part: Placed, box: Box) -> Iterator[_Coat]:
        """As far as its clips let them through."""
        clipped = False
        for clip, matrix in part.clippers:
            lines = self._clips.get(clip) or self._clips.setdefault(clip, _lines(clip.outline))
            inner = box.transformed(inverse(matrix))
            if _crosses(lines, inner):
                clipped = True
            elif not _encloses(lines, inner, clip.even_odd):
                return
        for coat in self._unclipped_coats(part.item, box.transformed(inverse(part.matrix))):
            yield coat._replace(whole=False) if clipped else coat

    def _unclipped_coats(self, item: Item, box: Box) -> Iterator[_Coat]:
        """A stroke comes before its fill."""
        if isinstance(item, Picture):
            yield from self._picture_coat(item, box)
        elif not isinstance(item, Shape) or item.letters:
            yield _coat(paint_of(item), False)
        else:
            lines = self._lines.get(item) or self._lines.setdefault(item, _lines(item.outline))
            if item.stroke and _crosses(lines, box.grown(item.stroke.width / 2)):
                yield _coat(item.stroke.paint, False)
            if item.fill and ((partly := _crosses(lines, box)) or _encloses(lines, box, item.even_odd)):
                yield _coat(item.fill, not partly)

    def _picture_coat(self, picture: Picture, box: Box) -> Iterator[_Coat]:
        bitmap, bounds = picture.bitmap, picture.bounds
        if not (shared := box.overlap(bounds)):
            return
        if bitmap not in self._thumbnails:
            self._thumbnails[bitmap] = bitmap.image.reduce(math.ceil(max(bitmap.size) / _THUMBNAIL))
        small = self._thumbnails[bitmap]
        across, down = small.width / bounds.width, small.height / bounds.height
        left, top = (shared.left - bounds.left) * across, (shared.top - bounds.top) * down
        right = min(math.ceil(left + shared.width * across), small.width)
        bottom = min(math.ceil(top + shared.height * down), small.height)
        grey, alpha = (
            small.crop((min(int(left), right - 1), min(int(top), bottom - 1), right, bottom))
            .convert("LA")
            .split()
        )
        (dark, light), (clearest, densest) = _extremes(grey), _extremes(alpha)
        yield _Coat(dark, light, densest / 255, clearest == densest and bounds.contains(box))


def _extremes(band: Image.Image) -> tuple[int, int]:
    levels = band.tobytes()
    return min(levels), max(levels)


def _is_see_through(item: Item) -> bool:
    if isinstance(item, Group):
        return item.is_layer
    if isinstance(item, Picture):
        return item.bitmap.transparent
    if run_of(item) or not isinstance(item, Shape):
        return False
    return any(paint and paint.alpha < 1 for paint in (item.fill, item.stroke and item.stroke.paint))


def _from_the_top(parts: Sequence[Placed], box: Box) -> Iterator[Placed]:
    """The items that touch a box, the last drawn first. A group is opened only when it is reached."""
    for part in reversed(parts):
        if not part.touches(box):
            continue
        if isinstance(part.item, Group):
            yield from _from_the_top(list(part.children()), box)
        else:
            yield part


def _coat(paint: Paint, whole: bool) -> _Coat:
    colours = [paint] if isinstance(paint, Colour) else [colour for _, colour in paint.stops]
    greys = [255 * colour.grey().red for colour in colours]
    return _Coat(min(greys), max(greys), paint.alpha, whole)


def _lines(outline: Outline) -> list[_Line]:
    """A path as straight lines, with each of its parts closed."""
    rings = (list(points_along(part)) for part in subpaths(outline))
    return [(*a, *b) for ring in rings for a, b in pairwise([*ring, ring[0]])]


def _crosses(lines: list[_Line], box: Box) -> bool:
    """Whether the box around any line meets this one."""
    left, top, right, bottom = box
    for x0, y0, x1, y1 in lines:
        if (
            (y0 > top or y1 > top)
            and (y0 < bottom or y1 < bottom)
            and (x0 > left or x1 > left)
            and (x0 < right or x1 < right)
        ):
            return True
    return False


def _encloses(lines: list[_Line], box: Box, even_odd: bool) -> bool:
    """Whether a box that no line crosses lies inside them."""
    x, y = (box.left + box.right) / 2, (box.top + box.bottom) / 2
    turns = sum([1 if y1 > y0 else -1 for x0, y0, _, y1 in lines if (y0 > y) != (y1 > y) and x0 > x])
    return bool(turns % 2 if even_odd else turns)
