"""Turns an XLSX or ODS file into a grid for each worksheet."""

import datetime
import io
import math
import re
import zipfile
import zlib
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import ParseError

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from deckwright import limits
from deckwright.findings import Location, Problem, error, warning
from deckwright.game.scalars import written
from deckwright.game.spreadsheets import number_formats
from deckwright.game.spreadsheets.grid import Cell, CellGrid, DateCell, cleaned, column_name, trimmed
from deckwright.game.spreadsheets.workbook_xml import Address, SheetMarkup, WorkbookTooLarge, read_markup
from deckwright.project import Project

_MEGABYTES = limits.WORKBOOK_BYTES // 1_000_000
_BAD_FILE = (CalamineError, ParseError, zipfile.BadZipFile, zlib.error, EOFError, OSError)
_BAD_CONTENT = (LookupError, ValueError, OverflowError, RuntimeError)


def read_workbook(project: Project, path: Path, where: Location) -> list[CellGrid]:
    label, data = project.label(path), project.read_bytes(path, where)
    hint = "open it in your spreadsheet, and save it again as .xlsx or .ods, without a password"
    unreadable = error("bad-table", f"`{label}` is not a workbook that can be read", where, hint)
    try:
        markup = read_markup(_parts(data, label, where))
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        grids = []
        for sheet in book.sheets_metadata:
            if sheet.typ == SheetTypeEnum.WorkSheet:
                grid = CellGrid(label, sheet.name, hidden=sheet.visible != SheetVisibleEnum.Visible)
                cells = book.get_sheet_by_name(sheet.name, load_merged_cells=False)  # the markup has them
                values = cells.to_python(skip_empty_area=False)
                grids.append(_fill(grid, values, markup[sheet.name]))
    except WorkbookTooLarge as fault:
        summary = f"this workbook passes the limit of {limits.CELLS:,} cells or {_MEGABYTES} MB of text"
        hint = "delete stray cells far from the cards, or split the table"
        raise Problem(error("limit", summary, Location(label, fault.args[0]), hint)) from fault
    except (*_BAD_FILE, *_BAD_CONTENT) as fault:
        raise Problem(unreadable) from fault
    if not grids:
        raise Problem(unreadable)
    return grids


def _parts(data: bytes, label: str, where: Location) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = [member for member in archive.infolist() if member.filename.endswith((".xml", ".rels"))]
        if sum(member.file_size for member in members) > limits.WORKBOOK_BYTES:
            summary = f"unpacked, `{label}` passes the limit of {_MEGABYTES} MB"
            raise Problem(error("limit", summary, where, "copy the cards into a workbook of their own"))
        parts = {member.filename.lower(): archive.open(member).read(member.file_size) for member in members}
    # No spreadsheet declares entities, and none may be expanded. UTF-16 spells them with zeros between.
    if any(b"<!ENTITY" in part.replace(b"\0", b"") for part in parts.values()):
        raise ValueError("entities")
    return parts


def _fill(grid: CellGrid, values: list[list[Any]], markup: SheetMarkup) -> CellGrid:
    rows: list[list[Cell]] = [[""] * markup.columns for _ in range(markup.rows)]
    for row, (cells, given) in enumerate(zip(rows, values, strict=False)):
        for column, value in enumerate(given[: markup.columns]):
            if value != "":
                cells[column] = _cell(value, markup, (row, column))
    for (row, column), text in markup.errors.items():
        rows[row][column] = text or "="  # so that the row is not taken for an empty one
        summary = f"cell {column_name(column)}{row + 1} holds the formula error {text}"
        hint = "mend the formula, and save again"
        if not text:
            summary = f"cell {column_name(column)}{row + 1} holds a formula that was never worked out"
            hint = "open the file in a spreadsheet, and save it again"
        grid.cell_findings[row + 1, column] = error("bad-cell", summary, Location(grid.file, row + 1), hint)
    _unmerge(grid, rows, markup)
    for line, cells in enumerate(rows, 1):
        grid.add(line, cells)
    return grid


def _unmerge(grid: CellGrid, rows: list[list[Cell]], markup: SheetMarkup) -> None:
    """A cell merged down belongs to each of its rows. One merged across fills only its first column."""
    budget = limits.CELLS
    for (top, left), (bottom, right) in markup.merged:
        if top >= markup.rows or left >= markup.columns:
            continue
        value, right = rows[top][left], min(right, markup.columns - 1)
        budget -= len(rows[top : bottom + 1]) * (right - left + 1)
        if budget < 0:
            raise WorkbookTooLarge(top + 1)
        for line, cells in enumerate(rows[top : bottom + 1], top + 1):
            cells[left : right + 1] = [value, *[""] * (right - left)]
            if right > left and value != "":
                first, last = column_name(left), column_name(right)
                summary = f"cells {first}{line} to {last}{line} are merged, and only column {first} is filled"
                hint = "unmerge them, and fill each column that the value belongs to"
                finding = warning("merged-cells", summary, Location(grid.file, line), hint)
                grid.cell_findings[line, left + 1] = finding


def _cell(value: Any, markup: SheetMarkup, address: Address) -> Cell:
    if isinstance(value, str):
        return trimmed(cleaned(value))
    if isinstance(value, bool):
        return written(value, str(value).upper())
    code, shown = markup.formats.get(address), markup.shown.get(address)
    if isinstance(value, int | float):
        if not math.isfinite(value):
            return "#NUM!"
        number = number_formats.stored(value)
        if code:
            return number_formats.formatted(number, code)
        return number_formats.as_shown(number, trimmed(shown)) if shown else number
    if isinstance(value, datetime.date):
        date = DateCell(str(value).removesuffix(" 00:00:00"))
        date.partial = bool(code and not re.search("(?=.*y)(?=.*d)", code, re.IGNORECASE))
        return date
    if shown and ":" in shown:
        return trimmed(shown)
    if isinstance(value, datetime.time):
        value = datetime.datetime.combine(datetime.date.min, value) - datetime.datetime.min
    minutes, seconds = divmod(round(value.total_seconds()), 60)
    if code and "h" not in code.lower() and "s" in code.lower():
        return f"{minutes}:{seconds:02}"
    return f"{minutes // 60}:{minutes % 60:02}" + (f":{seconds:02}" if seconds else "")
