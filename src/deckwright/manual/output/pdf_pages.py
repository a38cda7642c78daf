"""Turns pages into PDF files: to read, to fold at home, or for a booklet printer."""

from __future__ import annotations

from collections.abc import Sequence
from urllib.parse import quote

from deckwright.geometry import translation
from deckwright.manual.layout.pages import Page
from deckwright.manual.spans import plain
from deckwright.manual.tree import ManualText
from deckwright.pdf.document import PdfDocument
from deckwright.units import Size


def add_pages(document: PdfDocument, pages: Sequence[Page], elsewhere: Sequence[str] = ()) -> None:
    """Each page, with its links and their targets. `elsewhere` names further targets in the file."""
    canvas = document.canvas
    anchors = {id for page in pages for id in page.anchors}.union(elsewhere)
    for page in pages:
        height = page.face.size.height
        document.place(page.face, 0.0, 0.0)
        for id, y in page.anchors.items():
            canvas.bookmarkPage(id, fit="XYZ", left=0, top=height - y + 12)
        for box, link in page.links:
            area = (box.left, height - box.bottom, box.right, height - box.top)
            if not link.startswith("#"):
                canvas.linkURL(quote(link, safe="%/:=&?~#+!$,;'@()*[]"), area, thickness=0)
            elif link[1:] in anchors:
                canvas.linkRect("", link[1:], area, thickness=0)
        document.end_page()


def add_bookmarks(document: PdfDocument, outline: ManualText, depth: int = 0) -> None:
    levels: list[int] = []
    for heading in outline.headings:
        levels = [*(level for level in levels if level < heading.level), heading.level]
        title = f"{heading.number} {plain(outline.resolved(heading.text))}".strip() or heading.id
        document.canvas.addOutlineEntry(title, heading.id, depth + len(levels) - 1)


def add_spreads(document: PdfDocument, pages: Sequence[Page]) -> None:
    """Two pages to a side, in the order that folding puts right."""
    for side in range(len(pages) // 2):
        pair = pages[side], pages[-1 - side]
        for half, page in enumerate(pair if side % 2 else pair[::-1]):
            document.put(page.face, translation(half * document.size.width / 2, 0.0), page.face.trim)
        document.end_page()


def add_with_bleed(document: PdfDocument, pages: Sequence[Page], bleed: float) -> None:
    for page in pages:
        width, height = page.face.size
        document.canvas.setTrimBox((bleed, bleed, bleed + width, bleed + height))
        document.canvas.setBleedBox((0, 0, *with_bleed(page.face.size, bleed)))
        document.place(page.face, bleed, bleed, bleed=bleed)
        document.end_page()


def with_bleed(size: Size, bleed: float) -> Size:
    return Size(size.width + 2 * bleed, size.height + 2 * bleed)
