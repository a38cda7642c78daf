"""Draws a counter for a component that the game does not print, since a virtual table must have one."""

import contextlib

from deckwright.display.face import BLACK, WHITE, Colour, Face, Item, Shape, Stroke
from deckwright.display.shapes import disc, mix, moved
from deckwright.game.model import Component
from deckwright.geometry import Box
from deckwright.manual.theme import ManualAssets, TypeStyle
from deckwright.pieces.cuts import RoundCut
from deckwright.svg.parse import values
from deckwright.units import INCH, Size

STAND_IN = RoundCut(Size(0.8 * INCH, 0.8 * INCH))
_PALETTE = "#d1495b #2f7fd1 #edae49 #4fa85f #9367c9 #e8793a #2fb5b0 #e584b7 #8a6240 #8793a1"


def colour_of(number: int) -> Colour:
    """One of a few that are easily told apart, for the seat or component with this number."""
    colours = _PALETTE.split()
    return values.colour("colour", colours[(number - 1) % len(colours)])


def stand_in(assets: ManualAssets, thing: Component, seat: int = 0) -> Face:
    """It has the icon with the component's id, or else its initials. With `seat`, it is a player's pawn."""
    game, side = assets.renderer.game, STAND_IN.size.width
    ground = colour_of(seat or list(game.components).index(thing.id) + 1)
    if not seat and (given := thing.fields.get("colour") or thing.fields.get("color")):
        with contextlib.suppress(values.BadValue):  # a free field: `colour: warm` is no fault
            ground = values.colour("colour", str(given))
    ink, theme = BLACK if ground.grey().red > 0.6 else WHITE, assets.theme("colour", 0.4 * side)
    mark: Item
    if thing.id in game.icons:
        icon = theme.icon(thing.id, ink)
        width, height = (0.56 * side * length / max(icon.size) for length in icon.size)
        left, top = (side - width) / 2, (side - height) / 2
        mark = theme.fitted(icon, Box(left, top, left + width, top + height))
    else:
        initials = "".join(word[0] for word in thing.name.split()[:2]).upper()
        words = theme.block(initials, TypeStyle("label", colour=ink, bold=True))
        mark = moved(words.items, (side - words.width) / 2, (side - words.height) / 2)
    ring = disc(side / 2, side / 2, 0.43 * side, None, Stroke(mix(ground, ink, 0.45), 0.03 * side))
    return Face(STAND_IN.size, (Shape(STAND_IN.box.outline(), ground), ring, mark))
