"""Turns a text's spans into placed runs: wrapped in a box, or positioned as ordinary SVG text."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, islice
from operator import attrgetter
from typing import NamedTuple

from deckwright.findings import Finding, Problem, error
from deckwright.geometry import Box, Matrix
from deckwright.svg.parse import values
from deckwright.svg.parse.cascade import InheritedStyle, StyledElement
from deckwright.svg.parse.svg_document import SvgDocument
from deckwright.svg.text.content import PositionChange
from deckwright.svg.text.font_properties import baseline_drop
from deckwright.text import bidi, line_break
from deckwright.text.fragments import Fragment, TextSpan
from deckwright.text.line_break import FittedLines
from deckwright.text.runs import PlacedIcon, Run, place
from deckwright.text.typesetter import ShapedText

PlacedText = list[Run | PlacedIcon]

_ANCHORS = {"start": 0.0, "middle": 0.5, "end": 1.0}
_ALIGNMENTS = {"center": 0.5, "end": 1.0}
_SIDES = {"left": 0.0, "right": 1.0}
_VERTICAL = {"top": 0.0, "middle": 0.5, "bottom": 1.0}
_FRAME_SPILL = 0.1  # of its last line may hang below a frame, as in Inkscape


class Overflow(NamedTuple):
    """What text needs at its smallest, in the layout's units."""

    box: Box
    width: float
    height: float
    lines: int
    size: float
    widest: str


@dataclass(frozen=True, eq=False)
class LaidOutText:
    """A `<text>` once it is set, in the layout's units."""

    placed: PlacedText
    overflow: Overflow | None
    warnings: list[Finding]
    text: str
    ink: Box | None
    size: float  # of its smallest type
    poses: list[Matrix]  # for each of `placed`; only text on a path is turned and moved


def frame(node: StyledElement, document: SvgDocument, region: StyledElement | None = None) -> Box | None:
    """The box of a `<text>`, however it is given. With `inline-size` its top is the first baseline."""
    if node.tag == "text" and "width" in node.attributes and "height" in node.attributes:
        return node.box()
    if "shape-inside" in node.attributes and (reference := values.url(node.attributes["shape-inside"])):
        region = document.cascade.styled(document.find(reference[0], "shape-inside"), node.style)
    if region:
        box = region.box()
        if region.tag != "rect" or not (box.width and box.height) or region.matrix[1] or region.matrix[2]:
            summary = "text can flow only into an upright rectangle"
            raise Problem(error("unsupported-svg", summary, node.where, "draw its frame with the text tool"))
        return box.transformed(region.matrix).grown(-node.length("shape-padding"))
    if width := node.length("inline-size"):
        left = node.length("x") - width * _anchor(node.style)
        return Box(left, node.length("y"), left + width, math.inf)
    return None


def in_box(
    spans: Sequence[TextSpan], node: StyledElement, box: Box, any_size: bool = False
) -> tuple[PlacedText, Overflow | None]:
    style = node.style
    text = ShapedText(spans, _direction(node))
    least = 0.0 if any_size else node.length("min-font-size", style.font_size) / style.font_size
    block = text.fitted(box.width, box.height, min(max(least, 0.01), 1.0))

    framed = node.tag == "flowRoot" or "shape-inside" in node.attributes
    if box.bottom == math.inf:
        y = box.top - block.lines[0].above
    else:
        vertical = values.choice("vertical-align", node.get("vertical-align", "top"), tuple(_VERTICAL))
        y = box.top + max(box.height - block.height, 0.0) * _VERTICAL[vertical]
    placed: PlacedText = []
    for line in block.lines:
        # Inkscape keeps a frame's alignment with its words, and each paragraph may have its own.
        own = line.fragments[0].type.paint if framed and line.fragments else style
        align = own.get("text-align", "start")
        from_start = _anchor(own) or _ALIGNMENTS.get(align, 0.0)
        if align == "justify":
            line = line_break.justified(line, box.width / block.scale)
        share = _SIDES.get(align, 1 - from_start if line.rtl else from_start)
        x = box.left + (box.width - line.width * block.scale) * share
        placed += place(line.fragments, x, y + line.above * block.scale, block.scale)
        y += (line.above + line.below) * block.scale
    room, last = box.height, block.lines[-1]
    if framed:
        room += _FRAME_SPILL * (last.above + last.below) * block.scale
    return placed, None if block.fits(box.width, room) else _overflow(block, box, style.font_size)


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

    rtl = _direction(node)
    placed: PlacedText = []
    x = y = margin = 0.0
    for chunk in chunks:
        start = chunk[0][0]
        # A line break returns to the last `x` that was given.
        x = margin = x if start.x is None else margin if math.isnan(start.x) else start.x
        y = y if start.y is None else start.y
        stretches = _stretches(chunk, rtl)
        types = [span.type for _, spans in chunk for span in spans]
        width = sum(it.gap + it.width for it in stretches) - (types[-1].letter_spacing if types else 0.0)
        share = _ANCHORS[_keyword(types[0].paint.get("text-anchor", "start"))] if types else 0.0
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


def _direction(node: StyledElement) -> bool | None:
    """Whether the layout sets right to left, if it sets a direction at all."""
    given = node.style.get("direction")
    return None if given is None else given == "rtl"


def _anchor(style: InheritedStyle) -> float:
    return _ANCHORS[_keyword(style.get("text-anchor", "start"))]


def _keyword(anchor: str) -> str:
    return values.choice("text-anchor", anchor, tuple(_ANCHORS))


def _overflow(block: FittedLines, box: Box, size: float) -> Overflow:
    widest = max(block.lines, key=lambda line: line.width)
    word = "".join(fragment.text for fragment in widest.fragments)
    return Overflow(box, block.width, block.height, len(block.lines), size * block.scale, word)
