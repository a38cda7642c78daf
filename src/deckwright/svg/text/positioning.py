"""Turns a text's spans into placed runs, positioned as ordinary SVG text."""

import math
from collections.abc import Sequence
from itertools import groupby, islice
from operator import attrgetter
from typing import NamedTuple

from deckwright.geometry import Box
from deckwright.svg.parse import values
from deckwright.svg.parse.cascade import InheritedStyle, StyledElement
from deckwright.svg.text.content import PositionChange
from deckwright.svg.text.font_properties import baseline_drop
from deckwright.text import bidi
from deckwright.text.fragments import Fragment, TextSpan
from deckwright.text.runs import PlacedIcon, Run, place
from deckwright.text.typesetter import ShapedText

PlacedText = list[Run | PlacedIcon]

_ANCHORS = {"start": 0.0, "middle": 0.5, "end": 1.0}


class Overflow(NamedTuple):
    """What text needs at its smallest, in the layout's units."""

    box: Box
    width: float
    height: float
    lines: int
    size: float
    widest: str


def at_positions(parts: Sequence[TextSpan | PositionChange], node: StyledElement) -> PlacedText:
    """Each stretch that starts at an `x` or `y` is anchored by itself."""
    chunks: list[list[tuple[PositionChange, list[TextSpan]]]] = [[(PositionChange(), [])]]
    for part in parts:
        if isinstance(part, TextSpan) and part.content != "\n":
            chunks[-1][-1][1].append(part)
        elif isinstance(part, TextSpan):
            chunks.append([(PositionChange(x=math.nan, dy=part.type.line_height), [])])
        elif part.x is None and part.y is None:
            chunks[-1].append((part, []))
        else:
            chunks.append([(part, [])])

    rtl = direction(node.style)
    placed: PlacedText = []
    x = y = margin = 0.0
    for chunk in chunks:
        start = chunk[0][0]
        if start.x is not None:  # a line break, which has NaN, returns to the last `x` that was given
            x = margin if math.isnan(start.x) else start.x
        margin = x
        y = y if start.y is None else start.y
        stretches = _stretches(chunk, rtl)
        types = [span.type for _, spans in chunk for span in spans]
        width = sum(it.gap + it.width for it in stretches) - (types[-1].letter_spacing if types else 0.0)
        share = anchor(types[0].paint) if types else 0.0
        # The anchor turns only with `direction`, so that a name stays in its place in any script.
        x += start.dx - width * (1 - share if rtl else share)
        for stretch in stretches:
            x += stretch.gap
            if stretch.fragments:
                type_ = stretch.fragments[0].type
                alignment = node.get("alignment-baseline") or type_.paint.get("dominant-baseline", "auto")
                placed += place(stretch.fragments, x, y + stretch.dy + baseline_drop(type_, alignment))
                x += stretch.width
        y += sum(move.dy for move, _ in chunk)
    return placed


class _Stretch(NamedTuple):
    """Fragments that run one way, with no move among them."""

    fragments: list[Fragment]
    level: int
    gap: float  # to its left
    dy: float  # from where its chunk starts

    @property
    def width(self) -> float:
        return sum([fragment.width for fragment in self.fragments])


def _stretches(chunk: Sequence[tuple[PositionChange, list[TextSpan]]], rtl: bool | None) -> list[_Stretch]:
    """A chunk from left to right. It is ordered as a whole, whatever `dx` and `dy` lie within it."""
    shaped = iter(ShapedText([span for _, spans in chunk for span in spans], rtl).by_span())
    stretches: list[_Stretch] = []
    dy = 0.0
    for number, (move, spans) in enumerate(chunk):
        fragments = [fragment for of_span in islice(shaped, len(spans)) for fragment in of_span]
        dy += move.dy
        if number:
            level = fragments[0].level if fragments else 0
            stretches.append(_Stretch([], level, -move.dx if level % 2 else move.dx, dy))
        stretches += [
            _Stretch(list(run), level, 0.0, dy) for level, run in groupby(fragments, attrgetter("level"))
        ]
    return bidi.reorder(stretches, [stretch.level for stretch in stretches])


def direction(style: InheritedStyle) -> bool | None:
    """Whether the layout sets right to left, if it sets a direction at all."""
    given = style.get("direction")
    return None if given is None else given == "rtl"


def anchor(style: InheritedStyle) -> float:
    return _ANCHORS[values.choice("text-anchor", style.get("text-anchor", "start"), tuple(_ANCHORS))]
