"""Turns each face, back and token into a PNG file at 300 dpi, with bleed."""

from collections.abc import Sequence

from deckwright.pdf.factory import PdfFactory
from deckwright.pieces.inventory import Piece
from deckwright.render.renderer import Renderer
from deckwright.targets.shared.image_files import FaceImage, loose_sides, prepare_pngs, write_pngs
from deckwright.targets.shared.job import Job, Options


def write(job: Job) -> None:
    write_pngs(job, ((f"{name}.png", FaceImage(face)) for name, face in loose_sides(job)))


def prepare(cards: Sequence[Piece], renderer: Renderer, pdfs: PdfFactory, options: Options) -> None:
    prepare_pngs(renderer, (FaceImage(renderer.face(card, "colour")) for card in cards))
