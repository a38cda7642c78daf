"""Turns a game into a saved object for Tabletop Simulator: its decks, components and rulebook."""

import json

from deckwright.findings import Problem, error, note
from deckwright.manual.book import read_book
from deckwright.manual.output import editions
from deckwright.manual.settings import Settings
from deckwright.manual.theme import ManualAssets
from deckwright.targets.shared.job import Job
from deckwright.targets.shared.screen_images import thumbnail
from deckwright.targets.tts.components import components
from deckwright.targets.tts.decks import decks
from deckwright.targets.tts.objects import LinkedFiles, SavedPiece, spread_out, thing

_THUMBNAIL = 256  # pixels
_BOOK = 2.0  # the rulebook's scale


def write(job: Job) -> None:
    base = job.options.base_url
    if base is not None and not base.lower().startswith(("http://", "https://")):
        hint = "give the address of the folder that will hold the sheets, such as https://example.org/my-game"
        raise Problem(error("bad-url", f"--base-url: `{base}` is not a web address", hint=hint))

    book = read_book(job.analysis, job.renderer) if job.game.manual else None
    assets, files = book.assets if book else ManualAssets(job.renderer, Settings(), []), LinkedFiles(job)
    pieces = [*decks(job, files), *components(job, assets, files)]
    if book and not job.partial:
        address = files.add("rules", editions.sheets(book, job.pdfs, "a4", "colour"), "pdf")
        pages = {"PDFUrl": address, "PDFPassword": "", "PDFPage": 0, "PDFPageOffset": 0}
        pieces.append(SavedPiece(thing("Custom_PDF", "Rules", _BOOK, CustomPDF=pages), 3 * _BOOK, 4 * _BOOK))

    text = json.dumps({"ObjectStates": spread_out(pieces)}, indent=2, ensure_ascii=False)
    job.write(f"{job.game.id}.json", f"{text}\n".encode())
    job.write(f"{job.game.id}.png", thumbnail(assets, _THUMBNAIL)._replace(format="png").file(job.renderer))
    if base is None:
        hint = "to play with others, put them on the web and build again with `--base-url`"
        job.findings.add(note("local-sheets", "`tts` points to sheets on this computer only", hint=hint))
