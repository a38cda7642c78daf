"""Picks out the rows of a grid that are cards, and reports those that may not be."""

from __future__ import annotations

import math
import re
from itertools import pairwise
from typing import Any

from deckwright.findings import Problem, counted, error, note, shortened, warning
from deckwright.game.spreadsheets.column_fields import ColumnFields
from deckwright.game.spreadsheets.columns import amount, is_numeral
from deckwright.game.spreadsheets.field_names import KEY_HEADERS, read_as
from deckwright.game.spreadsheets.grid import CellGrid, GridRow, column_name, is_comment
from deckwright.game.spreadsheets.header_row import usual_headers
from deckwright.game.yaml.nodes import Loading

_TOTAL = re.compile(r"(grand |sub ?)?(totals?|sum|summe|gesamt)( cards)?:?", re.IGNORECASE)

# Under its header, a table for a game engine has a row of types, and one in Markdown has a rule.
_UNDER_HEADER = re.compile(r"(string|str|text|int|integer|float|number|bool|boolean)(\[\])?|:?-{2,}:?")
_PLAIN_WORDS = {"string", "text", "integer", "float", "number"}  # types that a word game could print


class CardRows:
    """The rows of one table. Where it has no header, `header` is a row of empty cells."""

    def __init__(self, loading: Loading, grid: CellGrid, header: GridRow, fields: ColumnFields) -> None:
        self.loading, self.grid, self.header, self.fields = loading, grid, header, fields
        self.columns = fields.columns

    def check_above(self, rows: list[GridRow]) -> None:
        """A title is passed over in silence, but not a card that was sorted above the header."""
        for row in rows:
            if row.filled > max(1, len(self.columns) / 2):
                summary = f"this row is above the header (row {self.header.line}), so it is not a card"
                line = self.fields.settings.header_line(self.header.line)
                hint = f"if it is one, move it below the header; if not, add {line} to the game file"
                self.loading.report(warning("skipped-row", summary, self.grid.at(row), hint))

    def below(self, rows: list[GridRow]) -> list[GridRow]:
        """Those that hold something under a header, each with a cell for every column."""
        header, read = self.header.cells, set(self.columns.values())
        width = max(len(header), max(read) + 1)
        unheaded = [column for column in range(width) if column not in read]
        key = next((column for name, column in self.columns.items() if name in KEY_HEADERS), min(read))
        key_header = str(header[key]).lower() if key < len(header) else ""
        even = len({len(row.cells) for row in rows}) == 1
        unread: dict[int, list[GridRow]] = {}
        kept = []
        for row in rows:
            cells = row.cells
            if self.grid.delimiter and not self._is_unsplit(row, width, even):
                continue
            cells += [""] * (width - len(cells))
            if key_header and str(cells[key]).lower() == key_header and self._is_header(row):
                continue
            outside = [column for column in (*unheaded, *range(width, len(cells))) if cells[column] != ""]
            for column in outside:
                unread.setdefault(column, []).append(row)
            if row.filled > len(outside):
                kept.append(row)
        for column, holders in unread.items():
            self._report_unread(column, holders)
        if self.grid.cell_findings:
            for row in kept:
                self._report_cells(row)
        return kept

    def without_subheader(self, rows: list[GridRow]) -> list[GridRow]:
        """A row of types under the header is no card, and one of units or further headers may be none."""
        if not rows:
            return rows
        first, *rest = rows
        filled = [str(cell) for cell in first.cells if cell != ""]
        over_numbers = [
            first.cells[column]
            for column in self.columns.values()
            if all(is_numeral(row.cells[column]) for row in rest)
        ]
        if len(filled) > 1 and len(filled) == len(self.columns) and all(map(_UNDER_HEADER.fullmatch, filled)):
            if _PLAIN_WORDS.issuperset(filled) and len(set(filled)) > 1 and not (rest and over_numbers):
                summary = "this row has only the names of types of data, so it is left out"
                hint = "if it is a card, move it below another; if not, this warning can be waived"
                self.loading.report(warning("skipped-row", summary, self.grid.at(first), hint))
            return rest
        if len(rest) < 3:
            return rows
        worded = [cell for cell in over_numbers if re.search(r"[^\W\d]{2}", str(cell))]
        nothing_else = len(filled) > 1 and len(over_numbers) - over_numbers.count("") == len(filled)
        if (len(worded) > 1 or nothing_else) and not any(map(is_numeral, filled)):
            summary = "this row has text where all others have numbers, and is read as a card"
            hint = "if it is part of the header, move it above the header; if not, waive this warning"
            self.loading.report(warning("unsure-header", summary, self.grid.at(first), hint))
        return rows

    def check_sideways(self, rows: list[GridRow]) -> None:
        """A table may have a column for each card, and its headers down the side."""
        side = usual_headers(GridRow(0, [row.cells[min(self.columns.values())] for row in rows[:30]]))
        if side > max(2, len(rows) / 2) and usual_headers(self.header) < 2 and len(self.columns) > 2:
            summary = "this table seems to have a column for each card, and is read with a card in each row"
            hint = "copy it to a new worksheet with Paste Special and Transpose, and name that in `sheet`"
            self.loading.report(warning("ambiguous-table", summary, self.grid.at(self.header), hint))

    def without_sums(self, rows: list[GridRow]) -> list[GridRow]:
        """A row of totals must not be printed as a card."""
        kept: list[GridRow] = []
        group = 0  # where the cards start that a subtotal would count
        for row in rows:
            filled = [cell for cell in row.cells if cell != ""]
            first = str(filled[0])
            labelled = len(filled) > 1 and _TOTAL.fullmatch(first) and all(map(is_numeral, filled[1:]))
            bare = row is rows[-1] and len(kept) > 2 and self._is_bare(row, kept)
            if (labelled or bare) and (self._adds_up(row, kept) or self._adds_up(row, kept[group:])):
                summary = "this row adds up those above it, so it is left out"
                if labelled:
                    self.loading.report(note("ambiguous-table", summary, self.grid.at(row)))
                else:
                    hint = "if it is a card, give it a name or an id; if not, type `Total` in its first cell"
                    self.loading.report(warning("ambiguous-table", summary, self.grid.at(row), hint))
                group = len(kept)
            elif labelled:
                summary = f"the row `{first}` looks like a sum, not a card"
                hint = "delete it, or move it above the header; if it is a card, start the row with an id"
                self.loading.fail(error("ambiguous-table", summary, self.grid.at(row), hint))
            else:
                kept.append(row)
        return kept

    def check_cards(self, rows: list[GridRow], cards: list[dict[str, Any]]) -> None:
        """A heading, a note or a row that was struck out must not be printed without a word."""
        sample = rows[:100]
        mostly_full = len(self.columns) > 2 and 2 * sum(row.filled > 1 for row in sample) >= len(sample)
        hashtags = len(rows) > 2 and all(is_comment(row.cells[0]) for row in rows)
        named = any("name" in card for card in cards)
        has_count = self.fields.has("count")
        zero = f"a count of 0 in {self.fields.label('count') if has_count else 'a column headed `Count`'}"
        for row, card in zip(rows, cards, strict=True):
            if card.get("count") == 0:
                continue
            first, where = next(cell for cell in row.cells if cell != ""), self.grid.at(row)
            struck = is_comment(row.cells[min(self.columns.values())]) and not hashtags
            hint = f"to leave it out, give it {zero}"
            if row.filled == 1 and (struck or str(first).startswith("# ")):
                summary = f"`{shortened(str(first))}` stands alone in its row, and is read as a card"
                self.loading.report(warning("lone-cell", summary, where, hint))
            elif struck:
                summary = f"this row starts with `{shortened(str(first))}`, and is still printed as a card"
                self.loading.report(warning("comment-row", summary, where, hint))
            elif named and not {"name", "id", "rank"} & card.keys():
                summary = f"this row has no name in {self.fields.label('name')}, and is printed as a card"
                hint = f"fill in its name, or waive this warning if it needs none; {hint}"
                self.loading.report(warning("missing-id", summary, where, hint))
            elif row.filled == 1 and mostly_full and "count" not in card:
                summary = f"`{shortened(str(first))}` stands alone in its row, and is read as a card"
                hint = f"if it is a heading or a note, give it {zero}; if it is a card, fill another cell"
                self.loading.report(warning("lone-cell", summary, where, hint))

    def _is_bare(self, row: GridRow, above: list[GridRow]) -> bool:
        """Whether a row has only numbers, and lacks a cell that all those above it have."""
        if any(row.cells[self.columns[key]] != "" for key in KEY_HEADERS if key in self.columns):
            return False
        empty = [column for column in self.columns.values() if row.cells[column] == ""]
        numbers = all(is_numeral(cell) for cell in row.cells if cell != "")
        return numbers and any(all(other.cells[column] != "" for other in above) for column in empty)

    def _adds_up(self, row: GridRow, above: list[GridRow]) -> bool:
        for column in self.columns.values():
            total = amount(row.cells[column])
            if total and math.isclose(total, sum(amount(other.cells[column]) for other in above)):
                return True
        return False

    def _report_unread(self, column: int, rows: list[GridRow]) -> None:
        remedy = f"or add {self.fields.line(column, 'notes')}"
        if column == 0 and all(str(row.cells[0]).isdecimal() for row in rows):
            if all(float(one.cells[0]) < float(after.cells[0]) for one, after in pairwise(rows)):
                return  # exported row numbers say nothing
            if not self.fields.has("count"):
                remedy = f"if it is the number of copies, add {self.fields.line(column, 'count')}"
        cells = counted(len(rows), "cell")
        summary = f"column {column_name(column)} has no header, so its {cells} cannot be read"
        hint = f"give it one; {remedy} to the game file"
        hint += "; if text has spilt into it, quote the cell that has a comma" if self.grid.delimiter else ""
        self.loading.report(warning("skipped-column", summary, self.grid.at(rows[0]), hint))

    def _is_unsplit(self, row: GridRow, width: int, even: bool) -> bool:
        """Whether no cell was split at an unquoted delimiter. In an `even` table all rows are as long."""
        cut, extra = self.grid.split_prose.get(row.line), row.cells[width:]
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

    def _is_header(self, row: GridRow) -> bool:
        """The header may come again for each page or group, but another one would shift every field."""
        names, own = ([read_as(cell) for cell in one.cells] for one in (row, self.header))
        headed = set(own) - {""}
        if len(headed.intersection(names)) < min(2, len(headed)):
            return False
        if any(name and name != other for name, other in zip(own, names, strict=False)):
            summary = f"this row looks like a second header, with other columns than row {self.header.line}"
            hint = "give each table a file or worksheet of its own"
            raise Problem(error("ambiguous-table", summary, self.grid.at(row), hint))
        return True

    def _report_cells(self, row: GridRow) -> None:
        for column in self.columns.values():
            if finding := self.grid.cell_findings.get((row.line, column)):
                self.loading.report(finding)
                self.loading.broken |= finding.severity == "error"
