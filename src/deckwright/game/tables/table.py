"""Turns the table that a game file names into fields, a row a card."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

from deckwright.findings import Finding, Location, Problem, counted, error, listing, nearest, suggest, warning
from deckwright.game.extras import folder_of
from deckwright.game.fields import TEXT_FIELDS, TOOL_FIELDS, check_name, check_spelling
from deckwright.game.nodes import Loading, Node, shortened
from deckwright.game.scalars import is_number
from deckwright.game.shape import TableOptions
from deckwright.game.tables import numbers
from deckwright.game.tables.delimited import read_delimited
from deckwright.game.tables.grid import COUNT_HEADERS, Cell, Date, Grid, Row, column_name, field_name

Rows = list[tuple[dict[str, Any], Location]]

_FORMULA_ERROR = re.compile(
    r"#(N/A|NV|ERROR!|(REF|VALUE|DIV/0|NUM|NULL|SPILL|CALC|WERT|BEZUG|ZAHL|VALEUR)!|NAME\?|NOM\?)|Err:5\d\d"
)
_TOTAL = re.compile(r"(grand |sub ?)?(totals?|sum|summe|gesamt)( cards)?:?", re.IGNORECASE)


def read_table(loading: Loading, options: TableOptions, item: Node, keyed: bool = False) -> Rows:
    """An empty cell gives no field. A `keyed` table amends cards, and must have the column `id`."""
    keys = ("id",) if keyed else ("id", "name", "suit", "rank")
    grid = _read_grid(loading, options, item, keys)
    if (header := grid.header(keys)) is None:
        raise Problem(_no_header(grid, keys, item.where))
    table = _Table(loading, grid, grid.rows[header])
    table.check_above(grid.rows[:header])
    rows = table.card_rows(grid.rows[header + 1 :], keyed)
    for name in options.as_text:
        if field_name(name) not in table.columns:
            summary, hint = f"the table has no column `{name}`", suggest(name, table.columns)
            loading.report(error("unknown-field", summary, item.section("as_text").where, hint))
    columns = table.values(rows, options)
    # A column that is empty throughout is still a field that a layout may read.
    blank = [name for name, cells in columns.items() if cells.count("") == len(cells)]
    loading.blank_fields += [name for name in blank if name not in TOOL_FIELDS or name == "value"]
    if not rows:
        hint = "add a row for each card under the header"
        loading.report(warning("empty-table", "this table has no rows", table.at(table.header), hint))
    return [
        ({name: value for name, value in zip(columns, values, strict=True) if value != ""}, table.at(row))
        for row, *values in zip(rows, *columns.values(), strict=True)
    ]


def _read_grid(loading: Loading, options: TableOptions, item: Node, keys: Sequence[str]) -> Grid:
    project, where = loading.project, item.section("table").where
    path = project.find(folder_of(loading, where), options.table or "", where, "table")
    label, suffix = project.label(path), path.suffix.lower()
    if suffix in (".xlsx", ".xlsm", ".ods"):
        from deckwright.game.tables.workbook import read_workbook

        return _choose_sheet(loading, read_workbook(project, path, where), options.sheet, item, keys)
    if suffix not in (".csv", ".tsv", ".tab", ".txt"):
        hint = "save it as .xlsx, .ods or .csv"
        raise Problem(error("bad-table", f"`{label}` is not a kind of table that can be read", where, hint))
    if options.sheet is not None:
        summary = f"`{label}` has no worksheets: only .xlsx and .ods files do"
        loading.report(error("unknown-sheet", summary, item.section("sheet").where, "delete `sheet`"))
    return read_delimited(project.read_text(path, where), label, keys)


def _choose_sheet(
    loading: Loading, grids: list[Grid], name: str | None, item: Node, keys: Sequence[str]
) -> Grid:
    if name is not None:
        for grid in grids:
            if grid.name.strip().casefold() == name.strip().casefold():
                return grid
        summary = f"`{grids[0].file}` has no worksheet `{name}`"
        hint = suggest(name, [grid.name for grid in grids])
        raise Problem(error("unknown-sheet", summary, item.section("sheet").where, hint))
    shown = [grid for grid in grids if grid.rows and not grid.hidden] or grids
    likely = [grid for grid in shown if grid.header(keys) is not None] or shown[:1]
    if len(likely) > 1:
        summary = f"cards could be on the worksheets {listing([f'`{one.name}`' for one in likely], most=6)}"
        hint = f"name one, as in `sheet: {likely[0].name}`; list the table once for each that you want"
        raise Problem(error("ambiguous-table", summary, item.where, hint))
    return likely[0]


def _no_header(grid: Grid, keys: Sequence[str], where: Location) -> Finding:
    if not grid.rows:
        return error("bad-table", f"`{grid.file}` is empty", where, "give it a header, then a row a card")
    first = max(grid.rows[:10], key=lambda row: len(row.cells) - row.cells.count(""))
    wanted = listing([f"`{key}`" for key in keys[:2]], last="or")
    hint = f"head the column that tells the cards apart {wanted}"
    for cell in first.cells[:50]:
        if match := nearest(field_name(cell), keys) or ("name" in keys and cell == "Title" and "name"):
            hint = f"should `{shortened(str(cell))}` be `{match}`?"
    return error(
        "bad-table", f"no row of this table has the header {wanted}", Location(grid.file, first.line), hint
    )


class _Table:
    def __init__(self, loading: Loading, grid: Grid, header: Row) -> None:
        self.loading, self.grid, self.header = loading, grid, header
        self.columns: dict[str, int] = {}
        names = ["count" if field_name(cell) in COUNT_HEADERS else field_name(cell) for cell in header.cells]
        for column, name in enumerate(names):
            if name in self.columns:
                first = self.columns[name]
                summary = f"columns {column_name(first)} and {column_name(column)} are both read as `{name}`"
                loading.fail(error("repeated-key", summary, self.at(header), "rename or delete one of them"))
            elif name and check_name(loading, name, self.at(header), "field"):
                self.columns[name] = column
                check_spelling(loading, name, names, self.at(header))
            elif name:
                loading.broken = True

    def at(self, row: Row) -> Location:
        return Location(self.grid.file, row.line)

    def check_above(self, rows: list[Row]) -> None:
        """A title is passed over in silence, but not a card that was sorted above the header."""
        for row in rows:
            if _filled(row) > max(1, len(self.columns) / 2):
                summary = f"this row is above the header (row {self.header.line}), so it is not a card"
                hint = "if it is one, move it below the header; if it is a title, keep it to one cell"
                self.loading.report(warning("skipped-row", summary, self.at(row), hint))

    def card_rows(self, rows: list[Row], keyed: bool) -> list[Row]:
        width = len(self.header.cells)
        unheaded = [column for column, cell in enumerate(self.header.cells) if cell == ""]
        strays: dict[int, list[Row]] = {}
        kept = []
        for row in rows:
            if row.cells[:width] == self.header.cells:  # repeated for each page or group
                continue
            if len(row.cells) > width and self.grid.delimiter and any(row.cells[width:]):
                sign = {",": "a comma", ";": "a semicolon", "\t": "a tab"}.get(self.grid.delimiter, "a bar")
                summary = f"this row has {len(row.cells)} cells, and the header has {width}"
                hint = f"put quotes around a cell with {sign} in it, or give the last column a header"
                self.loading.fail(error("ragged-row", summary, self.at(row), hint))
                continue
            row.cells.extend([""] * (width - len(row.cells)))
            for column in (*unheaded, *range(width, len(row.cells))):
                if row.cells[column] != "":
                    strays.setdefault(column, []).append(row)
            if any(row.cells[column] != "" for column in self.columns.values()):
                kept.append(row)
            elif self.grid.remarks:
                self.tell_remarks(row)
        for column, holders in strays.items():
            numbering = [str(row.cells[0]) for row in holders]
            if column or not all(cell.isdigit() for cell in numbering):  # exported row numbers say nothing
                summary = (
                    f"column {column_name(column)} has no header, so its {counted(len(holders), 'cell')}"
                )
                hint = "give it a header; if text has spilt into it, quote the cell that has a comma"
                finding = warning("skipped-column", summary + " cannot be read", self.at(holders[0]), hint)
                self.loading.report(finding)
        if self.grid.remarks:
            for row in kept:
                self.tell_remarks(row)
        return kept if keyed else [row for row in kept if self.is_card(row, kept)]

    def tell_remarks(self, row: Row) -> None:
        remarks = (self.grid.remarks.get((row.line, column)) for column in self.columns.values())
        for remark in filter(None, remarks):
            (self.loading.fail if remark.severity == "error" else self.loading.report)(remark)

    def is_card(self, row: Row, rows: list[Row]) -> bool:
        """A sum, a heading or a footnote must not be printed as a card without a word."""
        filled = [cell for cell in row.cells if cell != ""]
        first = str(filled[0])
        sums = _TOTAL.fullmatch(first) and filled[1:]
        if sums and all(
            is_number(numbers.read_cell(cell, "point")) or numbers.readings(cell) for cell in sums
        ):
            summary = f"the row `{first}` looks like a sum, not a card"
            hint = "delete it, or move it above the header; if it is a card, give it an `id` first in the row"
            self.loading.fail(error("ambiguous-table", summary, self.at(row), hint))
            return False
        if len(filled) == 1 and len(self.columns) > 2 and self.mostly_full(rows):
            summary = f"`{shortened(first)}` stands alone in its row, and is read as a card"
            hint = "if it is a heading or a note, delete it; if it is a card, fill another of its cells"
            self.loading.report(warning("lone-cell", summary, self.at(row), hint))
        return True

    def mostly_full(self, rows: list[Row]) -> bool:
        sample = rows[:100]
        return 2 * sum(_filled(row) > 1 for row in sample) >= len(sample)

    def values(self, rows: list[Row], options: TableOptions) -> dict[str, list[Any]]:
        """Each column's values, with "" for an empty cell."""
        columns = {name: [row.cells[column] for row in rows] for name, column in self.columns.items()}
        for name, cells in columns.items():
            for number, cell in enumerate(cells):
                if isinstance(cell, str) and cell.startswith(("#", "Err:", "=")):
                    cells[number] = self.formula(cell, name, rows[number])
        texts = TEXT_FIELDS.union(as_text := {field_name(name) for name in options.as_text})
        for name in (name for name in columns if name not in as_text and not self.grid.delimiter):
            self.check_dates(name, columns[name], rows)
        numeric = {name: cells for name, cells in columns.items() if name not in texts}
        decimal = options.decimal or self.decimal(numeric, rows)
        for name, cells in columns.items():
            if name in texts:
                columns[name] = [str(cell) for cell in cells]
            else:
                sign = "point" if decimal == "comma" and any(map(numbers.is_list, cells)) else decimal
                columns[name] = numbers.without_idle_decimals(numbers.read_cell(cell, sign) for cell in cells)
        return columns

    def check_dates(self, name: str, cells: list[Cell], rows: list[Row]) -> None:
        dates = [(cell, row) for cell, row in zip(cells, rows, strict=True) if isinstance(cell, Date)]
        alone = len(dates) == len(cells) - cells.count("")
        meant = alone and name not in TOOL_FIELDS and not any(date.partial for date, _ in dates)
        hint = f"if it was typed as 1/2 or 3-4, format the column as text and retype it; else add `as_text: {name}`"
        for date, row in dates[:1] if meant else dates:
            summary = f"the spreadsheet holds a date, {date}, under `{name}`"
            if meant:
                self.loading.report(warning("date-cell", summary, self.at(row), hint))
            else:
                self.loading.report(error("date-cell", summary, self.at(row), hint))

    def formula(self, cell: str, name: str, row: Row) -> str:
        if (row.line, self.columns[name]) in self.grid.remarks:
            return ""
        if _FORMULA_ERROR.fullmatch(cell):
            summary = f"the cell under `{name}` holds the formula error {cell}"
            self.loading.fail(error("bad-cell", summary, self.at(row), "mend the formula, and save again"))
            return ""
        guarded = re.fullmatch(r'="([^"]*)"', cell)  # how an export keeps Excel from reading 007 as 7
        return guarded[1] if guarded else cell

    def decimal(self, columns: dict[str, list[Cell]], rows: list[Row]) -> numbers.Decimal:
        """The table's decimal sign, if its cells show it. Those that they leave in doubt are errors."""
        found: dict[tuple[numbers.Decimal, ...], list[tuple[str, Cell, Row]]] = {}
        for name, cells in columns.items():
            signs = [(reading, at) for at, cell in enumerate(cells) if (reading := numbers.readings(cell))]
            if signs and not any(map(numbers.is_list, cells)):
                for reading, at in signs:
                    found.setdefault(reading, []).append((name, cells[at], rows[at]))
        points, commas = found.get(("point",), []), found.get(("comma",), [])
        either = found.get(("point", "comma"), [])
        continental = self.grid.delimiter in (";", "\t", "|")
        if commas and continental and not points:
            return "comma"
        # Between commas, `1,2` may well be a list, and `1.234` is always a decimal.
        doubtful = commas or [one for one in either if not points and (continental or "," in str(one[1]))]
        if self.grid.delimiter == "\t":
            doubtful = [one for one in doubtful if "," in str(one[1])]
        for name, cell, row in {one[0]: one for one in reversed(doubtful)}.values():
            summary = f"`{cell}` under `{name}` can be read in more than one way"
            hint = (
                f"beside `table`, add `decimal: comma` (1,5) or `decimal: point` (1.5), or `as_text: {name}`"
            )
            self.loading.fail(error("ambiguous-number", summary, self.at(row), hint))
        return "point"


def _filled(row: Row) -> int:
    return len(row.cells) - row.cells.count("")
