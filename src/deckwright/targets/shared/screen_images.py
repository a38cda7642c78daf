"""Turns a piece's side into a picture for a screen: cut out along its trim, and compressed."""

import io
from collections.abc import Iterable
from typing import Literal, NamedTuple

from PIL import Image

from deckwright.display import png_encoder
from deckwright.display.face import WHITE, Face, Shape
from deckwright.display.raster import Rasteriser
from deckwright.display.shapes import moved
from deckwright.geometry import Box, Outline
from deckwright.manual.figures import cover, sketches
from deckwright.manual.theme import ManualAssets
from deckwright.pieces.cuts import Cut
from deckwright.pieces.inventory import Piece, Side
from deckwright.render.renderer import Renderer
from deckwright.targets.shared.image_files import on_threads
from deckwright.targets.shared.job import Job
from deckwright.units import INCH, Size

_DPI = 220
_FEWEST_PIXELS, _MOST_PIXELS = 256, 2400  # on the longer side
_CORNER = 0.05  # of a piece's shorter side
_LARGEST_CORNER = INCH / 8
_SHADOW = 8.0  # points of room around a hand of cards


class ScreenImage(NamedTuple):
    """A face as a browser or a virtual table shows it."""

    face: Face
    pixels: tuple[int, int]
    edge: Outline = ()  # all outside it is clear
    format: Literal["webp", "png"] = "webp"
    clear: bool = False  # it lies on nothing, where a piece lies on white

    def drawn(self, rasteriser: Rasteriser) -> Image.Image:
        if self.clear:
            return rasteriser.items(self.face.items, self.face.trim, self.pixels, alpha=True)
        image = rasteriser.face(self.face, pixels=self.pixels)
        if self.edge:
            inside = rasteriser.items([Shape(self.edge, WHITE)], self.face.trim, self.pixels, alpha=True)
            image.putalpha(inside.getchannel("A"))
        return image

    def file(self, renderer: Renderer) -> bytes:
        key = renderer.key(self.face, ("screen", *self[1:]))
        return renderer.cache.get(key, lambda: self._encoded(self.drawn(renderer.rasteriser)))

    def _encoded(self, image: Image.Image) -> bytes:
        if self.format == "png" and image.mode == "RGB":
            return png_encoder.encode(image)
        file = io.BytesIO()
        image.save(file, self.format, quality=86, method=2)
        return file.getvalue()


def side_of(renderer: Renderer, piece: Piece, side: Side) -> Face:
    """In colour. A piece with no back is blank there."""
    if side == "face":
        return renderer.face(piece, "colour")
    return renderer.back(piece, "colour") or Face(piece.cut.size, ())


def cut_out(face: Face, cut: Cut, longest: int = 0) -> ScreenImage:
    """`longest` is the most pixels on a side. By default, there are enough to read the piece by."""
    corner = min(_CORNER * min(cut.size), _LARGEST_CORNER) if cut.fills_box else 0.0
    return ScreenImage(face, pixels_for(cut.size, longest), cut.outline(corner=corner))


def pixels_for(size: Size, longest: int = 0) -> tuple[int, int]:
    scale = (longest or min(max(max(size) * _DPI / INCH, _FEWEST_PIXELS), _MOST_PIXELS)) / max(size)
    return max(1, round(size.width * scale)), max(1, round(size.height * scale))


def fanned(assets: ManualAssets, longest: int) -> ScreenImage:
    """A hand of the game's cards, on nothing. A game with no cards shows its first component."""
    renderer = assets.renderer
    if hand := cover.hand(renderer.game, assets.settings.cover_cards):
        drawn = sketches.draw(assets.theme("colour", 12.0), hand, 150.0)
        size = Size(drawn.width + 2 * _SHADOW, drawn.height + 2 * _SHADOW)
        face = Face(size, (drawn.at(_SHADOW, _SHADOW),))
    else:
        piece = next(iter(renderer.inventory.tokens.values()))
        face = Face(piece.cut.size, (assets.group(renderer.face(piece, "colour"), piece.cut.outline()),))
    return ScreenImage(face, pixels_for(face.size, longest), clear=True)


def thumbnail(assets: ManualAssets, pixels: int) -> ScreenImage:
    """That hand on a square in the manual's colour."""
    hand = fanned(assets, pixels).face
    side = 1.04 * max(hand.size)
    ground = Shape(Box(0.0, 0.0, side, side).outline(), assets.settings.accent)
    items = ground, moved(hand.items, (side - hand.size.width) / 2, (side - hand.size.height) / 2)
    return ScreenImage(Face(Size(side, side), items), (pixels, pixels))


def files_of(job: Job, images: Iterable[ScreenImage]) -> dict[ScreenImage, bytes]:
    files = dict.fromkeys(images, b"")

    def make(image: ScreenImage) -> None:
        files[image] = image.file(job.renderer)

    on_threads(job, list(files), make)
    return files
