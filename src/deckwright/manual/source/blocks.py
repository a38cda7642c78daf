"""Turns marked Markdown into blocks. Whatever cannot be set is a finding, and no word is dropped."""

import re
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import Any, cast

from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode as Node

from deckwright.findings import Location, error, suggest
from deckwright.manual import footnotes, tree
from deckwright.manual.source import grammar, html_blocks, pictures, source_map
from deckwright.manual.source.inline import InlineReader
from deckwright.manual.source.source_map import PLACEHOLDER, MarkdownSource
from deckwright.manual.spans import Align, Span, Text
from deckwright.manual.tree import Block
from deckwright.templating.hints import explain

BOXES = ("note", "tip", "warning", "example", "columns", "glossary", "together")
HEADING_MARKS = ("rules", "page", "back", "new-page", "unlisted")

_ALERTS = {"important": "warning", "caution": "warning"}
_LEADING_ID = re.compile(r"\{#([^\s{}]+)\}\s*")
_ATTRIBUTES = re.compile(r"\s*\{:?\s*((?:[#.][^\s{}]+\s*)+)\}\s*$")
_DEEPEST = 12  # levels of lists and boxes; far fewer leave no room for their text
_MOST_ELEMENTS = 40  # of HTML, within one another
_FILE = re.compile(r"\S*(\.[A-Za-z]{2,5}([#?]\S*)?|/\S*[A-Za-z/])|#.*|.*:.*|")
_WORDS = ("text", "text_special", "code_inline")
_TASKS = {"[ ] ": "☐\xa0", "[x] ": "☑\xa0", "[X] ": "☑\xa0"}


