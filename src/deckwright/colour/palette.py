"""Turns sRGB colours and bitmaps into those of a document in RGB or in grey."""

from collections.abc import Sequence

from deckwright.display.bitmaps import Bitmap
from deckwright.display.face import Colour, Face, Gradient, Item, Shape, Stroke

Components = tuple[float, ...]


class Palette:
    """RGB, which changes nothing. The others derive from it."""

    space = "/DeviceRGB"
    operator = "rg"
    minds_size = False  # whether colours and pictures depend on their size in print

    def colour(self, colour: Colour, broad: bool = False) -> Components:
        """For text and lines, or else for a `broad` area."""
        return colour[:3]

    def is_broad(self, shape: Shape, scale: float) -> bool:
        """Whether a shape's fill takes the colour of an area, when it is magnified by `scale` in print."""
        return False

    def is_broad_line(self, stroke: Stroke, scale: float) -> bool:
        return False

    def stops(self, gradient: Gradient) -> list[tuple[float, Components]]:
        return [(offset, self.colour(colour, broad=True)) for offset, colour in gradient.stops]

    def bitmap(self, bitmap: Bitmap, reduction: int) -> Bitmap:
        return bitmap

    def reduction(self, dpi: float) -> int:
        """By how much to divide the sides of a bitmap that is placed at this resolution."""
        return 1

    def items(self, face: Face) -> Sequence[Item]:
        """What to draw for a face."""
        return face.items

    def flattened(self, face: Face) -> bool | None:
        """After `items`: None if no transparency became pixels, or else whether text went into them."""
        return None


class GreyPalette(Palette):
    """One ink, for a home printer."""

    space = "/DeviceGray"
    operator = "g"

    def colour(self, colour: Colour, broad: bool = False) -> Components:
        return colour.grey()[:1]

    def bitmap(self, bitmap: Bitmap, reduction: int) -> Bitmap:
        return bitmap.grey()
