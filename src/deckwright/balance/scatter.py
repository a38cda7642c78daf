"""Draws one field against another: a dot for each different card, the trend, and the outliers by name."""

import math
from collections.abc import Mapping, Sequence

from deckwright.balance.axes import signed, ticks
from deckwright.balance.deck_charts import kinds_key
from deckwright.balance.figures import DeckFigures
from deckwright.balance.panel import HAIRLINE, HALF, INK, MUTED, NEUTRAL, Panel
from deckwright.balance.trends import Point, Relation, Trend
from deckwright.display.face import WHITE, Colour, Stroke
from deckwright.display.shapes import disc, mix
from deckwright.game.model import Card
from deckwright.geometry import Box

_HEIGHT, _INSET = 150.0, 13.0  # of the plot; from its edge to its first tick
_LIST = 170.0  # the width of the list of outliers, beside a wide plot
_GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))
_SMALLEST_DOT, _LARGEST_DOT, _LARGEST_CLUSTER = 1.5, 2.8, 11.0  # radii
_BADGE = 4.4

Place = tuple[float, float]


class _Plot:
    def __init__(self, area: Box, xs: list[float], ys: list[float]) -> None:
        self.area, self.xs, self.ys = area, xs, ys

    def place(self, x: float, y: float) -> Place:
        inner = self.area.grown(-_INSET)
        across, up = ((it - axis[0]) / (axis[-1] - axis[0]) for it, axis in ((x, self.xs), (y, self.ys)))
        return inner.left + across * inner.width, inner.bottom - up * inner.height


def scatter(
    panel: Panel,
    deck: DeckFigures,
    relation: Relation,
    beside: Sequence[Relation],
    colours: Mapping[str, Colour],
) -> None:
    """Its axes suit all the relations in `beside`, of which it is one."""
    every = [point for one in beside for point in one.points]
    xs, ys = ticks((point.x for point in every), 10), ticks((point.y for point in every), 7)
    left = max(panel.measure(signed(y), 7.5) for y in ys) + 5
    panel.text(relation.y, 0.0, panel.y + 3, 7.5, MUTED, bold=True, width=panel.width)
    wide = panel.width > HALF
    right = panel.width - (_LIST + 20 if wide else 0)
    plot = _Plot(Box(left, panel.y + 6, right, panel.y + 6 + _HEIGHT + 8 * wide), xs, ys)
    _grid(panel, plot)
    panel.text(relation.x, right, plot.area.bottom + 16, 7.5, MUTED, 1.0, bold=True, width=panel.width)
    for trend in relation.trends:
        _trend(panel, plot, trend, mix(colours.get(trend.kind or "", MUTED), WHITE, 0.25))
    places = _clustered(plot, relation)
    for card, ((x, y), radius) in places.items():
        panel.dot(x, y, radius, colours.get(deck.kind_of.get(card, ""), NEUTRAL))
    panel.y = plot.area.bottom + 22
    kinds_key(panel, deck, colours, {deck.kind_of.get(card, "") for card in places})
    panel.y += 3
    taken = [place for place, _ in places.values()]
    for number, outlier in enumerate(relation.outliers, 1):
        _mark(panel, plot, number, *places[outlier.point.card], taken)
    listed = _listed(Panel(panel.lettering, _LIST if wide else panel.width), relation)
    panel.add(listed, *((panel.width - _LIST, plot.area.top) if wide else (0.0, panel.y)))


def relation_words(relation: Relation) -> str:
    return f"{len(relation.points)} different cards; correlation {signed(round(relation.correlation, 2) + 0)}"


def _listed(panel: Panel, relation: Relation) -> Panel:
    if relation.trends and not relation.outliers:
        panel.paragraph("No card lies far from the trend.")
    for number, (point, expected, _) in enumerate(relation.outliers, 1):
        _badge(panel, number, (_BADGE, panel.y + 6))
        left = 2 * _BADGE + 5
        panel.text(point.card.name, left, panel.y + 6, 9.0, bold=True, width=panel.width - left)
        words = Panel(panel.lettering, panel.width - left)
        at = f"{relation.y} {signed(point.y)} at {relation.x} {signed(point.x)}".replace("_", " ")
        words.paragraph(f"{at}; the trend gives {signed(expected, 1)}", 8.0)
        panel.add(words, left, panel.y + 10.7)
        panel.y += 1.7
    return panel


