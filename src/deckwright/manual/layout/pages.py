"""Turns an outline into pages of one size: Platypus fills each page's frame from the galley."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from reportlab.platypus import Flowable, Frame

from deckwright.display.face import Face, Item
from deckwright.display.shapes import diamond, moved, rule
from deckwright.geometry import Box
from deckwright.manual import numbering
from deckwright.manual.layout import page_breaks
from deckwright.manual.layout.flow import Flow, Measure
from deckwright.manual.layout.page_breaks import Hold, PlacedRows, Row
from deckwright.manual.layout.theme import ManualAssets, Theme, TypeStyle
from deckwright.manual.spans import Span, Text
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
    def booklet(cls, size: Size, ink: Ink, font_size: float, least_margin: float = 0.0) -> PageFormat:
        inches = min(size.width / INCH, 8.0)
        em = max(font_size * min(0.42 + 0.076 * inches, 1.0), 7.0)
        side = max((0.21 * inches - 0.62) * INCH, 0.16 * INCH, least_margin)
        edge = max(least_margin, min(0.07 * inches, 0.5) * INCH)
        return cls(size, ink, side, edge + 2.1 * em, edge + 1.9 * em, em, bound=True)

    @property
    def text(self) -> Box:
        return Box(self.side, self.top, self.size.width - self.side, self.size.height - self.bottom)


@dataclass
class Page:
    face: Face
    anchors: dict[str, float] = field(default_factory=dict)
    links: list[tuple[Box, str]] = field(default_factory=list)


class _Galley(Flowable):  # type: ignore[misc]
    """Rows as a flowable. It draws onto a stack, so that a page is a face that can be imposed."""

    def __init__(self, rows: Sequence[Row], page: float) -> None:
        super().__init__()
        self.rows, self._page = rows, page

    def wrap(self, width: float, height: float) -> tuple[float, float]:
        return width, min(page_breaks.height_of(self.rows), self._page)

    def split(self, width: float, height: float) -> list[_Galley]:
        parts = page_breaks.cut(self.rows, min(height + 0.01, self._page), self._page)
        return [_Galley(rows, self._page) for rows in parts if rows]

    def drawOn(self, canvas: Any, x: float, y: float, _sW: float = 0) -> None:
        canvas.add(self.rows, x, self._page - y - self.wrap(0, 0)[1])


class Paginator:
    def __init__(self, assets: ManualAssets, outline: ManualText, form: PageFormat) -> None:
        self.outline, self.form = outline, form
        self.theme = Theme(assets, form.ink, form.em)
        self._themes = {1.0: self.theme}
        self.overlong: list[Heading] = []  # sections that could not keep to their one page
        self.spare = 0  # pages for notes

    def pages(self, before: int = 0, multiple: int = 1) -> list[Page]:
        """The pages after `before` others, with pages for notes to make them all a multiple."""
        numbers: dict[str, int] = {}
        # A page number may rewrap the line that gives it, and so move what it points to.
        for _ in range(5):
            filled = self._filled(numbers, before, multiple)
            earlier = numbers
            numbers = {id: n for n, (_, stack) in enumerate(filled, before + 1) for id in stack.anchors if id}
            if numbers == earlier:
                break
        pages = []
        section: Text = ()
        for number, (rows, stack) in enumerate(filled, before + 1):
            opened = [row.heading for row in rows if row.heading and row.heading.level == 1]
            shown = () if rows[0].heading in opened else section
            section = opened[-1].text if opened else section
            place = (1, 0, 0, 1, 0, self.form.top)
            items = (moved(stack.items, 0.0, self.form.top), *self._furniture(number, shown))
            anchors = {id: y + self.form.top for id, y in stack.anchors.items() if id}
            links = [(box.transformed(place), link) for box, link in stack.links]
            pages.append(Page(Face(self.form.size, items), anchors, links))
        return pages

    def page_runs(self, numbers: Mapping[str, int]) -> list[list[Row]]:
        """Runs of rows, each of which starts a page."""
        self.overlong = []
        runs: list[list[Row]] = [[]]
        flowing: list[Block] = []
        for part in [*numbering.sections(self.outline.blocks), []]:
            if part and not numbering.has_own_page(part[0]):
                flowing += part
                continue
            if part and self._shares_page(flowing, part, numbers):
                flowing, part = [], [*flowing, *part]
            for row in self._rows(flowing, numbers, 1.0):
                runs += [[]] if row.turns else []
                runs[-1].append(row)
            runs += [self._one_page(part, numbers) if part else [], []]
            flowing = []
        return [run for run in runs if run]

    def _rows(
        self, blocks: Sequence[Block], numbers: Mapping[str, int], scale: float, tight: bool = False
    ) -> list[Row]:
        if scale not in self._themes:
            self._themes[scale] = Theme(self.theme.assets, self.form.ink, self.form.em * scale)
        theme, text = self._themes[scale], self.form.text
        flow = Flow(theme, self.outline, numbers, text.height * scale, tight)
        return flow.rows(blocks, Measure(0.0, text.width, theme.body))

    def _shares_page(self, before: list[Block], part: list[Block], numbers: Mapping[str, int]) -> bool:
        """Whether a title or preface, which would else have a page alone, fits above a one-page section."""
        if not before or any(isinstance(block, Heading) for block in before) or numbering.is_back(part[0]):
            return False
        return self._fitted([*before, *part], numbers) is not None

    def _fitted(self, blocks: Sequence[Block], numbers: Mapping[str, int]) -> list[Row] | None:
        for scale in _SHRINKS:
            if self.form.em * scale >= SMALLEST_TYPE:
                rows = self._rows(blocks, numbers, scale, tight=scale < 1)
                if page_breaks.height_of(rows) <= self.form.text.height:
                    return rows
        return None

    def _one_page(self, blocks: Sequence[Block], numbers: Mapping[str, int]) -> list[Row]:
        if rows := self._fitted(blocks, numbers):
            return rows
        assert isinstance(blocks[0], Heading)
        self.overlong.append(blocks[0])
        return self._rows(blocks, numbers, 1.0, tight=True)

    def _filled(
        self, numbers: Mapping[str, int], before: int, multiple: int
    ) -> list[tuple[Sequence[Row], PlacedRows]]:
        runs = [self._fill(run) for run in self.page_runs(numbers) or [[Row(0.0)]]]
        back = runs.pop() if any(map(numbering.is_back, self.outline.blocks)) else []
        pages = [page for run in runs for page in run]
        self.spare = -(before + len(pages) + len(back)) % multiple
        if self.spare:
            pages += self._fill(self._notes()) * self.spare
        return pages + back

    def _fill(self, rows: Sequence[Row]) -> list[tuple[Sequence[Row], PlacedRows]]:
        text, pages = self.form.text, []
        story = [_Galley(rows, text.height)]
        while story:
            frame, stack = Frame(text.left, 0.0, text.width, text.height, 0, 0, 0, 0), PlacedRows()
            first, *story = frame.split(story[0], stack)
            frame.add(first, stack)
            pages.append((first.rows, stack))
        return pages

    def _notes(self) -> list[Row]:
        title = Heading(1, (Span(self.theme.settings.word("Notes")),))
        rows = self._rows([title, Marker("lines", 100)], {}, 1.0)
        rows = [replace(row, anchors=(), hold=Hold.FREE) for row in rows]
        return page_breaks.cut(rows, self.form.text.height, self.form.text.height)[0]

    def _furniture(self, number: int, section: Text) -> list[Item]:
        """The running head and the page number."""
        theme, text, em = self.theme, self.form.text, self.form.em
        style = TypeStyle("label", max(0.8, 6.0 / em), colour=theme.colours.muted, caps=True)
        items: list[Item] = []
        heads = [self.outline.title, section] if number > 1 else []
        for words, align in zip(heads, ("left", "right"), strict=False):
            words = tuple(
                span._replace(link="") for span in self.outline.resolved(words) if span.kind != "break"
            )
            line = theme.block(words, style)
            scale = min(1.0, (0.48 if section else 1.0) * text.width / max(line.width, 1.0))
            if scale * style.size * em >= 5:  # a head too long to read is better left out
                x = text.left if align == "left" else text.right - line.width * scale
                y = text.top - (1.45 if self.form.bound else 2.3) * em - line.baseline * scale
                items.append(moved(line.items, x, y, scale))
        folio = theme.block(
            str(number), style._replace(size=0.9, colour=theme.colours.accent, bold=True, caps=False)
        )
        centre, y = self.form.size.width / 2, text.bottom + (1.8 if self.form.bound else 2.9) * em
        items.append(moved(folio.items, centre - folio.width / 2, y - folio.baseline))
        for side in (-1, 1):
            near, middle = centre + side * (folio.width / 2 + 0.7 * em), y - 0.27 * em
            items.append(rule(near, near + side * 2.2 * em, middle, theme.colours.hairline))
            items.append(diamond(near, middle, 0.16 * em, theme.colours.hairline))
        return items
