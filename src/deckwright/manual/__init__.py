"""Turns a game's Markdown manual into typeset pages and a web page."""

from __future__ import annotations

from typing import TYPE_CHECKING

from deckwright.findings import Finding, Findings, Problem, warning

if TYPE_CHECKING:
    from deckwright.display.face import Face
    from deckwright.game.model import Game
    from deckwright.printers import Product
    from deckwright.render.renderer import Renderer
    from deckwright.rules import Analysis


def check(game: Game, analysis: Analysis, renderer: Renderer) -> list[Finding]:
    """Every fault of the game's manual. Its text is set once, at the booklet's size, but never paged."""
    from deckwright import printers
    from deckwright.manual.book import read_book
    from deckwright.manual.figures import cover
    from deckwright.manual.layout.pages import PageFormat

    assert game.manual
    try:
        book = read_book(analysis, renderer)
    except Problem as problem:
        return problem.located(game.manual.where)
    assets = book.assets
    form = PageFormat.booklet(
        assets.settings.booklet, "colour", assets.settings.font_size, printers.LULU.margin
    )
    paginator = book.paginator(form)
    paginator.page_runs({})
    paginator.theme.lines(" ".join([game.name, *assets.settings.words.values()]), paginator.theme.body)
    if book.has_cover:
        for ink in ("colour", "bw"):
            cover.cover(assets, book.outline.resolved(book.outline.title), form.size, ink, form.side)
    for heading in paginator.overlong:
        summary = "this section does not fit one page of the booklet, even in smaller type, and runs on"
        hint = "shorten it, make its pictures smaller, or mark it `.new-page` instead"
        assets.findings.append(warning("section-too-long", summary, heading.where, hint))
    return list(Findings(Problem(*assets.findings).located(game.manual.where)))


def web_page(game: Game, analysis: Analysis, renderer: Renderer) -> str:
    """The manual as one HTML page that needs no other file. Raises Problem if it has errors."""
    from deckwright.manual.book import read_book
    from deckwright.manual.output import html

    book = read_book(analysis, renderer)
    if Findings(book.assets.findings).failed:
        raise Problem(*book.assets.findings)
    return html.page(book)


def gamecrafter_booklet(game: Game, analysis: Analysis, renderer: Renderer) -> tuple[Product, list[Face]]:
    """The booklet that the manual asks for, and its pages, cover first. Raises Problem if it is too long."""
    from deckwright.manual.book import read_book
    from deckwright.manual.output import editions

    return editions.gamecrafter_booklet(read_book(analysis, renderer))
