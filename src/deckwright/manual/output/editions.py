"""Turns a book into each of its printed editions."""

from collections.abc import Iterator

from deckwright import printers
from deckwright.display.face import Face
from deckwright.findings import Problem, error
from deckwright.geometry import translation
from deckwright.manual.book import Book
from deckwright.manual.layout.pages import Page, PageFormat
from deckwright.manual.output import pdf_pages
from deckwright.manual.spans import plain
from deckwright.pdf.document import PdfDocument
from deckwright.pdf.factory import PdfFactory, Space
from deckwright.units import Ink, Size, paper_size

_MULTIPLE = printers.BOOKLET_PAGE_MULTIPLE


def sheets(book: Book, pdfs: PdfFactory, paper: str, ink: Ink) -> bytes:
    """For reading on a screen, or printing a page to a side."""
    size = paper_size(paper)
    document = _document(book, pdfs, size, "grey" if ink == "bw" else "rgb")
    pdf_pages.add_pages(document, book.pages(PageFormat.sheet(size, ink, book.assets.settings.font_size)))
    pdf_pages.add_bookmarks(document, book.manual)
    return document.finish()


def home_booklet(book: Book, pdfs: PdfFactory, paper: str) -> bytes:
    """Two pages to a side, in the order that folding puts right."""
    sheet = paper_size(paper).turned()
    document = _document(book, pdfs, sheet, "rgb")
    document.canvas.setViewerPreference("Duplex", "DuplexFlipShortEdge")
    pages = _booklet(book, Size(sheet.width / 2, sheet.height))
    for side in range(len(pages) // 2):
        pair = pages[side], pages[-1 - side]
        for half, page in enumerate(pair if side % 2 else pair[::-1]):
            document.put(page.face, translation(half * sheet.width / 2, 0.0), page.face.trim)
        document.end_page()
    return document.finish()


def printed_booklets(book: Book, pdfs: PdfFactory) -> Iterator[tuple[str, bytes]]:
    """The same pages in each colour space that a booklet printer asks for."""
    size, shops = book.assets.settings.booklet, (printers.LULU, printers.MIXAM)
    pages = _booklet(book, size, max(shop.margin for shop in shops))
    for shop in shops:
        yield shop.space, _with_bleed(book, pdfs, shop, [[page.face] for page in pages])


def lulu_booklet(book: Book, pdfs: PdfFactory) -> Iterator[tuple[str, bytes]]:
    """The cover as one spread, with no spine since it is stapled, and the pages that go within it."""
    shop, settings = printers.LULU, book.assets.settings
    page_format = PageFormat.booklet(settings.booklet, settings.font_size, shop.margin)
    yield "cover", _with_bleed(book, pdfs, shop, [[book.back(page_format), book.front(page_format)]])
    pages = book.inside(page_format, _MULTIPLE)
    yield "inside", _with_bleed(book, pdfs, shop, [[page.face] for page in pages])


def _with_bleed(
    book: Book, pdfs: PdfFactory, shop: printers.BookletPrinter, pages: list[list[Face]]
) -> bytes:
    """Each page holds one face, or two side by side."""
    (width, height), bleed, across = book.assets.settings.booklet, shop.bleed, len(pages[0])
    document = _document(book, pdfs, Size(across * width + 2 * bleed, height + 2 * bleed), shop.space)
    for faces in pages:
        document.canvas.setTrimBox((bleed, bleed, bleed + across * width, bleed + height))
        document.canvas.setBleedBox((0, 0, *document.size))
        for number, face in enumerate(faces):
            # The second lies over the first one's bleed, so that no seam shows at the fold.
            window = face.trim.grown(bleed)._replace(left=0.0 if number else -bleed)
            document.put(face, translation(bleed + number * width, bleed), window)
        document.end_page()
    return document.finish()


def gamecrafter_booklet(book: Book) -> tuple[printers.Product, list[Face]]:
    name = book.assets.settings.gamecrafter
    product = next(product for product in printers.GAMECRAFTER_BOOKLETS if product.name == name)
    pages = _booklet(book, product.size)
    if len(pages) > printers.GAMECRAFTER_BOOKLET_THICK_ABOVE:
        pages = _booklet(book, product.size, printers.GAMECRAFTER_BOOKLET_THICK_SAFE)
    if len(pages) > (most := printers.GAMECRAFTER_BOOKLET_MOST_PAGES):
        booklet = f"The Game Crafter's {name} booklet"
        summary = f"the manual takes {len(pages)} pages of {booklet}, which holds {most}"
        hint = "choose a larger `gamecrafter` size or a smaller `font_size` in the manual's settings"
        raise Problem(error("booklet-too-long", summary, book.assets.renderer.game.where("manual"), hint))
    return product, [page.face for page in pages]


def _booklet(book: Book, size: Size, margin: float = 0.0) -> list[Page]:
    return book.pages(PageFormat.booklet(size, book.assets.settings.font_size, margin), _MULTIPLE)


def _document(book: Book, pdfs: PdfFactory, size: Size, space: Space) -> PdfDocument:
    game, settings = book.assets.renderer.game, book.assets.settings
    title = f"{plain(book.manual.title)} {game.version}".strip()
    document = pdfs.document(size, f"{title}: {settings.word('Rulebook')}", space)
    document.canvas.setCatalogEntry("Lang", settings.language)
    return document
