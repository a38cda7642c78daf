"""Keeps a small picture of each face that a release prints, so that `diff` can show it once it has changed.

A picture is named by its face's hash, so all the releases of a game share those that did not change.
"""

import io
from collections.abc import Iterator, Mapping
from pathlib import Path

from deckwright.display.face import Face
from deckwright.display.raster import Rasteriser
from deckwright.findings import Problem
from deckwright.game.model import Game
from deckwright.project import Project
from deckwright.releases import record
from deckwright.releases.record import Release
from deckwright.render.renderer import Renderer

_SIDE = 490  # pixels along the longer side: enough to read 6 pt type on a poker card
_QUALITY = 72


class FacePictures:
    """Makes the pictures of one game's faces."""

    def __init__(self, renderer: Renderer) -> None:
        self._renderer, self._rasteriser = renderer, Rasteriser()

    def of(self, face: Face) -> bytes:
        """The face within its trim, as WebP."""
        return self._renderer.kept(face, ("picture", _SIDE, _QUALITY), lambda: self._painted(face))

    def _painted(self, face: Face) -> bytes:
        scale = _SIDE / max(face.size)
        width, height = (max(1, round(side * scale)) for side in face.size)
        file = io.BytesIO()
        self._rasteriser.face(face, pixels=(width, height)).save(file, "WEBP", quality=_QUALITY)
        return file.getvalue()


def faces_by_hash(renderer: Renderer, release: Release) -> Mapping[str, Face]:
    """The faces in colour of the game of which `release` is a snapshot."""

    def sides() -> Iterator[tuple[str, Face | None]]:
        for id, piece in renderer.inventory.cards.items():
            hashes = release.cards[id].looks["colour"]
            yield hashes.face, renderer.face(piece, "colour")
            yield hashes.back, renderer.back(piece, "colour")
        for id, piece in renderer.inventory.tokens.items():
            if token := release.facts.get(("token", id)):
                yield token["face"], renderer.face(piece, "colour")
                yield token["back"], renderer.back(piece, "colour")

    return {name: face for name, face in sides() if face}


def keep(renderer: Renderer, release: Release) -> None:
    game, pictures = renderer.game, FacePictures(renderer)
    for name, face in faces_by_hash(renderer, release).items():
        if not (path := _place(game, name)).exists():
            record.write(game.project, path, pictures.of(face))


def kept(game: Game, name: str) -> bytes | None:
    """A picture that is missing or damaged is no fault: the record is whole without it."""
    try:
        data = (
            Project(game.project.root).read_bytes(_place(game, name)) if record.HASH.fullmatch(name) else b""
        )
    except Problem:
        return None
    return data if data[8:12] == b"WEBP" and len(data) == 8 + int.from_bytes(data[4:8], "little") else None


def _place(game: Game, name: str) -> Path:
    return record.folder(game) / "faces" / f"{name}.webp"
