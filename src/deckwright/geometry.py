"""Matrices, boxes and paths. The y axis points down, as in SVG."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import NamedTuple

Matrix = tuple[float, float, float, float, float, float]  # a b c d e f, as in SVG and PDF
IDENTITY: Matrix = (1.0, 0.0, 0.0, 1.0, 0.0, 0.0)

# A segment is ("M", (x, y)), ("L", (x, y)), ("C", (x1, y1, x2, y2, x, y)) or ("Z", ()).
Segment = tuple[str, tuple[float, ...]]
Outline = tuple[Segment, ...]
Point = tuple[float, float]
LineEnds = tuple[float, float, float, float]

_KAPPA = 4 * (math.sqrt(2) - 1) / 3  # puts a cubic curve on a quarter circle


def compose(outer: Matrix, inner: Matrix) -> Matrix:
    """The matrix that applies `inner` first, then `outer`."""
    a, b, c, d, e, f = outer
    g, h, i, j, k, m = inner
    return (a * g + c * h, b * g + d * h, a * i + c * j, b * i + d * j, a * k + c * m + e, b * k + d * m + f)


def translation(x: float, y: float) -> Matrix:
    return (1.0, 0.0, 0.0, 1.0, x, y)


def scaling(x: float, y: float | None = None) -> Matrix:
    return (x, 0.0, 0.0, x if y is None else y, 0.0, 0.0)


def rotation(degrees: float, x: float = 0.0, y: float = 0.0) -> Matrix:
    """A clockwise turn about (x, y)."""
    cos, sin = round(math.cos(math.radians(degrees)), 12), round(math.sin(math.radians(degrees)), 12)
    return (cos, sin, -sin, cos, x - cos * x + sin * y, y - sin * x - cos * y)


def apply(matrix: Matrix, x: float, y: float) -> tuple[float, float]:
    a, b, c, d, e, f = matrix
    return a * x + c * y + e, b * x + d * y + f


def magnification(matrix: Matrix) -> float:
    """How much the matrix enlarges lengths, averaged over directions. 0 if it flattens the plane."""
    return math.sqrt(abs(matrix[0] * matrix[3] - matrix[1] * matrix[2]))


def inverse(matrix: Matrix) -> Matrix:
    a, b, c, d, e, f = matrix
    det = a * d - b * c
    return (d / det, -b / det, -c / det, a / det, (c * f - d * e) / det, (b * e - a * f) / det)


class Box(NamedTuple):
    """An upright rectangle, with y growing downwards."""

    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def area(self) -> float:
        return self.width * self.height

    def grown(self, by: float) -> Box:
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def transformed(self, matrix: Matrix) -> Box:
        a, b, c, d, e, f = matrix
        left, top, right, bottom = self
        if b == c == 0 and a > 0 and d > 0:
            return Box(a * left + e, d * top + f, a * right + e, d * bottom + f)
        xs, ys = (a * left, a * right), (c * top, c * bottom)
        us, vs = (b * left, b * right), (d * top, d * bottom)
        return Box(min(xs) + min(ys) + e, min(us) + min(vs) + f, max(xs) + max(ys) + e, max(us) + max(vs) + f)

    def overlap(self, other: Box) -> Box | None:
        box = Box(
            max(self[0], other[0]), max(self[1], other[1]), min(self[2], other[2]), min(self[3], other[3])
        )
        return box if box.width > 0 and box.height > 0 else None

    def contains(self, other: Box, slack: float = 0.0) -> bool:
        return (
            other.left >= self.left - slack
            and other.top >= self.top - slack
            and other.right <= self.right + slack
            and other.bottom <= self.bottom + slack
        )

    def outline(self, rx: float = 0.0, ry: float | None = None) -> Outline:
        """The box as a path, with corners rounded by the radii. Half its sides make an ellipse."""
        left, top, right, bottom = self
        ry = rx if ry is None else ry
        if not (rx and ry):
            sides = (("L", (right, top)), ("L", (right, bottom)), ("L", (left, bottom)))
            return (("M", (left, top)), *sides, ("Z", ()))
        u, v = rx * (1 - _KAPPA), ry * (1 - _KAPPA)
        return (
            ("M", (left + rx, top)),
            ("L", (right - rx, top)),
            ("C", (right - u, top, right, top + v, right, top + ry)),
            ("L", (right, bottom - ry)),
            ("C", (right, bottom - v, right - u, bottom, right - rx, bottom)),
            ("L", (left + rx, bottom)),
            ("C", (left + u, bottom, left, bottom - v, left, bottom - ry)),
            ("L", (left, top + ry)),
            ("C", (left, top + v, left + u, top, left + rx, top)),
            ("Z", ()),
        )


def polygon(points: Iterable[Point]) -> Outline:
    first, *others = points
    return (("M", first), *(("L", point) for point in others), ("Z", ()))


def straight_lines(ends: Iterable[LineEnds]) -> Outline:
    return tuple(segment for line in ends for segment in (("M", line[:2]), ("L", line[2:])))


def union(boxes: Iterable[Box | None]) -> Box | None:
    sides = list(zip(*filter(None, boxes), strict=True))
    return Box(min(sides[0]), min(sides[1]), max(sides[2]), max(sides[3])) if sides else None


def transformed(outline: Outline, matrix: Matrix) -> Outline:
    return tuple(
        (verb, tuple(v for i in range(0, len(points), 2) for v in apply(matrix, points[i], points[i + 1])))
        for verb, points in outline
    )


def extent(outline: Outline) -> Box | None:
    """The tightest box around a path."""
    xs: list[float] = []
    ys: list[float] = []
    for verb, points in outline:
        if verb == "C":
            for values, (p1, p2, p3) in ((xs, points[0::2]), (ys, points[1::2])):
                values += _turning_points(values[-1], p1, p2, p3)
        xs += points[-2:-1]
        ys += points[-1:]
    return Box(min(xs), min(ys), max(xs), max(ys)) if xs else None


def _turning_points(p0: float, p1: float, p2: float, p3: float) -> list[float]:
    low, high = (p0, p3) if p0 <= p3 else (p3, p0)
    if low <= p1 <= high and low <= p2 <= high:  # the curve stays between its ends
        return []
    a, b, c = p3 - p0 + 3 * (p1 - p2), 2 * (p0 - 2 * p1 + p2), p1 - p0
    if abs(a) < 1e-9:
        roots = [-c / b] if b else []
    else:
        root = math.sqrt(max(b * b - 4 * a * c, 0))
        roots = [(-b + root) / (2 * a), (-b - root) / (2 * a)]
    return [p0 + t * (3 * c + t * (1.5 * b + t * a)) for t in roots if 0 < t < 1]
