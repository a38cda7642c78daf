"""Turns a game into a PDF to check on screen: each side once, in the press's colours, under its guides."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import NamedTuple

from deckwright.display.face import WHITE, Colour, Face, Group, Item, Shape, Stroke
from deckwright.geometry import translation
from deckwright.pdf.document import PdfDocument
from deckwright.pieces import box_nets
from deckwright.preflight.legibility import safe_inset
from deckwright.sheets import cut_marks
from deckwright.targets.shared.job import Job
from deckwright.units import BLEED, Size

_TRIM, _SAFE = Colour(0.9, 0.1, 0.15), Colour(0.0, 0.45, 0.85)
_MARGIN, _FOOT = 10.0, 22.0
_NARROWEST = 170.0  # the key needs this much


class _ProofPage(NamedTuple):
    face: Face
    name: str
    is_round: bool = False


def write(job: Job) -> None:
    game = job.game
    sides: dict[Face, _ProofPage] = {}
    for side in _sides(job):
        sides.setdefault(side.face, side)
    document = PdfDocument(game.size, f"{job.game.title}: proof", "proof", game)
    for face, name, is_round in job.track(list(sides.values())):
        box = face.trim.grown(BLEED)
        page = Size(max(box.width + 2 * _MARGIN, _NARROWEST), box.height + _MARGIN + _FOOT)
        matrix = translation((page.width - face.size.width) / 2, _MARGIN + BLEED)
        document.resize(page)
        document.put(face, matrix, box)
        document.draw([Group(_guides(face, is_round), matrix), *_key(job, name, page)])
        document.canvas.bookmarkPage(key := f"side{document.canvas.getPageNumber()}")
        document.canvas.addOutlineEntry(name, key)
        document.end_page()
    job.write(f"{game.id}-proof.pdf", document.finish())


def _sides(job: Job) -> Iterator[_ProofPage]:
    game, renderer = job.game, job.renderer
    for card in job.cards:
        yield _ProofPage(renderer.face(card, "colour"), card.id)
    for card in job.cards:
        if back := renderer.back(card, "colour"):
            yield _ProofPage(back, f"back of {card.id}")
    if job.partial:
        return
    for token in game.components.values():
        if token.layout:
            yield _ProofPage(renderer.token(token, "colour"), token.id, token.shape == "round")
            yield _ProofPage(
                renderer.token(token, "colour", back=True), f"back of {token.id}", token.shape == "round"
            )
    if game.box:
        panels = list(box_nets.possible_panels(game.size, game.copies, bool(game.manual)))
        for name in ("front", "back", "side", "top", "bottom") if panels else ():
            smallest = min((panel.size for panel in panels if panel.name == name), key=math.prod)
            yield _ProofPage(renderer.panel(name, smallest, "colour"), f"box {name}")


def _guides(face: Face, is_round: bool) -> tuple[Item, ...]:
    safe = face.trim.grown(-safe_inset(face.size))
    return tuple(
        Shape(cut_marks.edge(box, is_round), stroke=stroke)
        for box, colour, dashes in ((face.trim, _TRIM, ()), (safe, _SAFE, (3.0, 2.0)))
        for stroke in (Stroke(WHITE, 1.0, dashes=dashes), Stroke(colour, 0.5, dashes=dashes))
    )


def _key(job: Job, name: str, page: Size) -> list[Item]:
    fonts = job.renderer.fonts.chain(["sans-serif", *job.game.fallback_fonts])
    y, right = page.height - 9, page.width - _MARGIN
    return [
        cut_marks.fitted(fonts, name, _MARGIN, y, right - 72 - _MARGIN),
        cut_marks.lines([(right - 66, y - 2, right - 53, y - 2)], 0.8, _TRIM),
        cut_marks.label(fonts[0], "trim", right - 50, y),
        cut_marks.lines([(right - 29, y - 2, right - 16, y - 2)], 0.8, _SAFE, (3.0, 2.0)),
        cut_marks.label(fonts[0], "safe", right - 13, y),
    ]
