"""Copies SVG for resvg, and runs it.

resvg is given only a copy in which our own text and pictures are already drawn, so it uses the
same fonts as the rest of the card and can read no file.
"""

import base64
import contextlib
import re
from collections.abc import Mapping
from typing import NamedTuple
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import resvg_py

from deckwright import limits
from deckwright.display import png_encoder
from deckwright.display.face import Group, Item
from deckwright.display.raster import Rasteriser
from deckwright.display.to_svg import NAMESPACES, SvgWriter, matrix_text, path_data
from deckwright.findings import Location, Problem
from deckwright.geometry import IDENTITY, Box, Matrix, compose, extent, scaling, translation
from deckwright.svg.draw import filters, patterns, text_items, unseen
from deckwright.svg.draw.context import TOO_DEEP, TOO_MANY, DrawContext, DrawingTooLarge
from deckwright.svg.draw.draw_log import digest_of
from deckwright.svg.draw.image_items import draw_image, linked_art
from deckwright.svg.draw.paints import check_server
from deckwright.svg.parse.cascade import InheritedStyle, StyledElement
from deckwright.svg.parse.properties import NOT_DRAWN, SHAPES, TEXTS
from deckwright.svg.parse.svg_document import chosen, href
from deckwright.svg.parse.svg_lint import cannot_draw
from deckwright.svg.parse.values import BadValue, NeedsBitmap
from deckwright.units import DPI, INCH

_EFFECTS = ("id", "transform", "transform-origin", "opacity", "clip-path", "mask", "filter", "display")
_CSS_ONLY = ("mix-blend-mode", "isolation")
_FILTER_PICTURE = 5 * DPI  # pixels along a picture that a filter reads: enough for a large card
_INKS = re.compile(r"\s*icc-color\([^)]*\)")  # resvg would drop the colour before them too
_REFERENCE = re.compile(r"""url\(\s*["']?#([^"')\s]+)""")


def run_resvg(source: str) -> bytes:
    """Gives a PNG file."""
    try:
        data = resvg_py.svg_to_bytes(source, skip_system_fonts=True, dpi=96, languages=["en"])
    except BaseException as fault:
        if isinstance(fault, KeyboardInterrupt | SystemExit):
            raise
        # A panic in resvg arrives as a BaseException of no importable class.
        raise BadValue(f"this cannot be drawn: {fault}", "export it as a PNG, and place that") from fault
    return bytes(data)


def _attributes(given: Mapping[str, str]) -> dict[str, str]:
    kept = {
        name: _INKS.sub("", value)
        for name, value in given.items()
        if name[0] not in "_{" and name not in _CSS_ONLY
    }
    style = ";".join(f"{name}:{given[name]}" for name in _CSS_ONLY if name in given)
    return kept | ({"style": style} if style else {})


class _Place(NamedTuple):
    """Where in the tree an element is copied."""

    style: InheritedStyle
    ctm: Matrix
    parent: str = ""
    depth: int = 0
    on_card: bool = False  # whether it is drawn just here, under `ctm`, and is not part of a definition
    filtered: bool = False  # whether a filter around it could move it


