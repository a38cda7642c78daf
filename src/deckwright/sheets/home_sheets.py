"""Turns cards and tokens into the pages of a document for a home printer."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import NamedTuple

from deckwright.display.face import WHITE, Face, Group, Item
from deckwright.findings import Problem, error
from deckwright.geometry import (
    IDENTITY,
    Box,
    Matrix,
    Outline,
    compose,
    inverse,
    translation,
    union,
)
from deckwright.pdf.document import PdfDocument, Placement
from deckwright.pieces.cuts import Cut
from deckwright.pieces.inventory import Piece
from deckwright.printers import HOME_MARGIN
from deckwright.render.renderer import Renderer
from deckwright.sheets import cut_marks
from deckwright.sheets.imposition import Backs, DoesNotFit, Sheet, Slot, impose, pack
from deckwright.sheets.labels import Labels
from deckwright.units import BLEED, MM, Ink, Size
from deckwright.wording import ENGLISH, Wording

Track = Callable[[Sequence[Sheet]], Iterable[Sheet]]

_TOKEN_BLEED = 2 * MM
_EDGE = 3 * MM  # nothing comes nearer the paper's edge, or viewers shrink the page
_BAND = 8.5  # the height of the caption, and of the ruler
_TITLES = {False: "sheet {number} of {total}", True: "token sheet {number} of {total}"}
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


class HomeSheets:
    """Adds whole pages to a document, on paper of its size. Each call takes cards alone, or tokens alone."""

    def __init__(
        self,
        document: PdfDocument,
        renderer: Renderer,
        ink: Ink,
        backs: Backs = "none",
        offset: tuple[float, float] = (0.0, 0.0),
        word: Wording = ENGLISH,
    ) -> None:
        self._word = word
        self._document, self._renderer, self._labels = document, renderer, Labels(renderer)
        self._ink, self._backs, self._offset = ink, backs, offset
        self._paper = document.size.upright()
        self._cut_marks, self._frame = cache(_cut_marks), cache(_frame)  # every full sheet has the same slots

    def plan(self, pieces: Iterable[Piece]) -> tuple[list[Piece], list[Sheet]]:
        """Every copy, the largest first, and the sheets whose slots number them."""
        ordered = sorted(pieces, key=lambda piece: -piece.cut.size.width)
        copies = [piece for piece in ordered for _ in range(piece.copies)]
        if not copies:
            return [], []
        try:
            if copies[0].kind == "card":
                return copies, impose(len(copies), copies[0].cut.size, self._paper, self._backs)
            return copies, pack([it.cut.size.width for it in copies], _TOKEN_BLEED, self._paper, self._backs)
        except DoesNotFit as fault:
            raise self._too_large(copies[0], fault) from None

    def add(self, pieces: Iterable[Piece], track: Track = iter) -> None:
        copies, sheets = self.plan(pieces)
        if not sheets:
            return
        document, folded, tokens = self._document, self._backs == "fold", copies[0].kind == "token"
        document.resize(self._paper)
        margins = _margins(sheets, self._paper)
        rulers = cut_marks.rulers(self._labels, margins.size.width / 2, margins.inset + 6, self._word)
        ruler = Group(tuple(rulers), margins.matrix)
        faces = [self._renderer.face(piece, self._ink) for piece in copies]
        backs = [None if self._backs == "none" else self._renderer.back(it, self._ink) for it in copies]
        repeated = {side for side, uses in Counter([*faces, *backs]).items() if side and uses > 1}
        shift = IDENTITY if folded else translation(*self._offset)

        def placed(slots: Iterable[Slot], sides: Sequence[Face | None], shift: Matrix) -> list[Placement]:
            return [
                (side, *self._frame(slot._replace(piece=0), copies[slot.piece].cut, margins.free, shift))
                for slot in slots
                if (side := sides[slot.piece])
            ]

        for number, sheet in enumerate(track(sheets), 1):
            title = self._word(_TITLES[tokens], number=number, total=len(sheets))
            front, behind = placed(sheet.fronts, faces, IDENTITY), placed(sheet.backs, backs, shift)
            within = _before_fold(sheet, self._paper, margins.free) if folded else margins.free
            trims = tuple(slot.trim for slot in sheet.fronts)
            guides = [_outlines(sheet.fronts, copies) if tokens else self._cut_marks(trims, within, True)]
            if folded:
                front += behind
                guides.append(_fold_line(sheet, self._paper, margins.free))
            document.put_all(front, repeated)
            document.draw([*guides, ruler, self._caption(margins, title)])
            document.end_page()
            if sheet.backs and not folded:
                # No crosses here: they would drift onto the backs, and tell the cards apart.
                trims = tuple(slot.trim for slot in sheet.backs)
                guides = [] if tokens else [Group((self._cut_marks(trims, margins.free, False),), shift)]
                document.put_all(behind, repeated)
                document.draw([*guides, self._caption(margins, self._word("{sheet}, backs", sheet=title))])
                document.end_page()

    def _too_large(self, piece: Piece, fault: DoesNotFit) -> Problem:
        is_card = piece.kind == "card"
        what, where = (
            ("a card", self._renderer.game.where("size")) if is_card else (f"`{piece.id}`", piece.where)
        )
        part = "beside the fold" if self._backs == "fold" else "printable"
        summary = f"{what} is {piece.cut.size}, and {self._paper} paper has only {fault.room} {part}"
        other = "other `--backs`" if self._backs == "fold" else "the other `--paper`"
        hint = f"nothing is ever scaled to fit: choose a smaller `size`, or try {other}"
        return Problem(error("too-large-for-paper", summary, where, hint))

    def _caption(self, margins: _Margins, title: str) -> Item:
        x, y = margins.size.width / 2, margins.size.height - margins.inset - 1.5
        return Group(
            (self._labels.caption(f"{title} · {self._word(_HOW[self._backs])}", x, y),), margins.matrix
        )


def _frame(slot: Slot, cut: Cut, free: Box, shift: Matrix) -> tuple[Matrix, Box | Outline]:
    """The matrix from a face to the page, and the part of the face that shows."""
    window = (slot.window.overlap(free) or slot.trim).transformed(inverse(slot.matrix))
    return compose(shift, slot.matrix), window if cut.fills_box else cut.outline(_TOKEN_BLEED)


def _outlines(slots: Iterable[Slot], copies: Sequence[Piece]) -> Item:
    return cut_marks.outlines([(copies[slot.piece].cut, slot.matrix) for slot in slots])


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
