"""Turns an `<image>` element into an item."""

from xml.etree.ElementTree import Element

from deckwright.display.face import Item
from deckwright.geometry import Matrix
from deckwright.svg.draw.art import Art
from deckwright.svg.draw.context import DrawContext
from deckwright.svg.parse.cascade import StyledElement
from deckwright.svg.parse.crop import read_crop
from deckwright.svg.parse.svg_document import href


def linked_art(context: DrawContext, element: Element, node: StyledElement) -> Art:
    where = node.where or context.document.where
    return context.resources.linked(href(element) or "", context.document, where, context.ink, context.log)


def draw_image(context: DrawContext, element: Element, node: StyledElement, ctm: Matrix) -> tuple[Item, ...]:
    art = linked_art(context, element, node)
    width, height = art.size
    box = node.box(
        node.length("height", height) * width / height, node.length("width", width) * height / width
    )
    if node.style.hidden or not (box.width and box.height):
        return ()
    aspect = read_crop(node.attributes) or node.get("preserveAspectRatio", "xMidYMid")
    where = node.where or context.document.where
    return (art.placed(box, aspect, ctm, node.style.get("color"), context.log, where),)
