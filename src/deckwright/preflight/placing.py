"""Turns a face's nested items into a flat list of where each lies on the card."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from deckwright.display.face import Clip, Group, Item
from deckwright.geometry import IDENTITY, Box, Matrix, compose, extent, transformed


class Placed(NamedTuple):
    """An item, with the matrix and the clips that it lies under."""

    item: Item
    matrix: Matrix = IDENTITY
    clippers: tuple[tuple[Clip, Matrix], ...] = ()
    window: Box | None = None  # around all that the clips let through

    def seen(self, box: Box | None) -> Box | None:
        """The part of a box in the item's space that may show, on the card."""
        if box and self.matrix is not IDENTITY:
            box = box.transformed(self.matrix)
        return box.overlap(self.window) if box and self.window else box

    @property
    def bounds(self) -> Box | None:
        return self.seen(self.item.bounds)

    def alone(self) -> Item:
        """An item that draws only this one, in its place."""
        item = Group((self.item,), self.matrix)
        for clip, matrix in self.clippers:
            item = Group((item,), clip=Clip(transformed(clip.outline, matrix), clip.even_odd))
        return item

    def children(self) -> Iterator[Placed]:
        group, matrix, clippers, window = self
        assert isinstance(group, Group)
        matrix = matrix if group.matrix == IDENTITY else compose(matrix, group.matrix)
        if group.clip:
            clippers = (*clippers, (group.clip, matrix))
            window = self._replace(matrix=matrix).seen(extent(group.clip.outline))
            if window is None:
                return
        for item in group.items:
            yield Placed(item, matrix, clippers, window)


def flatten(
    parts: Iterable[Placed], wanted: Callable[[Placed], object], into_shared: bool = True
) -> Iterator[Placed]:
    """The wanted items, in painting order. A group that is not wanted is not opened."""
    for part in filter(wanted, parts):
        if isinstance(part.item, Group) and (into_shared or not part.item.shared):
            yield from flatten(part.children(), wanted, into_shared)
        else:
            yield part
