"""Turns a game into a PDF to check on screen: each side once, in the press's colours, under its guides."""

import math
from collections.abc import Iterator, Sequence

from deckwright.display.face import WHITE, Colour, Face, Group, Item, Shape, Stroke
from deckwright.geometry import straight_lines, translation
from deckwright.pdf.factory import PdfFactory
from deckwright.pieces.cuts import Cut
from deckwright.pieces.inventory import Piece, Side
from deckwright.render.renderer import Renderer
from deckwright.sheets import cut_marks
from deckwright.sheets.labels import Labels
from deckwright.targets.shared.job import Job, Options
from deckwright.units import BLEED, Size

_TRIM, _SAFE = Colour(0.9, 0.1, 0.15), Colour(0.0, 0.45, 0.85)
_MARGIN, _FOOT = 10.0, 22.0
_NARROWEST = 170.0  # the key needs this much


def write(job: Job) -> None:
    game, labels = job.game, Labels(job.renderer)
    pages: dict[Face, tuple[Cut, str]] = {}
    for piece, side, name in _sides(job):
        pages.setdefault(job.renderer.drawn(piece, side, "colour").face, (piece.cut, name))
    document = job.pdfs.document(game.size, f"{game.title}: proof", "proof")
    for face, (cut, name) in job.track(list(pages.items())):
        box = face.trim.grown(BLEED)
        page = Size(max(box.width + 2 * _MARGIN, _NARROWEST), box.height + _MARGIN + _FOOT)
        matrix = translation((page.width - face.size.width) / 2, _MARGIN + BLEED)
        document.resize(page)
        document.put(face, matrix, box)
        document.draw([Group(_guides(cut), matrix), *_key(labels, name, page)])
        document.canvas.bookmarkPage(key := f"side{document.canvas.getPageNumber()}")
        document.canvas.addOutlineEntry(name, key)
        document.end_page()
    job.write_pdf(f"{game.id}-proof.pdf", document)


def prepare(cards: Sequence[Piece], renderer: Renderer, pdfs: PdfFactory, options: Options) -> None:
    for card in cards:
        pdfs.encoder("proof").prepare(renderer.face(card, "colour"))


def _sides(job: Job) -> Iterator[tuple[Piece, Side, str]]:
    yield from ((card, "face", card.id) for card in job.cards)
    yield from ((card, "back", f"back of {card.id}") for card in job.cards if card.back)
    for token in job.tokens:
        yield token, "face", token.id
        if token.layout("back"):
            yield token, "back", f"back of {token.id}"
    panels = job.renderer.inventory.panels if job.wants_box else []
    for name in ("front", "back", "side", "top", "bottom") if panels else ():
        smallest = min((it for it in panels if it.name == name), key=_least_room)
        yield smallest, "face", f"box {name}"


def _least_room(panel: Piece) -> tuple[bool, float]:
    return not panel.cut.cutout, math.prod(panel.cut.size)


def _guides(cut: Cut) -> tuple[Item, ...]:
    trim, safe = cut.outline(), cut.outline(-cut.safe_inset)
    if cut.cutout:
        trim, safe = trim + cut.cutout.hole.outline(), safe + cut.cutout.margin.outline()
    lines = (trim, _TRIM, ()), (safe, _SAFE, (3.0, 2.0)), (straight_lines(cut.folds), _TRIM, (9.0, 6.0))
    return tuple(
        Shape(outline, stroke=stroke)
        for outline, colour, dashes in lines
        if outline
        for stroke in (Stroke(WHITE, 1.0, dashes=dashes), Stroke(colour, 0.5, dashes=dashes))
    )


def _key(labels: Labels, name: str, page: Size) -> list[Item]:
    y, right = page.height - 9, page.width - _MARGIN
    return [
        labels.line(name, _MARGIN, y, width=right - 72 - _MARGIN),
        cut_marks.lines([(right - 66, y - 2, right - 53, y - 2)], 0.8, _TRIM),
        labels.line("trim", right - 50, y),
        cut_marks.lines([(right - 29, y - 2, right - 16, y - 2)], 0.8, _SAFE, (3.0, 2.0)),
        labels.line("safe", right - 13, y),
    ]
