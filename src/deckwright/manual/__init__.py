"""Turns a game's Markdown manual into typeset pages and a web page."""

from __future__ import annotations

from typing import TYPE_CHECKING

from deckwright.findings import Finding, Findings, Problem, warning

if TYPE_CHECKING:
    from deckwright.game.model import Game
    from deckwright.printers import Product
    from deckwright.render.face import Face
    from deckwright.render.renderer import Renderer
    from deckwright.rules import Analysis


def check(game: Game, analysis: Analysis, renderer: Renderer) -> list[Finding]:
    """Every fault of the game's manual. Its text is set once, at the booklet's size, but never paged."""
    from deckwright import printers
    from deckwright.manual import cover
    from deckwright.manual.book import read_book
    from deckwright.manual.pages import Form

    assert game.manual
    try:
        book = read_book(analysis, renderer)
    except Problem as problem:
        return problem.located(game.manual.where)
    stock = book.stock
    form = Form.booklet(stock.settings.booklet, "colour", stock.settings.font_size, printers.LULU.margin)
    typesetter = book.typesetter(form)
    typesetter.galleys({})
    typesetter.look.lines(" ".join([game.name, *stock.settings.words.values()]), typesetter.look.body)
    if book.has_cover:
        for ink in ("colour", "bw"):
            cover.cover(stock, book.outline.resolved(book.outline.title), form.size, ink, form.side)
    for heading in typesetter.overlong:
        summary = "this section does not fit one page of the booklet, even in smaller type, and runs on"
        hint = "shorten it, make its pictures smaller, or mark it `.new-page` instead"
        stock.findings.append(warning("section-too-long", summary, heading.where, hint))
    return list(Findings(Problem(*stock.findings).located(game.manual.where)))


def web_page(game: Game, analysis: Analysis, renderer: Renderer) -> str:
    """The manual as one HTML page that needs no other file. Raises Problem if it has errors."""
    from deckwright.manual import html
    from deckwright.manual.book import read_book

    book = read_book(analysis, renderer)
    if Findings(book.stock.findings).failed:
        raise Problem(*book.stock.findings)
    return html.page(book)


def gamecrafter_booklet(game: Game, analysis: Analysis, renderer: Renderer) -> tuple[Product, list[Face]]:
    """The booklet that the manual asks for, and its pages, cover first. Raises Problem if it is too long."""
    from deckwright.manual import forms
    from deckwright.manual.book import read_book

    return forms.gamecrafter_booklet(read_book(analysis, renderer))
