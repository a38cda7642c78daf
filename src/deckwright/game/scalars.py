"""Turns what was typed into a number, a truth value or text, and keeps how it was typed."""

import re
from typing import Any

from deckwright import limits

Scalar = str | int | float | bool

# Longer runs of digits are codes, not amounts, and a float could not hold them.
_WHOLE = re.compile(r"[-+]?[0-9]{1,15}")
_DECIMAL = re.compile(r"[-+]?[0-9]{0,15}\.[0-9]{1,20}")
_RANGE = re.compile(r"\s*([-+]?[0-9]{1,15})\s*\.\.\s*([-+]?[0-9]{1,15})\s*")
TRUTHS = {"true": True, "True": True, "TRUE": True, "false": False, "False": False, "FALSE": False}


class PastLimit(ValueError):
    """A value that is well written, but larger than one of the limits."""


class WrittenNumber:
    """A number that prints as it was typed (`1.10`, `007`, `+1`), and still counts as a number."""

    text: str

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        """The cache's keys are made of this, and `+1` must not take the face of `1`."""
        return self.text

    def __format__(self, spec: str) -> str:
        return super().__format__(spec) if spec else self.text


class WrittenInt(WrittenNumber, int):
    """A whole number such as `007`."""


class WrittenFloat(WrittenNumber, float):
    """A decimal such as `1.10`."""


class WrittenTruth(WrittenNumber, int):
    """`true` or `FALSE` on a card. Python allows no subclass of bool."""


def written(number: float, text: str) -> int | float:
    """`number`, in a form that prints as `text`. Templates round a plain float, as suits 1/3 worked out."""
    if str(number) == text and (not isinstance(number, float) or len(text.lstrip("-0.")) > 13):
        return number
    kind = WrittenInt if isinstance(number, int) else WrittenFloat
    result = WrittenTruth(number) if isinstance(number, bool) else kind(number)
    result.text = text
    return result


def read_scalar(text: str) -> Scalar:
    """Only decimal numbers, `true` and `false` are more than text: not `No`, `1:30` or a date."""
    if _WHOLE.fullmatch(text):
        return written(int(text), text)
    if _DECIMAL.fullmatch(text):
        return written(float(text), text)
    return TRUTHS.get(text, text)


def read_key(text: str) -> str | int:
    """A key such as a rank's: a number only if it is a whole one, plainly written."""
    value = read_scalar(text)
    return value if type(value) is int else text


def is_number(value: Any) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool | WrittenTruth)


def as_text(value: Any) -> str:
    """A value as a game file would spell it."""
    return str(value).lower() if isinstance(value, bool | WrittenTruth) else str(value)


def as_whole(value: Any) -> int | None:
    """`3`, `3.0` or `"3"` as 3; None for anything else."""
    number: Any = read_scalar(value.strip()) if isinstance(value, str) else value
    return int(number) if is_number(number) and number == int(number) else None


def read_range(value: Any) -> range | None:
    """`1..12` with both its ends, or None if it is not a range. ValueError if it is a bad one."""
    match = _RANGE.fullmatch(value) if isinstance(value, str) else None
    if not match:
        return None
    first, last = int(match[1]), int(match[2])
    if first > last:
        raise ValueError(f"the range `{value}` runs backwards; write `{last}..{first}`")
    if last - first >= limits.RANGE:
        raise PastLimit(f"the range `{value}` is longer than the limit of {limits.RANGE:,} values")
    return range(first, last + 1)


def range_hint(text: str) -> str:
    """How to write the range that `1-12` or `A..K` is meant as. Empty for any other text."""
    if ends := re.fullmatch(r"(\d+) ?(?:-|–|…|\.\.\.|to) ?(\d+)", text):
        return f"a range is written `{ends[1]}..{ends[2]}`"
    if not _RANGE.fullmatch(text) and (ends := re.fullmatch(r"(\w+)\.\.(\w+)", text)):
        return f"only whole numbers make a range; list {ends[1]}, {ends[2]} and those between them"
    return ""
