"""Turns an art file into an item that any number of cards can place."""

from abc import ABC, abstractmethod

from deckwright.display.bitmaps import Bitmap
from deckwright.display.face import Clip, Group, Item, Picture
from deckwright.findings import Location
from deckwright.geometry import Box, Matrix, magnification
from deckwright.svg.draw.draw_log import DrawLog, LoggedResults
from deckwright.svg.parse import values
from deckwright.svg.parse.crop import Crop
from deckwright.units import DPI, INCH, Size


class Art(ABC):
    """A picture file, loaded."""

    size: Size  # in CSS pixels
    colour: str | None = None  # its own `color`, which the element that places it overrides

    def __init__(self) -> None:
        self._placed = LoggedResults[Item]()

    def placed(
        self,
        box: Box,
        aspect: str | Crop,
        ctm: Matrix,
        colour: str | None,
        log: DrawLog,
        where: Location | None,
    ) -> Item:
        """`aspect` is a crop, or a value of `preserveAspectRatio`."""

        def place(log: DrawLog) -> Item:
            natural = Box(0.0, 0.0, *self.size)
            matrix = (
                values.fit(natural, box, aspect) if isinstance(aspect, str) else aspect.fit(self.size, box)
            )
            across = max(self.size) * max(matrix[0], matrix[3]) * magnification(ctm)
            item = Group((self._item(across * DPI / INCH, colour, log, where),), matrix)
            spills = not box.contains(natural.transformed(matrix), 1e-6)
            return Group((item,), clip=Clip(box.outline())) if spills else item

        return self._placed.get((box, aspect, ctm[:4], colour, where), log, place)

    @abstractmethod
    def _item(self, pixels: float, colour: str | None, log: DrawLog, where: Location | None) -> Item:
        """The art at its own size. `pixels` is what its longer side covers in print."""


class BitmapArt(Art):
    """A photograph or a painting."""

    def __init__(self, bitmap: Bitmap) -> None:
        super().__init__()
        self._bitmap = bitmap
        self.size = Size(*bitmap.size)

    def _item(self, pixels: float, colour: str | None, log: DrawLog, where: Location | None) -> Item:
        return Picture(self._bitmap, Box(0.0, 0.0, *self.size), where)
