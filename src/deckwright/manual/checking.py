"""Finds the faults of a game's manual, without writing it."""

from deckwright import printers
from deckwright.findings import Finding, Findings, located, warning
from deckwright.manual.book import Book
from deckwright.manual.figures import cover
from deckwright.manual.layout.pages import PageFormat


def check_manual(book: Book) -> list[Finding]:
    """Its text is set once, at the booklet's size, but never paged."""
    assets, settings, game = book.assets, book.assets.settings, book.assets.renderer.game
    assert game.manual
    page_format = PageFormat.booklet(settings.booklet, settings.font_size, printers.LULU.margin)
    paginator = book.paginator(page_format)
    paginator.page_runs()
    paginator.theme.lines(" ".join([game.name, *settings.words.values()]), paginator.theme.body)
    if book.has_cover:
        for ink in ("colour", "bw"):
            cover.cover(assets, book.title, page_format.size, ink, page_format.side)
    for heading in paginator.overlong:
        summary = "this section does not fit one page of the booklet, even in smaller type, and runs on"
        hint = "shorten it, make its pictures smaller, or mark it `.new-page` instead"
        assets.findings.append(warning("section-too-long", summary, heading.where, hint))
    return list(Findings(located(assets.findings, game.manual.where)))
