"""Turns the size on a layout's `<svg>` into its place on the card."""

from collections.abc import Mapping

from deckwright.findings import Finding, Location, warning
from deckwright.geometry import Box, Matrix, translation
from deckwright.printers import MPC_BLEED
from deckwright.svg.parse import values
from deckwright.svg.parse.values import BadValue
from deckwright.units import BLEED, INCH, MM, Size

POINTS_PER_PIXEL = INCH / 96

_PHYSICAL = ("mm", "cm", "in", "pt", "pc")
_BLEEDS = (0.0, BLEED, MPC_BLEED, 3 * MM)
_OTHER_BLEEDS = (BLEED / 2, 2 * MM, 5 * MM, 2 * BLEED)
_USUAL_UNITS = (*(INCH / dpi for dpi in (72, 90, 96, 150, 300, 600)), MM, INCH)  # in points
_ROUNDING = 0.75  # points by which a size in whole pixels or millimetres may be off
_PROPORTION = 0.009  # a third of what bleed does to the proportions of a poker card


def centred(root: Mapping[str, str], card: Size, where: Location) -> tuple[Box, Matrix, list[Finding]]:
    """A layout's viewBox, the matrix that centres it on the card, and a warning if it is for another size."""
    sides = [root.get(name, "100%").replace("auto", "100%") for name in ("width", "height")]
    width, height = (values.length("width", side) for side in sides)
    if "viewBox" not in root and min(width, height) <= 0:
        raise _unsized("a layout must give its size", card)
    view = values.view_box(root.get("viewBox", f"0 0 {width:f} {height:f}"))
    units = [
        values.quantity("width", side)[1]
        for side, size in zip(sides, (width, height), strict=True)
        if size > 0
    ]
    page = values.page_size(width, height, view)
    if units and all(unit in _PHYSICAL for unit in units):
        page = Size(page.width * POINTS_PER_PIXEL, page.height * POINTS_PER_PIXEL)
    else:
        page = _in_print(page, card)

    margins = (page.width - card.width, page.height - card.height)
    port = Box(0.0, 0.0, *page).transformed(translation(*(-margin / 2 for margin in margins)))
    matrix = values.fit(view, port, root.get("preserveAspectRatio", "xMidYMid"))
    if all(-2 * BLEED <= margin <= 4 * BLEED + 1 for margin in margins):
        return view, matrix, []
    summary = f"this layout is {page}, and is centred unscaled on {card}"
    hint = f"{_remedy(card)}; or change its `size` or `orientation`"
    return view, matrix, [warning("layout-size", summary, where, hint)]


def _in_print(page: Size, card: Size) -> Size:
    """A pixel has no one size, so a page in pixels is the card, with or without bleed, or is refused."""

    def scaled(unit: float) -> Size:
        return Size(page.width * unit, page.height * unit)

    def misses(unit: float, bleed: float) -> list[float]:
        return [abs(side - trim - 2 * bleed) for side, trim in zip(scaled(unit), card, strict=True)]

    if any(max(misses(POINTS_PER_PIXEL, bleed)) < 2 for bleed in (0, BLEED)):
        return scaled(POINTS_PER_PIXEL)
    # Only on an oblong card do the two sides confirm an unusual bleed.
    is_oblong = abs(card.width - card.height) > 2 * BLEED
    bleeds = (*_BLEEDS, *_OTHER_BLEEDS) if is_oblong else _BLEEDS
    readings = [unit for unit in _USUAL_UNITS for bleed in bleeds if max(misses(unit, bleed)) < _ROUNDING]
    if not readings:
        for bleed in (0.0, BLEED):
            fits = [(trim + 2 * bleed) / side for side, trim in zip(page, card, strict=True)]
            if max(fits) / min(fits) - 1 < _PROPORTION:
                readings.append(max(fits))
    if len(set(readings)) == 1:
        return scaled(readings[0])
    doubt = "may or may not include bleed" if readings else f"does not have the proportions of {card}"
    raise _unsized(f"this layout gives no size in print, and {page.width:g} x {page.height:g} {doubt}", card)


def _unsized(summary: str, card: Size) -> BadValue:
    return BadValue(summary, _remedy(card))


def _remedy(card: Size) -> str:
    bare, bled = (
        f'width="{(card.width + extra) / INCH:.4g}in" height="{(card.height + extra) / INCH:.4g}in"'
        for extra in (0, 2 * BLEED)
    )
    return f"give its <svg> a `viewBox` and {bare}, or {bled} if the page includes bleed"
