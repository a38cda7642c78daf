"""Turns a document's elements into items."""

from collections.abc import Iterable, Sequence
from xml.etree.ElementTree import Element

from deckwright import limits
from deckwright.display.face import Clip, Group, Item
from deckwright.findings import Location, Problem, error
from deckwright.geometry import IDENTITY, Box, Matrix, compose, extent, magnification, translation
from deckwright.svg.draft_marks import TOO_LONG, overflow_mark
from deckwright.svg.draw import clipping, text_items, unseen
from deckwright.svg.draw.bitmap_fallback import rasterise_element
from deckwright.svg.draw.context import TOO_DEEP, TOO_MANY, DrawContext, DrawingTooLarge
from deckwright.svg.draw.image_items import draw_image
from deckwright.svg.draw.paints import paints
from deckwright.svg.parse import svg_lint, values
from deckwright.svg.parse.cascade import InheritedStyle, StyledElement
from deckwright.svg.parse.line_marks import AT, location
from deckwright.svg.parse.properties import NOT_DRAWN, SHAPES, TEXTS
from deckwright.svg.parse.svg_document import chosen, href
from deckwright.svg.parse.values import BadValue, NeedsBitmap

_EMPTY = SHAPES | {"image", "use"}  # what lies inside these is never drawn
_MARKERS = ("marker-start", "marker-mid", "marker-end")


