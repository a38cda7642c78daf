"""Draws a card with its parts named beside it, each at the end of a line."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from deckwright.display.face import WHITE, Face, Glyphs, Group, Item, Shape, Stroke
from deckwright.display.shapes import disc, moved
from deckwright.geometry import IDENTITY, Box, Matrix, compose
from deckwright.manual.figures import sketches
from deckwright.manual.figures.sketches import CardSide
from deckwright.manual.spans import Text
from deckwright.manual.theme import Sketch, Theme

_MOST_CARD = 0.44  # of the figure's width
_WIDEST_LABEL = 10.0  # ems


class CardPart(NamedTuple):
    """A label, and its point on the card, in shares of the card's width and height."""

    label: Text
    x: float
    y: float


def point_beside(face: Face, words: str) -> tuple[float, float] | None:
    """At the nearer end of the line that prints these words. A line that is just these words comes first."""
    wanted = words.casefold().split()
    lines = [(text.casefold(), box) for text, box in _printed(face.items, IDENTITY)]
    whole = (box for text, box in lines if text.split() == wanted)
    part = (box for text, box in lines if " ".join(wanted) in " ".join(text.split()))
    if not wanted or not (box := next(whole, None) or next(part, None)):
        return None
    width, height = face.size
    x = box.left - 0.025 * width if box.left + box.right <= 1.02 * width else box.right + 0.025 * width
    return x / width, (box.top + box.bottom) / 2 / height


def _printed(items: Sequence[Item], matrix: Matrix) -> Iterator[tuple[str, Box]]:
    for item in items:
        if isinstance(item, Group):
            yield from _printed(item.items, compose(matrix, item.matrix))
        elif isinstance(item, Glyphs) and item.bounds:
            yield "".join(text for word in item.words for text in word.texts), item.bounds.transformed(matrix)


def draw(theme: Theme, side: CardSide, parts: Sequence[CardPart], wanted: float, width: float) -> Sketch:
    """`wanted` is the length of the card's shorter side, if there is room."""
    em, unit = theme.em, sketches.draw(theme, side, 1.0, None)
    card = sketches.draw(theme, side, min(wanted, _MOST_CARD * width / unit.width))
    gutter = min(1.6 * em, 0.05 * width)
    room = min((width - card.width) / 2 - gutter, _WIDEST_LABEL * em)
    items: list[Item] = []
    top, bottom = 0.0, card.height
    for left in (True, False):
        column = sorted((part for part in parts if (part.x < 0.5) == left), key=lambda part: part.y)
        labels = [theme.block(part.label, theme.tag, room, "right" if left else "left") for part in column]
        half = theme.tag.size * theme.tag.leading * em / 2
        heights = [label.height + 0.5 * em for label in labels]
        tops = _apart([part.y * card.height - half for part in column], heights, card.height + 0.5 * em)
        edge, out = (0.0, -1) if left else (card.width, 1)
        for part, label, y in zip(column, labels, tops, strict=True):
            x, level = part.x * card.width, part.y * card.height
            path = (("M", (x, level)), ("L", (edge, level)), ("L", (edge + out * 0.8 * gutter, y + half)))
            # Its pale edges show it on dark art.
            items.append(Shape(path[:2], None, Stroke(WHITE, 0.17 * em)))
            items.append(Shape(path, None, Stroke(theme.colours.accent, 0.07 * em, join="round")))
            items.append(disc(x, level, 0.17 * em, theme.colours.accent, Stroke(WHITE, 0.06 * em)))
            items.append(moved(label.items, -gutter - room if left else edge + gutter, y))
            top, bottom = min(top, y), max(bottom, y + label.height)
    whole = moved([*card.items, *items], room + gutter, -top)
    return Sketch((whole,), card.width + 2 * (room + gutter), bottom - top + 0.03 * card.width)


def _apart(tops: list[float], heights: list[float], foot: float) -> list[float]:
    """Labels move down until none overlap, and then up as far as keeps them beside the card."""
    placed: list[float] = []
    for index, top in enumerate(tops):
        placed.append(max(top, placed[-1] + heights[index - 1]) if placed else top)
    for index in reversed(range(len(placed))):
        foot = placed[index] = min(placed[index], foot - heights[index])
    return placed
