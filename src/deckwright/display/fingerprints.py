"""Turns a face into a key for the cache, without drawing what has not been drawn yet.

Unlike a release's digest, it rounds nothing, and includes what the letters say.
"""

from collections.abc import Sequence
from weakref import WeakKeyDictionary

from deckwright.cache.keys import key_of
from deckwright.display.face import Face, Glyphs, Group, Item, KeyedItems, Picture, Shape
from deckwright.text.font import Word


class Fingerprints:
    """Faces with the same fingerprint give the same output."""

    def __init__(self) -> None:
        self._known: WeakKeyDictionary[Shape | Group, str] = WeakKeyDictionary()
        self._words: dict[Word, str] = {}

    def of(self, face: Face) -> str:
        return f"{face.size.width} {face.size.height} {self._items(face.items)}"

    def _items(self, items: Sequence[Item]) -> str:
        return items.key if isinstance(items, KeyedItems) else key_of(*map(self._item, items))

    def _item(self, item: Item) -> object:
        if isinstance(item, Glyphs):
            words = "".join([self._words.get(word) or self._word(word) for word in item.words])
            return item.font.digest, item.size, item.x, item.y, item.fill, words
        if isinstance(item, Picture):
            return item.bitmap.digest, item.bitmap.painting, item.bounds
        if item not in self._known:
            if isinstance(item, Shape):
                self._known[item] = key_of(item.outline, item.fill, item.stroke, item.even_odd)
            else:
                effects = item.matrix, item.clip, item.opacity, item.blend, item.shared, item.thumbnail
                self._known[item] = key_of(self._items(item.items), effects)
        return self._known[item]

    def _word(self, word: Word) -> str:
        return self._words.setdefault(word, key_of(word))
