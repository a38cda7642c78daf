"""Turns sRGB colours and bitmaps into those of a document in RGB or in grey."""

from deckwright.display.bitmaps import Bitmap
from deckwright.display.face import Colour, Face, Gradient, Item, Shape, Stroke
from deckwright.display.pictures.fitting import PictureFitter, picture_needs
from deckwright.game.model import PressSettings
from deckwright.units import BLEED

Components = tuple[float, ...]


class Palette:
    """RGB, which changes nothing. The others derive from it."""

    space = "/DeviceRGB"
    operator = "rg"
    minds_size = False  # whether colours depend on their size in print

    def __init__(self, press: PressSettings) -> None:
        self.fitter = PictureFitter(picture_needs(press)._replace(halves_line_art=self.minds_size))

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

    def bitmap(self, bitmap: Bitmap) -> Bitmap:
        """In this palette's colours. No pixel is made until it is asked for."""
        return bitmap

    def items(self, face: Face, scale: float = 1.0) -> tuple[Item, ...]:
        """What to draw for a face and its bleed, when it is magnified by `scale` in print."""
        return self.fitter.items(face.items, face.trim.grown(BLEED), scale)

    def flattened(self, face: Face) -> bool | None:
        """After `items`: None if no transparency became pixels, or else whether text went into them."""
        return None


class GreyPalette(Palette):
    """One ink, for a home printer."""

    space = "/DeviceGray"
    operator = "g"

    def colour(self, colour: Colour, broad: bool = False) -> Components:
        return colour.grey()[:1]

    def bitmap(self, bitmap: Bitmap) -> Bitmap:
        return bitmap.grey()
