"""Turns a game's map into a drawing: its places, the paths between them, and a route along those."""

import math
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise

from deckwright.display.face import WHITE, Colour, Item, Shape, Stroke
from deckwright.display.shapes import mix, moved, polygon
from deckwright.game.model import Card
from deckwright.game.spec.play import Map
from deckwright.geometry import Box, Point, union
from deckwright.manual.figures import sketches
from deckwright.manual.spans import Text
from deckwright.manual.theme import Sketch, Theme

_ACROSS, _DOWN = 1.85, 1.36  # a cell of the map, in cards: room for paths to show between them


def diagram(
    theme: Theme,
    map_: Map,
    content: Callable[[str, float], Sketch],
    labels: Mapping[str, Text],
    route: Sequence[str],
    room: tuple[float, float],
    largest: float,
    ground: Colour = WHITE,
    like: Card | None = None,
) -> Sketch:
    """`content` draws what lies at a place, given a card's width, which is at most `largest`.

    Places have the size of the card `like`, or else of the main deck.
    """
    places = map_.places
    xs, ys = [place.x for place in places.values()], [place.y for place in places.values()]
    unit = sketches.card_size(theme, 1.0, like)
    label_height = 1.1 * theme.em * any(labels.values())
    columns, rows = max(xs) - min(xs), max(ys) - min(ys)
    card = min(
        room[0] / (unit.width * (columns * _ACROSS + 1.6)),
        max(room[1] - (rows + 2) * label_height, 0.4 * room[1]) / (unit.height * (rows * _DOWN + 1.15)),
        largest,
    )
    size = sketches.card_size(theme, card, like)
    widest = (room[0] - 1.6 * size.width) / max(columns, 0.01)
    across = min(max(_ACROSS * size.width, 6.4 * label_height), widest)
    down = _DOWN * size.height + label_height
    centres = {id: (place.x * across, place.y * down) for id, place in places.items()}

    road = Stroke(mix(theme.colours.accent, ground, 0.55), max(0.075 * card, 1.4), "round")
    items: list[Item] = [_path(centres[one], centres[other], road) for one, other in map_.links]
    for one, other in pairwise(route):
        items.append(_path(centres[one], centres[other], Stroke(theme.colours.accent, 1.5 * road.width)))
    boxes = []
    for id, (x, y) in centres.items():
        drawn = content(id, card)
        left, top = x - size.width / 2, y - size.height / 2
        items.append(drawn.at(left, top))
        boxes.append(Box(left, top, left + drawn.width, top + drawn.height))
    spots = (_between(centres[one], centres[other], n / 40) for one, other in map_.links for n in range(40))
    showing = [spot for spot in spots if not any(_holds(box, spot) for box in boxes)]
    for (id, (x, y)), under in zip(centres.items(), list(boxes), strict=True):
        if text := labels.get(id):
            words = sketches.label(theme, text, 0.94 * across)
            gap, high = 0.15 * theme.em, words.height
            # Below its place, or else above it, or else on it: wherever it hides the least of the paths.
            tops = (under.bottom + gap, under.top - gap - high, under.top, y - high / 2)
            plates = [Box(x - words.width / 2 - 2, top, x + words.width / 2 + 2, top + high) for top in tops]
            plate = min(plates, key=lambda it: sum(_holds(it, spot) for spot in showing))
            edge = Stroke(theme.colours.accent, 0.5) if plate in plates[2:] else None
            items += [Shape(plate.outline(2.0), ground, edge), words.at(x - words.width / 2, plate.top)]
            boxes.append(plate)
    for one, other in pairwise(route):
        items.append(_arrow(centres[one], centres[other], 0.14 * card + 1, theme.colours.accent))
    for id in dict.fromkeys(route):
        x, y = centres[id][0] + size.width / 2, centres[id][1] - size.height / 2
        steps = ", ".join(str(step) for step, at in enumerate(route) if at == id and step)
        items += sketches.badge(theme, steps, x, y) if steps else []
        boxes.append(Box(x, y, x, y).grown(0.7 * theme.em))
    box = union(boxes)
    assert box
    box = box.grown(0.08 * card)
    return Sketch((moved(items, -box.left, -box.top),), box.width, box.height)


def width_for(map_: Map, card: float) -> float:
    """The room in which its cards have this width."""
    xs = [place.x for place in map_.places.values()]
    return card * ((max(xs) - min(xs)) * _ACROSS + 1.6)


def _between(start: Point, end: Point, share: float) -> Point:
    return start[0] + share * (end[0] - start[0]), start[1] + share * (end[1] - start[1])


def _holds(box: Box, point: Point) -> bool:
    return box.left <= point[0] <= box.right and box.top <= point[1] <= box.bottom


def _path(start: Point, end: Point, stroke: Stroke) -> Shape:
    return Shape((("M", start), ("L", end)), None, stroke)


def _arrow(start: Point, end: Point, size: float, colour: Colour) -> Shape:
    x, y = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
    angle = math.atan2(end[1] - start[1], end[0] - start[0])
    turns = (angle, angle + 2.3, angle - 2.3)
    return polygon(*((x + size * math.cos(turn), y + size * math.sin(turn)) for turn in turns), fill=colour)
