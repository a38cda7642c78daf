"""Turns blocks into rows of one width."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from deckwright.display.face import BLACK, WHITE, Colour, Item, Stroke
from deckwright.display.shapes import diamond, disc, mix, moved, rule
from deckwright.manual.layout import table_rows
from deckwright.manual.layout.page_breaks import Backdrop, Hold, Row, two_columns
from deckwright.manual.layout.theme import Theme, TypeStyle
from deckwright.manual.spans import Align, Span, Text, plain
from deckwright.manual.tree import (
    CALLOUTS,
    Block,
    Code,
    Division,
    Figure,
    Heading,
    Listing,
    ManualText,
    Marker,
    Paragraph,
    PictureList,
    Table,
)

CALLOUT_COLOURS = {"tip": Colour(0.16, 0.42, 0.27), "warning": Colour(0.68, 0.24, 0.08)}
_NARROWEST_COLUMN = 14.5  # ems
_OPENING = 6.0  # ems of a section that stay under its heading


class Measure(NamedTuple):
    left: float
    width: float
    style: TypeStyle

    @property
    def right(self) -> float:
        return self.left + self.width

    def inset(self, left: float, right: float = 0.0) -> Measure:
        scale = min(1.0, 0.3 * self.width / max(left + right, 1.0))  # deep nesting must leave room for words
        return self._replace(left=self.left + left * scale, width=self.width - (left + right) * scale)


class Flow:
    """`pages` gives each id's page. `tallest` is the height of a page's text."""

    def __init__(
        self, theme: Theme, outline: ManualText, pages: Mapping[str, int], tallest: float, tight: bool = False
    ) -> None:
        self.theme, self.outline, self.pages, self.tallest = theme, outline, pages, tallest
        self.em = theme.em
        self._space = theme.em * (0.72 if tight else 1.0)

    def rows(self, blocks: Sequence[Block], measure: Measure) -> list[Row]:
        rows: list[Row] = []
        before: Block | None = None
        turns = False
        for block in blocks:
            if isinstance(block, Marker) and block.kind == "page-break":
                turns = True
            elif new := self._block(block, measure):
                first = new[0]
                gap = max(_space_around(before)[1], _space_around(block)[0]) * self._space
                hold = Hold.FREE
                if isinstance(before, Heading):
                    gap, hold = _space_around(before)[1] * self._space, Hold.FAST
                elif isinstance(before, Paragraph) and _introduces(before, block):
                    hold = Hold.LOOSE
                rows += [replace(first, gap=gap, hold=hold, turns=turns or first.turns), *new[1:]]
                before, turns = block, False
        return self._opened(rows)

    def _opened(self, rows: list[Row]) -> list[Row]:
        """A heading takes the first few lines of its section with it to the next page."""
        wanted = 0.0
        for index, row in enumerate(rows):
            if row.heading:
                wanted = max(wanted, (_OPENING if row.heading.level == 1 else _OPENING / 2) * self.em)
            elif wanted > 0:
                rows[index] = replace(row, hold=max(row.hold, Hold.LOOSE))
                wanted -= row.height
        return rows

    def words(self, text: Text) -> Text:
        word = self.theme.settings.word("page")
        return self.outline.resolved(text, lambda id: f" ({word}\xa0{self.pages.get(id, 0)})")

    def text(self, text: Text, measure: Measure, align: Align = "left", hold: Hold = Hold.FREE) -> list[Row]:
        """No page starts with a paragraph's last line alone, or ends with its first."""
        lines = self.theme.lines(self.words(text), measure.style, measure.width, align)
        return [
            Row(
                line.height,
                (moved(line.items, measure.left, 0.0),),
                hold=Hold.FAST if 0 < index in (1, len(lines) - 1) else hold,
                baseline=line.baseline,
                links=tuple((box.transformed((1, 0, 0, 1, measure.left, 0)), to) for box, to in line.links),
            )
            for index, line in enumerate(lines)
        ]

    def figure(self, figure: Figure, measure: Measure, tallest: float) -> list[Row]:
        narrower = measure.inset(self.em, self.em)._replace(style=self.theme.caption)
        caption = self.text(figure.caption, narrower, "center", Hold.FAST)
        face = figure.draw(self.theme, measure.width, tallest)
        picture = Row(face.size.height, picture=(face, measure.left + measure.width / 2))
        return [picture, *led(caption, 0.45 * self.em, Hold.FAST)]

    def _block(self, block: Block, measure: Measure) -> list[Row]:
        match block:
            case Paragraph():
                return _anchored(self.text(block.text, measure), block.id)
            case Heading():
                return self._heading(block, measure)
            case Listing():
                return self._listing(block, measure)
            case Figure():
                return self.figure(block, measure, 0.74 * self.tallest)
            case Table():
                return table_rows.table(self, block, measure)
            case PictureList():
                return self._columns(measure, lambda inner: table_rows.gallery(self, block, inner))
            case Division():
                return self._division(block, measure)
            case Code():
                return self._code(block, measure)
            case Marker(kind="contents"):
                return table_rows.contents(self, measure)
            case Marker(kind="lines"):
                pitch = max(1.75 * self.em, 19.0)
                line = rule(measure.left, measure.right, pitch - 0.5, self.theme.colours.hairline)
                return [Row(pitch, (line,), hold=Hold.LOOSE) for _ in range(block.count)]
        centre, colours = measure.left + measure.width / 2, self.theme.colours
        dots = [
            diamond(centre + step * self.em, 0.3 * self.em, 0.2 * self.em, colours.hairline)
            for step in (-1, 0, 1)
        ]
        return [Row(0.6 * self.em, tuple(dots))]

    def _heading(self, heading: Heading, measure: Measure) -> list[Row]:
        theme, em = self.theme, self.em
        style = theme.heading(heading.level)
        text = (Span(f"{heading.number}\u2002"), *heading.text) if heading.number else heading.text
        widest = theme.widths(self.words(text), style)[0]
        style = style._replace(size=style.size * min(1.0, measure.width / max(widest + 0.1, 1.0)))
        rows = self.text(text, measure._replace(style=style), hold=Hold.FAST) or [Row(0.0)]
        if heading.level == 1:
            y, radius = 0.34 * em, 0.22 * em
            line = rule(measure.left, measure.right - 3 * radius, y, theme.colours.accent, 0.7)
            tip = diamond(measure.right - radius, y, radius, theme.colours.accent)
            rows.append(Row(0.56 * em, (line, tip), hold=Hold.FAST))
        rows[0] = replace(rows[0], anchors=(heading.id,), heading=heading, turns="new-page" in heading.marks)
        return rows

    def _listing(self, listing: Listing, measure: Measure) -> list[Row]:
        theme, em = self.theme, self.em * measure.style.size
        style = TypeStyle("label", 0.98 * measure.style.size, colour=theme.colours.accent, bold=True)
        widest = max((theme.block(item.label, style).width for item in listing.items), default=0.0)
        indents = {"bullets": 1.15 * em, "steps": 1.95 * em, "rules": 2.2 * em}
        inner = measure.inset(max(indents.get(listing.kind, 1.4 * em), widest + 0.5 * em))
        close = listing.tight and listing.kind in ("bullets", "numbers", "letters")
        rows: list[Row] = []
        for index, item in enumerate(listing.items):
            body = self.rows(item.blocks, inner) or [Row(measure.style.leading * em)]
            if body[0].panels:  # the label stands outside a box that the item starts with
                body.insert(0, Row(0.0))
                body[1] = replace(body[1], gap=0.0, hold=Hold.FAST)
            baseline = body[0].baseline or em
            if listing.kind == "steps":
                label = self._badge(item.label, measure.left + 0.66 * em, baseline - 0.28 * em, 0.66 * em)
            elif item.label:
                line = theme.block(item.label, style)
                label = [moved(line.items, measure.left, baseline - line.baseline)]
            else:
                label = [diamond(measure.left + 0.35 * em, baseline - 0.25 * em, 0.17 * em, style.colour)]
            hold = Hold.LOOSE if close and index in (1, len(listing.items) - 1) else Hold.FREE
            body[0] = replace(body[0], items=(*label, *body[0].items))
            rows += led(_anchored(body, item.id), (0.2 if close else 0.45) * self._space, hold)
        return rows

    def _badge(self, label: str, x: float, y: float, radius: float) -> list[Item]:
        filled, accent = self.theme.ink == "colour", self.theme.colours.accent
        style = TypeStyle("label", 1.3 * radius / self.em, colour=WHITE if filled else BLACK, bold=True)
        line = self.theme.block(label, style)
        ring = disc(x, y, radius, accent if filled else None, None if filled else Stroke(BLACK, 0.6))
        return [ring, moved(line.items, x - line.width / 2, y + 0.39 * radius - line.baseline)]

    def _division(self, division: Division, measure: Measure) -> list[Row]:
        theme, em, kind = self.theme, self.em, division.kind
        if kind == "quote":
            inner = measure.inset(1.1 * em, em)._replace(style=measure.style._replace(italic=True))
            panel = Backdrop(measure.left, measure.right, 0.1 * em, bar=theme.colours.hairline)
            return _on(panel, self.rows(division.blocks, inner))
        if kind in CALLOUTS:
            return self._callout(division, measure)
        title = self.text(division.title, measure._replace(style=theme.heading(3)), hold=Hold.FAST)
        if kind == "together":
            rows = _held(self.rows(division.blocks, measure))
        elif kind == "glossary":
            smaller = measure._replace(style=measure.style._replace(size=0.94, leading=1.26))
            rows = self._columns(smaller, lambda inner: self._entries(division.blocks, inner))
        else:
            rows = self._columns(measure, lambda inner: self.rows(division.blocks, inner))
        return [*title, *led(rows, 0.3 * em, Hold.FAST)]

    def _callout(self, box: Division, measure: Measure) -> list[Row]:
        theme, em = self.theme, self.em
        colour, fill = theme.colours.accent, theme.colours.wash
        if theme.ink == "colour" and box.kind in CALLOUT_COLOURS:
            colour = CALLOUT_COLOURS[box.kind]
            fill = mix(colour, WHITE, 0.92)
        bordered = theme.ink == "bw" or box.kind == "ruling"
        panel = Backdrop(
            measure.left,
            measure.right,
            0.62 * self._space,
            fill=None if bordered else fill,
            border=theme.colours.hairline if bordered else None,
            bar=colour,
            radius=0.25 * em,
        )
        inner = measure.inset(1.05 * em, 0.85 * em)._replace(
            style=measure.style._replace(size=0.95, leading=1.3)
        )
        heading = inner._replace(style=theme.kicker._replace(colour=colour, size=0.92))
        title = self.text(callout_title(box, theme), heading, hold=Hold.FAST)
        return _on(panel, _held([*title, *led(self.rows(box.blocks, inner), 0.22 * em, Hold.FAST)]))

    def _entries(self, blocks: Sequence[Block], measure: Measure) -> list[Row]:
        entries = (_held(self._block(block, measure)) for block in blocks)
        rows = [row for entry in entries for row in led(entry, 0.42 * self._space, Hold.FREE)]
        after = [row.heading is not None for row in rows]
        return [
            replace(row, hold=Hold.FAST) if held else row
            for row, held in zip(rows, [False, *after], strict=False)
        ]

    def _columns(self, measure: Measure, make: Maker) -> list[Row]:
        gutter = 1.4 * self.em
        width = (measure.width - gutter) / 2
        if width < _NARROWEST_COLUMN * self.em or len(rows := make(measure._replace(width=width))) < 2:
            return make(measure)
        return [two_columns(rows, width + gutter)]

    def _code(self, code: Code, measure: Measure) -> list[Row]:
        inner = measure.inset(0.8 * self.em, 0.8 * self.em)._replace(style=self.theme.label)
        lines = (line.replace("  ", "\xa0\xa0") or "\xa0" for line in code.text.split("\n"))
        rows = [row for line in lines for row in self.text((Span(line, where=code.where),), inner)]
        panel = Backdrop(
            measure.left, measure.right, 0.5 * self.em, border=self.theme.colours.hairline, radius=2.0
        )
        return _on(panel, _held(rows))


