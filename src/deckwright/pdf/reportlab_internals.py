"""All use of ReportLab's private names: what a press file needs, and its canvas has no way to say."""

from collections.abc import Callable, Iterable
from typing import Any

from reportlab.pdfbase.pdfdoc import PDFCatalog, PDFInfo, PDFObject
from reportlab.pdfgen.canvas import Canvas

from deckwright.units import Size


class RawObject(PDFObject):  # type: ignore[misc]
    """An object that is already in PDF's syntax."""

    def __init__(self, body: bytes = b"") -> None:
        self.body = body

    def format(self, document: object) -> bytes:
        return self.body


class _Info(PDFInfo):  # type: ignore[misc]
    further = b""

    def format(self, document: Any) -> bytes:
        return bytes(super().format(document)).replace(b"<<", b"<<" + self.further, 1)


class OpenCanvas(Canvas):  # type: ignore[misc]
    """A canvas that also takes objects which were written by hand."""

    def __init__(self, size: Size) -> None:
        super().__init__(None, size, invariant=True, pageCompression=True, pdfVersion=(1, 4))
        self._doc.info = _Info()

    def _make_preamble(self) -> None:
        """ReportLab's selects Helvetica on every page, and so lists it, unembedded, in the file."""
        self._preamble = ""

    def reserve(self, raw: RawObject) -> int:
        """Number an object whose body may follow later."""
        self._doc.Reference(raw)
        return int(self._doc.objectcounter)

    def show_form(self, number: int) -> None:
        self._doc.idToObjectNumberAndVersion[self._doc.getXObjectName(f"D{number}")] = (number, 0)
        self.doForm(f"D{number}")

    def declare_pdfx(self, version: str, intent: str) -> None:
        self._doc.info.further = f"\n/GTS_PDFXVersion ({version})".encode()
        self._doc.Catalog.__NoDefault__ = [*PDFCatalog.__NoDefault__, "OutputIntents"]
        self.setCatalogEntry("OutputIntents", RawObject(f"[<<{intent}>>]".encode()))
        self.setCatalogEntry("ViewerPreferences", None)  # print scaling came after PDF 1.4

    def finish(self, pack: Callable[[bytes], bytes], bodies: Iterable[bytes]) -> bytes:
        """The file. Its pages are packed without ASCII85, and its id comes from them and from `bodies`."""
        if self._code:
            self.showPage()
        for page in self._doc.Pages.pages:
            content = page.stream if isinstance(page.stream, bytes) else page.stream.encode("latin-1")
            page.Contents, page.Trans = RawObject(pack(content)), None
            self._doc.signature.update(content)
        for body in bodies:
            self._doc.signature.update(body)
        return bytes(self.getpdfdata())
