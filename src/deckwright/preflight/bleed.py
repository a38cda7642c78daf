"""Turns a face into a warning of art that reaches the trim but stops short of the bleed.

Bounds say which items end near the trim. Only those are drawn, to see whether one ends in a cut-off
edge that shows. A star's point or a moon that happens to end in the bleed does no harm.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from PIL import Image, ImageChops

from deckwright.display.face import Face, Glyphs, Group, Item, Picture, Shape
from deckwright.display.raster import Rasteriser
from deckwright.findings import Finding, listing, warning
from deckwright.geometry import IDENTITY, Box, Matrix, extent, inverse
from deckwright.pieces.cuts import Cut
from deckwright.preflight.flaw import Flaw
from deckwright.preflight.masks import marked
from deckwright.preflight.placing import Placed, flatten, subpaths
from deckwright.units import BLEED, INCH, MM, Size

REACH = 1.4  # art this near the trim reaches it: a 63 x 88 mm layout on a poker card does
ENOUGH = 3 * MM - 0.1  # the metric bleed, a hair under ours
_SCALE = 2  # pixels a point
_INSIDE = 5  # points of the card that a strip takes in
FAINTEST = 8  # of 255; a fainter edge is not seen
RIM = "the rim"
PAST_THE_TRIM = f"{BLEED:g} pt ({BLEED / MM:.1f} mm) past the trim"
_SPOKES = 72
_BLUNTED = 0.1  # of a tile: how far short of its tips art with rounded corners may end
_SPECK = 8  # points across; so small a dot or star looks the same wherever the cut falls


class _TrimEdge(NamedTuple):
    """An edge of the trim, turned so that y runs outward from it and x along it."""

    name: str
    matrix: Matrix
    length: float

    def strip(self, rasteriser: Rasteriser, items: Sequence[Item], alpha: bool) -> Image.Image:
        box = Box(0.0, -_INSIDE, self.length, BLEED + 1)
        pixels = max(1, round(box.width * _SCALE)), round(box.height * _SCALE)
        return rasteriser.items([Group(tuple(items), self.matrix)], box, pixels, alpha)


class BleedCheck:
    """Cards mostly share what lies at their edges, and each such set of items is judged once."""

    def __init__(self, rasteriser: Rasteriser) -> None:
        self._rasteriser = rasteriser
        self._known: dict[tuple[object, ...], tuple[Flaw, ...]] = {}

    def check(self, face: Face, cut: Cut) -> tuple[Flaw, ...]:
        inner = face.trim.grown(-REACH)
        items, matrix = _unwrapped(face.items)
        clear = inner if matrix is IDENTITY else inner.transformed(inverse(matrix))
        near = [it for it in items if type(it) is not Glyphs and it.bounds and not clear.contains(it.bounds)]

        def at_edge(part: Placed) -> bool:
            return not (isinstance(part.item, Glyphs) or not (box := part.bounds) or inner.contains(box))

        # Where a card's own group holds the shared edges, it takes opening the group to see that.
        quick = (cut, face.where, matrix, *near)
        if quick not in self._known:
            parts = tuple(flatten([Placed(item, matrix) for item in near], at_edge, into_shared=False))
            key = (cut, face.where, *parts)
            if key not in self._known:
                edges = _Edges(face, tuple(flatten(parts, at_edge)), self._rasteriser)
                self._known[key] = edges.straight() if cut.fills_box else edges.shaped(cut)
            self._known[quick] = self._known[key]
        return self._known[quick]


def _unwrapped(items: Sequence[Item]) -> tuple[Sequence[Item], Matrix]:
    """What a layout draws, out of the group that only moves and scales it onto the card."""
    group = items[0] if len(items) == 1 else None
    if isinstance(group, Group) and not group.clip and group.matrix[1] == group.matrix[2] == 0:
        return group.items, group.matrix
    return items, IDENTITY


class _Edges:
    def __init__(self, face: Face, parts: Sequence[Placed], rasteriser: Rasteriser) -> None:
        self._face, self._parts, self._rasteriser = face, parts, rasteriser

    @cached_property
    def _boxes(self) -> list[tuple[Placed, Box, Box]]:
        """Each part's bounds with its stroke and without, since a stroke may end square at its path."""
        boxes = []
        for part in chain.from_iterable(map(_separated, self._parts)):
            item, outer = part.item, part.bounds
            bare = part.seen(extent(item.outline)) if isinstance(item, Shape) and item.stroke else outer
            if outer and max(outer.width, outer.height) > _SPECK:
                boxes.append((part, outer, bare or outer))
        return boxes

    def straight(self) -> tuple[Flaw, ...]:
        short = {side.name: found for side in _sides(self._face.size) if (found := self._short(side))}
        if not short:
            return ()
        end, part = min(short.values(), key=lambda found: found[0])
        edges = edges_named(list(short))
        return (self._flaw(edges, end, part.item if isinstance(part.item, Picture) else None),)

    def _short(self, side: _TrimEdge) -> tuple[float, Placed] | None:
        """How far beyond this side some art is cut off, and which."""
        boxes = [(part, a.transformed(side.matrix), b.transformed(side.matrix)) for part, a, b in self._boxes]
        beyond = [box for _, box, _ in boxes if box.top > -REACH and box.bottom > 1]
        ends: dict[int, list[Placed]] = {}
        for part, box, bare in boxes:
            reaches = box.top < 0 and box.bottom > -REACH and bare.bottom < ENOUGH
            # One tile of a pattern may end anywhere, if the next carries on from it.
            if reaches and not any(_follows(other, box) for other in beyond):
                ends.setdefault(round(bare.bottom * _SCALE), []).append(part)
        whole = None
        for _, parts in sorted(ends.items()):
            if edge := _blunt_end(side.strip(self._rasteriser, [part.alone() for part in parts], alpha=True)):
                row, along = edge
                whole = whole or side.strip(self._rasteriser, self._face.items, alpha=False)
                step = ImageChops.difference(_row(whole, row - 1), _row(whole, row + 1))
                shows = ImageChops.darker(marked(step, FAINTEST), along).histogram()[255] / _SCALE
                end = row / _SCALE - _INSIDE
                if shows >= (1 if end < REACH else 8):
                    return end, parts[0]
        return None

    def shaped(self, cut: Cut) -> tuple[Flaw, ...]:
        """Art that has the piece's own shape and stops short shows its end most of the way round."""
        face, rim, margin = self._face, list(cut.rim(_SPOKES)), BLEED + 1
        image = self._rasteriser.face(face, _SCALE * INCH, margin)
        pixels, scale = image.tobytes(), image.width / (face.size.width + 2 * margin)

        def colour(spoke: int, beyond: float) -> bytes:
            x, y = (int((value + margin) * scale) for value in rim[spoke].beyond(beyond))
            start = 3 * (min(y, image.height - 1) * image.width + min(x, image.width - 1))
            return pixels[start : start + 3]

        def changes(spoke: int, end: float) -> bool:
            pairs = zip(colour(spoke, end - 0.8), colour(spoke, end + 0.8), strict=True)
            return max(abs(inner - outer) for inner, outer in pairs) > FAINTEST

        around = face.trim.grown(-_BLUNTED * min(face.size) if cut.shape != "round" else -REACH)
        boxes = [box for _, box, _ in self._boxes if box.contains(around)]
        # Each shape has a flat edge, or a round one, at its left or its foot.
        ends = {end for box in boxes for end in (-box.left, box.bottom - face.size.height)}
        for end in sorted(end for end in ends if -REACH <= end < ENOUGH):
            if sum(changes(spoke, end) for spoke in range(_SPOKES)) > _SPOKES / 2:
                return (self._flaw(RIM, end, None),)
        return self.straight()

    def _flaw(self, edges: str, end: float, picture: Picture | None) -> Flaw:
        stops = "stops at the trim" if end < 0.5 else f"stops {end / MM:.1f} mm past the trim"
        fault = f"{stops} on {edges}, so a cut that drifts will show its end"
        hint = f"carry it {PAST_THE_TRIM}, or keep it well inside"
        return Flaw(short_bleed(self._face, picture, fault, hint), -end, edges)


