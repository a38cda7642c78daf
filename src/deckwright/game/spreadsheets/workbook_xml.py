"""Turns a workbook's XML into what its values leave out: formats, failed formulas and merged cells."""

import posixpath
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from deckwright import limits
from deckwright.game.spreadsheets.number_formats import BUILT_IN

Address = tuple[int, int]  # row and column, from 0

_OFFICE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "table", "text")
)
_CALC = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"
_ADDRESS = re.compile(r"\$?([A-Z]{1,3})\$?([0-9]{1,7})")


class WorkbookTooLarge(Exception):
    """A workbook has more cells or text than could be held. It carries the row."""


@dataclass
class SheetMarkup:
    """The formats, failed formulas, merged cells and extent of one worksheet."""

    formats: dict[Address, str] = field(default_factory=dict)  # XLSX keeps a code, such as `0.0%`
    shown: dict[Address, str] = field(default_factory=dict)  # ODS keeps the result
    errors: dict[Address, str] = field(default_factory=dict)  # "" for a formula that was never worked out
    merged: list[tuple[Address, Address]] = field(default_factory=list)  # first and last cell
    rows: int = 0
    columns: int = 0
    characters: int = 0

    def include(self, row: int, column: int, characters: int) -> None:
        """Values are read into a full rectangle, each with its own copy of shared or repeated text."""
        self.characters += characters
        if self.characters > limits.WORKBOOK_BYTES:
            raise WorkbookTooLarge(row + 1)
        if row >= self.rows or column >= self.columns:
            self.rows, self.columns = max(self.rows, row + 1), max(self.columns, column + 1)
            if self.rows * self.columns > limits.CELLS:
                raise WorkbookTooLarge(row + 1)


def read_markup(parts: Mapping[str, bytes]) -> dict[str, SheetMarkup]:
    """By the name of each worksheet. `parts` are the files in the workbook's archive."""
    sheets = dict(_xlsx_sheets(parts) if "xl/_rels/workbook.xml.rels" in parts else _ods_sheets(parts))
    cells = sum(markup.rows * markup.columns for markup in sheets.values())
    if cells > limits.CELLS or sum(markup.characters for markup in sheets.values()) > limits.WORKBOOK_BYTES:
        raise WorkbookTooLarge(1)
    return sheets


def _xlsx_sheets(parts: Mapping[str, bytes]) -> Iterator[tuple[str, SheetMarkup]]:
    strings = ElementTree.fromstring(parts.get("xl/sharedstrings.xml", b"<none/>"))
    if int(strings.get("uniqueCount", 0)) > limits.CELLS:
        raise WorkbookTooLarge(1)
    lengths = [sum(map(len, string.itertext())) for string in strings]
    links = ElementTree.fromstring(parts["xl/_rels/workbook.xml.rels"])
    targets = {link.get("Id"): posixpath.join("/xl", link.attrib["Target"]) for link in links}
    codes = _format_codes(ElementTree.fromstring(parts.get("xl/styles.xml", b"<none/>")))
    for sheet in ElementTree.fromstring(parts["xl/workbook.xml"]).iterfind("{*}sheets/{*}sheet"):
        link = {key.rpartition("}")[2]: value for key, value in sheet.items()}["id"]
        part = parts[posixpath.normpath(targets[link]).lstrip("/").lower()]
        yield sheet.attrib["name"], _xlsx_markup(ElementTree.fromstring(part), codes, lengths)


def _format_codes(styles: Element) -> dict[str, str]:
    """The format of each cell style that has one."""
    own = {int(one.attrib["numFmtId"]): one.get("formatCode") for one in styles.iterfind("{*}numFmts/*")}
    known = BUILT_IN | own
    codes = (known.get(int(style.get("numFmtId", 0))) for style in styles.iterfind("{*}cellXfs/*"))
    return {str(number): code for number, code in enumerate(codes) if code and code.lower() != "general"}


def _xlsx_markup(sheet: Element, codes: Mapping[str, str], lengths: list[int]) -> SheetMarkup:
    markup, row = SheetMarkup(), -1
    namespace = sheet.tag.rpartition("}")[0] + "}"
    for line in sheet.iterfind("{*}sheetData/*"):
        row, column = int(line.get("r", row + 2)) - 1, -1
        for cell in line:
            address = _address(cell.attrib["r"]) if "r" in cell.attrib else (row, column + 1)
            _, column = address
            if not len(cell):
                continue
            kind, value = cell.get("t"), cell.findtext(namespace + "v")
            markup.include(*address, lengths[int(value)] if kind == "s" and value else 0)
            if kind == "e":
                markup.errors[address] = value or ""
            elif cell.find(namespace + "f") is not None and not value and (kind != "str" or value is None):
                markup.errors[address] = ""
            elif code := codes.get(cell.get("s", "0")):
                markup.formats[address] = code
    for merge in sheet.iterfind("{*}mergeCells/*"):
        corners = merge.attrib["ref"].split(":")
        markup.merged.append((_address(corners[0]), _address(corners[-1])))
    return markup


def _address(address: str) -> Address:
    if not (match := _ADDRESS.fullmatch(address.upper())):
        raise ValueError(address)
    column = 0
    for letter in match[1]:
        column = column * 26 + ord(letter) - ord("A") + 1
    return int(match[2]) - 1, column - 1


def _ods_sheets(parts: Mapping[str, bytes]) -> Iterator[tuple[str, SheetMarkup]]:
    for table in ElementTree.fromstring(parts["content.xml"]).iterfind(f"*/*/{_TABLE}table"):
        yield table.get(_TABLE + "name", ""), _ods_markup(table)


def _ods_markup(table: Element) -> SheetMarkup:
    markup = SheetMarkup()
    for rows, columns, cell in _ods_cells(table):
        kind = cell.get(_OFFICE + "value-type")
        text = "\n".join("".join(paragraph.itertext()) for paragraph in cell.iterfind(_TEXT + "p"))
        characters = len(text) + len(cell.get(_OFFICE + "string-value", ""))
        characters += sum(abs(int(spaces.get(_TEXT + "c", 1))) for spaces in cell.iter(_TEXT + "s"))
        markup.include(rows[-1], columns[-1], characters * len(rows) * len(columns))
        down, across = (_times(cell, f"number-{way}-spanned") - 1 for way in ("rows", "columns"))
        if down or across:
            markup.merged.append(((rows[0], columns[0]), (rows[0] + down, columns[0] + across)))
        addresses = ((row, column) for row in rows for column in columns)
        # A formula that gives empty text has no type, but does have a paragraph.
        if cell.get(_CALC + "value-type") == "error" or (kind is None and cell.find(_TEXT + "p") is None):
            markup.errors |= dict.fromkeys(addresses, text)
        elif text and kind != "string":
            markup.shown |= dict.fromkeys(addresses, text)
    return markup


def _ods_cells(table: Element) -> Iterator[tuple[range, range, Element]]:
    """The cells that hold something. One element may stand for many rows and columns."""
    rows = range(0)
    for line in table.iter(_TABLE + "table-row"):
        rows, columns = range(rows.stop, rows.stop + _times(line, "number-rows-repeated")), range(0)
        for cell in line:
            columns = range(columns.stop, columns.stop + _times(cell, "number-columns-repeated"))
            if cell.get(_OFFICE + "value-type") or cell.get(_TABLE + "formula") or cell.findtext(_TEXT + "p"):
                yield rows, columns, cell


def _times(element: Element, attribute: str) -> int:
    return max(1, int(element.get(_TABLE + attribute, 1)))
