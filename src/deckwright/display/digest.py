"""Turns a face into a hash of what it draws.

Release records store these hashes, so the recipe must not change: it reads only what prints, and
rounds away differences far too small to print.
"""

from __future__ import annotations

import hashlib
from weakref import WeakKeyDictionary

from deckwright.display.face import Face, Glyphs, Group, Item, Picture, Shape

_known: WeakKeyDictionary[Shape | Group, str] = WeakKeyDictionary()


def digest(face: Face) -> str:
    return _hash(face.size, tuple(map(_item, face.items)))


def _item(item: Item) -> str:
    if isinstance(item, Glyphs):
        return _hash(item.font.digest, item.size, tuple(item.placed()), item.fill)
    if isinstance(item, Picture):
        return _hash(item.bitmap.digest, item.bounds)
    if item not in _known:
        if isinstance(item, Shape):
            _known[item] = _hash(item.outline, item.fill, item.stroke, item.even_odd)
        else:
            _known[item] = _hash(
                tuple(map(_item, item.items)), item.matrix, item.clip, item.opacity, item.blend
            )
    return _known[item]


def _hash(*parts: object) -> str:
    return hashlib.sha256(_text(parts).encode()).hexdigest()[:20]


def _text(value: object) -> str:
    if isinstance(value, float | int):
        return f"{round(value, 3) + 0.0:.3f}"
    return f"({','.join(map(_text, value))})" if isinstance(value, tuple) else str(value)
