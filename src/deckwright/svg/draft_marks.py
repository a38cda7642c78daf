"""Draws what a draft shows in place of a missing picture, and around text that is too long for its box."""

import math

from deckwright.display.face import WHITE, Colour, Glyphs, Group, Item, Shape, Stroke
from deckwright.findings import Location
from deckwright.geometry import IDENTITY, Box, Matrix, magnification
from deckwright.svg.draw.art import Art
from deckwright.svg.draw.draw_log import DrawLog
from deckwright.svg.parse.crop import Crop
from deckwright.text.font_library import FontLibrary
from deckwright.text.fragments import MissingGlyphs, TextSpan, TextStyle
from deckwright.text.paragraphs import ShapedParagraph, TextBlock
from deckwright.text.runs import Run, place
from deckwright.text.typesetter import ShapedText
from deckwright.units import Size

_MARK = Colour(0.8, 0.0, 0.35)  # dark enough to show in one ink
_GROUND, _LINE, _WORDS = (Colour(grey, grey, grey) for grey in (0.95, 0.75, 0.2))
TOO_LONG = "_too-long"  # the tag of an element whose box is marked
_TYPE = 8.0  # points


class Placeholder(Art):
    """A crossed frame with the name of the picture that belongs there."""

    size = Size(192, 192)

    def __init__(self, name: str, fonts: FontLibrary) -> None:
        super().__init__()
        self._name, self._fonts = name, fonts

    def placed(
        self,
        box: Box,
        aspect: str | Crop,
        ctm: Matrix,
        colour: str | None,
        log: DrawLog,
        where: Location | None,
    ) -> Item:
        """It fills the frame, since nobody knows the picture's shape."""
        point = 1 / magnification(ctm)
        left, top, right, bottom = box
        cross = (("M", (left, top)), ("L", (right, bottom)), ("M", (left, bottom)), ("L", (right, top)))
        frame = Shape(box.outline(), _GROUND), Shape((*box.outline(), *cross), None, Stroke(_LINE, point / 2))
        room = box.grown(-min(box.width, box.height) / 12)
        return Group((*frame, *_label(self._name, room, _TYPE * point, _WORDS, _GROUND, self._fonts)))

    def _item(self, pixels: float, colour: str | None, log: DrawLog, where: Location | None) -> Item:
        return self.placed(Box(0.0, 0.0, *self.size), "none", IDENTITY, colour, log, where)


def overflow_mark(box: Box, ink: Box | None, ctm: Matrix, fonts: FontLibrary) -> tuple[Item, ...]:
    """A dashed line around the box, with a tag under its last corner."""
    point = 1 / magnification(ctm)
    around = (ink if ink and math.isinf(box.bottom) else box).grown(point)
    dashes = Stroke(_MARK, 0.8 * point, dashes=(3 * point, 2 * point))
    tag = Box(around.right - 24 * point, around.bottom, around.right, around.bottom + 6.5 * point)
    return (
        Shape(around.outline(), None, Stroke(WHITE, 0.8 * point)),
        Shape(around.outline(), None, dashes),
        Shape(tag.outline(), _MARK),
        *_label("too long", tag, 6 * point, WHITE, _MARK, fonts),
    )


def _label(
    text: str, room: Box, size: float, colour: Colour, ground: Colour, fonts: FontLibrary
) -> list[Item]:
    """Centred in `room`, and smaller if it must be."""
    style = TextStyle(fonts.chain(["sans-serif"], 700), size, size)
    try:
        block = TextBlock([ShapedParagraph(ShapedText([TextSpan(text, style)]))]).fitted(
            room.width, room.height, 0.01
        )
    except MissingGlyphs as fault:
        plain = "".join("?" if letter in fault.characters else letter for letter in text)
        return _label(plain, room, size, colour, ground, fonts)
    items: list[Item] = []
    top = room.top + (room.height - block.height) / 2
    for line in block.lines:
        width, height = line.width * block.scale, (line.above + line.below) * block.scale
        left = room.left + (room.width - width) / 2
        items.append(Shape(Box(left, top, left + width, top + height).outline(), ground))
        runs = place(line.fragments, left, top + line.above * block.scale, block.scale)
        items += [Glyphs.of(run, colour) for run in runs if isinstance(run, Run)]
        top += height
    return items
