"""Turns the size of a two-piece box into the nets of its lid and its base.

The lid's top is the panel `front`, and the base's underside is `back`. Each has two walls named `side`,
and the walls `top` and `bottom`.
"""

from deckwright.geometry import Box, Outline, Point, polygon, straight_lines
from deckwright.pieces.contents import PLAY, BoxRoom
from deckwright.pieces.nets import Net, NetPanel
from deckwright.printers import PIXEL, TwoPieceBox
from deckwright.units import MM, Size

_HEM = 8 * MM  # folds over a wall's rim, to stiffen it
_TAB = 20 * MM
_TAPER = 2 * MM


def home_trays(room: BoxRoom) -> tuple[Net, Net]:
    """The lid, and the base."""
    width, height = room.floor.upright()
    return _home_tray(Size(width + PLAY, height + PLAY), room.depth, True), _home_tray(
        Size(width, height), room.depth, False
    )


def template_trays(template: TwoPieceBox) -> tuple[Net, Net]:
    """Upright, whichever way the shop's images lie. Flaps are drawn out to the image's edge."""
    nets = []
    for tray in (template.lid, template.base):
        size = Size(*(pixels * PIXEL for pixels in template.pixels))
        left, top, right, bottom = (pixels * PIXEL for pixels in tray)
        if size.landscape:
            size, (left, top, right, bottom) = (
                size.turned(),
                (top, size.width - right, bottom, size.width - left),
            )
        middle = Box(left, top, right, bottom)
        nets.append(Net(size, _panels(middle, template.wall * PIXEL, size, tray is template.lid)))
    return nets[0], nets[1]


def _home_tray(floor: Size, depth: float, is_lid: bool) -> Net:
    size = Size(*(side + 2 * (depth + _HEM) for side in floor))
    left, top, right, bottom = middle = Box(0.0, 0.0, *size).grown(-depth - _HEM)
    rim, tab = middle.grown(depth), min(_TAB, depth - _TAPER, floor.height / 2)
    half: list[Point] = [
        *((left, top), (left - tab, top - _TAPER), (left - tab, rim.top + _TAPER), (left, rim.top)),
        *((left + _TAPER, 0.0), (right - _TAPER, 0.0)),
        *((right, rim.top), (right + tab, rim.top + _TAPER), (right + tab, top - _TAPER), (right, top)),
        *((rim.right, top), (size.width, top + _TAPER), (size.width, bottom - _TAPER), (rim.right, bottom)),
    ]
    cuts = polygon([*half, *((size.width - x, size.height - y) for x, y in half)])
    folds: Outline = straight_lines(
        [
            *((x, rim.top, x, rim.bottom) for x in (left, right)),
            *((x, top, x, bottom) for x in (rim.left, rim.right)),
            *((left, y, right, y) for y in (rim.top, top, bottom, rim.bottom)),
        ]
    )
    glued = tuple(
        Box(x, y + _TAPER, x + tab, y + depth - _TAPER)
        for x in (left - tab, right)
        for y in (rim.top, bottom)
    )
    return Net(size, _panels(middle, depth, size, is_lid, corners=False), cuts, folds, glued)


def _panels(
    middle: Box, depth: float, size: Size, is_lid: bool, corners: bool = True
) -> tuple[NetPanel, ...]:
    """A lid's walls hang down and a base's rise, so their words stand opposite ways on the net."""
    left, top, right, bottom = middle
    rim, (width, height) = middle.grown(depth), size
    flaps = [
        *(Box(left, y0, right, y1) for y0, y1 in ((0.0, rim.top), (rim.bottom, height))),
        *(Box(x0, top, x1, bottom) for x0, x1 in ((0.0, rim.left), (rim.right, width))),
    ]
    if corners:
        spans = ((0.0, left), (right, width)), ((0.0, top), (bottom, height))
        flaps += [Box(x0, y0, x1, y1) for x0, x1 in spans[0] for y0, y1 in spans[1]]
    return (
        *(NetPanel("flap", box) for box in flaps),
        NetPanel("top", Box(left, rim.top, right, top), inverted=is_lid),
        NetPanel("bottom", Box(left, bottom, right, rim.bottom), inverted=not is_lid),
        NetPanel("side", Box(rim.left, top, left, bottom), inverted=not is_lid),
        NetPanel("side", Box(right, top, rim.right, bottom), inverted=is_lid),
        NetPanel("front" if is_lid else "back", middle),
    )
