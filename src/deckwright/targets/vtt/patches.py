"""Lays widgets out in rows and columns, in the pixels of the table."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from deckwright.targets.vtt.routines import Widget


class Patch(NamedTuple):
    """A part of the table, with widgets that lie between its top left corner and its size."""

    width: float = 0.0
    height: float = 0.0
    widgets: tuple[Widget, ...] = ()

    @classmethod
    def of(cls, widget: Widget, width: float, height: float) -> Patch:
        return cls(width, height, (widget | {"x": 0, "y": 0, "width": width, "height": height},))

    def at(self, x: float, y: float) -> Patch:
        """Moved within a patch that grows to hold it."""
        widgets = tuple(it | {"x": it["x"] + x, "y": it["y"] + y} for it in self.widgets)
        return Patch(self.width + x, self.height + y, widgets)

    def centred(self, width: float, height: float) -> Patch:
        """In the middle of so much room, or of its own if that is more."""
        width, height = max(width, self.width), max(height, self.height)
        return Patch(width, height, self.at((width - self.width) / 2, (height - self.height) / 2).widgets)


def together(patches: Iterable[Patch]) -> Patch:
    every = [Patch(), *patches]
    widgets = tuple(widget for patch in every for widget in patch.widgets)
    return Patch(max(patch.width for patch in every), max(patch.height for patch in every), widgets)


def side_by_side(patches: Iterable[Patch], gap: float) -> Patch:
    """With their tops level."""
    placed: list[Patch] = []
    for patch in patches:
        if patch.widgets:
            placed.append(patch.at(placed[-1].width + gap if placed else 0.0, 0.0))
    return together(placed)


def one_under_another(patches: Sequence[Patch], gap: float) -> Patch:
    """With their middles in line."""
    width, placed = together(patches).width, list[Patch]()
    for patch in patches:
        if patch.widgets:
            placed.append(patch.centred(width, 0.0).at(0.0, placed[-1].height + gap if placed else 0.0))
    return together(placed)


def flowed(patches: Iterable[Patch], gap: float, width: float) -> Patch:
    """Side by side, in as few lines as fit."""
    lines: list[list[Patch]] = []
    used = width
    for patch in patches:
        if patch.widgets:
            if used + gap + patch.width > width:
                lines.append([])
                used = -gap
            lines[-1].append(patch)
            used += gap + patch.width
    return one_under_another([side_by_side(line, gap) for line in lines], 0.6 * gap)
