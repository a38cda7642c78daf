"""Turns a game into sheets for a home printer, with a file for each deck, board and so on."""

import math
from collections.abc import Sequence
from functools import partial

from deckwright.findings import Problem, error, note
from deckwright.pdf.encoder import FaceEncoder
from deckwright.pdf.factory import PdfFactory
from deckwright.pieces.inventory import Piece
from deckwright.pieces.packaging import HomeBox
from deckwright.printers import HOME_MARGIN
from deckwright.render.renderer import Renderer
from deckwright.sheets.box_sheets import box_runs
from deckwright.sheets.bundles import bundles
from deckwright.sheets.calibration import SMALLEST_PAPER, calibration
from deckwright.sheets.imposition import Backs
from deckwright.sheets.runs import HomePrinter
from deckwright.targets.shared.job import Job, Options, Part
from deckwright.units import MM, Ink, Size, paper_size


def parts(job: Job) -> list[Part]:
    return [partial(write_sheets, "colour", "long-edge", paper) for paper in job.options.papers]


def prepare(cards: Sequence[Piece], renderer: Renderer, pdfs: PdfFactory, options: Options) -> None:
    prepare_sheets(cards, renderer, pdfs.encoder("rgb"), "colour", options.backs or "long-edge")


def prepare_sheets(
    cards: Sequence[Piece], renderer: Renderer, encoder: FaceEncoder, ink: Ink, backs: Backs
) -> None:
    for card in cards:
        encoder.prepare(renderer.face(card, ink))
        if backs != "none" and (back := renderer.back(card, ink)):
            encoder.prepare(back)


def write_sheets(ink: Ink, usual: Backs, name: str, job: Job) -> None:
    """Those for the paper of this `name`. `usual` is how backs are printed when `--backs` does not say."""
    game, options, pieces = job.game, job.options, [*job.cards, *job.tokens]
    wanted, paper = options.backs or usual, paper_size(name)
    if options.backs and wanted != "none" and job.cards and not any(card.back for card in job.cards):
        job.warn_of_no_back(f"no card has a back, so `--backs {wanted}` prints faces only")
    settings = HomePrinter(job.renderer, paper, ink, wanted, options.back_offset, options.gap)
    files = {bundle.key: (bundle.title, bundle.runs) for bundle in bundles(pieces, settings)}
    duplex = any(run.two_sided for _, runs in files.values() for run in runs)
    _check_offset(job, duplex)
    if job.wants_box and (box := _box(job, paper)):
        files["box"] = "Box", box_runs(box, settings)

    stem = f"{game.id}-{job.target}"
    for key, (title, runs) in files.items():
        title = f"{game.title}: {title.lower() if key in ('tokens', 'box') else title}" if key else game.title
        document = job.pdfs.document(paper, title, "grey" if ink == "bw" else "rgb")
        for run in runs:
            run.draw(document, document.end_page, job.track)
        job.write_pdf("-".join(filter(None, (stem, key, f"{name}.pdf"))), document)
    if duplex and all(side >= least for side, least in zip(paper, SMALLEST_PAPER, strict=True)):
        job.write(f"{stem}-calibration-{name}.pdf", calibration(job.renderer, job.pdfs, paper, wanted))


def _box(job: Job, paper: Size) -> HomeBox | None:
    if box := job.renderer.inventory.packaging.at_home(paper):
        job.check_box(box.nets.values())
    else:
        summary = "there is no box to make at home: none of a size that card can bear would hold the game"
        job.findings.add(note("box-skipped", summary, job.game.where("box")))
    return box


def _check_offset(job: Job, duplex: bool) -> None:
    offset = job.options.back_offset
    if not all(math.isfinite(side) and abs(side) <= HOME_MARGIN + 1e-6 for side in offset):
        summary = f"a `--back-offset` of more than {HOME_MARGIN / MM:g} mm could push the backs off the paper"
        hint = "printers drift by 1 or 2 mm: check the unit, and the paper size"
        raise Problem(error("bad-offset", summary, hint=hint))
    if any(offset) and not duplex and (job.options.backs or job.target == "home"):
        summary = "`--back-offset` does nothing here: it moves only backs that are printed two-sided"
        job.findings.add(note("offset-unused", summary))
