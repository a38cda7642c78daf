"""Turns a book into one web page, with its fonts and pictures inside it."""

import re
from collections.abc import Iterable
from html import escape, unescape
from importlib import resources

from deckwright.display.pictures.fitting import PictureFitter, picture_needs
from deckwright.display.to_svg import SvgWriter, hex_colour
from deckwright.geometry import Box
from deckwright.manual import numbering, tree
from deckwright.manual.book import Book
from deckwright.manual.figures import cover, sketches
from deckwright.manual.layout.block_rows import callout_title
from deckwright.manual.output import web_colours, webfonts
from deckwright.manual.spans import Span, Text, plain, unlinked
from deckwright.manual.theme import Sketch, Theme, darkened
from deckwright.manual.tree import Block
from deckwright.svg.parse import values

_EM = 12.0  # points that stand for the page's own type size, in a picture
_NARROW, _WIDE = 20, 36  # ems; a picture is laid out for a phone, and for a large screen
_LARGEST_ICON = 2  # ems, as in a heading
_KEPT_WITH_ICON = re.compile(r"[\xa0.,;:!?)]+")
_COLUMN = 17  # ems
_SHORT_LINK = 4  # characters; on a phone it is widened for a thumb
_SHORT_CELL = 6  # characters, as in `10–12`; it is never wrapped
_PHONE_LINE = 40  # characters of a table
_TAGS = {"code": "code", "struck": "s", "italic": "em", "bold": "strong", "underlined": "u"}
_OWN = "-"  # starts the ids that the page adds, as no heading's can


def page(book: Book, home: str = "") -> str:
    """`home` is the address of a page that this one leads back to."""
    writer, settings = _HtmlWriter(book), book.assets.settings
    body = writer.body()
    if home:
        name = escape(book.assets.renderer.game.name)
        body = f'<a class="home small-caps" href="{escape(home)}" dir="auto">‹ {name}</a>\n{body}'
    characters = set(unescape(re.sub("<[^>]*>", "", body))) | set("0123456789")
    codes = (block for block in tree.walk(book.manual.blocks) if isinstance(block, tree.Code))
    drawn = {character for code in codes if code.is_drawing for character in code.text}
    fonts = webfonts.font_rules(book.assets, characters, drawn)
    files = resources.files(__package__)
    sheet, script = (files.joinpath(name).read_text(encoding="utf-8") for name in ("manual.css", "search.js"))
    title = f"{plain(book.manual.title)}: {settings.word('Rulebook')}"
    return (
        f'<!doctype html>\n<html lang="{settings.language}">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        '<meta name="color-scheme" content="light dark">\n'
        f'<link rel="icon" href="data:,">\n<title>{escape(title)}</title>\n'
        f"<style>\n{web_colours.rules(writer.theme.colours)}\n{sheet}{fonts}\n</style>\n"
        f'<script type="module">\n{script}</script>\n'
        f'</head>\n<body>\n{body}\n<svg class="defs" aria-hidden="true">{writer.svg.defs()}</svg>\n'
        "</body>\n</html>\n"
    )


