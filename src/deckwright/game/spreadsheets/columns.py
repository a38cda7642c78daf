"""Turns the cells under each header into values, and reports those that could mean two things."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from typing import Any, Literal

from deckwright.findings import Location, error, warning
from deckwright.game.fields import TEXT_FIELDS, TOOL_FIELDS
from deckwright.game.scalars import TRUTHS, WrittenFloat, is_number, read_scalar, written
from deckwright.game.spreadsheets.column_fields import ColumnFields
from deckwright.game.spreadsheets.grid import Cell, CellGrid, DateCell, GridRow
from deckwright.game.yaml.nodes import Loading

DecimalSign = Literal["point", "comma"]

_NUMERAL = re.compile(r"[-+−]?[0-9.,][0-9.,'’ \xa0\u202f]{0,24}")
_OTHER_NUMERAL = re.compile(r"-?[0-9](\.[0-9]+)?E[-+][0-9]{2}|[０-９]{1,15}(．[０-９]{1,15})?")
_TIMES = re.compile(r"[x×] ?([0-9]{1,6})|([0-9]{1,6}) ?[x×]", re.IGNORECASE)
_LIST = re.compile(r"[0-9]+(,[0-9]+){2,}")
_MAY_BE_VALUE = re.compile("|".join((_NUMERAL.pattern, _OTHER_NUMERAL.pattern, *TRUTHS)))
_PAIRS = """WAHR/FALSCH VRAI/FAUX VERDADERO/FALSO VERO/FALSO VERDADEIRO/FALSO WAAR/ONWAAR PRAWDA/FAŁSZ
    PRAVDA/NEPRAVDA SANT/FALSKT SAND/FALSK SANN/USANN TOSI/EPÄTOSI IGAZ/HAMIS DOĞRU/YANLIŞ ИСТИНА/ЛОЖЬ"""
_TRUTH_WORDS = [pair.split("/") for pair in _PAIRS.split()]
_FORMULA_ERROR = re.compile(
    r"#(N/A|NV|ERROR!|(REF|VALUE|DIV/0|NUM|NULL|SPILL|CALC|WERT|BEZUG|ZAHL|VALEUR)!|NAME\?|NOM\?)|Err:5\d\d"
)


def _notation(decimal: str, groups: str) -> re.Pattern[str]:
    grouped = rf"[1-9][0-9]{{0,2}}(?:[{groups}'’\xa0\u202f][0-9]{{3}}){{1,4}}"
    return re.compile(rf"([-+−]?)({grouped}|[0-9]{{1,15}}|(?=\.))(?:[{decimal}]([0-9]+))?")


_NOTATIONS: dict[DecimalSign, re.Pattern[str]] = {"point": _notation(".", ","), "comma": _notation(",", ".")}


def read_columns(
    loading: Loading,
    grid: CellGrid,
    rows: list[GridRow],
    fields: ColumnFields,
    as_text: Collection[str],
    decimal: DecimalSign | None,
) -> dict[str, list[Any]]:
    """Each column's values, with "" for an empty cell."""
    columns = [_Column(loading, grid, rows, fields, name) for name in fields.columns]
    for column in columns:
        if not grid.delimiter and column.name not in as_text:
            column.check_dates()
    texts = {*TEXT_FIELDS, *as_text, fields.twins.get("name")}
    free = [column for column in columns if column.name not in texts]
    decimal = decimal or _table_decimal_sign(grid, free)
    return {it.name: it.values(decimal) if it in free else it.texts(it.name in as_text) for it in columns}


class _Column:
    def __init__(
        self, loading: Loading, grid: CellGrid, rows: list[GridRow], fields: ColumnFields, name: str
    ) -> None:
        self.loading, self.grid, self.rows, self.name = loading, grid, rows, name
        self.label, index = fields.label(name), fields.columns[name]
        self.cells = [row.cells[index] for row in rows]
        # Most columns repeat a few values, so each is looked at once.
        texts = [cell for cell in dict.fromkeys(self.cells) if type(cell) is str]
        if formulas := {text for text in texts if text.startswith(("#", "Err:", "="))}:
            for number in [number for number, cell in enumerate(self.cells) if cell in formulas]:
                told = (rows[number].line, index) in grid.cell_findings
                self.cells[number] = text = "" if told else self.formula(str(self.cells[number]), number)
                texts.append(text)
        self.numerals = list(filter(_MAY_BE_VALUE.fullmatch, texts))
        # `1,2,3` shows that `1,2` in the same column is no number.
        self.has_lists = any(_LIST.fullmatch(text) and not _decimal_signs(text) for text in self.numerals)

    def at(self, number: int) -> Location:
        return self.grid.at(self.rows[number])

    def formula(self, cell: str, number: int) -> str:
        if _FORMULA_ERROR.fullmatch(cell):
            summary = f"the cell in {self.label} holds the formula error {cell}"
            self.loading.fail(error("bad-cell", summary, self.at(number), "mend the formula, and save again"))
            return ""
        guarded = re.fullmatch(r'="([^"]*)"', cell)  # how an export keeps Excel from reading 007 as 7
        return guarded[1] if guarded else cell

    def check_dates(self) -> None:
        dates = {number: cell for number, cell in enumerate(self.cells) if isinstance(cell, DateCell)}
        alone = len(dates) == len(self.cells) - self.cells.count("")
        meant = alone and self.name not in TOOL_FIELDS and not any(date.partial for date in dates.values())
        hint = "if it was typed as 1/2 or 3-4, format the column as text and type it again; "
        hint += f"if it is a date, add `as_text: {self.name}` beside `table`"
        for number, date in dates.items():
            summary = f"the spreadsheet holds a date, {date}, in {self.label}"
            if meant:
                self.loading.report(warning("date-cell", summary, self.at(number), hint))
                return
            self.loading.report(error("date-cell", summary, self.at(number), hint))

    def texts(self, as_typed: bool) -> list[str]:
        """Some exports write every number as `3.0`, which must still find the card or suit `3`."""
        whole = self.name in ("id", "suit") and all(text.endswith(".0") for text in self.numerals)
        plain: dict[Cell, str] = {text: text[:-2] for text in self.numerals if whole and not as_typed}
        return [str(plain.get(cell, cell)) for cell in self.cells]

    def values(self, decimal: DecimalSign) -> list[Any]:
        sign: DecimalSign = "point" if self.has_lists else decimal
        read: dict[Cell, Any] = {cell: _read_cell(cell, sign) for cell in self.numerals}
        read |= _truths(self.cells)
        if self.name in ("count", "copies"):
            times = (match for cell in set(self.cells) if (match := _TIMES.fullmatch(str(cell))))
            read |= {match[0]: written(int(match[1] or match[2]), match[0]) for match in times}
        return _without_zero_decimals([read.get(cell, cell) for cell in self.cells])


