"""Turns faces into one PDF file, on a ReportLab canvas."""

import io
from collections.abc import Container, Iterable
from functools import cache
from typing import BinaryIO

from deckwright.display.face import Face, Item
from deckwright.geometry import Box, Matrix, Outline, compose
from deckwright.pdf.encoder import FaceEncoder
from deckwright.pdf.objects import ObjectTable
from deckwright.pdf.operators import path, transform
from deckwright.pdf.reportlab_internals import OpenCanvas
from deckwright.pdf.resources import ResourceLost
from deckwright.pdf.syntax import numbers
from deckwright.units import BLEED, Size

Placement = tuple[Face, Matrix, Box | Outline]


class PdfDocument:
    """A file in the making. Its pages, boxes, links and bookmarks are set on `canvas`."""

    def __init__(self, size: Size, title: str, encoder: FaceEncoder) -> None:
        self.size, self.encoder, self.canvas = size, encoder, OpenCanvas(size)
        self.canvas.setTitle(title)
        self.canvas.setCreator("Deckwright")
        self.canvas.setAuthor("")
        self.canvas.setSubject("")
        self.canvas.setViewerPreference("PrintScaling", "None")
        self.objects = ObjectTable(self.canvas, encoder.resources)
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
        operators = self.objects.linked(self.encoder.items(items))
        self._show(self.objects.form(operators, (0, 0, *self.size)), self._from_top)

    def resize(self, size: Size) -> None:
        """Set the size of this page and those after it."""
        self.size = size
        self.canvas.setPageSize(size)

    def end_page(self) -> None:
        self.canvas.showPage()

    def save(self, file: BinaryIO) -> None:
        self.objects.save(file)

    def finish(self) -> bytes:
        """As `save`, for a file that is small whatever the deck."""
        self.save(file := io.BytesIO())
        return file.getvalue()

    @property
    def _from_top(self) -> Matrix:
        return (1.0, 0.0, 0.0, -1.0, 0.0, self.size.height)

    def _form(self, face: Face, scale: float = 1.0) -> int:
        key = (face, scale)
        if key not in self._forms:
            self._forms[key] = self.objects.form(self._drawn(*key), face.trim.grown(BLEED))
        return self._forms[key]

    def _drawn(self, face: Face, scale: float = 1.0) -> str:
        try:
            return self.objects.linked(self.encoder.encoded(face, scale).operators)
        except ResourceLost:
            return self.objects.linked(self.encoder.encode(face, scale).operators)

    def _show(self, form: int, matrix: Matrix, window: Box | Outline = ()) -> None:
        self.canvas.addLiteral(f"q {self._window(matrix, window)}")
        self.canvas.show_form(form)
        self.canvas.addLiteral("Q")


def _window(matrix: Matrix, window: Box | Outline) -> str:
    if isinstance(window, Box):
        return f"{transform(matrix)}{numbers((window.left, window.top, window.width, window.height))} re W n "
    return transform(matrix) + (f"{path(window)} W n " if window else "")
