"""Turns HTML's blocks into a manual's own. What lies within them is Markdown."""

import re
import textwrap
from collections.abc import Iterator
from html import unescape
from typing import Protocol, cast

from deckwright.findings import Location
from deckwright.manual import tree
from deckwright.manual.source import html_tags, source_map
from deckwright.manual.source.html_tags import HtmlElement, Tag
from deckwright.manual.source.inline import InlineReader
from deckwright.manual.source.source_map import MarkdownSource
from deckwright.manual.spans import Align, Span, Text, bold
from deckwright.manual.tree import Block

_WIDEST_SPAN = 50  # cells


class MarkdownReading(Protocol):
    """What reads the Markdown within an element."""

    inlines: InlineReader

    def within(self, source: MarkdownSource, boxed: bool = False) -> list[Block]: ...
    def heading(self, level: int, content: str, places: list[Location]) -> tree.Heading: ...
    def cell(self, content: str, places: list[Location]) -> Text | tree.Figure: ...
    def text(self, content: str, places: list[Location]) -> Text: ...


def read(reader: MarkdownReading, source: MarkdownSource) -> list[Block]:
    """The source starts with a block's tag."""
    blocks: list[Block] = []
    while (tag := html_tags.tag_at(source.text)) and tag.name in html_tags.BLOCKS:
        element = html_tags.element(source.text, tag)
        before, after = _page_breaks(tag)
        anchor = [tree.Paragraph((Span(tag.anchor, "anchor"),))] if tag.anchor else []
        inner = _element(reader, tag, _content(source, element), source.places[0])
        blocks += [*before, *anchor, *_aligned(inner, _alignment(tag)), *after]
        source = _cut(source, element.end, len(source.text))
    return blocks + reader.within(source) if source.text else blocks


def _element(reader: MarkdownReading, tag: Tag, content: MarkdownSource, where: Location) -> list[Block]:
    if tag.closes:
        return []
    if tag.name in html_tags.WORDLESS:
        reader.inlines.ignore(f"the HTML `<{tag.name}>` is left out, with all that it holds", where)
        return []
    if tag.name in html_tags.HEADINGS and content.text:
        return [reader.heading(int(tag.name[1]), *content)]
    if tag.name in html_tags.TITLES:
        text = reader.text(*content)
        return [tree.Paragraph(text if tag.name == "figcaption" else bold(text), where=where)]
    match tag.name:
        case "hr":
            return [tree.Marker("rule")]
        case "pre":
            typed = re.sub(r"</?(code|b|i|em|strong|span)\b[^<>]*>", "", content.text)
            if source_map.PLACEHOLDER.search(typed):
                summary = "a picture, icon or reference cannot be set within `<pre>`"
                reader.inlines.refuse(summary, where, "move it out")
            return [tree.Code(source_map.restored(unescape(typed)).expandtabs(4), where)]
        case "blockquote":
            return [tree.Container("quote", reader.within(content, boxed=True))]
        case "ul" | "ol":
            return _item_list(reader, tag, content)
        case "table":
            return _table(reader, content)
        case "form":
            reader.inlines.ignore("the HTML `<form>` is left out, and only its words print", where)
    blocks = reader.within(content)
    match tag.name, blocks:
        case "figure", [tree.Figure() as figure, tree.Paragraph() as caption]:
            figure.caption = caption.text
            return [figure]
    return blocks


def _item_list(reader: MarkdownReading, tag: Tag, content: MarkdownSource) -> list[Block]:
    start = tag.attributes.get("start", "")
    first, items = int(start) if re.fullmatch(r"\d{1,6}", start) else 1, list[tree.ListItem]()
    before, position = list[Block](), 0
    for child in [*html_tags.children(content.text, "li", "ul", "ol"), None]:
        # A list or text between two items belongs to the first of them.
        is_item = child and child.tag.name == "li"
        end = len(content.text) if not child else child.tag.start if is_item else child.end
        (items[-1].blocks if items else before).extend(reader.within(_cut(content, position, end), True))
        position = child.end if child else end
        if child and is_item:
            inner, label = _content(content, child), f"{first + len(items)}." * (tag.name == "ol")
            items.append(tree.ListItem(reader.within(inner, boxed=True), label, where=inner.places[0]))
    return [*before, tree.ItemList(items, "numbers" if tag.name == "ol" else "bullets")] if items else before


