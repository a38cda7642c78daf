"""Makes simple items, for what Deckwright draws itself."""

from collections.abc import Iterable

from deckwright import geometry
from deckwright.display.face import Colour, Group, Item, Shape, Stroke
from deckwright.geometry import Box


def moved(items: Iterable[Item], x: float, y: float, scale: float = 1.0) -> Group:
    return Group(tuple(items), (scale, 0.0, 0.0, scale, x, y))


def rule(left: float, right: float, y: float, colour: Colour, weight: float = 0.5) -> Shape:
    return Shape((("M", (left, y)), ("L", (right, y))), stroke=Stroke(colour, weight))


def polygon(*points: tuple[float, float], fill: Colour) -> Shape:
    return Shape(geometry.polygon(points), fill)


def diamond(x: float, y: float, radius: float, colour: Colour) -> Shape:
    return polygon((x - radius, y), (x, y - radius), (x + radius, y), (x, y + radius), fill=colour)


def disc(x: float, y: float, radius: float, fill: Colour | None, stroke: Stroke | None = None) -> Shape:
    return Shape(Box(x, y, x, y).grown(radius).outline(radius), fill, stroke)


def mix(first: Colour, second: Colour, share: float) -> Colour:
    return Colour(*(a + (b - a) * share for a, b in zip(first, second, strict=True)))
