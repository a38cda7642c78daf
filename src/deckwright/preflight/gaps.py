"""Turns a face into a warning of the bare paper that moved, shrunk or turned full-bleed art leaves.

A white border or margin is told from a slip by the art: one solid sheet, about as large as the piece, that
runs off it at one edge at least, and beside which nothing is written.
"""

import math
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from itertools import groupby, islice
from typing import NamedTuple

from PIL import Image, ImageChops

from deckwright.display.face import Face, Glyphs, Group, Picture, leaves
from deckwright.display.raster import Rasteriser
from deckwright.geometry import Box, inverse, union
from deckwright.pieces.cuts import Cut
from deckwright.preflight.bleed import ENOUGH, FAINTEST, PAST_THE_TRIM, REACH, RIM, edges_named, short_bleed
from deckwright.preflight.flaw import Flaw
from deckwright.preflight.masks import marked
from deckwright.preflight.placing import Placed
from deckwright.units import MM

_LARGEST = 1.6  # times the piece; a shape that is larger still was not drawn to fit it
_SAME_SHAPE = 0.03
_STEEPEST = math.radians(20)  # a shape that is turned further is a diagonal or a diamond
_DEEPEST = 0.25  # of the piece; more bare paper is a panel
_SLIVER = 13.5  # points; no margin of a design is so narrow at just one edge
_EVEN_SLIVER = 2 * MM  # nor so narrow at two opposite ones
_SQUARE = 1e-3  # radians
_OPPOSITES = (("top", "bottom"), ("left", "right"))
_START = ENOUGH - 0.5  # points outside the trim, where a ray starts
_STEP = 0.25  # points along a ray
_RAYS = 40  # an edge
_PIXELS = 400  # along the longer side


class _Ray(NamedTuple):
    """A line from the edge of the bleed into the piece."""

    edge: str
    x: float
    y: float
    dx: float
    dy: float

    def at(self, distance: float) -> tuple[float, float]:
        return self.x + self.dx * distance, self.y + self.dy * distance


class _Mask:
    """Says which points of a piece are white in a picture of it."""

    def __init__(self, image: Image.Image, box: Box) -> None:
        self._image, self._box = image, box

    def has(self, x: float, y: float) -> bool:
        (width, height), box = self._image.size, self._box
        return bool(
            self._image.getpixel(
                (int((x - box.left) * width / box.width), int((y - box.top) * height / box.height))
            )
        )

    def entry(self, ray: _Ray, inside: float) -> float:
        """How far along a ray the white starts, given a distance at which it is white."""
        steps = range(math.ceil(inside / _STEP))
        return _STEP * bisect_left(steps, True, key=lambda step: self.has(*ray.at(step * _STEP)))


class GapCheck:
    """Bounds say which art may leave a gap. Only a face that has some is drawn."""

    def __init__(self, rasteriser: Rasteriser) -> None:
        self._rasteriser = rasteriser
        self._bared: dict[tuple[Placed, Cut], dict[_Ray, float]] = {}

    def check(self, face: Face, cut: Cut, least: float) -> Iterator[Flaw]:
        """`least` is how far inside the trim a gap must come. Below zero, one in the bleed counts."""
        inked = None
        for part in _large_art(map(Placed, face.items), cut):
            if (part, cut) not in self._bared:
                self._bared[part, cut] = self._uncovered(part, cut) if self._is_solid(part, cut) else {}
            if not (rays := self._bared[part, cut]):
                continue
            inked = inked or self._inked(face, cut)
            depths = {edge: depth for edge, depth in _gaps(rays, inked, face).items() if depth > least}
            picture = _picture_of(part)
            if depths and _is_slip(part, cut, depths, picture):
                yield _flaw(face, picture, depths)
                return

    def _is_solid(self, part: Placed, cut: Cut) -> bool:
        """Whether it fills its own box. For a round piece, a disc is enough."""
        assert part.item.bounds
        alpha = self._rasteriser.items([part.item], part.item.bounds, (32, 32), alpha=True).getchannel("A")
        return marked(alpha, 40).histogram()[255] >= 32 * 32 * (0.95 if cut.fills_box else 0.75)

    def _uncovered(self, part: Placed, cut: Cut) -> dict[_Ray, float]:
        """How far each ray goes to meet the art's own edge, not a clip's. Empty for art within the trim."""
        box, pixels = _canvas(cut)
        alpha = self._rasteriser.items(
            [Group((part.item,), part.matrix)], box, pixels, alpha=True
        ).getchannel("A")
        art, furthest = _Mask(marked(alpha, 40), box), _START + _DEEPEST * min(cut.size)
        met = {ray: art.entry(ray, furthest) for ray in _rays(cut) if art.has(*ray.at(furthest))}
        if min(met.values(), default=furthest) >= _START + REACH:
            return {}
        return {ray: far for ray, far in met.items() if far > 1}

    def _inked(self, face: Face, cut: Cut) -> _Mask:
        box, pixels = _canvas(cut)
        return _Mask(
            marked(ImageChops.invert(self._rasteriser.items(face.items, box, pixels)), FAINTEST), box
        )


