"""A `<column>` or a `<row>`: sets its parts one after another, and shrinks their text if they overfill it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple
from xml.etree.ElementTree import Element

from deckwright.geometry import Box
from deckwright.svg.arrange.parts import NO_LIMIT, StackPart
from deckwright.svg.parse import values
from deckwright.svg.parse.cascade import StyledElement
from deckwright.svg.text.boxes import VERTICAL
from deckwright.svg.text.positioning import anchor
from deckwright.units import Size

_SLACK = 1e-6
_SCALE_STEP = 0.002


class _Plan(NamedTuple):
    """The size of each part, before any stretching, and of the whole with its padding."""

    sizes: list[Size]
    whole: Size
    scale: float

    def fits(self, room: Size) -> bool:
        return self.whole.width <= room.width + _SLACK and self.whole.height <= room.height + _SLACK


class Stack(StackPart):
    """Its `width` and `height` are the room that it has. Along its length it takes only what it needs."""

    def __init__(
        self,
        element: Element,
        node: StyledElement,
        parts: Sequence[StackPart],
        spend: Callable[[], None],
        overfilled: Callable[[Size, Size], None],
    ) -> None:
        """It has a part at least. `spend` is called for each measuring, and `overfilled` with what it
        needs and what it has."""
        super().__init__(element, node)
        self.parts, self._spend, self._overfilled = parts, spend, overfilled
        self._is_row, self._gap = node.tag == "row", node.length("gap")
        self._padding = _padding(node)
        vertical = node.get("vertical-align", "middle" if self._is_row else "top")
        self._from_top = VERTICAL[values.choice("vertical-align", vertical, tuple(VERTICAL))]
        self._plans: dict[tuple[Size, float], _Plan] = {}

    def needs(self, room: Size, scale: float) -> Size:
        return self._fitted(room, scale).whole

    def place(self, box: Box, scale: float) -> None:
        self._move(box.left, box.top)
        self.arrange(Size(box.width, box.height), scale)

    def fits(self, room: Size) -> bool:
        return self._fitted(room, 1.0).fits(room)

    def check(self, room: Size, scale: float = 1.0) -> bool:
        """Whether its parts fit. If not, that is reported."""
        plan = self._fitted(room, scale)
        if not plan.fits(room):
            self._overfilled(plan.whole, room)
        return plan.fits(room)

    def arrange(self, room: Size, scale: float = 1.0) -> None:
        """Rewrites it as a `<g>` of parts in their places."""
        plan = self._fitted(room, scale)
        self.check(room, scale)
        panel = self._panel(plan, room)
        left, top, right, bottom = self._padding
        inner = Box(panel.left + left, panel.top + top, panel.right - right, panel.bottom - bottom)
        (self._place_in_row if self._is_row else self._place_in_column)(plan, inner)
        self.element.tag = "g"
        for backdrop in self.element.findall("backdrop"):
            backdrop.tag = "svg"
            sides = {"x": panel.left, "y": panel.top, "width": panel.width, "height": panel.height}
            backdrop.attrib.update({name: repr(value) for name, value in sides.items()})
            backdrop.attrib.setdefault("overflow", "visible")

    def _panel(self, plan: _Plan, room: Size) -> Box:
        """Where it lies. Without a width or a height, it is anchored at its `x` or `y`, as text is."""
        grows = any(part.grow for part in self.parts)
        fills = (grows, True) if self._is_row else (True, grows)
        width, height = (
            max(need, have) if fill and have < NO_LIMIT else need
            for need, have, fill in zip(plan.whole, room, fills, strict=True)
        )
        spare_width, spare_height = (
            max(have - need, 0.0) if have < NO_LIMIT else -need
            for need, have in zip((width, height), room, strict=True)
        )
        left = self.node.length("x") + spare_width * anchor(self.node.style)
        top = self.node.length("y") + (0.0 if self._is_row else spare_height * self._from_top)
        return Box(left, top, left + width, top + height)

    def _place_in_column(self, plan: _Plan, inner: Box) -> None:
        spare = inner.height - self._length([size.height for size in plan.sizes])
        y = inner.top
        for part, (width, height) in zip(self.parts, plan.sizes, strict=True):
            if part.fills_column and part.own("width", inner.width) is None:
                width = inner.width
            height += self._share(part, spare)
            x = inner.left + (inner.width - width) * anchor(part.node.style)
            part.place(Box(x, y, x + width, y + height), plan.scale)
            y += height + self._gap

    def _place_in_row(self, plan: _Plan, inner: Box) -> None:
        x = inner.left
        for part, (width, height) in zip(self.parts, plan.sizes, strict=True):
            if part.stretches and not height:
                height = inner.height
            y = inner.top + (inner.height - height) * self._from_top
            part.place(Box(x, y, x + width, y + height), plan.scale)
            x += width + self._gap

    def _fitted(self, room: Size, most: float) -> _Plan:
        """The plan with the largest text that fits. With its own `height`, it shrinks only for itself."""
        too_large = 1.0 if "height" in self.node.attributes else most
        if (best := self._plan(room, too_large)).fits(room):
            return best
        best = self._plan(room, 0.0)
        while best.fits(room) and too_large - best.scale > _SCALE_STEP:
            tried = self._plan(room, (best.scale + too_large) / 2)
            best, too_large = (tried, too_large) if tried.fits(room) else (best, tried.scale)
        return best

    def _plan(self, room: Size, scale: float) -> _Plan:
        if (room, scale) not in self._plans:
            self._spend()
            left, top, right, bottom = self._padding
            inner = Size(max(room.width - left - right, 0.0), max(room.height - top - bottom, 0.0))
            sizes = (self._in_row if self._is_row else self._in_column)(inner, scale)
            widths, heights = [size.width for size in sizes], [size.height for size in sizes]
            width = self._length(widths) if self._is_row else max(widths)
            height = max(heights) if self._is_row else self._length(heights)
            self._plans[room, scale] = _Plan(sizes, Size(width + left + right, height + top + bottom), scale)
        return self._plans[room, scale]

    def _in_column(self, inner: Size, scale: float) -> list[Size]:
        sizes = []
        for part in self.parts:
            width, height = part.own("width", inner.width), part.own("height", inner.height)
            need = part.needs(Size(_given(width, inner.width), _given(height, NO_LIMIT)), scale)
            # Text or a row that is too wide says so itself, and its neighbours need not shrink.
            widest = min(need.width, inner.width) if part.fills_column else need.width
            sizes.append(Size(_given(width, widest), _given(height, need.height)))
        return sizes

    def _in_row(self, inner: Size, scale: float) -> list[Size]:
        def size(part: StackPart, width: float | None) -> Size:
            height = part.own("height", inner.height)
            need = part.needs(Size(_given(width, NO_LIMIT), _given(height, inner.height)), scale)
            return Size(_given(width, need.width), _given(height, need.height))

        widths = [part.own("width", inner.width) for part in self.parts]
        if inner.width < NO_LIMIT:
            pairs = list(zip(self.parts, widths, strict=True))
            least = [_given(width, 0.0) if part.grow else size(part, width).width for part, width in pairs]
            spare = inner.width - self._length(least)
            widths = [
                base + self._share(part, spare) if part.grow else width
                for (part, width), base in zip(pairs, least, strict=True)
            ]
        return [size(part, width) for part, width in zip(self.parts, widths, strict=True)]

    def _length(self, lengths: Sequence[float]) -> float:
        return sum(lengths) + self._gap * (len(lengths) - 1)

    def _share(self, part: StackPart, spare: float) -> float:
        return part.grow and max(spare, 0.0) * part.grow / sum(other.grow for other in self.parts)


def _given(own: float | None, otherwise: float) -> float:
    return otherwise if own is None else own


def _padding(node: StyledElement) -> tuple[float, float, float, float]:
    """Left, top, right and bottom, from one to four lengths in the order that CSS has."""
    text = node.get("padding", "0")
    sides = [node.style.length("padding", side) for side in values.split(text)]
    if not 1 <= len(sides) <= 4:
        raise values.bad("padding", text, "one length, or two (above and below, then beside), or four")
    top, right, bottom, left = [*sides, sides[1]] if len(sides) == 3 else (sides * 4)[:4]
    return left, top, right, bottom