Maker = Callable[[Measure], list[Row]]


def callout_title(box: Division, theme: Theme) -> Text:
    """A title stands in for the box's kind, except that an example or a ruling always says so."""
    kind = theme.settings.word(CALLOUTS[box.kind])
    if not box.title:
        return (Span(kind),)
    says = box.kind != "example" or plain(box.title).casefold().startswith(kind.casefold())
    return box.title if says else (Span(f"{kind}: "), *box.title)


def led(rows: Sequence[Row], gap: float, hold: Hold) -> list[Row]:
    return [replace(rows[0], gap=gap, hold=hold), *rows[1:]] if rows else []


def _introduces(paragraph: Paragraph, block: Block) -> bool:
    uncaptioned = isinstance(block, Figure) and not block.caption
    return uncaptioned or plain(paragraph.text).endswith(":")


def _anchored(rows: list[Row], id: str) -> list[Row]:
    rows = rows or [Row(0.0)] * bool(id)
    return [replace(rows[0], anchors=(*rows[0].anchors, id)), *rows[1:]] if id else rows


def _held(rows: Sequence[Row]) -> list[Row]:
    return [replace(row, hold=max(row.hold, Hold.LOOSE)) for row in rows]


def _on(panel: Backdrop, rows: Sequence[Row]) -> list[Row]:
    return [replace(row, panels=(panel, *row.panels)) for row in rows]


def _space_around(block: Block | None) -> tuple[float, float]:
    """In ems, above and below."""
    match block:
        case Heading():
            return {1: (2.1, 0.6), 2: (1.3, 0.32)}.get(block.level, (1.0, 0.2))
        case Paragraph() | None:
            return 0.0, 0.55
        case Listing():
            return 0.0, 0.6
        case Marker(kind="lines"):
            return 0.0, 0.9
    return 0.9, 0.9
