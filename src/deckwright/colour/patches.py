"""The opaque pixels that stand in for what is see-through, and the paintings that they hide."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from PIL import Image

from deckwright.colour.palette import Palette
from deckwright.display.bitmaps import Bitmap, recipe_digest
from deckwright.display.digest import Digests
from deckwright.display.face import Colour, Glyphs, Group, Item, Paint, Picture, Shape, leaves
from deckwright.display.jpeg_encoder import BLOCK
from deckwright.display.pictures.fitting import PictureNeeds
from deckwright.display.raster import Rasteriser
from deckwright.geometry import IDENTITY, Box, Matrix, compose, inverse, magnification
from deckwright.units import DPI, INCH

_MOST_FINE_PIXELS = 4_000_000  # a larger patch is drawn at print resolution, not at twice that
_PAINTED = 0.2  # a patch is a painting if paintings fill this share of it
_HOLE_STEP = 4 * BLOCK  # holes that are nearly alike become the same
_WORTH_A_HOLE = 0.1  # of a painting


@dataclass(frozen=True, eq=False)
class Patch(Bitmap):
    """Flattened pixels. They are drawn when needed, so that a deck of patches fits in memory."""

    items: tuple[Item, ...] = ()

    def colours(self, palette: Palette) -> list[tuple[Colour, bool]]:
        """Each opaque flat colour, and whether it covers a broad area anywhere."""
        uses: list[tuple[Paint | None, bool]] = []
        for item, matrix in leaves(self.items):
            if isinstance(item, Glyphs):
                uses.append((item.fill, False))
            elif isinstance(item, Shape):
                scale = magnification(matrix)
                uses.append((item.fill, palette.is_broad(item, scale)))
                if item.stroke:
                    uses.append((item.stroke.paint, palette.is_broad_line(item.stroke, scale)))
        broad = {paint for paint, is_broad in uses if is_broad}
        flat = dict.fromkeys(paint for paint, _ in uses if isinstance(paint, Colour) and paint.alpha == 1)
        return [(colour, colour in broad) for colour in flat]


class PatchMaker:
    """A patch's digest comes from all that it draws."""

    def __init__(self, rasteriser: Rasteriser, needs: PictureNeeds) -> None:
        self._rasteriser, self._needs, self._digests = rasteriser, needs, Digests(places=9)
        self.painted_dpi = max(needs.dpi, DPI)  # a patch may hold vector art too

    def patch(self, items: tuple[Item, ...], box: Box) -> Patch:
        drawn = [item for item, _ in leaves(items)]
        pictures = [item.bitmap for item in drawn if isinstance(item, Picture)]
        size = _size(box, DPI)
        if any(bitmap.painting for bitmap in pictures):
            size = _size(box, self.painted_dpi)
        elif not pictures and 4 * math.prod(size) <= _MOST_FINE_PIXELS:
            size = (2 * size[0], 2 * size[1])
        lettered = any(isinstance(item, Glyphs) for item in drawn)
        painted = _painted_area(items, box) >= _PAINTED * box.width * box.height
        lossy = self._needs.lossy and painted and not lettered
        digest = recipe_digest([self._digests.of(item) for item in items], box, size, lossy)
        load = partial(self._rasteriser.items, items, box, size)
        return Patch(load, size, "RGB", digest, lossy=lossy, items=items)


def hollowed(item: Item, hidden: Sequence[Box], matrix: Matrix = IDENTITY) -> Item:
    """With its paintings blank well inside the `hidden` boxes, since blank pixels take no room."""
    if isinstance(item, Group) and item.holds_picture:
        items = tuple(hollowed(inner, hidden, compose(matrix, item.matrix)) for inner in item.items)
        return item if items == tuple(item.items) else replace(item, items=items)
    if not (isinstance(item, Picture) and item.bitmap.painting):
        return item
    to_pixels = inverse(compose(matrix, item.placing))
    a, b, c, d = map(abs, to_pixels[:4])
    if min(b + c, a + d) > 1e-9:  # it is tilted
        return item
    whole = Box(0, 0, *item.bitmap.size)
    inside = (_inside(box.transformed(to_pixels)).overlap(whole) for box in hidden)
    least = _WORTH_A_HOLE * whole.width * whole.height
    if not (holes := [box for box in inside if box and box.width * box.height >= least]):
        return item

    def blank(image: Image.Image) -> Image.Image:
        image = image.copy()
        for left, top, right, bottom in holes:
            image.paste("white", (int(left), int(top), int(right), int(bottom)))
        return image

    return replace(item, bitmap=item.bitmap.derived(("hollow", holes), blank))


def _painted_area(items: Sequence[Item], window: Box, matrix: Matrix = IDENTITY) -> float:
    """Of the paintings' boxes in `window`. One that is faint or blended only tints the art under it."""
    area = 0.0
    for item in items:
        if isinstance(item, Group) and item.holds_picture and item.opacity >= 0.5 and item.blend == "normal":
            area += _painted_area(item.items, window, compose(matrix, item.matrix))
        elif isinstance(item, Picture) and item.bitmap.painting:
            shown = item.bounds.transformed(matrix).overlap(window)
            area += shown.width * shown.height if shown else 0.0
    return area


def _inside(box: Box) -> Box:
    """Far enough in that no reader's smoothing brings the blank out."""
    box = box.grown(-BLOCK)
    starts = (_HOLE_STEP * math.ceil(side / _HOLE_STEP) for side in box[:2])
    return Box(*starts, *(_HOLE_STEP * math.floor(side / _HOLE_STEP) for side in box[2:]))


def _size(box: Box, dpi: float) -> tuple[int, int]:
    return max(round(box.width * dpi / INCH), 1), max(round(box.height * dpi / INCH), 1)
