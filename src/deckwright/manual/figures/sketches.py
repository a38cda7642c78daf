"""Turns cards and tokens into small drawings: singly, fanned, piled, and in labelled rows."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import cycle
from typing import NamedTuple, TypeVar

from deckwright.display.face import BLACK, WHITE, Colour, Group, Item, Shape, Stroke
from deckwright.display.shapes import disc, mix, moved, polygon
from deckwright.game.model import Card, Component
from deckwright.geometry import (
    Box,
    Matrix,
    Outline,
    compose,
    rotation,
    scaling,
    transformed,
    translation,
    union,
)
from deckwright.manual.spans import Text
from deckwright.manual.theme import UNBOUNDED, Sketch, Theme
from deckwright.units import INCH, Size

SIGNS = {sign: sign for sign in "+-=→←↔"} | {"−": "-", "->": "→", "<-": "←", "<->": "↔"}
_CORNER = 0.055  # of a card's shorter side
_TOKEN_CORNER = 0.06
SHADOW = Colour(0.8, 0.8, 0.8)
_SHRINKS = (1.0, 0.92, 0.84, 0.76, 0.68, 0.6)  # of a row's pieces
_LONGEST_ROW = 20  # pieces that keep to one line on a screen; more are a list
_DIE = re.compile(r"(?<![a-z0-9])(die|dice|d6s?)(?![a-z0-9])")
# Where a die's pips lie, in a square of three by three.
PIPS = {1: (4,), 2: (2, 6), 3: (2, 4, 6), 4: (0, 2, 6, 8), 5: (0, 2, 4, 6, 8), 6: (0, 2, 3, 5, 6, 8)}


@dataclass(frozen=True)
class CardSide:
    """One side of a card, to be pictured."""

    card: Card
    back: bool = False
    turned: bool = False
    marked: bool = False


@dataclass(frozen=True)
class Fan:
    """Cards held as a hand."""

    sides: tuple[CardSide, ...]
    wide: bool = False  # opened further than a hand is held, to show the art


@dataclass(frozen=True)
class CardPile:
    """A stack of which only the top card shows."""

    top: CardSide
    count: int


@dataclass(frozen=True)
class Tokens:
    """Some of one component's tokens."""

    component: Component
    count: int = 1
    back: bool = False


@dataclass(frozen=True)
class Layers:
    """Things that lie on one another, each partly in view."""

    layers: tuple[CardSide | CardPile | Tokens, ...]  # top first


@dataclass(frozen=True)
class Sign:
    """A plus, minus, equals sign or arrow between pieces."""

    sign: str


Pictured = CardSide | Fan | CardPile | Tokens | Layers | Sign


