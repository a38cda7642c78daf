"""Turns the text of a CSV or TSV file into a grid."""

import contextlib
import csv
import io
import itertools
import re
from typing import Any

from deckwright.findings import Location, Problem, error
from deckwright.game.spreadsheets.field_names import KEY_HEADERS
from deckwright.game.spreadsheets.grid import SPACE, CellGrid, cleaned, trimmed
from deckwright.game.spreadsheets.header_row import find_header, usual_headers

_DELIMITERS = ",;\t|"
_DECLARED = re.compile(r'"?sep=([^\w\n"])"?[,;\t ]*(?=\n)', re.IGNORECASE)  # Excel's first line
_PROSE = re.compile(r"(?<![^\0])([^\0 ]+ [^\0]*)\0( [^\0]+)")  # words, then a cell that starts with a space


def read_delimited(text: str, file: str) -> CellGrid:
    text = cleaned(text)
    if "\0" in text:
        summary = f"`{file}` is not UTF-8 text; its encoding may be UTF-16"
        hint = 'save it again as "CSV UTF-8" or .xlsx'
        raise Problem(error("encoding", summary, Location(file, 1), hint))
    if declared := _DECLARED.match(text):
        text, delimiter = text[declared.end() :], declared[1]
    else:
        candidates = "\t" + _DELIMITERS if file.lower().endswith((".tsv", ".tab")) else _DELIMITERS
        delimiter = max(candidates, key=lambda one: _fit(text[:20_000], one))

    grid = CellGrid(file, delimiter=delimiter)
    if delimiter == "\t" and _quotes_are_text(text):
        for line, row in enumerate(text.split("\n"), 1):
            grid.add(line, [trimmed(cell) for cell in row.split("\t")])
        return grid
    reader, line = _reader(text, delimiter, strict=True), 1
    try:
        for cells in reader:
            grid.add(line, [cell.strip(SPACE) for cell in cells])
            line = reader.line_num + 1
    except csv.Error as fault:
        summary = "a quote in this row is not closed, or text goes on after the closing quote"
        if "field limit" in str(fault):
            summary = "a cell of this row is too long to read, or its quote is never closed"
        hint = 'put the whole cell in quotes, and double those within it: """Halt,"" he said"'
        raise Problem(error("bad-table", summary, Location(file, line), hint)) from fault
    if delimiter in ",;":
        grid.split_prose = _split_prose(text, delimiter)
    return grid


def _quotes_are_text(text: str) -> bool:
    """Google Sheets quotes no cell of a TSV file. A quote that no other program would leave bare shows it."""
    rows = [line.split("\t") for line in text.split("\n") if line] if '"' in text else []
    quoted = [trimmed(cell) for row in rows for cell in row if '"' in cell]
    if len({len(row) for row in rows}) != 1 or len(rows[0]) == 1 or any('""' in cell for cell in quoted):
        return False
    return not all(re.fullmatch('"[^"]*"', cell) for cell in quoted)


def _split_prose(text: str, delimiter: str) -> dict[int, str]:
    """Where the space after a delimiter shows that it is punctuation: `Rain,Draw 2, then pass`."""
    split_prose: dict[int, str] = {}
    reader, line = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter), 1
    with contextlib.suppress(csv.Error):
        for cells in reader:
            joined = "\0".join(cells)
            cut = _PROSE.search(joined) if "\0 " in joined else None
            if cut and re.search("\0[^ \0]", joined):
                before, after = cut.groups()
                if after[1].islower() and not after.endswith(" "):
                    split_prose[line] = before + delimiter + after
            line = reader.line_num + 1
    return split_prose


def _reader(text: str, delimiter: str, strict: bool) -> Any:
    lines = io.StringIO(text, newline="")
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=delimiter != " ", strict=strict)


def _fit(text: str, delimiter: str) -> tuple[int, float, int]:
    """How well a delimiter suits: by the header's usual words, the rows as wide as it, and its width."""
    grid = CellGrid("")
    for cells in itertools.islice(_reader(text, delimiter, strict=False), 80):
        grid.add(0, [trimmed(cell) for cell in cells])
    if not grid.rows:
        return 0, 0, 0
    position, _ = find_header(grid.rows, KEY_HEADERS)
    top = grid.rows[position or 0]
    width, words = len(top.cells), 0 if position is None else usual_headers(top)
    as_wide = sum(len(row.cells) == width for row in grid.rows) / len(grid.rows)
    return words, as_wide if width > 1 else 0, width
