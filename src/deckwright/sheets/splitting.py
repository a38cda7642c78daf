"""Turns a piece that is larger than the paper into the part of it that each sheet has."""

import math
import string
from typing import NamedTuple

from deckwright.geometry import Box, Matrix, compose, rotation, translation
from deckwright.printers import HOME_MARGIN
from deckwright.units import BLEED, MM, Size

OVERLAP = 10 * MM  # to the right and below, for the next sheet to be glued on
WASTE = 3 * MM  # to the left and above, to be cut away
_MARGINS = Size(HOME_MARGIN + 2 * MM, HOME_MARGIN + 6 * MM)  # for marks, and for the caption and ruler


class Leaf(NamedTuple):
    """One sheet of a piece. Its boxes are measured on the piece."""

    row: int
    column: int
    part: Box  # what is seen of it once all are joined
    printed: Box  # with the overlap, the waste, and the bleed at the piece's own edges
    matrix: Matrix  # from the piece to the page

    @property
    def label(self) -> str:
        letters = string.ascii_uppercase
        return f"{letters[self.row % 26] * (self.row // 26 + 1)}{self.column + 1}"


def split(size: Size, paper: Size) -> list[Leaf]:
    """Equal parts in reading order, on upright paper, and turned on it if that takes fewer sheets."""
    room = Size(*(side - 2 * margin for side, margin in zip(paper, _MARGINS, strict=True)))

    def grid(turn: int) -> list[int]:
        return [_parts(*sides) for sides in zip(size, room.turned() if turn else room, strict=True)]

    turn = min((0, 90), key=lambda turn: math.prod(grid(turn)))
    columns, rows = grid(turn)
    width, height = size.width / columns, size.height / rows
    leaves = []
    for row in range(rows):
        for column in range(columns):
            part = Box(column * width, row * height, (column + 1) * width, (row + 1) * height)
            printed = Box(
                part.left - (WASTE if column else BLEED),
                part.top - (WASTE if row else BLEED),
                part.right + (OVERLAP if column < columns - 1 else BLEED),
                part.bottom + (OVERLAP if row < rows - 1 else BLEED),
            )
            centred = translation(-(printed.left + printed.right) / 2, -(printed.top + printed.bottom) / 2)
            to_page = compose(translation(paper.width / 2, paper.height / 2), rotation(turn))
            leaves.append(Leaf(row, column, part, printed, compose(to_page, centred)))
    return leaves


def _parts(length: float, room: float) -> int:
    return 1 if length + 2 * BLEED <= room else max(2, math.ceil(length / (room - OVERLAP - BLEED)))
