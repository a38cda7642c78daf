"""Turns a game into one PDF in one ink that holds all that a playtester prints."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from deckwright.findings import Problem
from deckwright.manual import phrases
from deckwright.manual.book import Book, read_book
from deckwright.manual.layout.pages import Page, PageFormat
from deckwright.manual.output import kit_pages, pdf_pages
from deckwright.manual.settings import Settings
from deckwright.manual.theme import ManualAssets
from deckwright.pieces.inventory import Piece
from deckwright.sheets.home_sheets import HomeSheets
from deckwright.targets.shared.job import Job
from deckwright.units import PAPERS, Size

_FONT_SIZE = 12.0  # of the kit's own pages, whatever the manual's is


def write(job: Job) -> None:
    book = read_book(job.analysis, job.renderer) if job.game.manual else None
    assets = book.assets if book else ManualAssets(job.renderer, Settings(), [])
    for name in job.track(job.options.papers):
        job.write(f"{job.game.id}-kit-{name}.pdf", _Kit(job, assets, PAPERS[name]).finish(book))
    job.findings.add(*Problem(*assets.findings).located(job.game.where("name")))


def _two_faced(job: Job) -> list[Piece]:
    """The pieces whose backs say something, as a player aid's does: all but the deck's usual back."""
    shared = Counter(job.renderer.back(card, "bw") for card in job.renderer.inventory.cards.values())
    usual = [back for back, count in shared.most_common(1) if count > 1 or len(shared) == 1]
    cards = [card for card in job.cards if card.back and job.renderer.back(card, "bw") not in usual]
    return [*cards, *(token for token in job.tokens if token.back)]


class _Kit:
    """Its parts are planned before any is drawn, since the first page gives the pages of all."""

    def __init__(self, job: Job, assets: ManualAssets, paper: Size) -> None:
        game = job.game
        self._job, self._assets, self._format = job, assets, PageFormat.sheet(paper, "bw", _FONT_SIZE)
        self._word = word = assets.settings.word
        versioned = word("{game}, version {version}", game=game.name, version=game.version)
        self._stamp = versioned if game.version else game.name
        self._document = job.pdfs.document(paper, word("{game}: playtest kit", game=self._stamp), "grey")
        backed = any(piece.back for piece in job.cards) or any(it.back for it in game.components.values())
        self._backs = (job.options.backs or "none") if backed else "none"
        self._two_sided = self._backs in ("long-edge", "short-edge")
        self._folded = set(() if job.options.backs else _two_faced(job))
        self._plan: list[tuple[kit_pages.KitPart, Callable[[], object]]] = []
        self._before = 0  # pages before the part that is planned next

    def finish(self, book: Book | None) -> bytes:
        document, canvas = self._document, self._document.canvas
        guide = self._guide(book, 1)
        if len(guide) > 1:
            guide = self._guide(book, len(guide))
        self._bookmark(self._word("How to print and cut"))
        pdf_pages.add_pages(document, guide, [part.anchor for part, _ in self._plan])
        for part, draw in self._plan:
            while canvas.getPageNumber() < part.first:
                document.end_page()
            self._bookmark(part.name, part.anchor)
            draw()
        canvas.showOutline()
        return document.finish()

    def _guide(self, book: Book | None, length: int) -> list[Page]:
        """Plans the parts that follow a guide of this length."""
        self._plan, self._before = [], 0
        self._advance(length)
        self._plan_parts(book)
        listed = [part for part, _ in self._plan]
        return kit_pages.guide(self._assets, self._format, listed, self._backs, self._unprinted())

    def _plan_parts(self, book: Book | None) -> None:
        assets, page_format, word = self._assets, self._format, self._word
        if book:
            rules = book.pages(page_format._replace(em=assets.settings.font_size), before=self._before)

            def draw() -> None:
                pdf_pages.add_pages(self._document, rules)
                pdf_pages.add_bookmarks(self._document, book.manual, depth=1)

            self._add(word("Rules"), len(rules), word("Read these first"), draw)
        self._plan_pieces()
        self._add_pages(
            word("Scores and notes"),
            word("One for each game"),
            kit_pages.score_sheet(assets, page_format, self._before),
        )
        feedback = kit_pages.feedback_form(assets, page_format, self._before, self._stamp)
        self._add_pages(word("Feedback form"), word("One for each player"), feedback)

    def _plan_pieces(self) -> None:
        for noun, pieces in (("card", self._job.cards), ("token", self._job.tokens)):
            self._add_sheets(noun, [piece for piece in pieces if piece not in self._folded], folded=False)
            self._add_sheets(noun, [piece for piece in pieces if piece in self._folded], folded=True)

    def _add_pages(self, name: str, advice: str, pages: Sequence[Page]) -> None:
        self._add(name, len(pages), advice, partial(pdf_pages.add_pages, self._document, pages))

    def _add_sheets(self, noun: str, pieces: Sequence[Piece], folded: bool) -> None:
        word, job, backs = self._word, self._job, "fold" if folded else self._backs
        home = HomeSheets(self._document, job.renderer, "bw", backs, job.options.back_offset, word)
        copies, sheets = home.plan(pieces)
        if copies:
            pages = len(sheets) + sum(self._two_sided for sheet in sheets if sheet.backs)
            things = word.counted(len(copies), noun, f"{noun}s")
            advice = word(
                "{things} on {sheets}", things=things, sheets=word.counted(len(sheets), "sheet", "sheets")
            )
            advice += f". {word('Fold on the dashed line and glue before you cut.')}" * folded
            name = word(f"Two-sided {noun}s" if folded else f"{noun.title()}s")
            self._add(name, pages, advice, partial(home.add, pieces))

    def _add(self, name: str, pages: int, advice: str, draw: Callable[[], object]) -> None:
        self._plan.append((kit_pages.KitPart(name, self._before + 1, self._before + pages, advice), draw))
        self._advance(pages)

    def _advance(self, pages: int) -> None:
        self._before += pages + (self._two_sided and pages % 2)

    def _unprinted(self) -> list[str]:
        supply, components = self._job.analysis.supply, self._job.game.components.values()
        return [
            phrases.counted(it, supply[it.id], self._assets.settings.language)
            for it in components
            if not it.layout and supply.get(it.id)
        ]

    def _bookmark(self, name: str, anchor: str = "-kit") -> None:
        self._document.canvas.bookmarkPage(anchor)
        self._document.canvas.addOutlineEntry(name, anchor)
