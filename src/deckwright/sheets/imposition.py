"""Turns a number of cards or tokens into places on sheets. It knows nothing of faces or PDF.

Sheets are always upright, and cards turn if more fit that way: printer drivers disagree about which
edge is the long one once they have rotated a page.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import product
from typing import Literal, NamedTuple

from deckwright.geometry import Box, Matrix, compose, rotation, translation
from deckwright.printers import HOME_MARGIN
from deckwright.units import BLEED, Size

Backs = Literal["none", "long-edge", "short-edge", "fold"]
Axis = Literal["upright", "level"]  # the line through the paper's centre about which it flips or folds

GUTTER = BLEED  # from a fold to the nearest trim
_SLACK = 1e-6


class Slot(NamedTuple):
    """One side of one piece, on a page measured from its top left."""

    piece: int
    trim: Box
    window: Box  # the trim with the bleed that there is room for
    turn: int  # degrees clockwise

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
        return Slot(self.piece, self.trim.transformed(flip), self.window.transformed(flip), turn)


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


def impose(count: int, size: Size, paper: Size, backs: Backs) -> list[Sheet]:
    """Cards edge to edge, in reading order, in the block that holds the most."""

    def grid(choice: tuple[int, Axis]) -> tuple[int, int]:
        room, cell = _room(paper, backs, choice[1]), size.turned() if choice[0] else size
        return int(room.width / cell.width + _SLACK), int(room.height / cell.height + _SLACK)

    turn, axis = max(product((0, 90), _axes(backs)), key=lambda choice: grid(choice)[0] * grid(choice)[1])
    (columns, rows), room = grid((turn, axis)), _room(paper, backs, axis)
    if not columns * rows:
        raise DoesNotFit(Size(room.width, room.height))
    width, height = size.turned() if turn else size
    left, top = (paper.width - columns * width) / 2, (paper.height - rows * height) / 2
    if backs == "fold":
        left = room.right - columns * width if axis == "upright" else left
        top = room.bottom - rows * height if axis == "level" else top

    sheets = []
    for first in range(0, count, columns * rows):
        filled, slots = min(columns * rows, count - first), []
        for index in range(filled):
            row, column = divmod(index, columns)
            x, y = left + column * width, top + row * height
            window = Box(
                x - BLEED * (column == 0),
                y - BLEED * (row == 0),
                x + width + BLEED * (column == columns - 1 or index == filled - 1),
                y + height + BLEED * (index + columns >= filled),
            )
            slots.append(Slot(first + index, Box(x, y, x + width, y + height), window, turn))
        sheets.append(_sheet(slots, paper, backs, axis))
    return sheets


def pack(sides: Sequence[float], bleed: float, paper: Size, backs: Backs) -> list[Sheet]:
    """Tokens of these sizes in rows, each with a bleed of its own."""
    axis = _axes(backs)[0]
    room = _room(paper, backs, axis)
    if max(sides, default=0) > min(room.width, room.height) + _SLACK:
        raise DoesNotFit(Size(room.width, room.height))
    roomy = room.grown(-2 * BLEED)  # keeps clear of the caption and the ruler
    room = roomy if max(sides, default=0) <= min(roomy.width, roomy.height) else room

    pages: list[list[Slot]] = []
    x, y, row_height = room.left, room.bottom, 0.0
    for piece, side in enumerate(sides):
        if x + side > room.right + _SLACK:
            x, y, row_height = room.left, y + row_height + 2 * bleed, 0.0
        if y + side > room.bottom + _SLACK:
            x, y, row_height = room.left, room.top, 0.0
            pages.append([])
        trim = Box(x, y, x + side, y + side)
        pages[-1].append(Slot(piece, trim, trim.grown(bleed), 0))
        x, row_height = x + side + 2 * bleed, max(row_height, side)
    return [_sheet(slots, paper, backs, axis) for slots in pages]


def _axes(backs: Backs) -> tuple[Axis, ...]:
    if backs == "fold":
        return ("upright", "level")
    return ("level",) if backs == "short-edge" else ("upright",)


def _room(paper: Size, backs: Backs, axis: Axis) -> Box:
    """Where fronts may lie."""
    room = Box(0.0, 0.0, *paper).grown(-HOME_MARGIN)
    if backs != "fold":
        return room
    if axis == "upright":
        return room._replace(right=paper.width / 2 - GUTTER)
    return room._replace(bottom=paper.height / 2 - GUTTER)


def _sheet(slots: list[Slot], paper: Size, backs: Backs, axis: Axis) -> Sheet:
    behind = () if backs == "none" else tuple(slot.behind(paper, axis) for slot in slots)
    return Sheet(tuple(slots), behind, axis)
