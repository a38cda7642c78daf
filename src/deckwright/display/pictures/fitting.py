"""Turns items into the same items, with each picture cropped to what shows and no finer than is needed.

Nothing is decoded here. A fitted bitmap's digest is its recipe, so pictures placed alike are stored once.
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple
from weakref import WeakKeyDictionary

from PIL import Image

from deckwright.display.bitmaps import Bitmap
from deckwright.display.face import Clip, Group, Item, Picture
from deckwright.game.model import PressSettings
from deckwright.geometry import Box, Matrix, compose, extent, inverse, magnification, scaling, translation
from deckwright.units import DPI, INCH

_ENOUGH_DPI = 450  # line art is halved for as long as it keeps this
_MARGIN = 2  # pixels kept around what shows, for those who smooth a picture's edge
_WORTH_CROPPING = 0.8  # a picture that need not be resampled stays whole if more than this share shows
_LARGE = 200  # pixels a side, in the output
_SLACK = 1e-3  # of a pixel, for the error of floats


class PictureNeeds(NamedTuple):
    """What an output needs of pictures."""

    dpi: float = DPI  # the most that a painting keeps
    lossy: bool = True  # whether paintings become JPEG
    halves_line_art: bool = False  # where it has many times the pixels that a press can print
    paintings_only: bool = False  # the output resamples line art itself


def picture_needs(press: PressSettings) -> PictureNeeds:
    return PictureNeeds(press.dpi, press.pictures == "jpeg")


class _View(NamedTuple):
    """How items lie in the output, measured in the pixels that a painting may have there."""

    matrix: Matrix
    window: Box  # what shows
    thumbnail: bool = False


class PictureFitter:
    """Items that faces share stay shared. Threads may share this."""

    def __init__(self, needs: PictureNeeds) -> None:
        self._needs = needs
        self._known: WeakKeyDictionary[Item, dict[_View, tuple[Item, ...] | None]] = WeakKeyDictionary()

    def items(self, items: Sequence[Item], window: Box, scale: float = 1.0) -> tuple[Item, ...]:
        """Only `window` shows, and it is magnified by `scale` in print."""
        density = scale * self._needs.dpi / INCH
        return self.for_pixels(items, window, (window.width * density, window.height * density))

    def for_pixels(self, items: Sequence[Item], window: Box, pixels: tuple[float, float]) -> tuple[Item, ...]:
        """For an image of `window` that has this many pixels."""
        stretch = scaling(pixels[0] / window.width, pixels[1] / window.height)
        matrix = compose(stretch, translation(-window.left, -window.top))
        return self._items(items, _View(matrix, Box(0.0, 0.0, *pixels)))

    def _items(self, items: Sequence[Item], view: _View) -> tuple[Item, ...]:
        fitted: list[Item] = []
        for item in items:
            if not (isinstance(item, Picture) or (isinstance(item, Group) and item.holds_picture)):
                fitted.append(item)
            elif shown := item.bounds and item.bounds.transformed(view.matrix).overlap(view.window):
                fitted += self._item(item, view, shown)
        return tuple(fitted)

    def _item(self, item: Picture | Group, view: _View, shown: Box) -> tuple[Item, ...]:
        if isinstance(item, Group) and item.thumbnail:  # stored once for each size, wherever it lies
            scale = round(max(math.hypot(*view.matrix[:2]), math.hypot(*view.matrix[2:4])), 6)
            assert item.bounds
            view = _View(scaling(scale), item.bounds.transformed(scaling(scale)), thumbnail=True)
        known = self._known.setdefault(item, {})
        if view not in known:
            made = self._group(item, view) if isinstance(item, Group) else self._picture(item, view, shown)
            # An entry that held its own key would never go.
            known[view] = None if made is item else (made,) if made else ()
        found = known[view]
        return (item,) if found is None else found

    def _group(self, group: Group, view: _View) -> Item | None:
        matrix, window = compose(view.matrix, group.matrix), view.window
        if group.clip:
            box = extent(group.clip.outline)
            if not (inside := box and box.transformed(matrix).grown(_MARGIN).overlap(window)):
                return None
            window = inside
        items = self._items(group.items, _View(matrix, window, view.thumbnail))
        return group if items == tuple(group.items) else replace(group, items=items)

    def _picture(self, picture: Picture, view: _View, shown: Box) -> Item | None:
        bitmap, bounds = picture.bitmap, picture.bounds
        if self._needs.paintings_only and not bitmap.painting:
            return picture
        width, height = bitmap.size
        matrix = compose(view.matrix, picture.placing)  # from the bitmap's pixels to the output's
        if not magnification(matrix):
            return None
        if not (part := shown.transformed(inverse(matrix)).overlap(Box(0, 0, width, height))):
            return None
        across, down = math.hypot(*matrix[:2]), math.hypot(*matrix[2:4])
        if not bitmap.painting:
            halves = self._needs.halves_line_art or view.thumbnail
            fitted, box = _cropped(
                bitmap, part, _halving(self._needs.dpi / max(across, down)) if halves else 1
            )
        elif width * across + 1 >= width and height * down + 1 >= height:
            fitted, box = _cropped(bitmap, part, 1)
        elif _lies_on_grid(matrix, shown):
            return self._on_grid(picture, matrix, shown)
        else:
            size = (max(round(part.width * min(across, 1)), 1), max(round(part.height * min(down, 1)), 1))
            fitted, box = _resampled(bitmap, part, size), part
        return self._placed(picture, fitted, bounds if fitted is bitmap else box.transformed(picture.placing))

    def _on_grid(self, picture: Picture, matrix: Matrix, shown: Box) -> Item:
        """With the output's own pixels, so that images and flattened patches take them as they are."""
        cells = _whole(shown, 1)
        part = cells.transformed(inverse(matrix))
        size = (int(cells.width), int(cells.height))
        fitted = _resampled(picture.bitmap, part, size if abs(matrix[0]) > abs(matrix[1]) else size[::-1])
        placed = self._placed(picture, fitted, part.transformed(picture.placing))
        if Box(0, 0, *picture.bitmap.size).contains(part, _SLACK):
            return placed
        return Group((placed,), clip=Clip(picture.bounds.outline()))

    def _placed(self, picture: Picture, bitmap: Bitmap, bounds: Box) -> Picture:
        bitmap = bitmap.as_lossy() if bitmap.painting and self._needs.lossy else bitmap
        return picture if bitmap is picture.bitmap else Picture(bitmap, bounds, picture.where)


