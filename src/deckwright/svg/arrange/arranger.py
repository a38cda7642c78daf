"""Finds a layout's columns, rows and texts of one size, and rewrites them in place before it is drawn."""

import copy
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple, cast
from xml.etree.ElementTree import Element

from deckwright import limits
from deckwright.findings import Finding, Location, Problem, error
from deckwright.geometry import Box, Matrix, compose, magnification, union
from deckwright.svg.arrange.parts import NO_LIMIT, StackedDrawing, StackedFrame, StackedText, StackPart
from deckwright.svg.arrange.stacks import Stack
from deckwright.svg.draft_marks import TOO_LONG
from deckwright.svg.draw import text_items
from deckwright.svg.draw.context import DrawContext, DrawingTooLarge
from deckwright.svg.draw.draw_log import DrawLog
from deckwright.svg.draw.elements import Drawing
from deckwright.svg.draw.image_items import linked_art
from deckwright.svg.parse import values
from deckwright.svg.parse.cascade import InheritedStyle, StyledElement
from deckwright.svg.parse.line_marks import AT, location
from deckwright.svg.parse.properties import NOT_DRAWN, STACKS, TEXTS
from deckwright.svg.parse.values import BadValue
from deckwright.svg.text.boxes import SCALE, least_scale
from deckwright.svg.text.overfull_field import overfull_field, text_of
from deckwright.units import INCH, Size

SAME_SIZE = "same-size"
_SIDES = ("x", "y", "width", "height")
_HOLDERS = ("g", "a", "svg", "switch", "defs", "symbol", "mask", "pattern")
_OFF_CARD = (
    2 * INCH
)  # how far a part may lie off the card before it has its place, and a bitmap still hold it


class FittedSize(NamedTuple):
    """The size at which a text with `same-size` fits, and the most and least that it may have, in points."""

    fitted: float
    full: float
    least: float
    where: Location


def needs_arranging(svg: str) -> bool:
    return SAME_SIZE in svg or any(f"<{tag}" in svg for tag in STACKS)


def arrange(
    context: DrawContext, root: StyledElement, view: Box, ctm: Matrix, sizes: Mapping[str, float]
) -> dict[str, FittedSize]:
    """`sizes` has the most, in points, for each name of `same-size`. Returns what each came to here."""
    arranger = _Arranger(context, sizes)
    style = context.cascade.in_viewport(root.style, (view.width, view.height))
    arranger.walk(context.document.root, style, compose(ctm, root.matrix))
    return arranger.fitted