def short_bleed(face: Face, picture: Picture | None, fault: str, hint: str) -> Finding:
    """A picture is named, and the warning points at its line."""
    art = f"`{picture.bitmap.label}`" if picture and picture.bitmap.label else "art"
    return warning("short-bleed", f"{art} {fault}", (picture and picture.where) or face.where, hint)


def edges_named(names: Sequence[str]) -> str:
    if RIM in names:
        return RIM
    return "every edge" if len(names) == 4 else f"the {listing(names)} edge{'s' * (len(names) > 1)}"


def _sides(size: Size) -> tuple[_TrimEdge, ...]:
    width, height = size
    return (
        _TrimEdge("top", (1, 0, 0, -1, 0, 0), width),
        _TrimEdge("right", (0, 1, 1, 0, 0, -width), height),
        _TrimEdge("bottom", (1, 0, 0, 1, 0, -height), width),
        _TrimEdge("left", (0, -1, 1, 0, 0, 0), height),
    )


def _separated(part: Placed) -> list[Placed]:
    """Editors combine shapes into one path, of which one part may bleed and another not."""
    shape = part.item
    if not isinstance(shape, Shape) or len(outlines := subpaths(shape.outline)) < 2:
        return [part]
    return [part._replace(item=replace(shape, outline=outline)) for outline in outlines]


def _follows(other: Box, box: Box) -> bool:
    shared = min(other.right, box.right) - max(other.left, box.left)
    return other.bottom > box.bottom + 1 and shared >= box.width / 3


def _blunt_end(strip: Image.Image) -> tuple[int, Image.Image] | None:
    """The first bare row after the art, and where along it the art ends square, unless it tapers."""
    solid = marked(strip.getchannel("A"), 100)
    bounds = solid.getbbox()
    if not bounds or not -REACH <= bounds[3] / _SCALE - _INSIDE < ENOUGH:
        return None
    last, before = _row(solid, bounds[3] - 1), _row(solid, bounds[3] - 1 - 2 * _SCALE)
    return (bounds[3], last) if last.histogram()[255] >= 0.75 * before.histogram()[255] else None


def _row(image: Image.Image, y: int) -> Image.Image:
    return image.crop((0, y, image.width, y + 1))
