"""Turns tables, lists of pictures, the contents and the index into rows."""

from collections.abc import Sequence
from dataclasses import replace

from deckwright.display.face import BLACK, WHITE, Shape, Stroke
from deckwright.display.shapes import moved
from deckwright.geometry import Box
from deckwright.manual.layout.page_breaks import Backdrop, Keep, Row, beside, height_of
from deckwright.manual.layout.text_rows import TextArea, TextLayout, with_gap
from deckwright.manual.spans import Span, Text, unlinked
from deckwright.manual.theme import TypeStyle
from deckwright.manual.tree import Figure, Index, Mention, PictureList, Table

_SIZES = (0.92, 0.85, 0.78, 0.7, 0.62)  # a table's type, in ems: the first in which its words fit


def table(layout: TextLayout, table: Table, area: TextArea) -> list[Row]:
    theme, colours = layout.theme, layout.theme.colours
    coloured = theme.ink == "colour"
    for size in _SIZES:
        body = theme.label._replace(size=size)
        head = body._replace(bold=True, colour=WHITE if coloured else BLACK)
        pad = min(0.55 * size * layout.em, area.width / len(table.aligns) / 6)
        room = area.width - 2 * pad * len(table.aligns)
        least, most = _column_limits(layout, table, head, body, room)
        if sum(least) <= room:
            break
    widths = [room / len(most)] * len(most) if table.fill_in else _column_widths(least, most, room)
    lefts = [area.left + pad + sum(widths[:index]) + 2 * pad * index for index in range(len(widths))]

    def row(cells: Sequence[Text | Figure], style: TypeStyle, backdrop: Backdrop) -> Row:
        columns = []
        for cell, left, width, align in zip(cells, lefts, widths, table.aligns, strict=True):
            inner = area._replace(left=left, width=width, style=style)
            if isinstance(cell, Figure):
                columns.append(layout.figure(cell, inner, 0.4 * layout.tallest))
            else:
                columns.append(layout.text(cell, inner, align))
        if table.fill_in and style is body:
            columns.append([Row(1.5 * layout.em)])
        if table.fill_in or any(isinstance(cell, Figure) for cell in cells):
            columns = _centred(columns)
        made = beside(columns)
        hairline = Stroke(colours.hairline, 0.5)
        edges = [left - pad for left in lefts[1:]] if table.fill_in else []
        top, bottom = -backdrop.pad, made.height + backdrop.pad
        bars = (Shape((("M", (x, top)), ("L", (x, bottom))), None, hairline) for x in edges)
        return replace(made, backdrops=(backdrop,), items=tuple(bars))

    plain = Backdrop(area.left, area.right, 0.3 * size * layout.em, underline=colours.hairline)
    header = None
    if table.header:
        fill, underline = (colours.accent, None) if coloured else (None, BLACK)
        header = row(table.header, head, replace(plain, fill=fill, underline=underline))
    rows = [header] if header else []
    for index, cells in enumerate(table.rows):
        striped = coloured and index % 2 == bool(header)
        keep = Keep.IF_POSSIBLE if len(table.rows) <= 10 else Keep.NO
        keep = Keep.ALWAYS if index in (0, 1, len(table.rows) - 1) else keep
        made = row(cells, body, replace(plain, fill=colours.tint if striped else None))
        rows.append(replace(made, header=header, keep=keep))
    return rows


def _column_limits(
    layout: TextLayout, table: Table, head: TypeStyle, body: TypeStyle, room: float
) -> tuple[list[float], list[float]]:
    """For each column, the least width that it can take and the most that it can use."""
    least, most = [1.0] * len(table.aligns), [1.0] * len(table.aligns)
    for cells, style in [(table.header, head), *((cells, body) for cells in table.rows)]:
        for index, cell in enumerate(cells):
            if isinstance(cell, Figure):
                wide = layout.theme.sketch(cell.draw, room, 0.4 * layout.tallest).width
                narrow = min(wide, room / len(cells))
            else:
                narrow, wide = layout.theme.widths(layout.words(cell), style)
            least[index], most[index] = max(least[index], narrow + 0.1), max(most[index], wide + 0.1)
    return least, most


def _column_widths(least: list[float], most: list[float], room: float) -> list[float]:
    if sum(most) <= room:
        return [width + (room - sum(most)) / len(most) for width in most]
    if sum(least) >= room:
        return _capped(least, room)
    # A column of short entries stays unwrapped if it can, and the long ones share what is left.
    fair = room / len(most)
    whole = [wide if wide <= fair else narrow for narrow, wide in zip(least, most, strict=True)]
    least = whole if sum(whole) <= room else least
    share = (room - sum(least)) / (sum(most) - sum(least))
    return [narrow + (wide - narrow) * share for narrow, wide in zip(least, most, strict=True)]


