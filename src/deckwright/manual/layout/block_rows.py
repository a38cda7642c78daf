"""Turns blocks into rows of one width."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise

from deckwright.display.face import BLACK, WHITE, Colour, Item, Stroke
from deckwright.display.shapes import diamond, disc, mix, moved, rule
from deckwright.manual import tree
from deckwright.manual.layout import table_rows
from deckwright.manual.layout.page_breaks import Backdrop, Keep, Row, two_columns
from deckwright.manual.layout.text_rows import TextArea, TextLayout, with_gap
from deckwright.manual.spans import Span, Text, plain
from deckwright.manual.theme import Theme, TypeStyle
from deckwright.manual.tree import Block

CALLOUT_COLOURS = {"tip": Colour(0.16, 0.42, 0.27), "warning": Colour(0.68, 0.24, 0.08)}
_NARROWEST_COLUMN = 14.5  # ems
_SMALLEST_DRAWING = 5.0  # points
_UNDER_HEADING = 6.0  # ems of a section that stay under its heading


class BlockLayout(TextLayout):
    """Lays out blocks of every kind, with the space between them."""

    def rows(self, blocks: Sequence[Block], area: TextArea) -> list[Row]:
        rows: list[Row] = []
        before: Block | None = None
        starts_page = False
        for block in blocks:
            if isinstance(block, tree.Marker) and block.kind == "page-break":
                starts_page = True
            elif new := self._block(block, area):
                starts_page = starts_page or new[0].starts_page
                gap = max(_space_around(before)[1], _space_around(block)[0]) * self.space
                keep = _keep_after(before, block)
                if isinstance(before, tree.Heading):
                    gap = _space_around(before)[1] * self.space
                elif _is_example(block) and not _is_example(before):
                    rows = _last_rule_kept_together(rows)
                rows += [replace(new[0], gap=gap, keep=keep, starts_page=starts_page), *new[1:]]
                before, starts_page = block, False
        return self._kept_under_headings(rows)

    def _kept_under_headings(self, rows: list[Row]) -> list[Row]:
        """A heading takes the first few lines of its section with it to the next page."""
        wanted = 0.0
        for index, row in enumerate(rows):
            if row.heading:
                wanted = max(wanted, _UNDER_HEADING * self.em * (1.0 if row.heading.level == 1 else 0.5))
            elif wanted > 0:
                rows[index] = replace(row, keep=max(row.keep, Keep.IF_POSSIBLE))
                wanted -= row.height
        return rows

    def _block(self, block: Block, area: TextArea) -> list[Row]:
        match block:
            case tree.Paragraph():
                return _anchored(self.text(block.text, area, block.align), block.id)
            case tree.Heading():
                return self._heading(block, area)
            case tree.ItemList(kind="footnotes"):
                line = rule(area.left, area.left + 5 * self.em, 0.0, self.theme.colours.hairline)
                notes = self._item_list(block, area._replace(style=area.style._replace(size=0.85)))
                return [Row(0.0, (line,)), *with_gap(notes, 0.4 * self.em, Keep.ALWAYS)]
            case tree.ItemList():
                return self._item_list(block, area)
            case tree.Figure():
                return self.figure(block, area, 0.74 * self.tallest)
            case tree.Table():
                return table_rows.table(self, block, area)
            case tree.PictureList():
                return self._columns(area, lambda inner: table_rows.picture_list(self, block, inner))
            case tree.Container():
                return self._container(block, area)
            case tree.Index():
                smaller = area._replace(style=self.theme.label._replace(leading=1.15))
                return self._columns(smaller, lambda inner: table_rows.index(self, block, inner))
            case tree.Code():
                return self._code(block, area)
            case tree.Marker(kind="contents"):
                return table_rows.contents(self, area)
            case tree.Marker(kind="lines"):
                pitch = max(1.75 * self.em, 19.0)
                line = rule(area.left, area.right, pitch - 0.5, self.theme.colours.hairline)
                return [Row(pitch, (line,), keep=Keep.IF_POSSIBLE) for _ in range(block.count)]
        centre, em, hairline = area.left + area.width / 2, self.em, self.theme.colours.hairline
        dots = (diamond(centre + n * em, 0.3 * em, 0.2 * em, hairline) for n in (-1, 0, 1))
        return [Row(0.6 * self.em, tuple(dots))]

    def _heading(self, heading: tree.Heading, area: TextArea) -> list[Row]:
        theme, em = self.theme, self.em
        style = theme.heading(heading.level)
        text = (Span(f"{heading.number}\u2002"), *heading.text) if heading.number else heading.text
        widest = theme.widths(self.words(text), style)[0]
        style = style._replace(size=style.size * min(1.0, area.width / max(widest + 0.1, 1.0)))
        rows = self.text(text, area._replace(style=style), keep=Keep.ALWAYS) or [Row(0.0)]
        if heading.level == 1:
            y, radius = 0.34 * em, 0.22 * em
            line = rule(area.left, area.right - 3 * radius, y, theme.colours.accent, 0.7)
            tip = diamond(area.right - radius, y, radius, theme.colours.accent)
            rows.append(Row(0.56 * em, (line, tip), keep=Keep.ALWAYS))
        starts_page = "new-page" in heading.marks
        rows[0] = replace(rows[0], anchors=(heading.id,), heading=heading, starts_page=starts_page)
        return rows

    def _item_list(self, item_list: tree.ItemList, area: TextArea) -> list[Row]:
        theme, em = self.theme, self.em * area.style.size
        style = TypeStyle("label", 0.98 * area.style.size, colour=theme.colours.accent, bold=True)
        widest = max((theme.block(item.label, style).width for item in item_list.items), default=0.0)
        indents = {"bullets": 1.15 * em, "steps": 1.95 * em, "rules": 2.2 * em}
        inner = area.inset(max(indents.get(item_list.kind, 1.4 * em), widest + 0.5 * em))
        close = item_list.tight and item_list.kind in ("bullets", "numbers", "letters")
        rows: list[Row] = []
        for index, item in enumerate(item_list.items):
            body = self.rows(item.blocks, inner) or [Row(area.style.leading * em)]
            if body[0].backdrops:  # the label stands outside a box that the item starts with
                body.insert(0, Row(0.0))
                body[1] = replace(body[1], gap=0.0, keep=Keep.ALWAYS)
            baseline = body[0].baseline or em
            if item_list.kind == "steps":
                label = self._badge(item.label, area.left + 0.66 * em, baseline - 0.28 * em, 0.66 * em)
            elif item.label:
                line = theme.block(item.label, style)
                label = [moved(line.items, area.left, baseline - line.baseline)]
            else:
                label = [diamond(area.left + 0.35 * em, baseline - 0.25 * em, 0.17 * em, style.colour)]
            keep = Keep.IF_POSSIBLE if close and index in (1, len(item_list.items) - 1) else Keep.NO
            body = [
                replace(body[0], items=(*label, *body[0].items)),
                *_kept_together(body[1:], Keep.PREFERABLY),
            ]
            rows += with_gap(_anchored(body, item.id), (0.2 if close else 0.45) * self.space, keep)
        return rows

    def _badge(self, label: str, x: float, y: float, radius: float) -> list[Item]:
        filled, accent = self.theme.ink == "colour", self.theme.colours.accent
        style = TypeStyle("label", 1.3 * radius / self.em, colour=WHITE if filled else BLACK, bold=True)
        line = self.theme.block(label, style)
        ring = disc(x, y, radius, accent if filled else None, None if filled else Stroke(BLACK, 0.6))
        return [ring, moved(line.items, x - line.width / 2, y + 0.39 * radius - line.baseline)]

    def _container(self, container: tree.Container, area: TextArea) -> list[Row]:
        theme, em, kind = self.theme, self.em, container.kind
        if kind == "quote":
            inner = area.inset(1.1 * em, em)._replace(style=area.style._replace(italic=True))
            backdrop = Backdrop(area.left, area.right, 0.1 * em, bar=theme.colours.hairline)
            return _on_backdrop(backdrop, self.rows(container.blocks, inner))
        if kind in tree.CALLOUTS:
            return self._callout(container, area)
        title = self.text(container.title, area._replace(style=theme.heading(3)), keep=Keep.ALWAYS)
        if kind == "together":
            rows = _kept_together(self.rows(container.blocks, area))
        elif kind == "glossary":
            smaller = area._replace(style=area.style._replace(size=0.94, leading=1.26))
            rows = self._columns(smaller, lambda inner: self._entries(container.blocks, inner))
        else:
            rows = self._columns(area, lambda inner: self.rows(container.blocks, inner))
        return [*title, *with_gap(rows, 0.3 * em, Keep.ALWAYS)]

    def _callout(self, box: tree.Container, area: TextArea) -> list[Row]:
        theme, em = self.theme, self.em
        colour, fill = theme.colours.accent, theme.colours.tint
        if theme.ink == "colour" and box.kind in CALLOUT_COLOURS:
            colour = CALLOUT_COLOURS[box.kind]
            fill = mix(colour, WHITE, 0.92)
        backdrop = Backdrop(area.left, area.right, 0.62 * self.space, fill, bar=colour, radius=0.25 * em)
        if theme.ink == "bw" or box.kind == "ruling":
            backdrop = replace(backdrop, fill=None, border=theme.colours.hairline)
        style = area.style._replace(size=0.95, leading=1.3)
        inner = area.inset(1.05 * em, 0.85 * em)._replace(style=style)
        heading = inner._replace(style=theme.small_caps._replace(colour=colour, size=0.92))
        title = self.text(callout_title(box, theme), heading, keep=Keep.ALWAYS)
        body = with_gap(self.rows(box.blocks, inner), 0.22 * em, Keep.ALWAYS)
        return _on_backdrop(backdrop, _kept_together([*title, *body]))

    def _entries(self, blocks: Sequence[Block], area: TextArea) -> list[Row]:
        entries = (_kept_together(self._block(block, area)) for block in blocks)
        rows = [row for entry in entries for row in with_gap(entry, 0.42 * self.space, Keep.NO)]
        later = (replace(row, keep=Keep.ALWAYS) if above.heading else row for above, row in pairwise(rows))
        return [*rows[:1], *later]

    def _columns(self, area: TextArea, make: Callable[[TextArea], list[Row]]) -> list[Row]:
        gutter = 1.4 * self.em
        width = (area.width - gutter) / 2
        if width < _NARROWEST_COLUMN * self.em or len(rows := make(area._replace(width=width))) < 2:
            return make(area)
        return [two_columns(rows, width + gutter)]

    def _code(self, code: tree.Code, area: TextArea) -> list[Row]:
        inner = area.inset(0.8 * self.em, 0.8 * self.em)._replace(style=self.theme.label)
        lines = [line.replace("  ", "\xa0\xa0") or "\xa0" for line in code.text.split("\n")]
        if code.is_drawing:
            style = TypeStyle("drawing", 0.76, 1.16)
            widest = max(self.theme.widths((Span(line, where=code.where),), style)[1] for line in lines)
            size = max(style.size * min(1.0, inner.width / (widest + 0.5)), _SMALLEST_DRAWING / self.em)
            inner = inner._replace(style=style._replace(size=size))
        rows = [row for line in lines for row in self.text((Span(line, where=code.where),), inner)]
        hairline = self.theme.colours.hairline
        backdrop = Backdrop(area.left, area.right, 0.5 * self.em, border=hairline, radius=2.0)
        return _on_backdrop(backdrop, _kept_together(rows))


def callout_title(box: tree.Container, theme: Theme) -> Text:
    """A title stands in for the box's kind, except that an example or a ruling always says so."""
    kind = theme.settings.word(tree.CALLOUTS[box.kind])
    if not box.title:
        return (Span(kind),)
    alone = box.kind != "example" or plain(box.title).casefold().startswith(kind.casefold())
    return box.title if alone else (Span(f"{kind}: "), *box.title)


