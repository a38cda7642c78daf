"""Turns faces into one PDF file, on a ReportLab canvas."""

from collections.abc import Container, Iterable
from functools import cache

from deckwright.colour.palette import Palette
from deckwright.display.face import WHITE, Face, Item, Shape
from deckwright.geometry import Box, Matrix, Outline, compose
from deckwright.pdf.objects import ObjectTable, numbers
from deckwright.pdf.operators import BLENDS, Operators, SharedEncodings, path, transform
from deckwright.pdf.reportlab_internals import OpenCanvas
from deckwright.units import BLEED, Size

Placement = tuple[Face, Matrix, Box | Outline]


class PdfDocument:
    """A file in the making. Its pages, boxes, links and bookmarks are set on `canvas`."""

    def __init__(self, size: Size, title: str, palette: Palette, shared: SharedEncodings) -> None:
        self.size, self.palette, self.canvas = size, palette, OpenCanvas(size)
        self.canvas.setTitle(title)
        self.canvas.setCreator("Deckwright")
        self.canvas.setAuthor("")
        self.canvas.setSubject("")
        self.canvas.setViewerPreference("PrintScaling", "None")
        self.objects = ObjectTable(self.canvas)
        self._operators = Operators(self.objects, palette, shared)
        self._forms: dict[tuple[Face, float], int] = {}
        self._window = cache(_window)  # every full sheet has the same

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
            parts.append(f"q {self._window(matrix, window)}{text} Q")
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
        self._operators.embed_fonts()
        return self.objects.finish()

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
        self.canvas.addLiteral(f"q {self._window(matrix, window)}")
        self.canvas.show_form(form)
        self.canvas.addLiteral("Q")


def _window(matrix: Matrix, window: Box | Outline) -> str:
    if isinstance(window, Box):
        return f"{transform(matrix)}{numbers((window.left, window.top, window.width, window.height))} re W n "
    return transform(matrix) + (f"{path(window)} W n " if window else "")
