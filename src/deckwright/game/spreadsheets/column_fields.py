"""Turns a table's header into a field for each column, and says which hold the names and the counts."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import Any

from deckwright.findings import Location, error, note, shortened, warning
from deckwright.game.fields import likely_meant
from deckwright.game.ids import numbered
from deckwright.game.scalars import as_whole
from deckwright.game.spreadsheets.field_names import (
    AMOUNT_HEADERS,
    FOREIGN_NAME_HEADERS,
    NAME_HEADERS,
    field_name,
    plain_name,
    read_as,
    says_copies,
)
from deckwright.game.spreadsheets.grid import Cell, GridRow, column_name
from deckwright.game.spreadsheets.settings import SheetSettings
from deckwright.game.yaml.nodes import Loading

# `Spell name` holds the names of cards, but `Artist name` does not.
_OTHER_NAME = re.compile(r"(.*_)?(file|image|img|art|artist|author|icon|set|deck|back|font|type|player)_name")


class ColumnFields:
    """The field of each column that is read, and the words in which messages speak of it."""

    def __init__(
        self, loading: Loading, settings: SheetSettings, headers: Sequence[Cell], where: Location
    ) -> None:
        """`headers` has a cell for every column. All are empty in a table that has no header."""
        self.loading, self.settings, self.where = loading, settings, where
        self.headers = [" ".join(str(header).split()) for header in headers]
        headless = not any(self.headers)
        self._wanted = {
            column: read_as(header) or _by_letter(column)
            for column, header in enumerate(headers)
            if header != "" or headless
        }
        self._unsettled = self._distinct({})  # the fields as they would be without `columns`
        self.chosen = self._chosen_in_game_file()
        fields = self._distinct(self.chosen)
        self.columns = {fields[column]: column for column in sorted(fields)}
        self.twins: dict[str, str] = {}  # `name` or `count`, and the field whose column gives it

    def has(self, field: str) -> bool:
        return field in self.columns or field in self.twins

    def column_of(self, field: str) -> int:
        return self.columns[self.twins.get(field, field)]

    def label(self, field: str) -> str:
        """Such as "column C (`Back`)"."""
        return self._label(self.column_of(field))

    def line(self, column: int, field: str) -> str:
        """What to add to the game file to read a column as `field`."""
        header = self.headers[column]
        if not header or self._find(header) != column or len(header) > 40:
            header = self._unsettled.get(column, _by_letter(column))
        return self.settings.columns_line(header, field)

    def field_called(self, name: str) -> str | None:
        """The field that the game file means by a header or a field's name."""
        if field_name(name) in self.columns:
            return field_name(name)
        return next((field for field, column in self.columns.items() if column == self._find(name)), None)

    def listing(self) -> list[str]:
        """A line for each column: its letter, its header and what a layout calls it."""
        width = max(len(shortened(header)) for header in self.headers)
        lines = []
        for field, column in self.columns.items():
            fields = [field, *(twin for twin, source in self.twins.items() if source == field)]
            header = shortened(self.headers[column])
            lines.append(f"{column_name(column):2} {header:{width}}  card." + ", card.".join(fields))
        return lines

    @property
    def plain(self) -> bool:
        """Whether every header is a field's name as it stands, and no two are the same."""
        names = [plain_name(header) for header in self.headers if header]
        return all(name.isidentifier() for name in names) and len(set(names)) == len(names)

    def choose_names(self, rows: list[GridRow]) -> None:
        """Let a column such as `Title` give the names, as well as its own field."""
        own = [field for field, column in self.columns.items() if column not in self.chosen]
        compound = [field for field in own if field.endswith("_name") and not _OTHER_NAME.fullmatch(field)]
        for field in [*(name for name in NAME_HEADERS if name in own), *compound]:
            cells = [str(cell) for row in rows if (cell := row.cells[self.columns[field]]) != ""]
            # Some tools head a column of counts `card`, and leave most of it empty.
            worded = 2 * len(cells) >= len(rows) and not all(cell.isdigit() for cell in cells)
            if worded or (cells and re.search("title|name", field)):
                self.twins["name"] = field
                return

    def choose_counts(self, values: Mapping[str, list[Any]], copies_count: bool) -> None:
        """Let `Copies` give the counts, as well as its own field."""
        column = self.columns.get("copies")
        if column is None or column in self.chosen or "count" in self.columns:
            return
        odd = [value for value in values["copies"] if value != "" and not _is_count(value)]
        if copies_count and not odd:
            self.twins["count"] = "copies"
            return
        summary = f"{self._label(column)} is read as `copies`, and does not set `count`"
        summary += f": `{shortened(str(odd[0]))}` is not a number of copies" if odd else ""
        self.loading.misspelt.add("copies")
        self.loading.report(warning("misspelt-field", summary, self.where, self._either("copies", "count")))

    def check_counts(self, values: Mapping[str, list[Any]]) -> None:
        """Point out a column that seems meant to give the counts, and does not."""
        if self.has("count"):
            return
        for field, column in self.columns.items():
            if (
                column in self.chosen
                or field == "copies"
                or not (says_copies(field) or field in AMOUNT_HEADERS)
            ):
                continue
            counts = [value for value in values[field] if value != ""]
            if set(counts) <= {1} or not all(map(_is_count, counts)):
                continue
            summary = f"{self._label(column)} is not read as the number of copies"
            hint = self._either(field, "count")
            if says_copies(field):
                self.loading.report(warning("unread-count", summary, self.where, hint))
            elif 2 * len(set(counts)) <= len(counts) and self.headers[column] not in ("#", "№"):
                self.loading.report(note("unread-count", summary, self.where, hint))

    def check_headers(self) -> None:
        english = self.columns.keys().isdisjoint(FOREIGN_NAME_HEADERS)  # beside `Nom`, `Cout` is no slip
        for field, column in self.columns.items():
            if column in self.chosen or field == "copies":
                continue
            first = self.columns.get(self._wanted[column], column)
            if first != column and first not in self.chosen:
                self._report_repeat(first, column, field)
            elif field.startswith("_"):
                summary = (
                    f"{self._label(column)} is read as `{field}`, and a leading `_` is kept for Deckwright"
                )
                hint = f"add {self.line(column, field_name(field.lstrip('_')) or 'notes')} to the game file"
                self.loading.report(warning("reserved-field", summary, self.where, hint))
            elif english and (meant := likely_meant(self.loading, field)) and not self.has(meant):
                self.loading.misspelt.add(field)
                summary = f"{self._label(column)} is read as `{field}`, and does not set `{meant}`"
                self.loading.report(
                    warning("misspelt-field", summary, self.where, self._either(field, meant))
                )

    def _report_repeat(self, first: int, column: int, field: str) -> None:
        both = f"{self._label(first)} and {self._label(column)}"
        if self._wanted[column] == "count" and plain_name(self.headers[column]).isidentifier():
            summary = f"{both} could each be the number of copies"
            hint = f"choose one in the game file, as in {self.line(first, 'count')}"
            self.loading.fail(error("repeated-key", summary, self.where, hint))
        else:
            summary = f"{both} would be one field, so column {column_name(column)} is read as `{field}`"
            hint = (
                f"to accept that name, or to give it another, add {self.line(column, field)} to the game file"
            )
            self.loading.report(warning("repeated-key", summary, self.where, hint))

    def _either(self, field: str, meant: str) -> str:
        line = self.line(self.columns[field], meant)
        return (
            f"if it is the `{meant}`, add {line} to the game file; if not, the same with `{field}` at the end"
        )

    def _label(self, column: int) -> str:
        header = self.headers[column]
        return f"column {column_name(column)}" + (f" (`{shortened(header)}`)" if header else "")

    def _find(self, name: str) -> int | None:
        """The column that is meant by a header, by the field that it would become, or by `column_c`."""
        typed = " ".join(name.split())
        folded = [header.casefold() for header in self.headers]
        for headers, text in ((self.headers, typed), (folded, typed.casefold())):
            if text and text in headers:
                return headers.index(text)
        names = {_by_letter(column): column for column in range(len(self.headers))}
        names |= {field: column for column, field in self._unsettled.items()}
        return names.get(field_name(name))

    def _chosen_in_game_file(self) -> dict[int, str]:
        found = {}  # a worksheet's own lines come last, and so replace the workbook's
        for renaming in self.settings.renamings:
            if (column := self._find(renaming.header)) is not None:
                renaming.used, found[column] = True, renaming
        chosen: dict[str, int] = {}
        for column, renaming in found.items():
            if (first := chosen.setdefault(renaming.field, column)) != column:
                summary = f"{self._label(first)} and {self._label(column)} both become `{renaming.field}`"
                self.loading.fail(
                    error("repeated-key", summary, renaming.where, "give each a field of its own")
                )
        return {column: field for field, column in chosen.items()}

    def _distinct(self, chosen: Mapping[int, str]) -> dict[int, str]:
        """Of columns that want one field, a chosen one gets it, or else the first with a plain header."""
        owners = {field: column for column, field in chosen.items()}
        rest = [column for column in self._wanted if column not in chosen]
        rest.sort(key=lambda column: not plain_name(self.headers[column]).isidentifier())
        losers = [column for column in rest if owners.setdefault(self._wanted[column], column) != column]
        spare = numbered(lambda name: name in owners, "_")
        for column in losers:
            owners[spare(field_name(self.headers[column]) or self._wanted[column])] = column
        return {column: field for field, column in owners.items()}


def _by_letter(column: int) -> str:
    return f"column_{column_name(column).lower()}"


def _is_count(value: Any) -> bool:
    number = as_whole(value)
    return number is not None and number >= 0
