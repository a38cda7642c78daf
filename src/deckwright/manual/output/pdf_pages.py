"""Turns pages into a PDF's pages, with their links and bookmarks."""

from collections.abc import Sequence
from urllib.parse import quote

from deckwright.manual.layout.pages import Page
from deckwright.manual.spans import plain
from deckwright.manual.tree import ManualText
from deckwright.pdf.document import PdfDocument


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


def add_bookmarks(document: PdfDocument, manual: ManualText, depth: int = 0) -> None:
    levels: list[int] = []
    for heading in manual.headings:
        levels = [*(level for level in levels if level < heading.level), heading.level]
        title = f"{heading.number} {plain(manual.resolved(heading.text))}".strip() or heading.id
        document.canvas.addOutlineEntry(title, heading.id, depth + len(levels) - 1)
