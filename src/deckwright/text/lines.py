"""Turns atoms and a box into lines, shrunk to fit, and lines into placed runs of glyphs."""

from __future__ import annotations

import math
from collections.abc import Sequence
from operator import attrgetter
from typing import NamedTuple

from deckwright.geometry import Box
from deckwright.text import direction
from deckwright.text.atoms import (
    ICON_DROP,
    ICON_HEIGHT,
    ICON_MARGIN,
    SOFT_HYPHEN,
    Atom,
    Icon,
    Type,
    hyphen,
    widened,
)
from deckwright.text.font import Font, Word

_HEIGHT, _LEVEL, _WORD = attrgetter("line_height", "above"), attrgetter("level"), attrgetter("word")
_SLACK = 1e-6  # text that fits exactly must not fail by a rounding error


class Line(NamedTuple):
    atoms: list[Atom]
    width: float
    above: float  # its height over the baseline
    below: float
    wrapped: bool  # it ends because the box does


class Block(NamedTuple):
    """Lines, measured at full size, and the scale at which they are to be drawn."""

    lines: list[Line]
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
    type: Type
    font: Font
    size: float
    x: float
    y: float
    words: tuple[Word, ...]
    width: float
    ink: Box | None


class PlacedIcon(NamedTuple):
    type: Type
    icon: Icon
    box: Box


def fit(atoms: Sequence[Atom], width: float, height: float, least: float = 1.0) -> Block:
    """The largest setting that fits the box, or else the smallest, at the scale `least`."""
    block = Block(wrap(atoms, width), 1.0)
    if least >= 1 or block.fits(width, height):
        return block
    best = Block(wrap(atoms, width / least), least)
    too_large = 1.0
    while best.fits(width, height) and too_large - best.scale > 0.0005:
        scale = (best.scale + too_large) / 2
        block = Block(wrap(atoms, width / scale), scale)
        if block.fits(width, height):
            best = block
        else:
            too_large = scale
    return best


def wrap(atoms: Sequence[Atom], width: float = math.inf) -> list[Line]:
    """Break lines greedily. A word wider than `width` is left whole, on a line that is too wide."""
    lines = []
    width += _SLACK
    start = last_break = 0
    used = used_at_break = 0.0
    may_break = False
    for index, atom in enumerate(atoms):
        text = atom.text
        if text == " ":  # a space neither starts a line nor overfills one
            used += atom.width
            may_break = atom.ends_word
            continue
        if text == "\n":
            lines.append(_line(atoms[start:index], atom.type, wrapped=False))
            start = last_break = index + 1
            used, may_break = 0.0, False
            continue
        if may_break and not atom.tied:
            previous = atoms[index - 1]
            if previous.text[-1] != SOFT_HYPHEN or used + hyphen(previous).width <= width:
                last_break, used_at_break = index, used
        used += atom.width
        may_break = atom.ends_word
        if used > width and last_break > start:
            lines.append(_line(atoms[start:last_break], atom.type, wrapped=True))
            start, used = last_break, used - used_at_break
    lines.append(_line(atoms[start:], atoms[-1].type, wrapped=False))
    return lines


def _line(content: Sequence[Atom], empty: Type, wrapped: bool) -> Line:
    atoms = list(content)
    while wrapped and atoms and atoms[-1].text == " ":
        atoms.pop()
    if wrapped and atoms and atoms[-1].text[-1] == SOFT_HYPHEN:
        atoms.append(hyphen(atoms[-1]))
    types = {atom.type for atom in atoms} or {empty}
    # Spacing follows each letter, but after the last it would push centred text off centre.
    width = sum([atom.width for atom in atoms]) - (atoms[-1].type.letter_spacing if atoms else 0.0)
    tallest = types.pop() if len(types) == 1 else max(types, key=_HEIGHT)
    return Line(atoms, width, tallest.above, tallest.below, wrapped)


def justified(line: Line, width: float) -> Line:
    spaces = sum(atom.text == " " for atom in line.atoms)
    if not (line.wrapped and spaces):
        return line
    extra = (width - line.width) / spaces
    atoms = [widened(atom, extra) if atom.text == " " else atom for atom in line.atoms]
    return line._replace(atoms=atoms, width=width)


def place(line: Line, x: float, baseline: float, scale: float = 1.0) -> list[Run | PlacedIcon]:
    """The line from its left end, with neighbours in one font joined into runs."""
    atoms = line.atoms
    if any(map(_LEVEL, atoms)):
        atoms = direction.reorder(atoms, list(map(_LEVEL, atoms)))
    placed: list[Run | PlacedIcon] = []
    start, count = 0, len(atoms)
    while start < count:
        first, end = atoms[start], start + 1
        type_, font = first.type, first.font
        y = baseline - type_.rise * scale
        if font:
            while end < count and atoms[end].type is type_ and atoms[end].font is font:
                end += 1
            run = _run(type_, font, tuple(map(_WORD, atoms[start:end])), x, y, scale)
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


def _run(type_: Type, font: Font, words: tuple[Word, ...], x: float, y: float, scale: float) -> Run:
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
