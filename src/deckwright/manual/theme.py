"""The colours and type of one edition of the manual, and text set in them."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Literal, NamedTuple

from deckwright.display.face import BLACK, WHITE, Clip, Colour, Face, Glyphs, Group, Item, Shape
from deckwright.display.shapes import mix, moved, rule
from deckwright.findings import Finding, Location, error, listing
from deckwright.geometry import Box, Outline, compose, scaling, translation
from deckwright.manual.phrases import capitalises_nouns
from deckwright.manual.settings import Settings
from deckwright.manual.spans import Align, Span, Text
from deckwright.render.renderer import Renderer
from deckwright.svg.parse import values
from deckwright.text import fragments
from deckwright.text.font import Font
from deckwright.text.hyphenation import Hyphenator, Hyphenators
from deckwright.text.runs import PlacedIcon, place
from deckwright.text.typesetter import LINING_FIGURES, ShapedText
from deckwright.units import Ink

Family = Literal["text", "heading", "label", "drawing"]
Links = tuple[tuple[Box, str], ...]  # areas, and where each leads
UNBOUNDED = 1e6  # points; room that nothing fills
_SHORT_LAST_LINE = 2.4  # ems; a last line that is shorter takes a word from the line above
_DIAGRAM = 32.0  # ems; the width that a picture of the table or the map wants
_SMALLEST_DIAGRAM_EM = 8.0  # points
_PLATE = Colour(0xF1 / 255, 0xEC / 255, 0xE1 / 255)  # behind art; the stylesheet shows it on a dark page
_PARCHMENT = Colour(0.985, 0.965, 0.92)
_MONOSPACE, _EMOJI = "DejaVu Sans Mono", "Noto Emoji"
_SCRIPTS = {"": (1.0, 0.0), "super": (0.68, 0.34), "sub": (0.68, -0.14)}  # size and rise, in ems
_ALIGNMENTS = {"left": 0.0, "center": 0.5, "right": 1.0}


class TypeStyle(NamedTuple):
    """How one kind of text is set."""

    family: Family = "text"
    size: float = 1.0  # in ems of the body text
    leading: float = 1.34
    colour: Colour = BLACK
    bold: bool = False
    italic: bool = False
    caps: bool = False  # spaced small capitals
    hyphenated: bool = False


class Sketch(NamedTuple):
    """Items that lie between the origin and their size."""

    items: tuple[Item, ...]
    width: float
    height: float

    def at(self, x: float, y: float) -> Group:
        return moved(self.items, x, y)

    def centred(self, x: float, y: float) -> Group:
        return self.at(x - self.width / 2, y - self.height / 2)

    def within(self, width: float, height: float = UNBOUNDED) -> Sketch:
        """Made smaller if it must be."""
        scale = min(1.0, width / self.width, height / self.height)
        return Sketch((moved(self.items, 0.0, 0.0, scale),), self.width * scale, self.height * scale)


DrawFigure = Callable[["Theme", float, float], Sketch]  # given the most width and height that it may take


class DrawnText(NamedTuple):
    """One or more lines as items, below their origin."""

    items: tuple[Item, ...]
    width: float
    height: float
    baseline: float
    links: Links = ()
    anchors: tuple[str, ...] = ()
    ends_in_hyphen: bool = False


class _SpanPaint(NamedTuple):
    colour: Colour
    link: str
    struck: bool
    code: bool
    underlined: bool
    id: str
    is_file: bool  # its icon is a picture's file


class _SparingNames(Hyphenator):
    """Leaves a word with a capital whole, since it may be a name that the game has made up."""

    def __init__(self, others: Hyphenator) -> None:
        self._others = others

    def breaks(self, text: str) -> list[int]:
        return self._others.breaks(text) if text.islower() else []


class ManualAssets:
    """What every edition shares: the game's faces as groups, so that each is stored once."""

    def __init__(self, renderer: Renderer, settings: Settings, findings: list[Finding]) -> None:
        self.renderer, self.settings, self.findings = renderer, settings, findings
        self._groups: dict[tuple[Face, Outline], Group] = {}
        self._chains: dict[tuple[Family, bool, bool], tuple[Font, ...]] = {}
        self._themes: dict[tuple[Ink, float], Theme] = {}

    def theme(self, ink: Ink, em: float) -> Theme:
        """For paper and pictures. Editions whose type is of one size share it, with all that it has set."""
        if (ink, em) not in self._themes:
            self._themes[ink, em] = Theme(self, ink, em)
        return self._themes[ink, em]

    @cached_property
    def hyphenator(self) -> Hyphenator | None:
        found = Hyphenators().of(self.settings.language)
        return _SparingNames(found) if found and not capitalises_nouns(self.settings.language) else found

    def group(self, face: Face, edge: Outline = ()) -> Group:
        """With an edge, the face is cut out along it, on white.

        Its items are not read, so a card on a page that the cache holds is never drawn.
        """
        if (face, edge) not in self._groups:
            items = (Shape(edge, WHITE), Group(face.items)) if edge else face.items
            clip = Clip(edge) if edge else None
            self._groups[face, edge] = Group(items, clip=clip, shared=True, thumbnail=bool(edge))
        return self._groups[face, edge]

    def fonts(self, family: Family, bold: bool, italic: bool) -> tuple[Font, ...]:
        """The family's font, then the game's fallbacks, the manual's other families, and symbols."""
        if (key := (family, bold, italic)) not in self._chains:
            settings, library = self.settings, self.renderer.fonts
            named = {"text": settings.font, "heading": settings.heading_font, "label": settings.label_font}
            known = {name.casefold() for name in (*library.families, "serif", "sans-serif")}
            spare = [name for name in self.renderer.game.fallback_fonts if name.casefold() in known]
            names = [
                named.get(family, _MONOSPACE) or settings.font,
                *spare,
                settings.font,
                settings.label_font,
            ]
            names += [_EMOJI, _MONOSPACE]
            self._chains[key] = library.chain(names, 700 if bold else 400, italic)
            self.findings += self._chains[key][0].warnings
        return self._chains[key]


