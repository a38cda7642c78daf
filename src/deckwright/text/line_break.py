"""Turns fragments and a width into lines."""

import math
from collections.abc import Sequence
from operator import attrgetter
from typing import NamedTuple

from deckwright.text.fragments import (
    SOFT_HYPHEN,
    Fragment,
    TextStyle,
    hyphen,
    widened,
)

_SLACK = 1e-6  # text that fits exactly must not fail by a rounding error


class TextLine(NamedTuple):
    """The fragments of one line, in reading order."""

    fragments: list[Fragment]
    width: float
    above: float  # its height over the baseline
    below: float
    wrapped: bool  # it ends because the box does


class FittedLines(NamedTuple):
    """Lines, measured at full size, and the scale at which they are to be drawn."""

    lines: list[TextLine]
    scale: float

    @property
    def width(self) -> float:
        return self.scale * max([line.width for line in self.lines])

    @property
    def height(self) -> float:
        return self.scale * sum([line.above + line.below for line in self.lines])

    def fits(self, width: float, height: float) -> bool:
        return self.width <= width + _SLACK and self.height <= height + _SLACK


def wrap(fragments: Sequence[Fragment], width: float = math.inf) -> list[TextLine]:
    """Break lines greedily. A word wider than `width` is left whole, on a line that is too wide."""
    lines: list[TextLine] = []
    width += _SLACK
    start = last_break = 0
    used = used_at_break = 0.0
    may_break = False
    for index, fragment in enumerate(fragments):
        text = fragment.text
        if text == " ":  # a space neither starts a line nor overfills one
            used += fragment.width
            may_break = fragment.ends_word
            continue
        if text == "\n":
            lines.append(_line(fragments[start:index], fragment.type, wrapped=False))
            start = last_break = index + 1
            used, may_break = 0.0, False
            continue
        if may_break and not fragment.tied:
            previous = fragments[index - 1]
            if previous.text[-1] != SOFT_HYPHEN or used + hyphen(previous).width <= width:
                last_break, used_at_break = index, used
        used += fragment.width
        may_break = fragment.ends_word
        if used > width and last_break > start:
            lines.append(_line(fragments[start:last_break], fragment.type, wrapped=True))
            start, used = last_break, used - used_at_break
    if fragments:
        lines.append(_line(fragments[start:], fragments[-1].type, wrapped=False))
    return lines


def _line(content: Sequence[Fragment], empty: TextStyle, wrapped: bool) -> TextLine:
    fragments = list(content)
    while wrapped and fragments and fragments[-1].text == " ":
        fragments.pop()
    if wrapped and fragments and fragments[-1].text[-1] == SOFT_HYPHEN:
        fragments.append(hyphen(fragments[-1]))
    types = {fragment.type for fragment in fragments} or {empty}
    # Spacing follows each letter, but after the last it would push centred text off centre.
    width = sum([fragment.width for fragment in fragments]) - (
        fragments[-1].type.letter_spacing if fragments else 0.0
    )
    tallest = max(types, key=attrgetter("line_height", "above"))
    return TextLine(fragments, width, tallest.above, tallest.below, wrapped)


def justified(line: TextLine, width: float) -> TextLine:
    spaces = sum(fragment.text == " " for fragment in line.fragments)
    if not (line.wrapped and spaces):
        return line
    extra = (width - line.width) / spaces
    fragments = [
        widened(fragment, extra) if fragment.text == " " else fragment for fragment in line.fragments
    ]
    return line._replace(fragments=fragments, width=width)
