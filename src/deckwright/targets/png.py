"""Turns each face, back and token into a PNG file at 300 dpi, with bleed."""

from deckwright.targets.shared.image_files import FaceImage, loose_sides, write_pngs
from deckwright.targets.shared.job import Job


def write(job: Job) -> None:
    write_pngs(job, ((f"{name}.png", FaceImage(face)) for name, face in loose_sides(job)))
