"""Turns a book into each of its printed forms."""

from __future__ import annotations

from collections.abc import Iterator

from deckwright import printers
from deckwright.display.face import Face
from deckwright.findings import Problem, error
from deckwright.manual.book import Book
from deckwright.manual.layout.pages import Page, PageFormat
from deckwright.manual.output import pdf_pages
from deckwright.manual.spans import plain
from deckwright.pdf.document import PdfDocument
from deckwright.pdf.factory import PdfFactory, Space
from deckwright.units import PAPERS, Ink, Size

_MULTIPLE = printers.BOOKLET_PAGE_MULTIPLE


def sheets(book: Book, pdfs: PdfFactory, paper: str, ink: Ink) -> bytes:
    """For reading on a screen, or printing a page to a side."""
    size = PAPERS[paper]
    document = _document(book, pdfs, size, "grey" if ink == "bw" else "rgb")
    pdf_pages.add_pages(document, book.pages(PageFormat.sheet(size, ink, book.assets.settings.font_size)))
    pdf_pages.add_bookmarks(document, book.outline)
    return document.finish()


def home_booklet(book: Book, pdfs: PdfFactory, paper: str) -> bytes:
    sheet = PAPERS[paper].turned()
    document = _document(book, pdfs, sheet, "rgb")
    document.canvas.setViewerPreference("Duplex", "DuplexFlipShortEdge")
    pdf_pages.add_spreads(document, _booklet(book, Size(sheet.width / 2, sheet.height)))
    return document.finish()


def printed_booklets(book: Book, pdfs: PdfFactory) -> Iterator[tuple[str, bytes]]:
    """The same pages in each colour space that a booklet printer asks for."""
    size, shops = book.assets.settings.booklet, (printers.LULU, printers.MIXAM)
    pages = _booklet(book, size, max(shop.margin for shop in shops))
    for shop in shops:
        document = _document(book, pdfs, pdf_pages.with_bleed(size, shop.bleed), shop.space)
        pdf_pages.add_with_bleed(document, pages, shop.bleed)
        yield shop.space, document.finish()


def gamecrafter_booklet(book: Book) -> tuple[printers.Product, list[Face]]:
    name = book.assets.settings.gamecrafter
    product = next(product for product in printers.GAMECRAFTER_BOOKLETS if product.name == name)
    pages = _booklet(book, product.size)
    thick = printers.GAMECRAFTER_BOOKLET_THICK_SAFE
    if len(pages) > printers.GAMECRAFTER_BOOKLET_THICK_ABOVE:
        pages = _booklet(book, product.size, thick)
    if len(pages) > (most := printers.GAMECRAFTER_BOOKLET_MOST_PAGES):
        summary = (
            f"the manual takes {len(pages)} pages of The Game Crafter's {name} booklet, which holds {most}"
        )
        hint = "choose a larger `gamecrafter` size or a smaller `font_size` in the manual's settings"
        raise Problem(error("booklet-too-long", summary, book.assets.renderer.game.where("manual"), hint))
    return product, [page.face for page in pages]


def _booklet(book: Book, size: Size, margin: float = 0.0) -> list[Page]:
    return book.pages(PageFormat.booklet(size, "colour", book.assets.settings.font_size, margin), _MULTIPLE)


def _document(book: Book, pdfs: PdfFactory, size: Size, space: Space) -> PdfDocument:
    game, settings = book.assets.renderer.game, book.assets.settings
    title = f"{plain(book.outline.title)} {game.version}".strip()
    document = pdfs.document(size, f"{title}: {settings.word('Rulebook')}", space)
    document.canvas.setCatalogEntry("Lang", settings.language)
    return document
