"""Rows of text and pictures: how they stack, and where a page may break between them."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from itertools import takewhile
from typing import NamedTuple

from deckwright.display.face import Clip, Colour, Group, Item, Shape, Stroke
from deckwright.display.shapes import moved, rule
from deckwright.geometry import Box, translation
from deckwright.manual.theme import Links, Sketch
from deckwright.manual.tree import Heading

_LARGE_GAP = 0.36  # of a page


class Keep(IntEnum):
    """How firmly a row keeps to the one before it."""

    NO = 0
    PREFERABLY = 1
    IF_POSSIBLE = 2
    ALWAYS = 3


@dataclass(frozen=True, eq=False)
class Backdrop:
    """A ground behind rows, drawn afresh on each page that they reach."""

    left: float
    right: float
    pad: float
    fill: Colour | None = None
    border: Colour | None = None
    bar: Colour | None = None
    underline: Colour | None = None
    radius: float = 0.0

    def drawn(self, top: float, bottom: float) -> Iterator[Item]:
        edge = Box(self.left, top, self.right, bottom).outline(self.radius)
        if self.fill or self.border:
            yield Shape(edge, self.fill, self.border and Stroke(self.border, 0.5))
        if self.bar:
            bar = Shape(Box(self.left, top, self.left + 2.5, bottom).outline(), self.bar)
            yield Group((bar,), clip=Clip(edge))
        if self.underline:
            yield rule(self.left, self.right, bottom - 0.25, self.underline)


@dataclass(frozen=True, eq=False)
class Row:
    """A line of text, a picture, or columns of rows side by side. It lies below its own origin."""

    height: float
    items: tuple[Item, ...] = ()
    gap: float = 0.0  # above it, unless it starts a page
    keep: Keep = Keep.NO
    baseline: float | None = None
    anchors: tuple[str, ...] = ()
    links: Links = ()
    backdrops: tuple[Backdrop, ...] = ()  # outermost first
    picture: tuple[Sketch, float] | None = None  # with its centre; it is scaled to the row's height
    columns: tuple[Sequence[Row], ...] = ()
    unsplit: tuple[Sequence[Row], float] | None = None  # the one text that fills both, and their distance
    header: Row | None = None  # repeated if this row starts a page
    heading: Heading | None = None
    starts_page: bool = False


@dataclass
class PlacedRows:
    """Rows in their places."""

    items: list[Item] = field(default_factory=list)
    anchors: dict[str, float] = field(default_factory=dict)
    links: Links = ()

    def add(self, rows: Sequence[Row], x: float, y: float) -> PlacedRows:
        places = list(positions(rows))
        extents: dict[Backdrop, tuple[float, float]] = {}
        for row, (top, _) in zip(rows, places, strict=True):
            for depth, backdrop in enumerate(row.backdrops):
                pad = sum(inner.pad for inner in row.backdrops[depth:])
                extents[backdrop] = extents.get(backdrop, (top - pad,))[0], top + row.height + pad
        if drawn := [item for backdrop, extent in extents.items() for item in backdrop.drawn(*extent)]:
            self.items.append(moved(drawn, x, y))
        for row, (top, _) in zip(rows, places, strict=True):
            self._row(row, x, y + top)
        return self

    def _row(self, row: Row, x: float, y: float) -> None:
        self.anchors |= dict.fromkeys(filter(None, row.anchors), y)
        self.links += moved_links(row.links, x, y)
        if row.items:
            self.items.append(moved(row.items, x, y))
        if row.picture:
            sketch, centre = row.picture
            scale = row.height / sketch.height
            self.items.append(moved(sketch.items, x + centre - sketch.width * scale / 2, y, scale))
        for column in row.columns:
            self.add(column, x, y)


class RowPosition(NamedTuple):
    """Where a row lies in a stack of rows."""

    top: float
    end: float  # where the stack would end, if it ended with this row


def positions(rows: Sequence[Row]) -> Iterator[RowPosition]:
    y = 0.0
    before: tuple[Backdrop, ...] | None = None
    for row in rows:
        y += 0.0 if before is None else row.gap
        changed = set(row.backdrops).symmetric_difference(before or ())
        y += math.fsum(backdrop.pad for backdrop in changed)
        before, top, y = row.backdrops, y, y + row.height
        yield RowPosition(round(top, 4), round(y + sum(backdrop.pad for backdrop in row.backdrops), 4))


def height_of(rows: Sequence[Row]) -> float:
    return max((place.end for place in positions(rows)), default=0.0)


def beside(columns: Sequence[Sequence[Row]]) -> Row:
    return Row(max(map(height_of, columns)), columns=tuple(columns))


def moved_links(links: Links, x: float, y: float) -> Links:
    return tuple((box.transformed(translation(x, y)), link) for box, link in links)


def shifted(rows: Sequence[Row], by: float) -> list[Row]:
    """The rows, moved sideways."""
    backdrops = {p: replace(p, left=p.left + by, right=p.right + by) for row in rows for p in row.backdrops}
    return [
        replace(
            row,
            items=(moved(row.items, by, 0.0),) if row.items else (),
            links=moved_links(row.links, by, 0.0),
            backdrops=tuple(backdrops[backdrop] for backdrop in row.backdrops),
            picture=row.picture and (row.picture[0], row.picture[1] + by),
            columns=tuple(shifted(column, by) for column in row.columns),
            unsplit=row.unsplit and (shifted(row.unsplit[0], by), row.unsplit[1]),
            header=row.header and shifted([row.header], by)[0],
        )
        for row in rows
    ]


def two_columns(rows: Sequence[Row], offset: float) -> Row:
    """The rows in two columns of about one height. The second lies `offset` to the right."""
    places = list(positions(rows))
    total = places[-1].end

    def cost(index: int) -> float:
        tallest = max(places[index - 1].end, total - places[index].top + 1)
        return tallest * (1.0, 1.1, 1.3, 4.0)[rows[index].keep]

    middle = min(range(1, len(rows)), key=cost, default=1)
    row = beside([rows[:middle], shifted(continued(rows[middle:]), offset)])
    return replace(row, unsplit=(rows, offset))


def _cut(rows: Sequence[Row], room: float, page: float) -> tuple[list[Row], list[Row]]:
    """The rows for a column that has `room` left of a page's height, and the rest."""
    ends = [0.0, *takewhile(lambda end: end <= room, (place.end for place in positions(rows)))]
    fit = len(ends) - 1
    if fit == len(rows):
        return list(rows), []

    def last_break(keep: Keep) -> int:
        return next((index for index in range(fit, 0, -1) if rows[index].keep <= keep), 0)

    best = last_break(Keep.PREFERABLY)
    if room - ends[best] > _LARGE_GAP * page or not best:
        best = last_break(Keep.IF_POSSIBLE)
    if not best and room >= 0.9 * page:  # nothing is gained by waiting for the next page
        if smaller := squeezed(rows[: fit + 1], room, 0.3):
            return smaller, continued(rows[fit + 1 :])
        best = max(fit, 1 + (len(rows) > 1 and rows[1].header is not None))
    return list(rows[:best]), continued(rows[best:]) if best else list(rows)


