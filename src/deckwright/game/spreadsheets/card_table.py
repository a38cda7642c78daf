"""Turns the table that a game file names into fields, a row a card."""

import re
from collections.abc import Sequence
from typing import Any

from deckwright.findings import Location, Problem, counted, error, listing, shortened, suggest, warning
from deckwright.game.fields import TOOL_FIELDS, check_name, check_spelling
from deckwright.game.spec.keys import TableOptions
from deckwright.game.spreadsheets.columns import is_numeral, read_columns
from deckwright.game.spreadsheets.delimited import read_delimited
from deckwright.game.spreadsheets.grid import COUNT_HEADERS, Cell, CellGrid, GridRow, column_name, field_name
from deckwright.game.yaml.nodes import Loading, Node

Rows = list[tuple[dict[str, Any], Location]]

KEY_HEADERS = ("id", "name", "suit", "rank")
_TOTAL = re.compile(r"(grand |sub ?)?(totals?|sum|summe|gesamt)( cards)?:?", re.IGNORECASE)


def read_table(loading: Loading, options: TableOptions, item: Node, keyed: bool = False) -> Rows:
    """An empty cell gives no field. A `keyed` table amends cards, and must have the column `id`."""
    keys = ("id",) if keyed else KEY_HEADERS
    grid = _read_grid(loading, options, item, keys)
    if (header := grid.header(keys)) is None:
        raise Problem(grid.no_header(keys, item.where))
    table = _CardTable(loading, grid, grid.rows[header])
    table.check_above(grid.rows[:header])
    rows = table.card_rows(grid.rows[header + 1 :], keyed)
    for name in options.as_text:
        if field_name(name) not in table.columns:
            summary, hint = f"the table has no column `{name}`", suggest(name, table.columns)
            loading.report(error("unknown-field", summary, item.section("as_text").where, hint))
    columns = read_columns(loading, grid, rows, table.columns, options)
    # A column that is empty throughout is still a field that a layout may read.
    blank = [name for name, cells in columns.items() if cells.count("") == len(cells)]
    loading.blank_fields += [name for name in blank if name not in TOOL_FIELDS or name == "value"]
    if not rows and not loading.broken:
        hint = "add a row for each card under the header"
        loading.report(warning("empty-table", "this table has no rows", grid.at(table.header), hint))
    cards: Rows = [({}, grid.at(row)) for row in rows]
    for name, values in columns.items():
        for (fields, _), value in zip(cards, values, strict=True):
            if value != "":
                fields[name] = value
    return cards


def _read_grid(loading: Loading, options: TableOptions, item: Node, keys: Sequence[str]) -> CellGrid:
    project, where = loading.project, item.section("table").where
    path = project.find(loading.folder_of(where), options.table or "", where, "table")
    label, suffix = project.label(path), path.suffix.lower()
    if suffix in (".xlsx", ".xlsm", ".ods"):
        from deckwright.game.spreadsheets.workbook import read_workbook

        return _choose_sheet(loading, read_workbook(project, path, where), options.sheet, item, keys)
    if suffix not in (".csv", ".tsv", ".tab", ".txt"):
        hint = "save it as .xlsx, .ods or .csv"
        raise Problem(error("bad-table", f"`{label}` is not a kind of table that can be read", where, hint))
    if options.sheet is not None:
        summary = f"`{label}` has no worksheets: only .xlsx and .ods files do"
        loading.report(error("unknown-sheet", summary, item.section("sheet").where, "delete `sheet`"))
    return read_delimited(project.read_text(path, where), label, keys)


def _choose_sheet(
    loading: Loading, grids: list[CellGrid], name: str | None, item: Node, keys: Sequence[str]
) -> CellGrid:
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


