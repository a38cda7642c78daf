"""Turns the cells under each header into values, and reports those that could mean two things."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

from deckwright.findings import Location, error, warning
from deckwright.game.fields import TEXT_FIELDS, TOOL_FIELDS
from deckwright.game.spec.keys import TableOptions
from deckwright.game.spreadsheets import cell_values
from deckwright.game.spreadsheets.grid import Cell, Date, Grid, GridRow, field_name
from deckwright.game.yaml.nodes import Loading

_FORMULA_ERROR = re.compile(
    r"#(N/A|NV|ERROR!|(REF|VALUE|DIV/0|NUM|NULL|SPILL|CALC|WERT|BEZUG|ZAHL|VALEUR)!|NAME\?|NOM\?)|Err:5\d\d"
)


def read_columns(
    loading: Loading, grid: Grid, rows: list[GridRow], places: Mapping[str, int], options: TableOptions
) -> dict[str, list[Any]]:
    """Each column's values, with "" for an empty cell."""
    as_text = {field_name(name) for name in options.as_text}
    columns = [_Column(loading, grid, rows, name, place) for name, place in places.items()]
    for column in columns:
        if not grid.delimiter and column.name not in as_text:
            column.check_dates()
    free = [column for column in columns if column.name not in TEXT_FIELDS | as_text]
    decimal = options.decimal or _decimal(grid, free)
    return {
        one.name: one.values(decimal) if one in free else one.texts(one.name in as_text) for one in columns
    }


class _Column:
    def __init__(self, loading: Loading, grid: Grid, rows: list[GridRow], name: str, place: int) -> None:
        self.loading, self.file, self.rows, self.name = loading, grid.file, rows, name
        self.cells = [row.cells[place] for row in rows]
        # Most columns repeat a few values, so each is looked at once.
        texts = [cell for cell in dict.fromkeys(self.cells) if type(cell) is str]
        if formulas := {text for text in texts if text.startswith(("#", "Err:", "="))}:
            for number in [number for number, cell in enumerate(self.cells) if cell in formulas]:
                told = (rows[number].line, place) in grid.remarks
                self.cells[number] = text = "" if told else self.formula(str(self.cells[number]), number)
                texts.append(text)
        self.numerals = list(filter(cell_values.MAY_BE_VALUE.fullmatch, texts))
        self.has_lists = any(map(cell_values.is_list, self.numerals))

    def at(self, number: int) -> Location:
        return Location(self.file, self.rows[number].line)

    def formula(self, cell: str, number: int) -> str:
        if _FORMULA_ERROR.fullmatch(cell):
            summary = f"the cell under `{self.name}` holds the formula error {cell}"
            self.loading.fail(error("bad-cell", summary, self.at(number), "mend the formula, and save again"))
            return ""
        guarded = re.fullmatch(r'="([^"]*)"', cell)  # how an export keeps Excel from reading 007 as 7
        return guarded[1] if guarded else cell

    def check_dates(self) -> None:
        dates = {number: cell for number, cell in enumerate(self.cells) if isinstance(cell, Date)}
        alone = len(dates) == len(self.cells) - self.cells.count("")
        meant = alone and self.name not in TOOL_FIELDS and not any(date.partial for date in dates.values())
        hint = "if it was typed as 1/2 or 3-4, format the column as text and type it again; "
        hint += f"if it is a date, add `as_text: {self.name}` beside `table`"
        for number, date in dates.items():
            summary = f"the spreadsheet holds a date, {date}, under `{self.name}`"
            if meant:
                self.loading.report(warning("date-cell", summary, self.at(number), hint))
                return
            self.loading.report(error("date-cell", summary, self.at(number), hint))

    def texts(self, as_typed: bool) -> list[str]:
        """Some exports write every number as `3.0`, which must still find the card or suit `3`."""
        whole = self.name in ("id", "suit") and all(text.endswith(".0") for text in self.numerals)
        plain: dict[Cell, str] = {text: text[:-2] for text in self.numerals if whole and not as_typed}
        return [str(plain.get(cell, cell)) for cell in self.cells]

    def values(self, decimal: cell_values.Decimal) -> list[Any]:
        sign: cell_values.Decimal = "point" if self.has_lists else decimal
        read: dict[Cell, Any] = {cell: cell_values.read_cell(cell, sign) for cell in self.numerals}
        read |= cell_values.truths(self.cells)
        return cell_values.without_idle_decimals([read.get(cell, cell) for cell in self.cells])


def _decimal(grid: Grid, columns: list[_Column]) -> cell_values.Decimal:
    """The table's decimal sign, if its cells show it. Those that they leave in doubt are errors."""
    found: dict[tuple[cell_values.Decimal, ...], list[tuple[_Column, str]]] = {}
    for column in columns:
        for cell in () if column.has_lists else column.numerals:
            found.setdefault(cell_values.readings(cell), []).append((column, cell))
    points, commas = found.get(("point",), []), found.get(("comma",), [])
    either = found.get(("point", "comma"), [])
    continental = grid.delimiter in (";", "\t", "|")
    if commas and continental and not points:
        return "comma"
    # Between commas, `1,2` may well be a list, and `1.234` is always a decimal.
    doubtful = commas or [one for one in either if not points and (continental or "," in str(one[1]))]
    if grid.delimiter == "\t":
        doubtful = [one for one in doubtful if "," in one[1] or one[1].endswith(".000")]
    for column, cell in dict(reversed(doubtful)).items():
        summary = f"`{cell}` under `{column.name}` can be read in more than one way"
        hint = "beside `table`, add `decimal: comma` (1,5) or `decimal: point` (1.5), "
        hint += f"or `as_text: {column.name}`"
        column.loading.fail(error("ambiguous-number", summary, column.at(column.cells.index(cell)), hint))
    return "point"