def _grid(panel: Panel, plot: _Plot) -> None:
    area, pen = plot.area, Stroke(mix(HAIRLINE, WHITE, 0.3), 0.5)
    for value in plot.ys:
        y = plot.place(0, value)[1]
        panel.stroke((area.left, y), (area.right, y), pen)
        panel.text(signed(value), area.left - 4, y, 7.5, MUTED, 1.0)
    widest = max(panel.measure(signed(value), 7.5) for value in plot.xs) + 4
    for value in plot.xs[:: math.ceil(widest * len(plot.xs) / area.width)]:
        x = plot.place(value, 0)[0]
        panel.stroke((x, area.top + _INSET / 2), (x, area.bottom), pen)
        panel.text(signed(value), x, area.bottom + 7, 7.5, MUTED, 0.5)
    panel.rule(area.left, area.right, area.bottom, MUTED)


def _trend(panel: Panel, plot: _Plot, trend: Trend, colour: Colour) -> None:
    """It stops where it would leave the plot."""
    ends = min(point.x for point in trend.points), max(point.x for point in trend.points)
    if abs(trend.slope) > 1e-12:
        low, high = sorted((y - trend.intercept) / trend.slope for y in (plot.ys[0], plot.ys[-1]))
        ends = max(ends[0], low), min(ends[1], high)
    start, end = (plot.place(x, trend.at(x)) for x in ends)
    panel.stroke(start, end, Stroke(colour, 1.1, "round", dashes=(3.5, 3.0)))


def _clustered(plot: _Plot, relation: Relation) -> dict[Card, tuple[Place, float]]:
    """The place and radius of each dot. Cards with the same numbers gather round their spot, like seeds."""
    spots: dict[Place, list[Point]] = {}
    for point in relation.points:
        spots.setdefault(plot.place(point.x, point.y), []).append(point)
    gaps = [plot.area.width / len({x for x, _ in spots}), plot.area.height / len({y for _, y in spots})]
    room, dots = min(max(min(gaps) / 2, 6.0), _LARGEST_CLUSTER), {}
    for (x, y), points in spots.items():
        spacing = min(_LARGEST_DOT, room / (1.2 * math.sqrt(len(points))))
        for number, point in enumerate(points):
            away, angle = 1.2 * spacing * math.sqrt(number + 0.5), number * _GOLDEN_ANGLE
            if len(points) <= 5:  # too few for a spiral to look round
                angle = 2 * math.pi * number / len(points)
                away = spacing / math.sin(math.pi / len(points)) if len(points) > 1 else 0.0
            place = x + away * math.cos(angle), y + away * math.sin(angle)
            dots[point.card] = place, max(spacing, _SMALLEST_DOT)
    return dots


def _mark(panel: Panel, plot: _Plot, number: int, at: Place, radius: float, taken: list[Place]) -> None:
    """Rings a dot, and puts its number where there is most room."""
    reach, inner = radius + _BADGE + 5, plot.area.grown(-_BADGE / 2)
    turns = (math.pi * (eighth - 1) / 4 for eighth in range(8))
    around = [(at[0] + reach * math.cos(turn), at[1] + reach * math.sin(turn)) for turn in turns]
    inside = [(x, y) for x, y in around if inner.left < x < inner.right and inner.top < y < inner.bottom]
    best = max(inside or around, key=lambda it: round(min(math.dist(it, other) for other in taken), 3))
    taken.append(best)
    share = (radius + 0.6) / reach
    panel.stroke(
        (at[0] + (best[0] - at[0]) * share, at[1] + (best[1] - at[1]) * share), best, Stroke(INK, 0.6)
    )
    panel.items.append(disc(*at, radius + 0.6, None, Stroke(INK, 0.7)))
    _badge(panel, number, best)


def _badge(panel: Panel, number: int, at: Place) -> None:
    panel.items.append(disc(*at, _BADGE, INK))
    panel.text(str(number), *at, 7.0, WHITE, 0.5, bold=True)
