"""The line along which a piece is cut out, with the bleed outside it and the safe area inside it."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import ClassVar, NamedTuple

from deckwright.geometry import Box, LineEnds, Outline, Point, Segment, polygon
from deckwright.units import BLEED, SAFE, Size


class Cutout(NamedTuple):
    """A bite that a shop takes out of a piece's edge."""

    name: str
    hole: Box
    margin: Box  # that text must stay out of


class RimPoint(NamedTuple):
    """A point of the trim, and the direction that leads straight out from it."""

    x: float
    y: float
    dx: float
    dy: float

    def beyond(self, distance: float) -> Point:
        return self.x + self.dx * distance, self.y + self.dy * distance


@dataclass(frozen=True)
class Cut(ABC):
    """A piece's trim, in points from the top left of the box around it. Each shape is a subclass.

    Every shape is the same from behind, so a back can lie under its face.
    """

    size: Size
    bleed: float = BLEED
    cutout: Cutout | None = None
    folds: tuple[LineEnds, ...] = ()
    shape: ClassVar[str]

    @property
    def box(self) -> Box:
        return Box(0.0, 0.0, *self.size)

    @property
    def safe_inset(self) -> float:
        """Less on a thin panel or a tiny token, which would otherwise have no safe area at all."""
        return min(SAFE, min(self.size) / 4)

    @property
    def fills_box(self) -> bool:
        """Whether its edges are those of its box, so that four straight cuts make it."""
        return False

    @abstractmethod
    def outline(self, offset: float = 0.0, corner: float = 0.0) -> Outline:
        """The line that lies `offset` outside the trim, with any corners rounded by that radius."""

    @abstractmethod
    def distance(self, x: float, y: float) -> float:
        """How far a point lies outside the trim. Inside it, this is below zero."""

    def rim(self, count: int) -> Iterator[RimPoint]:
        """Points all round the trim, at even angles from its middle."""
        x0, y0 = self.size.width / 2, self.size.height / 2
        for step in range(count):
            cos, sin = math.cos(math.tau * step / count), math.sin(math.tau * step / count)
            inside, outside = 0.0, max(self.size)
            while outside - inside > 1e-3:
                reach = (inside + outside) / 2
                if self.distance(x0 + reach * cos, y0 + reach * sin) < 0:
                    inside = reach
                else:
                    outside = reach
            x, y = x0 + inside * cos, y0 + inside * sin
            dx = self.distance(x + 0.01, y) - self.distance(x - 0.01, y)
            dy = self.distance(x, y + 0.01) - self.distance(x, y - 0.01)
            yield RimPoint(x, y, dx / math.hypot(dx, dy), dy / math.hypot(dx, dy))

    def __str__(self) -> str:
        return str(self.size) if self.fills_box else f"{self.size}, {self.shape}"


class RectangularCut(Cut):
    """Of a card, a board, a square token, a die's face or a panel of the box."""

    shape = "rect"

    @property
    def fills_box(self) -> bool:
        return True

    def outline(self, offset: float = 0.0, corner: float = 0.0) -> Outline:
        return self.box.grown(offset).outline(corner)

    def distance(self, x: float, y: float) -> float:
        return max(-x, x - self.size.width, -y, y - self.size.height)


class RoundCut(Cut):
    """Of a round token or tile."""

    shape = "round"

    def outline(self, offset: float = 0.0, corner: float = 0.0) -> Outline:
        box = self.box.grown(offset)
        return box.outline(box.width / 2)

    def distance(self, x: float, y: float) -> float:
        radius = self.size.width / 2
        return math.hypot(x - radius, y - radius) - radius


class StandeeCut(Cut):
    """An arch: round above, and square at its foot."""

    shape = "standee"

    @property
    def _radius(self) -> float:
        return min(self.size) / 2

    def outline(self, offset: float = 0.0, corner: float = 0.0) -> Outline:
        """It starts at the foot's left corner, and ends at its right."""
        box, radius = self.box.grown(offset), self._radius + offset
        _, top, right_shoulder, *_, left_shoulder, _ = box.outline(radius)
        return (
            ("M", (box.left, box.bottom)),
            ("L", (box.left, box.top + radius)),
            left_shoulder,
            top,
            right_shoulder,
            ("L", (box.right, box.bottom)),
            ("Z", ()),
        )

    def distance(self, x: float, y: float) -> float:
        (width, height), radius = self.size, self._radius
        across, up = abs(x - width / 2) - (width / 2 - radius), radius - y
        if across > 0 and up > 0:
            return math.hypot(across, up) - radius
        return max(-x, x - width, -y, y - height)


class PolygonCut(Cut):
    """A regular polygon."""

    @property
    @abstractmethod
    def corners(self) -> tuple[Point, ...]:
        """Clockwise."""

    @property
    def centre(self) -> Point:
        xs, ys = zip(*self.corners, strict=True)
        return sum(xs) / len(xs), sum(ys) / len(ys)

    @property
    def inradius(self) -> float:
        return -self.distance(*self.centre)

    @property
    def safe_inset(self) -> float:
        return min(SAFE, self.inradius / 2)

    def corners_at(self, offset: float) -> list[Point]:
        (x0, y0), scale = self.centre, 1 + offset / self.inradius
        return [(x0 + (x - x0) * scale, y0 + (y - y0) * scale) for x, y in self.corners]

    def outline(self, offset: float = 0.0, corner: float = 0.0) -> Outline:
        points = self.corners_at(offset)
        if not corner:
            return polygon(points)
        share = corner * math.tan(math.pi / len(points)) / math.dist(*points[:2])
        segments: list[Segment] = []
        for index, point in enumerate(points):
            before, after = points[index - 1], points[(index + 1) % len(points)]
            handles = *_towards(point, before, 0.45 * share), *_towards(point, after, 0.45 * share)
            segments.append(("L" if index else "M", _towards(point, before, share)))
            segments.append(("C", (*handles, *_towards(point, after, share))))
        return (*segments, ("Z", ()))

    def distance(self, x: float, y: float) -> float:
        corners = self.corners
        edges = pairwise((*corners, corners[0]))
        areas = ((x - x0) * (y1 - y0) - (y - y0) * (x1 - x0) for (x0, y0), (x1, y1) in edges)
        return max(areas) / math.dist(*corners[:2])


class HexCut(PolygonCut):
    """With a flat top if it is wider than high, and else with a corner there."""

    shape = "hex"

    @property
    def corners(self) -> tuple[Point, ...]:
        shares = ((0.25, 0), (0.75, 0), (1, 0.5), (0.75, 1), (0.25, 1), (0, 0.5))
        upright = shares if self.size.landscape else [(y, x) for x, y in reversed(shares)]
        return tuple((x * self.size.width, y * self.size.height) for x, y in upright)


class TriangleCut(PolygonCut):
    """It points up."""

    shape = "triangle"

    @property
    def corners(self) -> tuple[Point, ...]:
        width, height = self.size
        return (width / 2, 0.0), (width, height), (0.0, height)


CUTS: Mapping[str, type[Cut]] = {
    "rect": RectangularCut,
    "square": RectangularCut,
    "die": RectangularCut,
    "round": RoundCut,
    "hex": HexCut,
    "triangle": TriangleCut,
    "standee": StandeeCut,
}


def _towards(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share
