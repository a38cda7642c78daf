"""Turns a face's bitmaps into warnings of those with too few pixels for their size in print."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from weakref import WeakKeyDictionary

from deckwright.display.face import Face, Group, Item, Picture
from deckwright.findings import warning
from deckwright.preflight.flaw import Flaw
from deckwright.preflight.placing import Placed, flatten
from deckwright.units import DPI, INCH

_holds: WeakKeyDictionary[Group, bool] = WeakKeyDictionary()


def check_pictures(face: Face) -> Iterator[Flaw]:
    if not _any_picture(face.items):  # as on most faces
        return
    for piece in _pictures(map(Placed, face.items)):
        picture, (a, b, c, d, _, _) = piece.item, piece.matrix
        assert isinstance(picture, Picture)
        if not (piece.bounds and piece.bounds.overlap(face.trim)):
            continue
        across = picture.bounds.width * math.hypot(a, b) / INCH
        down = picture.bounds.height * math.hypot(c, d) / INCH
        width, height = picture.bitmap.size
        # One pixel short is an editor's rounding of a size in millimetres.
        if width + 1 >= across * DPI and height + 1 >= down * DPI:
            continue
        dpi, label = min(width / across, height / down), picture.bitmap.label
        summary = f"`{label}` prints at {math.floor(dpi + 1e-6)} dpi; under {DPI} dpi it looks blurred"
        needed = f"{round(across * DPI)} x {round(down * DPI)}"
        hint = f"it has {width} x {height} pixels: use one of {needed} or more, or place it smaller"
        yield Flaw(warning("low-resolution", summary, picture.where or face.where, hint), -dpi, label)


def _pictures(pieces: Iterable[Placed]) -> Iterator[Placed]:
    """The user's own bitmaps, with those that a mask or a filter has baked into another."""
    for piece in flatten(pieces, lambda piece: _any_picture((piece.item,))):
        assert isinstance(piece.item, Picture)
        if piece.item.bitmap.label:
            yield piece
        else:
            yield from _pictures(piece._replace(item=source) for source in piece.item.sources)


def _any_picture(items: Iterable[Item]) -> bool:
    """A bitmap without a label was drawn here, at print resolution, so only its sources count."""
    for item in items:
        if isinstance(item, Group):
            holds = _holds.get(item)
            if _holds.setdefault(item, _any_picture(item.items)) if holds is None else holds:
                return True
        elif isinstance(item, Picture) and (item.bitmap.label or _any_picture(item.sources)):
            return True
    return False
