"""Remembers what each side came to, so that one whose inputs are unchanged is not drawn again.

The cache holds a face's findings, inputs and key, and not its items. Those are drawn only if an output
that is not itself in the cache asks for them.
"""

from __future__ import annotations

import threading
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from deckwright.cache.keys import key_of
from deckwright.cache.store import Cache
from deckwright.display.face import Colour, Face, Item, KeyedItems
from deckwright.findings import Finding, Problem, error
from deckwright.pieces.inventory import Piece, Side
from deckwright.render.face_drawer import DrawnFace, FaceDrawer, Inputs
from deckwright.units import Ink


class _Entry(NamedTuple):
    """A drawn face, as the cache holds it."""

    emptied: Face
    key: str
    length: int
    findings: tuple[Finding, ...]
    inputs: str  # their key: most faces share theirs with many others


class FaceCache:
    """Gives what a drawer would. Unless it may `defer`, it takes nothing from the disk but draws at once.

    Faces of the `previous` one are taken too. Their files are read again only if `files_changed`.
    """

    def __init__(
        self, drawer: FaceDrawer, cache: Cache, defer: bool, previous: FaceCache | None, files_changed: bool
    ) -> None:
        self._drawer, self._cache, self._defer, self._files_changed = drawer, cache, defer, files_changed
        self._results: dict[str, DrawnFace] = {}
        self._earlier: dict[str, DrawnFace] = previous._results if previous else {}
        self._faces: dict[str, Face] = {}  # so that sides that look alike are the same object
        self._inputs: dict[str, Inputs | None] = {}  # None for those that no longer hold
        self._drawing = threading.Lock()  # a thread that makes an image may be the first to ask for items

    def side(self, piece: Piece, side: Side, ink: Ink) -> DrawnFace:
        layout = piece.layout(side)
        assert layout, "only a side that has a layout is drawn"
        what = piece.form, bool(piece.deck), dict(piece.fields), piece.cut, str(layout.path), side, ink
        return self._result(what, partial(self._drawer.side, piece, side, ink))

    def art(self, path: Path, ink: Ink, colour: Colour) -> DrawnFace:
        return self._result((str(path), ink, colour), partial(self._drawer.art, path, ink, colour))

    def _result(self, what: object, draw: Callable[[], DrawnFace]) -> DrawnFace:
        key = key_of("face", self._drawer.setting, what)
        if key not in self._results:
            drawn = self._reused(key) or self._stored(key, draw) or self._drawn(key, draw)
            if isinstance(items := drawn.face.items, KeyedItems):
                face = self._faces.setdefault(items.key, drawn.face)
                drawn = drawn if face is drawn.face else drawn._replace(face=face)
            self._results[key] = drawn
        return self._results[key]

    def _reused(self, key: str) -> DrawnFace | None:
        drawn = self._earlier.get(key)
        sound = drawn and _is_sound(drawn) and self._drawer.still_has(drawn.inputs, self._files_changed)
        return drawn if sound else None

    def _stored(self, key: str, draw: Callable[[], DrawnFace]) -> DrawnFace | None:
        entry: _Entry | None = self._cache.read(key) if self._defer else None
        if not entry:
            return None
        if entry.inputs not in self._inputs:
            inputs = self._cache.read(entry.inputs)
            self._inputs[entry.inputs] = inputs if inputs and self._drawer.still_has(inputs) else None
        if not (inputs := self._inputs[entry.inputs]):
            return None
        items = KeyedItems(entry.key, entry.length, partial(self._drawn_late, entry, draw))
        return DrawnFace(replace(entry.emptied, items=items), entry.findings, inputs)

    def _drawn(self, key: str, draw: Callable[[], DrawnFace]) -> DrawnFace:
        drawn = draw()
        if _is_sound(drawn) and isinstance(items := drawn.face.items, KeyedItems):
            inputs = drawn.inputs.key()
            if not self._inputs.get(inputs):
                self._inputs[inputs] = drawn.inputs
                self._cache.write(inputs, drawn.inputs)
            emptied = replace(drawn.face, items=())
            self._cache.write(key, _Entry(emptied, items.key, len(items), drawn.findings, inputs))
        return drawn

    def _drawn_late(self, entry: _Entry, draw: Callable[[], DrawnFace]) -> Sequence[Item]:
        with self._drawing:
            items = draw().face.items
        if not isinstance(items, KeyedItems) or items.key != entry.key:
            summary = "a file of this layout was saved while the game was being built"
            raise Problem(error("file-changed", summary, entry.emptied.where, "build again"))
        return items


def _is_sound(drawn: DrawnFace) -> bool:
    """The hint of an error, or of a draft's missing picture, may come from files that are no input."""
    return all(it.severity != "error" and it.code != "missing-file" for it in drawn.findings)
