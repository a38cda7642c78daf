"""Turns a game into home sheets in one ink, without backs unless they are asked for."""

from collections.abc import Sequence
from functools import partial

from deckwright.pdf.factory import PdfFactory
from deckwright.pieces.inventory import Piece
from deckwright.render.renderer import Renderer
from deckwright.targets.home import prepare_sheets, write_sheets
from deckwright.targets.shared.job import Job, Options, Part


def parts(job: Job) -> list[Part]:
    return [partial(write_sheets, "bw", "none", paper) for paper in job.options.papers]


def prepare(cards: Sequence[Piece], renderer: Renderer, pdfs: PdfFactory, options: Options) -> None:
    prepare_sheets(cards, renderer, pdfs.encoder("grey"), "bw", options.backs or "none")