class Drawing:
    """Walks a document's elements, within the limits on their number and depth."""

    def __init__(self, context: DrawContext) -> None:
        self._context, self._document, self._log = context, context.document, context.log
        self._shared, self._cascade = context.shared, context.cascade
        self._count = self._depth = 0
        self._painted = False

    def root(self, node: StyledElement, view: Box, ctm: Matrix) -> tuple[Item, ...]:
        """A whole layout. Nothing is cut off at its edge: what lies beyond is bleed."""
        root, viewport = self._document.root, (view.width, view.height)
        self._log.findings += node.lint
        self._check_words(root.text, root)
        if node.plain and not (node.filter or node.mask):
            return self.children(root, self._cascade.in_viewport(node.style, viewport), ctm)
        group = Element("g", node.attributes)
        group.extend(root)
        return self.children([group], self._cascade.in_viewport(node.parent, viewport), ctm)

    def children(self, parent: Iterable[Element], style: InheritedStyle, ctm: Matrix) -> tuple[Item, ...]:
        """`ctm` leads from the parent's space to points on the card."""
        self._depth += 1
        if self._depth > limits.NESTING:
            raise DrawingTooLarge(TOO_DEEP)
        items: list[Item] = []
        try:
            for element in parent:
                self._count += 1
                if self._count > limits.SVG_ELEMENTS:
                    raise DrawingTooLarge(TOO_MANY)
                if element.tag not in NOT_DRAWN and element.tag[0] != "{":
                    items += self._guarded(element, style, ctm)
                    self._painted |= bool(items)
                    if len(element) and element.tag in _EMPTY and self._context.in_layout:
                        self._log.findings += svg_lint.check_inside(element, self._where(element))
                if (tail := element.tail) and not tail.isspace():
                    self._check_words(tail, element)
        finally:
            self._depth -= 1
        return tuple(items)

    def _where(self, element: Element) -> Location:
        return location(element.get(AT)) or self._document.where

    def _check_words(self, text: str | None, after: Element) -> None:
        if text and self._context.in_layout and not text.isspace():
            self._log.findings.append(svg_lint.loose_words(text, self._where(after)))

    def _guarded(self, element: Element, style: InheritedStyle, ctm: Matrix) -> tuple[Item, ...]:
        if not self._context.in_layout:
            return self._element(element, self._cascade.styled(element, style), ctm)
        try:
            node = self._cascade.styled(element, style)
            self._log.findings += node.lint
            try:
                return self._shared.whole_shapes.get(node) or self._element(element, node, ctm)
            except NeedsBitmap as cause:
                return rasterise_element(self._context, element, node, ctm, str(cause))
        except BadValue as fault:
            self._log.findings.append(error("bad-svg", str(fault), self._where(element), fault.hint))
        except Problem as problem:
            self._log.findings += problem.located(self._where(element))
        return ()

    def _element(self, element: Element, node: StyledElement, ctm: Matrix) -> tuple[Item, ...]:
        if not node.displayed or node.opacity == 0:
            return ()
        if node.matrix is not IDENTITY:
            ctm = compose(ctm, node.matrix)
            if magnification(ctm) < 1e-6:
                return ()
            if max(map(abs, ctm)) > values.LARGEST:
                raise values.bad("transform", node.get("transform", ""), "a smaller scale")
        backdrop = self._painted
        findings, known = self._log.findings, len(self._log.findings)
        try:
            items = self._content(element, node, ctm)
        except (Problem, BadValue):
            if unseen.is_unseen(self._context, element, node, ctm):
                return ()
            raise
        if (
            len(findings) > known
            and node.tag in TEXTS
            and unseen.lie_outside(items, ctm, self._context.window)
        ):
            del findings[known:]
        if backdrop and node.get("isolation") == "isolate" and _blends(items):
            raise NeedsBitmap("a blend mode in an isolated group")
        return self._with_effects(node, items)

    def _with_effects(self, node: StyledElement, items: tuple[Item, ...]) -> tuple[Item, ...]:
        if node.filter or node.mask:
            raise NeedsBitmap("a filter" if node.filter else "a mask")
        if node.blend != "normal" and not self._context.in_layout:
            raise NeedsBitmap("a blend mode")
        if items and not node.plain:
            clip = clipping.clip(self._context, node, items) if node.clip_path else None
            items = self._group(node, items, node.matrix, clip, node.opacity, node.blend)
        if (
            items
            and node.tag in SHAPES
            and self._context.in_layout
            and not (node.style.refers or node.clip_path)
        ):
            self._shared.whole_shapes[node] = items
        return items

    def _content(self, element: Element, node: StyledElement, ctm: Matrix) -> tuple[Item, ...]:
        tag = node.tag
        if tag in SHAPES:
            return self._shape(node)
        if tag in TEXTS:
            return text_items.draw_text(self._context, element, node, ctm)
        if tag == "image":
            return draw_image(self._context, element, node, ctm)
        if tag in ("g", "a"):
            self._check_words(element.text, element)
            return self.children(element, node.style, ctm)
        if tag == "use":
            return self._use(element, node, ctm)
        if tag == "svg":
            return self._viewport(element, node, node.box(*node.style.viewport), ctm)
        if tag == "switch":
            return self.children(chosen(element), node.style, ctm)
        if tag == TOO_LONG:
            return overflow_mark(node.box(), None, ctm, self._context.resources.fonts)
        raise Problem(svg_lint.cannot_draw(tag, node.where))

    def _shape(self, node: StyledElement) -> tuple[Item, ...]:
        style, outline = node.style, self._shared.outlines.of(node)
        if style.hidden:
            return ()
        paint = paints(style, self._document, lambda: extent(outline), self._shared.paints)
        shapes = self._shared.shapes
        if (node, paint) not in shapes:
            if any(style.get(name, "none") != "none" for name in _MARKERS):
                raise NeedsBitmap("a marker")
            if paint.stroke and node.get("vector-effect") == "non-scaling-stroke":
                summary = "a stroke that does not scale has no size in print"
                raise Problem(error("unsupported-svg", summary, node.where, "remove its `vector-effect`"))
            shapes[node, paint] = paint.shapes(outline)
        return shapes[node, paint]

    def _use(self, element: Element, node: StyledElement, ctm: Matrix) -> tuple[Item, ...]:
        target = self._document.find((href(element) or "").removeprefix("#"), "href")
        shift = translation(node.length("x"), node.length("y"))
        ctm = compose(ctm, shift)
        inner = self._cascade.styled(target, node.style)
        if target.tag == "symbol" or (target.tag == "svg" and "width" in node.attributes):
            own = inner.box(*node.style.viewport)
            width, height = node.length("width", own.width), node.length("height", own.height)
            port = Box(own.left, own.top, own.left + width, own.top + height)
            items = self._with_effects(inner, self._viewport(target, inner, port, ctm))
        else:
            items = self.children([target], node.style, ctm)
        if len(items) > 3:
            items = self._group(inner, items, shared=True)
        return self._group(node, items, shift) if items and shift != IDENTITY else items

    def _viewport(self, element: Element, node: StyledElement, port: Box, ctm: Matrix) -> tuple[Item, ...]:
        if min(port.width, port.height) < 1e-6:
            return ()
        view = values.view_box(node.get("viewBox", f"0 0 {port.width:f} {port.height:f}"))
        matrix = values.fit(view, port, node.get("preserveAspectRatio", "xMidYMid"))
        style = self._cascade.in_viewport(node.style, (view.width, view.height))
        items = self._group(node, self.children(element, style, compose(ctm, matrix)), matrix)
        spills = (bounds := items[0].bounds) and not port.contains(bounds, 1e-6)
        if spills and node.get("overflow") not in ("visible", "auto"):
            return self._group(node, items, clip=Clip(port.outline()))
        return items

    def _group(
        self,
        node: StyledElement,
        items: tuple[Item, ...],
        matrix: Matrix = IDENTITY,
        clip: Clip | None = None,
        opacity: float = 1.0,
        blend: str = "normal",
        shared: bool = False,
    ) -> tuple[Item, ...]:
        groups, parts = self._shared.groups, (items, matrix, clip, opacity, blend, shared)
        return groups.get((node, parts)) or groups.setdefault((node, parts), (Group(*parts),))


def _blends(items: Sequence[Item]) -> bool:
    return any(isinstance(it, Group) and (it.blend != "normal" or _blends(it.items)) for it in items)
