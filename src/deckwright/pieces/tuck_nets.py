"""Turns the size of a deck into the net of its tuck box: the flat shape that folds into it.

From the left lie a side, the back with the lid above it, a side, the front and the glue flap.
"""

from collections.abc import Iterator

from deckwright import printers
from deckwright.geometry import Box, Segment
from deckwright.pieces.contents import CARD_THICKNESS, PLAY
from deckwright.pieces.cuts import Cutout
from deckwright.pieces.nets import Net, NetPanel
from deckwright.printers import PIXEL, TuckBox
from deckwright.units import MM, SAFE, Size

_THINNEST = 10 * MM  # a thinner box is hard to fold, and has no room for a title
_GLUE = 10 * MM
_TUCK = 13 * MM
_TAPER = 2 * MM  # lets a flap fold in past its neighbours
CAPTION = 20.0  # points under the net, for the lines that say how to fold it


def template_net(template: TuckBox) -> Net:
    """The template does not give the flaps' outlines, so each is drawn to the image's edge."""
    width, height = (pixels * PIXEL for pixels in template.pixels)
    a, b, c, d, e, _ = (x * PIXEL for x in template.folds)
    top, bottom, lid = (y * PIXEL for y in (*template.body, template.lid))
    base = bottom + top - lid
    flaps = [
        Box(left, y0, right, y1)
        for left, right in ((a, b), (c, d))
        for y0, y1 in ((0, top), (bottom, height))
    ]
    flaps += [Box(e, top, width, bottom), Box(b, base, c, height), Box(d, base, e, height)]
    panels = (
        *(NetPanel("flap", box) for box in flaps),
        NetPanel("flap", Box(b, 0.0, c, lid), inverted=True),
        NetPanel("bottom", Box(b, bottom, c, base), inverted=True),
        *_walls((a, b, c, d, e), lid, top, bottom, base, _thumb_notch(e - d)),
    )
    return Net(Size(width, height), panels)


def home_net(card: Size, cards: int) -> Net:
    """A box with a glued base, and a lid that tucks in behind a thumb notch."""
    width, height = (side + PLAY for side in card.upright())
    depth = max(cards * CARD_THICKNESS + PLAY, _THINNEST)
    a, b, c, d, e = edges = (0.0, depth, depth + width, 2 * depth + width, 2 * (depth + width))
    lid, top = _TUCK, _TUCK + depth
    bottom, base = top + height, top + height + depth
    dust = min(depth, _TUCK, width / 2)
    glue = min(_GLUE, depth - _TAPER)
    taper = min(_TAPER, width / 8, height / 8)
    corner = min(_TUCK, width / 3)
    notch, middle = min(9 * MM, width / 4), (d + e) / 2
    dip = top + (SAFE - 1) * 4 / 3  # the curve sinks three quarters as far, and stays out of the safe area

    def flap(start: float, end: float, fold: float, reach: float) -> Iterator[Segment]:
        inward = taper if end > start else -taper
        return _through((start + inward, fold + reach), (end - inward, fold + reach), (end, fold))

    cuts = (
        ("M", (a, top)),
        *flap(a, b, top, -dust),
        ("L", (b, lid)),
        ("C", (b, lid / 3, b + corner / 3, 0.0, b + corner, 0.0)),
        ("L", (c - corner, 0.0)),
        ("C", (c - corner / 3, 0.0, c, lid / 3, c, lid)),
        ("L", (c, top)),
        *flap(c, d, top, -dust),
        ("L", (middle - notch, top)),
        ("C", (middle - notch / 2, dip, middle + notch / 2, dip, middle + notch, top)),
        *_through((e, top), (e + glue, top + taper), (e + glue, bottom - taper), (e, bottom)),
        *_through((e, base), (d, base), (d, bottom)),
        *flap(d, c, bottom, dust),
        *flap(c, b, bottom, depth - taper),
        *flap(b, a, bottom, dust),
        ("Z", ()),
    )
    creases = [((x, top), (x, bottom)) for x in (b, c, d, e)]
    creases += [((b, lid), (c, lid)), ((a, top), (d, top)), ((a, bottom), (e, bottom))]
    folds = tuple(segment for start, end in creases for segment in (("M", start), ("L", end)))
    panels = (
        *(NetPanel("flap", Box(x, y, x + depth, y + dust)) for x in (a, c) for y in (top - dust, bottom)),
        NetPanel("flap", Box(b, 0.0, c, lid), inverted=True),
        *_walls(edges, lid, top, bottom, base),
    )
    glued = (Box(e, top, e + glue, bottom), Box(b, bottom, c, base - taper))
    return Net(Size(e + glue, base), panels, cuts, folds, glued)


def sheet_needed(net: Size) -> Size:
    """The paper that a net takes, with its caption and the band that a printer cannot reach."""
    margins = 2 * printers.HOME_MARGIN
    return Size(net.width + margins, net.height + margins + CAPTION)


def sheet_for(net: Size, paper: Size) -> Size | None:
    """The paper, whichever way up holds the net."""
    width, height = sheet_needed(net)
    return next((way for way in (paper, paper.turned()) if width <= way.width and height <= way.height), None)


def _thumb_notch(width: float) -> Cutout:
    hole, margin = (
        Box(round((width - size.width) / 2, 2), 0.0, round((width + size.width) / 2, 2), size.height)
        for size in (printers.GAMECRAFTER_NOTCH, printers.GAMECRAFTER_NOTCH_MARGIN)
    )
    return Cutout("thumb notch", hole, margin)


def _walls(
    edges: tuple[float, ...], lid: float, top: float, bottom: float, base: float, notch: Cutout | None = None
) -> tuple[NetPanel, ...]:
    a, b, c, d, e = edges
    return (
        NetPanel("top", Box(b, lid, c, top), inverted=True),
        NetPanel("bottom", Box(d, bottom, e, base)),
        NetPanel("side", Box(a, top, b, bottom)),
        NetPanel("side", Box(c, top, d, bottom)),
        NetPanel("back", Box(b, top, c, bottom)),
        NetPanel("front", Box(d, top, e, bottom), cutout=notch),
    )


def _through(*points: tuple[float, float]) -> Iterator[Segment]:
    return (("L", point) for point in points)