def _table_decimal_sign(grid: CellGrid, columns: list[_Column]) -> DecimalSign:
    """The table's decimal sign, if its cells show it. Those that they leave in doubt are errors."""
    found: dict[tuple[DecimalSign, ...], list[tuple[_Column, str]]] = {}
    for column in columns:
        if not column.has_lists:
            for cell in column.numerals:
                found.setdefault(_decimal_signs(cell), []).append((column, cell))
    points, commas = found.get(("point",), []), found.get(("comma",), [])
    either = found.get(("point", "comma"), [])
    continental = grid.delimiter in (";", "\t", "|")
    if commas and continental and not points:
        return "comma"
    # Between commas, `1,2` may well be a list, and `1.234` is always a decimal.
    doubtful = commas
    if not commas and not points:
        doubtful = [(column, cell) for column, cell in either if continental or "," in cell]
    if grid.delimiter == "\t":
        doubtful = [(column, cell) for column, cell in doubtful if "," in cell or cell.endswith(".000")]
    for column, cell in dict(reversed(doubtful)).items():
        summary = f"`{cell}` in {column.label} can be read in more than one way"
        hint = "beside `table`, add `decimal: comma` (1,5) or `decimal: point` (1.5), "
        hint += f"or `as_text: {column.name}`"
        column.loading.fail(error("ambiguous-number", summary, column.at(column.cells.index(cell)), hint))
    return "point"


def _decimal_signs(cell: Cell) -> tuple[DecimalSign, ...]:
    """The decimal signs under which a cell of text with a point or comma in it is a number."""
    if not isinstance(cell, str) or not _NUMERAL.fullmatch(cell) or not {".", ","}.intersection(cell):
        return ()
    return tuple(sign for sign, notation in _NOTATIONS.items() if notation.fullmatch(cell))


def is_numeral(cell: Cell) -> bool:
    return is_number(_read_cell(cell, "point")) or bool(_decimal_signs(cell))


def amount(cell: Cell) -> float:
    """What a cell adds to a sum."""
    values = (_read_cell(cell, sign) for sign in _NOTATIONS)
    return next((float(value) for value in values if is_number(value)), 0)


def _read_cell(cell: Cell, decimal: DecimalSign) -> Any:
    if not isinstance(cell, str):
        return cell
    if _OTHER_NUMERAL.fullmatch(cell):  # as a narrow column is exported, or as typed beside Japanese
        amount = float(unicodedata.normalize("NFKC", cell))
        return written(int(amount) if amount.is_integer() else amount, cell)
    if not _NUMERAL.fullmatch(cell):
        return written(TRUTHS[cell], cell) if cell in TRUTHS else cell
    match = _NOTATIONS[decimal].fullmatch(cell)
    sign, whole, fraction = match.groups() if match else ("", "", "")
    digits = re.sub(r"\D", "", whole)
    number = read_scalar(sign.replace("−", "-") + digits + (f".{fraction}" if fraction else ""))
    if isinstance(number, str):
        return cell
    # A decimal comma is the saving program's habit. Groups and a true minus are the author's.
    return number if digits == whole and sign != "−" else written(number + 0, cell)


def _truths(cells: Iterable[Cell]) -> dict[Cell, Any]:
    """The values of a column that holds only one language's TRUE and FALSE, as its spreadsheets save them."""
    words = set(cells) - {"", "0", "1"}
    for true, false in _TRUTH_WORDS:
        if words <= {true, false}:
            return {true: written(True, true), false: written(False, false)}
    return {}


def _without_zero_decimals(values: list[Any]) -> list[Any]:
    """A column with `3.0` as 3. `3.00` stays only beside a value such as `2.50`, as in a list of prices."""
    if not {float, WrittenFloat}.intersection(map(type, values)):
        return values
    fractions = any(isinstance(value, float) and not value.is_integer() for value in values)

    def whole(value: float) -> Any:
        text, _, zeros = str(value).rpartition(".")
        price = fractions and len(zeros) > 1
        kept = isinstance(value, WrittenFloat) and (price or zeros.strip("0"))
        return value if kept or not text.strip("+-") else written(int(value), text)

    return [whole(value) if isinstance(value, float) and value.is_integer() else value for value in values]