class Copier:
    """Copies elements for resvg. `grid` leads from points to its pixels."""

    def __init__(self, context: DrawContext, grid: Matrix) -> None:
        self._context, self._grid = context, grid
        self._writer = SvgWriter("deckwright-")
        self.images: list[Item] = []  # those copied so far, in points
        self._made: dict[str, Element] = {}  # filters and patterns that are mended, each for one transform
        self._count = 0

    def element(self, element: Element, style: InheritedStyle, ctm: Matrix) -> Element:
        """One element of a layout."""
        around = Element("g", _attributes(style.properties))
        around.append(copy := self._copy(element, _Place(style, ctm, on_card=True)))
        copy.attrib.pop("style", None)  # it blends with the card, which resvg does not see
        return around

    def root(self, style: InheritedStyle, ctm: Matrix) -> Element:
        """All of an art file."""
        root = self._context.document.root
        effects = {name: value for name, value in root.items() if name in _EFFECTS}
        around = Element("g", _attributes({**effects, **style.properties}))
        place = _Place(style, ctm, on_card="transform" not in effects, filtered="filter" in effects)
        self._mend_filter(around, place, self._context.document.where)
        around.extend(self._children(root, place))
        return around

    def document(
        self, body: Element, style: InheritedStyle, ctm: Matrix, matrix: Matrix, pixels: tuple[int, int]
    ) -> str:
        """`body` with all that it refers to, and nothing else, so that equal parts give equal text."""
        document = self._context.document
        pending, defs = [body], Element("defs")
        present = {element.get("id") for element in body.iter()}
        while pending:
            for element in pending.pop().iter():
                names = _REFERENCE.findall(" ".join(element.attrib.values()))
                for name in (*names, element.get("href", "").partition("#")[2]):
                    wanted = name and name not in present and not name.startswith("deckwright-")
                    if name in self._made and name not in present:
                        defs.append(self._made[name])
                        present.add(name)
                        pending.append(self._made[name])
                    elif wanted and (self._context.in_layout or document.get(name) is not None):
                        defs.append(copy := self._definition(document.find(name, "url()"), style, ctm))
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

    def _definition(self, element: Element, user: InheritedStyle, ctm: Matrix) -> Element:
        style = self._context.style_around(element, user)
        around = Element("g", _attributes(style.properties))
        around.append(self._copy(element, _Place(style, ctm)))
        return around

    def _children(self, element: Element, place: _Place) -> list[Element]:
        """Definitions are left out, and are copied only if something refers to them."""
        kept = [child for child in element if child.tag[0] != "{" and child.tag not in NOT_DRAWN]
        if element.tag == "switch":
            kept = chosen(element)
        return [self._copy(child, place) for child in kept]

    def _copy(self, element: Element, place: _Place) -> Element:
        self._count += 1
        if self._count > limits.SVG_ELEMENTS:
            raise DrawingTooLarge(TOO_MANY)
        if place.depth > limits.NESTING:
            raise DrawingTooLarge(TOO_DEEP)
        try:
            node = self._context.cascade.styled(element, place.style)
        except BadValue:
            node = self._context.cascade.styled(Element(element.tag), place.style)  # resvg passes over it
        if (not node.displayed and node.tag not in NOT_DRAWN) or (place.on_card and node.opacity == 0):
            return Element("g", id="" if place.on_card else element.get("id", ""), display="none")
        place = place._replace(ctm=compose(place.ctm, node.matrix))
        findings, known = self._context.log.findings, len(self._context.log.findings)
        may_be_unseen = place.on_card and not place.filtered
        try:
            copy = (
                self._drawn(element, node, place)
                if node.tag in (*TEXTS, "image")
                else self._plain(element, node, place)
            )
            self._mend_filter(copy, place, node.where)
        except (Problem, BadValue):
            if may_be_unseen and unseen.is_unseen(self._context, element, node, place.ctm):
                return Element("g")
            raise
        if (
            may_be_unseen
            and len(findings) > known
            and unseen.is_unseen(self._context, element, node, place.ctm)
        ):
            del findings[known:]
        if place.on_card:
            copy.attrib.pop("id", None)  # it is fit for this place only
        return copy

    def _plain(self, element: Element, node: StyledElement, place: _Place) -> Element:
        if node.tag == "foreignObject":
            raise Problem(cannot_draw(node.tag, node.where))
        copy = Element(node.tag, _attributes(element.attrib))
        if node.tag in (*SHAPES, "use") and node.style.refers:
            self._mend_paints(copy, node, place)
        groups = node.tag in ("g", "a", "switch", "use")
        inside = _Place(
            node.style,
            place.ctm,
            node.tag,
            place.depth + 1,
            place.on_card and groups,
            place.filtered or bool(node.filter),
        )
        copy.attrib.pop("href", None)
        if link := href(element):
            original = self._context.document.get(link[1:]) if link.startswith("#") else None
            if (
                node.tag == "use"
                and place.on_card
                and original is not None
                and original.tag not in ("symbol", "svg")
            ):
                return self._clone(copy, node, original, inside)
            if link.startswith("#"):
                copy.set("href", link)
            elif node.tag == "feImage":
                copy.set("href", self._as_png(element, node))
            elif node.tag != "a":
                raise BadValue(f"<{node.tag}> cannot refer to another file", "place other files with <image>")
        placed = len(self.images)
        copy.extend(self._children(element, inside))
        if not groups:
            del self.images[placed:]  # `ctm` does not say how large a pattern or a symbol draws them
        return copy

    def _clone(self, use: Element, node: StyledElement, original: Element, inside: _Place) -> Element:
        """A `<use>` written out, since text, filters and patterns depend on their style and transform."""
        shift = translation(node.length("x"), node.length("y"))
        use.tag = "g"
        use.set("transform", matrix_text(compose(node.matrix, shift)))
        use.attrib.pop("transform-origin", None)
        use.append(self._copy(original, inside._replace(ctm=compose(inside.ctm, shift))))
        return use

    def _mend_paints(self, copy: Element, node: StyledElement, place: _Place) -> None:
        for use in ("fill", "stroke"):
            for name in _REFERENCE.findall(node.style.get(use, "")):
                check_server(server := self._context.document.get(name), node.where)
                if server is not None and server.tag == "pattern" and node.tag in SHAPES and place.on_card:
                    with contextlib.suppress(BadValue):  # resvg passes over it, or meets it again
                        copy.set(use, f"url(#{self._tiled(server, node, place.ctm) or name})")

    def _tiled(self, pattern: Element, node: StyledElement, ctm: Matrix) -> str | None:
        """The id of a pattern that paints this shape with every tile in its place."""
        context, style, to_pixels = self._context, node.style, compose(self._grid, ctm)
        if not (box := extent(context.shared.outlines.of(node))):
            return None
        stroke = style.length("stroke-width", style.get("stroke-width", "1")) * (
            style.get("stroke", "none") != "none"
        )
        canvas = context.window.transformed(self._grid)
        # There is room for mitres, and for what a filter draws in from beyond the edge.
        region = box.grown(2 * stroke).transformed(to_pixels).grown(2).overlap(canvas.grown(DPI / 2))
        if not (
            planned := region and patterns.plan(pattern, context.document, style, box, to_pixels, region)
        ):
            return None
        tiling, tile = planned
        placed = len(self.images)
        source = self.document(tile, style, ctm, IDENTITY, tiling.size)
        del self.images[placed:]
        key, name = (digest_of(source.encode()), tiling), f"deckwright-tiles-{len(self._made)}"
        if key not in context.shared.tilings:
            context.shared.tilings[key] = tiling.laid(run_resvg(source))
        self._made[name] = tiling.as_pattern(name, context.shared.tilings[key], to_pixels)
        return name

    def _mend_filter(self, copy: Element, place: _Place, where: Location | None) -> None:
        """Point the copy at filters of its own, since how one is drawn depends on the transform."""
        matrix = compose(scaling(DPI / INCH), place.ctm)
        pose = "_".join(f"{value:.4f}" for value in matrix[:4])
        for name in _REFERENCE.findall(copy.get("filter", "")):
            source = self._context.document.get(name)
            if source is None or source.tag != "filter" or not len(source):
                continue
            own = f"deckwright-{pose}-{name}"
            if own not in self._made:
                mended = self._copy(source, _Place(place.style, place.ctm, depth=place.depth + 1))
                mended.set("id", own)
                inkscape = filters.from_inkscape(source, self._context.document.root)
                filters.mend(mended, matrix, inkscape, where)
                self._made[own] = mended
            pattern = rf"#{re.escape(name)}(?=[\"')\s])"
            copy.set("filter", f"#{own}".join(re.split(pattern, copy.attrib["filter"])))

    def _as_png(self, element: Element, node: StyledElement) -> str:
        art = linked_art(self._context, element, node)
        scale = _FILTER_PICTURE / max(art.size)
        box = Box(0.0, 0.0, *(max(round(side * scale), 1) for side in art.size))
        item = art.placed(box, "none", scaling(INCH / DPI), None, self._context.log, node.where)
        image = Rasteriser().items([item], box, (int(box.width), int(box.height)), alpha=True)
        return f"data:image/png;base64,{base64.b64encode(png_encoder.encode(image)).decode()}"

    def _drawn(self, element: Element, node: StyledElement, place: _Place) -> Element:
        context, ctm, as_outline = self._context, place.ctm, place.parent == "clipPath"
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
