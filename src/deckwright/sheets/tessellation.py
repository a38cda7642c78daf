"""Turns a number of hexagons, triangles or circles into places on sheets, and the lines that part them.

Hexagons touch at their corners and triangles along their sides, so that every cut runs straight across the
sheet. Circles lie in staggered rows.
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count, pairwise, product, takewhile

from deckwright.geometry import Box, LineEnds, Outline, Point, apply, polygon, transformed, translation, union
from deckwright.pieces.cuts import Cut, PolygonCut
from deckwright.sheets.imposition import (
    OWN_BLEED,
    SLACK,
    Backs,
    DoesNotFit,
    Sheet,
    Slot,
    axes_for,
    room_for,
    sheet_of,
)
from deckwright.units import BLEED, MM, Size

_RISE = math.sqrt(3) / 2
_CAPTIONS = 3 * MM + OWN_BLEED  # kept free above and below the block


def tessellate(copies: int, cut: Cut, paper: Size, backs: Backs, gap: float = 0.0) -> list[Sheet]:
    """`gap` is the least distance between two of them. Circles always have room for a bleed."""
    gap = gap if isinstance(cut, PolygonCut) else max(gap, 2 * OWN_BLEED)
    blocks = []
    for axis, transposed, staggered in product(axes_for(backs), (False, True), (False, True)):
        room = room_for(paper, backs, axis)
        room = room._replace(
            top=room.top + _CAPTIONS, bottom=room.bottom - _CAPTIONS * (backs != "fold" or axis != "level")
        )
        blocks.append((list(_block(cut, room, gap, transposed, staggered)), room, axis))
    slots, room, axis = max(blocks, key=lambda block: len(block[0]))
    if not (used := union(slot.trim for slot in slots)):
        raise DoesNotFit(Size(room.width, room.height))
    centring = translation((room.right - used.right) / 2, (room.bottom - used.bottom) / 2)
    slots = [slot._replace(trim=slot.trim.transformed(centring)) for slot in slots]
    bled = {size: _with_bleed(slots[:size], cut, gap) for size in {len(slots), copies % len(slots)}}
    return [
        sheet_of(
            [
                slot._replace(piece=first + index)
                for index, slot in enumerate(bled[min(len(slots), copies - first)])
            ],
            paper,
            backs,
            axis,
        )
        for first in range(0, copies, len(slots))
    ]


def straight_cuts(slots: Sequence[Slot], cut: PolygonCut) -> list[LineEnds]:
    """One line for all the edges that lie along it."""
    lines: list[tuple[float, float, list[float]]] = []  # its angle, its distance from the origin, its stops
    for start, end in (edge for slot in slots for edge in _edges(_corners(slot, cut))):
        angle = math.radians(round(math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))) % 180)
        cos, sin = math.cos(angle), math.sin(angle)
        offset, stops = start[1] * cos - start[0] * sin, [x * cos + y * sin for x, y in (start, end)]
        if same := next((line for line in lines if line[0] == angle and abs(line[1] - offset) < 0.01), None):
            same[2].extend(stops)
        else:
            lines.append((angle, offset, stops))

    def point(angle: float, offset: float, stop: float) -> Point:
        cos, sin = math.cos(angle), math.sin(angle)
        return stop * cos - offset * sin, stop * sin + offset * cos

    return [
        (*point(angle, offset, min(stops)), *point(angle, offset, max(stops)))
        for angle, offset, stops in lines
    ]


def _block(cut: Cut, room: Box, gap: float, transposed: bool, staggered: bool) -> Iterator[Slot]:
    """Rows from the room's top left. `transposed` makes them columns."""
    width, height = max(cut.size), min(cut.size)
    length, breadth = (room.height, room.width) if transposed else (room.width, room.height)
    if isinstance(cut, PolygonCut):
        scale = 1 + gap / 2 / cut.inradius
        step, rise = width * scale / (2 if cut.shape == "triangle" else 1), height * scale
        shift = step / 2 * (cut.shape == "hex")
    else:
        step = width + gap
        shift, rise = (step / 2, step * _RISE) if staggered else (0.0, step)
    for row in takewhile(lambda row: row * rise + height <= breadth + SLACK, count()):
        for column in count():
            x, y = column * step + shift * (row % 2), row * rise
            if x + width > length + SLACK:
                break
            turn = 90 * (transposed == cut.size.landscape and cut.shape != "round")
            if cut.shape == "triangle":
                down = (row + column) % 2 == 1
                # A tip keeps a whole gap from its row's edge, and a base keeps half of one.
                y += gap / 2 * (not down)
                turn = (270 + 180 * down) % 360 if transposed else 180 * down
                if y + height > breadth + SLACK:
                    continue
            trim = Box(y, x, y + height, x + width) if transposed else Box(x, y, x + width, y + height)
            trim = trim.transformed(translation(room.left, room.top))
            yield Slot(0, trim, trim, turn)


def _with_bleed(slots: Sequence[Slot], cut: Cut, gap: float) -> list[Slot]:
    if gap or not isinstance(cut, PolygonCut):
        bleed = min(gap / 2, BLEED if cut.shape == "round" else OWN_BLEED)
        shapes = [transformed(cut.outline(bleed, bleed), slot.matrix) for slot in slots]
    else:
        corners = [_corners(slot, cut) for slot in slots]
        spots = Counter(
            _spot(point) for points in corners for point in (*points, *map(_middle, _edges(points)))
        )
        shapes = [_shared_bleed(slot, cut, spots) for slot in slots]
    return [
        slot._replace(window=slot.trim.grown(BLEED), shape=shape)
        for slot, shape in zip(slots, shapes, strict=True)
    ]


def _shared_bleed(slot: Slot, cut: PolygonCut, spots: Counter[Point]) -> Outline:
    """A free edge has its bleed, which tapers to any corner where another piece needs the same paper."""
    corners = _corners(slot, cut)
    side = math.dist(*corners[:2])
    bleed = min(OWN_BLEED, side / (4 * _RISE))
    mitres = [apply(slot.matrix, *point) for point in cut.corners_at(bleed)]
    points: list[Point] = []
    for index, (start, end) in enumerate(_edges(corners)):
        points.append(start if spots[_spot(start)] > 1 else mitres[index])
        if spots[_spot(_middle((start, end)))] == 1:
            dx, dy = (end[0] - start[0]) / side, (end[1] - start[1]) / side
            for along in (2 * _RISE * bleed, side - 2 * _RISE * bleed):
                points.append((start[0] + along * dx + bleed * dy, start[1] + along * dy - bleed * dx))
    return polygon(points)


def _corners(slot: Slot, cut: PolygonCut) -> list[Point]:
    matrix = slot.matrix
    return [apply(matrix, *corner) for corner in cut.corners]


def _edges(corners: Sequence[Point]) -> list[tuple[Point, Point]]:
    return list(pairwise([*corners, corners[0]]))


def _middle(edge: tuple[Point, Point]) -> Point:
    (x0, y0), (x1, y1) = edge
    return (x0 + x1) / 2, (y0 + y1) / 2


def _spot(point: Point) -> Point:
    """The same for two workings of one point. The odd addend keeps round figures from a rounding's edge."""
    return round(point[0] + 0.0123, 1), round(point[1] + 0.0123, 1)