class BlockReader:
    """Reads Markdown into blocks."""

    def __init__(self, inlines: InlineReader) -> None:
        self.inlines, self._pictures = inlines, inlines.pictures
        self._marks, self._findings = inlines.marks, inlines.findings
        self._markdown = grammar.parser(inlines.marks)
        self._source = MarkdownSource("", [])
        self._links: dict[str, Any] = {}
        self._depth, self._elements, self._refuse = 0, 0, inlines.refuse

    def read(self, source: MarkdownSource) -> list[Block]:
        self.inlines.closed_tags.update(re.findall(r"</([a-z0-9-]+)", source.text.lower()))
        outer, self._links = self._links, {}
        blocks = self._parsed(source)
        self._links = outer
        return blocks

    def within(self, source: MarkdownSource, boxed: bool = False) -> list[Block]:
        """The content of an HTML element. Unless it is boxed, it stands where the element does."""
        if self._elements >= _MOST_ELEMENTS:
            summary = f"HTML elements are nested more than {_MOST_ELEMENTS} deep"
            self._findings.append(error("limit", summary, source.places[0], "nest fewer of them"))
            return []
        self._elements, self._depth = self._elements + 1, self._depth - (not boxed)
        blocks = self._parsed(source)
        self._elements, self._depth = self._elements - 1, self._depth + (not boxed)
        return blocks

    def _parsed(self, source: MarkdownSource) -> list[Block]:
        outer, self._source = self._source, source
        earlier = set(self._links.get("references", {}))
        tokens = self._markdown.parse(source.text, self._links)
        for label, link in self._links.get("references", {}).items():
            # Markdown takes `[coin]: money` for a link's definition, and would print nothing.
            if label not in earlier and not _FILE.fullmatch(source_map.restored(link["href"])):
                summary = f"`[{source_map.restored(label).lower()}]:` starts a link's definition"
                self._refuse(summary, source.places[link["map"][0]], "to print it, write `\\:`")
        blocks = self._blocks(Node(tokens))
        self._source = outer
        return blocks

    def _blocks(self, parent: Node) -> list[Block]:
        if self._depth > _DEEPEST:
            summary = f"lists and boxes are nested more than {_DEEPEST} deep"
            self._findings.append(error("limit", summary, self._source.places[0], "nest fewer of them"))
            return []
        self._depth += 1
        blocks: list[Block] = []
        for node in parent.children:
            if node.type == "classes" and re.search(r"[: ]toc\b", node.content) and blocks:
                # Jekyll puts the contents in place of the list above.
                blocks[-1:] = [*(it for it in blocks[-1:] if not _is_stand_in(it)), tree.Marker("contents")]
            blocks += self._block(node)
        self._depth -= 1
        return blocks

    def _block(self, node: Node) -> Sequence[Block]:
        where = self._places(node)[0]
        match node.type:
            case "paragraph":
                return self._paragraph(node)
            case "heading":
                return [self.heading(int(node.tag[1]), node.children[0].content, self._places(node))]
            case "tight_heading":
                return [self.heading(len(node.markup), node.content, [where])]
            case "html":
                return html_blocks.read(self, MarkdownSource(node.content, self._places(node)))
            case "footnote":
                id = footnotes.PREFIX + source_map.restored(node.info).lower()
                blocks = self.within(MarkdownSource(node.content, self._places(node)), boxed=True)
                return [tree.ItemList([tree.ListItem(blocks, id=id, where=where)], "footnotes")]
            case "page_break":
                return [tree.Marker("page-break")]
            case "classes":
                pass
            case "bullet_list" | "ordered_list":
                return self._picture_list(node) or [self._item_list(node)]
            case "blockquote":
                return [self._quotation(node)]
            case "table":
                return [self._table(node)]
            case "fence":
                return [self._code(node)]
            case "box":
                return [self._box(node)]
            case "part":
                return self._part(node.content, where)
            case "unpaired" if node.info:
                self._refuse("this box is never closed", where, "end it with a line of `:::`")
            case "unpaired":
                self._refuse("this `:::` closes no box", where, "open one with `::: note`, or delete it")
            case _:
                assert node.type == "hr", node.type
                return [tree.Marker("rule")]
        return []

    def _places(self, node: Node) -> list[Location]:
        assert node.map
        return self._source.places[node.map[0] : max(node.map[1], node.map[0] + 1)]

    def _tokens(self, content: str) -> list[Token]:
        tokens = self._markdown.parseInline(content, self._links)[0].children or []
        return [token for token in tokens if token.type != "text" or token.content]

    def text(self, content: str, places: list[Location]) -> Text:
        return self.inlines.read(self._tokens(content), places)

    def _part(self, number: str, where: Location) -> list[Block]:
        part = self._marks.thing(number)
        assert callable(part)
        return self._attempt(lambda: part(where), where)

    def _attempt(self, make: Callable[[], list[Block]], where: Location) -> list[Block]:
        try:
            return make()
        except Exception as fault:  # its arguments come from a template, and may be anything
            self._findings += explain(fault, where)
            return []

    def _split(self, content: str, places: list[Location]) -> list[Block]:
        """A paragraph or a cell, as its words and the figures among them."""
        if (held := PLACEHOLDER.fullmatch(content)) and callable(self._marks.thing(held[1])):
            return self._part(held[1], places[0])
        tokens = self._tokens(content)
        if not any(map(pictures.is_picture, tokens)):
            return [tree.Paragraph(self.inlines.read(tokens, places), where=places[0])]
        return self._attempt(lambda: self._among_pictures(tokens, places), places[0])

    def _among_pictures(self, tokens: list[Token], places: list[Location]) -> list[Block]:
        lines = list(accumulate(map(_is_break, tokens)))
        words = [n for n, it in enumerate(tokens) if it.type in _WORDS and it.content.strip()]
        blocks: list[Block] = []
        row: list[pictures.NamedPicture] = []
        start = 0

        def add_words(end: int) -> None:
            if any(start <= n < end for n in words):
                # The marks of the whole paragraph stay, so that a style carries on past a figure.
                kept = [it for n, it in enumerate(tokens[:end]) if n >= start or _is_mark(it)]
                blocks.append(tree.Paragraph(_trimmed(self.inlines.read(kept, places)), where=places[0]))
                row.clear()

        for index, token in enumerate(tokens):
            if not pictures.is_picture(token):
                continue
            picture = self._pictures.named(token, places[0])
            alone = all(lines[n] != lines[index] for n in words)
            if words and not self._pictures.is_large(picture, alone or not words[0] < index < words[-1]):
                continue
            add_words(index)
            start = index + 1
            if token.type == "image" and alone:
                blocks.append(pictures.figure([picture], self.text(token.content, places)))
                row.clear()
            else:
                row.append(picture)
                if len(row) > 1:
                    blocks.pop()  # the row as it was without this picture
                blocks.append(pictures.figure(tuple(row), small=not alone))
        add_words(len(tokens))
        return blocks

    def _paragraph(self, node: Node) -> list[Block]:
        content, places = node.children[0].content, self._places(node)
        for number, line in enumerate(content.split("\n")):
            if "|" in line and re.fullmatch(r"[\s|:]*-[-\s|:]*", line):
                hint = "give the header and the line of dashes the same number of cells"
                self._refuse("this table cannot be read", places[min(number, len(places) - 1)], hint)
        if "<!--" in content.rpartition("-->")[2] and "`" not in content:
            self._refuse("this comment is never closed", places[0], "end it with `-->`")
        id = _LEADING_ID.match(content)
        blocks = self._split(content[id.end() :] if id else content, places)
        if id and not (blocks and isinstance(blocks[0], tree.Paragraph)):
            blocks.insert(0, tree.Paragraph((), where=places[0]))
        if id:
            cast(tree.Paragraph, blocks[0]).id = source_map.restored(id[1])
        return blocks

    def _code(self, node: Node) -> tree.Code:
        where, *rest = self._places(node)
        if len(rest) == len(node.content.splitlines()):
            self._refuse("this code is never closed", where, f"end it with a line of {node.markup}")
        if PLACEHOLDER.search(node.content):
            hint = "move it out, or put the code between `{% raw %}` and `{% endraw %}`"
            self._refuse("a picture, icon or reference cannot be set within code", where, hint)
        return tree.Code(source_map.restored(node.content).rstrip("\n").expandtabs(4), where)

    def heading(self, level: int, content: str, places: list[Location]) -> tree.Heading:
        found = _ATTRIBUTES.search(content)
        words = source_map.restored(found[1]).split() if found else []
        given = [word[1:] for word in words if word[0] == "."]
        if found and "{:" in found[0]:  # Jekyll's classes
            given = []
        for mark in given:
            if mark not in HEADING_MARKS:
                self._refuse(f"a heading has no mark `.{mark}`", places[0], suggest(mark, HEADING_MARKS))
            elif self._depth > 1:
                hint = "move the heading out of its list or box"
                self._refuse(f"`.{mark}` has no effect within a list or box", places[0], hint)
        id = next((word[1:] for word in words if word[0] == "#"), "")
        text = self.text(content[: found.start()] if found else content, places)
        return tree.Heading(level, text, id, frozenset(given), places[0])

    def _picture_list(self, node: Node) -> list[Block]:
        """Bullets that each start with a picture, some of them large, are set as the components are."""
        lines = [item[0] for item in node.children if [it.type for it in item.children] == ["paragraph"]]
        pictured = [line for line in lines if line[0].content.startswith(("![", "<img"))]
        if node.type != "bullet_list" or len(pictured) < 2 or len(pictured) != len(node.children):
            return []
        entries = [(self._tokens(line[0].content), self._places(line)) for line in lines]
        if not all(len(tokens) > 1 and pictures.is_picture(tokens[0]) for tokens, _ in entries):
            return []

        def make() -> list[Block]:
            named = [self._pictures.named(tokens[0], places[0]) for tokens, places in entries]
            if not any(self._pictures.is_large(picture, at_edge=True) for picture in named):
                return []
            texts = (_trimmed(self.inlines.read(tokens[1:], places)) for tokens, places in entries)
            pairs = zip(named, texts, strict=True)
            return [tree.PictureList([(pictures.figure([picture]), text, ()) for picture, text in pairs])]

        return self._attempt(make, entries[0][1][0])

    def _item_list(self, node: Node) -> tree.ItemList:
        ordered = node.type == "ordered_list"
        items = []
        for number, child in enumerate(node.children, int(node.attrs.get("start", 1))):
            label = f"{number}." if ordered else ""
            first_line = child[0][0].token if child.children and child[0].type == "paragraph" else None
            if (
                first_line
                and first_line.content[:4] in _TASKS
                and first_line.content[1] not in self.inlines.icons
            ):
                first_line.content = _TASKS[first_line.content[:4]] + first_line.content[4:]
            item = tree.ListItem(self._blocks(child), label, where=self._places(child)[0])
            if item.blocks and isinstance(first := item.blocks[0], tree.Paragraph):
                item.id, first.id = first.id, ""
            items.append(item)
        tight = all(b.hidden for item in node.children for b in item.children if b.type == "paragraph")
        return tree.ItemList(items, "numbers" if ordered else "bullets", tight)

    def _quotation(self, node: Node) -> tree.Container:
        first = node.children[0].children[0].token if node.children and node[0].type == "paragraph" else None
        if not first or not (alert := re.match(r"\[!(\w+)\][ \t]*(.*)\n?", first.content)):
            return tree.Container("quote", self._blocks(node))
        first.content = first.content[alert.end() :]
        if not first.content:
            node.children = node.children[1:]
        return self._container(_ALERTS.get(alert[1].lower(), alert[1]), alert[2], node)

    def _box(self, node: Node) -> tree.Container:
        kind, _, title = node.info.partition(" ")
        return self._container(source_map.restored(kind), title, node)

    def _container(self, kind: str, title: str, node: Node) -> tree.Container:
        places = self._places(node)
        if kind.lower() not in BOXES:
            self._refuse(f"there is no kind of box `{kind}`", places[0], suggest(kind, BOXES))
            kind = "note"
        return tree.Container(kind.lower(), self._blocks(node), self.text(title.strip(), places))

    def _table(self, node: Node) -> tree.Table:
        lines = self._source.text.split("\n")
        head, *body = [row for section in node.children for row in section.children]
        styles = [str(cell.attrs.get("style", "left")) for cell in head.children]
        rows = []
        for row in body:
            assert row.map
            places = self._places(row)
            cells = re.split(r"(?<!\\)\|", lines[row.map[0]].lstrip("> \t").removeprefix("|"))
            if any(cell.strip() for cell in cells[len(styles) :]):
                hint = "add a cell to the header, or write a bar that is text as `\\|`"
                self._refuse("this row has more cells than the table's header", places[0], hint)
            rows.append([self.cell(cell.children[0].content, places) for cell in row.children])
        header = [self.text(cell.children[0].content, self._places(head)) for cell in head.children]
        aligns = [cast(Align, style.removeprefix("text-align:")) for style in styles]
        return tree.Table(header if any(header) else [], rows, aligns)

    def cell(self, content: str, places: list[Location]) -> Text | tree.Figure:
        """The words beside a cell's one figure are its caption."""
        blocks = self._split(content, places)
        words = [block.text for block in blocks if isinstance(block, tree.Paragraph)]
        text = tuple(span for part in words for span in (Span("", "break"), *part))[1:]
        match [block for block in blocks if not isinstance(block, tree.Paragraph)]:
            case []:
                return text
            case [tree.Figure() as figure]:
                figure.caption = text or figure.caption
                return figure
            case _ if not PLACEHOLDER.fullmatch(content):
                return self.text(content, places)
        self._refuse("a cell holds text or one picture", places[0], "move this out of the table")
        return ()


def _is_break(token: Token) -> bool:
    return token.type in ("softbreak", "hardbreak") or token.content[:3].lower() == "<br"


def _is_mark(token: Token) -> bool:
    return bool(token.nesting) and not token.type.startswith("link")


def _trimmed(text: Text) -> Text:
    """Without the breaks and spaces at its ends."""
    kept = [index for index, span in enumerate(text) if span.text.strip()]
    return text[kept[0] : kept[-1] + 1] if kept else ()


def _is_stand_in(block: Block) -> bool:
    return isinstance(block, tree.ItemList) and len(block.items) == 1
