"""Turns a game into a PDF of charts: its odds, and the figures of its deck."""

from deckwright.balance.report import BalanceReport
from deckwright.targets.shared.job import Job
from deckwright.units import paper_size


def write(job: Job) -> None:
    game, paper = job.game, paper_size(job.options.papers[0])
    document = job.pdfs.document(paper, f"{game.title}: balance", "rgb")
    for items, titles in job.track(BalanceReport(job.analysis, job.renderer, job.findings).pages(paper)):
        document.draw(items)
        for title in titles:
            document.canvas.bookmarkPage(title)
            document.canvas.addOutlineEntry(title, title)
        document.end_page()
    job.write(f"{game.id}-balance.pdf", document.finish())
