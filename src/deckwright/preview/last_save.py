"""Turns the pieces before and after a save into what it changed."""

from collections.abc import Iterator, Mapping, Sequence
from difflib import SequenceMatcher

from deckwright.pieces.inventory import Piece
from deckwright.preview.tiles import GalleryTile, key_of

_NAMING = ("id", "name", "title")


class LastSave:
    """What the last save that changed any piece did. Saves that overtake a drawing count as one."""

    def __init__(self) -> None:
        self.marks: dict[str, str] = {}  # a few words for each changed piece, by its key
        self.removed: dict[str, GalleryTile] = {}
        self.renamed: dict[str, str] = {}  # each key that a piece has had, with the one that it has now
        self._ended = True

    def follow(self, before: Mapping[str, GalleryTile], pieces: Sequence[Piece]) -> dict[str, GalleryTile]:
        """A tile for each piece. It has the pictures from before until it is drawn."""
        now = {key_of(piece): piece for piece in pieces}
        successors = dict(_renames({key: tile.piece for key, tile in before.items()}, now))
        led = {old: successors.get(new, new) for old, new in self.renamed.items()} | successors
        self.renamed = {old: new for old, new in led.items() if old not in now and new in now}
        earlier = {successors.get(key, key): tile for key, tile in before.items()}
        for key in [key for key in earlier if key not in now]:
            self._begin()
            self.removed[key] = earlier[key]
        tiles = {}
        for key, piece in now.items():
            old = earlier.get(key)
            tiles[key] = GalleryTile(piece, old.sides, old.stale) if old else GalleryTile(piece)
            if before and (words := _difference(old.piece, piece) if old else "New"):
                self.mark(key, words)
        return tiles

    def mark(self, key: str, words: str = "Changed") -> None:
        self._begin()
        self.removed.pop(key, None)
        self.marks.setdefault(key, words)

    def end(self) -> None:
        """The drawing has run to its end."""
        self._ended = True

    def _begin(self) -> None:
        if self._ended:
            self.marks, self.removed, self._ended = {}, {}, False


def _difference(old: Piece, new: Piece) -> str:
    if old.copies != new.copies and new.kind == "card":
        return f"Copies {old.copies} → {new.copies}"
    if old.name != new.name:
        return f"Was {old.name}"
    return "Changed" if old.fields != new.fields else ""


def _renames(before: Mapping[str, Piece], now: Mapping[str, Piece]) -> Iterator[tuple[str, str]]:
    """A new piece is an old one if all else about it is the same, or failing that, if it has its place."""
    gone, new = [key for key in before if key not in now], [key for key in now if key not in before]
    if not (gone and new):
        return
    looks = [_unnamed(before[key]) for key in gone], [_unnamed(now[key]) for key in new]
    pairs = {
        key: new[looks[1].index(look)]
        for key, look in zip(gone, looks[0], strict=True)
        if looks[0].count(look) == looks[1].count(look) == 1
    }
    yield from pairs.items()
    old_keys = [key for key in before if key not in pairs]
    new_keys = [key for key in now if key not in pairs.values()]
    for verb, start, end, new_start, new_end in SequenceMatcher(None, old_keys, new_keys).get_opcodes():
        if verb == "replace" and end - start == new_end - new_start:
            in_place = zip(old_keys[start:end], new_keys[new_start:new_end], strict=True)
            yield from ((old, key) for old, key in in_place if old not in now and key not in before)


def _unnamed(piece: Piece) -> str:
    return repr((piece.kind, {name: it for name, it in piece.fields.items() if name not in _NAMING}))
