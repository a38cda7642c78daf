"""Turns a game into a PDF to check on screen: each side once, in the press's colours, under its guides."""

from __future__ import annotations

from deckwright.geometry import translation
from deckwright.press import marks
from deckwright.press.document import Document
from deckwright.render.face import WHITE, Colour, Face, Group, Item, Shape, Stroke
from deckwright.targets.job import Job
from deckwright.units import BLEED, SAFE, Size

_TRIM, _SAFE = Colour(0.9, 0.1, 0.15), Colour(0.0, 0.45, 0.85)
_MARGIN, _FOOT = 10.0, 22.0
_NARROWEST = 170.0  # the key needs this much


def write(job: Job) -> None:
    game, renderer = job.game, job.renderer
    sides: dict[Face, tuple[str, bool]] = {}  # each with its name, and whether it is round
    for card in job.cards:
        sides.setdefault(renderer.face(card, "colour"), (card.id, False))
    for card in job.cards:
        if back := renderer.back(card, "colour"):
            sides.setdefault(back, (f"back of {card.id}", False))
    for token in () if job.partial else game.components.values():
        for is_back in (False, True) if token.layout else ():
            name = f"back of {token.id}" if is_back else token.id
            sides.setdefault(renderer.token(token, "colour", is_back), (name, token.shape == "round"))

    document = Document(game.size, f"{game.name} {game.version}".strip() + ": proof", "proof", game)
    for face, (name, is_round) in job.track(list(sides.items())):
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


def _guides(face: Face, is_round: bool) -> tuple[Item, ...]:
    items = []
    for box, colour, dashes in ((face.trim, _TRIM, ()), (face.trim.grown(-SAFE), _SAFE, (3.0, 2.0))):
        if min(box.width, box.height) > 0:
            for stroke in (Stroke(WHITE, 1.0, dashes=dashes), Stroke(colour, 0.5, dashes=dashes)):
                items.append(Shape(marks.edge(box, is_round), stroke=stroke))
    return tuple(items)


def _key(job: Job, name: str, page: Size) -> list[Item]:
    fonts = job.renderer.fonts.chain(["sans-serif", *job.game.fallback_fonts])
    y, right = page.height - 9, page.width - _MARGIN
    return [
        marks.fitted(fonts, name, _MARGIN, y, right - 72 - _MARGIN),
        marks.lines([(right - 66, y - 2, right - 53, y - 2)], 0.8, _TRIM),
        marks.label(fonts[0], "trim", right - 50, y),
        marks.lines([(right - 29, y - 2, right - 16, y - 2)], 0.8, _SAFE, (3.0, 2.0)),
        marks.label(fonts[0], "safe", right - 13, y),
    ]
