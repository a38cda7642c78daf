"""Turns a line's tokens, or a value's text, into spans."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Any

from markdown_it.token import Token

from deckwright.findings import Finding, Location, Problem, error, nearest, warning
from deckwright.game.vocabulary import Vocabulary
from deckwright.manual import footnotes
from deckwright.manual.source import html_inline, html_tags, pictures, source_map
from deckwright.manual.source.html_tags import Tag
from deckwright.manual.source.pictures import PictureReader
from deckwright.manual.source.source_map import PLACEHOLDER, SourceMap
from deckwright.manual.spans import Span, Text
from deckwright.templating.printing import printed
from deckwright.text import rich_text

_BRACKETS = re.compile(r"\[([^\[\]]+)\]")
_ADDRESS = re.compile(r"(\bhttps?://[^\s<>\ufdd0-\ufdef]*[\w/=])")
_EMOJI = re.compile(r"(?<![\w:]):([a-z+][a-z0-9_+-]*):(?!\w)")
_STYLES = {"strong": "bold", "em": "italic", "s": "struck"}
_SCHEMES = ("#", "https://", "http://", "mailto:")
_TYPOGRAPHY = (("---", "—"), ("--", "–"), ("...", "…"))


@dataclass
class _Open:
    """A mark or a tag that is not yet closed."""

    name: str
    sets: dict[str, Any]  # the fields of the spans within it
    items: int = 0  # of a list


class InlineReader:
    """Reads the Markdown within a line."""

    def __init__(
        self,
        marks: SourceMap,
        icons: Collection[str],
        vocabulary: Vocabulary,
        picture_files: PictureReader,
        findings: list[Finding],
    ) -> None:
        self.marks, self.icons, self.pictures, self.findings = marks, icons, picture_files, findings
        self._vocabulary = vocabulary
        self._ignored: set[str] = set()
        self.closed_tags: set[str] = set()  # the names that have a closing tag anywhere

    def read(self, tokens: Sequence[Token], places: Sequence[Location]) -> Text:
        """`places` are those of the lines, from the first."""
        spans: list[Span] = []
        opened: list[_Open] = []
        line = link_start = 0
        for token in tokens:
            where = places[min(line, len(places) - 1)]
            like = Span("", where=where, **{key: it for mark in opened for key, it in mark.sets.items()})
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
                case "footnote_reference":
                    id = footnotes.PREFIX + source_map.restored(token.info).lower()
                    spans.append(Span(id, "number", link=f"#{id}", script="super", where=where))
                case "link_open":
                    opened.append(_Open(token.type, {"link": self._address(str(token.attrs["href"]), where)}))
                    link_start = len(spans)
                case "link_close":
                    if len(spans) == link_start and (link := like.link):
                        inner = link.startswith("#")
                        spans.append(like._replace(text=link[inner:], kind="number" if inner else "text"))
                    _close(opened, "link_open")
                case _ if pictures.is_picture(token):
                    spans += self._picture(token, like, where)
                case "html_inline":
                    spans += self._html(token.content, like, opened, spans)
                case _ if token.nesting > 0:
                    opened.append(_Open(token.markup, {_STYLES[token.tag]: True}))
                case _:
                    _close(opened, token.markup)
            line += token.type in ("softbreak", "hardbreak") or token.content.count("\n")
        while spans and spans[-1].kind == "break" and spans[-1].text:  # one that a block's tag made
            spans.pop()
        return tuple(span._replace(text="") if span.kind == "break" else span for span in spans)

    def text(self, value: object, where: Location | None) -> Text:
        """A value as it is, but for the icons, references and rich text that were joined to it."""
        return tuple(self._expanded(source_map.one_line(printed(value)), Span("", where=where)))

    def rich(self, value: object, where: Location | None = None) -> Text:
        spans: list[Span] = []
        slips = rich_text.check_styles(printed(value), self._vocabulary)
        self.findings += [replace(slip, where=where) for slip in slips]
        for piece in rich_text.parse(printed(value), self.icons, self._vocabulary):
            colour, weight, italic = piece.style
            bold = piece.bold or (weight or 0) >= 600
            like = Span("", bold=bold, italic=piece.italic or bool(italic), colour=colour, where=where)
            if piece.kind in ("icon", "break"):
                spans.append(like._replace(text=piece.text, kind="icon" if piece.kind == "icon" else "break"))
            else:
                spans += self._expanded(source_map.one_line(piece.text), like)
        return tuple(spans)

    def refuse(self, summary: str, where: Location | None, hint: str) -> None:
        self.findings.append(error("bad-markdown", summary, where, hint))

    def ignore(self, summary: str, where: Location | None, hint: str = "use Markdown instead") -> None:
        """Warns of the first of each kind."""
        if summary not in self._ignored:
            self._ignored.add(summary)
            self.findings.append(warning("ignored-markup", summary, where, hint))

    def _picture(self, token: Token, like: Span, where: Location) -> list[Span]:
        try:
            return [self.pictures.span(self.pictures.named(token, where), like)]
        except Problem as problem:
            self.findings += problem.findings
            return []

    def _html(self, typed: str, like: Span, opened: list[_Open], before: list[Span]) -> list[Span]:
        if not (tag := html_tags.tag_at(typed)):
            return []  # a comment or a declaration
        if tag.name == "br":
            return [like._replace(kind="break")]
        block = tag.name in html_tags.BLOCKS
        known = block or html_inline.is_known(tag)
        phrase = bool(tag.attributes) and "=" not in typed  # as in `<big blind>`
        if (phrase or not known) and not tag.empty and tag.name not in self.closed_tags:
            summary = f"`<{tag.name}>` is taken for words, and prints as it was typed"
            self.ignore(summary, like.where, "to say that it is no HTML, write `\\<`")
            return self._expanded(source_map.one_line(typed), like)
        if not known and not tag.closes:
            self.ignore(f"the HTML `<{tag.name}>` is left out, and only its words print", like.where)
        if tag.closes:
            _close(opened, tag.name)
        elif not tag.empty:
            opened.append(_Open(tag.name, html_inline.meaning(tag) | self._link(tag, like.where)))
        spans = _between_blocks(tag, like, before, opened) if block else []
        return [*spans, Span(tag.anchor, "anchor", where=like.where)] if tag.anchor else spans

    def _link(self, tag: Tag, where: Location | None) -> dict[str, str]:
        href = tag.attributes.get("href") if tag.name == "a" else None
        return {"link": self._address(href, where)} if href else {}

    def _source(self, text: str, like: Span) -> list[Span]:
        spans: list[Span] = []
        for index, part in enumerate(_ADDRESS.split(text)):
            if index % 2:
                address = source_map.restored(part)
                spans.append(like._replace(text=address, link=like.link or address))
            else:
                spans += self._words(_EMOJI.sub(self._emoji, part), like)
        return spans

    def _emoji(self, found: re.Match[str]) -> str:
        from rich.emoji import Emoji  # its table is slow to load

        return f"[{found[1]}]" if found[1] in self.icons else Emoji.replace(found[0])

    def _words(self, text: str, like: Span) -> list[Span]:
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
            elif name in self.icons:
                spans.append(like._replace(text=name, kind="icon"))
            else:
                spans += self._expanded(f"[{part}]", like)
                self._judge_brackets(name, like.where)
        return spans

    def _judge_brackets(self, name: str, where: Location | None) -> None:
        if meant := nearest(name.strip(), self.icons):
            hint = f"did you mean `[{meant}]`? To keep the brackets, write `\\[{name}]`"
            summary = f"`[{name}]` names no icon, and prints as text"
            self.findings.append(warning("unknown-icon", summary, where, hint))

    def _expanded(self, text: str, like: Span) -> list[Span]:
        spans = []
        for index, part in enumerate(PLACEHOLDER.split(text)):
            if index % 2 == 0:
                spans += [like._replace(text=source_map.one_line(source_map.restored(part)))] if part else []
            elif callable(thing := self.marks.thing(part)):
                hint = "put it on a line of its own"
                self.refuse("a picture, list or table cannot be set within a line of text", like.where, hint)
            else:
                spans += [_within(span, like) for span in thing]
        return spans

    def _address(self, href: str, where: Location | None) -> str:
        address = source_map.restored(href)
        if address.lower().startswith(_SCHEMES) and address != "#":
            return address
        hint = "link to a section as `#its-id`, or to a whole address that starts with `https://`"
        if re.match(r"[a-zA-Z][\w+-]+:", address):
            self.refuse(f"a link cannot lead to `{address}`", where, hint)
        elif address != "#":
            self.ignore(
                "a link to another file leads nowhere in a manual, so only its words print", where, hint
            )
        return ""


def _close(opened: list[_Open], name: str) -> None:
    if found := [index for index, mark in enumerate(opened) if mark.name == name]:
        del opened[found[-1]]


def _between_blocks(tag: Tag, like: Span, before: list[Span], opened: list[_Open]) -> list[Span]:
    """A block's tag within a line, as in a table's cell, starts a new line."""
    if tag.name in ("td", "th"):
        return [like._replace(text=" ")]
    last = next((span for span in reversed(before) if span.kind == "break" or span.text.strip()), None)
    spans = [like._replace(text=tag.name, kind="break")] if last and last.kind != "break" else []
    lists = [mark for mark in opened if mark.name in ("ul", "ol")]
    if tag.name != "li" or tag.closes:
        return spans
    if not lists or lists[-1].name == "ul":
        return [*spans, like._replace(text="•\xa0")]
    lists[-1].items += 1
    return [*spans, like._replace(text=f"{lists[-1].items}.\xa0")]


def _within(span: Span, outer: Span) -> Span:
    return span._replace(
        bold=span.bold or outer.bold,
        italic=span.italic or outer.italic,
        struck=outer.struck,
        link=span.link or outer.link,
        where=outer.where,
        underlined=outer.underlined,
        script=outer.script,
        colour=span.colour or outer.colour,
    )
