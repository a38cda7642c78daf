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
from deckwright.pieces.inventory import Piece, by_deck
from deckwright.sheets.bundles import Bundle, bundles
from deckwright.sheets.runs import HomePrinter
from deckwright.sheets.split_sheets import SplitSheets
from deckwright.targets.shared.job import Job
from deckwright.units import Size, paper_size

_FONT_SIZE = 12.0  # of the kit's own pages, whatever the manual's is


def write(job: Job) -> None:
    book = read_book(job.analysis, job.renderer) if job.game.manual else None
    assets = book.assets if book else ManualAssets(job.renderer, Settings(), [])
    for name in job.track(job.options.papers):
        job.write(f"{job.game.id}-kit-{name}.pdf", _Kit(job, assets, paper_size(name)).finish(book))
    job.findings.add(*Problem(*assets.findings).located(job.game.where("name")))


def _two_faced(job: Job) -> list[Piece]:
    """The pieces whose backs say something, as a player aid's does: all but the deck's usual back."""
    usual = []
    for deck in by_deck(job.renderer.inventory.cards.values()).values():
        shared = Counter(job.renderer.back(card, "bw") for card in deck)
        usual += [back for back, count in shared.most_common(1) if count > 1 or len(shared) == 1]
    cards = [card for card in job.cards if card.back and job.renderer.back(card, "bw") not in usual]
    return [*cards, *(token for token in job.tokens if token.back and token.form != "standee")]


class _Kit:
    """Its parts are planned before any is drawn, since the first page gives the pages of all."""

    def __init__(self, job: Job, assets: ManualAssets, paper: Size) -> None:
        game = job.game
        self._job, self._assets, self._format = job, assets, PageFormat.sheet(paper, "bw", _FONT_SIZE)
        self._paper = paper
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
        job, options = self._job, self._job.options
        for pieces in (job.cards, job.tokens):
            for folded in (False, True):
                backs = "fold" if folded else self._backs
                settings = HomePrinter(
                    job.renderer, self._paper, "bw", backs, options.back_offset, options.gap, self._word
                )
                for bundle in bundles([it for it in pieces if (it in self._folded) == folded], settings):
                    if bundle.key != "stickers":  # a playtester has no blank dice
                        self._add_sheets(bundle, folded)

    def _add_pages(self, name: str, advice: str, pages: Sequence[Page]) -> None:
        self._add(name, len(pages), advice, partial(pdf_pages.add_pages, self._document, pages))

    def _add_sheets(self, bundle: Bundle, folded: bool) -> None:
        document, word = self._document, self._word

        def end_with_blank() -> None:
            document.end_page()
            document.end_page()

        def draw() -> None:
            for run in bundle.runs:
                run.draw(
                    document, end_with_blank if self._two_sided and not run.two_sided else document.end_page
                )

        things = word.counted(
            bundle.copies, bundle.noun, "dice" if bundle.noun == "die" else f"{bundle.noun}s"
        )
        sheets = word.counted(bundle.sheets, "sheet", "sheets")
        advice, name = word("{things} on {sheets}", things=things, sheets=sheets), bundle.title
        if any(isinstance(run, SplitSheets) for run in bundle.runs):
            advice += f". {word('The first shows how they join.')}"
        elif folded:
            advice += f". {word('Fold on the dashed line and glue before you cut.')}"
            plain = bundle.key in ("", "tokens")
            name = word(f"Two-sided {bundle.noun}s") if plain else word("{part}, two-sided", part=name)
        self._add(name, bundle.sheets * (1 + self._two_sided), advice, draw)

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
