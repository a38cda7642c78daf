"""Hands out a game's faces, each drawn once, and gathers their findings."""

from __future__ import annotations

import copy
from collections.abc import Callable, Hashable
from pathlib import Path
from typing import TypeVar

from deckwright.cache.keys import key_of
from deckwright.cache.store import Cache
from deckwright.display.face import BLACK, Colour, Face
from deckwright.display.fingerprints import Fingerprints
from deckwright.display.raster import Rasteriser
from deckwright.findings import Findings, Problem, error, located
from deckwright.game.model import Game
from deckwright.pieces.inventory import Inventory, Piece, Side
from deckwright.render.assets import Assets
from deckwright.render.face_cache import FaceCache
from deckwright.render.face_drawer import DrawnFace, FaceDrawer
from deckwright.units import Ink

T = TypeVar("T")


class Renderer:
    """A face always comes back, and whatever went wrong on it goes to `findings`.

    Given the `previous` renderer of the game, it draws only the faces whose inputs differ. It looks for
    changed layouts, art and fonts only if `files_changed`. `before_drawing` may raise to stop the work.
    If it may `defer`, a face that the cache knows is drawn only when its items are read.
    """

    def __init__(
        self,
        inventory: Inventory,
        findings: Findings,
        previous: Renderer | None = None,
        files_changed: bool = False,
        before_drawing: Callable[[], None] = lambda: None,
        *,
        cache: Cache | None = None,
        defer: bool = False,
    ) -> None:
        self.game = game = inventory.game
        self.inventory, self.cache, self._before_drawing = inventory, cache or Cache(), before_drawing
        # A layout that was named and not found is reported already.
        self._files_lost = any(finding.code in ("missing-file", "outside-project") for finding in findings)
        if previous and not files_changed and _needs(previous.game) == _needs(game):
            self._assets: Assets = previous._assets
        else:
            self._assets = Assets(game, self.cache)
        self.fonts, self.rasteriser = self._assets.fonts, Rasteriser()
        try:
            findings.add(*self.fonts.warnings)
            for font in self.fonts.chain(game.fallback_fonts, where=game.where("fallback_fonts")):
                findings.add(*font.warnings)
        except Problem as problem:
            findings.add(*problem.findings)
            self._assets.fallback_fonts = ()
        self._faces: FaceCache = FaceCache(
            FaceDrawer(game, self._assets),
            self.cache,
            defer,
            previous._faces if previous else None,
            files_changed,
        )
        self._fingerprints = Fingerprints()
        self._start_reporting(findings)

    def aside(self) -> Renderer:
        """One that shares these faces, and has findings of its own: for work done ahead, in any order."""
        other = copy.copy(self)
        other._start_reporting(Findings())
        return other

    def face(self, piece: Piece, ink: Ink) -> Face:
        if piece.face:
            return self.drawn(piece, "face", ink).face
        if not self._files_lost:
            hint = "add `style: classic` to the game file, or `layout: face.svg` for a file under `layouts/`"
            self.findings.add(
                error("no-layout", "there is no layout", self.game.where("layout"), hint, card=piece)
            )
        return Face(piece.cut.size, ())

    def back(self, piece: Piece, ink: Ink) -> Face | None:
        """Backs that look alike are the same object."""
        return self.drawn(piece, "back", ink).face if piece.layout("back") else None

    def drawn(self, piece: Piece, side: Side, ink: Ink) -> DrawnFace:
        layout = piece.layout(side)
        assert layout, "only a side that has a layout is drawn"
        key = (piece.kind, piece.id, piece.cut, layout.path, side, ink)
        if key not in self._reported:
            self._before_drawing()
            drawn = self._runaways.get((layout.path, ink)) or self._faces.side(piece, side, ink)
            # Reaching a limit is slow, so a layout that has is not tried again for each card.
            if any(finding.code == "limit" for finding in drawn.findings):
                self._runaways[layout.path, ink] = drawn
            self._reported[key] = drawn
            self._report(drawn, piece)
        return self._reported[key]

    def art(self, path: Path, ink: Ink, colour: Colour = BLACK) -> Face:
        """A picture file at its own size. `colour` is its `currentColor`, unless it has one of its own."""
        if (key := (path, ink, colour)) not in self._reported:
            self._before_drawing()
            self._reported[key] = drawn = self._faces.art(path, ink, colour)
            self.findings.add(*located(drawn.findings, drawn.face.where or self.game.where()))
        return self._reported[key].face

    def kept(self, face: Face, what: object, make: Callable[[], T]) -> T:
        """From the cache: something that depends on nothing but a face and the plain values in `what`."""
        return self.cache.get(self.key(face, what), make)

    def key(self, face: Face, what: object) -> str:
        return key_of(self._fingerprints.of(face), face.where, what)

    def _start_reporting(self, findings: Findings) -> None:
        self.findings = findings
        self._reported: dict[Hashable, DrawnFace] = {}
        self._runaways: dict[tuple[Path, Ink], DrawnFace] = {}
        self._linted: set[Path] = set()

    def _report(self, drawn: DrawnFace, piece: Piece) -> None:
        for path, lint in drawn.inputs.lints.items():
            if path not in self._linted:
                self._linted.add(path)
                self.findings.add(*lint.findings(self.game))
        where = piece.where if piece.kind == "card" else drawn.face.where or self.game.where()
        for finding in located(drawn.findings, where):
            self.findings.add(finding.about(piece) if piece.kind in ("card", "token") else finding)


def _needs(game: Game) -> object:
    """What of a game its assets hold."""
    return {name: icon.path for name, icon in game.icons.items()}, game.fallback_fonts, game.vocabulary
