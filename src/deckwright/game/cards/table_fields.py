"""Turns the rows of a table into field sets, and tells their faults by column."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from deckwright.findings import Finding, Location, counted
from deckwright.game.cards.draft import Inheritance
from deckwright.game.entries import FieldSet
from deckwright.game.spreadsheets.card_table import CardTable

# What Deckwright takes each of these columns for, and a name for one that holds something else.
_MEANINGS = {
    "count": ("the number of copies", "amount"),
    "layout": ("the layout of the card's face", "layout_name"),
    "back": ("the layout of the card's back", "back_text"),
    "symbol": ("a picture under `layouts/`", "symbol_name"),
    "suit": ("one of the game's suits", "suit_name"),
    "rank": ("one of the game's ranks", "rank_name"),
    "role": ("one of the game's roles", "role_name"),
}


class RowChecker:
    """Checks the counts, files, suits, ranks and roles in one table."""

    def __init__(self, inheritance: Inheritance, table: CardTable) -> None:
        self._inheritance, self._loading, self._table = inheritance, inheritance.loading, table
        self._faults: dict[str, list[Finding]] = {}

    def field_set(self, fields: dict[str, Any], where: Location) -> FieldSet:
        start = len(self._loading.findings)
        field_set = self._inheritance.field_set(dict(fields), dict.fromkeys(fields, where))
        if self._loading.take_findings(start):  # so find the column of each
            for field in [field for field in fields if field in _MEANINGS]:
                self._inheritance.field_set({field: fields[field]}, {field: where})
                self._faults.setdefault(field, []).extend(self._loading.take_findings(start))
        return field_set

    def report(self) -> None:
        for field, faults in self._faults.items():
            self._loading.report(*map(self._table.placed, self._explained(field, faults)))

    def _explained(self, field: str, faults: list[Finding]) -> Iterator[Finding]:
        """A column in which no cell fits is one fault: it holds something else."""
        columns, (meaning, other) = self._table.fields, _MEANINGS[field]
        line = columns.line(columns.column_of(field), other)
        remedy = f"if the column holds something else, add {line} to the game file"
        filled = sum(field in fields for fields, _ in self._table.rows)
        detail = ""
        slips = sum("did you mean" in fault.hint for fault in faults)
        if len(faults) == filled and filled > max(1, 2 * slips):
            faults, detail = faults[:1], f"the same goes for {counted(filled - 1, 'more row')}"
        for fault in faults:
            summary = f"{columns.label(field)} is read as {meaning}, and {fault.summary}"
            hint = (
                f"{fault.hint} Or, {remedy}"
                if fault.hint.endswith("?")
                else f"{remedy}; otherwise {fault.hint}"
            )
            yield replace(fault, summary=summary, hint=hint, detail=detail)
