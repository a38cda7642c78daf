"""Turns whatever colour a one-ink layout still draws into grey."""

from collections.abc import Sequence
from dataclasses import replace

from deckwright.display.face import Colour, Glyphs, Item, Paint, Picture, Shape


class Greys:
    """Keeps shared items shared, and leaves those that are already grey as they are."""

    def __init__(self) -> None:
        self._known: dict[Item, Item] = {}

    def items(self, items: Sequence[Item]) -> tuple[Item, ...]:
        known = self._known
        return tuple([known.get(item) or known.setdefault(item, self._item(item)) for item in items])

    def _item(self, item: Item) -> Item:
        if isinstance(item, Glyphs):
            colour = item.fill.grey()
            return item if colour is item.fill else replace(item, fill=colour)
        if isinstance(item, Picture):
            return replace(item, bitmap=item.bitmap.grey())
        if isinstance(item, Shape):
            fill = item.fill and _paint(item.fill)
            stroke = item.stroke and item.stroke._replace(paint=_paint(item.stroke.paint))
            return (
                item
                if (fill, stroke) == (item.fill, item.stroke)
                else replace(item, fill=fill, stroke=stroke)
            )
        items = self.items(item.items)
        return item if items == item.items else replace(item, items=items)


def _paint(paint: Paint) -> Paint:
    if isinstance(paint, Colour):
        return paint.grey()
    return paint._replace(stops=tuple((offset, colour.grey()) for offset, colour in paint.stops))
