"""Turns a `clip-path` into one outline."""

import itertools
from xml.etree.ElementTree import Element

from deckwright.display.face import Clip, Item, Shape, leaves
from deckwright.geometry import IDENTITY, Matrix, Outline, compose, extent, transformed, translation, union
from deckwright.svg.draw import text_items
from deckwright.svg.draw.context import DrawContext
from deckwright.svg.draw.paints import even_odd
from deckwright.svg.parse import values
from deckwright.svg.parse.cascade import StyledElement
from deckwright.svg.parse.properties import SHAPES
from deckwright.svg.parse.svg_document import href
from deckwright.svg.parse.values import BadValue, NeedsBitmap

_NOTHING: Outline = (("M", (0.0, 0.0)), ("L", (0.0, 0.0)), ("Z", ()))


def clip(context: DrawContext, node: StyledElement, items: tuple[Item, ...]) -> Clip:
    """The clip of `node`, whose content is `items`."""
    reference = values.url(node.clip_path or "")
    if not reference:
        raise values.bad("clip-path", node.clip_path or "", "url(#id), naming a <clipPath>")
    element = context.document.find(reference[0], "clip-path")
    if element.tag != "clipPath":
        raise BadValue(f"`{reference[0]}` is not a <clipPath>", "put the shape inside one, and name that")
    own = context.cascade.styled(element, context.style_around(element, node.style))
    matrix = own.matrix
    if own.get("clipPathUnits") == "objectBoundingBox":
        box = union(
            extent(transformed(leaf.outline, at))
            if isinstance(leaf, Shape)
            else leaf.bounds and leaf.bounds.transformed(at)
            for leaf, at in leaves(items)
        )
        matrix = compose(matrix, values.unit_square(box)) if box else matrix
    parts = tuple(filter(None, (_part(context, child, own, matrix) for child in element)))
    if own.clip_path:
        raise NeedsBitmap("a clip path within a clip path")
    if len(parts) < 2:
        return parts[0] if parts else Clip(_NOTHING)
    clips = context.shared.clips
    return clips.get(parts) or clips.setdefault(parts, _joined(parts))


def _joined(parts: tuple[Clip, ...]) -> Clip:
    boxes = [box for part in parts if (box := extent(part.outline))]
    rules = {part.even_odd for part in parts}
    if len(rules) > 1 or any(a.overlap(b) for a, b in itertools.combinations(boxes, 2)):
        raise NeedsBitmap("a clip path of overlapping shapes")
    return Clip(tuple(segment for part in parts for segment in part.outline), rules.pop())


def _part(context: DrawContext, element: Element, parent: StyledElement, matrix: Matrix) -> Clip | None:
    node = context.cascade.styled(element, parent.style)
    matrix = compose(matrix, node.matrix)
    if not node.displayed or node.style.hidden:
        return None
    if node.clip_path:
        raise NeedsBitmap("a clip path within a clip path")
    if node.tag == "use" and parent.tag != "use":
        target = context.document.find((href(element) or "").removeprefix("#"), "href")
        return _part(context, target, node, compose(matrix, translation(node.length("x"), node.length("y"))))
    if node.tag in ("g", "use", "image"):
        raise BadValue(f"a <clipPath> cannot hold this <{node.tag}>", "give it shapes or text directly")
    if node.tag == "text":
        return Clip(transformed(text_items.text_outline(context, element, node), matrix))
    if node.tag not in SHAPES or not (outline := context.shared.outlines.of(node)):
        return None
    clips = context.shared.clips
    if (node, matrix) not in clips:
        outline = outline if matrix == IDENTITY else transformed(outline, matrix)
        clips[node, matrix] = Clip(outline, even_odd(node.style, "clip-rule"))
    return clips[node, matrix]
