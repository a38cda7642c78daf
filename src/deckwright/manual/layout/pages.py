"""Turns a manual into numbered pages of one size."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from deckwright.display.face import Face, Item
from deckwright.display.shapes import diamond, moved, rule
from deckwright.geometry import Box
from deckwright.manual import numbering
from deckwright.manual.layout import page_breaks, page_choice
from deckwright.manual.layout.block_rows import BlockLayout
from deckwright.manual.layout.page_breaks import PlacedRows, Row
from deckwright.manual.layout.text_rows import TextArea
from deckwright.manual.spans import Span, Text, unlinked
from deckwright.manual.theme import Links, ManualAssets, TypeStyle
from deckwright.manual.tree import Block, Heading, ManualText, Marker
from deckwright.units import INCH, MM, Ink, Size

SMALLEST_TYPE = 6.5  # points
_SHRINKS = (1.0, 0.96, 0.92, 0.88, 0.84, 0.8, 0.76, 0.72)  # for a section that must keep to one page


class PageFormat(NamedTuple):
    """A page's size, its margins, and the size of its type."""

    size: Size
    ink: Ink
    side: float
    top: float
    bottom: float
    em: float
    bound: bool = False  # it is read as facing pages

    @classmethod
    def sheet(cls, size: Size, ink: Ink, font_size: float) -> PageFormat:
        return cls(size, ink, (size.width - 156 * MM) / 2, 26 * MM, 24 * MM, font_size)

    @classmethod
    def booklet(cls, size: Size, font_size: float, least_margin: float = 0.0) -> PageFormat:
        inches = min(size.width / INCH, 8.0)
        em = max(font_size * min(0.42 + 0.076 * inches, 1.0), 7.0)
        side = max((0.21 * inches - 0.62) * INCH, 0.16 * INCH, least_margin)
        edge = max(least_margin, min(0.07 * inches, 0.5) * INCH)
        return cls(size, "colour", side, edge + 2.1 * em, edge + 1.9 * em, em, bound=True)

    @property
    def text(self) -> Box:
        return Box(self.side, self.top, self.size.width - self.side, self.size.height - self.bottom)


@dataclass
class Page:
    """A finished page, with its links and their targets."""

    face: Face
    anchors: dict[str, float] = field(default_factory=dict)
    links: Links = ()


