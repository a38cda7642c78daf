"""Turns cards and tokens into the pages of a document for a home printer."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from deckwright.display.face import WHITE, Face, Group, Item, Shape, Stroke
from deckwright.findings import Location, Problem, error
from deckwright.geometry import IDENTITY, Box, Matrix, compose, inverse, translation, union
from deckwright.pdf.document import PdfDocument, Placement
from deckwright.printers import HOME_MARGIN
from deckwright.sheets import cut_marks
from deckwright.sheets.imposition import Backs, DoesNotFit, Sheet, Slot, impose, pack
from deckwright.units import BLEED, MM, Ink, Size

if TYPE_CHECKING:
    from deckwright.game.model import Card, Game
    from deckwright.render.renderer import Renderer

Track = Callable[[Sequence[Sheet]], Iterable[Sheet]]

_TOKEN_BLEED = 2 * MM
_EDGE = 3 * MM  # nothing comes nearer the paper's edge, or viewers shrink the page
_BAND = 8.5  # the height of the caption, and of the ruler
_NAME_WIDTH = 70 * MM
_HOW = {
    "none": "print at 100%",
    "long-edge": "print at 100%, two-sided, flip on long edge",
    "short-edge": "print at 100%, two-sided, flip on short edge",
    "fold": "print at 100%, fold on the dashed line, glue, then cut",
}


class _Piece(NamedTuple):
    face: Face
    back: Face | None
    is_round: bool = False


class _Margins(NamedTuple):
    """The two opposite margins that hold the caption and the ruler, seen as the bottom and the top."""

    matrix: Matrix  # to the page
    size: Size
    inset: float  # from the paper's edge to each band
    free: Box  # on the page: where bleed and marks may go


class Sheets:
    """Adds whole pages to a document, on paper of its size."""

    def __init__(
        self,
        document: PdfDocument,
        game: Game,
        renderer: Renderer,
        ink: Ink,
        backs: Backs = "none",
        offset: tuple[float, float] = (0.0, 0.0),
    ) -> None:
        self._document, self._game, self._renderer = document, game, renderer
        self._ink, self._backs, self._offset = ink, backs, offset
        self._paper = document.size.upright()
        self._font = renderer.fonts.select(["sans-serif"])
        self._cut_marks = cache(_cut_marks)

    def cards(self, cards: Iterable[Card], track: Track = iter) -> int:
        """Add every copy of these cards, and give the number of sheets."""
        pieces: list[_Piece] = []
        for card in cards:
            back = None if self._backs == "none" else self._renderer.back(card, self._ink)
            pieces += [_Piece(self._renderer.face(card, self._ink), back)] * card.count
        try:
            sheets = impose(len(pieces), self._game.size, self._paper, self._backs)
        except DoesNotFit as fault:
            raise self._too_large("a card", self._game.size, fault, self._game.where("size")) from None
        return self._add(sheets, pieces, track, tokens=False)

    def tokens(self, supply: Mapping[str, int], track: Track = iter) -> int:
        """Add as many of each token as `supply` says, and give the number of sheets."""
        tokens = [token for token in self._game.components.values() if token.layout and supply.get(token.id)]
        tokens.sort(key=lambda token: -(token.size or 0))
        pieces: list[_Piece] = []
        for token in tokens:
            back = None if self._backs == "none" else self._renderer.token(token, self._ink, back=True)
            piece = _Piece(self._renderer.token(token, self._ink), back, token.shape == "round")
            pieces += [piece] * supply[token.id]
        try:
            sheets = pack([piece.face.size.width for piece in pieces], _TOKEN_BLEED, self._paper, self._backs)
        except DoesNotFit as fault:
            raise self._too_large(f"`{tokens[0].id}`", pieces[0].face.size, fault, tokens[0].where) from None
        return self._add(sheets, pieces, track, tokens=True)

    def _too_large(self, what: str, size: Size, fault: DoesNotFit, where: Location) -> Problem:
        part = "beside the fold" if self._backs == "fold" else "printable"
        summary = f"{what} is {size}, and {self._paper} paper has only {fault.room} {part}"
        other = "other `--backs`" if self._backs == "fold" else "the other `--paper`"
        hint = f"nothing is ever scaled to fit: choose a smaller `size`, or try {other}"
        return Problem(error("too-large-for-paper", summary, where, hint))

    def _add(self, sheets: list[Sheet], pieces: list[_Piece], track: Track, tokens: bool) -> int:
        if not sheets:
            return 0
        document, folded = self._document, self._backs == "fold"
        document.resize(self._paper)
        margins = _margins(sheets, self._paper)
        ruler = Group(
            tuple(cut_marks.rulers(self._font, margins.size.width / 2, margins.inset + 6)), margins.matrix
        )
        uses = Counter(side for piece in pieces for side in (piece.face, piece.back) if side)
        repeated = {side for side, count in uses.items() if count > 1}
        shift = IDENTITY if folded else translation(*self._offset)
        how = _HOW[self._backs]
        for number, sheet in enumerate(track(sheets), 1):
            title = f"{'token sheet' if tokens else 'sheet'} {number} of {len(sheets)}"
            fronts = [
                _placed(slot, pieces[slot.piece], False, margins.free, IDENTITY) for slot in sheet.fronts
            ]
            backs = [
                _placed(slot, pieces[slot.piece], True, margins.free, shift)
                for slot in sheet.backs
                if pieces[slot.piece].back
            ]
            within = _before_fold(sheet, self._paper, margins.free) if folded else margins.free
            guides = self._guides(sheet.fronts, pieces, within, tokens)
            if folded:
                fronts += backs
                guides.append(_fold_line(sheet, self._paper, margins.free))
            document.put_all(fronts, repeated)
            document.draw([*guides, ruler, self._caption(margins, f"{title} · {how}")])
            document.end_page()
            if sheet.backs and not folded:
                # No crosses here: they would drift onto the backs, and tell the cards apart.
                trims = tuple(slot.trim for slot in sheet.backs)
                guides = [] if tokens else [Group((self._cut_marks(trims, margins.free, False),), shift)]
                document.put_all(backs, repeated)
                document.draw([*guides, self._caption(margins, f"{title}, backs · {how}")])
                document.end_page()
        return len(sheets)

    def _guides(self, slots: Sequence[Slot], pieces: Sequence[_Piece], free: Box, tokens: bool) -> list[Item]:
        if not tokens:
            return [self._cut_marks(tuple(slot.trim for slot in slots), free, True)]
        edges = tuple(
            segment for slot in slots for segment in cut_marks.edge(slot.trim, pieces[slot.piece].is_round)
        )
        return [Shape(edges, stroke=Stroke(cut_marks.GREY, cut_marks.HAIRLINE))]

    def _caption(self, margins: _Margins, text: str) -> Item:
        y = margins.size.height - margins.inset - 1.5
        return Group((caption(self._game, self._renderer, text, margins.size.width / 2, y),), margins.matrix)


def caption(game: Game, renderer: Renderer, text: str, centre: float, y: float) -> Item:
    """A centred line that gives the game and its version, then `text`."""
    fonts = renderer.fonts.chain(["sans-serif", *game.fallback_fonts])
    runs = [cut_marks.fitted(fonts, game.name, 0, 0, _NAME_WIDTH)]
    if game.version:
        runs.append(
            cut_marks.fitted(fonts, f" {game.version}", cut_marks.width_of(runs[0]), 0, _NAME_WIDTH / 3)
        )
    runs.append(cut_marks.label(fonts[0], f" · {text}", sum(map(cut_marks.width_of, runs)), 0))
    return Group(tuple(runs), translation(centre - sum(map(cut_marks.width_of, runs)) / 2, y))


def _placed(slot: Slot, piece: _Piece, is_back: bool, free: Box, shift: Matrix) -> Placement:
    face = (piece.back if is_back else None) or piece.face
    matrix, window = _frame(slot.trim, slot.window, slot.turn, free, shift)
    return face, matrix, cut_marks.edge(face.trim.grown(_TOKEN_BLEED), True) if piece.is_round else window


@lru_cache(maxsize=256)  # every full sheet has the same slots
def _frame(trim: Box, window: Box, turn: int, free: Box, shift: Matrix) -> tuple[Matrix, Box]:
    matrix = Slot(0, trim, window, turn).matrix
    return compose(shift, matrix), (window.overlap(free) or trim).transformed(inverse(matrix))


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