def _capped(widths: list[float], room: float) -> list[float]:
    """Only the widest give way, so that only their words are broken."""
    left, cap = room, room
    for done, width in enumerate(sorted(widths)):
        cap = left / (len(widths) - done)
        if width > cap:
            break
        left -= width
    return [min(width, cap) for width in widths]


def _centred(columns: list[list[Row]]) -> list[list[Row]]:
    tallest = max(map(height_of, columns))
    return [[Row((tallest - height_of(column)) / 2), *column] for column in columns]


def picture_list(layout: TextLayout, picture_list: PictureList, area: TextArea) -> list[Row]:
    em = layout.em
    pictured = any(figure for figure, _, _ in picture_list.entries)
    left = area._replace(width=min(5.6 * em, 0.3 * area.width))
    right = area._replace(left=left.right + 0.7 * em, width=area.width - left.width - 0.7 * em)
    right = right if pictured else area
    rows = []
    for figure, name, about in picture_list.entries:
        words = layout.text(name, right._replace(style=TypeStyle(leading=1.2, bold=True)))
        words += layout.text(about, right._replace(style=layout.theme.label._replace(size=0.85)))
        picture = layout.figure(figure, left, 4.4 * em) if figure else []
        spacer = [Row(4.4 * em * pictured)]  # keeps the entries of two columns level
        rows.append(replace(beside(_centred([picture, words, spacer])), gap=0.5 * em))
    return rows


def index(layout: TextLayout, index: Index, area: TextArea) -> list[Row]:
    """The page that says most about a term is in bold. One that is found nowhere gives the glossary's."""
    rows = []
    for entry in index.entries:
        pages: dict[int, Mention] = {}
        for mention in sorted(entry.mentions, key=lambda it: not it.main) or [Mention(entry.id, "", False)]:
            pages.setdefault(layout.pages.get(mention.id, 0), mention)
        numbers = (Span(str(page), bold=it.main, link=f"#{it.id}") for page, it in sorted(pages.items()))
        listed = [span for number in numbers for span in (Span(", "), number)][1:]
        lines = layout.text((Span(f"{entry.term}\u2002"), *listed), area, keep=Keep.ALWAYS)
        rows += with_gap(lines, 0.1 * layout.em, Keep.NO)
    return rows


def contents(layout: TextLayout, area: TextArea) -> list[Row]:
    theme, em, listed = layout.theme, layout.em, layout.manual.listed
    indent = 1.5 * em * any(heading.number for heading in listed)
    rows = []
    for heading in listed:
        top = heading.level == 1
        style = TypeStyle(size=1.04 if top else 0.95, leading=1.3, bold=top)
        inner = area.inset(indent + (0.0 if top else em), 2.5 * em)._replace(style=style)
        text = unlinked(layout.words(heading.text)) or (Span("\xa0"),)
        lines = theme.lines(text, style, inner.width)
        figures = TypeStyle("label", style.size, colour=theme.colours.accent, bold=top)
        for index, line in enumerate(lines):
            items = [moved(line.items, inner.left, 0.0)]
            if index == 0 and heading.number:
                number = theme.block(heading.number, figures)
                items.append(moved(number.items, area.left, line.baseline - number.baseline))
            if index == len(lines) - 1:
                page = theme.block(str(layout.pages.get(heading.id, 0)), figures)
                dots = Stroke(theme.colours.edge, 0.08 * em, "round", dashes=(0.01, 0.36 * em))
                ends = (area.right - 1.7 * em, inner.left + line.width + 0.5 * em)
                leader = Shape((("M", (ends[0], line.baseline)), ("L", (ends[1], line.baseline))), None, dots)
                items.append(moved([leader] if ends[0] > ends[1] else [], 0.0, 0.0))
                items.append(moved(page.items, area.right - page.width, line.baseline - page.baseline))
            link = (Box(area.left, 0.0, area.right, line.height), f"#{heading.id}")
            gap = 0.45 * em if top and not index else 0.0
            keep = Keep.ALWAYS if index else Keep.NO if top else Keep.IF_POSSIBLE
            rows.append(Row(line.height, tuple(items), gap, keep, links=(link,)))
    return rows
