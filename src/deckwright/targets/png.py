"""Turns each face, back and token into a PNG file at 300 dpi, with bleed."""

from __future__ import annotations

from deckwright.targets.job import Job
from deckwright.targets.pictures import Shot, loose_sides, write_pngs


def write(job: Job) -> None:
    write_pngs(job, ((f"{name}.png", Shot(face)) for name, face in loose_sides(job)))
