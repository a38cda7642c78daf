"""Turns the table that a game file names into fields, a row a card."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from deckwright.findings import Finding, Location, Problem, counted, error, listing, note, suggest, warning
from deckwright.game.fields import TOOL_FIELDS
from deckwright.game.ids import file_key, unsafe
from deckwright.game.spec.keys import TableOptions
from deckwright.game.spreadsheets.card_rows import CardRows
from deckwright.game.spreadsheets.column_fields import ColumnFields
from deckwright.game.spreadsheets.columns import read_columns
from deckwright.game.spreadsheets.delimited import read_delimited
from deckwright.game.spreadsheets.field_names import KEY_HEADERS, NAME_HEADERS, plain_name
from deckwright.game.spreadsheets.grid import CellGrid, GridRow
from deckwright.game.spreadsheets.header_row import TITLE_ROWS, find_header, keyed_header
from deckwright.game.spreadsheets.settings import SheetSettings, TableSettings, same_sheet
from deckwright.game.yaml.nodes import Loading, Node


class CardTable(NamedTuple):
    """A table as it was read. An empty cell gives no field."""

    title: str  # of its worksheet if one was named, or else of its file
    fields: ColumnFields
    rows: list[tuple[dict[str, Any], Location]]

    def placed(self, finding: Finding) -> Finding:
        return _on_sheet(finding, self.fields.settings.sheet, self.fields.where.file)


class TableReader:
    """Reads the tables of one game. Unless `copies_count`, a column `Copies` is a field like any other."""

    def __init__(self, loading: Loading, settings: TableSettings, copies_count: bool) -> None:
        self.loading, self.settings, self.copies_count = loading, settings, copies_count
        self.tables: list[CardTable] = []

    def read(self, options: TableOptions, item: Node, keyed: bool = False) -> CardTable:
        """A `keyed` table amends cards, and must have the column `id`."""
        grids = self._read_file(options, item)
        grid = self._choose_sheet(grids, options, item, keyed)
        if not grid.rows:
            empty = f"the worksheet `{grid.name}`" if len(grids) > 1 else f"`{grid.file}`"
            raise Problem(
                error("bad-table", f"{empty} is empty", item.where, "give it a header, then a row a card")
            )
        settings = self._settings(grids, grid, options)
        others = (row.cells for other in grids if other is not grid for row in other.rows[:TITLE_ROWS])
        elsewhere = {plain_name(cell) for cells in others for cell in cells} if settings.renamings else set()
        for renaming in settings.renamings:
            renaming.used |= plain_name(renaming.header) in elsewhere
        start = len(self.loading.findings)
        try:
            self.tables.append(self._read_grid(grid, settings, options, item, keyed))
        except Problem as problem:
            raise Problem(*(_on_sheet(one, settings.sheet, grid.file) for one in problem.findings)) from None
        finally:
            found = self.loading.take_findings(start)
            self.loading.report(*(_on_sheet(one, settings.sheet, grid.file) for one in found))
        return self.tables[-1]

    def listings(self) -> list[Finding]:
        """A note for each table that was read, with its headers and the fields that they became."""
        notes = []
        for table in self.tables:
            summary = f"`{table.title}` has {counted(len(table.rows), 'row')} of cards, with these columns"
            notes.append(
                note("columns", summary, table.fields.where, detail="\n".join(table.fields.listing()))
            )
        return notes

    def _settings(self, grids: list[CellGrid], grid: CellGrid, options: TableOptions) -> SheetSettings:
        return self.settings.of_sheet(options.table or "", grid.name, [one.name for one in grids])

    def _read_file(self, options: TableOptions, item: Node) -> list[CellGrid]:
        project, where = self.loading.project, item.section("table").where
        path = project.find(self.loading.folder_of(where), options.table or "", where, "table")
        label, suffix = project.label(path), path.suffix.lower()
        if suffix in (".xlsx", ".xlsm", ".ods"):
            from deckwright.game.spreadsheets.workbook import read_workbook

            return read_workbook(project, path, where)
        if suffix not in (".csv", ".tsv", ".tab", ".txt"):
            hint = "save it as .xlsx, .ods or .csv"
            raise Problem(
                error("bad-table", f"`{label}` is not a kind of table that can be read", where, hint)
            )
        if options.sheet is not None:
            summary = f"`{label}` has no worksheets: only .xlsx and .ods files do"
            self.loading.report(
                error("unknown-sheet", summary, item.section("sheet").where, "delete `sheet`")
            )
        return [read_delimited(project.read_text(path, where), label)]

    def _choose_sheet(
        self, grids: list[CellGrid], options: TableOptions, item: Node, keyed: bool
    ) -> CellGrid:
        if options.sheet is not None and grids[0].name:
            for grid in grids:
                if same_sheet(grid.name, options.sheet):
                    return grid
            summary = f"`{grids[0].file}` has no worksheet `{options.sheet}`"
            hint = suggest(options.sheet, [grid.name for grid in grids])
            raise Problem(error("unknown-sheet", summary, item.section("sheet").where, hint))
        shown = [grid for grid in grids if grid.rows and not grid.hidden] or grids[:1]
        if len(shown) == 1:
            return shown[0]
        keys = {grid.name: _header_keys(self._settings(grids, grid, options), keyed) for grid in shown}
        likely = [grid for grid in shown if keyed_header(grid.rows, keys[grid.name]) is not None]
        titled = [grid for grid in shown if not keyed and keyed_header(grid.rows, NAME_HEADERS) is not None]
        likely = likely or titled or shown
        hint = f"name one, as in `sheet: {likely[0].name}`; list the table once for each that you want"
        if len(likely) > 1:
            summary = f"cards could be on the worksheets {_sheet_names(likely)}"
            raise Problem(error("ambiguous-table", summary, item.where, hint))
        if passed := [grid for grid in titled if grid is not likely[0]]:
            summary = (
                f"cards are read from the worksheet `{likely[0].name}`, and not from {_sheet_names(passed)}"
            )
            self.loading.report(note("ambiguous-table", summary, item.where, hint))
        return likely[0]

    def _read_grid(
        self, grid: CellGrid, settings: SheetSettings, options: TableOptions, item: Node, keyed: bool
    ) -> CardTable:
        loading = self.loading
        position = self._find_header(grid, settings, keyed)
        header = GridRow(grid.rows[0].line, []) if position is None else grid.rows[position]
        below = grid.rows[0 if position is None else position + 1 :]
        width = max((row.width for row in below), default=0)
        headers = [*header.cells, *[""] * (width - len(header.cells))]
        fields = ColumnFields(loading, settings, headers, grid.at(header))
        self.settings.saw(settings, [text for text in fields.headers if text])
        if keyed and "id" not in fields.columns:
            line = fields.line(min(fields.columns.values()), "id")
            hint = f"head the column that has the cards' ids `id`, or name it in the game file, as in {line}"
            raise Problem(
                error("bad-table", "no column of this table has the header `id`", fields.where, hint)
            )

        picker = CardRows(loading, grid, header._replace(cells=header.cells or headers), fields)
        if settings.header is None:
            picker.check_above(grid.rows[: position or 0])
        rows = picker.below(below)
        if not keyed:
            picker.check_sideways(rows)
            rows = picker.without_sums(picker.without_subheader(rows))
            if "name" not in fields.columns and not (fields.plain and _told_apart(rows, fields, item)):
                fields.choose_names(rows)
        if not rows and not loading.broken:
            hint = "add a row for each card under the header"
            loading.report(warning("empty-table", "this table has no rows", fields.where, hint))
        cards = self._read_values(grid, rows, fields, options, item)
        fields.check_headers()
        if not keyed:
            picker.check_cards(rows, cards)
        title = grid.name if options.sheet and grid.name else PurePosixPath(grid.file).stem
        return CardTable(title, fields, [(card, grid.at(row)) for card, row in zip(cards, rows, strict=True)])

    def _find_header(self, grid: CellGrid, settings: SheetSettings, keyed: bool) -> int | None:
        if settings.header == "none":
            return None
        lines = [row.line for row in grid.rows]
        if settings.header is not None:
            if settings.header not in lines:
                summary = f"row {settings.header} of `{grid.file}` is empty, so it cannot be the header"
                hint = f"give the number of the header's row; the first that holds anything is {lines[0]}"
                raise Problem(error("bad-table", summary, settings.header_where, hint))
            return lines.index(settings.header)
        position, sure = find_header(grid.rows, _header_keys(settings, keyed))
        if not sure and not keyed:
            line = lines[position or 0]
            headless, headed = settings.header_line("none"), settings.header_line(line)
            summary = "this row is read as the header, though it could be a card"
            if position is None:
                summary = "this table seems to have no header, so this row is a card, and `column_a` a field"
            hint = f"if it is a card, add {headless} to the game file; if it is the header, add {headed}"
            self.loading.report(warning("unsure-header", summary, Location(grid.file, line), hint))
        return position

    def _read_values(
        self, grid: CellGrid, rows: list[GridRow], fields: ColumnFields, options: TableOptions, item: Node
    ) -> list[dict[str, Any]]:
        as_text = set()
        for name in options.as_text:
            if field := fields.field_called(name):
                as_text.add(field)
            else:
                summary, hint = f"the table has no column `{name}`", suggest(name, fields.columns)
                self.loading.report(error("unknown-field", summary, item.section("as_text").where, hint))
        columns = read_columns(self.loading, grid, rows, fields, as_text, options.decimal)
        fields.choose_counts(columns, self.copies_count and "count" not in item.mapping)
        if "count" not in item.mapping:
            fields.check_counts(columns)
        # A column that is empty throughout is still a field that a layout may read.
        blank = [name for name, cells in columns.items() if cells.count("") == len(cells)]
        self.loading.blank_fields += [name for name in blank if name not in TOOL_FIELDS or name == "value"]
        columns |= {twin: columns[source] for twin, source in fields.twins.items()}
        cards: list[dict[str, Any]] = [{} for _ in rows]
        for name, values in columns.items():
            for card, value in zip(cards, values, strict=True):
                if value != "":
                    card[name] = value
        return cards


def _header_keys(settings: SheetSettings, keyed: bool) -> Collection[str]:
    """Headers that show which row is the header."""
    return {*(("id",) if keyed else KEY_HEADERS), *(plain_name(one.header) for one in settings.renamings)}


def _told_apart(rows: list[GridRow], fields: ColumnFields, item: Node) -> bool:
    """Whether ids, or suits and ranks, give every row an id of its own that can name a file."""

    def text(row: GridRow, field: str) -> str:
        own = str(row.cells[fields.columns[field]]) if field in fields.columns else ""
        return own or item.section(field).text

    ids = [text(row, "id") or "-".join(filter(None, (text(row, "suit"), text(row, "rank")))) for row in rows]
    keyed = bool(fields.columns.keys() & KEY_HEADERS)
    return keyed and all(id and not unsafe(id) for id in ids) and len(set(map(file_key, ids))) == len(ids)


def _sheet_names(grids: Sequence[CellGrid]) -> str:
    return listing([f"`{grid.name}`" for grid in grids], most=6)


def _on_sheet(finding: Finding, sheet: str, file: str) -> Finding:
    """A row's number alone does not find it in a workbook of several sheets."""
    if sheet and finding.where and finding.where.file == file:
        return replace(finding, detail=f"on the worksheet `{sheet}`\n{finding.detail}".strip())
    return finding
