"""Turns a game's manual into PDFs for reading, booklets for printing, and a web page."""

from collections.abc import Callable, Iterable
from functools import cache, partial

from deckwright.findings import Problem
from deckwright.manual.book import Book, read_book
from deckwright.manual.output import editions, html
from deckwright.targets.shared.job import Job, NotApplicable, Part

_Edition = Callable[[Book], Iterable[tuple[str, bytes]]]  # gives files, each with the end of its name


def parts(job: Job) -> list[Part]:
    pdfs, papers = job.pdfs, job.options.papers

    def sheets(paper: str) -> list[_Edition]:
        return [
            lambda book: [(f"manual-{paper}.pdf", editions.sheets(book, pdfs, paper, "colour"))],
            lambda book: [(f"manual-bw-{paper}.pdf", editions.sheets(book, pdfs, paper, "bw"))],
            lambda book: [(f"booklet-{paper}.pdf", editions.home_booklet(book, pdfs, paper))],
        ]

    def for_shops(book: Book) -> list[tuple[str, bytes]]:
        return [(f"booklet-print-{space}.pdf", data) for space, data in editions.printed_booklets(book, pdfs)]

    every: list[_Edition] = [
        lambda book: [("manual.html", html.page(book).encode())],
        for_shops,
        lambda book: [(f"booklet-lulu-{part}.pdf", it) for part, it in editions.lulu_booklet(book, pdfs)],
        *(edition for paper in papers for edition in sheets(paper)),
    ]
    if job.options.draft:
        every.remove(for_shops)
    read = cache(partial(read_book, job.analysis, job.renderer))
    return [partial(_write, read, edition, done, len(every)) for done, edition in enumerate(every, 1)]


def _write(read: Callable[[], Book], edition: _Edition, done: int, total: int, job: Job) -> None:
    if not job.game.manual:
        hint = "write one in `manual/`, and name it in the game file, as in `manual: rules.md`"
        raise NotApplicable("the game has no manual", hint)
    book = read()
    for name, data in edition(book):
        job.write(f"{job.game.id}-{name}", data)
    job.findings.add(*Problem(*book.assets.findings).located(job.game.manual.where))
    job.progress(f"{job.game.id}: {job.target}", done, total)
