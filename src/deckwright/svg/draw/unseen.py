"""Judges whether an element that has a fault would show on the card. If not, the fault does not matter."""

import copy
from collections.abc import Iterator
from dataclasses import replace
from xml.etree.ElementTree import Element

from deckwright.display.face import Item
from deckwright.findings import Problem
from deckwright.geometry import Box, Matrix, compose, extent, magnification, translation, union
from deckwright.svg.draw import text_items
from deckwright.svg.draw.context import DrawContext
from deckwright.svg.draw.draw_log import DrawLog
from deckwright.svg.parse import values
from deckwright.svg.parse.cascade import StyledElement
from deckwright.svg.parse.properties import NOT_DRAWN, SHAPES, TEXTS
from deckwright.svg.parse.svg_document import href
from deckwright.svg.parse.values import BadValue, NeedsBitmap
from deckwright.svg.text.content import ICON

_TEXT_PARTS = ("tspan", "textPath", "flowPara", "flowSpan", "flowDiv", "flowRegion")
_FILTER_REGION = {"x": "-10%", "y": "-10%", "width": "120%", "height": "120%"}
_DEEPEST = 8  # levels of groups and clones that are looked into


def is_unseen(context: DrawContext, element: Element, node: StyledElement, ctm: Matrix) -> bool:
    """`ctm` includes the element's own transform. In doubt, it is seen."""
    try:
        return not any(box.overlap(context.window) for box in _reach(context, element, node, ctm, _DEEPEST))
    except (Problem, BadValue, NeedsBitmap):
        return False


def lie_outside(items: tuple[Item, ...], ctm: Matrix, window: Box) -> bool:
    box = union(item.bounds for item in items)
    return bool(box and not box.transformed(ctm).overlap(window))


def _reach(
    context: DrawContext, element: Element, node: StyledElement, ctm: Matrix, depth: int
) -> Iterator[Box]:
    """Generous boxes around all that the element may paint."""
    boxes = _unfiltered_reach(context, element, node, ctm, depth)
    if not node.filter:
        yield from boxes
    elif box := union(list(boxes)):
        yield _filter_reach(context, node, box, ctm)


def _filter_reach(context: DrawContext, node: StyledElement, box: Box, ctm: Matrix) -> Box:
    """A filter may move what it is given anywhere within its region."""
    reference = values.url(node.get("filter", ""))
    if not reference or (source := context.document.get(reference[0])) is None:
        return context.window
    region = {name: source.get(name, usual) for name, usual in _FILTER_REGION.items()}
    if source.get("filterUnits") == "userSpaceOnUse":
        x, y, width, height = (node.style.length(name, text) for name, text in region.items())
        return Box(x, y, x + width, y + height).transformed(ctm)
    x, y, width, height = (values.length(name, text, 1.0) for name, text in region.items())
    return box.grown(max(box.width, box.height) * max(-x, -y, x + width - 1, y + height - 1, 0.0))


def _unfiltered_reach(
    context: DrawContext, element: Element, node: StyledElement, ctm: Matrix, depth: int
) -> Iterator[Box]:
    if node.style.hidden and not any(part.get("visibility") == "visible" for part in element.iter()):
        return
    if node.tag in TEXTS:
        if not _is_blank(element) and (box := _text_reach(context, element, node, ctm)):
            yield box.transformed(ctm)
    elif node.tag in SHAPES:
        if box := extent(context.shared.outlines.of(node)):
            width = node.style.length("stroke-width", node.style.get("stroke-width", "1"))
            yield box.grown(2 * width).transformed(ctm)
    elif node.tag == "foreignObject" and not len(element) and not (element.text or "").strip():
        return
    elif node.tag in ("image", "foreignObject") and {"width", "height"} <= node.attributes.keys():
        yield node.box().transformed(ctm)
    elif node.tag in ("g", "a", "use") and depth:
        children = [child for child in element if child.tag not in NOT_DRAWN and child.tag[0] != "{"]
        if node.tag == "use":
            children = [context.document.find((href(element) or "").removeprefix("#"), "href")]
            ctm = compose(ctm, translation(node.length("x"), node.length("y")))
        for child in children:
            if (inner := context.cascade.styled(child, node.style)).displayed:
                left = min(depth - 1, 2) if node.tag == "use" else depth - 1
                yield from _reach(context, child, inner, compose(ctm, inner.matrix), left)
    else:
        yield context.window


def _is_blank(text: Element) -> bool:
    parts = [part for child in text if child.tag != "flowRegion" for part in child.iter()]
    plain = all(part.tag in _TEXT_PARTS and ICON not in part.attrib for part in parts)
    return plain and not "".join(text.itertext()).strip()


def _text_reach(context: DrawContext, text: Element, node: StyledElement, ctm: Matrix) -> Box | None:
    """Sets the text in a font that exists, and leaves room for a wider one."""
    stand_in = copy.deepcopy(text)
    for part in stand_in.iter():
        part.attrib.update({"font-family": "serif", "rotate": "0"})
        part.text, part.tail = (_in_ascii(words or "") for words in (part.text, part.tail))
    aside = replace(context, log=DrawLog(context.log.project), texts=[])
    items = text_items.draw_text(aside, stand_in, context.cascade.styled(stand_in, node.parent), ctm)
    if not (box := union(item.bounds for item in items)):
        return None
    size = max(printed.size for printed in aside.texts) / magnification(ctm) if aside.texts else 0.0
    across, down = box.width / 3, size / 2
    return Box(box.left - across, box.top - down, box.right + across, box.bottom + down)


def _in_ascii(words: str) -> str:
    return "".join(letter if letter.isascii() else "M" for letter in words)