def _lies_on_grid(matrix: Matrix, shown: Box) -> bool:
    """A small picture is left off the grid, so that it is stored once wherever it lies."""
    a, b, c, d = map(abs, matrix[:4])
    square = min(b + c, a + d) < 1e-9
    return square and max(a, b, c, d) <= 1 and min(shown.width, shown.height) >= _LARGE


def _halving(dpi: float) -> int:
    """By how much to divide the sides of line art."""
    return 1 << max(int(dpi / _ENOUGH_DPI + 1e-9).bit_length() - 1, 0)


def _whole(box: Box, step: int) -> Box:
    """Grown to multiples of `step`."""
    starts = (step * math.floor(side / step + _SLACK) for side in box[:2])
    return Box(*starts, *(step * math.ceil(side / step - _SLACK) for side in box[2:]))


def _cropped(bitmap: Bitmap, part: Box, reduction: int) -> tuple[Bitmap, Box]:
    """Whole pixels around `part`, each the mean of `reduction` by `reduction`, and the box that they fill."""
    whole = Box(0, 0, *bitmap.size)
    box = _whole(part.grown(_MARGIN * reduction), reduction).overlap(whole) or whole
    # Stored without loss, a part of a JPEG file would be larger than all of it.
    as_it_is = bitmap.jpeg and not bitmap.painting and reduction == 1
    if as_it_is or box.width * box.height > _WORTH_CROPPING * whole.width * whole.height:
        box = whole
    if box == whole and reduction == 1:
        return bitmap, whole
    left, top, right, bottom = map(int, box)
    size = (math.ceil(box.width / reduction), math.ceil(box.height / reduction))

    def crop(image: Image.Image) -> Image.Image:
        return image.crop((left, top, right, bottom)).reduce(reduction)

    return bitmap.derived(("crop", left, top, right, bottom, reduction), crop, size), box


def _resampled(bitmap: Bitmap, part: Box, size: tuple[int, int]) -> Bitmap:
    part = Box(*(round(side, 3) + 0.0 for side in part))
    return bitmap.derived(("resample", part, size), partial(_resample, part=part, size=size), size)


def _resample(image: Image.Image, part: Box, size: tuple[int, int]) -> Image.Image:
    """`part` may pass the image's edge by less than a pixel of the result, which then repeats the next."""
    across, down = part.width / size[0], part.height / size[1]
    left, top = int(part.left < -_SLACK), int(part.top < -_SLACK)
    right, bottom = int(part.right > image.width + _SLACK), int(part.bottom > image.height + _SLACK)
    box = (
        max(part.left + left * across, 0),
        max(part.top + top * down, 0),
        min(part.right - right * across, image.width),
        min(part.bottom - bottom * down, image.height),
    )
    inner = image.resize(
        (size[0] - left - right, size[1] - top - bottom), Image.Resampling.BICUBIC, box, reducing_gap=2
    )
    if inner.size == size:
        return inner
    padded = inner.resize(size, Image.Resampling.NEAREST)
    padded.paste(inner, (left, top))
    return padded
