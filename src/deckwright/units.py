"""Lengths and sizes. Everything inside Deckwright is measured in points."""

from __future__ import annotations

import re
from typing import Literal, NamedTuple

Ink = Literal["colour", "bw"]
INKS: tuple[Ink, ...] = ("colour", "bw")

INCH = 72.0
MM = INCH / 25.4
POINTS_PER = {"pt": 1.0, "in": INCH, "mm": MM, "cm": 10 * MM}

BLEED = INCH / 8
SAFE = INCH / 8  # how far inside the trim the safe area lies
DPI = 300

_LENGTH = re.compile(r"\s*([-+]?(?:\d+\.?\d*|\.\d+))\s*(pt|in|mm|cm)?\s*", re.IGNORECASE)


class Size(NamedTuple):
    """A width and a height, in points."""

    width: float
    height: float

    @property
    def landscape(self) -> bool:
        return self.width > self.height

    def turned(self) -> Size:
        return Size(self.height, self.width)

    def upright(self) -> Size:
        return self.turned() if self.landscape else self

    def __str__(self) -> str:
        return f"{round(self.width / MM, 1):g} x {round(self.height / MM, 1):g} mm"


CARD_SIZES = {
    "poker": Size(2.5 * INCH, 3.5 * INCH),
    "bridge": Size(2.25 * INCH, 3.5 * INCH),
    "tarot": Size(2.75 * INCH, 4.75 * INCH),
    "mini": Size(1.75 * INCH, 2.5 * INCH),
    "square": Size(3.5 * INCH, 3.5 * INCH),
}
PAPERS = {
    "a4": Size(210 * MM, 297 * MM),
    "letter": Size(8.5 * INCH, 11 * INCH),
    "a3": Size(297 * MM, 420 * MM),
    "legal": Size(8.5 * INCH, 14 * INCH),
    "tabloid": Size(11 * INCH, 17 * INCH),
}
USUAL_PAPERS = ("a4", "letter")
_SMALLEST_PAPER = Size(100 * MM, 148 * MM)


def parse_length(text: str, unit: str | None = None) -> float:
    """`1.5mm` in points. A number with no unit takes `unit`; with neither, only 0 is a length."""
    match = _LENGTH.fullmatch(text)
    if not match or not (match[2] or unit or float(match[1]) == 0):
        raise ValueError(f"`{text}` is not a length such as 1.5mm, 0.75in or 9pt")
    return float(match[1]) * POINTS_PER[(match[2] or unit or "pt").lower()]


def paper_size(name: str) -> Size:
    """A paper by its name, or by its size such as `13x19in`, upright. Raises ValueError."""
    if name in PAPERS:
        return PAPERS[name]
    if not re.fullmatch(r"[\d.]+[a-z]*x[\d.]+[a-z]+", name):
        raise ValueError(
            f"there is no paper `{name}`: choose from {', '.join(PAPERS)}, or a size such as 13x19in"
        )
    size = parse_size(name).upright()
    if size.width < _SMALLEST_PAPER.width or size.height < _SMALLEST_PAPER.height or size.height > 200 * INCH:
        raise ValueError(
            f"the paper `{name}` is not between {_SMALLEST_PAPER} and 200 inches: check its unit"
        )
    return size


def parse_size(text: str) -> Size:
    """`63x88mm` or `2.5in x 3.5in` in points."""
    sides = re.split(r"[x×]", text.lower())
    height = _LENGTH.fullmatch(sides[-1])
    if len(sides) != 2 or not height or not height[2]:
        raise ValueError(f"`{text}` is not a size such as 63x88mm or 2.5x3.5in")
    return Size(parse_length(sides[0], height[2]), parse_length(sides[1]))
