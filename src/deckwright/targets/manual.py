"""Turns a game's manual into PDFs for reading, booklets for printing, and a web page."""

from collections.abc import Callable, Iterator
from functools import partial

from deckwright.findings import Problem
from deckwright.manual.book import Book
from deckwright.manual.output import editions, html
from deckwright.targets.shared.job import Job, NotApplicable, Part

_File = tuple[str, bytes]  # the end of its name, and its content


def parts(job: Job) -> list[Part]:
    """Editions that have text and cards in common are one part, so that one process sets those once."""
    pdfs, papers = job.pdfs, job.options.papers

    def web_page(book: Book) -> Iterator[_File]:
        yield "manual.html", html.page(book).encode()

    def for_shops(book: Book) -> Iterator[_File]:
        if not job.options.draft:
            for space, data in editions.printed_booklets(book, pdfs):
                yield f"booklet-print-{space}.pdf", data
        for part, data in editions.lulu_booklet(book, pdfs):
            yield f"booklet-lulu-{part}.pdf", data

    def in_one_ink(book: Book) -> Iterator[_File]:
        for paper in papers:
            yield f"manual-bw-{paper}.pdf", editions.sheets(book, pdfs, paper, "bw")

    def in_colour(book: Book) -> Iterator[_File]:
        for paper in papers:
            yield f"manual-{paper}.pdf", editions.sheets(book, pdfs, paper, "colour")

    def to_fold(book: Book) -> Iterator[_File]:
        for paper in papers:
            yield f"booklet-{paper}.pdf", editions.home_booklet(book, pdfs, paper)

    every = web_page, for_shops, in_one_ink, in_colour, to_fold
    return [partial(_write, files, done, len(every)) for done, files in enumerate(every, 1)]


def _write(files: Callable[[Book], Iterator[_File]], done: int, total: int, job: Job) -> None:
    if not job.game.manual:
        hint = "write one in `manual/`, and name it in the game file, as in `manual: rules.md`"
        raise NotApplicable("the game has no manual", hint)
    book = job.book()
    try:
        for name, data in files(book):
            job.write(f"{job.game.id}-{name}", data)
    finally:
        job.findings.add(*book.assets.renderer.findings)
    job.findings.add(*Problem(*book.assets.findings).located(job.game.manual.where))
    job.progress(f"{job.game.id}: {job.target}", done, total)