class _CardTable:
    def __init__(self, loading: Loading, grid: CellGrid, header: GridRow) -> None:
        self.loading, self.grid, self.header = loading, grid, header
        self.columns: dict[str, int] = {}
        names = [_read_as(cell) for cell in header.cells]
        for column, name in enumerate(names):
            if name in self.columns:
                first = self.columns[name]
                summary = f"columns {column_name(first)} and {column_name(column)} are both read as `{name}`"
                loading.fail(error("repeated-key", summary, grid.at(header), "rename or delete one of them"))
            elif name and check_name(loading, name, grid.at(header), "field"):
                self.columns[name] = column
                check_spelling(loading, name, names, grid.at(header))
            elif name:
                loading.broken = True

    def check_above(self, rows: list[GridRow]) -> None:
        """A title is passed over in silence, but not a card that was sorted above the header."""
        for row in rows:
            if row.filled > max(1, len(self.columns) / 2):
                summary = f"this row is above the header (row {self.header.line}), so it is not a card"
                hint = "if it is one, move it below the header; if it is a title, keep it to one cell"
                self.loading.report(warning("skipped-row", summary, self.grid.at(row), hint))

    def card_rows(self, rows: list[GridRow], keyed: bool) -> list[GridRow]:
        header = self.header.cells
        width = len(header)
        unheaded = [column for column, cell in enumerate(header) if cell == ""]
        key = next(column for name, column in self.columns.items() if name in KEY_HEADERS)
        even = len({len(row.cells) for row in rows}) == 1
        unread: dict[int, list[GridRow]] = {}
        kept = []
        for row in rows:
            cells = row.cells
            if self.grid.delimiter and not self.is_unsplit(row, even):
                continue
            cells += [""] * (width - len(cells))
            if str(cells[key]).lower() == str(header[key]).lower() and self.is_header(row):
                continue
            outside = [column for column in (*unheaded, *range(width, len(cells))) if cells[column] != ""]
            for column in outside:
                unread.setdefault(column, []).append(row)
            if row.filled > len(outside):
                kept.append(row)
        for column, holders in unread.items():
            self.report_unread(column, holders)
        if self.grid.cell_findings:
            for row in kept:
                self.report_cells(row)
        return kept if keyed else [row for row in kept if self.is_card(row, kept)]

    def report_unread(self, column: int, rows: list[GridRow]) -> None:
        if column == 0 and all(str(row.cells[0]).isdigit() for row in rows):
            return  # exported row numbers say nothing
        cells = counted(len(rows), "cell")
        summary = f"column {column_name(column)} has no header, so its {cells} cannot be read"
        hint = "give it a header; if text has spilt into it, quote the cell that has a comma"
        self.loading.report(warning("skipped-column", summary, self.grid.at(rows[0]), hint))

    def is_unsplit(self, row: GridRow, even: bool) -> bool:
        """Whether no cell was split at an unquoted delimiter. In an `even` table all rows are as long."""
        width, cut = len(self.header.cells), self.grid.split_prose.get(row.line)
        extra = row.cells[width:]
        if extra and (any(extra) or cut or (not even and row.cells[width - 1])):
            sign = {",": "a comma", ";": "a semicolon", "\t": "a tab"}.get(self.grid.delimiter, "a bar")
            summary = f"this row has {len(row.cells)} cells, and the header has {width}"
            hint = f"put quotes around a cell with {sign} in it, and give each column a header"
            self.loading.fail(error("ragged-row", summary, self.grid.at(row), hint))
            return False
        if cut:
            summary = f"`{shortened(cut, 60)}` is read as two cells"
            hint = "if it is one, put it in quotes; if it is two, delete the space between them"
            self.loading.report(warning("cut-text", summary, self.grid.at(row), hint))
        return True

    def is_header(self, row: GridRow) -> bool:
        """The header may come again for each page or group, but another one would shift every field."""
        names, own = ([_read_as(cell) for cell in one.cells if cell != ""] for one in (row, self.header))
        if len(set(names) & set(own)) < min(2, len(own)):
            return False
        if any(_read_as(row.cells[column]) != name for name, column in self.columns.items()):
            summary = f"this row looks like a second header, with other columns than row {self.header.line}"
            hint = "give each table a file or worksheet of its own"
            raise Problem(error("ambiguous-table", summary, self.grid.at(row), hint))
        return True

    def report_cells(self, row: GridRow) -> None:
        for column in self.columns.values():
            if finding := self.grid.cell_findings.get((row.line, column)):
                self.loading.report(finding)
                self.loading.broken |= finding.severity == "error"

    def is_card(self, row: GridRow, rows: list[GridRow]) -> bool:
        """A sum, a heading or a footnote must not be printed as a card without a word."""
        filled = [cell for cell in row.cells if cell != ""]
        first = str(filled[0])
        if len(filled) > 1 and _TOTAL.fullmatch(first) and all(map(is_numeral, filled[1:])):
            summary = f"the row `{first}` looks like a sum, not a card"
            hint = "delete it, or move it above the header; if it is a card, give it an `id` first in the row"
            self.loading.fail(error("ambiguous-table", summary, self.grid.at(row), hint))
            return False
        if len(filled) == 1 and (first.startswith(("# ", "//")) or self.mostly_full(rows)):
            summary = f"`{shortened(first)}` stands alone in its row, and is read as a card"
            hint = "if it is a heading or a note, delete it; if it is a card, fill another of its cells"
            self.loading.report(warning("lone-cell", summary, self.grid.at(row), hint))
        return True

    def mostly_full(self, rows: list[GridRow]) -> bool:
        sample = rows[:100]
        return len(self.columns) > 2 and 2 * sum(row.filled > 1 for row in sample) >= len(sample)


def _read_as(header: Cell) -> str:
    return "count" if field_name(header) in COUNT_HEADERS else field_name(header)
