"""Turns paragraphs into the lines of one box, at the largest size that fits it."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from deckwright.text.fragments import Fragment, TextSpan, widened
from deckwright.text.line_break import FittedLines, TextLine
from deckwright.text.typesetter import ShapedText


class ShapedParagraph(NamedTuple):
    """A paragraph of a box. An item of a list has a marker, which hangs in its indent."""

    text: ShapedText
    space_above: float = 0.0
    marker: TextSpan | None = None
    indent: float = 0.0


class TextBlock:
    """Paragraphs, one under the other. Each line knows the number of its own."""

    def __init__(self, paragraphs: Sequence[ShapedParagraph]) -> None:
        self.paragraphs = paragraphs
        self._leads = [_leads(paragraph) for paragraph in paragraphs]

    def fitted(self, width: float, height: float, least: float, most: float = 1.0) -> FittedLines:
        """The largest setting that fits, up to the scale `most`, or else the smallest, at `least`."""
        best = _shrunk(self._lines, width, height, least, most)
        if best.fits(width, math.inf):
            return best
        return _shrunk(partial(self._lines, last_resorts=True), width, height, least, most)

    def _lines(self, width: float, last_resorts: bool = False) -> list[TextLine]:
        lines = []
        for number, (text, space_above, marker, indent) in enumerate(self.paragraphs):
            own = (text.lines_with_last_resorts if last_resorts else text.lines)(width - indent)
            for index, line in enumerate(own):
                if marker:
                    lead = self._leads[number][min(index, 1)]
                    line = line._replace(fragments=[*lead, *line.fragments], width=line.width + indent)
                if number:
                    line = line._replace(above=line.above + (0.0 if index else space_above), paragraph=number)
                lines.append(line)
        return lines


def _leads(paragraph: ShapedParagraph) -> list[list[Fragment]]:
    """What fills the indent of a list item's first line, and of its others."""
    if not paragraph.marker:
        return []
    rtl = paragraph.text.starts_rtl
    marker = ShapedText([paragraph.marker], rtl).lines()[0].fragments
    space = paragraph.marker.type.shape(" ", int(rtl))[0]

    def blank(width: float) -> Fragment:
        return replace(widened(space, width - space.width), text="\t")  # justifying widens only spaces

    return [[*marker, blank(paragraph.indent - sum(it.width for it in marker))], [blank(paragraph.indent)]]


def _shrunk(
    lines: Callable[[float], list[TextLine]], width: float, height: float, least: float, most: float
) -> FittedLines:
    full = FittedLines(lines(width / most), most)
    if least >= most or full.fits(width, height):
        return full
    best, too_large = FittedLines(lines(width / least), least), most
    while best.fits(width, height) and too_large - best.scale > 0.0005:
        scale = (best.scale + too_large) / 2
        tried = FittedLines(lines(width / scale), scale)
        if tried.fits(width, height):
            best = tried
        else:
            too_large = scale
    return best
