"""Turns a game's manual file into a book, from which each form is set."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from deckwright.findings import Finding, Problem
from deckwright.manual import numbering
from deckwright.manual.figures import cover
from deckwright.manual.functions import registry
from deckwright.manual.layout.pages import Page, PageFormat, Paginator
from deckwright.manual.layout.theme import ManualAssets
from deckwright.manual.settings import read_settings
from deckwright.manual.source.context import ManualContext
from deckwright.manual.spans import Span
from deckwright.manual.tree import Block, Heading, ManualText, Marker, walk
from deckwright.units import MM

if TYPE_CHECKING:
    from deckwright.render.renderer import Renderer
    from deckwright.rules import Analysis

_LONG = 4  # sections, from which a manual has a cover and contents unless it says otherwise
_COPYFITS = (0.97, 0.94)
_SMALLEST_COPYFIT = 8.5  # points


@dataclass(frozen=True)
class Book:
    assets: ManualAssets
    outline: ManualText
    has_cover: bool
    has_contents: bool  # besides any that its text asks for

    def paginator(self, form: PageFormat) -> Paginator:
        blocks = list(self.outline.blocks)
        if self.has_contents:
            title = Heading(
                1, (Span(self.assets.settings.word("Contents")),), "-contents", frozenset(["unlisted"])
            )
            first = next((index for index, block in enumerate(blocks) if isinstance(block, Heading)), 0)
            # Under a cover, whatever comes before the first section introduces the contents.
            blocks[first:first] = [title, Marker("contents")]
        front: list[Block] = [] if self.has_cover else [cover.masthead(self.assets, self.outline.title)]
        return Paginator(self.assets, replace(self.outline, blocks=[*front, *blocks]), form)

    def pages(self, form: PageFormat, multiple: int = 1, before: int = 0) -> list[Page]:
        pages = self._copyfitted(form, before + self.has_cover, multiple)
        if not self.has_cover:
            return pages
        title = self.outline.resolved(self.outline.title)
        return [Page(cover.cover(self.assets, title, form.size, form.ink, min(form.side, 9 * MM))), *pages]

    def _copyfitted(self, form: PageFormat, before: int, multiple: int) -> list[Page]:
        """A booklet that runs just onto another sheet takes slightly smaller type, if that saves it."""
        paginator = self.paginator(form)
        pages = paginator.pages(before, multiple)
        if paginator.spare < 2 or before + len(pages) == multiple:
            return pages
        sizes = (form.em * scale for scale in _COPYFITS if form.em * scale >= _SMALLEST_COPYFIT)
        tries = (self.paginator(form._replace(em=em)).pages(before, multiple) for em in sizes)
        return next((fewer for fewer in tries if len(fewer) < len(pages)), pages)


def read_book(analysis: Analysis, renderer: Renderer) -> Book:
    """Raises Problem if the template cannot be run. Other faults are in the book's `stock.findings`."""
    game = renderer.game
    assert game.manual, "only a game that names a manual has one"
    label, findings = game.project.label(game.manual.path), list[Finding]()
    text = game.project.read_text(game.manual.path, game.manual.where)
    settings = read_settings(text, label, game, renderer.fonts, findings)
    assets = ManualAssets(renderer, settings, findings)
    context = ManualContext(assets, analysis)
    registry.install(context)
    try:
        blocks = context.reader.read(context.templates.run_file(label))
    except Problem as problem:
        raise Problem(*findings, *problem.findings) from problem
    assets.outline = outline = numbering.outline_of(blocks, game.name, settings, findings)
    texts = [*numbering.all_texts(outline), *assets.drawn_texts]
    findings += numbering.check_references(outline, texts, game.rulings)

    long = sum(heading.level == 1 for heading in outline.headings) >= _LONG
    placed = any(isinstance(block, Marker) and block.kind == "contents" for block in walk(outline.blocks))
    contents = (long if settings.contents is None else settings.contents) and not placed
    return Book(assets, outline, long if settings.cover == "auto" else settings.cover != "none", contents)
