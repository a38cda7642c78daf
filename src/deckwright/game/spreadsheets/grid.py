"""What every kind of table is read into: rows of cells, before any is known to be the header."""

import re
import unicodedata
from dataclasses import dataclass, field
from typing import NamedTuple

from deckwright import limits
from deckwright.findings import Finding, Location, Problem, error

Cell = str | int | float  # text, or what a workbook stores as a number
_COMMENT = re.compile(
    r"//|#(?!([0-9a-f]{3,4}|[0-9a-f]{6}|[0-9a-f]{8})$| ?[0-9]+(\W?[0-9]+)*[a-z]?$)", re.IGNORECASE
)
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

    @property
    def width(self) -> int:
        """Its cells up to the last that holds something."""
        return next(column for column in range(len(self.cells), 0, -1) if self.cells[column - 1] != "")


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

    def at(self, row: GridRow) -> Location:
        return Location(self.file, row.line)


def trimmed(text: str) -> str:
    return text.strip(SPACE)


def cleaned(text: str) -> str:
    """With one kind of line break, and accents composed."""
    return unicodedata.normalize("NFC", text.replace("\r\n", "\n").replace("\r", "\n"))


def is_comment(cell: Cell) -> bool:
    """Whether it starts with `//` or `#`, and is neither a colour nor a number."""
    return isinstance(cell, str) and bool(_COMMENT.match(cell))


def column_name(column: int) -> str:
    """0 as `A`, 26 as `AA`."""
    return (column_name(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)