def continued(rows: Sequence[Row]) -> list[Row]:
    """Rows that start a page or column, under their table's header if they have one."""
    if not rows or not (header := rows[0].header):
        return list(rows)
    header = replace(header, backdrops=(*rows[0].backdrops[:-1], header.backdrops[-1]))
    return [header, replace(rows[0], keep=Keep.ALWAYS), *rows[1:]]


def squeezed(rows: Sequence[Row], room: float, least: float) -> list[Row] | None:
    """With smaller pictures, unless they would keep less than the share `least` of their size."""
    pictures = sum(row.height for row in rows if row.picture)
    scale = 1 - (height_of(rows) - room + 0.01) / pictures if pictures else 0.0
    if scale < least:
        return None
    return [replace(row, height=row.height * scale) if row.picture else row for row in rows]


def divided(row: Row, room: float, page: float) -> tuple[Row, Row] | None:
    if row.unsplit:
        rows, offset = row.unsplit
        first, rest = _cut(rows, room, page)
        second, rest = _cut(rest, room, page)
        if not first or not rest:
            return None
        head, tail = beside([first, shifted(second, offset)]), two_columns(rest, offset)
    else:
        heads, tails = zip(*(_cut(column, room, room) for column in row.columns), strict=True)
        if not any(tails):
            return None
        head, tail = beside(heads), beside(tails)
    head = replace(row, height=head.height, columns=head.columns, unsplit=None)
    return head, replace(tail, backdrops=row.backdrops, header=row.header)