class _Arranger:
    def __init__(self, context: DrawContext, sizes: Mapping[str, float], any_size: bool = False) -> None:
        self._context, self._sizes, self._any_size = context, sizes, any_size
        self._measurings = 0
        self.fitted: dict[str, FittedSize] = {}

    def walk(self, parent: Iterable[Element], style: InheritedStyle, ctm: Matrix) -> None:
        for element in parent:
            with suppress(Problem, BadValue):  # drawing will meet the fault too, and report it
                if element.tag in STACKS:
                    self._outermost(element, style, ctm)
                if element.tag in TEXTS and element.get(SAME_SIZE) and SCALE not in element.attrib:
                    self._lone_text(element, self._context.cascade.styled(element, style), ctm)
                elif element.tag in _HOLDERS and len(element):
                    self._holder(element, self._context.cascade.styled(element, style), ctm)

    def _holder(self, element: Element, node: StyledElement, ctm: Matrix) -> None:
        style, ctm = node.style, compose(ctm, node.matrix)
        if node.tag == "svg":
            port = node.box(*style.viewport)
            view = values.view_box(node.get("viewBox", f"0 0 {port.width:f} {port.height:f}"))
            ctm = compose(ctm, values.fit(view, port, node.get("preserveAspectRatio", "xMidYMid")))
            style = self._context.cascade.in_viewport(style, (view.width, view.height))
        if node.displayed and magnification(ctm) > 0:
            self.walk(element, style, ctm)

    def _lone_text(self, element: Element, node: StyledElement, ctm: Matrix) -> None:
        box = text_items.frame_of(self._context, element, node)
        if box and node.displayed and (text := text_items.text_box(self._context, element, node)):
            ctm = compose(ctm, node.matrix)
            scale = text.fitted(box.width, box.height, self._most(node, ctm)).scale
            element.set(SCALE, repr(scale))
            self._note(node, ctm, scale)

    def _outermost(self, element: Element, style: InheritedStyle, ctm: Matrix) -> None:
        try:
            with self._located(element):
                if isinstance(stack := self._part(element, style, ctm), Stack):
                    sides = map(stack.own, ("width", "height"), style.viewport)
                    room = Size(*(NO_LIMIT if side is None else side for side in sides))
                    if self._context.resources.project.draft and not stack.check(room):
                        shrinker = _Arranger(self._context, self._sizes, any_size=True)
                        shrunk = cast(Stack, shrinker._part(element, style, ctm))
                        stack = shrunk if shrunk.fits(room) else stack  # or its words would vanish in vain
                    stack.arrange(room)
        except Problem as problem:
            self._context.log.findings += problem.findings
            _leave_out(element)

    def _part(self, element: Element, style: InheritedStyle, ctm: Matrix) -> StackPart | None:
        """None for an element that takes no room."""
        if element.tag in NOT_DRAWN or element.tag in ("backdrop", TOO_LONG) or element.tag[0] == "{":
            return None
        with self._located(element):
            node = self._context.cascade.styled(element, style)
            if node.displayed and (part := self._measured(element, node, ctm)):
                return part
            if node.displayed and ("grow" in node.attributes or "height" in node.attributes):
                if node.tag in STACKS:
                    _leave_out(element)
                return StackedFrame(element, node)
        _leave_out(element)
        return None

    def _measured(self, element: Element, node: StyledElement, outer: Matrix) -> StackPart | None:
        context, ctm = self._context, compose(outer, node.matrix)
        if node.tag in STACKS:
            parts = [part for child in element if (part := self._part(child, node.style, ctm))]
            overfilled = partial(self._overfilled, element, node, magnification(ctm))
            return Stack(element, node, parts, self._spend, overfilled) if parts else None
        if node.tag == "text" and element.find("textPath") is None:
            text = text_items.text_box(context, element, node, self._any_size)
            note = partial(self._note, node, ctm)
            return StackedText(element, node, text, self._most(node, ctm), note) if text else None
        if node.tag == "image":
            width, height = linked_art(context, element, node).size
            return StackedFrame(element, node, width / height)
        if node.tag in ("rect", "svg"):
            return StackedFrame(element, node)
        bounds = self._bounds(element, node, outer)
        return bounds and StackedDrawing(element, node, bounds)

    def _bounds(self, element: Element, node: StyledElement, ctm: Matrix) -> Box | None:
        """Of what it draws, without its shadows and the like."""
        self.walk([element], node.parent, ctm)
        plain = copy.deepcopy(element)
        for part in plain.iter():
            part.attrib.pop("filter", None)
            part.attrib.pop("mask", None)
        window = self._context.window.grown(_OFF_CARD)
        aside = replace(self._context, log=DrawLog(self._context.log.project), window=window, texts=[])
        bounds = union(item.bounds for item in Drawing(aside).children([plain], node.parent, ctm))
        self._context.log.include(aside.log, findings=bounds is None)  # or else drawing it will find them
        return bounds

    def _most(self, node: StyledElement, ctm: Matrix) -> float:
        full = node.style.font_size * magnification(ctm)
        size = self._sizes.get(node.get(SAME_SIZE, ""), full)
        return size / full if size < full else 1.0

    def _note(self, node: StyledElement, ctm: Matrix, scale: float) -> None:
        if name := node.get(SAME_SIZE):
            full = node.style.font_size * magnification(ctm)
            where = node.where or self._context.document.where
            size = FittedSize(full * scale, full, full * least_scale(node), where)
            self.fitted[name] = min(size, self.fitted.get(name, size), key=lambda it: it.fitted)

    def _spend(self) -> None:
        self._measurings += 1
        if self._measurings > limits.STACK_MEASURINGS:
            raise DrawingTooLarge("its columns and rows are too many, or nested too deeply")

    def _overfilled(self, element: Element, node: StyledElement, unit: float, needs: Size, has: Size) -> None:
        field = overfull_field(" ".join(element.itertext()), self._context.fields)
        finding = _overflow(node, unit, needs, has, field)
        if self._context.resources.project.draft:
            finding = finding.as_warning()
            sides = (node.length("x"), node.length("y"), *map(min, needs, has))
            element.append(Element(TOO_LONG, dict(zip(_SIDES, map(repr, sides), strict=True))))
        self._context.log.findings.append(finding)

    @contextmanager
    def _located(self, element: Element) -> Iterator[None]:
        where = location(element.get(AT)) or self._context.document.where
        try:
            yield
        except BadValue as fault:
            raise Problem(error("bad-svg", str(fault), where, fault.hint)) from fault
        except Problem as problem:
            raise Problem(*problem.located(where)) from problem


def _leave_out(element: Element) -> None:
    element.tag = "g" if element.tag in STACKS else element.tag
    element.set("display", "none")


def _overflow(node: StyledElement, unit: float, needs: Size, has: Size, field: str) -> Finding:
    side = 1 if needs.height - has.height > needs.width - has.width else 0
    name = ("width", "height")[side]
    need, room = (text_items.in_print(size[side] * unit) for size in (needs, has))
    summary = f"the parts of this <{node.tag}> do not fit: they need a {name} of {need}; it has {room}"
    if field:
        summary = f"{text_of(field)} does not fit: its <{node.tag}> needs a {name} of {need}, and has {room}"
    hint = f"shorten the text, give it a lower `min-font-size`, or enlarge the <{node.tag}>"
    return replace(error("text-overflow", summary, node.where, hint), field=field)
