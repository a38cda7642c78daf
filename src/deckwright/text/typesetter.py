"""Turns styled spans into lines. Cards, manuals and the captions of sheets are all set through this."""

import math
from collections.abc import Sequence
from dataclasses import replace

from deckwright.text import bidi
from deckwright.text.fragments import Fragment, TextSpan, plain_text, shape_spans
from deckwright.text.line_break import FittedLines, TextLine, wrap

# Old-style figures would make 0 look like o, and 1 like I, in a text full of ranks.
LINING_FIGURES = (("lnum", 1),)


class ShapedText:
    """Text that is shaped once, and can then be broken into lines of any width.

    Without `rtl` it runs the way its first letter does. Raises MissingGlyphs.
    """

    def __init__(self, spans: Sequence[TextSpan], rtl: bool | None = None) -> None:
        self.rtl = bidi.starts_right_to_left(plain_text(spans)) if rtl is None else rtl
        self._fragments = shape_spans(spans, self.rtl)

    def lines(self, width: float = math.inf) -> list[TextLine]:
        """A word that is wider than `width` is left whole, on a line that is too wide."""
        return wrap(self._fragments, width)

    def widths(self) -> tuple[float, float]:
        """The least width that breaks no word, and the most that the text can use."""
        least, most = (max((it.width for it in self.lines(width)), default=0.0) for width in (0.0, math.inf))
        return least, most

    def fitted(self, width: float, height: float, least: float) -> FittedLines:
        """For a box: the largest setting that fits, or else the smallest, at the scale `least`."""
        full = FittedLines(self.lines(width), 1.0)
        if least >= 1 or full.fits(width, height):
            return full
        best, too_large = FittedLines(self.lines(width / least), least), 1.0
        while best.fits(width, height) and too_large - best.scale > 0.0005:
            scale = (best.scale + too_large) / 2
            tried = FittedLines(self.lines(width / scale), scale)
            if tried.fits(width, height):
                best = tried
            else:
                too_large = scale
        return best

    def flowed(self, width: float, balanced: bool, shortest_last: float) -> list[TextLine]:
        """For a column: a word that is too wide is broken, and a short last line takes a word from above."""
        lines = self.lines(width)
        if any(line.width > width + 0.01 for line in lines):
            return wrap([part for fragment in self._fragments for part in _broken(fragment, width)], width)
        if len(lines) > 1 and balanced:
            return self._balanced(lines, width)
        if len(lines) > 1 and lines[-2].wrapped and lines[-1].width < shortest_last:
            for share in (0.98, 0.96, 0.94, 0.92):
                narrower = self.lines(width * share)
                if len(narrower) == len(lines) and narrower[-1].width > lines[-1].width:
                    return narrower
        return lines

    def _balanced(self, lines: list[TextLine], width: float) -> list[TextLine]:
        """As many lines, but of more even length."""
        for step in range(19, 9, -1):
            narrower = self.lines(width * step / 20)
            if len(narrower) > len(lines):
                break
            lines = narrower
        return lines


def _broken(fragment: Fragment, width: float) -> list[Fragment]:
    """A fragment after which a line may end, letter by letter if it is wider than a line."""
    whole = fragment.width <= width or fragment.icon
    parts = [fragment] if whole else shape_spans([TextSpan(it, fragment.type) for it in fragment.text])
    return [replace(part, ends_word=True) for part in parts]
