"""What all home sheets share: the settings, a thing to print, and a run of sheets."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Container, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from deckwright.display.face import Face, Item
from deckwright.geometry import Box, Matrix, Outline
from deckwright.pdf.document import Placement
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


class SheetCanvas(Protocol):
    """What sheets are drawn on: a PDF, or the preview's pictures."""

    def resize(self, size: Size) -> None: ...

    def draw(self, items: Iterable[Item]) -> None: ...

    def put(self, face: Face, matrix: Matrix, window: Box | Outline) -> None: ...

    def put_all(self, placements: Iterable[Placement], repeated: Container[Face]) -> None: ...


class SheetRun(ABC):
    """Sheets that are planned, so that their pages can be counted before any is drawn."""

    sheets: int
    two_sided: bool = False  # each sheet is two pages, the second behind the first

    @abstractmethod
    def draw(self, document: SheetCanvas, end_page: Callable[[], object], track: Track = iter) -> None:
        """Add its pages, and call `end_page` after each."""
