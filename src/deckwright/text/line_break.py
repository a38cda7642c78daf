"""Turns atoms and a box into lines, shrunk to fit, and lines into placed runs of glyphs."""

from __future__ import annotations

import math
from collections.abc import Sequence
from operator import attrgetter
from typing import NamedTuple

from deckwright.geometry import Box
from deckwright.text import bidi
from deckwright.text.font import Font, Word
from deckwright.text.fragments import (
    ICON_DROP,
    ICON_HEIGHT,
    ICON_MARGIN,
    SOFT_HYPHEN,
    Fragment,
    Icon,
    TextStyle,
    hyphen,
    widened,
)

_HEIGHT, _LEVEL, _WORD = attrgetter("line_height", "above"), attrgetter("level"), attrgetter("word")
_SLACK = 1e-6  # text that fits exactly must not fail by a rounding error


class TextLine(NamedTuple):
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


class Run(NamedTuple):
    type: TextStyle
    font: Font
    size: float
    x: float
    y: float
    words: tuple[Word, ...]
    width: float
    ink: Box | None


class PlacedIcon(NamedTuple):
    type: TextStyle
    icon: Icon
    box: Box


def fit(fragments: Sequence[Fragment], width: float, height: float, least: float = 1.0) -> FittedLines:
    """The largest setting that fits the box, or else the smallest, at the scale `least`."""
    block = FittedLines(wrap(fragments, width), 1.0)
    if least >= 1 or block.fits(width, height):
        return block
    best = FittedLines(wrap(fragments, width / least), least)
    too_large = 1.0
    while best.fits(width, height) and too_large - best.scale > 0.0005:
        scale = (best.scale + too_large) / 2
        block = FittedLines(wrap(fragments, width / scale), scale)
        if block.fits(width, height):
            best = block
        else:
            too_large = scale
    return best


def wrap(fragments: Sequence[Fragment], width: float = math.inf) -> list[TextLine]:
    """Break lines greedily. A word wider than `width` is left whole, on a line that is too wide."""
    lines = []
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
    tallest = types.pop() if len(types) == 1 else max(types, key=_HEIGHT)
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


def place(line: TextLine, x: float, baseline: float, scale: float = 1.0) -> list[Run | PlacedIcon]:
    """The line from its left end, with neighbours in one font joined into runs."""
    fragments = line.fragments
    if any(map(_LEVEL, fragments)):
        fragments = bidi.reorder(fragments, list(map(_LEVEL, fragments)))
    placed: list[Run | PlacedIcon] = []
    start, count = 0, len(fragments)
    while start < count:
        first, end = fragments[start], start + 1
        type_, font = first.type, first.font
        y = baseline - type_.rise * scale
        if font:
            while end < count and fragments[end].type is type_ and fragments[end].font is font:
                end += 1
            run = _run(type_, font, tuple(map(_WORD, fragments[start:end])), x, y, scale)
            placed.append(run)
            x += run.width
        else:
            assert first.icon
            em = type_.size * scale
            left, bottom = x + ICON_MARGIN * em, y + ICON_DROP * em
            box = Box(left, bottom - ICON_HEIGHT * em, left + ICON_HEIGHT * em * first.icon.aspect, bottom)
            placed.append(PlacedIcon(type_, first.icon, box))
            x += first.width * scale
        start = end
    return placed


def _run(type_: TextStyle, font: Font, words: tuple[Word, ...], x: float, y: float, scale: float) -> Run:
    size = type_.size * scale
    unit = size / font.units
    left = None
    top, right, bottom, pen = math.inf, 0.0, -math.inf, 0.0
    for word in words:
        if ink := word.ink:
            starts, over, ends, under = ink
            if left is None:
                left = pen + starts
            right = pen + ends
            if over < top:
                top = over
            if under > bottom:
                bottom = under
        pen += word.width
    box = None if left is None else Box(x + left * unit, y + top * unit, x + right * unit, y + bottom * unit)
    return Run(type_, font, size, x, y, words, pen * unit, box)
