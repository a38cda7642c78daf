"""The colours and type of the charts, and the panel on which each is drawn from the top down."""

import math
from collections.abc import Sequence
from functools import cache

from deckwright.display.face import WHITE, Colour, Glyphs, Group, Item, Shape, Stroke
from deckwright.display.shapes import disc, mix, moved, polygon, rule
from deckwright.geometry import Box
from deckwright.text.font_library import FontLibrary
from deckwright.text.fragments import MissingGlyphs, TextSpan, TextStyle
from deckwright.text.line_break import TextLine
from deckwright.text.runs import Run, place
from deckwright.text.typesetter import LINING_FIGURES, ShapedText

WIDTH, GUTTER = 510.0, 30.0
HALF = (WIDTH - GUTTER) / 2


def _rgb(code: str) -> Colour:
    return Colour(*(channel / 255 for channel in bytes.fromhex(code)))


INK, MUTED, HAIRLINE, TRACK, NEUTRAL = map(_rgb, ("20252e", "646b76", "dcd9d2", "f1efea", "b4b0a7"))
# For this game and the one beside it. They differ in lightness too, for grey printers and all eyes.
GAME_COLOURS = (_rgb("1d5c7a"), _rgb("e39a3b"))
BOTH = _rgb("78828f")  # for what is the same in the two
KIND_COLOURS = tuple(
    map(
        _rgb,
        ("2f7096", "e0a040", "b5483d", "5f9c6b", "7b5aa0", "62b5bd", "8a6244", "d98aa8", "3c4858", "a9b04c"),
    )
)
NAMED_COLOURS = {  # for kinds that are called after a colour
    "red": _rgb("b5483d"),
    "orange": _rgb("e07f35"),
    "yellow": _rgb("e8c547"),
    "green": _rgb("5f9c6b"),
    "blue": _rgb("2f7096"),
    "purple": _rgb("7b5aa0"),
    "pink": _rgb("d98aa8"),
    "brown": _rgb("8a6244"),
    "black": _rgb("2b2f38"),
    "white": _rgb("f6f2e6"),
}
_LONGEST_TEXT = 400


class ChartType:
    """Lines of text, in the plain fonts or else the game's fallbacks."""

    def __init__(self, fonts: FontLibrary, fallbacks: Sequence[str]) -> None:
        self._fonts, self._fallbacks = fonts, fallbacks
        self._style = cache(self._new_style)

    def lines(
        self, text: str, size: float, bold: bool, serif: bool, width: float = math.inf
    ) -> list[TextLine]:
        text = " ".join(text[:_LONGEST_TEXT].split()) or " "
        try:
            return ShapedText([TextSpan(text, self._style(size, bold, serif))]).flowed(width, False, 4 * size)
        except MissingGlyphs as fault:
            known = "".join("?" if it in fault.characters else it for it in text)
            return self.lines("?" if known == text else known, size, bold, serif, width)

    def line(self, text: str, size: float, bold: bool = False, width: float = math.inf) -> TextLine:
        """It is cut short to `width`."""
        text = text[:_LONGEST_TEXT]
        line, kept = self.lines(text, size, bold, False)[0], len(text)
        while line.width > width and kept > 1:
            kept = min(kept - 1, max(int(kept * width / line.width), 1))
            line = self.lines(text[:kept].rstrip() + "…", size, bold, False)[0]
        return line

    def _new_style(self, size: float, bold: bool, serif: bool) -> TextStyle:
        fonts = self._fonts.chain(
            ["serif" if serif else "sans-serif", *self._fallbacks], 700 if bold else 400
        )
        return TextStyle(fonts, size, size, word_spacing=0.05 * size, features=LINING_FIGURES)


