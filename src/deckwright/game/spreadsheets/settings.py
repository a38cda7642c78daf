"""Turns `tables` into the settings for one table, and finds those that fit no table."""

from __future__ import annotations

import json
import posixpath
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from deckwright.findings import Location, error, suggest
from deckwright.game.spec.keys import TableSpec
from deckwright.game.yaml.nodes import Loading, Node


@dataclass(eq=False)
class Renaming:
    """One line of `columns`: a header, and the field that it becomes."""

    header: str
    field: str
    where: Location
    used: bool = False


@dataclass
class SheetSettings:
    """What the game file says of one worksheet or text file."""

    file: str  # as `tables` would name it
    sheet: str = ""  # set where the workbook has others, which need not share a setting
    renamings: list[Renaming] = field(default_factory=list)
    header: int | Literal["none"] | None = None
    header_where: Location | None = None

    def header_line(self, value: int | str) -> str:
        """What to add to the game file to say which row is the header."""
        setting = f"header: {value}"
        return self._line(f"sheets: {{{_quoted(self.sheet)}: {{{setting}}}}}" if self.sheet else setting)

    def columns_line(self, header: str, field: str) -> str:
        """What to add to the game file to read a column as another field."""
        return self._line(f"columns: {{{_quoted(header)}: {field}}}")

    def _line(self, setting: str) -> str:
        return f"`tables: {{{_quoted(self.file)}: {{{setting}}}}}`"


class TableSettings:
    """The section `tables`. It notes which of its lines were used."""

    def __init__(self, loading: Loading, section: Node, specs: Mapping[str, TableSpec]) -> None:
        self._loading, self._section, self._specs = loading, section, specs
        self._files: dict[str, None] = {}  # those that were read, and keys that found one
        self._renamings: dict[tuple[str, str, str], Renaming] = {}
        self._headers: dict[Renaming, list[str]] = {}  # those that each renaming was held against

    def of_sheet(self, file: str, sheet: str, sheets: list[str]) -> SheetSettings:
        """`file` is as `table` names it, and `sheets` are all of its worksheets."""
        keys = [key for key in self._specs if same_file(key, file)]
        self._files |= dict.fromkeys((file, *keys))
        settings = SheetSettings(keys[-1] if keys else file, sheet if len(sheets) > 1 else "")
        for key in keys:
            spec, node = self._specs[key], self._section.section(key)
            parts = [("", spec.columns, spec.header, node)]
            for name, own in spec.sheets.items():
                own_node = node.section("sheets").section(name)
                if same_sheet(name, sheet):
                    parts.append((name, own.columns, own.header, own_node))
                elif not any(same_sheet(name, other) for other in sheets):
                    summary, hint = f"`{file}` has no worksheet `{name}`", suggest(name, filter(None, sheets))
                    self._loading.report(error("unknown-sheet", summary, own_node.where, hint or "delete it"))
            for name, columns, header, part in parts:
                for text, meant in columns.items():
                    renaming = Renaming(text, meant, part.section("columns").section(text).where)
                    settings.renamings.append(self._renamings.setdefault((key, name, text), renaming))
                if header is not None:
                    settings.header, settings.header_where = header, part.section("header").where
        return settings

    def saw(self, settings: SheetSettings, headers: list[str]) -> None:
        """Note the headers of a table, to suggest in place of one that is not found."""
        for renaming in settings.renamings:
            self._headers.setdefault(renaming, []).extend(headers)

    def check_used(self, game_file: str) -> None:
        """A game that extends another need not read all that the other did."""
        for renaming, headers in self._headers.items():
            if not renaming.used:
                summary = f"the table has no column headed `{renaming.header}`"
                hint = suggest(renaming.header, dict.fromkeys(headers), "`check --columns` lists its headers")
                self._loading.report(error("unknown-field", summary, renaming.where, hint))
        for key in self._specs:
            where = self._section.section(key).where
            if key not in self._files and where.file == game_file and not self._loading.broken:
                summary = f"these settings are for `{key}`, and the game reads no such table"
                hint = suggest(key, self._files) or f"read it with `cards: [{{table: {_quoted(key)}}}]`"
                self._loading.report(error("unknown-key", summary, where, hint))


def same_sheet(one: str, other: str) -> bool:
    return one.strip().casefold() == other.strip().casefold()


def same_file(key: str, file: str) -> bool:
    """A table in a folder may be named with it or without."""
    key, file = (posixpath.normpath(name.replace("\\", "/")) for name in (key, file))
    return key in (file, posixpath.basename(file))


def _quoted(text: str) -> str:
    """As a key of YAML."""
    text = " ".join(text.split())
    return text if re.fullmatch(r"[^\W\d][\w ./-]*", text) else json.dumps(text, ensure_ascii=False)