def _keep_after(before: Block | None, block: Block) -> Keep:
    if isinstance(before, tree.Heading):
        return Keep.ALWAYS
    if _is_example(block):
        if isinstance(before, tree.ItemList | tree.Paragraph):
            return Keep.ALWAYS
        return Keep.PREFERABLY if _is_example(before) else Keep.IF_POSSIBLE
    if isinstance(block, tree.Heading):
        return Keep.NO
    uncaptioned = isinstance(block, tree.Figure) and not block.caption
    introduced = isinstance(before, tree.Paragraph) and (uncaptioned or plain(before.text).endswith(":"))
    closes = getattr(block, "kind", "") in ("rule", "footnotes")
    return Keep.IF_POSSIBLE if introduced or closes else Keep.NO


def _is_example(block: Block | None) -> bool:
    return isinstance(block, tree.Container) and block.kind == "example"


def _last_rule_kept_together(rows: list[Row]) -> list[Row]:
    """The rule or paragraph above an example moves to the next page with it, whole."""
    starts = (n for n in range(len(rows) - 1, -1, -1) if rows[n].gap and rows[n].keep == Keep.NO)
    after = next(starts, 0) + 1
    return [*rows[:after], *_kept_together(rows[after:])]


def _anchored(rows: list[Row], id: str) -> list[Row]:
    first = rows[0] if rows else Row(0.0)
    return [replace(first, anchors=(*first.anchors, id)), *rows[1:]] if id else rows


def _kept_together(rows: Sequence[Row], keep: Keep = Keep.IF_POSSIBLE) -> list[Row]:
    return [replace(row, keep=max(row.keep, keep)) for row in rows]


def _on_backdrop(backdrop: Backdrop, rows: Sequence[Row]) -> list[Row]:
    return [replace(row, backdrops=(backdrop, *row.backdrops)) for row in rows]


def _space_around(block: Block | None) -> tuple[float, float]:
    """In ems, above and below."""
    match block:
        case tree.Heading():
            return {1: (2.1, 0.6), 2: (1.3, 0.32)}.get(block.level, (1.0, 0.2))
        case tree.Paragraph() | None:
            return 0.0, 0.55
        case tree.ItemList():
            return 0.0, 0.6
        case tree.Marker(kind="lines"):
            return 0.0, 0.9
    return 0.9, 0.9
