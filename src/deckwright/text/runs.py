"""Turns a line into runs of glyphs, each in its place."""

import math
from collections.abc import Sequence
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from deckwright.geometry import Box
from deckwright.text import bidi
from deckwright.text.font import Font, Word
from deckwright.text.fragments import (
    ICON_DROP,
    ICON_HEIGHT,
    ICON_MARGIN,
    Fragment,
    Icon,
    TextStyle,
)


class Run(NamedTuple):
    """Words in one style and font, on one baseline."""

    type: TextStyle
    font: Font
    size: float
    x: float
    y: float
    words: tuple[Word, ...]
    width: float
    ink: Box | None


class PlacedIcon(NamedTuple):
    """An icon, and the box that it fills."""

    type: TextStyle
    icon: Icon
    box: Box


def place(
    fragments: Sequence[Fragment], x: float, baseline: float, scale: float = 1.0
) -> list[Run | PlacedIcon]:
    """A line's fragments from its left end, with neighbours in one font joined into runs."""
    levels = [fragment.level for fragment in fragments]
    if any(levels):
        fragments = bidi.reorder(fragments, levels)
    placed: list[Run | PlacedIcon] = []
    for (type_, font), alike in groupby(fragments, attrgetter("type", "font")):
        y = baseline - type_.rise * scale
        if font:
            run = _run(type_, font, tuple([part.word for part in alike if part.word]), x, y, scale)
            placed.append(run)
            x += run.width
            continue
        for part in alike:
            assert part.icon
            em = type_.size * scale
            left, bottom = x + ICON_MARGIN * em, y + ICON_DROP * em
            box = Box(left, bottom - ICON_HEIGHT * em, left + ICON_HEIGHT * em * part.icon.aspect, bottom)
            placed.append(PlacedIcon(type_, part.icon, box))
            x += part.width * scale
    return placed


def _run(type_: TextStyle, font: Font, words: tuple[Word, ...], x: float, y: float, scale: float) -> Run:
    size = type_.size * scale
    unit = size / font.units
    left, top, right, bottom, pen = None, math.inf, 0.0, -math.inf, 0.0
    for word in words:
        if ink := word.ink:
            if left is None:
                left = pen + ink.left
            top, right, bottom = min(top, ink.top), pen + ink.right, max(bottom, ink.bottom)
        pen += word.width
    box = None if left is None else Box(x + left * unit, y + top * unit, x + right * unit, y + bottom * unit)
    return Run(type_, font, size, x, y, words, pen * unit, box)
