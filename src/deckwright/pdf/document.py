"""Turns faces, and whatever else is drawn on its ReportLab canvas, into one PDF file."""

from __future__ import annotations

from collections.abc import Container, Iterable
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Literal

from reportlab.lib.colors import CMYKColor, Color, toColor
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfgen.canvas import Canvas

from deckwright.colour.palette import GreyPalette, Palette
from deckwright.display.face import WHITE, Colour, Face, Item, Shape
from deckwright.geometry import Box, Matrix, Outline, compose
from deckwright.pdf.objects import ObjectTable, numbers
from deckwright.pdf.operators import BLENDS, Operators, path, transform
from deckwright.units import BLEED, Size

if TYPE_CHECKING:
    from deckwright.game.model import Game

Placement = tuple[Face, Matrix, Box | Outline]
Space = Literal["rgb", "grey", "cmyk", "proof"]  # a proof is RGB, in the colours that the press will give


class _Canvas(Canvas):  # type: ignore[misc]
    """ReportLab selects Helvetica for every page and table, and so lists it, unembedded, in the file."""

    def _make_preamble(self) -> None:
        self._preamble = ""

    def setFont(self, psfontname: str, size: float, leading: float | None = None) -> None:
        if psfontname not in pdfmetrics.standardFonts:
            super().setFont(psfontname, size, leading)


class PdfDocument:
    """Colours set on `canvas` are converted to the document's space. Set text in a `reportlab_font`.

    `game` gives the profile and exact inks for `cmyk` and `proof`.
    """

    def __init__(self, size: Size, title: str, space: Space = "rgb", game: Game | None = None) -> None:
        self.size, self.palette = size, _palette(space, game)
        convert = None if space == "rgb" else self._converted
        self.canvas: Any = _Canvas(
            None, size, invariant=True, pageCompression=True, pdfVersion=(1, 4), enforceColorSpace=convert
        )
        self.canvas.setTitle(title)
        self.canvas.setCreator("Deckwright")
        self.canvas.setAuthor("")
        self.canvas.setSubject("")
        self.canvas.setViewerPreference("PrintScaling", "None")
        self.objects = ObjectTable(self.canvas._doc)
        self._operators = Operators(self.objects, self.palette)
        self._forms: dict[tuple[Face, float], int] = {}

    def place(
        self, face: Face, x: float, y: float, scale: float = 1.0, bleed: float = 0.0, radius: float = 0.0
    ) -> None:
        """Draw a face with its trim's bottom left corner at the canvas's (x, y).

        It is cut `bleed` outside its trim, with corners of `radius`, and no ground is painted under it.
        """
        matrix = (scale, 0.0, 0.0, -scale, x, y + face.size.height * scale)
        self._show(self._form(face, scale), matrix, face.trim.grown(bleed).outline(radius))

    def put(self, face: Face, matrix: Matrix, window: Box | Outline) -> None:
        """Draw what lies within `window` on a face. `matrix` takes it to the page, where y points down."""
        self._show(self._form(face), compose(self._from_top, matrix), window)

    def put_all(self, placements: Iterable[Placement], repeated: Container[Face]) -> None:
        """Like `put`, for a whole sheet. Faces that are not `repeated` are packed together, which is
        quicker and smaller than a form for each."""
        parts = []
        for face, matrix, window in placements:
            if face in repeated:
                text = f"{self.objects.name('XObject', self._form(face))} Do"
            else:
                text = self._drawn(face)
            parts.append(f"q {transform(matrix)}{_clip(window)}{text} Q")
        self._show(self.objects.form("\n".join(parts), (0, 0, *self.size)), self._from_top)

    def draw(self, items: Iterable[Item]) -> None:
        """Draw items on the page, from its top left with y down."""
        self._show(self.objects.form(self._operators.items(items), (0, 0, *self.size)), self._from_top)

    def resize(self, size: Size) -> None:
        """Set the size of this page and those after it."""
        self.size = size
        self.canvas.setPageSize(size)

    def end_page(self) -> None:
        self.canvas.showPage()

    def finish(self) -> bytes:
        if self.canvas._code:
            self.end_page()
        self._operators.embed_fonts()
        self.objects.seal()
        return bytes(self.canvas.getpdfdata())

    @property
    def _from_top(self) -> Matrix:
        return (1.0, 0.0, 0.0, -1.0, 0.0, self.size.height)

    def _form(self, face: Face, scale: float = 1.0) -> int:
        key = (face, scale if self.palette.minds_size else 1.0)
        if key not in self._forms:
            self._forms[key] = self.objects.form(self._drawn(*key), face.trim.grown(BLEED))
        return self._forms[key]

    def _drawn(self, face: Face, scale: float = 1.0) -> str:
        text = self._operators.items(self.palette.items(face), scale)
        if BLENDS in text:  # bare paper is not white to a blend mode, but nothing
            return f"{self._operators.items([Shape(face.trim.grown(BLEED).outline(), WHITE)])}\n{text}"
        return text

    def _show(self, form: int, matrix: Matrix, window: Box | Outline = ()) -> None:
        # A form inherits the dashes and letter spacing that the canvas last set.
        self.canvas.addLiteral(f"q {transform(matrix)}{_clip(window)}[]0 d 0 Tc")
        self.objects.show(self.canvas, form)
        self.canvas.addLiteral("Q")

    def _converted(self, value: Any) -> Any:
        source = toColor(value)
        if isinstance(source, CMYKColor) and self.palette.operator == "k":
            return source
        parts = self.palette.colour(Colour(*source.rgb()))
        if len(parts) == 4:
            return CMYKColor(*parts, alpha=source.alpha)
        return Color(*(parts * 3)[:3], alpha=source.alpha)


@lru_cache(maxsize=256)
def _clip(window: Box | Outline) -> str:
    if isinstance(window, Box):
        return f"{numbers((window.left, window.top, window.width, window.height))} re W n "
    return f"{path(window)} W n " if window else ""


def _palette(space: Space, game: Game | None) -> Palette:
    if space in ("rgb", "grey"):
        return Palette() if space == "rgb" else GreyPalette()
    from deckwright.colour.cmyk import CmykPalette, ProofPalette

    return (CmykPalette if space == "cmyk" else ProofPalette)(game)
