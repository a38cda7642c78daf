"""Lays the tiles of a `<pattern>` where the standard puts them.

resvg rounds a tile to whole pixels, so each lies further from its place than the last. Here it draws only
one tile, and cairo repeats that at the true pitch.
"""

import base64
import io
import math
from typing import NamedTuple
from xml.etree.ElementTree import Element

from deckwright.display.cairo import cairocffi
from deckwright.display.to_svg import matrix_text
from deckwright.geometry import Box, Matrix, compose, inverse, magnification, scaling, translation
from deckwright.svg.parse import values
from deckwright.svg.parse.cascade import InheritedStyle
from deckwright.svg.parse.svg_document import SvgDocument

_FINER = 2  # a tile has this many pixels along each one of the card
_LARGEST_TILE = 6000  # pixels a side; so few of a larger one show that they do not drift


class Tiling(NamedTuple):
    """A pattern's repeats over a part of the card."""

    size: tuple[int, int]  # of the tile, in its own pixels
    matrix: Matrix  # from those to the card's pixels
    region: Box  # in whole pixels of the card

    def laid(self, tile_png: bytes) -> str:
        """The region's picture, as a link."""
        surface = cairocffi.ImageSurface(
            cairocffi.FORMAT_ARGB32, int(self.region.width), int(self.region.height)
        )
        tiles = cairocffi.SurfacePattern(cairocffi.ImageSurface.create_from_png(io.BytesIO(tile_png)))
        tiles.set_extend(cairocffi.EXTEND_REPEAT)
        a, b, c, d, x, y = compose(inverse(self.matrix), translation(self.region.left, self.region.top))
        tiles.set_matrix(cairocffi.Matrix(a, b, c, d, x % self.size[0], y % self.size[1]))
        context = cairocffi.Context(surface)
        context.set_source(tiles)
        context.paint()
        return f"data:image/png;base64,{base64.b64encode(surface.write_to_png()).decode()}"

    def as_pattern(self, name: str, link: str, to_pixels: Matrix) -> Element:
        """A pattern whose one tile is the whole region."""
        size = {"width": f"{self.region.width:g}", "height": f"{self.region.height:g}"}
        place = compose(inverse(to_pixels), translation(self.region.left, self.region.top))
        pattern = Element(
            "pattern", size, id=name, patternUnits="userSpaceOnUse", patternTransform=matrix_text(place)
        )
        pattern.append(Element("image", size, href=link))
        return pattern


def plan(
    pattern: Element, document: SvgDocument, style: InheritedStyle, box: Box, to_pixels: Matrix, region: Box
) -> tuple[Tiling, Element] | None:
    """For a shape with this `box`: its tiling, and SVG of one tile. None if it hardly repeats."""
    given = {name: value for link in reversed(document.chain(pattern)) for name, value in link.items()}
    relative = given.get("patternUnits") != "userSpaceOnUse"
    x, y, width, height = (
        values.length(name, given.get(name, "0"), 1.0)
        if relative
        else style.length(name, given.get(name, "0"))
        for name in ("x", "y", "width", "height")
    )
    if relative:
        x, y = box.left + x * box.width, box.top + y * box.height
        width, height = width * box.width, height * box.height
    own = values.transform("patternTransform", given.get("patternTransform", ""))
    unit = compose(own, (width, 0.0, 0.0, height, x, y))  # from a tile of 1 by 1 to the shape's space
    matrix = compose(to_pixels, unit)
    if min(width, height, box.width, box.height) <= 0 or magnification(matrix) < 1e-6:
        return None
    across, down = (math.ceil(_FINER * math.hypot(*side)) for side in (matrix[:2], matrix[2:4]))
    if max(across, down) > _LARGEST_TILE or Box(-1, -1, 2, 2).contains(box.transformed(inverse(unit))):
        return None

    if given.get("patternContentUnits") == "objectBoundingBox" and "viewBox" not in given:
        width, height = width / box.width, height / box.height
    settings = {"x": "0", "y": "0", "width": repr(width), "height": repr(height)}
    settings |= dict.fromkeys(("patternUnits", "patternContentUnits"), "userSpaceOnUse")
    settings["patternTransform"] = matrix_text(scaling(across / width, down / height))
    tile = Element("g")
    tile.append(Element("pattern", settings, id="deckwright-tile", href=f"#{pattern.get('id')}"))
    tile.append(Element("rect", width=str(across), height=str(down), fill="url(#deckwright-tile)"))
    region = Box(*map(math.floor, region[:2]), *map(math.ceil, region[2:]))
    return Tiling((across, down), compose(matrix, scaling(1 / across, 1 / down)), region), tile
