"""Turns a number in a workbook into one that prints as the spreadsheet shows it."""

import re
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

from deckwright.game.scalars import written

# The formats that an XLSX file names by number alone.
_NUMBERS = {1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00", 9: "0%", 10: "0.00%", 12: "# ?/?", 13: "# ??/??"}
_DATES = {14: "m/d/yyyy", 15: "d-mmm-yy", 16: "d-mmm", 17: "mmm-yy", 45: "mm:ss"}
BUILT_IN = _NUMBERS | _DATES

_TOKEN = re.compile(
    r'"([^"]*)"|\\(.)|\[\$([^\]-]*)[^\]]*\]|\[[^\]]*\]|[_*].|(?P<digits>General|[0#?.,]*[0#?])|(?P<sign>.)',
    re.I,
)
_LANGUAGE = re.compile(r"\[\$-[^\]]*\]")
_ROUNDING = Context(prec=400, rounding=ROUND_HALF_UP)


def stored(number: float) -> int | float:
    """To the 15 digits that a spreadsheet keeps, so that 0.1 + 0.2 is 0.3, and 3.0 is 3."""
    number = float(f"{number:.15g}")
    return int(number) if number.is_integer() else written(number, f"{Decimal(str(number)):f}")


def as_shown(number: int | float, text: str) -> int | float:
    """For ODS, which keeps the text of each cell in the language of whoever saved it."""
    if re.fullmatch(r"[-+]?[0-9]+[.,][0-9]+", text):
        pointed = text.replace(",", ".")
        if abs(float(pointed) * 1000 - number) <= 0.5 and abs(number) >= 999.5:  # the sign groups thousands
            return written(number, text)
        text = pointed
    return number if "E" in text or "#" in text else _printing(number, text)


def formatted(number: int | float, code: str) -> int | float:
    """For XLSX: places, padding, signs, percentages, fractions and units. Any other code is ignored."""
    sections = _LANGUAGE.sub("", code).split(";")
    if len(sections) == 3 and sections[0] == sections[1] and number in (0, 1):
        word = sections[0 if number else 2].strip('"')  # how LibreOffice saves a formula's truth value
        if word.isalpha():
            return written(bool(number), word)
    # The sections are for positive numbers, negative ones and zero. The first stands in for a missing one.
    section, sign = sections[0], "-" if number < 0 else ""
    if number < 0 and len(sections) > 1:
        section, sign = sections[1], ""
    elif number == 0 and len(sections) > 2:
        section = sections[2]
    if re.search(r"\[[<>=]", code):
        return number
    if fraction := re.fullmatch(r"(#\\? )?\?+/(\?{1,3})", section):
        return written(number, sign + _fraction(abs(number), len(fraction[2]), mixed=bool(fraction[1])))
    tokens = list(_TOKEN.finditer(section))
    signs = [token["sign"] for token in tokens]
    if sum(bool(token["digits"]) for token in tokens) != 1 or "@" in signs or "," in signs:
        return number
    amount = Decimal(str(abs(number))) * (100 if "%" in signs else 1)
    parts = (_digits(amount, it["digits"]) if it["digits"] else "".join(it.groups("")) for it in tokens)
    return _printing(number, sign + "".join(parts).strip())


def _printing(number: int | float, text: str) -> int | float:
    """A bare `3.00` is a decimal, as it would be in a CSV file, so that the same rules drop its zeros."""
    plain = isinstance(number, float) or re.fullmatch(r"[-+]?[0-9]+\.[0-9]+", text)
    return written(float(number) if plain else number, text)


def _digits(amount: Decimal, pattern: str) -> str:
    if pattern.lower() == "general":
        return f"{amount.normalize():f}"
    before, _, after = pattern[:60].partition(".")
    rounded = amount.quantize(Decimal(1).scaleb(-len(after)), context=_ROUNDING)
    whole, _, places = format(rounded, ",f" if "," in before else "f").partition(".")
    places = places.rstrip("0").ljust(after.count("0"), "0")
    return whole.zfill(before.count("0")) + (f".{places}" if places else "")


def _fraction(number: float, digits: int, mixed: bool) -> str:
    ratio = Fraction(number).limit_denominator(10**digits - 1)
    whole, rest = divmod(ratio, 1)
    return f"{whole} {rest}" if mixed and whole and rest else str(ratio)
