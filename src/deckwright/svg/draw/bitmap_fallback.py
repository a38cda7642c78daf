"""Turns SVG that cannot stay vector into a bitmap, with resvg, and judges whether vectors are faithful.

resvg is given only a copy in which our own text and pictures are already drawn, so it uses the
same fonts as the rest of the card and can read no file.
"""

import base64
import io
import re
from collections.abc import Mapping
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import resvg_py
from PIL import Image, ImageChops
from PIL.PngImagePlugin import PngImageFile

from deckwright import limits
from deckwright.display import png_encoder
from deckwright.display.bitmaps import Bitmap
from deckwright.display.face import Group, Item, Picture
from deckwright.display.raster import Rasteriser
from deckwright.display.to_svg import NAMESPACES, SvgWriter, matrix_text, path_data
from deckwright.findings import Location, note
from deckwright.geometry import Box, Matrix, compose, inverse, scaling
from deckwright.svg.draw import filters, text_items
from deckwright.svg.draw.context import DrawContext
from deckwright.svg.draw.draw_log import digest_of
from deckwright.svg.draw.image_items import draw_image, linked_art
from deckwright.svg.draw.paints import check_server
from deckwright.svg.parse import values
from deckwright.svg.parse.cascade import InheritedStyle, StyledElement
from deckwright.svg.parse.properties import NOT_DRAWN, SHAPES
from deckwright.svg.parse.svg_document import href
from deckwright.svg.parse.values import BadValue, NeedsBitmap
from deckwright.units import DPI, INCH

_EFFECTS = ("id", "transform", "transform-origin", "opacity", "clip-path", "mask", "filter", "display")
_CSS_ONLY = ("mix-blend-mode", "isolation")
_FILTER_PICTURE = 5 * DPI  # pixels along a picture that a filter reads: enough for a large card
_INKS = re.compile(r"\s*icc-color\([^)]*\)")  # resvg would drop the colour before them too
_REFERENCE = re.compile(r"""url\(\s*["']?#([^"')\s]+)""")


def rasterise_element(
    context: DrawContext, element: Element, node: StyledElement, ctm: Matrix, cause: str
) -> tuple[Item, ...]:
    """One element of a layout, on the pixel grid of the card's own bitmaps."""
    area = context.area
    assert area
    copier = _Copier(context, strict=True)
    around = Element("g", _attributes(node.parent.properties))
    around.append(copy := copier.copy(element, node.parent, ctm))
    copy.attrib.pop("style", None)  # it blends with the card, which resvg does not see
    pixels = round(area.width * DPI / INCH), round(area.height * DPI / INCH)
    grid = values.fit(area, Box(0, 0, *pixels), "none")
    to_pixels, sources = compose(grid, ctm), (Group(tuple(copier.images), grid),)
    source = copier.document(around, node.parent, ctm, to_pixels, pixels)
    bitmaps, key = context.shared.bitmaps, digest_of(source.encode())
    if key not in bitmaps:
        bitmaps[key] = _cropped(source)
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
    copier = _Copier(context, strict=False)
    root = context.document.root
    ctm = compose(scaling(INCH / DPI), matrix)
    effects = {name: value for name, value in root.items() if name in _EFFECTS}
    around = Element("g", _attributes({**effects, **style.properties}))
    copier.mend_filter(around, style, ctm, context.document.where)
    around.extend([copier.copy(child, style, ctm) for child in root if child.tag[0] != "{"])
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


def _cropped(source: str) -> tuple[Bitmap, Box] | None:
    image = _resvg(source)
    box = image.getchannel("A").getbbox()
    return (Bitmap.from_image(image.crop(box)), Box(*box)) if box else None


def _resvg(source: str) -> Image.Image:
    try:
        data = resvg_py.svg_to_bytes(source, skip_system_fonts=True, dpi=96, languages=["en"])
    except BaseException as fault:
        if isinstance(fault, KeyboardInterrupt | SystemExit):
            raise
        # A panic in resvg arrives as a BaseException of no importable class.
        raise BadValue(f"this cannot be drawn: {fault}", "export it as a PNG, and place that") from fault
    return PngImageFile(io.BytesIO(data)).convert("RGBA")


def _attributes(given: Mapping[str, str]) -> dict[str, str]:
    kept = {
        name: _INKS.sub("", value)
        for name, value in given.items()
        if name[0] not in "_{" and name not in _CSS_ONLY
    }
    style = ";".join(f"{name}:{given[name]}" for name in _CSS_ONLY if name in given)
    return kept | ({"style": style} if style else {})


