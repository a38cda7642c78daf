"""Sets the lines of black text that Deckwright itself prints on a sheet."""

import math
import unicodedata
from functools import cache

from deckwright.display.face import BLACK, Glyphs, Group, Item
from deckwright.display.shapes import moved
from deckwright.render.renderer import Renderer
from deckwright.text.fragments import MissingGlyphs, TextSpan, TextStyle
from deckwright.text.line_break import TextLine
from deckwright.text.runs import Run, place
from deckwright.text.typesetter import LINING_FIGURES, ShapedText
from deckwright.units import MM

_SIZE = 7.0
_NAME_WIDTH = 70 * MM


class Labels:
    """Single lines, in the plain font or else the game's fallbacks."""

    def __init__(self, renderer: Renderer) -> None:
        self._game, self._fonts = renderer.game, renderer.fonts
        self._style = cache(self._new_style)

    def line(
        self,
        text: str,
        x: float,
        y: float,
        size: float = _SIZE,
        anchor: float = 0.0,
        bold: bool = False,
        width: float = math.inf,
    ) -> Item:
        """`anchor` is 0 to start at x, 0.5 to centre on it, 1 to end there. It is cut short to `width`."""
        line = self._set(text, self._style(size, bold), width)
        return Group(_glyphs(line, x - anchor * line.width, y))

    def caption(self, text: str, centre: float, y: float) -> Item:
        """The game and its version, then `text`. Each runs its own way, so that they stay in that order."""
        game, style = self._game, self._style(_SIZE, False)
        version = [(" ", math.inf), (game.version, _NAME_WIDTH / 3)] if game.version else []
        text = f"draft · {text}" if game.project.draft else text
        items: list[Item] = []
        x = 0.0
        for part, width in [(game.name or " ", _NAME_WIDTH), *version, (f" · {text}", math.inf)]:
            line = self._set(part, style, width)
            items += _glyphs(line, x, 0.0)
            x += line.width
        return moved(items, centre - x / 2, y)

    def _new_style(self, size: float, bold: bool) -> TextStyle:
        fonts = self._fonts.chain(["sans-serif", *self._game.fallback_fonts], 700 if bold else 400)
        return TextStyle(fonts, size, size, features=LINING_FIGURES, splits_words=False)

    def _set(self, text: str, style: TextStyle, width: float) -> TextLine:
        text = unicodedata.normalize("NFC", text.replace("\n", " ")[:200])
        try:
            (line,) = ShapedText([TextSpan(text, style)]).lines()
        except MissingGlyphs as fault:
            return self._set("".join("?" if it in fault.characters else it for it in text), style, width)
        return self._set(text[:-4] + "...", style, width) if line.width > width and len(text) > 4 else line


def _glyphs(line: TextLine, x: float, y: float) -> tuple[Item, ...]:
    return tuple(Glyphs.of(run, BLACK) for run in place(line.fragments, x, y) if isinstance(run, Run))
