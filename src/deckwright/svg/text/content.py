"""Turns a `<text>` element's content into a flat list of parts, with SVG's rules for white space applied."""

import re
from collections.abc import Callable
from typing import NamedTuple
from xml.etree.ElementTree import Element

from deckwright.findings import Problem, error
from deckwright.svg.parse import values
from deckwright.svg.parse.cascade import Cascade, InheritedStyle, StyledElement
from deckwright.svg.parse.properties import NOT_DRAWN, XML_SPACE
from deckwright.svg.text.quotes import QuoteCurler
from deckwright.text.fragments import Icon

ICON, BREAK = "_icon", "_break"  # the attributes by which `rich` marks an empty <tspan>
# The kinds of BREAK. One at the edge of a value holds only between two texts. YAML ends a block of text
# with a line end that nobody typed, so the last kind holds only where words would run together without it.
ALWAYS, BETWEEN_TEXTS, BETWEEN_WORDS = "always", "between-texts", "between-words"

_ROLE = "{http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd}role"
_BLOCKS = ("p", "hr")
_INLINE = ("tspan", "a", "flowPara", "flowSpan", "flowDiv")
_SPACES = re.compile(r"[ \t\r\n]{2,}|[\t\r\n]")
_NO_WORD_START = re.compile(r"""[\s.,:;!?…)\]"'”’»」』]""")
_DOTTED_I = ("tr", "az")  # languages in which the capital of i is İ, and I is that of ı
_WORD_START = re.compile(r"(?<!\S)\w")


class PositionChange(NamedTuple):
    """A new position for the text that follows."""

    x: float | None = None
    y: float | None = None
    dx: float = 0.0
    dy: float = 0.0


class ParagraphStart(NamedTuple):
    """The start of a paragraph in a box."""

    style: InheritedStyle
    marked: bool = False  # it is an item of a list, and the next part is its bullet or number
    rule: StyledElement | None = None  # the <hr> above it


IconFinder = Callable[[str], Icon]
# In a string, "\n" ends the line.
TextPart = tuple[str | Icon | PositionChange | ParagraphStart, InheritedStyle]


def read(
    element: Element, node: StyledElement, cascade: Cascade, boxed: bool, icon: IconFinder
) -> tuple[TextPart, ...]:
    """In a box the text flows, so the positions that an editor saved with it are passed over."""
    reader = _ContentReader(cascade, boxed, icon)
    reader.element(element, node)
    reader.trim()
    return tuple(reader.parts)


def _recased(text: str, case: str, language: str, in_word: bool) -> str:
    """The text is `in_word` if it carries on from one, as after the stars of `**Fire**ball`."""
    dotted = language.lower().partition("-")[0] in _DOTTED_I

    def upper(letters: str) -> str:
        return (letters.replace("i", "İ") if dotted else letters).upper()

    if case == "uppercase":
        return upper(text)
    if case == "lowercase":
        return (text.replace("I", "ı").replace("İ", "i") if dotted else text).lower()
    if case == "capitalize":
        return _WORD_START.sub(lambda it: upper(it[0]) if it.start() or not in_word else it[0], text)
    return text


