"""Turns the one-ink faces of each rank into a warning of suits that only a shade tells apart.

A home printer's greys cannot be relied on, so faces are compared by their words, by where their
edges lie, and by solid black against bare paper.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple
from weakref import WeakKeyDictionary, proxy

from PIL import Image, ImageChops

from deckwright.cache.store import Cache
from deckwright.display.face import Face
from deckwright.display.raster import Rasteriser
from deckwright.findings import Finding, listing, warning
from deckwright.game.model import Card
from deckwright.pieces.inventory import Piece
from deckwright.render.renderer import Renderer
from deckwright.units import INCH

_WORDS = 400  # letters times type size squared: `sun` against `moon` at 8 pt is enough
_FINE_PRINT = 6.95  # smaller type, such as a serial number, does not tell cards apart in a hand
_MARKS = 24  # square points of edge or solid that one card has and the other lacks
_NEIGHBOURS = 64  # of one rank, that a card is held against; it bounds the work for absurd decks
_WIDEST = 400  # pixels; a larger card is seen from further away
_ICON = re.compile(r"\[[^][]*\]")


class _PixelSets(NamedTuple):
    """Sets of pixels, a bit each, at one pixel a point."""

    edges: int
    near_edges: int
    black: int
    white: int
    fine_print: int


class _Appearance:
    def __init__(self, face: Face, rasteriser: Rasteriser, cache: Cache, key: str) -> None:
        self._rasteriser, self._cache, self._key = rasteriser, cache, key
        self._face: Face = proxy(face)  # the cache below must not keep its own key alive
        self.words = frozenset(
            (word, round(text.size))
            for text in face.texts
            if text.size >= _FINE_PRINT
            for word in _ICON.sub(" ", text.text).split()
        )

    @cached_property
    def marks(self) -> _PixelSets:
        return self._cache.get(self._key, self._marks)

    def _marks(self) -> _PixelSets:
        scale = min(1, _WIDEST / max(self._face.size))
        grey = self._rasteriser.face(self._face, INCH * scale).convert("L")
        fine = Image.new("L", grey.size)
        for text in self._face.texts:
            if text.size < _FINE_PRINT and (box := text.ink.grown(1.5).overlap(self._face.trim)):
                left, top, right, bottom = (round(side * scale) for side in box)
                fine.paste(255, (left, top, right, bottom))
        across, down = (ImageChops.difference(grey, ImageChops.offset(grey, *by)) for by in ((1, 0), (0, 1)))
        steps = ImageChops.lighter(across, down)
        # A faint edge still excuses a strong one, so that a pale shape matches its dark twin.
        near, row = _bits(steps, 3, 255), -(-grey.width // 8) * 8
        near |= near << 1 | near >> 1
        near |= near << row | near >> row
        return _PixelSets(
            _bits(steps, 32, 255), near, _bits(grey, 0, 48), _bits(grey, 253, 255), _bits(fine, 1, 255)
        )

    def resembles(self, other: _Appearance) -> bool:
        ours, theirs = ({word for word, _ in look.words} for look in (self, other))
        unshared = ours ^ theirs
        if (
            sum(len(word) * size * size for word, size in self.words ^ other.words if word in unshared)
            >= _WORDS
        ):
            return False
        a, b = self.marks, other.marks
        unmatched = a.edges & ~b.near_edges | b.edges & ~a.near_edges | a.black & b.white | a.white & b.black
        return (unmatched & ~(a.fine_print | b.fine_print)).bit_count() < _MARKS


class SuitCheck:
    """Keeps the appearance of each face that it has seen."""

    def __init__(self, rasteriser: Rasteriser) -> None:
        self._rasteriser = rasteriser
        self._looks: WeakKeyDictionary[Face, _Appearance] = WeakKeyDictionary()

    def check(self, renderer: Renderer, pieces: Iterable[Piece]) -> Iterator[Finding]:
        among = {piece.id: piece for piece in pieces if piece.kind == "card"}
        cards = (card for card in renderer.game.cards if card.id in among)
        suited = (card for card in cards if card.suit and card.rank is not None and card.count)
        faces = {card: renderer.face(among[card.id], "bw") for card in suited}
        ranks: dict[object, list[tuple[Card, _Appearance]]] = {}
        for card, face in faces.items():
            if face.items:  # one with none failed to draw, which is reported already
                look = self._looks.get(face) or self._looks.setdefault(
                    face, _Appearance(face, self._rasteriser, renderer.cache, renderer.key(face, "marks"))
                )
                ranks.setdefault(card.rank, []).append((card, look))

        alike: dict[tuple[str, ...], list[Card]] = {}
        for of_rank in ranks.values():
            for twins in _twins(of_rank):
                alike.setdefault(tuple(dict.fromkeys(str(card.suit) for card in twins)), []).extend(twins)
        for suits, twins in alike.items():
            names = listing([f"`{suit}`" for suit in suits], most=8)
            summary = f"in one ink, {names} cards of the same rank can barely be told apart"
            hint = "give each suit a symbol of its own shape, a hatching or its name; greys are not enough"
            finding = warning("suits-alike", summary, faces[twins[0]].where, hint)
            yield from (finding.about(card) for card in twins)


def _twins(cards: list[tuple[Card, _Appearance]]) -> Iterator[list[Card]]:
    """The sets of cards that look alike across suits."""
    sets: list[tuple[_Appearance, list[Card]]] = []
    for card, look in cards:
        for first, twins in sets[-_NEIGHBOURS:]:
            if twins[0].suit != card.suit and look.resembles(first):
                twins.append(card)
                break
        else:
            sets.append((look, [card]))
    return (twins for _, twins in sets if len(twins) > 1)


def _bits(image: Image.Image, least: int, most: int) -> int:
    table = [0] * least + [255] * (most - least + 1) + [0] * (255 - most)
    return int.from_bytes(image.point(table, "1").tobytes())
