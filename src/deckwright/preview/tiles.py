"""Turns a piece and its faces into what the page knows of it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from deckwright.display.face import Face, Glyphs, Group, Item
from deckwright.display.to_svg import path_data
from deckwright.pieces.inventory import Piece


class ShownSide(NamedTuple):
    """A side in one ink. Its picture is served for as long as its face is held."""

    picture: str
    face: Face
    words: str = ""


@dataclass
class GalleryTile:
    """A card or token, with its sides by names such as `face-colour`."""

    piece: Piece
    sides: dict[str, ShownSide] = field(default_factory=dict)
    stale: set[str] = field(default_factory=set)  # sides that show their last good picture

    @property
    def key(self) -> str:
        return key_of(self.piece)

    def describe(self, count: int | None) -> dict[str, Any]:
        piece, cut = self.piece, self.piece.cut
        told: dict[str, Any] = {"key": self.key, "kind": piece.kind, "id": piece.id, "name": piece.name}
        told |= {"count": count, "where": str(piece.where), "size": cut.size, "stale": bool(self.stale)}
        told["sides"] = {name: side.picture for name, side in self.sides.items()}
        told["words"] = {name.split("-")[0]: side.words for name, side in self.sides.items() if side.words}
        told["shape"] = cut.shape if not cut.fills_box else "card" if piece.kind == "card" else "square"
        if not cut.fills_box:
            told["outline"] = {
                "trim": path_data(cut.outline()),
                "safe": path_data(cut.outline(-cut.safe_inset)),
            }
        if piece.kind == "card":
            told |= {kind: piece.fields.get(kind) for kind in ("suit", "role")}
            told["deck"] = piece.deck and piece.deck.id
        return told


def key_of(piece: Piece) -> str:
    return f"{piece.kind}/{piece.id}"


class PrintedWords:
    """Reads what faces say, for the search. It remembers the parts that they share."""

    def __init__(self) -> None:
        self._in_art: WeakKeyDictionary[Group, str] = WeakKeyDictionary()
        self._on_face: WeakKeyDictionary[Face, str] = WeakKeyDictionary()

    def of(self, face: Face) -> str:
        if face not in self._on_face:
            words = " ".join([*(it.text for it in face.texts), self._lettering(face.items, in_art=False)])
            self._on_face[face] = " ".join(dict.fromkeys(words.split()))
        return self._on_face[face]

    def _lettering(self, items: Sequence[Item], in_art: bool) -> str:
        """That of the art. A layout's own is in `texts`, where no word is broken at a line's end."""
        found = []
        for item in items:
            if isinstance(item, Glyphs) and in_art:
                found.append("".join(text for word in item.words for text in word.texts))
            elif isinstance(item, Group) and item.shared:
                if item not in self._in_art:
                    self._in_art[item] = self._lettering(item.items, in_art=True)
                found.append(self._in_art[item])
            elif isinstance(item, Group):
                found.append(self._lettering(item.items, in_art))
        return " ".join(filter(None, found))
