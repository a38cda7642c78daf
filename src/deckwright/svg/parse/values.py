"""Turns the text of SVG attributes into numbers, lengths, matrices and colours."""

import math
import re

from tinycss2 import color4

from deckwright.display.face import Colour
from deckwright.geometry import IDENTITY, Box, Matrix, compose, rotation, scaling, translation
from deckwright.units import Size

NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"
PIXELS_PER = {"": 1.0, "px": 1.0, "pt": 96 / 72, "pc": 16.0, "in": 96.0, "mm": 96 / 25.4, "cm": 96 / 2.54}
LARGEST = 1e7

_QUANTITY = re.compile(rf"\s*({NUMBER})\s*([a-zA-Z]*|%)\s*")
_FUNCTION = re.compile(r"[\s,]*([a-zA-Z]+)\s*\(([^()]*)\)\s*")
_ARGUMENT = re.compile(rf"({NUMBER})(px|deg)?")
_URL = re.compile(r"""\s*url\(\s*["']?(.*?)["']?\s*\)\s*(.*)""", re.DOTALL)


class BadValue(Exception):
    """An attribute that SVG does not allow. Editors ignore these; on a card they are misprints."""

    def __init__(self, summary: str, hint: str = "") -> None:
        super().__init__(summary)
        self.hint = hint


class NeedsBitmap(Exception):
    """Something that a face cannot hold as vectors. Its argument names it, as in `a filter`."""


def bad(name: str, text: str, expected: str) -> BadValue:
    if not text.strip():
        return BadValue(f"`{name}` is empty", f"give it {expected}; if it comes from a field, fill that in")
    shown = text if len(text) < 60 else text[:57] + "..."
    return BadValue(f'`{name}="{shown}"` cannot be read', f"write {expected}")


def quantity(name: str, text: str) -> tuple[float, str]:
    match = _QUANTITY.fullmatch(text)
    if not match or abs(float(match[1])) > LARGEST:
        raise bad(name, text, "a number")
    return float(match[1]), match[2].lower()


def length(name: str, text: str, whole: float = 0.0, em: float = 16.0) -> float:
    """In user units. A percentage is of `whole`."""
    number, unit = quantity(name, text)
    scale = PIXELS_PER.get(unit, {"%": whole / 100, "em": em, "ex": em / 2, "rem": 16.0}.get(unit))
    if scale is None:
        raise bad(name, text, "a length such as 12, 4mm or 9pt")
    return number * scale


def fraction(name: str, text: str) -> float:
    return min(max(length(name, text, whole=1.0), 0.0), 1.0)


def split(text: str) -> list[str]:
    return text.replace(",", " ").split()


def choice(name: str, text: str, choices: tuple[str, ...]) -> str:
    if text.strip() not in choices:
        raise bad(name, text, "one of " + ", ".join(choices))
    return text.strip()


def url(text: str) -> tuple[str, str] | None:
    """The id in `url(#id)`, and whatever follows it."""
    match = _URL.fullmatch(text)
    return (match[1].removeprefix("#"), match[2]) if match else None


def colour(name: str, text: str) -> Colour:
    parsed = color4.parse_color(text.split("icc-color")[0])
    if parsed is None or isinstance(parsed, str) or parsed.space not in ("srgb", "hsl", "hwb"):
        raise bad(name, text, "a colour such as #c0392b, rgb(192, 57, 43) or crimson")
    channels = (*parsed.to("srgb").coordinates, parsed.alpha)
    return Colour(*(min(max(float(channel or 0), 0.0), 1.0) for channel in channels))


def transform(name: str, text: str) -> Matrix:
    matrix = IDENTITY
    fault = bad(name, text, "steps such as translate(10 20) rotate(45) scale(2)")
    if _FUNCTION.sub("", text).strip() not in ("", "none"):
        raise fault
    for function, arguments in _FUNCTION.findall(text):
        numbers = [float(number) for number, _ in _ARGUMENT.findall(arguments)]
        if split(_ARGUMENT.sub("", arguments)) or any(abs(number) > LARGEST for number in numbers):
            raise fault
        match function, numbers:
            case "matrix", [a, b, c, d, e, f]:
                step = (a, b, c, d, e, f)
            case "translate" | "translateX", [x]:
                step = translation(x, 0.0)
            case "translateY", [y]:
                step = translation(0.0, y)
            case "translate", [x, y]:
                step = translation(x, y)
            case "scale", [_] | [_, _]:
                step = scaling(*numbers)
            case "rotate", [_] | [_, _, _]:
                step = rotation(*numbers)
            case "skewX", [angle]:
                step = (1.0, 0.0, math.tan(math.radians(angle)), 1.0, 0.0, 0.0)
            case "skewY", [angle]:
                step = (1.0, math.tan(math.radians(angle)), 0.0, 1.0, 0.0, 0.0)
            case _:
                raise fault
        matrix = compose(matrix, step)
    return matrix


def view_box(text: str) -> Box:
    numbers = [length("viewBox", part) for part in split(text)]
    if len(numbers) != 4 or min(numbers[2:]) < 1 / LARGEST:
        raise bad("viewBox", text, "four numbers: left, top, width and height")
    left, top, width, height = numbers
    return Box(left, top, left + width, top + height)


def page_size(width: float, height: float, view: Box) -> Size:
    """The size of an `<svg>`. A side that it does not give, which is 0 here, follows from its viewBox."""
    width = width if width > 0 else height * view.width / view.height if height > 0 else view.width
    return Size(width, height if height > 0 else width * view.height / view.width)


def fit(view: Box, port: Box, aspect: str = "xMidYMid") -> Matrix:
    """The matrix that puts `view` in `port`, as `preserveAspectRatio` says."""
    match = re.fullmatch(r"\s*(?:defer\s+)?(?:none|x(Min|Mid|Max)Y(Min|Mid|Max))\s*(meet|slice)?\s*", aspect)
    if not match:
        raise bad(
            "preserveAspectRatio", aspect, "`xMidYMid meet` to fit, `xMidYMid slice` to fill, or `none`"
        )
    x, y = port.width / view.width, port.height / view.height
    if match[1]:
        x = y = max(x, y) if match[3] == "slice" else min(x, y)
    across, down = ({"Mid": 0.5, "Max": 1.0}.get(side, 0.0) for side in match.group(1, 2))
    left = port.left + (port.width - view.width * x) * across
    top = port.top + (port.height - view.height * y) * down
    return (x, 0.0, 0.0, y, left - view.left * x, top - view.top * y)


def unit_square(box: Box) -> Matrix:
    """The matrix of `objectBoundingBox` units."""
    return (box.width, 0.0, 0.0, box.height, box.left, box.top)
