"""Turns a face's bitmaps into warnings of those with too few pixels for their size in print."""

import math
from collections.abc import Iterable, Iterator

from deckwright.display.face import Face, Item, Picture
from deckwright.findings import Location, warning
from deckwright.preflight.flaw import Flaw
from deckwright.preflight.placing import ItemSearch, Placed, flatten
from deckwright.project import BUNDLED_LABEL
from deckwright.units import DPI, INCH


class ResolutionCheck:
    """Remembers which shared groups hold a picture, since most hold none."""

    def __init__(self) -> None:
        self._search = ItemSearch(self._is_users_own)

    def check(self, face: Face) -> Iterator[Flaw]:
        if not any(map(self._search.finds, face.items)):  # as on most faces
            return
        for part in self._pictures(map(Placed, face.items)):
            picture, (a, b, c, d, _, _) = part.item, part.matrix
            assert isinstance(picture, Picture)
            if not (part.bounds and part.bounds.overlap(face.trim)):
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
            hint = f"it has {width} x {height} pixels: use one of {needed} or more"
            where = picture.where or face.where
            if where and where.file.startswith(BUNDLED_LABEL):  # the user can change only the picture
                where = Location(label)
            else:
                hint += ", or place it smaller"
            yield Flaw(warning("low-resolution", summary, where, hint), -dpi, label)

    def _pictures(self, parts: Iterable[Placed]) -> Iterator[Placed]:
        """The user's own bitmaps, with those that a mask or a filter has baked into another."""
        for part in flatten(parts, lambda part: self._search.finds(part.item)):
            assert isinstance(part.item, Picture)
            if part.item.bitmap.label:
                yield part
            else:
                yield from self._pictures(part._replace(item=source) for source in part.item.sources)

    def _is_users_own(self, item: Item) -> bool:
        """A bitmap without a label was drawn here, at print resolution, so only its sources count."""
        return isinstance(item, Picture) and bool(
            item.bitmap.label or any(map(self._search.finds, item.sources))
        )
