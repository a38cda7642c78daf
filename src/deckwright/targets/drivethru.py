"""Turns a game into the PDF/X-1a file that DriveThruCards prints: back, face, back, face."""

from __future__ import annotations

from deckwright.findings import listing, note, warning
from deckwright.game.model import Card
from deckwright.geometry import translation
from deckwright.press.cmyk import CmykPalette
from deckwright.press.document import Document
from deckwright.press.pdfx import condition_of, finish_as_pdfx
from deckwright.printers import DRIVETHRU_BLEED, DRIVETHRU_CARDS, product_for
from deckwright.render.face import Face
from deckwright.targets.job import Job, NotApplicable
from deckwright.units import Size


def write(job: Job) -> None:
    game, bleed = job.game, DRIVETHRU_BLEED
    product = product_for(game.size, DRIVETHRU_CARDS)
    if not product:
        hint = f"its sizes are {listing(DRIVETHRU_CARDS)}"
        raise NotApplicable(f"DriveThruCards has no card of the size {game.size}", hint, "size")

    width, height = product.size
    page = Size(width + 2 * bleed, height + 2 * bleed)
    document = Document(page, f"{game.name} {game.version}".strip() or game.id, "cmyk", game)
    palette = document.palette
    assert isinstance(palette, CmykPalette)
    condition_of(game, palette.profile)  # a wrong one is told before the slow part
    document.canvas.setTrimBox((bleed, bleed, bleed + width, bleed + height))
    document.canvas.setBleedBox((0, 0, *page))

    if not any(card.back for card in game.cards):
        hint = "add `back: back.svg` to the game file, naming a file under `layouts/`"
        summary = "the game has no back, so the backs are blank"
        job.findings.add(warning("no-back", summary, game.where("back"), hint))

    upright = game.size.upright()
    centred = translation((page.width - upright.width) / 2, (page.height - upright.height) / 2)
    turned: dict[tuple[Face, bool], Face] = {}
    for card in job.track(job.cards):
        sides = [job.renderer.back(card, "colour"), job.renderer.face(card, "colour")]
        for is_face, side in enumerate(sides):
            if side and game.size.landscape:  # opposite ways, so that both are upright on the cut card
                sides[is_face] = turned.setdefault((side, bool(is_face)), side.turned(90 if is_face else 270))
        for side in sides * card.count:
            if side:
                document.put(side, centred, side.trim.grown(bleed))
            document.end_page()
        _tell_flattening(job, card, [palette.flattener.flattened.get(side) for side in sides if side])
    job.write(f"{game.id}-drivethru.pdf", finish_as_pdfx(document, game))


def _tell_flattening(job: Job, card: Card, flattened: list[bool | None]) -> None:
    if any(text is not None for text in flattened):
        what = "transparency, with text that is in it or under it," if any(flattened) else "transparency"
        hint = "PDF/X-1a has no transparency; opaque colours and pictures stay as they are"
        job.findings.add(note("flattened", f"{what} became pixels for the press", hint=hint, card=card))