def _canvas(cut: Cut) -> tuple[Box, tuple[int, int]]:
    box = cut.box.grown(ENOUGH + 1)
    scale = _PIXELS / max(box.width, box.height)
    return box, (math.ceil(box.width * scale), math.ceil(box.height * scale))


def _large_art(parts: Iterable[Placed], cut: Cut) -> Iterator[Placed]:
    """Items and groups that reach the trim and cover most of the piece, but not all of it."""
    inner, middle = cut.box.grown(-REACH), cut.box.grown(-_DEEPEST * min(cut.size))
    for part in parts:
        box, seen = part.item.bounds, None if isinstance(part.item, Glyphs) else part.bounds
        if not (box and seen and seen.contains(middle)) or inner.contains(seen):
            continue
        # Square-set art that ends between the trim and the bleed's edge is for the check of bleed.
        filled = inner if cut.fills_box and _turn(part) <= _SQUARE else cut.box.grown(_START)
        if not box.contains(filled.transformed(inverse(part.matrix))):
            yield part
        if isinstance(part.item, Group):
            yield from _large_art(part.children(), cut)


def _turn(part: Placed) -> float:
    """In radians, from the nearest quarter turn."""
    return abs(math.remainder(math.atan2(part.matrix[1], part.matrix[0]), math.pi / 2))


def _rays(cut: Cut) -> Iterator[_Ray]:
    width, height = cut.size
    if not cut.fills_box:
        for point in cut.rim(4 * _RAYS):
            yield _Ray(RIM, *point.beyond(_START), -point.dx, -point.dy)
        return
    shares = [(step + 0.5) / _RAYS for step in range(_RAYS)]
    yield from (_Ray("top", width * share, -_START, 0, 1) for share in shares)
    yield from (_Ray("right", width + _START, height * share, -1, 0) for share in shares)
    yield from (_Ray("bottom", width * share, height + _START, 0, -1) for share in shares)
    yield from (_Ray("left", -_START, height * share, 1, 0) for share in shares)


def _gaps(rays: dict[_Ray, float], inked: _Mask, face: Face) -> dict[str, float]:
    """How far inside the trim the paper is bare at each edge, where the art's end shows against it."""
    depths = {}
    for edge, along in groupby(rays, lambda ray: ray.edge):
        ends = {ray: rays[ray] for ray in along}
        bare = [
            far
            for ray, far in ends.items()
            if inked.has(*ray.at(far + 1.5))
            and not any(inked.has(*ray.at(it)) for it in (0, (far - 1) / 2, far - 1))
        ]
        strip = union(Box(*point, *point) for ray, far in ends.items() for point in (ray.at(0), ray.at(far)))
        assert strip
        written_on = edge != RIM and any(strip.contains(text.ink, 1) for text in face.texts)
        if len(bare) >= max(3, len(ends) / 3) and not written_on:
            depths[edge] = max(bare) - _START
    return depths


def _is_slip(part: Placed, cut: Cut, depths: dict[str, float], picture: Picture | None) -> bool:
    """Whether the art was made to fill the piece, or else leaves too little paper for a margin."""
    box, (a, b, c, d, _, _) = part.item.bounds, part.matrix
    assert box
    width, height = box.width * math.hypot(a, b), box.height * math.hypot(c, d)
    trim, full = cut.box, cut.box.grown(cut.bleed)
    large = (
        trim.width - REACH <= width <= _LARGEST * full.width
        and trim.height - REACH <= height <= _LARGEST * full.height
    )
    same_shape = any(abs(width * it.height / (height * it.width) - 1) < _SAME_SHAPE for it in (trim, full))
    if _turn(part) > _SQUARE:
        return large and (bool(picture) or _turn(part) < _STEEPEST)
    if same_shape or (large and picture):
        return True
    even = any(abs(depths.get(one, -99) - depths.get(other, 99)) < 2 for one, other in _OPPOSITES)
    if even:  # as where a picture of other proportions was fitted into a full-bleed box
        return bool(picture) and max(depths.values()) < _EVEN_SLIVER
    return max(depths.values()) < _SLIVER


def _picture_of(part: Placed) -> Picture | None:
    """The bitmap that is all of this art, if one is."""
    items = [item for item, _ in islice(leaves((part.item,)), 2)]
    return items[0] if len(items) == 1 and isinstance(items[0], Picture) else None


def _flaw(face: Face, picture: Picture | None, depths: dict[str, float]) -> Flaw:
    deepest, edges = max(depths.values()), edges_named(list(depths))
    reach = f"up to {deepest / MM:.1f} mm inside the trim" if deepest > 0.5 else "in the bleed"
    hint = f"move, enlarge or straighten it, so that it reaches {PAST_THE_TRIM} on every edge"
    return Flaw(
        short_bleed(face, picture, f"leaves bare paper on {edges}, {reach}", hint), deepest, f"gap on {edges}"
    )
