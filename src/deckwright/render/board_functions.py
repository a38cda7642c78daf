"""What a layout calls to draw a tile or a board: the piece's outline, grids, tracks and the game's map.

Each gives places, in the units that it was given. The layout decides what to draw at them.
"""

import math
import string
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate, pairwise
from typing import Any

from deckwright import limits
from deckwright.game.entries import default_name
from deckwright.game.spec.play import Map
from deckwright.geometry import Box, Outline, Point, polygon
from deckwright.pieces.cuts import Cut, PolygonCut
from deckwright.templating.records import Record

_RISE = math.sqrt(3) / 2


def piece_record(cut: Cut) -> Record:
    """`piece`, in points from the top left of the box around the trim."""

    def outline(offset: float = 0.0, corner: float = 0.0) -> str:
        return _path(cut.outline(offset, corner))

    x, y = cut.centre if isinstance(cut, PolygonCut) else (cut.size.width / 2, cut.size.height / 2)
    lengths = {"width": cut.size.width, "height": cut.size.height, "x": x, "y": y, "safe": cut.safe_inset}
    lengths["notch"] = cut.cutout.margin.height if cut.cutout and cut.cutout.hole.top <= 0 else 0
    return Record("piece", {**_rounded(lengths), "shape": cut.shape, "outline": outline})


def square_grid(
    columns: int, rows: int, size: float, x: float = 0, y: float = 0, gap: float = 0
) -> list[Record]:
    """Row by row, from the top left corner at (x, y)."""
    pitch = size + gap
    return [
        _box_cell(Box(0, 0, size, size), x + column * pitch, y + row * pitch, _in_grid(number, column, row))
        for number, (column, row) in enumerate(_places(columns, rows), 1)
    ]


def hex_grid(
    columns: int, rows: int, size: float, x: float = 0, y: float = 0, gap: float = 0, pointy: bool = False
) -> list[Record]:
    """Row by row, from the top left corner at (x, y). `size` is from corner to corner."""
    pitch, cells = size + gap / _RISE, []
    for number, (column, row) in enumerate(_places(columns, rows), 1):
        along, across = (row, column) if pointy else (column, row)
        first = size / 2 + 0.75 * pitch * along
        second = _RISE * (size / 2 + pitch * (across + along % 2 / 2))
        centre = (x + second, y + first) if pointy else (x + first, y + second)
        cells.append(_hex_cell(centre, size, pointy, _in_grid(number, column, row)))
    return cells


def hex_rings(
    rings: int, size: float, x: float = 0, y: float = 0, gap: float = 0, pointy: bool = False
) -> list[Record]:
    """A hexagon at (x, y), and then each ring around it, clockwise."""
    _check_count(1 + 3 * _whole(rings, least=0) * (rings + 1))
    pitch, first = size * _RISE + gap, -60 if pointy else -90
    steps = [_polar(pitch, first + 60 * turn) for turn in range(6)]
    cells = [_hex_cell((x, y), size, pointy, {"number": 1, "ring": 0})]
    for ring in range(1, int(rings) + 1):
        for turn, (out_x, out_y) in enumerate(steps):
            on_x, on_y = steps[(turn + 2) % 6]
            for step in range(ring):
                centre = x + ring * out_x + step * on_x, y + ring * out_y + step * on_y
                cells.append(_hex_cell(centre, size, pointy, {"number": len(cells) + 1, "ring": ring}))
    return cells


def edge_track(
    columns: int, rows: int, x: float, y: float, width: float, height: float, first: int = 1
) -> list[Record]:
    """The outer spaces of a grid that fills this rectangle, clockwise from its top left."""
    last_column, last_row = _whole(columns, least=2) - 1, _whole(rows, least=2) - 1
    _check_count(2 * (last_column + last_row))
    places = [
        *((column, 0) for column in range(last_column)),
        *((last_column, row) for row in range(last_row)),
        *((column, last_row) for column in range(last_column, 0, -1)),
        *((0, row) for row in range(last_row, 0, -1)),
    ]
    return _track(places, Box(0, 0, width / columns, height / rows), x, y, first)


def snake_track(
    columns: int, rows: int, x: float, y: float, width: float, height: float, first: int = 1
) -> list[Record]:
    """Every space of a grid that fills this rectangle, to the right and to the left by turns."""
    places = [(columns - 1 - column if row % 2 else column, row) for column, row in _places(columns, rows)]
    return _track(places, Box(0, 0, width / columns, height / rows), x, y, first)


