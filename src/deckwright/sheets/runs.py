"""What all home sheets share: the settings, a thing to print, and a run of sheets."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from deckwright.display.face import Face
from deckwright.pdf.document import PdfDocument
from deckwright.pieces.cuts import Cut
from deckwright.render.renderer import Renderer
from deckwright.sheets.imposition import Backs
from deckwright.units import Ink, Size
from deckwright.wording import ENGLISH, Wording

Track = Callable[[Sequence[Any]], Iterable[Any]]


@dataclass(frozen=True)
class HomePrinter:
    """The paper, the ink and the ways of one build."""

    renderer: Renderer
    paper: Size  # upright
    ink: Ink
    backs: Backs = "none"
    offset: tuple[float, float] = (0.0, 0.0)
    gap: float = 0.0
    word: Wording = ENGLISH


class Printable(NamedTuple):
    """One copy of something to cut out."""

    face: Face
    back: Face | None
    cut: Cut


class SheetRun(ABC):
    """Sheets that are planned, so that their pages can be counted before any is drawn."""

    sheets: int
    two_sided: bool = False  # each sheet is two pages, the second behind the first

    @abstractmethod
    def draw(self, document: PdfDocument, end_page: Callable[[], object], track: Track = iter) -> None:
        """Add its pages, and call `end_page` after each."""
