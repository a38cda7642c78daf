"""Turns a face into a hash of what it draws.

Release records store these hashes, so the recipe must not change: it reads only what prints, and
rounds away differences far too small to print.
"""

import hashlib
from weakref import WeakKeyDictionary

from deckwright.display.face import Face, Glyphs, Group, Item, Picture, Shape


class Digests:
    """Hashes faces, and the parts that they share only once."""

    def __init__(self, places: int = 3) -> None:
        """With more decimal `places`, they tell apart all that could change a pixel."""
        self._places = places
        self._known: WeakKeyDictionary[Face | Shape | Group, str] = WeakKeyDictionary()

    def of(self, part: Face | Item) -> str:
        if isinstance(part, Glyphs):
            return self._hash(part.font.digest, part.size, tuple(part.placed()), part.fill)
        if isinstance(part, Picture):
            return self._hash(part.bitmap.digest, part.bounds)
        if part not in self._known:
            self._known[part] = self._hashed(part)
        return self._known[part]

    def _hashed(self, part: Face | Shape | Group) -> str:
        if isinstance(part, Shape):
            return self._hash(part.outline, part.fill, part.stroke, part.even_odd)
        items = tuple(map(self.of, part.items))
        if isinstance(part, Face):
            return self._hash(part.size, items)
        return self._hash(items, part.matrix, part.clip, part.opacity, part.blend)

    def _hash(self, *parts: object) -> str:
        return hashlib.sha256(self._text(parts).encode()).hexdigest()[:20]

    def _text(self, value: object) -> str:
        if isinstance(value, float | int):
            return f"{round(value, self._places) + 0.0:.{self._places}f}"
        return f"({','.join(map(self._text, value))})" if isinstance(value, tuple) else str(value)