def assortment(cards: Sequence[Card], most: int) -> list[Card]:
    """A few cards that show the variety among these: of different suits, and of different ranks."""
    suits: dict[str | None, list[Card]] = {}
    for card in cards:
        suits.setdefault(card.suit, []).append(card)
    groups = [group for suit, group in suits.items() if suit or len(suits) == 1]
    count = min(most, sum(map(len, groups)))
    chosen: list[Card] = []
    for index in range(count):
        group = groups[index * len(groups) // count if len(groups) >= count else index % len(groups)]
        start = (len(group) - 1) * (index + 1) // count
        chosen += [card for card in (*group[start:], *group) if card not in chosen][:1]
    return chosen


def gathered(parts: Sequence[tuple[Sketch, Matrix]]) -> Sketch:
    box = union(Box(0.0, 0.0, part.width, part.height).transformed(matrix) for part, matrix in parts)
    assert box
    items = [Group(part.items, matrix) for part, matrix in parts]
    return Sketch((moved(items, -box.left, -box.top),), box.width, box.height)


def layered(layers: Sequence[Sketch], card_width: float) -> Sketch:
    """Top first. Each lies below and to the right of what is under it, which leaves that in view."""
    step = 0.3 * card_width
    return gathered([(it, translation(1.6 * step * n, step * n)) for n, it in enumerate(layers[::-1])])


def draw(theme: Theme, piece: Pictured, width: float, shadow: Colour | None = SHADOW) -> Sketch:
    """`width` is that of a card's shorter side."""
    match piece:
        case CardSide():
            return _card(theme, piece, width, shadow)
        case Fan():
            return _fan([_card(theme, side, width, None) for side in piece.sides], piece.wide)
        case CardPile():
            return _pile(theme, piece, width)
        case Tokens():
            return _tokens(theme, piece, width)
        case Layers():
            return layered([draw(theme, layer, width, None) for layer in piece.layers], width)
    return _sign(piece.sign, 1.25 * theme.em, theme.colours.accent)


def card_size(theme: Theme, width: float, card: Card | None = None) -> Size:
    """That of this card, or else of the main deck's, whose shorter side is `width`."""
    inventory = theme.renderer.inventory
    size, scale = (inventory.cards[card.id].cut if card else inventory.card_cut).size, scale_of(theme, width)
    return Size(size.width * scale, size.height * scale)


def scale_of(theme: Theme, card_width: float) -> float:
    return card_width / min(theme.renderer.inventory.card_cut.size)


def _edge(theme: Theme, card: Card, width: float, out: float = 0.0) -> Outline:
    cut = type(theme.renderer.inventory.cards[card.id].cut)(card_size(theme, width, card))
    return cut.outline(out, _CORNER * min(cut.size) + out)


def _card(theme: Theme, side: CardSide, width: float, shadow: Colour | None) -> Sketch:
    renderer, size, edge = theme.renderer, card_size(theme, width, side.card), _edge(theme, side.card, width)
    card = renderer.inventory.cards[side.card.id]
    face = renderer.back(card, theme.ink) if side.back else renderer.face(card, theme.ink)
    items: list[Item] = []
    if shadow and theme.ink == "colour":
        items.append(moved([Shape(edge, shadow)], 0.014 * width, (-0.02 if side.turned else 0.02) * width))
    if face:
        group = theme.assets.group(face, card.cut.outline(corner=_CORNER * min(face.size)))
        items.append(Group((group,), scaling(size.width / face.size.width)))
    else:  # a card that has no back is blank there
        items.append(Shape(edge, mix(theme.colours.hairline, WHITE, 0.6)))
    items.append(Shape(edge, stroke=Stroke(theme.colours.edge, min(0.5, width / 90))))
    if side.marked:
        out = max(0.045 * width, 2.0)
        ring = _edge(theme, side.card, width, out)
        items.append(Shape(ring, None, Stroke(theme.colours.accent, 0.8 * out)))
    drawn = Sketch(tuple(items), *size)
    return gathered([(drawn, rotation(90))]) if side.turned else drawn


def _fan(cards: Sequence[Sketch], wide: bool) -> Sketch:
    """Each card turns about a point far below, so that every top left corner shows."""
    width, height = cards[0].width, cards[0].height
    step = min(12.0 if wide else 8.0, 54.0 / max(len(cards) - 1, 1))
    reach = width * (0.28 if len(cards) > 7 else 0.62 if wide else 0.4) / math.radians(step)
    turns = [(index - (len(cards) - 1) / 2) * step for index in range(len(cards))]
    pivot = (width / 2, max(reach, height))
    return gathered([(card, rotation(turn, *pivot)) for card, turn in zip(cards, turns, strict=True)])


def _pile(theme: Theme, pile: CardPile, width: float) -> Sketch:
    top = _card(theme, pile.top, width, None)
    depth = min(pile.count - 1, 2 + pile.count // 12, 6)
    step = max(0.022 * width, 0.8)
    edge = _edge(theme, pile.top.card, width)
    if pile.top.turned:
        edge = transformed(edge, compose(translation(top.width, 0.0), rotation(90)))
    under = Shape(edge, WHITE, Stroke(theme.colours.edge, min(0.5, width / 90)))
    layers = [moved([under], step * level, step * level) for level in range(depth, 0, -1)]
    return Sketch((*layers, *top.items), top.width + step * depth, top.height + step * depth)


def _tokens(theme: Theme, tokens: Tokens, card_width: float) -> Sketch:
    """Several dice show different faces."""
    pieces = theme.renderer.inventory.components[tokens.component.id]
    cut = pieces[0].cut
    legible = min(1.5 * theme.em, 0.5 * card_width)  # a smaller one could not be made out
    scale = scale_of(theme, card_width)
    if theme.renderer.inventory.is_one_deck:
        scale = max(scale, legible / max(cut.size))
    corner = _TOKEN_CORNER * min(*cut.size, 2 * INCH) * (3 if pieces[0].form == "die" else 1)
    outline, width, height = cut.outline(corner=corner), cut.size.width * scale, cut.size.height * scale
    edge = Shape(transformed(outline, scaling(scale)), None, Stroke(theme.colours.edge, 0.4))
    each = []
    for piece in pieces[::-1][: tokens.count]:
        face = theme.renderer.back(piece, theme.ink) if tokens.back else theme.renderer.face(piece, theme.ink)
        art = (
            Group((theme.assets.group(face, outline),), scaling(scale))
            if face
            else Shape(edge.outline, WHITE)
        )
        each.append(Sketch((art, edge), width, height))
    columns = math.ceil(math.sqrt(tokens.count))
    places = []
    for index in range(tokens.count):
        line, column = divmod(index, columns)
        short = columns - min(columns, tokens.count - line * columns)
        places.append(translation((column + short / 2) * width * 1.08, line * height * 1.08))
    return gathered(list(zip(cycle(each), places, strict=False)))


def _sign(sign: str, size: float, colour: Colour) -> Sketch:
    """Drawn rather than set, as few fonts have arrows."""
    middle, pen = size / 2, Stroke(colour, size / 8, "round")
    near, far = 0.17 * size, 0.83 * size
    strokes = {
        "+": [(near, middle, far, middle), (middle, near, middle, far)],
        "=": [(near, y * size, far, y * size) for y in (0.36, 0.64)],
    }.get(sign, [(near, middle, far, middle)])
    items = [Shape((("M", line[:2]), ("L", line[2:])), None, pen) for line in strokes]
    for heads, tip, base in (("→↔", 1.1, 0.62), ("←↔", -0.1, 0.38)):
        if sign in heads:
            corners = (tip * size, middle), (base * size, 0.2 * size), (base * size, 0.8 * size)
            items.append(polygon(*corners, fill=colour))
    return Sketch(tuple(items), size, size)


def space(theme: Theme, width: float, dashed: bool = True, card: Card | None = None) -> Sketch:
    """Where a card like this one would lie, or else one of the main deck."""
    size = card_size(theme, width, card)
    edge = _edge(theme, card, width) if card else Box(0.0, 0.0, *size).outline(_CORNER * width)
    pen = Stroke(theme.colours.edge, 0.6, dashes=(2.5, 2.0)) if dashed else Stroke(theme.colours.accent, 0.8)
    return Sketch((Shape(edge, WHITE, pen),), *size)


def component(theme: Theme, thing: Component, count: int, card_width: float, pips: int = 5) -> Sketch:
    """Its tokens, or else the icon that has its id, or else a die if it is called one, or else a cube."""
    if thing.layout:
        return _tokens(theme, Tokens(thing, count), card_width)
    side = 0.55 * card_width
    if thing.size and not theme.renderer.inventory.is_one_deck:
        side = min(max(thing.size * scale_of(theme, card_width), 0.2 * card_width), card_width)
    if thing.id in theme.renderer.game.icons:
        icon = theme.icon(thing.id, theme.colours.accent)
        box = Box(0.0, 0.0, side * icon.size.width / icon.size.height, side)
        return Sketch((theme.fitted(icon, box),), box.width, box.height)
    return _die(side, pips) if is_die(thing) else _cube(theme, side)


def is_die(thing: Component) -> bool:
    return thing.shape == "die" or bool(_DIE.search(f"{thing.id} {thing.name}".lower()))


def _die(side: float, pips: int) -> Sketch:
    face = Shape(Box(0.0, 0.0, side, side).outline(0.18 * side), WHITE, Stroke(BLACK, side / 18))
    spots = (divmod(place, 3) for place in PIPS[pips])
    dots = (disc(side * (0.26 + 0.24 * x), side * (0.26 + 0.24 * y), 0.1 * side, BLACK) for y, x in spots)
    return Sketch((face, *dots), side, side)


def _cube(theme: Theme, side: float) -> Sketch:
    middle, half, rise = side / 2, 0.45 * side, 0.24 * side
    left, right, centre = middle - half, middle + half, (middle, 2 * rise)
    sides = (
        (0.85, ((middle, 0.0), (right, rise), centre, (left, rise))),
        (0.6, ((left, rise), centre, (middle, side), (left, side - rise))),
        (0.35, (centre, (right, rise), (right, side - rise), (middle, side))),
    )
    pen = Stroke(theme.colours.accent, 0.5, join="round")
    ground = theme.colours.ground
    faces = (replace(polygon(*corners, fill=mix(ground, WHITE, tint)), stroke=pen) for tint, corners in sides)
    return Sketch(tuple(faces), side, side)


def badge(theme: Theme, words: str, x: float, y: float) -> list[Item]:
    """A number in a ring, centred on a point."""
    coloured = theme.ink == "colour"
    style = theme.tag._replace(bold=True, size=0.74, colour=WHITE if coloured else theme.tag.colour)
    line = theme.block(words, style)
    radius = max(0.56 * theme.em, line.width / 2 + 0.16 * theme.em)
    rim = Stroke(WHITE if coloured else theme.colours.edge, 0.7)
    ring = disc(x, y, radius, theme.colours.accent if coloured else WHITE, rim)
    return [ring, moved(line.items, x - line.width / 2, y + 0.225 * theme.em - line.baseline)]


def label(theme: Theme, text: Text, width: float) -> Sketch:
    """A centred text, for under something this wide."""
    least, most = theme.widths(text, theme.tag)
    width = max(width, min(least, 12 * theme.em) + 0.1, min(most / 1.8, 9 * theme.em))
    words = theme.block(text, theme.tag, width, "center")
    return Sketch((moved(words.items, (words.width - width) / 2, 0.0),), words.width, words.height)


class _RowCell(NamedTuple):
    drawn: Sketch
    words: Sketch

    @property
    def width(self) -> float:
        return max(self.drawn.width, self.words.width)


def row(
    theme: Theme,
    pieces: Sequence[Pictured],
    labels: Sequence[Text],
    card: float,
    width: float,
    height: float,
    shrinks: Sequence[float] = _SHRINKS,
) -> Sketch:
    """Pieces side by side, each over its label. They shrink only as far as saves a line."""

    scrolls = theme.on_screen and len(pieces) <= _LONGEST_ROW

    def set_at(size: float) -> tuple[list[list[_RowCell]], float]:
        gap, cells = max(0.1 * size, 0.45 * theme.em), []
        for piece, text in zip(pieces, labels, strict=True):
            drawn = draw(theme, piece, size)
            cells.append(_RowCell(drawn, label(theme, text, drawn.width - gap / 2)))
        return wrapped(cells, gap, UNBOUNDED if scrolls else width), gap

    # One line is worth much shrinking; one line fewer of several, only a little.
    fewest = len(set_at(card * shrinks[-1])[0])
    fewest = fewest if fewest == 1 else len(set_at(card * shrinks[len(shrinks) // 2])[0])
    for scale in shrinks:
        lines, gap = set_at(card * scale)
        if len(lines) <= fewest and not (scrolls and _length(lines[0], gap) > width):
            break
    widest = max(_length(line, gap) for line in lines)
    items: list[Item] = []
    y = 0.06 * card * any(isinstance(piece, CardSide) and piece.marked for piece in pieces)
    for line in lines:
        x, tallest = (widest - _length(line, gap)) / 2, max(cell.drawn.height for cell in line)
        for cell in line:
            items.append(cell.drawn.centred(x + cell.width / 2, y + tallest / 2))
            items.append(cell.words.at(x + (cell.width - cell.words.width) / 2, y + tallest + 0.4 * theme.em))
            x += cell.width + gap
        below = max(cell.words.height for cell in line)
        y += tallest + (below + 0.4 * theme.em if below else 0.03 * card) + gap
    whole = Sketch(tuple(items), widest, y - gap)
    return whole.within(UNBOUNDED if scrolls and widest > 1.1 * width else width, height)


Wide = TypeVar("Wide", bound=_RowCell | Sketch)


def _length(cells: Sequence[_RowCell | Sketch], gap: float) -> float:
    return sum(cell.width for cell in cells) + gap * (len(cells) - 1)


def wrapped(cells: Sequence[Wide], gap: float, width: float) -> list[list[Wide]]:
    """As few lines as will do, of about one length."""

    def lines_within(limit: float) -> list[list[Wide]]:
        lines: list[list[Wide]] = [[]]
        for cell in cells:
            if lines[-1] and _length([*lines[-1], cell], gap) > limit:
                lines.append([])
            lines[-1].append(cell)
        return lines

    fewest = len(lines_within(width))
    tries = (lines_within(width * step / 20) for step in range(10, 21))
    return next(lines for lines in tries if len(lines) <= fewest)
