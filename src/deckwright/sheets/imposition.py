"""Turns a number of cards or tokens into places on sheets. It knows nothing of faces or PDF.

Sheets are always upright, and cards turn if more fit that way: printer drivers disagree about which
edge is the long one once they have rotated a page.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import product
from typing import Literal, NamedTuple

from deckwright.geometry import Box, Matrix, Outline, compose, rotation, transformed, translation
from deckwright.pieces.cuts import Cut
from deckwright.printers import HOME_MARGIN
from deckwright.units import BLEED, MM, Size

Backs = Literal["none", "long-edge", "short-edge", "fold"]
Axis = Literal["upright", "level"]  # the line through the paper's centre about which it flips or folds

GUTTER = BLEED  # from a fold to the nearest trim
OWN_BLEED = 2 * MM  # around a piece that is cut out by itself
SLACK = 1e-6


class Slot(NamedTuple):
    """One side of one piece, on a page measured from its top left."""

    piece: int
    trim: Box
    window: Box  # the trim with the bleed that there is room for
    turn: int  # degrees clockwise
    shape: Outline = ()  # of the window, unless that is all of its box

    @property
    def matrix(self) -> Matrix:
        """From the face to the page."""
        left, top, right, bottom = self.trim
        corner = {0: (left, top), 90: (right, top), 180: (right, bottom), 270: (left, bottom)}[self.turn]
        return compose(translation(*corner), rotation(self.turn))

    def behind(self, paper: Size, axis: Axis) -> Slot:
        """Where its back goes, so that it is upright when the cut piece is turned over sideways."""
        flip = mirror(paper, axis)
        turn = (-self.turn if axis == "upright" else 180 - self.turn) % 360
        trim, window = self.trim.transformed(flip), self.window.transformed(flip)
        return Slot(self.piece, trim, window, turn, transformed(self.shape, flip))


class Sheet(NamedTuple):
    """The places on both sides of one piece of paper."""

    fronts: tuple[Slot, ...]
    backs: tuple[Slot, ...]  # on the next page, or beyond the fold
    axis: Axis


class DoesNotFit(ValueError):
    """A piece is larger than the room that a sheet has."""

    def __init__(self, room: Size) -> None:
        super().__init__(f"there is room for {room}")
        self.room = room


def mirror(paper: Size, axis: Axis) -> Matrix:
    if axis == "upright":
        return (-1.0, 0.0, 0.0, 1.0, paper.width, 0.0)
    return (1.0, 0.0, 0.0, -1.0, 0.0, paper.height)


def impose(count: int, size: Size, paper: Size, backs: Backs, gap: float = 0.0) -> list[Sheet]:
    """Cards in reading order, edge to edge unless there is a `gap`, in the block that holds the most."""

    def grid(choice: tuple[int, Axis]) -> tuple[int, int]:
        room, cell = room_for(paper, backs, choice[1]), size.turned() if choice[0] else size
        across, down = (room.width + gap) / (cell.width + gap), (room.height + gap) / (cell.height + gap)
        return int(across + SLACK), int(down + SLACK)

    turn, axis = max(product((0, 90), axes_for(backs)), key=lambda choice: grid(choice)[0] * grid(choice)[1])
    (columns, rows), room = grid((turn, axis)), room_for(paper, backs, axis)
    if not columns * rows:
        raise DoesNotFit(Size(room.width, room.height))
    width, height = size.turned() if turn else size
    block = Size(columns * (width + gap) - gap, rows * (height + gap) - gap)
    left, top = (paper.width - block.width) / 2, (paper.height - block.height) / 2
    if backs == "fold":
        left = room.right - block.width if axis == "upright" else left
        top = room.bottom - block.height if axis == "level" else top
    inner = min(BLEED, gap / 2)

    sheets = []
    for first in range(0, count, columns * rows):
        filled, slots = min(columns * rows, count - first), []
        for index in range(filled):
            row, column = divmod(index, columns)
            x, y = left + column * (width + gap), top + row * (height + gap)
            window = Box(
                x - (BLEED if column == 0 else inner),
                y - (BLEED if row == 0 else inner),
                x + width + (BLEED if column == columns - 1 or (index == filled - 1 and not gap) else inner),
                y + height + (BLEED if index + columns >= filled else inner),
            )
            slots.append(Slot(first + index, Box(x, y, x + width, y + height), window, turn))
        sheets.append(sheet_of(slots, paper, backs, axis))
    return sheets


def pack(cuts: Sequence[Cut], bleed: float, paper: Size, backs: Backs) -> list[Sheet]:
    """Pieces of any size and shape in rows, each with a bleed of its own. One turns only if it must."""
    axis = axes_for(backs)[0]
    room = room_for(paper, backs, axis)

    def fits(size: Size, space: Box) -> bool:
        return size.width <= space.width + SLACK and size.height <= space.height + SLACK

    def all_fit(space: Box) -> bool:
        return all(fits(cut.size, space) or fits(cut.size.turned(), space) for cut in cuts)

    if not all_fit(room):
        raise DoesNotFit(Size(room.width, room.height))
    roomy = room.grown(-2 * BLEED)  # keeps clear of the caption and the ruler
    room = roomy if all_fit(roomy) else room

    pages: list[list[Slot]] = []
    x, y, row_height = room.left, room.bottom, 0.0
    for piece, cut in enumerate(cuts):
        turn = 0 if fits(cut.size, room) else 90
        width, height = cut.size.turned() if turn else cut.size
        if x + width > room.right + SLACK:
            x, y, row_height = room.left, y + row_height + 2 * bleed, 0.0
        if y + height > room.bottom + SLACK:
            x, y, row_height = room.left, room.top, 0.0
            pages.append([])
        trim = Box(x, y, x + width, y + height)
        slot = Slot(piece, trim, trim.grown(min(bleed, BLEED)), turn)
        if not cut.fills_box:
            # A corner's bleed reaches further than an edge's.
            own = min(bleed, BLEED) * {"triangle": 0.5, "hex": 0.86}.get(cut.shape, 1)
            slot = slot._replace(shape=transformed(cut.outline(own), slot.matrix))
        pages[-1].append(slot)
        x, row_height = x + width + 2 * bleed, max(row_height, height)
    return [sheet_of(slots, paper, backs, axis) for slots in pages]


def axes_for(backs: Backs) -> tuple[Axis, ...]:
    if backs == "fold":
        return ("upright", "level")
    return ("level",) if backs == "short-edge" else ("upright",)


def room_for(paper: Size, backs: Backs, axis: Axis) -> Box:
    """Where fronts may lie."""
    room = Box(0.0, 0.0, *paper).grown(-HOME_MARGIN)
    if backs != "fold":
        return room
    if axis == "upright":
        return room._replace(right=paper.width / 2 - GUTTER)
    return room._replace(bottom=paper.height / 2 - GUTTER)


def sheet_of(slots: list[Slot], paper: Size, backs: Backs, axis: Axis) -> Sheet:
    behind = () if backs == "none" else tuple(slot.behind(paper, axis) for slot in slots)
    return Sheet(tuple(slots), behind, axis)
