"""Turns an element and what it inherits into its computed style."""

from __future__ import annotations

import math
from collections.abc import Mapping
from functools import cached_property
from xml.etree.ElementTree import Element

from deckwright.display.face import Colour
from deckwright.findings import Finding, Location, Problem, error
from deckwright.geometry import IDENTITY, Box, Matrix, compose, translation
from deckwright.svg.parse import values
from deckwright.svg.parse.css import StyleSheets
from deckwright.svg.parse.line_marks import AT, location
from deckwright.svg.parse.properties import BLEND_MODES, INHERITED, LEAST_LINE, XML_LANG
from deckwright.svg.parse.svg_lint import check_attributes

_FONT_SIZES = {"x-small": "10", "small": "13", "medium": "16", "large": "18", "x-large": "24"}
_FONT_SIZES |= {"smaller": "83%", "larger": "120%", "xx-small": "9", "xx-large": "32"}
_ACROSS = ("x", "x1", "x2", "cx", "fx", "dx", "rx", "width", "inline-size")
_DOWN = ("y", "y1", "y2", "cy", "fy", "dy", "ry", "height")
_ORIGINS = {"left": "0%", "top": "0%", "center": "50%", "right": "100%", "bottom": "100%"}


class Cascade:
    """Works out each style once. Equal elements under one style give the same object, which can be a key."""

    def __init__(self) -> None:
        self.style_sheets = StyleSheets()
        self.initial = InheritedStyle({}, 16.0, (1.0, 1.0))
        self._elements: dict[object, StyledElement] = {}
        self._styles: dict[object, InheritedStyle] = {}

    def styled(self, element: Element, parent: InheritedStyle) -> StyledElement:
        key = (parent, element.tag, *element.items())
        return self._elements.get(key) or self._elements.setdefault(key, StyledElement(element, parent, self))

    def derive(self, parent: InheritedStyle, changes: Mapping[str, str]) -> InheritedStyle:
        if not changes:
            return parent
        key = (parent, *changes.items())
        if key not in self._styles:
            properties, size = {**parent.properties, **changes}, parent.font_size
            if (text := changes.get("font-size")) is not None:
                size = values.length("font-size", _FONT_SIZES.get(text, text), size, size)
                properties["font-size"] = repr(size)
            self._styles[key] = style = InheritedStyle(properties, size, parent.viewport)
            style.least_line = style if LEAST_LINE in changes else parent.least_line
        return self._styles[key]

    def in_viewport(self, parent: InheritedStyle, viewport: tuple[float, float]) -> InheritedStyle:
        """The same style, where percentages are of another width and height."""
        style = InheritedStyle(parent.properties, parent.font_size, viewport)
        return parent if viewport == parent.viewport else self._styles.setdefault((parent, viewport), style)


class InheritedStyle:
    """The inherited properties at a place in the tree."""

    def __init__(
        self, properties: Mapping[str, str], font_size: float, viewport: tuple[float, float]
    ) -> None:
        self.properties, self.font_size, self.viewport = properties, font_size, viewport
        self.get = properties.get
        self.least_line: InheritedStyle | None = None  # of the text around it, if marked so

    def length(self, name: str, text: str) -> float:
        width, height = self.viewport
        whole = width if name in _ACROSS else height if name in _DOWN else math.hypot(width, height) / 2**0.5
        return values.length(name, text, whole, self.font_size)

    def colour(self, name: str, text: str) -> Colour:
        if text.strip().lower() == "currentcolor":
            return values.colour("color", self.get("color", "black"))
        return values.colour(name, text)

    @property
    def language(self) -> str:
        return self.get("lang", self.get(XML_LANG, ""))

    @cached_property
    def hidden(self) -> bool:
        return self.get("visibility") in ("hidden", "collapse")

    @cached_property
    def refers(self) -> bool:
        """Whether it paints with something defined elsewhere in the file, which may differ by card."""
        return "url(" in self.get("fill", "") or "url(" in self.get("stroke", "")


class StyledElement:
    """An element's attributes, read in the style around it."""

    def __init__(self, element: Element, parent: InheritedStyle, cascade: Cascade) -> None:
        self.tag = element.tag
        self.attributes = {name: value for name, value in element.items() if value != "inherit"}
        self.get = self.attributes.get
        if self.get("color", "").lower() == "currentcolor":
            del self.attributes["color"]
        self.parent = parent
        self.style = cascade.derive(parent, {k: v for k, v in self.attributes.items() if k in INHERITED})
        self.where: Location | None = location(self.get(AT))
        self.displayed = self.get("display") != "none"
        self.matrix = self._matrix()
        self.opacity = values.fraction("opacity", self.get("opacity", "1"))
        self.blend = values.choice("mix-blend-mode", self.get("mix-blend-mode", "normal"), BLEND_MODES)
        self.clip_path, self.mask, self.filter = (
            None if self.get(name, "none") in ("none", "") else self.get(name)
            for name in ("clip-path", "mask", "filter")
        )
        self.plain = (self.matrix, self.opacity, self.blend, self.clip_path) == (IDENTITY, 1, "normal", None)

    def length(self, name: str, default: float = 0.0) -> float:
        text = self.get(name, "auto")
        return default if text == "auto" else self.style.length(name, text)

    def box(self, width: float = 0.0, height: float = 0.0) -> Box:
        """From `x`, `y`, `width` and `height`."""
        x, y = self.length("x"), self.length("y")
        width, height = self.length("width", width), self.length("height", height)
        if min(width, height) < 0:
            raise values.BadValue(f"this <{self.tag}> has a width or height below zero", "make both positive")
        return Box(x, y, x + width, y + height)

    @cached_property
    def positions(self) -> list[dict[str, float]]:
        """Of text: the `x`, `y`, `dx` and `dy` that it gives for each of its first characters."""
        settings: dict[int, dict[str, float]] = {}
        for name in ("x", "y", "dx", "dy"):
            for index, text in enumerate(values.split(self.get(name, ""))):
                settings.setdefault(index, {})[name] = self.style.length(name, text)
        return list(settings.values())

    @cached_property
    def stop(self) -> tuple[float, Colour]:
        """Of a gradient's `<stop>`: its offset and its colour."""
        offset = values.fraction("offset", self.get("offset", "0"))
        colour = self.style.colour("stop-color", self.get("stop-color", "black"))
        alpha = colour.alpha * values.fraction("stop-opacity", self.get("stop-opacity", "1"))
        return offset, colour._replace(alpha=alpha)

    @cached_property
    def lint(self) -> list[Finding]:
        return list(check_attributes(self.tag, self.attributes, self.where))

    def _matrix(self) -> Matrix:
        if "transform" not in self.attributes:
            return IDENTITY
        matrix = values.transform("transform", self.attributes["transform"])
        if self.get("transform-box", "view-box") != "view-box" and matrix[:4] != IDENTITY[:4]:
            hint = "give the centre in the transform itself, as in rotate(45 90 126)"
            raise Problem(error("unsupported-svg", "`transform-box` is not supported", self.where, hint))
        if origin := self.get("transform-origin", "").split():
            x, y = (*origin, "center")[:2]
            if x in ("top", "bottom") or y in ("left", "right"):
                x, y = y, x
            dx, dy = (self.style.length(axis, _ORIGINS.get(at, at)) for axis, at in (("x", x), ("y", y)))
            matrix = compose(translation(dx, dy), compose(matrix, translation(-dx, -dy)))
        return matrix