class Paginator:
    """Lays a manual out on pages of one format."""

    def __init__(self, assets: ManualAssets, manual: ManualText, page_format: PageFormat) -> None:
        self.manual, self.format = manual, page_format
        self.theme = assets.theme(page_format.ink, page_format.em)
        self._numbers: dict[str, int] = {}  # each id's page
        self.overlong: list[Heading] = []  # sections that could not keep to their one page
        self.spare = 0  # pages for notes

    def pages(self, before: int = 0, multiple: int = 1, thrifty: bool = False) -> list[Page]:
        """The pages after `before` others, with pages for notes to make them all a multiple."""
        # A page number may rewrap the line that gives it, and so move what it points to.
        for _ in range(5):
            pages = list(self._drawn(self._filled(before, multiple, thrifty), before))
            earlier = self._numbers
            self._numbers = {id: n for n, page in enumerate(pages, before + 1) for id in page.anchors}
            if self._numbers == earlier:
                break
        return pages

    def _drawn(self, pages: list[list[Row]], before: int) -> Iterator[Page]:
        section: Text = ()
        for number, rows in enumerate(pages, before + 1):
            opened = [row.heading for row in rows if row.heading and row.heading.level == 1]
            margins = self._header_and_footer(number, () if rows[0].heading in opened else section)
            section = opened[-1].text if opened else section
            placed, top = PlacedRows().add(rows, self.format.side, 0.0), self.format.top
            face = Face(self.format.size, (moved(placed.items, 0.0, top), *margins))
            anchors = {id: y + top for id, y in placed.anchors.items()}
            yield Page(face, anchors, page_breaks.moved_links(placed.links, 0.0, top))

    def page_runs(self) -> list[list[Row]]:
        """Runs of rows, each of which starts a page."""
        self.overlong = []
        runs: list[list[Row]] = [[]]
        flowing: list[Block] = []
        for part in [*numbering.sections(self.manual.blocks), []]:
            if part and not numbering.has_own_page(part[0]):
                flowing += part
                continue
            if part and self._shares_page(flowing, part):
                flowing, part = [], [*flowing, *part]
            for row in self._rows(flowing):
                if row.starts_page:
                    runs.append([])
                runs[-1].append(row)
            runs += [self._one_page(part) if part else [], []]
            flowing = []
        return [run for run in runs if run]

    def _rows(self, blocks: Sequence[Block], scale: float = 1.0, tight: bool = False) -> list[Row]:
        theme, text = self.theme.assets.theme(self.format.ink, self.format.em * scale), self.format.text
        space = theme.em * (0.72 if tight else 1.0)
        layout = BlockLayout(theme, self.manual, self._numbers, text.height * scale, space)
        return layout.rows(blocks, TextArea(0.0, text.width, theme.body))

    def _shares_page(self, before: list[Block], part: list[Block]) -> bool:
        """Whether a title or preface, which would else have a page alone, fits above a one-page section."""
        if not before or any(isinstance(block, Heading) for block in before) or numbering.is_back(part[0]):
            return False
        return self._fitted([*before, *part]) is not None

    def _fitted(self, blocks: Sequence[Block]) -> list[Row] | None:
        for scale in _SHRINKS:
            if self.format.em * scale >= SMALLEST_TYPE:
                rows = self._rows(blocks, scale, tight=scale < 1)
                if page_breaks.height_of(rows) <= self.format.text.height:
                    return rows
        return None

    def _one_page(self, blocks: Sequence[Block]) -> list[Row]:
        if rows := self._fitted(blocks):
            return rows
        assert isinstance(blocks[0], Heading)
        self.overlong.append(blocks[0])
        return self._rows(blocks, tight=True)

    def _filled(self, before: int, multiple: int, thrifty: bool) -> list[list[Row]]:
        runs = [
            page_choice.paged(run, self.format.text.height, thrifty)
            for run in self.page_runs() or [[Row(0.0)]]
        ]
        back = runs.pop() if any(map(numbering.is_back, self.manual.blocks)) else []
        pages = [page for run in runs for page in run]
        self.spare = -(before + len(pages) + len(back)) % multiple
        if self.spare:
            pages += [self._notes()] * self.spare
        return pages + back

    def _notes(self) -> list[Row]:
        title = Heading(1, (Span(self.theme.settings.word("Notes")),))
        rows = self._rows([title, Marker("lines", 100)])
        places = zip(rows, page_breaks.positions(rows), strict=True)
        return [replace(row, anchors=()) for row, place in places if place.end <= self.format.text.height]

    def _header_and_footer(self, number: int, section: Text) -> list[Item]:
        """The running head and the page number."""
        theme, text, em = self.theme, self.format.text, self.format.em
        style = TypeStyle("label", max(0.8, 6.0 / em), colour=theme.colours.muted, caps=True)
        items: list[Item] = []
        heads = [self.manual.title, section] if number > 1 else []
        for words, align in zip(heads, ("left", "right"), strict=False):
            spans = unlinked(self.manual.resolved(words))
            line = theme.block(tuple(span for span in spans if span.kind != "break"), style)
            scale = min(1.0, (0.48 if section else 1.0) * text.width / max(line.width, 1.0))
            if scale * style.size * em >= 5:  # a head too long to read is better left out
                x = text.left if align == "left" else text.right - line.width * scale
                y = text.top - (1.45 if self.format.bound else 2.3) * em - line.baseline * scale
                items.append(moved(line.items, x, y, scale))
        figures = TypeStyle("label", 0.9, colour=theme.colours.accent, bold=True)
        page_number = theme.block(str(number), figures)
        centre, y = self.format.size.width / 2, text.bottom + (1.8 if self.format.bound else 2.9) * em
        items.append(moved(page_number.items, centre - page_number.width / 2, y - page_number.baseline))
        for side in (-1, 1):
            near, middle = centre + side * (page_number.width / 2 + 0.7 * em), y - 0.27 * em
            items.append(rule(near, near + side * 2.2 * em, middle, theme.colours.hairline))
            items.append(diamond(near, middle, 0.16 * em, theme.colours.hairline))
        return items