class _Copier:
    """Copies elements for resvg, with their text and pictures already drawn."""

    def __init__(self, context: DrawContext, strict: bool) -> None:
        self._context = context
        self._strict = strict  # whether a reference to nothing is an error
        self._writer = SvgWriter("deckwright-")
        self.images: list[Item] = []  # those copied so far, in points
        self._filters: dict[str, Element] = {}  # mended, each for one transform

    def document(
        self, body: Element, style: InheritedStyle, ctm: Matrix, matrix: Matrix, pixels: tuple[int, int]
    ) -> str:
        """`body` with all that it refers to, and nothing else, so that equal parts give equal text."""
        document = self._context.document
        plain = document.cascade.in_viewport(document.cascade.initial, style.viewport)
        pending, defs = [body], Element("defs")
        present = {element.get("id") for element in body.iter()}
        while pending:
            for element in pending.pop().iter():
                names = _REFERENCE.findall(" ".join(element.attrib.values()))
                for name in (*names, element.get("href", "").partition("#")[2]):
                    wanted = name and name not in present and not name.startswith("deckwright-")
                    if name in self._filters and name not in present:
                        defs.append(self._filters[name])
                        present.add(name)
                        pending.append(self._filters[name])
                    elif wanted and (self._strict or document.get(name) is not None):
                        defs.append(copy := self.copy(document.find(name, "url()"), plain, ctm))
                        present.update(inner.get("id") for inner in copy.iter())
                        pending.append(copy)
        width, height = style.viewport
        # The inner <svg> gives percentages their meaning.
        return (
            f'<svg {NAMESPACES} width="{pixels[0]}" height="{pixels[1]}">'
            f'<g transform="{matrix_text(matrix)}">'
            f'<svg width="{width}" height="{height}" overflow="visible">{self._writer.defs()}'
            f"{ElementTree.tostring(defs, 'unicode')}{ElementTree.tostring(body, 'unicode')}</svg></g></svg>"
        )

    def copy(
        self, element: Element, style: InheritedStyle, ctm: Matrix, parent: str = "", depth: int = 0
    ) -> Element:
        if depth > limits.NESTING:
            raise BadValue(f"elements are nested more than {limits.NESTING} deep", "ungroup some of them")
        try:
            node = self._context.cascade.styled(element, style)
        except BadValue:
            node = self._context.cascade.styled(Element(element.tag), style)  # resvg passes over it
        if not node.displayed and node.tag not in NOT_DRAWN:
            return Element("g", id=element.get("id", ""), display="none")
        ctm = compose(ctm, node.matrix)
        if node.tag in ("text", "flowRoot", "image"):
            drawn = self._drawn(element, node, ctm, parent == "clipPath")
            self.mend_filter(drawn, style, ctm, node.where, depth)
            return drawn
        if node.tag in (*SHAPES, "use") and node.style.refers:
            for use in ("fill", "stroke"):
                for name in _REFERENCE.findall(node.style.get(use, "")):
                    check_server(self._context.document.get(name), node.where)
        copy = Element(node.tag, _attributes(element.attrib))
        self.mend_filter(copy, style, ctm, node.where, depth)
        copy.attrib.pop("href", None)
        if link := href(element):
            if link.startswith("#"):
                copy.set("href", link)
            elif node.tag == "feImage":
                copy.set("href", self._as_png(element, node))
            elif node.tag != "a":
                raise BadValue(f"<{node.tag}> cannot refer to another file", "place other files with <image>")
        kept = (child for child in element if child.tag[0] != "{" and child.tag not in ("style", "script"))
        placed = len(self.images)
        copy.extend([self.copy(child, node.style, ctm, node.tag, depth + 1) for child in kept])
        if node.tag not in ("g", "a"):
            del self.images[placed:]  # `ctm` does not say how large a pattern or a symbol draws them
        return copy

    def mend_filter(
        self, copy: Element, style: InheritedStyle, ctm: Matrix, where: Location | None, depth: int = 0
    ) -> None:
        """Point the copy at filters of its own, since how one is drawn depends on the transform."""
        matrix = compose(scaling(DPI / INCH), ctm)
        pose = "_".join(f"{value:.4f}" for value in matrix[:4])
        for name in _REFERENCE.findall(copy.get("filter", "")):
            source = self._context.document.get(name)
            if source is None or source.tag != "filter" or not len(source):
                continue
            own = f"deckwright-{pose}-{name}"
            if own not in self._filters:
                self._filters[own] = mended = self.copy(source, style, ctm, depth=depth + 1)
                mended.set("id", own)
                inkscape = filters.from_inkscape(source, self._context.document.root)
                filters.mend(mended, matrix, inkscape, where)
            pattern = rf"#{re.escape(name)}(?=[\"')\s])"
            copy.set("filter", f"#{own}".join(re.split(pattern, copy.attrib["filter"])))

    def _as_png(self, element: Element, node: StyledElement) -> str:
        art = linked_art(self._context, element, node)
        scale = _FILTER_PICTURE / max(art.size)
        box = Box(0.0, 0.0, *(max(round(side * scale), 1) for side in art.size))
        item = art.placed(box, "none", scaling(INCH / DPI), None, self._context.log, node.where)
        image = Rasteriser().items([item], box, (int(box.width), int(box.height)), alpha=True)
        return f"data:image/png;base64,{base64.b64encode(png_encoder.encode(image)).decode()}"

    def _drawn(self, element: Element, node: StyledElement, ctm: Matrix, as_outline: bool) -> Element:
        context = self._context
        if node.tag == "image":
            items = draw_image(context, element, node, ctm)
            self.images.append(Group(items, ctm))
        else:
            blocks = len(context.texts)
            try:
                items = text_items.draw_text(context, element, node, ctm)
            except NeedsBitmap:
                as_outline = True
            del context.texts[blocks:]
            if as_outline:
                outline = path_data(text_items.text_outline(context, element, node))
                return Element("path", _attributes(node.attributes) | {"d": outline})
        effects = {name: value for name, value in element.items() if name in (*_EFFECTS, *_CSS_ONLY)}
        # What is drawn already has its paint, and must inherit none.
        fresh = (
            'stroke="none" fill-opacity="1" stroke-opacity="1" fill-rule="nonzero" stroke-dasharray="none"'
        )
        markup = self._writer.items(items).replace("xlink:href", "href")
        group = Element("g", _attributes(effects))
        group.append(ElementTree.fromstring(f"<g {fresh}>{markup}</g>"))
        return group
