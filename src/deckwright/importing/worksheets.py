"""Finds the worksheets that hold cards, and the settings under which each reads without a doubt."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from pathlib import PurePath
from typing import Any

from deckwright.findings import Finding, Location, Problem, error
from deckwright.game.fields import likely_meant
from deckwright.game.scalars import as_whole
from deckwright.game.spec.keys import TableOptions, TableSpec
from deckwright.game.spreadsheets.card_table import CardTable, TableReader
from deckwright.game.spreadsheets.column_fields import ColumnFields
from deckwright.game.spreadsheets.field_names import NAME_HEADERS, says_copies
from deckwright.game.spreadsheets.grid import column_name
from deckwright.game.spreadsheets.settings import TableSettings
from deckwright.game.yaml.nodes import Loading
from deckwright.game.yaml.reader import read_yaml
from deckwright.importing.headers import meaning_of
from deckwright.importing.yaml_text import as_yaml
from deckwright.project import Project

WORKBOOKS = (".xlsx", ".xlsm", ".ods")
TABLE_SUFFIXES = (".csv", ".tsv", ".tab", ".txt", *WORKBOOKS)
_NO_CARDS = re.compile(
    r"\b(notes?|ideas?|brainstorm|stats|statistics|settings|overview|summary|playtests?|change ?log|to ?do"
    r"|about|readme|legend|syntax|analysis|economy|balance|old|archive|removed|unused|rejected"
    r"|lookups?|lists?$(?<!card list))\b",
    re.IGNORECASE,
)
# Deckwright would take these for files and roles, which a project has none of yet.
_RESERVED = {"back": "back_text", "layout": "layout_name", "symbol": "symbol_name", "role": "role_name"}
_MAY_BE_COUNTS = ("num", "nb", "freq", "frequency", "copy", "repeat")
_LONGEST_NAME = 40


@dataclass
class Worksheet:
    """A table of cards, and what the game file must say of it."""

    name: str  # empty, unless the workbook has several
    table: CardTable
    columns: dict[str, str] = field(default_factory=dict)
    header: int | str | None = None  # set where it was a guess
    as_text: list[str] = field(default_factory=list)

    def values(self, name: str) -> list[Any]:
        return [fields[name] for fields, _ in self.table.rows if name in fields]

    def header_of(self, name: str) -> str:
        return self.table.fields.headers[self.table.fields.column_of(name)]


def read_worksheets(project: Project, file: str) -> tuple[list[Worksheet], dict[str, str]]:
    """Those of `cards/FILE` that hold cards, and why each other is left. Raises Problem if none does."""
    names, hidden = [""], []
    if PurePath(file).suffix.lower() in WORKBOOKS:
        from deckwright.game.spreadsheets.workbook import read_workbook

        grids = read_workbook(project, project.root / "cards" / file, Location(f"cards/{file}"))
        names = [grid.name for grid in grids if grid.rows and not grid.hidden] or [grids[0].name]
        hidden = [grid.name for grid in grids if grid.rows and grid.name not in names]
        names = names if len(grids) > 1 else [""]
    sheets, faults = [], []
    for name in names:
        try:
            sheets.append(_settled(project, file, name))
        except Problem as problem:
            faults.append(problem)
    sheets = [sheet for sheet in sheets if sheet.table.rows]
    if not sheets:
        hint = "give it a header, then a row for each card"
        raise faults[0] if faults else Problem(error("no-cards", f"`{file}` has no cards", hint=hint))
    chosen = _holding_cards(sheets)
    others = [name for name in names if all(sheet.name != name for sheet in chosen)]
    reasons = dict.fromkeys(others, "no cards were recognised there")
    return chosen, reasons | dict.fromkeys(hidden, "hidden in the workbook")


def _holding_cards(sheets: list[Worksheet]) -> list[Worksheet]:
    """The first that has names, and those others that have rules text or most of its columns."""
    likely = [sheet for sheet in sheets if not _NO_CARDS.search(sheet.name)] or sheets
    first = next((sheet for sheet in likely if sheet.table.fields.has("name")), likely[0])

    def belongs(sheet: Worksheet) -> bool:
        own, firsts = sheet.table.fields.columns, first.table.fields.columns
        prose = (it for it in own if it != "name" and meaning_of(it) != "notes")
        has_prose = any(len(str(value)) > 30 for name in prose for value in sheet.values(name))
        rules = (value for name in own if meaning_of(name) == "rules" for value in sheet.values(name))
        has_rules = any(isinstance(value, str) for value in rules) or ("name" in own and has_prose)
        return sheet is first or has_rules or 2 * len(own.keys() & firsts.keys()) >= max(len(own), 3)

    return list(filter(belongs, likely))


def _settled(project: Project, file: str, name: str) -> Worksheet:
    table, findings = _read(project, file, name, {}, [])
    if not table.rows and (errors := [finding for finding in findings if finding.severity == "error"]):
        raise Problem(*errors)
    sheet = Worksheet(name, table)
    if any(finding.code == "unsure-header" for finding in findings):
        # A card too many is soon noticed, and a lost one is not. So the top of a plain list is a card.
        headers = [header for header in table.fields.headers if header]
        is_list = len(table.fields.columns) == 1 and not any(map(meaning_of, headers))
        sheet.header = table.fields.where.line if headers and not is_list else "none"
        sheet.table, findings = _read(project, file, name, {"header": sheet.header}, [])
    fields = sheet.table.fields
    for old, new in _renamings(sheet, findings).items():
        sheet.columns[_called(fields, fields.columns[old])] = new
    settings = {"columns": sheet.columns} | ({"header": sheet.header} if sheet.header else {})
    sheet.table, findings = _read(project, file, name, settings, [])
    # What is only printed may stay as it was typed. A date that is an error was typed as something else.
    doubts = (("ambiguous-number", "error"), ("date-cell", "warning"))
    doubtful = " ".join(it.summary for it in findings if (it.code, it.severity) in doubts)
    sheet.as_text = [it for it in sheet.table.fields.columns if _is_named(sheet.table.fields, it, doubtful)]
    if sheet.as_text:
        sheet.table, _ = _read(project, file, name, settings, sheet.as_text)
    return sheet


def _renamings(sheet: Worksheet, findings: list[Finding]) -> dict[str, str]:
    """A field that is given its own name is one of which `check` need not ask again."""
    fields = sheet.table.fields
    doubts = ("misspelt-field", "repeated-key", "unread-count", "reserved-field")
    doubted = " ".join(finding.summary for finding in findings if finding.code in doubts)
    names = {name: name.lstrip("_") or "notes" for name in fields.columns if _is_named(fields, name, doubted)}
    names |= {name: name for name in fields.columns if likely_meant(fields.loading, name)}
    names |= {name: other for name, other in _RESERVED.items() if name in fields.columns}
    names |= {source: twin for twin, source in fields.twins.items()}

    def counts(name: str) -> bool:
        return all((number := as_whole(value)) is not None and number >= 0 for value in sheet.values(name))

    if "count" in fields.columns and not counts("count"):
        names["count"] = "amount"
    elif not fields.has("count"):
        for name in fields.columns:
            values = sheet.values(name)
            repeats = len(set(values)) < len(values)
            if values and counts(name) and (says_copies(name) or (name in _MAY_BE_COUNTS and repeats)):
                names[name] = "count"
                break
    if not fields.has("name"):
        likeliest = sorted(fields.columns, key=lambda name: name not in NAME_HEADERS)
        names |= dict.fromkeys([name for name in likeliest if _are_names(sheet, name)][:1], "name")
    return names


def _are_names(sheet: Worksheet, name: str) -> bool:
    values = sheet.values(name)
    if name in NAME_HEADERS and values and all(isinstance(value, str) for value in values):
        return True
    if meaning_of(name) or name in ("id", "suit", "rank") or len(values) < 0.8 * len(sheet.table.rows):
        return False
    short = [it for it in values if isinstance(it, str) and len(it) <= _LONGEST_NAME and not it.endswith(".")]
    worded = len(short) >= 0.9 * len(values)
    letters = sum(char.isalpha() for value in values for char in str(value))
    files = any(re.search(r"\.\w{3,4}$", str(value)) for value in values)
    return worded and not files and letters >= 3 * len(values) and 2 * len(set(values)) > len(values)


def _is_named(fields: ColumnFields, name: str, message: str) -> bool:
    return bool(re.search(rf"\bcolumn {column_name(fields.columns[name])}\b", message))


def _called(fields: ColumnFields, column: int) -> str:
    """A column as `columns` can name it."""
    header = fields.headers[column]
    alone = [other.casefold() for other in fields.headers].count(header.casefold()) == 1
    return header if header and alone and len(header) <= 40 else f"column_{column_name(column).lower()}"


def _read(
    project: Project, file: str, sheet: str, settings: dict[str, Any], as_text: list[str]
) -> tuple[CardTable, list[Finding]]:
    item = {"table": file, "as_text": as_text} | ({"sheet": sheet} if sheet else {})
    loading, text = Loading(project), as_yaml({"tables": {file: settings}, "item": item})
    root = read_yaml(text, "cards/game.yaml", [])
    specs = {file: TableSpec.model_validate(settings)}
    reader = TableReader(loading, TableSettings(loading, root.section("tables"), specs), copies_count=True)
    return reader.read(TableOptions.model_validate(item), root.section("item")), loading.findings