class Colours(NamedTuple):
    """A manual's colours in one ink."""

    accent: Colour  # dark enough to read on white
    ground: Colour  # the accent as it was given, for the cover
    muted: Colour
    hairline: Colour
    tint: Colour  # behind callouts and every other row of a table
    edge: Colour  # round a card

    @classmethod
    def of(cls, accent: Colour, ink: Ink) -> Colours:
        if ink == "bw":
            return cls(BLACK, WHITE, _grey(0.25), _grey(0.6), WHITE, BLACK)
        readable = darkened(accent)
        tint = mix(_PARCHMENT, readable, 0.025)
        return cls(readable, accent, _grey(0.34), mix(readable, WHITE, 0.68), tint, _grey(0.45))


class Theme:
    """The colours and type of one edition, which sets text in them."""

    def __init__(self, assets: ManualAssets, ink: Ink, em: float, on_screen: bool = False) -> None:
        """On a screen, a picture that is too wide may scroll, and the page may be dark."""
        self.assets, self.ink, self.em, self.on_screen = assets, ink, em, on_screen
        self.renderer, self.settings = assets.renderer, assets.settings
        self.colours = colours = Colours.of(self.settings.accent, ink)
        self.body = TypeStyle(hyphenated=self.settings.hyphenate)
        self.label = TypeStyle("label", 0.9, 1.22)
        self.caption = TypeStyle("label", 0.85, 1.22, colours.muted, italic=True)
        self.tag = TypeStyle("label", 0.8, 1.16)
        self.small_caps = TypeStyle("label", 0.86, 1.25, colours.accent, bold=True, caps=True)
        self._text_styles: dict[tuple[object, ...], fragments.TextStyle] = {}
        self._drawn: dict[tuple[Text, TypeStyle, float, Align], list[DrawnText]] = {}
        self._widths: dict[tuple[Text, TypeStyle], tuple[float, float]] = {}
        self._sketches: dict[tuple[DrawFigure, float, float], Sketch] = {}

    def for_diagram(self, width: float) -> Theme:
        """In a narrow column, smaller labels leave a diagram's cards their room."""
        em = max(width / _DIAGRAM, 0.78 * self.em, _SMALLEST_DIAGRAM_EM)
        return self.assets.theme(self.ink, em) if em < self.em and not self.on_screen else self

    def heading(self, level: int) -> TypeStyle:
        accent = self.colours.accent
        if level > 2:
            return self.small_caps._replace(size=1.0) if level == 3 else TypeStyle(bold=True, italic=True)
        return TypeStyle("heading", 1.85 if level == 1 else 1.24, 1.16, accent, bold=True)

    def lines(
        self, text: Text | str, style: TypeStyle, width: float = UNBOUNDED, align: Align = "left"
    ) -> list[DrawnText]:
        """Text wrapped to a width. A word that is wider still is broken."""
        key = ((Span(text),) if isinstance(text, str) else text, style, width, align)
        if key not in self._drawn:
            self._drawn[key] = list(self._lines(*key))
        return self._drawn[key]

    def block(
        self, text: Text | str, style: TypeStyle, width: float = UNBOUNDED, align: Align = "left"
    ) -> DrawnText:
        """All the lines as one."""
        items: list[Item] = []
        y, lines = 0.0, self.lines(text, style, width, align)
        for line in lines:
            items.append(moved(line.items, 0.0, y))
            y += line.height
        widest = max((line.width for line in lines), default=0.0)
        return DrawnText(tuple(items), widest, y, lines[0].baseline if lines else 0.0)

    def widths(self, text: Text, style: TypeStyle) -> tuple[float, float]:
        """The least width that breaks no word, and the most that the text can use."""
        if (text, style) not in self._widths:
            self._widths[text, style] = self._shaped(text, style).widths()
        return self._widths[text, style]

    def sketch(self, draw: DrawFigure, width: float, tallest: float) -> Sketch:
        """A figure is drawn once, however often its pages are laid out."""
        if (key := (draw, width, tallest)) not in self._sketches:
            self._sketches[key] = draw(self, width, tallest)
        return self._sketches[key]

    def icon(self, name: str, colour: Colour = BLACK) -> Face:
        """A suit's symbol takes the suit's colour, where that would show on white."""
        suit = self.renderer.game.suits.get(name)
        given = suit and colour != WHITE and (suit.fields.get("colour") or suit.fields.get("color"))
        if given and self.ink == "colour":
            try:
                own = values.colour("colour", str(given))
                colour = own if own.grey().red < 0.8 else colour
            except values.BadValue:
                pass  # a free field: `colour: warm` is no fault
        return self.renderer.art(self.renderer.game.icons[name].path, self.ink, colour)

    def art(self, span: Span, colour: Colour = BLACK) -> Face:
        """What an icon's or a picture's span shows."""
        if span.kind == "icon":
            return self.icon(span.text, colour)
        return self.renderer.art(self.renderer.game.project.path_of(span.text), self.ink, colour)

    def fitted(self, face: Face, box: Box) -> Group:
        matrix = compose(translation(box.left, box.top), scaling(box.width / face.size.width))
        group = Group((self.assets.group(face),), matrix)
        if not self.on_screen:
            return group
        edge = min(0.08 * box.height, 3.0)
        return Group((Shape(box.grown(edge).outline(2 * edge), _PLATE), group))

    def _lines(self, text: Text, style: TypeStyle, width: float, align: Align) -> Iterator[DrawnText]:
        shaped = self._shaped(text, style)
        balanced = align == "center" or style.family == "heading"
        base = self._text_style(Span(""), style)
        for line in shaped.flowed(width, balanced, _SHORT_LAST_LINE * style.size * self.em):
            share = 1.0 if line.rtl and align == "left" and width < UNBOUNDED else _ALIGNMENTS[align]
            items: list[Item] = []
            links, anchors = [], []
            for run in place(line.fragments, (width - line.width) * share, base.above):
                paint: _SpanPaint = run.type.paint
                if isinstance(run, PlacedIcon):
                    shown = Span(run.icon.name, "picture" if paint.is_file else "icon")
                    items.append(self.fitted(self.art(shown, paint.colour), run.box))
                    continue
                box = Box(run.x, run.y - 0.8 * run.size, run.x + run.width, run.y + 0.25 * run.size)
                if paint.code:
                    items.append(Shape(box.grown(0.06 * run.size).outline(1.5), _grey(0.93)))
                items.append(Glyphs.of(run, paint.colour))
                for rise in [0.25] * paint.struck + [-0.13] * paint.underlined:
                    items.append(
                        rule(box.left, box.right, run.y - rise * run.size, paint.colour, run.size / 18)
                    )
                links += [(box, paint.link)] if paint.link else []
                anchors += [paint.id] if paint.id else []
            broken = any(last.text.endswith("-") for last in line.fragments[-1:])
            size = line.width, base.line_height
            yield DrawnText(tuple(items), *size, base.above, tuple(links), tuple(anchors), broken)

    def _shaped(self, text: Text, style: TypeStyle) -> ShapedText:
        spans = []
        for span in _joined(text):
            content: str | fragments.Icon = "\n" if span.kind == "break" else span.text
            if span.kind in ("icon", "picture"):
                size = self.art(span).size
                content = fragments.Icon(span.text, size.width / size.height)
            spans.append(fragments.TextSpan(content, self._text_style(span, style)))
        try:
            return ShapedText(spans)
        except fragments.MissingGlyphs as fault:
            for span in text:
                found = unicodedata.normalize("NFC", span.text)
                if lacking := [character for character in fault.characters if character in found]:
                    self.assets.findings.append(self._missing(lacking, span.where))
            return ShapedText([])

    def _missing(self, characters: list[str], where: Location | None) -> Finding:
        named = listing([f"`{character}` (U+{ord(character):04X})" for character in characters], most=6)
        hint = "put a font that has it in `fonts/`, and name that under `fallback_fonts` in the game file"
        return error("missing-glyph", f"no font of the manual has {named}", where, hint)

    def _text_style(self, span: Span, style: TypeStyle) -> fragments.TextStyle:
        if (key := (style, span.style, span.kind == "picture")) not in self._text_styles:
            bold, italic = span.bold or style.bold, span.italic != style.italic
            fonts = self.assets.fonts("label" if span.code else style.family, bold, italic)
            size = style.size * self.em
            colour = self.colours.accent if span.link and style.colour == BLACK else style.colour
            if span.colour and self.ink == "colour" and colour != WHITE:
                colour = darkened(values.colour("colour", span.colour))
            divisible = style.hyphenated and not (span.link or span.code)
            scale, rise = _SCRIPTS[span.script]
            features = (*LINING_FIGURES, *((("smcp", 1), ("liga", 0)) if style.caps else ()))
            self._text_styles[key] = fragments.TextStyle(
                fonts,
                size * scale,
                size * style.leading,
                letter_spacing=0.06 * size * style.caps,
                hyphenator=self.assets.hyphenator if divisible else None,
                rise=rise * size,
                features=features,
                language=self.settings.language,
                paint=_SpanPaint(
                    colour,
                    span.link,
                    span.struck,
                    span.code,
                    span.underlined,
                    span.id,
                    span.kind == "picture",
                ),
            )
        return self._text_styles[key]


def _joined(text: Text) -> list[Span]:
    """Neighbours of one style as one span, so that they kern, and runs of spaces as one."""
    spans: list[Span] = []
    for span in text:
        last = spans[-1] if spans else Span("", "break")
        if span.kind == "text":
            words = re.sub(" +", " ", span.text)
            words = words.lstrip(" ") if last.kind == "break" or last.text.endswith(" ") else words
            if last.kind == "text" and last.style == span.style:
                words = spans.pop().text + words
            span = span._replace(text=words)
        if span.text or span.kind != "text":
            spans.append(span)
    if spans and spans[-1].kind == "text":
        spans[-1] = spans[-1]._replace(text=spans[-1].text.rstrip(" "))
    return spans


def darkened(colour: Colour) -> Colour:
    """Dark enough to read on white."""
    return mix(colour, BLACK, max(0.0, 1 - 0.42 / max(colour.grey().red, 0.01)))


def _grey(level: float) -> Colour:
    return Colour(level, level, level)
