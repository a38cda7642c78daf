"""Turns each face, back and token into an SVG file, with bleed, that needs no font or file beside it."""

from functools import partial

from deckwright.display.pictures.fitting import PictureFitter, picture_needs
from deckwright.display.to_svg import to_svg
from deckwright.targets.shared.image_files import loose_sides
from deckwright.targets.shared.job import Job
from deckwright.units import BLEED


def write(job: Job) -> None:
    fitter = PictureFitter(needs := picture_needs(job.game.press))
    for name, face in job.track(list(loose_sides(job))):
        text = job.renderer.kept(face, ("svg", needs), partial(to_svg, face, BLEED, fitter=fitter))
        job.write(f"{name}.svg", text.encode())
