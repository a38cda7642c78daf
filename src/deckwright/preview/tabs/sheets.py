"""Turns a game into its home sheets, each page as a face, by the code that lays out their PDFs."""

from collections.abc import Callable, Container, Iterable
from typing import Any, NamedTuple

from deckwright.display.face import Clip, Face, Group, Item
from deckwright.geometry import Box, Matrix, Outline
from deckwright.pdf.document import Placement
from deckwright.preview.screen import TabChoice
from deckwright.preview.thumbnails import Thumbnails
from deckwright.render.renderer import Renderer
from deckwright.sheets.box_sheets import box_runs
from deckwright.sheets.bundles import bundles
from deckwright.sheets.imposition import Backs
from deckwright.sheets.runs import HomePrinter, SheetRun
from deckwright.units import PAPERS, Size


class PrintFile(NamedTuple):
    """One PDF. Each sheet is one page or two, and each page a picture's name with its face."""

    title: str
    sheets: list[list[tuple[str, Face]]]

    def describe(self) -> dict[str, Any]:
        sheets = [[{"picture": name, "size": face.size} for name, face in sheet] for sheet in self.sheets]
        return {"title": self.title, "sheets": sheets}


def print_files(
    renderer: Renderer, choice: TabChoice, pictures: Thumbnails, give_way: Callable[[], None]
) -> list[PrintFile]:
    inventory, paper = renderer.inventory, PAPERS[choice.paper]
    usual: Backs = "long-edge" if choice.ink == "colour" else "none"
    printer = HomePrinter(renderer, paper, choice.ink, choice.backs or usual)
    pieces = [*inventory.cards.values(), *inventory.tokens.values()]
    files = [(bundle.title, bundle.runs) for bundle in bundles(pieces, printer)]
    if renderer.game.box and (box := inventory.packaging.at_home(paper)):
        files.append(("Box", box_runs(box, printer)))

    def sheets(run: SheetRun) -> list[list[tuple[str, Face]]]:
        page, pages = _Page(paper), []

        def end_page() -> None:
            give_way()
            pages.append(pictures.keep(page.finished()))

        run.draw(page, end_page)
        sides = 2 if run.two_sided else 1
        return [pages[start : start + sides] for start in range(0, len(pages), sides)]

    return [PrintFile(title, [sheet for run in runs for sheet in sheets(run)]) for title, runs in files]


class _Page:
    """Gathers what a PDF would be given."""

    def __init__(self, size: Size) -> None:
        self._size = size
        self._items: list[Item] = []

    def resize(self, size: Size) -> None:
        self._size = size

    def draw(self, items: Iterable[Item]) -> None:
        self._items += items

    def put(self, face: Face, matrix: Matrix, window: Box | Outline) -> None:
        outline = window.outline() if isinstance(window, Box) else window
        self._items.append(Group(face.items, matrix, Clip(outline) if outline else None))

    def put_all(self, placements: Iterable[Placement], repeated: Container[Face]) -> None:
        for placement in placements:
            self.put(*placement)

    def finished(self) -> Face:
        items, self._items = self._items, []
        return Face(self._size, tuple(items))
