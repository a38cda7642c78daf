"""Turns a face with transparency into opaque items, keeping as much of it vector as it can.

What is see-through over one flat colour becomes the colour that it shows. Anything else see-through
is drawn, with all that lies under it, into an opaque patch of pixels.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from PIL import Image, ImageChops

from deckwright.colour.patches import PatchMaker, hollowed
from deckwright.display.face import Colour, Face, Glyphs, Group, Item, Picture, Shape, Stroke, leaves
from deckwright.display.pictures.fitting import PictureNeeds
from deckwright.display.raster import Rasteriser
from deckwright.geometry import IDENTITY, Box, magnification, union
from deckwright.units import BLEED, DPI, INCH

_PIXEL = INCH / DPI
_MOST_TRIES = 200  # with more see-through parts than this, none is tried as a flat colour
_MOST_PATCHES = 24  # more than this on a face become one


class _Layer(NamedTuple):
    """An item, inside copies of the groups that place and clip it."""

    whole: Item
    core: Item
    box: Box  # on the face


class Flattener:
    """Faces that share layers share their patches too."""

    def __init__(self, rasteriser: Rasteriser, needs: PictureNeeds) -> None:
        self._rasteriser, self._maker = rasteriser, PatchMaker(rasteriser, needs)
        self.flattened: dict[Face, bool] = {}  # each face with a patch, and whether text went into it
        self._see_through: dict[Item, bool] = {}
        self._reaches: dict[Item, Box | None] = {}
        self._has_text: dict[Item, bool] = {}
        self._wrapped: dict[tuple[object, ...], Group] = {}
        self._solids: dict[tuple[Item, tuple[Item, ...]], Item | None] = {}
        self._patches: dict[tuple[tuple[Item, ...], Box], Picture] = {}

    def items(self, face: Face, fitted: tuple[Item, ...]) -> tuple[Item, ...]:
        """`fitted` are the face's items, with their pictures fitted to the press."""
        if not any(map(self._is_see_through, fitted)):
            return fitted
        page = face.trim.grown(BLEED)
        layers = [
            _Layer(whole, core, box)
            for whole, core in self._split(fitted)
            if (box := self._reach(whole)) and (box := box.overlap(page)) and not _is_invisible(core)
        ]
        if sum(self._is_see_through(layer.core) for layer in layers) <= _MOST_TRIES:
            for index, layer in enumerate(layers):
                if self._is_see_through(layer.core):
                    layers[index] = self._solid(layer, layers[:index])

        # From the top down: what nothing see-through or already buried lies on can go over the patches.
        buried: list[_Layer] = []
        raised: list[Item] = []
        for layer in reversed(layers):
            if self._is_see_through(layer.core) or self._covered(layer, buried):
                buried.append(layer)
            else:
                raised.append(layer.whole)
        buried.reverse()

        sheer = [layer for layer in buried if self._is_see_through(layer.core)]
        pixel = INCH / self._maker.painted_dpi if _holds_painting(fitted) else _PIXEL
        areas = _merged([_snapped(layer.box, page, pixel) for layer in sheer])
        if areas:
            self.flattened[face] = any(
                self._holds_text(layer.core) and any(map(layer.box.overlap, areas)) for layer in buried
            )
        # A panel is the layout's, and alike on its cards. Holes under each card's own cut-out or words
        # would make a shared background differ from card to card.
        panels = [layer.box for layer in sheer if _is_panel(layer.core)]
        showing = [
            hollowed(layer.whole, panels)
            for layer in buried
            if not any(area.contains(layer.box, 1e-6) for area in areas)
        ]
        return (*showing, *(self._patch(buried, area) for area in areas), *reversed(raised))

    def _reach(self, item: Item) -> Box | None:
        """Its bounds, with room for soft edges, mitres and square caps."""
        if item not in self._reaches:
            tips = [
                leaf.stroke.width * magnification(matrix) * _tip(leaf.stroke)
                for leaf, matrix in leaves((item,))
                if isinstance(leaf, Shape) and leaf.stroke
            ]
            self._reaches[item] = item.bounds and item.bounds.grown(max(tips, default=0.0) + _PIXEL)
        return self._reaches[item]

    def _covered(self, layer: _Layer, above: Sequence[_Layer]) -> bool:
        """Text is judged by its letters, since a frame with a hole has a box that covers everything."""
        others = (other.whole for other in above if other.box.overlap(layer.box))
        if not isinstance(layer.core, Glyphs):
            return any(others)
        if not (cover := tuple(others)):
            return False
        letters, paint = (
            self._rasteriser.items(items, layer.box, _pixels(layer.box), alpha=True).getchannel("A")
            for items in ([layer.whole], cover)
        )
        return ImageChops.darker(letters, paint).point([0] * 3 + [255] * 253).getbbox() is not None

    def _is_see_through(self, item: Item) -> bool:
        if isinstance(item, Glyphs):
            return item.fill.alpha < 1
        if isinstance(item, Picture):
            return item.bitmap.transparent
        if isinstance(item, Shape):
            return any(paint and paint.alpha < 1 for paint in (item.fill, item.stroke and item.stroke.paint))
        if item not in self._see_through:
            self._see_through[item] = item.is_layer or any(map(self._is_see_through, item.items))
        return self._see_through[item]

    def _holds_text(self, item: Item) -> bool:
        if not isinstance(item, Group):
            return isinstance(item, Glyphs)
        if item not in self._has_text:
            self._has_text[item] = any(map(self._holds_text, item.items))
        return self._has_text[item]

    def _split(self, items: Sequence[Item]) -> Iterator[tuple[Item, Item]]:
        """Open each group that holds text or transparency, unless it is itself see-through."""
        for item in items:
            opens = self._holds_text(item) or self._is_see_through(item)
            if isinstance(item, Group) and opens and not item.is_layer:
                yield from ((self._wrap(item, whole), core) for whole, core in self._split(item.items))
            else:
                yield item, item

    def _wrap(self, group: Group, item: Item) -> Item:
        if group.matrix == IDENTITY and not group.clip:
            return item
        key = (item, group.matrix, group.clip)
        return self._wrapped.get(key) or self._wrapped.setdefault(
            key, Group((item,), group.matrix, group.clip)
        )

    def _solid(self, layer: _Layer, below: Sequence[_Layer]) -> _Layer:
        """The layer in opaque colours, if it can look the same that way."""
        if not (tint := _tint(layer.core)):
            return layer
        ground = tuple(other.whole for other in below if other.box.overlap(layer.box))
        key = (layer.whole, ground)
        if key not in self._solids:
            behind = _one_colour(self._rasteriser.items(ground, layer.box, _pixels(layer.box)))
            self._solids[key] = behind and _recoloured(layer.whole, _over(tint, behind))
        solid = self._solids[key]
        return _Layer(solid, next(leaves((solid,)))[0], layer.box) if solid else layer

    def _patch(self, layers: Sequence[_Layer], area: Box) -> Picture:
        key = (tuple(layer.whole for layer in layers if layer.box.overlap(area)), area)
        if key not in self._patches:
            self._patches[key] = Picture(self._maker.patch(*key), area)
        return self._patches[key]