def path_track(count: int, points: Sequence[Point], first: int = 1, closed: bool = False) -> list[Record]:
    """Spaces at even distances along the lines between these points."""
    _check_count(_whole(count, least=2))
    legs = [leg for leg in pairwise([*points, *points[:closed]]) if math.dist(*leg)]
    if not legs:
        raise ValueError("a track needs two different points or more, as in [(0, 0), (100, 50)]")
    ends = list(accumulate(math.dist(*leg) for leg in legs))
    spaces, leg = [], 0
    for step in range(int(count)):
        reach = ends[-1] * step / (count if closed else count - 1)
        while ends[leg] < reach - 1e-6:
            leg += 1
        (x0, y0), (x1, y1) = legs[leg]
        short = (ends[leg] - reach) / math.dist(*legs[leg])
        angle = math.degrees(math.atan2(y1 - y0, x1 - x0))
        at = {"x": x1 - (x1 - x0) * short, "y": y1 - (y1 - y0) * short, "angle": angle}
        spaces.append(Record("space", {"number": first + step, **_rounded(at)}))
    return spaces


def game_map(plan: Map, names: Mapping[str, str], x: float, y: float, width: float, height: float) -> Record:
    """The game's map, spread so that the centres of its outer places lie on this rectangle."""
    xs, ys = [place.x for place in plan.places.values()], [place.y for place in plan.places.values()]
    across, down = max(xs) - min(xs), max(ys) - min(ys)
    blank = frozenset(key for place in plan.places.values() for key, _ in place)
    places = {}
    for id, place in plan.places.items():
        centre = {
            "x": x + width * ((place.x - min(xs)) / across if across else 0.5),
            "y": y + height * ((place.y - min(ys)) / down if down else 0.5),
        }
        own = {
            **dict(place),
            "id": id,
            "name": names[id],
            "label": names[id] or default_name(id),
            **_rounded(centre),
        }
        places[id] = Record("place", own, blank)
    paths = []
    for one, other in plan.links:
        start, end = places[one], places[other]
        line = _path((("M", (start["x"], start["y"])), ("L", (end["x"], end["y"]))))
        paths.append(Record("path", {"start": start, "end": end, "path": line}))
    pitch = {"step_x": width / (across or 1), "step_y": height / (down or 1)}
    return Record("map", {"places": list(places.values()), "paths": paths, **_rounded(pitch)})


def _places(columns: int, rows: int) -> list[tuple[int, int]]:
    _check_count(_whole(columns) * _whole(rows))
    return [(column, row) for row in range(int(rows)) for column in range(int(columns))]


def _whole(number: Any, least: int = 1) -> int:
    if not isinstance(number, int | float) or number != int(number) or number < least:
        raise ValueError(f"a grid or track needs a whole number, {least} or more, and was given `{number}`")
    return int(number)


def _check_count(spaces: float) -> None:
    if spaces > limits.SPACES:
        raise OverflowError(f"this grid or track has more than the limit of {limits.SPACES:,} spaces")


def _in_grid(number: int, column: int, row: int) -> dict[str, Any]:
    letters, left = "", column + 1
    while left:
        left, letter = divmod(left - 1, 26)
        letters = string.ascii_uppercase[letter] + letters
    return {"number": number, "column": column + 1, "row": row + 1, "label": f"{letters}{row + 1}"}


def _track(places: Iterable[tuple[int, int]], cell: Box, x: float, y: float, first: int) -> list[Record]:
    return [
        _box_cell(cell, x + column * cell.width, y + row * cell.height, _in_grid(number, int(column), row))
        for number, (column, row) in enumerate(places, first)
    ]


def _box_cell(cell: Box, left: float, top: float, fields: dict[str, Any]) -> Record:
    box = Box(left, top, left + cell.width, top + cell.height)
    return _cell(box, box.outline(), fields)


def _hex_cell(centre: Point, size: float, pointy: bool, fields: dict[str, Any]) -> Record:
    spokes = (_polar(size / 2, 60 * turn + 30 * pointy) for turn in range(6))
    corners = [(centre[0] + dx, centre[1] + dy) for dx, dy in spokes]
    xs, ys = zip(*corners, strict=True)
    return _cell(Box(min(xs), min(ys), max(xs), max(ys)), polygon(corners), fields)


def _cell(box: Box, outline: Outline, fields: dict[str, Any]) -> Record:
    lengths = {"x": box.left + box.width / 2, "y": box.top + box.height / 2, "left": box.left, "top": box.top}
    lengths |= {"width": box.width, "height": box.height}
    return Record("space", {**fields, **_rounded(lengths), "path": _path(outline)})


def _polar(length: float, degrees: float) -> Point:
    return length * math.cos(math.radians(degrees)), length * math.sin(math.radians(degrees))


def _rounded(lengths: dict[str, float]) -> dict[str, float]:
    return {name: round(length, 4) + 0 for name, length in lengths.items()}


def _path(outline: Outline) -> str:
    return "".join(verb + " ".join(f"{round(it, 3) + 0:.10g}" for it in points) for verb, points in outline)


GRIDS_AND_TRACKS = {
    function.__name__: function
    for function in (square_grid, hex_grid, hex_rings, edge_track, snake_track, path_track)
}