class _HtmlWriter:
    def __init__(self, book: Book) -> None:
        self.book, self.manual = book, book.manual
        self.theme = Theme(book.assets, "colour", _EM, on_screen=True)
        self._widest: float = _WIDE  # ems of room for a picture, where the blocks now being written lie
        self.svg = SvgWriter(_OWN)
        self._fitter = PictureFitter(picture_needs(book.assets.renderer.game.press))

    def body(self) -> str:
        assets, word = self.book.assets, self.book.assets.settings.word
        picture = ""
        if not isinstance(assets.settings.cover, str):
            face = cover.cover(assets, (), assets.settings.booklet, "colour", 0.0)
            picture = self._picture(Sketch(tuple(face.items), *face.size), "", "cover")
        elif self.book.has_cover and (hand := cover.hand(assets.renderer.game, assets.settings.cover_cards)):
            picture = self._picture(sketches.draw(self.theme, hand, 8 * _EM), "", "hand")
        header = (
            f'<header><p class="small-caps">{escape(assets.settings.word("Rulebook"))}</p>'
            f'<h1 dir="auto">{self._text(self.manual.title)}</h1>'
            f'<p class="subtitle" dir="auto">{escape(cover.subtitle(assets))}</p>{picture}'
            f'<p class="small-caps">{escape(cover.facts(assets))}</p></header>'
        )
        main = "\n".join(map(self._section, numbering.sections(self.manual.blocks)))
        # The button's own id closes the panel: it is fixed, so the page does not scroll.
        kind = "page hyphenated" if assets.settings.hyphenate else "page"
        label = escape(word("Contents") if self.book.lists_sections else word("Search"))
        button = f'<a class="menu" id="{_OWN}menu" href="#{_OWN}panel" aria-label="{label}"></a>'
        return f'{header}\n{button}<div class="{kind}">{self._panel()}\n<main>\n{main}\n</main></div>'

    def _panel(self) -> str:
        """The search box and the contents: beside the text, or on a phone over it."""
        word = self.book.assets.settings.word
        search, close, nothing = (escape(it) for it in (word("Search"), word("Close"), word("Nothing found")))
        title = f'<p class="small-caps">{escape(word("Contents"))}</p>'
        listed = title + self._contents() if self.book.lists_sections else ""
        return (
            f'<aside id="{_OWN}panel"><div class="tools">'
            f'<input type="search" placeholder="{search}" aria-label="{search}" autocomplete="off" hidden>'
            f'<a class="close" href="#{_OWN}menu" aria-label="{close}"></a></div>'
            f'<div class="found" aria-live="polite" data-nothing="{nothing}" hidden></div>'
            f'<div class="listed">{listed}</div></aside>'
        )

    def _section(self, blocks: list[Block]) -> str:
        markup = self._blocks(blocks)
        return f'<div class="sheet">{markup}</div>' if numbering.has_own_page(blocks[0]) else markup

    def _within(self, blocks: Iterable[Block], widest: float) -> str:
        outer, self._widest = self._widest, min(widest, self._widest)
        markup = self._blocks(blocks)
        self._widest = outer
        return markup

    def _blocks(self, blocks: Iterable[Block]) -> str:
        markup: list[str] = []
        before: Block | None = None
        for block in blocks:
            markup.append(self._block(block))
            if isinstance(before, tree.Heading) and isinstance(block, tree.Figure):
                markup[-2:] = [f'<div class="together">{markup[-2]}{markup[-1]}</div>']
            before = block
        return "\n".join(markup)

    def _block(self, block: Block) -> str:
        match block:
            case tree.Paragraph():
                align = f' class="{block.align}"' * (block.align != "left")
                return f'<p{_id(block.id)}{align} dir="auto">{self._text(block.text)}</p>'
            case tree.Heading():
                tag = f"h{min(block.level + 1, 6)}"
                fresh = ' class="new-page"' * ("new-page" in block.marks)
                number = f'<span class="number">{block.number}</span> ' if block.number else ""
                return f'<{tag}{_id(block.id)}{fresh} dir="auto">{number}{self._text(block.text)}</{tag}>'
            case tree.ItemList():
                return self._item_list(block)
            case tree.Figure():
                return self._figure(block)
            case tree.Table():
                return self._table(block)
            case tree.PictureList():
                return self._picture_list(block)
            case tree.Container():
                return self._container(block)
            case tree.Index():
                return self._index(block)
            case tree.Code():
                kind = ' class="drawing" tabindex="0"' * block.is_drawing
                return f"<pre{kind}>{escape(block.text)}</pre>"
            case tree.Marker(kind="contents"):
                return self._contents()
            case tree.Marker(kind="lines"):
                return f'<div class="lines" style="height:{2 * block.count}em"></div>'
        return "<hr>" if block.kind == "rule" else '<div class="page-break"></div>'

    def _item_list(self, item_list: tree.ItemList) -> str:
        tag = "ul" if item_list.kind == "bullets" else "ol"
        items = (
            f'<li{_id(item.id)}><span class="label">{item.label}</span>'
            f"<div>{self._blocks(item.blocks)}</div></li>"
            for item in item_list.items
        )
        return f'<{tag} class="{item_list.kind}" role="list">\n' + "\n".join(items) + f"\n</{tag}>"

    def _table(self, table: tree.Table) -> str:
        def cell(content: Text | tree.Figure, align: str, tag: str) -> str:
            if isinstance(content, tree.Figure):
                return f'<{tag} class="{align}">{self._figure(content)}</{tag}>'
            short = 0 < len(plain(content)) <= _SHORT_CELL and len(content) == 1
            return f'<{tag} class="{align}{" whole" * short}">{self._text(content)}</{tag}>'

        def row(cells: Iterable[Text | tree.Figure], tag: str) -> str:
            return f"<tr>{''.join(cell(*pair, tag) for pair in zip(cells, table.aligns, strict=True))}</tr>"

        kind = "table crowded" if _least_width(table) > _PHONE_LINE else "table"
        head = f"<thead>{row(table.header, 'th')}</thead>" if table.header else ""
        body = "\n".join(row(cells, "td") for cells in table.rows)
        return f'<div class="{kind}" tabindex="0"><table>{head}<tbody>\n{body}\n</tbody></table></div>'

    def _picture_list(self, picture_list: tree.PictureList) -> str:
        entries = []
        for figure, name, about in picture_list.entries:
            picture = self._picture(figure.draw(self.theme, 5.6 * _EM, 4.4 * _EM), "") if figure else ""
            words = f"<strong>{self._text(name)}</strong><small>{self._text(about)}</small>"
            entries.append(f"<li><div>{picture}</div><div>{words}</div></li>")
        return '<ul class="picture-list" role="list">\n' + "\n".join(entries) + "\n</ul>"

    def _container(self, box: tree.Container) -> str:
        if box.kind == "quote":
            return f"<blockquote>{self._blocks(box.blocks)}</blockquote>"
        callout = box.kind in tree.CALLOUTS
        words = self._text(callout_title(box, self.theme) if callout else box.title)
        title = f'<p class="small-caps">{words}</p>' if words else ""
        if callout:
            inner = self._within(box.blocks, _WIDE - 2)
            return f'<section class="callout {box.kind}">{title}\n{inner}</section>'
        inner = self._within(box.blocks, _WIDE if box.kind == "together" else _COLUMN)
        return f'{title}<div class="{box.kind}">\n{inner}</div>'

    def _index(self, index: tree.Index) -> str:
        lines = []
        for entry in index.entries:
            links = (Span(it.name, bold=it.main, link=f"#{it.id}") for it in entry.mentions)
            term = self._span(Span(entry.term, link=f"#{entry.id}"))
            lines.append(f"<dt>{term}</dt><dd>{', '.join(map(self._span, links))}</dd>")
        return '<dl class="index">\n' + "\n".join(lines) + "\n</dl>"

    def _contents(self) -> str:
        entries = (
            f'<li class="level-{heading.level}"><a href="#{escape(heading.id)}">'
            f'<span class="number">{heading.number}</span>{self._text(unlinked(heading.text))}</a></li>'
            for heading in self.manual.listed
        )
        return '<nav><ul role="list">\n' + "\n".join(entries) + "\n</ul></nav>"

    def _figure(self, figure: tree.Figure) -> str:
        widths = (max(self._widest - (_WIDE - _NARROW), _COLUMN), self._widest)
        narrow, wide = (figure.draw(self.theme, ems * _EM, 40 * _EM) for ems in widths)
        same = (narrow.width, narrow.height) == (wide.width, wide.height)
        versions = {"": wide} if same else {"narrow": narrow, "wide": wide}
        rooms = {"": widths[0], "narrow": widths[0], "wide": widths[1]}
        pictures = "".join(
            self._picture(it, figure.description, name + " long" * (it.width > rooms[name] * _EM + 0.01))
            for name, it in versions.items()
        )
        caption = f"<figcaption>{self._text(figure.caption)}</figcaption>" if figure.caption else ""
        return f'<figure><div class="scroll">{pictures}</div>{caption}</figure>'

    def _picture(self, sketch: Sketch, description: str, kind: str = "") -> str:
        _, width, height = sketch
        role = f'role="img" aria-label="{escape(description)}"' if description else 'aria-hidden="true"'
        return (
            f'<svg class="picture {kind}" {role} viewBox="0 0 {width:.2f} {height:.2f}" '
            f'style="--width:{width / _EM:.2f}rem">{self._drawn(sketch)}</svg>'
        )

    def _drawn(self, sketch: Sketch) -> str:
        """At 300 dpi, a painting has three pixels for each of the page's."""
        items, width, height = sketch
        reach = Box(0.0, 0.0, width, height).grown(max(width, height, _EM))  # shadows may pass its box
        return self.svg.items(self._fitter.items(items, reach))

    def _text(self, text: Text) -> str:
        spans, markup = list(self.manual.resolved(text)), list[str]()
        # A browser breaks a line beside any picture, even before a comma or at a no-break space.
        for index, span in enumerate(spans):
            following = spans[index + 1] if index + 1 < len(spans) else Span("")
            tail = following.kind == "text" and _KEPT_WITH_ICON.match(following.text)
            if span.kind == "icon" and tail:
                spans[index + 1] = following._replace(text=following.text[tail.end() :])
                both = self._span(span) + self._span(following._replace(text=tail[0]))
                markup.append(f'<span class="whole">{both}</span>')
            elif span.text or span.kind == "break":
                markup.append(self._span(span))
        return "".join(markup)

    def _span(self, span: Span) -> str:
        markup = "<br>" if span.kind == "break" else escape(span.text, quote=False)
        if span.kind in ("icon", "picture"):
            face = self.theme.art(span)
            width, height = face.size
            scale = _LARGEST_ICON * _EM / height
            items = self._fitter.items((self.book.assets.group(face),), face.trim, scale)
            markup = (
                f'<svg class="icon" role="img" aria-label="{escape(span.about or span.text)}" '
                f'viewBox="0 0 {width:.2f} {height:.2f}">'
                f"{self.svg.items(items)}</svg>"
            )
        for style, tag in _TAGS.items():
            markup = f"<{tag}>{markup}</{tag}>" if getattr(span, style) else markup
        if span.script:
            markup = f"<{span.script[:3]}>{markup}</{span.script[:3]}>"
        if span.colour:
            colour = hex_colour(darkened(values.colour("colour", span.colour)))
            markup = f'<span class="coloured" style="--own:{colour}">{markup}</span>'
        if span.id:
            markup = f"<span{_id(span.id)}>{markup}</span>"
        kind = ' class="short"' * (span.kind == "text" and len(span.text) <= _SHORT_LINK and not span.script)
        return f'<a href="{escape(span.link)}"{kind}>{markup}</a>' if span.link else markup


def _least_width(table: tree.Table) -> int:
    """In characters: each column's longest word, and the space around it."""

    def longest(cell: Text | tree.Figure) -> int:
        words = "".join(span.text for span in cell if span.kind == "text") if isinstance(cell, tuple) else ""
        return max(map(len, words.split(" ")))

    columns = zip(*filter(None, [table.header, *table.rows]), strict=True)
    return sum(max(map(longest, column)) + 2 for column in columns)


def _id(id: str) -> str:
    return f' id="{escape(id)}"' if id else ""
