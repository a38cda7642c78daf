"""Turns the cells of a table into values, without guessing what `1,234` means."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from typing import Any, Literal

from deckwright.game.scalars import TRUTHS, WrittenFloat, read_scalar, written
from deckwright.game.spreadsheets.grid import Cell

Decimal = Literal["point", "comma"]

_NUMERAL = re.compile(r"[-+−]?[0-9.,][0-9.,'’ \xa0\u202f]{0,24}")
_OTHER_NUMERAL = re.compile(r"-?[0-9](\.[0-9]+)?E[-+][0-9]{2}|[０-９]{1,15}(．[０-９]{1,15})?")
MAY_BE_VALUE = re.compile("|".join((_NUMERAL.pattern, _OTHER_NUMERAL.pattern, *TRUTHS)))
_PAIRS = """WAHR/FALSCH VRAI/FAUX VERDADERO/FALSO VERO/FALSO VERDADEIRO/FALSO WAAR/ONWAAR PRAWDA/FAŁSZ
    PRAVDA/NEPRAVDA SANT/FALSKT SAND/FALSK SANN/USANN TOSI/EPÄTOSI IGAZ/HAMIS DOĞRU/YANLIŞ ИСТИНА/ЛОЖЬ"""
_TRUTH_WORDS = [pair.split("/") for pair in _PAIRS.split()]


def _notation(decimal: str, groups: str) -> re.Pattern[str]:
    grouped = rf"[1-9][0-9]{{0,2}}(?:[{groups}'’\xa0\u202f][0-9]{{3}}){{1,4}}"
    return re.compile(rf"([-+−]?)({grouped}|[0-9]{{1,15}}|(?=\.))(?:[{decimal}]([0-9]+))?")


_NOTATIONS: dict[Decimal, re.Pattern[str]] = {"point": _notation(".", ","), "comma": _notation(",", ".")}


def readings(cell: Cell) -> tuple[Decimal, ...]:
    """The decimal signs under which a cell of text with a point or comma in it is a number."""
    if not isinstance(cell, str) or not _NUMERAL.fullmatch(cell) or not {".", ","}.intersection(cell):
        return ()
    return tuple(sign for sign, notation in _NOTATIONS.items() if notation.fullmatch(cell))


def is_list(cell: Cell) -> bool:
    """`1,2,3`, which shows that `1,2` in the same column is no number."""
    return isinstance(cell, str) and bool(re.fullmatch(r"[0-9]+(,[0-9]+){2,}", cell)) and not readings(cell)


def read_cell(cell: Cell, decimal: Decimal) -> Any:
    if not isinstance(cell, str):
        return cell
    if _OTHER_NUMERAL.fullmatch(cell):  # as a narrow column is exported, or as typed beside Japanese
        amount = float(unicodedata.normalize("NFKC", cell))
        return written(int(amount) if amount.is_integer() else amount, cell)
    if not _NUMERAL.fullmatch(cell):
        return written(TRUTHS[cell], cell) if cell in TRUTHS else cell
    if not (match := _NOTATIONS[decimal].fullmatch(cell)) or not (match[2] or match[3]):
        return cell
    digits = re.sub(r"\D", "", match[2])
    plain = match[1].replace("−", "-") + digits + (f".{match[3]}" if match[3] else "")
    number = read_scalar(plain)
    if isinstance(number, str):
        return cell
    # A decimal comma is the saving program's habit. Groups and a true minus are the author's.
    return number if digits == match[2] and match[1] != "−" else written(number + 0, cell)


def truths(cells: Iterable[Cell]) -> dict[Cell, Any]:
    """The values of a column that holds only one language's TRUE and FALSE, as its spreadsheets save them."""
    words = set(cells) - {"", "0", "1"}
    for true, false in _TRUTH_WORDS:
        if words <= {true, false}:
            return {true: written(True, true), false: written(False, false)}
    return {}


def without_idle_decimals(values: list[Any]) -> list[Any]:
    """A column with `3.0` as 3. `3.00` stays only beside a value such as `2.50`, as in a list of prices."""
    if not {float, WrittenFloat}.intersection(map(type, values)):
        return values
    fractions = any(isinstance(value, float) and not value.is_integer() for value in values)

    def whole(value: float) -> Any:
        text, _, zeros = str(value).rpartition(".")
        kept = isinstance(value, WrittenFloat) and ((fractions and len(zeros) > 1) or zeros.strip("0"))
        return value if kept or not text.strip("+-") else written(int(value), text)

    return [whole(value) if isinstance(value, float) and value.is_integer() else value for value in values]