class Panel:
    """A chart in the making. `y` is how far down it has come, and in the end its height."""

    def __init__(self, lettering: ChartType, width: float = HALF) -> None:
        self.lettering, self.width, self.y = lettering, width, 0.0
        self.items: list[Item] = []
        self.title = ""

    def heading(self, title: str, note: str = "", game: str = "") -> None:
        """`game` says which of two the chart is of."""
        self.title = f"{title}: {game}" if game else title
        self.paragraph(title, 11.5, INK, bold=True)
        if game:
            self.text(game, 0.0, self.y + 5.5, 9.5, MUTED, bold=True, width=self.width)
            self.y += 11.5
        self.paragraph(note)
        self.y += 7

    def paragraph(
        self, text: str, size: float = 8.5, colour: Colour = MUTED, bold: bool = False, serif: bool = False
    ) -> None:
        for line in self.lettering.lines(text, size, bold, serif, self.width) if text else ():
            self._set(line, 0.0, self.y + 0.9 * size, colour)
            self.y += 1.2 * size

    def text(
        self,
        text: str,
        x: float,
        y: float,
        size: float = 8.5,
        colour: Colour = INK,
        anchor: float = 0.0,
        bold: bool = False,
        width: float = math.inf,
    ) -> float:
        """One line, with `y` at its middle. `anchor` is 0 to start at x, 1 to end there. Gives its width."""
        line = self.lettering.line(text, size, bold, width)
        self._set(line, x - anchor * line.width, y + 0.3 * size, colour)
        return line.width

    def measure(self, text: str, size: float = 8.5, bold: bool = False) -> float:
        return self.lettering.line(text, size, bold).width

    def bar(self, box: Box, colour: Colour, radius: float = 1.2) -> None:
        if box.width > 0 and box.height > 0:
            outline = box.outline(min(radius, box.width / 2, box.height / 2))
            self.items.append(Shape(outline, colour, None if colour == TRACK else _edge(colour)))

    def dot(self, x: float, y: float, radius: float, colour: Colour) -> None:
        self.items.append(disc(x, y, radius, colour, _edge(colour) or Stroke(WHITE, radius / 8)))

    def rule(
        self, left: float, right: float, y: float, colour: Colour = HAIRLINE, weight: float = 0.5
    ) -> None:
        self.items.append(rule(left, right, y, colour, weight))

    def stroke(self, start: tuple[float, float], end: tuple[float, float], pen: Stroke) -> None:
        self.items.append(Shape((("M", start), ("L", end)), stroke=pen))

    def key(self, entries: Sequence[tuple[str, Colour]], size: float = 8.0) -> None:
        """Rows of swatches with their names."""
        x = 0.0
        for name, colour in entries:
            if x and x + size + 3 + self.measure(name, size) > self.width:
                x, self.y = 0.0, self.y + 1.35 * size
            middle = self.y + 0.6 * size
            self.bar(Box(x, middle - 0.4 * size, x + 0.8 * size, middle + 0.4 * size), colour)
            x += 2.2 * size + self.text(name, x + size + 1, middle, size, width=self.width - 2 * size)
        self.y += 1.35 * size if entries else 0

    def mean_mark(self, x: float, y: float, colour: Colour) -> None:
        """Under an axis at `y`."""
        self.items.append(polygon((x, y + 0.8), (x + 2.4, y + 4.4), (x - 2.4, y + 4.4), fill=colour))

    def add(self, other: "Panel", x: float, y: float) -> None:
        self.items.append(moved(other.items, x, y))
        self.y, self.title = max(self.y, y + other.y), "; ".join(filter(None, (self.title, other.title)))

    def _set(self, line: TextLine, x: float, y: float, colour: Colour) -> None:
        runs = place(line.fragments, x, y)
        self.items.append(Group(tuple(Glyphs.of(run, colour) for run in runs if isinstance(run, Run))))


def _edge(colour: Colour) -> Stroke | None:
    """A pale colour needs an outline to show on paper."""
    return Stroke(mix(colour, INK, 0.4), 0.4) if colour.grey().red > 0.85 else None
