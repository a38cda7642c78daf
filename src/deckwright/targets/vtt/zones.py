"""Lays widgets out in rows and columns, in the pixels of the table."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from deckwright.targets.vtt.routines import Widget


class Zone(NamedTuple):
    """A part of the table, with widgets that lie between its top left corner and its size."""

    width: float = 0.0
    height: float = 0.0
    widgets: tuple[Widget, ...] = ()

    @classmethod
    def of(cls, widget: Widget, width: float, height: float) -> Zone:
        return cls(width, height, (widget | {"x": 0, "y": 0, "width": width, "height": height},))

    def at(self, x: float, y: float) -> Zone:
        """Moved within a zone that grows to hold it."""
        widgets = tuple(it | {"x": it["x"] + x, "y": it["y"] + y} for it in self.widgets)
        return Zone(self.width + x, self.height + y, widgets)

    def centred(self, width: float, height: float) -> Zone:
        """In the middle of so much room, or of its own if that is more."""
        width, height = max(width, self.width), max(height, self.height)
        return Zone(width, height, self.at((width - self.width) / 2, (height - self.height) / 2).widgets)


def together(zones: Iterable[Zone]) -> Zone:
    every = [Zone(), *zones]
    widgets = tuple(widget for zone in every for widget in zone.widgets)
    return Zone(max(zone.width for zone in every), max(zone.height for zone in every), widgets)


def side_by_side(zones: Iterable[Zone], gap: float) -> Zone:
    """With their tops level."""
    placed: list[Zone] = []
    for zone in zones:
        if zone.widgets:
            placed.append(zone.at(placed[-1].width + gap if placed else 0.0, 0.0))
    return together(placed)


def one_under_another(zones: Sequence[Zone], gap: float) -> Zone:
    """With their middles in line."""
    width, placed = together(zones).width, list[Zone]()
    for zone in zones:
        if zone.widgets:
            placed.append(zone.centred(width, 0.0).at(0.0, placed[-1].height + gap if placed else 0.0))
    return together(placed)


def flowed(zones: Iterable[Zone], gap: float, width: float) -> Zone:
    """Side by side, in as few lines as fit."""
    lines: list[list[Zone]] = []
    used = width
    for zone in zones:
        if zone.widgets:
            if used + gap + zone.width > width:
                lines.append([])
                used = -gap
            lines[-1].append(zone)
            used += gap + zone.width
    return one_under_another([side_by_side(line, gap) for line in lines], 0.6 * gap)
