"""Turns a game's manual file into a book, from which each edition is set."""

from dataclasses import dataclass, replace

from deckwright.display.face import Face
from deckwright.findings import Finding, Problem
from deckwright.manual import index, numbering
from deckwright.manual.figures import cover
from deckwright.manual.functions import registry
from deckwright.manual.layout.pages import Page, PageFormat, Paginator
from deckwright.manual.settings import read_settings
from deckwright.manual.source.context import ManualContext
from deckwright.manual.spans import Span, Text
from deckwright.manual.theme import ManualAssets
from deckwright.manual.tree import Heading, ManualText, Marker, walk
from deckwright.render.renderer import Renderer
from deckwright.rules import Analysis
from deckwright.units import MM

_LONG = 4  # sections, from which a manual has a cover and contents unless it says otherwise
_COVER_INSET = 9 * MM
_SMALLER_TYPE = (0.97, 0.94)
_SMALLEST_TYPE = 8.5  # points


@dataclass(frozen=True)
class Book:
    """A manual that is read and numbered, from which each edition is set."""

    assets: ManualAssets
    manual: ManualText
    has_cover: bool
    has_contents: bool  # besides any that its text asks for

    @property
    def title(self) -> Text:
        return self.manual.resolved(self.manual.title)

    @property
    def lists_sections(self) -> bool:
        return self.has_contents or _places_contents(self.manual)

    def paginator(self, page_format: PageFormat) -> Paginator:
        blocks = list(self.manual.blocks)
        if self.has_contents:
            word = self.assets.settings.word("Contents")
            title = Heading(1, (Span(word),), "-contents", frozenset(["unlisted"]))
            first = next((index for index, block in enumerate(blocks) if isinstance(block, Heading)), 0)
            # Under a cover, whatever comes before the first section introduces the contents.
            blocks[first:first] = [title, Marker("contents")]
        if not self.has_cover:
            blocks.insert(0, cover.title_block(self.title))
        return Paginator(self.assets, replace(self.manual, blocks=blocks), page_format)

    def pages(self, page_format: PageFormat, multiple: int = 1, before: int = 0) -> list[Page]:
        pages = self._on_fewest_sheets(page_format, before + self.has_cover, multiple)
        if not self.has_cover:
            return pages
        return [Page(self.front(page_format)), *pages]

    def front(self, page_format: PageFormat) -> Face:
        inset = min(page_format.side, _COVER_INSET)
        return cover.cover(self.assets, self.title, page_format.size, page_format.ink, inset)

    def back(self, page_format: PageFormat) -> Face:
        """Of a cover that is printed apart from its pages."""
        return cover.back(self.assets, self.title, page_format.size, min(page_format.side, _COVER_INSET))

    def inside(self, page_format: PageFormat, multiple: int) -> list[Page]:
        """The pages within such a cover, from page 1."""
        return self._on_fewest_sheets(page_format, 0, multiple)

    def _on_fewest_sheets(self, page_format: PageFormat, before: int, multiple: int) -> list[Page]:
        """A booklet that runs just onto another sheet takes slightly smaller type, if that saves it."""
        paginator = self.paginator(page_format)
        pages = paginator.pages(before, multiple)
        if paginator.spare < 2 or before + len(pages) == multiple:
            return pages
        sizes = [em for scale in _SMALLER_TYPE if (em := page_format.em * scale) >= _SMALLEST_TYPE]
        tries = (
            self.paginator(page_format._replace(em=size)).pages(before, multiple, thrifty=True)
            for size in sizes
        )
        return next((fewer for fewer in tries if len(fewer) < len(pages)), pages)


def _places_contents(manual: ManualText) -> bool:
    return any(isinstance(block, Marker) and block.kind == "contents" for block in walk(manual.blocks))


def read_book(analysis: Analysis, renderer: Renderer) -> Book:
    """Raises Problem if the template cannot be run. Other faults are in the book's `assets.findings`."""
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
    manual = context.manual
    numbering.arrange(manual, blocks, settings, findings)
    findings += numbering.check_references(manual, context.labels, game.rulings)
    index.fill(manual, settings.language, findings)

    long = sum(heading.level == 1 for heading in manual.headings) >= _LONG
    contents = (long if settings.contents is None else settings.contents) and not _places_contents(manual)
    return Book(assets, manual, long if settings.cover == "auto" else settings.cover != "none", contents)
