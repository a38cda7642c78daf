"""Turns a line's tokens, or a value's text, into spans."""

import re
from collections.abc import Collection, Sequence

from markdown_it.token import Token

from deckwright.findings import Finding, Location, error, nearest, warning
from deckwright.manual.source import source_map
from deckwright.manual.source.source_map import PLACEHOLDER, SourceMap
from deckwright.manual.spans import Span, Text
from deckwright.templating.printing import printed
from deckwright.text import rich_text

_BRACKETS = re.compile(r"\[([^\[\]]+)\]")
_BREAK = re.compile(r"<br\s*/?>", re.IGNORECASE)
_STYLES = {"strong": "bold", "em": "italic", "s": "struck"}
_SCHEMES = ("#", "https://", "http://", "mailto:")
_TYPOGRAPHY = (("---", "—"), ("--", "–"), ("...", "…"))


class InlineReader:
    """Reads the Markdown within a line."""

    def __init__(self, marks: SourceMap, icons: Collection[str], findings: list[Finding]) -> None:
        self.marks, self._icons, self.findings = marks, icons, findings
        self._met_html = False  # once a tag is refused, its closing tag need not be

    def read(self, tokens: Sequence[Token], places: Sequence[Location]) -> Text:
        """`places` are those of the lines, from the first."""
        spans: list[Span] = []
        depth = dict.fromkeys(_STYLES.values(), 0)
        line, link, link_start = 0, "", 0
        for token in tokens:
            where = places[min(line, len(places) - 1)]
            bold, italic, struck = (count > 0 for count in depth.values())
            like = Span("", bold=bold, italic=italic, struck=struck, link=link, where=where)
            match token.type:
                case "text":
                    spans += self._source(token.content, like)
                case "text_special":
                    spans.append(like._replace(text=token.content))
                case "code_inline":
                    spans += self._expanded(token.content, like._replace(code=True))
                case "softbreak":
                    spans.append(like._replace(text=" "))
                case "hardbreak":
                    spans.append(like._replace(kind="break"))
                case "link_open":
                    link, link_start = self._address(str(token.attrs["href"]), where), len(spans)
                case "link_close":
                    if len(spans) == link_start and link:
                        inner = link.startswith("#")
                        spans.append(like._replace(text=link[inner:], kind="number" if inner else "text"))
                    link = ""
                case "html_inline" if _BREAK.fullmatch(token.content):
                    spans.append(like._replace(kind="break"))
                case "html_inline" if not token.content.startswith(("<!--", "</")):
                    self._met_html = True
                    hint = "use Markdown instead; to print it as it is, write `\\<`"
                    self.refuse(f"the HTML `{source_map.restored(token.content)}` cannot be set", where, hint)
                case "html_inline" if token.content.startswith("</") and not self._met_html:
                    self.refuse(f"the HTML `{token.content}` cannot be set", where, "delete it")
                case "image":
                    hint = "give it a paragraph of its own; for a small picture in a line, use an icon"
                    self.refuse("a picture cannot be set within a line of text", where, hint)
                case _ if token.nesting:
                    depth[_STYLES[token.tag]] += token.nesting
            line += token.type in ("softbreak", "hardbreak") or token.content.count("\n")
        return tuple(spans)

    def text(self, value: object, where: Location | None) -> Text:
        """A value as it is, but for the icons, references and rich text that were joined to it."""
        return tuple(self._expanded(source_map.one_line(printed(value)), Span("", where=where)))

    def rich(self, value: object, where: Location | None = None) -> Text:
        spans: list[Span] = []
        for piece in rich_text.parse(printed(value), self._icons):
            like = Span("", bold=piece.bold, italic=piece.italic, where=where)
            if piece.kind in ("icon", "break"):
                spans.append(like._replace(text=piece.text, kind="icon" if piece.kind == "icon" else "break"))
            else:
                spans += self._expanded(source_map.one_line(piece.text), like)
        return tuple(spans)

    def refuse(self, summary: str, where: Location | None, hint: str) -> None:
        self.findings.append(error("bad-markdown", summary, where, hint))

    def _source(self, text: str, like: Span) -> list[Span]:
        if found := re.search(r"\{#[^\s{}]+[^{}]*\}|\{\.[a-z-]+\}", text):
            hint = "an id goes at the end of a heading, or at the start of a paragraph or list item"
            self.refuse(f"`{source_map.restored(found[0])}` cannot stand here", like.where, hint)
        for typed, typeset in _TYPOGRAPHY:
            text = text.replace(typed, typeset)
        spans: list[Span] = []
        for index, part in enumerate(_BRACKETS.split(text)):
            name = source_map.restored(part)
            if index % 2 == 0:
                spans += self._expanded(part, like)
            elif name in self._icons:
                spans.append(like._replace(text=name, kind="icon"))
            else:
                spans += self._expanded(f"[{part}]", like)
                self._judge_brackets(name, like.where)
        return spans

    def _judge_brackets(self, name: str, where: Location | None) -> None:
        if name.startswith("^"):
            self.refuse("a footnote cannot be set", where, "put its words in brackets, or in a `::: note`")
        elif meant := nearest(name.strip(), self._icons):
            hint = f"did you mean `[{meant}]`? To keep the brackets, write `\\[{name}]`"
            summary = f"`[{name}]` names no icon, and prints as text"
            self.findings.append(warning("unknown-icon", summary, where, hint))

    def _expanded(self, text: str, like: Span) -> list[Span]:
        spans = []
        for index, part in enumerate(PLACEHOLDER.split(text)):
            if index % 2 == 0:
                spans += [like._replace(text=source_map.restored(part))] if part else []
            elif callable(thing := self.marks.thing(part)):
                hint = "put it on a line of its own"
                self.refuse("a picture, list or table cannot be set within a line of text", like.where, hint)
            else:
                spans += [_within(span, like) for span in thing]
        return spans

    def _address(self, href: str, where: Location) -> str:
        address = source_map.restored(href)
        if address.lower().startswith(_SCHEMES) and address != "#":
            return address
        hint = "link to a section as `#its-id`, or to a whole address that starts with `https://`"
        self.refuse(f"a link cannot lead to `{address}`", where, hint)
        return ""


def _within(span: Span, outer: Span) -> Span:
    return span._replace(
        bold=span.bold or outer.bold,
        italic=span.italic or outer.italic,
        struck=outer.struck,
        link=span.link or outer.link,
        where=outer.where,
    )
