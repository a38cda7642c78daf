"""Fits a straight line to one number of the cards against another, and finds the cards far from it."""

import math
import statistics
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from deckwright.game.model import Card

FEWEST_CARDS = 6  # for a line
_FAR = 2.0  # times the usual distance of the other cards from the line
_MOST_OUTLIERS = 8
_WORTH_SPLITTING = 0.65  # a line for each kind must leave at most this share of the squared distances


class Point(NamedTuple):
    """A card, and its two numbers."""

    card: Card
    x: float
    y: float


class Trend(NamedTuple):
    """The line of least squares through some different cards, each counted once."""

    kind: str | None  # None if it is for all of them
    slope: float
    intercept: float
    points: Sequence[Point]

    def at(self, x: float) -> float:
        return self.intercept + self.slope * x

    @property
    def scatter(self) -> float:
        return sum((point.y - self.at(point.x)) ** 2 for point in self.points)


class Outlier(NamedTuple):
    """A card that lies far from its trend."""

    point: Point
    expected: float
    distance: float  # in standard deviations of the other cards


@dataclass(frozen=True)
class Relation:
    """One field against another."""

    x: str
    y: str
    points: Sequence[Point]
    correlation: float
    trends: Sequence[Trend]
    outliers: Sequence[Outlier]  # the farthest first

    def to_json(self) -> dict[str, Any]:
        trends = [{"kind": it.kind, "slope": it.slope, "intercept": it.intercept} for it in self.trends]
        outliers = [
            {"id": point.card.id, "name": point.card.name, "x": point.x, "y": point.y, "expected": expected}
            for point, expected, _ in self.outliers
        ]
        fit = {"cards": len(self.points), "correlation": self.correlation, "trends": trends}
        return {"x": self.x, "y": self.y, **fit, "outliers": outliers}


def correlation(points: Sequence[Point]) -> float | None:
    """None if either number never varies."""
    xs, ys = [point.x for point in points], [point.y for point in points]
    return statistics.correlation(xs, ys) if len(set(xs)) > 1 and len(set(ys)) > 1 else None


def relate(x: str, y: str, points: Sequence[Point], kinds: Mapping[Card, str]) -> Relation:
    """Kinds of card that follow different lines get one each, so that none is judged by another's."""
    groups: dict[str, list[Point]] = {}
    for point in points:
        groups.setdefault(kinds.get(point.card, ""), []).append(point)
    trends = list(filter(None, [_fitted(None, points)]))
    apart = [trend for kind, some in groups.items() if (trend := _fitted(kind, some))]
    each_has_one = len(groups) > 1 and len(apart) == len(groups)
    if each_has_one and sum(it.scatter for it in apart) < _WORTH_SPLITTING * trends[0].scatter:
        trends = apart
    # Rows that share a name and its numbers are one card to a reader.
    far = {(it.point.card.name, *it.point[1:]): it for trend in trends for it in _outliers(trend)}
    outliers = sorted(far.values(), key=lambda it: -it.distance)
    return Relation(x, y, points, correlation(points) or 0.0, trends, outliers[:_MOST_OUTLIERS])


def _fitted(kind: str | None, points: Sequence[Point]) -> Trend | None:
    xs, ys = [point.x for point in points], [point.y for point in points]
    if len(points) < FEWEST_CARDS or len(set(xs)) < 2:
        return None
    return Trend(kind, *statistics.linear_regression(xs, ys), points)


def _outliers(trend: Trend) -> Iterator[Outlier]:
    """Each card is measured against the line and the scatter that the others would have without it."""
    points, scatter = trend.points, trend.scatter
    middle = statistics.fmean(point.x for point in points)
    spread = sum((point.x - middle) ** 2 for point in points)
    noise = 1e-9 * max(abs(point.y) for point in points)
    for point in points:
        off, freedom = point.y - trend.at(point.x), 1 - 1 / len(points) - (point.x - middle) ** 2 / spread
        if abs(off) > noise and freedom > 1e-9:
            usual = math.sqrt(max(scatter - off**2 / freedom, noise**2) / (len(points) - 3) * freedom)
            if abs(off) >= _FAR * usual:
                yield Outlier(point, point.y - off / freedom, abs(off) / usual)
