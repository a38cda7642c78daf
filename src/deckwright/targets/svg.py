"""Turns each face, back and token into an SVG file, with bleed, that needs no font or file beside it."""

from functools import partial

from deckwright.display.to_svg import to_svg
from deckwright.targets.shared.image_files import loose_sides
from deckwright.targets.shared.job import Job
from deckwright.units import BLEED


def write(job: Job) -> None:
    for name, face in job.track(list(loose_sides(job))):
        job.write(f"{name}.svg", job.renderer.kept(face, "svg", partial(to_svg, face, BLEED)).encode())