def _table(reader: MarkdownReading, content: MarkdownSource) -> list[Block]:
    grid: dict[tuple[int, int], tuple[Tag, Text | tree.Figure]] = {}
    rows = list(html_tags.children(content.text, "tr"))
    for top, row in enumerate(rows):
        inner, left = _content(content, row), 0
        for child in html_tags.children(inner.text, "td", "th"):
            while (top, left) in grid:
                left += 1
            source, places = _content(inner, child), list(_covered(child.tag, top, left, len(rows)))
            if len(places) > 1:
                summary = "table cells cannot be merged, so a merged cell's words print in each of its cells"
                reader.inlines.ignore(summary, source.places[0])
            grid |= dict.fromkeys(places, (child.tag, reader.cell(*source)))
    if not grid:
        return reader.within(content)
    columns = range(max(left for _, left in grid) + 1)
    cells = [[grid[y, x][1] if (y, x) in grid else () for x in columns] for y in range(len(rows))]
    last = [grid.get((len(rows) - 1, x)) for x in columns]
    aligns = [(_alignment(cell[0]) if cell else None) or "left" for cell in last]
    heads = [cell for (y, _), (tag, cell) in grid.items() if y == 0 and tag.name == "th"]
    headed = len(rows) > 1 and len(heads) == len(columns) and all(isinstance(it, tuple) for it in heads)
    table = tree.Table(cast(list[Text], cells.pop(0)) if headed else [], cells, aligns)
    captions = (_content(content, it) for it in html_tags.children(content.text, "caption"))
    return [*(tree.Paragraph(bold(reader.text(*caption))) for caption in captions), table]


def _covered(cell: Tag, top: int, left: int, rows: int) -> Iterator[tuple[int, int]]:
    given = (cell.attributes.get(name, "") for name in ("rowspan", "colspan"))
    high, wide = (min(int(it), _WIDEST_SPAN) if re.fullmatch(r"[1-9]\d?", it) else 1 for it in given)
    return ((y, x) for y in range(top, min(top + high, rows)) for x in range(left, left + wide))


def _alignment(tag: Tag) -> Align | None:
    given = tag.styles.get("text-align") or tag.attributes.get("align", "").lower() or tag.name
    return cast(Align, given) if given in ("center", "right") and tag.name != "table" else None


def _aligned(blocks: list[Block], align: Align | None) -> list[Block]:
    for block in blocks:
        if align and isinstance(block, tree.Paragraph):
            block.align = align
    return blocks


def _page_breaks(tag: Tag) -> tuple[list[Block], list[Block]]:
    """Those before the element, and those after it."""
    asked = {
        side: bool(
            {tag.styles.get(f"{kind}-{side}") for kind in ("break", "page-break")} & {"always", "page"}
        )
        for side in ("before", "after")
    }
    named = re.search(r"\b(page[-_]?break|new[-_]?page)\b", tag.attributes.get("class", ""), re.IGNORECASE)
    before, after = asked["before"] or bool(named), asked["after"]
    return [tree.Marker("page-break")] * before, [tree.Marker("page-break")] * after


def _content(source: MarkdownSource, element: HtmlElement) -> MarkdownSource:
    """Without the margin that its lines share, which would set its lists within one another."""
    start, end = element.tag.end, element.content_end
    typed = source.text[start:end]
    first, newline, rest = typed.partition("\n")
    if element.tag.name == "pre":
        return _cut(source, start, end)._replace(text=typed.strip("\n"))
    return _cut(source, start, end)._replace(text=(first + newline + textwrap.dedent(rest)).strip())


def _cut(source: MarkdownSource, start: int, end: int) -> MarkdownSource:
    text = source.text[start:end].lstrip()
    return MarkdownSource(text.rstrip(), source.places[source.text.count("\n", 0, end - len(text)) :])
