"""Turns a book into one web page, with its fonts and pictures inside it."""

from __future__ import annotations

import re
from collections.abc import Iterable
from html import escape, unescape
from importlib import resources

from deckwright.display.face import Face
from deckwright.display.to_svg import SvgWriter, hex_colour
from deckwright.manual.book import Book
from deckwright.manual.figures import cover, sketches
from deckwright.manual.layout.flow import callout_title
from deckwright.manual.layout.theme import UNBOUNDED, Theme
from deckwright.manual.output import webfonts
from deckwright.manual.spans import Span, Text, plain
from deckwright.manual.tree import (
    CALLOUTS,
    Block,
    Code,
    Division,
    Figure,
    Heading,
    Listing,
    Marker,
    Paragraph,
    PictureList,
    Table,
)

_EM = 12.0  # points that stand for the page's own type size, in a picture
_WIDTHS = {"narrow": 21 * _EM, "wide": 36 * _EM}  # a picture is laid out for a phone, and for a desk
_CLINGS = re.compile(r"[\xa0.,;:!?)]+")
_SHORT_CELL = 6  # characters, as in `10–12`; it is never wrapped
_PHONE_LINE = 40  # characters of a table
_OWN = "-"  # starts the ids that the page adds, as no heading's can


def page(book: Book) -> str:
    writer, settings = _Writer(book), book.assets.settings
    body = writer.body()
    colours = writer.theme.colours
    palette = {
        **{name: getattr(colours, name) for name in ("accent", "ground", "hairline", "wash", "muted")},
        **{name: getattr(cover.inks(colours), name) for name in ("ray", "letters", "trim")},
    }
    variables = ";".join(f"--{name}:{hex_colour(colour)}" for name, colour in palette.items())
    characters = set(unescape(re.sub("<[^>]*>", "", body))) | set("0123456789")
    sheet = resources.files(__package__).joinpath("manual.css").read_text(encoding="utf-8")
    title = f"{plain(book.outline.title)}: {settings.word('Rulebook')}"
    return (
        f'<!doctype html>\n<html lang="{settings.language}">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f'<link rel="icon" href="data:,">\n<title>{escape(title)}</title>\n'
        f"<style>\n:root{{{variables}}}\n{sheet}{webfonts.font_rules(book.assets, characters)}\n</style>\n"
        f'</head>\n<body>\n{body}\n<svg class="defs" aria-hidden="true">{writer.svg.defs()}</svg>\n'
        "</body>\n</html>\n"
    )


