"""Finds the runs of letters among a face's items."""

from collections.abc import Iterator
from typing import NamedTuple

from deckwright.display.face import Glyphs, Item, Paint, Shape
from deckwright.geometry import Box, magnification
from deckwright.preflight.placing import Placed


def run_of(item: Item) -> Glyphs | None:
    """The letters that an item fills or outlines, if it does."""
    if isinstance(item, Glyphs):
        return item
    return item.letters if isinstance(item, Shape) else None


def paint_of(letters: Item) -> Paint:
    assert isinstance(letters, Glyphs | Shape)
    if letters.fill:
        return letters.fill
    assert isinstance(letters, Shape) and letters.stroke
    return letters.stroke.paint


class Lettering(NamedTuple):
    """A run of letters, filled or outlined, in its place on the card."""

    part: Placed
    run: Glyphs
    box: Box

    @property
    def size(self) -> float:
        return self.run.size * magnification(self.part.matrix)

    @property
    def says(self) -> tuple[str, ...]:
        return tuple("".join(word.texts) for word in self.run.words if word.ink)

    def word_boxes(self) -> Iterator[Box]:
        """In the run's own space."""
        scale, x = self.run.size / self.run.font.units, self.run.x
        for word in self.run.words:
            if word.ink:
                yield word.ink.transformed((scale, 0.0, 0.0, scale, x, self.run.y))
            x += word.width * scale

    def continues(self, other: "Lettering") -> bool:
        """Whether it is painted as the other is, on the same line or the next."""
        return (
            self.part[1:] == other.part[1:]
            and 0 <= self.run.y - other.run.y <= 3 * self.run.size
            and paint_of(self.part.item) == paint_of(other.part.item)
        )

    def lies_on(self, other: "Lettering") -> bool:
        """Whether half of its box, or more, is within the other's."""
        shared = self.box.overlap(other.box)
        return bool(shared and shared.area >= self.box.area / 2)
