"""The drawn form of a card: a display list that every output and every check reads.

Items are immutable, and parts that cards share are the same object, so an output can keep its
work on an item by identity. Lengths are points from the trim's top left corner, with y down.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple

from deckwright.display.bitmaps import Bitmap
from deckwright.findings import Location
from deckwright.geometry import (
    IDENTITY,
    Box,
    Matrix,
    Outline,
    compose,
    extent,
    rotation,
    transformed,
    translation,
    union,
)
from deckwright.text.font import Font, Word
from deckwright.text.runs import Run
from deckwright.units import Size


class Colour(NamedTuple):
    """sRGB, each from 0 to 1."""

    red: float
    green: float
    blue: float
    alpha: float = 1.0

    def grey(self) -> Colour:
        if self.red == self.green == self.blue:
            return self
        level = 0.299 * self.red + 0.587 * self.green + 0.114 * self.blue
        return Colour(level, level, level, self.alpha)


BLACK, WHITE = Colour(0.0, 0.0, 0.0), Colour(1.0, 1.0, 1.0)


class Gradient(NamedTuple):
    """Opaque stops from 0 to 1, padded beyond both ends. Any other gradient becomes a picture."""

    points: tuple[float, ...]  # linear: x0 y0 x1 y1; radial: x0 y0 r0 x1 y1 r1
    stops: tuple[tuple[float, Colour], ...]
    matrix: Matrix  # from the gradient's space to that of the item that it paints
    alpha: float = 1.0


Paint = Colour | Gradient


class Stroke(NamedTuple):
    """How a path is outlined."""

    paint: Paint
    width: float
    cap: Literal["butt", "round", "square"] = "butt"
    join: Literal["miter", "round", "bevel"] = "miter"
    miter_limit: float = 4.0
    dashes: tuple[float, ...] = ()
    dash_offset: float = 0.0


class Clip(NamedTuple):
    """A path outside which nothing shows."""

    outline: Outline
    even_odd: bool = False


@dataclass(frozen=True, eq=False)
class Shape:
    """A path, filled and then stroked."""

    outline: Outline
    fill: Paint | None = None
    stroke: Stroke | None = None
    even_odd: bool = False
    letters: Glyphs | None = None  # the run that it is the outline of; never drawn

    @cached_property
    def bounds(self) -> Box | None:
        box = extent(self.outline)
        return box.grown(self.stroke.width / 2) if box and self.stroke else box


@dataclass(frozen=True, eq=False, slots=True)
class Glyphs:
    """Words in one font on one baseline, end to end from (x, y). Spaces are words too."""

    font: Font
    size: float
    x: float
    y: float
    words: tuple[Word, ...]
    fill: Colour
    bounds: Box | None

    @classmethod
    def of(cls, run: Run, fill: Colour) -> Glyphs:
        return cls(run.font, run.size, run.x, run.y, run.words, fill, run.ink)

    def placed(self) -> Iterator[tuple[int, float, float]]:
        """Each glyph with its origin."""
        scale, x = self.size / self.font.units, self.x
        for word in self.words:
            for index, glyph in enumerate(word.glyphs):
                dx, dy = word.offsets[index] if word.offsets else (0.0, 0.0)
                yield glyph, x + dx * scale, self.y - dy * scale
                x += word.advances[index] * scale

    def outline(self) -> Outline:
        scale = self.size / self.font.units
        return tuple(
            segment
            for glyph, x, y in self.placed()
            for segment in transformed(self.font.outline(glyph), (scale, 0.0, 0.0, scale, x, y))
        )


@dataclass(frozen=True, eq=False)
class Picture:
    """A bitmap stretched over a box."""

    bitmap: Bitmap
    bounds: Box
    where: Location | None = None
    sources: tuple[Item, ...] = ()  # the images that were baked into it, in its space; never drawn

    @property
    def placing(self) -> Matrix:
        """From the bitmap's pixels to the space around it."""
        box, (width, height) = self.bounds, self.bitmap.size
        return (box.width / width, 0.0, 0.0, box.height / height, box.left, box.top)


@dataclass(frozen=True, eq=False)
class Group:
    """Items under a matrix. The clip lies inside the matrix, in the items' own space."""

    items: Sequence[Item]
    matrix: Matrix = IDENTITY
    clip: Clip | None = None
    opacity: float = 1.0
    blend: str = "normal"  # a CSS blend mode
    shared: bool = False  # art that many cards place: worth storing once
    thumbnail: bool = False  # a face as a manual shows it, where even line art may lose spare pixels

    @property
    def is_layer(self) -> bool:
        """Whether its items are drawn by themselves, and then laid over what is beneath."""
        return self.opacity < 1 or self.blend != "normal"

    @cached_property
    def holds_picture(self) -> bool:
        return any(type(it) is Picture or (type(it) is Group and it.holds_picture) for it in self.items)

    @cached_property
    def bounds(self) -> Box | None:
        """In the space around the group. It may be generous, and ignores the tips of mitres."""
        box = union(item.bounds for item in self.items)
        if box and self.clip:
            window = extent(self.clip.outline)
            box = window and box.overlap(window)
        return box.transformed(self.matrix) if box and self.matrix != IDENTITY else box


Item = Shape | Glyphs | Picture | Group


class KeyedItems(Sequence[Item]):
    """The items of a layout, with a key of all that made them. They may be drawn only when first read."""

    def __init__(self, key: str, length: int, draw: Callable[[], Sequence[Item]]) -> None:
        self.key, self._length, self._draw = key, length, draw

    @cached_property
    def _items(self) -> tuple[Item, ...]:
        return tuple(self._draw())

    def __iter__(self) -> Iterator[Item]:
        return iter(self._items)

    def __getitem__(self, index: Any) -> Any:
        return self._items[index]

    def __len__(self) -> int:
        return self._length


class PrintedText(NamedTuple):
    """One `<text>` as it lies on the card."""

    text: str
    ink: Box
    size: float  # of its smallest type, in points
    where: Location


@dataclass(frozen=True, eq=False)
class Face:
    """One side of a card, token or box panel, on white. What lies outside `size` is bleed."""

    size: Size
    items: Sequence[Item]
    texts: tuple[PrintedText, ...] = ()
    where: Location | None = None  # its layout

    @property
    def trim(self) -> Box:
        return Box(0.0, 0.0, *self.size)

    def turned(self, degrees: Literal[90, 180, 270]) -> Face:
        """The face turned clockwise."""
        width, height = self.size
        corner = {90: (height, 0.0), 180: (width, height), 270: (0.0, width)}[degrees]
        matrix = compose(translation(*corner), rotation(degrees))
        texts = tuple(text._replace(ink=text.ink.transformed(matrix)) for text in self.texts)
        size = self.size if degrees == 180 else self.size.turned()
        return Face(size, (Group(self.items, matrix),), texts, self.where)


def leaves(items: Sequence[Item], matrix: Matrix = IDENTITY) -> Iterator[tuple[Item, Matrix]]:
    """Every item that is not a group, in painting order, with its matrix."""
    for item in items:
        if isinstance(item, Group):
            yield from leaves(item.items, matrix if item.matrix is IDENTITY else compose(matrix, item.matrix))
        else:
            yield item, matrix