class _Writer:
    def __init__(self, book: Book) -> None:
        self.book, self.outline = book, book.outline
        self.theme = Theme(book.assets, "colour", _EM)
        self.svg = SvgWriter(_OWN)

    def body(self) -> str:
        assets, word = self.book.assets, escape(self.book.assets.settings.word("Contents"))
        picture = ""
        if isinstance(assets.settings.cover, tuple):
            face = cover.cover(assets, (), assets.settings.booklet, "colour", 0.0)
            picture = self._picture(face, "", "cover")
        elif self.book.has_cover and (hand := cover.hand(assets.renderer.game, assets.settings.cover_cards)):
            picture = self._picture(
                sketches.draw(self.theme, hand, 8 * _EM).within(UNBOUNDED, UNBOUNDED), "", "hand"
            )
        header = (
            f'<header><p class="kicker">{escape(assets.settings.word("Rulebook"))}</p>'
            f'<h1 dir="auto">{self._text(self.outline.title)}</h1>'
            f'<p class="subtitle" dir="auto">{escape(cover.subtitle(assets))}</p>{picture}'
            f'<p class="kicker">{escape(cover.facts(assets))}</p></header>'
        )
        main = f"<main>\n{self._blocks(self.outline.blocks)}\n</main>"
        if not self.book.has_contents:
            return f'{header}\n<div class="page">{main}</div>'
        side = f'<aside id="{_OWN}contents"><p class="kicker">{word}</p>{self._contents()}</aside>'
        back = f'<a class="up" href="#{_OWN}contents" aria-label="{word}" title="{word}"></a>'
        return f'{header}\n<div class="page">{side}\n{main}</div>{back}'

    def _blocks(self, blocks: Iterable[Block]) -> str:
        return "\n".join(map(self._block, blocks))

    def _block(self, block: Block) -> str:
        match block:
            case Paragraph():
                return f'<p{_id(block.id)} dir="auto">{self._text(block.text)}</p>'
            case Heading():
                tag = f"h{min(block.level + 1, 6)}"
                number = f'<span class="number">{block.number}</span> ' if block.number else ""
                return f'<{tag}{_id(block.id)} dir="auto">{number}{self._text(block.text)}</{tag}>'
            case Listing():
                return self._listing(block)
            case Figure():
                return self._figure(block)
            case Table():
                return self._table(block)
            case PictureList():
                return self._gallery(block)
            case Division():
                return self._division(block)
            case Code():
                return f"<pre>{escape(block.text)}</pre>"
            case Marker(kind="contents"):
                return self._contents()
            case Marker(kind="lines"):
                return f'<div class="lines" style="height:{2 * block.count}em"></div>'
        return "<hr>" if block.kind == "rule" else '<div class="page-break"></div>'

    def _listing(self, listing: Listing) -> str:
        tag = "ul" if listing.kind == "bullets" else "ol"
        items = (
            f'<li{_id(item.id)}><span class="label">{item.label}</span>'
            f"<div>{self._blocks(item.blocks)}</div></li>"
            for item in listing.items
        )
        return f'<{tag} class="{listing.kind}" role="list">\n' + "\n".join(items) + f"\n</{tag}>"

    def _table(self, table: Table) -> str:
        def cell(content: Text | Figure, align: str, tag: str) -> str:
            if isinstance(content, Figure):
                return f'<{tag} class="{align}">{self._figure(content)}</{tag}>'
            short = 0 < len(plain(content)) <= _SHORT_CELL and len(content) == 1
            return f'<{tag} class="{align}{" whole" * short}">{self._text(content)}</{tag}>'

        def row(cells: Iterable[Text | Figure], tag: str) -> str:
            return f"<tr>{''.join(cell(*pair, tag) for pair in zip(cells, table.aligns, strict=True))}</tr>"

        kind = "table crowded" if _least_width(table) > _PHONE_LINE else "table"
        head = f"<thead>{row(table.header, 'th')}</thead>" if table.header else ""
        body = "\n".join(row(cells, "td") for cells in table.rows)
        return f'<div class="{kind}" tabindex="0"><table>{head}<tbody>\n{body}\n</tbody></table></div>'

    def _gallery(self, gallery: PictureList) -> str:
        entries = []
        for figure, name, about in gallery.entries:
            picture = self._picture(figure.draw(self.theme, 5.6 * _EM, 4.4 * _EM), "") if figure else ""
            words = f"<strong>{self._text(name)}</strong><small>{self._text(about)}</small>"
            entries.append(f"<li><div>{picture}</div><div>{words}</div></li>")
        return '<ul class="gallery" role="list">\n' + "\n".join(entries) + "\n</ul>"

    def _division(self, box: Division) -> str:
        if box.kind == "quote":
            return f"<blockquote>{self._blocks(box.blocks)}</blockquote>"
        callout = box.kind in CALLOUTS
        words = self._text(callout_title(box, self.theme) if callout else box.title)
        title = f'<p class="kicker">{words}</p>' if words else ""
        if callout:
            return f'<section class="callout {box.kind}">{title}\n{self._blocks(box.blocks)}</section>'
        return f'{title}<div class="{box.kind}">\n{self._blocks(box.blocks)}</div>'

    def _contents(self) -> str:
        entries = (
            f'<li class="level-{heading.level}"><a href="#{escape(heading.id)}">'
            f'<span class="number">{heading.number}</span>{self._text(heading.text, links=False)}</a></li>'
            for heading in self.outline.listed
        )
        return '<nav><ul role="list">\n' + "\n".join(entries) + "\n</ul></nav>"

    def _figure(self, figure: Figure) -> str:
        faces = {name: figure.draw(self.theme, width, 40 * _EM) for name, width in _WIDTHS.items()}
        if faces["narrow"].size == faces["wide"].size:
            faces = {"": faces["wide"]}
        pictures = "".join(self._picture(face, figure.says, name) for name, face in faces.items())
        caption = f"<figcaption>{self._text(figure.caption)}</figcaption>" if figure.caption else ""
        return f"<figure>{pictures}{caption}</figure>"

    def _picture(self, face: Face, says: str, kind: str = "") -> str:
        width, height = face.size
        role = f'role="img" aria-label="{escape(says)}"' if says else 'aria-hidden="true"'
        return (
            f'<svg class="picture {kind}" {role} viewBox="0 0 {width:.2f} {height:.2f}" '
            f'style="--width:{width / _EM:.2f}rem">{self.svg.items(face.items)}</svg>'
        )

    def _text(self, text: Text, links: bool = True) -> str:
        spans, markup = list(self.outline.resolved(text)), list[str]()
        # A browser breaks a line beside any picture, even before a comma or at a no-break space.
        for index, span in enumerate(spans):
            following = spans[index + 1] if index + 1 < len(spans) else Span("")
            if span.kind == "icon" and following.kind == "text" and (tail := _CLINGS.match(following.text)):
                spans[index + 1] = following._replace(text=following.text[tail.end() :])
                both = self._span(span, links) + self._span(following._replace(text=tail[0]), links)
                markup.append(f'<span class="whole">{both}</span>')
            elif span.text or span.kind == "break":
                markup.append(self._span(span, links))
        return "".join(markup)

    def _span(self, span: Span, links: bool) -> str:
        markup = "<br>" if span.kind == "break" else escape(span.text, quote=False)
        if span.kind == "icon":
            face = self.theme.icon(span.text)
            width, height = face.size
            markup = (
                f'<svg class="icon" role="img" aria-label="{escape(span.text)}" '
                f'viewBox="0 0 {width:.2f} {height:.2f}">'
                f"{self.svg.items([self.book.assets.group(face)])}</svg>"
            )
        for tag, wanted in (
            ("code", span.code),
            ("s", span.struck),
            ("em", span.italic),
            ("strong", span.bold),
        ):
            markup = f"<{tag}>{markup}</{tag}>" if wanted else markup
        return f'<a href="{escape(span.link)}">{markup}</a>' if span.link and links else markup


def _least_width(table: Table) -> int:
    """In characters: each column's longest word, and the space around it."""

    def longest(cell: Text | Figure) -> int:
        words = "" if isinstance(cell, Figure) else "".join(span.text for span in cell if span.kind == "text")
        return max(map(len, words.split(" ")))

    rows = [[longest(cell) for cell in row] for row in table.rows]
    return sum(
        max(column) + 2
        for column in zip(*rows, map(longest, table.header or [()] * len(table.aligns)), strict=True)
    )


def _id(id: str) -> str:
    return f' id="{escape(id)}"' if id else ""
