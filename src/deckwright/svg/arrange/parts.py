"""The things that a column or a row can hold: what room each needs, and how it takes its place."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from xml.etree.ElementTree import Element

from deckwright.geometry import Box
from deckwright.svg.parse import values
from deckwright.svg.parse.cascade import StyledElement
from deckwright.svg.text.boxes import SCALE, TextBox
from deckwright.units import Size

NO_LIMIT = math.inf


class StackPart(ABC):
    """An element in a column or a row. `scale` is the share of its size that text may still have."""

    stretches = False  # across a row, as all but drawn shapes do across a column
    fills_column = True

    def __init__(self, element: Element, node: StyledElement) -> None:
        self.element, self.node = element, node
        self.grow = values.length("grow", node.get("grow", "0"))
        for name in ("grow", "width", "height"):
            if node.length(name) < 0:
                raise values.bad(name, node.get(name, ""), "a number that is not below zero")

    def own(self, name: str, whole: float) -> float | None:
        """Its `width` or `height`, if it gives one. A percentage is of `whole`."""
        text = self.node.get(name, "auto")
        if text == "auto" or ("%" in text and whole == NO_LIMIT):
            return None
        return values.length(name, text, whole, self.node.style.font_size)

    @abstractmethod
    def needs(self, room: Size, scale: float) -> Size: ...

    def place(self, box: Box, scale: float) -> None:
        """Its own `x` and `y` stay, and so nudge it."""
        self._move(box.left, box.top)
        self.element.attrib.update(width=repr(box.width), height=repr(box.height))

    def _move(self, x: float, y: float) -> None:
        own = self.element.get("transform", "").replace("none", "")
        self.element.set("transform", f"translate({x!r} {y!r}) {own}")


class StackedText(StackPart):
    """Text that is as high as its lines. With a `height` of its own, it fits itself to that."""

    def __init__(
        self, element: Element, node: StyledElement, text: TextBox, most: float, note: Callable[[float], None]
    ) -> None:
        """`note` is told the scale that it ends at."""
        super().__init__(element, node)
        self._text, self._most, self._note = text, most, note
        self._fixed = "height" in node.attributes
        self._needs: dict[tuple[float, float, float], Size] = {}

    def needs(self, room: Size, scale: float) -> Size:
        key = room.width, room.height if self._fixed else NO_LIMIT, self._limit(scale)
        if key not in self._needs:
            lines = self._text.fitted(*key)
            self._needs[key] = Size(lines.width, lines.height)
        return self._needs[key]

    def place(self, box: Box, scale: float) -> None:
        super().place(box, scale)
        self.element.set(SCALE, repr(self._limit(scale)))
        self._note(self._text.fitted(box.width, box.height, self._limit(scale)).scale)

    def _limit(self, scale: float) -> float:
        return max(self._text.least, self._most if self._fixed else min(self._most, scale))


class StackedFrame(StackPart):
    """A `<rect>`, an `<svg>` or an `<image>`, which takes the size that it is given."""

    stretches = True

    def __init__(self, element: Element, node: StyledElement, aspect: float = 0.0) -> None:
        """A picture has an `aspect`, its width over its height, for a side that nothing else decides."""
        super().__init__(element, node)
        self._aspect = 0.0 if self.grow else aspect

    def needs(self, room: Size, scale: float) -> Size:
        if self._aspect and room.width < NO_LIMIT:
            return Size(room.width, min(room.width / self._aspect, room.height))
        if self._aspect and room.height < NO_LIMIT:
            return Size(room.height * self._aspect, room.height)
        if self._aspect:
            raise values.BadValue("this picture has no size", "give it a `width`, a `height` or `grow`")
        return Size(0.0, 0.0)


class StackedDrawing(StackPart):
    """Any other element. It is as large as what it draws, wherever it draws that."""

    fills_column = False

    def __init__(self, element: Element, node: StyledElement, bounds: Box) -> None:
        super().__init__(element, node)
        self._bounds = bounds

    def needs(self, room: Size, scale: float) -> Size:
        return Size(self._bounds.width, self._bounds.height)

    def place(self, box: Box, scale: float) -> None:
        bounds = self._bounds
        spare_width, spare_height = box.width - bounds.width, box.height - bounds.height
        self._move(box.left + spare_width / 2 - bounds.left, box.top + spare_height / 2 - bounds.top)
