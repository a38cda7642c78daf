"""Turns the places on a sheet into what is printed around them: cut marks and rulers."""

import math
from collections.abc import Iterable, Sequence
from itertools import chain

from deckwright.display.face import BLACK, WHITE, Clip, Colour, Group, Item, Shape, Stroke
from deckwright.geometry import Box, LineEnds, Matrix, straight_lines, transformed, union
from deckwright.pieces.cuts import Cut
from deckwright.sheets.labels import Labels
from deckwright.units import INCH, MM
from deckwright.wording import ENGLISH, Wording

HAIRLINE = 0.3
HALO = 2.0  # the white under a mark; a narrower one fills in with ink, and is under a pixel on a screen
_GREY = Colour(0.55, 0.55, 0.55)
_MARK_GAP, _MARK_LENGTH = 2.0, 22.0
_CROSS_ARM = 1.2 * MM


def lines(
    ends: Iterable[LineEnds], width: float = HAIRLINE, colour: Colour = BLACK, dashes: tuple[float, ...] = ()
) -> Shape:
    return Shape(straight_lines(ends), stroke=Stroke(colour, width, dashes=dashes))


def cut_marks(trims: Sequence[Box], within: Box) -> list[LineEnds]:
    """Marks that point at each cut from around the block, and stay inside `within`."""
    block = union(trims)
    assert block
    near, far = block.grown(_MARK_GAP), block.grown(_MARK_LENGTH).overlap(within)
    assert far
    marks: list[LineEnds] = []
    for x in sorted({round(x, 3) for trim in trims for x in (trim.left, trim.right)}):
        marks += [(x, far.top, x, near.top), (x, near.bottom, x, far.bottom)]
    for y in sorted({round(y, 3) for trim in trims for y in (trim.top, trim.bottom)}):
        marks += [(far.left, y, near.left, y), (near.right, y, far.right, y)]
    return [mark for mark in marks if mark[0] <= mark[2] and mark[1] <= mark[3]]


def crosses(trims: Sequence[Box]) -> list[LineEnds]:
    """A small cross on each corner, since the first cut takes the other marks away."""
    corners = {(round(x, 3), round(y, 3)) for trim in trims for x in trim[0::2] for y in trim[1::2]}
    arm = _CROSS_ARM
    return [line for x, y in sorted(corners) for line in ((x - arm, y, x + arm, y), (x, y - arm, x, y + arm))]


def haloed(marks: Sequence[LineEnds]) -> list[Item]:
    """Marks that show on dark art as well as on light."""
    return [lines(marks, HALO, WHITE), lines(marks)]


def outlines(cuts: Sequence[tuple[Cut, Matrix]]) -> Item:
    """A grey line along each cut. Its halo lies outside, so that none stays on the piece."""

    def along(offset: float, stroke: Stroke) -> Shape:
        edges = (transformed(cut.outline(offset), matrix) for cut, matrix in cuts)
        return Shape(tuple(chain.from_iterable(edges)), stroke=stroke)

    return Group((along(0.0, Stroke(_GREY, HAIRLINE)), along((HAIRLINE + HALO) / 2, Stroke(WHITE, HALO))))


def long_cuts(cuts: Sequence[LineEnds], within: Box) -> Item:
    """A grey line along each cut, and a mark beyond each of its ends."""
    marks: list[LineEnds] = []
    for x0, y0, x1, y1 in cuts:
        length = math.hypot(x1 - x0, y1 - y0)
        dx, dy = (x1 - x0) / length, (y1 - y0) / length
        for x, y, way in ((x0, y0, -1), (x1, y1, 1)):
            near, far = way * _MARK_GAP, way * _MARK_LENGTH
            marks.append((x + near * dx, y + near * dy, x + far * dx, y + far * dy))
    return Group((lines(cuts, colour=_GREY), *haloed(marks)), clip=Clip(within.outline()))


def rulers(labels: Labels, centre: float, y: float, word: Wording = ENGLISH) -> list[Item]:
    """A metric and an inch ruler, side by side, that stand on the line at `y`. Narrow paper has only one."""
    items: list[Item] = []
    metric, inches = (MM, 50, 10, "50 mm"), (INCH / 8, 16, 8, word("2 inches"))
    both = {centre - 75 * MM: metric, centre + 10 * MM: inches}
    for left, (step, count, long, name) in (both if centre > 80 * MM else {centre - 30 * MM: metric}).items():
        right = left + count * step
        heights = (
            5.5 if tick % long == 0 else 3.5 if 2 * tick % long == 0 else 2 for tick in range(count + 1)
        )
        ticks = [(left + tick * step, y, left + tick * step, y - tall) for tick, tall in enumerate(heights)]
        items += [lines([(left, y, right, y), *ticks]), labels.line(name, right + 4, y)]
    return items
