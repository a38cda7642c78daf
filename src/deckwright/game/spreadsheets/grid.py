"""What every kind of table is read into: rows of cells, before any is known to be the header."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from deckwright import limits
from deckwright.findings import Finding, Location, Problem, error, listing, nearest, shortened
from deckwright.game.fields import TOOL_FIELDS

Cell = str | int | float  # text, or what a workbook stores as a number
COUNT_HEADERS = ("qty", "quantity")
_PUNCTUATION = re.compile(r"[.?!:()\[\]/&%#*]")  # but no delimiter, which would show a misread row
_TITLE_ROWS = 50  # that may stand above the header
SPACE = " \t\n\r\x0b\x0c\xa0\u2002\u2003\u2009\u200b\u202f\u3000\ufeff"


class DateCell(str):
    """What a workbook stores as a date, as `2024-01-02`. Spreadsheets make dates of `1/2` and `3-4`."""

    partial = False  # it is shown without its day or year, as such accidents are


class GridRow(NamedTuple):
    """A row of cells, and where it is."""

    line: int  # a worksheet's row, or the line of a text file on which the row starts
    cells: list[Cell]

    @property
    def filled(self) -> int:
        return len(self.cells) - self.cells.count("")


@dataclass
class CellGrid:
    """The cells of one worksheet or text file."""

    file: str
    name: str = ""  # a worksheet's
    delimiter: str = ""  # a text file's
    hidden: bool = False
    rows: list[GridRow] = field(default_factory=list)  # only those that hold something
    # By line and column. Told only if the cell belongs to a card.
    cell_findings: dict[tuple[int, int], Finding] = field(default_factory=dict)
    split_prose: dict[int, str] = field(default_factory=dict)  # by line: text that a delimiter seems to cut
    size: int = 0

    def add(self, line: int, cells: list[Cell]) -> None:
        self.size += len(cells) + 1
        if self.size > limits.CELLS:
            summary = f"this table passes the limit of {limits.CELLS:,} cells"
            hint = "delete stray cells far from the cards, or split the table"
            raise Problem(error("limit", summary, Location(self.file, line), hint))
        if cells.count("") < len(cells):
            self.rows.append(GridRow(line, cells))

    def header(self, keys: Sequence[str]) -> int | None:
        """Which of the rows is the header: of those with one of `keys`, the one that reads most like it."""
        scores: dict[int, tuple[int, int]] = {}
        for number, row in enumerate(self.rows[:_TITLE_ROWS]):
            names = {field_name(cell) for cell in row.cells}
            if names.intersection(keys):
                known = len(names.intersection((*TOOL_FIELDS, *COUNT_HEADERS, "text")))
                scores[number] = known, len(names - {""})
        return max(scores, key=lambda number: scores[number], default=None)

    def at(self, row: GridRow) -> Location:
        return Location(self.file, row.line)

    def no_header(self, keys: Sequence[str], where: Location) -> Finding:
        if not self.rows:
            return error("bad-table", f"`{self.file}` is empty", where, "give it a header, then a row a card")
        fullest = max(self.rows[:10], key=lambda row: row.filled)
        wanted = listing([f"`{key}`" for key in keys[:2]], last="or")
        hint = f"head the column that tells the cards apart {wanted}"
        for cell in fullest.cells[:50]:
            default = "name" if cell == "Title" and "name" in keys else None
            if match := nearest(field_name(cell), keys) or default:
                hint = f"should `{shortened(str(cell))}` be `{match}`?"
        return error("bad-table", f"no row of this table has the header {wanted}", self.at(fullest), hint)


def trimmed(text: str) -> str:
    return text.strip(SPACE)


def cleaned(text: str) -> str:
    """With one kind of line break, and accents composed."""
    return unicodedata.normalize("NFC", text.replace("\r\n", "\n").replace("\r", "\n"))


def field_name(header: Cell) -> str:
    """`Rules Text` as `rules_text`, `Rare?` as `rare`, `Cost (gold)` as `cost_gold` and `#` as `number`."""
    text = str(header).lower()
    if text in ("#", "№"):
        return "number"
    return re.sub(r"[\s\-]+", "_", _PUNCTUATION.sub(" ", re.sub("['’]", "", text)).strip() or text)


def column_name(column: int) -> str:
    """0 as `A`, 26 as `AA`."""
    return (column_name(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)
