"""What a target is given, and how it writes."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, TypeVar

from deckwright.findings import Findings, warning
from deckwright.game.model import Component, Deck, Game
from deckwright.pieces.inventory import Piece
from deckwright.pieces.nets import Net
from deckwright.rules import Analysis
from deckwright.sheets.imposition import Backs as Backs
from deckwright.workers import Progress

if TYPE_CHECKING:
    from deckwright.manual.book import Book
    from deckwright.pdf.document import PdfDocument
    from deckwright.pdf.factory import PdfFactory
    from deckwright.render.renderer import Renderer

T = TypeVar("T")


@dataclass(frozen=True, kw_only=True)
class Options:
    """The options of `deckwright build`."""

    papers: tuple[str, ...] = ("a4", "letter")
    backs: Backs | None = None
    back_offset: tuple[float, float] = (0.0, 0.0)  # points right and down, as the back page is read
    gap: float = 0.0  # points between cards on home sheets
    only: tuple[str, ...] = ()
    since: str | None = None
    base_url: str | None = None
    strict: bool = False
    draft: bool = False
    cache: bool = True
    jobs: int = 1  # processes


class NotApplicable(Exception):
    """The game has nothing for this target: an error if it was asked for by name, else a note."""

    def __init__(self, reason: str, hint: str = "", *keys: str) -> None:
        super().__init__(reason)
        self.reason, self.hint, self.keys = reason, hint, keys or ("name",)  # of the game file, to point at


@dataclass(frozen=True)
class Job:
    """One target of one game that has passed its checks."""

    game: Game
    analysis: Analysis
    renderer: Renderer
    pdfs: PdfFactory
    book: Callable[[], Book]  # the manual as it was checked, with findings of its own
    options: Options
    target: str
    cards: tuple[Piece, ...]  # those that `--only` and `--since` leave, with the copies to print
    findings: Findings
    staging: Path  # written now, and moved to `destination` once every target has succeeded
    destination: Path
    progress: Progress
    reprinted: tuple[Piece, ...] = ()  # the components and panels that `--since` leaves

    @property
    def partial(self) -> bool:
        """Whether only a part of the game is wanted."""
        return bool(self.options.only or self.options.since)

    @property
    def tokens(self) -> list[Piece]:
        """The printed components that are wanted."""
        pieces = self.reprinted if self.partial else self.renderer.inventory.tokens.values()
        return [piece for piece in pieces if piece.kind == "token"]

    @property
    def components(self) -> list[Component]:
        """Those of the tokens, and in a whole game also those that are not printed."""
        printed = {token.component for token in self.tokens}
        every = (it for it in self.game.components.values() if self.analysis.supply.get(it.id))
        return [it for it in every if it in printed or not self.partial]

    @property
    def wants_box(self) -> bool:
        return bool(self.game.box) and (not self.partial or any(it.kind == "panel" for it in self.reprinted))

    def check_box(self, nets: Iterable[Net]) -> None:
        """Preflight has seen only the likeliest boxes, and another paper or booklet may call for another."""
        from deckwright.preflight.inspection import Preflight

        inventory = self.renderer.inventory
        seen = {(piece.name, piece.cut) for piece in inventory.panels}
        pieces = [inventory.panel(panel) for net in nets for panel in net.panels]
        if unseen := [piece for piece in pieces if (piece.name, piece.cut) not in seen]:
            self.findings.add(*Preflight().inspect(self.renderer, pieces=unseen))

    def warn_of_no_back(self, summary: str, deck: Deck | None = None) -> None:
        owner = "the deck" if deck else "the game file"
        hint = f"add `back: back.svg` to {owner}, naming a file under `layouts/`"
        self.findings.add(warning("no-back", summary, deck.where if deck else self.game.where("back"), hint))

    def create(self, name: str) -> BinaryIO:
        """A new file, named with `/` under the target's folder. Safe to call from threads."""
        path = self.staging / name
        path.parent.mkdir(parents=True, exist_ok=True)
        return path.open("x+b")

    def write(self, name: str, data: bytes) -> None:
        with self.create(name) as file:
            file.write(data)

    def write_pdf(self, name: str, document: PdfDocument) -> None:
        with self.create(name) as file:
            document.save(file)

    def track(self, items: Iterable[T], total: int | None = None) -> Iterator[T]:
        """Yield the items, moving the progress bar."""
        total = len(items) if isinstance(items, Sequence) else total or 0
        for done, item in enumerate(items, 1):
            yield item
            self.progress(f"{self.game.id}: {self.target}", done, total)


Part = Callable[[Job], None]  # writes some of a target's files
