"""Turns marked Markdown into blocks. Whatever cannot be set is an error, and nothing is dropped."""

import re
from collections.abc import Callable, Sequence
from typing import Any, cast

from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode as Node

from deckwright.findings import Location, error, suggest
from deckwright.manual import tree
from deckwright.manual.source import grammar, source_map
from deckwright.manual.source.inline import InlineReader
from deckwright.manual.source.source_map import PLACEHOLDER, MarkdownSource
from deckwright.manual.spans import Align, Text
from deckwright.manual.tree import Block
from deckwright.templating.hints import explain

BOXES = ("note", "tip", "warning", "example", "columns", "glossary", "together")
HEADING_MARKS = ("rules", "page", "back", "new-page", "unlisted")

_ALERTS = {"important": "warning", "caution": "warning"}
_LEADING_ID = re.compile(r"\{#([^\s{}]+)\}\s*")
_ATTRIBUTES = re.compile(r"\s*\{\s*((?:[#.][^\s{}]+\s*)+)\}\s*$")
_DEEPEST = 12  # levels of lists and boxes; far fewer leave no room for their text

Image = Callable[[str, str, Text, Location], tree.Figure]  # from a file's name, a width and a caption


class BlockReader:
    """Reads Markdown into blocks."""

    def __init__(self, inlines: InlineReader, image: Image) -> None:
        self._inlines, self._image = inlines, image
        self._marks, self._findings = inlines.marks, inlines.findings
        self._markdown = grammar.parser(inlines.marks)
        self._source = MarkdownSource("", [])
        self._links: dict[str, Any] = {}
        self._depth, self._refuse = 0, inlines.refuse

    def read(self, source: MarkdownSource) -> list[Block]:
        outer = self._source, self._links
        self._source, self._links = source, {}
        tokens = self._markdown.parse(source.text, self._links)
        for label, link in self._links.get("references", {}).items():
            # Markdown takes `[coin]: money` for a link's definition, and would print nothing.
            if ":" not in link["href"] and not link["href"].startswith("#"):
                name = source_map.restored(label).lower()
                summary = f"`[{name}]:` starts a footnote or a link's definition"
                self._refuse(summary, source.places[link["map"][0]], "to print it, write `\\:`")
        blocks = self._blocks(Node(tokens))
        self._source, self._links = outer
        return blocks

    def _blocks(self, parent: Node) -> list[Block]:
        if self._depth > _DEEPEST:
            summary = f"lists and boxes are nested more than {_DEEPEST} deep"
            self._findings.append(error("limit", summary, self._source.places[0], "nest fewer of them"))
            return []
        self._depth += 1
        blocks = [block for node in parent.children for block in self._block(node)]
        self._depth -= 1
        return blocks

    def _block(self, node: Node) -> Sequence[Block]:
        where = self._places(node)[0]
        match node.type:
            case "paragraph":
                return self._paragraph(node)
            case "heading":
                return [self._heading(node)]
            case "bullet_list" | "ordered_list":
                return [self._item_list(node)]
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

    def _text(self, content: str, places: list[Location]) -> Text:
        return self._inlines.read(self._tokens(content), places)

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

    def _pictures(self, content: str, places: list[Location]) -> list[Block] | None:
        """The figures of a paragraph or cell that holds nothing else."""
        if (held := PLACEHOLDER.fullmatch(content)) and callable(self._marks.thing(held[1])):
            return self._part(held[1], places[0])
        tokens = [t for t in self._tokens(content) if t.type != "softbreak"] if "![" in content else []
        if not tokens or any(token.type != "image" for token in tokens):
            return None

        def figure(token: Token) -> tree.Figure:
            name, width = (source_map.restored(str(token.attrs.get(key, ""))) for key in ("src", "title"))
            return self._image(name, width, self._text(token.content, places), places[0])

        return self._attempt(lambda: [figure(token) for token in tokens], places[0])

    def _paragraph(self, node: Node) -> list[Block]:
        content, places = node.children[0].content, self._places(node)
        if (pictures := self._pictures(content, places)) is not None:
            return pictures
        for number, line in enumerate(content.split("\n")):
            if "|" in line and re.fullmatch(r"[\s|:]*-[-\s|:]*", line):
                hint = "give the header and the line of dashes the same number of cells"
                self._refuse("this table cannot be read", places[min(number, len(places) - 1)], hint)
        if "<!--" in content.rpartition("-->")[2] and "`" not in content:
            self._refuse("this comment is never closed", places[0], "end it with `-->`")
        id = _LEADING_ID.match(content)
        text = self._text(content[id.end() :] if id else content, places)
        return [tree.Paragraph(text, source_map.restored(id[1]) if id else "", places[0])]

    def _code(self, node: Node) -> tree.Code:
        where, *rest = self._places(node)
        if len(rest) == len(node.content.splitlines()):
            self._refuse("this code is never closed", where, f"end it with a line of {node.markup}")
        if PLACEHOLDER.search(node.content):
            hint = "move it out, or put the code between `{% raw %}` and `{% endraw %}`"
            self._refuse("a picture, icon or reference cannot be set within code", where, hint)
        return tree.Code(source_map.restored(node.content).rstrip("\n").expandtabs(4), where)

    def _heading(self, node: Node) -> tree.Heading:
        content, places = node.children[0].content, self._places(node)
        found = _ATTRIBUTES.search(content)
        words = source_map.restored(found[1]).split() if found else []
        given = [word[1:] for word in words if word[0] == "."]
        for mark in given:
            if mark not in HEADING_MARKS:
                self._refuse(f"a heading has no mark `.{mark}`", places[0], suggest(mark, HEADING_MARKS))
            elif self._depth > 1:
                hint = "move the heading out of its list or box"
                self._refuse(f"`.{mark}` has no effect within a list or box", places[0], hint)
        id = next((word[1:] for word in words if word[0] == "#"), "")
        text = self._text(content[: found.start()] if found else content, places)
        return tree.Heading(int(node.tag[1]), text, id, frozenset(given), places[0])

    def _item_list(self, node: Node) -> tree.ItemList:
        ordered = node.type == "ordered_list"
        items = []
        for number, child in enumerate(node.children, int(node.attrs.get("start", 1))):
            label = f"{number}." if ordered else ""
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
        return tree.Container(kind.lower(), self._blocks(node), self._text(title.strip(), places))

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
            rows.append([self._cell(cell.children[0].content, places) for cell in row.children])
        header = [self._text(cell.children[0].content, self._places(head)) for cell in head.children]
        aligns = [cast(Align, style.removeprefix("text-align:")) for style in styles]
        return tree.Table(header if any(header) else [], rows, aligns)

    def _cell(self, content: str, places: list[Location]) -> Text | tree.Figure:
        match self._pictures(content, places):
            case None:
                return self._text(content, places)
            case [tree.Figure() as figure]:
                return figure
            case [_, *_]:
                self._refuse("a cell holds text or one picture", places[0], "move this out of the table")
        return ()
