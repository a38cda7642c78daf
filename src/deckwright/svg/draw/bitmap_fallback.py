"""Turns SVG that cannot stay vector into a bitmap, with resvg, and judges whether vectors are faithful."""

import io
from xml.etree.ElementTree import Element

from PIL import Image, ImageChops
from PIL.PngImagePlugin import PngImageFile

from deckwright.display.bitmaps import Bitmap
from deckwright.display.face import Group, Item, Picture
from deckwright.display.raster import Rasteriser
from deckwright.findings import note
from deckwright.geometry import Box, Matrix, compose, inverse, scaling
from deckwright.svg.draw.context import DrawContext
from deckwright.svg.draw.draw_log import digest_of
from deckwright.svg.draw.resvg_input import Copier, run_resvg
from deckwright.svg.parse import values
from deckwright.svg.parse.cascade import InheritedStyle, StyledElement
from deckwright.units import DPI, INCH


def rasterise_element(
    context: DrawContext, element: Element, node: StyledElement, ctm: Matrix, cause: str
) -> tuple[Item, ...]:
    """One element of a layout, on the pixel grid of the card's own bitmaps."""
    area = context.window
    pixels = round(area.width * DPI / INCH), round(area.height * DPI / INCH)
    grid = values.fit(area, Box(0, 0, *pixels), "none")
    copier = Copier(context, grid)
    around = copier.element(element, node.parent, ctm)
    to_pixels, sources = compose(grid, ctm), (Group(tuple(copier.images), grid),)
    source = copier.document(around, node.parent, ctm, to_pixels, pixels)
    bitmaps, key = context.shared.bitmaps, digest_of(source.encode())
    if key not in bitmaps:
        bitmaps[key] = _cropped(source, context, sources)
    summary = f"this <{node.tag}> uses {cause}, so it is drawn as a bitmap at {DPI} dpi"
    context.log.findings.append(
        note("rasterised", summary, node.where, "to keep it vector, draw it with plain shapes")
    )
    if not (drawn := bitmaps[key]):
        return ()
    return (Group((Picture(*drawn, node.where, sources),), inverse(to_pixels), blend=node.blend),)


def rasterise_art(
    context: DrawContext, style: InheritedStyle, matrix: Matrix, pixels: tuple[int, int]
) -> tuple[Image.Image, Item]:
    """A whole art file, and the images that it places. `matrix` leads from its viewBox to pixels."""
    copier = Copier(context, scaling(DPI / INCH))
    ctm = compose(scaling(INCH / DPI), matrix)
    around = copier.root(style, ctm)
    sources = Group(tuple(copier.images), scaling(DPI / INCH))
    return _resvg(copier.document(around, style, ctm, matrix, pixels)), sources


def agree(reference: Image.Image, items: tuple[Item, ...], box: Box) -> bool:
    """Whether the items look like the reference, but for how two renderers smooth an edge."""
    ours = Rasteriser().items(items, box, reference.size, alpha=True)
    softened = (image.convert("RGBa").reduce(4) for image in (ours, reference))
    red, green, blue, alpha = ImageChops.difference(*softened).split()
    counts = ImageChops.lighter(ImageChops.lighter(red, green), ImageChops.lighter(blue, alpha)).histogram()
    return (
        not any(counts[96:])
        and sum(counts[40:]) <= 0.01 * sum(counts)
        and sum(counts[12:]) <= 0.4 * sum(counts)
    )


def _cropped(source: str, context: DrawContext, sources: tuple[Item, ...]) -> tuple[Bitmap, Box] | None:
    image = _resvg(source)
    box = image.getchannel("A").getbbox()
    return (context.shared.bitmap(image.crop(box), sources), Box(*box)) if box else None


def _resvg(source: str) -> Image.Image:
    return PngImageFile(io.BytesIO(run_resvg(source))).convert("RGBA")
