"""Turns tokens, boards, standees and dice into the simulator's objects, with a bag for those that repeat."""

from collections.abc import Iterator, Sequence

from PIL import Image

from deckwright import printers
from deckwright.display import png_encoder
from deckwright.display.face import Face
from deckwright.game.model import Component
from deckwright.manual.figures.sketches import is_die
from deckwright.manual.theme import ManualAssets
from deckwright.pieces.cuts import Cut
from deckwright.pieces.inventory import SIDES, Piece
from deckwright.targets.shared.job import Job
from deckwright.targets.shared.screen_images import ScreenImage, pixels_for, side_of
from deckwright.targets.shared.stand_ins import STAND_IN, stand_in
from deckwright.targets.tts.decks import as_shaped
from deckwright.targets.tts.objects import LinkedFiles, SavedPiece, State, thing, unit

_BAG = 3.0  # units across
_DIE_CELL, _DIE_RIM = 400, 14  # pixels; the rim wraps round the die's edges
_WHITE = {"r": 1, "g": 1, "b": 1}  # a tint that leaves the image as it is


def components(job: Job, assets: ManualAssets, files: LinkedFiles) -> Iterator[SavedPiece]:
    maker = _Maker(job, assets, files)
    for component in job.components:
        pieces = job.renderer.inventory.components.get(component.id, [])
        one, copies = maker.one(component, pieces), job.analysis.supply[component.id]
        if copies == 1 or (pieces and pieces[0].form == "board"):
            yield from [one] * copies
        else:
            name = str(component.fields.get("plural") or component.name)
            yield SavedPiece(thing("Bag", name, ContainedObjects=[one.state] * copies), _BAG, _BAG)


class _Maker:
    def __init__(self, job: Job, assets: ManualAssets, files: LinkedFiles) -> None:
        self._renderer, self._assets, self._files, self._unit = job.renderer, assets, files, unit(job)

    def one(self, component: Component, pieces: Sequence[Piece]) -> SavedPiece:
        if not pieces:
            if is_die(component):
                return SavedPiece(thing("Die_6", component.name), 1.0, 1.0)
            return self._flat(component, STAND_IN, [stand_in(self._assets, component)] * 2)
        piece = pieces[0]
        if piece.form == "die":
            image = {"ImageURL": self._die_image(component, pieces), "CustomDice": {"Type": 1}}
            return SavedPiece(
                thing("Custom_Dice", component.name, CustomImage=image, ColorDiffuse=_WHITE), 1, 1
            )
        faces = [side_of(self._renderer, piece, side) for side in SIDES]
        if piece.form == "standee":
            image = self._images(component, [self._cut_out(face, piece.cut) for face in faces])
            return SavedPiece(thing("Figurine_Custom", component.name, CustomImage=image), 1.5, 1.5)
        return self._flat(component, piece.cut, faces, piece.form == "board")

    def _flat(self, component: Component, cut: Cut, faces: Sequence[Face], board: bool = False) -> SavedPiece:
        shaped = [as_shaped(face, cut) for face in faces]
        size = shaped[0].size
        pixels = pixels_for(size, min(printers.TTS_MOST_PIXELS, round(3 * max(size))) if board else 0)
        image = self._images(component, [ScreenImage(face, pixels, format="png") for face in shaped])
        shape = printers.TTS_TILE_SHAPES.get(cut.shape, 0)
        image["CustomTile"] = {"Type": shape, "Thickness": 0.1, "Stackable": not board, "Stretch": True}
        width, depth = (side * self._unit for side in size)
        scale = depth / printers.TTS_TILE_HEIGHT
        return SavedPiece(thing("Custom_Tile", component.name, scale, CustomImage=image), width, depth)

    def _cut_out(self, face: Face, cut: Cut) -> ScreenImage:
        return ScreenImage(face, pixels_for(cut.size, 600), cut.outline(), "png")

    def _images(self, component: Component, sides: Sequence[ScreenImage]) -> State:
        face, back = (image.file(self._renderer) for image in sides)
        return {
            "ImageURL": self._files.add(f"token-{component.id}", face),
            "ImageSecondaryURL": self._files.add(f"token-{component.id}-back", back),
        }

    def _die_image(self, component: Component, pieces: Sequence[Piece]) -> str:
        """The faces in their cells of the simulator's template. All else takes the first one's ground."""
        rasteriser, inside = self._renderer.rasteriser, (_DIE_CELL - 2 * _DIE_RIM,) * 2
        faces = [rasteriser.face(self._renderer.face(piece, "colour"), pixels=inside) for piece in pieces]
        image = Image.new("RGB", (3 * _DIE_CELL, 3 * _DIE_CELL), faces[0].getpixel((0, 0)))
        for face, (column, row) in zip(faces, printers.TTS_DIE_CELLS, strict=True):
            image.paste(face, (column * _DIE_CELL + _DIE_RIM, row * _DIE_CELL + _DIE_RIM))
        return self._files.add(f"die-{component.id}", png_encoder.encode(image))
