"""Turns each deck into the PDF/X-1a file that DriveThruCards prints: back, face, back, face."""

import os
from collections.abc import Sequence

from deckwright import printers
from deckwright.findings import note, warning
from deckwright.geometry import translation
from deckwright.pdf.factory import PdfFactory
from deckwright.pdf.pdfx import condition_of, save_as_pdfx
from deckwright.pieces.inventory import Piece
from deckwright.printers import DRIVETHRU_BLEED, DRIVETHRU_CARDS, product_for
from deckwright.render.renderer import Renderer
from deckwright.targets.shared import orders
from deckwright.targets.shared.job import Job, Options
from deckwright.units import DPI, Size


def write(job: Job) -> None:
    for offered in orders.offered_decks(job, "DriveThruCards", lambda card: DRIVETHRU_CARDS):
        _write_deck(job, offered)


def _write_deck(job: Job, offered: orders.OfferedDeck) -> None:
    game, bleed, (deck, cards, product) = job.game, DRIVETHRU_BLEED, offered
    width, height = product.size
    page = Size(width + 2 * bleed, height + 2 * bleed)
    document = job.pdfs.document(page, f"{game.title}: {deck.name}" if deck else game.title, "cmyk")
    condition = condition_of(game, job.pdfs.profile)  # a wrong one is told before the slow part
    document.canvas.setTrimBox((bleed, bleed, bleed + width, bleed + height))
    document.canvas.setBleedBox((0, 0, *page))

    upright = cards[0].cut.size.upright()
    centred = translation((page.width - upright.width) / 2, (page.height - upright.height) / 2)
    sides = orders.sides_for(job, offered)
    for card in job.track(cards):
        face, back = sides[card]
        for side in (back, face) * card.copies:
            document.put(side, centred, side.trim.grown(bleed))
            document.end_page()
        _tell_flattening(job, card, [document.encoder.encoded(side).flattened for side in (back, face)])
    with job.create(f"{game.id}-drivethru{f'-{deck.id}' if deck else ''}.pdf") as file:
        save_as_pdfx(document, job.pdfs.profile, condition, file, job.renderer.cache)
        _check_size(job, file.seek(0, os.SEEK_END))


def _check_size(job: Job, size: int) -> None:
    press, most = job.game.press, printers.DRIVETHRU_MOST_BYTES
    if size <= most:
        return
    summary = f"the press file is {size / 1e6:,.0f} MB, and DriveThruCards takes at most {most / 1e6:,.0f} MB"
    if press.pictures == "lossless":
        hint = "remove `pictures: lossless`, so that paintings are stored as JPEG"
    elif press.dpi > DPI:
        hint = f"lower `dpi` to {DPI}, which is all that the shop asks for"
    else:
        hint = f"scale the pictures down to {DPI} dpi, or order the deck in parts, each built with `--only`"
    job.findings.add(warning("too-large", summary, job.game.where("press"), hint))


def prepare(cards: Sequence[Piece], renderer: Renderer, pdfs: PdfFactory, options: Options) -> None:
    for card in cards:
        if product := product_for(card.cut.size, DRIVETHRU_CARDS, card.cut.shape):
            back = renderer.back(card, "colour")
            pdfs.encoder("cmyk").prepare(orders.fitted(renderer.face(card, "colour"), "face", product))
            if back:
                pdfs.encoder("cmyk").prepare(orders.fitted(back, "back", product))


def _tell_flattening(job: Job, card: Piece, flattened: list[bool | None]) -> None:
    if any(text is not None for text in flattened):
        what = "transparency, with text that is in it or under it," if any(flattened) else "transparency"
        hint = "PDF/X-1a has no transparency; opaque colours and pictures stay as they are"
        job.findings.add(note("flattened", f"{what} became pixels for the press", hint=hint, card=card))
