"""Sets a text's spans in a box: wrapped, shrunk to fit, and in paragraphs."""

import math
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from deckwright.findings import Problem, error
from deckwright.geometry import Box
from deckwright.svg.parse import values
from deckwright.svg.parse.cascade import InheritedStyle, StyledElement
from deckwright.svg.parse.svg_document import SvgDocument
from deckwright.svg.text.content import ParagraphStart
from deckwright.svg.text.positioning import Overflow, PlacedText, anchor, direction
from deckwright.text import line_break
from deckwright.text.fragments import TextSpan
from deckwright.text.line_break import FittedLines
from deckwright.text.paragraphs import ShapedParagraph, TextBlock
from deckwright.text.runs import place
from deckwright.text.typesetter import ShapedText

SCALE = "_scale"  # the attribute that holds a box's text below its full size, where something else decides
VERTICAL = {"top": 0.0, "middle": 0.5, "bottom": 1.0}

_ALIGNMENTS = {"center": 0.5, "end": 1.0}
_SIDES = {"left": 0.0, "right": 1.0}
_SMALLEST = 0.01
_FRAME_SPILL = 0.1  # of its last line may hang below a frame, as in Inkscape
_AFTER_MARKER = 0.4  # ems


class PlacedRule(NamedTuple):
    """The line that an `<hr>` draws between two paragraphs."""

    node: StyledElement
    box: Box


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
        left = node.length("x") - width * anchor(node.style)
        return Box(left, node.length("y"), left + width, math.inf)
    return None


def least_scale(node: StyledElement) -> float:
    size, text = node.style.font_size, node.get("min-font-size", "auto")
    if text == "auto" or size <= 0:
        return 1.0
    return min(max(values.length("min-font-size", text, size, size) / size, _SMALLEST), 1.0)


class TextBox:
    """The content of a `<text>`, shaped once, for a box of any size. Raises MissingGlyphs."""

    def __init__(
        self, parts: Sequence[TextSpan | ParagraphStart], node: StyledElement, any_size: bool
    ) -> None:
        """With `any_size` it may shrink past its `min-font-size`, as a draft's text does."""
        self._node, self.least = node, _SMALLEST if any_size else least_scale(node)
        paragraphs: list[tuple[ParagraphStart, list[TextSpan]]] = []
        for part in parts:
            if isinstance(part, ParagraphStart):
                paragraphs.append((part, []))
            elif paragraphs:
                paragraphs[-1][1].append(part)
            else:
                paragraphs.append((ParagraphStart(node.style), [part]))
        self._starts = [start for start, _ in paragraphs]
        self._block = TextBlock(_shaped(paragraphs))

    def fitted(self, width: float, height: float, most: float = 1.0) -> FittedLines:
        return self._block.fitted(width, height, self.least, max(most, self.least))

    def placed(self, box: Box) -> tuple[PlacedText, list[PlacedRule], Overflow | None]:
        node = self._node
        most = max(node.length(SCALE, 1.0), _SMALLEST)
        block = self._block.fitted(box.width, box.height, min(self.least, most), most)
        scale, framed = block.scale, node.tag == "flowRoot" or "shape-inside" in node.attributes
        if box.bottom == math.inf:
            y = box.top - block.lines[0].above
        else:
            vertical = values.choice("vertical-align", node.get("vertical-align", "top"), tuple(VERTICAL))
            y = box.top + max(box.height - block.height, 0.0) * VERTICAL[vertical]
        placed: PlacedText = []
        rules = []
        for number, lines in groupby(block.lines, lambda line: line.paragraph):
            start = self._starts[number]
            if start.rule:
                middle = y + self._block.paragraphs[number].space_above * scale / 2
                rules.append(_rule(start.rule, box, middle))
            for line in lines:
                # Inkscape keeps a frame's alignment with its words, and each paragraph may have its own.
                style = line.fragments[0].type.paint if framed and line.fragments else start.style
                align = style.get("text-align", "start")
                from_start = anchor(style) or _ALIGNMENTS.get(align, 0.0)
                if align == "justify":
                    line = line_break.justified(line, box.width / scale)
                share = _SIDES.get(align, 1 - from_start if line.rtl else from_start)
                x = box.left + (box.width - line.width * scale) * (line.rtl if start.marked else share)
                placed += place(line.fragments, x, y + line.above * scale, scale)
                y += (line.above + line.below) * scale
        spill = _FRAME_SPILL * (block.lines[-1].above + block.lines[-1].below) * scale if framed else 0.0
        fits = block.fits(box.width, box.height + spill)
        return placed, rules, None if fits else _overflow(block, box, node.style.font_size)


def _shaped(paragraphs: Sequence[tuple[ParagraphStart, list[TextSpan]]]) -> list[ShapedParagraph]:
    """The items of a list share one indent, and lie closer together than paragraphs do."""
    shaped = []
    for marked, group in groupby(paragraphs, lambda paragraph: paragraph[0].marked):
        alike, indent = list(group), 0.0
        for marker in (spans[0] for _, spans in alike if marked):
            indent = max(indent, ShapedText([marker]).widths()[1] + _AFTER_MARKER * marker.type.size)
        for index, (start, spans) in enumerate(alike):
            if start.rule:
                space = 2 * _spacing(start.rule.style) + _thickness(start.rule)
            else:
                space = _spacing(start.style) / (2 if marked and index else 1)
            text = ShapedText(spans[marked:], direction(start.style))
            shaped.append(ShapedParagraph(text, space, spans[0] if marked else None, indent))
    return shaped


def _spacing(style: InheritedStyle) -> float:
    size = style.font_size
    return values.length("paragraph-spacing", style.get("paragraph-spacing", "0.4em"), size, size)


def _thickness(rule: StyledElement) -> float:
    return rule.length("stroke-width", rule.style.font_size / 20)


def _rule(rule: StyledElement, box: Box, middle: float) -> PlacedRule:
    width = values.length("width", rule.get("width", "100%"), box.width, rule.style.font_size)
    left, half = box.left + (box.width - width) / 2, _thickness(rule) / 2
    return PlacedRule(rule, Box(left, middle - half, left + width, middle + half))


def _overflow(block: FittedLines, box: Box, size: float) -> Overflow:
    widest = max(block.lines, key=lambda line: line.width)
    word = "".join(fragment.text for fragment in widest.fragments).replace("\t", " ").strip()
    return Overflow(box, block.width, block.height, len(block.lines), size * block.scale, word)
