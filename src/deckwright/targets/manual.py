"""Turns a game's manual into PDFs for reading, booklets for printing, and a web page."""

from collections.abc import Iterator

from deckwright.findings import Problem
from deckwright.manual.book import Book, read_book
from deckwright.manual.output import editions, html
from deckwright.pdf.factory import PdfFactory
from deckwright.targets.shared.job import Job, NotApplicable


def write(job: Job) -> None:
    if not job.game.manual:
        hint = "write one in `manual/`, and name it in the game file, as in `manual: rules.md`"
        raise NotApplicable("the game has no manual", hint)
    book = read_book(job.analysis, job.renderer)
    for name, data in job.track(_files(book, job.pdfs, job.options.papers), 3 * len(job.options.papers) + 3):
        job.write(f"{job.game.id}-{name}", data)
    job.findings.add(*Problem(*book.assets.findings).located(job.game.manual.where))


def _files(book: Book, pdfs: PdfFactory, papers: tuple[str, ...]) -> Iterator[tuple[str, bytes]]:
    for paper in papers:
        yield f"manual-{paper}.pdf", editions.sheets(book, pdfs, paper, "colour")
        yield f"manual-bw-{paper}.pdf", editions.sheets(book, pdfs, paper, "bw")
        yield f"booklet-{paper}.pdf", editions.home_booklet(book, pdfs, paper)
    for space, data in editions.printed_booklets(book, pdfs):
        yield f"booklet-print-{space}.pdf", data
    yield "manual.html", html.page(book).encode()
