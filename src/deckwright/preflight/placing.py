"""Turns a face's nested items into a flat list of where each lies on the card."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple
from weakref import WeakKeyDictionary

from deckwright.display.face import Clip, Group, Item
from deckwright.geometry import IDENTITY, Box, Matrix, Outline, Point, compose, extent, transformed

_STEPS = (0.25, 0.5, 0.75, 1.0)


class Placed(NamedTuple):
    """An item, with the matrix, the clips and the layers that it lies under."""

    item: Item
    matrix: Matrix = IDENTITY
    clippers: tuple[tuple[Clip, Matrix], ...] = ()
    window: Box | None = None  # around all that the clips let through
    layers: tuple[Group, ...] = ()  # the groups around it that fade or blend it

    @property
    def opacity(self) -> float:
        return math.prod(layer.opacity for layer in self.layers) if self.layers else 1.0

    @property
    def blends(self) -> bool:
        return bool(self.layers) and any(layer.blend != "normal" for layer in self.layers)

    def seen(self, box: Box | None) -> Box | None:
        """The part of a box in the item's space that may show, on the card."""
        if box and self.matrix is not IDENTITY:
            box = box.transformed(self.matrix)
        return box.overlap(self.window) if box and self.window else box

    @property
    def bounds(self) -> Box | None:
        return self.seen(self.item.bounds)

    def touches(self, box: Box) -> bool:
        seen = self.bounds
        return bool(
            seen
            and seen.left < box.right
            and box.left < seen.right
            and seen.top < box.bottom
            and box.top < seen.bottom
        )

    def alone(self) -> Item:
        """An item that draws only this one, in its place."""
        item = Group((self.item,), self.matrix)
        for clip, matrix in self.clippers:
            item = Group((item,), clip=Clip(transformed(clip.outline, matrix), clip.even_odd))
        return item

    def children(self) -> Iterator[Placed]:
        group, matrix, clippers, window, layers = self
        assert isinstance(group, Group)
        matrix = matrix if group.matrix == IDENTITY else compose(matrix, group.matrix)
        if group.clip:
            clippers = (*clippers, (group.clip, matrix))
            window = self._replace(matrix=matrix).seen(extent(group.clip.outline))
            if window is None:
                return
        layers = (*layers, group) if group.is_layer else layers
        for item in group.items:
            yield Placed(item, matrix, clippers, window, layers)


class ItemSearch:
    """Says whether an item passes a test, or holds one that does. It opens a shared group only once."""

    def __init__(self, test: Callable[[Item], object]) -> None:
        self._test = test
        self._groups: WeakKeyDictionary[Group, bool] = WeakKeyDictionary()

    def finds(self, item: Item) -> bool:
        return bool(self._test(item)) or self.finds_inside(item)

    def finds_inside(self, item: Item) -> bool:
        if not isinstance(item, Group):
            return False
        if (found := self._groups.get(item)) is None:
            found = self._groups[item] = any(map(self.finds, item.items))
        return found


def flatten(
    parts: Iterable[Placed], wanted: Callable[[Placed], object], into_shared: bool = True
) -> Iterator[Placed]:
    """The wanted items, in painting order. A group that is not wanted is not opened."""
    for part in filter(wanted, parts):
        if isinstance(part.item, Group) and (into_shared or not part.item.shared):
            yield from flatten(part.children(), wanted, into_shared)
        else:
            yield part


def subpaths(outline: Outline) -> list[Outline]:
    starts = [index for index, (verb, _) in enumerate(outline) if verb == "M"]
    return [outline[start:end] for start, end in pairwise([*starts, len(outline)])]


def points_along(outline: Outline) -> Iterator[Point]:
    x = y = 0.0
    for verb, p in outline:
        if verb == "C":
            for t in _STEPS:
                a, b, c, d = (1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3
                yield a * x + b * p[0] + c * p[2] + d * p[4], a * y + b * p[1] + c * p[3] + d * p[5]
        elif p:
            yield p[0], p[1]
        if p:
            x, y = p[-2:]
