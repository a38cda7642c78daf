"""Turns pieces and their places into the pages of a document for a home printer."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Literal, NamedTuple

from deckwright.display.face import WHITE, Face, Group, Item
from deckwright.findings import shortened
from deckwright.geometry import (
    IDENTITY,
    Box,
    Matrix,
    Outline,
    compose,
    inverse,
    transformed,
    translation,
    union,
)
from deckwright.pdf.document import Placement
from deckwright.pieces.cuts import PolygonCut
from deckwright.printers import HOME_MARGIN
from deckwright.sheets import cut_marks
from deckwright.sheets.imposition import Sheet, Slot
from deckwright.sheets.labels import Labels
from deckwright.sheets.runs import HomePrinter, Printable, SheetCanvas, SheetRun, Track
from deckwright.sheets.tessellation import straight_cuts
from deckwright.units import BLEED, MM, Size

# Marks at the corners of a block, straight lines across it, or a line round each piece.
Guides = Literal["corners", "lines", "outlines", "none"]

TOKENS = "tokens"  # the name of sheets that have a caption of their own

_EDGE = 3 * MM  # nothing comes nearer the paper's edge, or viewers shrink the page
_BAND = 8.5  # the height of the caption, and of the ruler
_HOW = {
    "none": "print at 100%",
    "long-edge": "print at 100%, two-sided, flip on long edge",
    "short-edge": "print at 100%, two-sided, flip on short edge",
    "fold": "print at 100%, fold on the dashed line, glue, then cut",
}


class _Margins(NamedTuple):
    """The two opposite margins that hold the caption and the ruler, seen as the bottom and the top."""

    matrix: Matrix  # to the page
    size: Size
    inset: float  # from the paper's edge to each band
    free: Box  # on the page: where bleed and marks may go


class HomeSheets(SheetRun):
    """`sheets` has the places of the `copies`. A caption has any `name`, a number and any `steps`."""

    def __init__(
        self,
        settings: HomePrinter,
        copies: Sequence[Printable],
        sheets: Sequence[Sheet],
        name: str,
        guides: Guides,
        steps: str = "",
    ) -> None:
        self._paper, self._labels = settings.paper, Labels(settings.renderer)
        self._copies, self._sheets, self._name, self._guides = copies, sheets, name, guides
        self._word = word = settings.word
        self._how = ", ".join(filter(None, (word(_HOW[settings.backs]), word(steps))))
        self._folded = settings.backs == "fold"
        self._shift = IDENTITY if self._folded else translation(*settings.offset)
        self._margins = _margins(sheets, self._paper)
        self._cut_marks, self._frame = cache(_cut_marks), cache(_frame)  # every full sheet has the same slots
        self.sheets, self.two_sided = len(sheets), settings.backs in ("long-edge", "short-edge")

    def draw(self, document: SheetCanvas, end_page: Callable[[], object], track: Track = iter) -> None:
        margins, shift = self._margins, self._shift
        document.resize(self._paper)
        rulers = cut_marks.rulers(self._labels, margins.size.width / 2, margins.inset + 6, self._word)
        ruler = Group(tuple(rulers), margins.matrix)
        faces, backs = [copy.face for copy in self._copies], [copy.back for copy in self._copies]
        repeated = {side for side, uses in Counter([*faces, *backs]).items() if side and uses > 1}

        def placed(slots: Iterable[Slot], sides: Sequence[Face | None], shift: Matrix) -> list[Placement]:
            return [
                (side, *self._frame(slot._replace(piece=0), margins.free, shift))
                for slot in slots
                if (side := sides[slot.piece])
            ]

        for number, sheet in enumerate(track(self._sheets), 1):
            title = self._title(number)
            front, behind = placed(sheet.fronts, faces, IDENTITY), placed(sheet.backs, backs, shift)
            guides = self._front_guides(sheet)
            if self._folded:
                front += behind
                guides.append(_fold_line(sheet, self._paper, margins.free))
            document.put_all(front, repeated)
            document.draw([*guides, ruler, self._caption(title)])
            end_page()
            if self.two_sided:
                # No crosses here: they would drift onto the backs, and tell the cards apart.
                trims = tuple(slot.trim for slot in sheet.backs)
                marks = [self._cut_marks(trims, margins.free, False)] if self._guides == "corners" else []
                document.put_all(behind, repeated)
                document.draw(
                    [
                        *(Group((it,), shift) for it in marks),
                        self._caption(self._word("{sheet}, backs", sheet=title)),
                    ]
                )
                end_page()

    def _front_guides(self, sheet: Sheet) -> list[Item]:
        free, cut = self._margins.free, self._copies[0].cut
        within = _before_fold(sheet, self._paper, free) if self._folded else free
        if self._guides == "corners":
            return [self._cut_marks(tuple(slot.trim for slot in sheet.fronts), within, True)]
        if self._guides == "lines" and isinstance(cut, PolygonCut):
            return [cut_marks.long_cuts(straight_cuts(sheet.fronts, cut), within)]
        if self._guides == "outlines":
            return [
                cut_marks.outlines([(self._copies[slot.piece].cut, slot.matrix) for slot in sheet.fronts])
            ]
        return []

    def _title(self, number: int) -> str:
        if self._name == TOKENS:
            return self._word("token sheet {number} of {total}", number=number, total=self.sheets)
        sheet = self._word("sheet {number} of {total}", number=number, total=self.sheets)
        return f"{shortened(self._name)}: {sheet}" if self._name else sheet

    def _caption(self, title: str) -> Item:
        margins = self._margins
        x, y = margins.size.width / 2, margins.size.height - margins.inset - 1.5
        return Group((self._labels.caption(f"{title} · {self._how}", x, y),), margins.matrix)


def _frame(slot: Slot, free: Box, shift: Matrix) -> tuple[Matrix, Box | Outline]:
    """The matrix from a face to the page, and the part of the face that shows."""
    to_face = inverse(slot.matrix)
    window = transformed(slot.shape, to_face) or (slot.window.overlap(free) or slot.trim).transformed(to_face)
    return compose(shift, slot.matrix), window


def _cut_marks(trims: tuple[Box, ...], free: Box, with_crosses: bool) -> Item:
    ends = cut_marks.cut_marks(trims, free) + (cut_marks.crosses(trims) if with_crosses else [])
    return Group(tuple(cut_marks.haloed(ends)), shared=True)


def _margins(sheets: Sequence[Sheet], paper: Size) -> _Margins:
    block = union(slot.trim for sheet in sheets for slot in sheet.fronts)
    assert block
    beside = min(block.left, paper.width - block.right)
    below = min(block.top, paper.height - block.bottom)
    level = below >= min(beside, HOME_MARGIN + _BAND + BLEED)
    inset = min(HOME_MARGIN, (below if level else beside) - _BAND)
    size = paper if level else paper.turned()
    matrix = IDENTITY if level else (0.0, -1.0, 1.0, 0.0, 0.0, paper.height)
    free = Box(_EDGE, inset + _BAND, size.width - _EDGE, size.height - inset - _BAND)
    return _Margins(matrix, size, inset, free.transformed(matrix))


def _before_fold(sheet: Sheet, paper: Size, free: Box) -> Box:
    if sheet.axis == "upright":
        return free._replace(right=paper.width / 2)
    return free._replace(bottom=paper.height / 2)


def _fold_line(sheet: Sheet, paper: Size, free: Box) -> Item:
    x, y = paper.width / 2, paper.height / 2
    line = (x, free.top, x, free.bottom) if sheet.axis == "upright" else (free.left, y, free.right, y)
    return Group((cut_marks.lines([line], 1.5, WHITE), cut_marks.lines([line], 0.5, dashes=(5.0, 3.0))))