def _is_invisible(item: Item) -> bool:
    tint = _tint(item)
    return tint is not None and tint.alpha == 0


def _holds_painting(items: Sequence[Item]) -> bool:
    return any(isinstance(leaf, Picture) and leaf.bitmap.painting for leaf, _ in leaves(items))


def _is_panel(item: Item) -> bool:
    return not (_holds_painting([item]) or any(isinstance(leaf, Glyphs) for leaf, _ in leaves([item])))


def _tip(stroke: Stroke) -> float:
    """How far a line's corners and ends may pass its bounds, in widths."""
    return max(stroke.miter_limit / 2 - 0.5 if stroke.join == "miter" else 0.0, 0.25)


def _tint(item: Item) -> Colour | None:
    """The one colour that an item paints, if it paints no spot twice."""
    if isinstance(item, Group):
        tint = _tint(item.items[0]) if len(item.items) == 1 and item.blend == "normal" else None
        return tint and tint._replace(alpha=tint.alpha * item.opacity)
    if isinstance(item, Picture) or (isinstance(item, Shape) and item.fill and item.stroke):
        return None
    paint = item.stroke.paint if isinstance(item, Shape) and item.stroke else item.fill
    return paint if isinstance(paint, Colour) else None


def _over(tint: Colour, ground: Colour) -> Colour:
    return Colour(
        *(top * tint.alpha + low * (1 - tint.alpha) for top, low in zip(tint[:3], ground[:3], strict=True))
    )


def _recoloured(item: Item, colour: Colour) -> Item:
    if isinstance(item, Group):
        return replace(item, items=(_recoloured(item.items[0], colour),), opacity=1.0, shared=False)
    if isinstance(item, Shape) and item.stroke:
        return replace(item, stroke=item.stroke._replace(paint=colour))
    assert not isinstance(item, Picture)
    return replace(item, fill=colour)


def _pixels(box: Box) -> tuple[int, int]:
    return math.ceil(box.width / _PIXEL), math.ceil(box.height / _PIXEL)


def _one_colour(image: Image.Image) -> Colour | None:
    found = image.getcolors(1)
    if not found:
        return None
    pixel = found[0][1]
    assert isinstance(pixel, tuple)
    return Colour(*(channel / 255 for channel in pixel))


def _snapped(box: Box, page: Box, pixel: float) -> Box:
    """Grown to whole pixels of the page."""
    sides = zip(box, page[:2] * 2, (math.floor, math.floor, math.ceil, math.ceil), strict=True)
    return Box(*(start + pixel * whole(round((side - start) / pixel, 6)) for side, start, whole in sides))


def _merged(boxes: list[Box]) -> list[Box]:
    """Boxes that cover these, and do not overlap."""
    apart: list[Box] = []
    for box in boxes:
        while touching := [other for other in apart if other.overlap(box)]:
            apart = [other for other in apart if other not in touching]
            box = union([box, *touching]) or box
        apart.append(box)
        if len(apart) > _MOST_PATCHES:
            return [union(boxes) or box]
    return apart