class _ContentReader:
    def __init__(self, cascade: Cascade, boxed: bool, icon: IconFinder) -> None:
        self.parts: list[TextPart] = []
        self._cascade, self._boxed, self._icon = cascade, boxed, icon
        self._moves: list[PositionChange] = []  # for the next characters, one each
        self._after_space = True
        self._loose: int | None = None  # the part that ends in a space which a line's end would drop
        self._lines = 0
        self._quotes = QuoteCurler()
        self._held_breaks: list[InheritedStyle] = []  # until more text follows
        self._ends_block = False  # the text so far ends in a break of the kind BETWEEN_WORDS
        self._paragraph: tuple[InheritedStyle, str] | None = None  # and its marker, until it has some text
        self._rule: StyledElement | None = None

    def element(self, element: Element, node: StyledElement) -> None:
        for name in ("rotate", "textLength"):
            if any(values.length(name, part) for part in values.split(node.get(name, ""))):
                hint = "use `transform`, or a box with `width`, `height` and `min-font-size`"
                raise Problem(
                    error("unsupported-svg", f"`{name}` on text is not supported", node.where, hint)
                )
        style = node.style
        if node.tag in _BLOCKS:
            self._block(node)
        elif not self._boxed:
            self._position(node)
        elif node.tag == "flowPara" or node.get(_ROLE) == "line":
            if self._lines:
                self._break(style)
            self._lines += 1
        if icon := node.get(ICON):
            self._emit(self._icon(icon), style)
        elif kind := node.get(BREAK):
            self._rich_break(kind, style)
        self._text(element.text, style)
        for child in element:
            if child.tag in (*_INLINE, *_BLOCKS) or (child.tag, node.tag) == ("textPath", "text"):
                if (inner := self._cascade.styled(child, style)).displayed:
                    self.element(child, inner)
                    if child.tag in _BLOCKS:
                        self._end_paragraph(style)
            elif child.tag not in NOT_DRAWN and child.tag != "flowRegion" and child.tag[0] != "{":
                hint = "text may hold only <tspan>, <p>, <hr/> and one <textPath>"
                if child.tag in ("b", "i", "br", "strong", "em"):
                    hint = 'write {{ "**bold**, *italic* and a\\nnew line" | rich }}'
                summary = f"<{child.tag}> inside text is not supported"
                raise Problem(
                    error("unsupported-svg", summary, self._cascade.styled(child, style).where, hint)
                )
            self._text(child.tail, style)

    def trim(self) -> None:
        if self._loose is not None:
            text, style = self.parts[self._loose]
            assert isinstance(text, str)
            self.parts[self._loose : self._loose + 1] = [(text[:-1], style)] if text[:-1] else []
        self._loose = None

    def _block(self, node: StyledElement) -> None:
        if not self._boxed:
            summary = f"<{node.tag}> and `paragraphs` need a text that is a box"
            raise Problem(error("unsupported-svg", summary, node.where, "give it a `width` and a `height`"))
        self._end_paragraph(node.style, node.get("marker", "").strip())
        if node.tag == "hr" and self.parts:
            self._rule = node

    def _end_paragraph(self, next_style: InheritedStyle, next_marker: str = "") -> None:
        self.trim()
        while self.parts and self.parts[-1][0] == "\n":
            self.parts.pop()
        self._paragraph = next_style, next_marker
        self._held_breaks, self._ends_block, self._after_space = [], False, True

    def _position(self, node: StyledElement) -> None:
        for index, setting in enumerate(node.positions):
            if index < len(self._moves):
                self._moves[index] = self._moves[index]._replace(**setting)
            else:
                self._moves.append(PositionChange(**setting))

    def _rich_break(self, kind: str, style: InheritedStyle) -> None:
        if self._paragraph:
            return
        self._ends_block = kind == BETWEEN_WORDS
        if kind == BETWEEN_TEXTS and self.parts and self.parts[-1][0] != "\n":
            self._held_breaks.append(style)
            self._after_space = True
        elif kind == ALWAYS:
            self._release_breaks()
            self._break(style)

    def _release_breaks(self) -> None:
        """Text that has a position of its own needs none."""
        for style in () if self._moves else self._held_breaks:
            self._break(style)
        self._held_breaks = []

    def _break(self, style: InheritedStyle) -> None:
        self._held_breaks, self._ends_block = [], False
        self.trim()
        if not self._paragraph:
            self.parts.append(("\n", style))
        self._after_space = True

    def _text(self, text: str | None, style: InheritedStyle) -> None:
        if not text:
            return
        if case := style.get("text-transform"):
            text = _recased(text, case, style.language, self._is_in_word())
        if style.get("quotes") == "curly":
            text = self._quotes.curled(text, self._last_character(), style.language)
        mode = style.get("white-space", "normal")
        keeps_spaces = mode in ("pre", "pre-wrap") or (
            mode == "normal" and style.get(XML_SPACE) == "preserve"
        )
        for number, line in enumerate(text.split("\n") if mode.startswith("pre") else [text]):
            if number:
                self._break(style)
            if keeps_spaces:
                line = line.replace("\n", " ").replace("\t", " ")
            else:
                line = _SPACES.sub(" ", line)
                line = line.removeprefix(" ") if self._after_space else line
            while len(self._moves) > 1 and len(line) > 1:
                self._emit(line[0], style)
                line = line[1:]
            if line:
                self._emit(line, style)
                self._after_space = line[-1] == " "
                self._loose = len(self.parts) - 1 if self._after_space and not keeps_spaces else None

    def _is_in_word(self) -> bool:
        if self._after_space or self._ends_block or self._moves:
            return False
        last = self.parts[-1][0]
        return isinstance(last, str) and (last[-1].isalnum() or last[-1] in "'’")

    def _last_character(self) -> str:
        if self._after_space:
            return " "
        last = self.parts[-1][0]
        return last[-1] if isinstance(last, str) else "x"  # an icon is as a word

    def _emit(self, content: str | Icon, style: InheritedStyle) -> None:
        if self._paragraph:
            own, marker = self._paragraph
            self.parts.append((ParagraphStart(own, bool(marker), self._rule), own))
            self.parts += [(marker, own)] if marker else []
            self._paragraph = self._rule = None
        if self._ends_block and not self._held_breaks:
            runs_on = isinstance(content, Icon) or not _NO_WORD_START.match(content)
            self._held_breaks = [style] if runs_on else []
        if self._held_breaks:
            self._release_breaks()
        self._ends_block = False
        if self._moves:
            self.parts.append((self._moves.pop(0), style))
        self.parts.append((content, style))
        self._after_space, self._loose = False, None
