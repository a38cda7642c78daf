"""Turns a game into sheets for a home printer, with its tokens, box and calibration page beside them."""

import math
from collections.abc import Sequence
from functools import partial

from deckwright.findings import Problem, error, note
from deckwright.pdf.encoder import FaceEncoder
from deckwright.pdf.factory import PdfFactory, Space
from deckwright.pieces import box_nets
from deckwright.pieces.inventory import Piece
from deckwright.printers import HOME_MARGIN
from deckwright.render.renderer import Renderer
from deckwright.sheets.calibration import calibration
from deckwright.sheets.home_sheets import HomeSheets
from deckwright.sheets.imposition import Backs
from deckwright.sheets.tuck_box import home_box
from deckwright.targets.shared.job import Job, Options, Part
from deckwright.units import MM, PAPERS, Ink

_DUPLEX = ("long-edge", "short-edge")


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
    game, wanted = job.game, job.options.backs or usual
    backs = wanted if any(card.back for card in job.cards) else "none"
    if job.options.backs and backs != wanted:
        job.warn_of_no_back(f"no card has a back, so `--backs {wanted}` prints faces only")
    token_backs = wanted if any(token.back for token in job.tokens) else backs
    duplex = backs in _DUPLEX or token_backs in _DUPLEX
    _check_offset(job, duplex)

    title, offset = job.game.title, job.options.back_offset
    space: Space = "grey" if ink == "bw" else "rgb"
    paper, stem = PAPERS[name], f"{game.id}-{job.target}"
    document = job.pdfs.document(paper, title, space)
    HomeSheets(document, job.renderer, ink, backs, offset).add(job.cards, job.track)
    job.write_pdf(f"{stem}-{name}.pdf", document)
    if duplex:
        job.write(f"{stem}-calibration-{name}.pdf", calibration(job.renderer, job.pdfs, paper, wanted))
    if any(token.copies for token in job.tokens):
        document = job.pdfs.document(paper, f"{title}: tokens", space)
        HomeSheets(document, job.renderer, ink, token_backs, offset).add(job.tokens)
        job.write_pdf(f"{stem}-tokens-{name}.pdf", document)
    if game.box and not job.partial:
        _write_box(job, ink, name)


def _write_box(job: Job, ink: Ink, paper: str) -> None:
    game = job.game
    if pdf := home_box(job.renderer, job.pdfs, ink, PAPERS[paper]):
        job.write(f"{game.id}-{job.target}-box-{paper}.pdf", pdf)
    else:
        needed = box_nets.sheet_needed(job.renderer.inventory.home_net)
        summary = f"no box on {paper.title()} paper: one for {game.copies} cards needs a sheet of {needed}"
        job.findings.add(note("box-skipped", summary, game.where("box")))


def _check_offset(job: Job, duplex: bool) -> None:
    offset = job.options.back_offset
    if not all(math.isfinite(side) and abs(side) <= HOME_MARGIN + 1e-6 for side in offset):
        summary = f"a `--back-offset` of more than {HOME_MARGIN / MM:g} mm could push the backs off the paper"
        hint = "printers drift by 1 or 2 mm: check the unit, and the paper size"
        raise Problem(error("bad-offset", summary, hint=hint))
    if any(offset) and not duplex and (job.options.backs or job.target == "home"):
        summary = "`--back-offset` does nothing here: it moves only backs that are printed two-sided"
        job.findings.add(note("offset-unused", summary))
